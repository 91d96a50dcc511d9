//! What a campaign remembers, as `state.json` holds it. `docs/training.md` describes the format.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::learn::elo::Pairs;
use crate::learn::player::game_rng;
use crate::learn::train::{Epoch, Means};
use crate::rules::Rule;

const VERSION: u64 = 1;
const SECONDS_PER_HOUR: f64 = 3600.0;

#[derive(Serialize, Deserialize)]
pub struct State {
    version: u64,
    seed: u32,
    /// All the games that have ever entered the window.
    pub games: u64,
    core_hours: f64,
    /// The files of games, in the order in which they arrived.
    pub files: Vec<KnownFile>,
    /// The candidates of the present round, once they are trained.
    pub untested: Vec<Standing>,
    pub rounds: Vec<Round>,
}

#[derive(Serialize, Deserialize)]
pub struct KnownFile {
    /// From the campaign's folder.
    pub name: String,
    pub bytes: u64,
    pub games: usize,
}

/// A finished round. The counts are from the start of the campaign.
#[derive(Serialize, Deserialize)]
pub struct Round {
    #[serde(rename = "round")]
    pub number: usize,
    pub games: u64,
    pub core_hours: f64,
    pub rules: Vec<Standing>,
}

/// How one rule's candidate did.
#[derive(Clone, Serialize, Deserialize)]
pub struct Standing {
    pub rule: Rule,
    pub training: Means,
    pub validation: Means,
    /// Against the best weights until then.
    pub pairs: Pairs,
    pub elo: Option<f64>,
    pub promoted: bool,
}

impl State {
    pub fn new(seed: u32) -> Self {
        Self { version: VERSION, seed, games: 0, core_hours: 0.0, files: vec![], untested: vec![], rounds: vec![] }
    }

    pub fn decode(bytes: &[u8]) -> anyhow::Result<Self> {
        let json: serde_json::Value = serde_json::from_slice(bytes).context("this is not the state of a campaign")?;
        let version = json["version"].as_u64().context("this is not the state of a campaign")?;
        ensure!(version == VERSION, "a campaign of version {version} needs a newer Filotto");
        serde_json::from_value(json).context("the state of the campaign is damaged")
    }

    /// The number of the round in progress, from 1.
    pub fn round(&self) -> usize {
        self.rounds.len() + 1
    }

    pub fn round_seed(&self) -> u32 {
        game_rng(self.seed, self.round() as u32).u32(..)
    }

    pub fn charge(&mut self, time: Duration) {
        self.core_hours += time.as_secs_f64() / SECONDS_PER_HOUR;
    }

    pub fn finish_round(&mut self, rules: Vec<Standing>) {
        self.untested.clear();
        self.rounds.push(Round { number: self.round(), games: self.games, core_hours: self.core_hours, rules });
    }
}

impl Standing {
    pub(super) fn new(epoch: &Epoch) -> Self {
        let (training, validation) = (epoch.training.means(), epoch.validation.means());
        Self { rule: epoch.weights.rule, training, validation, pairs: Pairs::default(), elo: None, promoted: false }
    }

    /// A candidate has learnt from more games than the best weights, so it takes their place unless it lost to them.
    pub(super) fn judge(&mut self, pairs: Pairs) {
        (self.pairs, self.elo) = (pairs, pairs.estimate().elo);
        self.promoted = self.elo.is_none_or(|elo| elo >= 0.0);
    }
}
