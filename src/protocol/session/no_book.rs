//! The session of an engine that was built without the book.

use std::io::Write;
use std::path::Path;

use super::Session;
use crate::engine::Engine;
use crate::protocol::database::Database;
use crate::rules::Game;
use crate::search::{Limits, Report};

#[derive(Debug, Default)]
pub(super) struct Shelf(());

#[expect(clippy::unused_self, reason = "the methods stand in for those of book.rs")]
impl<W: Write> Session<W> {
    pub(super) fn set_book(&mut self, path: Option<&Path>) {
        if path.is_some() {
            self.output.remark("ignored book: this engine was built without it");
        }
    }

    pub(super) fn use_database(&mut self, _: bool) {}

    pub(super) fn serve_database(&mut self, _: &Database) {}

    pub(super) fn lend_book(&self, _: &mut Engine) {}

    pub(super) fn heed_marks(&self, _: &Game, _: &mut Limits) {}

    pub(super) fn store_search(&mut self, _: &Game, _: &Limits, _: &Report) {}
}
