//! What every format's reader makes: a record whose rule and size are yet to be settled and whose moves are unchecked.

use std::cmp::Ordering;
use std::fmt::Display;
use std::io;

use super::game_record::PENTE_VARIANTS;
use super::{BoardEdit, GameResult, NodeId, Record, plain};
use crate::opening::Procedure;
use crate::rules::{Game, IllegalMove, Outcome, Reason, ReplayError, Rule, SetupError};
use crate::types::{Move, Notation, Size, SizeError};

/// The most moves in one game, its variations included.
pub(super) const MAX_MOVES: usize = 1_000_000;
/// The most warnings about one game.
const MAX_WARNINGS: usize = 100;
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

    pub fn another_format(line: usize) -> Self {
        Self::in_file(line, "a game in another format begins here: put it in a file of its own")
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
    /// Whether a win on the board outranks whatever result the record has.
    pub board_gives_result: bool,
    /// Whether the main line is only the first of many, which the file's own program never checked.
    pub is_library: bool,
    /// The last line, if nothing shows that the game was meant to end there.
    pub may_be_cut_off: Option<usize>,
    /// The rules that the user or the file allows, likeliest first.
    rules: Vec<Rule>,
    size: Option<Size>,
    main_line_end: NodeId,
    /// Where each move of the main line is, since it last set up stones.
    move_lines: Vec<usize>,
    /// The points of every edit, which count as moves.
    edited_points: usize,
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
            board_gives_result: false,
            is_library: false,
            may_be_cut_off: None,
            edited_points: 0,
            rules,
            size,
            main_line_end: NodeId::ROOT,
            move_lines: Vec::new(),
        }
    }

    pub fn has_rule(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn rule(&self) -> Option<Rule> {
        self.rules.first().copied()
    }

    pub fn warn(&mut self, line: usize, cause: impl Display) {
        match self.warnings.len().cmp(&MAX_WARNINGS) {
            Ordering::Less => self.warnings.push((line, plain(&cause.to_string()))),
            Ordering::Equal => self.warnings.push((line, "further warnings about this game are not shown".to_owned())),
            Ordering::Greater => {}
        }
    }

    /// Adds to the comment on the main line's last move.
    pub fn remark(&mut self, text: &str) {
        self.record.node_mut(self.main_line_end).remark(text.trim());
    }

    pub fn state_rules(&mut self, rules: impl IntoIterator<Item = Rule>) {
        if !self.has_rule() {
            self.rules.extend(rules);
        }
    }

    /// Takes note of the opening procedure in a game's name, and of the rule if it is a variant of Pente.
    pub fn state_variant(&mut self, name: &str) {
        let name = name.trim().to_lowercase();
        if let Some((_, procedure)) =
            PENTE_VARIANTS.into_iter().find(|(variant, _)| name.ends_with(&variant.to_lowercase()))
        {
            self.record.info.procedure = Some(procedure);
            self.state_rules([Rule::Pente]);
        } else {
            self.record.info.procedure = procedure_named(&name);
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
        self.check_length(line)?;
        let id = self.record.add_line(parent, [played]);
        if parent == self.main_line_end {
            self.main_line_end = id;
            self.move_lines.push(line);
        }
        Ok(id)
    }

    pub fn add_edit(&mut self, parent: NodeId, line: usize, edit: BoardEdit) -> Result<NodeId, Fault> {
        self.edited_points += edit.points.len();
        self.check_length(line)?;
        let id = self.record.add_edit(parent, edit);
        if parent == self.main_line_end {
            self.main_line_end = id;
            self.move_lines.clear();
        }
        Ok(id)
    }

    pub fn check_length(&self, line: usize) -> Result<(), Fault> {
        if self.record.tree.len() + self.edited_points > MAX_MOVES {
            return Err(Fault::in_game(line, format!("too many moves: the limit is {MAX_MOVES} a game")));
        }
        Ok(())
    }

    /// Gives the record the first rule that makes a game of its main line.
    pub fn settle(&mut self) -> Result<(), Fault> {
        let size = self.size();
        self.record.size = size;
        self.record.rule_is_assumed = !self.has_rule();
        self.state_rules(LIKELY_RULES.into_iter().filter(|rule| !rule.has_fouls() || size == rule.usual_size()));
        let mut fault = None;
        let rules = std::mem::take(&mut self.rules);
        for &rule in &rules {
            self.record.rule = rule;
            match self.record.game() {
                Ok(game) if self.record.rule_is_assumed && self.black_won_by_a_foul(&game) => {}
                Ok(game) => {
                    self.read_board(&game);
                    return Ok(());
                }
                Err(error) => fault = Some(self.explain(&error)),
            }
        }
        match fault {
            Some(fault) if self.is_library => {
                self.record.rule = rules[0];
                self.mend_main_line(fault)
            }
            fault => fault.map_or(Ok(()), Err),
        }
    }

    /// Makes the first line that is a game to its end the main one. If there is none, the first is cut short.
    fn mend_main_line(&mut self, fault: Fault) -> Result<(), Fault> {
        let record = &mut self.record;
        let (mut first_end, mut last_sound) = (None, None);
        let mut has_failed = false;
        record.replay(|id, game| {
            has_failed |= game.is_err();
            last_sound = if has_failed { last_sound } else { Some(id) };
            first_end = first_end.or((game.is_ok() && record.node(id).children().is_empty()).then_some(id));
        });
        let Some(last_sound) = last_sound else { return Err(fault) };
        let remedy = if let Some(end) = first_end {
            record.promote(end);
            "another line was made the main one".to_owned()
        } else {
            let before = record.nodes().count();
            record.node_mut(last_sound).children.clear();
            format!("no line is a game to its end, so {} moves were left out", before - record.nodes().count())
        };
        self.warn(fault.line, format!("{}: {remedy}", fault.cause));
        Ok(())
    }

    fn read_board(&mut self, game: &Game) {
        // Under a rule that is only assumed, a foul may have been a good move.
        let is_certain =
            |outcome: &Outcome| !(self.record.rule_is_assumed && matches!(outcome.reason, Reason::Foul(_)));
        match (game.outcome().filter(is_certain), self.may_be_cut_off) {
            (Some(outcome), _) if self.board_gives_result => {
                self.record.info.result = Some(GameResult::won_by(outcome.winner));
            }
            (None, Some(line)) => self.warn(line, "the file stops before the game is over, and may have been cut off"),
            _ => {}
        }
    }

    /// Such a game cannot have been Renju.
    fn black_won_by_a_foul(&self, game: &Game) -> bool {
        let ends_in_foul = game.outcome().is_some_and(|outcome| matches!(outcome.reason, Reason::Foul(_)));
        ends_in_foul && self.record.info.result == Some(GameResult::Black)
    }

    fn explain(&self, error: &ReplayError) -> Fault {
        let (line, cause) = match *error {
            ReplayError::Move { number, cause, .. } => {
                let is_after_setup = self.record.game_at(self.record.start()).is_ok();
                (
                    self.move_lines.get(number - 1).filter(|_| is_after_setup).map_or(self.line, |&line| line),
                    Some(cause),
                )
            }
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
        match (error, self.notation) {
            (ReplayError::Move { number, played, cause }, Some(notation)) => {
                Fault::in_game(line, format!("move {number} ({}): {cause}{hint}", notation.label(*played)))
            }
            _ => Fault::in_game(line, format!("{error}{hint}")),
        }
    }
}

/// The opening procedure that a rule's name speaks of, such as "Soosõrv-8" or "Gomoku - Swap2".
pub(super) fn procedure_named(name: &str) -> Option<Procedure> {
    const WORDS: [(&str, Procedure); 5] = [
        ("yamaguchi", Procedure::Yamaguchi),
        ("soos", Procedure::Soosyrv8),
        ("taraguchi", Procedure::Taraguchi10),
        ("swap2", Procedure::Swap2),
        ("rif", Procedure::Rif),
    ];
    let name = name.to_lowercase();
    WORDS.into_iter().find(|(word, _)| name.contains(word)).map(|(_, procedure)| procedure)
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
