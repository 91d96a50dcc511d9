//! Where each file of a campaign lies.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::state::State;
use crate::eval::Weights;
use crate::record::write_atomically;
use crate::rules::Rule;

const STATE: &str = "state.json";
/// The campaign deletes a file in here once its games have left the window. It never deletes any other.
const GAMES: &str = "games";
const GAMES_SUFFIX: &str = ".games";

/// Which of a rule's weights.
#[derive(Clone, Copy)]
pub enum Role {
    /// Those that play.
    Best,
    /// Those that were trained last.
    Candidate,
}

impl Role {
    const fn folder(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Candidate => "candidate",
        }
    }
}

/// A campaign's folder, locked against a second campaign for as long as this lives.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let open = || {
            for part in [GAMES, Role::Best.folder(), Role::Candidate.folder()] {
                fs::create_dir_all(path.join(part))?;
            }
            let lock = File::options().append(true).create(true).open(path.join("lock"))?;
            // Some shared file systems have no locks, and a campaign should run there too.
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                bail!("another campaign is running in this folder");
            }
            Ok(Self { path: path.to_owned(), _lock: lock })
        };
        open().with_context(|| path.display().to_string())
    }

    pub fn read_state(&self) -> anyhow::Result<Option<State>> {
        let path = self.path.join(STATE);
        let read = || match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => State::decode(&bytes?).map(Some),
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn write_state(&self, state: &State) -> anyhow::Result<()> {
        let path = self.path.join(STATE);
        write_atomically(&path, serde_json::to_vec(state)?).with_context(|| path.display().to_string())
    }

    fn weights_path(&self, role: Role, rule: Rule) -> PathBuf {
        self.path.join(role.folder()).join(format!("{rule}.bin"))
    }

    /// Makes sure that a rule has both its files. The best start as the built-in weights, and the candidate as the best.
    pub fn provide_weights(&self, rule: Rule) -> anyhow::Result<()> {
        if !self.weights_path(Role::Best, rule).exists() {
            self.write_weights(Role::Best, &Weights::built_in(rule))?;
        }
        if !self.weights_path(Role::Candidate, rule).exists() {
            self.write_weights(Role::Candidate, &*self.weights(Role::Best, rule)?)?;
        }
        Ok(())
    }

    pub fn weights(&self, role: Role, rule: Rule) -> anyhow::Result<Arc<Weights>> {
        let path = self.weights_path(role, rule);
        let weights = Weights::load(&path).with_context(|| path.display().to_string())?;
        ensure!(weights.suit(rule), "{}: these weights are for {}, not {rule}", path.display(), weights.rule);
        Ok(Arc::new(Weights { rule, ..weights }))
    }

    pub fn write_weights(&self, role: Role, weights: &Weights) -> anyhow::Result<()> {
        let path = self.weights_path(role, weights.rule);
        write_atomically(&path, weights.encode()).with_context(|| path.display().to_string())
    }

    pub fn games_path(&self, stem: &str) -> PathBuf {
        self.path.join(GAMES).join(format!("{stem}{GAMES_SUFFIX}"))
    }

    /// The name and length of every file of games, the campaign's own and shards, oldest first.
    pub fn list_games(&self) -> anyhow::Result<Vec<(String, u64)>> {
        let mut found = Vec::new();
        for prefix in [String::new(), format!("{GAMES}/")] {
            let folder = self.path.join(&prefix);
            for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())?.flatten() {
                let name = entry.file_name().into_string().ok().filter(|name| name.ends_with(GAMES_SUFFIX));
                if let (Some(name), Ok(about)) = (name, fs::metadata(entry.path())) {
                    found.push((about.modified().ok(), format!("{prefix}{name}"), about.len()));
                }
            }
        }
        found.sort();
        Ok(found.into_iter().map(|(_, name, bytes)| (name, bytes)).collect())
    }

    /// The path of a name from [`Folder::list_games`].
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Deletes a file whose games have left the window, if it is the campaign's to delete.
    pub fn retire(&self, name: &str) -> anyhow::Result<()> {
        let path = self.path_of(name);
        if Path::new(name).starts_with(GAMES) {
            fs::remove_file(&path).with_context(|| path.display().to_string())?;
        }
        Ok(())
    }
}
