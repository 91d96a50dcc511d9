//! What the net is told of a position. Training reads the same.

use std::sync::LazyLock;

use super::SIGNAL_ONE;
use super::shape::{BLOCKS, GRIDS, WIDTH};
use crate::board::{Board, Mechanics};
use crate::eval::linear::{CAPTURE_COUNTS, capture_counts};
use crate::pattern::{Threat, Window};
use crate::types::{Cell, Point, Score, Size};

/// The linear value's place among the extras. It is given halved...
pub(crate) const LINEAR_EXTRA: usize = 1;
/// ...and up to this many logits.
pub(crate) const MAX_LINEAR_LOGITS: i32 = 4;

/// A window of four cells a side, the same as its mirror image, with nothing seen beyond an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Row(u16);

/// One side of a row's window, from the centre outwards, up to the edge.
type Half = Vec<Cell>;

/// Every half, those without a stone first.
static HALVES: LazyLock<Vec<Half>> = LazyLock::new(|| {
    let mut halves = vec![Half::new()];
    for shorter in 0..Row::HALVES / 3 {
        halves.extend([Cell::Empty, Cell::Black, Cell::White].map(|cell| [&halves[shorter][..], &[cell]].concat()));
    }
    halves.sort_by_key(|half| half.iter().any(|&cell| cell != Cell::Empty));
    halves
});

fn number_of(half: &Half) -> usize {
    HALVES.iter().position(|known| known == half).expect("every half is listed")
}

impl Row {
    pub const REACH: i32 = 4;
    /// Up to four cells, each empty, black or white.
    pub const HALVES: usize = 1 + 3 + 9 + 27 + 81;
    pub const COUNT: usize = Self::pairings(Self::HALVES);
    const WITHOUT_STONES: usize = Self::pairings(Self::REACH as usize + 1);
    const HALF_BITS: usize = 2 * Self::REACH as usize;

    const fn pairings(halves: usize) -> usize {
        halves * (halves + 1) / 2
    }

    fn of_halves(a: usize, b: usize) -> Self {
        Self((Self::pairings(a.max(b)) + a.min(b)) as u16)
    }

    /// A function from windows to rows.
    pub fn finder() -> impl Fn(Window) -> Self + Copy {
        static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
            let side = |bits: usize, sign: i32| {
                let window = Window::from_index((bits | bits << Row::HALF_BITS) << 2);
                let cells = (1..=Row::REACH).map(|steps| window.get(sign * steps));
                number_of(&cells.take_while(|&cell| cell != Cell::Edge).collect())
            };
            let [lows, highs] =
                [-1, 1].map(|sign| (0..1 << Row::HALF_BITS).map(|bits| side(bits, sign)).collect::<Vec<_>>());
            highs.iter().flat_map(|&high| lows.iter().map(move |&low| Row::of_halves(low, high))).collect()
        });
        let rows = &ROWS[..1 << (2 * Self::HALF_BITS)];
        move |window: Window| rows[(window.index() >> 2) % (1 << (2 * Self::HALF_BITS))]
    }

    /// For each row in order, the one with the colours swapped.
    pub fn opposites() -> impl Iterator<Item = Self> {
        let opposite = |half: &Half| {
            let swapped = half.iter().map(|&cell| cell.colour().map_or(cell, |colour| Cell::stone(!colour)));
            number_of(&swapped.collect())
        };
        let halves: [usize; Self::HALVES] = std::array::from_fn(|half| opposite(&HALVES[half]));
        (0..Self::HALVES).flat_map(move |a| (0..=a).map(move |b| Self::of_halves(halves[a], halves[b])))
    }

    /// Each row in order, as a window that has it and as the numbers of its two halves.
    #[cfg(feature = "cli")]
    pub fn all() -> impl Iterator<Item = (Window, [usize; 2])> {
        let with_side = |window: Window, sign: i32, half: &Half| {
            let cells = half.iter().copied().chain((half.len() < Self::REACH as usize).then_some(Cell::Edge));
            (1..).zip(cells).fold(window, |window, (steps, cell)| window.with(sign * steps, cell))
        };
        (0..Self::HALVES).flat_map(move |a| {
            (0..=a).map(move |b| (with_side(with_side(Window::from_index(0), -1, &HALVES[a]), 1, &HALVES[b]), [a, b]))
        })
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether any of a point's four windows holds a stone. If not, its vector is zero.
    pub fn any_stone(rows: [Self; 4]) -> bool {
        rows[0].max(rows[1]).max(rows[2].max(rows[3])).index() >= Self::WITHOUT_STONES
    }
}

/// The block that a point lies in, in each grid.
#[inline(always)]
pub(crate) fn blocks_of(point: Point) -> [usize; GRIDS.len()] {
    static BLOCKS_OF: [[u8; GRIDS.len()]; Point::COUNT] = {
        let (mut blocks, mut index) = ([[0; GRIDS.len()]; Point::COUNT], 0);
        while index < Size::MAX_AREA * GRIDS.len() {
            let (x, y) = (index % Size::MAX_SIDE, index % Size::MAX_AREA / Size::MAX_SIDE);
            let grid = GRIDS[index / Size::MAX_AREA];
            let block = (y + grid.offset) / grid.side * grid.blocks_a_side() + (x + grid.offset) / grid.side;
            assert!(block < BLOCKS);
            blocks[Point::at(x, y).index()][index / Size::MAX_AREA] = block as u8;
            index += 1;
        }
        blocks
    };
    BLOCKS_OF[point.index()].map(|block| usize::from(block) % BLOCKS)
}

/// A constant, the linear value, and counts of threats and captures, from the side to move's view. The rest is zero.
pub(crate) fn extras<M: Mechanics>(board: &Board<M>, linear_value: i32) -> [i16; WIDTH] {
    /// Threat points are counted up to this many.
    const MANY: usize = 8;
    /// A side's captures, then its threats.
    const PER_SIDE: usize = 1 + Threat::OpenFour as usize;
    let per_logit = Score::PER_LOGIT as i32;
    let bound = MAX_LINEAR_LOGITS * per_logit;
    let mut extras = [0; WIDTH];
    extras[0] = SIGNAL_ONE as i16;
    extras[LINEAR_EXTRA] = (linear_value.clamp(-bound, bound) * SIGNAL_ONE / (2 * per_logit)) as i16;
    let sides = [board.to_move(), !board.to_move()].into_iter().zip(capture_counts(board));
    for (side, (colour, captures)) in extras[LINEAR_EXTRA + 1..].chunks_exact_mut(PER_SIDE).zip(sides) {
        side[0] = (captures as i32 * SIGNAL_ONE / (CAPTURE_COUNTS as i32 - 1)) as i16;
        for threat in &Threat::ALL[Threat::Three as usize..=Threat::OpenFour as usize] {
            // The first point of a kind matters most, so it counts for half.
            let count = board.count(colour, *threat).min(MANY) as i32;
            side[*threat as usize] = ((count + MANY as i32 * count.min(1)) * SIGNAL_ONE / (2 * MANY as i32)) as i16;
        }
    }
    extras
}
