//! `filotto openings`: level starting positions for matches.

use std::io::{self, Write};

use ahash::AHashSet;
use anyhow::{bail, ensure};
use fastrand::Rng;
use rayon::prelude::*;

use super::options::GameOptions;
use super::progress;
use crate::engine::Engine;
use crate::opening::{Shape, balance_one, outlook};
use crate::rules::Game;
use crate::search::{Control, Limits};
use crate::types::{Colour, Point, Score, Size};

/// Random stones fall this near to the first, which keeps this far from the edges where the board allows.
const SPREAD: usize = 3;
const EDGE_GAP: usize = 3;
/// The levelling stone falls this near to the first.
const LAST_MOVE_SPREAD: usize = SPREAD + 1;
/// Attempts run in parallel in batches of this many a thread.
const ATTEMPTS_PER_THREAD: usize = 4;
/// After this many failures running, the request is taken to be impossible.
const PATIENCE: usize = 300;
/// A small table is quick to clear, and clearing makes an attempt independent of the one before it on its thread.
const TABLE_BYTES: usize = 4 << 20;

const EXAMPLES: &str = "\
Examples:
  filotto openings --rule renju --count 200 > renju.txt
  filotto openings --rule freestyle --size 20 --format offset --stones 5 > openings.txt";

/// Generate balanced openings, one a line, no two of them alike under symmetry.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// The moves in each
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u8).range(2..=20))]
    stones: u8,
    /// How to write them
    #[arg(long, value_enum, default_value = "labels")]
    format: Format,
    /// Write an object a line, with the moves and their score for the side to move
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The furthest that a score may be from level; 40 is a win rate of 45 to 55%
    #[arg(long, value_name = "SCORE", default_value_t = 40)]
    margin: u16,
    /// Positions searched to level an opening, and as many again to confirm it
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The same seed gives the same openings, with any number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Openings to work on at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<u8>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// h8i9, which c-gomoku-cli reads with type=pos
    #[value(alias = "pos")]
    Labels,
    /// 0,0, 1,1 from the centre: the Gomocup format, which Piskvork and c-gomoku-cli read
    Offset,
}

struct Found {
    game: Game,
    score: Score,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let bar = progress::bar(self.count as u64, "openings");
        let generated = self.generate(|found| {
            bar.inc(1);
            bar.suspend(|| writeln!(io::stdout(), "{}", self.line(found)))
        });
        bar.finish_and_clear();
        generated
    }

    fn generate(&self, mut deliver: impl FnMut(&Found) -> io::Result<()>) -> anyhow::Result<()> {
        let empty = self.game.game_after("")?;
        ensure!(usize::from(self.stones) < empty.size().area() / 2, "too many stones for this board");
        let pool = super::options::thread_pool(self.threads.map(usize::from))?;
        let (mut seeds, mut shapes, mut failures) = (Rng::with_seed(self.seed), AHashSet::new(), 0);
        while shapes.len() < self.count {
            let attempts = (ATTEMPTS_PER_THREAD * pool.current_num_threads()).min(2 * (self.count - shapes.len()));
            let batch: Vec<Rng> = (0..attempts).map(|_| seeds.fork()).collect();
            let attempt = |engine: &mut Engine, rng| self.attempt(engine, empty.clone(), rng);
            for found in pool.install(|| batch.into_par_iter().map_init(small_engine, attempt).collect::<Vec<_>>()) {
                match found {
                    _ if shapes.len() == self.count => break,
                    Some(found) if shapes.insert(Shape::of(&found.game)) => {
                        failures = 0;
                        deliver(&found)?;
                    }
                    _ if failures < PATIENCE => failures += 1,
                    _ => bail!("found only {} of {}: try more --stones or a wider --margin", shapes.len(), self.count),
                }
            }
        }
        Ok(())
    }

    /// Random moves and one that levels them, if a fresh search agrees that it does.
    fn attempt(&self, engine: &mut Engine, mut game: Game, mut rng: Rng) -> Option<Found> {
        let size = game.size();
        let first = rng.choice(preferred(&game, |point| edge_gap(point, size) >= EDGE_GAP))?;
        game.play(first).ok()?;
        while game.ply() + 1 < self.stones.into() {
            game.play(rng.choice(preferred(&game, |point| point.distance(first) <= SPREAD))?).ok()?;
        }
        let (mut limits, control) = (Limits { analyse: true, ..Limits::nodes(self.nodes) }, Control::default());
        engine.clear();
        limits.only = preferred(&game, |point| point.distance(first) <= LAST_MOVE_SPREAD);
        game.play(balance_one(engine, &game, Score::DRAW, &limits, &control).ok()?).ok()?;

        // A manager lays an opening's stones down as they are listed, and resolves no capture.
        if Colour::BOTH.iter().any(|&colour| game.captures(colour) > 0) {
            return None;
        }
        limits.only.clear();
        let score = outlook(engine, &game, &limits, &control);
        (game.outcome().is_none() && score.value().abs() <= self.margin.into()).then_some(Found { game, score })
    }

    fn line(&self, Found { game, score }: &Found) -> String {
        let points = game.moves().iter().filter_map(|played| played.point());
        let centre = game.size().centre();
        let offset = |point: Point| {
            format!("{},{}", point.x() as isize - centre.x() as isize, point.y() as isize - centre.y() as isize)
        };
        match self.format {
            _ if self.json => serde_json::json!({ "moves": game.moves(), "score": score.value() }).to_string(),
            Format::Labels => points.map(|point| point.to_string()).collect(),
            Format::Offset => points.map(offset).collect::<Vec<_>>().join(", "),
        }
    }
}

fn small_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_table_bytes(TABLE_BYTES);
    engine
}

/// The legal points that pass a test, or all of them if none does.
fn preferred(game: &Game, test: impl Fn(Point) -> bool) -> Vec<Point> {
    let (passing, others): (Vec<_>, Vec<_>) = game.legal_points().into_iter().partition(|&point| test(point));
    if passing.is_empty() { others } else { passing }
}

fn edge_gap(point: Point, size: Size) -> usize {
    point.x().min(point.y()).min(size.width() - 1 - point.x()).min(size.height() - 1 - point.y())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::game_after;

    fn generate(arguments: &str) -> anyhow::Result<Vec<String>> {
        #[derive(Parser)]
        struct Openings {
            #[command(flatten)]
            args: Args,
        }
        let (args, mut lines) = (Openings::parse_from(format!("openings {arguments}").split(' ')).args, Vec::new());
        args.generate(|found| {
            lines.push(args.line(found));
            Ok(())
        })?;
        Ok(lines)
    }

    #[test]
    fn a_seed_gives_the_same_openings_on_any_number_of_threads() {
        let with = |more| generate(&format!("--count 4 --nodes 3000 --margin 150 {more}")).unwrap();
        assert_eq!(with("--threads 1"), with("--threads 3"));
        assert_ne!(with("--threads 1"), with("--seed 2"));
    }

    #[test]
    fn every_rule_gets_legal_openings_of_the_length_asked_for() {
        for &rule in Rule::ALL {
            let lines = generate(&format!("--rule {rule} --count 2 --stones 5 --nodes 2000 --margin 300")).unwrap();
            assert_eq!(lines.iter().map(|line| game_after(rule, line).to_setup().stones.len()).sum::<usize>(), 10);
        }
    }

    #[test]
    fn offsets_count_from_half_the_side() {
        let with = |format| generate(&format!("--size 20 --count 1 --nodes 2000 --margin 300 --format {format}"));
        let moves = crate::types::parse_moves(&with("labels").unwrap()[0]).unwrap();
        let offset = |point: Point| format!("{},{}", point.x() as isize - 10, point.y() as isize - 10);
        let offsets: Vec<_> = moves.iter().map(|played| offset(played.point().unwrap())).collect();
        assert_eq!(with("offset").unwrap(), [offsets.join(", ")]);
    }

    #[test]
    fn asking_for_more_than_exist_is_an_error() {
        // Two stones on this board make 14 shapes.
        let error = generate("--rule freestyle --size 5 --stones 2 --count 15 --nodes 20 --margin 9999").unwrap_err();
        assert!(error.to_string().starts_with("found only"), "{error}");
    }
}
