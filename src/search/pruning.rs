//! Which nodes and moves are not searched at all.

use super::node::Node;
use super::picker::Pick;
use super::table::Entry;
use super::{Depth, PLY, WHOLE, Worker};
use crate::board::Mechanics;
use crate::eval::Swing;
use crate::types::Score;

impl<M: Mechanics> Worker<'_, M> {
    /// A score for a node whose estimate is too far outside the window to be worth a search.
    pub fn prune(&mut self, node: &Node<'_>, entry: Option<Entry>) -> Option<Score> {
        if node.beta.is_forced() {
            return None;
        }
        let tunables = self.tunables;
        let is_better_guess = |entry: &Entry| entry.is_at_least(node.standing) || entry.is_at_most(node.standing);
        let guess = entry.filter(is_better_guess).map_or(node.standing, |entry| Score::estimate(entry.score.0));
        let growing =
            |per_ply: i32, per_square: i32| (per_ply + per_square * node.depth / (16 * PLY)) * node.depth / PLY;

        // Razoring: this far below alpha, only a win by fours could help.
        let margin = tunables.razor_margin + growing(tunables.razor_per_ply, tunables.razor_per_square);
        if guess + scaled(margin, node.estimate.upside, tunables.razor_swing) <= node.alpha {
            let score = self.quiesce(node.beta, node.estimate, entry);
            return Some(if score.is_win() { score } else { guess });
        }

        // Reverse futility pruning: this far above beta, some move will hold.
        let margin = tunables.futility_margin
            + growing(tunables.futility_per_ply, tunables.futility_per_square)
            + tunables.futility_under_three * i32::from(node.defences.is_some())
            - tunables.futility_improving * i32::from(node.is_improving);
        let margin = scaled(margin.max(0), node.estimate.downside, tunables.futility_swing);
        (guess - margin >= node.beta).then(|| guess - margin * tunables.futility_caution.clamp(0, WHOLE) / WHOLE)
    }

    /// Late move pruning (LMP): this far down the policy's order, no move is worth the depth that is left.
    pub fn is_late_move(&self, node: &Node<'_>, depth: Depth, pick: Pick, tried: usize) -> bool {
        let tunables = self.tunables;
        let count = tunables.move_count
            + tunables.move_count_per_ply * depth / PLY
            + tunables.move_count_improving * i32::from(node.is_improving);
        16 * tried as i32 >= count || pick.gap > tunables.policy_gap + tunables.policy_gap_per_ply * depth / PLY
    }
}

/// A margin that follows a swing: in proportion to it, if `power` is [`WHOLE`].
fn scaled(margin: i32, swing: Swing, power: i32) -> i32 {
    let doublings = swing.steps() * power.clamp(-WHOLE, 2 * WHOLE) / Swing::STEPS_PER_DOUBLING;
    // Straight between powers of two, and in integers, to be the same on every machine.
    let between = margin * (WHOLE + doublings.rem_euclid(WHOLE)) / WHOLE;
    let whole = doublings.div_euclid(WHOLE);
    if whole < 0 { between >> -whole } else { between << whole }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_doubles_with_its_swing() {
        let margins = |power| [-2, 0, 1].map(|doublings| scaled(100, Swing::of_doublings(doublings, 1), power));
        assert_eq!([margins(WHOLE), margins(WHOLE / 2), margins(0)], [[25, 100, 200], [50, 100, 150], [100; 3]]);
    }
}
