//! One conversation: commands answered in the order in which they came.

#[cfg_attr(not(feature = "book"), path = "session/no_book.rs")]
mod book;
mod openings;
mod solving;
mod supervising;
mod thinking;

use std::io::Write;
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::blocks::Blocks;
use super::command::{Command, Owner, Yixin};
use super::inbox::{Inbox, Request};
use super::output::Output;
use super::position::Position;
use super::refusal::Refusal;
use super::reply::Reply;
use super::reporter::Purpose;
use super::setting::{MAX_HASH_SIZE_LOG, Setting};
use super::settings::{DrawAfter, Settings};
use crate::engine::Engine;
use crate::opening::{balance_one, balance_two};
use crate::rules::{Outcome, Reason, Setup};
use crate::study::State;
use crate::types::{Move, Point, Size};

pub(super) struct Session<W> {
    inbox: Inbox,
    output: Output<W>,
    settings: Settings,
    blocks: Blocks,
    #[cfg_attr(not(feature = "book"), allow(dead_code))]
    shelf: book::Shelf,
    /// Absent until it is needed, while it is lent to a search, and after a fault.
    engine: Option<Engine>,
    /// The threads of searches that were given up. One that hangs, or panics without unwinding, never ends.
    abandoned: Vec<JoinHandle<()>>,
    /// How long a search may take to stop.
    patience: Duration,
    /// The longest that any search has been allowed, so that the table never shrinks with the clock.
    longest_search: Duration,
    size: Option<Size>,
    /// Absent while the board is empty, since the rule may not be known yet.
    position: Option<Position>,
    /// When the command being served was read or, if it had to wait for a search, when that ended.
    asked_at: Instant,
    /// Whether the engine has moved, and has not yet pondered the position out.
    may_ponder: bool,
}

impl<W: Write> Session<W> {
    pub fn new(inbox: Inbox, output: W) -> Self {
        Self {
            inbox,
            output: Output::new(output),
            settings: Settings::default(),
            blocks: Blocks::default(),
            shelf: book::Shelf::default(),
            engine: None,
            abandoned: Vec::new(),
            patience: supervising::PATIENCE,
            longest_search: Duration::ZERO,
            size: None,
            position: None,
            asked_at: Instant::now(),
            may_ponder: false,
        }
    }

    /// Serves commands until `END`, the end of input or a closed output.
    pub fn run(mut self) {
        while !self.output.is_closed() {
            self.ponder();
            let Some(Request { command, read_at }) = self.inbox.next() else { return };
            if command == Command::End {
                return;
            }
            self.asked_at = self.asked_at.max(read_at);
            if let Err(cause) = self.serve(command) {
                self.output.say(&Reply::Error(cause));
            }
        }
    }

    fn serve(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::StartWithSides(size) if self.settings.client.is_yixin_board => {
                self.start(Size::new(size.height(), size.width())?);
            }
            Command::Start(size) | Command::StartWithSides(size) => self.start(size),
            Command::Restart => {
                self.start(self.size()?);
                self.settings.timing.restart();
            }
            Command::Begin if self.position()?.game().ply() > 0 => return Err(Refusal::AlreadyBegun),
            Command::Begin | Command::Go => self.play_best(self.position()?, Purpose::Play)?,
            Command::Turn(played) => self.turn(played)?,
            Command::Board(stones) => {
                self.play_best(self.loose_stones(&stones)?, Purpose::Play)?;
                self.settings.captures = [0; 2];
            }
            Command::Play(played) => self.accept(self.position()?.after(played)?, &Reply::Move(played)),
            Command::Takeback(played) => self.accept(self.position()?.without(played)?, &Reply::Ok),
            Command::Position(moves) => {
                self.accept(Position::from_moves(self.settings.variant()?, self.size()?, moves)?, &Reply::Ok);
            }
            Command::Info(setting) => self.set(setting),
            Command::About => self.output.say(&Reply::About),
            Command::Stop | Command::End => self.may_ponder = false,
            Command::State => {
                let position = self.position()?;
                self.output.say(&Reply::json("STATE", &State::new(position.game(), position.outcome())));
            }
            Command::Options => {
                let list = self
                    .settings
                    .list(self.size)
                    .into_iter()
                    .map(|(key, value)| Reply::Message(format!("{key} {value}")));
                self.output.say_all(list.chain([Reply::Ok]));
            }
            Command::Solve(attack, goal) => self.solve(attack, goal)?,
            Command::Opening(step) => self.serve_opening(step)?,
            Command::Yixin(command) => self.serve_yixin(command)?,
            Command::Database(command) => self.serve_database(&command),
            Command::Ignored(remark) => self.output.say_all(remark.map(Reply::Message)),
            Command::Unknown(name) => self.output.say(&Reply::Unknown(name)),
            Command::Refused(cause) => return Err(cause),
        }
        Ok(())
    }

    fn serve_yixin(&mut self, command: Yixin) -> Result<(), Refusal> {
        self.settings.client.sent_yixin_command = true;
        match command {
            Yixin::ShowInfo => {
                self.settings.client.is_yixin_board = true;
                self.output.remark(format!("INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS));
                self.output.remark(format!("INFO MAX_HASH_SIZE {MAX_HASH_SIZE_LOG}"));
            }
            Yixin::Board(stones) => {
                self.position = Some(self.loose_stones(&stones)?);
                self.settings.captures = [0; 2];
            }
            Yixin::ShowForbidden => {
                let fouls = self.position()?.game().forbidden_points();
                self.output.say(&Reply::Forbidden(fouls.into_iter().map(|(point, _)| point).collect()));
            }
            Yixin::ClearTable => self.engine.iter_mut().for_each(Engine::clear),
            Yixin::BestLines(count) => self.play_best(self.position()?, Purpose::BestLines(count))?,
            Yixin::Defences => self.play_best(self.position()?, Purpose::Defences)?,
            Yixin::BalanceOne(target) => self.balance(move |engine, game, limits, control| {
                balance_one(engine, game, target, limits, control).map(|point| vec![point])
            })?,
            Yixin::BalanceTwo(target) => self.balance(move |engine, game, limits, control| {
                balance_two(engine, game, target, limits, control).map(Vec::from)
            })?,
            Yixin::Block(edit) => self.blocks.edit(edit)?,
        }
        Ok(())
    }

    fn set(&mut self, setting: Setting) {
        let settings = &mut self.settings;
        match setting {
            Setting::Time(time) => settings.timing.set(time),
            Setting::Rule(choice) => {
                settings.choose_rule(choice);
                self.output.say_all(settings.variant().err().map(|cause| Reply::Message(cause.to_string())));
            }
            Setting::GameType => settings.client.sent_game_type = true,
            Setting::Captures(pairs) => settings.captures = pairs,
            Setting::MaxMemory(bytes) => settings.max_memory = bytes,
            Setting::HashKibibytes(size) => settings.hash_kibibytes = size,
            Setting::MaxDepth(depth) => settings.max_depth = depth,
            Setting::MaxNodes(nodes) => settings.max_nodes = nodes,
            Setting::DrawAfter(moves) => settings.draw_after = DrawAfter::Set(moves),
            Setting::Threads(threads) => settings.threads = threads,
            Setting::Strength(strength) => settings.strength = strength,
            Setting::Detail(detail) => settings.detail = detail,
            Setting::Pondering(is_on) => settings.pondering = is_on,
            Setting::Weights(path) => self.load_weights(path),
            Setting::Book(path) => self.set_book(path.as_deref()),
            Setting::UseDatabase(is_on) => self.use_database(is_on),
            Setting::BookIsReadOnly(is_so) => settings.book_is_read_only = Some(is_so),
        }
    }

    fn load_weights(&mut self, path: PathBuf) {
        match self.engine.get_or_insert_default().load_weights(&path) {
            Ok(()) => self.settings.weights = Some(path),
            Err(error) => self.output.remark(format!("ignored weights {}: {error}", path.display())),
        }
    }

    fn start(&mut self, size: Size) {
        (self.size, self.position) = (Some(size), None);
        self.output.say(&Reply::Ok);
    }

    fn turn(&mut self, played: Move) -> Result<(), Refusal> {
        let mut position = self.position()?.after(played)?;
        // A manager that asks for a reply has let the foul pass, and would count an error as a lost game.
        if let Some(Outcome { reason: Reason::Foul(foul), .. }) = position.outcome() {
            position = position.overlooking_foul()?.undecided()?;
            self.output.remark(format!("{} is forbidden ({foul}); playing on", Reply::Move(played)));
        }
        self.play_best(position, Purpose::Play)
    }

    fn accept(&mut self, position: Position, reply: &Reply) {
        self.position = Some(position);
        self.output.say(reply);
    }

    fn size(&self) -> Result<Size, Refusal> {
        self.size.ok_or(Refusal::NoBoard)
    }

    /// A copy of the position, under the rule that is now set.
    fn position(&self) -> Result<Position, Refusal> {
        let (size, variant) = (self.size()?, self.settings.variant()?);
        self.position.as_ref().map_or_else(|| Position::new(variant, size, Setup::default()), |p| p.under(variant))
    }

    fn loose_stones(&self, stones: &[(Point, Owner)]) -> Result<Position, Refusal> {
        Position::from_stones(self.settings.variant()?, self.size()?, stones, self.settings.captures)
    }
}
