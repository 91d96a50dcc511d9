//! The move, or two, that bring the score nearest to a given value.

use super::judge::{Best, Judge, Pace, after, nearby};
use crate::engine::{Engine, GameOver};
use crate::rules::Game;
use crate::search::{Control, Limits};
use crate::types::{Point, Score};

/// Both moves of a pair are sought this near to a stone.
const PAIR_REACH: usize = 3;
/// Each move of a pair is one of the strongest few, or of about this many others.
const STRONG_MOVES: usize = 3;
const OTHER_MOVES: usize = 12;
/// The nodes for finding each of the strongest.
const SURVEY_NODES: u64 = 200;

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
    Judge::new(engine, limits, control).balance_two(game, firsts, target).map(|best| best.choice).ok_or(GameOver)
}

/// The score that a search much deeper than `limits` is likely to give, which is what balancing goes by.
#[cfg(feature = "cli")]
pub(crate) fn outlook(engine: &mut Engine, game: &Game, limits: &Limits, control: &Control) -> Score {
    Judge::new(engine, limits, control).outlook(game, super::judge::ALL_NODES)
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
        let merit =
            |judge: &mut Self, &point: &Point, nodes| nearness(-judge.outlook(&after(game, &[point]), nodes), target);
        Some(self.best_at(Pace::LEVELLING, candidates, merit)?.choice)
    }

    pub(super) fn balance_two(&mut self, game: &Game, firsts: Vec<Point>, target: Score) -> Option<Best<[Point; 2]>> {
        let mut pairs = Vec::new();
        for first in self.sample(game, firsts) {
            if self.is_spent() && !pairs.is_empty() {
                break;
            }
            let game = after(game, &[first]);
            pairs.extend(self.sample(&game, nearby(&game, PAIR_REACH)).into_iter().map(|second| [first, second]));
        }
        self.best_at(Pace::LEVELLING, pairs, |judge, pair, nodes| {
            nearness(judge.outlook(&after(game, pair), nodes), target)
        })
    }

    /// A spread of good and bad moves, led by the strongest: where a threat stands, only those will do.
    fn sample(&mut self, game: &Game, points: Vec<Point>) -> Vec<Point> {
        let lines = self.lines(game, &points, STRONG_MOVES, SURVEY_NODES);
        let (mut sample, others): (Vec<_>, Vec<_>) =
            points.into_iter().partition(|&point| lines.iter().any(|line| line.moves[0] == point));
        sample.extend(others.iter().step_by(others.len() / OTHER_MOVES + 1));
        sample
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::game_after;

    const NODES: u64 = 100_000;

    /// The value to the side that was to move in `game`, by an engine that took no part in the choice.
    fn value_after(game: &Game, moves: &[Point]) -> i32 {
        let score =
            Judge::new(&mut Engine::new(), &Limits::default(), &Control::default()).score(&after(game, moves), 15_000);
        if moves.len() == 1 { -score.value() } else { score.value() }
    }

    #[test]
    fn the_score_follows_the_target() {
        let (game, limits, control) =
            (game_after(Rule::Freestyle, "h8 h9 i9 k12"), Limits::nodes(NODES), Control::default());
        let [behind, ahead] = [-300, 300].map(|target| {
            let pair = balance_two(&mut Engine::new(), &game, Score(target), &limits, &control).unwrap();
            value_after(&game, &pair)
        });
        assert!(behind + 200 < ahead, "{behind} {ahead}");
    }

    #[test]
    fn a_level_game_needs_the_block_and_not_the_win() {
        let balance = |moves| {
            let game = game_after(Rule::Freestyle, moves);
            balance_one(&mut Engine::new(), &game, Score::DRAW, &Limits::nodes(NODES), &Control::default()).unwrap()
        };
        assert_eq!(balance("a1 h8 b1 j9 c1 h11 d1").to_string(), "e1");
        assert_ne!(balance("a1 h8 b1 j9 c1 h11 d1 o15").to_string(), "e1");
    }

    #[test]
    fn a_finished_game_has_no_balance() {
        let (game, limits) = (game_after(Rule::Freestyle, "a1 a2 b1 b2 c1 c2 d1 d2 e1"), Limits::nodes(100));
        assert!(balance_one(&mut Engine::new(), &game, Score::DRAW, &limits, &Control::default()).is_err());
        assert!(balance_two(&mut Engine::new(), &game, Score::DRAW, &limits, &Control::default()).is_err());
    }
}
