//! The manager's side of the Gomocup protocol, with one engine.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::fault::{Failure, Offence, quote};
use super::halt::Halt;
use super::pipes::{Pipes, starts_with};
use super::settings::{Entrant, Settings};
use super::timer::Timer;
use super::traffic::Traffic;
use crate::rules::{Capture, Game};
use crate::types::{Move, Point, PointError};

/// An engine that may have dropped a command is asked again after this long, then after twice as long, and so on.
const FIRST_PATIENCE: Duration = Duration::from_millis(5);
const LAST_PATIENCE: Duration = Duration::from_secs(2);
/// The time between `END` and being killed.
const FAREWELL_TIME: Duration = Duration::from_millis(500);

pub struct Player<'a> {
    pipes: Pipes<'a>,
    settings: &'a Settings,
    entrant: &'a Entrant,
    timer: Timer,
    /// Its answer to `ABOUT`, if that had the usual form.
    about: Option<String>,
    /// The number of moves on the engine's own board, once it has been sent one in this game.
    moves_known: Option<usize>,
    has_answered: bool,
}

impl<'a> Player<'a> {
    pub fn launch(settings: &'a Settings, index: usize, traffic: &Traffic, halt: &'a Halt) -> anyhow::Result<Self> {
        let entrant = &settings.engines[index];
        let pipes = Pipes::open(&entrant.command, &entrant.name, traffic, halt)
            .with_context(|| format!("cannot start {}", entrant.command))?;
        let timer = Timer::new(entrant, settings.tolerance_ms);
        Ok(Self { pipes, settings, entrant, timer, about: None, moves_known: None, has_answered: false })
    }

    /// Sets up a new game, and waits until the engine has done so, so that no clock pays for it.
    pub fn prepare(&mut self, game_number: u64) -> Result<(), Failure> {
        self.settle()?;
        self.pipes.remark(&format!("game {game_number}"));
        self.timer = Timer::new(self.entrant, self.settings.tolerance_ms);
        (self.moves_known, self.has_answered) = (None, false);

        let (width, height) = (self.settings.size.width(), self.settings.size.height());
        let start = if width == height { format!("START {width}") } else { format!("RECTSTART {width},{height}") };
        let deadline = Instant::now() + Duration::from_millis(self.settings.startup_ms.into());
        self.pipes.send(&[&start]);
        loop {
            let silence = || Offence::Time.because(format!("no OK to {start} in {} ms", self.settings.startup_ms));
            match self.pipes.receive(deadline)?.ok_or_else(silence)?.text {
                line if line.eq_ignore_ascii_case("OK") => break,
                line if is_refusal(&line) => return Err(self.refusal_of(&start, &line)),
                _ => {}
            }
        }

        let mut lines: Vec<_> = self.options().iter().map(|option| format!("INFO {option}")).collect();
        // What it learnt in the last game would make this one depend on the order of play.
        lines.extend(self.is_filotto().then(|| "YXHASHCLEAR".to_owned()));
        // INFO is never answered, so the answer to ABOUT is the sign that every option has taken effect.
        lines.push("ABOUT".to_owned());
        self.pipes.send(&lines);
        match self.pipes.receive(deadline)?.map(|line| line.text) {
            Some(line) if starts_with(&line, "ERROR") => return Err(self.refusal_of("its options", &line)),
            about => self.about = about.filter(|about| about.contains("name=")),
        }
        Ok(())
    }

    /// The engine's move, which may not be legal, and the time that it took.
    pub fn choose_move(&mut self, game: &Game) -> Result<(Point, Duration), Failure> {
        let request = match (self.moves_known, game.moves().last()) {
            (_, None) => vec!["BEGIN".to_owned()],
            (Some(known), Some(Move::Place(last))) if known + 1 == game.moves().len() => {
                vec![format!("TURN {}", last.coordinates())]
            }
            _ => board("BOARD", game),
        };
        self.moves_known = Some(game.moves().len() + 1);
        self.ask(request, |line| match line.parse() {
            Ok(point) if line.contains(',') => Some(Ok(point)),
            Err(cause @ PointError::OffBoard) if line.contains(',') => Some(Err(cause.to_string())),
            _ => None,
        })
    }

    /// Sends a request and runs the clock until `read` knows a line for the answer. Other lines are strays.
    pub fn ask<T>(
        &mut self,
        mut request: Vec<String>,
        read: impl Fn(&str) -> Option<Result<T, String>>,
    ) -> Result<(T, Duration), Failure> {
        self.settle()?;
        // Whatever came before the request is no answer to it.
        let now = Instant::now();
        while self.pipes.receive(now)?.is_some() {}
        if let Some(left) = self.timer.left() {
            request.insert(0, format!("INFO time_left {}", left.as_millis()));
        }
        let (began, allowance) = (Instant::now(), self.timer.allowance());
        self.pipes.send(&request);
        let mut last_stray = None;
        while let Some(line) = self.pipes.receive(began + allowance)? {
            let illegal = |cause| Offence::Illegal.because(format!("answered {}: {cause}", quote(&line.text)));
            if let Some(answer) = read(&line.text) {
                let taken = line.arrived.saturating_duration_since(began);
                self.timer.charge(taken);
                self.has_answered = true;
                return Ok((answer.map_err(illegal)?, taken));
            } else if is_refusal(&line.text) {
                return Err(illegal("a refusal".to_owned()));
            }
            last_stray = Some(line.text);
        }
        let stray = last_stray.map(|line| format!(", only {}", quote(&line))).unwrap_or_default();
        Err(Offence::Time.because(format!("no answer in {} ms{stray}", allowance.as_millis())))
    }

    /// Whether the process may play another game. Not every engine forgets the last one on `START`.
    pub fn is_reusable(&self) -> bool {
        self.entrant.reuse.unwrap_or(self.is_filotto())
    }

    /// Lets the engine exit by itself. Dropping a player kills it instead.
    pub fn dismiss(self) {
        self.pipes.send(&["END"]);
        self.pipes.await_exit(Instant::now() + FAREWELL_TIME);
    }

    /// Rapfi drops a command that arrives just as it prints a move. No pause is long enough on a busy machine, but
    /// an answer to `ABOUT` proves that the engine listens again.
    fn settle(&mut self) -> Result<(), Failure> {
        if !self.has_answered || !self.entrant.settle.unwrap_or(!self.is_filotto()) {
            return Ok(());
        }
        // An engine whose answer could not be told from a stray line gets just the first pause.
        let last_patience = if self.about.is_some() { LAST_PATIENCE } else { FIRST_PATIENCE };
        let mut patience = FIRST_PATIENCE;
        while patience <= last_patience {
            if self.about.is_some() {
                self.pipes.send(&["ABOUT"]);
            }
            let deadline = Instant::now() + patience;
            while let Some(line) = self.pipes.receive(deadline)? {
                if Some(line.text) == self.about {
                    return Ok(());
                }
            }
            patience *= 2;
        }
        Ok(())
    }

    /// Whether the engine gives this lower-case name as its own.
    pub fn is_called(&self, name: &str) -> bool {
        self.about.as_ref().is_some_and(|about| about.to_ascii_lowercase().contains(&format!(r#"name="{name}""#)))
    }

    fn is_filotto(&self) -> bool {
        self.is_called("filotto")
    }

    fn options(&self) -> Vec<String> {
        let (entrant, rule) = (self.entrant, self.settings.rule);
        let mut options = vec![
            format!("timeout_turn {}", entrant.turn_ms),
            format!("timeout_match {}", entrant.game_ms.unwrap_or(0)),
            // With no limit on the game, the protocol has the time left be the largest 32-bit number.
            format!("time_left {}", entrant.game_ms.unwrap_or(i32::MAX as u32)),
            format!("max_memory {}", u64::from(entrant.memory_mb) << 20),
            "thread_num 1".to_owned(),
            format!("rule {}", rule.gomocup_code().map_or(rule.to_string(), |code| code.to_string())),
        ];
        options.extend((entrant.increment_ms > 0).then(|| format!("time_increment {}", entrant.increment_ms)));
        options.extend(entrant.nodes.map(|nodes| format!("max_node {nodes}")));
        options.extend(entrant.info.iter().cloned());
        options
    }

    fn refusal_of(&self, what: &str, line: &str) -> Failure {
        anyhow!("{} refused {what}: {}", self.entrant.name, quote(line)).into()
    }
}

fn is_refusal(line: &str) -> bool {
    starts_with(line, "ERROR") || starts_with(line, "UNKNOWN")
}

/// The stones as they stand, oldest first, for the side to move.
pub fn board(command: &str, game: &Game) -> Vec<String> {
    let (own, moves) = (game.to_move(), game.moves());
    let mut lines = Vec::new();
    if game.rule().capture() == Capture::Remove {
        lines.push(format!("INFO captures {},{}", game.captures(own), game.captures(!own)));
    }
    lines.push(command.to_owned());
    // A captured point may have been played again.
    let latest = (0..moves.len()).filter(|&index| !moves[index + 1..].contains(&moves[index]));
    lines.extend(latest.filter_map(|index| moves[index].point()).filter_map(|point| {
        Some(format!("{},{}", point.coordinates(), if game.stone_at(point)? == own { 1 } else { 2 }))
    }));
    lines.push("DONE".to_owned());
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::types::{Size, parse_moves};

    #[test]
    fn a_board_is_sent_as_it_stands_after_captures() {
        let sent =
            |rule, moves| board("BOARD", &Game::from_moves(rule, Size::FIFTEEN, parse_moves(moves).unwrap()).unwrap());
        assert_eq!(
            sent(Rule::Pente, "a1 b1 h8 c1 d1 b1").join("|"),
            "INFO captures 1,0|BOARD|0,0,1|7,7,1|3,0,1|1,0,2|DONE"
        );
        assert_eq!(sent(Rule::Repensi, "a1 b1 h8 c1 d1").join("|"), "BOARD|0,0,2|1,0,2|7,7,2|2,0,2|3,0,2|DONE");
    }
}
