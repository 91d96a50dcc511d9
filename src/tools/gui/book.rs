//! The book that the user named, for the page to browse and to add to.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::book::{Book, BookMove};
use crate::record::plain;
use crate::search::{Limits, Line, Report};
use crate::study::page::{Answer, Position};
use crate::types::{Notation, Point, Score};

pub(super) struct SharedBook {
    name: String,
    book: Mutex<Book>,
}

/// A line for the book, with what the study knows of its last position.
#[derive(Deserialize)]
pub(super) struct Addition {
    position: Position,
    comment: Option<String>,
    ranking: Option<Ranking>,
}

/// As the analysis sent it to the page.
#[derive(Deserialize)]
struct Ranking {
    lines: Vec<RankedLine>,
    depth: u32,
    nodes: u64,
    ms: u64,
}

#[derive(Deserialize)]
struct RankedLine {
    value: i16,
    moves: Vec<Point>,
}

impl SharedBook {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let book = Book::open(path).with_context(|| path.display().to_string())?;
        Ok(Self { name: plain(&path.file_name().unwrap_or_default().to_string_lossy()), book: Mutex::new(book) })
    }

    fn lock(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn look_up(&self, position: &Position, notation: Notation) -> Answer {
        let page = self.lock().look_up(&position.game(notation)?)?;
        let known = |BookMove { played, value, tally, .. }: &BookMove| {
            let (win_rate, result) = (value.map(|it| it.score.win_rate()), value.and_then(crate::book::Value::result));
            json!({ "point": played, "win_rate": win_rate, "result": result, "games": tally.games })
        };
        let moves: Value = page.moves.iter().map(known).collect();
        Ok(json!({ "name": self.name, "comment": page.comment, "labels": page.labels, "moves": moves }))
    }

    pub fn add(&self, Addition { position, comment, ranking }: Addition, notation: Notation) -> Answer {
        let (game, mut book) = (position.game(notation)?, self.lock());
        book.add_line(&game)?;
        if let Some(comment) = comment {
            // What the book said before is kept.
            let held = book.look_up(&game)?.comment;
            if !held.contains(&comment) {
                book.set_comment(&game, &if comment.contains(&held) { comment } else { format!("{held}\n{comment}") })?;
            }
        }
        if let Some(Ranking { lines, depth, nodes, ms }) = ranking {
            let line = |RankedLine { value, moves }| Line { score: Score(value.into()), moves };
            let lines: Vec<Line> = lines.into_iter().map(line).collect();
            let limits = Limits { lines: lines.len(), analyse: true, ..Limits::default() };
            let elapsed = Duration::from_millis(ms.max(1));
            book.store(&game, &limits, &Report { depth, selective_depth: depth, nodes, elapsed, lines })?;
        }
        Ok(Value::Null)
    }
}
