//! Yixin-Board's questions about a position of the book, and its changes to one.

use std::io::Write;

use super::{Outcome, Session};
use crate::book::{Book, BookError, Claim, Family, Filter};
use crate::protocol::database::Request;
use crate::protocol::refusal::{Excerpt, Refusal};
use crate::protocol::reply::Reply;
use crate::record::plain;
use crate::rules::Game;
use crate::types::{Move, Point};

/// The characters of a tag that the newer Yixin-Board draws, and the older.
const TAG_LENGTHS: [usize; 2] = [4, 2];
/// The newer Yixin-Board keeps this much of a label.
const LABEL_BYTES: usize = 6;

impl<W: Write> Session<W> {
    pub(super) fn browse(&mut self, book: &mut Book, moves: &[Move], request: &Request) -> Outcome<()> {
        let game = self.empty_board()?.followed_by(moves.iter().copied());
        if game.is_err() && matches!(request, Request::List { .. }) {
            // The tags of the last position must not stay on the board.
            self.output.say_all(["REFRESH", "DONE"].map(answer));
        }
        let game = &game?;
        self.shelf.browsed = Some(game.clone());
        match request {
            Request::List { with_comment } => self.list(book, game, *with_comment)?,
            Request::One => self.say_record(&book.family(game)?),
            Request::Comment => self.say_comment(&book.family(game)?),
            _ if !self.settings.may_write_book() => {}
            &Request::EditRecord { label, value, depth } => {
                let narrow = |number: i64, most: i16| number.clamp((-most).into(), most.into()) as i16;
                // As in Rapfi, a record that an edit makes is exact.
                let is_exact = depth.is_some() || book.family(game)?.entry.is_none();
                book.change_claim(game, |old| Claim {
                    label: label.map_or(old.label, Claim::label_of),
                    value: value.map_or(old.value, |value| narrow(value, i16::MAX)),
                    depth: depth.map_or(old.depth, |depth| narrow(depth, i16::MAX >> 2)),
                    bound: if is_exact { Claim::EXACT } else { old.bound },
                })?;
                self.say_record(&book.family(game)?);
            }
            Request::EditComment(text) => book.set_comment(game, text)?,
            Request::EditLabel(point, text) => {
                book.set_label(game, *point, text)?;
                if let Some(next) = game.clone().followed_by([*point]).ok().filter(|_| !text.is_empty()) {
                    book.add_line(&next)?;
                }
            }
            Request::DeleteOne => book.delete_one(game)?,
            Request::DeleteAll(filter) => {
                let (filter, is_recursive) = filter_named(filter)?;
                let mut edit = book.edit()?;
                let deleted = edit.prune(game, filter, is_recursive)?;
                edit.commit()?;
                self.output.remark(format!("positions deleted: {deleted}"));
                self.list(book, game, false)?;
            }
        }
        Ok(())
    }

    /// Shows the moves of a position, which is then added: that is how browsing builds the tree.
    fn list(&mut self, book: &mut Book, game: &Game, with_comment: bool) -> Result<(), BookError> {
        let family = book.family(game)?;
        let labels = family.labels();
        let children = family.children.iter().filter(|child| !child.is_foul);
        let records: Vec<_> =
            children.flat_map(|child| family.twins(child).into_iter().map(move |at| (at, child))).collect();
        let tag_length = TAG_LENGTHS[usize::from(self.is_old_board())];
        let line = |point: Point| {
            let entry = records.iter().find(|(at, _)| *at == point).map(|(_, child)| &child.entry);
            let label = labels.iter().find(|(at, _)| *at == point).map(|(_, text)| plain(text).replace(' ', "_"));
            if entry.is_none() && label.is_none() {
                return None;
            }
            let claim @ Claim { value, depth, bound, .. } = entry.map(crate::book::Entry::as_claim).unwrap_or_default();
            let tag = packed(&claim.tag(), tag_length);
            let has_comment = u8::from(entry.is_some_and(|entry| !entry.comment.is_empty()));
            let label = label.unwrap_or_default();
            // Only half of a character would be left, and the GUI cannot draw that.
            let is_split = !label.is_char_boundary(LABEL_BYTES.min(label.len()));
            let label = if is_split { &label[..label.floor_char_boundary(LABEL_BYTES)] } else { &label };
            Some(format!("{} {} {tag} {value} {depth} {bound} {has_comment} {label}", point.x(), point.y()))
        };
        let lines = game.size().points().filter(|&point| game.is_empty(point)).filter_map(line);
        self.output.say(&answer("REFRESH"));
        self.output.say_all(lines.map(|line| answer(&line)).chain([answer("DONE")]));
        if with_comment {
            self.say_comment(&family);
        }
        if family.entry.is_none() && game.ply() > 0 && self.settings.may_write_book() {
            book.set_patience(std::time::Duration::ZERO)?;
            return book
                .add_line(game)
                .or_else(|error| if matches!(error, BookError::Busy) { Ok(()) } else { Err(error) });
        }
        Ok(())
    }

    fn say_record(&mut self, family: &Family) {
        let described = family.entry.as_ref().map(|entry| {
            let claim @ Claim { label, value, depth, bound } = entry.as_claim();
            format!("ONE {} {value} {depth} {bound} {}", label.map_or(-1, i32::from), claim.tag())
        });
        self.output.say(&answer(described.as_deref().unwrap_or("ONE 0 0 0 0")));
    }

    fn say_comment(&mut self, family: &Family) {
        self.output.say(&Reply::Comment(family.entry.as_ref().map(|entry| entry.comment.clone()).unwrap_or_default()));
    }
}

fn answer(text: &str) -> Reply {
    Reply::Message(format!("DATABASE {text}"))
}

/// A tag's first characters as one number. A length is left out sooner than cut short.
fn packed(tag: &str, length: usize) -> i32 {
    let is_cut_length = tag.len() > length && !tag.ends_with('%');
    let bytes = tag.bytes().take(if is_cut_length { 1 } else { length });
    bytes.map(i32::from).reduce(|number, byte| number << 8 | byte).unwrap_or(-1)
}

/// The filter, and whether the moves that stay are searched too.
fn filter_named(text: &str) -> Result<(Filter, bool), Refusal> {
    let (name, steps) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let (name, is_recursive) = name.strip_suffix("recursive").map_or((name, false), |name| (name, true));
    let filter = match (name, steps.trim().parse()) {
        ("", _) => Filter::All,
        ("w", _) => Filter::Wins,
        ("l", _) => Filter::Losses,
        ("wl", _) => Filter::Decided,
        ("nonwl", _) => Filter::Undecided,
        ("wlnostep", _) => Filter::DecidedWithoutLength,
        ("wlinstep", Ok(steps)) => Filter::DecidedWithin(steps),
        _ => return Err(Refusal::Expected(Excerpt::of(text), "w, l, wl, nonwl, wlnostep or wlinstep N")),
    };
    Ok((filter, is_recursive))
}
