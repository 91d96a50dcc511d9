//! The move, or two, that bring the score nearest to a given value.

use std::collections::BTreeMap;

use super::judge::{Best, Judge, after, nearby};
use crate::engine::{Engine, GameOver};
use crate::eval::Estimate;
use crate::rules::Game;
use crate::search::{Control, Limits};
use crate::types::{Point, Score};

/// Both moves of a pair are sought this near to a stone.
const PAIR_REACH: usize = 3;
/// This many of the strongest moves are paired with as many replies, each found in this many nodes.
const STRONG_MOVES: usize = 3;
const SURVEY_NODES: u64 = 200;
/// The other pairs come from this many bands of scores round the target.
const BANDS: usize = 40;
const BAND_WIDTH: i32 = 10;
const PAIRS_PER_BAND: usize = 2;
/// The sharper a position, the further a deeper search moves its score. Each step counts as a miss by this much.
const RISK_PER_STEP: i32 = 5;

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
        let merit = |judge: &mut Self, &point: &Point, nodes| judge.levelness(game, &[point], -target, nodes);
        Some(self.race(candidates, merit)?.choice)
    }

    pub(super) fn balance_two(&mut self, game: &Game, firsts: Vec<Point>, target: Score) -> Option<Best<[Point; 2]>> {
        let mut pairs = Vec::new();
        // Where a threat stands or one side is far ahead, only the strongest moves will do.
        for first in self.strongest(game, &firsts) {
            let game = after(game, &[first]);
            pairs.extend(self.strongest(&game, &nearby(&game, PAIR_REACH)).into_iter().map(|second| [first, second]));
        }
        for pair in self.calm_pairs(game, firsts, target) {
            if !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
        self.race(pairs, |judge, pair, nodes| judge.levelness(game, pair, target, nodes))
    }

    /// How surely a deeper search after these moves gives the side then to move a score near `target`.
    ///
    /// It is about zero for a calm position that is on target: its low sharpness makes up for its scatter.
    pub(super) fn levelness(&mut self, game: &Game, moves: &[Point], target: Score, nodes: u64) -> i32 {
        let estimate = moves.split_last().and_then(|(&last, earlier)| self.glance(&after(game, earlier), &[last])[0]);
        let outlook = self.outlook(&after(game, moves), nodes);
        let risk = RISK_PER_STEP * estimate.unwrap_or_default().sharpness() + self.scatter();
        nearness(outlook, target).saturating_sub(risk)
    }

    fn strongest(&mut self, game: &Game, points: &[Point]) -> Vec<Point> {
        let lines = self.lines(game, points, STRONG_MOVES, SURVEY_NODES);
        lines.iter().map(|line| line.moves[0]).filter(|point| points.contains(point)).collect()
    }

    /// The calmest few pairs at each distance from the target.
    ///
    /// The evaluation often misjudges all pairs of one position alike, so those that it puts on target are not enough.
    fn calm_pairs(&mut self, game: &Game, firsts: Vec<Point>, target: Score) -> Vec<[Point; 2]> {
        let mut bands = BTreeMap::<i32, Vec<(i32, [Point; 2])>>::new();
        for first in firsts {
            if self.has_surveyed_enough() && !bands.is_empty() {
                break;
            }
            let game = after(game, &[first]);
            let seconds = nearby(&game, PAIR_REACH);
            for (estimate, second) in self.glance(&game, &seconds).into_iter().zip(seconds) {
                let band = |estimate: Estimate| (estimate.score.value() - target.value()).div_euclid(BAND_WIDTH);
                let sharpness = estimate.unwrap_or_default().sharpness();
                bands.entry(estimate.map_or(i32::MAX, band)).or_default().push((sharpness, [first, second]));
            }
        }
        let mut bands: Vec<_> = bands.into_iter().collect();
        bands.sort_by_key(|&(band, _)| band.abs());
        let calmest = |(_, mut pairs): (i32, Vec<(i32, [Point; 2])>)| {
            pairs.sort_by_key(|&(sharpness, _)| sharpness);
            pairs.into_iter().take(PAIRS_PER_BAND).map(|(_, pair)| pair)
        };
        bands.into_iter().take(BANDS).flat_map(calmest).collect()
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
    fn a_level_pair_is_calmer_than_most() {
        let (game, mut engine) = (game_after(Rule::Renju, "j1 g4 j5 k6 k5"), Engine::new());
        let (limits, control) = (Limits::nodes(NODES), Control::default());
        let [first, second] = balance_two(&mut engine, &game, Score::DRAW, &limits, &control).unwrap();
        let sharpnesses = |first, seconds: &[Point]| -> Vec<i32> {
            engine.estimates(&after(&game, &[first]), seconds).into_iter().flatten().map(Estimate::sharpness).collect()
        };
        let replies = |first| sharpnesses(first, &nearby(&after(&game, &[first]), PAIR_REACH));
        let all: Vec<i32> = nearby(&game, PAIR_REACH).into_iter().flat_map(replies).collect();
        let chosen = sharpnesses(first, &[second])[0];
        assert!(4 * all.iter().filter(|&&other| other < chosen).count() < all.len());
    }

    #[test]
    fn there_is_a_pair_when_both_sides_have_an_open_four() {
        let (game, limits) = (game_after(Rule::Freestyle, "d4 d8 e4 e8 f4 f8 g4 g8"), Limits::nodes(2000));
        let pair = balance_two(&mut Engine::new(), &game, Score::DRAW, &limits, &Control::default()).unwrap();
        assert_eq!(after(&game, &pair).ply(), 10);
    }

    #[test]
    fn a_finished_game_has_no_balance() {
        let (game, limits) = (game_after(Rule::Freestyle, "a1 a2 b1 b2 c1 c2 d1 d2 e1"), Limits::nodes(100));
        assert!(balance_one(&mut Engine::new(), &game, Score::DRAW, &limits, &Control::default()).is_err());
        assert!(balance_two(&mut Engine::new(), &game, Score::DRAW, &limits, &Control::default()).is_err());
    }
}
