//! The random stones that a self-play game starts from.

use std::ops::RangeInclusive;

use crate::opening::NamedOpening;
use crate::rules::{Game, Rule, TOURNAMENT_DISTANCE};
use crate::types::{Point, Size};

/// A kind of opening. After its `start`, all its stones lie within one of the `spread` distances of one point.
pub struct Style {
    /// How often it is drawn, beside the others.
    share: usize,
    start: Start,
    stones: RangeInclusive<usize>,
    spread: RangeInclusive<usize>,
    /// How far from level the position may be, as a score.
    pub margin: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Anywhere,
    /// Where tournament openings often are, since an edge takes the first player's advantage away.
    NearAnEdge,
    /// One of the 26 openings of Renju.
    Named,
    /// The first three stones under Pente's tournament rule, as most games with captures begin. They are seldom balanced.
    Tournament,
}

const STYLES: [Style; 6] = [
    Style { share: 4, start: Start::Anywhere, stones: 2..=7, spread: 2..=4, margin: 120 },
    Style { share: 1, start: Start::Anywhere, stones: 3..=9, spread: 2..=3, margin: 300 },
    Style { share: 1, start: Start::Anywhere, stones: 8..=16, spread: 3..=6, margin: 180 },
    Style { share: 2, start: Start::NearAnEdge, stones: 1..=8, spread: 2..=5, margin: 150 },
    Style { share: 2, start: Start::Named, stones: 1..=4, spread: 2..=4, margin: 150 },
    Style { share: 12, start: Start::Tournament, stones: 1..=3, spread: 2..=3, margin: 500 },
];
/// The lines that count as near an edge.
const EDGE_LINES: usize = 3;
/// The distances from the centre that each stone of a tournament opening is drawn from.
const RINGS: usize = 3;

impl Style {
    pub fn random(rule: Rule, rng: &mut fastrand::Rng) -> &'static Self {
        let styles = STYLES.iter().filter(|style| style.start != Start::Tournament || rule.has_captures());
        let tickets: Vec<_> = styles.flat_map(|style| std::iter::repeat_n(style, style.share)).collect();
        tickets[rng.usize(..tickets.len())]
    }

    pub fn opening(&self, start: &Game, rng: &mut fastrand::Rng) -> Game {
        let size = start.size();
        let mut game = self.first_stones(start, rng).unwrap_or_else(|| start.clone());
        let (focus, spread) = (self.focus(size, rng), rng.usize(self.spread.clone()));
        for _ in 0..rng.usize(self.stones.clone()) {
            let near = size.points().filter(|&point| point.distance(focus) <= spread && game.is_empty(point));
            let choice = rng.choice(near.collect::<Vec<_>>()).filter(|&point| game.is_legal(point));
            if choice.or_else(|| rng.choice(game.legal_points())).is_none_or(|point| game.play(point).is_err()) {
                break;
            }
        }
        game
    }

    /// None for a style without any, or where the rule or the board does not allow those that were drawn.
    fn first_stones(&self, start: &Game, rng: &mut fastrand::Rng) -> Option<Game> {
        let size = start.size();
        let stones = match self.start {
            Start::Anywhere | Start::NearAnEdge => return None,
            Start::Named => rng.choice(NamedOpening::all().collect::<Vec<_>>())?.orientations(size).next()?,
            Start::Tournament => {
                let mut on_a_ring = |nearest: usize| {
                    // The least of two draws favours the inner rings, as players do.
                    let distance = nearest + rng.usize(..RINGS).min(rng.usize(..RINGS));
                    let ring = size.points().filter(|point| point.distance(size.centre()) == distance);
                    rng.choice(ring.collect::<Vec<_>>())
                };
                [size.centre(), on_a_ring(1)?, on_a_ring(TOURNAMENT_DISTANCE)?]
            }
        };
        Game::from_moves(start.rule(), size, stones).ok()
    }

    fn focus(&self, size: Size, rng: &mut fastrand::Rng) -> Point {
        match self.start {
            Start::Named | Start::Tournament => size.centre(),
            // Training turns each game, so one edge serves for all four.
            Start::NearAnEdge => Point::at(rng.usize(..size.width()), rng.usize(..EDGE_LINES)),
            // The mean of two draws favours the middle, and still reaches the edges.
            Start::Anywhere => {
                let mut coordinate = |side| usize::midpoint(rng.usize(..side), rng.usize(..=side));
                Point::at(coordinate(size.width()), coordinate(size.height()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tournament_opening_obeys_the_tournament_rule_and_is_drawn_only_with_captures() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut draws = |rule| {
            let styles = std::iter::repeat_with(|| Style::random(rule, &mut rng)).take(100);
            styles.filter(|style| style.start == Start::Tournament).collect::<Vec<_>>()
        };
        let (without_captures, styles) = (draws(Rule::Renju), draws(Rule::Pente));
        assert!(without_captures.is_empty() && styles.len() > 30);
        let start = Game::new(Rule::Pente, Rule::Pente.usual_size()).unwrap();
        for style in styles {
            let game = style.opening(&start, &mut rng);
            let stones = game.moves().iter().filter_map(|played| played.point());
            assert!(Game::from_moves(Rule::PenteTournament, start.size(), stones).is_ok(), "{game:?}");
        }
    }

    #[test]
    fn every_style_puts_stones_on_every_board() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (&rule, (width, height)) in Rule::ALL.iter().flat_map(|rule| [(rule, (5, 5)), (rule, (22, 7))]) {
            let Ok(start) = Game::new(rule, Size::new(width, height).unwrap()) else { continue };
            assert!(STYLES.iter().all(|style| style.opening(&start, &mut rng).ply() > 0), "{rule}");
        }
    }
}
