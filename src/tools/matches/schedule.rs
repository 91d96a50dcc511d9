//! Who plays whom, from which opening. A game's number alone decides both, so a match can be split and extended.

use super::settings::Settings;
use crate::tools::options::Shard;

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From one. Games 1 and 2 are a pair, then 3 and 4, and so on.
    pub number: u64,
    /// Every pairing plays one pair a round, all from the same opening. From zero.
    pub round: u64,
    /// The engines, as indices. The first has Black, or begins the opening procedure.
    pub seats: [usize; 2],
}

impl Fixture {
    /// The game with this number, from one.
    pub fn numbered(number: u64, pairings: &[[usize; 2]]) -> Self {
        let (pair, count) = (pair_of(number), pairings.len() as u64);
        let [first, second] = pairings[(pair % count) as usize];
        let seats = if number.is_multiple_of(2) { [second, first] } else { [first, second] };
        Self { number, round: pair / count, seats }
    }
}

/// The pair, from zero, that a game belongs to.
pub fn pair_of(number: u64) -> u64 {
    (number - 1) / 2
}

/// One shard's part of a match of `games` games a pairing. No pair is split between shards.
pub fn fixtures(settings: &Settings, games: u32, shard: Shard) -> Vec<Fixture> {
    let (pairings, games) = (settings.pairings(), u64::from(games));
    (1..=games.next_multiple_of(2) * pairings.len() as u64)
        .filter(|&number| shard.owns(pair_of(number)))
        .map(|number| Fixture::numbered(number, &pairings))
        .filter(|fixture| 2 * fixture.round + (fixture.number - 1) % 2 < games)
        .collect()
}
