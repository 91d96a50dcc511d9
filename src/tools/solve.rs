//! `filotto solve`: forced wins, their defences and their proofs.

mod answer;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod in_order;
mod verify;

use std::io::{self, Write};
use std::num::{NonZeroU8, NonZeroU16, NonZeroU64};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use answer::Answer;
use anyhow::{Context, ensure};
use in_order::map_in_order;

use super::game_files::{Batch, Output, game_number, is_standard_stream, read_games};
use super::options::{GameOptions, thread_pool};
use crate::pattern::Patterns;
use crate::rules::Game;
use crate::solver::{Attack, Query, Solver, Status};

/// Find forced wins by fours (VCF) or by threes and fours (VCT), and prove them.
///
/// The answer is "win", "none" (the search was exhaustive) or "unknown" (a limit came first).
#[derive(clap::Args)]
#[command(after_help = "Examples:
  filotto solve --moves \"h8 h9 i9 g7 i7 a1 j8 o15\"
  filotto solve --kind vcf --shortest --json puzzles.txt
  filotto solve puzzles.txt --proof wins.jsonl
  filotto solve --verify wins.jsonl")]
pub struct Args {
    /// Move lists, one a line, or other game files: the last position of each is solved; - is standard input
    #[arg(value_name = "FILE", required_unless_present_any = ["moves", "verify"])]
    files: Vec<PathBuf>,
    /// One position, as a move list
    #[arg(long, value_name = "LIST", conflicts_with_all = ["files", "game"])]
    moves: Option<String>,
    /// Only this game of each file, from 1
    #[arg(long, value_name = "N", value_parser = game_number)]
    game: Option<usize>,
    /// The kind of win: vcf or vct [default: vct, or vcf with --shortest]
    #[arg(long, value_name = "KIND")]
    kind: Option<Attack>,
    /// Find a shortest VCF
    #[arg(long)]
    shortest: bool,
    /// List the moves that stop the opponent's win, instead of looking for one's own
    #[arg(long, alias = "defenses", conflicts_with = "proof")]
    defences: bool,
    /// Write the proof of each win to this file
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Check the proofs in this file with the plain referee, instead of solving
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "files", "moves", "game", "kind", "shortest", "defences", "proof", "time_ms", "nodes", "rule", "size",
    ])]
    verify: Option<PathBuf>,
    /// The time for each position, or 0 for no limit [default: 10000, or no limit with --nodes]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u64>,
    /// The nodes for each position
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// The most memory for each thread's table [default: 256]
    #[arg(long, value_name = "MB")]
    memory: Option<NonZeroU16>,
    /// How many positions to work on at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
    /// Print one JSON object for each position or proof
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

/// A position to solve, and where it came from unless that is the command line.
struct Puzzle {
    name: Option<String>,
    game: Game,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let pool = thread_pool(self.threads.map(|threads| threads.get().into()))?;
        if let Some(path) = &self.verify {
            return verify::run(&pool, path, self.json);
        }
        let query = self.query()?;
        ensure!(
            !self.proof.as_deref().is_some_and(is_standard_stream),
            "--proof needs a file: the answers go to stdout"
        );
        let mut proofs = self.proof.as_deref().map(|path| Output::create(path, &self.files)).transpose()?;
        let (mut total, mut failed, mut proofs_due, mut proven) = (0, 0, 0, Batch::default());
        let memory = self.memory.map_or(Solver::DEFAULT_MEMORY, |mb| usize::from(mb.get()).saturating_mul(1 << 20));
        map_in_order(
            &pool,
            self.puzzles()?,
            || Solver::with_memory(memory),
            |solver, puzzle| puzzle.map(|puzzle| self.solve(solver, &puzzle, &query)),
            |solved| {
                total += 1;
                match solved {
                    Ok((text, proof)) => {
                        writeln!(io::stdout(), "{text}")?;
                        proofs_due += usize::from(proof.is_some());
                        let proof = proof.and_then(|proof| proven.accept(proof));
                        proofs.as_mut().zip(proof).map_or(Ok(()), |(file, proof)| file.write(&proof))
                    }
                    Err(error) => {
                        failed += 1;
                        self.report(&error)
                    }
                }
            },
        )?;
        if proofs.is_some() && proofs_due == 0 {
            eprintln!("note: there is no win, so no proof was written");
        } else if proofs.is_some() {
            proven.finish(proofs)?;
        }
        ensure!(failed == 0, "{failed} of {total} positions could not be read");
        Ok(())
    }

    fn query(&self) -> anyhow::Result<Query> {
        let attack = self.kind.unwrap_or(if self.shortest { Attack::Vcf } else { Attack::Vct });
        ensure!(attack == Attack::Vcf || !self.shortest, "--shortest is for --kind vcf");
        let time = match self.time_ms {
            None => self.nodes.is_none().then_some(Query::DEFAULT_TIME),
            Some(ms) => (ms > 0).then(|| Duration::from_millis(ms)),
        };
        Ok(Query { attack, shortest: self.shortest, time, nodes: self.nodes.map(NonZeroU64::get) })
    }

    fn puzzles(&self) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Puzzle>> + Send> {
        let typed = self.moves.as_deref().map(|moves| self.options.game_after(moves)).transpose()?;
        let filed = read_games(&self.files, self.options, None, self.game).map(|filed| {
            let filed = filed?;
            Ok(Puzzle { name: Some(filed.to_string()), game: filed.record.game().with_context(|| filed.to_string())? })
        });
        Ok(typed.map(|game| Ok(Puzzle { name: None, game })).into_iter().chain(filed))
    }

    /// The answer to print, and the line for the proof file if one is due.
    fn solve(&self, solver: &mut Solver, puzzle: &Puzzle, query: &Query) -> (String, Option<anyhow::Result<String>>) {
        let Puzzle { name, game } = puzzle;
        // A rule's tables are made on first use, which is no part of a position's time.
        Patterns::of(game.rule());
        let start = Instant::now();
        let (solution, defences) = if self.defences {
            let defences = solver.defences(game, query, || false);
            (defences.threat.clone(), Some(defences))
        } else {
            (solver.solve(game, query, || false), None)
        };
        let answer = Answer { game, query, solution: &solution, defences: defences.as_ref(), time: start.elapsed() };
        let text = if self.json { answer.to_json() } else { answer.to_text(name.as_deref()) };
        let proof = (self.proof.is_some() && solution.status == Status::Win).then(|| {
            let proof = solver.prove_solved(game, query, &solution, || false);
            Ok(proof.with_context(|| format!("no proof for {}", name.as_deref().unwrap_or("the win")))?.to_json()
                + "\n")
        });
        (text, proof)
    }

    /// In JSON a bad position keeps its line, so that answers still match the input by number.
    fn report(&self, error: &anyhow::Error) -> anyhow::Result<()> {
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::json!({"status": "error", "error": format!("{error:#}")}))?;
        }
        Ok(writeln!(io::stderr(), "error: {error:#}")?)
    }
}
