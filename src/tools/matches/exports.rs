//! The games as SGF and .psq files. Nothing is ever written over.

use std::fs::{self, File};
use std::io::Write;
use std::iter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::args::OutputArgs;
use super::played::Played;
use super::settings::Settings;
use crate::record::{Format, NodeId, Record, write_atomically};

const TAKEN: &str = "it holds something other than this match: remove it, or choose another name";

pub struct Exports<'a> {
    settings: &'a Settings,
    sgf: Option<(File, PathBuf)>,
    psq_folder: Option<PathBuf>,
}

impl<'a> Exports<'a> {
    /// Adds whatever is missing of the earlier games: a match may have been killed between two of its files.
    pub fn open(settings: &'a Settings, output: &OutputArgs, earlier: &[Played]) -> anyhow::Result<Self> {
        let mut exports = Self { settings, sgf: None, psq_folder: output.psq.clone() };
        if let Some(path) = &output.sgf {
            let file = exports.catch_up_sgf(path, earlier).with_context(|| path.display().to_string())?;
            exports.sgf = Some((file, path.clone()));
        }
        if let Some(folder) = &output.psq {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            earlier.iter().try_for_each(|game| exports.write_psq(folder, game))?;
        }
        Ok(exports)
    }

    pub fn add(&self, game: &Played) -> anyhow::Result<()> {
        if let Some((file, path)) = &self.sgf {
            let text = record(self.settings, game).to_text(Format::Sgf)?;
            (&*file).write_all(text.as_bytes()).with_context(|| path.display().to_string())?;
        }
        self.psq_folder.iter().try_for_each(|folder| self.write_psq(folder, game))
    }

    fn catch_up_sgf(&self, path: &Path, earlier: &[Played]) -> anyhow::Result<File> {
        let wanted = earlier
            .iter()
            .map(|game| record(self.settings, game).to_text(Format::Sgf))
            .collect::<Result<String, _>>()?;
        let written = if path.is_file() { fs::read(path)? } else { Vec::new() };
        let missing = wanted.as_bytes().strip_prefix(written.as_slice()).context(TAKEN)?;
        let mut file = File::options().create(true).append(true).open(path)?;
        file.write_all(missing)?;
        Ok(file)
    }

    fn write_psq(&self, folder: &Path, game: &Played) -> anyhow::Result<()> {
        let (path, text) =
            (folder.join(format!("{:05}.psq", game.number)), record(self.settings, game).to_text(Format::Psq)?);
        match fs::read(&path) {
            Ok(written) => ensure!(written == text.as_bytes(), "{}: {TAKEN}", path.display()),
            Err(_) => write_atomically(&path, text).with_context(|| path.display().to_string())?,
        }
        Ok(())
    }
}

pub fn record(settings: &Settings, game: &Played) -> Record {
    let mut record = Record::new(settings.rule, settings.size);
    let last = record.add_line(NodeId::ROOT, game.moves.iter().copied());
    record.node_mut(last).remark(game.cause.as_deref().unwrap_or_default());
    record.node_mut(NodeId::ROOT).remark(game.actions.as_deref().unwrap_or_default());
    let times = game.ms.iter().map(|&ms| Some(Duration::from_millis(ms.into())));
    record.set_times(iter::repeat_n(None, game.opening).chain(times));
    let info = &mut record.info;
    (info.black, info.white) = (game.black.clone(), game.white.clone());
    (info.name, info.result, info.reason) = (game.number.to_string(), Some(game.result), game.reason.clone());
    record
}
