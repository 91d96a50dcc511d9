//! One engine's clock in one game.

use std::time::Duration;

use super::settings::Entrant;

#[derive(Clone, Copy, Debug)]
pub struct Timer {
    turn: Duration,
    increment: Duration,
    tolerance: Duration,
    /// The game's time and the increments so far, if the game has a limit.
    granted: Option<Duration>,
    spent: Duration,
}

impl Timer {
    pub fn new(entrant: &Entrant, tolerance_ms: u32) -> Self {
        let millis = |ms: u32| Duration::from_millis(ms.into());
        Self {
            turn: millis(entrant.turn_ms),
            increment: millis(entrant.increment_ms),
            tolerance: millis(tolerance_ms),
            granted: entrant.game_ms.map(millis),
            spent: Duration::ZERO,
        }
    }

    /// What the engine is told that it has left for the game.
    pub fn left(&self) -> Option<Duration> {
        self.granted.map(|granted| granted.saturating_sub(self.spent))
    }

    /// The longest that the next answer may take. An overrun of the game's time is owed, so the tolerance on it is
    /// given once and not on every move.
    pub fn allowance(&self) -> Duration {
        let for_game = self.granted.map(|granted| (granted + self.tolerance).saturating_sub(self.spent));
        for_game.unwrap_or(Duration::MAX).min(self.turn + self.tolerance)
    }

    pub fn charge(&mut self, taken: Duration) {
        self.spent += taken;
        self.granted = self.granted.map(|granted| granted + self.increment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overruns_are_owed_and_increments_repay_them() {
        let ms = Duration::from_millis;
        let mut timer =
            Timer { turn: ms(600), increment: ms(10), tolerance: ms(100), granted: Some(ms(1000)), spent: ms(0) };
        let mut after = |taken| {
            timer.charge(ms(taken));
            (timer.left().unwrap(), timer.allowance())
        };
        assert_eq!(after(0), (ms(1010), ms(700)));
        assert_eq!(after(700), (ms(320), ms(420)));
        assert_eq!(after(400), (ms(0), ms(30)));
        assert_eq!(after(0), (ms(0), ms(40)));
    }
}
