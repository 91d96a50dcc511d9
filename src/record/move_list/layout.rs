//! Where one game of a move list ends and the next begins.
//!
//! The layout is settled for a whole run of lines at once, so that no single line can split a game or join two.

use std::collections::VecDeque;

use super::rows::{Row, RowKind, number_of};
use crate::rules::{Game, Rule};
use crate::types::{Point, Size, TokenKind};

/// A line of this many moves is long enough to have been wrapped.
const LONG_LINE: usize = 8;
/// Wrapped lines differ in length by no more than this.
const RAGGED_CHARACTERS: usize = 8;
/// A move this near to a stone looks like part of the same game.
const NEAR: usize = 2;
/// After a number, these mark the second move of a pair.
const SECOND_HALF: [&str; 3] = ["..", ". ..", "…"];

const SIDE_BY_SIDE: &str = "each number comes twice, so these may be two games side by side: \
    put one below the other, or number each pair once";
const AFTER_NUMBERS: &str = "this line has no move number, so it may go on with the game above or begin another: \
    number its moves, or put a blank line before it";
const GAP_IN_COLUMN: &str = "the column may go on here or begin another game: \
    close the gap above, or end each game with its result, which may be *";
const ONE_OR_SEVERAL: &str = "these lines may be one game or a game each: \
    number the moves or end the game with its result, which may be *, or else put blank lines between the games";
const READ_AS_ONE: &str = "the lines from here were read as one game: if each is a game, put blank lines between them";
const READ_AS_SEVERAL: &str = "each line from here was read as a game: if they are one, number its moves";

type Rows = VecDeque<Row>;

/// The rows that make the next game.
#[derive(Default)]
pub struct Extent {
    pub rows: usize,
    /// The line at which two readings remain, and what they are.
    pub doubt: Option<(usize, &'static str)>,
    pub warning: Option<&'static str>,
    /// Whether its one number is the game's, and not a move's.
    pub has_game_number: bool,
}

impl Extent {
    fn of(rows: usize) -> Self {
        Self { rows, ..Self::default() }
    }
}

/// What has been settled so far.
#[derive(Default)]
pub struct Layout {
    numbers_count_games: Option<bool>,
    /// Whether the present run of lines has a game on each.
    pub has_game_a_line: bool,
}

impl Layout {
    /// The first row holds moves. `title` is the text just above it.
    pub fn next_game(&mut self, rows: &Rows, rule: Rule, title: &str) -> Extent {
        let first = &rows[0];
        if *self.numbers_count_games.get_or_insert_with(|| numbers_count_games(rows)) && first.numbers().count() <= 1 {
            let doubt = first.leading_number().is_none().then_some((first.line.number, AFTER_NUMBERS));
            return Extent { doubt, has_game_number: true, ..Extent::of(1) };
        }
        let (mut extent, mut has_game_a_line) = (Extent::of(1), self.has_game_a_line);
        if !first.is_numbered() && !has_game_a_line {
            let run = run_length(rows, 0, false);
            extent = if moves_in(rows, 0..run).all(|row| row.moves == 1) {
                column(rows, rule, title)
            } else {
                unnumbered(rows, run, rule)
            };
            has_game_a_line = extent.rows < run;
        }
        let next = next_moves(rows, extent.rows, false).map(|index| &rows[index]);
        if first.is_numbered() || next.is_some_and(|row| row.is_numbered() && !restarts(row, 1)) {
            (extent, has_game_a_line) = (numbered(rows, rule), false);
        }
        self.has_game_a_line = has_game_a_line && next.is_some_and(|row| row.is_bare() && !row.line.follows_blank);
        if has_game_a_line && first.moves == 1 && next.is_some_and(|row| row.moves == 1) {
            extent.warning = Some(READ_AS_SEVERAL);
        }
        extent
    }
}

/// As in a list of puzzles, where a number is followed by more than a pair of moves.
fn numbers_count_games(rows: &Rows) -> bool {
    let first = rows[0].leading_number().unwrap_or_default();
    moves_in(rows, 0..rows.len()).enumerate().all(|(index, row)| {
        row.moves > 2 && row.numbers().count() == 1 && row.leading_number() == first.checked_add(index)
    })
}

fn moves_in(rows: &Rows, range: std::ops::Range<usize>) -> impl Iterator<Item = &Row> + Clone {
    rows.range(range).filter(|row| row.kind == RowKind::Moves)
}

/// The next row of moves that could go on with the game that has this many rows.
fn next_moves(rows: &Rows, end: usize, past_text: bool) -> Option<usize> {
    let is_passed = |row: &Row| row.kind == RowKind::Comment || past_text && row.kind == RowKind::Text;
    let index = (end..rows.len()).find(|&index| !is_passed(&rows[index]))?;
    let row = &rows[index];
    (!rows[end - 1].closes() && row.kind == RowKind::Moves && row.title_length == 0).then_some(index)
}

/// The end of the unnumbered rows that follow one another from `start`.
fn run_length(rows: &Rows, start: usize, is_double_spaced: bool) -> usize {
    let goes_on = |&index: &usize| {
        let row = &rows[index];
        row.is_bare() && (!row.line.follows_blank || is_double_spaced && row.moves == 1)
    };
    let mut end = start + 1;
    while let Some(index) = next_moves(rows, end, false).filter(goes_on) {
        end = index + 1;
    }
    end
}

fn is_closed(rows: &Rows, end: usize) -> bool {
    rows[end - 1].closes() || rows.get(end).is_some_and(|row| row.kind == RowKind::Ending)
}

/// Whether the rows from `start` to `end` cannot go on with those before, because they play on their stones.
fn repeats(rows: &Rows, start: usize, end: usize, rule: Rule) -> bool {
    // A captured stone frees its point, but no game goes on with its own first move in a new block.
    let compared = if rule.has_captures() { 1 } else { Size::MAX_AREA };
    let points = |range| moves_in(rows, range).flat_map(Row::points).take(compared);
    let earlier: Vec<Point> = points(0..start).collect();
    points(start..end).any(|point| earlier.contains(&point))
}

/// Whether a row begins with the number that the game began with.
fn restarts(row: &Row, first_number: usize) -> bool {
    let after_digits = row.line.text.trim_start_matches(char::is_numeric);
    let is_second_half = SECOND_HALF.iter().any(|dots| after_digits.starts_with(dots));
    row.leading_number().is_some_and(|number| number <= first_number.min(1)) && !is_second_half
}

fn numbered(rows: &Rows, rule: Rule) -> Extent {
    let first_number = rows[0].leading_number().unwrap_or(1);
    let (mut end, mut scanned) = (1, 1);
    // The numbers after them show whether unnumbered lines belong.
    while let Some(index) = next_moves(rows, scanned, true).filter(|&index| !restarts(&rows[index], first_number)) {
        scanned = index + 1;
        if rows[index].is_numbered() {
            end = scanned;
        }
    }
    let tokens = || moves_in(rows, 0..end).flat_map(|row| &row.tokens);
    let numbers = tokens().filter_map(number_of).count();
    let (moves, mut since_number) = tokens().fold((0, 0), |(moves, since), token| match token.kind {
        TokenKind::Move(_) => (moves + 1, since + 1),
        TokenKind::Number { .. } => (moves, 0),
        _ => (moves, since),
    });
    let per_number = if numbers > 1 && moves - since_number < numbers { 1 } else { 2 };
    let next_number = tokens()
        .filter_map(number_of)
        .max()
        .map(|value| TokenKind::Number { value: value.saturating_add(1), is_bare: false });
    let is_doubled = matches!(rows[0].numbers().take(2).collect::<Vec<_>>()[..], [first, second] if first == second)
        && !SECOND_HALF.iter().any(|dots| rows[0].line.text.contains(dots));
    let mut doubt = (end > 1 && is_doubled).then_some((rows[0].line.number, SIDE_BY_SIDE));
    while let Some(index) = next_moves(rows, end, false).filter(|&index| index < scanned) {
        let row = &rows[index];
        since_number += row.moves;
        let is_too_long = since_number > per_number;
        if is_too_long && row.line.follows_blank || repeats(rows, index, index + 1, rule) {
            break;
        }
        doubt = doubt.or(is_too_long.then_some((row.line.number, AFTER_NUMBERS)));
        end = index + 1;
    }
    // Text under the next number is a misspelt move.
    let is_misspelt = |row: &Row| row.kind == RowKind::Text && Some(&row.tokens[0].kind) == next_number.as_ref();
    if !rows[end - 1].closes() && rows.get(end).is_some_and(is_misspelt) {
        doubt = doubt.or(Some((rows[end].line.number, "this line has the next number, but its moves cannot be read")));
        end += 1;
    }
    Extent { doubt, ..Extent::of(end) }
}

/// One move a line.
fn column(rows: &Rows, rule: Rule, title: &str) -> Extent {
    let is_double_spaced = moves_in(rows, 1..run_length(rows, 0, true)).all(|row| row.line.follows_blank);
    let mut extent = Extent::of(run_length(rows, 0, is_double_spaced));
    while let Some(start) = next_moves(rows, extent.rows, true).filter(|&at| rows[at].is_bare() && rows[at].moves == 1)
    {
        let end = run_length(rows, start, is_double_spaced);
        let text = rows.range(extent.rows..start).find(|row| row.kind == RowKind::Text);
        let first_word = |text: &str| text.split(|c: char| !c.is_alphabetic()).next().map(str::to_owned);
        let is_title = |row: &Row| {
            row.line.follows_blank && !is_double_spaced
                || !title.is_empty() && first_word(&row.line.text) == first_word(title)
        };
        if text.is_some_and(is_title) || repeats(rows, start, end, rule) {
            break;
        }
        // One result for both parts makes them one game.
        if text.is_some() || !is_closed(rows, end) {
            extent.doubt = extent.doubt.or(Some((rows[start].line.number, GAP_IN_COLUMN)));
        }
        extent.rows = end;
    }
    extent
}

/// Lines of several moves are a game each, unless they also make one game, and look as if they were meant to.
fn unnumbered(rows: &Rows, run: usize, rule: Rule) -> Extent {
    let Some((game, is_connected)) = (run > 1).then(|| joined(rows, run, rule)).flatten() else { return Extent::of(1) };
    let lines: Vec<&Row> = moves_in(rows, 0..run).collect();
    let (first, last) = (lines[0], lines[lines.len() - 1]);
    let width = |row: &Row| row.line.text.chars().count();
    let is_long = first.moves >= LONG_LINE;
    let is_full =
        |row: &&Row| row.moves == first.moves || is_long && width(row).abs_diff(width(first)) <= RAGGED_CHARACTERS;
    let is_wrapped = lines[..lines.len() - 1].iter().all(is_full) && (last.moves <= first.moves || is_full(&last));
    let is_strong = is_long || lines.len() > 2;
    // Filotto writes a game a line in these two ways, and has to read them back.
    let is_own = first.line.text.starts_with(char::is_numeric) || first.line.text.chars().all(char::is_alphanumeric);
    let opens_on_centre = first.points().next().is_some_and(|point| matches!((point.x(), point.y()), (7, 7) | (9, 9)));
    let is_broken_column = 2 * lines.iter().filter(|row| row.moves == 1).count() > lines.len();

    let one = Extent::of(run);
    let unclear = Extent { doubt: Some((first.line.number, ONE_OR_SEVERAL)), ..Extent::of(run) };
    let has_one_end = is_closed(rows, run) || game.outcome().is_some();
    if has_one_end && (is_broken_column || is_wrapped && (is_strong || is_connected)) {
        one
    } else if is_wrapped && !is_own && is_long && is_connected {
        Extent { warning: Some(READ_AS_ONE), ..one }
    } else if is_broken_column || is_wrapped && !is_own && (is_strong && is_connected || is_long && opens_on_centre) {
        unclear
    } else {
        Extent { warning: (is_connected || is_wrapped && is_long).then_some(READ_AS_SEVERAL), ..Extent::of(1) }
    }
}

/// The game that the rows make together, if they do, and whether each of them begins near a stone.
fn joined(rows: &Rows, run: usize, rule: Rule) -> Option<(Game, bool)> {
    let mut game = Game::new(rule.family(), Size::LARGEST).ok()?;
    let mut is_connected = true;
    for row in moves_in(rows, 0..run) {
        let mut stones = game.moves().iter().filter_map(|played| played.point());
        let is_near = |first: Point| stones.any(|stone| stone.distance(first) <= NEAR);
        is_connected &= game.moves().is_empty() || row.points().next().is_some_and(is_near);
        for token in &row.tokens {
            if let TokenKind::Move(played) = token.kind {
                game.play(played).ok()?;
            }
        }
    }
    Some((game, is_connected))
}
