//! What a search needs of its platform: the time and, where no other thread can stop it, a way to ask whether to stop.

#[cfg(not(filotto_site))]
pub(crate) use native::{Instant, wants_stop};
#[cfg(filotto_site)]
pub(crate) use worker::{Instant, wants_stop};

#[cfg(not(filotto_site))]
mod native {
    pub use std::time::Instant;

    pub const fn wants_stop() -> bool {
        false
    }
}

/// The browser's worker, `web/site/js/worker.js`. Only `scripts/site.sh` builds for it.
#[cfg(filotto_site)]
#[expect(unsafe_code, reason = "imports can be declared in no other way")]
mod worker {
    use std::time::Duration;

    #[link(wasm_import_module = "filotto")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
        pub safe fn wants_stop() -> bool;
    }

    /// As much of the standard library's, which has no clock here, as the engine uses.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_micros((milliseconds() * 1000.0) as u64))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }

        pub fn checked_add(&self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }
    }
}
