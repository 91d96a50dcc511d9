//! Guesses at which moves will settle a position soonest.

use super::table::Finding;
use crate::board::{Board, Mechanics};
use crate::pattern::{LineClass, Threat};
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

/// The proof and disproof numbers of the unvisited position after a move.
pub(super) fn first_guess<M: Mechanics>(board: &Board<M>, attacker: Colour, point: Point) -> Finding {
    const ATTACK_PROOF: u16 = 20;
    const ATTACK_DISPROOF: u16 = 2;
    const DEFENCE_PROOF: u16 = 3;
    const DEFENCE_DISPROOF: u16 = 14;
    // A four looks cheap, having one answer, but most lead nowhere and multiply the positions after them.
    const ATTACK_FOUR_PENALTY: u16 = 24;
    const DEFENCE_FOUR_PENALTY: u16 = 10;

    let mover = board.to_move();
    let fours = u16::from(board.threat(mover, point) >= Threat::Four);
    let built = promise(board, mover, point);
    if mover == attacker {
        let proof = ATTACK_PROOF.saturating_sub(built).max(1) + fours * ATTACK_FOUR_PENALTY;
        Finding::Open { proof, disproof: ATTACK_DISPROOF }
    } else {
        let merit = (built + promise(board, attacker, point)) * 3 / 4;
        let disproof = (DEFENCE_DISPROOF + fours * DEFENCE_FOUR_PENALTY).saturating_sub(merit).max(1);
        Finding::Open { proof: DEFENCE_PROOF, disproof }
    }
}
