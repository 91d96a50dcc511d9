//! The file: its tables, and entries as rows.

use std::io;
use std::path::{self, Path};
use std::thread;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Row, TransactionBehavior, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::claim::Claim;
use super::entry::{Entry, Standing};
use super::error::{BookError, Result};
use super::key::{Key, Span};
use super::value::{Tally, bounded};
use crate::types::{Move, Score};

/// How every SQLite file begins.
pub(crate) const MAGIC: &[u8] = b"SQLite format 3\0";
const APPLICATION_ID: i64 = i32::from_be_bytes(*b"Filo") as i64;
const VERSION: i64 = 1;
/// A writer waits this long for another, which may be importing millions of positions.
const PATIENCE: Duration = Duration::from_mins(10);

/// `docs/book.md` explains the tables.
const SCHEMA: &str = "
CREATE TABLE positions (
    key BLOB PRIMARY KEY, proof INTEGER, score INTEGER, claimed INTEGER, claimed_score INTEGER,
    estimate TEXT, rest TEXT, label INTEGER, value INTEGER, depth INTEGER, bound INTEGER,
    flags INTEGER NOT NULL, comment TEXT, labels TEXT, tallies TEXT
) STRICT, WITHOUT ROWID;
CREATE TABLE lines (
    line INTEGER, move INTEGER, rank INTEGER NOT NULL, flags INTEGER NOT NULL, comment TEXT, PRIMARY KEY (line, move)
) STRICT, WITHOUT ROWID;
CREATE TABLE games (id INTEGER PRIMARY KEY, start BLOB NOT NULL, moves TEXT NOT NULL, result TEXT) STRICT;";

pub(super) fn connect(path: &Path, may_create: bool) -> Result<Connection> {
    if path.is_dir() {
        return Err(io::Error::other("a folder, not a book").into());
    } else if !may_create {
        path.metadata()?;
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // SQLite gives a meaning to some relative names, such as :memory:.
    let mut connection = Connection::open_with_flags(path::absolute(path)?, flags)?;
    connection.busy_timeout(PATIENCE)?;
    // A power cut may lose the last changes, but never damages the file.
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA trusted_schema = OFF")?;
    if is_blank(&connection)? {
        create(&mut connection)?;
    }
    let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    match (number("application_id")?, number("user_version")?) {
        (APPLICATION_ID, VERSION) => Ok(connection),
        (APPLICATION_ID, later @ VERSION..) => Err(BookError::TooNew(later)),
        _ => Err(BookError::NotABook),
    }
}

/// A book that is in no file.
#[cfg(any(test, fuzzing))]
pub(super) fn in_memory() -> Connection {
    let mut connection = Connection::open_in_memory().expect("there is memory");
    create(&mut connection).expect("the schema is sound");
    connection
}

fn is_blank(connection: &Connection) -> Result<bool> {
    Ok(!connection.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?)
}

fn create(connection: &mut Connection) -> Result<()> {
    const TRIES: usize = 200;
    // With a write-ahead log, readers never wait. SQLite does not wait either if two programs ask for one at once.
    for _ in 0..TRIES {
        match connection.pragma_update(None, "journal_mode", "WAL").map_err(BookError::from) {
            Err(BookError::Busy) => thread::sleep(Duration::from_millis(10)),
            Err(error) => return Err(error),
            Ok(()) => break,
        }
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if is_blank(&transaction)? {
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    Ok(transaction.commit()?)
}

pub(super) fn load(connection: &Connection, key: &Key) -> Result<Option<Entry>> {
    let mut select = connection.prepare_cached("SELECT * FROM positions WHERE key = ?")?;
    select.query([&*key.0])?.next()?.map(|row| entry_of(key, row)).transpose()
}

/// The entries of those of the keys that the book has, each with what came with its key.
pub(super) fn load_all<T>(connection: &Connection, keys: Vec<(T, Key)>) -> Result<Vec<(T, Key, Entry)>> {
    let mut select = connection.prepare_cached("SELECT * FROM positions WHERE key = ?")?;
    let mut found = Vec::new();
    for (tag, key) in keys {
        let entry = select.query([&*key.0])?.next()?.map(|row| entry_of(&key, row)).transpose()?;
        found.extend(entry.map(|entry| (tag, key, entry)));
    }
    Ok(found)
}

/// Shows `visit` the entries of a span, in the order of their keys. It may change the one that it is shown.
pub(super) fn scan(
    connection: &Connection,
    span: &Span,
    mut visit: impl FnMut(Key, Entry) -> Result<()>,
) -> Result<()> {
    const BATCH: usize = 512;
    let mut start = span.start.clone();
    loop {
        let mut batch = Vec::with_capacity(BATCH);
        let mut select =
            connection.prepare_cached("SELECT * FROM positions WHERE key >= ? AND key < ? ORDER BY key")?;
        let mut rows = select.query([&start, &span.end])?;
        while batch.len() < BATCH
            && let Some(row) = rows.next()?
        {
            let key = Key(row.get::<_, Vec<u8>>(0)?.into());
            batch.push((entry_of(&key, row)?, key));
        }
        drop(rows);
        drop(select);
        // A damaged index can give keys out of order, which would never end.
        match batch.last() {
            Some((_, last)) if *last.0 >= *start => start = [&*last.0, &[0]].concat(),
            Some(_) => return Err(BookError::Damaged),
            None => return Ok(()),
        }
        batch.into_iter().try_for_each(|(entry, key)| visit(key, entry))?;
    }
}

pub(super) fn keys(connection: &Connection, span: &Span) -> Result<Vec<Key>> {
    let mut select = connection.prepare_cached("SELECT key FROM positions WHERE key >= ? AND key < ? ORDER BY key")?;
    let keys = select.query_map([&span.start, &span.end], |row| Ok(Key(row.get::<_, Vec<u8>>(0)?.into())))?;
    Ok(keys.collect::<rusqlite::Result<_>>()?)
}

/// The layers of a span that hold a position, those with the most stones first.
pub(super) fn layers(connection: &Connection, span: &Span) -> Result<Vec<Span>> {
    let mut select = connection.prepare("SELECT max(key) FROM positions WHERE key >= ? AND key < ?")?;
    let mut layers: Vec<Span> = Vec::new();
    loop {
        let end = layers.last().map_or(&span.end, |layer| &layer.start);
        match select.query_one([&span.start, end], |row| row.get::<_, Option<Vec<u8>>>(0))? {
            Some(last) if last < *end => layers.push(Key(last.into()).layer()),
            Some(_) => return Err(BookError::Damaged),
            None => return Ok(layers),
        }
    }
}

pub(super) fn count(connection: &Connection, span: &Span) -> Result<u64> {
    let mut select = connection.prepare_cached("SELECT count(*) FROM positions WHERE key >= ? AND key < ?")?;
    Ok(select.query_one([&span.start, &span.end], |row| row.get::<_, i64>(0))? as u64)
}

pub(super) fn save(connection: &Connection, key: &Key, entry: &Entry) -> Result<()> {
    let Entry { standing, estimate, rest, claim, flags, comment, labels, tallies } = entry;
    let [proof, score, claimed, claimed_score] =
        [standing.proof, standing.score, standing.claimed, standing.claimed_score].map(|score| score.map(Score::value));
    let counts = |&(played, Tally { games, wins, draws, losses }): &(Move, Tally)| (played, games, wins, draws, losses);
    let mut replace = connection.prepare_cached("REPLACE INTO positions VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")?;
    replace.execute(params![
        &*key.0,
        proof,
        score,
        claimed,
        claimed_score,
        estimate.as_ref().map(json),
        rest.as_ref().map(json),
        claim.and_then(|claim| claim.label),
        claim.map(|claim| claim.value),
        claim.map(|claim| claim.depth),
        claim.map(|claim| claim.bound),
        flags,
        Some(comment).filter(|text| !text.is_empty()),
        (!labels.is_empty()).then(|| json(labels)),
        (!tallies.is_empty()).then(|| json(&tallies.iter().map(counts).collect::<Vec<_>>())),
    ])?;
    Ok(())
}

pub(super) fn delete(connection: &Connection, key: &Key) -> Result<bool> {
    Ok(connection.prepare_cached("DELETE FROM positions WHERE key = ?")?.execute([&*key.0])? > 0)
}

fn entry_of(key: &Key, row: &Row<'_>) -> Result<Entry> {
    let score = |column| row.get::<_, Option<i32>>(column).map(|number| number.map(Score).map(bounded));
    let standing = Standing { proof: score(1)?, score: score(2)?, claimed: score(3)?, claimed_score: score(4)? };
    let claim =
        |value| Ok::<_, BookError>(Claim { label: row.get(7)?, value, depth: row.get(9)?, bound: row.get(10)? });
    let tallies: Vec<(Move, u32, u32, u32, u32)> = parsed(row, 14)?.unwrap_or_default();
    let tally = |(played, games, wins, draws, losses)| (played, Tally { games, wins, draws, losses });
    let entry = Entry {
        standing,
        estimate: parsed(row, 5)?,
        rest: parsed(row, 6)?,
        claim: row.get::<_, Option<i16>>(8)?.map(claim).transpose()?,
        flags: row.get(11)?,
        comment: row.get::<_, Option<String>>(12)?.unwrap_or_default(),
        labels: parsed(row, 13)?.unwrap_or_default(),
        tallies: tallies.into_iter().map(tally).collect(),
    };
    let (_, size) = key.rule_and_size().ok_or(BookError::Damaged)?;
    if entry.points().all(|point| size.contains(point)) { Ok(entry) } else { Err(BookError::Damaged) }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our objects have only names for keys")
}

pub(super) fn parsed<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> Result<Option<T>> {
    let text = row.get_ref(column)?.as_str_or_null().or(Err(BookError::Damaged))?;
    text.map(serde_json::from_str).transpose().or(Err(BookError::Damaged))
}
