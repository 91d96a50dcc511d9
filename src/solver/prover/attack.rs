//! Positions with the attacker to move.

use super::costs::MAX_COST;
use super::graph::{Edge, Entry, Node};
use super::{Goal, Outcome, Prover, Visit};
use crate::board::Mechanics;
use crate::movegen::{five_defences, near_stones, three_defences};
use crate::pattern::{LineClass, Threat};
use crate::solver::Attack;
use crate::solver::strategy::Step;
use crate::solver::threats::{four_moves, may_have_odd_threes, three_moves};
use crate::solver::vcf::{FINISH, Scope};
use crate::types::{Direction, Move, Point, PointSet};

/// What the moves that are no likely threats cost together, beside the position's own cost.
const UNLIKELY_COST: f32 = 4096.0;
const HINT_DISCOUNT: f32 = 0.25;
const IDLE_FOUR_WEIGHT: f32 = 2.0;
/// For a four that does not even build a two.
const BARE_FOUR_WEIGHT: f32 = 8.0;
/// How many moves a position lists at first.
const FIRST_MOVES: usize = 6;
/// A move is worked on until it costs this many times the runner-up, which saves switching back and forth.
const PATIENCE: f32 = 2.0;

impl<M: Mechanics> Prover<'_, '_, M> {
    /// Works on a position until it is settled or its cost reaches the bound. `hints` are the threat that the last move
    /// may have left standing, and a step that has won in a position like this one.
    pub(super) fn attack(&mut self, visit: Visit, hints: [Option<Step>; 2]) -> Outcome<Step> {
        let (goal, position, nodes_before) = (visit.goal, self.board.key(), self.budget.nodes());
        self.budget.count(1);
        if let Some(step) = self.graph.win(position).filter(|&step| self.step_meets(step, goal)) {
            return Outcome::Won(step);
        }
        let mut node = Node::NEW;
        let outcome = match self.known(goal) {
            Some(Entry::Failed) => return Outcome::Failed,
            Some(Entry::Open(known)) => {
                node = known;
                self.work_on_attacks(&mut node, visit, true)
            }
            None => match self.win_at_sight(goal, hints) {
                Some(step) => Outcome::Won(step),
                // Without the search for fours, a position must not count as seen.
                None if self.budget.is_spent() => return Outcome::Open(visit.guess),
                None => {
                    self.list_first_attacks(&mut node, visit, hints[1]);
                    self.work_on_attacks(&mut node, visit, false)
                }
            },
        };
        let (key, nodes) = (goal.key(position), self.budget.nodes() - nodes_before);
        match outcome {
            Outcome::Won(step) => self.graph.put_win(position, key, step, nodes),
            Outcome::Failed => self.graph.put(key, Entry::Failed, nodes),
            Outcome::Open(_) => self.graph.put(key, Entry::Open(node), nodes),
        }
        outcome
    }

    /// A chain of fours, or a hint that works as it is.
    fn win_at_sight(&mut self, goal: Goal, hints: [Option<Step>; 2]) -> Option<Step> {
        let [threat, like] = hints.map(|hint| hint.filter(|&step| self.step_meets(step, goal)));
        let chain = self.with_fours(|search, board, strategy| {
            let finding = search.vcf(board, goal.plies, Scope::Chain(None));
            search.vcf_step(board, finding, strategy)
        });
        let is_no_longer =
            |&step: &Step| chain.is_none_or(|chain| self.strategy.plies(step) <= self.strategy.plies(chain));
        let threat =
            threat.filter(is_no_longer).filter(|&step| Some(step) == chain || self.replay().attack(step).is_ok());
        threat.or(chain).or_else(|| like.filter(|&step| self.replay().attack(step).is_ok()))
    }

    fn list_first_attacks(&mut self, node: &mut Node, visit: Visit, hint: Option<Step>) {
        node.hint = hint;
        if visit.goal.plies < FINISH + 2 {
            return;
        }
        if self.board.has_winning_point(!self.attacker) {
            for block in five_defences(&self.board).iter().filter(|&block| self.board.is_legal(block)) {
                self.graph.push(node, Edge::new(block, visit.guess, 1.0));
            }
            return;
        }
        self.list_more_attacks(node, visit.goal);
        let hinted = self.graph.edges[node.edges()]
            .iter_mut()
            .find(|edge| hint.is_some_and(|step| edge.played == step.play.into()));
        if let Some(Edge { outcome: Outcome::Open(cost), .. }) = hinted {
            *cost *= HINT_DISCOUNT;
        }
    }

    /// Lists the best moves that are not listed yet: a few at first, and more each time.
    #[inline(never)]
    fn list_more_attacks(&mut self, node: &mut Node, goal: Goal) {
        let (likely, all) = self.candidates(goal);
        let listed: PointSet = self.graph.edges[node.edges()].iter().filter_map(|edge| edge.played.point()).collect();
        let is_legal = |&point: &_| self.board.is_legal(point);
        let is_last_call = !listed.is_empty() || node.rest.is_finite();
        let wanted =
            if is_last_call && !(likely - listed).iter().any(|point| is_legal(&point)) { all } else { likely } - listed;
        node.rest = f32::INFINITY;
        if (all - listed).is_empty() {
            return;
        }
        let opinion = self.opinion(wanted | near_stones(&self.board));
        if !(all - listed - wanted).iter().all(|point| !self.board.is_legal(point)) {
            node.rest = opinion.cost * UNLIKELY_COST;
        }
        let room = (2 * node.edges().len()).max(FIRST_MOVES);
        let moves = opinion.moves().filter(|&(point, _)| wanted.contains(point) && self.board.is_legal(point));
        for (index, (point, surprise)) in moves.enumerate() {
            let (cost, weight) = opinion.of_attack(surprise);
            if index == room {
                node.rest = cost * weight;
                break;
            }
            self.graph.push(node, Edge::new(point, cost, weight * self.idleness(point)));
        }
    }

    /// A four that builds no three seldom helps, and all that follows it would be searched a second time.
    fn idleness(&self, point: Point) -> f32 {
        if self.board.threat(self.attacker, point) != Threat::Four {
            return 1.0;
        }
        let classes = self.board.site(point).classes;
        let built = Direction::ALL.into_iter().filter(|&line| classes.get(self.attacker, line) >= LineClass::Two);
        if built.count() > 1 { IDLE_FOUR_WEIGHT } else { BARE_FOUR_WEIGHT }
    }

    /// The moves that are likely to be of the kind that is wanted, and all that may be.
    fn candidates(&mut self, goal: Goal) -> (PointSet, PointSet) {
        let board = &mut self.board;
        let empty = *board.empty_points();
        let (likely, all) = if goal.kind == Attack::Vcf {
            (four_moves(board), PointSet::EMPTY)
        } else if goal.kind == Attack::Vct || goal.plies <= FINISH + 2 {
            (four_moves(board) | three_moves(board), if may_have_odd_threes(board) { empty } else { PointSet::EMPTY })
        } else {
            (near_stones(board), empty)
        };
        let allowed = three_defences(board).unwrap_or(empty);
        (likely & allowed, (likely | all) & allowed)
    }

    /// `must_advance` makes sure that a visit whose bound was out of date still does some work.
    fn work_on_attacks(&mut self, node: &mut Node, visit: Visit, mut must_advance: bool) -> Outcome<Step> {
        loop {
            let (mut best, mut cost, mut runner_up) = (None, node.rest, f32::INFINITY);
            for index in node.edges() {
                let edge = &self.graph.edges[index];
                if let Outcome::Open(own) = edge.outcome {
                    let weighted = (own * edge.weight).min(MAX_COST);
                    runner_up = runner_up.min(weighted.max(cost));
                    if weighted < cost {
                        (best, cost) = (Some((index, own)), weighted);
                    }
                }
            }
            if cost.is_infinite() {
                return Outcome::Failed;
            }
            if cost >= visit.bound && !must_advance || self.must_return() {
                return Outcome::Open(cost);
            }
            must_advance = false;
            let Some((index, guess)) = best else {
                self.list_more_attacks(node, visit.goal);
                continue;
            };
            let Edge { played, weight, is_tried, .. } = self.graph.edges[index];
            let Move::Place(play) = played else { return Outcome::Failed };
            let bound = visit.bound.min(runner_up * PATIENCE) / weight;
            let next = Visit { goal: visit.goal.later(1), bound, guess, is_repeat: is_tried };
            // After a forced block, the hint's plan is the best guess whatever its move was.
            let hint = node.hint.filter(|step| step.play == play || node.edges().len() == 1).map(|step| step.plan);
            let outcome = match self.after(&[played], |prover| prover.defend(next, hint)) {
                Outcome::Won(plan) => return Outcome::Won(Step { play, plan }),
                Outcome::Failed => Outcome::Failed,
                Outcome::Open(cost) => Outcome::Open(cost),
            };
            let edge = &mut self.graph.edges[index];
            (edge.outcome, edge.is_tried) = (outcome, true);
        }
    }
}
