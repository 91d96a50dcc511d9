//! `filotto book show`.

use std::fmt;
use std::io::{self, Write};

use anyhow::Context;

use super::BookFile;
use crate::book::{Basis, BookMove, Page, Value};
use crate::record::plain;
use crate::study::percentage;
use crate::tools::drawing;
use crate::tools::options::print_line;
use crate::tools::position::{Position, PositionArgs};
use crate::types::{Notation, Point};

/// The characters of a comment that fit beside its move.
const EXCERPT: usize = 24;
const TWINS_LISTED: usize = 4;

/// Show a position: a board with the value of each move that the book knows.
#[derive(clap::Args)]
#[command(mut_args(crate::tools::options::with_defaults_from_files))]
pub struct Args {
    #[command(flatten)]
    book: BookFile,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let book = self.book.open_existing()?;
        for position in self.position.positions()? {
            let position = position?;
            let page = book.look_up(&position.game).with_context(|| self.book.name())?;
            if self.json {
                print_line(page.to_json())?;
            } else {
                write!(io::stdout(), "{}", text(&position, &page, self.position.notation()))?;
            }
        }
        Ok(())
    }
}

pub fn text<'a>(position: &'a Position, page: &'a Page, notation: Notation) -> impl fmt::Display + 'a {
    fmt::from_fn(move |f| {
        let Position { game, title, .. } = position;
        let cells: Vec<(Point, String)> =
            page.moves.iter().filter_map(|known| Some((known.played.point()?, cell(known.value)))).collect();
        writeln!(f, "{title}\n{}", drawing::wide_board(game, &cells, notation))?;
        let status = drawing::status(game, notation);
        match page.value.filter(|_| game.outcome().is_none()) {
            Some(value) => writeln!(f, "{status}: {}", describe(value))?,
            None => writeln!(f, "{status}")?,
        }
        page.comment.lines().try_for_each(|line| writeln!(f, "  {}", plain(line)))?;
        if !page.labels.is_empty() {
            let labels = page.labels.iter().map(|(point, text)| format!("{} {}", notation.label(*point), plain(text)));
            writeln!(f, "Labels: {}", labels.collect::<Vec<_>>().join(", "))?;
        }
        if page.moves.is_empty() {
            return writeln!(
                f,
                "The book has {}.",
                if page.is_known { "no move here" } else { "not got this position" }
            );
        }
        writeln!(f, "\n{:<15} {:<19} {:>5} {:>6} {:>6}", "Move", "Value", "Depth", "Games", "Scored")?;
        let is_first_twin = |known: &&BookMove| known.twins.iter().all(|&twin| Some(twin) > known.played.point());
        page.moves.iter().filter(is_first_twin).try_for_each(|known| writeln!(f, "{}", row(known, notation).trim_end()))
    })
}

fn row(known: &BookMove, notation: Notation) -> String {
    let points = notation.labels([known.played].into_iter().chain(known.twins.iter().map(|&twin| twin.into())));
    let value = known.value.map(describe).unwrap_or_default();
    let [depth, games] =
        [known.depth, known.tally.games].map(|count| if count > 0 { count.to_string() } else { String::new() });
    let scored = known.tally.score().map(|share| format!("{:.0}%", 100.0 * share)).unwrap_or_default();
    let comment: String = plain(&known.comment).chars().take(EXCERPT).collect();
    // The board shows the twins that there is no room for.
    let points = points.split(' ').take(TWINS_LISTED).collect::<Vec<_>>().join("=");
    format!("{points:<15} {value:<19} {depth:>5} {games:>6} {scored:>6}  {comment}")
}

/// A win rate, a capital letter for a proof or a small one for a claim, or a star for a move of no known value.
fn cell(value: Option<Value>) -> String {
    let Some(value) = value else { return "*".to_owned() };
    match value.result() {
        Some(result) if value.basis == Basis::Proof => result[..1].to_uppercase(),
        Some(result) => result[..1].to_owned(),
        None => percentage(value.score).replace('%', ""),
    }
}

pub fn describe(value: Value) -> String {
    let Some(result) = value.result() else { return percentage(value.score) };
    let length = value.plies().map(|plies| format!(" in {plies}")).unwrap_or_default();
    format!("{result}{length}, {}", if value.basis == Basis::Proof { "proved" } else { "claimed" })
}
