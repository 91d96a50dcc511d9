//! The solver's part in an analysis or a review.

use serde::Serialize;

use super::Effort;
use crate::rules::Game;
use crate::search::Control;
use crate::solver::{Attack, Query, Solver, Status};
use crate::types::{Move, Notation};

const SOLVER_BYTES: usize = 16 << 20;

/// A win by threats that the solver has proved.
#[derive(Clone, Debug, Serialize)]
pub struct ForcedWin {
    pub kind: Attack,
    /// The moves of both sides, ending in the win on the board.
    pub line: Vec<Move>,
}

impl ForcedWin {
    /// A VCF for the side to move or, failing that, a VCT. Each gets the effort, since a VCF rarely uses any.
    pub fn find(game: &Game, effort: Effort, job: &Control) -> Option<Self> {
        let mut solver = Solver::with_memory(SOLVER_BYTES);
        [Attack::Vcf, Attack::Vct].into_iter().find_map(|kind| {
            let query = Query { shortest: true, time: effort.time, nodes: effort.nodes, ..Query::new(kind) };
            let solution = solver.solve(game, &query, || job.must_stop());
            (solution.status == Status::Win).then_some(Self { kind, line: solution.line })
        })
    }

    pub fn describe(&self, notation: Notation) -> String {
        format!("{} {}", self.kind, notation.labels(self.line.iter().copied()))
    }
}
