//! Putting written moves, with their comments and result, into a draft.

use super::GameResult;
use super::draft::{Draft, Fault};
use crate::types::{Ending, Sequence, Token, TokenKind};

#[derive(Default)]
pub(super) struct MoveText {
    pub sequence: Sequence,
    /// The line of the last token.
    line: usize,
    has_begun: bool,
    /// The turns before the last move that went on choosing a colour.
    pub choices: usize,
}

impl MoveText {
    /// Reads a token of `text`, which is on this line.
    pub fn read(&mut self, draft: &mut Draft, token: &Token, text: &str, line: usize) -> Result<(), Fault> {
        self.line = line;
        match token.kind {
            TokenKind::Comment => draft.remark(&text[token.span.clone()]),
            TokenKind::Number { value: value @ 2.., is_bare: false } if !self.has_begun => {
                return Err(Fault::in_game(line, format!("the game begins at number {value}: its start is missing")));
            }
            _ => self.has_begun = true,
        }
        if let Some(played) = self.sequence.accept(token, text).map_err(|error| Fault::in_game(line, error))? {
            self.choices = self.sequence.choices();
            draft.push(line, played)?;
        }
        Ok(())
    }

    pub fn finish(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        self.sequence.finish().map_err(|error| Fault::in_game(self.line, error))?;
        let info = &mut draft.record.info;
        if let Some(Ending::Result(winner)) = self.sequence.stated_result() {
            info.result = Some(GameResult::won_by(winner));
        }
        if let Some((reason, loser)) = self.sequence.reason() {
            reason.clone_into(&mut info.reason);
            info.result = info.result.or(Some(GameResult::won_by(Some(!loser))));
        }
        Ok(())
    }
}
