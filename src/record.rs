//! Game files: the record of a game, its formats, and the text and file handling that they rest on.

#[cfg(feature = "book")]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod atomic;
mod date;
mod draft;
mod format;
mod game_record;
mod info;
mod json;
mod lines;
mod move_list;
mod move_text;
mod node;
mod pgn;
mod psq;
mod reader;
mod rec;
mod recognise;
mod renlib;
mod rif;
mod sav;
mod sgf;
mod text;
mod tree;

#[cfg(feature = "cli")]
pub(crate) use atomic::{link_target, write_atomically};
pub use format::{Format, UnknownFormat, WriteError};
pub use game_record::Record;
pub use info::{GameInfo, GameResult};
pub(crate) use json::{Change, RecordJson, SetupJson};
pub use node::{BoardEdit, Node, NodeId};
pub use reader::{ReadError, ReadWarning, Records};
pub use renlib::RenLibWriter;
#[cfg(feature = "cli")]
pub(crate) use text::read_text;
pub(crate) use text::{Text, plain};
#[cfg(feature = "book")]
pub(crate) use {atomic::AtomicFile, renlib::begins as begins_library, text::likeliest_encoding};
