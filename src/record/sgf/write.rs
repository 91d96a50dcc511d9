//! Writing SGF.

use std::fmt;

use super::{REASON_LETTERS, info_properties};
use crate::record::{GameInfo, GameResult, Node, NodeId, Record, plain};
use crate::types::{Colour, Move, Point};

const MOVES_PER_LINE: usize = 12;

pub(in crate::record) fn write(record: &Record) -> impl fmt::Display {
    fmt::from_fn(|f| {
        write_root(f, record)?;
        write_tree(f, record)?;
        writeln!(f, ")")
    })
}

fn write_root(f: &mut fmt::Formatter<'_>, record: &Record) -> fmt::Result {
    write!(f, "(;FF[4]GM[4]CA[UTF-8]AP[Filotto:{}]", env!("CARGO_PKG_VERSION"))?;
    match (record.size.width(), record.size.height()) {
        (width, height) if width == height => write!(f, "SZ[{width}]")?,
        (width, height) => write!(f, "SZ[{width}:{height}]")?,
    }
    if !record.rule_is_assumed {
        write!(f, "RU[{}]", record.game_name())?;
    }
    let mut info = GameInfo { date: record.sgf_date(), ..record.info.clone() };
    match info.result.map(GameResult::winner) {
        Some(Some(winner)) => {
            let known = REASON_LETTERS.into_iter().find(|(_, reason)| *reason == info.reason);
            write!(f, "RE[{}+{}]", initial(winner), known.map_or("", |(letter, _)| letter))?;
            if known.is_some() {
                info.reason.clear();
            }
        }
        Some(None) => write!(f, "RE[0]")?,
        None => {}
    }
    for (name, value) in info_properties(&mut info).into_iter().filter(|(_, value)| !value.is_empty()) {
        write!(f, "{name}[{}]", escaped(&plain(value)))?;
    }
    let stones: Vec<_> = record.setup.stones.iter().map(|&(point, colour)| (point, Some(colour))).collect();
    write_setup(f, &stones, record.setup.to_move)?;
    write_notes(f, record.node(NodeId::ROOT))
}

fn write_setup(f: &mut fmt::Formatter<'_>, points: &[(Point, Option<Colour>)], to_move: Option<Colour>) -> fmt::Result {
    for content in [Some(Colour::Black), Some(Colour::White), None] {
        for (index, &(point, _)) in points.iter().filter(|(_, held)| *held == content).enumerate() {
            if index == 0 {
                write!(f, "A{}", content.map_or('E', initial))?;
            }
            write!(f, "[{}]", letters(point))?;
        }
    }
    to_move.map_or(Ok(()), |colour| write!(f, "PL[{}]", initial(colour)))
}

fn write_tree(f: &mut fmt::Formatter<'_>, record: &Record) -> fmt::Result {
    enum Step {
        Open,
        Move(NodeId, Colour),
        Close,
    }
    let plan_after = |steps: &mut Vec<Step>, id, mover| match record.node(id).children() {
        &[only] => steps.push(Step::Move(only, mover)),
        all => steps.extend(all.iter().rev().flat_map(|&child| [Step::Close, Step::Move(child, mover), Step::Open])),
    };
    let mut steps = Vec::new();
    plan_after(&mut steps, NodeId::ROOT, record.first_mover());
    let mut on_line = MOVES_PER_LINE;
    while let Some(step) = steps.pop() {
        match step {
            Step::Open => {
                on_line = 0;
                write!(f, "\n(")?;
            }
            Step::Move(id, mover) => {
                if on_line == MOVES_PER_LINE {
                    on_line = 0;
                    writeln!(f)?;
                }
                on_line += 1;
                let node = record.node(id);
                if let Some(edit) = node.edit() {
                    f.write_str(";")?;
                    write_setup(f, &edit.points, Some(edit.to_move))?;
                } else {
                    let point = node.played().and_then(Move::point);
                    write!(f, ";{}[{}]", initial(mover), point.map(letters).unwrap_or_default())?;
                }
                write_notes(f, node)?;
                plan_after(&mut steps, id, node.edit().map_or(!mover, |edit| edit.to_move));
            }
            Step::Close => write!(f, ")")?,
        }
    }
    Ok(())
}

/// The time is the comment's last line, where c-gomoku-cli puts it and every viewer shows it.
fn write_notes(f: &mut fmt::Formatter<'_>, node: &Node) -> fmt::Result {
    let time = node.time.map(|time| format!("{}ms", time.as_millis()));
    let lines: Vec<String> = node.comment.lines().map(escaped).chain(time).collect();
    node.markup.iter().try_for_each(|(name, values)| write!(f, "{name}[{}]", values.join("][")))?;
    if lines.is_empty() { Ok(()) } else { write!(f, "C[{}]", lines.join("\n")) }
}

pub(super) fn escaped(line: &str) -> String {
    line.replace('\\', "\\\\").replace(']', "\\]").replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

const fn initial(colour: Colour) -> char {
    match colour {
        Colour::Black => 'B',
        Colour::White => 'W',
    }
}

pub(super) fn letters(point: Point) -> String {
    [point.x(), point.y()].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}

impl Node {
    /// Judges the move as bad, or very bad, unless the file has judged it already.
    pub(crate) fn mark_as_bad(&mut self, is_very_bad: bool) {
        if !self.markup.iter().any(|(name, _)| matches!(name.as_str(), "BM" | "DO" | "IT" | "TE")) {
            self.markup.push(("BM".to_owned(), vec![if is_very_bad { "2" } else { "1" }.to_owned()]));
        }
    }
}
