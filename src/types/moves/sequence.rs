//! Checking that the parts of a list make one game: its numbers in sequence, and nothing after its end.

use super::tokens::{Ending, Token, TokenKind};
use super::{Move, MoveListError};
use crate::types::{Colour, PointError};

#[derive(Default)]
pub(crate) struct Sequence {
    moves: usize,
    /// The number of the first move.
    first_number: Option<usize>,
    last_number: Option<usize>,
    /// Whether the numbers so far rule out that each move has one, or each pair.
    is_not_by_move: bool,
    is_not_by_pair: bool,
    /// The turns that went on choosing a colour.
    choices: usize,
    /// A number without a dot is one only if a move follows, and a colour needs a number or an ending.
    unexplained: Option<MoveListError>,
    /// A `--` stands for a pass or a forgotten move, unless a choice of colour goes with it.
    gap: Option<MoveListError>,
    /// The colour just named.
    subject: Option<Colour>,
    has_ended: bool,
    /// The winner or a draw, as the text states it.
    stated: Option<Ending>,
    reason: Option<&'static str>,
}

impl Sequence {
    /// Takes the next token of some text, and gives its move.
    pub fn accept(&mut self, token: &Token, text: &str) -> Result<Option<Move>, MoveListError> {
        let number = self.moves + 1;
        let fault = |cause| MoveListError::new(number, &text[token.span.start..], cause);
        let is_numbered = self.last_number.is_some();
        match token.kind {
            TokenKind::Comment => {}
            TokenKind::Word => return Err(fault(PointError::Malformed)),
            TokenKind::Variation => return Err(fault(PointError::Bracketed)),
            TokenKind::Fault(ref cause) => return Err(fault(cause.clone())),
            TokenKind::Ending(ending) => self.end(ending),
            TokenKind::Move(_) | TokenKind::Number { .. } if self.has_ended => {
                return Err(fault(PointError::AfterResult));
            }
            TokenKind::Move(played) => {
                let follows_colour = self.subject.take().is_some();
                self.gap.take_if(|_| follows_colour);
                if let Some(error) = self.unexplained.take().filter(|_| follows_colour) {
                    return Err(error);
                }
                self.moves += 1;
                return Ok(Some(played));
            }
            TokenKind::Number { value, is_bare } => {
                self.unexplained.take().map_or(Ok(()), Err)?;
                if is_bare && !is_numbered && (self.moves > 0 || value != 1) {
                    return Err(fault(PointError::Malformed));
                }
                self.number(value).map_err(fault)?;
                self.unexplained = is_bare.then(|| fault(PointError::Malformed));
            }
            TokenKind::Colour(colour) => {
                self.unexplained = (!is_numbered && !self.has_ended).then(|| fault(PointError::Malformed));
                self.subject = Some(colour);
                self.choices += 1;
            }
            TokenKind::NoMove => {
                if self.choices == 0 {
                    self.gap = Some(fault(PointError::Malformed));
                }
                self.choices += 1;
            }
        }
        Ok(None)
    }

    /// Says whether the list may stop here.
    pub fn finish(&mut self) -> Result<(), MoveListError> {
        let gap = self.gap.take().filter(|_| self.has_ended || self.subject.is_none());
        self.unexplained.take().or(gap).map_or(Ok(()), Err)
    }

    /// Says that a `--` so far was a turn without a move, though no colour was named.
    pub fn allow_gaps(&mut self) {
        self.gap = None;
    }

    /// The turns so far that were no moves.
    pub fn choices(&self) -> usize {
        self.choices
    }

    /// The result that the text states.
    pub fn stated_result(&self) -> Option<Ending> {
        self.stated
    }

    /// How the game was lost, and the side in the place of whose move that is said.
    pub fn reason(&self) -> Option<(&'static str, Colour)> {
        self.reason.map(|reason| (reason, Colour::after_moves(self.moves)))
    }

    fn number(&mut self, value: usize) -> Result<(), PointError> {
        let first = *self.first_number.get_or_insert(if self.moves == 0 { value } else { 1 });
        let last = self.last_number.replace(value).unwrap_or(value);
        let counted = value.checked_sub(first);
        // Numbers 1 and 3 with two moves between them are pairs, of which one is missing.
        self.is_not_by_move |= counted != Some(self.moves) || (last, self.moves) == (first, 2) && value != last;
        self.is_not_by_pair |= counted != Some(self.moves / 2) || self.moves % 2 == 1 && value != last;
        let follows_on = self.choices > 0 && matches!(value.checked_sub(last), Some(0 | 1));
        if follows_on || !(self.is_not_by_move && self.is_not_by_pair) { Ok(()) } else { Err(PointError::Misnumbered) }
    }

    fn end(&mut self, ending: Ending) {
        let subject = self.subject.take();
        let won = |winner| Ending::Result(Some(winner));
        self.stated = self.stated.or(match ending {
            Ending::Result(_) => Some(ending),
            Ending::Wins => subject.map(won),
            Ending::Loses | Ending::Reason(_) => subject.map(|loser| won(!loser)),
            Ending::Open => None,
        });
        if let Ending::Reason(reason) = ending {
            self.reason = Some(reason);
        }
        if subject.is_some() || self.last_number.is_some() {
            self.unexplained = None;
        }
        self.has_ended = true;
    }
}
