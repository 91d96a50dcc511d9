//! The moves that a user of Yixin-Board has ruled out.

use super::command::BlockEdit;
use super::refusal::Refusal;
use crate::rules::Game;
use crate::types::{Colour, Point, PointSet};

/// Yixin-Board sends a path for each point of the largest board to leave a single move open.
const MAX_PATHS: usize = 8192;

#[derive(Debug, Default)]
pub(super) struct Blocks {
    points: PointSet,
    paths: Vec<Path>,
}

/// A move that is ruled out in one position, in whatever order its stones were played.
#[derive(Debug, PartialEq)]
struct Path {
    stones: [PointSet; 2],
    blocked: Point,
}

impl Path {
    fn from_moves(moves: &[Point]) -> Option<Self> {
        let (&blocked, before) = moves.split_last()?;
        let stones = Colour::BOTH.map(|colour| before.iter().copied().skip(colour as usize).step_by(2).collect());
        Some(Self { stones, blocked })
    }
}

impl Blocks {
    pub fn edit(&mut self, edit: BlockEdit) -> Result<(), Refusal> {
        match edit {
            BlockEdit::AddPoints(points) => self.points.extend(points),
            BlockEdit::RemovePoints(points) => self.points = self.points - points.into_iter().collect(),
            BlockEdit::ClearPoints => self.points = PointSet::default(),
            BlockEdit::AddPath(_) if self.paths.len() >= MAX_PATHS => return Err(Refusal::TooMany(MAX_PATHS)),
            BlockEdit::AddPath(moves) => self.paths.extend(Path::from_moves(&moves)),
            BlockEdit::RemovePath(moves) => {
                let removed = Path::from_moves(&moves);
                self.paths.retain(|path| Some(path) != removed.as_ref());
            }
            BlockEdit::ClearPaths => self.paths.clear(),
        }
        Ok(())
    }

    /// The moves that the side to move must avoid.
    pub fn excluded(&self, game: &Game) -> Vec<Point> {
        let stones: [PointSet; 2] = Colour::BOTH
            .map(|colour| game.size().points().filter(|&point| game.stone_at(point) == Some(colour)).collect());
        let by_path = self.paths.iter().filter(|path| path.stones == stones).map(|path| path.blocked);
        self.points.iter().chain(by_path).filter(|&point| game.is_empty(point)).collect()
    }
}
