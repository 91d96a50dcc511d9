//! What each colour would make on every empty point, with the points sorted by threat.

#![expect(clippy::needless_bitwise_bool, reason = "a short cut would be a branch that cannot be predicted")]

use std::mem::replace;

use super::effects::{self, Effect, MAX_EFFECTS};
use super::mechanics::KeptPairs;
use super::{Edit, Lines, Mechanics};
use crate::pattern::{LineClasses, Pairs, Patterns, Shape, Threat};
use crate::types::{Cell, Colour, Direction, PerColour, Point, PointSet};

const THREATS: usize = Threat::ALL.len();

/// What a stone of each colour would make on one point. The default, nothing, is that of a taken point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Site<P> {
    pub classes: LineClasses,
    pub shapes: PerColour<Shape>,
    pairs: P,
}

impl<P: KeptPairs> Site<P> {
    pub fn pairs(&self) -> Pairs {
        self.pairs.into()
    }

    fn new(patterns: &Patterns, classes: LineClasses, pairs: Pairs) -> Self {
        let shapes = PerColour([patterns.shape(classes, Colour::Black), patterns.shape(classes, Colour::White)]);
        Self { classes, shapes, pairs: pairs.into() }
    }

    fn read<M: Mechanics>(patterns: &Patterns, lines: &Lines, point: Point) -> Self {
        let mut pairs = Pairs::default();
        if M::HAS_CAPTURES {
            for direction in Direction::ALL {
                pairs = pairs.with(direction, patterns.pairs(lines.window(point, direction)));
            }
        }
        Self::new(patterns, lines.classes(patterns, point), pairs)
    }
}

/// A site before and after an edit. Undo and the evaluation both read these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change<P> {
    pub point: Point,
    pub before: Site<P>,
    pub after: Site<P>,
}

impl<P: KeptPairs> Change<P> {
    fn moves_in_index(&self) -> bool {
        let keeps_threat = |colour| self.before.shapes[colour].threatens_as(self.after.shapes[colour]);
        !(keeps_threat(Colour::Black) & keeps_threat(Colour::White) & (self.before.pairs == self.after.pairs))
    }
}

/// The changes of one edit.
#[derive(Clone, Copy)]
struct Update {
    first: usize,
    /// A bit for each, the last one lowest, that is set if it may have moved its point in the index.
    refiled: u64,
}

#[derive(Clone)]
pub(super) struct Sites<P> {
    by_point: [Site<P>; Point::COUNT],
    index: Index,
    changes: Vec<Change<P>>,
    updates: Vec<Update>,
}

/// The points that matter most, ready to be listed. Nothing is kept for `Threat::None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Index {
    threats: PerColour<[PointSet; THREATS]>,
    counts: PerColour<[u16; THREATS]>,
    /// Points where Black might foul.
    pub suspects: u16,
    pub captors: PerColour<PointSet>,
    pub captor_counts: PerColour<u16>,
    pub attackers: PerColour<PointSet>,
}

impl<P: KeptPairs> Sites<P> {
    pub fn new<M: Mechanics>(patterns: &Patterns, lines: &Lines, empty: PointSet) -> Self {
        let (mut by_point, mut index) = ([Site::default(); Point::COUNT], Index::default());
        for point in empty {
            let change = Change { point, before: Site::default(), after: Site::read::<M>(patterns, lines, point) };
            by_point[point.index()] = change.after;
            if change.moves_in_index() {
                index.refile::<M>(point, &change.before, &change.after);
            }
        }
        Self { by_point, index, changes: Vec::new(), updates: Vec::new() }
    }

    /// Catches up with an edit that `lines` already shows.
    ///
    /// Whether a point's threat changes cannot be predicted, so those that do are marked without a branch.
    pub fn update<M: Mechanics>(&mut self, patterns: &Patterns, lines: &Lines, edit: Edit) {
        let first = self.changes.len();
        let after = if edit.to == Cell::Empty { Site::read::<M>(patterns, lines, edit.point) } else { Site::default() };
        let before = replace(&mut self.by_point[edit.point.index()], after);
        self.changes.push(Change { point: edit.point, before, after });
        let mut refiled = 1;
        let mut effects = [Effect::default(); MAX_EFFECTS];
        let count = effects::list(patterns, lines, edit, &mut effects);
        self.changes.extend(effects[..count].iter().map(|effect| {
            let (point, [classes, pairs]) = (effect.point(edit.point), effect.flips());
            let site = &mut self.by_point[point.index()];
            let after = Site::new(patterns, LineClasses(site.classes.0 ^ classes), Pairs(site.pairs().0 ^ pairs));
            let change = Change { point, before: replace(site, after), after };
            refiled = 2 * refiled + u64::from(change.moves_in_index());
            change
        }));
        for change in marked(&self.changes[first..], refiled) {
            self.index.refile::<M>(change.point, &change.before, &change.after);
        }
        self.updates.push(Update { first, refiled });
    }

    /// Takes back the last update.
    pub fn rewind<M: Mechanics>(&mut self) {
        let Some(Update { first, refiled }) = self.updates.pop() else { return };
        let changes = &self.changes[first..];
        for change in changes {
            self.by_point[change.point.index()] = change.before;
        }
        for change in marked(changes, refiled) {
            self.index.refile::<M>(change.point, &change.after, &change.before);
        }
        self.changes.truncate(first);
    }

    pub fn get(&self, point: Point) -> &Site<P> {
        &self.by_point[point.index()]
    }

    pub fn changes(&self) -> &[Change<P>] {
        &self.changes
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn threats(&self, colour: Colour, threat: Threat) -> &PointSet {
        &self.index.threats[colour][threat as usize]
    }

    pub fn count(&self, colour: Colour, threat: Threat) -> usize {
        self.index.counts[colour][threat as usize].into()
    }

    pub fn has_at_least(&self, colour: Colour, threat: Threat) -> bool {
        self.index.counts[colour][threat as usize..].iter().fold(0, |any, count| any | count) != 0
    }
}

/// The changes that have their bit set, where the last has the lowest.
fn marked<P>(changes: &[Change<P>], mut bits: u64) -> impl Iterator<Item = &Change<P>> {
    std::iter::from_fn(move || {
        let change = changes.iter().nth_back(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        change
    })
}

impl Index {
    #[inline(always)]
    fn refile<M: Mechanics>(&mut self, point: Point, old: &Site<impl KeptPairs>, new: &Site<impl KeptPairs>) {
        for colour in Colour::BOTH {
            let (old_shape, new_shape) = (old.shapes[colour], new.shapes[colour]);
            let (from, to) = (old_shape.threat() as usize, new_shape.threat() as usize);
            self.threats[colour][from].toggle(point);
            self.threats[colour][to].toggle(point);
            self.counts[colour][from] = self.counts[colour][from].wrapping_sub(1);
            self.counts[colour][to] = self.counts[colour][to].wrapping_add(1);
            if M::FOULS && colour == Colour::Black {
                self.suspects = self.suspects + u16::from(new_shape.is_suspect()) - u16::from(old_shape.is_suspect());
            }
            if M::HAS_CAPTURES {
                let (captured, captures) = (old.pairs().captures(colour), new.pairs().captures(colour));
                self.captors[colour].toggle_if(captured != captures, point);
                self.captor_counts[colour] = self.captor_counts[colour] + u16::from(captures) - u16::from(captured);
                self.attackers[colour].toggle_if(old.pairs().attacks(colour) != new.pairs().attacks(colour), point);
            }
        }
    }
}
