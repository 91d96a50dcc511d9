//! Writing a Yixin database, or its records as CSV.

use std::collections::BTreeSet;
use std::io::{self, Write};

use lz4_flex::frame::{FrameEncoder, FrameInfo};
use rusqlite::Connection;

use super::{FIXED_BYTES, LABELS_BEGIN, LABELS_END, METADATA, METADATA_KEY, NO_RESULT, PASS, RADIX, RULES};
use crate::book::entry::Entry;
use crate::book::error::{BookError, Result};
use crate::book::key::{Key, Span, Stones};
use crate::book::trees::LeftOut;
use crate::book::{Book, neighbours, rows};
use crate::rules::{Game, Rule};
use crate::types::{Cell, Colour, Point, Size, spaced};

const MAX_TEXT_BYTES: usize = u16::MAX as usize - FIXED_BYTES;

/// The positions to write.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Selection<'a> {
    /// Those under this rule and of this size, as far as either is given.
    Board(Option<Rule>, Option<Size>),
    /// Those on the way to a game's position, and all after it.
    Branch(&'a Game),
}

impl Selection<'_> {
    fn visit(self, connection: &Connection, mut visit: impl FnMut(Stones, Entry) -> Result<()>) -> Result<()> {
        let mut show = |key: &Key, entry| visit(key.stones().ok_or(BookError::Damaged)?, entry);
        let game = match self {
            Self::Branch(game) => game,
            Self::Board(rule, size) => {
                let is_wanted = |key: &Key| size.is_none() || key.rule_and_size().map(|(_, size)| size) == size;
                let span = rule.map_or_else(Span::all, Span::rule);
                return rows::scan(
                    connection,
                    &span,
                    |key, entry| if is_wanted(&key) { show(&key, entry) } else { Ok(()) },
                );
            }
        };
        let (mut waiting, mut earlier) = (BTreeSet::from([Key::of(game)]), game.clone());
        let above: BTreeSet<Key> = std::iter::from_fn(|| earlier.undo().map(|_| Key::of(&earlier))).collect();
        waiting.extend(above.iter().cloned());
        while let Some(key) = waiting.pop_first() {
            if let Some(entry) = rows::load(connection, &key)? {
                show(&key, entry)?;
            }
            let children = key.game().filter(|_| !above.contains(&key)).as_ref().map(neighbours::children);
            waiting
                .extend(rows::load_all(connection, children.unwrap_or_default())?.into_iter().map(|(_, key, _)| key));
        }
        Ok(())
    }
}

impl Book {
    /// Writes a database, and counts its positions. Rapfi reads either form, and Yixin only the plain one.
    pub(crate) fn write_yixin(
        &self,
        selection: Selection<'_>,
        is_compressed: bool,
        mut out: impl Write,
        left_out: &mut LeftOut,
    ) -> Result<u64> {
        if is_compressed {
            let mut frame = FrameEncoder::with_frame_info(FrameInfo::new().content_checksum(true), &mut out);
            let count = self.write_entries(selection, &mut frame, left_out)?;
            return frame.finish().map(|_| count).map_err(|error| io::Error::from(error).into());
        }
        self.write_entries(selection, &mut out, left_out)
    }

    fn write_entries(&self, selection: Selection<'_>, out: &mut dyn Write, left_out: &mut LeftOut) -> Result<u64> {
        self.read(|connection| {
            let mut count = 0_u32;
            selection.visit(connection, |stones, _| {
                count += u32::from(key_of(&stones).is_some());
                Ok(())
            })?;
            out.write_all(&(count + 1).to_le_bytes())?;
            let mut write = |key: &[u8], record: &[u8]| {
                let lengths = [key, record].map(|field| (field.len() as u16).to_le_bytes());
                out.write_all(&[&lengths[0], key, &lengths[1], record].concat())
            };
            write(&METADATA_KEY, METADATA)?;
            selection.visit(connection, |stones, entry| {
                match key_of(&stones) {
                    Some(key) => write(&key, &record_of(&stones, &entry, left_out))?,
                    None => left_out.count("positions of other rules, or after several passes", 1),
                }
                Ok(())
            })?;
            Ok(count.into())
        })
    }

    /// Writes a line for each position, and counts them.
    pub(crate) fn write_csv(&self, selection: Selection<'_>, mut out: impl Write) -> Result<u64> {
        let mut count = 0;
        writeln!(out, "index,key,label,value,depth,bound,text")?;
        self.read(|connection| {
            selection.visit(connection, |stones, entry| {
                let [black, white] = [Cell::Black, Cell::White].map(|cell| spaced(stones.points(cell)));
                let key = format!("{} {}; {black}; {white}; {} to move", stones.rule, stones.size, stones.to_move);
                let claim = entry.as_claim();
                let label = cell(&claim.label.map(char::from).into_iter().collect::<String>());
                let bound = ["none", "upper", "lower", "exact"][usize::from(claim.bound & 3)];
                writeln!(
                    out,
                    "{count},{key},{label},{},{},{bound},{}",
                    claim.value,
                    claim.depth,
                    cell(&entry.comment)
                )?;
                count += 1;
                Ok(())
            })
        })?;
        Ok(count)
    }
}

/// Text that a spreadsheet takes for text, and not for a formula.
fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

/// The book's keys are in the orientation that a database wants.
fn key_of(stones: &Stones) -> Option<Vec<u8>> {
    let rule =
        RULES.iter().position(|&rule| rule == stones.rule).filter(|_| stones.points(Cell::Edge).next().is_none())?;
    let [mut black, mut white] = [Cell::Black, Cell::White]
        .map(|cell| stones.points(cell).map(|point| [point.x() as u8, point.y() as u8]).collect::<Vec<_>>());
    match (white.len() + usize::from(stones.to_move == Colour::White)).checked_signed_diff(black.len())? {
        0 => {}
        1 => black.push(PASS),
        -1 => white.push(PASS),
        _ => return None,
    }
    let board = [rule as u8, stones.size.width() as u8, stones.size.height() as u8];
    Some([&board, black.as_flattened(), white.as_flattened()].concat())
}

fn record_of(stones: &Stones, entry: &Entry, left_out: &mut LeftOut) -> Vec<u8> {
    let mut labels: Vec<(Point, String)> = Vec::new();
    for (point, text) in &entry.labels {
        let point = label_point(stones, *point);
        if labels.iter().any(|(held, _)| *held == point) {
            left_out.count("labels on the twins of labelled points", 1);
        } else {
            labels.push((point, text.replace(char::is_whitespace, "_")));
        }
    }
    let digit = |at: usize| char::from_digit(at as u32, RADIX).unwrap_or_default().to_ascii_uppercase();
    let lines: Vec<_> = labels.iter().map(|(at, text)| format!("{}{}{text}", digit(at.x()), digit(at.y()))).collect();
    let mut text = entry.comment.replace(LABELS_END, "\n");
    if !lines.is_empty() || text.starts_with(LABELS_BEGIN) {
        text = format!("{LABELS_BEGIN}{}{LABELS_END}{text}", lines.join("\n"));
    }
    left_out.count("the ends of texts longer than 64 KiB", usize::from(text.len() > MAX_TEXT_BYTES));
    left_out.count("counts of games", entry.tallies.iter().filter(|(_, tally)| tally.games > 0).count());
    left_out.count("marks from RenLib", usize::from(entry.flags & (Entry::MARKED | Entry::START) != 0));
    text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
    let claim = entry.as_claim();
    let depth_and_bound = claim.depth << 2 | i16::from(claim.bound & 3);
    [
        &[claim.label.unwrap_or(NO_RESULT)][..],
        &claim.value.to_le_bytes(),
        &depth_and_bound.to_le_bytes(),
        text.as_bytes(),
    ]
    .concat()
}

/// The twin on which Rapfi looks for a label: it tries each symmetry of the position once, in this order.
fn label_point(stones: &Stones, point: Point) -> Point {
    if stones.size.width() != stones.size.height() {
        return stones.frame().stored(point);
    }
    let last = stones.size.width() - 1;
    let images = |at: Point| {
        let (x, y, back_x, back_y) = (at.x(), at.y(), last - at.x(), last - at.y());
        [(y, back_x), (back_x, back_y), (back_y, x), (x, back_y), (back_x, y), (y, x), (back_y, back_x)]
            .map(|(x, y)| Point::at(x, y))
    };
    let keeps_the_position = |&way: &usize| {
        [Cell::Black, Cell::White]
            .iter()
            .all(|&cell| stones.points(cell).all(|at| stones.cell(images(at)[way]) == cell))
    };
    (0..images(point).len()).filter(keeps_the_position).fold(point, |least, way| least.min(images(least)[way]))
}
