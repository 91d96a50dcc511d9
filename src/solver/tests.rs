//! The solver against a brute-force search that knows nothing of patterns.

use ahash::AHashMap;

use super::threats::{after, after_pass};
use super::*;
use crate::board::{Key, Renju};
use crate::rules::Rule;
use crate::rules::testing::{diagram, for_each_random_position, game_after};

fn query(attack: Attack, nodes: u64) -> Query {
    Query { time: None, nodes: Some(nodes), ..Query::new(attack) }
}

fn solve(game: &Game, attack: Attack) -> Solution {
    Solver::new().solve(game, &query(attack, 1_000_000), || false)
}

fn assert_line_wins(game: &Game, solution: &Solution) {
    let mut end = game.clone();
    for &played in &solution.line {
        assert!(played.point().is_none_or(|point| end.is_legal(point)), "{solution:?} {game:?}");
        end.play(played).unwrap();
    }
    assert_eq!(end.outcome().and_then(|outcome| outcome.winner), Some(game.to_move()), "{solution:?} {game:?}");
}

/// The definitions, move by move. It trusts only legality and wins in one, which are held against the referee.
struct BruteForce {
    attack: Attack,
    known: AHashMap<(Key, usize), bool>,
}

impl BruteForce {
    fn new(attack: Attack) -> Self {
        Self { attack, known: AHashMap::new() }
    }

    fn wins<M: Mechanics>(&mut self, board: &mut Board<M>, plies: usize) -> bool {
        let attacker = board.to_move();
        if board.has_winning_point(attacker) || plies < 3 {
            return board.has_winning_point(attacker);
        }
        let key = (board.key(), plies);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let wins = board
            .empty_points()
            .iter()
            .any(|point| board.is_legal(point) && after(board, point, |board| self.loses(board, plies - 1)));
        self.known.insert(key, wins);
        wins
    }

    fn loses<M: Mechanics>(&mut self, board: &mut Board<M>, plies: usize) -> bool {
        let threat_plies = if self.attack == Attack::Vct { 3.min(plies - 1) } else { 1 };
        !board.has_winning_point(board.to_move())
            && after_pass(board, |board| self.wins(board, threat_plies))
            && board.empty_points().iter().all(|point| {
                !board.is_legal(point)
                    || after(board, point, |board| self.wins(board, threat_plies) || self.wins(board, plies - 1))
            })
    }
}

fn has_no_five_point(game: &Game) -> bool {
    with_mechanics!(game.rule(), M => !Board::<M>::new(game).has_winning_point(game.to_move()))
}

#[test]
fn shortest_vcfs_agree_with_brute_force() {
    let (mut solver, mut wins, mut failures) = (Solver::new(), 0, 0);
    for_each_random_position(11, 12, |game| {
        let solution = solver.solve(game, &Query { shortest: true, ..query(Attack::Vcf, 300) }, || false);
        with_mechanics!(game.rule(), M => {
            let (board, mut brute) = (&mut Board::<M>::new(game), BruteForce::new(Attack::Vcf));
            if solution.status == Status::None {
                assert!(!brute.wins(board, 15), "{game:?}");
                failures += 1;
            } else if solution.is_shortest && has_no_five_point(game) {
                assert_line_wins(game, &solution);
                let plies = solution.line.len();
                assert!(brute.wins(board, plies) && !brute.wins(board, plies - 2), "{solution:?} {game:?}");
                wins += usize::from(plies > 3);
            }
        });
    });
    assert!(wins > 100 && failures > 1000, "{wins} and {failures} positions are too few to tell");
}

#[test]
fn the_sweep_agrees_with_the_search_on_the_full_board() {
    let (mut solver, mut long_wins) = (Solver::new(), 0);
    for_each_random_position(15, 24, |game| {
        with_mechanics!(game.rule(), M => {
            let board = &mut Board::<M>::new(game);
            // A limit on the plies, however high, rules the sweep out.
            let findings = [table::UNLIMITED, 1000].map(|plies| {
                solver.clear();
                solver.search(game.to_move(), &mut Budget::new(500, &|| false)).vcf(board, plies, vcf::Scope::All)
            });
            match findings {
                [Finding::Won { .. }, Finding::Failed { .. }] | [Finding::Failed { .. }, Finding::Won { .. }] => {
                    panic!("{findings:?} {game:?}")
                }
                [Finding::Won { plies: 5.., .. }, _] => long_wins += 1,
                _ => {}
            }
        });
    });
    assert!(long_wins > 300, "{long_wins} positions are too few to tell");
}

#[test]
fn vcts_agree_with_brute_force() {
    let (mut solver, mut wins, mut failures) = (Solver::new(), 0, 0);
    for_each_random_position(12, 7, |game| {
        if game.size().area() - game.to_setup().stones.len() > 40 || solve(game, Attack::Vcf).status == Status::Win {
            return;
        }
        let solution = solver.solve(game, &query(Attack::Vct, 1000), || false);
        with_mechanics!(game.rule(), M => {
            let (board, mut brute) = (&mut Board::<M>::new(game), BruteForce::new(Attack::Vct));
            match solver.find_win(board, Attack::Vct, &mut Budget::new(1000, &|| false)) {
                Verdict::Win { plies, .. } if solution.status == Status::Win => {
                    assert_line_wins(game, &solution);
                    assert!(plies > 9 || brute.wins(board, plies), "{solution:?} {game:?}");
                    wins += 1;
                }
                _ if solution.status == Status::None => {
                    assert!(!brute.wins(board, 7), "{game:?}");
                    failures += 1;
                }
                _ => {}
            }
        });
    });
    assert!(wins > 10 && failures > 200, "{wins} and {failures} positions are too few to tell");
}

#[test]
fn white_wins_by_a_four_whose_block_is_forbidden() {
    let drawing = ". . . . . . . .
                   . . . . . . . .
                   . . . . . X . .
                   . . . . . X . .
                   X O O O * . . .
                   . . . . . . X .
                   . . . . . . . X";
    let (game, marked) = diagram(Rule::Renju, Colour::White, drawing);
    let solution = solve(&game, Attack::Vcf);
    assert_eq!((solution.line.len(), solution.line[0]), (3, marked[0].into()));
    assert_line_wins(&game, &solution);
    assert_eq!(solve(&diagram(Rule::Standard, Colour::White, drawing).0, Attack::Vcf).status, Status::None);
}

#[test]
fn a_capture_breaks_an_open_four_in_pente() {
    let drawing = ". . . O . . . .
                   O . X X X . . .
                   . . . X . . . .";
    let plies = |rule| solve(&diagram(rule, Colour::Black, drawing).0, Attack::Vcf).line.len();
    // Black has to fill the gap and make its open four a second time.
    assert_eq!([Rule::Freestyle, Rule::Pente].map(plies), [3, 5]);
}

#[test]
fn the_defences_to_a_three_are_its_ends_and_a_four_is_listed_apart() {
    let drawing = ". . * X X X * . .
                   . . . . . . . . .
                   . . . . . . . . .
                   # O O O * * . . .";
    let (game, marked) = diagram(Rule::Freestyle, Colour::White, drawing);
    let defences = Solver::new().defences(&game, &Query::new(Attack::Vcf), || false);
    assert_eq!(defences.threat.line.len(), 3);
    assert_eq!((&defences.holding[..], &defences.fours[..], defences.unknown), (&marked[..2], &marked[2..], vec![]));
}

/// Black wins by threes, but not within a few nodes.
const LONG_VCT: &str = "h8 h9 i9 g7 i7 a1 j8 o15";

#[test]
fn a_limit_gives_unknown_and_never_none() {
    let game = game_after(Rule::Renju, LONG_VCT);
    let solution = solve(&game, Attack::Vct);
    assert_line_wins(&game, &solution);
    let mut solver = Solver::new();
    for nodes in [0, 1, solution.nodes / 2] {
        assert_eq!(solver.solve(&game, &query(Attack::Vct, nodes), || false).status, Status::Unknown);
    }
    assert_eq!(solver.solve(&game, &query(Attack::Vct, u64::MAX), || false), solution);
}

#[test]
fn small_budgets_add_up_to_a_win() {
    let mut board = Board::<Renju>::new(&game_after(Rule::Renju, LONG_VCT));
    let (key, mut solver) = (board.key(), Solver::new());
    let mut verdicts = (0..10_000).map(|_| solver.find_win(&mut board, Attack::Vct, &mut Budget::new(30, &|| false)));
    assert!(matches!(verdicts.find(|&verdict| verdict != Verdict::Unknown), Some(Verdict::Win { .. })));
    assert_eq!(board.key(), key);
}
