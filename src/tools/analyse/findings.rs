//! What an analysis found, as text and as JSON.

use std::fmt;

use serde_json::{Value, json};

use crate::protocol::State;
use crate::rules::Game;
use crate::search::{Line, Report};
use crate::tools::drawing;
use crate::tools::study::{ForcedWin, percentage, rounded_rate};
use crate::types::{Point, spaced};

/// The moves of a line that fit a terminal's width.
const SHOWN_MOVES: usize = 14;

pub struct Findings<'a> {
    pub game: &'a Game,
    pub title: String,
    /// There is none once the game is over.
    pub search: Option<Report>,
    pub forced_win: Option<ForcedWin>,
    /// The opponent's forced win if the side to move did nothing.
    pub threat: Option<ForcedWin>,
}

impl Findings<'_> {
    fn lines(&self) -> &[Line] {
        self.search.as_ref().map_or(&[], |report| &report.lines)
    }

    pub fn to_json(&self) -> Value {
        let line = |Line { score, moves }: &Line| {
            let (win_rate, score) = (rounded_rate(*score), score.to_string());
            json!({ "win_rate": win_rate, "score": score, "moves": moves })
        };
        let mut object = json!(State::new(self.game, self.game.outcome()));
        object["forced_win"] = json!(self.forced_win);
        object["threat"] = json!(self.threat);
        object["lines"] = self.lines().iter().map(line).collect();
        object["depth"] = json!(self.search.as_ref().map(|report| report.depth));
        object["nodes"] = json!(self.search.as_ref().map(|report| report.nodes));
        object
    }
}

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        let ranks: Vec<(Point, char)> = self.lines().iter().map(|line| line.moves[0]).zip('1'..='9').collect();
        writeln!(f, "{}\n{}", self.title, drawing::board(game, &ranks))?;
        let Some(report) = &self.search else {
            return match game.winning_row().filter(|_| game.outcome().is_none()) {
                Some(row) => writeln!(f, "A winning row already stands: {}", spaced(&row)),
                None => writeln!(f, "{}", drawing::status(game)),
            };
        };
        writeln!(f, "{}", drawing::status(game))?;
        let forbidden: Vec<_> = game.forbidden_points().iter().map(|(point, foul)| format!("{point} {foul}")).collect();
        if !forbidden.is_empty() {
            writeln!(f, "Forbidden to Black (!): {}", forbidden.join(", "))?;
        }
        if let Some(win) = &self.forced_win {
            writeln!(f, "{} has a forced win: {win}", game.to_move())?;
        }
        if let Some(threat) = &self.threat {
            writeln!(f, "{} threatens: {threat}", !game.to_move())?;
        }
        writeln!(f, "\n     {}  Score  Line (depth {}, {} nodes)", game.to_move(), report.depth, report.nodes)?;
        for (rank, Line { score, moves }) in (1..).zip(&report.lines) {
            let shown = spaced(&moves[..moves.len().min(SHOWN_MOVES)]);
            writeln!(f, "{rank:>3}  {:>5}  {score:>5}  {shown}", percentage(*score))?;
        }
        Ok(())
    }
}
