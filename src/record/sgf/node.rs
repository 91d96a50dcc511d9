//! Reading an SGF node's moves and setup.

use super::notes::{add_notes, add_stray_notes};
use super::tokens::Property;
use crate::record::draft::{Draft, Fault, quoted, rule_named};
use crate::record::{BoardEdit, NodeId};
use crate::types::{Colour, Move, Point, Size};

/// On boards that end before it, this point is a pass.
const OLD_PASS: Point = Point::at(19, 19);

/// Where the next node of a line goes.
pub(super) struct Place {
    after: NodeId,
    /// At the root, the record knows.
    to_move: Option<Colour>,
    /// The side that a `PL` has named since the last move.
    announced: Option<Colour>,
    has_branched: bool,
    /// What a variation says before its first move, which is about that variation and not the position before.
    waiting: Option<Vec<Property>>,
    pub is_side_line: bool,
    /// Whether a fault has ended this side line.
    pub is_lost: bool,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            after: NodeId::ROOT,
            to_move: None,
            announced: None,
            has_branched: false,
            waiting: None,
            is_side_line: false,
            is_lost: false,
        }
    }
}

impl Place {
    /// The place of the next variation from here.
    pub fn branch(&mut self) -> Self {
        let is_side_line = std::mem::replace(&mut self.has_branched, true) || self.is_side_line;
        let waiting = Some(self.waiting.as_mut().map(std::mem::take).unwrap_or_default());
        Self { has_branched: false, waiting, is_side_line, ..*self }
    }

    /// Keeps the notes of a variation that had no move.
    pub fn close(&mut self, draft: &mut Draft) {
        if let Some(properties) = self.waiting.take().filter(|_| !self.is_lost) {
            add_stray_notes(&mut draft.record, self.after, !self.is_side_line, &properties);
        }
    }

    fn side_to_move(&self, draft: &Draft) -> Colour {
        self.to_move.unwrap_or_else(|| draft.record.first_mover())
    }
}

/// A node with neither a move nor a setup joins the one before it or, at the start of a variation, the one after.
pub(super) fn add_node(draft: &mut Draft, place: &mut Place, properties: Vec<Property>) -> Result<(), Fault> {
    let named = |name: &'static str| properties.iter().filter(move |property| property.name == name);
    place.is_side_line |= place.has_branched;
    if !place.is_side_line {
        // Points cannot be read until the size is known.
        for property in named("SZ") {
            draft.state_size(property.line, property.text().replace(':', "x").parse())?;
        }
        named("RU").for_each(|property| draft.state_variant(&property.text()));
        draft.state_rules(named("RU").find_map(|property| rule_named(&property.text())));
    }
    let before = place.after;
    let mut points = Vec::new();
    for property in named("AB").chain(named("AW")).chain(named("AE")) {
        set_up(&mut points, property, draft.size(), place.after != draft.main_line_end())?;
    }
    place.announced = named("PL").find_map(|property| colour(&property.text())).or(place.announced);
    if place.after == NodeId::ROOT && place.waiting.is_none() && !place.has_branched {
        let setup = &mut draft.record.setup;
        setup.to_move = place.announced;
        setup.stones.retain(|stone| points.iter().all(|edited| edited.0 != stone.0));
        setup.stones.extend(points.into_iter().filter_map(|(point, content)| Some((point, content?))));
    } else if !points.is_empty() {
        let to_move = place.announced.unwrap_or_else(|| place.side_to_move(draft));
        add_edit(draft, place, properties[0].line, BoardEdit::new(points, to_move))?;
    }
    for property in &properties {
        if let Some(mover) = colour(&property.name).filter(|_| matches!(&*property.name, "B" | "W")) {
            add_move(draft, place, mover, property)?;
        }
    }
    match &mut place.waiting {
        Some(waiting) if place.after == before => waiting.extend(properties),
        waiting => {
            let all = waiting.take().into_iter().flatten().chain(properties);
            add_notes(&mut draft.record, place.after, !place.is_side_line || place.after == NodeId::ROOT, all);
        }
    }
    Ok(())
}

fn add_edit(draft: &mut Draft, place: &mut Place, line: usize, edit: BoardEdit) -> Result<(), Fault> {
    (place.to_move, place.announced) = (Some(edit.to_move), None);
    place.after = draft.add_edit(place.after, line, edit)?;
    Ok(())
}

fn add_move(draft: &mut Draft, place: &mut Place, mover: Colour, property: &Property) -> Result<(), Fault> {
    let text = property.text();
    let played = match point(&text) {
        Some(OLD_PASS) if !draft.size().contains(OLD_PASS) => Move::Pass,
        _ if text.is_empty() || text.eq_ignore_ascii_case("pass") => Move::Pass,
        // The main line is checked by playing it, which gives a fuller message.
        Some(point) if draft.size().contains(point) || place.after == draft.main_line_end() => point.into(),
        _ => return Err(no_point(property, &text, draft.size())),
    };
    // After a setup, the first move shows whose turn it is.
    let is_first = draft.record.node(place.after).children().is_empty();
    if is_first && let Some(edit) = &mut draft.record.node_mut(place.after).edit {
        edit.to_move = mover;
    } else if is_first && place.after == NodeId::ROOT && mover != draft.record.first_mover() {
        draft.record.setup.to_move = Some(mover);
    } else if mover != draft.record.node(place.after).edit().map_or(place.side_to_move(draft), |edit| edit.to_move) {
        if place.announced != Some(mover) {
            return Err(Fault::in_game(property.line, format!("{mover} moves out of turn")));
        }
        add_edit(draft, place, property.line, BoardEdit::new([], mover))?;
    }
    (place.to_move, place.announced) = (Some(!mover), None);
    place.after = draft.add(place.after, property.line, played)?;
    Ok(())
}

/// `AB`, `AW` and `AE` list points, and rectangles as `aa:cc`.
fn set_up(
    points: &mut Vec<(Point, Option<Colour>)>,
    property: &Property,
    size: Size,
    is_side_line: bool,
) -> Result<(), Fault> {
    let content = colour(&property.name[1..]);
    let on_board = |letters| point(letters).filter(|&point| size.contains(point) || !is_side_line);
    for value in property.values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()) {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = on_board(from).zip(on_board(to)).ok_or_else(|| no_point(property, value, size))?;
        let span = |a: usize, b: usize| a.min(b)..=a.max(b);
        let (columns, rows) = (span(from.x(), to.x()), span(from.y(), to.y()));
        points.retain(|(point, _)| !(columns.contains(&point.x()) && rows.contains(&point.y())));
        points.extend(rows.flat_map(|y| columns.clone().map(move |x| (Point::at(x, y), content))));
    }
    Ok(())
}

pub(super) fn colour(initial: &str) -> Option<Colour> {
    match initial.trim() {
        "B" | "b" | "1" => Some(Colour::Black),
        "W" | "w" | "2" => Some(Colour::White),
        _ => None,
    }
}

pub(super) fn point(letters: &str) -> Option<Point> {
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from);
    let &[x, y] = letters.as_bytes() else { return None };
    Point::new(index(x)?, index(y)?)
}

fn no_point(property: &Property, value: &str, size: Size) -> Fault {
    Fault::in_game(property.line, format!("{}: {} is not a point of the {size} board", property.name, quoted(value)))
}
