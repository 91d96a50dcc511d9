//! How long to think.

use std::time::Duration;

use crate::search::{Clock, Control, Limits};

/// How long to think about one position. With nodes and no time, the result is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Effort {
    /// Enough for a sensible answer, and little enough to be spent after the user has asked to stop.
    pub const GLANCE: Self = Self { time: Some(Duration::from_millis(100)), nodes: Some(20_000) };

    /// The default time holds only if neither limit is given. A time of 0 is no limit.
    pub fn new(time_ms: Option<u64>, nodes: Option<u64>, default_time: Duration) -> Self {
        let time = time_ms.map(Duration::from_millis).or(nodes.is_none().then_some(default_time));
        Self { time: time.filter(|time| !time.is_zero()), nodes }
    }

    pub fn is_endless(self) -> bool {
        self.time.is_none() && self.nodes.is_none()
    }

    pub fn scaled(self, factor: f64) -> Self {
        let nodes = self.nodes.map(|nodes| (nodes as f64 * factor).ceil() as u64);
        Self { time: self.time.map(|time| time.mul_f64(factor)), nodes }
    }

    /// No more than this time or these nodes. An effort in nodes alone gets no time, so that it still repeats.
    pub fn capped(self, time: Duration, nodes: u64) -> Self {
        let time = self.time.map(|own| own.min(time)).or(self.is_endless().then_some(time));
        Self { time, nodes: self.nodes.map(|own| own.min(nodes)) }
    }

    pub fn limits(self) -> Limits {
        Limits { nodes: self.nodes, analyse: true, ..Limits::default() }
    }

    /// Starts the clock of a search that is part of a job, and stops when that is stopped.
    pub fn control(self, job: &Control) -> Control {
        job.part(self.time.map_or_else(Clock::default, Clock::per_move))
    }
}
