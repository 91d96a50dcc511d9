//! Writing a RenLib library.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::read::sample_of;
use super::{
    CENTRE, END_OF_TITLE, HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_SIBLING, HEADER_BYTES, IS_LEAF, IS_NO_MOVE,
    MAGIC, MARKS, NEWEST_VERSION, NO_POINT, PASS_COMMENT, PLAIN_VERSION, encode_move,
};
use crate::record::draft::MAX_MOVES;
use crate::record::text::likeliest_encoding;
use crate::record::{GameInfo, Node, NodeId, Record, WriteError};
use crate::rules::{Rule, Setup};
use crate::types::{Colour, Move, Size};

/// Joins games and their variations into the one tree of a RenLib library. [`Records`](crate::Records) reads one.
///
/// ```
/// use filotto::{Records, RenLibWriter};
///
/// let mut writer = RenLibWriter::new();
/// for record in Records::new("h8 i9 i7\nh8 i9 j10 {Long star}".as_bytes()) {
///     writer.add(&record?)?;
/// }
/// let library = Records::new(&writer.to_bytes()[..]).next().unwrap()?;
/// assert_eq!(library.nodes().filter(|(_, node)| node.played().is_some()).count(), 4);
/// assert!(writer.warnings().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RenLibWriter {
    tree: Record,
    described_games: usize,
    edited_lines: usize,
    times_and_marks: usize,
}

/// A record of the file that is still to be written.
struct Entry {
    point: u8,
    /// A label on a point where the library has no move has no node.
    node: Option<NodeId>,
    label: String,
    has_sibling: bool,
}

impl RenLibWriter {
    /// An empty library.
    pub fn new() -> Self {
        Self { tree: Record::new(Rule::Renju, Size::FIFTEEN), described_games: 0, edited_lines: 0, times_and_marks: 0 }
    }

    /// Adds a game's moves, comments, labels and marks. What the library has already is not repeated.
    ///
    /// # Errors
    /// If the game is not one from the empty 15x15 board with Black first, or is too large. Nothing is then added.
    pub fn add(&mut self, record: &Record) -> Result<(), WriteError> {
        let refuse = |lacking| Err(WriteError::new("lib", lacking));
        let is_off_board =
            |(_, node): (_, &Node)| node.played.and_then(Move::point).is_some_and(|at| !Size::FIFTEEN.contains(at));
        if record.size != Size::FIFTEEN || record.nodes().any(is_off_board) {
            return refuse("a board other than 15x15");
        } else if (Setup { to_move: None, ..record.setup.clone() }) != Setup::default()
            || record.start() != NodeId::ROOT
        {
            return refuse("setup stones");
        } else if record.first_mover() == Colour::White {
            return refuse("a game that White begins");
        } else if self.tree.tree.len() + record.tree.len() > MAX_MOVES + 2 {
            return refuse("more than 1,000,000 moves");
        }
        let names_rule = !record.rule_is_assumed && record.rule != Rule::Renju;
        self.described_games += usize::from(names_rule || record.info != GameInfo::default());
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((theirs, ours)) = waiting.pop() {
            self.add_notes(record.node(theirs), ours);
            for &child in record.node(theirs).children() {
                match record.node(child).played {
                    Some(played) => waiting.push((child, self.tree.merge_line(ours, [played]))),
                    None => self.edited_lines += 1,
                }
            }
        }
        Ok(())
    }

    fn add_notes(&mut self, theirs: &Node, id: NodeId) {
        let ours = self.tree.node_mut(id);
        if !format!("\n{}\n", ours.comment).contains(&format!("\n{}\n", theirs.comment)) {
            ours.remark(&theirs.comment);
        }
        for (point, text) in theirs.labels() {
            self.times_and_marks += usize::from(!(Size::FIFTEEN.contains(point) && ours.add_label(point, &text)));
        }
        for (name, _) in theirs.markup.iter().filter(|(name, _)| name != "LB") {
            match MARKS.iter().find(|(_, mark)| mark == name) {
                Some((_, mark)) => ours.set_flag(mark),
                None => self.times_and_marks += 1,
            }
        }
        self.times_and_marks += usize::from(theirs.time.is_some());
    }

    /// What the library cannot hold of the games so far, or may not show.
    pub fn warnings(&self) -> Vec<String> {
        let counts = [
            (self.described_games, "games whose players, result or rule"),
            (self.edited_lines, "variations with setup stones that"),
            (self.times_and_marks, "times and marks that"),
        ];
        let lost = counts.into_iter().filter(|&(count, _)| count > 0);
        let mut warnings: Vec<_> = lost.map(|(count, what)| format!("{what} a library cannot hold: {count}")).collect();
        if self.encoding() == UTF_8 {
            warnings
                .push("no Windows code page is safe for the texts, so they are in UTF-8, which RenLib garbles".into());
        }
        warnings
    }

    /// The file names no encoding, so its texts are in the first code page that holds them and would be recognised.
    fn encoding(&self) -> &'static Encoding {
        let nodes = self.tree.nodes().map(|(_, node)| node);
        let texts = nodes.flat_map(|node| node.labels().map(|(_, text)| text).chain([comment_of(node)]));
        let texts: Vec<String> = texts.filter(|text| !text.is_ascii()).collect();
        let suits = |encoding: &&'static Encoding| {
            let encoded: Vec<_> = texts.iter().map(|text| encoding.encode(text).0).collect();
            let guess = likeliest_encoding(&sample_of(encoded.iter().map(AsRef::as_ref)));
            texts.iter().zip(&encoded).all(|(text, bytes)| guess.decode_without_bom_handling(bytes).0 == *text)
        };
        [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, GBK, SHIFT_JIS, BIG5, EUC_KR]
            .into_iter()
            .find(suits)
            .unwrap_or(UTF_8)
    }

    /// The whole file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let encoding = self.encoding();
        let root = self.tree.node(NodeId::ROOT);
        let mut waiting = self.entries_after(NodeId::ROOT);
        let is_plain = matches!(waiting[..], [Entry { point: CENTRE, node: Some(_), .. }])
            && root.comment.is_empty()
            && root.markup.iter().all(|(name, _)| name == "LB")
            && self.tree.nodes().all(|(_, node)| node.played != Some(Move::Pass));
        let mut bytes = [MAGIC, if is_plain { &PLAIN_VERSION } else { &NEWEST_VERSION }].concat();
        bytes.resize(HEADER_BYTES, u8::MAX);
        if !is_plain {
            waiting =
                vec![Entry { point: NO_POINT, node: Some(NodeId::ROOT), label: String::new(), has_sibling: false }];
        }
        while let Some(entry) = waiting.pop() {
            let node = entry.node.map(|id| self.tree.node(id));
            let comment = node.map(comment_of).unwrap_or_default();
            let children = entry.node.map(|id| self.entries_after(id)).unwrap_or_default();
            let flags = [
                (HAS_SIBLING, entry.has_sibling),
                (IS_LEAF, children.is_empty()),
                (HAS_COMMENT, !comment.is_empty()),
                (IS_NO_MOVE, node.is_none()),
                (HAS_MORE_FLAGS, !entry.label.is_empty()),
            ];
            let marks = MARKS.map(|(flag, name)| (flag, node.is_some_and(|node| node.has_flag(name))));
            bytes.extend([
                entry.point,
                flags.iter().chain(&marks).filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum(),
            ]);
            if !entry.label.is_empty() {
                bytes.extend([0, HAS_LABEL]);
            }
            for text in [comment, entry.label].iter().filter(|text| !text.is_empty()) {
                bytes.extend_from_slice(&encoding.encode(text).0);
                bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
            }
            waiting.extend(children);
        }
        bytes
    }

    /// A node's moves and then its other labels, last first.
    fn entries_after(&self, id: NodeId) -> Vec<Entry> {
        let entry = |played, node| Entry { point: encode_move(played), node, label: String::new(), has_sibling: true };
        let moves =
            self.tree.node(id).children().iter().filter_map(|&child| Some((self.tree.node(child).played?, child)));
        let mut entries: Vec<_> = moves.map(|(played, child)| entry(played, Some(child))).collect();
        for (point, label) in self.tree.node(id).labels() {
            let bare = Entry { label, ..entry(point.into(), None) };
            match entries.iter_mut().find(|entry| entry.point == bare.point) {
                Some(entry) => entry.label = bare.label,
                None => entries.push(bare),
            }
        }
        entries.reverse();
        if let Some(last) = entries.first_mut() {
            last.has_sibling = false;
        }
        entries
    }
}

impl Default for RenLibWriter {
    fn default() -> Self {
        Self::new()
    }
}

/// The first line is the title, and the others are the body.
fn comment_of(node: &Node) -> String {
    let comment = node.comment.replace(['\0', END_OF_TITLE], "\u{fffd}");
    match comment.split_once('\n') {
        Some((title, body)) => format!("{title}{END_OF_TITLE}{}", body.replace('\n', "\r\n")),
        None if node.played == Some(Move::Pass) => format!("{comment}{END_OF_TITLE}{PASS_COMMENT}"),
        None => comment,
    }
}
