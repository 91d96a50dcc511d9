//! An analysis for the terminal.

use std::fmt;

use crate::rules::{Explanation, Flaw, Game, Row};
use crate::search::Line;
use crate::study::{Analysis, RankedMove, percentage};
use crate::tools::drawing;
use crate::types::{Colour, Notation, Point};

/// The moves of a line that fit a terminal's width.
const SHOWN_MOVES: usize = 14;

pub struct Findings<'a> {
    pub game: &'a Game,
    pub title: &'a str,
    pub analysis: &'a Analysis,
    pub notation: Notation,
}

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, title, analysis, notation } = *self;
        let ranks: Vec<(Point, char)> = analysis
            .moves()
            .iter()
            .zip('1'..='9')
            .flat_map(|(ranked, rank)| ranked.points().map(move |point| (point, rank)))
            .collect();
        writeln!(f, "{title}\n{}", drawing::board(game, &ranks, notation))?;
        let Some(ranking) = &analysis.ranking else {
            return match game.winning_row().filter(|_| game.outcome().is_none()) {
                Some(row) => writeln!(f, "A winning row already stands: {}", notation.labels(row)),
                None => writeln!(f, "{}", drawing::status(game, notation)),
            };
        };
        writeln!(f, "{}", drawing::status(game, notation))?;
        self.write_fouls(f)?;
        let [mover, opponent] = [game.to_move(), !game.to_move()].map(|side| notation.colour_name(side));
        if let Some(win) = &analysis.forced_win {
            writeln!(f, "{mover} has a forced win: {}", win.describe(notation))?;
        }
        if let Some(threat) = &analysis.threat {
            writeln!(f, "{opponent} threatens: {}", threat.describe(notation))?;
        }
        writeln!(f, "\n     {mover}  Score  Line (depth {}, {} nodes)", ranking.depth, ranking.nodes)?;
        (1..).zip(&ranking.moves).try_for_each(|(rank, ranked)| self.write_move(f, rank, ranked))
    }
}

impl Findings<'_> {
    fn write_move(&self, f: &mut fmt::Formatter<'_>, rank: usize, ranked: &RankedMove) -> fmt::Result {
        let Line { score, moves } = &ranked.line;
        let with_twins = |ranked: &RankedMove| self.notation.labels(ranked.points()).replace(' ', "=");
        let rest = self.notation.labels(moves.iter().copied().take(SHOWN_MOVES).skip(1));
        let row = format!("{rank:>3}  {:>5}  {score:>5}  {} {rest}", percentage(*score), with_twins(ranked));
        writeln!(f, "{}", row.trim_end())?;
        if !ranked.fifths.is_empty() {
            let offer = |fifth: &RankedMove| format!("{} {}", with_twins(fifth), percentage(fifth.line.score));
            let offers: Vec<String> = ranked.fifths.iter().map(offer).collect();
            writeln!(f, "{:19}{} offers {}", "", self.notation.colour_name(Colour::Black), offers.join(", "))?;
        }
        Ok(())
    }

    /// Each point that is forbidden, then each that only seems to be, with the rows that make it so.
    fn write_fouls(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let black = self.notation.colour_name(Colour::Black);
        let mut explanations: Vec<_> = self.game.size().points().filter_map(|at| self.game.explain_foul(at)).collect();
        explanations.sort_by_key(|explanation| explanation.foul.is_none());
        for Explanation { point, foul, rows } in explanations {
            let label = self.notation.label(point);
            match foul {
                Some(foul) => writeln!(f, "Forbidden to {black} (!): {label} {foul}")?,
                None => writeln!(f, "Looks forbidden, but is allowed: {label}")?,
            }
            rows.iter().try_for_each(|row| writeln!(f, "  {}", self.describe(row)))?;
        }
        Ok(())
    }

    fn describe(&self, Row { kind, stones, flaws }: &Row) -> String {
        let flaw = |&(point, flaw): &(Point, Flaw)| {
            let label = self.notation.label(point);
            match flaw {
                Flaw::Blocked => format!("{label} makes a four with a blocked end"),
                Flaw::OverlineEnd => format!("{label} makes a four with an overline at one end"),
                Flaw::Five => format!("{label} makes five on another line"),
                Flaw::Forbidden(foul) => format!("{label} would be forbidden ({foul})"),
            }
        };
        let row = format!("{} {}", kind.to_string().replace('-', " "), self.notation.labels(stones.iter().copied()));
        if flaws.is_empty() {
            row
        } else {
            format!("{row}: {}", flaws.iter().map(flaw).collect::<Vec<_>>().join(", and "))
        }
    }
}
