//! The reader of Yixin databases, for a fuzzer.

use std::io::Write;

use super::{Book, LeftOut, Selection, rows, yixin};
use crate::rules::Game;

/// A database that is read can be shown and made a tree, and what is written of it reads back the same.
///
/// Chance finds no LZ4 frame with a right sum, so the bytes are also tried inside one.
pub fn databases(bytes: &[u8]) {
    let mut frame = lz4_flex::frame::FrameEncoder::new(Vec::new());
    frame.write_all(bytes).expect("a vector takes any bytes");
    let packed = imported(&frame.finish().expect("a vector takes any bytes"));
    let Some(book) = imported(bytes) else { return };
    let first = written(&book);
    assert!(yixin::begins(bytes) || packed.is_some_and(|packed| written(&packed) == first));
    for stats in book.stats().expect("the book is sound") {
        let start = Game::new(stats.rule, stats.size).expect("the rule suits any board");
        book.look_up(&start).and_then(|_| book.tree(&start, true, &mut LeftOut::default())).expect("the book is sound");
    }
    let second = imported(&first).expect("our own database is sound");
    let count = |database: &[u8]| database[..4].to_vec();
    assert_eq!(count(&written(&second)), count(&first));
}

fn imported(bytes: &[u8]) -> Option<Book> {
    let mut book = Book { connection: rows::in_memory() };
    let mut edit = book.edit().expect("nobody else has the book");
    let add = |key, entry| Ok(edit.merge_entry(&key, entry, &mut LeftOut::default())?);
    yixin::for_each_position(|| Ok(bytes), add).ok()?;
    edit.commit().expect("the book is sound");
    Some(book)
}

fn written(book: &Book) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write_yixin(Selection::Board(None, None), false, &mut bytes, &mut LeftOut::default())
        .expect("the book is sound");
    bytes
}
