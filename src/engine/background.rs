//! A search on a thread of its own, and the handle that watches and stops it.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Engine, GameOver};
use crate::rules::Game;
use crate::search::{Control, Limits, Progress, Report};

/// Room for the deepest line of forcing moves. Only the pages that are used count as memory.
const STACK_BYTES: usize = 32 << 20;

/// A search under way on another thread, which sends news of type `N` and ends in a `T`. Dropping it stops the search.
///
/// [`Engine::go`] starts one.
#[derive(Debug)]
pub struct Background<T, N = Report> {
    control: StopOnDrop,
    news: Receiver<N>,
    result: Receiver<(Engine, T)>,
    thread: JoinHandle<()>,
}

/// What came of waiting for a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update<N> {
    /// The oldest news that had not been read.
    News(N),
    /// Nothing new in the time given.
    Running,
    /// All news has been read, and [`Background::finish`] will not wait.
    Ended,
}

/// A search ended in a panic. Its engine is lost.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search panicked")]
#[non_exhaustive]
pub struct SearchPanicked;

#[derive(Debug)]
struct StopOnDrop(Arc<Control>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// The search's end of the news. Its fields drop in this order, so that whoever is woken finds the channel closed.
struct Outbox<N, F: Fn()> {
    news: Sender<N>,
    wake: WakeOnDrop<F>,
}

struct WakeOnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for WakeOnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl<N, F: Fn()> Outbox<N, F> {
    fn send(&self, news: N) {
        // A search that has been given up has nobody to tell.
        if self.news.send(news).is_ok() {
            self.wake.0();
        }
    }
}

impl Engine {
    /// Starts [`Engine::search`] on another thread. Its news is each complete iteration.
    ///
    /// ```
    /// use std::time::Duration;
    /// use filotto::{Control, Engine, Game, Limits, Rule, Size, Update, parse_moves};
    ///
    /// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 i9 j8")?)?;
    /// let search = Engine::new().go(game.clone(), Limits::default(), Control::default())?;
    /// while let Update::News(iteration) = search.wait(Duration::MAX) {
    ///     if iteration.depth == 3 {
    ///         search.stop();
    ///     }
    /// }
    /// let (_engine, report) = search.finish()?;
    /// assert!(game.is_legal(report?.best_move()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the system has no thread to give.
    pub fn go(self, game: Game, limits: Limits, control: Control) -> io::Result<Background<Result<Report, GameOver>>> {
        self.spawn(
            control,
            || {},
            move |engine, control, send| {
                engine.search(&game, &limits, control, |progress| {
                    if let Progress::Iteration(report) = progress {
                        send(report.clone());
                    }
                })
            },
        )
    }

    /// Lends the engine to any work on another thread. `wake` is called after each piece of news, and at the end.
    pub(crate) fn spawn<T: Send + 'static, N: Send + 'static>(
        self,
        control: Control,
        wake: impl Fn() + Send + 'static,
        work: impl FnOnce(&mut Self, &Control, &dyn Fn(N)) -> T + Send + 'static,
    ) -> io::Result<Background<T, N>> {
        let control = Arc::new(control);
        let shared = Arc::clone(&control);
        let (news_sender, news) = mpsc::channel();
        let (result_sender, result) = mpsc::channel();
        let run = move || {
            // In this order, a panic frees the engine's memory before anyone hears of the end.
            let outbox = Outbox { news: news_sender, wake: WakeOnDrop(wake) };
            let mut engine = self;
            let found = work(&mut engine, &shared, &|news| outbox.send(news));
            _ = result_sender.send((engine, found));
        };
        let thread = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES).spawn(run)?;
        Ok(Background { control: StopOnDrop(control), news, result, thread })
    }
}

impl<T, N> Background<T, N> {
    /// The search's clock, which can be changed while it runs.
    pub fn control(&self) -> &Control {
        &self.control.0
    }

    /// Makes the search end at once, with the best that it has found.
    pub fn stop(&self) {
        self.control().stop();
    }

    /// Waits at most this long for news, or for the end.
    pub fn wait(&self, longest: Duration) -> Update<N> {
        match self.news.recv_timeout(longest) {
            Ok(news) => Update::News(news),
            Err(RecvTimeoutError::Timeout) => Update::Running,
            Err(RecvTimeoutError::Disconnected) => Update::Ended,
        }
    }

    /// Waits for the end, and gives the engine back with the result.
    ///
    /// # Errors
    /// If the search panicked.
    pub fn finish(self) -> Result<(Engine, T), SearchPanicked> {
        self.result.recv().map_err(|_| SearchPanicked)
    }

    /// Stops the search without waiting for it. Its thread holds the engine's memory for as long as it lives.
    pub(crate) fn abandon(self) -> JoinHandle<()> {
        self.thread
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_handle_stops_its_search() {
        let (sender, ended) = mpsc::channel();
        let endless = |_: &mut Engine, control: &Control, _: &dyn Fn(())| {
            while !control.must_stop() {
                thread::yield_now();
            }
        };
        drop(Engine::new().spawn(Control::default(), move || sender.send(()).unwrap(), endless).unwrap());
        assert_eq!(ended.recv_timeout(Duration::from_mins(1)), Ok(()));
    }

    #[test]
    fn news_outlives_a_panic() {
        let faulty = |_: &mut Engine, _: &Control, send: &dyn Fn(u8)| {
            send(7);
            panic!("on purpose")
        };
        let search: Background<(), u8> = Engine::new().spawn(Control::default(), || {}, faulty).unwrap();
        assert_eq!([(); 2].map(|()| search.wait(Duration::MAX)), [Update::News(7), Update::Ended]);
        assert_eq!(search.finish().err(), Some(SearchPanicked));
    }
}
