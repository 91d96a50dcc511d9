//! The move, or two, that bring the score nearest to a given value.

use super::judge::{Judge, after, nearby};
use crate::engine::{Engine, GameOver};
use crate::rules::Game;
use crate::search::{Control, Limits};
use crate::types::{Point, Score};

/// Both moves of a pair are sought this near to a stone.
const PAIR_REACH: usize = 3;
/// The first moves of a pair are the strongest few and about this many others. Each keeps a few second moves.
const FIRST_MOVES: usize = 24;
const STRONG_FIRST_MOVES: usize = 4;
const SECOND_MOVES: usize = 6;
/// The nodes for ranking the second moves after one first move.
const SURVEY_NODES: u64 = 1500;

/// The move after which the score, for the side that makes it, is nearest to `target`.
///
/// `limits.nodes` bounds the whole decision, and `limits.only` and `limits.excluded` restrict the move.
pub(crate) fn balance_one(
    engine: &mut Engine,
    game: &Game,
    target: Score,
    limits: &Limits,
    control: &Control,
) -> Result<Point, GameOver> {
    let mut judge = Judge::new(engine, limits, control);
    let candidates = permitted(nearby(game, usize::MAX), limits);
    // With only fouls left there is nothing to balance, but the ordinary search still gives a move.
    let balanced = judge.balance_one(game, candidates, target);
    balanced.or_else(|| Some(judge.lines(game, &[], 1, 1).first()?.moves[0])).ok_or(GameOver)
}

/// A move and a reply after which the score, for the side to move now, is nearest to `target`.
///
/// The limits work as in [`balance_one`], on the first move. It fails if no move leaves a legal reply.
pub(crate) fn balance_two(
    engine: &mut Engine,
    game: &Game,
    target: Score,
    limits: &Limits,
    control: &Control,
) -> Result<[Point; 2], GameOver> {
    let reach = if limits.only.is_empty() { PAIR_REACH } else { usize::MAX };
    let firsts = permitted(nearby(game, reach), limits);
    Judge::new(engine, limits, control).balance_two(game, firsts, target).ok_or(GameOver)
}

fn permitted(mut points: Vec<Point>, limits: &Limits) -> Vec<Point> {
    for (listed, wanted) in [(&limits.only, true), (&limits.excluded, false)] {
        if points.iter().any(|point| listed.contains(point) == wanted) {
            points.retain(|point| listed.contains(point) == wanted);
        }
    }
    points
}

/// A merit that is greatest, zero, when the score is on target.
pub(super) fn nearness(score: Score, target: Score) -> i32 {
    -score.value().saturating_sub(target.value()).saturating_abs()
}

impl Judge<'_> {
    pub(super) fn balance_one(&mut self, game: &Game, candidates: Vec<Point>, target: Score) -> Option<Point> {
        self.best(candidates, |judge, &point, nodes| nearness(-judge.score(&after(game, &[point]), nodes), target))
    }

    pub(super) fn balance_two(&mut self, game: &Game, mut firsts: Vec<Point>, target: Score) -> Option<[Point; 2]> {
        // Strong and weak first moves alike can be made up for, so a spread serves best. But where a threat stands,
        // only the few that meet it will do.
        let strongest = self.lines(game, &firsts, STRONG_FIRST_MOVES, SURVEY_NODES);
        let strongest: Vec<Point> = strongest.iter().map(|line| line.moves[0]).collect();
        firsts.sort_by_key(|point| !strongest.contains(point));
        let rest = firsts.split_off(STRONG_FIRST_MOVES.min(firsts.len()));
        firsts.extend(rest.iter().step_by(rest.len() / FIRST_MOVES + 1));

        let mut pairs = Vec::new();
        for first in firsts {
            if self.is_spent() && !pairs.is_empty() {
                break;
            }
            let game = after(game, &[first]);
            let seconds = nearby(&game, PAIR_REACH);
            let lines = self.lines(&game, &seconds, seconds.len().max(1), SURVEY_NODES);
            let lines = lines.iter().filter(|line| seconds.contains(&line.moves[0]));
            let mut found: Vec<_> =
                lines.map(|line| (-nearness(-line.score, target), [first, line.moves[0]])).collect();
            found.sort_unstable();
            pairs.extend(found.into_iter().take(SECOND_MOVES));
        }
        pairs.sort_unstable();
        let pairs = pairs.into_iter().map(|(_, pair)| pair).collect();
        self.best(pairs, |judge, pair, nodes| nearness(judge.score(&after(game, pair), nodes), target))
    }
}
