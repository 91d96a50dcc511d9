//! Motifs: a few stones on a line, and the empty points from which they can be used or taken.
//!
//! An empty point sees only its own four lines, so none sees that one stone serves in two attacks, or that a capture
//! would break a three. The stones themselves do. So the net reads their vectors too, as if they were empty points.
//! Only games with captures have motifs: in the others, they cost the search more in speed than they tell it.

use arrayvec::ArrayVec;

use super::shape::{ATTACK_KINDS, MOTIF_KINDS};
use crate::board::{Board, Mechanics};
use crate::pattern::{LineClass, Threat, Window};
use crate::rules::CAPTURE_LENGTH;
use crate::types::{Cell, Colour, Direction, Point, PointSet};

/// An attack's stones may lie this far behind the first point that makes it, as in `X X X *`.
const STEPS_BEHIND: i32 = 3;
const MAX_POINTS: usize = (STEPS_BEHIND + Window::REACH) as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Motif {
    /// Attacks come before pairs, the side to move's before its opponent's, and the slower before the more urgent.
    pub kind: usize,
    pub stones: ArrayVec<Point, MAX_POINTS>,
    pub points: ArrayVec<Point, MAX_POINTS>,
}

impl Motif {
    /// How many of the kinds occur in a game.
    pub const fn kinds(has_captures: bool) -> usize {
        if has_captures { MOTIF_KINDS } else { 0 }
    }

    #[inline(always)]
    pub fn for_each<M: Mechanics>(board: &Board<M>, mut visit: impl FnMut(&Self)) {
        if M::HAS_CAPTURES {
            for (side, colour) in [board.to_move(), !board.to_move()].into_iter().enumerate() {
                Self::for_each_attack(board, colour, 2 * side, &mut visit);
                Self::for_each_prey(board, colour, ATTACK_KINDS + 2 * side, &mut visit);
            }
        }
    }

    /// Each two that can become an open three, and each three that can become a four, with the points that do it.
    #[inline(always)]
    fn for_each_attack<M: Mechanics>(board: &Board<M>, colour: Colour, kind: usize, visit: &mut impl FnMut(&Self)) {
        let threats = &Threat::ALL[Threat::Three as usize..=Threat::OpenFour as usize];
        let attacks = threats.iter().fold(PointSet::EMPTY, |all, &threat| all | *board.threats(colour, threat));
        let mut visited = [PointSet::EMPTY; 4];
        for first in attacks {
            for line in board.site(first).classes.at_least(colour, LineClass::OpenThree) {
                if visited[line as usize].contains(first) {
                    continue;
                }
                let urgency = |point| {
                    let class = board.site(point).classes.get(colour, line);
                    (class >= LineClass::OpenThree).then_some(usize::from(class >= LineClass::Four))
                };
                let (window, wanted) = (board.window(first, line), urgency(first));
                let mut motif =
                    Self { kind: kind + wanted.unwrap_or(0), stones: ArrayVec::new(), points: ArrayVec::new() };
                motif.points.push(first);
                // The set lists the points of a falling line backwards.
                let ahead = if line == Direction::Falling { -1 } else { 1 };
                for (sign, reach) in [(ahead, Window::REACH), (-ahead, STEPS_BEHIND)] {
                    for steps in 1..=reach {
                        let (cell, point) = (window.get(sign * steps), first.step(line, sign * steps));
                        if cell == Cell::stone(colour) {
                            motif.stones.push(point);
                        } else if cell != Cell::Empty {
                            break;
                        } else if sign == ahead && urgency(point) == wanted {
                            motif.points.push(point);
                            visited[line as usize].insert(point);
                        }
                    }
                }
                visit(&motif);
            }
        }
    }

    /// Each of the opponent's pairs that can be attacked or captured, with its empty ends. A lone end counts twice.
    #[inline(always)]
    fn for_each_prey<M: Mechanics>(board: &Board<M>, captor: Colour, kind: usize, visit: &mut impl FnMut(&Self)) {
        const LENGTH: i32 = CAPTURE_LENGTH as i32;
        for end in *board.capture_points(captor) | *board.pair_attacks(captor) {
            for line in board.site(end).pairs().flanking_lines(captor) {
                let window = board.window(end, line);
                for sign in [-1, 1] {
                    let (along, beyond) = (|steps| end.step(line, sign * steps), window.get(sign * (LENGTH + 1)));
                    let is_attacked = beyond == Cell::stone(captor);
                    // An open pair is met from both ends, and counts once.
                    let is_open = beyond == Cell::Empty && sign > 0;
                    if (is_attacked || is_open) && window.run(sign, Cell::stone(!captor)) == LENGTH {
                        visit(&Self {
                            kind: kind + usize::from(is_attacked),
                            stones: (1..=LENGTH).map(along).collect(),
                            points: [end, if is_attacked { end } else { along(LENGTH + 1) }].into_iter().collect(),
                        });
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::with_mechanics;
    use crate::rules::testing::{diagram, for_each_random_position};
    use crate::rules::{Game, Rule};

    fn motifs(game: &Game) -> Vec<Motif> {
        let mut motifs = Vec::new();
        with_mechanics!(game.rule(), M => Motif::for_each(&Board::<M>::new(game), |motif| motifs.push(motif.clone())));
        motifs
    }

    /// With Black to move, the kind of the only motif and how many stones it has. Its points must be the marked ones.
    fn only_motif(rule: Rule, drawing: &str) -> (usize, usize) {
        let (game, marked) = diagram(rule, Colour::Black, drawing);
        let [motif] = &motifs(&game)[..] else { panic!("{:?}", motifs(&game)) };
        assert_eq!(PointSet::from_iter(motif.points.clone()), PointSet::from_iter(marked));
        (motif.kind, motif.stones.len())
    }

    #[test]
    fn a_two_or_a_three_is_one_motif_with_all_the_points_that_extend_it() {
        assert_eq!(only_motif(Rule::Pente, ". * X * X * ."), (0, 2));
        assert_eq!(only_motif(Rule::Pente, "X O O O * * ."), (3, 3));
        let falling = "
            . . . . . O
            . . . . X .
            . . . * . .
            . . X . . .
            . * . . . .
            X . . . . .";
        assert_eq!(only_motif(Rule::Pente, falling), (1, 3));
    }

    #[test]
    fn a_pair_is_a_motif_while_it_can_be_taken() {
        assert_eq!(only_motif(Rule::Pente, "X O O * . X"), (ATTACK_KINDS + 1, 2));
        assert_eq!(only_motif(Rule::Repensi, "* X X * O"), (ATTACK_KINDS + 2, 2));
        for safe in ["X O O X", "O O . X"] {
            assert_eq!(motifs(&diagram(Rule::Pente, Colour::Black, safe).0), [], "{safe}");
        }
    }

    #[test]
    fn a_game_without_captures_has_no_motifs() {
        assert_eq!(motifs(&diagram(Rule::Freestyle, Colour::Black, "X O O . . X X X . .").0), []);
    }

    #[test]
    fn a_motif_has_stones_of_one_colour_and_empty_points() {
        for_each_random_position(1, 3, |game| {
            for Motif { kind, stones, points } in motifs(game) {
                assert!(kind < Motif::kinds(game.rule().has_captures()));
                assert!(stones.iter().all(|&stone| game.stone_at(stone).is_some()), "{game:?}");
                assert!(stones.iter().all(|&stone| game.stone_at(stone) == game.stone_at(stones[0])), "{game:?}");
                assert!(!points.is_empty() && points.iter().all(|&point| game.is_empty(point)), "{game:?}");
            }
        });
    }
}
