//! `filotto puzzles`: puzzles from games.

use std::num::{NonZeroU8, NonZeroU64};
use std::path::PathBuf;

use ahash::AHashSet;
use anyhow::{Context, ensure};
use serde_json::json;

use super::game_files::{FiledGame, Output, game_number, is_standard_stream, read_games};
use super::in_order::map_in_order;
use super::options::{GameOptions, NotationOption, print_line, thread_pool};
use super::{drawing, interrupt, progress};
use crate::record::Format;
use crate::solver::{Attack, Solver};
use crate::study::{Effort, Puzzle, PuzzleFinder, Task};

const SOLVER_BYTES: usize = 64 << 20;

/// Find puzzles in games: forced wins with a single first move, and threats with a single defence.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  filotto puzzles games.sgf
  filotto puzzles round1/*.psq --kind vcf --task win --sgf puzzles.sgf")]
pub struct Args {
    /// Game files in any format that convert reads; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only this game of each file, from 1
    #[arg(long, value_name = "N", value_parser = game_number)]
    game: Option<usize>,
    /// The widest kind of win: vcf, vct, threats or any
    #[arg(long, value_name = "KIND", default_value = "threats")]
    kind: Attack,
    /// Only puzzles that ask for this: win or defend [default: both]
    #[arg(long, value_name = "TASK", value_parser = task)]
    task: Option<Task>,
    /// The fewest moves of the attacker, the winning one included
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_moves: usize,
    /// The nodes for each search. More of them find longer puzzles
    #[arg(long, value_name = "N", default_value = "20000")]
    nodes: NonZeroU64,
    /// How many games to work on at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
    /// Print one JSON object a puzzle instead of text
    #[arg(long)]
    json: bool,
    /// Also write the puzzles as SGF, each with its solution as a tree; - prints it instead of the text
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
    #[command(flatten)]
    notation: NotationOption,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let prints_sgf = self.sgf.as_deref().is_some_and(is_standard_stream);
        ensure!(!(prints_sgf && self.json), "--json and --sgf - would both go to stdout: give --sgf a file");
        let job = &interrupt::watch()?;
        let mut sgf = self.sgf.as_deref().map(|path| Output::create(path, &self.files)).transpose()?;
        let effort = Effort { time: None, nodes: Some(self.nodes.get()) };
        let find = |solver: &mut Solver, filed: anyhow::Result<FiledGame>| {
            let filed = filed?;
            let game = filed.record.game().with_context(|| filed.to_string())?;
            let mut finder =
                PuzzleFinder { solver, widest: self.kind, least_moves: self.min_moves, task: self.task, effort, job };
            anyhow::Ok((finder.in_game(&game), filed))
        };
        let games = read_games(&self.files, self.options, self.notation.chosen, self.game);
        let bar = progress::bar(0, "games");
        let mut seen = AHashSet::new();
        let mut failed = 0;
        map_in_order(
            &thread_pool(self.threads.map(|threads| threads.get().into()))?,
            games.take_while(|_| !job.must_stop()).inspect(|_| bar.inc_length(1)),
            || Solver::with_memory(SOLVER_BYTES),
            find,
            |found| {
                bar.inc(1);
                let (puzzles, filed) = match found {
                    Ok(found) => found,
                    Err(error) => {
                        failed += 1;
                        bar.suspend(|| eprintln!("error: {error:#}"));
                        return Ok(());
                    }
                };
                for puzzle in puzzles.iter().filter(|puzzle| seen.insert(puzzle.likeness())) {
                    if let Some(sgf) = &mut sgf {
                        bar.suspend(|| sgf.write(&to_sgf(puzzle, &filed)?))?;
                    }
                    if !prints_sgf {
                        bar.suspend(|| print_line(self.describe(puzzle, &filed)))?;
                    }
                }
                Ok(())
            },
        )?;
        bar.finish_and_clear();
        if seen.is_empty() {
            eprintln!("note: no puzzle was found{}", if sgf.is_some() { ", so no SGF was written" } else { "" });
        } else {
            sgf.map_or(Ok(()), Output::finish)?;
        }
        ensure!(!job.must_stop(), "interrupted: what was finished has been written");
        ensure!(failed == 0, "{failed} of {} games could not be read", bar.position());
        Ok(())
    }

    fn describe(&self, puzzle: &Puzzle, filed: &FiledGame) -> String {
        if self.json {
            let mut object = puzzle.to_json();
            object["file"] = json!(filed.file);
            object["game"] = json!(filed.number);
            return object.to_string();
        }
        let notation = self.notation.get();
        let board = drawing::board(&puzzle.game, &[], notation);
        let captures = puzzle.game.rule().has_captures().then(|| drawing::status(&puzzle.game, notation) + "\n");
        let solution = notation.labels(puzzle.line().iter().copied());
        let (source, question) = (source(puzzle, filed), puzzle.question(notation));
        format!("{source}\n{board}{}{question}\nSolution: {solution}\n", captures.unwrap_or_default())
    }
}

fn source(puzzle: &Puzzle, filed: &FiledGame) -> String {
    match puzzle.game.moves().len() {
        0 => filed.to_string(),
        moves => format!("{filed}, after move {moves}"),
    }
}

fn to_sgf(puzzle: &Puzzle, filed: &FiledGame) -> anyhow::Result<String> {
    let mut record = puzzle.to_record();
    record.info = filed.record.info.clone();
    record.info.name = source(puzzle, filed);
    record.info.result = None;
    record.info.reason.clear();
    record.to_text(Format::Sgf).with_context(|| filed.to_string())
}

fn task(text: &str) -> Result<Task, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "win" => Ok(Task::Win),
        "defend" | "defence" | "defense" => Ok(Task::Defend),
        _ => Err("write win or defend"),
    }
}
