//! Every number that shapes the search, in one place, so that `filotto tune` can fit them by play.
//!
//! Depths are in 64ths of a ply, margins in the units of a score, and policy gaps in 128ths of a logit. Shares
//! are in 64ths. A sharp position is one whose swings are large: see [`crate::eval::Estimate`].

macro_rules! tunables {
    ($($(#[doc = $doc:literal])+ $name:ident = $value:literal, step $step:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Tunables {
            $($(#[doc = $doc])+ pub $name: i32,)+
        }

        impl Default for Tunables {
            fn default() -> Self {
                Self { $($name: $value,)+ }
            }
        }

        #[cfg(feature = "cli")]
        impl Tunables {
            /// Each tunable's name, its value, and a change just large enough to show in play.
            pub fn each(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)+]
            }
        }
    };
}

tunables! {
    /// Half the width of the first window at the root.
    aspiration = 37, step 12;
    /// The root looks at as many moves as a node this much deeper would, since its choice is the one that counts.
    root_breadth = 179, step 64;
    /// A result in the table may be this much too shallow.
    table_slack = 49, step 20;
    /// The share of the correction history that is added to an estimate.
    correction = 49, step 24;
    /// Added for the side to move, so that a move must show a gain to be looked at further...
    tempo = 33, step 16;
    /// ...or this, when it has a three to answer.
    tempo_under_three = 7, step 20;
    /// The estimate's share in the score of the shallowest nodes...
    blend = 7, step 6;
    /// ...and eighths more for each step of sharpness below zero.
    calm_blend = 9, step 6;

    /// A node this far below alpha looks only for a win by fours...
    razor_margin = 98, step 30;
    /// ...and this much further for each ply left.
    razor_per_ply = 123, step 20;
    /// Sixteenths more for the square of the plies left.
    razor_per_square = 42, step 60;
    /// The power of the upside by which that margin is scaled.
    razor_swing = 45, step 20;
    /// A node this far above beta is not searched...
    futility_margin = 7, step 25;
    /// ...and this much further for each ply left...
    futility_per_ply = 50, step 16;
    /// ...and this much further when it has a three to answer.
    futility_under_three = 125, step 60;
    /// Sixteenths more for the square of the plies left.
    futility_per_square = 52, step 30;
    /// Less when the position has improved.
    futility_improving = 41, step 25;
    /// The power of the downside by which that margin is scaled.
    futility_swing = 50, step 20;
    /// The share of the margin that comes off the score of such a node.
    futility_caution = 29, step 24;

    /// The depth that making an open three costs.
    three_cost = 68, step 12;
    /// The depth that answering one costs.
    defence_cost = 8, step 12;
    /// More for each answer beyond three.
    choice_cost = 13, step 8;
    /// More for a three or a quiet move, for each 256 points that its player is ahead.
    lead_cost = 9, step 8;
    /// The depth that a four costs, its forced answer included.
    four_cost = 68, step 14;
    /// The same for a four that only puts off answering a three.
    delay_cost = 6, step 14;
    /// Taken off a node that the table has no move for.
    unknown_node_reduction = 24, step 20;
    /// More on the principal variation.
    unknown_principal_reduction = 35, step 32;
    /// The share that a principal node loses of what its entry lacks in depth.
    shortfall_reduction = 13, step 14;
    /// Taken off the remaining moves whenever alpha rises.
    alpha_reduction = 29, step 28;

    /// A three is still answered this far beyond the depth limit.
    three_horizon = 30, step 24;
    /// A position is a leaf this many quarters sooner for each step of its downside.
    downside_horizon = 16, step 12;

    /// Sixteenths of a move searched at any depth...
    move_count = 30, step 16;
    /// ...and more for each ply left.
    move_count_per_ply = 33, step 8;
    /// More when the position has improved.
    move_count_improving = 12, step 20;
    /// Moves this far behind the best policy score are skipped...
    policy_gap = 153, step 60;
    /// ...and this much further for each ply left.
    policy_gap_per_ply = 89, step 18;

    /// Moves whose reduction is this much more than the depth left are skipped.
    overdraft = 234, step 50;

    /// The reduction for each unit of log2(depth) times log2(move number).
    late_reduction = 12, step 4;
    /// The reduction for each logit behind the best policy score.
    policy_reduction = 27, step 9;
    /// For each two logits, this much of it stays when the move is searched again.
    lasting_reduction = 28, step 12;
    /// More for every move but the first...
    base_reduction = -5, step 24;
    /// ...but less among the answers to a three.
    defence_relief = 6, step 24;
    /// More reduction where a cut-off is expected.
    cut_reduction = 68, step 20;
    /// Less on the principal variation.
    principal_relief = 40, step 20;
    /// Less when every move so far has lost.
    desperate_relief = 93, step 30;
    /// More for each 256 points that the position is below alpha.
    deficit_reduction = 48, step 16;
    /// More for each 256 points that it is above beta.
    surplus_reduction = 41, step 30;
    /// Less for a threat that is made in answer to a three.
    counter_threat_relief = 22, step 32;
    /// Less at a node that has ever been on the principal variation.
    once_principal_relief = 75, step 26;
    /// Quarters less for each step of sharpness.
    swing_relief = 19, step 16;
    /// A reduced move that beats alpha is searched again to its full depth, less this...
    research_reduction = -6, step 20;
    /// ...and this much deeper if it did so by 256 points.
    research_extension = 76, step 48;

    /// The least depth at which the table's move is tested for being the only good one.
    singular_depth = 408, step 64;
    /// It is, if all others fall this far short of it.
    singular_margin = 48, step 24;
    /// More for each ply left.
    singular_per_ply = 2, step 3;
    /// It is then searched this much deeper.
    singular_extension = 53, step 16;
    /// If it is not singular but above beta, it is searched this much shallower.
    negative_extension = 45, step 26;
    /// A table move that is not tested is searched this much deeper.
    table_move_extension = 16, step 10;
    /// The node is cut if the test finds another move this far above beta.
    multi_cut_margin = 65, step 40;

    /// The policy bonus of the move that last refuted a sibling.
    killer_bonus = 70, step 40;
    /// The policy bonus of the move that last refuted the same move.
    counter_bonus = 51, step 40;
    /// The policy bonus of the point where the opponent last refuted a move.
    reply_bonus = 79, step 40;
    /// The policy bonus of the best possible history.
    history_bonus = 320, step 60;

    /// The most fours that a leaf tries in looking for a win.
    leaf_fours = 23, step 8;
}
