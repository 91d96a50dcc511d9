//! What a GUI does: search on another thread, show each iteration, and stop the search from outside.
//!
//! `cargo run --release --example think_in_background -- h8 h9 i9`

use std::error::Error;
use std::time::Duration;
use std::{env, thread};

use filotto::{Control, Engine, Game, Limits, Progress, Rule, Size, parse_moves};

const PATIENCE: Duration = Duration::from_secs(1);

fn main() -> Result<(), Box<dyn Error>> {
    let moves = parse_moves(&env::args().skip(1).collect::<Vec<_>>().join(" "))?;
    let game = Game::from_moves(Rule::Renju, Size::square(15)?, moves)?;
    for (point, foul) in game.forbidden_points() {
        println!("{point} is forbidden: {foul}");
    }

    let show = |progress: Progress<'_>| {
        if let Progress::Iteration(report) = progress {
            println!("depth {}: {}, {:.0}%", report.depth, report.best_move(), 100.0 * report.score().win_rate());
        }
    };
    // With no clock and no limit, only a stop or a forced result ends the search.
    let (limits, control) = (Limits::default(), Control::default());
    let report = thread::scope(|scope| {
        let search = scope.spawn(|| Engine::new().search(&game, &limits, &control, show));
        thread::sleep(PATIENCE);
        control.stop();
        search.join().map_err(|_| "the search panicked")
    })??;
    println!("best: {}", report.best_move());
    Ok(())
}
