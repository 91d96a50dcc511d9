//! Sets of promising moves. They may hold forbidden points: ask [`Board::is_legal`] before playing one.

use crate::board::{Board, Mechanics};
use crate::pattern::Threat;
use crate::types::{Colour, PointSet};

/// The empty points within two steps of a stone, and those further off that make an open three.
pub(crate) fn near_stones<M: Mechanics>(board: &Board<M>) -> PointSet {
    let mover = board.to_move();
    let near = board.occupied_points().widened().widened() & *board.empty_points();
    near | *board.threats(mover, Threat::Three)
}

/// The points that make a four. With captures such a four may be broken, and other moves may threaten to win too.
pub(crate) fn fours<M: Mechanics>(board: &Board<M>, colour: Colour) -> PointSet {
    let points = |threat| *board.threats(colour, threat);
    points(Threat::Four) | points(Threat::FourPlus) | points(Threat::FourThree) | points(Threat::OpenFour)
}
