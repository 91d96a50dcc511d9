//! A solved position, as text and as JSON.

use std::time::Duration;

use serde::Serialize;

use crate::rules::Game;
use crate::solver::{Defences, Query, Solution, Status};
use crate::tools::drawing;
use crate::types::{Move, Point, spaced};

pub struct Answer<'a> {
    pub game: &'a Game,
    pub query: &'a Query,
    /// The win of the side to move, or with `defences` the opponent's.
    pub solution: &'a Solution,
    pub defences: Option<&'a Defences>,
    pub time: Duration,
}

#[derive(Serialize)]
struct Json<'a> {
    status: Status,
    line: &'a [Move],
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(flatten)]
    defences: Option<JsonDefences<'a>>,
    nodes: u64,
    ms: f64,
}

#[derive(Serialize)]
struct JsonDefences<'a> {
    holding: &'a [Point],
    fours: &'a [Point],
    unknown: &'a [Point],
}

impl<'a> Answer<'a> {
    fn nodes(&self) -> u64 {
        self.defences.map_or(self.solution.nodes, |defences| defences.nodes)
    }

    fn ms(&self) -> f64 {
        self.time.as_nanos() as f64 / 1e6
    }

    pub fn to_json(&self) -> String {
        let Solution { status, ref line, is_shortest, .. } = *self.solution;
        let lists =
            |all: &'a Defences| JsonDefences { holding: &all.holding, fours: &all.fours, unknown: &all.unknown };
        let shortest = self.query.shortest.then_some(is_shortest);
        let json =
            Json { status, line, shortest, defences: self.defences.map(lists), nodes: self.nodes(), ms: self.ms() };
        // Plain data always serialises.
        serde_json::to_string(&json).unwrap_or_default()
    }

    /// A line that begins with the position's name, or else follows a drawing of it.
    pub fn to_text(&self, name: Option<&str>) -> String {
        let heading = name.map_or_else(
            || drawing::board(self.game, &[], crate::types::Notation::Filotto).to_string(),
            |name| format!("{name}: "),
        );
        let cost = format!("{} nodes, {:.1} ms", self.nodes(), self.ms());
        format!("{heading}{} ({cost}){}", self.verdict(), self.defence_lines())
    }

    fn verdict(&self) -> String {
        let (attack, line) = (self.query.attack, &self.solution.line);
        let (attacker, wins) = match self.defences {
            None => (self.game.to_move(), "wins"),
            Some(_) => (!self.game.to_move(), "threatens to win"),
        };
        match (self.game.outcome(), self.solution.status) {
            (Some(outcome), _) => format!("none: the game is over. {outcome}"),
            (_, Status::None) => format!("none: {attacker} has no {attack}"),
            (_, Status::Unknown) => format!("unknown: a limit ended the search for {attacker}'s {attack}"),
            (_, Status::Win) => {
                let doubt = if self.query.shortest && !self.solution.is_shortest { " or fewer" } else { "" };
                format!("win: {attacker} {wins} by {attack} in {}{doubt}: {}", line.len().div_ceil(2), spaced(line))
            }
        }
    }

    fn defence_lines(&self) -> String {
        let Some(Defences { holding, fours, unknown, .. }) =
            self.defences.filter(|_| self.solution.status == Status::Win)
        else {
            return String::new();
        };
        let listed = |title, points: &[Point]| (!points.is_empty()).then(|| format!("\n  {title}: {}", spaced(points)));
        let none = if unknown.is_empty() { "\n  defences: none" } else { "\n  defences: none found" };
        let defences = listed("defences", holding).or(Some(none.to_owned()));
        [defences, listed("fours, which may only delay", fours), listed("undecided", unknown)]
            .into_iter()
            .flatten()
            .collect()
    }
}
