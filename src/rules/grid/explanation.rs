//! Why a point is forbidden to Black, or why it only seems to be.

use std::{fmt, iter};

use super::{Grid, length};
use crate::rules::{FIVE, Foul};
use crate::types::{Cell, Direction, Point};

/// The rows that a black stone on a point would make, as far as they decide whether it is a foul.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub point: Point,
    /// There is none if the point only looks forbidden.
    pub foul: Option<Foul>,
    pub rows: Vec<Row>,
}

/// Black stones on one line. They include the stone that is explained, or one that it flips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub kind: RowKind,
    pub stones: Vec<Point>,
    /// For a false three, each point that makes it four in a row, and why that four does not count.
    pub flaws: Vec<(Point, Flaw)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    /// It outranks any foul.
    Five,
    Overline,
    Four,
    Three,
    /// Three stones with room at both ends, which still cannot become a straight four.
    FalseThree,
}

/// Why four in a row is no straight four that Black may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A stone or the edge closes one end.
    Blocked,
    /// One end would make six or more.
    OverlineEnd,
    /// The fourth stone makes five on another line.
    Five,
    /// The fourth stone is forbidden.
    Forbidden(Foul),
}

impl Grid {
    /// Explains the black stone on `point`, if it is a foul or looks like one. The grid is left as it was.
    pub fn explain(&mut self, point: Point, flipped: &[Point]) -> Option<Explanation> {
        let changed = || iter::once(point).chain(flipped.iter().copied());
        let foul = changed().filter_map(|stone| Some((self.foul(stone)?, stone))).min_by_key(|&(foul, _)| foul);
        let five = changed().find_map(|stone| self.five_through(stone));
        let rows = match (foul, five.clone()) {
            (Some(_), Some(stones)) => vec![Row::new(RowKind::Five, stones)],
            (Some((Foul::Overline, stone)), None) => self.overlines(stone),
            (Some((Foul::DoubleFour, stone)), None) => self.fours(stone),
            (Some((Foul::DoubleThree, stone)), None) => self.threes(stone),
            (None, None) => changed().map(|stone| self.threes(stone)).find(|threes| threes.len() > 1)?,
            (None, Some(_)) => return None,
        };
        Some(Explanation { point, foul: foul.filter(|_| five.is_none()).map(|(foul, _)| foul), rows })
    }

    fn overlines(&self, point: Point) -> Vec<Row> {
        let on_line = |direction| {
            let stones: Vec<Point> = self.run(point, direction).map(|offset| point.step(direction, offset)).collect();
            (stones.len() > FIVE).then(|| Row::new(RowKind::Overline, stones))
        };
        Direction::ALL.into_iter().filter_map(on_line).collect()
    }

    fn fours(&mut self, point: Point) -> Vec<Row> {
        let mut fours = Vec::new();
        for direction in Direction::ALL {
            for fifth in self.completions(point, direction, FIVE, |_, _| true) {
                let stones = self.joined_by(point, direction, fifth);
                fours.push(Row::new(RowKind::Four, stones.iter().map(|&at| point.step(direction, at)).collect()));
            }
        }
        // Both ends of a straight four complete the same four stones.
        fours.dedup();
        fours
    }

    fn threes(&mut self, point: Point) -> Vec<Row> {
        Direction::ALL.into_iter().filter_map(|direction| self.three(point, direction)).collect()
    }

    /// The three on a line, be it real or false.
    fn three(&mut self, point: Point, direction: Direction) -> Option<Row> {
        if self.count_fours(point, direction) > 0 {
            return None;
        }
        let at = |offset| point.step(direction, offset);
        let mut false_three: Option<Row> = None;
        for fourth in self.completions(point, direction, FIVE - 1, |_, _| true) {
            let offsets = self.joined_by(point, direction, fourth);
            let ends = [offsets.first()? - 1, offsets.last()? + 1];
            if ends.iter().any(|&end| self.get(at(end)) != Cell::Empty) {
                continue;
            }
            let stones = offsets.into_iter().map(at).collect();
            let Some(flaw) = self.flaw(point, direction, at(fourth)) else {
                return Some(Row::new(RowKind::Three, stones));
            };
            false_three.get_or_insert_with(|| Row::new(RowKind::FalseThree, stones)).flaws.push((at(fourth), flaw));
        }
        false_three
    }

    /// What is wrong with the four in a row that `fourth` makes through `point`.
    fn flaw(&self, point: Point, direction: Direction, fourth: Point) -> Option<Flaw> {
        let mut grid = self.clone();
        grid.set(fourth, Cell::Black);
        let run = grid.run(point, direction);
        debug_assert_eq!(length(&run), FIVE - 1);
        if [run.start() - 1, run.end() + 1].iter().any(|&end| grid.get(point.step(direction, end)) != Cell::Empty) {
            Some(Flaw::Blocked)
        } else if grid.completions(point, direction, FIVE, |_, _| true).len() < 2 {
            Some(Flaw::OverlineEnd)
        } else if grid.five_through(fourth).is_some() {
            Some(Flaw::Five)
        } else {
            grid.foul(fourth).map(Flaw::Forbidden)
        }
    }

    /// The offsets of the stones that one more, at the offset `gap`, would join into a row through `point`.
    fn joined_by(&mut self, point: Point, direction: Direction, gap: i32) -> Vec<i32> {
        self.set(point.step(direction, gap), Cell::Black);
        let run = self.run(point, direction);
        self.set(point.step(direction, gap), Cell::Empty);
        run.filter(|&offset| offset != gap).collect()
    }
}

impl Row {
    fn new(kind: RowKind, stones: Vec<Point>) -> Self {
        Self { kind, stones, flaws: Vec::new() }
    }
}

impl fmt::Display for RowKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Five => "five",
            Self::Overline => "overline",
            Self::Four => "four",
            Self::Three => "three",
            Self::FalseThree => "false-three",
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked => f.pad("blocked"),
            Self::OverlineEnd => f.pad("overline-end"),
            Self::Five => f.pad("five"),
            Self::Forbidden(foul) => foul.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::{diagram, for_each_random_position};
    use crate::types::{Colour, spaced};

    /// The foul at the marked point, and each row with its flaws. The first line of the drawing is row 1.
    fn explained(rule: Rule, drawing: &str) -> (Option<Foul>, Vec<String>) {
        let (game, marked) = diagram(rule, Colour::Black, drawing);
        let Explanation { foul, rows, .. } = game.explain_foul(marked[0]).unwrap();
        let text = |row: &Row| {
            let flaws = row.flaws.iter().map(|(point, flaw)| format!("{point}:{flaw}"));
            spaced([row.kind.to_string(), spaced(&row.stones)].into_iter().chain(flaws))
        };
        (foul, rows.iter().map(text).collect())
    }

    #[test]
    fn two_fours_may_share_a_line() {
        let (foul, rows) = explained(Rule::Renju, "X . X * X . X");
        assert_eq!((foul, rows), (Some(Foul::DoubleFour), vec!["four a1 c1 d1 e1".into(), "four c1 d1 e1 g1".into()]));
    }

    #[test]
    fn an_overline_may_come_of_a_flip() {
        let (foul, rows) = explained(Rule::Repensi, "X * O O X X");
        assert_eq!((foul, rows), (Some(Foul::Overline), vec!["overline a1 b1 c1 d1 e1 f1".into()]));
    }

    #[test]
    fn a_three_is_false_without_room_for_a_straight_four() {
        let drawing = "
            . . . . . . . .
            . . . . . . . .
            . . X . . . . .
            . . X . . . . .
            O . * X X . . X";
        let (foul, rows) = explained(Rule::Renju, drawing);
        assert_eq!(foul, None);
        assert_eq!(rows, ["false-three c5 d5 e5 b5:blocked f5:overline-end", "three c3 c4 c5"]);
    }

    #[test]
    fn a_three_is_false_if_its_fourth_stone_is_forbidden() {
        let drawing = "
            . . . . O . . .
            . . . . X . . .
            . . X . X . . .
            . . X . X . . .
            . . * X . X . .";
        let (foul, rows) = explained(Rule::Renju, drawing);
        assert_eq!(foul, None);
        assert_eq!(rows, ["false-three c5 d5 f5 e5:double-four", "three c3 c4 c5"]);
    }

    #[test]
    fn a_five_outranks_a_foul() {
        let drawing = "
            X X * X X X
            . . X . . .
            . . X . . .
            . . X . . .
            . . X . . .";
        assert_eq!(explained(Rule::Renju, drawing), (None, vec!["five c1 c2 c3 c4 c5".into()]));
    }

    #[test]
    fn every_explanation_agrees_with_the_referee() {
        let mut seen = [0; 2];
        for_each_random_position(11, 12, |game| {
            for point in game.size().points() {
                let explanation = game.explain_foul(point);
                assert_eq!(explanation.as_ref().and_then(|found| found.foul), game.foul_at(point), "{point} {game:?}");
                let Some(Explanation { foul, rows, .. }) = explanation else { continue };
                let count = |kind| rows.iter().filter(|row| row.kind == kind).count();
                let is_borne_out = match foul {
                    Some(Foul::Overline) => count(RowKind::Overline) > 0,
                    Some(Foul::DoubleFour) => count(RowKind::Four) > 1,
                    Some(Foul::DoubleThree) => count(RowKind::Three) > 1,
                    None => count(RowKind::Three) < 2,
                };
                assert!(is_borne_out, "{point} {rows:?} {game:?}");
                seen[usize::from(foul.is_some())] += 1;
            }
        });
        assert!(seen.iter().all(|&count| count > 50), "{seen:?} are too few to tell");
    }
}
