//! A forced win written out in full, so that it can be checked without trusting the solver.

mod build;
#[cfg(test)]
mod tests;
mod verify;

use serde::{Deserialize, Serialize};

use super::Attack;
use crate::rules::{Game, IllegalMove, Rule, Setup, SetupError};
use crate::types::{Colour, Move, Point, Size, spaced};

const FORMAT: &str = "filotto-proof";
const VERSION: u32 = 1;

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
    steps: Vec<Step>,
}

/// The attacker's move in one position. A defence that is not among `replies` loses at once, or to `finisher`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    play: Point,
    /// Each defence, and the number of the step that answers it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replies: Vec<(Point, usize)>,
    /// A four that cannot be stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    finisher: Option<Point>,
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
    /// There are more steps than [`Proof::MAX_STEPS`].
    #[error("too large: the limit is {} steps", Proof::MAX_STEPS)]
    TooLarge,
    /// The text is no proof, or its steps do not fit together.
    #[error("not a proof: {0}")]
    Malformed(String),
    /// The proof is in another version of the format.
    #[error("a proof of version {0}: this program reads version {VERSION}")]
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

impl Proof {
    /// The most steps in a proof.
    pub const MAX_STEPS: usize = 400_000;

    fn new(game: &Game, kind: Attack, steps: Vec<Step>) -> Self {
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
        if header.version != VERSION {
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

    /// The number of positions for which the proof names the attacker's move.
    pub fn steps(&self) -> usize {
        self.0.steps.len()
    }

    /// The move that the attack begins with.
    pub fn first_move(&self) -> Option<Point> {
        self.0.steps.first().map(|step| step.play)
    }

    /// Checks the proof against every legal defence, with the plain referee alone.
    /// Returns the position in which the side to move is proven to win.
    ///
    /// # Errors
    /// Names the first flaw, with the line that leads to it.
    pub fn verify(&self) -> Result<Game, ProofError> {
        let Contents { kind, rule, size, to_move, black, white, dead, captures, steps, .. } = &self.0;
        let stones = black.iter().map(|&point| (point, Colour::Black));
        let stones = stones.chain(white.iter().map(|&point| (point, Colour::White))).collect();
        let setup = Setup { stones, dead: dead.clone(), captures: *captures, to_move: Some(*to_move) };
        let game = Game::from_setup(*rule, *size, &setup)?;
        if *kind == Attack::Vcf && steps.iter().any(|step| step.finisher.is_some()) {
            return Err(ProofError::Malformed("a VCF has no threes".to_owned()));
        }
        verify::verify(game.clone(), steps).map(|()| game)
    }
}
