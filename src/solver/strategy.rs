//! A way to win: the attacker's moves, and its answers to the defences.
//!
//! A strategy names no position. One plan serves wherever it works, which is how a few steps answer every far defence.

use std::hash::BuildHasher;

use ahash::AHashMap;

use super::Attack;
use crate::types::Point;

/// A move of the attacker, and what follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub play: Point,
    pub plan: PlanId,
}

/// A plan's place in its [`Strategy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlanId(u32);

impl PlanId {
    /// After the winning move.
    pub const WON: Self = Self(0);
    /// After a four that cannot be stopped.
    pub const FINISHED: Self = Self(1);

    pub const fn is_final(self) -> bool {
        self.0 <= Self::FINISHED.0
    }
}

/// The attacker's answers in a position with the defender to move.
///
/// It wins at once if it can. Failing that, it answers a defence as `replies` says. Any other four it blocks, after
/// which the plan holds as before. Against all else it plays `otherwise`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan<'a> {
    pub replies: &'a [(Point, Step)],
    /// The answer to a pass: the threat. There is none after a four.
    pub otherwise: Option<Step>,
    /// The length of the longest line. A four that the defender slips in, and its block, do not count.
    pub plies: u16,
}

impl Plan<'_> {
    pub fn listed(&self, defence: Point) -> Option<Step> {
        self.replies.iter().find(|reply| reply.0 == defence).map(|reply| reply.1)
    }
}

#[derive(Clone, Copy)]
struct Stored {
    replies: [u32; 2],
    otherwise: Option<Step>,
    plies: u16,
    kind: Attack,
}

/// Plans, each stored once.
pub(super) struct Strategy {
    plans: Vec<Stored>,
    replies: Vec<(Point, Step)>,
    by_hash: AHashMap<u64, PlanId>,
}

/// Where the plans of one strategy have been copied to in another.
pub(super) type Copies = AHashMap<PlanId, PlanId>;

impl Strategy {
    pub fn new() -> Self {
        let last = |plies| Stored { replies: [0; 2], otherwise: None, plies, kind: Attack::Vcf };
        Self { plans: vec![last(0), last(2)], replies: Vec::new(), by_hash: AHashMap::new() }
    }

    pub fn plan(&self, id: PlanId) -> Plan<'_> {
        let Stored { replies: [first, end], otherwise, plies, .. } = self.plans[id.0 as usize];
        Plan { replies: &self.replies[first as usize..end as usize], otherwise, plies }
    }

    /// The length of the win that begins with this step.
    pub fn plies(&self, step: Step) -> u16 {
        self.plans[step.plan.0 as usize].plies + 1
    }

    /// The narrowest kind of win that holds every line of a plan.
    pub fn kind(&self, id: PlanId) -> Attack {
        self.plans[id.0 as usize].kind
    }

    pub fn add(&mut self, plan: Plan<'_>) -> PlanId {
        if plan.replies.is_empty() && plan.otherwise.is_none() {
            return PlanId::FINISHED;
        }
        let hash = BuildHasher::hash_one(self.by_hash.hasher(), plan);
        if let Some(&known) = self.by_hash.get(&hash).filter(|&&known| self.plan(known) == plan) {
            return known;
        }
        let own_kind = match plan.otherwise {
            None => Attack::Vcf,
            Some(threat) if threat.plan.is_final() => Attack::Vct,
            Some(threat) if self.kind(threat.plan) == Attack::Vcf => Attack::Threats,
            Some(_) => Attack::Any,
        };
        let kind = plan.replies.iter().map(|reply| self.kind(reply.1.plan)).fold(own_kind, Attack::max);
        let id = PlanId(self.plans.len() as u32);
        let first = self.replies.len() as u32;
        self.replies.extend(plan.replies);
        let replies = [first, self.replies.len() as u32];
        self.plans.push(Stored { replies, otherwise: plan.otherwise, plies: plan.plies, kind });
        self.by_hash.insert(hash, id);
        id
    }

    /// Takes over a step of another strategy, with all that follows it.
    pub fn copy(&mut self, from: &Self, step: Step, copies: &mut Copies) -> Step {
        Step { plan: self.copy_plan(from, step.plan, copies), ..step }
    }

    pub fn copy_plan(&mut self, from: &Self, id: PlanId, copies: &mut Copies) -> PlanId {
        if let Some(known) = id.is_final().then_some(id).or_else(|| copies.get(&id).copied()) {
            return known;
        }
        let Plan { replies, otherwise, plies } = from.plan(id);
        let replies: Vec<_> = replies.iter().map(|&(defence, step)| (defence, self.copy(from, step, copies))).collect();
        let otherwise = otherwise.map(|step| self.copy(from, step, copies));
        let copy = self.add(Plan { replies: &replies, otherwise, plies });
        copies.insert(id, copy);
        copy
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.plans) + size_of_val(&*self.replies) + super::map_bytes::<u64, PlanId>(self.by_hash.len())
    }
}
