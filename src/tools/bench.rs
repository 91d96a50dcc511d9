//! `filotto bench`: speed, and a node count that changes whenever the search or the evaluation does.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::options::print_line;
use crate::board::{Board, Mechanics, with_mechanics};
use crate::engine::Engine;
use crate::rules::{Game, Rule};
use crate::search::{Control, Limits};
use crate::types::{Point, Size, parse_moves};

const TABLE_BYTES: usize = 16 << 20;
/// Each position's moves are made and taken back this many times, for each ply of the depth.
const REPLAYS_PER_DEPTH: u32 = 1000;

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

/// Measure speed, and print the node count that identifies this version's search.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  filotto bench\n  filotto bench --rule pente --threads 2 --json")]
pub struct Args {
    /// Use only this rule's positions.
    #[arg(long, value_name = "NAME")]
    rule: Option<Rule>,
    /// Use only the positions on this board.
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Search each position to this depth.
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..100))]
    depth: u32,
    /// The search threads. With more than one, the node count varies.
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Print one JSON object.
    #[arg(long)]
    json: bool,
}

/// A count of things done, and the time that they took.
#[derive(Default)]
struct Rate {
    count: u64,
    time: Duration,
}

impl Rate {
    fn measure(&mut self, work: impl FnOnce() -> u64) {
        let started = Instant::now();
        self.count += work();
        self.time += started.elapsed();
    }

    fn per_second(&self) -> u64 {
        (self.count as f64 / self.time.as_secs_f64()) as u64
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (mut nodes, mut moves) = (Rate::default(), Rate::default());
        let mut engine = Engine::new();
        engine.set_threads(self.threads);
        engine.set_table_bytes(TABLE_BYTES);
        for (rule, side, list) in POSITIONS {
            let size = Size::square(side)?;
            if self.rule.is_some_and(|wanted| wanted.family() != rule) || self.size.is_some_and(|wanted| wanted != size)
            {
                continue;
            }
            let game = Game::from_moves(rule, size, parse_moves(list)?)?;
            let points: Vec<Point> = game.moves().iter().filter_map(|played| played.point()).collect();
            with_mechanics!(rule, M => {
                let mut board = Board::<M>::new(&Game::new(rule, size)?);
                moves.measure(|| replay(&mut board, &points, self.depth * REPLAYS_PER_DEPTH));
            });
            engine.clear();
            let limits = Limits { depth: Some(self.depth), analyse: true, ..Limits::default() };
            nodes.measure(|| {
                engine.search(&game, &limits, &Control::default(), |_| {}).map_or(0, |report| report.nodes)
            });
        }
        anyhow::ensure!(nodes.count > 0, "the bench has no position of that rule and size");
        let (count, nodes, moves) = (nodes.count, nodes.per_second(), moves.per_second());
        print_line(if self.json {
            serde_json::json!({ "nodes": count, "nodes_per_second": nodes, "moves_per_second": moves }).to_string()
        } else {
            format!("{count} nodes\n{nodes} nodes a second\n{moves} moves made and undone a second")
        })
    }
}

/// Makes the moves and takes them back, `times` over, and returns how many were made.
fn replay<M: Mechanics>(board: &mut Board<M>, points: &[Point], times: u32) -> u64 {
    for _ in 0..times {
        for &point in points {
            black_box(&mut *board).make(point);
        }
        for _ in points {
            black_box(&mut *board).undo();
        }
    }
    u64::from(times) * points.len() as u64
}
