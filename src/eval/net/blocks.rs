//! Each block's sum of vectors, and what its grid's layer makes of it. Like the vectors, they change by stacking.

use bytemuck::Zeroable;
use fearless_simd::{Simd, i16x32};

use super::kernels::{self, Unit};
use super::shape::{BLOCKS, GRIDS, POOLED_PEAKS, POOLED_SUMS, POOLED_UNITS, POOLED_VECTORS};
use super::{Head, blocks_of};
use crate::types::{Colour, PerColour, Point};

/// A bit for each block of each grid.
#[derive(Clone, Copy, Default)]
pub(super) struct BlockSet([u32; GRIDS.len()]);

impl BlockSet {
    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        for (mask, block) in self.0.iter_mut().zip(blocks_of(point)) {
            *mask |= 1 << block;
        }
    }
}

pub(super) struct Blocks {
    /// The first is zero.
    stack: Vec<Block>,
    /// One before any stone was seen, one for the first position, and one for each edit since.
    versions: Vec<Version>,
}

#[derive(Clone, Copy, Zeroable)]
struct Block {
    sums: [Unit; 2],
    /// By side to move.
    outputs: [Unit; 2],
}

/// Which entries of the stack make up one position.
#[derive(Clone, Copy, Default)]
struct Version {
    slots: [[u32; BLOCKS]; GRIDS.len()],
    height: usize,
    /// The blocks that may be other than zero.
    used: BlockSet,
    /// Those that the last edit changed.
    touched: BlockSet,
    /// Those that have no outputs yet, for each side to move.
    stale: PerColour<BlockSet>,
}

/// The sums of the blocks that have just been renewed.
pub(super) struct Sums<'a> {
    stack: &'a mut [Block],
    slots: &'a [[u32; BLOCKS]; GRIDS.len()],
}

impl Sums<'_> {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, point: Point, change: [i16x32<S>; 2]) {
        for (slots, block) in self.slots.iter().zip(blocks_of(point)) {
            kernels::add_change(simd, change, &mut self.stack[slots[block] as usize].sums);
        }
    }
}

impl Blocks {
    pub fn new() -> Self {
        Self { stack: Vec::new(), versions: vec![Version { height: 1, ..Version::default() }] }
    }

    /// Starts a version with copies of these blocks, to be changed.
    #[inline(always)]
    pub fn renew(&mut self, touched: BlockSet) -> Sums<'_> {
        let last = self.versions.len();
        self.versions.extend_from_within(last - 1..);
        let now = &mut self.versions[last];
        let mut height = now.height;
        if self.stack.len() < height + GRIDS.len() * BLOCKS {
            self.stack.resize(height + GRIDS.len() * BLOCKS, Block::zeroed());
        }
        let stack = &mut self.stack[..];
        for (grid, touched) in touched.0.into_iter().enumerate() {
            for block in bits(touched) {
                let old = std::mem::replace(&mut now.slots[grid][block], height as u32);
                stack[height].sums = stack[old as usize].sums;
                height += 1;
            }
            now.used.0[grid] |= touched;
            for stale in &mut now.stale.0 {
                stale.0[grid] |= touched;
            }
        }
        (now.height, now.touched) = (height, touched);
        Sums { stack, slots: &now.slots }
    }

    /// Goes back by one version. Outputs that were computed since are kept, for the blocks that it did not touch.
    pub fn rewind(&mut self) {
        let [.., earlier, Version { touched, stale, .. }] = &mut self.versions[..] else { return };
        for mover in Colour::BOTH {
            for grid in 0..GRIDS.len() {
                earlier.stale[mover].0[grid] &= stale[mover].0[grid] | touched.0[grid];
            }
        }
        self.versions.pop();
    }

    /// Fills in the units that the first hidden layer reads from the blocks.
    #[inline(always)]
    pub fn pool<S: Simd>(&mut self, simd: S, head: &Head, mover: Colour, pooled: &mut [Unit; POOLED_UNITS]) {
        let Some(Version { slots, used, stale, .. }) = self.versions.last_mut() else { return };
        let stack = &mut self.stack[..];
        for (grid, slots) in slots.iter().enumerate() {
            for block in bits(std::mem::take(&mut stale[mover].0[grid])) {
                let Block { sums, outputs } = &mut stack[slots[block] as usize];
                outputs[mover as usize] = kernels::block_output(simd, head, grid, sums);
            }
            let outputs = bits(used.0[grid]).map(|block| &stack[slots[block] as usize].outputs[mover as usize]);
            [pooled[POOLED_SUMS + grid], pooled[POOLED_PEAKS + grid]] = kernels::pool(simd, outputs);
        }
        for half in 0..2 {
            let sums = bits(used.0[0]).map(|block| &stack[slots[0][block] as usize].sums[half]);
            [pooled[POOLED_VECTORS + half], _] = kernels::pool(simd, sums);
        }
    }
}

fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize % BLOCKS);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
