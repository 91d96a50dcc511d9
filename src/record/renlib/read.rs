//! Reading a RenLib library.

use std::io::Read;

use super::{
    CENTRE, END_OF_TITLE, HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_OLD_COMMENT, HAS_SIBLING, HEADER_BYTES, IS_LEAF,
    IS_NO_MOVE, MAGIC, MARKS, NEWEST_VERSION, NO_POINT, PASS_COMMENT, decode_move,
};
use crate::record::draft::{Draft, Fault, Source};
use crate::record::text::likeliest_encoding;
use crate::record::{NodeId, Record};
use crate::types::{Move, Point, Size};

const MAX_FILE_MIB: u64 = 64;
/// A library has no lines, so its faults name a byte.
const LINE: usize = 1;

/// Whether a file's first bytes are a library's. The oldest have no header, and begin with h8 and its flags.
pub(crate) fn begins(start: &[u8]) -> bool {
    start.starts_with(MAGIC) || matches!(start, [CENTRE, 0x00 | 0x08 | 0x10 | 0x18, ..])
}

/// The one game of a library, until it has been read.
pub(in crate::record) struct Library<R>(pub Option<R>);

impl<R: Read> Source for Library<R> {
    fn read_game(&mut self, draft: &mut Draft) -> Result<bool, Fault> {
        let Some(source) = self.0.take() else { return Ok(false) };
        let mut bytes = Vec::new();
        source.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes).map_err(Fault::unreadable(LINE))?;
        if bytes.len() as u64 > MAX_FILE_MIB << 20 {
            return Err(Fault::in_file(LINE, format!("too long: the limit is {MAX_FILE_MIB} MiB")));
        }
        let mut file = Bytes { all: &bytes, at: 0 };
        if bytes.starts_with(MAGIC) {
            let header = file.take(HEADER_BYTES)?;
            let version @ [major, minor] = [header[MAGIC.len()], header[MAGIC.len() + 1]];
            if version > NEWEST_VERSION {
                return Err(Fault::in_file(
                    LINE,
                    format!("RenLib version {major}.{minor} is too new for this program"),
                ));
            }
        }
        draft.state_size(LINE, Ok(Size::FIFTEEN))?;
        draft.is_library = true;
        let texts = read_tree(&mut file, draft)?;
        add_texts(&mut draft.record, &texts);
        Ok(true)
    }
}

struct Bytes<'a> {
    all: &'a [u8],
    at: usize,
}

/// One record of the file.
struct Entry<'a> {
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

/// Text that waits for the encoding to be known.
enum Pending<'a> {
    Comment(&'a [u8]),
    OldComment(&'a [u8]),
    Label(Point, &'a [u8]),
}

impl<'a> Bytes<'a> {
    fn damaged(&self, cause: &str) -> Fault {
        Fault::in_file(LINE, format!("the library is damaged at byte {}: {cause}", self.at))
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        let taken = self.all[self.at..].get(..length).ok_or_else(|| self.damaged("it is cut off"))?;
        self.at += length;
        Ok(taken)
    }

    /// Some programs end the file with a line break.
    fn has_ended(&self) -> bool {
        matches!(self.all[self.at..], [] | [b'\n'])
    }

    /// Takes a text with its padding, and gives it with its last byte.
    fn text(&mut self, is_last: fn(&u8) -> bool) -> Result<&'a [u8], Fault> {
        let length =
            1 + self.all[self.at..].iter().position(is_last).ok_or_else(|| self.damaged("a text has no end"))?;
        Ok(&self.take(length.next_multiple_of(2))?[..length])
    }

    fn entry(&mut self) -> Result<Entry<'a>, Fault> {
        let pair = self.take(2)?;
        let (point, flags) = (pair[0], pair[1]);
        let has_label = flags & HAS_MORE_FLAGS != 0 && self.take(2)?[1] & HAS_LABEL != 0;
        let before_zero = |text: &'a [u8]| &text[..text.len() - 1];
        let comment = match (flags & HAS_OLD_COMMENT, flags & HAS_COMMENT) {
            (0, 0) => &[],
            (0, _) => before_zero(self.text(|&byte| byte == 0)?),
            _ => self.text(|byte| !byte.is_ascii())?,
        };
        let label = if has_label { before_zero(self.text(|&byte| byte == 0)?) } else { &[] };
        Ok(Entry { point, flags, comment, label })
    }
}

fn read_tree<'a>(file: &mut Bytes<'a>, draft: &mut Draft) -> Result<Vec<(NodeId, Pending<'a>)>, Fault> {
    let first = file.at;
    let mut texts = Vec::new();
    let mut current = Some(NodeId::ROOT);
    // The parents whose later children are still to come.
    let mut waiting = Vec::new();
    while !file.has_ended() {
        let parent = current.ok_or_else(|| file.damaged("there is more after the end of its tree"))?;
        let is_first = file.at == first;
        let entry = file.entry()?;
        let played = decode_move(entry.point).ok_or_else(|| file.damaged("a move is off the board"))?;
        let is_move = entry.flags & IS_NO_MOVE == 0;
        let is_root = is_first && entry.point == NO_POINT;
        let id = match draft.record.child(parent, played) {
            _ if is_root || !is_move => parent,
            Some(known) => known,
            None if draft.size().contains(played.point().unwrap_or(Point::at(0, 0))) => {
                draft.add(parent, LINE, played)?
            }
            None => return Err(Fault::in_file(LINE, format!("{played} is off the {} board", draft.size()))),
        };
        if let Some(point) = played.point().filter(|_| !entry.label.is_empty()) {
            texts.push((parent, Pending::Label(point, entry.label)));
        }
        if !entry.comment.is_empty() {
            let kind = if entry.flags & HAS_OLD_COMMENT == 0 { Pending::Comment } else { Pending::OldComment };
            texts.push((id, kind(entry.comment)));
        }
        for (_, name) in MARKS.into_iter().filter(|(flag, _)| entry.flags & flag != 0 && (is_move || is_root)) {
            draft.record.node_mut(id).set_flag(name);
        }
        if entry.flags & HAS_SIBLING != 0 && !is_root {
            waiting.push(parent);
        }
        // A label has no children, though the last of a file may not say so.
        if entry.flags & IS_LEAF == 0 && !is_move && !is_root && !file.has_ended() {
            return Err(file.damaged("moves follow a label"));
        }
        current = if entry.flags & IS_LEAF == 0 { Some(id) } else { waiting.pop() };
        // Many a last record does not say that it has no children, and some files also leave a sibling unwritten.
        if file.has_ended() && (!waiting.is_empty() || entry.flags & IS_LEAF != 0 && current.is_some()) {
            draft.warn(LINE, "the library stops before the last of its variations, and may have been cut off");
        }
    }
    Ok(texts)
}

/// The encoding is guessed from all the texts together: a label of one character could be anything.
fn add_texts(record: &mut Record, texts: &[(NodeId, Pending<'_>)]) {
    let encoded = texts.iter().filter_map(|(_, text)| match *text {
        Pending::Comment(bytes) | Pending::Label(_, bytes) => Some(bytes),
        Pending::OldComment(_) => None,
    });
    let encoding = likeliest_encoding(&sample_of(encoded));
    for (id, text) in texts {
        let node = record.node_mut(*id);
        let comment = match *text {
            Pending::Label(point, bytes) => {
                node.add_label(point, &encoding.decode_without_bom_handling(bytes).0);
                continue;
            }
            Pending::Comment(bytes) => encoding.decode_without_bom_handling(bytes).0,
            Pending::OldComment(bytes) => bytes.iter().map(|byte| swedish(byte & 0x7f)).collect(),
        };
        let (title, body) = comment.split_once(END_OF_TITLE).unwrap_or((&comment, ""));
        let is_automatic = node.played() == Some(Move::Pass) && body.trim() == PASS_COMMENT;
        for part in [title, if is_automatic { "" } else { body }] {
            node.remark(part.replace("\r\n", "\n").replace(['\r', END_OF_TITLE], "\n").trim());
        }
    }
}

/// Enough of the texts that are not ASCII to guess their encoding by.
pub(super) fn sample_of<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    const SAMPLE_BYTES: usize = 256 << 10;
    texts
        .filter(|text| !text.is_ascii())
        .flat_map(|text| text.iter().chain(b"\n"))
        .take(SAMPLE_BYTES)
        .copied()
        .collect()
}

/// Old comments are in the Swedish form of ASCII.
fn swedish(byte: u8) -> char {
    b"[\\]{|}".iter().zip("ÄÖÅäöå".chars()).find(|&(&plain, _)| plain == byte).map_or(byte.into(), |(_, letter)| letter)
}
