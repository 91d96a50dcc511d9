//! Guesses at which moves will settle a position soonest.

use crate::board::{Board, Mechanics};
use crate::pattern::LineClass;
use crate::types::{Colour, Direction, Point};

/// How much a stone on this point builds for a colour.
pub(super) fn promise<M: Mechanics>(board: &Board<M>, colour: Colour, point: Point) -> u16 {
    let classes = board.site(point).classes;
    let worth = |line| match classes.get(colour, line) {
        LineClass::Dead | LineClass::Foul | LineClass::One | LineClass::OpenOne => 0,
        LineClass::Two => 1,
        LineClass::OpenTwo => 3,
        LineClass::WideTwo | LineClass::WidestTwo | LineClass::Three => 4,
        LineClass::Four => 6,
        LineClass::OpenThree => 7,
        LineClass::WideThree => 8,
        LineClass::OpenFour | LineClass::Five => 16,
    };
    Direction::ALL.into_iter().map(worth).sum()
}

/// Whether two points could be part of one five.
pub(super) fn share_a_five(a: Point, b: Point) -> bool {
    let (across, up) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
    (across == 0 || up == 0 || across == up) && across.max(up) < crate::rules::FIVE
}
