//! The manager's time limits, and the match clock between its reports.

use std::time::Duration;

use crate::search::Clock;

/// The time for a move when no limit of any kind has been set.
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// A search that may last longer is endless analysis. Yixin-Board says 2,000 s for no limit.
const LONGEST_WAIT: Duration = Duration::from_secs(1000);
/// A long game ends in many instant moves, each of which the manager charges for its pipes. They are paid from one
/// part in this many of the match's time, up to a limit, which no search is told of.
const LONG_GAME_PARTS: u32 = 50;
const LONG_GAME_RESERVE: Duration = Duration::from_secs(3);
/// On a busy machine it can take this long to end a pondering search, and that time is ours.
const TIME_TO_STOP_PONDERING: Duration = Duration::from_millis(10);

/// An `INFO` line about time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TimeSetting {
    /// [`Duration::MAX`] is no limit.
    Turn(Duration),
    /// Zero is no limit.
    Match(Duration),
    Left(Duration),
    Increment(Duration),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timing {
    turn: Option<Duration>,
    whole_match: Option<Duration>,
    increment: Duration,
    /// The manager's last word on the time left.
    reported_left: Option<Duration>,
    /// Our own count, once a move has been made since that word.
    counted_left: Option<Duration>,
}

impl Timing {
    pub fn set(&mut self, setting: TimeSetting) {
        match setting {
            TimeSetting::Turn(time) => self.turn = Some(time),
            TimeSetting::Increment(time) => self.increment = time,
            TimeSetting::Left(time) => (self.reported_left, self.counted_left) = (Some(time), None),
            TimeSetting::Match(time) => {
                self.whole_match = Some(time);
                // A report since the last move belongs to the new limit, in whichever order the two came.
                if self.counted_left.take().is_some() {
                    self.reported_left = None;
                }
            }
        }
    }

    /// Refills the clock for a new game, unless the manager is the one who keeps it.
    pub fn restart(&mut self) {
        if self.reported_left.is_none() {
            self.counted_left = None;
        }
    }

    /// Accounts for a move.
    pub fn charge(&mut self, spent: Duration) {
        self.counted_left = self.left().map(|left| left.saturating_sub(spent).saturating_add(self.increment));
    }

    fn left(&self) -> Option<Duration> {
        let is_unlimited = self.whole_match == Some(Duration::ZERO);
        self.counted_left.or(self.reported_left).or(self.whole_match).filter(|_| !is_unlimited)
    }

    /// The clock for the next search, which `has_work_limit` if a depth or a node count ends it.
    pub fn clock(&self, has_work_limit: bool) -> Clock {
        let reserve = (self.whole_match.unwrap_or_default() / LONG_GAME_PARTS).min(LONG_GAME_RESERVE);
        let left = self.left().map(|left| left.saturating_sub(reserve));
        let turn = self.turn.or((left.is_none() && !has_work_limit).then_some(DEFAULT_TURN));
        Clock { turn: turn.filter(|&turn| turn < Duration::MAX), left, increment: self.increment }
    }

    /// Whether only a command can be expected to end the next search.
    pub fn is_endless(&self, has_work_limit: bool) -> bool {
        !has_work_limit && self.longest_search() > LONGEST_WAIT
    }

    /// Whether the next move has more time than pondering could cost it.
    pub fn can_afford_pondering(&self) -> bool {
        self.longest_search() > TIME_TO_STOP_PONDERING
    }

    /// How long the next search may take, if only time limits it.
    fn longest_search(&self) -> Duration {
        let (_, deadline) = self.clock(false).budget();
        deadline.unwrap_or(Duration::MAX)
    }

    pub fn list(&self, has_work_limit: bool) -> [(&'static str, String); 4] {
        let clock = self.clock(has_work_limit);
        let millis =
            |time: Option<Duration>| time.map_or_else(|| "none".to_owned(), |time| time.as_millis().to_string());
        [
            ("timeout_turn", millis(clock.turn)),
            ("timeout_match", millis(self.whole_match.or(Some(Duration::ZERO)))),
            ("time_left", millis(self.left())),
            ("time_increment", millis(Some(self.increment))),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::TimeSetting::{Increment, Left, Match, Turn};
    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    fn after(settings: &[TimeSetting]) -> Timing {
        let mut timing = Timing::default();
        for &setting in settings {
            timing.set(setting);
        }
        timing
    }

    #[test]
    fn the_match_clock_runs_without_reports_and_is_refilled_for_a_new_game() {
        let mut timing = after(&[Match(seconds(60)), Increment(seconds(1))]);
        timing.charge(seconds(10));
        timing.charge(seconds(5));
        assert_eq!(timing.left(), Some(seconds(47)));
        timing.restart();
        assert_eq!(timing.left(), Some(seconds(60)));
    }

    #[test]
    fn a_report_outranks_the_match_limit_in_either_order_and_survives_a_restart() {
        for order in [[Match(seconds(60)), Left(seconds(9))], [Left(seconds(9)), Match(seconds(60))]] {
            let mut timing = after(&order);
            timing.charge(seconds(2));
            timing.restart();
            assert_eq!(timing.left(), Some(seconds(7)));
            timing.set(Match(seconds(60)));
            assert_eq!(timing.left(), Some(seconds(60)));
        }
    }

    #[test]
    fn a_full_board_fits_the_match_time_though_the_manager_charges_for_every_move() {
        for (game, overhead) in [(seconds(30), 2), (seconds(120), 10), (seconds(180), 14)] {
            let mut timing = after(&[Match(game), Turn(seconds(30))]);
            for _ in 0..20 * 20 / 2 {
                timing.charge(timing.clock(false).budget().1.unwrap() + Duration::from_millis(overhead));
            }
            assert!(timing.left() > Some(Duration::ZERO), "{game:?}");
        }
    }

    #[test]
    fn a_spent_clock_cannot_afford_pondering() {
        assert!(after(&[]).can_afford_pondering() && after(&[Match(seconds(1))]).can_afford_pondering());
        assert!(!after(&[Match(seconds(180)), Left(seconds(2))]).can_afford_pondering());
        assert!(!after(&[Turn(seconds(0))]).can_afford_pondering());
    }

    #[test]
    fn a_match_limit_of_zero_is_none() {
        let timing = after(&[Turn(seconds(1)), Match(seconds(0)), Left(seconds(0))]);
        assert_eq!(timing.clock(false), Clock::per_move(seconds(1)));
    }

    #[test]
    fn the_default_turn_gives_way_to_any_other_limit() {
        assert_eq!(after(&[]).clock(false).turn, Some(DEFAULT_TURN));
        assert_eq!(after(&[]).clock(true).turn, None);
        assert_eq!(after(&[Match(seconds(900))]).clock(false).turn, None);
    }

    #[test]
    fn yixin_boards_unlimited_is_endless_and_a_tournament_turn_is_not() {
        assert!(after(&[Turn(seconds(2000)), Match(seconds(100_000))]).is_endless(false));
        assert!(!after(&[Turn(seconds(300))]).is_endless(false));
    }
}
