//! The solver's part in an analysis or a review.

use serde::Serialize;

use super::Effort;
use crate::rules::Game;
use crate::search::Control;
use crate::solver::{Attack, Query, Solver};
use crate::types::{Move, Notation};

const SOLVER_BYTES: usize = 64 << 20;

/// A win that the solver has proved.
#[derive(Clone, Debug, Serialize)]
pub struct ForcedWin {
    pub kind: Attack,
    /// The moves of both sides, ending in the win on the board.
    pub line: Vec<Move>,
}

impl ForcedWin {
    /// A shortest VCF for the side to move or, failing that, a win by threats. Each gets the effort, since a VCF rarely uses any.
    pub fn find(game: &Game, effort: Effort, job: &Control) -> Option<Self> {
        let mut solver = Solver::with_memory(SOLVER_BYTES);
        [Attack::Vcf, Attack::Threats].into_iter().find_map(|kind| {
            let query = Query { shortest: kind == Attack::Vcf, ..query(kind, effort) };
            let solution = solver.solve(game, &query, || job.must_stop());
            Some(Self { kind: solution.kind?, line: solution.line })
        })
    }

    /// Whether a move begins this win or, if that is more than a VCF, can be shown to begin another.
    pub fn is_kept_by(&self, game: &Game, played: Move, effort: Effort, job: &Control) -> bool {
        let begins_another = |point| {
            Solver::with_memory(SOLVER_BYTES)
                .wins_with(game, point, &query(Attack::Threats, effort), || job.must_stop())
        };
        self.line.first() == Some(&played) || self.kind > Attack::Vcf && played.point().is_some_and(begins_another)
    }

    pub fn describe(&self, notation: Notation) -> String {
        let kind = if self.kind > Attack::Vct { self.kind.means() } else { self.kind.noun() };
        format!("{kind} {}", notation.labels(self.line.iter().copied()))
    }
}

fn query(kind: Attack, effort: Effort) -> Query {
    Query { time: effort.time, nodes: effort.nodes, ..Query::new(kind) }
}
