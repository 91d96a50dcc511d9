//! Plays a strategy against every defence. The search does so on the fast board, and the verifier on the plain one.

use std::hash::Hash;
use std::rc::Rc;

use ahash::AHashMap;
use arrayvec::ArrayVec;

use super::Budget;
use super::strategy::{Plan, PlanId, Step, Strategy};
use super::zone::{Cover, Stones, Zone};
use crate::rules::IllegalMove;
use crate::types::{Colour, Move, PerColour, Point, PointSet};

/// How many of a plan's latest zones are tried on a new position.
const ZONES_PER_PLAN: usize = 4;

/// A board that knows the rules.
pub(super) trait Referee {
    /// What tells one position from another.
    type Position: Hash + Eq;

    fn position(&self) -> Self::Position;
    /// Puts down a stone, unless that is illegal or decides the game.
    fn try_play(&mut self, point: Point) -> Result<(), Refusal>;
    fn pass(&mut self);
    fn undo(&mut self);
    fn winning_point(&mut self, colour: Colour) -> Option<Point>;
    /// The empty points, but for some that are plainly no better than a pass against this plan.
    fn defences(&mut self, plan: Plan<'_>) -> PointSet;
}

/// Why a referee has not made a move.
pub(super) enum Refusal {
    Wins,
    Fouls,
    Illegal(IllegalMove),
}

/// A line in which a strategy does not win.
pub(super) struct Flaw {
    pub cause: Cause,
    /// The last move comes first.
    pub moves: Vec<Move>,
}

pub(super) enum Cause {
    NoWin,
    Illegal(IllegalMove),
    /// The budget ran out, so the strategy may be sound after all.
    Limit,
}

impl Flaw {
    const fn new(cause: Cause) -> Self {
        Self { cause, moves: Vec::new() }
    }

    fn after(mut self, played: impl Into<Move>) -> Self {
        self.moves.push(played.into());
        self
    }
}

/// The zone of a win, unless zones are not in use.
pub(super) type Checked = Result<Option<Zone>, Flaw>;

struct KeptZone {
    zone: Zone,
    origin: PerColour<PointSet>,
}

/// Where plans have been seen to win. It forgets all when it is full.
pub(super) struct Successes<P> {
    by_position: AHashMap<(PlanId, P), Option<Rc<KeptZone>>>,
    by_plan: AHashMap<PlanId, ArrayVec<Rc<KeptZone>, ZONES_PER_PLAN>>,
    capacity: usize,
}

impl<P: Hash + Eq> Successes<P> {
    pub fn new(bytes: usize, stones: Option<&Stones>) -> Self {
        /// The entries of both maps, with their slack, and a position as the verifier keeps it.
        const OVERHEAD: usize = 320;
        let each = OVERHEAD + stones.map_or(0, |stones| Zone::bytes(stones) + size_of::<PerColour<PointSet>>());
        Self { by_position: AHashMap::new(), by_plan: AHashMap::new(), capacity: bytes / each }
    }

    pub fn clear(&mut self) {
        self.by_position.clear();
        self.by_plan.clear();
    }

    fn add(&mut self, plan: PlanId, position: P, kept: Option<KeptZone>) {
        if self.by_position.len() >= self.capacity {
            self.clear();
        }
        let kept = kept.map(Rc::new);
        if let Some(kept) = &kept {
            let latest = self.by_plan.entry(plan).or_default();
            latest.truncate(ZONES_PER_PLAN - 1);
            latest.insert(0, Rc::clone(kept));
        }
        self.by_position.insert((plan, position), kept);
    }
}

/// One check of a strategy. It leaves the referee and the stones as they were.
pub(super) struct Replay<'a, 'stop, R: Referee> {
    pub referee: &'a mut R,
    /// Without these there are no zones, and each defence is played out.
    pub stones: Option<&'a mut Stones>,
    pub successes: &'a mut Successes<R::Position>,
    pub strategy: &'a Strategy,
    pub budget: &'a mut Budget<'stop>,
    pub attacker: Colour,
    /// Whether a four that a plan does not list is blocked. Proofs of version 1 list them all.
    pub blocks_fours: bool,
}

impl<R: Referee> Replay<'_, '_, R> {
    /// Checks that this step wins for the attacker, who is to move.
    pub fn attack(&mut self, Step { play, plan }: Step) -> Checked {
        self.budget.count(1);
        if self.budget.is_spent() {
            return Err(Flaw::new(Cause::Limit));
        }
        let zone = match self.after(play, self.attacker, |replay| replay.defend(plan)) {
            Ok(checked) => checked.map_err(|flaw| flaw.after(play))?,
            Err(Refusal::Wins) => return Ok(self.win_at(play)),
            Err(Refusal::Fouls) => return Err(Flaw::new(Cause::NoWin).after(play)),
            Err(Refusal::Illegal(cause)) => return Err(Flaw::new(Cause::Illegal(cause)).after(play)),
        };
        Ok(zone.zip(self.stones.as_deref_mut()).map(|(zone, stones)| zone.before_attack(stones, play)))
    }

    /// Checks that this plan wins against the defender, who is to move.
    pub fn defend(&mut self, id: PlanId) -> Checked {
        if id.is_final() {
            return self.try_defences(id);
        }
        let position = (id, self.referee.position());
        match (self.successes.by_position.get(&position), self.stones.as_deref()) {
            (Some(_), None) => return Ok(None),
            (same, Some(stones)) => {
                let mut kept = same.into_iter().flatten().chain(self.successes.by_plan.get(&id).into_iter().flatten());
                if let Some(zone) = kept.find_map(|kept| kept.zone.moved(&kept.origin, stones)) {
                    return Ok(Some(zone));
                }
            }
            (None, None) => {}
        }
        let zone = self.try_defences(id)?;
        let origin = self.stones.as_deref().map(|stones| *stones.colours());
        self.successes.add(id, position.1, zone.clone().zip(origin).map(|(zone, origin)| KeptZone { zone, origin }));
        Ok(zone)
    }

    fn try_defences(&mut self, id: PlanId) -> Checked {
        let plan = self.strategy.plan(id);
        self.referee.pass();
        let answered = self.answer(id, None);
        self.referee.undo();
        let listed = plan.replies.iter().map(|reply| reply.0).collect();
        let threat = answered.map_err(|flaw| flaw.after(Move::Pass))?;
        let Some((threat, stones)) = threat.zip(self.stones.as_deref()) else {
            for defence in self.referee.defences(plan) | listed {
                self.try_defence(id, defence)?;
            }
            return Ok(None);
        };
        let mut cover = Cover::new(stones, threat, listed, self.blocks_fours && plan.otherwise.is_some());
        loop {
            let pending = cover.pending();
            let Some(defence) = (pending & listed).first().or_else(|| pending.first()) else {
                return Ok(Some(cover.into_zone()));
            };
            let group = || match plan.listed(defence) {
                Some(step) => plan.replies.iter().filter(|reply| reply.1 == step).map(|reply| reply.0).collect(),
                None => pending - listed,
            };
            match (self.try_defence(id, defence)?, self.stones.as_deref_mut()) {
                (Some(zone), Some(stones)) => cover.add_answer(stones, defence, zone, group),
                (None, Some(stones)) => cover.add_foul(stones, defence),
                (_, None) => return Ok(None),
            }
        }
    }

    /// A defence that is forbidden or impossible needs no answer, and has no zone.
    fn try_defence(&mut self, id: PlanId, defence: Point) -> Checked {
        match self.after(defence, !self.attacker, |replay| replay.answer(id, Some(defence))) {
            Ok(checked) => checked.map_err(|flaw| flaw.after(defence)),
            Err(Refusal::Wins) => Err(Flaw::new(Cause::NoWin).after(defence)),
            Err(Refusal::Fouls | Refusal::Illegal(_)) => Ok(None),
        }
    }

    /// Checks a plan's answer to the defence or the pass that has just been made.
    fn answer(&mut self, id: PlanId, defence: Option<Point>) -> Checked {
        if let Some(point) = self.referee.winning_point(self.attacker) {
            return Ok(self.win_at(point));
        }
        let plan = self.strategy.plan(id);
        if let Some(step) = defence.and_then(|defence| plan.listed(defence)) {
            return self.attack(step);
        }
        let otherwise = plan.otherwise.ok_or(Flaw::new(Cause::NoWin))?;
        let may_be_four = self.blocks_fours && defence.is_some();
        match may_be_four.then(|| self.referee.winning_point(!self.attacker)).flatten() {
            Some(block) if block != otherwise.play => {
                let zone = self.attack(Step { play: block, plan: id })?;
                Ok(zone.zip(self.stones.as_deref()).map(|(zone, stones)| zone.after_four(stones, block)))
            }
            _ => self.attack(otherwise),
        }
    }

    fn win_at(&self, point: Point) -> Option<Zone> {
        self.stones.as_deref().map(|stones| Zone::of_win(stones, point))
    }

    fn after<T>(&mut self, point: Point, mover: Colour, look: impl FnOnce(&mut Self) -> T) -> Result<T, Refusal> {
        self.referee.try_play(point)?;
        self.stones.iter_mut().for_each(|stones| stones.toggle(point, mover));
        let found = look(self);
        self.stones.iter_mut().for_each(|stones| stones.toggle(point, mover));
        self.referee.undo();
        Ok(found)
    }
}
