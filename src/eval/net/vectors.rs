//! Each point's vector. A change is stacked on what it replaces, so taking it back needs no arithmetic.

use bytemuck::Zeroable;
use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::blocks::{BlockSet, Sums};
use super::kernels::{self, Unit, Vector};
use super::motifs::Motif;
use super::shape::table_of;
use super::{Net, Row};
use crate::board::{Edit, Lines};
use crate::types::{Cell, Direction, Point, PointSet};

pub(super) struct Vectors {
    lines: Lines,
    views: [View; Point::COUNT],
    /// The first is zero.
    stack: Vec<Vector>,
    /// For each vector of the stack, what its point saw before.
    replaced: Vec<View>,
    height: usize,
}

/// What a point sees. A taken point sees no stone, and so has the zero vector.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct View {
    rows: [Row; 4],
    /// Its vector's place in the stack.
    slot: u32,
    point: Point,
}

impl View {
    fn blind(index: usize) -> Self {
        Self { rows: Default::default(), slot: 0, point: Point::from_index(index) }
    }
}

/// An edit changes its own point's vector, and those of the points that see it.
const MAX_CHANGES: usize = 1 + 8 * Row::REACH as usize;

impl Vectors {
    /// No stone is in sight until [`Vectors::read`] is called.
    pub fn new(lines: &Lines) -> Self {
        let (views, stack, replaced) = (std::array::from_fn(View::blind), Vec::new(), Vec::new());
        Self { lines: lines.clone(), views, stack, replaced, height: 1 }
    }

    pub fn get(&self, point: Point) -> &Vector {
        &self.stack[self.views[point.index()].slot as usize]
    }

    /// The sum of the vectors of a motif's stones, as if they were empty points, and the sum of its points'.
    #[inline(always)]
    pub fn sums<S: Simd>(&self, simd: S, net: &Net, motif: &Motif) -> [Unit; 4] {
        let row_of = Row::finder();
        let [mut of_stones, mut of_points] = [[i16x32::splat(simd, 0); 2]; 2];
        for &stone in &motif.stones {
            // A `map` would be left as a call here.
            let mut rows = [&net.rows[0][0]; 4];
            for line in Direction::ALL {
                rows[line as usize] = &net.rows[table_of(line)][row_of(self.lines.window(stone, line)).index()];
            }
            kernels::add_vector(simd, &kernels::vector(simd, rows, i8::MAX), &mut of_stones);
        }
        for &point in &motif.points {
            kernels::add_vector(simd, self.get(point), &mut of_points);
        }
        kernels::signals([of_stones, of_points])
    }

    /// A mark to rewind to.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Finds the rows of the first position, and returns the blocks in which stones are seen.
    pub fn read(&mut self, empty: &PointSet) -> BlockSet {
        self.make_room(empty.len());
        let (row_of, mut touched) = (Row::finder(), BlockSet::default());
        for point in empty.iter() {
            let rows = Direction::ALL.map(|direction| row_of(self.lines.window(point, direction)));
            self.views[point.index()].rows = rows;
            if Row::any_stone(rows) {
                self.replaced[self.height] = View::blind(point.index());
                self.height += 1;
                touched.insert(point);
            }
        }
        touched
    }

    /// Finds the rows that an edit changes, and returns the blocks in which they lie.
    #[inline(always)]
    pub fn edit(&mut self, Edit { point: centre, from, to }: Edit) -> BlockSet {
        self.make_room(MAX_CHANGES);
        let Self { lines, views, .. } = self;
        lines.swap(centre, from, to);
        let (row_of, mut touched) = (Row::finder(), BlockSet::default());
        let (replaced, mut count) = (&mut self.replaced[self.height..][..MAX_CHANGES], 1);
        replaced[0] = views[centre.index()];
        touched.insert(centre);
        views[centre.index()].rows = match to {
            Cell::Empty => Direction::ALL.map(|direction| row_of(lines.window(centre, direction))),
            _ => Default::default(),
        };
        Direction::for_each(
            #[inline(always)]
            |direction| {
                lines.for_each_empty_neighbour(centre, direction, Row::REACH, |steps, window| {
                    let point = centre.step(direction, steps);
                    replaced[count] = views[point.index()];
                    count += 1;
                    views[point.index()].rows[direction as usize] = row_of(window);
                    touched.insert(point);
                });
            },
        );
        self.height += count;
        touched
    }

    /// Computes the vectors from this height up, and adds their changes to their blocks.
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, net: &Net, first: usize, mut sums: Sums<'_>) {
        let (older, newer) = self.stack[..self.height].split_at_mut(first);
        for ((slot, vector), old) in (first as u32..).zip(newer).zip(&self.replaced[first..]) {
            let view = &mut self.views[old.point.index()];
            let weights = Direction::ALL.map(|line| &net.rows[table_of(line)][view.rows[line as usize].index()]);
            *vector = kernels::vector(simd, weights, i8::MAX * i8::from(Row::any_stone(view.rows)));
            view.slot = slot;
            let change = kernels::change(simd, &older[old.slot as usize], vector);
            sums.add(simd, old.point, change);
        }
    }

    /// Takes back the last edit, which began at this height.
    pub fn rewind(&mut self, Edit { point, from, to }: Edit, height: usize) {
        self.lines.swap(point, to, from);
        for view in &self.replaced[height..self.height] {
            self.views[view.point.index()] = *view;
        }
        self.height = height;
    }

    fn make_room(&mut self, changes: usize) {
        if self.stack.len() < self.height + changes {
            self.stack.resize(self.height + changes, Vector::zeroed());
            self.replaced.resize(self.height + changes, View::blind(0));
        }
    }
}
