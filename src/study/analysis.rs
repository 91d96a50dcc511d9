//! One position in depth: its best lines, and any forced win.

mod candidates;
mod fourth_moves;
#[cfg(test)]
mod tests;

use std::iter;
use std::time::Duration;

use serde_json::{Value, json};

use self::candidates::Candidates;
use super::win_rate::rounded_rate;
use super::{Effort, ForcedWin, State};
use crate::engine::Engine;
use crate::opening::STONES_BEFORE_OFFER;
use crate::rules::Game;
use crate::search::{Control, Limits, Line, Progress, Report};
use crate::types::{Colour, Point};

/// The share of the effort that goes to looking for a forced win, and again for the opponent's threat.
const SOLVER_SHARE: f64 = 0.15;
/// The solver has no more than this before the search, so that a long analysis soon has lines to show.
const FIRST_SOLVER_TIME: Duration = Duration::from_millis(500);
const FIRST_SOLVER_NODES: u64 = 200_000;

/// Which moves to analyse. The default is the best one of all.
#[derive(Clone, Debug)]
pub struct AnalysisRequest {
    /// How many of the best moves get a line.
    pub lines: usize,
    /// If not empty, only these are considered.
    pub only: Vec<Point>,
    pub excluded: Vec<Point>,
    /// The number of fifth moves that Black must offer, in a position that [`Analysis::has_fifth_moves_ahead`].
    pub fifths: Option<usize>,
}

impl Default for AnalysisRequest {
    fn default() -> Self {
        Self { lines: 1, only: Vec::new(), excluded: Vec::new(), fifths: None }
    }
}

/// The best moves, best first.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    pub moves: Vec<RankedMove>,
    pub depth: u32,
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub line: Line,
    /// The moves that are the same under symmetry.
    pub twins: Vec<Point>,
    /// For a fourth move, the fifth moves that Black would offer. The line goes on with the last of them.
    pub fifths: Vec<RankedMove>,
}

impl RankedMove {
    /// The move, then its twins.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        iter::once(self.line.moves[0]).chain(self.twins.iter().copied())
    }

    pub(super) fn to_json(&self) -> Value {
        let Line { score, moves } = &self.line;
        let mut object = json!({ "win_rate": rounded_rate(*score), "score": score.to_string(), "moves": moves, "twins": self.twins });
        if !self.fifths.is_empty() {
            object["fifths"] = self.fifths.iter().map(Self::to_json).collect();
        }
        object
    }
}

/// What is known of a position.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// There is none once the game is over.
    pub ranking: Option<Ranking>,
    pub forced_win: Option<ForcedWin>,
    /// The opponent's forced win if the side to move did nothing.
    pub threat: Option<ForcedWin>,
}

impl Analysis {
    /// Analyses a position, and shows `progress` each ranking on the way. If stopped, it still has lines.
    pub fn of(
        engine: &mut Engine,
        game: &Game,
        request: &AnalysisRequest,
        effort: Effort,
        job: &Control,
        mut progress: impl FnMut(&Ranking),
    ) -> Self {
        let mut analysis = Self::default();
        if !Self::has_subject(game) {
            return analysis;
        }
        // No forced win by Black counts while White may still choose its fifth move.
        if let Some(offers) = request.fifths {
            analysis.ranking = if game.ply() < STONES_BEFORE_OFFER {
                Some(fourth_moves::rank(engine, game, request, offers, effort, job, &mut progress))
            } else {
                rank(engine, game, &AnalysisRequest { lines: offers, ..request.clone() }, effort, job, &mut progress)
            };
            return analysis;
        }
        let search_effort = effort.scaled(1.0 - 2.0 * SOLVER_SHARE);
        let limits = Limits { nodes: search_effort.nodes, ..Candidates::new(game, request).limits(request.lines) };
        // The solver has had its time with a position that the book knows, and a win that it found is quick to find again.
        let solver_effort = match engine.recall(game, &limits, &search_effort.control(job)) {
            Some(known) if !known.score().is_win() => Effort::GLANCE,
            _ => effort.scaled(SOLVER_SHARE),
        };
        let first_effort = solver_effort.capped(FIRST_SOLVER_TIME, FIRST_SOLVER_NODES);
        analysis.solve(game, first_effort, job);
        analysis.ranking = rank(engine, game, request, search_effort, job, &mut progress);
        if first_effort != solver_effort && analysis.forced_win.is_none() && !effort.is_endless() {
            analysis.solve(game, solver_effort, job);
        }
        if let Some(win) = &analysis.forced_win {
            engine.keep_win(game, &win.line);
        }
        analysis
    }

    /// Ranks the moves until the job is stopped. The solver gets no turn, so that the first lines come at once.
    pub fn live(
        engine: &mut Engine,
        game: &Game,
        request: &AnalysisRequest,
        job: &Control,
        mut progress: impl FnMut(&Ranking),
    ) -> Option<Ranking> {
        let endless = Effort { time: None, nodes: None };
        if request.fifths.is_some() || !Self::has_subject(game) {
            return Self::of(engine, game, request, endless, job, progress).ranking;
        }
        rank(engine, game, request, endless, job, &mut progress)
    }

    /// Whether a move is still to be found. Stones that were set up are not judged, so a row among them is no outcome.
    pub fn has_subject(game: &Game) -> bool {
        game.outcome().is_none() && game.winning_row().is_none()
    }

    /// Whether the next move is White's move 4 or Black's move 5.
    pub fn has_fifth_moves_ahead(game: &Game) -> bool {
        (STONES_BEFORE_OFFER - 1..=STONES_BEFORE_OFFER).contains(&game.ply())
            && game.to_move() == Colour::after_moves(game.ply())
    }

    fn solve(&mut self, game: &Game, effort: Effort, job: &Control) {
        self.forced_win = ForcedWin::find(game, effort, job);
        if self.forced_win.is_some() {
            self.threat = None;
        } else if self.threat.is_none() {
            self.threat = ForcedWin::find(&game.with_turn_passed(), effort, job);
        }
    }

    pub fn moves(&self) -> &[RankedMove] {
        self.ranking.as_ref().map_or(&[], |ranking| &ranking.moves)
    }

    /// The game's state, and what was found.
    pub fn to_json(&self, game: &Game) -> Value {
        let mut object = json!(State::new(game, game.outcome()));
        object["forced_win"] = json!(self.forced_win);
        object["threat"] = json!(self.threat);
        object["lines"] = self.moves().iter().map(RankedMove::to_json).collect();
        object["depth"] = json!(self.ranking.as_ref().map(|ranking| ranking.depth));
        object["nodes"] = json!(self.ranking.as_ref().map(|ranking| ranking.nodes));
        object
    }
}

/// The best moves by one search.
fn rank(
    engine: &mut Engine,
    game: &Game,
    request: &AnalysisRequest,
    effort: Effort,
    job: &Control,
    progress: &mut dyn FnMut(&Ranking),
) -> Option<Ranking> {
    let candidates = Candidates::new(game, request);
    let ranking = |report: &Report| Ranking {
        moves: candidates.all_shown(&report.lines),
        depth: report.depth,
        nodes: report.nodes,
    };
    let mut search = |effort: Effort, job| {
        let limits = Limits { nodes: effort.nodes, ..candidates.limits(request.lines) };
        let report = engine.search(game, &limits, &effort.control(job), |news| {
            if let Progress::Iteration(report) = news {
                progress(&ranking(report));
            }
        });
        report.ok()
    };
    let unstopped = Control::default();
    let report = search(effort, job)?;
    let has_no_lines_yet = report.depth == 0 && job.must_stop();
    Some(ranking(&if has_no_lines_yet { search(Effort::GLANCE, &unstopped)? } else { report }))
}
