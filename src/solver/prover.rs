//! Wins by more than fours: a depth-first proof-number search, with the net's guesses for its first numbers.
//!
//! Each move has a cost: a guess at the work that is left to prove it. The attacker works on its cheapest move, and the
//! defender on its dearest. No position can repeat, so a finding holds by whatever path it was reached.
//!
//! The search only proposes plans. A plan counts once [`Replay`] has played it against every defence.

mod attack;
mod costs;
mod defence;
mod graph;
mod referee;

use graph::{Entry, Graph};

use super::replay::{Replay, Successes};
use super::strategy::{Copies, PlanId, Step, Strategy};
use super::table::{Table, UNLIMITED};
use super::vcf::Search;
use super::zone::Stones;
use super::{Attack, Budget};
use crate::board::{Board, Key, Mechanics};
use crate::eval::{Evaluator, Weights};
use crate::rules::Game;
use crate::types::{Colour, Move, Point};

/// Any more checked zones would take long to free, and hold up a stop.
const MAX_SUCCESS_BYTES: usize = 16 << 20;

/// What is known of the attack in one position. A win is a step if the attacker is to move, and otherwise a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome<T> {
    Won(T),
    Failed,
    /// Undecided, at this cost.
    Open(f32),
}

/// The win that is wanted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub kind: Attack,
    pub plies: u16,
}

/// One visit to a position.
#[derive(Clone, Copy)]
struct Visit {
    goal: Goal,
    /// The visit ends when the position's cost reaches this.
    bound: f32,
    /// The cost that the move here was thought to have.
    guess: f32,
    /// Whether the move here has been tried before.
    is_repeat: bool,
}

/// The parts of a solver that the search for fours needs.
pub(super) struct Fours<'a> {
    pub table: &'a mut Table,
    pub moves: &'a mut Vec<Point>,
}

/// One side's search for forced wins in a position and those after it.
pub(super) struct Prover<'a, 'stop, M: Mechanics> {
    pub budget: &'a mut Budget<'stop>,
    board: Board<M>,
    stones: Option<Stones>,
    evaluator: Evaluator<'a>,
    fours: Fours<'a>,
    attacker: Colour,
    graph: Graph,
    strategy: Strategy,
    successes: Successes<Key>,
    /// What the graph and the strategy may take together.
    max_bytes: usize,
    /// A win in a position much like those that are asked about.
    suggestion: Option<Step>,
}

impl<'a, 'stop, M: Mechanics> Prover<'a, 'stop, M> {
    pub fn new(
        game: &Game,
        attacker: Colour,
        weights: &'a Weights,
        fours: Fours<'a>,
        budget: &'a mut Budget<'stop>,
        bytes: usize,
    ) -> Self {
        let board = Board::new(game);
        let stones = Stones::of(game, attacker);
        Self {
            budget,
            evaluator: Evaluator::new(weights, &board),
            board,
            successes: Successes::new((bytes / 8).min(MAX_SUCCESS_BYTES), stones.as_ref()),
            stones,
            fours,
            attacker,
            graph: Graph::default(),
            strategy: Strategy::new(),
            // The rest is for what a collection keeps, which is held twice for a moment, and for the allocator.
            max_bytes: bytes / 2,
            suggestion: None,
        }
    }

    pub fn board(&self) -> &Board<M> {
        &self.board
    }

    /// What `look` finds after these moves.
    pub fn after<T>(&mut self, moves: &[Move], look: impl FnOnce(&mut Self) -> T) -> T {
        let Some((&played, rest)) = moves.split_first() else { return look(self) };
        let toggle = |prover: &mut Self| {
            if let (Some(stones), Some(point)) = (&mut prover.stones, played.point()) {
                stones.toggle(point, prover.board.to_move());
            }
        };
        toggle(self);
        match played {
            Move::Place(point) => self.board.make(point),
            Move::Pass => self.board.pass(),
        }
        let found = self.after(rest, look);
        self.board.undo();
        toggle(self);
        found
    }

    /// Looks for a win with at most this many nodes, with the attacker to move. A second try goes on from the first.
    pub fn find_win(&mut self, goal: Goal, nodes: u64) -> Outcome<Step> {
        self.persist(goal, nodes, |prover, visit| prover.attack(visit, [None, prover.suggestion]))
    }

    /// As [`Prover::find_win`], with the defender to move.
    pub fn find_plan(&mut self, goal: Goal, nodes: u64) -> Outcome<PlanId> {
        self.persist(goal, nodes, |prover, visit| prover.defend(visit, None))
    }

    /// Has the next search try this step of another strategy first.
    pub fn suggest(&mut self, from: &Strategy, step: Step) {
        self.suggestion = Some(self.strategy.copy(from, step, &mut Copies::new()));
    }

    /// Copies a win that has just been found. The next search may forget it.
    pub fn copy(&self, step: Step, to: &mut Strategy) -> Step {
        to.copy(&self.strategy, step, &mut Copies::new())
    }

    fn persist<T>(&mut self, goal: Goal, nodes: u64, visit: impl Fn(&mut Self, Visit) -> Outcome<T>) -> Outcome<T> {
        let whole = self.budget.narrow(nodes);
        let outcome = loop {
            if self.is_full() {
                self.collect_garbage();
            }
            match visit(self, Visit { goal, bound: f32::INFINITY, guess: 1.0, is_repeat: true }) {
                Outcome::Open(_) if !self.budget.is_spent() => {}
                outcome => break outcome,
            }
        };
        self.budget.widen(whole);
        outcome
    }

    fn is_full(&self) -> bool {
        self.graph.bytes() + self.strategy.bytes() > self.max_bytes
    }

    fn must_return(&self) -> bool {
        self.budget.is_spent() || self.is_full()
    }

    /// Keeps only what took the most work. If even that fills the memory, the search ends.
    fn collect_garbage(&mut self) {
        (self.graph, self.strategy) = self.graph.hardest(&self.strategy);
        self.successes.clear();
        self.suggestion = None;
        if 4 * (self.graph.bytes() + self.strategy.bytes()) > 3 * self.max_bytes {
            self.budget.stop();
        }
    }

    /// Whether a plan is of the kind and within the length that is wanted, with the defender to move.
    fn meets(&self, plan: PlanId, goal: Goal) -> bool {
        self.strategy.kind(plan) <= goal.kind && self.strategy.plan(plan).plies <= goal.plies
    }

    /// As [`Prover::meets`], with the attacker to move.
    fn step_meets(&self, step: Step, goal: Goal) -> bool {
        self.meets(step.plan, goal.later(1))
    }

    fn known(&self, goal: Goal) -> Option<Entry> {
        self.graph.get(goal.key(self.board.key()))
    }

    fn replay(&mut self) -> Replay<'_, 'stop, Board<M>> {
        Replay {
            referee: &mut self.board,
            stones: self.stones.as_mut(),
            successes: &mut self.successes,
            strategy: &self.strategy,
            budget: self.budget,
            attacker: self.attacker,
            blocks_fours: true,
        }
    }

    /// What `look` finds with the search for fours.
    fn with_fours<T>(&mut self, look: impl FnOnce(&mut Search<'_, 'stop>, &mut Board<M>, &mut Strategy) -> T) -> T {
        let Fours { table, moves } = &mut self.fours;
        look(&mut Search { table, moves, budget: self.budget }, &mut self.board, &mut self.strategy)
    }
}

impl Goal {
    /// A win of any length.
    pub const fn new(kind: Attack) -> Self {
        Self { kind, plies: UNLIMITED }
    }

    /// What is left of the goal after so many plies.
    const fn later(self, plies: u16) -> Self {
        if self.plies == UNLIMITED { self } else { Self { plies: self.plies.saturating_sub(plies), ..self } }
    }

    /// Keeps the findings for different goals in one position apart.
    fn key(self, position: Key) -> Key {
        const SCATTER: u64 = 0x9fb2_1c65_1e98_df25;
        position ^ Key(SCATTER.wrapping_mul(4 * u64::from(self.plies) + self.kind as u64))
    }
}
