//! The engine, thinking on a thread of its own so that the board never freezes.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, thread};

use super::session::{Stage, Step};
use crate::engine::Engine;
use crate::opening;
use crate::search::{Clock, Control, Limits, Progress, Report, Strength};
use crate::types::{Colour, Point, Score};

/// As much stack as a program's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// What a search thinks of the position.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub for_black: Score,
    pub depth: u32,
    pub line: Vec<Point>,
}

impl Evaluation {
    fn new(report: &Report, to_move: Colour) -> Self {
        let for_black = if to_move == Colour::Black { report.score() } else { -report.score() };
        Self { for_black, depth: report.depth, line: report.lines[0].moves.clone() }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (leader, lead) = if self.for_black >= Score::DRAW {
            (Colour::Black, self.for_black)
        } else {
            (Colour::White, -self.for_black)
        };
        match lead.plies_to_end() {
            Some(plies) => write!(f, "{leader} wins in {}", plies.div_ceil(2).max(1)),
            None => write!(f, "{leader} {:.0}%", (100.0 * lead.win_rate()).min(99.0)),
        }
    }
}

pub enum News {
    Evaluation(Evaluation),
    Done(Step),
}

/// A search under way. Dropping it stops the search.
pub struct Task {
    pub control: Arc<Control>,
    pub news: Receiver<News>,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.control.stop();
    }
}

pub struct Thinker {
    opponent: Arc<Mutex<Engine>>,
    /// Hints have an engine of their own, or a weak level would find their results in its table.
    adviser: Arc<Mutex<Engine>>,
    turn: Duration,
    rng: fastrand::Rng,
}

impl Thinker {
    pub fn new(threads: usize, turn: Duration, rng: fastrand::Rng) -> Self {
        let engine = || {
            let mut engine = Engine::new();
            engine.set_threads(threads);
            Arc::new(Mutex::new(engine))
        };
        Self { opponent: engine(), adviser: engine(), turn, rng }
    }

    /// Thinks about the engine's own turn.
    pub fn play(&mut self, stage: &Stage, strength: Strength) -> std::io::Result<Task> {
        self.start(Arc::clone(&self.opponent), stage.clone(), Limits { strength, ..Limits::default() })
    }

    /// Thinks about a person's turn, at full strength.
    pub fn advise(&mut self, stage: &Stage) -> std::io::Result<Task> {
        self.start(Arc::clone(&self.adviser), stage.clone(), Limits { analyse: true, ..Limits::default() })
    }

    fn start(&mut self, engine: Arc<Mutex<Engine>>, stage: Stage, limits: Limits) -> std::io::Result<Task> {
        let (sender, news) = mpsc::channel();
        let control = Arc::new(Control::new(Clock::per_move(self.turn)));
        let task = Task { control: Arc::clone(&control), news };
        let mut rng = self.rng.fork();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // Nobody listens once the task is dropped.
            let tell = |news| drop(sender.send(news));
            let evaluate = |report: &Report| tell(News::Evaluation(Evaluation::new(report, stage.game.to_move())));
            let engine = &mut engine.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some((opening, _)) = stage.request() {
                if let Ok(decision) = opening::decide(engine, opening, &limits, &control, &mut rng) {
                    tell(News::Done(Step::Action(decision.action)));
                }
            } else if let Ok(report) = engine.search(&stage.game, &limits, &control, |progress| {
                if let Progress::Iteration(report) = progress {
                    evaluate(report);
                }
            }) {
                evaluate(&report);
                tell(News::Done(Step::Move(report.best_move().into())));
            }
        })?;
        Ok(task)
    }
}
