//! The jobs behind forced wins and puzzles.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Position};
use crate::engine::Engine;
use crate::record::Record;
use crate::rules::Game;
use crate::search::{Control, Limits};
use crate::solver::{Attack, Query, Solution, Solver, Status};
use crate::study::{Effort, Puzzle, PuzzleFinder, Task};
use crate::types::{Move, Notation};

const SOLVER_BYTES: usize = 128 << 20;
/// The search for a defence takes one part in this many of the time.
const DEFENCE_PARTS: u32 = 8;
/// A puzzle takes this many attacking moves or more, and is found within this effort for each position.
const LEAST_MOVES: usize = 3;
const PUZZLE_EFFORT: Effort = Effort { time: None, nodes: Some(20_000) };

/// A position for the solver, and the longest that each look at it may take.
#[derive(Deserialize)]
pub(crate) struct Problem {
    position: Position,
    time_ms: u64,
}

impl Problem {
    fn query(&self, attack: Attack) -> Query {
        Query { time: Some(Duration::from_millis(self.time_ms)), ..Query::new(attack) }
    }

    fn win_in(&self, game: &Game, job: &Control) -> Solution {
        Solver::with_memory(SOLVER_BYTES).solve(game, &self.query(Attack::Any), || job.must_stop())
    }

    /// The mover's win and its kind, or else the widest kind that it has none of.
    pub(super) fn solve(&self, notation: Notation, job: &Control) -> Answer {
        let Solution { status, line, kind, ruled_out, .. } = self.win_in(&self.position.game(notation)?, job);
        Ok(json!({ "status": status, "means": kind.or(ruled_out).map(Attack::means), "line": line }))
    }

    /// The engine's defence in a puzzle, and whether the attacker is still known to win after it.
    pub(super) fn defend(&self, engine: &mut Engine, notation: Notation, job: &Control) -> Answer {
        let mut game = self.position.game(notation)?;
        let effort = Effort { time: Some(Duration::from_millis(self.time_ms) / DEFENCE_PARTS), nodes: None };
        let report = engine.search(&game, &Limits::default(), &effort.control(job), |_| {})?;
        game.play(report.best_move())?;
        let is_lost =
            report.score().is_loss() || (!report.score().is_win() && self.win_in(&game, job).status == Status::Win);
        Ok(json!({ "turn": report.best_move(), "is_lost": is_lost }))
    }

    /// What a position from a file asks for: a win, unless there is plainly none and a threat can be stopped.
    pub(super) fn pose(&self, notation: Notation, job: &Control) -> Answer {
        let game = self.position.game(notation)?;
        let win = self.win_in(&game, job);
        if win.status != Status::Win && win.ruled_out >= Some(Attack::Threats) {
            let mut solver = Solver::with_memory(SOLVER_BYTES);
            let defences = solver.defences_up_to(1, &game, &self.query(Attack::Threats), || job.must_stop());
            if let Some(&point) = defences.holding.first() {
                return Ok(json!({ "task": Task::Defend, "line": [Move::from(point)] }));
            }
        }
        Ok(json!({ "task": Task::Win, "line": win.line }))
    }
}

/// The puzzles in a record's main line, each with the number of moves that lead to it.
pub(super) fn puzzles(record: &Record, job: &Control) -> Answer {
    let solver = &mut Solver::with_memory(SOLVER_BYTES);
    let mut finder = PuzzleFinder {
        solver,
        widest: Attack::Threats,
        least_moves: LEAST_MOVES,
        task: None,
        effort: PUZZLE_EFFORT,
        job,
    };
    let listed = |puzzle: &Puzzle| json!({ "after": puzzle.game.moves().len(), "task": puzzle.task, "grade": puzzle.grade(), "line": puzzle.line() });
    Ok(finder.in_game(&record.game()?).iter().map(listed).collect::<Value>())
}
