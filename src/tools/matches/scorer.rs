//! Where a finished game goes: to the disk first, then into the score and onto the screen.

use std::io::{self, Write};

use anyhow::ensure;
use indicatif::ProgressBar;
use serde::Serialize;

use super::args::OutputArgs;
use super::exports::Exports;
use super::journal::Journal;
use super::played::Played;
use super::settings::Settings;
use super::sprt::Sprt;
use super::summary::{Performance, Summary};
use super::tally::Tally;
use crate::tools::progress;

pub struct Scorer<'a> {
    json: bool,
    journal: Option<Journal>,
    exports: Exports<'a>,
    tally: Tally<'a>,
    sprt: Option<Sprt>,
    bar: ProgressBar,
}

impl<'a> Scorer<'a> {
    /// Takes up the games that the results file already holds.
    pub fn open(settings: &'a Settings, output: &OutputArgs) -> anyhow::Result<Self> {
        ensure!(output.sprt.is_none() || settings.engines.len() == 2, "--sprt compares exactly two engines");
        let (journal, earlier) = output.results.as_ref().map(|path| Journal::open(path, settings)).transpose()?.unzip();
        let earlier = earlier.unwrap_or_default();
        let mut scorer = Self {
            json: output.json,
            journal,
            exports: Exports::open(settings, output, &earlier)?,
            tally: Tally::new(settings),
            sprt: output.sprt.map(|bounds| Sprt::new(bounds, output.alpha, output.beta)),
            bar: ProgressBar::hidden(),
        };
        for game in &earlier {
            if !scorer.has(game.number) {
                scorer.count(game)?;
            }
        }
        Ok(scorer)
    }

    /// Shows progress towards this many more games.
    pub fn expect(&mut self, games: usize) {
        let done = self.tally.numbers.len() as u64;
        self.bar = progress::bar(done + games as u64, "games").with_position(done);
        self.bar.reset_eta();
        self.bar.tick();
    }

    pub fn has(&self, game_number: u64) -> bool {
        self.tally.numbers.contains(&game_number)
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.is_decided())
    }

    pub fn add(&mut self, game: &Played) -> anyhow::Result<()> {
        if let Some(journal) = &mut self.journal {
            journal.append(game)?;
        }
        self.exports.add(game)?;
        self.count(game)?;
        // A narrow terminal cuts off the end, so the figure that decides a test comes first.
        let test = self.sprt.map(|sprt| format!("LLR {:.2}, ", sprt.llr)).unwrap_or_default();
        self.bar.set_message(format!("{test}{}", Performance::from(self.tally.against_all(0))));
        self.bar.inc(1);
        Ok(())
    }

    /// Says if games are missing from the middle, as they are when a shard's file was left out.
    pub fn warn_of_gaps(&self) {
        let numbers = &self.tally.numbers;
        if let Some(&last) = numbers.last().filter(|&&last| last > numbers.len() as u64) {
            eprintln!("warning: {} of games 1 to {last} are missing", last - numbers.len() as u64);
        }
    }

    /// Prints the summary.
    pub fn finish(self) -> anyhow::Result<()> {
        #[derive(Serialize)]
        struct LastObject<'a> {
            summary: Summary<'a>,
        }

        self.bar.finish_and_clear();
        let summary = Summary::new(&self.tally, self.sprt);
        self.print(&if self.json { serde_json::to_string(&LastObject { summary })? } else { summary.to_string() })
    }

    fn count(&mut self, game: &Played) -> anyhow::Result<()> {
        self.tally.add(game);
        if let Some(sprt) = &mut self.sprt {
            sprt.update(self.tally.against_all(0).pairs);
        }
        if self.json {
            self.print(&serde_json::to_string(game)?)?;
        } else if let (Some(cause), Some((_, loser))) = (&game.cause, game.winner_and_loser()) {
            self.print(&format!("Game {}: {loser} loses ({}): {cause}", game.number, game.reason))?;
        }
        Ok(())
    }

    fn print(&self, text: &str) -> anyhow::Result<()> {
        Ok(self.bar.suspend(|| writeln!(io::stdout(), "{text}"))?)
    }
}
