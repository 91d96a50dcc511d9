//! `filotto learn`: self-play, training, testing and promotion, for as long as it is left to run.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::value_parser;
use indicatif::ProgressBar;

use super::options::{fraction, print_line, thread_pool};
use super::progress;
use crate::learn::campaign::{Campaign, Mix, Observer, Plan, Round, Standing};

const EXAMPLES: &str = "\
Examples:
  filotto learn --dir campaign
  filotto learn --dir campaign --mix renju --core-hours 8

The strongest weights so far are in DIR/best. Files of games from `filotto selfplay` that are put into DIR, with names
that end in .games, join the next round's training.";

/// Make the engine stronger: play, train, test and promote, round after round.
///
/// It runs until it is stopped. Run the same command again to continue after a kill.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The campaign's folder, to create or continue.
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
    /// The games to play, with commas between, each as `RULE:SIZE=SHARE`. The size and the share may be left out.
    #[arg(
        long,
        value_name = "LIST",
        default_value = "freestyle:20=5,freestyle:15=2,standard=2,caro=3,renju=4,pente=2,repensi=2"
    )]
    mix: Mix,
    /// Stop once the folder has this many rounds.
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Start no round once the campaign has used this much processor time.
    #[arg(long, value_name = "X", value_parser = hours)]
    core_hours: Option<f64>,
    /// The self-play games of each round.
    #[arg(long, value_name = "N", default_value_t = 60_000, value_parser = value_parser!(u32).range(..=10_000_000))]
    games: u32,
    /// The games in which each rule's candidate meets its best weights. With none, every candidate is promoted.
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(..=1_000_000))]
    test_games: u32,
    /// The most games to keep and train on. A million take about 1.5 GB of memory and 450 MB of disk.
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u32).range(1..))]
    window: u32,
    /// The games that a round trains on, for each new one.
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u16).range(1..))]
    reuse: u16,
    /// The nodes searched for each move.
    #[arg(long, value_name = "N", default_value_t = 250)]
    nodes: u64,
    /// The first step size of each round's training [default: 0.002 for a window of a million games, and less for a
    /// smaller one]
    #[arg(long, value_name = "X", value_parser = fraction)]
    rate: Option<f32>,
    /// New campaigns with different seeds play different games [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print a JSON object for each round.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        thread_pool(self.threads)?.install(|| self.learn())
    }

    fn learn(&self) -> anyhow::Result<()> {
        let Self { games, test_games, nodes, rate, .. } = *self;
        let (mix, window, reuse) = (self.mix.clone(), self.window as usize, self.reuse.into());
        let plan = Plan { mix, games, test_games, window, reuse, nodes, rate };
        let terminal = Terminal(Mutex::new(ProgressBar::hidden()));
        let mut campaign = Campaign::open(&self.dir, plan, self.seed.unwrap_or_else(|| fastrand::u32(..)), &terminal)?;
        while !self.is_finished(campaign.rounds()) {
            let round = campaign.run_round();
            terminal.bar().finish_and_clear();
            print_line(if self.json { serde_json::to_string(round?)? } else { describe(round?) })?;
        }
        if self.json {
            Ok(())
        } else {
            print_line(format!("The best weights are in {}.", self.dir.join("best").display()))
        }
    }

    fn is_finished(&self, rounds: &[Round]) -> bool {
        let used = rounds.last().map_or(0.0, |round| round.core_hours);
        self.rounds.is_some_and(|limit| rounds.len() >= limit) || self.core_hours.is_some_and(|limit| used >= limit)
    }
}

fn hours(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|hours| *hours >= 0.0).ok_or("write a number of hours, such as 2.5")
}

fn describe(Round { number, games, core_hours, rules }: &Round) -> String {
    let line = |Standing { rule, validation, pairs, promoted, .. }: &Standing| {
        let verdict = if *promoted { "promoted" } else { "not promoted" };
        let losses = format!("value loss {:.4}, policy loss {:.3}", validation.value, validation.policy);
        format!("\n  {rule:10} {losses}; Elo {} in {} games; {verdict}", pairs.estimate(), 2 * pairs.count())
    };
    format!(
        "Round {number}: {games} games and {core_hours:.2} core-hours so far{}",
        rules.iter().map(line).collect::<String>()
    )
}

/// Shows each step as a progress bar.
struct Terminal(Mutex<ProgressBar>);

impl Terminal {
    fn bar(&self) -> MutexGuard<'_, ProgressBar> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Terminal {
    fn begin(&self, step: String, total: u64, unit: &str) {
        log::info!("{step}: {total} {unit}");
        let mut bar = self.bar();
        bar.finish_and_clear();
        *bar = progress::bar(total, unit).with_message(step);
    }

    fn advance(&self) {
        self.bar().inc(1);
    }

    fn warn(&self, warning: &anyhow::Error) {
        self.bar().suspend(|| eprintln!("warning: {warning:#}"));
    }
}
