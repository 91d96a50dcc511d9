//! `filotto solve`: forced wins, their defences and their proofs.

mod answer;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod verify;

use std::io::{self, Write};
use std::num::{NonZeroU8, NonZeroU16, NonZeroU64};
use std::path::PathBuf;
use std::time::Instant;

use answer::{Answer, Found};
use anyhow::{Context, ensure};

use super::game_files::{Batch, Output, game_number, is_standard_stream, read_games};
use super::in_order::map_in_order;
use super::interrupt;
use super::options::{GameOptions, NotationOption, thread_pool};
use super::position::names_file;
use super::setup::SetupArgs;
use crate::eval::Weights;
use crate::pattern::Patterns;
use crate::rules::Game;
use crate::solver::{Attack, Query, Solver, Status};
use crate::study::Effort;

/// Find forced wins, and prove them.
///
/// The answer is "win", "none" (the search was exhaustive) or "unknown" (a limit came first).
#[derive(clap::Args)]
#[command(after_help = "Examples:
  filotto solve h8 h9 i9 g7 i7 a1 j8 o15
  filotto solve game.sgf --move 30 --all
  filotto solve --kind vcf --shortest --json puzzles.txt
  filotto solve puzzles.sgf --kind any --proof wins.jsonl
  filotto solve --verify wins.jsonl")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// A move list, or game files: the last position of each game is solved; - is standard input
    #[arg(value_name = "MOVES|FILE", required_unless_present_any = ["moves", "verify", "black", "white"])]
    files: Vec<PathBuf>,
    /// One position, as a move list
    #[arg(long, value_name = "LIST", conflicts_with_all = ["files", "game"])]
    moves: Option<String>,
    /// Only this game of each file, from 1
    #[arg(long, value_name = "N", value_parser = game_number)]
    game: Option<usize>,
    #[command(flatten)]
    setup: SetupArgs,
    /// The kind of win: vcf (fours), vct (and threes), threats (and moves that threaten a VCF) or any (and quiet moves)
    /// [default: vct, then threats]
    #[arg(long, value_name = "KIND")]
    kind: Option<Attack>,
    /// Find a shortest win. With no --kind, that is a shortest VCF if there is any
    #[arg(long)]
    shortest: bool,
    /// List every first move that wins
    #[arg(long, conflicts_with = "defences")]
    all: bool,
    /// List the moves that stop the opponent's win, instead of looking for one's own
    #[arg(long, alias = "defenses", conflicts_with = "proof")]
    defences: bool,
    /// Write the proof of each win to this file
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Check the proofs in this file with the plain referee, instead of solving
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "files", "moves", "game", "kind", "shortest", "all", "defences", "proof", "time_ms", "nodes", "rule", "size",
        "after_move", "then", "black", "white", "to_move", "captures",
    ])]
    verify: Option<PathBuf>,
    /// With --verify: play out each defence by itself, however long that takes
    #[arg(long, requires = "verify", conflicts_with_all = ["files", "moves", "black", "white"])]
    in_full: bool,
    /// The time for each position, or 0 for no limit [default: 10000, or no limit with --nodes]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u64>,
    /// The nodes for each position
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// The most memory for each thread's search [default: 256]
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
    #[command(flatten)]
    notation: NotationOption,
}

/// A position to solve, and where it came from unless that is the command line.
struct Position {
    name: Option<String>,
    game: Game,
}

/// The answer to print, and the line for the proof file if one is due.
struct Solved {
    text: String,
    status: Status,
    proof: Option<anyhow::Result<String>>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let pool = thread_pool(self.threads.map(|threads| threads.get().into()))?;
        if let Some(path) = &self.verify {
            let manner = verify::Manner { as_json: self.json, in_full: self.in_full, notation: self.notation.get() };
            return verify::run(&pool, path, manner);
        }
        let typed = self.typed_position()?;
        let files = if typed.is_some() { &[] } else { &self.files[..] };
        ensure!(
            !self.proof.as_deref().is_some_and(is_standard_stream),
            "--proof needs a file: the answers go to stdout"
        );
        interrupt::watch()?;
        let mut proofs = self.proof.as_deref().map(|path| Output::create(path, files)).transpose()?;
        let mut proven = Batch::default();
        let (mut total, mut failed, mut won, mut unknown) = (0, 0, 0, 0);
        let memory = self.memory.map_or(Solver::DEFAULT_MEMORY, |mb| usize::from(mb.get()).saturating_mul(1 << 20));
        map_in_order(
            &pool,
            typed.map(Ok).into_iter().chain(self.filed_positions(files)).take_while(|_| !interrupt::has_come()),
            || Solver::with_memory(memory),
            |solver, position| position.map(|position| self.solve(solver, &position)),
            |solved| {
                total += 1;
                let Solved { text, status, proof } = match solved {
                    Ok(solved) => solved,
                    Err(error) => {
                        failed += 1;
                        return self.report(&error);
                    }
                };
                writeln!(io::stdout(), "{text}")?;
                won += usize::from(status == Status::Win);
                unknown += usize::from(status == Status::Unknown);
                let proof = proof.and_then(|proof| proven.accept(proof));
                proofs.as_mut().zip(proof).map_or(Ok(()), |(file, proof)| file.write(&proof))
            },
        )?;
        if proofs.is_some() && won > 0 {
            proven.finish(proofs)?;
        } else if proofs.is_some() {
            let is_settled = unknown + failed == 0 && !interrupt::has_come();
            let cause = if is_settled { "there is no win of this kind" } else { "no win was found" };
            eprintln!("note: {cause}, so no proof was written");
        }
        ensure!(!interrupt::has_come(), "interrupted: what was finished has been written");
        ensure!(failed == 0, "{failed} of {total} positions could not be read");
        Ok(())
    }

    /// The position on the command line, unless that names files. Words are moves if they read as such and name none.
    fn typed_position(&self) -> anyhow::Result<Option<Position>> {
        let words = self.files.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let is_file = |word: &PathBuf| word.is_file() || names_file(word, self.notation.get());
        let begins_with_move = |word: &PathBuf| self.notation.get().parse_moves(&word.to_string_lossy()).is_ok();
        if self.files.iter().any(is_file) || !self.files.first().is_none_or(begins_with_move) {
            self.setup.check_unused()?;
            return Ok(None);
        }
        ensure!(self.game.is_none(), "--game needs a file");
        let game = self.setup.game(self.options, self.notation, self.moves.as_ref().unwrap_or(&words))?;
        Ok(Some(Position { name: None, game: self.setup.moved_on(game, self.notation)? }))
    }

    fn filed_positions(&self, files: &[PathBuf]) -> impl Iterator<Item = anyhow::Result<Position>> + Send {
        read_games(files, self.options, self.notation.chosen, self.game).map(|filed| {
            let filed = filed?;
            let game =
                filed.record.game().map_err(Into::into).and_then(|game| self.setup.moved_on(game, self.notation));
            Ok(Position { name: Some(filed.to_string()), game: game.with_context(|| filed.to_string())? })
        })
    }

    /// The kinds to ask about, each only if there is none of the one before. A search tries the narrower kinds anyway,
    /// but the shortest win and the lists of moves depend on the kind.
    fn kinds(&self) -> Vec<Attack> {
        match self.kind {
            Some(kind) => vec![kind],
            None if self.shortest => vec![Attack::Vcf, Attack::Threats],
            None if self.defences => vec![Attack::Vct, Attack::Threats],
            None => vec![Attack::Threats],
        }
    }

    fn solve(&self, solver: &mut Solver, Position { name, game }: &Position) -> Solved {
        // A rule's tables and weights are made ready on first use, which is no part of a position's time.
        Patterns::of(game.rule());
        if self.kind != Some(Attack::Vcf) {
            Weights::built_in(game.rule());
        }
        let start = Instant::now();
        let Effort { time, nodes } = Effort::new(self.time_ms, self.nodes.map(NonZeroU64::get), Query::DEFAULT_TIME);
        let mut kinds = self.kinds().into_iter().peekable();
        let mut query = Query { shortest: self.shortest, time, nodes, ..Query::new(Attack::Vcf) };
        let mut spent = 0;
        let found = loop {
            query.attack = kinds.next().unwrap_or(query.attack);
            let found = if self.defences {
                Found::Defences(solver.defences(game, &query, interrupt::has_come))
            } else if self.all {
                Found::FirstMoves(solver.first_moves(game, &query, interrupt::has_come))
            } else {
                Found::Win(solver.solve(game, &query, interrupt::has_come))
            };
            spent += found.nodes();
            if found.solution().status != Status::None || kinds.peek().is_none() {
                break found;
            }
            query.time = time.map(|time| time.saturating_sub(start.elapsed()));
            query.nodes = nodes.map(|nodes| nodes.saturating_sub(spent));
        };
        let notation = self.notation.get();
        let answer = Answer { game, query: &query, found: &found, nodes: spent, time: start.elapsed(), notation };
        let text = if self.json { answer.to_json() } else { answer.to_text(name.as_deref()) };
        let status = found.solution().status;
        let proof = (self.proof.is_some() && status == Status::Win).then(|| {
            let proof = solver.proof_of(game, query.attack, found.solution());
            let place = name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            Ok(proof.with_context(|| format!("{place}the win stands, but its proof cannot be written"))?.to_json()
                + "\n")
        });
        Solved { text, status, proof }
    }

    /// In JSON a bad position keeps its line, so that answers still match the input by number.
    fn report(&self, error: &anyhow::Error) -> anyhow::Result<()> {
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::json!({"status": "error", "error": format!("{error:#}")}))?;
        }
        Ok(writeln!(io::stderr(), "error: {error:#}")?)
    }
}
