//! Sets of promising moves. They may hold forbidden points: ask [`Board::is_legal`] before playing one.

use crate::board::{Board, Mechanics};
use crate::pattern::Threat;
use crate::rules::FIVE;
use crate::types::{Colour, Point, PointSet};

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

/// Whether two points could be part of one five.
pub(crate) fn share_a_five(a: Point, b: Point) -> bool {
    let (across, up) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
    (across == 0 || up == 0 || across == up) && across.max(up) < FIVE
}
