//! `SOLVE`: forced wins, and the moves that stop one.

use std::io::Write;

use serde::Serialize;

use super::Session;
use super::supervising::{Interrupted, Turn};
use crate::protocol::command::Goal;
use crate::protocol::refusal::Refusal;
use crate::protocol::reply::Reply;
use crate::solver::{Attack, Query, Solution, Solver, Status};
use crate::types::{Move, Point};

#[derive(Serialize)]
struct Answer {
    status: Status,
    line: Vec<Move>,
    shortest: bool,
    #[serde(flatten)]
    defences: Option<DefenceLists>,
    nodes: u64,
}

#[derive(Default, Serialize)]
struct DefenceLists {
    holding: Vec<Point>,
    fours: Vec<Point>,
    unknown: Vec<Point>,
}

impl Answer {
    fn new(solution: Solution, defences: Option<DefenceLists>) -> Self {
        let Solution { status, line, is_shortest, nodes } = solution;
        Self { status, line, shortest: is_shortest, defences, nodes }
    }
}

impl<W: Write> Session<W> {
    pub(super) fn solve(&mut self, attack: Attack, goal: Goal) -> Result<(), Refusal> {
        let position = self.position()?.undecided()?;
        let query = Query { attack, shortest: goal == Goal::ShortestWin, time: None, nodes: self.settings.max_nodes };
        // A growing table is held twice for a moment.
        let memory = self.table_bytes() / 2;
        let must_make_room = self.settings.max_memory.is_some();
        self.may_ponder = false;
        let answer = self.supervise(Turn::Ours, None, move |engine, control, _| {
            if must_make_room {
                engine.set_table_bytes(0);
            }
            let (mut solver, should_stop) = (Solver::with_memory(memory), || control.must_stop());
            if goal != Goal::Defences {
                return Answer::new(solver.solve(position.game(), &query, should_stop), None);
            }
            let found = solver.defences(position.game(), &query, should_stop);
            let lists = DefenceLists { holding: found.holding, fours: found.fours, unknown: found.unknown };
            Answer::new(Solution { nodes: found.nodes, ..found.threat }, Some(lists))
        });
        let answer = match answer {
            Ok(answer) => answer,
            Err(Interrupted::Cut) => return Ok(()),
            Err(Interrupted::Failed) => {
                let nothing = Solution { status: Status::Unknown, line: Vec::new(), is_shortest: false, nodes: 0 };
                Answer::new(nothing, (goal == Goal::Defences).then(DefenceLists::default))
            }
        };
        self.output.say(&Reply::json("SOLVE", &answer));
        Ok(())
    }
}
