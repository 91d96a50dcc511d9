//! Deleting the moves of a position by their results, as Yixin-Board asks.

use ahash::AHashSet;

use crate::book::claim::Claim;
use crate::book::edit::Edit;
use crate::book::error::Result;
use crate::book::key::Key;
use crate::book::value::UNKNOWN_PLIES;
use crate::rules::Game;

/// Which moves to delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filter {
    All,
    Wins,
    Losses,
    Decided,
    Undecided,
    DecidedWithoutLength,
    /// The move itself counts as a step.
    DecidedWithin(usize),
}

impl Filter {
    fn matches(self, claim: Claim) -> bool {
        let plies = claim.result().and_then(crate::types::Score::plies_to_end);
        match self {
            Self::All => true,
            Self::Wins => claim.label == Some(b'w'),
            Self::Losses => claim.label == Some(b'l'),
            Self::Decided => plies.is_some(),
            Self::Undecided => plies.is_none(),
            Self::DecidedWithoutLength => plies == Some(UNKNOWN_PLIES),
            Self::DecidedWithin(steps) => plies.is_some_and(|plies| plies < steps.min(UNKNOWN_PLIES)),
        }
    }
}

impl Edit<'_> {
    /// Deletes the branches that match, and counts their positions. If `is_recursive`, the others are searched too.
    pub fn prune(&mut self, game: &Game, filter: Filter, is_recursive: bool) -> Result<u64> {
        let (mut waiting, mut seen, mut deleted) = (vec![Key::of(game)], AHashSet::new(), 0);
        while let Some(key) = waiting.pop() {
            let Some(game) = key.game() else { continue };
            for child in self.family(&game)?.children {
                if filter.matches(child.entry.as_claim()) {
                    deleted += self.delete_branch(&child.key)?;
                } else if is_recursive && seen.insert(child.key.clone()) {
                    waiting.push(child.key);
                }
            }
        }
        Ok(deleted)
    }
}
