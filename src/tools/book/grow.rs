//! `filotto book grow`.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use serde_json::json;

use super::{BookFile, show};
use crate::book::{Book, Growth, Job};
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Clock, Control, Report};
use crate::solver::Solver;
use crate::study::Analysis;
use crate::tools::options::{Shard, print_line};
use crate::tools::position::PositionArgs;
use crate::tools::{interrupt, progress};

const SOLVER_BYTES: usize = 32 << 20;
/// Room for the deepest line of forcing moves.
const STACK_BYTES: usize = 32 << 20;

/// Search the lines that both sides would choose, below a position.
///
/// Each position is kept as soon as it is finished, so the command may be stopped or killed, and given again.
#[derive(clap::Args)]
#[command(
    mut_args(crate::tools::options::with_defaults_from_files),
    after_help = "Examples:
  filotto book grow --book my.book h8 h9 j10 --minutes 60
  parallel filotto book grow --book part{}.book --shard {}/4 --positions 5000 h8 i9 j10 ::: 1 2 3 4"
)]
pub struct Args {
    #[command(flatten)]
    book: BookFile,
    /// The nodes of each search
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..1 << 48))]
    nodes: u64,
    /// Stop when this many positions have been added [default: go on until Ctrl-C]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    positions: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    minutes: Option<u32>,
    /// The searches at once [default: one for each core]
    #[arg(long, alias = "jobs", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Grow only the I-th of N shares of the lines; import joins the books of the shards
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// Print one JSON object at the end
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let game = self.position.position()?.game;
        ensure!(Analysis::has_subject(&game), "the game is over, so there is nothing to grow");
        let mut book = self.book.open()?;
        let clock = self.minutes.map(|minutes| Clock::per_move(Duration::from_mins(minutes.into())));
        let control = interrupt::watch()?.part(clock.unwrap_or_default());
        book.add_line(&game).with_context(|| self.book.name())?;
        let added = self.grow(&mut book, &game, &control).with_context(|| self.book.name())?;
        let page = book.look_up(&game).with_context(|| self.book.name())?;
        if self.json {
            let mut object = page.to_json();
            object["added"] = json!(added);
            return print_line(object);
        }
        let notation = self.position.notation();
        let best = page.moves.first().and_then(|best| Some((notation.label(best.played), show::describe(best.value?))));
        let best = best.map(|(label, value)| format!("; the best move is {label}: {value}")).unwrap_or_default();
        print_line(format!("{}: new positions: {added}{best}", self.book.name()))
    }

    /// This thread chooses the jobs and keeps their results, and the others search.
    fn grow(&self, book: &mut Book, game: &Game, control: &Control) -> anyhow::Result<u64> {
        let threads = self.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from);
        let mut growth = Growth::new(game.clone(), self.nodes, threads, self.shard.index_and_count());
        let bar = self.positions.map_or_else(progress::spinner, |count| progress::bar(count, "positions"));
        let (give, jobs) = mpsc::channel::<Job>();
        let (hand_in, results) = mpsc::channel::<(Job, Option<Report>)>();
        let jobs = &Mutex::new(jobs);
        thread::scope(|scope| {
            for hand_in in vec![hand_in; threads] {
                let work = move || {
                    let (mut engine, mut solver) = (Engine::new(), Solver::with_memory(SOLVER_BYTES));
                    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv();
                    while let Ok(job) = next() {
                        let report = job.run(&mut engine, &mut solver, control);
                        _ = hand_in.send((job, report));
                    }
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            }
            let (give, mut added, mut running) = (give, 0, 0);
            let mut direct = || loop {
                while running < threads as u64
                    && self.positions.is_none_or(|wanted| added + running < wanted)
                    && !control.must_stop()
                    && let Some(job) = growth.next_job(book)?
                {
                    let line = self.position.notation().labels(job.line().iter().copied());
                    bar.set_message(if self.positions.is_some() { line } else { format!("{added} positions  {line}") });
                    give.send(job)?;
                    running += 1;
                }
                if running == 0 {
                    return anyhow::Ok(added);
                }
                let (job, report) = results.recv()?;
                running -= 1;
                if let Some(report) = report {
                    added += u64::from(growth.finish(book, job, &report)?);
                    bar.set_position(added);
                }
            };
            let outcome = direct();
            control.stop();
            bar.finish_and_clear();
            outcome
        })
    }
}
