//! A solved position, as text and as JSON.

use std::time::Duration;

use serde::Serialize;

use crate::rules::Game;
use crate::solver::{Attack, Defences, FirstMoves, Query, Solution, Status};
use crate::tools::drawing;
use crate::types::{Move, Notation, Point};

pub enum Found {
    Win(Solution),
    FirstMoves(FirstMoves),
    Defences(Defences),
}

impl Found {
    /// The win of the side to move or, with defences, the opponent's.
    pub fn solution(&self) -> &Solution {
        match self {
            Self::Win(solution) | Self::FirstMoves(FirstMoves { solution, .. }) => solution,
            Self::Defences(defences) => &defences.threat,
        }
    }

    pub fn nodes(&self) -> u64 {
        match *self {
            Self::Win(Solution { nodes, .. })
            | Self::FirstMoves(FirstMoves { nodes, .. })
            | Self::Defences(Defences { nodes, .. }) => nodes,
        }
    }
}

pub struct Answer<'a> {
    pub game: &'a Game,
    pub query: &'a Query,
    pub found: &'a Found,
    pub nodes: u64,
    pub time: Duration,
    pub notation: Notation,
}

#[derive(Serialize)]
struct Json<'a> {
    status: Status,
    line: &'a [Move],
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<Attack>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruled_out: Option<Attack>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(flatten)]
    lists: Option<Lists<'a>>,
    nodes: u64,
    ms: f64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Lists<'a> {
    FirstMoves { winning: &'a [Point], unknown: &'a [Point] },
    Defences { holding: &'a [Point], fours: &'a [Point], unknown: &'a [Point] },
}

impl Answer<'_> {
    fn ms(&self) -> f64 {
        self.time.as_nanos() as f64 / 1e6
    }

    pub fn to_json(&self) -> String {
        let Solution { status, ref line, is_shortest, kind, ruled_out, .. } = *self.found.solution();
        let lists = match self.found {
            Found::Win(_) => None,
            Found::FirstMoves(FirstMoves { winning, unknown, .. }) => Some(Lists::FirstMoves { winning, unknown }),
            Found::Defences(Defences { holding, fours, unknown, .. }) => {
                Some(Lists::Defences { holding, fours, unknown })
            }
        };
        let shortest = self.query.shortest.then_some(is_shortest);
        let json = Json { status, line, kind, ruled_out, shortest, lists, nodes: self.nodes, ms: self.ms() };
        // Plain data always serialises.
        serde_json::to_string(&json).unwrap_or_default()
    }

    /// A line that begins with the position's name, or else follows a drawing of it.
    pub fn to_text(&self, name: Option<&str>) -> String {
        let drawing = || drawing::board(self.game, &[], self.notation).to_string();
        let heading = name.map_or_else(drawing, |name| format!("{name}: "));
        format!("{heading}{} ({} nodes, {:.1} ms){}", self.verdict(), self.nodes, self.ms(), self.lists())
    }

    fn verdict(&self) -> String {
        let Solution { status, line, is_shortest, kind, ruled_out, .. } = self.found.solution();
        let (attacker, wins) = match self.found {
            Found::Defences(_) => (!self.game.to_move(), "threatens to win"),
            _ => (self.game.to_move(), "wins"),
        };
        let attacker = self.notation.colour_name(attacker);
        let asked = self.query.attack;
        match (self.game.outcome(), status) {
            (Some(outcome), _) => format!("none: the game is over. {}", outcome.describe(self.notation)),
            (_, Status::None) => format!("none: {attacker} has {}", absence(asked)),
            (_, Status::Unknown) => {
                let sought = if asked == Attack::Any { "win" } else { asked.noun() };
                let known = ruled_out.map(|kind| format!("; there is no {}", kind.noun())).unwrap_or_default();
                format!("unknown: a limit ended the search for {attacker}'s {sought}{known}")
            }
            (_, Status::Win) => {
                let doubt = if self.query.shortest && !is_shortest { " or fewer" } else { "" };
                let (means, moves) = (kind.unwrap_or(asked).means(), line.len().div_ceil(2));
                format!(
                    "win: {attacker} {wins} {means} in {moves}{doubt}: {}",
                    self.notation.labels(line.iter().copied())
                )
            }
        }
    }

    fn lists(&self) -> String {
        let listed = |title, points: &[Point]| {
            (!points.is_empty()).then(|| format!("\n  {title}: {}", self.notation.labels(points.iter().copied())))
        };
        let lines = match self.found {
            Found::FirstMoves(FirstMoves { winning, unknown, .. }) => {
                [listed("winning moves", winning), listed("undecided", unknown), None]
            }
            Found::Defences(Defences { threat, holding, fours, unknown, .. }) if threat.status == Status::Win => {
                let none = if unknown.is_empty() { "\n  defences: none" } else { "\n  defences: none found" };
                let defences = listed("defences", holding).or(Some(none.to_owned()));
                [defences, listed("fours, which may only delay", fours), listed("undecided", unknown)]
            }
            _ => [None, None, None],
        };
        lines.into_iter().flatten().collect()
    }
}

/// What has been ruled out, and what has not.
const fn absence(kind: Attack) -> &'static str {
    match kind {
        Attack::Vcf => "no VCF, that is, no win by fours alone; --kind vct also tries threes",
        Attack::Vct => {
            "no VCT, that is, no win by fours and threes; --kind threats also tries moves that threaten a VCF"
        }
        Attack::Threats => "no win by fours, threes and moves that threaten a VCF; --kind any also tries quiet moves",
        Attack::Any => "no forced win, by any moves",
    }
}
