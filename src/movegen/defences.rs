//! The moves that might save the side to move from a threat. They may include forbidden points.

use super::fours;
use super::static_result::is_unstoppable_four;
use crate::board::{Board, Mechanics};
use crate::pattern::{LineClass, Threat, Window};
use crate::rules::{CAPTURE_LENGTH, Capture};
use crate::types::{Cell, Colour, Direction, Point, PointSet};

/// When the opponent could win with one move and the side to move cannot: every other move loses at once.
///
/// The set is exact without captures. With them, it holds every capture, whether or not that helps.
pub(crate) fn five_defences<M: Mechanics>(board: &Board<M>) -> PointSet {
    let (defender, attacker) = (board.to_move(), !board.to_move());
    let can_enclose = !board.rule().five_rule(attacker).enclosed_five_wins;
    let stoppers = |point| {
        if can_enclose {
            spoilers(board, point, Threat::Five)
        } else if M::CAPTURE == Capture::Flip && attacker == Colour::Black {
            // A stone that gets flipped along with the winning move can turn the five into an overline.
            PointSet::from_iter([point]) | pair_reach(board, point, Direction::ALL)
        } else {
            PointSet::from_iter([point])
        }
    };
    let blocks = board.winning_points(attacker).iter().map(stoppers).reduce(|a, b| a & b).unwrap_or_default();
    if board.can_capture(defender) { blocks | *board.capture_points(defender) } else { blocks }
}

/// When neither side could win with one move, but the opponent could make an unstoppable four: every other move
/// loses within four plies. Own fours are among the defences. `None` if there is no such threat.
pub(crate) fn three_defences<M: Mechanics>(board: &Board<M>) -> Option<PointSet> {
    let attacker = !board.to_move();
    if board.count(attacker, Threat::OpenFour) == 0 {
        return None;
    }
    open_four_defences(board, board.threats(attacker, Threat::OpenFour))
}

/// As [`three_defences`], against just these of the opponent's open fours.
#[inline]
pub(crate) fn open_four_defences<M: Mechanics>(board: &Board<M>, open_fours: &PointSet) -> Option<PointSet> {
    let (defender, attacker) = (board.to_move(), !board.to_move());
    // A legal point with two threes may become forbidden by a far stone that makes a false three real.
    let is_firm = |&point: &Point| {
        !(M::FOULS && attacker == Colour::Black && board.site(point).shapes[attacker].is_suspect())
            && is_unstoppable_four(board, attacker, point)
    };
    let stoppers = |point| {
        let spoilers = spoilers(board, point, Threat::OpenFour);
        if !M::HAS_CAPTURES {
            return spoilers;
        }
        // A stone beside the pair that the four's last stone would form lets that pair be captured.
        let forms_pair = |&direction: &Direction| {
            [-1, 1].iter().any(|&sign| board.cell(point.step(direction, sign)) == Cell::stone(attacker))
        };
        spoilers | pair_reach(board, point, Direction::ALL.into_iter().filter(forms_pair))
    };
    let threats = open_fours.iter().filter(is_firm);
    let mut defences = threats.map(stoppers).reduce(|a, b| a & b)?;
    if board.has_at_least(defender, Threat::Four) {
        defences |= fours(board, defender);
    }
    if M::HAS_CAPTURES {
        defences |= *board.pair_attacks(defender);
    }
    Some(defences)
}

/// The points where a stone of the side to move leaves the opponent less than `threat` at `point`.
fn spoilers<M: Mechanics>(board: &Board<M>, point: Point, threat: Threat) -> PointSet {
    let (defender, attacker) = (board.to_move(), !board.to_move());
    let (patterns, classes) = (board.patterns(), board.site(point).classes);
    let mut spoilers = PointSet::from_iter([point]);
    for direction in Direction::ALL.into_iter().filter(|&line| classes.get(attacker, line) >= LineClass::Four) {
        let window = board.window(point, direction);
        for offset in Window::offsets(patterns.reach).filter(|&offset| window.get(offset) == Cell::Empty) {
            let blocked = patterns.line_classes(window.with(offset, Cell::stone(defender)));
            if patterns.shape(classes.with(direction, blocked), attacker).threat() < threat {
                spoilers.insert(point.step(direction, offset));
            }
        }
    }
    spoilers
}

/// The empty points on these lines that lie within a pair's length of `point`.
fn pair_reach<M: Mechanics>(board: &Board<M>, point: Point, lines: impl IntoIterator<Item = Direction>) -> PointSet {
    let on_line = |direction| Window::offsets(CAPTURE_LENGTH as i32).map(move |offset| point.step(direction, offset));
    lines.into_iter().flat_map(on_line).collect::<PointSet>() & *board.empty_points()
}
