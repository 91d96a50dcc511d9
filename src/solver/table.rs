//! What is known of wins by fours, in a table that grows with the search up to a bound.

use crate::board::Key;
use crate::types::Point;

/// A number of plies that no game reaches.
pub(super) const UNLIMITED: u16 = u16::MAX;

/// What is known of the attack in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    /// The attacker wins within `plies`. `best` is its move.
    Won { best: Point, plies: u16 },
    /// There is no win within `plies`. Unless `is_exhaustive`, some unlikely attacking moves were left out.
    Failed { plies: u16, is_exhaustive: bool },
    /// The budget ran out.
    Unknown,
}

impl Finding {
    pub const HOPELESS: Self = Self::Failed { plies: UNLIMITED, is_exhaustive: true };
}

#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    finding: Finding,
    /// What the finding would cost to work out again, on a logarithmic scale. Zero marks a free entry.
    worth: u8,
}

const FREE: Entry = Entry { key: Key(0), finding: Finding::Unknown, worth: 0 };
const WAYS: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; WAYS]);

/// A small search stays in the cache and touches no fresh pages, so the table starts small and doubles.
pub(super) struct Table {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    used: usize,
}

impl Table {
    const FIRST_BUCKETS: usize = 256;
    /// A win is needed again to spell out its line and its proof.
    const WIN_BONUS: u8 = 8;

    pub fn new(max_bytes: usize) -> Self {
        let max_buckets = 1 << (max_bytes / size_of::<Bucket>()).max(Self::FIRST_BUCKETS).ilog2();
        Self { buckets: vec![Bucket([FREE; WAYS]); Self::FIRST_BUCKETS], max_buckets, used: 0 }
    }

    /// Forgets everything, in constant time. The memory is kept for the next search.
    pub fn clear(&mut self) {
        self.buckets.truncate(Self::FIRST_BUCKETS);
        self.buckets.fill(Bucket([FREE; WAYS]));
        self.used = 0;
    }

    fn index(&self, key: Key) -> usize {
        key.0 as usize & (self.buckets.len() - 1)
    }

    pub fn get(&self, key: Key) -> Option<Finding> {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.key == key).map(|entry| entry.finding)
    }

    /// Keeps a finding that took `nodes` to reach, in place of the cheapest one if there is no room.
    pub fn put(&mut self, key: Key, finding: Finding, nodes: u64) {
        if 2 * self.used > WAYS * self.buckets.len() && self.buckets.len() < self.max_buckets {
            self.grow();
        }
        let bonus = if matches!(finding, Finding::Won { .. }) { Self::WIN_BONUS } else { 0 };
        let worth = (nodes + 1).ilog2() as u8 + 1 + bonus;
        let index = self.index(key);
        let entries = &mut self.buckets[index].0;
        if let Some(entry) = entries.iter_mut().find(|entry| entry.key == key) {
            *entry = Entry { key, finding, worth: worth.max(entry.worth) };
        } else if let Some(entry) = entries.iter_mut().min_by_key(|entry| entry.worth) {
            self.used += usize::from(entry.worth == 0);
            *entry = Entry { key, finding, worth };
        }
    }

    #[cold]
    fn grow(&mut self) {
        let half = self.buckets.len();
        if self.buckets.try_reserve_exact(half).is_err() {
            self.max_buckets = half;
            return;
        }
        self.buckets.extend_from_within(..);
        for (index, bucket) in self.buckets.iter_mut().enumerate() {
            for entry in bucket.0.iter_mut().filter(|entry| (entry.key.0 as usize ^ index) & half != 0) {
                *entry = FREE;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costly_findings_survive_growth_and_a_full_table() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut table = Table::new(1 << 16);
        let costly = Key(rng.u64(..));
        table.put(costly, Finding::HOPELESS, 1000);
        (0..100_000).for_each(|_| table.put(Key(rng.u64(..)), Finding::Unknown, 1));
        assert_eq!((table.get(costly), size_of_val(&*table.buckets)), (Some(Finding::HOPELESS), 1 << 16));
        table.clear();
        assert_eq!(table.get(costly), None);
    }
}
