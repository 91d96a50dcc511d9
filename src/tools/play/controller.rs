//! The people and the engine at one board: what commands do, and what is said. Both kinds of display show this.

use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};

use super::command::{Command, Humans};
use super::thinker::{News, Thinker};
use crate::opening::{Action, NamedOpening, Request};
use crate::rules::{Capture, Foul, Game, Reason};
use crate::search::Strength;
use crate::study::{Evaluation, PlayError, PlaySession, Step};
use crate::types::{Colour, Move, Notation, Point};

const ENGINE_NAME: &str = "Filotto";

pub struct Controller {
    pub session: PlaySession,
    pub notation: Notation,
    pub level: Strength,
    pub evaluation: Option<Evaluation>,
    pub shows_evaluation: bool,
    /// What has happened since the last command, in sentences.
    pub notices: Vec<String>,
    thinker: Thinker,
    /// The result of thinking about a person's turn, which is told only if it is asked for.
    advice: Option<Step>,
    wants_hint: bool,
}

impl Controller {
    pub fn new(session: PlaySession, thinker: Thinker, level: Strength, notation: Notation) -> Self {
        Self {
            session,
            notation,
            level,
            evaluation: None,
            shows_evaluation: true,
            notices: Vec::new(),
            thinker,
            advice: None,
            wants_hint: false,
        }
    }

    /// Carries out a command, apart from those that only concern the display.
    pub fn obey(&mut self, command: Command) -> anyhow::Result<()> {
        self.notices.clear();
        let stage = self.session.stage();
        let swap_option = stage.request().filter(|(_, request)| self.offers_swap(*request)).map(|(opening, _)| opening);
        match (command, swap_option) {
            (Command::Play(moves), _) => return moves.into_iter().try_for_each(|played| self.choose(played)),
            (Command::Declare(_), _) if stage.request().is_none() => bail!("a point needs its letter too, as in h8"),
            (Command::Declare(count), _) => return self.act(Action::Declare(count)),
            (Command::Take(one @ (Humans::Black | Humans::White)), Some(opening)) => {
                return self.act(opening.taking(one.sides(self.notation)[0]));
            }
            (Command::Swap, Some(_)) => return self.act(Action::Swap),
            (Command::Stay, Some(_)) => return self.act(Action::Stay),
            (Command::Swap | Command::Stay, None) => bail!("no swap option now: type black or white to change sides"),
            (Command::Take(humans), _) => self.session.seat(&humans.sides(self.notation)),
            (Command::Undo, _) => self.session.undo().map_err(|error| self.explain(error))?,
            (Command::New, _) => self.session.restart(),
            (command, _) => return self.adjust(&command),
        }
        self.evaluation = None;
        self.forget_thoughts();
        Ok(())
    }

    /// The commands that leave the game as it is.
    fn adjust(&mut self, command: &Command) -> anyhow::Result<()> {
        match *command {
            Command::Hint => {
                self.check_human_turn()?;
                self.wants_hint = true;
                self.tell_hint();
            }
            Command::Level(level) => self.level = level,
            Command::Stronger => self.level = Strength::new(self.level.level() + 1)?,
            Command::Weaker => self.level = Strength::new(self.level.level() - 1)?,
            Command::Hurry if self.thinker.is_thinking() => self.thinker.hurry(),
            Command::Hurry => bail!("the engine is not thinking"),
            Command::Evaluation => self.shows_evaluation = !self.shows_evaluation,
            _ => {}
        }
        Ok(())
    }

    pub fn offers_swap(&self, request: Request) -> bool {
        matches!(request, Request::Swap | Request::SwapOrPlace(_) | Request::SwapOrOffer(_))
            && !self.session.awaits_engine()
    }

    fn explain(&self, error: PlayError) -> anyhow::Error {
        anyhow!(error.describe(self.notation))
    }

    fn check_human_turn(&self) -> anyhow::Result<()> {
        ensure!(self.session.stage().actor().is_some(), "the game is over: type new or undo");
        ensure!(!self.session.awaits_engine(), "it is {ENGINE_NAME}'s turn");
        Ok(())
    }

    fn choose(&mut self, played: Move) -> anyhow::Result<()> {
        self.check_human_turn()?;
        let step = self.session.choose(played).map_err(|error| self.explain(error))?;
        step.map_or(Ok(()), |step| self.advance(&step))
    }

    fn act(&mut self, action: Action) -> anyhow::Result<()> {
        self.check_human_turn()?;
        self.advance(&Step::Action(action))
    }

    fn advance(&mut self, step: &Step) -> anyhow::Result<()> {
        let actor = self.session.stage().actor().context("the game is over")?;
        let is_engine = self.session.awaits_engine();
        self.session.advance(step.clone()).map_err(|error| self.explain(error))?;
        self.forget_thoughts();
        let game = &self.session.stage().game;
        let captures = match step {
            Step::Move(_) | Step::Action(Action::Place(_) | Action::Pick(_)) => captures(game, self.notation),
            Step::Action(_) => String::new(),
        };
        if is_engine || !captures.is_empty() {
            let has_name = is_engine && self.session.lone_human().is_some();
            let who = if has_name { ENGINE_NAME } else { self.notation.colour_name(actor) };
            let (verb, object) = phrase(step, actor, self.notation);
            let ending = if verb.ends_with('s') { "es" } else { "s" };
            self.notices.push(format!("{who} {verb}{ending}{object}{captures}."));
        }
        Ok(())
    }

    fn forget_thoughts(&mut self) {
        self.thinker.cancel();
        self.advice = None;
        self.wants_hint = false;
    }

    /// Whether the engine owes a move or a hint.
    pub fn is_awaited(&self) -> bool {
        self.session.awaits_engine() || (self.wants_hint && self.advice.is_none())
    }

    /// Lets the engine think, and waits at most `patience` for each piece of news. Returns when a thought is finished.
    pub fn think(&mut self, patience: Duration) -> anyhow::Result<()> {
        let stage = self.session.stage();
        let is_curious = self.shows_evaluation && stage.request().is_none() && stage.actor().is_some();
        if !self.thinker.is_thinking() && self.session.awaits_engine() {
            self.thinker.play(stage, self.level)?;
        } else if !self.thinker.is_thinking() && self.advice.is_none() && (self.wants_hint || is_curious) {
            self.thinker.advise(stage)?;
        }
        while let Some(news) = self.thinker.wait(patience)? {
            match news {
                News::Evaluation(evaluation) => self.evaluation = Some(evaluation),
                News::Done(step) if self.session.awaits_engine() => self.advance(&step)?,
                News::Done(step) => {
                    self.advice = Some(step);
                    self.tell_hint();
                }
            }
        }
        Ok(())
    }

    /// The moves of each game that has any, as text that `filotto play` can start from.
    pub fn move_lists(&self) -> Vec<String> {
        self.session.games().map(|game| self.notation.labels(game.moves().iter().copied())).collect()
    }

    fn hint(&self) -> Option<&Step> {
        self.advice.as_ref().filter(|_| self.wants_hint)
    }

    fn tell_hint(&mut self) {
        if let (Some(step), Some(actor)) = (self.hint(), self.session.stage().actor()) {
            let (verb, object) = phrase(step, actor, self.notation);
            self.notices = vec![format!("Hint: {verb}{object}.")];
        }
    }

    pub fn hinted_points(&self) -> &[Point] {
        match self.hint() {
            Some(Step::Move(Move::Place(point)) | Step::Action(Action::Pick(point))) => std::slice::from_ref(point),
            Some(Step::Action(Action::Place(points) | Action::Offer(points))) => points,
            _ => &[],
        }
    }

    /// Who plays a colour.
    pub fn seat_name(&self, colour: Colour) -> String {
        match (self.session.is_human(colour), self.session.lone_human()) {
            (true, Some(_)) => "You".to_string(),
            (true, None) => String::new(),
            (false, _) => format!("{ENGINE_NAME}, level {}", self.level),
        }
    }

    /// The opening rule and the name of the Renju opening, where there are such.
    pub fn opening_name(&self) -> String {
        let stage = self.session.stage();
        let procedure = stage.opening.as_ref().map(|opening| opening.procedure().to_string());
        let is_renju = stage.game.rule().has_fouls();
        let name = NamedOpening::of(&stage.game).filter(|_| is_renju).map(|name| name.to_string());
        [procedure, name].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// One sentence: the result, or who must do what.
    pub fn status(&self) -> String {
        let (stage, you) = (self.session.stage(), self.session.lone_human());
        let Some(actor) = stage.actor() else { return result(&stage.game, you, self.notation) };
        if self.is_awaited() {
            return format!("{ENGINE_NAME} is thinking...");
        }
        let name = |side| self.notation.colour_name(side);
        let who = if you.is_some() { "Your turn".to_string() } else { format!("{}'s turn", name(actor)) };
        let Some((opening, request)) = stage.request() else { return format!("{who}.") };
        let drafted = self.session.drafted();
        let task = match request {
            Request::Place(count) | Request::SwapOrPlace(count) if drafted > 0 || request == Request::Place(count) => {
                let ply = stage.game.ply() + drafted;
                format!("place move {}, a {} stone", ply + 1, name(Colour::after_moves(ply)).to_lowercase())
            }
            Request::Offer(count) | Request::SwapOrOffer(count) if drafted > 0 => {
                format!("offer {} more", count - drafted)
            }
            Request::Declare(most) => {
                format!("type how many fifth moves {} must offer, 1 to {most}", name(Colour::Black))
            }
            Request::Swap => match opening.declared() {
                Some(count) => {
                    let [first, second] = Colour::BOTH.map(|side| name(side).to_lowercase());
                    format!("choose {first} (and offer {count} for move 5) or {second}")
                }
                None => "choose black or white".to_string(),
            },
            Request::SwapOrPlace(count) => format!("choose black or white, or place {count} more stones"),
            Request::SwapOrOffer(count) => format!("choose black or white, or offer {count} fifth moves"),
            _ => request.to_string(),
        };
        format!("{who}: {task}.")
    }
}

/// A step as a verb and the words after it.
fn phrase(step: &Step, actor: Colour, notation: Notation) -> (&'static str, String) {
    let labels = |points: &[Point]| format!(" {}", notation.labels(points.iter().copied()));
    match step {
        Step::Move(Move::Pass) => ("pass", String::new()),
        Step::Move(Move::Place(point)) => ("play", labels(&[*point])),
        Step::Action(Action::Place(points)) => ("place", labels(points)),
        Step::Action(Action::Declare(count)) => ("declare", format!(" {count}")),
        Step::Action(Action::Swap) => ("swap", format!(" to {}", notation.colour_name(!actor))),
        Step::Action(Action::Stay) => ("keep", format!(" {}", notation.colour_name(actor))),
        Step::Action(Action::Offer(points)) => ("offer", labels(points)),
        Step::Action(Action::Pick(point)) => ("pick", labels(&[*point])),
    }
}

fn captures(game: &Game, notation: Notation) -> String {
    let stones = notation.labels(game.last_captured().iter().copied());
    match game.rule().capture() {
        _ if stones.is_empty() => String::new(),
        Capture::Flip => format!(" and flips {stones}"),
        _ => format!(" and captures {stones}"),
    }
}

fn result(game: &Game, you: Option<Colour>, notation: Notation) -> String {
    let Some(outcome) = game.outcome() else { return String::new() };
    let verdict = match outcome.winner {
        Some(winner) if Some(winner) == you => "You win".to_string(),
        Some(winner) => format!("{} wins", notation.colour_name(winner)),
        None => "A draw".to_string(),
    };
    match outcome.reason {
        Reason::Five => format!("{verdict} with five in a row."),
        Reason::Captures => format!("{verdict} with five captured pairs."),
        Reason::Foul(foul) => format!("{verdict}: {}'s {foul} is forbidden.", notation.colour_name(Colour::Black)),
        Reason::Full => format!("{verdict}: the board is full."),
        Reason::Passes => format!("{verdict}: both players passed."),
    }
}

/// Black's forbidden points, a line for each kind.
pub fn fouls(game: &Game, notation: Notation) -> Vec<String> {
    let forbidden = if game.outcome().is_none() { game.forbidden_points() } else { Vec::new() };
    let of_kind = |kind: Foul| {
        let points: Vec<Point> = forbidden.iter().filter(|(_, foul)| *foul == kind).map(|&(point, _)| point).collect();
        (!points.is_empty()).then(|| format!("{kind}: {}", notation.labels(points)))
    };
    [Foul::DoubleThree, Foul::DoubleFour, Foul::Overline].into_iter().filter_map(of_kind).collect()
}
