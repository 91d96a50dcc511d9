//! Positions with the defender to move.

use super::costs::MAX_COST;
use super::graph::{Edge, Entry, Node};
use super::{Goal, Outcome, Prover, Visit};
use crate::board::Mechanics;
use crate::solver::Attack;
use crate::solver::replay::{Cause, Referee};
use crate::solver::strategy::{Plan, PlanId, Step};
use crate::solver::table::{Finding, UNLIMITED};
use crate::solver::threats::{SPAN, blocks};
use crate::solver::vcf::{FINISH, Scope};
use crate::solver::zone::Cover;
use crate::types::{Move, Point, PointSet};

/// What the cost after a quiet move is multiplied by.
const QUIET_WEIGHT: f32 = 8.0;
/// What a move's cost is multiplied by when a first look finds no threat after it.
const DOUBT: f32 = 16.0;
/// The nodes that a first look has for the combinations of fours that are no chain.
const FIRST_SWEEP_NODES: u64 = 16;
/// The cost of a defence that only the check of a whole plan turns up.
const LATE_DEFENCE_COST: f32 = 4.0;

impl<M: Mechanics> Prover<'_, '_, M> {
    /// Works on a position until it is settled or its cost reaches the bound. `hint` has won in a position like it.
    pub(super) fn defend(&mut self, visit: Visit, hint: Option<PlanId>) -> Outcome<PlanId> {
        let (goal, position, nodes_before) = (visit.goal, self.board.key(), self.budget.nodes());
        self.budget.count(1);
        if self.board.has_winning_point(!self.attacker) {
            return Outcome::Failed;
        }
        if let Some(step) = self.graph.win(position).filter(|step| self.meets(step.plan, goal)) {
            return Outcome::Won(step.plan);
        }
        let (mut node, is_known) = match self.known(goal) {
            Some(Entry::Failed) => return Outcome::Failed,
            Some(Entry::Open(node)) => (node, true),
            None => match self.list_defences(visit) {
                Ok(node) => (Node { hint: hint.map(|plan| self.as_step(plan)), ..node }, false),
                Err(outcome) => return outcome,
            },
        };
        let outcome = self.work_on_defences(&mut node, visit, is_known);
        let (key, nodes) = (goal.key(position), self.budget.nodes() - nodes_before);
        match outcome {
            Outcome::Won(plan) => self.graph.put_win(position, key, self.as_step(plan), nodes),
            Outcome::Failed => self.graph.put(key, Entry::Failed, nodes),
            Outcome::Open(_) => self.graph.put(key, Entry::Open(node), nodes),
        }
        outcome
    }

    /// The graph keeps steps. That of a plan has a move that means nothing.
    fn as_step(&self, plan: PlanId) -> Step {
        Step { play: self.board.size().centre(), plan }
    }

    /// Lists the moves that may stop the threat, unless the position is settled or put off without them.
    #[inline(never)]
    fn list_defences(&mut self, visit: Visit) -> Result<Node, Outcome<PlanId>> {
        let mut node = Node { rest: 1.0, ..Node::NEW };
        if self.board.has_winning_point(self.attacker) {
            for block in blocks(&mut self.board) {
                self.graph.push(&mut node, Edge::new(block, visit.guess, 1.0));
            }
            return Ok(node);
        }
        node.threat = self.after(&[Move::Pass], |prover| prover.threat(visit))?;
        let own_win = self.with_fours(|search, board, _| search.vcf(board, UNLIMITED, Scope::Chain(None)));
        if matches!(own_win, Finding::Won { .. }) {
            return Err(Outcome::Failed);
        }
        let defences = match node.threat {
            Some(threat) => self.defences_to(threat).ok_or(Outcome::Open(visit.guess))?,
            None => *self.board.empty_points(),
        };
        let opinion = self.opinion(defences.iter().filter(|&point| self.board.is_legal(point)).collect());
        for (point, surprise) in opinion.moves() {
            self.graph.push(&mut node, Edge::new(point, opinion.of_defence(surprise), 1.0));
        }
        if node.threat.is_none() {
            self.graph.push(&mut node, Edge::new(Move::Pass, 0.0, 1.0));
            node.rest = QUIET_WEIGHT;
        }
        Ok(node)
    }

    /// After a pass, the attacker's win by fours. `None` stands for a quiet move that the goal allows.
    ///
    /// A move that makes no plain threat is put off once, since most such moves are never needed.
    fn threat(&mut self, visit: Visit) -> Result<Option<Step>, Outcome<PlanId>> {
        let Goal { kind, plies } = visit.goal.later(1);
        let allows_quiet = kind == Attack::Any && plies > FINISH;
        let plies = match kind {
            Attack::Vcf => return Err(Outcome::Failed),
            Attack::Vct => plies.min(FINISH),
            Attack::Threats | Attack::Any => plies,
        };
        let is_thorough = visit.is_repeat && !allows_quiet;
        let (finding, threat) = self.with_fours(|search, board, strategy| {
            let mut finding = search.vcf(board, plies, Scope::Chain(None));
            if matches!(finding, Finding::Failed { is_exhaustive: false, .. }) {
                let whole = search.budget.narrow(if is_thorough { u64::MAX } else { FIRST_SWEEP_NODES });
                finding = search.vcf(board, plies, Scope::All);
                search.budget.widen(whole);
            }
            (finding, search.vcf_step(board, finding, strategy))
        });
        match finding {
            _ if threat.is_some() => Ok(threat),
            _ if self.budget.is_spent() => Err(Outcome::Open(visit.guess)),
            _ if allows_quiet && visit.is_repeat => Ok(None),
            _ if allows_quiet => Err(Outcome::Open(visit.guess * DOUBT)),
            Finding::Failed { .. } => Err(Outcome::Failed),
            _ => Err(Outcome::Open(visit.guess * DOUBT)),
        }
    }

    /// The moves that may stop a threat, idle fours aside. `None` if the budget runs out.
    fn defences_to(&mut self, threat: Step) -> Option<PointSet> {
        if self.stones.is_none() {
            return Some(self.board.defences(Plan { replies: &[], otherwise: Some(threat), plies: 0 }));
        }
        let zone = self.after(&[Move::Pass], |prover| prover.replay().attack(threat)).ok()??;
        Some(Cover::new(self.stones.as_ref()?, zone, PointSet::EMPTY, true).pending())
    }

    /// `must_advance` makes sure that a visit whose bound was out of date still does some work.
    fn work_on_defences(&mut self, node: &mut Node, visit: Visit, mut must_advance: bool) -> Outcome<PlanId> {
        loop {
            let (mut dearest, mut sum, mut is_begun) = (None, 0.0, false);
            for index in node.edges() {
                match self.graph.edges[index].outcome {
                    Outcome::Open(cost) => {
                        sum += cost;
                        // Once one defence has failed, the answer to a pass will deal with most of the others.
                        let is_urgent = is_begun && self.graph.edges[index].played == Move::Pass;
                        if is_urgent || dearest.is_none_or(|(_, known)| cost > known) {
                            dearest = Some((index, cost));
                        }
                    }
                    _ => is_begun = true,
                }
            }
            let Some((index, guess)) = dearest else {
                match self.conclude(node) {
                    Some(outcome) => return outcome,
                    None => continue,
                }
            };
            let cost = (sum * node.rest).clamp(f32::MIN_POSITIVE, MAX_COST);
            if cost >= visit.bound && !must_advance || self.must_return() {
                return Outcome::Open(cost);
            }
            must_advance = false;
            let bound = visit.bound / node.rest - (sum - guess);
            let next = Visit { bound, guess, ..visit };
            if self.try_defence(node, index, next) == Outcome::Failed {
                return Outcome::Failed;
            }
        }
    }

    fn try_defence(&mut self, node: &Node, index: usize, visit: Visit) -> Outcome<Step> {
        let Edge { played, is_tried, .. } = self.graph.edges[index];
        let is_forced = self.board.has_winning_point(self.attacker);
        let has_company = self.graph.edges[node.edges()].len() > 1 && self.stones.is_some();
        let (outcome, is_free, zone) = self.after(&[played], |prover| {
            let block = prover.board.winning_point(!prover.attacker).filter(|_| !is_forced);
            // The block of a four that was slipped in stands in for the move before it.
            let goal = if block.is_some() {
                Goal { plies: visit.goal.plies.saturating_add(1), ..visit.goal }
            } else {
                visit.goal.later(1)
            };
            let like = if is_tried { None } else { prover.hint(node, played, block) };
            let outcome = prover.attack(Visit { goal, ..visit }, [node.threat, like]);
            let zone = match outcome {
                Outcome::Won(step) if has_company && block.is_none() => prover.replay().attack(step).ok().flatten(),
                _ => None,
            };
            (outcome, block.is_some(), zone)
        });
        self.graph.edges[index] = Edge { played, outcome, weight: 1.0, is_tried: true, is_free };
        if let (Outcome::Won(step), Some(zone), Some(stones)) = (outcome, zone, &self.stones) {
            let answered = zone.alternatives(stones, played.point()).unwrap_or_default();
            for edge in &mut self.graph.edges[node.edges()] {
                let is_better = match edge.outcome {
                    Outcome::Won(known) => self.strategy.plies(step) <= self.strategy.plies(known),
                    _ => true,
                };
                if is_better && edge.played.point().is_some_and(|point| answered.contains(point)) {
                    (edge.outcome, edge.is_free) = (outcome, false);
                }
            }
        }
        outcome
    }

    /// A step that may answer a defence: what the node's hint has for it, or the answer to the nearest other defence.
    fn hint(&mut self, node: &Node, defence: Move, block: Option<Point>) -> Option<Step> {
        let defence = defence.point()?;
        let hinted = node.hint.map(|hint| self.strategy.plan(hint.plan));
        if let Some(step) = hinted.and_then(|plan| plan.listed(defence)) {
            return Some(step);
        }
        if let Some(play) = block {
            return Some(Step { play, plan: node.hint.map(|hint| hint.plan).or_else(|| self.plan_so_far(node))? });
        }
        let answers = self.graph.edges[node.edges()].iter().filter_map(|edge| match edge.outcome {
            Outcome::Won(step) if !edge.is_free && self.strategy.kind(step.plan) > Attack::Vcf => {
                Some((edge.played.point().map_or(SPAN as usize, |point| point.distance(defence)), step))
            }
            _ => None,
        });
        answers.min_by_key(|answer| answer.0).map(|answer| answer.1).or(hinted.and_then(|plan| plan.otherwise))
    }

    /// The plan of the answers that have been found, if there are any, or none are needed.
    fn plan_so_far(&mut self, node: &Node) -> Option<PlanId> {
        let mut otherwise = node.threat;
        let mut replies = Vec::new();
        let mut fours = PointSet::EMPTY;
        let mut longest = otherwise.map_or(1, |step| self.strategy.plies(step));
        for edge in &self.graph.edges[node.edges()] {
            let Outcome::Won(step) = edge.outcome else { continue };
            longest = longest.max(self.strategy.plies(step).saturating_sub(2 * u16::from(edge.is_free)));
            match edge.played {
                Move::Place(point) => {
                    replies.push((point, step));
                    if edge.is_free {
                        fours.insert(point);
                    }
                }
                Move::Pass => otherwise = Some(step),
            }
        }
        let has_answers = !replies.is_empty() || node.edges().is_empty();
        // A four that is not listed would be blocked, where its answer may be a capture.
        replies.retain(|&(point, step)| Some(step) != otherwise || fours.contains(point));
        replies.sort_unstable_by_key(|reply| reply.0);
        let is_complete = self.graph.edges[node.edges()].iter().all(|edge| matches!(edge.outcome, Outcome::Won(_)));
        (has_answers || is_complete)
            .then(|| self.strategy.add(Plan { replies: &replies, otherwise, plies: longest + 1 }))
    }

    /// Checks the plan once every listed defence has an answer. `None` if that has turned up another defence.
    fn conclude(&mut self, node: &mut Node) -> Option<Outcome<PlanId>> {
        let plan = self.plan_so_far(node)?;
        if self.board.has_winning_point(self.attacker) {
            return Some(Outcome::Won(plan));
        }
        let Err(flaw) = self.replay().defend(plan) else { return Some(Outcome::Won(plan)) };
        let (Some(&defence), Cause::NoWin | Cause::Illegal(_)) = (flaw.moves.last(), flaw.cause) else {
            return Some(Outcome::Open(1.0));
        };
        let is_listed = self.graph.edges[node.edges()].iter().any(|edge| edge.played == defence);
        debug_assert!(!is_listed, "an answer has failed its second check: {:?}", flaw.moves);
        if is_listed {
            self.budget.stop();
        }
        self.graph.push(node, Edge::new(defence, LATE_DEFENCE_COST, 1.0));
        None
    }
}
