//! Relevance zones: what a win depends on, so that one check of it answers every defence that changes none of that.
//!
//! A stone matters in two ways. It may stand on a point that the win needs as it is, or it may add to a row of five
//! points in which its side must not get far. So a zone pins some points, and caps the stones in every row. The zone of
//! a five is plain to see. That of a longer win follows from the zones of its answers, a move at a time, backwards.
//!
//! Zones are for rules without captures, and rest on nothing but the places of the stones.

#![expect(clippy::needless_bitwise_bool, reason = "without short cuts, many rows are compared at once")]

mod conditions;
mod cover;
mod stones;

use arrayvec::ArrayVec;
pub(super) use cover::Cover;
pub(super) use stones::Stones;
use stones::{RowId, Spare};

use crate::rules::FIVE;
use crate::types::{Colour, PerColour, Point, PointSet};

/// The cap of a row that may hold anything.
const FREE: i8 = 100;
/// The cap of a row that must hold a stone of the other side.
const DEAD: i8 = -1;
/// The cap of a row that must be no five.
const NO_FIVE: i8 = FIVE as i8 - 1;
const MAX_SPARES: usize = 12;

/// Conditions that one position meets, and under which its win holds in any other.
#[derive(Clone, Debug)]
pub(super) struct Zone {
    /// Points that must hold what they hold now.
    pinned: PointSet,
    /// The most stones of a colour in each row, unless the row has one of the other colour.
    caps: PerColour<Vec<i8>>,
    /// Fours of the defender that may also have been played and blocked. The caps leave room for both stones.
    spares: ArrayVec<Spare, MAX_SPARES>,
}

impl Zone {
    /// No conditions.
    pub fn free(stones: &Stones) -> Self {
        let caps = PerColour::from_fn(|_| vec![FREE; stones.row_count()]);
        Self { pinned: PointSet::EMPTY, caps, spares: ArrayVec::new() }
    }

    /// The zone of the attacker's winning move.
    pub fn of_win(stones: &Stones, point: Point) -> Self {
        let defender = stones.defender();
        let mut zone = Self::free(stones);
        zone.caps[defender].fill(NO_FIVE);
        // A row that is full and has not won, such as an overline, must stay as it is.
        stones.for_each_row_with(defender, FIVE as i8, |row| {
            zone.caps[defender][row] = FIVE as i8;
            zone.pinned.extend(stones.points(row).chain(stones.ends(row)));
        });
        zone.keep_five(stones, !defender, point);
        zone
    }

    /// Goes back over a move of the attacker. The stones are those before it.
    pub fn before_attack(mut self, stones: &mut Stones, point: Point) -> Self {
        let defender = stones.defender();
        self.lower(stones, !defender, point);
        for row in stones.rows_through(point) {
            let to_come = self.spares.iter().filter(|spare| spare.crosses(stones, row)).count();
            self.caps[defender][row] = NO_FIVE - to_come as i8;
        }
        self.pin(PointSet::from_iter([point]));
        if stones.restricts(!defender) {
            let mut legal = Self::free(stones);
            legal.keep_legal(stones, point);
            self.merge(stones, legal);
        }
        self
    }

    /// Adds that the defender's last move is a four, which must be blocked at this point.
    pub fn after_four(mut self, stones: &Stones, block: Point) -> Self {
        let mut four = Self::free(stones);
        four.keep_five(stones, stones.defender(), block);
        self.merge(stones, four);
        self
    }

    /// For the zone of the answer to a defence, with the stones before that defence: the points on which the defender's
    /// stone might stand instead. `None` if the answer needs it where it is.
    pub fn alternatives(&self, stones: &Stones, defence: Option<Point>) -> Option<PointSet> {
        let attacker = !stones.defender();
        let is_needed = |point| {
            self.pinned.contains(point)
                || stones.rows_through(point).any(|row| stones.load(attacker, row) > self.caps[attacker][row])
        };
        let relevant = || self.pinned | self.spare_points() | self.full_rows(stones);
        (!defence.is_some_and(is_needed)).then(|| stones.empty() - relevant())
    }

    /// This zone, which was made for the stones in `origin`, as a zone of the present ones, if they meet it.
    pub fn moved(&self, origin: &PerColour<PointSet>, stones: &Stones) -> Option<Self> {
        let now = stones.colours();
        let differs =
            |colour| !(((origin[colour] - now[colour]) | (now[colour] - origin[colour])) & self.pinned).is_empty();
        if Colour::BOTH.into_iter().any(differs) {
            return None;
        }
        let mut zone = self.clone();
        for spare in &self.spares {
            match spare.points.map(|point| stones.colour_at(point)) {
                [None, None] => {}
                [Some(first), Some(second)] if first != second => {
                    zone.pin(PointSet::from_iter(spare.points));
                    for (colour, point) in [first, second].into_iter().zip(spare.points) {
                        let rows = stones.rows_through(point).filter(|&row| spare.crosses(stones, row));
                        rows.for_each(|row| zone.caps[colour][row] += 1);
                    }
                }
                _ => return None,
            }
        }
        zone.has_room(stones).then_some(zone)
    }

    /// About what a stored zone takes.
    pub fn bytes(stones: &Stones) -> usize {
        size_of::<Self>() + 2 * stones.row_count()
    }

    fn has_room(&self, stones: &Stones) -> bool {
        Colour::BOTH.into_iter().all(|colour| {
            stones.loads(colour).iter().zip(&self.caps[colour]).fold(true, |all, (load, cap)| all & (load <= cap))
        })
    }

    /// The points of the rows that have no room for another stone of the defender.
    fn full_rows(&self, stones: &Stones) -> PointSet {
        let mut points = PointSet::EMPTY;
        let defender = stones.defender();
        stones.for_each_row_at(defender, &self.caps[defender], |row| points.extend(stones.points(row)));
        points
    }

    fn spare_points(&self) -> PointSet {
        self.spares.iter().flat_map(|spare| spare.points).collect()
    }

    /// Pins points. A spare four on one of them may no longer be played.
    fn pin(&mut self, points: PointSet) {
        self.pinned |= points;
        let pinned = &mut self.pinned;
        self.spares.retain(|spare| {
            let is_touched = spare.points.iter().any(|&point| points.contains(point));
            pinned.extend(spare.points.into_iter().filter(|_| is_touched));
            !is_touched
        });
    }

    fn limit(&mut self, colour: Colour, row: RowId, cap: i8) {
        self.caps[colour][row] = self.caps[colour][row].min(cap);
    }

    /// Leaves room for a stone on this point.
    fn lower(&mut self, stones: &Stones, colour: Colour, point: Point) {
        for row in stones.rows_through(point) {
            self.caps[colour][row] = lowered(self.caps[colour][row]);
        }
    }

    /// Leaves room for a four and its block, either way round, if there is any.
    fn tolerate(&mut self, stones: &Stones, spare: Spare) -> bool {
        let is_taken = |point| self.pinned.contains(point) || self.spares.iter().any(|old| old.points.contains(&point));
        if self.spares.is_full() || spare.points.into_iter().any(is_taken) {
            return false;
        }
        let crossings = spare.crossings(stones);
        let rows = || crossings.iter().map(|&row| RowId::from(row));
        if Colour::BOTH.into_iter().any(|colour| rows().any(|row| stones.load(colour, row) >= self.caps[colour][row])) {
            return false;
        }
        for caps in &mut self.caps.0 {
            rows().for_each(|row| caps[row] = lowered(caps[row]));
        }
        self.spares.push(spare);
        true
    }

    /// Adds the conditions of another zone of the same position.
    fn merge(&mut self, stones: &Stones, mut other: Self) {
        self.agree_on_spares(stones, &mut other);
        other.agree_on_spares(stones, self);
        self.pinned |= other.pinned;
        for colour in Colour::BOTH {
            self.caps[colour].iter_mut().zip(&other.caps[colour]).for_each(|(cap, &other)| *cap = other.min(*cap));
        }
    }

    /// Gives up each spare four that the other zone has no room for.
    fn agree_on_spares(&mut self, stones: &Stones, other: &mut Self) {
        for spare in self.spares.clone() {
            let is_shared = other.spares.contains(&spare) || spare.stands(stones) && other.tolerate(stones, spare);
            if !is_shared {
                self.pin(PointSet::from_iter(spare.points));
            }
        }
    }
}

fn lowered(cap: i8) -> i8 {
    (cap - 1).max(DEAD)
}
