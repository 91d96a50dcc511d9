//! The whole screen: the board, a panel beside it and three lines below.

use crossterm::style::{ContentStyle, Stylize};

use super::canvas::{Canvas, faint, palette, plain};
use super::command::{Command, HELP, Humans};
use super::controller::{Controller, fouls};
use super::goban::{self, Goban};
use crate::rules::{CAPTURES_TO_WIN, Capture, Game};
use crate::types::{Colour, Move, Notation, Point};

const GUTTER: usize = 2;
/// The panel's width, at least and at most.
const PANEL_WIDTH: (usize, usize) = (26, 33);
/// On a small board the panel is still this tall, if the terminal allows.
const PANEL_HEIGHT: usize = 16;
const FOOTER_HEIGHT: usize = 3;
/// The columns of one entry in the move list: its number, and Black's and White's moves.
const ENTRY_WIDTH: usize = 15;
const FOOTER_WIDTH: usize = 78;

/// What the screen shows apart from the controller.
pub struct View {
    pub cursor: Point,
    pub typed: String,
    pub error: Option<String>,
    pub shows_help: bool,
    pub has_colours: bool,
}

impl View {
    pub fn draw(&self, controller: &Controller, width: usize, height: usize) -> Canvas {
        let mut canvas = Canvas::new(width, height);
        let game = &controller.session.shown_game();
        let (board_width, rows) = (goban::width(game.size()), game.size().height());
        // The least is the board, one row of letters and one line of text.
        let (least_width, least_height) = (board_width + GUTTER + PANEL_WIDTH.0, rows + 2);
        if width < least_width || height < least_height {
            canvas.write(0, 0, &format!("This board needs {least_width}x{least_height}."), plain());
            canvas.write(0, 1, "Enlarge the window, or press Ctrl-C.", plain());
            return canvas;
        }
        let body = (rows + 2).max(PANEL_HEIGHT).min(height - FOOTER_HEIGHT).max(rows + 1);
        let spare = height.saturating_sub(body + FOOTER_HEIGHT);
        let (top, gap) = (spare / 2, usize::from(spare > 0));
        let left = width.saturating_sub((board_width + GUTTER + PANEL_WIDTH.1).max(FOOTER_WIDTH)) / 2;

        let cursor =
            controller.session.stage().actor().filter(|_| !controller.session.awaits_engine()).map(|_| self.cursor);
        let first_row = top + usize::from(body > rows + 1);
        Goban { controller, game, cursor, has_colours: self.has_colours, left, top: first_row }.draw(&mut canvas);

        let panel_left = left + board_width + GUTTER;
        let panel_width = (width - panel_left).min(PANEL_WIDTH.1);
        let mut panel = Panel { canvas: &mut canvas, left: panel_left, width: panel_width, row: top, end: top + body };
        if self.shows_help {
            panel.help();
        } else {
            panel.heading(controller, game);
            panel.players(controller, game, self.has_colours);
            panel.evaluation(controller, self.has_colours);
            panel.fouls(game, controller.notation);
            panel.moves(game.moves(), controller.notation);
        }
        self.footer(&mut canvas, controller, left, top + body + gap, height);
        canvas
    }

    fn footer(&self, canvas: &mut Canvas, controller: &Controller, left: usize, row: usize, height: usize) {
        let (remark, style) = match &self.error {
            _ if !self.typed.is_empty() => (format!("> {}_", self.typed), plain().bold()),
            Some(error) => (error.clone(), plain().with(palette::WARNING)),
            None => (latest(&controller.notices, FOOTER_WIDTH), plain()),
        };
        let has_two_lines = row + 1 < height;
        if has_two_lines || (self.typed.is_empty() && self.error.is_none()) {
            canvas.write(left, row, &controller.status(), plain().bold());
        } else {
            canvas.write(left, row, &remark, style);
        }
        if remark.is_empty() && controller.session.stage().game.ply() < 2 && !controller.session.awaits_engine() {
            canvas.write(
                left,
                row + 1,
                "Click a point, use the arrows and Enter, or type a label such as h8.",
                faint(),
            );
        }
        let end = canvas.write(left, row + 1, &remark, style);
        if !self.typed.is_empty() {
            canvas.write(end + GUTTER, row + 1, "then Enter", faint());
        }

        let is_choosing =
            controller.session.stage().request().is_some_and(|(_, request)| controller.offers_swap(request));
        let sides = [("black", Command::Take(Humans::Black)), ("white", Command::Take(Humans::White))];
        let others = [
            ("undo", Command::Undo),
            ("hint", Command::Hint),
            ("- weaker", Command::Weaker),
            ("+ stronger", Command::Stronger),
            ("new", Command::New),
            ("quit", Command::Quit),
            ("? help", Command::Help),
        ];
        let mut column = left;
        let buttons = sides.map(|button| (button, is_choosing)).into_iter().chain(others.map(|button| (button, false)));
        for ((label, command), is_urged) in buttons {
            let (key, rest) = label.split_at(1);
            let (key_style, style) = if is_urged { (plain().reverse(), plain().reverse()) } else { (plain(), faint()) };
            let end = canvas.write(column, row + 2, key, key_style.bold());
            let end = canvas.write(end, row + 2, rest, style);
            canvas.add_button(row + 2, column..end, command);
            column = end + 3;
        }
    }
}

/// As many of the last sentences as fit on a line.
fn latest(notices: &[String], width: usize) -> String {
    let mut used = 0;
    let fitting = notices.iter().rev().take_while(|notice| {
        used += notice.len() + 1;
        used <= width
    });
    let count = fitting.count().max(1);
    notices[notices.len().saturating_sub(count)..].join(" ")
}

struct Panel<'a> {
    canvas: &'a mut Canvas,
    left: usize,
    width: usize,
    /// The next row to write, and the first that is not the panel's.
    row: usize,
    end: usize,
}

impl Panel<'_> {
    fn line(&mut self, parts: &[(&str, ContentStyle)]) {
        if self.row < self.end {
            parts.iter().fold(self.left, |column, &(text, style)| self.canvas.write(column, self.row, text, style));
            self.row += 1;
        }
    }

    fn help(&mut self) {
        self.line(&[("Type, then press Enter", plain().bold())]);
        self.line(&[]);
        for (words, effect) in HELP {
            self.line(&[(&format!("{words:<12}"), plain()), (effect, faint())]);
        }
    }

    fn heading(&mut self, controller: &Controller, game: &Game) {
        self.line(&[(game.rule().name(), plain().bold()), (&format!("  {}", game.size()), faint())]);
        self.line(&[(&controller.opening_name(), plain())]);
        self.line(&[]);
    }

    fn players(&mut self, controller: &Controller, game: &Game, has_colours: bool) {
        for colour in Colour::BOTH {
            let is_acting = controller.session.stage().actor() == Some(colour);
            let shown = controller.notation.shown(colour);
            let (symbol, ink) = goban::stone(shown, has_colours);
            let style = if is_acting { plain().bold() } else { plain() };
            let name = format!(" {shown}{} {}", if is_acting { '◂' } else { ' ' }, controller.seat_name(colour));
            self.line(&[(&format!(" {symbol} "), goban::on_wood(ink)), (&name, style)]);
            let pairs = game.captures(colour);
            let tally = match game.rule().capture() {
                Capture::None => continue,
                Capture::Remove => format!("    {pairs} of {CAPTURES_TO_WIN} pairs captured"),
                Capture::Flip => format!("    {pairs} {} flipped", if pairs == 1 { "pair" } else { "pairs" }),
            };
            self.line(&[(&tally, if pairs > 0 { plain() } else { faint() })]);
        }
        self.line(&[]);
    }

    fn evaluation(&mut self, controller: &Controller, has_colours: bool) {
        let is_wanted = controller.shows_evaluation && controller.session.stage().actor().is_some();
        let Some(evaluation) = controller.evaluation.as_ref().filter(|_| is_wanted) else {
            // Its rows stay reserved, so that nothing below them jumps.
            self.row = self.end.min(self.row + 3);
            return;
        };
        let notation = controller.notation;
        let black =
            (evaluation.score_for(notation.shown(Colour::Black)).win_rate() * self.width as f32).round() as usize;
        self.line(&[
            (&"█".repeat(black), plain().with(palette::BLACK_SHARE)),
            (&if has_colours { "█" } else { "░" }.repeat(self.width - black), plain().with(palette::WHITE_SHARE)),
        ]);
        let verdict = evaluation.describe(notation);
        let depth = format!("depth {}", evaluation.depth);
        let room = self.width.saturating_sub(verdict.len());
        self.line(&[(&verdict, plain()), (&format!("{depth:>room$}"), faint())]);
        // The expected play would be a hint that nobody asked for.
        let is_public =
            !controller.hinted_points().is_empty() || !Colour::BOTH.iter().any(|&c| controller.session.is_human(c));
        let shown = if is_public { evaluation.line.len().min(self.width / "a10 ".len()) } else { 0 };
        self.line(&[(&notation.labels(evaluation.line.iter().copied().take(shown)), faint())]);
    }

    fn fouls(&mut self, game: &Game, notation: Notation) {
        let fouls = fouls(game, notation);
        for foul in &fouls {
            self.line(&[(&format!("{} ", goban::FORBIDDEN), plain().with(palette::WARNING)), (foul, plain())]);
        }
        if !fouls.is_empty() {
            self.line(&[]);
        }
    }

    /// The latest moves, two to an entry, in as many columns as fit.
    fn moves(&mut self, moves: &[Move], notation: Notation) {
        let (rows, columns) = (self.end - self.row, self.width / ENTRY_WIDTH);
        let hidden = moves.len().div_ceil(2).saturating_sub(rows * columns);
        for (place, (index, pair)) in moves.chunks(2).enumerate().skip(hidden).enumerate() {
            let (column, row) = (self.left + place / rows * (ENTRY_WIDTH + 1), self.row + place % rows);
            let column = self.canvas.write(column, row, &format!("{:>3} ", 2 * index + 1), faint());
            let labels = pair.iter().map(|&played| format!("{:<5}", notation.label(played)));
            labels.fold(column, |column, label| self.canvas.write(column, row, &label, plain()));
        }
    }
}
