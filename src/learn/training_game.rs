//! What self-play keeps of a game.

use crate::rules::{Game, Rule};
use crate::types::{Colour, Point, Score, Size};

/// One self-play game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    pub rule: Rule,
    pub size: Size,
    /// With `number`, this tells which game of which run it is.
    pub seed: u32,
    pub number: u32,
    pub ending: Ending,
    /// The random stones before the first search.
    pub opening: Vec<Point>,
    pub turns: Vec<Turn>,
    /// In the order in which they leave the game.
    pub sidelines: Vec<Sideline>,
}

/// A few turns off the game's line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sideline {
    /// The game's turn that it replaces, counted from 0.
    pub instead_of: usize,
    /// The moves before its first search.
    pub hunches: Vec<Point>,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With its winner, or none in a draw.
    Decided(Option<Colour>),
    Unfinished,
}

/// A search, and the move made after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    pub best: Point,
    pub score: Score,
}

impl Turn {
    fn play(self, game: &mut Game) -> anyhow::Result<()> {
        game.check(self.best.into())?;
        game.play(self.played)?;
        Ok(())
    }
}

impl TrainingGame {
    /// Whether the moves make a game, which the fast board takes on trust.
    pub fn check(&self) -> anyhow::Result<()> {
        let mut game = Game::from_moves(self.rule, self.size, self.opening.iter().copied())?;
        let mut placed = 0;
        for (turn, sidelines) in self.forks() {
            for sideline in sidelines {
                let mut game = game.clone();
                sideline.hunches.iter().try_for_each(|&point| game.play(point).map(drop))?;
                sideline.turns.iter().try_for_each(|turn| turn.play(&mut game))?;
            }
            turn.play(&mut game)?;
            placed += sidelines.len();
        }
        anyhow::ensure!(placed == self.sidelines.len(), "a sideline is out of place");
        Ok(())
    }

    /// Each turn, with the sidelines that replace it.
    pub fn forks(&self) -> impl Iterator<Item = (&Turn, &[Sideline])> {
        let mut later = &self.sidelines[..];
        self.turns.iter().enumerate().map(move |(index, turn)| {
            let here;
            (here, later) = later.split_at(later.iter().take_while(|sideline| sideline.instead_of == index).count());
            (turn, here)
        })
    }

    /// The positions that were searched, in the game and its sidelines.
    pub fn positions(&self) -> usize {
        self.turns.len() + self.sidelines.iter().map(|sideline| sideline.turns.len()).sum::<usize>()
    }

    /// A game that was cut short counts as a draw.
    pub fn half_points(&self, colour: Colour) -> usize {
        if let Ending::Decided(Some(winner)) = self.ending { 2 * usize::from(winner == colour) } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a game of two turns passes its check, with a sideline of one hunch in place of each of these turns.
    fn is_sound(sidelines: &[(usize, Point)]) -> bool {
        let turn = |x| Turn { played: Point::at(x, 0), best: Point::at(x, 0), score: Score::DRAW };
        let sideline = |&(instead_of, hunch)| Sideline { instead_of, hunches: vec![hunch], turns: vec![turn(9)] };
        let game = TrainingGame {
            rule: Rule::Freestyle,
            size: Size::FIFTEEN,
            seed: 0,
            number: 0,
            ending: Ending::Unfinished,
            opening: Vec::new(),
            turns: vec![turn(0), turn(1)],
            sidelines: sidelines.iter().map(sideline).collect(),
        };
        game.check().is_ok()
    }

    #[test]
    fn sidelines_must_be_legal_and_in_order() {
        let (free, first_stone) = (Point::at(5, 5), Point::at(0, 0));
        assert!(is_sound(&[(0, first_stone), (1, free), (1, free)]));
        assert!(!is_sound(&[(1, first_stone)]) && !is_sound(&[(0, Point::at(9, 0))]));
        assert!(!is_sound(&[(1, free), (0, free)]) && !is_sound(&[(2, free)]));
    }
}
