//! The check, before a command writes anything, that doing so loses nothing.

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};

use anyhow::ensure;
use same_file::Handle;

use super::game_files::is_standard_stream;
use crate::learn::games_file::MAGIC;
use crate::record::link_target;

/// Refuses an output that is also an input, is another of the outputs, or holds training games.
///
/// A file is known under any of its names, and behind `-` if the shell has redirected that.
pub fn check_outputs(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> anyhow::Result<()> {
    let outputs: Vec<_> = outputs.into_iter().collect();
    check_distinct(inputs, &outputs)?;
    for path in outputs.iter().map(AsRef::as_ref) {
        ensure!(!holds_training_games(path), "{} holds training games: choose another output file", path.display());
    }
    Ok(())
}

/// As [`check_outputs`], for a command that adds training games to those that a file holds.
pub fn check_distinct(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> anyhow::Result<()> {
    let mut written: Vec<(Identity, String)> = Vec::new();
    for path in outputs {
        let path = path.as_ref();
        let Some(identity) = Identity::of(path, Handle::stdout) else { continue };
        let name = if is_standard_stream(path) { "stdout".to_owned() } else { path.display().to_string() };
        ensure!(
            written.iter().all(|(other, _)| *other != identity),
            "{name} is named for two outputs: give each its own"
        );
        written.push((identity, name));
    }
    // One at a time, since there may be more inputs than a process can hold open.
    for input in inputs.into_iter().filter_map(|path| Identity::of(path.as_ref(), Handle::stdin)) {
        for (output, name) in &written {
            ensure!(*output != input, "{name} is also an input: choose another output file");
        }
    }
    Ok(())
}

/// What makes two names one file.
#[derive(PartialEq)]
enum Identity {
    Open(Handle),
    /// The place of a file that does not exist yet, or cannot be read.
    Place(PathBuf),
}

impl Identity {
    /// A terminal, a pipe or a device has none, since it keeps nothing that could be lost.
    fn of(path: &Path, standard_stream: fn() -> std::io::Result<Handle>) -> Option<Self> {
        if is_standard_stream(path) {
            let is_file = |stream: &Handle| stream.as_file().metadata().is_ok_and(|kind| kind.is_file());
            return standard_stream().ok().filter(is_file).map(Self::Open);
        }
        if fs::metadata(path).is_ok_and(|kind| !kind.is_file()) {
            return None;
        }
        Handle::from_path(path).map(Self::Open).ok().or_else(|| place(path).map(Self::Place))
    }
}

fn place(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(link_target(path)).ok()?;
    Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
}

fn holds_training_games(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    !is_standard_stream(path)
        && path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MAGIC
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The refusal of these files, in a folder that holds `a`, its other names, and training games.
    fn refusal(inputs: &[&str], outputs: &[&str]) -> String {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &&str| folder.path().join(name);
        fs::create_dir(at(&"sub")).unwrap();
        fs::write(at(&"a"), "h8").and_then(|()| fs::write(at(&"games"), MAGIC)).unwrap();
        fs::hard_link(at(&"a"), at(&"hard")).unwrap();
        #[cfg(unix)]
        for (target, link) in [("a", "soft"), ("new", "dangling")] {
            std::os::unix::fs::symlink(target, at(&link)).unwrap();
        }
        let checked = check_outputs(inputs.iter().map(at), outputs.iter().map(at));
        checked.err().map(|error| error.to_string()).unwrap_or_default()
    }

    #[test]
    fn an_input_is_no_output_under_any_name() {
        for name in ["a", "sub/../a", "hard"].into_iter().chain(cfg!(unix).then_some("soft")) {
            assert!(refusal(&["games", "a"], &["new", name]).contains(&format!("{name} is also an input")), "{name}");
        }
    }

    #[test]
    fn two_outputs_are_two_files_even_before_they_exist() {
        for name in ["new", "sub/../new"].into_iter().chain(cfg!(unix).then_some("dangling")) {
            assert!(refusal(&[], &["new", name]).contains(&format!("{name} is named for two outputs")), "{name}");
        }
    }

    #[test]
    fn training_games_are_never_replaced_and_other_files_are() {
        assert!(refusal(&[], &["games"]).contains("games holds training games"));
        assert_eq!(refusal(&["games"], &["a", "new", "sub/new", "/dev/null"]), "");
    }
}
