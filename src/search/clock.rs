//! Time: what the players' clock allows, and the handle by which another thread cuts a search short.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::host::{self, Instant};

/// Kept back from a match's time for pipes, the manager and a busy machine, at least and at most.
const MATCH_RESERVE: (Duration, Duration) = (Duration::from_millis(60), Duration::from_millis(1500));
/// Kept back from a turn's time, likewise.
const TURN_RESERVE: (Duration, Duration) = (Duration::from_millis(4), Duration::from_millis(400));
/// Between those bounds, a reserve is one part in this many.
const RESERVE_PARTS: u32 = 12;
/// A move aims at one part in this many of the time left. Most games are decided early.
const MOVES_TO_PLAN_FOR: u32 = 14;
/// However hard the move, it takes no more than one part in this many of the time left.
const HARD_LIMIT_PARTS: u32 = 4;

/// The time that the side to move has. The default is no limit at all.
///
/// ```
/// use std::time::Duration;
/// use filotto::{Clock, Control, Engine, Game, Limits, Rule, Size, parse_moves};
///
/// let mut clock = Clock::per_move(Duration::from_millis(20));
/// clock.left = Some(Duration::from_secs(60));
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 i9 j8")?)?;
/// let report = Engine::new().search(&game, &Limits::default(), &Control::new(clock), |_| {})?;
/// assert!(game.is_legal(report.best_move()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The most that this move may take.
    pub turn: Option<Duration>,
    /// What is left for the whole game.
    pub left: Option<Duration>,
    /// What each move adds to `left`.
    pub increment: Duration,
}

impl Clock {
    /// A limit for this move alone, which the search uses unless the result is forced.
    pub fn per_move(turn: Duration) -> Self {
        Self { turn: Some(turn), ..Self::default() }
    }

    /// The time to aim at, if time saved is of use later, and the time never to exceed.
    pub(crate) fn budget(self) -> (Option<Duration>, Option<Duration>) {
        let usable = |time: Duration, (least, most)| time.saturating_sub((time / RESERVE_PARTS).clamp(least, most));
        let turn = self.turn.map(|turn| usable(turn, TURN_RESERVE));
        let Some(left) = self.left.map(|left| usable(left, MATCH_RESERVE)) else { return (None, turn) };
        let share = |parts: u32| (left / parts).saturating_add(self.increment).min(left);
        (Some(share(MOVES_TO_PLAN_FOR)), Some(share(HARD_LIMIT_PARTS).min(turn.unwrap_or(Duration::MAX))))
    }
}

/// The running clock of one search. Share it with another thread to stop the search or to change its time.
#[derive(Debug)]
pub struct Control {
    started: Instant,
    stopped: Arc<AtomicBool>,
    /// Microseconds since the start; `u64::MAX` for no limit.
    target: AtomicU64,
    deadline: AtomicU64,
}

impl Control {
    /// Starts the clock now.
    pub fn new(clock: Clock) -> Self {
        Self::started_at(Instant::now(), clock)
    }

    /// A clock that has been running since the move was asked for.
    pub fn started_at(started: Instant, clock: Clock) -> Self {
        let control = Self { started, stopped: Arc::default(), target: 0.into(), deadline: 0.into() };
        control.set_clock(clock);
        control
    }

    /// No time limit, and a stop as soon as the flag is set, as it may be by a signal.
    #[cfg(feature = "cli")]
    pub(crate) fn stopped_by(flag: Arc<AtomicBool>) -> Self {
        Self { stopped: flag, ..Self::default() }
    }

    /// Starts the clock of one search among several. A stop of any of them, or of this control, stops them all.
    pub(crate) fn part(&self, clock: Clock) -> Self {
        Self { stopped: Arc::clone(&self.stopped), ..Self::new(clock) }
    }

    /// Replaces the time limits. They still count from the start of the search.
    pub fn set_clock(&self, clock: Clock) {
        let (target, deadline) = clock.budget();
        self.target.store(target.map_or(u64::MAX, micros), Relaxed);
        self.deadline.store(deadline.map_or(u64::MAX, micros), Relaxed);
    }

    /// Makes the search answer at once with the best move so far.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The most time that the search may take.
    pub(crate) fn deadline(&self) -> Duration {
        Duration::from_micros(self.deadline.load(Relaxed))
    }

    /// Whether the search has been stopped or is out of time.
    pub(crate) fn must_stop(&self) -> bool {
        self.stopped.load(Relaxed) || micros(self.elapsed()) >= self.deadline.load(Relaxed) || host::wants_stop()
    }

    /// Whether time that this search saves is of use later.
    pub(crate) fn has_target(&self) -> bool {
        self.target.load(Relaxed) != u64::MAX
    }

    /// Whether the search has used this multiple of the time that it aims at.
    pub(crate) fn has_used(&self, multiple: f32) -> bool {
        micros(self.elapsed()) as f32 >= self.target.load(Relaxed) as f32 * multiple
    }
}

impl Default for Control {
    /// No time limit.
    fn default() -> Self {
        Self::new(Clock::default())
    }
}

fn micros(time: Duration) -> u64 {
    time.as_micros().try_into().unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_turn_without_a_match_limit_is_mostly_used_and_never_exceeded() {
        for turn in [20, 100, 5000, 300_000].map(ms) {
            let (target, deadline) = Clock::per_move(turn).budget();
            assert_eq!(target, None);
            assert!((turn * 7 / 10..turn).contains(&deadline.unwrap()), "{turn:?}");
        }
    }

    #[test]
    fn the_longest_game_stays_within_the_match_time() {
        for game in [1000, 5000, 180_000].map(ms) {
            let mut left = game;
            for _ in 0..242 {
                let (_, deadline) = Clock { turn: Some(ms(30_000)), left: Some(left), increment: ms(0) }.budget();
                left -= deadline.unwrap();
            }
            assert!(left >= MATCH_RESERVE.0, "{game:?}");
        }
    }

    #[test]
    fn an_increment_is_not_spent_before_it_arrives() {
        let (_, deadline) = Clock { turn: None, left: Some(ms(100)), increment: ms(5000) }.budget();
        assert!(deadline.unwrap() < ms(100));
    }
}
