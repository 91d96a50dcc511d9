//! Reading a Yixin database.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};

use super::{FIXED_BYTES, LABELS_BEGIN, LABELS_END, LZ4_MAGIC, METADATA_KEY, PASS, RADIX, RULES};
use crate::book::claim::Claim;
use crate::book::entry::Entry;
use crate::book::files::FileError;
use crate::book::key::{Key, Stones};
use crate::record::{likeliest_encoding, plain};
use crate::types::{Cell, Colour, Point, Size};

const MAX_ENTRIES: u32 = 100_000_000;
const MAX_CONTENT_GIB: u64 = 4;
/// Enough text beyond ASCII to guess its encoding by.
const SAMPLE_BYTES: usize = 256 << 10;

/// Whether a file's first bytes are surely a database's. A plain one without metadata has no signature.
pub(crate) fn begins(start: &[u8]) -> bool {
    start.starts_with(&LZ4_MAGIC) || matches!(start, [_, _, _, _, 3, 0, 0, 0, 0, ..])
}

/// Shows `visit` each position of a database, once the whole file has been found sound. It is opened twice.
pub(crate) fn for_each_position<R: Read>(
    open: impl Fn() -> io::Result<R>,
    mut visit: impl FnMut(Key, Entry) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let (mut is_utf_8, mut sample) = (false, Vec::new());
    for_each_entry(open()?, |number, key, record| {
        let text = record.get(FIXED_BYTES..).unwrap_or_default();
        if key == METADATA_KEY {
            is_utf_8 = String::from_utf8_lossy(text).contains("UTF-8");
        } else if let Err(cause) = stones_of(key) {
            return Err(damaged(number, cause));
        } else if !text.is_ascii() && sample.len() < SAMPLE_BYTES {
            sample.extend(text.iter().filter(|&&byte| byte != 0).chain(b"\n"));
        }
        Ok(())
    })?;
    let encoding = if is_utf_8 { UTF_8 } else { likeliest_encoding(&sample) };
    for_each_entry(open()?, |number, key, record| {
        if key == METADATA_KEY {
            return Ok(());
        }
        let stones = stones_of(key).map_err(|cause| damaged(number, cause))?;
        visit(stones.key(), entry_of(&stones, record, encoding))
    })
}

fn damaged(number: u32, cause: &str) -> FileError {
    FileError::Content(format!("the database is damaged at entry {number}: {cause}"))
}

/// Shows `visit` the number, the key and the record of each entry that has a key.
fn for_each_entry(
    source: impl Read,
    mut visit: impl FnMut(u32, &[u8], &[u8]) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let mut source = BufReader::new(source);
    let content: Box<dyn BufRead> = if source.fill_buf()?.starts_with(&LZ4_MAGIC) {
        Box::new(BufReader::new(lz4_flex::frame::FrameDecoder::new(source)))
    } else {
        Box::new(source)
    };
    let mut content = content.take(MAX_CONTENT_GIB << 30);
    let unreadable = |number, error: io::Error, room: u64| match error.kind() {
        _ if room == 0 => FileError::Content(format!("too large: the limit is {MAX_CONTENT_GIB} GiB, unpacked")),
        io::ErrorKind::UnexpectedEof => damaged(number, "it is cut off"),
        _ if error.raw_os_error().is_some() => error.into(),
        _ => damaged(number, "it cannot be unpacked"),
    };
    let mut count = [0; 4];
    content.read_exact(&mut count).map_err(|error| unreadable(0, error, content.limit()))?;
    let count = u32::from_le_bytes(count);
    if count > MAX_ENTRIES {
        let cause =
            format!("not a Yixin database, or too large: it gives {count} entries, and the limit is {MAX_ENTRIES}");
        return Err(FileError::Content(cause));
    }
    let (mut key, mut record) = (Vec::new(), Vec::new());
    for number in 1..=count {
        let mut read = |field: &mut Vec<u8>| {
            read_field(&mut content, field).map_err(|error| unreadable(number, error, content.limit()))
        };
        read(&mut key)?;
        if !key.is_empty() {
            read(&mut record)?;
            visit(number, &key, &record)?;
        }
    }
    // Reading on also makes an LZ4 frame check its sum.
    match content.fill_buf().map(<[u8]>::is_empty) {
        Ok(true) => Ok(()),
        Ok(false) => Err(damaged(count, "there is more after the last entry")),
        Err(error) => Err(unreadable(count, error, content.limit())),
    }
}

fn read_field(content: &mut impl Read, field: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    content.read_exact(&mut length)?;
    field.resize(u16::from_le_bytes(length).into(), 0);
    content.read_exact(field)
}

fn stones_of(key: &[u8]) -> Result<Stones, &'static str> {
    let (&[rule, width, height], points) = key.split_first_chunk().ok_or("a key is too short")?;
    let rule = *RULES.get(usize::from(rule)).ok_or("an unknown rule")?;
    let size = Size::new(width.into(), height.into()).or(Err("no board has this size"))?;
    let (points, []) = points.as_chunks::<2>() else { return Err("half of a point") };
    let mut stones = Stones::new(rule, size, Colour::after_moves(points.len()));
    for (index, &[x, y]) in points.iter().enumerate().filter(|&(_, &point)| point != PASS) {
        let cell = if index < points.len().div_ceil(2) { Cell::Black } else { Cell::White };
        let added = Point::new(x.into(), y.into()).and_then(|point| stones.add(point, cell));
        added.ok_or("a stone is off the board, or on another")?;
    }
    Ok(stones)
}

fn entry_of(stones: &Stones, record: &[u8], encoding: &'static Encoding) -> Entry {
    let byte = |index: usize| record.get(index).copied().unwrap_or(0);
    let [value, depth_and_bound] = [1, 3].map(|index| i16::from_le_bytes([byte(index), byte(index + 1)]));
    let mut entry = Entry::default();
    let label = Claim::label_of(byte(0).into());
    entry.hear_claim(Claim { label, value, depth: depth_and_bound >> 2, bound: (depth_and_bound & 3) as u8 });

    let text = encoding.decode_without_bom_handling(record.get(FIXED_BYTES..).unwrap_or_default()).0.replace('\0', "");
    let (labels, comment) = match text.strip_prefix(LABELS_BEGIN) {
        Some(rest) => rest.split_once(LABELS_END).unwrap_or((rest, "")),
        None => ("", text.as_str()),
    };
    entry.comment = comment.replace("\r\n", "\n").replace(LABELS_END, "\n");
    for label in labels.lines() {
        let mut characters = label.chars();
        let mut digit = || Some(characters.next()?.to_digit(RADIX)? as usize);
        let point = digit().zip(digit()).and_then(|(x, y)| Point::new(x, y)).filter(|&at| stones.size.contains(at));
        let text = plain(characters.as_str());
        if let Some(point) = point.filter(|_| !text.is_empty()) {
            entry.add_label(stones.frame().turned(point), &text);
        }
    }
    entry
}
