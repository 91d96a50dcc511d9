//! All that the book holds on one position. Its points are in the orientation of the position's key.

use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::value::{Basis, Tally, Value, bounded, earlier};
use crate::types::{Move, Point, Score};

/// A search is still worth hearing beside one that had this many times its nodes.
pub(super) const EFFORT_RATIO: u64 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub standing: Standing,
    pub estimate: Option<Estimate>,
    pub rest: Option<Rest>,
    pub claim: Option<Claim>,
    pub flags: u8,
    pub comment: String,
    pub labels: Vec<(Point, String)>,
    /// The moves that games have played, one for each set of twins. A library's pass is here too, with no games.
    pub tallies: Vec<(Move, Tally)>,
}

/// What is known of a position once its children have been heard: all for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// A result, with a draw as zero. It stays even if the positions that showed it are deleted.
    pub proof: Option<Score>,
    /// Filotto's own estimate.
    pub score: Option<Score>,
    /// A result that rests on claims, with a draw as zero.
    pub claimed: Option<Score>,
    /// The estimate of other programs.
    pub claimed_score: Option<Score>,
}

/// The work behind one line of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Work {
    pub nodes: u64,
    /// The time, multiplied by the threads.
    pub ms: u64,
    pub depth: u32,
}

/// The deepest search that has had an opinion of the position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Estimate {
    #[serde(with = "number")]
    pub score: Score,
    pub work: Work,
    /// Whether the search began here, and not a move earlier.
    pub is_root: bool,
    pub line: Vec<Point>,
}

/// A search's word that no move but some is better than a score. If that is a loss, it is proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rest {
    #[serde(with = "number")]
    pub score: Score,
    pub work: Work,
    /// One for each set of twins.
    pub except: Vec<Point>,
}

mod number {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Score, bounded};

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub fn serialize<S: Serializer>(score: &Score, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_i32(score.value())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Score, D::Error> {
        i32::deserialize(from).map(Score).map(bounded)
    }
}

impl Standing {
    /// A finished game, or any other proved result.
    pub fn proved(result: Score) -> Self {
        Self { proof: Some(result), ..Self::default() }
    }

    /// The best-founded of them.
    pub fn value(self) -> Option<Value> {
        Value::of(Basis::Proof, self.proof)
            .or(Value::of(Basis::Claim, self.claimed))
            .or(Value::of(Basis::Estimate, self.score.or(self.claimed_score)))
    }

    /// What Filotto itself has found.
    pub fn own(self) -> Option<Score> {
        self.proof.or(self.score)
    }

    /// The standing of the move that led here, for its player.
    pub fn earlier(self) -> Self {
        let [proof, score, claimed, claimed_score] =
            [self.proof, self.score, self.claimed, self.claimed_score].map(|score| score.map(earlier));
        Self { proof, score, claimed, claimed_score }
    }

    /// Takes in a proof. Of two that agree, the shorter stays.
    pub fn prove(&mut self, result: Score) {
        let is_shorter = |old: Score| old.is_win() == result.is_win() && result.plies_to_end() < old.plies_to_end();
        if self.proof.is_none_or(|old| result.is_forced() && is_shorter(old)) {
            self.proof = Some(result);
        }
    }
}

impl Work {
    /// Whether a search with this much behind it may overrule one with `other`.
    pub fn compares_with(self, other: Self) -> bool {
        self.nodes.saturating_mul(EFFORT_RATIO) >= other.nodes
    }
}

impl Estimate {
    fn weight(&self) -> (u64, bool) {
        (self.work.nodes.saturating_mul(if self.is_root { EFFORT_RATIO } else { 1 }), self.is_root)
    }
}

impl Entry {
    /// RenLib's mark, and its start position.
    pub const MARKED: u8 = 1;
    pub const START: u8 = 2;
    /// The position was searched for the sake of the book, so its best move is meant to be played.
    pub const GROWN: u8 = 4;

    /// The work behind Filotto's own score.
    pub fn work(&self) -> Work {
        let of_rest = || self.rest.as_ref().map(|rest| rest.work);
        self.estimate.as_ref().map(|estimate| estimate.work).or_else(of_rest).unwrap_or_default()
    }

    /// Takes in what a search found. The deeper estimate stays, and the bound that leaves the fewest moves in doubt.
    pub fn hear(&mut self, estimate: Option<Estimate>, rest: Option<Rest>) {
        if let Some(new) = estimate {
            // On a busy machine more time may give fewer nodes, and still need not be spent again.
            let ms = self.estimate.iter().filter(|old| old.is_root == new.is_root).map(|old| old.work.ms).max();
            let (ms, is_root) = (ms.unwrap_or(0).max(new.work.ms), new.is_root);
            if self.estimate.as_ref().is_none_or(|old| new.weight() > old.weight()) {
                if new.is_root {
                    self.rest.take_if(|old| !old.score.is_loss() && !old.work.compares_with(new.work));
                }
                self.estimate = Some(new);
            }
            self.estimate.iter_mut().filter(|kept| kept.is_root == is_root).for_each(|kept| kept.work.ms = ms);
        }
        let weight = |rest: &Rest| {
            let width = rest.except.len() as isize;
            (rest.score.is_loss(), if rest.score.is_loss() { -width } else { width }, rest.work)
        };
        if rest.as_ref().map(weight) > self.rest.as_ref().map(weight) {
            self.rest = rest;
        }
    }

    pub fn hear_claim(&mut self, claim: Claim) {
        self.claim = Some(self.claim.map_or(claim, |old| old.merged(claim))).filter(|&kept| kept != Claim::default());
    }

    /// Adds to the comment, unless that says it already.
    pub fn remark(&mut self, text: &str) {
        if self.comment.is_empty() || has_lines(text, &self.comment) {
            text.clone_into(&mut self.comment);
        } else if !text.is_empty() && !has_lines(&self.comment, text) {
            self.comment = format!("{}\n{text}", self.comment);
        }
    }

    /// Labels a point unless it has a label, and says whether it now has this one.
    pub fn add_label(&mut self, point: Point, text: &str) -> bool {
        if let Some((_, held)) = self.labels.iter().find(|(labelled, _)| *labelled == point) {
            return held == text;
        }
        self.labels.push((point, text.to_owned()));
        true
    }

    pub fn tally_mut(&mut self, played: Move) -> &mut Tally {
        let index = self.tallies.iter().position(|(known, _)| *known == played).unwrap_or(self.tallies.len());
        if index == self.tallies.len() {
            self.tallies.push((played, Tally::default()));
        }
        &mut self.tallies[index].1
    }

    pub fn tally(&self, played: Move) -> Option<Tally> {
        self.tallies.iter().find(|(known, _)| *known == played).map(|&(_, tally)| tally)
    }

    /// Every point that the entry names.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let lines = self.estimate.iter().flat_map(|estimate| &estimate.line);
        let excepted = self.rest.iter().flat_map(|rest| &rest.except);
        let labelled = self.labels.iter().map(|(point, _)| point);
        lines
            .chain(excepted)
            .chain(labelled)
            .copied()
            .chain(self.tallies.iter().filter_map(|(played, _)| played.point()))
    }
}

fn has_lines(whole: &str, part: &str) -> bool {
    format!("\n{whole}\n").contains(&format!("\n{part}\n"))
}
