//! The one line of a win that is shown: the longest resistance, without idle fours.

use std::collections::VecDeque;

use super::strategy::{PlanId, Step, Strategy};
use super::table::Table;
use super::threats::after;
use super::vcf::{FINISH, Search};
use super::{Attack, Budget, Solver};
use crate::board::{Board, Mechanics, with_mechanics};
use crate::rules::Game;
use crate::types::{Move, Point};

/// The nodes for seeing that a defence loses to fours, as a reader of the line would.
const GLANCE_NODES: u64 = 24;

/// A defence that a line passes over.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// The moves of the line that come before it.
    ply: usize,
    played: Move,
    answer: Step,
}

/// A defence, and the quickest known answer to it.
struct Defence {
    played: Move,
    answer: Step,
    /// Whether it is a four that is slipped in, which gains the defender no time.
    is_free: bool,
    is_shortened: bool,
}

impl Solver {
    /// The line that [`Solver::solve`] has just given, and then lines for the other defences, the earliest first.
    pub(crate) fn lines_of(&mut self, game: &Game, main: Vec<Move>, most: usize) -> Vec<Vec<Move>> {
        let mut waiting: VecDeque<_> = self.branches.iter().map(|&branch| (0, 0, branch)).collect();
        let mut lines = vec![main];
        while let Some((parent, start, Branch { ply, played, answer })) =
            waiting.pop_front().filter(|_| lines.len() < most)
        {
            let mut moves = [&lines[parent][..start + ply], &[played]].concat();
            let Ok(game) = game.clone().followed_by(moves.iter().copied()) else { continue };
            let (rest, branches) = with_mechanics!(game.rule(), M => line(Board::<M>::new(&game), &mut self.strategy, answer, |_, _, _| None));
            waiting.extend(branches.into_iter().map(|branch| (lines.len(), moves.len(), branch)));
            moves.extend(rest);
            lines.push(moves);
        }
        lines
    }
}

/// The moves of both sides up to the win on the board, and the other defences on the way.
///
/// `shorten` is given a step and the moves that lead to it, and may know of a quicker win there.
pub(super) fn line<M: Mechanics>(
    mut board: Board<M>,
    strategy: &mut Strategy,
    mut step: Step,
    mut shorten: impl FnMut(&mut Strategy, Step, &[Move]) -> Option<Step>,
) -> (Vec<Move>, Vec<Branch>) {
    let attacker = board.to_move();
    let mut line = vec![step.play.into()];
    let mut branches = Vec::new();
    let mut table = None;
    while !board.wins_at(attacker, step.play) {
        board.make(step.play);
        let mut defences = defences(&mut board, strategy, step.plan);
        // One long answer may serve against many defences, though some of them lose at once.
        let has_choice = strategy.kind(step.plan) > Attack::Vcf;
        for Defence { played, answer, .. } in &mut defences {
            if let Some(point) = played.point().filter(|_| has_choice && strategy.plies(*answer) > FINISH) {
                let table = table.get_or_insert_with(|| Table::new(0));
                *answer = after(&mut board, point, |board| quicker_by_fours(board, table, strategy, *answer));
            }
        }
        let played = loop {
            let resistance = |defence: &&mut Defence| {
                (strategy.plies(defence.answer).saturating_sub(2 * u16::from(defence.is_free)), !defence.is_free)
            };
            let Some(longest) = defences.iter_mut().rev().max_by_key(resistance) else { return (line, branches) };
            if longest.is_shortened {
                step = longest.answer;
                break longest.played;
            }
            line.push(longest.played);
            match shorten(strategy, longest.answer, &line) {
                Some(shorter) => longest.answer = shorter,
                None => longest.is_shortened = true,
            }
            line.pop();
        };
        let others = defences.iter().filter(|defence| defence.played != played);
        branches.extend(others.map(|&Defence { played, answer, .. }| Branch { ply: line.len(), played, answer }));
        match played {
            Move::Place(point) => board.make(point),
            Move::Pass => board.pass(),
        }
        line.extend([played, step.play.into()]);
    }
    (line, branches)
}

/// The quickest win by fours that a glance finds, if that is no slower than this step.
fn quicker_by_fours<M: Mechanics>(
    board: &mut Board<M>,
    table: &mut Table,
    strategy: &mut Strategy,
    mut step: Step,
) -> Step {
    let mut search = Search { table, moves: &mut Vec::new(), budget: &mut Budget::new(GLANCE_NODES, &|| false) };
    let mut plies = strategy.plies(step);
    loop {
        let finding = search.vcf_within(board, plies);
        let Some(quicker) = search.vcf_step(board, finding, strategy) else { return step };
        (step, plies) = (quicker, strategy.plies(quicker) - 1);
    }
}

/// The legal defences that a plan lists. If those are all fours, then also the most natural other move.
fn defences<M: Mechanics>(board: &mut Board<M>, strategy: &Strategy, id: PlanId) -> Vec<Defence> {
    let plan = strategy.plan(id);
    let attacker = !board.to_move();
    let fives = board.winning_points(attacker);
    // Most moves of a line are plain blocks, which need not be played to be judged.
    if let [(block, answer)] = *plan.replies
        && !M::HAS_CAPTURES
        && fives.iter().eq([block])
        && board.is_legal(block)
    {
        return vec![Defence { played: block.into(), answer, is_free: false, is_shortened: false }];
    }
    let listed: Vec<Point> = plan.replies.iter().map(|reply| reply.0).filter(|&point| board.is_legal(point)).collect();
    let defence = |board: &mut Board<M>, played: Move| {
        let block = board.winning_points(!attacker).first();
        let win = board.winning_points(attacker).first().map(|play| Step { play, plan: PlanId::WON });
        let unlisted = plan.otherwise.map(|threat| match block {
            Some(play) if play != threat.play => Step { play, plan: id },
            _ => threat,
        });
        let answer = win.or_else(|| plan.listed(played.point()?)).or(unlisted)?;
        Some(Defence { played, answer, is_free: block.is_some() && fives.is_empty(), is_shortened: win.is_some() })
    };
    let mut defences: Vec<_> =
        listed.iter().filter_map(|&point| after(board, point, |board| defence(board, point.into()))).collect();
    if defences.iter().all(|defence| defence.is_free) {
        let threat = fives.first().or(plan.otherwise.map(|threat| threat.play)).unwrap_or(board.size().centre());
        let moves = board.empty_points().iter().filter(|&point| board.is_legal(point));
        let natural = match fives.iter().find(|&point| board.is_legal(point)) {
            None => moves.min_by_key(|&point| point.distance(threat)),
            block => block,
        };
        defences.extend(match natural {
            Some(point) => after(board, point, |board| defence(board, point.into())),
            None => defence(board, Move::Pass),
        });
    }
    defences
}
