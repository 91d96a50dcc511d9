//! The fast board as the judge of the search's own plans.

use crate::board::{Board, Key, Mechanics};
use crate::movegen::{five_defences, open_four_defences};
use crate::pattern::Threat;
use crate::rules::IllegalMove;
use crate::solver::replay::{Referee, Refusal};
use crate::solver::strategy::Plan;
use crate::types::{Colour, Point, PointSet};

impl<M: Mechanics> Referee for Board<M> {
    type Position = Key;

    fn position(&self) -> Key {
        self.key()
    }

    fn try_play(&mut self, point: Point) -> Result<(), Refusal> {
        if !self.empty_points().contains(point) {
            Err(Refusal::Illegal(IllegalMove::Occupied))
        } else if self.wins_at(self.to_move(), point) {
            Err(Refusal::Wins)
        } else if self.is_legal(point) {
            self.make(point);
            Ok(())
        } else {
            Err(Refusal::Fouls)
        }
    }

    fn pass(&mut self) {
        Board::pass(self);
    }

    fn undo(&mut self) {
        Board::undo(self);
    }

    fn winning_point(&mut self, colour: Colour) -> Option<Point> {
        self.has_winning_point(colour).then(|| self.winning_points(colour).first()).flatten()
    }

    fn defences(&mut self, plan: Plan<'_>) -> PointSet {
        let (defender, attacker) = (self.to_move(), !self.to_move());
        if self.has_winning_point(defender) {
            return self.winning_points(defender);
        }
        if self.has_winning_point(attacker) {
            return five_defences(self);
        }
        let open_four = plan.otherwise.filter(|threat| self.threat(attacker, threat.play) == Threat::OpenFour);
        let defences = open_four.and_then(|threat| open_four_defences(self, &PointSet::from_iter([threat.play])));
        defences.unwrap_or(*self.empty_points())
    }
}
