//! Growing the book by drop-out expansion: the next search is where the two sides together give up least to get there.
//!
//! A job either searches a position for its best move, or for the best of those that the book does not have yet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::AHashSet;

use super::backing::{Family, REST_MARGIN};
use super::entry::{EFFORT_RATIO, Entry, Rest, Work};
use super::error::Result;
use super::key::{Key, digest};
use super::{Book, neighbours};
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Control, Limits, Line, Report};
use crate::solver::{Attack, Query, Solver, Status};
use crate::types::{Point, Score};

/// Each move of a line costs this much beside what it gives up, or the book would be one line deep to the end.
const PLY_COST: i32 = 12;
/// What a move is taken to give up if a file has put it in the book, and nobody has searched it.
const UNSEARCHED_COST: i32 = 40;
/// The solver is asked about a position that the search likes this much.
const PROMISING: Score = Score(200);
/// Costs go stale as values change. They are worked out afresh after this many nodes for each position on the way.
const NODES_PER_VISIT: u64 = 20_000;

/// A position that waits for its turn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    cost: i32,
    moves: Vec<Point>,
    /// A search with fewer nodes would not be heard by the position before.
    least_nodes: u64,
    task: Task,
    /// The part of the cost that is the task's, and not the position's.
    surcharge: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    /// Search it if that has not been done, and otherwise go on to its moves.
    Visit,
    /// Find the best move but these.
    Widen(Vec<Point>),
}

/// One search, which needs no book and may run on any thread.
#[derive(Debug)]
pub(crate) struct Job {
    place: Place,
    game: Game,
    limits: Limits,
}

/// The choice of jobs below one position.
#[derive(Debug)]
pub(crate) struct Growth {
    root: Game,
    nodes: u64,
    threads: u64,
    /// This shard from zero, the number of shards, and the depth at which they share out the positions.
    shard: (u64, u64),
    split_depth: usize,
    has_left_work_to_others: bool,
    waiting: BinaryHeap<Reverse<Place>>,
    visited: AHashSet<Key>,
    running: AHashSet<Key>,
    /// Each job that has been begun, by its position, nodes and the moves left out, so that none is ever repeated.
    begun: AHashSet<(Key, u64, usize)>,
    nodes_since_restart: u64,
}

impl Growth {
    pub fn new(root: Game, nodes: u64, threads: usize, shard: (u64, u64)) -> Self {
        Self {
            root,
            nodes,
            threads: threads as u64,
            shard,
            split_depth: 1 + shard.1.ilog2() as usize,
            has_left_work_to_others: false,
            waiting: BinaryHeap::new(),
            visited: AHashSet::new(),
            running: AHashSet::new(),
            begun: AHashSet::new(),
            nodes_since_restart: u64::MAX,
        }
    }

    fn restart(&mut self) {
        self.waiting =
            [Reverse(Place { cost: 0, moves: Vec::new(), least_nodes: 0, task: Task::Visit, surcharge: 0 })].into();
        self.visited.clear();
        (self.nodes_since_restart, self.has_left_work_to_others) = (0, false);
    }

    /// The most urgent job. There is none while all depends on those that run, or once the root is solved.
    pub fn next_job(&mut self, book: &Book) -> Result<Option<Job>> {
        if self.nodes_since_restart > self.visited.len() as u64 * NODES_PER_VISIT * self.threads.div_ceil(4) {
            self.restart();
        }
        loop {
            while let Some(Reverse(place)) = self.waiting.pop() {
                if let Some(job) = self.consider(book, place)? {
                    return Ok(Some(job));
                }
            }
            if !self.running.is_empty() || (self.nodes_since_restart == 0 && !self.has_left_work_to_others) {
                return Ok(None);
            }
            // Where the play is forced, a shard may be left with nothing of its own.
            self.split_depth += usize::from(self.nodes_since_restart == 0);
            self.restart();
        }
    }

    fn consider(&mut self, book: &Book, place: Place) -> Result<Option<Job>> {
        let Ok(game) = self.root.clone().followed_by(place.moves.iter().copied()) else { return Ok(None) };
        let key = Key::of(&game);
        let (index, count) = self.shard;
        if place.moves.len() == self.split_depth && digest(0, &key.0) as u64 % count != index {
            self.has_left_work_to_others = true;
            return Ok(None);
        }
        if self.running.contains(&key) || (place.task == Task::Visit && !self.visited.insert(key.clone())) {
            return Ok(None);
        }
        let family = book.read(|connection| Family::load(connection, &game))?;
        if family.standing(&game).proof.is_some() {
            return Ok(None);
        }
        let entry = family.entry.clone().unwrap_or_default();
        let nodes = self.nodes.max(place.least_nodes).max(entry.work().nodes.div_ceil(EFFORT_RATIO));
        let is_searched = entry.rest.is_some()
            && entry.estimate.as_ref().is_some_and(|estimate| estimate.is_root)
            && entry.work().nodes >= place.least_nodes.max(self.nodes.div_ceil(EFFORT_RATIO));
        let excluded = match &place.task {
            Task::Visit if is_searched => {
                self.branch(&place, &family, &entry);
                return Ok(None);
            }
            Task::Visit => Vec::new(),
            Task::Widen(known) => known.clone(),
        };
        if !self.begun.insert((key.clone(), nodes, excluded.len())) {
            return Ok(None);
        }
        self.running.insert(key);
        Ok(Some(Job { place, game, limits: Limits { excluded, analyse: true, ..Limits::nodes(nodes) } }))
    }

    /// Lines up the moves of a position that has been searched, and the search for one more.
    fn branch(&mut self, place: &Place, family: &Family, entry: &Entry) {
        let Some(rest) = &entry.rest else { return };
        let ranked = family.ranked();
        let best = ranked.first().map(|&(score, _)| score).max(Some(rest.score - REST_MARGIN)).unwrap_or_default();
        let least_nodes = entry.work().nodes.div_ceil(EFFORT_RATIO);
        let mut known = rest.except.clone();
        known.extend(
            family.children.iter().filter(|child| !child.is_foul).map(|child| family.frame.stored(child.point)),
        );
        known.sort_unstable();
        known.dedup();
        let mut scored = rest.except.clone();
        for &stored in &known {
            let is_it = |point| family.frame.stored(point) == stored;
            let child = family.children.iter().find(|child| is_it(child.point));
            let score = ranked.iter().find(|(_, child)| is_it(child.point)).map(|&(score, _)| score);
            scored.extend(score.map(|_| stored));
            let given_up = match score {
                _ if child.is_some_and(|child| child.standing.proof.is_some()) => continue,
                // A claimed win is worth checking, whatever a search made of the move.
                _ if child.is_some_and(|child| child.standing.claimed.is_some_and(Score::is_win)) => 0,
                Some(score) => best.value() - score.value(),
                None => UNSEARCHED_COST,
            };
            let moves = [&place.moves[..], &[family.frame.turned_back(stored)]].concat();
            self.waiting.push(Reverse(Place {
                cost: place.cost + given_up + PLY_COST,
                moves,
                least_nodes,
                task: Task::Visit,
                surcharge: 0,
            }));
        }
        if !rest.score.is_loss() {
            scored.sort_unstable();
            scored.dedup();
            let task = Task::Widen(scored.into_iter().flat_map(|stored| family.frame.twins(stored)).collect());
            let surcharge = best.value() - (rest.score - REST_MARGIN).value();
            self.waiting.push(Reverse(Place { cost: place.cost + surcharge, task, surcharge, ..place.clone() }));
        }
    }

    /// Stores what a job has found, and says whether that gave a value to a position that had none.
    pub fn finish(&mut self, book: &mut Book, job: Job, report: &Report) -> Result<bool> {
        let Job { place, game, limits } = job;
        let key = Key::of(&game);
        let mut edit = book.edit()?;
        let mut is_new = false;
        if report.score().is_loss() && !limits.excluded.is_empty() {
            // The move that loses most slowly is of no interest: only that all of them lose.
            let frame = super::key::Stones::of(&game).frame();
            let mut except: Vec<Point> = limits.excluded.iter().map(|&point| frame.stored(point)).collect();
            except.dedup();
            let rest =
                Rest { score: report.score(), work: Work { nodes: report.nodes, ms: 0, depth: report.depth }, except };
            edit.update(&key, |entry| entry.hear(None, Some(rest)))?;
        } else if let Some(next) =
            neighbours::after(&game, report.best_move().into()).filter(|_| game.is_legal(report.best_move()))
        {
            is_new = edit.update_game(&next, |entry| entry.estimate.is_none())?;
            edit.add_search(&game, &limits, report, 1)?;
        }
        edit.update(&key, |entry| entry.flags |= Entry::GROWN)?;
        edit.commit()?;
        self.nodes_since_restart = self.nodes_since_restart.saturating_add(report.nodes);
        self.running.remove(&key);
        self.visited.remove(&key);
        self.waiting.push(Reverse(Place {
            cost: place.cost - place.surcharge,
            surcharge: 0,
            task: Task::Visit,
            ..place
        }));
        Ok(is_new)
    }
}

impl Job {
    /// The moves from the root.
    pub fn line(&self) -> &[Point] {
        &self.place.moves
    }

    /// Searches, and asks the solver if that looks promising. A job that is stopped has no result.
    pub fn run(&self, engine: &mut Engine, solver: &mut Solver, control: &Control) -> Option<Report> {
        let mut report = engine.search(&self.game, &self.limits, control, |_| {}).ok()?;
        if report.score() >= PROMISING && !report.score().is_win() && self.limits.excluded.is_empty() {
            let query = Query { time: None, nodes: self.limits.nodes, ..Query::new(Attack::Threats) };
            let solution = solver.solve(&self.game, &query, || control.must_stop());
            let moves: Vec<Point> = solution.line.iter().map_while(|played| played.point()).collect();
            if solution.status == Status::Win && !moves.is_empty() {
                report.lines = vec![Line { score: Score::win_in(solution.line.len()), moves }];
            }
        }
        // A search that ends early has nothing more to find.
        report.nodes = self.limits.nodes.unwrap_or(report.nodes);
        report.depth = report.depth.max(1);
        (!control.must_stop()).then_some(report)
    }
}
