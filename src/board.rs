//! The fast board: stones, and for every empty point what each colour would make there, kept up to date move by move.

mod captures;
mod effects;
mod forbidden;
mod hash;
mod lines;
mod mechanics;
mod sites;
mod sketch;
#[cfg(test)]
mod tests;

pub(crate) use hash::Key;
pub(crate) use lines::Lines;
pub(crate) use mechanics::{Gomoku, Mechanics, Pente, Renju, Repensi, with_mechanics};
use sites::Sites;
pub(crate) use sites::{Change, Site};
pub(crate) use sketch::Sketch;

use crate::pattern::{Patterns, Threat, Window};
use crate::rules::{CAPTURE_LENGTH, Capture, Game, Rule};
use crate::types::{Cell, Colour, Direction, PerColour, Point, PointSet, Size};

/// A position under the mechanics `M`. It trusts its caller: moves are legal, and none follows a win.
#[derive(Clone)]
pub(crate) struct Board<M: Mechanics> {
    rule: Rule,
    size: Size,
    patterns: &'static Patterns,
    lines: Lines,
    sites: Sites<M::Pairs>,
    points: PointSet,
    empty: PointSet,
    state: State,
    history: Vec<Record>,
    edits: Vec<Edit>,
    /// The moves that the game had before [`Board::ply`] began to count.
    earlier_plies: usize,
}

/// What undo restores by copying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct State {
    key: Key,
    to_move: Colour,
    captures: PerColour<u8>,
    /// The last move, and the one before it.
    recent: [Option<Point>; 2],
}

/// The state before a move, and where the move's edits and changes begin.
#[derive(Clone, Copy)]
struct Record {
    state: State,
    edits: usize,
    changes: usize,
}

/// One point changing what it holds. A move is a list of these, of length one unless it captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub point: Point,
    pub from: Cell,
    pub to: Cell,
}

impl<M: Mechanics> Board<M> {
    pub fn new(game: &Game) -> Self {
        let (rule, size) = (game.rule(), game.size());
        debug_assert!(M::FOULS == rule.has_fouls() && M::CAPTURE == rule.capture());
        let patterns = Patterns::of(rule);
        let captures = PerColour::from_fn(|colour| game.captures(colour));
        let mut key = Key::of_game(rule, size) ^ Key::of_turn(game.to_move()) ^ Self::captures_key(captures);
        let mut lines = Lines::new();
        let (mut points, mut empty) = (PointSet::EMPTY, PointSet::EMPTY);
        for point in size.points() {
            let cell = game.cell(point);
            lines.swap(point, Cell::Edge, cell);
            key ^= Key::of_cell(point, cell);
            points.insert(point);
            empty.extend((cell == Cell::Empty).then_some(point));
        }
        let recent = [0, 1].map(|back| game.moves().iter().nth_back(back).and_then(|played| played.point()));
        Self {
            rule,
            size,
            patterns,
            sites: Sites::new::<M>(patterns, &lines, empty),
            lines,
            points,
            empty,
            state: State { key, to_move: game.to_move(), captures, recent },
            history: Vec::new(),
            edits: Vec::new(),
            earlier_plies: game.ply(),
        }
    }

    /// Plays a stone for the side to move, with its captures.
    pub fn make(&mut self, point: Point) {
        debug_assert!(self.empty.contains(point));
        let mover = self.state.to_move;
        let pairs = self.site(point).pairs();
        self.begin_turn(Some(point));
        self.edit(Edit { point, from: Cell::Empty, to: Cell::stone(mover) });
        if pairs.captures(mover) {
            let captured = self.lines.captured_by(point, pairs, mover);
            let before = Self::captures_key(self.state.captures);
            let count = &mut self.state.captures[mover];
            *count = count.wrapping_add((captured.len() / CAPTURE_LENGTH) as u8);
            self.state.key ^= before ^ Self::captures_key(self.state.captures);
            let to = if M::CAPTURE == Capture::Flip { Cell::stone(mover) } else { Cell::Empty };
            for point in captured {
                self.edit(Edit { point, from: Cell::stone(!mover), to });
            }
        }
    }

    /// Hands the turn to the opponent. [`Board::undo`] takes this back too.
    pub fn pass(&mut self) {
        self.begin_turn(None);
    }

    /// Takes back the last move or pass, if there is one.
    pub fn undo(&mut self) {
        let Some(record) = self.history.pop() else { return };
        for &Edit { point, from, to } in self.edits[record.edits..].iter().rev() {
            self.lines.swap(point, to, from);
            self.sites.rewind::<M>();
            if from == Cell::Empty || to == Cell::Empty {
                self.empty.toggle(point);
            }
        }
        self.edits.truncate(record.edits);
        self.state = record.state;
    }

    fn begin_turn(&mut self, point: Option<Point>) {
        self.history.push(Record { state: self.state, edits: self.edits.len(), changes: self.sites.changes().len() });
        self.state.to_move = !self.state.to_move;
        self.state.key ^= Key::of_turn(Colour::White);
        self.state.recent = [point, self.state.recent[0]];
    }

    fn edit(&mut self, edit: Edit) {
        let Edit { point, from, to } = edit;
        self.edits.push(edit);
        self.lines.swap(point, from, to);
        self.state.key ^= Key::of_cell(point, from) ^ Key::of_cell(point, to);
        if from == Cell::Empty || to == Cell::Empty {
            self.empty.toggle(point);
        }
        self.sites.update::<M>(self.patterns, &self.lines, edit);
    }

    /// Counts are part of the position only where they can win.
    fn captures_key(captures: PerColour<u8>) -> Key {
        if M::CAPTURE == Capture::Remove { Key::of_captures(captures) } else { Key::default() }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn patterns(&self) -> &'static Patterns {
        self.patterns
    }

    pub fn to_move(&self) -> Colour {
        self.state.to_move
    }

    pub fn key(&self) -> Key {
        self.state.key
    }

    /// The key after a move that captures nothing.
    pub fn key_after(&self, point: Point) -> Key {
        self.state.key ^ Key::of_turn(Colour::White) ^ Key::of_cell(point, Cell::stone(self.to_move()))
    }

    /// The key after a move and its reply, neither of which captures.
    pub fn key_after_both(&self, point: Point, reply: Point) -> Key {
        let mover = self.to_move();
        self.state.key ^ Key::of_cell(point, Cell::stone(mover)) ^ Key::of_cell(reply, Cell::stone(!mover))
    }

    pub fn captures(&self, colour: Colour) -> u8 {
        self.state.captures[colour]
    }

    /// The last move, and the one before it.
    pub fn recent_moves(&self) -> [Option<Point>; 2] {
        self.state.recent
    }

    /// The moves of the whole game.
    pub fn game_ply(&self) -> usize {
        self.earlier_plies + self.ply()
    }

    /// The moves made on this board and not taken back.
    pub fn ply(&self) -> usize {
        self.history.len()
    }

    /// The key that the board had at this ply, which may be the current one.
    pub fn key_at(&self, ply: usize) -> Key {
        self.history.get(ply).map_or(self.state.key, |record| record.state.key)
    }

    /// The sites changed by the move made at this ply, in order.
    pub fn changes_at(&self, ply: usize) -> &[Change<M::Pairs>] {
        let changes = self.sites.changes();
        &changes[self.history[ply].changes..self.history.get(ply + 1).map_or(changes.len(), |next| next.changes)]
    }

    pub fn cell(&self, point: Point) -> Cell {
        self.lines.get(point)
    }

    pub fn window(&self, point: Point, direction: Direction) -> Window {
        self.lines.window(point, direction)
    }

    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// What all the moves that were made on this board, and not taken back, have done to it.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    pub fn empty_points(&self) -> &PointSet {
        &self.empty
    }

    pub fn is_full(&self) -> bool {
        self.empty.is_empty()
    }

    /// The points that hold a stone, dead or alive.
    pub fn occupied_points(&self) -> PointSet {
        self.points - self.empty
    }

    /// What each colour would make on a point. Nothing, if it is taken.
    pub fn site(&self, point: Point) -> &Site<M::Pairs> {
        self.sites.get(point)
    }

    pub fn threat(&self, colour: Colour, point: Point) -> Threat {
        self.site(point).shapes[colour].threat()
    }

    /// The points where a colour would make exactly this threat, forbidden ones included. Not for `Threat::None`.
    pub fn threats(&self, colour: Colour, threat: Threat) -> &PointSet {
        self.sites.threats(colour, threat)
    }

    pub fn count(&self, colour: Colour, threat: Threat) -> usize {
        self.sites.count(colour, threat)
    }

    /// Whether a colour has a point that makes this threat or a stronger one.
    pub fn has_at_least(&self, colour: Colour, threat: Threat) -> bool {
        self.sites.has_at_least(colour, threat)
    }

    /// Whether the side to move may play this point.
    pub fn is_legal(&self, point: Point) -> bool {
        self.empty.contains(point)
            && !(M::FOULS && self.to_move() == Colour::Black && self.is_forbidden(point))
            && (M::CAPTURE != Capture::Remove || self.suits_opening(point))
    }

    fn suits_opening(&self, point: Point) -> bool {
        self.rule.check_opening(self.size, self.game_ply(), point).is_ok()
    }
}
