//! The transposition table, shared by all threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Depth, PLY};
use crate::board::Key;
use crate::eval::{Estimate, Swing};
use crate::types::{Point, Score};

/// A slot is its packed entry and that entry xor its key, so a slot torn by two writers matches no key.
///
/// A key's top byte only chooses its bucket, so the swings take its place.
type Slot = [AtomicU64; 2];

const SWINGS_SHIFT: u32 = 56;
/// Ages wrap round at this.
const AGES: u8 = 128;
const CACHE_LINE: usize = 64;
const SLOTS_PER_BUCKET: usize = CACHE_LINE / size_of::<Slot>();
const MIN_BYTES: usize = 64 << 10;
/// Depths are stored in units of this.
const DEPTH_GRAIN: Depth = 4;
const MAX_STORED_DEPTH: Depth = (1 << 12) - 1;
/// How much depth each search that an entry has outlived counts against it.
const AGE_PENALTY: Depth = 4 * PLY;
/// A position's deep result is not replaced by one that is shallower by more than this.
const KEEP_MARGIN: Depth = 3 * PLY;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    None,
    Upper,
    Lower,
    Exact,
}

/// What is known of a position. Forced results count from the position itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub best: Option<Point>,
    pub estimate: Estimate,
    /// Whether it has ever been on the principal variation.
    pub was_principal: bool,
}

impl Entry {
    pub fn is_at_least(&self, score: Score) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    pub fn is_at_most(&self, score: Score) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    fn pack(self, age: u8) -> u64 {
        u64::from(self.score.0 as u16)
            | u64::from(self.estimate.score.0 as u16) << 16
            | (self.best.map_or(0, Point::index) as u64) << 32
            | ((self.depth / DEPTH_GRAIN).clamp(0, MAX_STORED_DEPTH) as u64) << 42
            | (self.bound as u64) << 54
            | u64::from(self.was_principal) << 56
            | u64::from(age) << 57
    }

    fn unpack(bits: u64, swings: u8) -> (Self, u8) {
        let [upside, downside] = Swing::unpack(swings);
        let best = (bits >> 32) as usize % Point::COUNT;
        let entry = Self {
            score: Score((bits as i16).into()),
            estimate: Estimate { score: Score(((bits >> 16) as i16).into()), upside, downside },
            best: (best != 0).then_some(Point::from_index(best)),
            depth: ((bits >> 42) as Depth & MAX_STORED_DEPTH) * DEPTH_GRAIN,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(bits >> 54) as usize % 4],
            was_principal: bits >> 56 & 1 == 1,
        };
        (entry, (bits >> 57) as u8)
    }
}

pub(crate) struct TranspositionTable {
    slots: Box<[Slot]>,
    /// The first slot that starts a cache line.
    first: usize,
    buckets: usize,
    age: u8,
}

impl TranspositionTable {
    /// A table of about this size, or smaller if the system refuses that much.
    ///
    /// The memory comes zeroed from the system, which hands over each page only when a search first touches it.
    pub fn new(bytes: usize) -> Self {
        let buckets = bytes.max(MIN_BYTES) / CACHE_LINE - 1;
        match bytemuck::try_zeroed_slice_box::<Slot>((buckets + 1) * SLOTS_PER_BUCKET) {
            Ok(slots) => {
                let first = slots.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Slot>();
                Self { slots, first, buckets, age: 0 }
            }
            Err(()) if bytes > MIN_BYTES => Self::new(bytes / 2),
            Err(()) => std::alloc::handle_alloc_error(std::alloc::Layout::new::<[u8; MIN_BYTES]>()),
        }
    }

    /// Marks the entries so far as older, and so the first to be replaced.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    fn bucket(&self, key: Key) -> &[Slot] {
        let index = ((u128::from(key.0) * self.buckets as u128) >> u64::BITS) as usize;
        &self.slots[self.first + index * SLOTS_PER_BUCKET..][..SLOTS_PER_BUCKET]
    }

    /// Starts fetching a position's bucket, so that the wait for memory overlaps with making the move.
    pub(super) fn prefetch(&self, key: Key) {
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code, reason = "the prefetch instruction has no safe form")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes memory.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.bucket(key).as_ptr().cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = (self, key);
    }

    /// The entry for a position, with forced results counted from the root, `ply` moves earlier.
    pub(super) fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        self.bucket(key).iter().find_map(|slot| {
            let (bits, swings) = read(slot, key);
            let (entry, _) = Entry::unpack(bits, swings?);
            Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
        })
    }

    pub(super) fn store(&self, key: Key, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (&bucket[0], Depth::MAX);
        for slot in bucket {
            let (bits, swings) = read(slot, key);
            let (old, age) = Entry::unpack(bits, 0);
            if swings.is_some() {
                let is_final = entry.bound == Bound::Exact || entry.score.is_forced();
                if !is_final && age == self.age && old.depth > entry.depth + KEEP_MARGIN {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth = if bits == 0 {
                Depth::MIN
            } else {
                old.depth - AGE_PENALTY * Depth::from(self.age.wrapping_sub(age) % AGES)
            };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let bits = Entry { score: entry.score.delayed(-(ply as i32)), ..entry }.pack(self.age);
        victim[0].store(bits, Relaxed);
        let swings = Swing::pack([entry.estimate.upside, entry.estimate.downside]);
        victim[1].store(bits ^ key.0 ^ u64::from(swings) << SWINGS_SHIFT, Relaxed);
    }
}

/// A slot's packed entry and, only if it is this position's, its swings.
fn read([data, check]: &Slot, key: Key) -> (u64, Option<u8>) {
    let bits = data.load(Relaxed);
    let rest = bits ^ check.load(Relaxed) ^ key.0;
    (bits, (rest.trailing_zeros() >= SWINGS_SHIFT).then_some((rest >> SWINGS_SHIFT) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_is_as_far_from_the_position_whatever_the_path_to_it() {
        let table = TranspositionTable::new(0);
        let best = Some(Point::at(21, 21));
        let [upside, downside] = [-9, 2].map(|doublings| Swing::of_doublings(doublings, 1));
        let estimate = Estimate { score: Score(-7), upside, downside };
        let entry =
            Entry { score: Score::win_in(9), bound: Bound::Lower, depth: 5 * PLY, best, estimate, was_principal: true };
        table.store(Key(1234), 4, entry);
        assert_eq!(table.probe(Key(1234), 2), Some(Entry { score: Score::win_in(7), ..entry }));
        assert_eq!(table.probe(Key(1235), 2), None);
    }
}
