//! The signal that ends a match early.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::Thread;

#[derive(Default)]
pub struct Halt {
    is_raised: AtomicBool,
    sleepers: Mutex<Vec<Thread>>,
}

impl Halt {
    /// A halt that Ctrl-C or `kill` raises.
    #[cfg(unix)]
    pub fn on_interrupt() -> io::Result<Arc<Self>> {
        let halt = Arc::new(Self::default());
        let raiser = Arc::clone(&halt);
        crate::tools::interrupt::on_signal(move || raiser.raise())?;
        Ok(halt)
    }

    /// Here Ctrl-C ends the process at once, and the engines with it.
    #[cfg(not(unix))]
    #[expect(clippy::unnecessary_wraps, reason = "it can fail on other systems")]
    pub fn on_interrupt() -> io::Result<Arc<Self>> {
        Ok(Arc::default())
    }

    /// Has a thread unparked when the halt is raised.
    pub fn wakes(&self, thread: Thread) {
        let mut sleepers = self.sleepers.lock().unwrap_or_else(PoisonError::into_inner);
        // The halt may have come first.
        thread.unpark();
        sleepers.push(thread);
    }

    pub fn raise(&self) {
        self.is_raised.store(true, Ordering::SeqCst);
        self.sleepers.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Thread::unpark);
    }

    pub fn is_raised(&self) -> bool {
        self.is_raised.load(Ordering::SeqCst)
    }
}
