//! Wins in one move, which captures complicate: the fifth pair wins Pente, and a flip can make or spoil a five.

use super::{Board, Lines, Mechanics};
use crate::pattern::Threat;
use crate::rules::{CAPTURE_LENGTH, CAPTURES_TO_WIN, Capture};
use crate::types::{Cell, Colour, Point, PointSet};

impl<M: Mechanics> Board<M> {
    /// Whether a colour has a point that captures.
    pub fn can_capture(&self, colour: Colour) -> bool {
        M::HAS_CAPTURES && self.sites.index().captor_counts[colour] > 0
    }

    /// The points where a colour would capture, forbidden ones included.
    pub fn capture_points(&self, colour: Colour) -> &PointSet {
        &self.sites.index().captors[colour]
    }

    /// The points where a colour would threaten to capture.
    pub fn pair_attacks(&self, colour: Colour) -> &PointSet {
        &self.sites.index().attackers[colour]
    }

    /// Whether a stone of this colour on this empty point ends the game in its favour.
    pub fn wins_at(&self, colour: Colour, point: Point) -> bool {
        let is_five = self.threat(colour, point) == Threat::Five;
        let pairs = self.site(point).pairs();
        if !pairs.captures(colour) {
            is_five
        } else if M::CAPTURE == Capture::Remove {
            let needed = usize::from(CAPTURES_TO_WIN.saturating_sub(self.captures(colour)));
            // A line holds two pairs at most, which mostly spares the count.
            is_five
                || 2 * pairs.capturing_lines(colour).count() >= needed
                    && self.lines.captured_by(point, pairs, colour).len() >= needed * CAPTURE_LENGTH
        } else {
            let (lines, mut changed) = self.lines_after_flips(point, colour);
            changed.any(|point| self.makes_five(&lines, point, colour))
        }
    }

    /// Whether a colour could win with one move.
    #[inline]
    pub fn has_winning_point(&self, colour: Colour) -> bool {
        if self.can_capture(colour) {
            !self.winning_points(colour).is_empty()
        } else {
            self.count(colour, Threat::Five) > 0
        }
    }

    /// Whether either colour could. The evaluation has never seen such a position.
    pub fn has_any_winning_point(&self) -> bool {
        Colour::BOTH.into_iter().any(|colour| self.has_winning_point(colour))
    }

    /// The points where a colour would win.
    pub fn winning_points(&self, colour: Colour) -> PointSet {
        let mut points = *self.threats(colour, Threat::Five);
        if self.can_capture(colour) {
            for point in self.capture_points(colour).iter() {
                if self.wins_at(colour, point) { points.insert(point) } else { points.remove(point) }
            }
        }
        points
    }

    /// The stones after a move in Repensi, and the points that it changed.
    pub(super) fn lines_after_flips(
        &self,
        point: Point,
        colour: Colour,
    ) -> (Lines, impl Iterator<Item = Point> + Clone + use<M>) {
        let changed = self.lines.captured_by(point, self.site(point).pairs(), colour).into_iter().chain([point]);
        let mut lines = self.lines.clone();
        changed.clone().for_each(|point| lines.set(point, Cell::stone(colour)));
        (lines, changed)
    }

    pub(super) fn makes_five(&self, lines: &Lines, point: Point, colour: Colour) -> bool {
        self.patterns.shape(lines.classes(self.patterns, point), colour).threat() == Threat::Five
    }
}
