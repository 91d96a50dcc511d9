//! A forced win written out in full, so that it can be checked without trusting the solver.

mod steps;
#[cfg(test)]
mod tests;
mod verify;

use serde::{Deserialize, Serialize};

use steps::NumberedStep;
use verify::Method;

use super::{Attack, Query, Solution, Solver, Status};
use crate::rules::{Game, IllegalMove, Rule, Setup, SetupError};
use crate::types::{Colour, Move, Point, Size, spaced};

const FORMAT: &str = "filotto-proof";
const VERSION: u32 = 2;
/// A step may serve in many positions, so a short proof can stand for more lines than anyone would wait for.
const MAX_CHECKED_MOVES: u64 = 20_000_000;

/// A position, and the attacker's answer to every defence. Nothing is trusted until [`Proof::verify`] accepts it.
///
/// ```
/// use filotto::{Attack, Game, Proof, Query, Rule, Size, Solver, parse_moves};
///
/// let moves = parse_moves("h8 a1 i8 a15 j9 o1 j10 o15")?;
/// let game = Game::from_moves(Rule::Freestyle, Size::square(15)?, moves)?;
/// let json = Solver::new().prove(&game, &Query::new(Attack::Vct), || false)?.to_json();
/// assert_eq!(Proof::from_json(&json)?.verify()?.to_setup(), game.to_setup());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof(Contents);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    format: String,
    version: u32,
    kind: Attack,
    rule: Rule,
    size: Size,
    to_move: Colour,
    black: Vec<Point>,
    white: Vec<Point>,
    dead: Vec<Point>,
    captures: [u8; 2],
    /// A flat list, so that nothing nests and transpositions are shared. The attack begins with the first.
    steps: Vec<NumberedStep>,
}

/// Why there is no proof, or why one proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The position has no win of this kind.
    #[error("there is no win to prove")]
    NoWin,
    /// A limit or a stop request came first.
    #[error("a limit was reached before the proof was complete")]
    Unfinished,
    /// There are more steps than [`Proof::MAX_STEPS`], or more bytes than [`Proof::MAX_BYTES`].
    #[error("too large: the limit is {} steps and {} MiB", Proof::MAX_STEPS, Proof::MAX_BYTES >> 20)]
    TooLarge,
    /// The verifier gave up.
    #[error("too many lines to check: the limit is {MAX_CHECKED_MOVES} moves of the attacker")]
    TooManyLines,
    /// The text is no proof, or its steps do not fit together.
    #[error("not a proof: {0}")]
    Malformed(String),
    /// The proof is in another version of the format.
    #[error("a proof of version {0}: this program reads versions 1 to {VERSION}")]
    Version(u32),
    /// The position cannot be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The last move of this line cannot be made.
    #[error("in the line {}: {}", spaced(.0), .1)]
    Illegal(Vec<Move>, IllegalMove),
    /// The proof has no win at the end of this line.
    #[error("no win is shown after {}", spaced(.0))]
    Refuted(Vec<Move>),
}

#[cfg(feature = "cli")]
impl ProofError {
    /// The message, with its moves in this notation.
    pub(crate) fn describe(&self, notation: crate::types::Notation) -> String {
        match self {
            Self::Illegal(line, _) | Self::Refuted(line) => {
                self.to_string().replacen(&spaced(line), &notation.labels(line.iter().copied()), 1)
            }
            _ => self.to_string(),
        }
    }
}

impl Proof {
    /// The most steps in a proof.
    pub const MAX_STEPS: usize = 400_000;
    /// The most bytes in a proof's JSON.
    pub const MAX_BYTES: usize = 32 << 20;

    fn new(game: &Game, kind: Attack, steps: Vec<NumberedStep>) -> Self {
        let Setup { stones, dead, captures, .. } = game.to_setup();
        let [black, white] =
            Colour::BOTH.map(|colour| stones.iter().filter(|stone| stone.1 == colour).map(|stone| stone.0).collect());
        let (format, rule, size, to_move) = (FORMAT.to_owned(), game.rule(), game.size(), game.to_move());
        Self(Contents { format, version: VERSION, kind, rule, size, to_move, black, white, dead, captures, steps })
    }

    /// Reads what [`Proof::to_json`] wrote.
    ///
    /// # Errors
    /// If the text is no proof, is of another version or is too large.
    pub fn from_json(text: &str) -> Result<Self, ProofError> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        let malformed = |error: serde_json::Error| ProofError::Malformed(error.to_string());
        let header: Header = serde_json::from_str(text).map_err(malformed)?;
        if header.format != FORMAT {
            return Err(ProofError::Malformed(format!("its format is not {FORMAT}")));
        }
        if !(1..=VERSION).contains(&header.version) {
            return Err(ProofError::Version(header.version));
        }
        let proof = Self(serde_json::from_str(text).map_err(malformed)?);
        if proof.steps() > Self::MAX_STEPS { Err(ProofError::TooLarge) } else { Ok(proof) }
    }

    /// The proof as one line of JSON.
    pub fn to_json(&self) -> String {
        // Plain data always serialises.
        serde_json::to_string(&self.0).unwrap_or_default()
    }

    /// The kind of win that is claimed.
    pub fn attack(&self) -> Attack {
        self.0.kind
    }

    /// The number of the attacker's moves that the proof names.
    pub fn steps(&self) -> usize {
        self.0.steps.len()
    }

    /// The move that the attack begins with.
    pub fn first_move(&self) -> Option<Point> {
        self.0.steps.first().map(|step| step.play)
    }

    /// Checks the proof against every legal defence, with the plain referee.
    /// Returns the position in which the side to move is proven to win.
    ///
    /// Defences that touch nothing that their answer depends on are checked together.
    ///
    /// # Errors
    /// Names the first flaw, with the line that leads to it.
    pub fn verify(&self) -> Result<Game, ProofError> {
        self.check(true, MAX_CHECKED_MOVES)
    }

    /// As [`Proof::verify`], but each defence is played out by itself, however long that takes.
    ///
    /// ```
    /// use filotto::{Attack, Game, Query, Rule, Size, Solver, parse_moves};
    ///
    /// let game = Game::from_moves(Rule::Freestyle, Size::square(15)?, parse_moves("h8 a1 i8 a15 j9 o1 j10 o15")?)?;
    /// assert!(Solver::new().prove(&game, &Query::new(Attack::Threats), || false)?.verify_in_full().is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Names the first flaw, with the line that leads to it.
    pub fn verify_in_full(&self) -> Result<Game, ProofError> {
        self.check(false, u64::MAX)
    }

    pub(crate) fn check(&self, uses_zones: bool, max_moves: u64) -> Result<Game, ProofError> {
        let Contents { version, kind, rule, size, to_move, black, white, dead, captures, steps, .. } = &self.0;
        let stones = black.iter().map(|&point| (point, Colour::Black));
        let stones = stones.chain(white.iter().map(|&point| (point, Colour::White))).collect();
        let setup = Setup { stones, dead: dead.clone(), captures: *captures, to_move: Some(*to_move) };
        let game = Game::from_setup(*rule, *size, &setup)?;
        let is_first_version = *version == 1;
        if steps.iter().any(|step| if is_first_version { step.otherwise.is_some() } else { step.finisher.is_some() }) {
            let field = if is_first_version { "otherwise" } else { "finisher" };
            return Err(ProofError::Malformed(format!("version {version} has no field `{field}`")));
        }
        let (strategy, first) = steps::read(steps)?;
        let needed = strategy.kind(first.plan);
        if needed > *kind {
            let (needed, kind) = (needed.noun(), kind.noun());
            return Err(ProofError::Malformed(format!("it claims a {kind}, but its steps are those of a {needed}")));
        }
        let method = Method { uses_zones, blocks_fours: !is_first_version, max_moves };
        verify::verify(&game, &strategy, first, &method).map(|()| game)
    }
}

impl Solver {
    /// Finds a win as [`Solver::solve`] does, and writes out its answer to every defence.
    ///
    /// # Errors
    /// If there is no win, a limit is reached, or the proof would be too large.
    pub fn prove(&mut self, game: &Game, query: &Query, should_stop: impl Fn() -> bool) -> Result<Proof, ProofError> {
        let solution = self.solve(game, query, should_stop);
        self.proof_of(game, query.attack, &solution)
    }

    /// The proof of the solution that [`Solver::solve`] has just given to a query for this kind.
    pub(crate) fn proof_of(&self, game: &Game, kind: Attack, solution: &Solution) -> Result<Proof, ProofError> {
        let first = match (solution.status, self.first) {
            (Status::Win, Some(first)) => first,
            (Status::None, _) => return Err(ProofError::NoWin),
            _ => return Err(ProofError::Unfinished),
        };
        let kind = solution.kind.filter(|_| kind > Attack::Vct).unwrap_or(kind);
        let proof = Proof::new(game, kind, steps::write(&self.strategy, first)?);
        if proof.to_json().len() < Proof::MAX_BYTES { Ok(proof) } else { Err(ProofError::TooLarge) }
    }
}
