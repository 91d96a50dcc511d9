//! The most recent games, which are those that a campaign trains on.

use std::collections::VecDeque;

use super::Observer;
use super::folder::Folder;
use super::state::KnownFile;
use crate::learn::games_file;
use crate::learn::training_game::TrainingGame;

/// The games of each file in memory, oldest file first.
#[derive(Default)]
pub struct Window(VecDeque<(String, Vec<TrainingGame>)>);

impl Window {
    pub fn games(&self) -> impl Iterator<Item = &TrainingGame> {
        self.0.iter().flat_map(|(_, games)| games)
    }

    /// Takes in the files that are new or have grown, keeps the newest `limit` games, and returns how many are new.
    ///
    /// A file that cannot be read is left where it is, with a warning: one bad shard must not end a long campaign.
    pub fn refresh(
        &mut self,
        folder: &Folder,
        known: &mut Vec<KnownFile>,
        limit: usize,
        observer: &dyn Observer,
    ) -> anyhow::Result<usize> {
        let read = |name: &str| games_file::read(&folder.path_of(name)).inspect_err(|error| observer.warn(error)).ok();
        let listed = folder.list_games()?;
        known.retain(|file| listed.iter().any(|(name, _)| *name == file.name));
        let is_unchanged =
            |file: &KnownFile| listed.iter().any(|(name, bytes)| (name, bytes) == (&file.name, &file.bytes));
        if self.0.is_empty() {
            for file in known[first_within(known, limit)..].iter().filter(|file| is_unchanged(file)) {
                self.push(&file.name, read(&file.name).unwrap_or_default(), limit);
            }
        }
        let (mut fresh, mut arrived) = (0, 0);
        for (name, bytes) in listed {
            let place = known.iter().position(|file| file.name == name);
            // A job that has only just made its file has not yet written the header.
            if bytes == 0 || place.is_some_and(|place| known[place].bytes == bytes) {
                continue;
            }
            let Some(games) = read(&name) else { continue };
            let earlier = place.map_or(0, |place| known.remove(place).games);
            (fresh, arrived) = (fresh + games.len().saturating_sub(earlier), arrived + 1);
            known.push(KnownFile { name: name.clone(), bytes, games: games.len() });
            self.push(&name, games, limit);
        }
        // What has only just arrived stays for a round, since a job may still be writing to it.
        let retired = first_within(known, limit).min(known.len() - arrived);
        known[..retired].iter().try_for_each(|file| folder.retire(&file.name))?;
        Ok(fresh)
    }

    fn push(&mut self, name: &str, games: Vec<TrainingGame>, limit: usize) {
        self.0.retain(|(held, _)| held != name);
        self.0.push_back((name.to_owned(), games));
        let mut excess = self.0.iter().map(|(_, games)| games.len()).sum::<usize>().saturating_sub(limit);
        self.0.retain_mut(|(_, games)| {
            excess -= games.drain(..excess.min(games.len())).count();
            !games.is_empty()
        });
    }
}

/// The first of the files that hold the newest `limit` games.
fn first_within(files: &[KnownFile], limit: usize) -> usize {
    let mut games = 0;
    let fills = |file: &KnownFile| {
        games = file.games.saturating_add(games);
        games >= limit
    };
    files.iter().rposition(fills).unwrap_or(0)
}
