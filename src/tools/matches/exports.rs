//! The games as SGF and .psq files.

use std::fs::{self, File};
use std::io::Write;
use std::iter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};

use super::args::OutputArgs;
use super::played::Played;
use super::settings::Settings;
use crate::record::{AtomicFile, Format, NodeId, Record, write_atomically};

pub struct Exports<'a> {
    settings: &'a Settings,
    sgf: Option<(File, PathBuf)>,
    psq_folder: Option<PathBuf>,
}

impl<'a> Exports<'a> {
    /// A new match must not write over another's games.
    pub fn ensure_vacant(output: &OutputArgs) -> anyhow::Result<()> {
        let sgf = output.sgf.as_ref().filter(|path| has_contents(path));
        let psq = output.psq.as_ref().filter(|folder| {
            let mut files = fs::read_dir(folder).into_iter().flatten().flatten();
            files.any(|file| Format::of_path(&file.path()) == Some(Format::Psq))
        });
        sgf.or(psq).map_or(Ok(()), |path| bail!("{} already holds games: remove it, or choose another", path.display()))
    }

    /// Writes the earlier games afresh, since a killed match may have got a game into its results but not into these.
    pub fn open(settings: &'a Settings, output: &OutputArgs, earlier: &[Played]) -> anyhow::Result<Self> {
        let mut exports = Self { settings, sgf: None, psq_folder: output.psq.clone() };
        if let Some(path) = &output.sgf {
            let rewrite = || {
                let mut file = AtomicFile::create(path)?;
                for game in earlier {
                    file.write_all(exports.record(game).to_text(Format::Sgf)?.as_bytes())?;
                }
                file.commit()?;
                anyhow::Ok(File::options().append(true).open(path)?)
            };
            exports.sgf = Some((rewrite().with_context(|| path.display().to_string())?, path.clone()));
        }
        if let Some(folder) = &output.psq {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            for game in earlier.iter().filter(|game| !psq_path(folder, game).exists()) {
                exports.write_psq(folder, game)?;
            }
        }
        Ok(exports)
    }

    pub fn add(&self, game: &Played) -> anyhow::Result<()> {
        if let Some((file, path)) = &self.sgf {
            let text = self.record(game).to_text(Format::Sgf)?;
            (&*file).write_all(text.as_bytes()).with_context(|| path.display().to_string())?;
        }
        self.psq_folder.iter().try_for_each(|folder| self.write_psq(folder, game))
    }

    fn write_psq(&self, folder: &Path, game: &Played) -> anyhow::Result<()> {
        let path = psq_path(folder, game);
        write_atomically(&path, self.record(game).to_text(Format::Psq)?).with_context(|| path.display().to_string())
    }

    fn record(&self, game: &Played) -> Record {
        let mut record = Record::new(self.settings.rule, self.settings.size);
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
}

pub fn has_contents(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn psq_path(folder: &Path, game: &Played) -> PathBuf {
    folder.join(format!("{:05}.psq", game.number))
}
