//! The positions that the search has met, and their moves.

use std::ops::Range;

use ahash::AHashMap;

use super::Outcome;
use crate::board::Key;
use crate::solver::map_bytes;
use crate::solver::strategy::{Copies, Step, Strategy};
use crate::types::Move;

/// A collection keeps at most one position in this many.
const KEPT_SHARE: usize = 16;

/// A move of an undecided position.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub played: Move,
    /// For a defence, a win is the step that answers it.
    pub outcome: Outcome<Step>,
    /// What an attacking move's cost is multiplied by, however far its search has come.
    pub weight: f32,
    pub is_tried: bool,
    /// Whether a defence is a four that the defender slips in, which does not count towards the length.
    pub is_free: bool,
}

impl Edge {
    pub fn new(played: impl Into<Move>, cost: f32, weight: f32) -> Self {
        Self { played: played.into(), outcome: Outcome::Open(cost), weight, is_tried: false, is_free: false }
    }
}

/// An undecided position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub first: u32,
    pub count: u16,
    /// For the attacker, the cost of the best move that is not listed yet. For the defender, a factor of the cost.
    pub rest: f32,
    /// With the defender to move, the win after a pass, if it is by fours.
    pub threat: Option<Step>,
    /// What has won in a position like this one. With the defender to move, only its plan counts.
    pub hint: Option<Step>,
}

impl Node {
    pub const NEW: Self = Self { first: 0, count: 0, rest: f32::INFINITY, threat: None, hint: None };

    pub fn edges(&self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Entry {
    Open(Node),
    Failed,
}

/// With each finding, the nodes that it took.
#[derive(Default)]
pub(super) struct Graph {
    pub edges: Vec<Edge>,
    entries: AHashMap<Key, (Entry, u32)>,
    /// How many entries have been removed. Their slots may still take room.
    removed: usize,
    /// The latest win found in a position, whatever was asked for. With the defender to move, only its plan counts.
    wins: AHashMap<Key, (Step, u32)>,
}

impl Graph {
    pub fn get(&self, key: Key) -> Option<Entry> {
        self.entries.get(&key).map(|found| found.0)
    }

    pub fn put(&mut self, key: Key, entry: Entry, nodes: u64) {
        let kept = self.entries.entry(key).or_insert((entry, 0));
        *kept = (entry, kept.1.saturating_add(nodes as u32));
    }

    pub fn win(&self, position: Key) -> Option<Step> {
        self.wins.get(&position).map(|found| found.0)
    }

    /// Keeps a win in place of the entry under `key`.
    pub fn put_win(&mut self, position: Key, key: Key, step: Step, nodes: u64) {
        let earlier = self.entries.remove(&key).inspect(|_| self.removed += 1).map_or(0, |found| found.1);
        self.wins.insert(position, (step, earlier.saturating_add(nodes as u32)));
    }

    /// Adds a move to a node. Unless the node's moves are the last in the list, they move there first.
    pub fn push(&mut self, node: &mut Node, edge: Edge) {
        if node.edges().end != self.edges.len() {
            let first = self.edges.len() as u32;
            self.edges.extend_from_within(node.edges());
            node.first = first;
        }
        self.edges.push(edge);
        node.count += 1;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.edges)
            + map_bytes::<Key, (Entry, u32)>(self.entries.len() + self.removed)
            + map_bytes::<Key, (Step, u32)>(self.wins.len())
    }

    /// The findings that took the most work, and the plans that they need.
    pub fn hardest(&self, strategy: &Strategy) -> (Self, Strategy) {
        let magnitude = |nodes: u32| (nodes | 1).ilog2() as usize;
        let mut counts = [0; u32::BITS as usize];
        let work = self.entries.values().map(|found| found.1).chain(self.wins.values().map(|found| found.1));
        work.for_each(|nodes| counts[magnitude(nodes)] += 1);
        let room = (self.entries.len() + self.wins.len()) / KEPT_SHARE;
        let least =
            (0..counts.len()).find(|&least| counts[least..].iter().sum::<usize>() <= room).unwrap_or(counts.len());

        let (mut graph, mut kept, mut copies) = (Self::default(), Strategy::new(), Copies::new());
        let mut copy = |step| kept.copy(strategy, step, &mut copies);
        for (&key, &(step, nodes)) in self.wins.iter().filter(|(_, found)| magnitude(found.1) >= least) {
            graph.wins.insert(key, (copy(step), nodes));
        }
        for (&key, &(mut entry, nodes)) in self.entries.iter().filter(|(_, found)| magnitude(found.1) >= least) {
            if let Entry::Open(old) = entry {
                let mut node = Node { rest: old.rest, threat: old.threat.map(&mut copy), ..Node::NEW };
                for mut edge in self.edges[old.edges()].iter().copied() {
                    if let Outcome::Won(step) = &mut edge.outcome {
                        *step = copy(*step);
                    }
                    graph.push(&mut node, edge);
                }
                entry = Entry::Open(node);
            }
            graph.entries.insert(key, (entry, nodes));
        }
        (graph, kept)
    }
}
