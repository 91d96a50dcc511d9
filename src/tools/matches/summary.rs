//! The standings at the end of a match, as a cross table or as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::sprt::Sprt;
use super::tally::{Results, Tally};
use crate::learn::elo::Estimate;
use crate::rules::Rule;
use crate::types::Size;

#[derive(Serialize)]
pub struct Summary<'a> {
    rule: Rule,
    size: Size,
    tolerance_ms: u32,
    games: usize,
    /// The first engine's, against all.
    #[serde(flatten)]
    first: Performance,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Sprt>,
    reasons: &'a BTreeMap<String, u64>,
    engines: Vec<Standing<'a>>,
}

#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    #[serde(flatten)]
    overall: Performance,
    faults: u64,
    fouls: u64,
    /// In the order of the engines, with nothing for those not met.
    against: Vec<Option<Performance>>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Performance {
    #[serde(flatten)]
    results: Results,
    score: Option<f64>,
    #[serde(flatten)]
    estimate: Estimate,
}

impl<'a> Summary<'a> {
    pub fn new(tally: &'a Tally, sprt: Option<Sprt>) -> Self {
        let settings = tally.settings;
        let standing = |index: usize| {
            let name = settings.engines[index].name.as_str();
            let against = (0..settings.engines.len()).map(|opponent| tally.between(index, opponent));
            Standing {
                name,
                overall: tally.against_all(index).into(),
                faults: tally.faults.get(name).copied().unwrap_or(0),
                fouls: tally.fouls.get(name).copied().unwrap_or(0),
                against: against.map(|results| (results.games() > 0).then(|| results.into())).collect(),
            }
        };
        Self {
            rule: settings.rule,
            size: settings.size,
            tolerance_ms: settings.tolerance_ms,
            games: tally.numbers.len(),
            first: tally.against_all(0).into(),
            sprt,
            reasons: &tally.reasons,
            engines: (0..settings.engines.len()).map(standing).collect(),
        }
    }

    fn cross_table(&self) -> Vec<Vec<String>> {
        let titles = ["", "Score", "Elo", "Faults", "Fouls"].map(str::to_owned).into_iter();
        let heading = titles.chain(self.engines.iter().map(|opponent| format!("v {}", opponent.name))).collect();
        let row = |Standing { name, overall, faults, fouls, against }: &Standing| {
            let totals: [&dyn fmt::Display; _] = [name, &overall.percentage(), &overall.estimate, faults, fouls];
            let meetings = against.iter().map(|met| met.map(|met| met.results.to_string()).unwrap_or_default());
            totals.map(ToString::to_string).into_iter().chain(meetings).collect()
        };
        [heading].into_iter().chain(self.engines.iter().map(row)).collect()
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, size, games, tolerance_ms, .. } = self;
        writeln!(f, "{rule} {size}, {games} games, clocks with a tolerance of {tolerance_ms} ms\n")?;
        let table = self.cross_table();
        let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        for row in &table {
            let cells: Vec<_> = (0..row.len()).map(|column| format!("{:1$}", row[column], width(column))).collect();
            writeln!(f, "{}", cells.join("  ").trim_end())?;
        }
        writeln!(f)?;
        if !self.reasons.is_empty() {
            let reasons: Vec<_> = self.reasons.iter().map(|(reason, games)| format!("{reason} {games}")).collect();
            writeln!(f, "Ended by: {}", reasons.join(", "))?;
        }
        write!(f, "{}: {}", self.engines[0].name, self.first)?;
        self.sprt.map_or(Ok(()), |sprt| write!(f, "\n{sprt}"))
    }
}

impl Performance {
    fn percentage(&self) -> String {
        self.score.map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score))
    }
}

impl From<Results> for Performance {
    fn from(results: Results) -> Self {
        Self { results, score: results.score(), estimate: results.pairs.estimate() }
    }
}

impl fmt::Display for Performance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, Elo {}", self.results, self.percentage(), self.estimate)?;
        match self.results.games() - 2 * self.results.pairs.count() {
            0 => Ok(()),
            unpaired => write!(f, " without {unpaired} unpaired"),
        }
    }
}
