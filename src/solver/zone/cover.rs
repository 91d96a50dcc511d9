//! The zone of a position with the defender to move, built up until every defence is accounted for.

use super::stones::Spare;
use super::{FREE, Stones, Zone, lowered};
use crate::types::{Point, PointSet};

/// The defences that have no answer yet, and what the answers to the others depend on.
pub(in crate::solver) struct Cover {
    zone: Zone,
    pending: PointSet,
    /// Fours that need no answer but their block, for as long as every other answer has room for both stones.
    idle: Vec<Spare>,
}

impl Cover {
    /// Begins with the zone of the answer to a pass, which also answers each harmless defence that is not `listed`.
    pub fn new(stones: &Stones, mut zone: Zone, listed: PointSet, blocks_fours: bool) -> Self {
        let defender = stones.defender();
        let full_rows = zone.full_rows(stones);
        let pending = stones.empty() & (listed | full_rows | zone.pinned | zone.spare_points());
        // Any row with room may get the defender's stone. The others stay as they are, and their points are pending.
        for (cap, &load) in zone.caps[defender].iter_mut().zip(stones.loads(defender)) {
            *cap = if load < *cap { lowered(*cap) } else { *cap };
        }
        let mut spares = if blocks_fours { stones.spares() } else { Vec::new() };
        spares.retain(|spare| !spare.points.iter().any(|&point| listed.contains(point) || zone.pinned.contains(point)));
        let mut idle = Vec::new();
        for spare in spares {
            if let Some(conditions) = Zone::of_spare(stones, spare) {
                zone.merge(stones, conditions);
                idle.push(spare);
            }
        }
        let mut cover = Self { zone, pending, idle };
        cover.zone.pin((full_rows - cover.idle_points()) | (listed - stones.empty()));
        cover
    }

    pub fn pending(&self) -> PointSet {
        self.pending - self.idle_points()
    }

    fn idle_points(&self) -> PointSet {
        self.idle.iter().filter(|spare| self.zone.spares.contains(spare)).flat_map(|spare| spare.points).collect()
    }

    /// Takes in the zone of the answer to a defence. It may also answer others in `group`, which get the same answer.
    pub fn add_answer(&mut self, stones: &Stones, defence: Point, mut zone: Zone, group: impl FnOnce() -> PointSet) {
        let defender = stones.defender();
        self.pending.remove(defence);
        let others = group() & self.pending();
        let alternatives = if others.is_empty() { None } else { zone.alternatives(stones, Some(defence)) };
        if let Some(alternatives) = alternatives {
            let (answered, caps) = (others & alternatives, zone.caps[defender].clone());
            self.pending = self.pending - answered;
            for row in answered.iter().chain([defence]).flat_map(|point| stones.rows_through(point)) {
                zone.caps[defender][row] = lowered(caps[row]);
            }
        } else {
            zone.lower(stones, defender, defence);
            stones.rows_through(defence).for_each(|row| zone.caps[!defender][row] = FREE);
        }
        self.zone.merge(stones, zone);
    }

    /// Takes in a defence that is forbidden.
    pub fn add_foul(&mut self, stones: &mut Stones, defence: Point) {
        self.pending.remove(defence);
        let mut zone = Zone::free(stones);
        zone.keep_foul(stones, defence);
        self.zone.merge(stones, zone);
    }

    pub fn into_zone(self) -> Zone {
        self.zone
    }
}
