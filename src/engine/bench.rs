//! The searches whose node count is the signature of a version, on every platform.

use super::Engine;
use crate::rules::{Game, Rule};
use crate::search::{Control, Limits};
use crate::types::{Size, parse_moves};

const TABLE_BYTES: usize = 16 << 20;

/// Undecided positions from the engine's own games: the rule, the board's side and the moves.
const POSITIONS: [(Rule, usize, &str); 18] = [
    (Rule::Freestyle, 15, "n6h3i6g4f5h4h6i4j4g6g5f4"),
    (Rule::Freestyle, 15, "o13l13o11n12m11l10k11n11l12k13o10o12j10i9m10n14n13i11m12m9"),
    (Rule::Freestyle, 20, "t8s8r7p7p6o5o6n6m7n8r6r5"),
    (Rule::Freestyle, 20, "s15t12s11r12r14q13q12p15r16p14r15r17q16p16p17p13p12o18o15o16"),
    (Rule::Standard, 15, "d9e11g6f10e8f7g9g8f8e7d7f9"),
    (Rule::Standard, 15, "b9b8a9d6c10e9d11e12e11f11c11c12d12d13g10f10d8b11e13b10"),
    (Rule::Caro, 15, "i1j3j5k5k6l7l8k4j6k7m7m6"),
    (Rule::Caro, 15, "g1f2f6g5h6i5h5g6g3h7i8j7g8h8f7f5e4e6h3i3"),
    (Rule::Renju, 15, "h9g9f13e14i13c12f14d13b11f12d12g11"),
    (Rule::Renju, 15, "l9k9k13j12k14i11k11k12j10l12i12h11m12l13i10l11l14m10j13h10"),
    (Rule::Renju, 15, "c10c8c7c9g7d9e10d10d11b9f9g8d7e11e7"),
    (Rule::Renju, 15, "a8c9d7b8f9d6e7e8c7f7g6b7b6d9c8g8b11e9e11b9a9h9i10h8"),
    (Rule::Pente, 19, "g13i12f13h13g14j11i14e13h14k10l9f14"),
    (Rule::Pente, 19, "o14o15q13n13n15m16p13q12m14l14o16p17n17k12l12k13k15k11k10l11"),
    (Rule::Pente, 19, "l8j7m7k9n6k8k10k7k6o5i6l6m5l4i7"),
    (Rule::Repensi, 15, "e8g12i6k11g13i11h5j11"),
    (Rule::Repensi, 15, "b15a7h7d13a13a14i10d11i8j9g6"),
    (Rule::Repensi, 15, "l4k7m7o2o4n7n4k4k6j7l7i7m8m6"),
];

pub(crate) fn games() -> Result<Vec<Game>, Box<dyn std::error::Error + Send + Sync>> {
    let game = |(rule, side, list)| Ok(Game::from_moves(rule, Size::square(side)?, parse_moves(list)?)?);
    POSITIONS.into_iter().map(game).collect()
}

pub(crate) fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_table_bytes(TABLE_BYTES);
    engine
}

/// The nodes of a search from an empty table.
pub(crate) fn nodes(engine: &mut Engine, game: &Game, depth: u32, control: &Control) -> u64 {
    engine.clear();
    let limits = Limits { depth: Some(depth), analyse: true, ..Limits::default() };
    engine.search(game, &limits, control, |_| {}).map_or(0, |report| report.nodes)
}
