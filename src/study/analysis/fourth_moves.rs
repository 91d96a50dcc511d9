//! White's fourth moves, where Black must then offer several fifth moves and White keeps the worst.
//!
//! The field is narrowed by successive halving: each round searches half as many fourth moves twice as deep.

use std::cmp::Reverse;

use super::candidates::Candidates;
use super::{AnalysisRequest, RankedMove, Ranking};
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Control, Limits, Line, Progress, Report};
use crate::study::Effort;
use crate::types::Point;

/// Unless the user names them, fourth moves are sought this near to a stone.
const REACH: usize = 3;
/// The nodes for each fifth move in the first round, which takes at most one part in so many of a node limit.
const FIRST_ROUND_NODES: u64 = 200;
const FIRST_ROUND_PARTS: u64 = 4;
/// This many moves beyond those wanted stay in the field, since one of those may still disappoint.
const RESERVES: usize = 2;

/// The best fourth moves, by the last round that was finished. The first round always is.
pub fn rank(
    engine: &mut Engine,
    game: &Game,
    request: &AnalysisRequest,
    offers: usize,
    effort: Effort,
    job: &Control,
    progress: &mut dyn FnMut(&Ranking),
) -> Ranking {
    let candidates = Candidates::new(game, request);
    let stones = game.to_setup().stones;
    let is_near = |point: &Point| stones.iter().any(|(stone, _)| point.distance(*stone) <= REACH);
    let fourths: Vec<Point> =
        candidates.searched().filter(|point| !request.only.is_empty() || is_near(point)).collect();
    let mut field: Vec<Fourth> = fourths.into_iter().filter_map(|point| Fourth::new(game, point, offers)).collect();

    let control = effort.control(job);
    let unstopped = Control::default();
    let budget = effort.nodes.unwrap_or(u64::MAX);
    let mut nodes =
        (budget / FIRST_ROUND_PARTS / field.len().max(1) as u64).clamp(1, FIRST_ROUND_NODES * offers as u64);
    let mut width = field.len();
    let mut ranking = Ranking::default();
    loop {
        let is_first = ranking.moves.is_empty();
        let mut wants_more_nodes = false;
        for fourth in field.iter_mut().take(width) {
            if !is_first && budget.saturating_sub(ranking.nodes) < nodes {
                return ranking;
            }
            let used = fourth.search(engine, nodes, if is_first { &unstopped } else { &control });
            ranking.nodes += used;
            wants_more_nodes |= used >= nodes / 2;
            if !is_first && control.must_stop() {
                return ranking;
            }
        }
        // Only scores of one round compare.
        field[..width].sort_by_key(Fourth::order);
        let best = &field[..width.min(request.lines)];
        ranking.depth = best.iter().map(|fourth| fourth.depth + 1).max().unwrap_or(0);
        ranking.moves = best.iter().filter_map(Fourth::ranked).map(|ranked| candidates.shown(ranked)).collect();
        progress(&ranking);
        if !wants_more_nodes {
            return ranking;
        }
        field.sort_by_key(Fourth::order);
        width = (width / 2).max(request.lines + RESERVES).min(field.len());
        nodes = nodes.saturating_mul(2);
    }
}

/// A fourth move, and what its last search found.
struct Fourth {
    point: Point,
    game: Game,
    candidates: Candidates,
    offers: usize,
    /// Black's best fifth moves, best first.
    fifths: Vec<Line>,
    depth: u32,
}

impl Fourth {
    fn new(before: &Game, point: Point, offers: usize) -> Option<Self> {
        let game = before.clone().followed_by([point]).ok()?;
        let candidates =
            Candidates::new(&game, &AnalysisRequest { fifths: Some(offers), ..AnalysisRequest::default() });
        Some(Self { point, game, candidates, offers, fifths: Vec::new(), depth: 0 })
    }

    /// Searches the fifth moves, and tells how many nodes that took.
    fn search(&mut self, engine: &mut Engine, nodes: u64, control: &Control) -> u64 {
        let limits = Limits { nodes: Some(nodes), ..self.candidates.limits(self.offers) };
        // An unfinished iteration leaves the last line, which is the one that counts, with an old score.
        let mut finished = None;
        let report = engine.search(&self.game, &limits, control, |news| {
            if let Progress::Iteration(report) = news {
                finished = Some(report.clone());
            }
        });
        let Ok(report) = report else { return 0 };
        let used = report.nodes;
        Report { lines: self.fifths, depth: self.depth, .. } = finished.unwrap_or(report);
        used
    }

    /// Sorts the best for White first.
    fn order(&self) -> Reverse<Option<i32>> {
        Reverse(self.fifths.last().map(|kept| -kept.score.value()))
    }

    fn ranked(&self) -> Option<RankedMove> {
        let fifths = self.candidates.all_shown(&self.fifths);
        let kept = &fifths.last()?.line;
        let line = Line { score: -kept.score.delayed(1), moves: [&[self.point], &kept.moves[..]].concat() };
        Some(RankedMove { line, twins: Vec::new(), fifths })
    }
}
