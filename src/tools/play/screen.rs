//! The full-screen board: keys, the mouse, and a terminal that is always put back as it was.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::{cursor, execute, style, terminal};

use super::canvas::Canvas;
use super::command::Command;
use super::controller::Controller;
use super::view::View;
use crate::types::{Move, Point};

/// How long to wait for a key before looking at the engine again.
const TICK: Duration = Duration::from_millis(40);
/// The engine waits this long after a move, so that the eye can follow each one.
const PAUSE: Duration = Duration::from_millis(250);
const LONGEST_INPUT: usize = 60;

/// Whether the terminal has yet to be restored. A panic on any thread does it, so that its message can be read.
static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report_panic(panic);
        }));
        terminal::enable_raw_mode()?;
        IS_TAKEN_OVER.store(true, Relaxed);
        let guard = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap)?;
        execute!(io::stdout(), event::EnableMouseCapture, cursor::Hide)?;
        Ok(guard)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn restore_terminal() {
    if IS_TAKEN_OVER.swap(false, Relaxed) {
        // If these fail the terminal has gone, and there is nobody to tell.
        let _ = execute!(io::stdout(), event::DisableMouseCapture, cursor::Show);
        let _ = execute!(io::stdout(), terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

pub fn run(controller: &mut Controller) -> anyhow::Result<()> {
    let terminated = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&terminated))?;
    }
    let _full_screen = FullScreen::enter()?;
    let mut screen = Screen::new(controller, !style::Colored::ansi_color_disabled());
    let (mut ply, mut last_move_at) = (0, Instant::now());
    while !terminated.load(Relaxed) {
        let (width, height) = terminal::size()?;
        let before = screen.draw(width.into(), height.into());
        screen.canvas.paint_over(&before, &mut io::stdout())?;

        let mut patience = TICK;
        while event::poll(patience)? {
            if screen.handle(&event::read()?).is_break() {
                return Ok(());
            }
            patience = Duration::ZERO;
        }
        if screen.controller.session.stage().game.ply() != ply {
            (ply, last_move_at) = (screen.controller.session.stage().game.ply(), Instant::now());
        }
        if !screen.controller.session.awaits_engine() || last_move_at.elapsed() >= PAUSE {
            screen.think()?;
        }
    }
    Ok(())
}

pub struct Screen<'a> {
    pub controller: &'a mut Controller,
    pub canvas: Canvas,
    view: View,
}

impl<'a> Screen<'a> {
    pub fn new(controller: &'a mut Controller, has_colours: bool) -> Self {
        let cursor = controller.session.stage().game.size().centre();
        let view = View { cursor, typed: String::new(), error: None, shows_help: false, has_colours };
        Self { controller, canvas: Canvas::default(), view }
    }

    /// Draws the canvas anew, and returns the old one.
    pub fn draw(&mut self, width: usize, height: usize) -> Canvas {
        std::mem::replace(&mut self.canvas, self.view.draw(self.controller, width, height))
    }

    fn think(&mut self) -> anyhow::Result<()> {
        let (had_hint, was_awaited) = (!self.controller.hinted_points().is_empty(), self.controller.is_awaited());
        self.controller.think(Duration::ZERO)?;
        if !had_hint {
            self.point_at_hint();
        }
        if was_awaited && !self.controller.is_awaited() {
            self.view.error = None;
        }
        Ok(())
    }

    /// Enter then plays the hint.
    fn point_at_hint(&mut self) {
        self.view.cursor = self.controller.hinted_points().first().copied().unwrap_or(self.view.cursor);
    }

    pub fn handle(&mut self, event: &Event) -> ControlFlow<()> {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.press(key),
            Event::Mouse(mouse) => {
                let Some(command) = self.canvas.button_at(mouse.column.into(), mouse.row.into()).cloned() else {
                    return Continue(());
                };
                self.follow(&command);
                if mouse.kind == MouseEventKind::Down(MouseButton::Left) {
                    return self.submit(Ok(command));
                }
            }
            // What the terminal now shows is unknown, so every row is painted again.
            Event::Resize(..) => self.canvas = Canvas::default(),
            _ => {}
        }
        Continue(())
    }

    fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        let is_typing = !self.view.typed.is_empty();
        self.view.error = None;
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Char('c' | 'd'), true) => return Break(()),
            (KeyCode::Char('z'), true) => return self.submit(Ok(Command::Undo)),
            (KeyCode::Char('l'), true) => self.canvas = Canvas::default(),
            // A line feed arrives as Ctrl-J.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) if is_typing => {
                return self.submit(Command::parse(&self.view.typed, self.controller.notation));
            }
            (KeyCode::Enter | KeyCode::Char(' '), _) if !is_typing => {
                return self.submit(Ok(Command::Play(vec![self.view.cursor.into()])));
            }
            (KeyCode::Char(symbol @ ('+' | '-' | '?')), _) if !is_typing => {
                return self.submit(Command::parse(&symbol.to_string(), self.controller.notation));
            }
            (KeyCode::Char(symbol @ ' '..='~'), false) if self.view.typed.len() < LONGEST_INPUT => {
                self.view.typed.push(symbol);
                if let Ok(command) = Command::parse(&self.view.typed, self.controller.notation) {
                    self.follow(&command);
                }
            }
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(self.view.typed.pop()),
            (KeyCode::Esc, _) => (self.view.typed, self.view.shows_help) = (String::new(), false),
            (KeyCode::Left, _) => self.step(-1, 0),
            (KeyCode::Right, _) => self.step(1, 0),
            (KeyCode::Down, _) => self.step(0, -1),
            (KeyCode::Up, _) => self.step(0, 1),
            _ => {}
        }
        Continue(())
    }

    fn step(&mut self, right: isize, up: isize) {
        let cursor = self.view.cursor;
        self.view.typed.clear();
        self.point_at(Point::new(cursor.x().saturating_add_signed(right), cursor.y().saturating_add_signed(up)));
    }

    /// Shows which point a command would play.
    fn follow(&mut self, command: &Command) {
        if let Command::Play(moves) = command {
            self.point_at(moves.last().copied().and_then(Move::point));
        }
    }

    fn point_at(&mut self, point: Option<Point>) {
        let size = self.controller.session.stage().game.size();
        self.view.cursor = point.filter(|&point| size.contains(point)).unwrap_or(self.view.cursor);
    }

    fn submit(&mut self, command: anyhow::Result<Command>) -> ControlFlow<()> {
        if matches!(command, Ok(Command::Quit)) {
            return Break(());
        }
        let is_hint = matches!(command, Ok(Command::Hint));
        self.view.typed.clear();
        self.view.shows_help = matches!(command, Ok(Command::Help)) && !self.view.shows_help;
        self.view.error =
            command.and_then(|command| self.controller.obey(command)).err().map(|error| format!("{error:#}"));
        if is_hint {
            self.point_at_hint();
        }
        Continue(())
    }
}
