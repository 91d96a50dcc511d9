//! The running score of a match.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Add;

use serde::Serialize;

use super::played::Played;
use super::schedule::{self, Fixture};
use super::settings::Settings;
use crate::learn::elo::Pairs;
use crate::rules::Foul;

/// One engine's results against another, or against all.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Results {
    wins: u64,
    draws: u64,
    losses: u64,
    pub pairs: Pairs,
}

pub struct Tally<'a> {
    pub settings: &'a Settings,
    pairings: Vec<[usize; 2]>,
    /// For the first engine of each pairing.
    results: BTreeMap<[usize; 2], Results>,
    /// That engine's half points in each pair of which one game is in.
    half_played: BTreeMap<u64, usize>,
    pub numbers: BTreeSet<u64>,
    /// The games that ended for each reason.
    pub reasons: BTreeMap<String, u64>,
    /// By engine's name: the games lost off the board, and those lost by a forbidden move.
    pub faults: BTreeMap<String, u64>,
    pub fouls: BTreeMap<String, u64>,
}

impl<'a> Tally<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            pairings: settings.pairings(),
            results: BTreeMap::new(),
            half_played: BTreeMap::new(),
            numbers: BTreeSet::new(),
            reasons: BTreeMap::new(),
            faults: BTreeMap::new(),
            fouls: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, game: &Played) {
        let mut pairing = Fixture::numbered(game.number, &self.pairings).seats;
        pairing.sort_unstable();
        let results = self.results.entry(pairing).or_default();
        let (half_points, count) = match game.winner_and_loser() {
            Some((winner, _)) if winner == self.settings.engines[pairing[0]].name => (2, &mut results.wins),
            Some(_) => (0, &mut results.losses),
            None => (1, &mut results.draws),
        };
        *count += 1;
        let pair = schedule::pair_of(game.number);
        match self.half_played.remove(&pair) {
            Some(earlier) => results.pairs.0[earlier + half_points] += 1,
            None => _ = self.half_played.insert(pair, half_points),
        }

        self.numbers.insert(game.number);
        *self.reasons.entry(game.reason.clone()).or_default() += 1;
        if let Some((_, loser)) = game.winner_and_loser() {
            let fouls = [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree];
            let is_foul = fouls.iter().any(|foul| foul.to_string() == game.reason);
            *self.fouls.entry(loser.to_owned()).or_default() += u64::from(is_foul);
            *self.faults.entry(loser.to_owned()).or_default() += u64::from(game.cause.is_some());
        }
    }

    pub fn between(&self, engine: usize, opponent: usize) -> Results {
        let of = |pairing| self.results.get(&pairing).copied().unwrap_or_default();
        of([engine, opponent]) + of([opponent, engine]).reversed()
    }

    pub fn against_all(&self, engine: usize) -> Results {
        (0..self.settings.engines.len())
            .map(|opponent| self.between(engine, opponent))
            .fold(Results::default(), Add::add)
    }
}

impl Results {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }

    fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins, pairs: self.pairs.reversed() }
    }
}

impl Add for Results {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pairs: self.pairs + other.pairs,
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}
