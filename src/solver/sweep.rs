//! The exhaustive VCF search for rules in which a four has one block: no captures, and no enclosing as in Caro.
//!
//! Showing that there is no VCF means visiting every combination of fours. Keeping all of the board's sites up to
//! date would be most of that work, so this search plays on a [`Sketch`] and keeps its own list of fours.

use std::ops::Range;

use super::table::{Finding, UNLIMITED};
use super::threats::{SPAN, five_point_of};
use super::vcf::{FINISH, Search};
use crate::board::{Board, Mechanics, Sketch};
use crate::pattern::{LineClass, Threat, Window};
use crate::types::{Cell, Colour, Direction, Point};

/// Whether a line makes a four, or might come to: a block can leave one of two forbidden fours.
fn is_candidate(class: LineClass) -> bool {
    class.is_four() || class == LineClass::Foul
}

impl Search<'_, '_> {
    /// Looks for any VCF, in a position where neither side has a winning point.
    pub(super) fn sweep<M: Mechanics>(&mut self, board: &Board<M>) -> Finding {
        let (attacker, first) = (board.to_move(), self.moves.len());
        let has_four = |&point: &Point| {
            Direction::ALL.into_iter().any(|line| is_candidate(board.site(point).classes.get(attacker, line)))
        };
        self.moves.extend(board.empty_points().iter().filter(has_four));
        let finding = self.sweep_fours::<M>(&mut Sketch::of(board), attacker, first..self.moves.len(), None);
        self.moves.truncate(first);
        finding
    }

    /// Tries each of the moves in `fours`, or only the block of the defender's four if there is one.
    fn sweep_fours<M: Mechanics>(
        &mut self,
        sketch: &mut Sketch,
        attacker: Colour,
        fours: Range<usize>,
        forced: Option<Point>,
    ) -> Finding {
        for index in fours.clone() {
            let four = self.moves[index];
            if forced.is_some_and(|forced| forced != four) {
                continue;
            }
            match self.sweep_four::<M>(sketch, attacker, four, fours.clone()) {
                Finding::Failed { .. } => {}
                settled_or_spent => return settled_or_spent,
            }
        }
        Finding::HOPELESS
    }

    fn sweep_four<M: Mechanics>(
        &mut self,
        sketch: &mut Sketch,
        attacker: Colour,
        four: Point,
        fours: Range<usize>,
    ) -> Finding {
        let classes = sketch.classes(four);
        let shape = sketch.patterns.shape(classes, attacker);
        let is_restricted = M::FOULS && attacker == Colour::Black;
        if shape.threat() < Threat::Four || is_restricted && shape.is_suspect() && sketch.is_foul(four) {
            return Finding::HOPELESS;
        }
        let block = five_point_of(sketch.patterns, attacker, four, classes, |line| sketch.window(four, line));
        let Some(block) = block.filter(|_| shape.threat() < Threat::OpenFour) else {
            return Finding::Won { best: four, plies: FINISH };
        };
        if M::FOULS && !is_restricted {
            sketch.toggle(four, attacker);
            let is_forbidden = sketch.is_foul(block);
            sketch.toggle(four, attacker);
            if is_forbidden {
                return Finding::Won { best: four, plies: FINISH };
            }
        }
        let key = sketch.key_after_both(attacker, four, block);
        let finding = match self.table.get(key) {
            Some(known @ (Finding::Won { .. } | Finding::Failed { plies: UNLIMITED, is_exhaustive: true })) => known,
            _ if self.budget.is_spent() => Finding::Unknown,
            _ => {
                let nodes_before = self.budget.nodes();
                sketch.toggle(four, attacker);
                sketch.toggle(block, !attacker);
                let finding = self.sweep_on::<M>(sketch, attacker, [four, block], fours);
                sketch.toggle(block, !attacker);
                sketch.toggle(four, attacker);
                if finding != Finding::Unknown {
                    self.table.put(key, finding, self.budget.nodes() - nodes_before);
                }
                finding
            }
        };
        if let Finding::Won { plies, .. } = finding { Finding::Won { best: four, plies: plies + 2 } } else { finding }
    }

    /// Goes on after a four and its block, with the fours that it opens and then the older ones.
    fn sweep_on<M: Mechanics>(
        &mut self,
        sketch: &mut Sketch,
        attacker: Colour,
        [four, block]: [Point; 2],
        older: Range<usize>,
    ) -> Finding {
        self.budget.count(1);
        let (patterns, classes) = (sketch.patterns, sketch.classes(block));
        let forced = match patterns.shape(classes, !attacker).threat() {
            Threat::OpenFour => return Finding::HOPELESS,
            Threat::None | Threat::Three | Threat::DoubleThree => None,
            _ => five_point_of(patterns, !attacker, block, classes, |line| sketch.window(block, line)),
        };
        let first = self.moves.len();
        for line in Direction::ALL {
            let window = sketch.window(four, line);
            // A four takes three stones besides its last.
            if Window::offsets(SPAN).filter(|&offset| window.get(offset) == Cell::stone(attacker)).count() < 2 {
                continue;
            }
            let empty = Window::offsets(SPAN).filter(|&offset| window.get(offset) == Cell::Empty);
            let opens_four = |&point: &Point| is_candidate(patterns.line_class(sketch.window(point, line), attacker));
            self.moves.extend(empty.map(|offset| four.step(line, offset)).filter(opens_four));
        }
        let opened = first..self.moves.len();
        for index in older {
            let point = self.moves[index];
            let is_listed = self.moves[opened.clone()].contains(&point);
            if !is_listed && point != four && point != block {
                self.moves.push(point);
            }
        }
        let finding = self.sweep_fours::<M>(sketch, attacker, first..self.moves.len(), forced);
        self.moves.truncate(first);
        finding
    }
}
