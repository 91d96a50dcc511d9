//! What keeps a five a five, a foul a foul and a legal move legal.

use arrayvec::ArrayVec;

use super::stones::{Row, Spare};
use super::{NO_FIVE, Stones, Zone};
use crate::rules::FIVE;
use crate::types::{Colour, Colour::Black, Direction, Point};

/// A row with no more black stones than this gets no three from another.
const BELOW_THREE: i8 = 1;

/// These are for a zone that has no spare fours yet.
impl Zone {
    /// A stone of this colour on this point wins, and must go on doing so.
    pub(super) fn keep_five(&mut self, stones: &Stones, colour: Colour, point: Point) {
        let rule = stones.five_rule(colour);
        for row in stones.rows_through(point).filter(|&row| stones.load(colour, row) == NO_FIVE) {
            self.pinned.extend(stones.points(row));
            if !rule.enclosed_five_wins {
                self.pinned.extend(stones.ends(row));
            } else if !rule.overline_wins {
                // No stone may join either end. The rows one step along say so, and leave the ends to the other side.
                let Row { start, direction } = stones.row(row);
                for steps in [-1, 1] {
                    let start = start.step(direction, steps);
                    let is_next =
                        |&next: &usize| stones.row(next).start == start && stones.row(next).direction == direction;
                    if let Some(next) = stones.rows_through(start).find(is_next) {
                        let own = stones.points(next).filter(|&point| stones.colour_at(point) == Some(colour)).count();
                        self.limit(colour, next, own as i8);
                    }
                }
            }
        }
    }

    /// A black stone on this point is no foul, and must not become one.
    pub(super) fn keep_legal(&mut self, stones: &mut Stones, point: Point) {
        self.keep_verdict(stones, point, true);
    }

    /// A black stone on this point is a foul, and must stay one.
    pub(super) fn keep_foul(&mut self, stones: &mut Stones, point: Point) {
        self.keep_verdict(stones, point, false);
    }

    /// Keeps the lines on which a black stone on this point makes a three or more, and lets no other line come to that.
    /// Where two might be threes, the same goes for each point that would make one of them a straight four.
    fn keep_verdict(&mut self, stones: &mut Stones, point: Point, is_legal: bool) {
        let mut busy_lines = ArrayVec::<Direction, 4>::new();
        for row in stones.rows_through(point) {
            let (load, line) = (stones.load(Black, row), stones.row(row).direction);
            self.limit(Black, row, load.max(BELOW_THREE));
            if load > BELOW_THREE && !busy_lines.contains(&line) {
                busy_lines.push(line);
            }
        }
        let fourths: ArrayVec<_, 4> = busy_lines.iter().map(|&line| fourth_points(stones, point, line)).collect();
        let may_be_double_three = fourths.iter().filter(|points| !points.is_empty()).count() > 1;
        // Short of a double three, a white stone can only make a legal move make less.
        let may_be_blocked = is_legal && !may_be_double_three;
        for &line in &busy_lines {
            for sign in [-1, 1] {
                for seen in (1..=FIVE as i32).map(|steps| point.step(line, sign * steps)) {
                    let is_empty = stones.is_empty(seen);
                    self.pinned.extend((!(is_empty && may_be_blocked)).then_some(seen));
                    if !is_empty && stones.colour_at(seen) != Some(Black) {
                        break;
                    }
                }
            }
        }
        self.pinned.insert(point);
        if may_be_double_three {
            let mut deeper = Self::free(stones);
            stones.toggle(point, Black);
            fourths.into_iter().flatten().for_each(|fourth| deeper.keep_verdict(stones, fourth, false));
            stones.toggle(point, Black);
            deeper.lower(stones, Black, point);
            self.merge(stones, deeper);
        }
    }

    /// What makes a spare four no more than a four with a legal block. `None` if it is more, or less, already.
    pub(super) fn of_spare(stones: &Stones, spare: Spare) -> Option<Self> {
        let (defender, row) = (stones.defender(), spare.row.into());
        let rule = stones.five_rule(defender);
        let mut zone = Self::free(stones);
        zone.pinned.extend(stones.points(row).filter(|point| !spare.points.contains(point)));
        if !(rule.overline_wins && rule.enclosed_five_wins) {
            let ends = stones.ends(row).map(|end| stones.colour_at(end));
            if ends.contains(&Some(defender)) || !rule.enclosed_five_wins && ends == [Some(!defender); 2] {
                return None;
            }
            zone.pinned.extend(stones.ends(row));
        }
        for row in spare.crossings(stones).into_iter().map(usize::from) {
            zone.limit(defender, row, Spare::LOAD);
            if stones.restricts(!defender) {
                zone.limit(Colour::Black, row, BELOW_THREE + 1);
            }
        }
        zone.tolerate(stones, spare).then_some(zone)
    }
}

/// Where one more black stone would give one on this point four in a row with both ends empty.
fn fourth_points(stones: &Stones, point: Point, line: Direction) -> ArrayVec<Point, 2> {
    let run = |from: Point, sign: i32| {
        (1..FIVE as i32).take_while(|steps| stones.colour_at(from.step(line, sign * steps)) == Some(Black)).count()
            as i32
    };
    let fourth_towards = |sign: i32| {
        let (near, behind) = (run(point, sign), run(point, -sign));
        let fourth = point.step(line, sign * (near + 1));
        let beyond = stones.is_empty(fourth).then(|| run(fourth, sign))?;
        let ends = [fourth.step(line, sign * (beyond + 1)), point.step(line, -sign * (behind + 1))];
        (behind + near + beyond + 2 == i32::from(NO_FIVE) && ends.iter().all(|&end| stones.is_empty(end)))
            .then_some(fourth)
    };
    [-1, 1].into_iter().filter_map(fourth_towards).collect()
}
