//! A change to the book: whole or absent, and backed up the tree when it is committed.

use std::collections::BTreeSet;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::backing::{self, Family};
use super::entry::Entry;
use super::error::{BookError, Result};
use super::key::{Key, Span, Stones};
use super::lines::{LineId, Notes};
use super::{neighbours, rows};
use crate::rules::Game;
use crate::types::{Move, Point};

/// Renewing one position by itself costs as much as this many in a pass over all.
const COST_OF_ONE: u64 = 100;
/// With fewer changed positions than this, counting the book would cost more than it could save.
const FEW: usize = 64;
/// With more than this, they are no longer listed.
const MANY: usize = 20_000;

pub(crate) struct Edit<'a> {
    pub(super) transaction: Transaction<'a>,
    /// The positions whose standing may be out of date, while they are not too many.
    stale: BTreeSet<Key>,
    /// Their rules and sizes.
    boards: BTreeSet<Span>,
    /// The positions that are new to the book.
    pub added: u64,
}

impl<'a> Edit<'a> {
    pub(super) fn begin(connection: &'a mut Connection) -> Result<Self> {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        Ok(Self { transaction, stale: BTreeSet::new(), boards: BTreeSet::new(), added: 0 })
    }

    /// Changes a position's entry, which is made if there is none.
    pub fn update<T>(&mut self, key: &Key, change: impl FnOnce(&mut Entry) -> T) -> Result<T> {
        let old = rows::load(&self.transaction, key)?;
        let mut entry = old.clone().unwrap_or_default();
        let result = change(&mut entry);
        if old.as_ref() != Some(&entry) {
            rows::save(&self.transaction, key, &entry)?;
            self.added += u64::from(old.is_none());
            let bears_on_values = |old: Entry| {
                (old.standing, old.claim, &old.estimate, &old.rest)
                    != (entry.standing, entry.claim, &entry.estimate, &entry.rest)
            };
            if old.is_none_or(bears_on_values) {
                self.mark_stale(key.clone());
            }
        }
        Ok(result)
    }

    fn mark_stale(&mut self, key: Key) {
        if !self.boards.iter().any(|board| key.0.starts_with(&board.start)) {
            self.boards.insert(key.board());
        }
        if self.stale.len() < MANY {
            self.stale.insert(key);
        }
    }

    /// As [`Edit::update`], and notes a result that stands on the board.
    pub fn update_game<T>(&mut self, game: &Game, change: impl FnOnce(&mut Entry) -> T) -> Result<T> {
        let is_final = !backing::is_after_foul(game) && game.moves().last() != Some(&Move::Pass);
        self.update(&Key::of(game), |entry| {
            entry.standing.proof = backing::ending(game).filter(|_| is_final).or(entry.standing.proof);
            change(entry)
        })
    }

    /// Adds a game's position and all those on the way to it.
    pub fn add_line(&mut self, game: &Game) -> Result<()> {
        let mut step = game.clone();
        while step.undo().is_some() {}
        let mut line = LineId::of_start(&step);
        for &played in game.moves() {
            self.update_game(&step, |entry| {
                if played == Move::Pass {
                    entry.tally_mut(played);
                }
            })?;
            line = line.map(|line| line.extend(&self.transaction, played, &Notes::default())).transpose()?;
            step.play(played).or(Err(BookError::Damaged))?;
        }
        self.update_game(game, |_| {})
    }

    pub fn set_comment(&mut self, game: &Game, text: &str) -> Result<()> {
        self.update_game(game, |entry| text.clone_into(&mut entry.comment))
    }

    /// Labels an empty point and its twins. No text removes their label.
    pub fn set_label(&mut self, game: &Game, point: Point, text: &str) -> Result<()> {
        if !game.is_empty(point) {
            return Err(BookError::NotEmpty);
        }
        let frame = Stones::of(game).frame();
        self.update_game(game, |entry| {
            entry.labels.retain(|&(held, _)| frame.stored(frame.turned_back(held)) != frame.stored(point));
            entry.labels.extend((!text.is_empty()).then(|| (frame.turned(point), text.to_owned())));
        })
    }

    pub fn family(&self, game: &Game) -> Result<Family> {
        Family::load(&self.transaction, game)
    }

    /// Deletes one position, and the labels on the moves to it. Says whether the book had it.
    pub fn delete(&mut self, key: &Key) -> Result<bool> {
        if !rows::delete(&self.transaction, key)? {
            return Ok(false);
        }
        for ((), parent, entry) in self.parents(key)? {
            let Some(game) = parent.game() else { continue };
            let leads_there =
                |point: Point| neighbours::after(&game, point.into()).is_some_and(|at| Key::of(&at) == *key);
            let labels = entry.labels.into_iter().filter(|&(point, _)| !leads_there(point)).collect();
            self.update(&parent, |entry| entry.labels = labels)?;
            self.mark_stale(parent);
        }
        Ok(true)
    }

    /// Deletes a position and those after it that nothing else leads to, and counts them.
    pub fn delete_branch(&mut self, key: &Key) -> Result<u64> {
        let (mut doubtful, mut deleted) = (BTreeSet::from([key.clone()]), 0);
        // In the order of keys, a position's parents have all been dealt with before it.
        while let Some(next) = doubtful.pop_first() {
            if (next == *key || self.parents(&next)?.is_empty()) && self.delete(&next)? {
                deleted += 1;
                let children = next.game().as_ref().map(neighbours::children).unwrap_or_default();
                doubtful.extend(rows::load_all(&self.transaction, children)?.into_iter().map(|(_, key, _)| key));
            }
        }
        Ok(deleted)
    }

    fn parents(&self, key: &Key) -> Result<Vec<((), Key, Entry)>> {
        rows::load_all(&self.transaction, neighbours::parents(key).into_iter().map(|parent| ((), parent)).collect())
    }

    /// Backs up what has changed, and makes it all visible at once. Gives the number of new positions.
    pub fn commit(mut self) -> Result<u64> {
        let count = self.stale.len();
        let size = || self.boards.iter().map(|board| rows::count(&self.transaction, board)).sum::<Result<u64>>();
        if count >= MANY || (count > FEW && count as u64 * COST_OF_ONE > size()?) {
            self.boards.iter().try_for_each(|board| backing::renew_all(&self.transaction, board))?;
        } else {
            // A changed entry may hold a new proof, or more work, that renewing it does not show.
            let changed = self.stale.clone();
            while let Some(key) = self.stale.pop_last() {
                if backing::renew(&self.transaction, &key)? || changed.contains(&key) && self.has_value(&key)? {
                    self.stale.extend(neighbours::parents(&key));
                }
            }
        }
        self.transaction.commit()?;
        Ok(self.added)
    }

    fn has_value(&self, key: &Key) -> Result<bool> {
        Ok(rows::load(&self.transaction, key)?.is_some_and(|entry| entry.standing.value().is_some()))
    }
}
