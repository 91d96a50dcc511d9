//! Writes out the tree of a win that the search finds.

use ahash::AHashMap;

use super::{Proof, ProofError, Step};
use crate::board::{Board, Key, Mechanics, with_mechanics};
use crate::rules::Game;
use crate::solver::search::Search;
use crate::solver::table::UNLIMITED;
use crate::solver::threats::{after, after_pass, blocks, finisher, odd_answers};
use crate::solver::{Attack, Budget, Query, Solution, Solver, Status, stop_at_limit};
use crate::types::Point;

impl Solver {
    /// Finds a win as [`Solver::solve`] does, and writes out its answer to every defence.
    ///
    /// The query's limits hold for the search, and then afresh for the writing.
    ///
    /// # Errors
    /// If there is no win, a limit is reached, or the proof would be too large.
    pub fn prove(&mut self, game: &Game, query: &Query, should_stop: impl Fn() -> bool) -> Result<Proof, ProofError> {
        let solution = self.solve(game, query, &should_stop);
        self.prove_solved(game, query, &solution, should_stop)
    }

    /// As [`Solver::prove`], straight after [`Solver::solve`] has given this solution.
    pub(crate) fn prove_solved(
        &mut self,
        game: &Game,
        query: &Query,
        solution: &Solution,
        should_stop: impl Fn() -> bool,
    ) -> Result<Proof, ProofError> {
        match solution.status {
            Status::Win => {}
            Status::None => return Err(ProofError::NoWin),
            Status::Unknown => return Err(ProofError::Unfinished),
        }
        let should_stop = stop_at_limit(query, should_stop);
        let mut budget = Budget::new(u64::MAX, &should_stop);
        let plies = if solution.is_shortest { solution.line.len() as u16 } else { UNLIMITED };
        let steps = with_mechanics!(game.rule(), M => {
            let search = self.search::<M>(game.to_move(), &mut budget);
            let mut builder = Builder { search, attack: query.attack, steps: Vec::new(), numbers: AHashMap::new() };
            builder.step(&mut Board::new(game), plies)?;
            builder.steps
        });
        Ok(Proof::new(game, query.attack, steps))
    }
}

struct Builder<'a, 'stop, M> {
    search: Search<'a, 'stop, M>,
    attack: Attack,
    steps: Vec<Step>,
    /// The step for each position written so far.
    numbers: AHashMap<Key, usize>,
}

impl<M: Mechanics> Builder<'_, '_, M> {
    /// The number of the step for this position, which the attacker wins within `plies`.
    fn step(&mut self, board: &mut Board<M>, plies: u16) -> Result<usize, ProofError> {
        if let Some(&number) = self.numbers.get(&board.key()) {
            return Ok(number);
        }
        let number = self.steps.len();
        if number == Proof::MAX_STEPS {
            return Err(ProofError::TooLarge);
        }
        self.search.budget.count(1);
        let found = self.search.winning_move(board, self.attack, plies).filter(|_| !self.search.budget.is_spent());
        let (play, plies) = found.ok_or(ProofError::Unfinished)?;
        self.numbers.insert(board.key(), number);
        self.steps.push(Step { play, replies: Vec::new(), finisher: None });
        if !board.wins_at(board.to_move(), play) {
            self.steps[number] = after(board, play, |board| self.answer_defences(board, play, plies - 2))?;
        }
        Ok(number)
    }

    fn answer_defences(&mut self, board: &mut Board<M>, play: Point, plies: u16) -> Result<Step, ProofError> {
        let is_four = board.has_winning_point(!board.to_move());
        let finisher = if is_four { None } else { after_pass(board, finisher) };
        let defences = match finisher {
            Some(finisher) => odd_answers(board, *board.empty_points(), finisher),
            None => blocks(board),
        };
        let answer = |defence| Ok((defence, after(board, defence, |board| self.step(board, plies))?));
        Ok(Step { play, replies: defences.iter().map(answer).collect::<Result<_, ProofError>>()?, finisher })
    }
}
