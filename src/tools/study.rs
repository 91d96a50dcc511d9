//! What `analyse` and `review` ask of the engine and the solver, and how they put the answers.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::rules::Game;
use crate::search::{Clock, Control, Limits};
use crate::solver::{Attack, Query, Solver, Status};
use crate::types::{Move, Score, spaced};

const SOLVER_BYTES: usize = 16 << 20;

/// How long to think about one position. With nodes and no time, the result is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Effort {
    /// The default time holds only if neither limit is given.
    pub fn new(time_ms: Option<u64>, nodes: Option<u64>, default_time: Duration) -> Self {
        Self { time: time_ms.map(Duration::from_millis).or(nodes.is_none().then_some(default_time)), nodes }
    }

    pub fn scaled(self, factor: f64) -> Self {
        let nodes = self.nodes.map(|nodes| (nodes as f64 * factor).ceil() as u64);
        Self { time: self.time.map(|time| time.mul_f64(factor)), nodes }
    }

    pub fn limits(self) -> Limits {
        Limits { nodes: self.nodes, analyse: true, ..Limits::default() }
    }

    /// Starts the clock.
    pub fn control(self) -> Control {
        Control::new(self.time.map_or_else(Clock::default, Clock::per_move))
    }
}

/// A win by threats that the solver has proved.
#[derive(Clone, Debug, Serialize)]
pub struct ForcedWin {
    pub kind: Attack,
    /// The moves of both sides, ending in the win on the board.
    pub line: Vec<Move>,
}

impl ForcedWin {
    /// A VCF for the side to move or, failing that, a VCT. Each gets the effort, since a VCF rarely uses any.
    pub fn find(game: &Game, effort: Effort) -> Option<Self> {
        let mut solver = Solver::with_memory(SOLVER_BYTES);
        [Attack::Vcf, Attack::Vct].into_iter().find_map(|kind| {
            let query = Query { shortest: true, time: effort.time, nodes: effort.nodes, ..Query::new(kind) };
            let solution = solver.solve(game, &query, || false);
            (solution.status == Status::Win).then_some(Self { kind, line: solution.line })
        })
    }
}

impl fmt::Display for ForcedWin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, spaced(&self.line))
    }
}

/// A win rate for people. Only a forced result is shown as certain.
pub fn percentage(score: Score) -> String {
    match score {
        _ if score.is_win() => "won".to_owned(),
        _ if score.is_loss() => "lost".to_owned(),
        _ => format!("{:.0}%", (100.0 * score.win_rate()).clamp(1.0, 99.0)),
    }
}

/// A win rate for JSON, to three places.
pub fn rounded_rate(score: Score) -> f64 {
    (f64::from(score.win_rate()) * 1000.0).round() / 1000.0
}
