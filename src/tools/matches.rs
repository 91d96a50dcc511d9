//! `filotto match`: games between any Gomocup engines, and what their results say.

mod arbiter;
mod args;
mod book;
mod child;
mod exports;
mod fault;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod halt;
mod journal;
mod negotiation;
mod pipes;
mod played;
mod player;
mod schedule;
mod scorer;
mod settings;
mod sprt;
mod summary;
mod tally;
mod timer;
mod traffic;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use anyhow::{Context, ensure};

use self::arbiter::Arbiter;
pub use self::args::Args;
use self::book::Book;
use self::halt::Halt;
use self::schedule::Fixture;
use self::scorer::Scorer;
use self::settings::Settings;
use self::traffic::Traffic;
use super::overwrite::check_outputs;

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.check_files()?;
        if self.merge.is_empty() { self.play() } else { self.merge(&self.merge) }
    }

    fn check_files(&self) -> anyhow::Result<()> {
        let programs = self.engines.iter().filter_map(|command| Some(child::split(command).ok()?.0));
        let outputs = [&self.output.results, &self.output.sgf, &self.output.psq, &self.log];
        check_outputs(programs.chain(self.opening.openings.clone()), outputs.into_iter().flatten())?;
        // A results file only ever gains games, so the others may be merged into one of them.
        check_outputs(&self.merge, &self.output.sgf)
    }

    fn play(&self) -> anyhow::Result<()> {
        let book = Book::new(self)?;
        let settings = Settings::new(self, &book)?;
        book.warn_if_fewer_than(self.games().div_ceil(2));
        let mut scorer = Scorer::open(&settings, &self.output)?;
        let mut fixtures = schedule::fixtures(&settings, self.games(), self.shard.unwrap_or_default());
        fixtures.retain(|fixture| !scorer.has(fixture.number) && !scorer.is_decided());
        scorer.expect(fixtures.len());

        let traffic = Traffic::open(self.log.as_deref())?;
        let halt = Halt::on_interrupt().context("cannot watch for Ctrl-C")?;
        let arbiter = || Arbiter::new(&settings, &book, &traffic, &halt);
        play_all(fixtures, self.jobs.get(), arbiter, &halt, &mut scorer)?;

        let is_interrupted = halt.is_raised() && !scorer.is_decided();
        scorer.finish()?;
        let advice = if self.output.results.is_some() { "; the same command resumes the match" } else { "" };
        ensure!(!is_interrupted, "interrupted{advice}");
        Ok(())
    }

    fn merge(&self, files: &[PathBuf]) -> anyhow::Result<()> {
        let (settings, games) = journal::merge(files)?;
        let mut scorer = Scorer::open(&settings, &self.output)?;
        for game in games {
            if !scorer.has(game.number) {
                scorer.add(&game)?;
            }
        }
        scorer.warn_of_gaps();
        scorer.finish()
    }
}

/// Plays until the fixtures run out or the match is halted. Every engine is gone by the time it returns.
fn play_all<'a>(
    fixtures: Vec<Fixture>,
    jobs: usize,
    arbiter: impl Fn() -> Arbiter<'a> + Sync,
    halt: &Halt,
    scorer: &mut Scorer,
) -> anyhow::Result<()> {
    let jobs = jobs.min(fixtures.len());
    let fixtures = Mutex::new(fixtures.into_iter());
    let next = || fixtures.lock().unwrap_or_else(PoisonError::into_inner).next().filter(|_| !halt.is_raised());
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, jobs) {
            let (arbiter, next) = (&arbiter, &next);
            let worker = scope.spawn(move || {
                let mut arbiter = arbiter();
                while next().is_some_and(|fixture| sender.send(arbiter.play(fixture)).is_ok()) {}
            });
            halt.wakes(worker.thread().clone());
        }
        let mut score_games = || {
            for game in &finished {
                if let Some(game) = game? {
                    scorer.add(&game)?;
                }
                if scorer.is_decided() {
                    halt.raise();
                    break;
                }
            }
            Ok(())
        };
        score_games().inspect_err(|_| halt.raise())
    })
}
