//! The book as a tree of moves.

use std::collections::BTreeSet;
use std::mem::take;

use ahash::AHashMap;
use rusqlite::Connection;

use super::entry::Entry;
use super::error::{BookError, Result};
use super::key::{Key, Span, Stones};
use super::lines::{LineId, Notes};
use super::trees::{LeftOut, MARKS, label_for};
use super::{Book, neighbours, rows};
use crate::record::{BoardEdit, NodeId, Record};
use crate::rules::Game;
use crate::types::{Cell, Colour, Move};

struct Tree<'a> {
    start: &'a Game,
    record: Record,
    /// The first node of each position.
    nodes: AHashMap<Key, NodeId>,
    left_out: &'a mut LeftOut,
}

impl Book {
    /// Every position under the rule and size of an empty board, with values as labels.
    ///
    /// Lines that were given come out as they went in. Any other position hangs from each of its parents, and goes on
    /// under the first. One that has none is set up, if `may_set_up`.
    pub(crate) fn tree(&self, start: &Game, may_set_up: bool, left_out: &mut LeftOut) -> Result<Record> {
        let record = Record::new(start.rule(), start.size());
        let mut tree = Tree { start, record, nodes: AHashMap::new(), left_out };
        self.read(|connection| {
            tree.add_lines(connection)?;
            let layers = rows::layers(connection, &Span::board(start.rule(), start.size()))?;
            layers.iter().rev().try_for_each(|layer| tree.add_layer(connection, layer, may_set_up))
        })?;
        Ok(tree.record)
    }
}

impl Tree<'_> {
    fn add_lines(&mut self, connection: &Connection) -> Result<()> {
        let key = Key::of(self.start);
        self.describe(NodeId::ROOT, self.start, &key, &rows::load(connection, &key)?.unwrap_or_default());
        let mut waiting =
            Vec::from_iter(LineId::of_start(self.start).map(|line| (NodeId::ROOT, line, self.start.clone())));
        let mut annotated: AHashMap<Key, (Notes, Vec<(NodeId, Notes)>)> = AHashMap::new();
        while let Some((id, line, game)) = waiting.pop() {
            let first_child = waiting.len();
            for (played, given) in line.moves(connection)? {
                let Some(next) = neighbours::after(&game, played) else { continue };
                let key = Key::of(&next);
                let Some(mut entry) = rows::load(connection, &key)? else { continue };
                let notes = Notes { flags: take(&mut entry.flags) & !Entry::GROWN, comment: take(&mut entry.comment) };
                let child = self.add_move(id, &game, played, &next, &key, &entry);
                if notes != Notes::default() {
                    annotated.entry(key).or_insert((notes, Vec::new())).1.push((child, given));
                }
                waiting.push((child, line.after(played), next));
            }
            waiting[first_child..].reverse();
        }
        // Each line gets back the notes that it came with, unless the position's have changed since.
        for (notes, nodes) in annotated.values() {
            let given: BTreeSet<&str> = nodes.iter().flat_map(|(_, given)| given.comment.lines()).collect();
            let is_unchanged = given == notes.comment.lines().collect()
                && nodes.iter().fold(0, |flags, (_, given)| flags | given.flags) == notes.flags;
            for (id, given) in nodes {
                let Notes { flags, comment } = if is_unchanged { given } else { notes };
                self.annotate(*id, *flags, comment);
            }
        }
        Ok(())
    }

    fn add_layer(&mut self, connection: &Connection, layer: &Span, may_set_up: bool) -> Result<()> {
        let mut unplaced = Vec::new();
        rows::scan(connection, layer, |key, entry| {
            unplaced.extend((!self.nodes.contains_key(&key)).then_some((key, entry)));
            Ok(())
        })?;
        // The worst for the side to move is the best for the player before.
        unplaced.sort_by_key(|(_, entry)| entry.standing.value().map_or((1, None), |value| (0, Some(value.rank()))));
        for (key, entry) in &unplaced {
            let mut ways = Vec::new();
            neighbours::for_each_parent(&key.stones().ok_or(BookError::Damaged)?, |parent| {
                let node = self.nodes.get(&parent.stones.key());
                ways.extend(node.map(|&id| (id, parent.stones.frame().turned(parent.played))));
            });
            for (id, point) in ways {
                let game = self.game_at(id).ok_or(BookError::Damaged)?;
                let frame = Stones::of(&game).frame();
                self.try_move(id, &game, frame.twins(point)[0].into(), key, entry);
            }
        }
        for (key, entry) in unplaced.iter().filter(|(key, _)| !self.nodes.contains_key(key)).collect::<Vec<_>>() {
            let mut stones = key.stones().ok_or(BookError::Damaged)?;
            stones.to_move = !stones.to_move;
            if let Some(&id) = self.nodes.get(&stones.key()) {
                self.try_move(id, &self.game_at(id).ok_or(BookError::Damaged)?, Move::Pass, key, entry);
            } else if may_set_up && stones.captures == [0; 2] && stones.points(Cell::Edge).next().is_none() {
                let coloured = |colour| stones.points(Cell::stone(colour)).map(move |point| (point, Some(colour)));
                let edit = BoardEdit::new(Colour::BOTH.into_iter().flat_map(coloured), !stones.to_move);
                let id = self.record.add_edit(NodeId::ROOT, edit);
                self.describe(id, &key.game().ok_or(BookError::Damaged)?, key, entry);
            } else {
                self.left_out.count("positions that no line from the empty board leads to", 1);
            }
        }
        Ok(())
    }

    fn game_at(&self, id: NodeId) -> Option<Game> {
        self.record.line_to(id).into_iter().map(|id| self.record.node(id)).try_fold(self.start.clone(), |game, node| {
            node.played().map_or_else(|| node.edit()?.applied_to(&game).ok(), |played| neighbours::after(&game, played))
        })
    }

    /// Adds the move if it is new, and does lead to this key.
    fn try_move(&mut self, id: NodeId, game: &Game, played: Move, key: &Key, entry: &Entry) {
        let next = neighbours::after(game, played).filter(|next| Key::of(next) == *key);
        if let Some(next) = next.filter(|_| self.record.child(id, played).is_none()) {
            self.add_move(id, game, played, &next, key, entry);
        }
    }

    fn add_move(&mut self, id: NodeId, game: &Game, played: Move, next: &Game, key: &Key, entry: &Entry) -> NodeId {
        // That a five wins needs no label, nor does the move that allows it.
        let is_plain = entry.claim.is_none() && entry.standing.proof.is_some_and(|end| end.plies_to_end() <= Some(1));
        if let Some((point, label)) = played.point().zip(label_for(entry.as_claim(), game)).filter(|_| !is_plain) {
            let is_kept = self.record.node_mut(id).add_label(point, &label);
            self.left_out.count("values of moves that have another label", usize::from(!is_kept));
        }
        let child = self.record.add_line(id, [played]);
        self.describe(child, next, key, entry);
        child
    }

    fn annotate(&mut self, id: NodeId, flags: u8, comment: &str) {
        let node = self.record.node_mut(id);
        node.remark(comment);
        for (_, name) in MARKS.iter().filter(|(flag, _)| flags & flag != 0) {
            node.set_flag(name);
        }
    }

    fn describe(&mut self, id: NodeId, game: &Game, key: &Key, entry: &Entry) {
        self.annotate(id, entry.flags, &entry.comment);
        for (point, text) in &entry.labels {
            self.record.node_mut(id).add_label(Stones::of(game).frame().turned_back(*point), text);
        }
        if !self.nodes.contains_key(key) {
            self.nodes.insert(key.clone(), id);
            self.left_out.count("counts of games", entry.tallies.iter().filter(|(_, tally)| tally.games > 0).count());
            let has_mark = entry.claim.is_some_and(|claim| claim.label.is_some_and(|label| !b"wl".contains(&label)));
            self.left_out.count("draws and marks from Yixin databases", usize::from(has_mark));
        }
    }
}
