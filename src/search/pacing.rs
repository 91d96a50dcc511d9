//! The decision, after each iteration, whether another is worth its time.

use super::Limits;
use super::root_moves::RootMove;
use crate::types::Score;

/// After a result is proven, this many more iterations look for a quicker win or a longer resistance.
const ITERATIONS_AFTER_PROOF: u32 = 5;
/// The share of its target time after which a search with nothing in doubt starts no new iteration.
const SETTLED_SHARE: f32 = 0.4;
/// Added in proportion to the nodes that went to moves other than the best.
const RIVALRY_SHARE: f32 = 0.9;
/// Added for each recent change of the best move.
const INSTABILITY_SHARE: f32 = 0.3;
/// The time is doubled when the score has lately fallen by this much.
const ALARMING_FALL: f32 = 120.0;

/// How the iterations so far have gone.
#[derive(Default)]
pub(super) struct Pacing {
    /// Changes of the best move, each counting half as much with every iteration since.
    instability: f32,
    average_score: Option<f32>,
    proven_iterations: u32,
}

impl Pacing {
    pub fn note_iteration(&mut self, has_new_best: bool) {
        self.instability = self.instability / 2.0 + f32::from(has_new_best);
    }

    /// Whether more search could not change the move. The `best` moves are those that get a line.
    pub fn is_decided(&mut self, (best, others): (&[RootMove], &[RootMove]), depth: u32, limits: &Limits) -> bool {
        let longest_proof = best.iter().try_fold(0, |longest, root| Some(root.line.score.plies_to_end()?.max(longest)));
        if let Some(plies) = longest_proof {
            self.proven_iterations += 1;
            return self.proven_iterations > ITERATIONS_AFTER_PROOF || plies <= 3.max(depth as usize / 2);
        }
        self.proven_iterations = 0;
        !limits.analyse && limits.lines <= 1 && others.iter().all(|root| root.loss.is_some())
    }

    /// The multiple of its target time after which the search starts no new iteration.
    pub fn share_of_target(&mut self, best: &RootMove, all_nodes: u64) -> f32 {
        let score = Score::estimate(best.line.score.0).0 as f32;
        let average = self.average_score.unwrap_or(score);
        self.average_score = Some(average + (score - average) / 3.0);
        let rivalry = 1.0 - best.nodes as f32 / all_nodes.max(1) as f32;
        let alarm = 1.0 + ((average - score) / ALARMING_FALL).clamp(0.0, 1.0);
        (SETTLED_SHARE + RIVALRY_SHARE * rivalry + INSTABILITY_SHARE * self.instability) * alarm
    }
}
