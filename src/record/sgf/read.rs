//! Reading SGF.

use std::io::Read;
use std::time::Duration;

use super::tokens::{Property, Token, Tokens};
use super::{REASON_LETTERS, info_properties};
use crate::record::draft::{Draft, Fault, Source, quoted, rule_named};
use crate::record::{GameInfo, GameResult, Node, NodeId, Text, plain};
use crate::types::{Colour, Move, Point, Size};

/// The deepest that variations may lie within one another.
const MAX_NESTING: usize = 10_000;
/// On boards that end before it, this point is a pass.
const OLD_PASS: Point = Point::at(19, 19);

/// The games of an SGF file.
pub(in crate::record) struct Trees<R> {
    tokens: Tokens<R>,
    /// The root of the next game, met while the last was still open.
    held_root: Option<Vec<Property>>,
}

/// Where the next node goes.
#[derive(Clone, Copy)]
struct Place {
    after: NodeId,
    last_mover: Option<Colour>,
}

impl<R: Read> Trees<R> {
    pub fn new(text: Text<R>) -> Self {
        Self { tokens: Tokens { text }, held_root: None }
    }
}

impl<R: Read> Source for Trees<R> {
    fn read_game(&mut self, draft: &mut Draft) -> Result<bool, Fault> {
        self.tokens.text.begin_item();
        if self.held_root.is_none() && !self.tokens.find_tree()? {
            return Ok(false);
        }
        draft.line = self.tokens.text.line();
        let mut place = Place { after: NodeId::ROOT, last_mover: None };
        let mut branches = Vec::new();
        let mut is_branch_start = false;
        // After a fault the tree is still read to its end, to find the next game.
        let mut outcome = Ok(());
        loop {
            let token = self.held_root.take().map_or_else(|| self.tokens.next(), |root| Ok(Token::Node(root)))?;
            let line = self.tokens.text.line();
            let unclosed = || Fault::in_game(draft.line, "the game has no closing )");
            let is_open = matches!(token, Token::Open);
            match token {
                Token::Open if branches.len() == MAX_NESTING => {
                    return Err(Fault::in_file(line, format!("variations too deep: the limit is {MAX_NESTING}")));
                }
                Token::Open => branches.push(place),
                Token::Close => match branches.pop() {
                    Some(branch) => place = branch,
                    None => return outcome.map(|()| true),
                },
                Token::Node(root) if is_branch_start && root.iter().any(|p| matches!(&*p.name, "FF" | "GM" | "SZ")) => {
                    self.held_root = Some(root);
                    return outcome.and(Err(unclosed()));
                }
                Token::Node(properties) => {
                    outcome = outcome.and_then(|()| add_node(draft, &mut place, !branches.is_empty(), &properties));
                }
                Token::Junk(text) => {
                    outcome = outcome.and(Err(Fault::in_game(line, format!("{} is not SGF", quoted(&text)))));
                }
                Token::End => return outcome.and(Err(unclosed())),
            }
            is_branch_start = is_open;
        }
    }
}

/// A node without a move is merged into the one before it.
fn add_node(draft: &mut Draft, place: &mut Place, in_branch: bool, properties: &[Property]) -> Result<(), Fault> {
    let named = |name: &'static str| properties.iter().filter(move |property| property.name == name);
    // Points cannot be read until the size is known.
    for property in named("SZ") {
        draft.state_size(property.line, property.text().replace(':', "x").parse())?;
    }
    draft.state_rules(named("RU").find_map(|property| rule_named(&property.text())));
    let is_before_play = place.last_mover.is_none() && !in_branch;
    for property in named("AB").chain(named("AW")).chain(named("AE")) {
        if !is_before_play {
            return Err(Fault::in_game(property.line, "stones can be set up only before the first move or variation"));
        }
        set_up(draft, property)?;
    }
    for property in named("PL").filter(|_| is_before_play) {
        draft.record.setup.to_move = colour(&property.text());
    }
    for property in properties {
        if let Some(mover) = colour(&property.name) {
            add_move(draft, place, mover, property)?;
        }
    }
    for property in properties {
        let field = info_properties(&mut draft.record.info).into_iter().find(|(name, _)| *name == property.name);
        match (property.name.as_str(), field) {
            ("B" | "W" | "AB" | "AW" | "AE" | "PL" | "SZ" | "RU" | "FF" | "GM" | "CA" | "AP", _) => {}
            (_, Some((_, field))) if place.after == NodeId::ROOT => *field = plain(&property.text()),
            ("RE", _) => set_result(&mut draft.record.info, &property.text()),
            ("C", _) => add_comment(draft.record.node_mut(place.after), &property.text()),
            (name, _) => {
                let is_unsafe = |c: char| c.is_control() && !c.is_whitespace();
                let values = property.values.iter().map(|value| value.replace(is_unsafe, "\u{fffd}")).collect();
                draft.record.node_mut(place.after).markup.push((name.to_owned(), values));
            }
        }
    }
    Ok(())
}

fn add_move(draft: &mut Draft, place: &mut Place, mover: Colour, property: &Property) -> Result<(), Fault> {
    let record = &mut draft.record;
    let is_first = record.node(NodeId::ROOT).children().is_empty();
    if is_first && mover != record.first_mover() {
        record.setup.to_move = Some(mover);
    }
    if mover != place.last_mover.map_or(record.first_mover(), |last| !last) {
        return Err(Fault::in_game(property.line, format!("{mover} moves out of turn")));
    }
    let text = property.text();
    let played = match point(&text) {
        Some(OLD_PASS) if !draft.size().contains(OLD_PASS) => Move::Pass,
        _ if text.is_empty() || text.eq_ignore_ascii_case("pass") => Move::Pass,
        // The main line is checked by playing it, which gives a fuller message.
        Some(point) if draft.size().contains(point) || place.after == draft.main_line_end() => point.into(),
        _ => return Err(no_point(property, &text, draft.size())),
    };
    *place = Place { after: draft.add(place.after, property.line, played)?, last_mover: Some(mover) };
    Ok(())
}

/// `AB`, `AW` and `AE` list points, and rectangles as `aa:cc`.
fn set_up(draft: &mut Draft, property: &Property) -> Result<(), Fault> {
    for value in property.values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()) {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = point(from).zip(point(to)).ok_or_else(|| no_point(property, value, draft.size()))?;
        let span = |a: usize, b: usize| a.min(b)..=a.max(b);
        let (columns, rows) = (span(from.x(), to.x()), span(from.y(), to.y()));
        let stones = &mut draft.record.setup.stones;
        stones.retain(|(point, _)| !(columns.contains(&point.x()) && rows.contains(&point.y())));
        if let Some(owner) = colour(&property.name[1..]) {
            stones.extend(rows.flat_map(|y| columns.clone().map(move |x| (Point::at(x, y), owner))));
        }
    }
    Ok(())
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

fn colour(initial: &str) -> Option<Colour> {
    match initial.trim() {
        "B" | "b" | "1" => Some(Colour::Black),
        "W" | "w" | "2" => Some(Colour::White),
        _ => None,
    }
}

fn point(letters: &str) -> Option<Point> {
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from);
    let &[x, y] = letters.as_bytes() else { return None };
    Point::new(index(x)?, index(y)?)
}

fn no_point(property: &Property, value: &str, size: Size) -> Fault {
    Fault::in_game(property.line, format!("{}: {} is not a point of the {size} board", property.name, quoted(value)))
}
