//! Searches put into the book, and answers taken from it.

use std::cmp::Reverse;
use std::time::Duration;

use rusqlite::Connection;

use super::backing::{Child, Family, REST_MARGIN};
use super::edit::Edit;
use super::entry::{Entry, Estimate, Rest, Work};
use super::error::Result;
use super::key::{Key, Stones};
use super::value::{bounded, later};
use super::{neighbours, rows};
use crate::rules::Game;
use crate::search::{Limits, Line, Report, Strength};
use crate::types::{Point, Score};

/// A search that left out more moves than this says nothing useful about the position as a whole.
const MOST_LEFT_OUT: usize = 64;
/// A line from the book follows its best moves for no longer than this, since each costs a look-up.
const MOST_STEPS: usize = 8;
/// Searches overshoot or undershoot their limits by a little, so work may fall short by one part in this many.
const SHORTFALL_PARTS: u64 = 10;

/// The limits of a search that the book might spare, beside its [`Limits`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demand {
    /// The time, multiplied by the threads.
    pub time: Option<Duration>,
    /// Whether a position that was grown is good enough, however deep the search would be.
    pub takes_grown: bool,
}

/// The legal moves that a search under these limits considers.
fn permitted(game: &Game, limits: &Limits) -> Vec<Point> {
    let mut points = game.legal_points();
    for (listed, wanted) in [(&limits.only, true), (&limits.excluded, false)] {
        if points.iter().any(|point| listed.contains(point) == wanted) {
            points.retain(|point| listed.contains(point) == wanted);
        }
    }
    points
}

/// A line in the key's orientation, beginning with the twin that stands for its first move.
fn stored_line(game: &Game, moves: &[Point]) -> Vec<Point> {
    let frame = Stones::of(game).frame();
    let way = moves.first().map_or(frame.clone(), |&first| frame.led_by(first));
    moves.iter().map(|&point| way.turned(point)).collect()
}

/// Whether a search has a result, with no handicap and no draw that the rules do not know of.
pub(super) fn is_fair(limits: &Limits, report: &Report) -> bool {
    limits.strength == Strength::FULL && limits.draw_after.is_none() && report.depth > 0
}

impl Edit<'_> {
    /// Stores a search of a game's position, if it is fair.
    pub fn add_search(&mut self, game: &Game, limits: &Limits, report: &Report, threads: usize) -> Result<()> {
        let is_sound = |line: &Line| {
            line.moves.first().is_some_and(|&first| game.is_legal(first))
                && line.moves.iter().all(|&point| game.size().contains(point))
        };
        let (Some(best), Some(last)) = (report.lines.first(), report.lines.last()) else { return Ok(()) };
        if !is_fair(limits, report) || !report.lines.iter().all(is_sound) {
            return Ok(());
        }
        let share = |total: u64| total / report.lines.len() as u64;
        let ms = (report.elapsed.as_millis() as u64).saturating_mul(threads as u64);
        let work = Work { nodes: share(report.nodes), ms: share(ms), depth: report.depth };
        for line in &report.lines {
            self.add_move(game, line, work)?;
        }

        let frame = Stones::of(game).frame();
        let distinct = |points: Vec<Point>| {
            let mut stored: Vec<Point> = points.into_iter().map(|point| frame.stored(point)).collect();
            stored.sort_unstable();
            stored.dedup();
            stored
        };
        let searched = distinct(permitted(game, limits));
        let mut except = distinct(game.legal_points());
        except.retain(|point| !searched.contains(point));
        let (is_whole, is_telling) = (except.is_empty(), except.len() <= MOST_LEFT_OUT);
        let mut singled_out = distinct(report.lines.iter().map(|line| line.moves[0]).collect());
        let has_no_others = singled_out.len() == searched.len();
        except.append(&mut singled_out);
        let score = if has_no_others { Score::loss_in(0) } else { bounded(last.score) };
        let rest = (is_telling && !score.is_win()).then_some(Rest { score, work, except });
        let line = stored_line(game, &best.moves);
        let estimate = Estimate { score: Score::estimate(best.score.value()), work, is_root: true, line };
        self.update(&Key::of(game), |entry| entry.hear(is_whole.then_some(estimate), rest))
    }

    /// Stores one move's score. The move is legal.
    pub(super) fn add_move(&mut self, game: &Game, line: &Line, work: Work) -> Result<()> {
        let Some(next) = neighbours::after(game, line.moves[0].into()) else { return Ok(()) };
        let score = later(line.score);
        let estimate = Estimate {
            score: Score::estimate(score.value()),
            work,
            is_root: false,
            line: stored_line(&next, &line.moves[1..]),
        };
        self.update_game(&next, |entry| {
            if score.is_forced() {
                entry.standing.prove(score);
            }
            entry.hear(Some(estimate), None);
        })
    }
}

impl Family {
    /// The legal moves that Filotto has a score for, best first. A shallow score cannot beat a deep search's choices.
    pub(super) fn ranked(&self) -> Vec<(Score, &Child)> {
        let estimate = self.entry.as_ref().and_then(|entry| entry.estimate.as_ref());
        let rest = self.entry.as_ref().and_then(|entry| entry.rest.as_ref());
        let scored = self.children.iter().filter(|child| !child.is_foul).filter_map(|child| {
            let is_shallow = |deep: &&Estimate| !child.entry.work().compares_with(deep.work);
            let ceiling = estimate.filter(|_| child.standing.proof.is_none()).filter(is_shallow);
            let passed_over = |rest: &&Rest| {
                child.standing.proof.is_none()
                    && child.entry.work().nodes < rest.work.nodes
                    && !rest.except.contains(&self.frame.stored(child.point))
            };
            let ceilings = [ceiling.map(|deep| deep.score), rest.filter(passed_over).map(|rest| rest.score)];
            Some((ceilings.into_iter().flatten().fold(child.standing.own()?, Score::min), child))
        });
        let choice = estimate.and_then(|estimate| estimate.line.first());
        let is_choice = |child: &Child| choice == Some(&self.frame.stored(child.point));
        let mut ranked: Vec<_> = scored.collect();
        ranked.sort_by_key(|&(score, child)| Reverse((score, child.entry.work().nodes, is_choice(child))));
        ranked
    }
}

/// What a search would report, if the book has that from as much work or from a proof. Claims play no part.
pub(super) fn recall(connection: &Connection, game: &Game, limits: &Limits, demand: Demand) -> Result<Option<Report>> {
    let Some(entry) = rows::load(connection, &Key::of(game))? else { return Ok(None) };
    if entry.rest.is_none() && entry.standing.proof.is_none() {
        return Ok(None);
    }
    let (family, permitted) = (Family::load(connection, game)?, permitted(game, limits));
    let count = limits.lines.min(permitted.len()).max(1);
    let reaches = |done: u64, asked: Option<u64>| {
        asked.is_some_and(|asked| done.saturating_mul(count as u64) >= asked - asked / SHORTFALL_PARTS)
    };
    let is_enough = |work: Work| {
        (demand.takes_grown && entry.flags & Entry::GROWN != 0)
            || reaches(work.nodes, limits.nodes)
            || reaches(work.ms, demand.time.map(|time| time.as_millis() as u64))
            || limits.depth.is_some_and(|depth| work.depth >= depth)
    };
    let is_deep = |child: &Child| child.standing.proof.is_some() || is_enough(child.entry.work());
    let twins = |(score, child): (Score, &'_ Child)| {
        let twins = family.twins(child);
        let work = child.entry.work();
        twins.into_iter().filter(|twin| permitted.contains(twin)).map(move |twin| (twin, score, work))
    };
    let known: Vec<_> = family.ranked().into_iter().filter(|(_, child)| is_deep(child)).flat_map(twins).collect();
    let Some(&(_, last, _)) = known.get(count - 1) else { return Ok(None) };
    let is_heard = |&stored: &Point| {
        let is_known = |twin: &Point| !permitted.contains(twin) || known.iter().any(|(point, ..)| point == twin);
        family.frame.twins(stored).iter().all(is_known)
    };
    let beats_the_rest = |rest: &Rest| {
        let is_sure = rest.score.is_loss() || (is_enough(rest.work) && last >= rest.score - REST_MARGIN);
        is_sure && rest.except.iter().all(is_heard)
    };
    let ends_in_time = |limit| game.ply() + known[0].1.plies_to_end().unwrap_or(0) <= limit;
    if !(last.is_win() || entry.rest.as_ref().is_some_and(beats_the_rest))
        || !limits.draw_after.is_none_or(ends_in_time)
    {
        return Ok(None);
    }
    let line =
        |&(point, score, _): &(Point, Score, Work)| Ok(Line { score, moves: line_after(connection, game, point)? });
    let lines = known[..count].iter().map(line).collect::<Result<_>>()?;
    let work = entry.work().max(known[0].2);
    let (depth, nodes) = (work.depth.max(1), work.nodes.saturating_mul(count as u64));
    Ok(Some(Report { depth, selective_depth: depth, nodes, elapsed: Duration::ZERO, lines }))
}

/// A legal move, the book's best moves after it, and then the line of the last search.
fn line_after(connection: &Connection, game: &Game, first: Point) -> Result<Vec<Point>> {
    let (mut game, mut moves) = (game.clone(), Vec::new());
    let mut planned = vec![first];
    while let Some(point) = planned.pop().filter(|&point| game.is_legal(point) && game.play(point).is_ok()) {
        moves.push(point);
        if !planned.is_empty() {
            continue;
        }
        let stones = Stones::of(&game);
        let Some(entry) = rows::load(connection, &stones.key())? else { break };
        if entry.rest.is_some() && moves.len() < MOST_STEPS {
            planned.extend(Family::load(connection, &game)?.ranked().first().map(|(_, child)| child.point));
        }
        if let Some(estimate) = entry.estimate.filter(|_| planned.is_empty()) {
            planned.extend(estimate.line.iter().rev().map(|&point| stones.frame().turned_back(point)));
        }
    }
    Ok(moves)
}
