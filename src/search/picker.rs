//! The moves of one node, best first, rated only once the table's move has failed.

use super::Worker;
use crate::board::Mechanics;
use crate::eval::{RatedMove, RatedMoves};
use crate::movegen::near_stones;
use crate::types::{Point, PointSet};

/// A move, and how far its rating is behind the best one's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pick {
    pub point: Point,
    pub gap: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    Rate,
    Likely,
    /// Points far from every stone, tried only before a loss is claimed.
    Remote,
}

pub(super) struct Picker<'a> {
    stage: Stage,
    table_move: Option<Point>,
    defences: Option<&'a PointSet>,
    rated: RatedMoves,
    top_rating: Option<i32>,
}

impl<'a> Picker<'a> {
    /// With `defences`, no other move is offered.
    pub fn new(table_move: Option<Point>, defences: Option<&'a PointSet>) -> Self {
        let table_move = table_move.filter(|&point| defences.is_none_or(|defences| defences.contains(point)));
        Self { stage: Stage::TableMove, table_move, defences, rated: RatedMoves::new(), top_rating: None }
    }

    /// The next legal move. While the node `is_desperate`, none is held back.
    pub fn next<M: Mechanics>(&mut self, worker: &mut Worker<'_, M>, is_desperate: bool) -> Option<Pick> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::Rate;
            if let Some(point) = self.table_move.filter(|&point| worker.board.is_legal(point)) {
                return Some(Pick { point, gap: 0 });
            }
        }
        if self.stage == Stage::Rate {
            self.stage = Stage::Likely;
            self.rate(worker, self.defences.copied().unwrap_or_else(|| near_stones(&worker.board)));
        }
        loop {
            while let Some(best) = self.take_best() {
                let (point, rating) = (best.point(), best.rating());
                if worker.board.is_legal(point) {
                    let top_rating = *self.top_rating.get_or_insert(rating);
                    if Some(point) != self.table_move {
                        return Some(Pick { point, gap: (top_rating - rating).max(0) });
                    }
                }
            }
            if self.stage == Stage::Remote || self.defences.is_some() || !is_desperate {
                return None;
            }
            self.stage = Stage::Remote;
            self.rate(worker, *worker.board.empty_points() - near_stones(&worker.board));
        }
    }

    fn rate<M: Mechanics>(&mut self, worker: &mut Worker<'_, M>, moves: PointSet) {
        let bonus = worker.history.bonus(&worker.board, worker.tunables);
        worker.evaluator.rate(&worker.board, moves, bonus, &mut self.rated);
    }

    /// Most nodes need only a few moves, so picking the largest each time beats sorting.
    fn take_best(&mut self) -> Option<RatedMove> {
        let best = self.rated.iter().copied().max()?;
        let index = self.rated.iter().position(|&rated| rated == best)?;
        Some(self.rated.swap_remove(index))
    }
}
