//! `filotto review`: where games were won and lost.

mod examiner;
mod text;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use serde_json::{Value, json};

use self::examiner::Examiner;
use super::book::BookOption;
use super::game_files::{Batch, FiledGame, Output, game_number, is_standard_stream, preview_games, read_games};
use super::options::{GameOptions, NotationOption};
use super::overwrite::check_outputs;
use super::{interrupt, progress};
use crate::opening::Procedure;
use crate::record::Format;
use crate::study::{Effort, Review};
use crate::types::{Colour, Notation, Size};

const DEFAULT_TIME: Duration = Duration::from_millis(200);

/// Review games: the win rate at each move, mistakes, missed forced wins, and the move that lost.
///
/// Ctrl-C keeps the games and the moves that are finished.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  filotto review game.psq --rule renju
  filotto review round1.sgf --html round1.html --sgf annotated.sgf --time-ms 1000")]
pub struct Args {
    /// Game files in any format that convert reads; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only this game of each file, from 1
    #[arg(long, value_name = "N", value_parser = game_number)]
    game: Option<usize>,
    /// Print one JSON object a game instead of text
    #[arg(long)]
    json: bool,
    /// Also write the games as annotated SGF; - prints it instead of the text
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Also write a self-contained page with a board and a chart; - prints it instead of the text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The time to think about each move, in milliseconds [default: 200]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    time_ms: Option<u64>,
    /// The positions to search for each move; with no time limit, the review repeats exactly
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The opening procedure that the games began by, whose moves are then not judged [default: the file's]
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<Procedure>,
    /// The moves examined at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    book: BookOption,
    #[command(flatten)]
    options: GameOptions,
    #[command(flatten)]
    notation: NotationOption,
}

/// A form of the review: what comes before the games, each game, and what comes after.
#[derive(Clone, Copy)]
enum Form {
    Text,
    Json,
    Sgf,
    Html,
}

impl Form {
    fn header(self, notation: Notation) -> String {
        const PAGE: &str = concat!(
            include_str!("../../web/review/page.html"),
            "<style>\n",
            include_str!("../../web/review/page.css"),
            "</style>\n"
        );
        let Self::Html = self else { return String::new() };
        let columns: String = (0..Size::MAX_SIDE).map(|x| notation.column(x)).collect();
        let [black, white] = Colour::BOTH.map(|side| notation.colour_name(side));
        PAGE.to_owned() + &data_element("notation", &json!({ "columns": columns, "black": black, "white": white }))
    }

    /// The browser board's own drawing and chart, joined with the page's script into one module.
    fn footer(self) -> String {
        const MODULES: &str = concat!(
            include_str!("../../web/page/js/board.js"),
            include_str!("../../web/page/js/chart.js"),
            include_str!("../../web/review/page.js"),
        );
        let Self::Html = self else { return String::new() };
        let script: String = MODULES.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
        format!("<script type=\"module\">\n{script}</script>\n")
    }

    fn render(self, filed: &FiledGame, review: &Review, notation: Notation) -> anyhow::Result<String> {
        let json = || {
            let mut object = review.to_json(&filed.record);
            object["file"] = json!(filed.file);
            object["game"] = json!(filed.number);
            object
        };
        Ok(match self {
            Self::Text => text::report(filed, review, notation).to_string(),
            Self::Json => format!("{}\n", json()),
            Self::Sgf => review.annotate(&filed.record).to_text(Format::Sgf)?,
            Self::Html => data_element("game", &json()),
        })
    }
}

/// JSON for the page's script. Without a `<`, no name or comment can close the element.
fn data_element(class: &str, data: &Value) -> String {
    let data = data.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"{class}\">{data}</script>\n")
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut outputs = self.outputs()?;
        let notation = self.notation.get();
        let bar = progress::bar(0, "positions");
        let is_counted = !bar.is_hidden() && self.files.iter().all(|path| path.is_file());
        let positions = |filed: &FiledGame| filed.record.moves().count() as u64 + 1;
        if is_counted {
            let games = preview_games(&self.files, self.options, self.notation.chosen, self.game);
            bar.set_length(games.map(|game| positions(&game)).sum());
        }
        let effort = Effort::new(self.time_ms, self.nodes, DEFAULT_TIME);
        let book = self.book.open()?;
        let examiner = Examiner::new(self.jobs.map(usize::from), &book, bar.clone())?;
        let job = interrupt::watch()?;
        let mut batch = Batch::default();
        outputs.iter_mut().try_for_each(|(form, output)| output.write(&form.header(notation)))?;
        for filed in read_games(&self.files, self.options, self.notation.chosen, self.game) {
            let reviewed = filed.and_then(|mut filed| {
                filed.record.info.procedure = self.opening_rule.or(filed.record.info.procedure);
                bar.inc_length(if is_counted { 0 } else { positions(&filed) });
                bar.set_message(filed.to_string());
                let review = Review::of(&filed.record, effort, &job, |positions| examiner.examine(positions));
                Ok((review.with_context(|| filed.to_string())?, filed))
            });
            // A game that the interrupt left without a review is no bad game.
            if reviewed.is_ok() || !job.must_stop() {
                bar.suspend(|| {
                    let Some((review, filed)) = batch.accept(reviewed) else { return Ok(()) };
                    outputs.iter_mut().try_for_each(|(form, out)| out.write(&form.render(&filed, &review, notation)?))
                })?;
            }
            if job.must_stop() {
                break;
            }
        }
        bar.finish_and_clear();
        outputs.iter_mut().try_for_each(|(form, output)| output.write(&form.footer()))?;
        let finished = batch.finish(outputs.into_iter().map(|(_, output)| output));
        if job.must_stop() {
            finished.context("interrupted")?;
            bail!("interrupted: what was finished has been written");
        }
        finished.and(book.finish())
    }

    fn outputs(&self) -> anyhow::Result<Vec<(Form, Output)>> {
        ensure!(self.sgf.is_none() || self.sgf != self.html, "--sgf and --html name the same file");
        let is_printed = [&self.sgf, &self.html].into_iter().flatten().any(|path| is_standard_stream(path));
        let report = (!is_printed).then(|| PathBuf::from("-"));
        check_outputs(&self.files, [&report, &self.sgf, &self.html, &self.book.path].into_iter().flatten())?;
        let mut outputs = Vec::new();
        for (form, path) in [(Form::Sgf, &self.sgf), (Form::Html, &self.html)] {
            if let Some(path) = path {
                ensure!(!(self.json && is_standard_stream(path)), "--json needs standard output to itself");
                outputs.push((form, Output::create(path, &self.files)?));
            }
        }
        if !is_printed {
            outputs.push((if self.json { Form::Json } else { Form::Text }, Output::Stdout));
        }
        Ok(outputs)
    }
}
