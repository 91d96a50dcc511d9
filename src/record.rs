//! Game files: the record of a game, its formats, and the text and file handling that they rest on.

mod atomic;
mod format;
mod game_record;
mod info;
mod move_list;
mod pente_org;
mod psq;
mod sgf;
mod text;

pub(crate) use atomic::{AtomicFile, write_atomically};
pub use format::{Format, UnknownFormat, WriteError};
pub use game_record::Record;
pub use info::{GameInfo, GameResult};
pub(crate) use text::{Text, plain, read_text};
