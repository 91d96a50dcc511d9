//! Why a book cannot be used.

use std::io;

use rusqlite::ErrorCode;

/// A failure to read or change a book. The book is then as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file is something else.
    #[error("not a Filotto book")]
    NotABook,
    /// The file was written by a later release.
    #[error("the book is of version {0}, which is too new for this program")]
    TooNew(i64),
    /// The file holds what no book does.
    #[error("the book is damaged")]
    Damaged,
    /// There is no room for the change.
    #[error("the disk is full")]
    DiskFull,
    /// Another program has been changing the book for longer than this one waits.
    #[error("another program is changing the book: try again later")]
    Busy,
    /// A label was given for a point that holds a stone or is off the board.
    #[error("only an empty point can have a label")]
    NotEmpty,
    /// The system refused to open, read or write a file.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) type Result<T> = std::result::Result<T, BookError>;

#[doc(hidden)]
impl From<rusqlite::Error> for BookError {
    fn from(error: rusqlite::Error) -> Self {
        let refused = |cause: &str| Self::Io(io::Error::other(cause));
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotABook,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::SystemIoFailure) => refused("the book cannot be read or written: is the disk full?"),
            Some(ErrorCode::ReadOnly) => refused("the book or its folder is read-only"),
            Some(ErrorCode::CannotOpen) => refused("the book cannot be opened: is its folder there, and writable?"),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => {
                log::warn!("{error}");
                Self::Damaged
            }
            Some(_) => refused(&error.to_string()),
        }
    }
}
