//! What a book holds, in numbers.

use serde::Serialize;

use super::error::{BookError, Result};
use super::key::{Key, Span};
use super::{Book, rows};
use crate::rules::Rule;
use crate::types::Size;

/// The positions under one rule and size.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Stats {
    pub rule: Rule,
    pub size: Size,
    pub positions: u64,
    /// Each position with a value is counted once, by its grounds.
    pub proved: u64,
    pub claimed: u64,
    pub estimated: u64,
    pub comments: u64,
    pub games: u64,
}

impl Book {
    pub(crate) fn stats(&self) -> Result<Vec<Stats>> {
        const COUNTS: &str = "
            SELECT count(*), count(proof), count(claimed) FILTER (WHERE proof IS NULL),
                count(coalesce(score, claimed_score)) FILTER (WHERE coalesce(proof, claimed) IS NULL), count(comment),
                (SELECT count(*) FROM games WHERE start >= ?1 AND start < ?2)
            FROM positions WHERE key >= ?1 AND key < ?2";
        self.read(|connection| {
            let layers = rows::layers(connection, &Span::all())?.into_iter().rev();
            let boards = layers.map(|layer| Key(layer.start.into()).rule_and_size().ok_or(BookError::Damaged));
            let mut boards = boards.collect::<Result<Vec<_>>>()?;
            boards.dedup();
            let count = |(rule, size)| {
                let span = Span::board(rule, size);
                let counts: (i64, i64, i64, i64, i64, i64) =
                    connection.query_one(COUNTS, [span.start, span.end], |row| row.try_into())?;
                let [positions, proved, claimed, estimated, comments, games] =
                    <[i64; 6]>::from(counts).map(i64::unsigned_abs);
                Ok(Stats { rule, size, positions, proved, claimed, estimated, comments, games })
            };
            boards.into_iter().map(count).collect()
        })
    }

    /// Reads the whole file, and fails if any of it is damaged.
    pub(crate) fn check(&self) -> Result<()> {
        self.read(|connection| {
            if connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
                return Err(BookError::Damaged);
            }
            rows::scan(connection, &Span::all(), |key, _| key.stones().map(drop).ok_or(BookError::Damaged))
        })
    }
}
