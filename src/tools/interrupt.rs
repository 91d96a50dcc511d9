//! Ctrl-C and `kill`, for commands that have something to finish first.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::search::Control;

const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];
/// How often a reader that waits looks for an interrupt.
const POLL: Duration = Duration::from_millis(20);
const CHUNK_BYTES: usize = 64 << 10;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on an interrupt stops the control that this returns, instead of ending the process.
pub fn watch() -> anyhow::Result<Control> {
    let register = || {
        #[cfg(unix)]
        on_signal(|| {})?;
        for signal in SIGNALS {
            #[cfg(not(unix))]
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&FLAG))?;
            signal_hook::flag::register(signal, Arc::clone(&FLAG))?;
        }
        io::Result::Ok(Control::stopped_by(Arc::clone(&FLAG)))
    };
    register().context("cannot watch for Ctrl-C")
}

/// Whether an interrupt has come since [`watch`].
pub fn has_come() -> bool {
    FLAG.load(Relaxed)
}

/// Calls `react` on a thread of its own at each interrupt.
#[cfg(unix)]
pub fn on_signal(react: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(SIGNALS)?;
    thread::spawn(move || {
        for (earlier, signal) in signals.forever().enumerate() {
            react();
            // The user insists, perhaps because the output is blocked. Two may be one that `timeout` has passed on.
            if earlier > 1 {
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

/// Input that can keep its reader waiting, as a terminal or a pipe does. An interrupt ends the wait with an error.
pub struct Interruptible {
    chunks: Receiver<io::Result<Vec<u8>>>,
    unread: VecDeque<u8>,
}

impl Interruptible {
    /// Opening a named pipe can wait too, so that is also left to the thread that reads.
    pub fn new<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> Self {
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let pass_on = || {
                let mut source = BufReader::with_capacity(CHUNK_BYTES, open()?);
                while !source.fill_buf()?.is_empty() && sender.send(Ok(source.buffer().to_vec())).is_ok() {
                    source.consume(source.buffer().len());
                }
                Ok(())
            };
            pass_on().or_else(|error| sender.send(Err(error)))
        });
        Self { chunks, unread: VecDeque::new() }
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            match self.chunks.recv_timeout(POLL) {
                _ if has_come() => return Err(io::Error::other("interrupted")),
                Ok(chunk) => self.unread = chunk?.into(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.unread.read(buffer)
    }
}
