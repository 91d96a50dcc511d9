//! The stones, counted in every row of five points.

use arrayvec::ArrayVec;

use crate::rules::{FIVE, FiveRule, Game, Rule};
use crate::types::{Cell, Colour, Direction, PerColour, Point, PointSet};

/// What an enemy stone takes off a row's load: enough to bring it below every cap.
const BLOCKED: i8 = 8;
/// Rows are looked through this many at a time, since few are ever wanted.
const CHUNK: usize = 32;

pub(super) type RowId = usize;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub start: Point,
    pub direction: Direction,
}

impl Row {
    fn holds(self, point: Point) -> bool {
        (0..FIVE as i32).fold(false, |any, steps| any | (self.start.step(self.direction, steps) == point))
    }
}

/// A position as zones see it.
pub(in crate::solver) struct Stones {
    rule: Rule,
    defender: Colour,
    rows: Vec<Row>,
    through: Vec<ArrayVec<u16, { 4 * FIVE }>>,
    colours: PerColour<PointSet>,
    empty: PointSet,
    /// A colour's stones in each row. The load is negative where the other colour has one.
    loads: PerColour<Vec<i8>>,
}

/// The two empty points of a row with three stones of the defender: either is a four, and the other its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spare {
    pub row: u16,
    pub points: [Point; 2],
}

impl Spare {
    pub const LOAD: i8 = FIVE as i8 - 2;

    pub fn stands(self, stones: &Stones) -> bool {
        stones.load(stones.defender, self.row.into()) == Self::LOAD
    }

    /// Whether a row has just one of the points. A row with both is of use to neither side once they are played.
    pub fn crosses(self, stones: &Stones, row: RowId) -> bool {
        stones.rows[row].holds(self.points[0]) != stones.rows[row].holds(self.points[1])
    }

    pub fn crossings(self, stones: &Stones) -> ArrayVec<u16, { 8 * FIVE }> {
        let mut rows = ArrayVec::new();
        for (point, other) in [self.points.into(), (self.points[1], self.points[0])] {
            rows.extend(
                stones.through[point.index()]
                    .iter()
                    .copied()
                    .filter(|&row| !stones.rows[usize::from(row)].holds(other)),
            );
        }
        rows
    }
}

impl Stones {
    /// A game's stones. `None` under a rule with captures, where any stone may matter.
    pub fn of(game: &Game, attacker: Colour) -> Option<Self> {
        if game.rule().has_captures() {
            return None;
        }
        let mut rows = Vec::new();
        let mut through = vec![ArrayVec::new(); Point::COUNT];
        for direction in Direction::ALL {
            for start in game.size().points() {
                let points = (0..FIVE as i32).map(|steps| start.step(direction, steps));
                if points.clone().all(|point| game.cell(point) != Cell::Edge) {
                    points.for_each(|point| through[point.index()].push(rows.len() as u16));
                    rows.push(Row { start, direction });
                }
            }
        }
        let loads = PerColour::from_fn(|_| vec![0; rows.len()]);
        let empty = game.size().points().filter(|&point| game.cell(point) != Cell::Edge).collect();
        let colours = PerColour::default();
        let mut stones = Self { rule: game.rule(), defender: !attacker, rows, through, colours, empty, loads };
        for point in game.size().points() {
            game.stone_at(point).into_iter().for_each(|colour| stones.toggle(point, colour));
        }
        Some(stones)
    }

    /// Puts a stone on an empty point, or takes it off again.
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        let sign = if self.empty.contains(point) { 1 } else { -1 };
        self.empty.toggle(point);
        self.colours[colour].toggle(point);
        for &row in &self.through[point.index()] {
            self.loads[colour][usize::from(row)] += sign;
            self.loads[!colour][usize::from(row)] -= sign * BLOCKED;
        }
    }

    pub fn colours(&self) -> &PerColour<PointSet> {
        &self.colours
    }

    pub(super) fn defender(&self) -> Colour {
        self.defender
    }

    pub(super) fn restricts(&self, colour: Colour) -> bool {
        self.rule.restricts(colour)
    }

    pub(super) fn five_rule(&self, colour: Colour) -> FiveRule {
        self.rule.five_rule(colour)
    }

    pub(super) fn empty(&self) -> PointSet {
        self.empty
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.empty.contains(point)
    }

    pub(super) fn colour_at(&self, point: Point) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.colours[colour].contains(point))
    }

    pub(super) fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn row(&self, row: RowId) -> Row {
        self.rows[row]
    }

    pub(super) fn rows_through(&self, point: Point) -> impl Iterator<Item = RowId> {
        self.through[point.index()].iter().map(|&row| row.into())
    }

    pub(super) fn points(&self, row: RowId) -> impl Iterator<Item = Point> + use<> {
        let Row { start, direction } = self.rows[row];
        (0..FIVE as i32).map(move |steps| start.step(direction, steps))
    }

    /// The points just outside a row, which may be off the board.
    pub(super) fn ends(&self, row: RowId) -> [Point; 2] {
        let Row { start, direction } = self.rows[row];
        [-1, FIVE as i32].map(|steps| start.step(direction, steps))
    }

    pub(super) fn load(&self, colour: Colour, row: RowId) -> i8 {
        self.loads[colour][row]
    }

    pub(super) fn loads(&self, colour: Colour) -> &[i8] {
        &self.loads[colour]
    }

    /// Visits the rows in which a colour has exactly this load.
    pub(super) fn for_each_row_with(&self, colour: Colour, wanted: i8, mut visit: impl FnMut(RowId)) {
        for (chunk, loads) in self.loads[colour].chunks(CHUNK).enumerate() {
            if loads.iter().fold(false, |any, &load| any | (load == wanted)) {
                (chunk * CHUNK..).zip(loads).filter(|(_, load)| **load == wanted).for_each(|(row, _)| visit(row));
            }
        }
    }

    /// Visits the rows in which a colour's load has reached its cap.
    pub(super) fn for_each_row_at(&self, colour: Colour, caps: &[i8], mut visit: impl FnMut(RowId)) {
        for (chunk, (loads, caps)) in self.loads[colour].chunks(CHUNK).zip(caps.chunks(CHUNK)).enumerate() {
            let is_reached = || loads.iter().zip(caps).map(|(load, cap)| load >= cap);
            if is_reached().fold(false, |any, is_reached| any | is_reached) {
                (chunk * CHUNK..).zip(is_reached()).filter(|found| found.1).for_each(|(row, _)| visit(row));
            }
        }
    }

    /// The fours that the defender could make.
    pub(super) fn spares(&self) -> Vec<Spare> {
        let mut spares = Vec::new();
        self.for_each_row_with(self.defender, Spare::LOAD, |row| {
            let mut empty = self.points(row).filter(|&point| self.is_empty(point));
            spares
                .extend(empty.next().zip(empty.next()).map(|points| Spare { row: row as u16, points: points.into() }));
        });
        spares
    }
}
