//! Many small searches that share one budget.

use std::cmp::Reverse;

use super::shape::Shape;
use crate::engine::Engine;
use crate::eval::Estimate;
use crate::rules::Game;
use crate::search::{Control, Limits, Line, Progress};
use crate::types::{Point, Score};

/// Each candidate's nodes in the first round of a comparison. They double from round to round.
const FIRST_NODES: u64 = 400;
/// The field halves in each round, down to this many.
const FINALISTS: usize = 3;
/// A race divides its field by this in each round, and multiplies the nodes by this until one candidate is left.
const RACE_NARROWING: usize = 4;
const RACE_GROWTH: u64 = 4;
/// In a race, a merit that rests on twice the nodes counts for this much more.
const TRUST_PER_DOUBLING: i32 = 15;
/// A lead grows as the search deepens, so a deeper score is about this multiple of the mean of the iterations so far.
const LEAD_GROWTH: f64 = 1.5;
/// The first round, and the survey before it, each take at most one part in this many.
const FIRST_ROUND_PARTS: u64 = 4;
/// Past this share of the time aimed at, a search may stop before it has used its nodes.
const TRUSTED_TIME: f32 = 0.4;
/// Fifth moves are sought this near to a stone.
const FIFTH_MOVE_REACH: usize = 3;
/// Stands for "all that is left" where a number of nodes is asked for.
pub(super) const ALL_NODES: u64 = u64::MAX;

/// The outcome of a comparison.
pub(super) struct Best<T> {
    pub choice: T,
    /// Its merit and the nodes that this rests on. Both are zero if there was no time to look.
    pub merit: i32,
    pub nodes: u64,
}

impl<T> Best<T> {
    /// Its place in a race, where merits of different depths compare. One that was never judged comes last.
    fn standing(&self) -> Option<i32> {
        Some(self.merit.saturating_add(TRUST_PER_DOUBLING * self.nodes.checked_ilog2()? as i32))
    }
}

/// An engine with the limits and the clock of one decision.
pub(super) struct Judge<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    control: &'a Control,
    nodes_left: u64,
    /// Whether any search of this round could have used more nodes.
    wants_more_nodes: bool,
    /// How deep the last search went.
    pub depth: u32,
    /// The nodes and the best score of each of its iterations.
    iterations: Vec<(u64, Score)>,
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a mut Engine, limits: &'a Limits, control: &'a Control) -> Self {
        Self {
            engine,
            limits,
            control,
            nodes_left: limits.nodes.unwrap_or(ALL_NODES),
            wants_more_nodes: false,
            depth: 0,
            iterations: Vec::new(),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left == 0 || self.control.must_stop() || self.control.has_used(TRUSTED_TIME)
    }

    /// The best `count` of these moves, or of all if none is given. `nodes` is for each line.
    pub fn lines(&mut self, game: &Game, only: &[Point], count: usize, nodes: u64) -> Vec<Line> {
        let nodes = nodes.saturating_mul(count as u64);
        let limits = Limits {
            nodes: Some(nodes.min(self.nodes_left).max(1)),
            lines: count,
            only: only.to_vec(),
            excluded: Vec::new(),
            analyse: true,
            ..*self.limits
        };
        self.iterations.clear();
        if let Some(known) = self.engine.recall(game, &limits, self.control) {
            self.wants_more_nodes |= nodes < known.nodes;
            self.depth = known.depth;
            return known.lines;
        }
        // An unfinished iteration leaves several lines at different depths, where they do not compare.
        let mut finished = None;
        let report = self.engine.search_afresh(game, &limits, self.control, |progress| match progress {
            Progress::Iteration(report) if count > 1 => finished = Some(report.lines.clone()),
            Progress::Iteration(report) => self.iterations.push((report.nodes, report.score())),
            _ => {}
        });
        let Ok(report) = report else { return Vec::new() };
        self.nodes_left = self.nodes_left.saturating_sub(report.nodes.max(1));
        self.wants_more_nodes |= report.nodes >= nodes / 2;
        self.depth = report.depth;
        self.iterations.push((report.nodes, report.score()));
        finished.unwrap_or(report.lines)
    }

    /// The evaluation after each move, for the side that is then to move, at the cost of a node each.
    pub fn glance(&mut self, game: &Game, moves: &[Point]) -> Vec<Option<Estimate>> {
        self.nodes_left = self.nodes_left.saturating_sub(moves.len() as u64);
        self.engine.estimates(game, moves)
    }

    /// Whether the choice of candidates has had its share of the nodes or of the time.
    pub fn has_surveyed_enough(&self) -> bool {
        let is_short = |nodes: u64| self.nodes_left < nodes - nodes / FIRST_ROUND_PARTS;
        self.limits.nodes.is_some_and(is_short)
            || self.control.elapsed() > self.control.deadline() / FIRST_ROUND_PARTS as u32
            || self.is_spent()
    }

    /// The value of a position to the side to move, also when the game is over.
    pub fn score(&mut self, game: &Game, nodes: u64) -> Score {
        match game.outcome().map(|outcome| outcome.winner) {
            Some(Some(winner)) if winner == game.to_move() => Score::win_in(0),
            Some(Some(_)) => Score::loss_in(0),
            _ => self.lines(game, &[], 1, nodes).first().map_or(Score::DRAW, |line| line.score),
        }
    }

    /// The score that a much deeper search is likely to give.
    ///
    /// One iteration's score swings too much to balance by: of many positions, some always look level by chance.
    pub fn outlook(&mut self, game: &Game, nodes: u64) -> Score {
        self.iterations.clear();
        let score = self.score(game, nodes);
        if score.is_forced() || self.iterations.is_empty() {
            return score;
        }
        Score::estimate((LEAD_GROWTH * self.mean_of_iterations(|score| score)).round() as i32)
    }

    /// The standard deviation of the scores that the last [`Judge::outlook`] rests on.
    pub fn scatter(&self) -> i32 {
        let mean = self.mean_of_iterations(|score| score);
        self.mean_of_iterations(|score| (score - mean) * (score - mean)).sqrt().round() as i32
    }

    /// The later iterations weigh more. Without any, it is zero.
    fn mean_of_iterations(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        let add = |(sum, weights), &(nodes, score): &(u64, Score)| {
            let weight = (nodes.max(1) as f64).sqrt();
            (sum + weight * of_score(score.value().into()), weights + weight)
        };
        let (sum, weights) = self.iterations.iter().fold((0.0, 0.0), add);
        sum / f64::max(weights, 1.0)
    }

    /// The best `count` moves that no symmetry relates, best first. Any that the search did not reach count as lost.
    pub fn fifth_moves(&mut self, game: &Game, count: usize, nodes: u64) -> Vec<(Point, Score)> {
        let mut candidates = distinct(game, nearby(game, FIFTH_MOVE_REACH));
        if candidates.len() < count {
            candidates = distinct(game, nearby(game, usize::MAX));
        }
        let lines = self.lines(game, &candidates, count, nodes);
        let mut best: Vec<_> = lines.iter().map(|line| (line.moves[0], line.score)).collect();
        best.retain(|(point, _)| candidates.contains(point));
        candidates.retain(|point| best.iter().all(|(searched, _)| searched != point));
        best.extend(candidates.into_iter().map(|point| (point, Score::loss_in(0))));
        best.truncate(count);
        best
    }

    /// The last result that was not cut short, or else the first, of a judgement repeated with ever more nodes.
    pub fn deepen<T>(&mut self, mut judgement: impl FnMut(&mut Self, u64) -> T) -> T {
        let mut nodes = FIRST_NODES;
        let mut result = judgement(self, nodes);
        while std::mem::take(&mut self.wants_more_nodes) && !self.is_spent() {
            nodes = nodes.saturating_mul(2);
            let deeper = judgement(self, nodes);
            if !self.is_spent() {
                result = deeper;
            }
        }
        result
    }

    /// The candidate of greatest merit, given as a function of the nodes to spend on it. With no time, the first.
    ///
    /// Each round looks deeper at fewer. A favourite that disappoints gives way to one dropped earlier.
    pub fn best<T>(&mut self, candidates: Vec<T>, mut merit: impl FnMut(&mut Self, &T, u64) -> i32) -> Option<Best<T>> {
        let mut merits = vec![i32::MIN; candidates.len()];
        let mut ranking: Vec<usize> = (0..candidates.len()).collect();
        let (mut width, mut best) = (candidates.len(), Best { choice: 0, merit: 0, nodes: 0 });
        let mut nodes = self.first_nodes(width);
        self.wants_more_nodes = candidates.len() > 1;
        while std::mem::take(&mut self.wants_more_nodes) {
            let mut judged = 0;
            for &index in ranking.iter().take(width) {
                if self.is_spent() {
                    break;
                }
                let value = merit(self, &candidates[index], nodes);
                if !self.is_spent() {
                    merits[index] = value;
                    judged += 1;
                }
            }
            // Only merits of one depth compare, and a lone one proves nothing.
            if judged > 1 {
                let choice = ranking[..judged].iter().copied().min_by_key(|&index| Reverse(merits[index]))?;
                best = Best { choice, merit: merits[choice], nodes };
            }
            ranking.sort_by_key(|&index| (index != best.choice, Reverse(merits[index])));
            width = (width / 2).max(FINALISTS);
            nodes = nodes.saturating_mul(2);
        }
        Some(Best { choice: candidates.into_iter().nth(best.choice)?, merit: best.merit, nodes: best.nodes })
    }

    /// As [`Judge::best`], where one good candidate is as good as another and only a deep search can confirm it.
    ///
    /// The field soon narrows to its leader, which is searched ever deeper until it disappoints.
    pub fn race<T>(&mut self, candidates: Vec<T>, mut merit: impl FnMut(&mut Self, &T, u64) -> i32) -> Option<Best<T>> {
        let mut field: Vec<_> = candidates.into_iter().map(|choice| Best { choice, merit: 0, nodes: 0 }).collect();
        let (mut width, first_nodes) = (field.len(), self.first_nodes(field.len()));
        self.wants_more_nodes = field.len() > 1;
        while std::mem::take(&mut self.wants_more_nodes) {
            let growth = if width > 1 { RACE_GROWTH } else { 2 };
            for runner in &mut field[..width] {
                if self.is_spent() {
                    break;
                }
                let nodes = runner.nodes.saturating_mul(growth).max(first_nodes);
                let value = merit(self, &runner.choice, nodes);
                if !self.is_spent() {
                    (runner.merit, runner.nodes) = (value, nodes);
                }
            }
            let leader = field[0].standing();
            field.sort_by_key(|runner| Reverse(runner.standing()));
            // A leader that is refuted at once wants no more nodes, but the next one does.
            self.wants_more_nodes |= field[0].standing() > leader;
            width = (width / RACE_NARROWING).max(1);
        }
        field.into_iter().next()
    }

    fn first_nodes(&self, candidates: usize) -> u64 {
        (self.nodes_left / FIRST_ROUND_PARTS / candidates.max(1) as u64).clamp(1, FIRST_NODES)
    }
}

/// The legal points within `reach` of a stone, nearest first; or all of them if there is none such.
pub(super) fn nearby(game: &Game, reach: usize) -> Vec<Point> {
    let stones: Vec<Point> = game.size().points().filter(|&point| game.stone_at(point).is_some()).collect();
    let gap = |point: Point| stones.iter().map(|&stone| point.distance(stone)).min().unwrap_or(usize::MAX);
    let mut points = game.legal_points();
    if points.iter().any(|&point| gap(point) <= reach) {
        points.retain(|&point| gap(point) <= reach);
    }
    points.sort_by_cached_key(|&point| (gap(point), point.distance(game.size().centre())));
    points
}

/// The first of each set of symmetric moves.
pub(super) fn distinct(game: &Game, mut points: Vec<Point>) -> Vec<Point> {
    let (shape, mut seen) = (Shape::with_move(game), ahash::AHashSet::new());
    points.retain(|&point| seen.insert(shape(point)));
    points
}

/// The game after moves that are known to be legal.
pub(super) fn after(game: &Game, points: &[Point]) -> Game {
    let mut game = game.clone();
    for &point in points {
        let played = game.play(point);
        debug_assert_eq!(played, Ok(()));
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_race_goes_on_when_its_leader_is_refuted_at_once() {
        const DEEP: u64 = 10 * FIRST_NODES;
        let (mut engine, limits, control) = (Engine::new(), Limits::default(), Control::default());
        let merit = |judge: &mut Judge<'_>, &name: &&str, nodes| match name {
            "refuted" if nodes > FIRST_NODES => -1000,
            _ => {
                judge.wants_more_nodes |= nodes < DEEP;
                -(name.len() as i32)
            }
        };
        let best = Judge::new(&mut engine, &limits, &control).race(vec!["refuted", "second best"], merit).unwrap();
        assert!(best.choice == "second best" && best.nodes >= DEEP);
    }
}
