//! A record's tree of moves: finding the way in it, changing it, and replaying it.

use std::iter;

use super::{BoardEdit, Node, NodeId, Record};
use crate::rules::{Game, ReplayError, Setup};
use crate::types::Move;

/// The nodes lie flat, so that no depth of variations can overflow the stack.
#[derive(Clone, Debug)]
pub(super) struct Tree(Vec<Node>);

impl Tree {
    pub fn new() -> Self {
        Self(vec![Node::default()])
    }

    /// The number of nodes ever added, and the root.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    fn add(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = NodeId(self.0.len());
        self.0[parent.0].children.push(id);
        self.0.push(Node { parent: Some(parent), ..node });
        id
    }

    fn depth_first(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        let mut waiting = vec![NodeId::ROOT];
        iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self.0[id.0].children.iter().rev());
            Some((id, &self.0[id.0]))
        })
    }
}

/// The order in which the nodes were added does not count.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.depth_first().zip(other.depth_first()).all(|((_, ours), (_, theirs))| ours.is_like(theirs))
    }
}

impl Eq for Tree {}

/// The tree of moves. A method that takes a [`NodeId`] may panic if it is from another record.
impl Record {
    /// A node of the tree.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.tree.0[id.0]
    }

    /// A node, to change its comment or its time.
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.tree.0[id.0]
    }

    /// Every node, in the order of an SGF file: a node comes before its children, and a line before its variations.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.tree.depth_first()
    }

    /// The child that this move leads to, if the record has it.
    pub fn child(&self, parent: NodeId, played: impl Into<Move>) -> Option<NodeId> {
        let played = Some(played.into());
        self.node(parent).children.iter().copied().find(|&child| self.node(child).played == played)
    }

    /// The nodes after this one, by the first child at each branch.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| self.node(id).children.first().copied()).skip(1)
    }

    /// The nodes that lead from the root, which is left out, to this one.
    pub fn line_to(&self, id: NodeId) -> Vec<NodeId> {
        let mut line: Vec<_> = iter::successors(Some(id), |&id| self.node(id).parent).collect();
        line.pop();
        line.reverse();
        line
    }

    /// Where the game begins: at the root or, if the main line sets up stones, where it last does.
    pub fn start(&self) -> NodeId {
        self.line_after(NodeId::ROOT).filter(|&id| self.node(id).edit.is_some()).last().unwrap_or(NodeId::ROOT)
    }

    /// The stones on the board at the [start](Record::start).
    pub fn start_setup(&self) -> Setup {
        let edited = Some(self.start()).filter(|&start| start != NodeId::ROOT);
        edited.and_then(|start| self.game_at(start).ok()).map_or_else(|| self.setup.clone(), |game| game.to_setup())
    }

    /// The node of each move of the main line, from its [start](Record::start).
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_after(self.start())
    }

    /// Continues from `parent`, in a new variation if it has a continuation, and returns the last node.
    pub fn add_line(&mut self, parent: NodeId, moves: impl IntoIterator<Item = impl Into<Move>>) -> NodeId {
        let node = |played: Move| Node { played: Some(played), ..Node::default() };
        moves.into_iter().fold(parent, |parent, played| self.tree.add(parent, node(played.into())))
    }

    /// As [`Record::add_line`], but follows the moves that the record has already.
    pub fn merge_line(&mut self, parent: NodeId, moves: impl IntoIterator<Item = impl Into<Move>>) -> NodeId {
        let moves = moves.into_iter().map(Into::into);
        moves.fold(parent, |id, played: Move| self.child(id, played).unwrap_or_else(|| self.add_line(id, [played])))
    }

    /// Continues from `parent` by setting up stones.
    pub fn add_edit(&mut self, parent: NodeId, edit: BoardEdit) -> NodeId {
        self.tree.add(parent, Node { edit: Some(Box::new(edit)), ..Node::default() })
    }

    /// Takes a node out of the tree, with all that follows it. The root stays.
    pub fn remove(&mut self, id: NodeId) {
        if let Some(parent) = self.node(id).parent {
            self.node_mut(parent).children.retain(|child| *child != id);
        }
    }

    /// Makes the main line pass through this node.
    pub fn promote(&mut self, id: NodeId) {
        self.line_to(id).into_iter().fold(NodeId::ROOT, |parent, step| {
            self.node_mut(parent).children.sort_by_key(|&child| child != step);
            step
        });
    }

    /// The game at a node. Its moves are those since stones were last set up.
    ///
    /// # Errors
    /// If a setup or a move on the way is not possible. A file's variations may hold such moves.
    pub fn game_at(&self, id: NodeId) -> Result<Game, ReplayError> {
        let mut game = Game::from_setup(self.rule, self.size, &self.setup)?;
        for step in self.line_to(id) {
            advance(&mut game, self.node(step))?;
        }
        Ok(game)
    }

    /// Shows `visit` the game at every node, in the order of [`Record::nodes`] and at the cost of one move each.
    ///
    /// A node that cannot be reached is shown with the reason, and the nodes after it are left out.
    pub fn replay(&self, mut visit: impl FnMut(NodeId, Result<&Game, ReplayError>)) {
        enum Step {
            Enter(NodeId),
            Undo,
            Restore(Box<Game>),
        }
        let mut game = match self.game_at(NodeId::ROOT) {
            Ok(game) => game,
            Err(error) => return visit(NodeId::ROOT, Err(error)),
        };
        let mut steps = vec![Step::Enter(NodeId::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Undo => _ = game.undo(),
                Step::Restore(before) => game = *before,
                Step::Enter(id) => match advance(&mut game, self.node(id)) {
                    Ok(replaced) => {
                        visit(id, Ok(&game));
                        steps.push(replaced.map_or(Step::Undo, Step::Restore));
                        steps.extend(self.node(id).children.iter().rev().map(|&child| Step::Enter(child)));
                    }
                    Err(error) => visit(id, Err(error)),
                },
            }
        }
    }

    /// Whether there are variations, comments or marks, which only SGF keeps.
    pub(crate) fn has_notes(&self) -> bool {
        self.nodes().any(|(_, node)| node.children.len() > 1 || !node.comment.is_empty() || !node.markup.is_empty())
    }
}

/// Makes a node's move or edit. An edit cannot be undone, so it gives back the game that it replaced.
fn advance(game: &mut Game, node: &Node) -> Result<Option<Box<Game>>, ReplayError> {
    if let Some(played) = node.played {
        let number = game.moves().len() + 1;
        game.play(played).map_err(|cause| ReplayError::Move { number, played, cause })?;
    }
    let edited = node.edit().map(|edit| edit.applied_to(game)).transpose()?;
    Ok(edited.map(|edited| Box::new(std::mem::replace(game, edited))))
}
