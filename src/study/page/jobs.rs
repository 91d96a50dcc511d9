//! The calls that take the engine's time. Each sends news as it goes, and answers with what it has when it is stopped.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::position::has_fifths;
use super::solving::{self, Problem};
use super::{Answer, Position};
use crate::engine::{Engine, GameOver, bench};
use crate::opening::Action;
use crate::record::{Record, RecordJson};
use crate::search::{Clock, Control, Limits, Strength};
use crate::study::{Analysis, AnalysisRequest, Effort, RankedMove, Ranking, Review, Step};
use crate::types::Notation;

const MAX_LINES: usize = 32;
const HANDICAPPED_TABLE_BYTES: usize = 8 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Job {
    Think(Think),
    Analyse(Analyse),
    Review { record: Box<RecordJson>, time_ms: u64 },
    Solve(Problem),
    Defend(Problem),
    Pose(Problem),
    Puzzles { record: Box<RecordJson> },
    Bench { depth: u32 },
}

/// The engine's next turn, for itself or as a hint.
#[derive(Deserialize)]
pub(crate) struct Think {
    position: Position,
    level: u8,
    time_ms: u64,
    left_ms: Option<u64>,
    #[serde(default)]
    increment_ms: u64,
    seed: u64,
}

/// The best moves, ever deeper until the job is stopped or the result is known.
#[derive(Deserialize)]
pub(crate) struct Analyse {
    position: Position,
    lines: usize,
    fifths: Option<usize>,
}

impl Job {
    pub(super) fn run(self, engine: &mut Engine, notation: Notation, job: &Control, news: &dyn Fn(Value)) -> Answer {
        match self {
            Self::Think(think) => think.run(engine, notation, job),
            Self::Analyse(analyse) => analyse.run(engine, notation, job, news),
            Self::Review { record, time_ms } => review(engine, &Record::try_from(*record)?, time_ms, job, news),
            Self::Solve(problem) => problem.solve(notation, job),
            Self::Defend(problem) => problem.defend(engine, notation, job),
            Self::Pose(problem) => problem.pose(notation, job),
            Self::Puzzles { record } => solving::puzzles(&Record::try_from(*record)?, job),
            Self::Bench { depth } => {
                let mut engine = bench::engine();
                let games = bench::games()?;
                let start = job.elapsed();
                let nodes: u64 = games.iter().map(|game| bench::nodes(&mut engine, game, depth, job)).sum();
                Ok(json!({ "nodes": nodes, "ms": job.elapsed().saturating_sub(start).as_millis() as u64 }))
            }
        }
    }
}

impl Think {
    fn run(self, engine: &mut Engine, notation: Notation, job: &Control) -> Answer {
        let session = self.position.session(notation)?;
        let limits = Limits { strength: Strength::new(self.level)?, ..Limits::default() };
        let [turn, increment] = [self.time_ms, self.increment_ms].map(Duration::from_millis);
        let control = job.part(Clock { turn: Some(turn), left: self.left_ms.map(Duration::from_millis), increment });
        // A weak level must not find the results of hints and analysis in its table.
        let mut forgetful = Engine::new();
        forgetful.set_table_bytes(HANDICAPPED_TABLE_BYTES);
        let engine = if limits.strength < Strength::FULL { &mut forgetful } else { engine };
        // The levels draw on the thread's generator, which under wasm has no seed of its own.
        fastrand::seed(self.seed);
        let rng = &mut fastrand::Rng::with_seed(self.seed);
        let step = session.stage().think(engine, &limits, &control, rng, |_| {});
        Ok(match step.ok_or(GameOver)? {
            Step::Move(played) => json!({ "turn": played, "points": played.point().as_slice() }),
            Step::Action(action) => {
                let points = match &action {
                    Action::Place(points) | Action::Offer(points) => &points[..],
                    Action::Pick(point) => std::slice::from_ref(point),
                    Action::Declare(_) | Action::Swap | Action::Stay => &[],
                };
                json!({ "turn": action.to_string(), "points": points })
            }
        })
    }
}

impl Analyse {
    fn run(self, engine: &mut Engine, notation: Notation, job: &Control, news: &dyn Fn(Value)) -> Answer {
        let game = self.position.game(notation)?;
        let fifths = self.fifths.filter(|_| has_fifths(&game));
        let [lines, fifths] = [Some(self.lines), fifths].map(|count| count.map(|count| count.clamp(1, MAX_LINES)));
        let request = AnalysisRequest { lines: lines.unwrap_or(1), fifths, ..AnalysisRequest::default() };
        let to_json = |ranking: &Ranking| {
            let with_value = |ranked: &RankedMove| {
                let mut line = ranked.to_json();
                line["value"] = ranked.line.score.value().into();
                line
            };
            let lines: Value = ranking.moves.iter().map(with_value).collect();
            json!({ "lines": lines, "depth": ranking.depth, "nodes": ranking.nodes, "ms": job.elapsed().as_millis() as u64 })
        };
        let ranking = Analysis::live(engine, &game, &request, job, |ranking| news(to_json(ranking)));
        Ok(to_json(&ranking.unwrap_or_default()))
    }
}

fn review(engine: &mut Engine, record: &Record, time_ms: u64, job: &Control, news: &dyn Fn(Value)) -> Answer {
    let effort = Effort { time: Some(Duration::from_millis(time_ms)), nodes: None };
    let review = Review::of(record, effort, job, |positions| {
        let examine = |index| {
            if positions.is_first_look {
                news(json!({ "done": index, "total": positions.indices.len() }));
            }
            positions.examine(engine, index)
        };
        positions.indices.clone().map_while(examine).collect()
    })?;
    Ok(review.to_json(record))
}
