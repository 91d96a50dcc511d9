//! What every format's reader makes: a record whose rule and size are yet to be settled and whose moves are unchecked.

use std::fmt::Display;
use std::io;

use super::{GameResult, NodeId, Record, plain};
use crate::rules::{Game, IllegalMove, Reason, ReplayError, Rule, SetupError};
use crate::types::{Move, Notation, Size, SizeError};

/// The most moves in one game, its variations included.
const MAX_MOVES: usize = 1_000_000;
/// The rules tried, in order, for a game whose file names none. Renju is tried only on its own board.
const LIKELY_RULES: [Rule; 4] = [Rule::Renju, Rule::Freestyle, Rule::Standard, Rule::Caro];

/// The reader of one format.
pub(super) trait Source {
    /// Fills in the next game, and says whether there was one. After a fault in a game, it is at the one after.
    fn read_game(&mut self, draft: &mut Draft) -> Result<bool, Fault>;
}

/// What is wrong, and on which line.
#[derive(Debug)]
pub(super) struct Fault {
    pub line: usize,
    pub cause: String,
    /// Whether nothing more can be read.
    pub ends_file: bool,
}

impl Fault {
    pub fn in_game(line: usize, cause: impl Display) -> Self {
        Self { line, cause: plain(&cause.to_string()), ends_file: false }
    }

    pub fn in_file(line: usize, cause: impl Display) -> Self {
        Self { ends_file: true, ..Self::in_game(line, cause) }
    }

    /// For `map_err` on a read at this line.
    pub fn unreadable(line: usize) -> impl Fn(io::Error) -> Self {
        move |error| Self::in_file(line, error)
    }
}

/// The start of some text, in quotes, for a message.
pub(super) fn quoted(text: &str) -> String {
    const CHARACTERS: usize = 24;
    format!("{:?}", text.chars().take(CHARACTERS).collect::<String>())
}

pub(super) struct Draft {
    pub record: Record,
    /// Where the game begins.
    pub line: usize,
    /// How the labels of a move list are to be read, if the user has said.
    pub notation: Option<Notation>,
    /// What the user should know of a game that can be read all the same, and the line of each.
    pub warnings: Vec<(usize, String)>,
    /// The rules that the user or the file allows, likeliest first.
    rules: Vec<Rule>,
    size: Option<Size>,
    main_line_end: NodeId,
    /// Where each move of the main line is.
    move_lines: Vec<usize>,
}

impl Draft {
    /// A rule or a size given here overrides the file's.
    pub fn new(rule: Option<Rule>, size: Option<Size>, notation: Option<Notation>) -> Self {
        let record = Record::new(Rule::Renju, Size::FIFTEEN);
        let rules = rule.into_iter().collect();
        Self {
            record,
            line: 1,
            notation,
            warnings: Vec::new(),
            rules,
            size,
            main_line_end: NodeId::ROOT,
            move_lines: Vec::new(),
        }
    }

    pub fn has_rule(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn is_pente(&self) -> bool {
        self.rules.first().is_some_and(|rule| rule.family() == Rule::Pente)
    }

    pub fn state_rules(&mut self, rules: impl IntoIterator<Item = Rule>) {
        if !self.has_rule() {
            self.rules.extend(rules);
        }
    }

    pub fn state_size(&mut self, line: usize, size: Result<Size, SizeError>) -> Result<(), Fault> {
        if self.size.is_none() {
            self.size = Some(size.map_err(|cause| Fault::in_game(line, cause))?);
        }
        Ok(())
    }

    pub fn size(&self) -> Size {
        self.size.or(self.rules.first().map(|rule| rule.usual_size())).unwrap_or(Size::FIFTEEN)
    }

    pub fn main_line_end(&self) -> NodeId {
        self.main_line_end
    }

    /// The number of the main line's next move.
    pub fn next_number(&self) -> usize {
        self.move_lines.len() + 1
    }

    /// Adds a move to the main line.
    pub fn push(&mut self, line: usize, played: Move) -> Result<NodeId, Fault> {
        self.add(self.main_line_end, line, played)
    }

    pub fn add(&mut self, parent: NodeId, line: usize, played: Move) -> Result<NodeId, Fault> {
        if self.record.tree.len() > MAX_MOVES {
            return Err(Fault::in_game(line, format!("too many moves: the limit is {MAX_MOVES} a game")));
        }
        let id = self.record.add_line(parent, [played]);
        if parent == self.main_line_end {
            self.main_line_end = id;
            self.move_lines.push(line);
        }
        Ok(id)
    }

    /// The record under the first rule that makes a game of its main line.
    pub fn finish(mut self) -> Result<Record, Fault> {
        let size = self.size();
        self.record.size = size;
        self.record.rule_is_assumed = !self.has_rule();
        self.state_rules(LIKELY_RULES.into_iter().filter(|rule| !rule.has_fouls() || size == rule.usual_size()));
        let mut fault = None;
        for &rule in &self.rules {
            self.record.rule = rule;
            match self.record.game() {
                Ok(game) if self.record.rule_is_assumed && self.black_won_by_a_foul(&game) => {}
                Ok(_) => return Ok(self.record),
                Err(error) => fault = Some(self.explain(&error)),
            }
        }
        fault.map_or(Ok(self.record), Err)
    }

    /// Such a game cannot have been Renju.
    fn black_won_by_a_foul(&self, game: &Game) -> bool {
        let ends_in_foul = game.outcome().is_some_and(|outcome| matches!(outcome.reason, Reason::Foul(_)));
        ends_in_foul && self.record.info.result == Some(GameResult::Black)
    }

    fn explain(&self, error: &ReplayError) -> Fault {
        let (line, cause) = match *error {
            ReplayError::Move { number, cause, .. } => (self.move_lines[number - 1], Some(cause)),
            ReplayError::Setup(SetupError::Stone(_, cause)) => (self.line, Some(cause)),
            ReplayError::Setup(_) => (self.line, None),
        };
        let record = &self.record;
        let hint = match cause {
            Some(IllegalMove::OffBoard) if self.size.is_none() => {
                format!(" (no size is given, so {} was assumed)", record.size)
            }
            Some(IllegalMove::Occupied) if record.rule_is_assumed => {
                " (no rule is given, so one without captures was assumed)".to_owned()
            }
            Some(IllegalMove::GameOver) if !record.rule_is_assumed => format!(" (under {})", record.rule),
            _ => String::new(),
        };
        Fault::in_game(line, format!("{error}{hint}"))
    }
}

/// The rule that a file means by a name of ours, a Gomocup number, or the name of a Renju opening rule.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    const WORDS: [(&str, Rule); 7] = [
        ("free", Rule::Freestyle),
        ("gomoku", Rule::Standard),
        ("renju", Rule::Renju),
        ("rif", Rule::Renju),
        ("yamaguchi", Rule::Renju),
        ("soos", Rule::Renju),
        ("taraguchi", Rule::Renju),
    ];
    let name = name.trim().to_lowercase();
    let numbered = |code| Rule::ALL.iter().copied().find(|rule| rule.gomocup_code() == Some(code));
    let described = || WORDS.into_iter().find(|(word, _)| name.contains(word)).map(|(_, rule)| rule);
    name.parse().ok().or_else(|| name.parse().ok().and_then(numbered)).or_else(described)
}
