//! The orders of moves that were given, so that a tree leaves the book as it came. Nothing else depends on them.

use rusqlite::{Connection, params};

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

impl LineId {
    /// The line of no moves, if the game is at it.
    pub fn of_start(game: &Game) -> Option<Self> {
        (game.ply() == 0 && game.to_move() == Colour::Black).then(|| Self(digest(0, &Key::of(game).0)))
    }

    /// Notes that the line goes on with this move, after those that it is known to go on with.
    pub fn extend(self, connection: &Connection, played: Move) -> Result<Self> {
        note(connection, self.0, code(played))?;
        Ok(self.after(played))
    }

    pub fn after(self, played: Move) -> Self {
        Self(digest(self.0, &code(played).to_be_bytes()))
    }

    /// The moves that the line goes on with, in the order in which they came.
    pub fn moves(self, connection: &Connection) -> Result<Vec<Move>> {
        let mut select = connection.prepare_cached("SELECT move FROM lines WHERE line = ? ORDER BY rank")?;
        let codes = select.query_map([self.0], |row| row.get(0))?.collect::<rusqlite::Result<Vec<i64>>>()?;
        let point = |code: i64| Point::new((code / COLUMN) as usize, (code % COLUMN) as usize);
        Ok(codes.into_iter().map(|code| point(code).map_or(Move::Pass, Move::Place)).collect())
    }
}

fn code(played: Move) -> i64 {
    played.point().map_or(PASS, |point| point.x() as i64 * COLUMN + point.y() as i64)
}

fn note(connection: &Connection, line: i64, code: i64) -> Result<()> {
    let insert = "INSERT OR IGNORE INTO lines VALUES (?1, ?2, (SELECT count(*) FROM lines WHERE line = ?1))";
    connection.prepare_cached(insert)?.execute(params![line, code])?;
    Ok(())
}

/// Adds the lines of another book.
pub(super) fn merge(connection: &Connection, other: &Connection) -> Result<()> {
    let mut select = other.prepare("SELECT line, move FROM lines ORDER BY line, rank")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        note(connection, row.get(0)?, row.get(1)?)?;
    }
    Ok(())
}
