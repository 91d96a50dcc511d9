//! Reads a file of games, and lists the positions in which the side to move could win by fours.
//!
//! `cargo run --release --example find_wins -- games.sgf`

use std::env;
use std::error::Error;
use std::fs::File;

use filotto::{Attack, Query, Records, Solver, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("give the name of a game file")?;
    let (mut solver, query) = (Solver::new(), Query::new(Attack::Vcf));
    for (number, record) in (1..).zip(Records::new(File::open(path)?)) {
        let record = record?;
        for moves in 0..=record.moves().count() {
            let solution = solver.solve(&record.game_after(moves)?, &query, || false);
            if solution.status == Status::Win {
                println!("game {number}, after {moves} moves: {} wins", solution.line[0]);
            }
        }
    }
    Ok(())
}
