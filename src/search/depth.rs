//! How deep each node and move is searched: costs, reductions and extensions.

use std::ops::RangeInclusive;

use super::node::{Node, NodeKind, Scout, TableMove};
use super::picker::Pick;
use super::table::Entry;
use super::{Depth, PLY, WHOLE, Worker};
use crate::board::Mechanics;
use crate::eval::linear::faces_three;
use crate::eval::{Estimate, POLICY_PER_LOGIT};
use crate::pattern::Threat;
use crate::types::{Point, Score};

/// The table's move is tested for singularity only if it was searched to within this of the node's depth.
const SINGULAR_SLACK: Depth = 3 * PLY;
/// Shallower nodes are cheap enough to search in full, whatever the table knows.
const INTERNAL_REDUCTION_DEPTH: Depth = 3 * PLY;
/// A principal node loses depth for no more of a shortfall than this.
const MAX_SHORTFALL: Depth = 6 * PLY;
/// The distance from the window that the tunables are given for, and the most that counts.
const DISTANCE_UNIT: i32 = 256;
const MAX_DISTANCE: i32 = 3 * DISTANCE_UNIT;
/// A larger lead or deficit changes the cost of a move no further.
const MAX_LEAD: i32 = 2 * DISTANCE_UNIT;
/// Likewise a larger policy gap, for the lasting reduction...
const MAX_LASTING_GAP: i32 = 6 * POLICY_PER_LOGIT;
/// ...and more or fewer answers to a three than these, for the cost of each.
const DEFENCES: RangeInclusive<usize> = 2..=6;
const USUAL_DEFENCES: i32 = 3;

/// What a shallow search without the table's move has shown.
pub(super) enum Singularity {
    /// The table's move is searched this much deeper.
    Extension(Depth),
    /// Multi-cut: another move beats beta too, by this score.
    Cut(Score),
}

impl<M: Mechanics> Worker<'_, M> {
    /// How far beyond the depth limit a position is still not a leaf. Short of the limit, it is negative.
    pub fn horizon(&self, estimate: Estimate) -> Depth {
        self.tunables.three_horizon * Depth::from(faces_three(&self.board))
            - self.tunables.downside_horizon * estimate.downside.steps() / 4
    }

    /// Internal iterative reduction (IIR): a node that the table knows little of is searched, and stored, less deeply.
    pub fn internal_reduction<N: NodeKind>(&self, depth: Depth, entry: Option<&Entry>) -> Depth {
        match entry.filter(|entry| entry.best.is_some()) {
            _ if depth < INTERNAL_REDUCTION_DEPTH => 0,
            None => {
                self.tunables.unknown_node_reduction
                    + self.tunables.unknown_principal_reduction * Depth::from(N::PRINCIPAL)
            }
            Some(entry) if N::PRINCIPAL => {
                (depth - entry.depth - PLY).clamp(0, MAX_SHORTFALL) * self.tunables.shortfall_reduction / WHOLE
            }
            Some(_) => 0,
        }
    }

    /// Singular extension: the table's move goes deeper if a shallow search finds every other clearly worse.
    pub fn singularity<N: NodeKind>(&mut self, node: &Node<'_>, entry: &Entry, point: Point) -> Singularity {
        let tunables = self.tunables;
        if node.depth < tunables.singular_depth
            || entry.depth < node.depth - SINGULAR_SLACK
            || entry.score.is_forced()
            || !entry.is_at_least(entry.score)
        {
            return Singularity::Extension(tunables.table_move_extension);
        }
        let beta = entry.score - (tunables.singular_margin + tunables.singular_per_ply * node.depth / PLY).max(1);
        let others = Node { alpha: beta - 1, beta, depth: node.depth / 2, ..*node };
        let (score, _) = self.search_moves::<Scout>(others, TableMove::Skipped(point));
        if score < beta {
            Singularity::Extension(tunables.singular_extension)
        } else if !N::PRINCIPAL
            && !score.is_forced()
            && !node.beta.is_forced()
            && score >= node.beta + tunables.multi_cut_margin.max(0)
        {
            Singularity::Cut(score)
        } else {
            Singularity::Extension(-tunables.negative_extension * Depth::from(entry.score >= node.beta))
        }
    }

    /// Late move reduction (LMR): how much shallower a move is searched at first.
    pub fn reduction<N: NodeKind>(&self, node: &Node<'_>, pick: Pick, tried: usize, is_desperate: bool) -> Depth {
        if tried == 0 {
            return 0;
        }
        let tunables = self.tunables;
        let deficit = (node.alpha.0 - node.standing.0).clamp(0, MAX_DISTANCE);
        let surplus = (node.standing.0 - node.beta.0).clamp(0, MAX_DISTANCE);
        let lateness = log2_sixteenths(node.depth / PLY + 1) * log2_sixteenths(tried as i32 + 1);
        let is_attack = self.board.threat(self.board.to_move(), pick.point) >= Threat::Three;
        let reduction = tunables.late_reduction * lateness / (16 * 16)
            + tunables.policy_reduction * pick.gap / POLICY_PER_LOGIT
            + tunables.base_reduction
            + (tunables.deficit_reduction * deficit + tunables.surplus_reduction * surplus) / DISTANCE_UNIT
            + tunables.cut_reduction * Depth::from(node.expects_cut)
            - tunables.counter_threat_relief * Depth::from(is_attack && node.defences.is_some())
            - tunables.defence_relief * Depth::from(node.defences.is_some())
            - tunables.principal_relief * Depth::from(N::PRINCIPAL)
            - tunables.once_principal_relief * Depth::from(node.was_principal)
            - tunables.swing_relief * node.estimate.sharpness() / 4
            - tunables.desperate_relief * Depth::from(is_desperate);
        reduction.max(0)
    }

    /// The part of a move's reduction that it keeps even if it beats alpha, so that unlikely lines stay short.
    pub fn lasting_reduction(&self, pick: Pick) -> Depth {
        self.tunables.lasting_reduction * pick.gap.min(MAX_LASTING_GAP) / (2 * POLICY_PER_LOGIT)
    }

    /// A reduced move that beat alpha is searched again, deeper or shallower by how far it did.
    pub fn research_extension(&self, alpha: Score, score: Score) -> Depth {
        let lead = (score.0 - alpha.0).min(DISTANCE_UNIT);
        self.tunables.research_extension * lead / DISTANCE_UNIT - self.tunables.research_reduction
    }

    /// The depth that a move uses up. Forcing moves and their answers branch less, so they cost less.
    pub fn cost(&self, node: &Node<'_>, point: Point) -> Depth {
        let (tunables, threat) = (self.tunables, self.board.threat(self.board.to_move(), point));
        let for_lead = tunables.lead_cost * node.standing.0.clamp(-MAX_LEAD, MAX_LEAD) / DISTANCE_UNIT;
        match (threat >= Threat::Four, node.defences) {
            (true, Some(_)) => tunables.delay_cost,
            (true, None) => tunables.four_cost,
            (false, Some(defences)) => {
                let choices = defences.len().clamp(*DEFENCES.start(), *DEFENCES.end()) as i32;
                tunables.defence_cost + tunables.choice_cost * (choices - USUAL_DEFENCES)
            }
            (false, None) if threat >= Threat::Three => tunables.three_cost + for_lead,
            (false, None) => PLY + for_lead,
        }
    }
}

/// Sixteen times the binary logarithm, straight between powers of two: in integers, to be the same on every machine.
fn log2_sixteenths(value: i32) -> i32 {
    let whole = value.max(1).ilog2();
    16 * whole as i32 + ((value.max(1) << 4) >> whole) - 16
}
