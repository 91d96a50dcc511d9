//! Black's forbidden points in Renju and Repensi. The tables clear most points; recursion settles double threes.

use super::{Board, Lines, Mechanics};
use crate::pattern::{LineClass, LineClasses, Patterns, Threat};
use crate::types::{Cell, Colour::Black, Direction, Point};

impl<M: Mechanics> Board<M> {
    /// Whether a black stone on this empty point would be a foul, whoever is to move.
    #[inline]
    pub fn is_forbidden(&self, point: Point) -> bool {
        let site = self.site(point);
        if !M::FOULS {
            false
        } else if M::HAS_CAPTURES && site.pairs().captures(Black) {
            self.is_forbidden_flip(point)
        } else {
            site.shapes[Black].is_suspect()
                && (is_foul_at_sight(site.classes) || is_foul(self.patterns, &mut self.lines.clone(), point))
        }
    }

    /// Whether any point might be forbidden. If not, none is.
    pub fn may_have_forbidden_points(&self) -> bool {
        M::FOULS && (self.sites.index().suspects > 0 || self.can_capture(Black))
    }

    /// The board is judged after the flips, at every changed point, and a five outranks any foul.
    fn is_forbidden_flip(&self, point: Point) -> bool {
        let (mut lines, changed) = self.lines_after_flips(point, Black);
        !changed.clone().any(|point| self.makes_five(&lines, point, Black))
            && changed.into_iter().any(|point| is_foul(self.patterns, &mut lines, point))
    }
}

/// An overline or a double four: no recursion is needed to see one.
fn is_foul_at_sight(classes: LineClasses) -> bool {
    let classes = Direction::ALL.map(|direction| classes.get(Black, direction));
    classes.contains(&LineClass::Foul) || classes.iter().filter(|class| class.is_four()).count() > 1
}

/// Whether a black stone on this point, there already or not, is a foul. `lines` is left as it was.
pub(super) fn is_foul(patterns: &Patterns, lines: &mut Lines, point: Point) -> bool {
    let classes = lines.classes(patterns, point);
    if !patterns.shape(classes, Black).is_suspect() {
        return false;
    }
    if is_foul_at_sight(classes) {
        return true;
    }
    let before = lines.get(point);
    lines.set(point, Cell::Black);
    let mut real_threes = Direction::ALL.into_iter().filter(|&direction| {
        classes.get(Black, direction).is_open_three() && is_real_three(patterns, lines, point, direction)
    });
    let is_double_three = real_threes.nth(1).is_some();
    lines.set(point, before);
    is_double_three
}

/// A three is real if a stone can make it a straight four without making a five or a foul.
fn is_real_three(patterns: &Patterns, lines: &mut Lines, point: Point, direction: Direction) -> bool {
    let window = lines.window(point, direction);
    // A straight four has no gap, so its last stone touches the row that the point is in.
    [-1, 1].into_iter().any(|sign| {
        let fourth = point.step(direction, sign * (window.run(sign, Cell::Black) + 1));
        lines.get(fourth) == Cell::Empty && {
            let classes = lines.classes(patterns, fourth);
            classes.get(Black, direction) == LineClass::OpenFour
                && patterns.shape(classes, Black).threat() != Threat::Five
                && !is_foul(patterns, lines, fourth)
        }
    })
}
