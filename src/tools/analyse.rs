//! `filotto analyse`: one position, in depth.

mod findings;
mod position;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;

use self::findings::Findings;
use self::position::PositionArgs;
use super::interrupt;
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::Limits;
use crate::study::{Analysis, Effort};
use crate::types::{Point, Size};

const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// Analyse a position: the best lines with win rates, forbidden points, and any forced win.
#[derive(clap::Args)]
#[command(
    visible_alias = "analyze",
    after_help = "Examples:
  filotto analyse h8 i9 i7 g9 --lines 5
  filotto analyse game.sgf --move 23 --exclude j10
  filotto analyse --black h8,i8,j9 --white g7,h9 --to-move white --rule standard"
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the best moves get a line
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..=Size::MAX_AREA as i64))]
    lines: u16,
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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (game, title) = self.position.game()?;
        let limits = if Analysis::has_subject(&game) { self.limits(&game)? } else { Limits::default() };
        let effort = Effort::new(self.time_ms, self.nodes, DEFAULT_TIME);
        let mut engine = Engine::new();
        engine.set_threads(self.threads.into());
        let analysis = &Analysis::of(&mut engine, &game, &limits, effort, &interrupt::watch()?, |_| {});
        let text = if self.json {
            format!("{}\n", analysis.to_json(&game))
        } else {
            Findings { game: &game, title: &title, analysis, notation: self.position.notation() }.to_string()
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    /// The search would quietly ignore a choice of moves that it cannot honour, so such a choice is refused here.
    fn limits(&self, game: &Game) -> anyhow::Result<Limits> {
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
        Ok(Limits { lines: self.lines.into(), only, excluded, ..Limits::default() })
    }
}
