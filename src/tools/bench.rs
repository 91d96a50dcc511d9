//! `filotto bench`: speed, and a node count that changes whenever the search or the evaluation does.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::options::print_line;
use crate::board::{Board, Mechanics, with_mechanics};
use crate::engine::bench;
use crate::rules::{Game, Rule};
use crate::search::Control;
use crate::types::{Point, Size};

/// Each position's moves are made and taken back this many times, for each ply of the depth.
const REPLAYS_PER_DEPTH: u32 = 1000;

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
        let mut engine = bench::engine();
        engine.set_threads(self.threads);
        for game in bench::games().map_err(anyhow::Error::from_boxed)? {
            let (rule, size) = (game.rule(), game.size());
            if self.rule.is_some_and(|wanted| wanted.family() != rule) || self.size.is_some_and(|wanted| wanted != size)
            {
                continue;
            }
            let points: Vec<Point> = game.moves().iter().filter_map(|played| played.point()).collect();
            with_mechanics!(rule, M => {
                let mut board = Board::<M>::new(&Game::new(rule, size)?);
                moves.measure(|| replay(&mut board, &points, self.depth * REPLAYS_PER_DEPTH));
            });
            nodes.measure(|| bench::nodes(&mut engine, &game, self.depth, &Control::default()));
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
