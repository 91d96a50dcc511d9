//! A position as the page gives it, and all that the page needs to show of it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Refusal};
use crate::opening::{NamedOpening, Opening, Player, Procedure, Request, STONES_BEFORE_OFFER};
use crate::record::{BoardEdit, Change, SetupJson};
use crate::rules::{Game, Rule};
use crate::study::{Analysis, PlayError, PlaySession, State, Step};
use crate::types::{Colour, Move, Notation, Point, Size};

/// A start, and every turn since.
#[derive(Deserialize)]
pub(crate) struct Position {
    rule: Rule,
    size: Size,
    #[serde(default)]
    setup: SetupJson,
    procedure: Option<Procedure>,
    turns: Vec<Turn>,
}

/// While an opening procedure lasts, a point is one of those that it asks for.
#[derive(Deserialize)]
#[serde(untagged)]
enum Turn {
    Change(Change),
    /// As [`Action`](crate::Action) prints it.
    Action(String),
}

impl Position {
    pub(super) fn session(&self, notation: Notation) -> Result<PlaySession, Refusal> {
        let refused = |error: PlayError| Refusal::from(error.describe(notation));
        let mut session = match self.procedure {
            Some(procedure) => PlaySession::with_opening(Opening::new(procedure, self.rule, self.size)?, &[])?,
            None => PlaySession::after(Game::from_setup(self.rule, self.size, &(&self.setup).into())?),
        };
        for turn in &self.turns {
            let step = match turn {
                Turn::Action(text) => Some(Step::Action(text.parse()?)),
                Turn::Change(Change::Move(played)) if session.stage().request().is_some() => {
                    session.choose(*played).map_err(refused)?
                }
                Turn::Change(Change::Move(played)) => Some(Step::Move(*played)),
                Turn::Change(Change::Edit { points, to_move }) => {
                    let edit = BoardEdit::new(points.iter().copied(), *to_move);
                    session = PlaySession::after(edit.applied_to(&session.stage().game)?);
                    None
                }
            };
            step.map_or(Ok(()), |step| session.advance(step)).map_err(refused)?;
        }
        Ok(session)
    }

    pub fn game(&self, notation: Notation) -> Result<Game, Refusal> {
        Ok(self.session(notation)?.shown_game())
    }

    /// The protocol's `STATE`, and whose turn it is to do what.
    pub(super) fn view(&self, notation: Notation) -> Answer {
        let session = self.session(notation)?;
        let (stage, game) = (session.stage(), session.shown_game());
        let first_player = if stage.player_of(Colour::Black) == Player::First { Colour::Black } else { Colour::White };
        let mut view = json!(State::new(&game, game.outcome()));
        view["moves"] = json!(game.moves());
        view["actor"] = json!(stage.actor());
        view["first_player"] = json!(first_player);
        view["opening"] =
            json!(game.rule().has_fouls().then(|| NamedOpening::of(&game)).flatten().map(|it| it.to_string()));
        view["offered"] = json!(session.fifth_moves());
        view["may_pass"] = json!(stage.request().is_none() && game.check(Move::Pass).is_ok());
        view["has_subject"] = json!(Analysis::has_subject(&game));
        view["has_fifths"] = json!(has_fifths(&game));
        view["request"] = Value::Null;
        if let Some((opening, request)) = stage.request() {
            view["request"] = describe(opening, request, session.drafted());
            if let Request::Place(_) = request {
                let is_barred = |&point: &Point| {
                    opening.check_square(game.ply(), point).is_err()
                        || (game.is_empty(point) && game.check(point.into()).is_err())
                };
                view["restricted"] = json!(game.size().points().filter(is_barred).collect::<Vec<_>>());
            }
        }
        Ok(view)
    }
}

/// Whether Black's next move is one that an opening of Renju may have it offer.
pub(super) fn has_fifths(game: &Game) -> bool {
    game.rule().has_fouls() && game.ply() == STONES_BEFORE_OFFER && Analysis::has_fifth_moves_ahead(game)
}

fn describe(opening: &Opening, request: Request, drafted: usize) -> Value {
    let (kind, count, may_swap) = match request {
        Request::Place(count) => ("place", count, false),
        Request::SwapOrPlace(count) => ("place", count, true),
        Request::Offer(count) => ("offer", count, false),
        Request::SwapOrOffer(count) => ("offer", count, true),
        Request::Declare(most) => ("declare", most, false),
        Request::Swap => ("swap", 0, true),
        Request::Pick => ("pick", 1, false),
    };
    let taking = |colour| opening.taking(colour).to_string();
    let colours =
        (may_swap && drafted == 0).then(|| json!({ "black": taking(Colour::Black), "white": taking(Colour::White) }));
    json!({ "kind": kind, "count": count, "drafted": drafted, "colours": colours, "declared": opening.declared() })
}
