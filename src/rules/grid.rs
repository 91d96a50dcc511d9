//! The stones, and what they make: rows, captures and fouls. Written to read like the rules, not for speed.

mod explanation;

use std::ops::RangeInclusive;

pub(crate) use explanation::{Explanation, Flaw, Row};

use super::{CAPTURE_LENGTH, Capture, FIVE, Foul, Rule};
use crate::types::{Cell, Colour, Direction, Point, Size};

/// The offsets along a line that an unbroken row covers, counted from one of its stones.
type Run = RangeInclusive<i32>;

/// The furthest that two stones of one five lie apart.
const REACH: i32 = FIVE as i32 - 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    rule: Rule,
    cells: [Cell; Point::COUNT],
}

impl Grid {
    pub fn new(rule: Rule, size: Size) -> Self {
        let mut grid = Self { rule, cells: [Cell::Edge; Point::COUNT] };
        size.points().for_each(|point| grid.set(point, Cell::Empty));
        grid
    }

    pub fn get(&self, point: Point) -> Cell {
        self.cells[point.index()]
    }

    pub fn set(&mut self, point: Point, cell: Cell) {
        self.cells[point.index()] = cell;
    }

    /// Puts down a stone, and returns the enemy stones that it removed or flipped.
    pub fn place(&mut self, point: Point, colour: Colour) -> Vec<Point> {
        self.set(point, Cell::stone(colour));
        let fate = match self.rule.capture() {
            Capture::None => return Vec::new(),
            Capture::Remove => Cell::Empty,
            Capture::Flip => Cell::stone(colour),
        };
        let mut captured = Vec::new();
        for (direction, sign) in Direction::rays() {
            let pair = (1..=CAPTURE_LENGTH as i32).map(|steps| point.step(direction, sign * steps));
            let flank = point.step(direction, sign * (CAPTURE_LENGTH as i32 + 1));
            if self.get(flank) == Cell::stone(colour) && pair.clone().all(|p| self.get(p) == Cell::stone(!colour)) {
                captured.extend(pair);
            }
        }
        for &stone in &captured {
            self.set(stone, fate);
        }
        captured
    }

    /// The stones of a winning row through this point.
    pub fn five_through(&self, point: Point) -> Option<Vec<Point>> {
        let colour = self.get(point).colour()?;
        Direction::ALL.into_iter().find_map(|direction| {
            let run = self.run(point, direction);
            let is_enemy = |offset| self.get(point.step(direction, offset)) == Cell::stone(!colour);
            let enclosed = is_enemy(run.start() - 1) && is_enemy(run.end() + 1);
            let wins = self.rule.five_rule(colour).wins(length(&run), enclosed);
            wins.then(|| run.map(|offset| point.step(direction, offset)).collect())
        })
    }

    /// The foul made by the black stone on this point, which makes no five. The grid is left as it was.
    pub fn foul(&mut self, point: Point) -> Option<Foul> {
        let lines = Direction::ALL;
        if lines.iter().any(|&line| length(&self.run(point, line)) > FIVE) {
            Some(Foul::Overline)
        } else if lines.iter().map(|&line| self.count_fours(point, line)).sum::<usize>() > 1 {
            Some(Foul::DoubleFour)
        } else if lines.iter().filter(|&&line| self.is_real_three(point, line)).count() > 1 {
            Some(Foul::DoubleThree)
        } else {
            None
        }
    }

    fn run(&self, point: Point, direction: Direction) -> Run {
        let reach = |sign: i32| {
            (1..Size::MAX_SIDE as i32)
                .take_while(|n| self.get(point.step(direction, sign * n)) == self.get(point))
                .count()
        };
        -(reach(-1) as i32)..=reach(1) as i32
    }

    /// The empty offsets at which one more black stone makes a row of `stones` through `point` that passes `test`.
    fn completions(
        &mut self,
        point: Point,
        direction: Direction,
        stones: usize,
        test: impl Fn(&mut Self, Point) -> bool,
    ) -> Vec<i32> {
        let is_black = |&offset: &i32| self.get(point.step(direction, offset)) == Cell::Black;
        if (-REACH..=REACH).filter(is_black).count() + 1 < stones {
            return Vec::new();
        }
        let completes = |&offset: &i32| {
            let trial = point.step(direction, offset);
            if self.get(trial) != Cell::Empty {
                return false;
            }
            self.set(trial, Cell::Black);
            let run = self.run(point, direction);
            let passes = length(&run) == stones && run.contains(&offset) && test(self, trial);
            self.set(trial, Cell::Empty);
            passes
        };
        (-REACH..=REACH).filter(completes).collect()
    }

    fn count_fours(&mut self, point: Point, direction: Direction) -> usize {
        let ways = self.completions(point, direction, FIVE, |_, _| true).len();
        // Both ends of a straight four complete the same four stones.
        if length(&self.run(point, direction)) == FIVE - 1 { ways.min(1) } else { ways }
    }

    fn is_real_three(&mut self, point: Point, direction: Direction) -> bool {
        let is_legal_straight_four = |grid: &mut Self, fourth: Point| {
            grid.completions(point, direction, FIVE, |_, _| true).len() == 2
                && grid.five_through(fourth).is_none()
                && grid.foul(fourth).is_none()
        };
        !self.completions(point, direction, FIVE - 1, is_legal_straight_four).is_empty()
    }
}

fn length(run: &Run) -> usize {
    run.clone().count()
}
