//! What each colour would make on every empty point, with the points sorted by threat.

#![expect(clippy::needless_bitwise_bool, reason = "a short cut would be a branch that cannot be predicted")]

use super::mechanics::KeptPairs;
use super::{Edit, Lines, Mechanics};
use crate::pattern::{LineClasses, Pairs, Patterns, Shape, Threat, Window};
use crate::types::{Cell, Colour, Direction, PerColour, Point, PointSet};

const THREATS: usize = Threat::ALL.len();
const MAX_NEIGHBOURS: usize = 8 * Window::REACH as usize;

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

#[derive(Clone)]
pub(super) struct Sites<P> {
    by_point: [Site<P>; Point::COUNT],
    index: Index,
    changes: Vec<Change<P>>,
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
        let mut sites =
            Self { by_point: [Site::default(); Point::COUNT], index: Index::default(), changes: Vec::new() };
        for point in empty {
            Self::swap_in::<M>(&mut sites.by_point, &mut sites.index, point, Site::read::<M>(patterns, lines, point));
        }
        sites
    }

    /// Catches up with an edit that `lines` already shows.
    pub fn update<M: Mechanics>(&mut self, patterns: &Patterns, lines: &Lines, edit: Edit) {
        if edit.to == Cell::Empty {
            self.replace::<M>(edit.point, Site::read::<M>(patterns, lines, edit.point));
        } else {
            self.replace::<M>(edit.point, Site::default());
        }
        // Whether a neighbour changes cannot be predicted, so they are sifted without a branch before any is updated.
        let mut found = [(edit.point, LineClasses::default(), P::default()); MAX_NEIGHBOURS];
        let mut count = 0;
        Direction::for_each(
            #[inline(always)]
            |direction| {
                lines.for_each_empty_neighbour(edit.point, direction, patterns.reach, |point, window| {
                    let site = &self.by_point[point.index()];
                    let classes = site.classes.with(direction, patterns.line_classes(window));
                    let pairs = P::from(site.pairs().with(direction, patterns.pairs(window)));
                    found[count] = (point, classes, pairs);
                    count += usize::from((classes != site.classes) | (pairs != site.pairs));
                });
            },
        );
        let Self { by_point: sites, index, changes } = self;
        changes.extend(found[..count].iter().map(|&(point, classes, pairs)| {
            Self::swap_in::<M>(sites, index, point, Site::new(patterns, classes, pairs.into()))
        }));
    }

    #[inline(always)]
    fn replace<M: Mechanics>(&mut self, point: Point, after: Site<P>) {
        self.changes.push(Self::swap_in::<M>(&mut self.by_point, &mut self.index, point, after));
    }

    #[inline(always)]
    fn swap_in<M: Mechanics>(
        sites: &mut [Site<P>; Point::COUNT],
        index: &mut Index,
        point: Point,
        after: Site<P>,
    ) -> Change<P> {
        let before = std::mem::replace(&mut sites[point.index()], after);
        index.refile::<M>(point, &before, &after);
        Change { point, before, after }
    }

    /// Takes back every change but the first `kept`.
    pub fn rewind<M: Mechanics>(&mut self, kept: usize) {
        for change in self.changes[kept..].iter().rev() {
            self.by_point[change.point.index()] = change.before;
            self.index.refile::<M>(change.point, &change.after, &change.before);
        }
        self.changes.truncate(kept);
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

impl Index {
    #[inline(always)]
    fn refile<M: Mechanics>(&mut self, point: Point, old: &Site<impl KeptPairs>, new: &Site<impl KeptPairs>) {
        let keeps_threat = |colour| old.shapes[colour].threatens_as(new.shapes[colour]);
        if keeps_threat(Colour::Black) & keeps_threat(Colour::White) & (old.pairs() == new.pairs()) {
            return;
        }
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
