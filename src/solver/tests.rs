//! The solver against a brute-force search that knows nothing of patterns.

use ahash::AHashMap;

use super::table::Finding;
use super::threats::after;
use super::*;
use crate::board::{Board, Key, Mechanics};
use crate::rules::testing::{diagram, for_each_random_position, game_after};
use crate::rules::{Rule, Setup};
use crate::types::{Colour, Size, parse_moves};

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
#[derive(Default)]
struct BruteForce {
    known: AHashMap<(Key, Attack, usize), bool>,
}

impl BruteForce {
    fn wins<M: Mechanics>(&mut self, board: &mut Board<M>, kind: Attack, plies: usize) -> bool {
        let attacker = board.to_move();
        if board.has_winning_point(attacker) || plies < 3 {
            return board.has_winning_point(attacker);
        }
        let key = (board.key(), kind, plies);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let wins = board.empty_points().iter().any(|point| self.wins_with(board, point, kind, plies));
        self.known.insert(key, wins);
        wins
    }

    fn wins_with<M: Mechanics>(&mut self, board: &mut Board<M>, point: Point, kind: Attack, plies: usize) -> bool {
        board.wins_at(board.to_move(), point)
            || board.is_legal(point) && after(board, point, |board| self.loses(board, kind, plies - 1))
    }

    fn loses<M: Mechanics>(&mut self, board: &mut Board<M>, kind: Attack, plies: usize) -> bool {
        let defender = board.to_move();
        if board.has_winning_point(defender) {
            return false;
        }
        let (threat, threat_plies) = match kind {
            Attack::Vcf => (Attack::Vcf, 1),
            Attack::Vct => (Attack::Vcf, 3.min(plies - 1)),
            Attack::Threats => (Attack::Vcf, plies - 1),
            Attack::Any => (Attack::Any, plies - 1),
        };
        let is_four = board.has_winning_point(!defender);
        board.pass();
        let has_threat = self.wins(board, threat, threat_plies);
        board.undo();
        let mut loses_after = |board: &mut Board<M>| {
            let is_free = !is_four && board.has_winning_point(defender);
            self.wins(board, Attack::Vcf, 3.min(plies - 1))
                || self.wins(board, kind, if is_free { plies + 1 } else { plies - 1 })
        };
        has_threat
            && board.empty_points().iter().all(|point| !board.is_legal(point) || after(board, point, &mut loses_after))
    }
}

/// Calls `check` on `count` small positions under each rule, in which nobody has a VCF and `room` points are empty.
///
/// The side to move has most of the stones, since random games seldom hold a longer win.
pub(super) fn for_each_ending(seed: u64, count: usize, (side, room): (usize, usize), mut check: impl FnMut(&Game)) {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(seed), Solver::new());
    let size = Size::square(side).unwrap();
    for &rule in Rule::ALL.iter().filter(|&&rule| Game::new(rule, size).is_ok()) {
        let endings = std::iter::repeat_with(|| {
            let mover = Colour::BOTH[rng.usize(..2)];
            let mut points: Vec<_> = size.points().collect();
            rng.shuffle(&mut points);
            let mut setup = Setup { to_move: Some(mover), ..Setup::default() };
            for &point in &points[room..] {
                setup.stones.push((point, if rng.usize(..8) < 5 { mover } else { !mover }));
            }
            let game = Game::from_setup(rule, size, &setup).ok().filter(|game| game.winning_row().is_none())?;
            let mut has_no_vcf =
                |game: &Game| solver.solve(game, &query(Attack::Vcf, 300), || false).status == Status::None;
            (has_no_vcf(&game) && has_no_vcf(&game.with_turn_passed())).then_some(game)
        });
        endings.flatten().take(count).for_each(|game| check(&game));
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
            let (board, mut brute) = (&mut Board::<M>::new(game), BruteForce::default());
            if solution.status == Status::None {
                assert!(!brute.wins(board, Attack::Vcf, 15), "{game:?}");
                failures += 1;
            } else if solution.is_shortest && has_no_five_point(game) {
                assert_line_wins(game, &solution);
                let plies = solution.line.len();
                assert!(brute.wins(board, Attack::Vcf, plies) && !brute.wins(board, Attack::Vcf, plies - 2), "{solution:?} {game:?}");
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
                solver.search(&mut Budget::new(500, &|| false)).vcf(board, plies, vcf::Scope::All)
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
fn wider_verdicts_agree_with_brute_force() {
    let mut solver = Solver::new();
    for (kind, boards, depth) in [
        (Attack::Vct, [(7, 34), (6, 22)], 7),
        (Attack::Threats, [(7, 32), (6, 22)], 9),
        (Attack::Any, [(6, 22), (5, 8)], 9),
    ] {
        let (mut wins, mut with_captures, mut failures) = (0, 0, 0);
        let mut check = |game: &Game| {
            let solution = solver.solve(game, &query(kind, 3000), || false);
            if solution.status == Status::Win {
                assert_line_wins(game, &solution);
                let proof = solver.proof_of(game, kind, &solution).unwrap();
                assert!(proof.attack() <= kind && proof.verify_in_full().is_ok(), "{game:?}");
                wins += 1;
                with_captures += usize::from(game.rule().has_captures());
            } else if solution.status == Status::None {
                let wins = with_mechanics!(game.rule(), M => BruteForce::default().wins(&mut Board::<M>::new(game), kind, depth));
                assert!(!wins, "{kind} {game:?}");
                failures += 1;
            }
        };
        for board in boards {
            for_each_ending(12, 40, board, &mut check);
        }
        assert!(
            wins > 10 && with_captures > 3 && failures > 30,
            "{kind}: {wins}, {with_captures} and {failures} are too few"
        );
    }
}

#[test]
fn shortest_wins_and_first_moves_agree_with_brute_force() {
    let (mut solver, mut checked) = (Solver::new(), 0);
    for_each_ending(16, 60, (6, 22), |game| {
        for kind in [Attack::Vct, Attack::Threats, Attack::Any] {
            let found = solver.first_moves(game, &Query { shortest: true, ..query(kind, 3000) }, || false);
            let plies = solver.first.map_or(0, |first| usize::from(solver.strategy.plies(first)));
            if !found.solution.is_shortest || plies > 7 {
                return;
            }
            assert_line_wins(game, &found.solution);
            with_mechanics!(game.rule(), M => {
                let (board, mut brute) = (&mut Board::<M>::new(game), BruteForce::default());
                assert!(brute.wins(board, kind, plies) && !brute.wins(board, kind, plies - 2), "{kind} {game:?}");
                for point in game.legal_points().into_iter().filter(|&point| brute.wins_with(board, point, kind, plies)) {
                    assert!(found.winning.contains(&point) || found.unknown.contains(&point), "{kind} {point} {game:?}");
                }
            });
            checked += 1;
        }
    });
    assert!(checked > 20, "{checked} positions are too few to tell");
}

/// Black's h10 is no three, but threatens a VCF.
pub(super) const MISE: &str = "g9 f10 h7 h6 i8 j8 j9 g6 h9 i9 g10 j7 k10 l11 g8 g11";

#[test]
fn a_move_that_only_threatens_a_vcf_wins_by_threats() {
    let game = game_after(Rule::Renju, MISE);
    assert_eq!(solve(&game, Attack::Vct).status, Status::None);
    for kind in [Attack::Threats, Attack::Any] {
        let solution = solve(&game, kind);
        assert_line_wins(&game, &solution);
        assert_eq!((solution.kind, solution.ruled_out), (Some(Attack::Threats), Some(Attack::Vct)));
    }
    assert!(Solver::new().wins_with(&game, "h10".parse().unwrap(), &query(Attack::Threats, 1_000_000), || false));
    assert!(!Solver::new().wins_with(&game, "a1".parse().unwrap(), &query(Attack::Threats, 1_000_000), || false));
}

/// A position in which Black has a VCT, with a closed three of this colour in each corner.
pub(super) fn with_spare_fours(owner: Option<Colour>) -> Game {
    let stones =
        |list, colour| parse_moves(list).unwrap().into_iter().map(move |played| (played.point().unwrap(), colour));
    let spares = owner.into_iter().flat_map(|owner| stones("a1 b1 c1 o15 n15 m15 o1 o2 o3 a15 a14 a13", owner));
    let stones =
        stones("e9 g10 j7 k8 k11", Colour::Black).chain(stones("h5 j8 e5 k10 k9", Colour::White)).chain(spares);
    let setup = Setup { stones: stones.collect(), to_move: Some(Colour::Black), ..Setup::default() };
    Game::from_setup(Rule::Renju, Size::square(15).unwrap(), &setup).unwrap()
}

#[test]
fn spare_fours_cost_little_and_stay_out_of_the_line() {
    let plain = solve(&with_spare_fours(None), Attack::Vct);
    for owner in Colour::BOTH {
        let game = with_spare_fours(Some(owner));
        let solution = solve(&game, Attack::Vct);
        assert_line_wins(&game, &solution);
        assert!(
            solution.nodes <= 30_000.max(10 * plain.nodes),
            "{} nodes, and {} without",
            solution.nodes,
            plain.nodes
        );
    }
    let drawing = "O O O . . . . . . .
                   . . . . . . . . . .
                   . . . . . . . . . .
                   . . . . . . . . . .
                   . . . . . . . . . .
                   . . . . . . X X * .
                   . . . . . . . . X .
                   . . . . . . . . X .";
    let (game, marked) = diagram(Rule::Freestyle, Colour::Black, drawing);
    let solution = Solver::new().solve(&game, &Query { shortest: true, ..query(Attack::Vct, 100_000) }, || false);
    assert_eq!((solution.line.len(), solution.line[0]), (5, marked[0].into()));
}

#[test]
fn a_four_whose_stone_breaks_the_attack_is_a_defence() {
    let drawing = "# . . . . . . . . .
                   O . . . . . . . . .
                   # . . # # # # # # #
                   # # * . X X X . # #
                   # # O # # # # # # #
                   # # O # # # # # # #
                   # # O # # # # # # #
                   # # # # # # # # # #";
    let (game, marked) = diagram(Rule::Freestyle, Colour::White, drawing);
    let defences = Solver::new().defences(&game, &query(Attack::Vct, 100_000), || false);
    assert!(defences.fours.contains(&marked[0]), "{defences:?}");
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

#[test]
fn a_shortest_line_is_the_longest_resistance_to_the_quickest_win() {
    let game = game_after(Rule::Renju, "h8 h9 i9 g7 i7 a1 j8 o15");
    let solution = Solver::new().solve(&game, &Query { shortest: true, ..query(Attack::Vct, 10_000_000) }, || false);
    assert_line_wins(&game, &solution);
    assert_eq!((solution.line.len(), solution.is_shortest), (11, true));
}

#[test]
fn a_line_never_passes_over_a_straight_four() {
    let mut game = game_after(Rule::Renju, "h8 h9 i9 g7 i7 a1 j8 o15");
    let line = solve(&game, Attack::Vct).line;
    for (ply, &played) in line.iter().enumerate() {
        let has_finisher =
            with_mechanics!(game.rule(), M => BruteForce::default().wins(&mut Board::<M>::new(&game), Attack::Vcf, 3));
        assert!(ply % 2 == 1 || !has_finisher || ply + 3 >= line.len(), "{line:?}");
        game.play(played).unwrap();
    }
}

#[test]
fn a_limit_gives_unknown_and_never_none() {
    let game = with_spare_fours(None);
    let solution = solve(&game, Attack::Vct);
    let mut solver = Solver::new();
    for kind in [Attack::Vct, Attack::Threats, Attack::Any] {
        for nodes in [0, 1, solution.nodes / 10] {
            assert_eq!(solver.solve(&game, &query(kind, nodes), || false).status, Status::Unknown);
        }
    }
    assert_eq!(solver.solve(&game, &query(Attack::Vct, u64::MAX), || false), solution);
}

#[test]
fn a_stop_ends_every_kind_of_search() {
    let game = game_after(Rule::Renju, "h8 i9 j10");
    let solution = Solver::new().solve(&game, &query(Attack::Any, u64::MAX), || true);
    assert!(solution.status == Status::Unknown && solution.nodes < 1000, "{solution:?}");
}

#[test]
fn a_full_memory_forgets_and_the_search_goes_on() {
    let game = with_spare_fours(Some(Colour::White));
    let proof = Solver::with_memory(160 << 10).prove(&game, &query(Attack::Vct, 10_000_000), || false);
    assert!(proof.unwrap().verify().is_ok());
}

#[test]
fn a_search_that_fills_its_memory_repeats_exactly() {
    let game = with_spare_fours(Some(Colour::White));
    let solve = || Solver::with_memory(160 << 10).solve(&game, &query(Attack::Vct, 10_000_000), || false);
    let first = solve();
    assert!((0..4).all(|_| solve() == first));
}
