//! The engine, thinking in the background so that the board never freezes.

use std::time::Duration;

use anyhow::Context;

use crate::engine::{Background, Engine, Update};
use crate::search::{Clock, Control, Limits, Strength};
use crate::study::{Evaluation, Stage, Step};

pub enum News {
    Evaluation(Evaluation),
    Done(Step),
}

/// Hints have an engine of their own, or a weak level would find their results in its table.
#[derive(Clone, Copy)]
enum Role {
    Opponent,
    Adviser,
}

pub struct Thinker {
    /// One for each role, absent until it is needed and while it thinks.
    engines: [Option<Engine>; 2],
    search: Option<(Role, Background<Option<Step>, Evaluation>)>,
    threads: usize,
    turn: Duration,
    rng: fastrand::Rng,
}

impl Thinker {
    pub fn new(threads: usize, turn: Duration, rng: fastrand::Rng) -> Self {
        Self { engines: [None, None], search: None, threads, turn, rng }
    }

    /// Gives each role an engine of this making.
    pub fn with_engines(self, make: impl Fn() -> Engine) -> Self {
        Self { engines: [Some(make()), Some(make())], ..self }
    }

    pub fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    /// Thinks about the engine's own turn.
    pub fn play(&mut self, stage: &Stage, strength: Strength) -> std::io::Result<()> {
        self.start(Role::Opponent, stage.clone(), Limits { strength, ..Limits::default() })
    }

    /// Thinks about a person's turn, at full strength.
    pub fn advise(&mut self, stage: &Stage) -> std::io::Result<()> {
        self.start(Role::Adviser, stage.clone(), Limits { analyse: true, ..Limits::default() })
    }

    fn start(&mut self, role: Role, stage: Stage, limits: Limits) -> std::io::Result<()> {
        let mut engine = self.engines[role as usize].take().unwrap_or_default();
        engine.set_threads(self.threads);
        let mut rng = self.rng.fork();
        let control = Control::new(Clock::per_move(self.turn));
        let search = engine.spawn(
            control,
            || {},
            move |engine, control, send| stage.think(engine, &limits, control, &mut rng, send),
        )?;
        self.search = Some((role, search));
        Ok(())
    }

    /// Makes the answer come at once.
    pub fn hurry(&self) {
        if let Some((_, search)) = &self.search {
            search.stop();
        }
    }

    /// Ends the search, whose answer is no longer wanted.
    pub fn cancel(&mut self) {
        self.hurry();
        self.finish();
    }

    /// The next news, if any comes within this time.
    pub fn wait(&mut self, longest: Duration) -> anyhow::Result<Option<News>> {
        Ok(match self.search.as_ref().map(|(_, search)| search.wait(longest)) {
            None | Some(Update::Running) => None,
            Some(Update::News(evaluation)) => Some(News::Evaluation(evaluation)),
            Some(Update::Ended) => Some(News::Done(self.finish().context("the engine stopped without an answer")?)),
        })
    }

    fn finish(&mut self) -> Option<Step> {
        let (role, search) = self.search.take()?;
        let (engine, step) = search.finish().ok()?;
        self.engines[role as usize] = Some(engine);
        step
    }
}
