//! A game in progress, judged move by move.

use super::grid::{Explanation, Grid};
use super::{
    CAPTURE_LENGTH, CAPTURES_TO_WIN, Capture, Foul, IllegalMove, Outcome, Reason, ReplayError, Rule, Setup, SetupError,
};
use crate::types::{Cell, Colour, Move, PerColour, Point, Size};

/// Nobody may pass until this many moves have been made.
const MOVES_BEFORE_PASSING: usize = 3;

/// A game under any rule: its position, its moves and its result.
///
/// ```
/// use filotto::{Foul, Game, Rule, Size, parse_moves};
///
/// let moves = parse_moves("h8 h9 i7 i9 h10 i6 i11 i12")?;
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, moves)?;
/// assert_eq!(game.forbidden_points(), [("g9".parse()?, Foul::DoubleThree)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rule: Rule,
    size: Size,
    grid: Grid,
    to_move: Colour,
    captures: PerColour<u8>,
    /// The moves that a [`Setup`] stands for.
    moves_in_setup: usize,
    moves: Vec<Move>,
    /// The stones that each move removed or flipped.
    captured: Vec<Vec<Point>>,
    outcome: Option<Outcome>,
}

impl Game {
    /// An empty board.
    ///
    /// # Errors
    /// If the rule cannot be played on this size.
    pub fn new(rule: Rule, size: Size) -> Result<Self, SetupError> {
        Self::from_setup(rule, size, &Setup::default())
    }

    /// The game after these moves from the empty board. They may end it.
    ///
    /// # Errors
    /// Names the first move that cannot be made.
    pub fn from_moves(
        rule: Rule,
        size: Size,
        moves: impl IntoIterator<Item = impl Into<Move>>,
    ) -> Result<Self, ReplayError> {
        Self::new(rule, size)?.followed_by(moves)
    }

    /// The game after these further moves, which an error numbers from one.
    pub(crate) fn followed_by(mut self, moves: impl IntoIterator<Item = impl Into<Move>>) -> Result<Self, ReplayError> {
        for (number, played) in (1..).zip(moves.into_iter().map(Into::into)) {
            self.play(played).map_err(|cause| ReplayError::Move { number, played, cause })?;
        }
        Ok(self)
    }

    /// A game that starts from given stones.
    ///
    /// # Errors
    /// If the size does not suit the rule, a stone has no free point, or Pente's captures have already won.
    pub fn from_setup(rule: Rule, size: Size, setup: &Setup) -> Result<Self, SetupError> {
        if !rule.allows(size) {
            return Err(SetupError::UnsuitableSize);
        }
        let mut grid = Grid::new(rule, size);
        let stones = setup.stones.iter().map(|&(point, colour)| (point, Cell::stone(colour)));
        for (point, cell) in stones.chain(setup.dead.iter().map(|&point| (point, Cell::Edge))) {
            check_free(&grid, size, point).map_err(|cause| SetupError::Stone(point, cause))?;
            grid.set(point, cell);
        }
        let captures = PerColour(if rule.has_captures() { setup.captures } else { [0; 2] });
        let mut moves_in_setup = setup.stones.len() + setup.dead.len();
        if rule.capture() == Capture::Remove {
            if captures.0.iter().any(|&pairs| pairs >= CAPTURES_TO_WIN) {
                return Err(SetupError::TooManyCaptures);
            }
            moves_in_setup += CAPTURE_LENGTH * usize::from(captures.0.iter().sum::<u8>());
        }
        let to_move = setup.to_move.unwrap_or(Colour::after_moves(moves_in_setup));
        let (moves, captured) = (Vec::new(), Vec::new());
        let mut game = Self { rule, size, grid, to_move, captures, moves_in_setup, moves, captured, outcome: None };
        game.outcome = game.drawn_if_full();
        Ok(game)
    }

    /// The position as it stands, without its history.
    pub fn to_setup(&self) -> Setup {
        Setup {
            stones: self.size.points().filter_map(|point| Some((point, self.stone_at(point)?))).collect(),
            dead: self.size.points().filter(|&point| self.cell(point) == Cell::Edge).collect(),
            captures: self.captures.0,
            to_move: Some(self.to_move),
        }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The moves since the start or the setup.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of moves made, counting each stone of a setup as one.
    pub fn ply(&self) -> usize {
        self.moves_in_setup + self.moves.len()
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The pairs that this side has removed or flipped.
    pub fn captures(&self, colour: Colour) -> u8 {
        self.captures[colour]
    }

    /// The stones that the last move removed or flipped.
    pub fn last_captured(&self) -> &[Point] {
        self.captured.last().map_or(&[], Vec::as_slice)
    }

    /// The colour of the stone on a point.
    pub fn stone_at(&self, point: Point) -> Option<Colour> {
        self.cell(point).colour()
    }

    /// Whether a point is on the board and free.
    pub fn is_empty(&self, point: Point) -> bool {
        self.cell(point) == Cell::Empty
    }

    pub(crate) fn cell(&self, point: Point) -> Cell {
        self.grid.get(point)
    }

    /// The stones of a winning row, if one stands on the board.
    pub fn winning_row(&self) -> Option<Vec<Point>> {
        self.size.points().find_map(|point| self.grid.five_through(point))
    }

    /// The points that the side to move may play without a foul.
    pub fn legal_points(&self) -> Vec<Point> {
        self.size.points().filter(|&point| self.is_legal(point)).collect()
    }

    /// Whether the side to move may play a point without a foul.
    pub fn is_legal(&self, point: Point) -> bool {
        self.check(point.into()).is_ok() && !(self.rule.restricts(self.to_move) && self.foul_at(point).is_some())
    }

    /// The foul that a black stone on this point would make, whoever is to move.
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        if !self.rule.has_fouls() || !self.is_empty(point) {
            return None;
        }
        let mut grid = self.grid.clone();
        let flipped = grid.place(point, Colour::Black);
        match self.judge(&mut grid, Colour::Black, point, &flipped) {
            Some(Outcome { reason: Reason::Foul(foul), .. }) => Some(foul),
            _ => None,
        }
    }

    /// Black's forbidden points, whoever is to move.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        self.size.points().filter_map(|point| Some((point, self.foul_at(point)?))).collect()
    }

    /// The rows behind the foul that a black stone on this point would make, or seems to make.
    pub(crate) fn explain_foul(&self, point: Point) -> Option<Explanation> {
        if !self.rule.has_fouls() || !self.is_empty(point) {
            return None;
        }
        let mut grid = self.grid.clone();
        let flipped = grid.place(point, Colour::Black);
        grid.explain(point, &flipped)
    }

    /// Whether [`Game::play`] would accept a move.
    ///
    /// # Errors
    /// Why it would not.
    pub fn check(&self, played: Move) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let Move::Place(point) = played else {
            return if self.ply() < MOVES_BEFORE_PASSING { Err(IllegalMove::EarlyPass) } else { Ok(()) };
        };
        check_free(&self.grid, self.size, point)?;
        self.rule.check_opening(self.size, self.ply(), point)
    }

    /// Makes a move, with its captures. A foul is accepted, and loses the game.
    ///
    /// # Errors
    /// If the move cannot be made. The game is then unchanged.
    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), IllegalMove> {
        let (played, mover) = (played.into(), self.to_move);
        self.check(played)?;
        let mut captured = Vec::new();
        if let Move::Place(point) = played {
            captured = self.grid.place(point, mover);
            self.captures[mover] = self.captures[mover].wrapping_add(pairs(&captured));
            self.outcome = self.judge(&mut self.grid.clone(), mover, point, &captured).or_else(|| self.drawn_if_full());
        } else if self.moves.last() == Some(&Move::Pass) {
            self.outcome = Some(Outcome { winner: None, reason: Reason::Passes });
        }
        self.moves.push(played);
        self.captured.push(captured);
        self.to_move = !mover;
        Ok(())
    }

    /// Takes back the last move, and restores what it captured. Stones of a setup cannot be taken back.
    ///
    /// ```
    /// use filotto::{Colour, Game, Rule, Size, parse_moves};
    ///
    /// let mut game = Game::from_moves(Rule::Pente, Size::square(19)?, parse_moves("j10 k10 a1 l10 m10")?)?;
    /// assert_eq!(game.stone_at("k10".parse()?), None);
    /// game.undo();
    /// assert_eq!(game.stone_at("k10".parse()?), Some(Colour::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let (played, captured) = (self.moves.pop()?, self.captured.pop()?);
        let (victim, mover) = (self.to_move, !self.to_move);
        if let Move::Place(point) = played {
            self.grid.set(point, Cell::Empty);
        }
        for &stone in &captured {
            self.grid.set(stone, Cell::stone(victim));
        }
        self.captures[mover] = self.captures[mover].wrapping_sub(pairs(&captured));
        self.to_move = mover;
        self.outcome = None;
        Some(played)
    }

    /// The game with the turn handed to the opponent and no history: what is the threat?
    pub(crate) fn with_turn_passed(&self) -> Self {
        let (moves, captured) = (Vec::new(), Vec::new());
        Self { to_move: !self.to_move, moves_in_setup: self.ply() + 1, moves, captured, ..self.clone() }
    }

    /// Who has won, if anyone, on a grid where `mover` has just played.
    fn judge(&self, grid: &mut Grid, mover: Colour, point: Point, captured: &[Point]) -> Option<Outcome> {
        let flipped = if self.rule.capture() == Capture::Flip { captured } else { &[] };
        let changed = || flipped.iter().copied().chain([point]);
        let won = |winner, reason| Outcome { winner: Some(winner), reason };
        if changed().any(|point| grid.five_through(point).is_some()) {
            Some(won(mover, Reason::Five))
        } else if self.rule.capture() == Capture::Remove && self.captures[mover] >= CAPTURES_TO_WIN {
            Some(won(mover, Reason::Captures))
        } else if self.rule.restricts(mover) {
            changed().filter_map(|point| grid.foul(point)).min().map(|foul| won(!mover, Reason::Foul(foul)))
        } else {
            None
        }
    }

    fn drawn_if_full(&self) -> Option<Outcome> {
        let is_full = !self.size.points().any(|point| self.is_empty(point));
        is_full.then_some(Outcome { winner: None, reason: Reason::Full })
    }
}

fn check_free(grid: &Grid, size: Size, point: Point) -> Result<(), IllegalMove> {
    match grid.get(point) {
        Cell::Empty => Ok(()),
        _ if size.contains(point) => Err(IllegalMove::Occupied),
        _ => Err(IllegalMove::OffBoard),
    }
}

fn pairs(captured: &[Point]) -> u8 {
    (captured.len() / CAPTURE_LENGTH) as u8
}
