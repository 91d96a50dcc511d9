//! Searches for a move, in the engine's own time and in the opponent's.

use std::io::Write;

use super::Session;
use super::supervising::{Interrupted, Turn};
use crate::engine::{Engine, GameOver};
use crate::protocol::fallback::plain_move;
use crate::protocol::position::Position;
use crate::protocol::refusal::Refusal;
use crate::protocol::reply::Reply;
use crate::protocol::reporter::{Labels, News, Purpose, Reporter};
use crate::rules::Game;
use crate::search::{Control, Limits, Progress, Report};
use crate::types::{Point, Size};

impl<W: Write> Session<W> {
    /// Searches, answers with the best move and plays it.
    pub(super) fn play_best(&mut self, position: Position, purpose: Purpose) -> Result<(), Refusal> {
        let position = position.undecided()?;
        let game = position.game().clone();
        let limits = self.limits(&game, purpose);
        let shows_each_move = self.settings.detail.has_realtime_lines();
        let asked = (game.clone(), limits.clone());
        let report = self.play_found(position, purpose, move |engine, control, send| {
            let tell = |progress: Progress<'_>| {
                if shows_each_move || matches!(progress, Progress::Iteration(_)) {
                    send(progress.into());
                }
            };
            engine.search(&game, &limits, control, tell).ok()
        })?;
        report.inspect(|report| self.store_search(&asked.0, &asked.1, report));
        Ok(())
    }

    /// Plays the move that a search finds. Whatever becomes of the search, the answer is a legal move.
    fn play_found(
        &mut self,
        position: Position,
        purpose: Purpose,
        search: impl FnOnce(&mut Engine, &Control, &dyn Fn(News)) -> Option<Report> + Send + 'static,
    ) -> Result<Option<Report>, Refusal> {
        let mut reporter = Reporter::new(self.labels(position.game().size()), self.settings.detail, purpose);
        let report = match self.supervise(Turn::Ours, Some(&mut reporter), search) {
            Ok(report) => report,
            Err(Interrupted::Failed) => reporter.latest().cloned(),
            Err(Interrupted::Cut) => {
                self.position = Some(position);
                return Ok(None);
            }
        };
        if report.as_ref().is_some_and(Report::is_recalled) {
            self.output.remark("from the book");
        }
        self.output.say_all(report.iter().flat_map(|report| reporter.closing(report)));
        self.answer(position, report.as_ref().map(Report::best_move).as_slice())?;
        self.may_ponder = purpose == Purpose::Play;
        Ok(report)
    }

    /// Plays the move or two that a balance search finds.
    pub(super) fn balance(
        &mut self,
        search: impl FnOnce(&mut Engine, &Game, &Limits, &Control) -> Result<Vec<Point>, GameOver> + Send + 'static,
    ) -> Result<(), Refusal> {
        let position = self.position()?.undecided()?;
        let game = position.game().clone();
        let limits = self.limits(&game, Purpose::Play);
        self.may_ponder = false;
        match self.supervise(Turn::Ours, None, move |engine, control, _| search(engine, &game, &limits, control)) {
            Ok(found) => self.answer(position, &found.unwrap_or_default()),
            Err(Interrupted::Failed) => self.answer(position, &[]),
            Err(Interrupted::Cut) => Ok(()),
        }
    }

    /// Plays and prints the moves found as far as the referee allows them, or else a move of the referee's own.
    pub(super) fn answer(&mut self, position: Position, found: &[Point]) -> Result<(), Refusal> {
        let mut trial = position.game().clone();
        let mut points: Vec<Point> =
            found.iter().copied().take_while(|&point| trial.is_legal(point) && trial.play(point).is_ok()).collect();
        if points.is_empty() {
            points.extend(plain_move(position.game()));
        }
        let after = points.iter().try_fold(position, |position, &point| position.after(point.into()))?;
        self.accept(after, &Reply::Moves(points));
        Ok(())
    }

    /// Fills the table while the opponent thinks, if that is allowed. It goes on after commands that ask for no move.
    pub(super) fn ponder(&mut self) {
        self.inbox.collect();
        let is_allowed = self.settings.pondering && self.settings.timing.can_afford_pondering();
        if !(is_allowed && self.may_ponder && self.inbox.is_idle() && self.position.is_some()) {
            return;
        }
        let Ok(position) = self.position().and_then(Position::undecided) else { return };
        let draw_after = self.settings.draw_after(position.game().size());
        let limits = Limits { analyse: true, strength: self.settings.strength, draw_after, ..Limits::default() };
        let result = self.supervise(Turn::Opponents, None, move |engine, control, _| {
            engine.search(position.game(), &limits, control, |_| {}).is_ok()
        });
        self.may_ponder = result.is_ok() && !self.inbox.is_idle();
    }

    fn limits(&self, game: &Game, purpose: Purpose) -> Limits {
        let lines = match purpose {
            Purpose::Play => 1,
            Purpose::BestLines(count) => count.min(game.size().area()),
            Purpose::Defences => game.size().area(),
        };
        let mut limits = Limits {
            lines,
            excluded: self.blocks.excluded(game),
            analyse: purpose != Purpose::Play,
            draw_after: self.settings.draw_after(game.size()),
            ..self.settings.limits()
        };
        self.heed_marks(game, &mut limits);
        limits
    }

    pub(super) fn labels(&self, size: Size) -> Labels {
        if self.settings.client.is_yixin_board { Labels::Yixin(size) } else { Labels::Standard }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::protocol::inbox::Inbox;
    use crate::protocol::parser::Parser;
    use crate::protocol::session::supervising::PATIENCE;
    use crate::protocol::timing::TimeSetting;
    use crate::search::Line;
    use crate::types::{Score, parse_moves};

    /// What is said when White, who must block at l8, is served by a faulty search and then by the real one.
    fn answers(
        patience: Duration,
        search: impl FnOnce(&mut Engine, &Control, &dyn Fn(News)) -> Option<Report> + Send + 'static,
    ) -> Vec<String> {
        let mut output = Vec::new();
        let mut session = Session::new(Inbox::reading(Parser::new(&b"INFO max_node 100\nGO"[..])), &mut output);
        (session.size, session.patience) = (Some(Size::FIFTEEN), patience);
        session.settings.timing.set(TimeSetting::Turn(Duration::ZERO));
        let moves = parse_moves("h8 g8 i8 a1 j8 a3 k8").unwrap();
        let position = Position::from_moves(session.settings.variant().unwrap(), Size::FIFTEEN, moves).unwrap();
        session.play_found(position, Purpose::Play, search).unwrap();
        session.patience = PATIENCE;
        session.run();
        let lines = String::from_utf8(output).unwrap();
        lines.lines().filter(|line| !line.starts_with("MESSAGE depth")).map(str::to_owned).collect()
    }

    fn report_of(point: Point) -> Report {
        let lines = vec![Line { score: Score::DRAW, moves: vec![point] }];
        Report { depth: 1, selective_depth: 1, nodes: 1, elapsed: Duration::from_micros(1), lines }
    }

    #[test]
    fn a_panic_is_reported_and_the_game_goes_on() {
        let answers = answers(PATIENCE, |_, _, _| panic!("on purpose"));
        assert!(answers[0].starts_with("MESSAGE fault in the search"), "{answers:?}");
        assert_eq!(answers[1], "11,7");
        assert!(answers[2].parse::<Point>().is_ok(), "{answers:?}");
    }

    #[test]
    fn a_panic_keeps_the_last_iterations_move() {
        let answers = answers(PATIENCE, |_, _, send| {
            send(News::Iteration(report_of(Point::at(3, 4))));
            panic!("on purpose")
        });
        assert_eq!(answers[1], "3,4");
    }

    #[test]
    fn a_search_that_hangs_is_given_up_and_the_game_goes_on() {
        let (_held_to_the_end, silence) = std::sync::mpsc::channel();
        let answers = answers(Duration::from_millis(10), move |_, _, _| silence.recv().ok());
        assert_eq!(answers[..2], ["MESSAGE fault in the search: it did not stop in time", "11,7"]);
        assert!(answers[2].parse::<Point>().is_ok(), "{answers:?}");
    }

    #[test]
    fn an_illegal_result_is_not_played() {
        assert_eq!(answers(PATIENCE, |_, _, _| Some(report_of(Point::at(7, 7))))[0], "11,7");
    }
}
