//! The random stones that a self-play game starts from.

use std::ops::RangeInclusive;

use crate::opening::NamedOpening;
use crate::rules::Game;
use crate::types::{Point, Size};

/// A kind of opening. All its stones lie within one of the `spread` distances of one point.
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
}

const STYLES: [Style; 5] = [
    Style { share: 4, start: Start::Anywhere, stones: 2..=7, spread: 2..=4, margin: 120 },
    Style { share: 1, start: Start::Anywhere, stones: 3..=9, spread: 2..=3, margin: 300 },
    Style { share: 1, start: Start::Anywhere, stones: 8..=16, spread: 3..=6, margin: 180 },
    Style { share: 2, start: Start::NearAnEdge, stones: 1..=8, spread: 2..=5, margin: 150 },
    Style { share: 2, start: Start::Named, stones: 1..=4, spread: 2..=4, margin: 150 },
];
/// The lines that count as near an edge.
const EDGE_LINES: usize = 3;

impl Style {
    pub fn random(rng: &mut fastrand::Rng) -> &'static Self {
        let tickets: Vec<_> = STYLES.iter().flat_map(|style| std::iter::repeat_n(style, style.share)).collect();
        tickets[rng.usize(..tickets.len())]
    }

    pub fn opening(&self, start: &Game, rng: &mut fastrand::Rng) -> Game {
        let size = start.size();
        let mut game = self.named_opening(start, rng).unwrap_or_else(|| start.clone());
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

    /// None for another style, or where the rule or the board does not allow the opening that was drawn.
    fn named_opening(&self, start: &Game, rng: &mut fastrand::Rng) -> Option<Game> {
        let named = (self.start == Start::Named).then(|| NamedOpening::all().collect::<Vec<_>>())?;
        let stones = rng.choice(named)?.orientations(start.size()).next()?;
        Game::from_moves(start.rule(), start.size(), stones).ok()
    }

    fn focus(&self, size: Size, rng: &mut fastrand::Rng) -> Point {
        match self.start {
            Start::Named => size.centre(),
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
    use crate::rules::Rule;

    #[test]
    fn every_style_puts_stones_on_every_board() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (&rule, (width, height)) in Rule::ALL.iter().flat_map(|rule| [(rule, (5, 5)), (rule, (22, 7))]) {
            let Ok(start) = Game::new(rule, Size::new(width, height).unwrap()) else { continue };
            assert!(STYLES.iter().all(|style| style.opening(&start, &mut rng).ply() > 0), "{rule}");
        }
    }
}
