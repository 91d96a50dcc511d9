//! Output files that are either whole or untouched.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// A longer chain of symbolic links is a loop.
const MOST_LINKS: usize = 40;

/// A file that takes its place on [`AtomicFile::commit`]. Dropped before that, it leaves the old file as it was.
///
/// On Linux its draft has no name until then, so that not even a kill leaves one behind.
#[derive(Debug)]
pub(crate) enum AtomicFile {
    Draft(BufWriter<AtomicWriteFile>),
    /// A device or a pipe cannot be replaced.
    Direct(BufWriter<File>),
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => Ok(Self::Direct(BufWriter::new(File::create(path)?))),
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
            }
            // A link stays a link to the new contents.
            _ => Ok(Self::Draft(BufWriter::new(AtomicWriteFile::open(link_target(path))?))),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Draft(draft) => draft.into_inner()?.commit(),
            Self::Direct(mut out) => out.flush(),
        }
    }

    fn out(&mut self) -> &mut dyn Write {
        match self {
            Self::Draft(draft) => draft,
            Self::Direct(out) => out,
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out().flush()
    }
}

/// Where a path leads if it is a symbolic link, whether or not a file is there yet.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// As [`fs::write`], but a failure or a kill leaves the old file whole.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_commit_replaces_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.sgf");
        write_atomically(&path, "old").unwrap();

        let mut abandoned = AtomicFile::create(&path).unwrap();
        abandoned.write_all(b"half").and_then(|()| abandoned.flush()).unwrap();
        drop(abandoned);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");

        write_atomically(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
