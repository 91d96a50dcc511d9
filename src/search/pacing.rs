//! The decision, after each iteration, whether another is worth its time.

use super::root_moves::RootMove;
use super::{Limits, Worker};
use crate::board::Mechanics;
use crate::rules::Capture;
use crate::types::{Point, Score};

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
/// Sharpness is judged at the root and after this many moves of the best line, since one position alone is erratic.
const MOVES_TO_JUDGE: usize = 4;
/// A line of this sharpness gets the usual time...
const USUAL_SHARPNESS: f32 = 3.0;
/// ...and one this much sharper gets twice that.
const SHARPNESS_PER_DOUBLING: f32 = 9.0;
/// A game with flips is decided in a third as many moves as the others, so it spends its time sooner.
const FLIP_HASTE: f32 = 1.6;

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

impl<M: Mechanics> Worker<'_, M> {
    /// The multiple of the usual time that the root deserves, given its best line. Games are decided where they are sharp.
    pub fn urgency(&mut self, line: &[Point]) -> f32 {
        let mut judged = Vec::from_iter(self.sharpness());
        for &point in line.iter().take(MOVES_TO_JUDGE) {
            if !self.board.is_legal(point) || self.board.wins_at(self.board.to_move(), point) {
                break;
            }
            self.board.make(point);
            judged.extend(self.sharpness());
        }
        while self.board.ply() > 0 {
            self.board.undo();
        }
        let excess = judged.iter().map(|&sharpness| sharpness as f32 - USUAL_SHARPNESS).sum::<f32>();
        let haste = if M::CAPTURE == Capture::Flip { FLIP_HASTE } else { 1.0 };
        haste * (excess / judged.len().max(1) as f32 / SHARPNESS_PER_DOUBLING).exp2()
    }

    fn sharpness(&mut self) -> Option<i32> {
        (!self.board.has_any_winning_point()).then(|| self.evaluator.estimate(&self.board).sharpness())
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::Rule;
    use crate::rules::testing::diagram;
    use crate::search::testing::with_worker;
    use crate::types::Colour;

    /// Black's urgency, with the marked points as the best line.
    fn urgency(drawing: &str) -> f32 {
        let (game, line) = diagram(Rule::Freestyle, Colour::Black, drawing);
        with_worker(&game, 1, |worker| {
            let urgency = worker.urgency(&line);
            assert_eq!(worker.board.ply(), 0);
            urgency
        })
    }

    #[test]
    fn an_open_fight_gets_more_time_than_a_blocked_corner() {
        let corner = "
            X O X *
            X O O *
            O X X .";
        let fight = "
            . . . . . . . . . . .
            . . . . . . . . . . .
            . . . . . . . . . . .
            . . . . . . . . . . .
            . . . . . . * . . . .
            . . . . . . X . O . .
            . . . . X . X O . . .
            . . . . . O X O . . .
            . . . . . X O . O . .
            . . . . . . . * . . .";
        assert!(urgency(fight) > 1.3 * urgency(corner), "{} against {}", urgency(fight), urgency(corner));
    }

    #[test]
    fn a_line_is_judged_only_up_to_its_five() {
        let line_that_ends = "
            X X X X *
            O O O . .";
        let line_that_goes_on = "
            X X X X *
            O O O * *";
        assert_eq!(urgency(line_that_ends).to_bits(), urgency(line_that_goes_on).to_bits());
    }

    #[test]
    fn a_root_with_a_four_to_block_gets_the_usual_time() {
        let four = "
            O O O O .
            X X X . .";
        assert!((urgency(four) - 1.0).abs() < f32::EPSILON);
    }
}
