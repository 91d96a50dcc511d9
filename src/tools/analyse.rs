//! `filotto analyse`: positions, in depth.

mod findings;
mod ticker;

use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use serde_json::json;

use self::findings::Findings;
use self::ticker::Ticker;
use super::book::BookOption;
use super::game_files::{Batch, Output};
use super::interrupt;
use super::position::{Position, PositionArgs};
use crate::book::Usage;
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::Control;
use crate::study::{Analysis, AnalysisRequest, Effort};
use crate::types::{Point, Size};

const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// Analyse a position: the best lines with win rates, forbidden points, and any forced win.
///
/// Several files, --game all and --variation all give a batch of positions.
#[derive(clap::Args)]
#[command(
    visible_alias = "analyze",
    after_help = "Examples:
  filotto analyse h8 i9 i7 g9 --lines 5
  filotto analyse game.sgf --move 23 --exclude j10
  filotto analyse h8 h9 j10 i9 --fifths 5
  filotto analyse tree.sgf --variation all --json
  filotto analyse --black h8,i8,j9 --white g7,h9 --to-move white --rule standard"
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the best moves get a line
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..=Size::MAX_AREA as i64))]
    lines: u16,
    /// After four moves, rank this many fifth moves that are distinct under symmetry; after three, rank fourth moves by
    /// the last of those
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Size::MAX_AREA as i64))]
    fifths: Option<u16>,
    /// Consider only these moves
    #[arg(long, value_name = "POINTS", visible_alias = "require")]
    only: Vec<String>,
    /// Do not consider these moves
    #[arg(long, value_name = "POINTS")]
    exclude: Vec<String>,
    /// The time to think, in milliseconds; 0 is until Ctrl-C, which prints the best lines so far [default: 3000]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u64>,
    /// The positions to search; with one thread and no time limit, the result repeats exactly
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    #[command(flatten)]
    book: BookOption,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Only list the positions with their moves, to find the number of a game or a variation
    #[arg(long, conflicts_with = "json")]
    list: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let book = self.book.open()?;
        self.analyse_all(book.engine(Usage::STUDY)).and(book.finish())
    }

    fn analyse_all(&self, mut engine: Engine) -> anyhow::Result<()> {
        engine.set_threads(self.threads.into());
        let mut output = Output::Stdout;
        if !self.position.is_batch() {
            let position = self.position.position()?;
            return output.write(&self.analyse(&mut engine, &position, &interrupt::watch()?)?);
        }
        ensure!(!self.effort().is_endless(), "--time-ms 0 would never reach the second position of a batch");
        let job = interrupt::watch()?;
        let mut batch = Batch::default();
        for position in self.position.positions()? {
            ensure!(!job.must_stop(), "interrupted: the batch is not complete");
            let text = position.and_then(|found| self.analyse(&mut engine, &found, &job).context(found.title));
            if let Some(text) = batch.accept(text) {
                output.write(&if self.json || self.list { text } else { text + "\n" })?;
            }
        }
        batch.finish([output])
    }

    fn effort(&self) -> Effort {
        Effort::new(self.time_ms, self.nodes, DEFAULT_TIME)
    }

    /// What to print for a position.
    fn analyse(&self, engine: &mut Engine, position: &Position, job: &Control) -> anyhow::Result<String> {
        let Position { game, title, source } = position;
        let notation = self.position.notation();
        if self.list {
            return Ok(format!("{title}: {}\n", notation.labels(game.moves().iter().copied())));
        }
        let request = if Analysis::has_subject(game) { self.request(game)? } else { AnalysisRequest::default() };
        // A position gets the same answer in a batch as alone.
        engine.clear();
        let ticker = Ticker::new(notation);
        let analysis = &Analysis::of(engine, game, &request, self.effort(), job, |ranking| ticker.show(ranking));
        if !self.json {
            return Ok(Findings { game, title, analysis, notation }.to_string());
        }
        let mut object = analysis.to_json(game);
        if let Some(source) = source {
            object["file"] = json!(source.file);
            object["game"] = json!(source.game);
            object["variation"] = json!(source.variation);
        }
        Ok(format!("{object}\n"))
    }

    /// The search would quietly ignore a choice of moves that it cannot honour, so such a choice is refused here.
    fn request(&self, game: &Game) -> anyhow::Result<AnalysisRequest> {
        let suits_fifths = self.fifths.is_none() || Analysis::has_fifth_moves_ahead(game);
        ensure!(suits_fifths, "--fifths needs the position after three or four moves, and this has {}", game.ply());
        let label = |point| self.position.notation().label(point);
        let only = self.position.points("--only", &self.only)?;
        for &point in &only {
            game.check(point.into()).with_context(|| format!("--only {}", label(point)))?;
            ensure!(game.is_legal(point), "--only {}: the point is forbidden", label(point));
        }
        let excluded = self.position.points("--exclude", &self.exclude)?;
        for &point in &excluded {
            ensure!(game.size().contains(point), "--exclude {}: off the board", label(point));
        }
        let candidates = if only.is_empty() { game.legal_points() } else { only.clone() };
        let is_left = |point: &Point| !excluded.contains(point);
        ensure!(excluded.is_empty() || candidates.iter().any(is_left), "--exclude leaves no move to analyse");
        Ok(AnalysisRequest { lines: self.lines.into(), only, excluded, fifths: self.fifths.map(usize::from) })
    }
}
