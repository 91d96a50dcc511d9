//! `SOLVE`: forced wins, and the moves that stop one.

use std::io::Write;

use serde::Serialize;

use super::Session;
use super::supervising::{Interrupted, Turn};
use crate::protocol::command::Goal;
use crate::protocol::refusal::Refusal;
use crate::protocol::reply::Reply;
use crate::rules::Game;
use crate::solver::{Attack, Defences, FirstMoves, Query, Solution, Solver, Status};
use crate::types::{Move, Point};

#[derive(Serialize)]
struct Answer {
    status: Status,
    line: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<Attack>,
    shortest: bool,
    #[serde(flatten)]
    lists: Option<Lists>,
    nodes: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Lists {
    FirstMoves { winning: Vec<Point>, unknown: Vec<Point> },
    Defences { holding: Vec<Point>, fours: Vec<Point>, unknown: Vec<Point> },
}

impl Answer {
    fn new(solution: Solution, lists: Option<Lists>) -> Self {
        let Solution { status, line, kind, is_shortest, nodes, .. } = solution;
        Self { status, line, kind, shortest: is_shortest, lists, nodes }
    }

    fn of(solver: &mut Solver, game: &Game, query: &Query, goal: Goal, should_stop: impl Fn() -> bool) -> Self {
        match goal {
            Goal::Win | Goal::ShortestWin => Self::new(solver.solve(game, query, should_stop), None),
            Goal::FirstMoves => {
                let FirstMoves { solution, winning, unknown, nodes } = solver.first_moves(game, query, should_stop);
                Self::new(Solution { nodes, ..solution }, Some(Lists::FirstMoves { winning, unknown }))
            }
            Goal::Defences => {
                let Defences { threat, holding, fours, unknown, nodes } = solver.defences(game, query, should_stop);
                Self::new(Solution { nodes, ..threat }, Some(Lists::Defences { holding, fours, unknown }))
            }
        }
    }

    fn unknown(goal: Goal) -> Self {
        let lists = match goal {
            Goal::Win | Goal::ShortestWin => None,
            Goal::FirstMoves => Some(Lists::FirstMoves { winning: Vec::new(), unknown: Vec::new() }),
            Goal::Defences => Some(Lists::Defences { holding: Vec::new(), fours: Vec::new(), unknown: Vec::new() }),
        };
        Self::new(Solution::UNKNOWN, lists)
    }
}

impl<W: Write> Session<W> {
    pub(super) fn solve(&mut self, attack: Attack, goal: Goal) -> Result<(), Refusal> {
        let position = self.position()?.undecided()?;
        let query = Query { attack, shortest: goal == Goal::ShortestWin, time: None, nodes: self.settings.max_nodes };
        let memory = self.table_bytes();
        let must_make_room = self.settings.max_memory.is_some();
        self.may_ponder = false;
        let answer = self.supervise(Turn::Ours, None, move |engine, control, _| {
            if must_make_room {
                engine.set_table_bytes(0);
            }
            Answer::of(&mut Solver::with_memory(memory), position.game(), &query, goal, || control.must_stop())
        });
        let answer = match answer {
            Ok(answer) => answer,
            Err(Interrupted::Cut) => return Ok(()),
            Err(Interrupted::Failed) => Answer::unknown(goal),
        };
        self.output.say(&Reply::json("SOLVE", &answer));
        Ok(())
    }
}
