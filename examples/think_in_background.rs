//! What a GUI does: search on another thread, show each iteration, and stop the search from outside.
//!
//! `cargo run --release --example think_in_background -- h8 h9 i9`

use std::env;
use std::error::Error;
use std::time::Duration;

use filotto::{Control, Engine, Game, Limits, Rule, Size, Update, parse_moves};

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(20);

fn main() -> Result<(), Box<dyn Error>> {
    let moves = parse_moves(&env::args().skip(1).collect::<Vec<_>>().join(" "))?;
    let game = Game::from_moves(Rule::Renju, Size::square(15)?, moves)?;
    for (point, foul) in game.forbidden_points() {
        println!("{point} is forbidden: {foul}");
    }

    // With no clock and no limit, only a stop or a forced result ends the search.
    let search = Engine::new().go(game, Limits::default(), Control::default())?;
    loop {
        match search.wait(FRAME) {
            Update::News(report) => {
                println!("depth {}: {}, {:.0}%", report.depth, report.best_move(), 100.0 * report.score().win_rate());
            }
            Update::Running if search.control().elapsed() >= PATIENCE => search.stop(),
            Update::Running => {}
            Update::Ended => break,
        }
    }
    let (_engine, report) = search.finish()?;
    println!("best: {}", report?.best_move());
    Ok(())
}
