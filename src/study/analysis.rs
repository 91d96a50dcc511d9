//! One position in depth: its best lines, and any forced win.

use std::time::Duration;

use serde_json::{Value, json};

use super::win_rate::rounded_rate;
use super::{Effort, ForcedWin, State};
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Control, Limits, Line, Progress, Report};

/// The share of the effort that goes to looking for a forced win, and again for the opponent's threat.
const SOLVER_SHARE: f64 = 0.15;
/// The solver has no more than this before the search, so that a long analysis soon has lines to show.
const FIRST_SOLVER_TIME: Duration = Duration::from_millis(500);
const FIRST_SOLVER_NODES: u64 = 200_000;

/// What is known of a position.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// There is none once the game is over.
    pub search: Option<Report>,
    pub forced_win: Option<ForcedWin>,
    /// The opponent's forced win if the side to move did nothing.
    pub threat: Option<ForcedWin>,
}

impl Analysis {
    /// Analyses the moves that `limits` names, and shows `progress` each iteration. If stopped, it still has lines.
    pub fn of(
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        effort: Effort,
        job: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Self {
        let mut analysis = Self::default();
        if !Self::has_subject(game) {
            return analysis;
        }
        let solver_effort = effort.scaled(SOLVER_SHARE);
        let first_effort = solver_effort.capped(FIRST_SOLVER_TIME, FIRST_SOLVER_NODES);
        analysis.solve(game, first_effort, job);

        let mut search = |effort: Effort, job| {
            let limits = Limits { nodes: effort.nodes, analyse: true, ..limits.clone() };
            let report = engine.search(game, &limits, &effort.control(job), |news| {
                if let Progress::Iteration(report) = news {
                    progress(report);
                }
            });
            report.ok()
        };
        let unstopped = Control::default();
        analysis.search = search(effort.scaled(1.0 - 2.0 * SOLVER_SHARE), job);
        if job.must_stop() && analysis.search.as_ref().is_some_and(|report| report.depth == 0) {
            analysis.search = search(Effort::GLANCE, &unstopped);
        }

        if first_effort != solver_effort && analysis.forced_win.is_none() && !effort.is_endless() {
            analysis.solve(game, solver_effort, job);
        }
        analysis
    }

    /// Whether a move is still to be found. Stones that were set up are not judged, so a row among them is no outcome.
    pub fn has_subject(game: &Game) -> bool {
        game.outcome().is_none() && game.winning_row().is_none()
    }

    fn solve(&mut self, game: &Game, effort: Effort, job: &Control) {
        self.forced_win = ForcedWin::find(game, effort, job);
        if self.forced_win.is_some() {
            self.threat = None;
        } else if self.threat.is_none() {
            self.threat = ForcedWin::find(&game.with_turn_passed(), effort, job);
        }
    }

    pub fn lines(&self) -> &[Line] {
        self.search.as_ref().map_or(&[], |report| &report.lines)
    }

    /// The game's state, and what was found.
    pub fn to_json(&self, game: &Game) -> Value {
        let line = |Line { score, moves }: &Line| json!({ "win_rate": rounded_rate(*score), "score": score.to_string(), "moves": moves });
        let mut object = json!(State::new(game, game.outcome()));
        object["forced_win"] = json!(self.forced_win);
        object["threat"] = json!(self.threat);
        object["lines"] = self.lines().iter().map(line).collect();
        object["depth"] = json!(self.search.as_ref().map(|report| report.depth));
        object["nodes"] = json!(self.search.as_ref().map(|report| report.nodes));
        object
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::game_after;

    const ENDLESS: Effort = Effort { time: None, nodes: None };

    #[test]
    fn a_stop_keeps_the_lines_so_far() {
        let game = game_after(Rule::Renju, "h8 i9 j8 g9");
        let job = Control::default();
        let stop_at_depth_4 = |report: &Report| {
            if report.depth == 4 {
                job.stop();
            }
        };
        let limits = Limits { lines: 3, ..Limits::default() };
        let analysis = Analysis::of(&mut Engine::new(), &game, &limits, ENDLESS, &job, stop_at_depth_4);
        assert!(analysis.lines().len() == 3 && analysis.search.unwrap().depth >= 4);
    }
}
