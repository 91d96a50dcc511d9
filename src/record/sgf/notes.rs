//! Reading what an SGF node says: the game's information, comments and marks.

use std::time::Duration;

use super::node::colour;
use super::tokens::Property;
use super::{REASON_LETTERS, info_properties};
use crate::record::{GameInfo, GameResult, Node, NodeId, Record, plain};

/// The properties that are read as moves, setup, rule and size, or that describe the file and are written anew.
const NOT_NOTES: [&str; 12] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "RU", "FF", "GM", "CA", "AP"];
/// The marks on the board. Each is a list, so that two of one name make one.
const MARKS: [&str; 11] = ["AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TB", "TR", "TW"];
/// The most kinds of property in one node. SGF has some 70.
const MAX_NAMES: usize = 200;

/// The game's information is what its main line says first. A side line keeps its own.
pub(super) fn add_notes(
    record: &mut Record,
    id: NodeId,
    is_main_line: bool,
    properties: impl Iterator<Item = Property>,
) {
    for property in properties.filter(|property| !NOT_NOTES.contains(&&*property.name)) {
        // Away from the root, TE marks a good move.
        let may_be_info = is_main_line && (id == NodeId::ROOT || property.name != "TE");
        match may_be_info.then(|| add_info(&mut record.info, &property)).flatten() {
            Some(true) => {}
            Some(false) if id == NodeId::ROOT => add_as_comment(record.node_mut(id), &property),
            _ => add_note(record.node_mut(id), &property),
        }
    }
}

/// The notes of a variation with no move. They must not pass for those of the node before it.
pub(super) fn add_stray_notes(record: &mut Record, id: NodeId, is_main_line: bool, properties: &[Property]) {
    for property in properties.iter().filter(|property| !NOT_NOTES.contains(&&*property.name)) {
        if property.name == "C" || MARKS.contains(&&*property.name) {
            add_note(record.node_mut(id), property);
        } else if !is_main_line || property.name == "TE" || add_info(&mut record.info, property) != Some(true) {
            add_as_comment(record.node_mut(id), property);
        }
    }
}

/// If the property is part of the game's information, says whether it had room there.
fn add_info(info: &mut GameInfo, property: &Property) -> Option<bool> {
    if property.name == "RE" {
        let has_room = info.result.is_none();
        if has_room {
            set_result(info, &property.text());
        }
        return Some(has_room);
    }
    let (_, field) = info_properties(info).into_iter().find(|(name, _)| *name == property.name)?;
    let text = plain(&property.text());
    if field.is_empty() {
        field.clone_from(&text);
    }
    Some(text.is_empty() || *field == text)
}

fn add_note(node: &mut Node, property: &Property) {
    if property.name == "C" {
        return add_comment(node, &property.text());
    }
    let is_unsafe = |c: char| c.is_control() && !c.is_whitespace();
    let values: Vec<_> = property.values.iter().map(|value| value.replace(is_unsafe, "\u{fffd}")).collect();
    let has_room = node.markup.len() < MAX_NAMES;
    match node.markup.iter_mut().find(|(name, _)| *name == property.name) {
        None if has_room => node.markup.push((property.name.clone(), values)),
        Some((_, held)) if *held == values => {}
        Some((_, held)) if MARKS.contains(&&*property.name) => held.extend(values),
        _ => add_as_comment(node, property),
    }
}

/// SGF allows a property once in a node, so a second one is kept as text.
fn add_as_comment(node: &mut Node, property: &Property) {
    node.remark(&format!("{}: {}", property.name, property.text()));
}

fn set_result(info: &mut GameInfo, text: &str) {
    let text = text.to_uppercase();
    info.result = match text.split_once('+') {
        Some((winner, how)) => {
            if let Some((_, reason)) = REASON_LETTERS.into_iter().find(|(letter, _)| how.starts_with(letter)) {
                reason.clone_into(&mut info.reason);
            }
            colour(winner).map(|winner| GameResult::won_by(Some(winner)))
        }
        None if matches!(text.as_str(), "0" | "DRAW") => Some(GameResult::Draw),
        None => GameResult::from_points(&text),
    };
}

/// A last line such as `120ms` is the time taken.
fn add_comment(node: &mut Node, text: &str) {
    let (before, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let time = last.strip_suffix("ms").and_then(|count| count.parse().ok()).map(Duration::from_millis);
    node.time = time.or(node.time);
    node.remark(if time.is_some() { before } else { text });
}
