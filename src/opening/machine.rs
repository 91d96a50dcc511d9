//! The state machine that runs every procedure's script.

use std::fmt;
use std::ops::Not;

use super::procedure::{OPEN_COUNT, assured_fifth_moves};
use super::shape::Shape;
use super::{Action, Actions, Procedure, Request};
use crate::rules::{Game, IllegalMove, Rule, SetupError};
use crate::types::{Colour, Notation, Point, Size};

/// The Renju procedures need room for the central 9x9, and for ten distinct fifth moves.
const SMALLEST_RENJU_SIDE: usize = 9;

/// One of the two players, whatever colour they hold. `!player` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Places the first stone, and holds Black until a swap.
    First,
    /// Holds White until a swap.
    Second,
}

/// An opening procedure under way. Once it asks for nothing more, its game goes on with ordinary moves.
///
/// ```
/// use filotto::{Colour, Opening, Player, Procedure, Request, Rule, Size};
///
/// let actions = "place h8 h9 j10; swap; place i9".parse()?;
/// let opening = Opening::from_actions(Procedure::Rif, Rule::Renju, Size::square(15)?, &actions)?;
/// assert_eq!(opening.turn(), Some((Player::Second, Request::Offer(2))));
/// assert_eq!(opening.colour_of(Player::Second), Colour::Black);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    procedure: Procedure,
    game: Game,
    actions: Actions,
    /// What is still to be asked.
    script: &'static [Request],
    black: Player,
    last_to_act: Player,
    declared: Option<usize>,
    offered: Vec<Point>,
}

/// What is wrong with an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalAction {
    /// The procedure has ended.
    Finished,
    /// It is of the wrong kind, or has the wrong number.
    Unasked(Request),
    /// The game's rules refuse a stone.
    Stone(Point, IllegalMove),
    /// The first stone is off the centre.
    OffCentre(Point),
    /// The move with this number is too far from the centre.
    OutsideSquare(Point, usize),
    /// A fifth move is offered twice.
    Repeated(Point),
    /// A symmetry of the stones takes one fifth move to another.
    Symmetric(Point, Point),
    /// The pick is none of the fifth moves.
    NotOffered(Point),
}

impl IllegalAction {
    /// What is wrong, with the points named as in a notation.
    pub(crate) fn describe(self, notation: Notation) -> String {
        let label = |point: Point| notation.label(point);
        match self {
            Self::Finished => "the opening is over".to_owned(),
            Self::Unasked(request) => format!("the player must {request}"),
            Self::Stone(point, cause) => format!("{}: {cause}", label(point)),
            Self::OffCentre(centre) => format!("move 1 goes on the centre, {}", label(centre)),
            Self::OutsideSquare(point, number) => {
                format!("{}: move {number} goes within the central {side}x{side}", label(point), side = 2 * number - 1)
            }
            Self::Repeated(point) => format!("{} is offered twice", label(point)),
            Self::Symmetric(first, second) => format!("{} and {} are symmetric", label(first), label(second)),
            Self::NotOffered(point) => format!("{} was not offered", label(point)),
        }
    }
}

impl fmt::Display for IllegalAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Notation::Filotto))
    }
}

impl std::error::Error for IllegalAction {}

/// A procedure that cannot begin, or a list of actions that breaks it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// The game cannot begin.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The board is too small.
    #[error("{0} needs a board of {SMALLEST_RENJU_SIDE} points a side or more")]
    SmallBoard(Procedure),
    /// The rule keeps the third stone out of the square that the procedure keeps it in.
    #[error("{0} keeps move 3 within the central 5x5, and this rule keeps it out")]
    UnsuitableRule(Procedure),
    /// An action cannot be taken.
    #[error("action {number}: {cause}")]
    #[non_exhaustive]
    Action {
        /// Its place in the list, from one.
        number: usize,
        /// What is wrong with it.
        cause: IllegalAction,
    },
}

impl Opening {
    /// A procedure on an empty board.
    ///
    /// # Errors
    /// If the procedure, the rule and the size do not go together.
    pub fn new(procedure: Procedure, rule: Rule, size: Size) -> Result<Self, OpeningError> {
        if procedure.confined_moves() > 0 {
            if rule.limits_opening() {
                return Err(OpeningError::UnsuitableRule(procedure));
            }
            if size.width().min(size.height()) < SMALLEST_RENJU_SIDE {
                return Err(OpeningError::SmallBoard(procedure));
            }
        }
        Ok(Self {
            procedure,
            game: Game::new(rule, size)?,
            actions: Actions::default(),
            script: procedure.script(),
            black: Player::First,
            last_to_act: Player::Second,
            declared: None,
            offered: Vec::new(),
        })
    }

    /// The procedure after these actions.
    ///
    /// # Errors
    /// As [`Opening::new`], or names the first action that cannot be taken.
    pub fn from_actions(procedure: Procedure, rule: Rule, size: Size, actions: &Actions) -> Result<Self, OpeningError> {
        let mut opening = Self::new(procedure, rule, size)?;
        for (number, action) in (1..).zip(&actions.0) {
            opening.play(action.clone()).map_err(|cause| OpeningError::Action { number, cause })?;
        }
        Ok(opening)
    }

    /// The procedure.
    pub fn procedure(&self) -> Procedure {
        self.procedure
    }

    /// The moves played. An offered fifth move is not among them until it is picked.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The actions so far.
    pub fn actions(&self) -> &Actions {
        &self.actions
    }

    /// The number of fifth moves, once a player has declared it.
    pub fn declared(&self) -> Option<usize> {
        self.declared
    }

    /// The fifth moves that were offered, the picked one included.
    pub fn offered(&self) -> &[Point] {
        &self.offered
    }

    /// The player who holds a colour for now.
    pub fn player_of(&self, colour: Colour) -> Player {
        if colour == Colour::Black { self.black } else { !self.black }
    }

    /// The colour that a player holds for now.
    pub fn colour_of(&self, player: Player) -> Colour {
        if player == self.black { Colour::Black } else { Colour::White }
    }

    /// Who acts next and what is asked of them, unless the procedure has ended. A player may act twice running.
    pub fn turn(&self) -> Option<(Player, Request)> {
        let request = match *self.script.first().filter(|_| self.game.outcome().is_none())? {
            Request::Declare(OPEN_COUNT) => Request::Declare(assured_fifth_moves(self.game.size())),
            Request::Offer(OPEN_COUNT) => Request::Offer(self.declared?),
            request => request,
        };
        let player = match request {
            Request::Place(_) | Request::Offer(_) => self.player_of(self.game.to_move()),
            Request::Declare(_) => self.last_to_act,
            Request::Swap | Request::SwapOrPlace(_) | Request::SwapOrOffer(_) | Request::Pick => !self.last_to_act,
        };
        Some((player, request))
    }

    /// At a swap option, the action that leaves the player whose turn it is with this colour.
    pub fn taking(&self, colour: Colour) -> Action {
        if self.player_of(colour) == self.last_to_act { Action::Swap } else { Action::Stay }
    }

    /// Takes an action for the player whose turn it is.
    ///
    /// # Errors
    /// Names what is wrong with it. The opening is then unchanged.
    pub fn play(&mut self, action: Action) -> Result<(), IllegalAction> {
        use Request::{Declare, Offer, Pick, Place, Swap, SwapOrOffer, SwapOrPlace};
        let (player, request) = self.turn().ok_or(IllegalAction::Finished)?;
        let mut script = &self.script[1..];
        match (request, &action) {
            (Place(count) | SwapOrPlace(count), Action::Place(points)) if points.len() == count => {
                self.game = self.game_after(points)?;
            }
            (Declare(most), &Action::Declare(count)) if (1..=most).contains(&count) => self.declared = Some(count),
            (Swap | SwapOrPlace(_) | SwapOrOffer(_), Action::Swap | Action::Stay) => {
                if action == Action::Swap {
                    self.black = !self.black;
                }
                if matches!(request, SwapOrPlace(_)) {
                    script = &[];
                }
            }
            (Offer(count) | SwapOrOffer(count), Action::Offer(points)) if points.len() == count => {
                self.check_offer(points)?;
                self.offered.clone_from(points);
                script = &[Pick];
            }
            (Pick, &Action::Pick(point)) if !self.offered.contains(&point) => {
                return Err(IllegalAction::NotOffered(point));
            }
            (Pick, &Action::Pick(point)) => {
                self.game.play(point).map_err(|cause| IllegalAction::Stone(point, cause))?;
            }
            _ => return Err(IllegalAction::Unasked(request)),
        }
        (self.script, self.last_to_act) = (script, player);
        self.actions.0.push(action);
        Ok(())
    }

    /// The game with these moves placed, which may be only the first of those asked for.
    pub(crate) fn game_after(&self, points: &[Point]) -> Result<Game, IllegalAction> {
        let mut game = self.game.clone();
        for &point in points {
            self.check_square(game.ply(), point)?;
            game.play(point).map_err(|cause| IllegalAction::Stone(point, cause))?;
        }
        Ok(game)
    }

    /// Whether a stone placed after `ply` moves is near enough to the centre.
    pub(crate) fn check_square(&self, ply: usize, point: Point) -> Result<(), IllegalAction> {
        let centre = self.game.size().centre();
        if ply >= self.procedure.confined_moves() || point.distance(centre) <= ply {
            Ok(())
        } else if ply == 0 {
            Err(IllegalAction::OffCentre(centre))
        } else {
            Err(IllegalAction::OutsideSquare(point, ply + 1))
        }
    }

    /// Whether these may be offered together, though they may be fewer than are asked for.
    pub(crate) fn check_offer(&self, points: &[Point]) -> Result<(), IllegalAction> {
        let (shape_with, mut shapes) = (Shape::with_move(&self.game), Vec::new());
        for &point in points {
            self.game.check(point.into()).map_err(|cause| IllegalAction::Stone(point, cause))?;
            let shape = shape_with(point);
            match shapes.iter().position(|earlier| *earlier == shape).map(|index| points[index]) {
                Some(twin) if twin == point => return Err(IllegalAction::Repeated(point)),
                Some(twin) => return Err(IllegalAction::Symmetric(twin, point)),
                None => shapes.push(shape),
            }
        }
        Ok(())
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first player",
            Self::Second => "second player",
        })
    }
}
