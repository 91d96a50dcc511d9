//! What this search has learnt about moves, to correct the policy with.

use super::{Depth, MAX_PLY, PLY, Tunables};
use crate::board::{Board, Mechanics};
use crate::types::{PerColour, Point};

/// Successes saturate towards this.
const MAX_SUCCESS: i32 = 1 << 12;
const SUCCESS_PER_PLY: i32 = 64;

pub(super) struct History {
    success: PerColour<[i16; Point::COUNT]>,
    /// By the opponent's last move.
    counters: PerColour<[Option<Point>; Point::COUNT]>,
    killers: [Option<Point>; MAX_PLY],
}

impl History {
    pub fn new() -> Self {
        Self {
            success: PerColour([[0; Point::COUNT]; 2]),
            counters: PerColour([[None; Point::COUNT]; 2]),
            killers: [None; MAX_PLY],
        }
    }

    /// What to add to each move's policy score in this position.
    pub fn bonus<M: Mechanics>(&self, board: &Board<M>, tunables: &Tunables) -> impl Fn(Point) -> i32 {
        let success = &self.success[board.to_move()];
        let counter = board.recent_moves()[0].and_then(|last| self.counters[board.to_move()][last.index()]);
        // The opponent's best point is often the mover's too.
        let reply = self.killers.get(board.ply() + 1).copied().flatten();
        let [killer, counter, reply] =
            [self.killers[board.ply()], counter, reply].map(|point| point.map_or(0, Point::index));
        move |point| {
            i32::from(success[point.index()]) * tunables.history_bonus / MAX_SUCCESS
                + i32::from(point.index() == killer) * tunables.killer_bonus
                + i32::from(point.index() == counter) * tunables.counter_bonus
                + i32::from(point.index() == reply) * tunables.reply_bonus
        }
    }

    /// Notes that `best` caused a cut-off after the `failed` moves did not.
    pub fn reward<M: Mechanics>(&mut self, board: &Board<M>, best: Point, failed: &[Point], depth: Depth) {
        let mover = board.to_move();
        self.killers[board.ply()] = Some(best);
        if let Some(last) = board.recent_moves()[0] {
            self.counters[mover][last.index()] = Some(best);
        }
        let gain = (depth * SUCCESS_PER_PLY / PLY).clamp(0, MAX_SUCCESS / 4);
        for (point, change) in failed.iter().map(|&point| (point, -gain)).chain([(best, gain)]) {
            let success = &mut self.success[mover][point.index()];
            *success += (change - i32::from(*success) * gain / MAX_SUCCESS) as i16;
        }
    }
}
