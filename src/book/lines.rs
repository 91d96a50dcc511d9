//! The orders of moves that were given, so that a tree leaves the book as it came. Nothing else depends on them.

use rusqlite::{Connection, Row, params};

use super::error::Result;
use super::key::{Key, digest};
use crate::rules::Game;
use crate::types::{Colour, Move, Point};

/// A move in the table is `x` times this, plus `y`.
const COLUMN: i64 = 100;
const PASS: i64 = -1;

/// A sequence of moves from the empty board. It has the same number in every book.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineId(i64);

/// What a file said of a position on one line to it. The entry has what was said on all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Notes {
    pub flags: u8,
    pub comment: String,
}

impl LineId {
    /// The line of no moves, if the game is at it.
    pub fn of_start(game: &Game) -> Option<Self> {
        (game.ply() == 0 && game.to_move() == Colour::Black).then(|| Self(digest(0, &Key::of(game).0)))
    }

    /// Notes that the line goes on with this move, after those that it is known to go on with.
    pub fn extend(self, connection: &Connection, played: Move, notes: &Notes) -> Result<Self> {
        note(connection, self.0, code(played), notes)?;
        Ok(self.after(played))
    }

    pub fn after(self, played: Move) -> Self {
        Self(digest(self.0, &code(played).to_be_bytes()))
    }

    /// The moves that the line goes on with, in the order in which they came.
    pub fn moves(self, connection: &Connection) -> Result<Vec<(Move, Notes)>> {
        let mut select =
            connection.prepare_cached("SELECT flags, comment, move FROM lines WHERE line = ? ORDER BY rank")?;
        let point = |code: i64| Point::new((code / COLUMN) as usize, (code % COLUMN) as usize);
        let moves = select
            .query_map([self.0], |row| Ok((point(row.get(2)?).map_or(Move::Pass, Move::Place), notes_in(row)?)))?;
        Ok(moves.collect::<rusqlite::Result<_>>()?)
    }
}

fn notes_in(row: &Row<'_>) -> rusqlite::Result<Notes> {
    Ok(Notes { flags: row.get(0)?, comment: row.get::<_, Option<String>>(1)?.unwrap_or_default() })
}

fn code(played: Move) -> i64 {
    played.point().map_or(PASS, |point| point.x() as i64 * COLUMN + point.y() as i64)
}

fn note(connection: &Connection, line: i64, code: i64, notes: &Notes) -> Result<()> {
    const INSERT: &str = "
        INSERT INTO lines VALUES (?1, ?2, (SELECT count(*) FROM lines WHERE line = ?1), ?3, nullif(?4, ''))
        ON CONFLICT DO UPDATE SET flags = flags | ?3, comment = coalesce(comment, nullif(?4, '')) WHERE ?3 OR ?4 != ''";
    connection.prepare_cached(INSERT)?.execute(params![line, code, notes.flags, notes.comment])?;
    Ok(())
}

/// Adds the lines of another book.
pub(super) fn merge(connection: &Connection, other: &Connection) -> Result<()> {
    let mut select = other.prepare("SELECT flags, comment, line, move FROM lines ORDER BY line, rank")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        note(connection, row.get(2)?, row.get(3)?, &notes_in(row)?)?;
    }
    Ok(())
}
