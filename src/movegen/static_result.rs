//! Results that the threat counts settle without a move being made.

use crate::board::{Board, Mechanics};
use crate::pattern::Threat;
use crate::types::{Colour, Point, Score};

/// A forced win for the side to move, counted from this position: in one, by an unstoppable four, or by two threats
/// that no counter-four can upset.
#[inline]
pub(crate) fn static_result<M: Mechanics>(board: &Board<M>) -> Option<Score> {
    let (mover, opponent) = (board.to_move(), !board.to_move());
    if board.has_winning_point(mover) {
        return Some(Score::win_in(1));
    }
    if !board.has_at_least(mover, Threat::DoubleThree) || board.has_winning_point(opponent) {
        return None;
    }
    if board.count(mover, Threat::OpenFour) > 0
        && board.threats(mover, Threat::OpenFour).iter().any(|point| is_unstoppable_four(board, mover, point))
    {
        return Some(Score::win_in(3));
    }
    let threes_are_safe = !(M::HAS_CAPTURES || M::FOULS && mover == Colour::Black);
    let has_double_threat = board.count(mover, Threat::FourThree) + board.count(mover, Threat::DoubleThree) > 0;
    (threes_are_safe && has_double_threat && !board.has_at_least(opponent, Threat::Four)).then_some(Score::win_in(5))
}

/// Whether the open or double four at this point is legal and sure to win, given that the opponent has no five.
pub(crate) fn is_unstoppable_four<M: Mechanics>(board: &Board<M>, colour: Colour, point: Point) -> bool {
    let is_restricted = M::FOULS && colour == Colour::Black;
    if M::HAS_CAPTURES {
        // Any capture in the air might break the four, and in Repensi a flip might stretch Black's five to six.
        let pairs = board.site(point).pairs();
        !(is_restricted || board.can_capture(!colour) || pairs.exposes(colour) || pairs.captures(colour))
    } else {
        !(is_restricted && board.is_forbidden(point))
    }
}
