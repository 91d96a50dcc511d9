//! Lines into commands.

use std::io::BufRead;
use std::str::FromStr;

use super::command::{BlockEdit, Command, Goal, OpeningStep, Owner, SoosyrvStep, Yixin};
use super::lines::{InputLine, Lines};
use super::refusal::{Excerpt, Refusal};
use super::setting::Setting;
use crate::types::{Move, Point, PointError, Score, Size, parse_moves};

/// The most moves or stones in one command. The longest game has fewer, even with a pass at every other move.
const MAX_ITEMS: usize = 2048;
/// The longest list of actions, with every fifth move that can be declared, takes under half of this.
const MAX_OPENING_BYTES: usize = 2048;

/// The commands in a stream.
pub(super) struct Parser<R> {
    pub lines: Lines<R>,
    /// Whether `END` came in the middle of a block, and is still to be given.
    end_is_due: bool,
}

impl<R: BufRead> Iterator for Parser<R> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        if std::mem::take(&mut self.end_is_due) {
            return Some(Command::End);
        }
        let InputLine { text, is_cut } = self.lines.next()?;
        let (name, rest) = first_word(&text);
        let command = match (name.to_ascii_lowercase().as_str(), is_cut) {
            ("info", true) => Ok(Command::Ignored(Some(format!("ignored INFO: {}", Refusal::LongLine)))),
            (_, true) => Err(Refusal::LongLine),
            (lowercase, false) => self.command(lowercase, rest),
        };
        Some(command.unwrap_or_else(Command::Refused))
    }
}

impl<R: BufRead> Parser<R> {
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), end_is_due: false }
    }

    fn command(&mut self, name: &str, rest: &str) -> Result<Command, Refusal> {
        Ok(match name {
            "start" | "rectstart" => start(name, rest)?,
            "restart" => Command::Restart,
            "begin" => Command::Begin,
            "turn" => Command::Turn(located(rest)?),
            "board" => Command::Board(self.block(rest, stone)?),
            "play" => Command::Play(located(rest)?),
            "takeback" => Command::Takeback(located(rest)?),
            "info" => info(rest),
            "about" => Command::About,
            "stop" | "yxstop" => Command::Stop,
            "end" => Command::End,
            "position" => Command::Position(move_list(rest)?),
            "go" => Command::Go,
            "state" => Command::State,
            "options" => Command::Options,
            "solve" => solve(rest)?,
            "opening" => Command::Opening(opening(rest)?),
            "swap2board" => Command::Opening(OpeningStep::Swap2Board(self.block(rest, located)?)),
            "yxswap2step1" => Command::Opening(OpeningStep::YixinSwap2Proposal),
            "yxswap2step2" | "yxswap2step3" => Command::Opening(OpeningStep::YixinSwap2Choice),
            "yxsoosorvstep1" => Command::Opening(OpeningStep::Soosyrv(SoosyrvStep::Proposal, Vec::new())),
            "yxsoosorvstep2" => self.soosyrv(Ok(SoosyrvStep::FirstSwap))?,
            "yxsoosorvstep3" => self.soosyrv(Ok(SoosyrvStep::FourthMove))?,
            "yxsoosorvstep4" => self.soosyrv(count(rest).map(SoosyrvStep::SecondSwap))?,
            "yxsoosorvstep5" => self.soosyrv(count(rest).map(SoosyrvStep::Offer))?,
            "yxsoosorvstep6" => self.soosyrv(Ok(SoosyrvStep::Pick))?,
            _ => match self.yixin_command(name, rest)? {
                Some(command) => Command::Yixin(command),
                None => (self.database_command(name, rest).or_else(|| self.skip_unsupported(name, rest)))
                    .unwrap_or_else(|| Command::Unknown(Excerpt::of(name))),
            },
        })
    }

    /// The stones are consumed even if the step is bad.
    fn soosyrv(&mut self, step: Result<SoosyrvStep, Refusal>) -> Result<Command, Refusal> {
        let stones = self.block("", located);
        Ok(Command::Opening(OpeningStep::Soosyrv(step?, stones?)))
    }

    fn yixin_command(&mut self, name: &str, rest: &str) -> Result<Option<Yixin>, Refusal> {
        Ok(Some(match name {
            "yxshowinfo" => Yixin::ShowInfo,
            "yxboard" => Yixin::Board(self.block(rest, stone)?),
            "yxshowforbid" => Yixin::ShowForbidden,
            "yxhashclear" => Yixin::ClearTable,
            "yxnbest" => Yixin::BestLines(count(rest)?),
            "yxsearchdefend" => Yixin::Defences,
            "yxbalanceone" => Yixin::BalanceOne(target(rest)?),
            "yxbalancetwo" => Yixin::BalanceTwo(target(rest)?),
            "yxblock" => Yixin::Block(BlockEdit::AddPoints(self.block(rest, located)?)),
            "yxblockundo" => Yixin::Block(BlockEdit::RemovePoints(self.block(rest, located)?)),
            "yxblockreset" => Yixin::Block(BlockEdit::ClearPoints),
            "yxblockpath" => Yixin::Block(BlockEdit::AddPath(self.block(rest, located)?)),
            "yxblockpathundo" => Yixin::Block(BlockEdit::RemovePath(self.block(rest, located)?)),
            "yxblockpathreset" => Yixin::Block(BlockEdit::ClearPaths),
            _ => return Ok(None),
        }))
    }

    /// Consumes a command of Yixin-Board's that has no effect here, so that its body is not taken for commands.
    fn skip_unsupported(&mut self, name: &str, rest: &str) -> Option<Command> {
        match name {
            "yxdraw" | "yxresign" | "yxforbid" | "yxprintfeature" | "yxshowhashusage" | "yxdbfix" => {}
            "yxhashdump" | "yxhashload" | "yxtxttodb" | "yxdbtopos" => {
                if rest.is_empty() {
                    self.lines.next();
                }
            }
            // What the body holds is of no interest, be it well formed or not.
            _ if name.starts_with("yx") && name.contains("database") => _ = self.block("", |_| Ok(())),
            _ => return None,
        }
        Some(Command::Ignored(Some(format!("{} is not supported", Excerpt::of(name)))))
    }

    /// The items up to `DONE`. After a bad one the rest is still consumed, so that a block gets a single answer.
    pub fn block<T>(&mut self, rest: &str, item: fn(&str) -> Result<T, Refusal>) -> Result<Vec<T>, Refusal> {
        let mut items = Ok(Vec::new());
        let mut line = InputLine { text: rest.to_owned(), is_cut: false };
        loop {
            if line.is_cut {
                items = items.and(Err(Refusal::LongLine));
                line.text.clear();
            }
            for word in close_up_commas(&line.text).split_whitespace() {
                if word.eq_ignore_ascii_case("done") {
                    return items;
                }
                items = items.and_then(|mut items| {
                    items.push(item(word)?);
                    within_limit(items)
                });
            }
            line = self.lines.next().ok_or(Refusal::Unfinished)?;
            if line.text.eq_ignore_ascii_case("end") {
                self.end_is_due = true;
                return Err(Refusal::Unfinished);
            }
        }
    }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn close_up_commas(text: &str) -> String {
    text.split(',').map(str::trim).collect::<Vec<_>>().join(",")
}

fn within_limit<T>(items: Vec<T>) -> Result<Vec<T>, Refusal> {
    if items.len() > MAX_ITEMS { Err(Refusal::TooMany(MAX_ITEMS)) } else { Ok(items) }
}

fn start(name: &str, rest: &str) -> Result<Command, Refusal> {
    let sides = close_up_commas(rest);
    let size: Size =
        sides.split([',', ' ', '\t']).filter(|side| !side.is_empty()).collect::<Vec<_>>().join("x").parse()?;
    let is_spaced = name == "start" && sides.contains(char::is_whitespace);
    Ok(if is_spaced { Command::StartWithSides(size) } else { Command::Start(size) })
}

fn info(rest: &str) -> Command {
    let (key, value) = first_word(rest);
    let key = key.to_ascii_lowercase();
    match Setting::parse(&key, value) {
        Ok(Some(setting)) => Command::Info(setting),
        Ok(None) => Command::Ignored(None),
        Err(cause) => Command::Ignored(Some(format!("ignored {key} {cause}"))),
    }
}

fn solve(text: &str) -> Result<Command, Refusal> {
    let (kind, goal) = first_word(text);
    let attack = kind.parse().map_err(|_| Refusal::Expected(Excerpt::of(kind), "vcf, vct, threats or any"))?;
    let goal = match goal.to_ascii_lowercase().as_str() {
        "" => Goal::Win,
        "shortest" => Goal::ShortestWin,
        "all" => Goal::FirstMoves,
        "defences" | "defenses" => Goal::Defences,
        _ => return Err(Refusal::Expected(Excerpt::of(goal), "shortest, all or defences")),
    };
    Ok(Command::Solve(attack, goal))
}

fn opening(text: &str) -> Result<OpeningStep, Refusal> {
    if text.len() > MAX_OPENING_BYTES {
        return Err(Refusal::Expected(Excerpt::of(text), "the few actions of one opening"));
    }
    let (procedure, actions) = first_word(text);
    Ok(OpeningStep::General(procedure.parse()?, actions.parse()?))
}

fn target(text: &str) -> Result<Score, Refusal> {
    let value = if text.is_empty() { Ok(0) } else { text.parse() };
    value.map(Score::estimate).map_err(|_| Refusal::Expected(Excerpt::of(text), "a score"))
}

/// A point or a move.
pub(super) fn located<T: FromStr<Err = PointError>>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|cause| Refusal::Point(Excerpt::of(text), cause))
}

fn stone(text: &str) -> Result<(Point, Owner), Refusal> {
    let (point, owner) = match text.rsplit_once(',') {
        Some((point, "1")) => (point, Owner::Engine),
        Some((point, "2")) => (point, Owner::Opponent),
        Some((point, "3")) => (point, Owner::Nobody),
        _ => return Err(Refusal::Expected(Excerpt::of(text), "x,y,1 or x,y,2 or x,y,3")),
    };
    Ok((point.parse().map_err(|cause| Refusal::Point(Excerpt::of(text), cause))?, owner))
}

fn move_list(text: &str) -> Result<Vec<Move>, Refusal> {
    within_limit(parse_moves(text)?)
}

fn count(text: &str) -> Result<usize, Refusal> {
    text.parse().ok().filter(|&count| count > 0).ok_or_else(|| Refusal::Expected(Excerpt::of(text), "a count from 1"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(text: &str) -> Vec<Command> {
        Parser::new(text.as_bytes()).collect()
    }

    #[test]
    fn a_block_may_be_spaced_freely() {
        let wanted = [Command::Board(vec![(Point::at(7, 7), Owner::Engine), (Point::at(8, 9), Owner::Nobody)])];
        for text in ["BOARD\n7,7,1\n8,9,3\nDONE", "board\r\n 7 , 7,\t1\r\n\r\ni10,3\r\ndone", "Board 7,7,1 8,9,3 Done"]
        {
            assert_eq!(commands(text), wanted, "{text}");
        }
    }

    #[test]
    fn an_oversized_block_is_refused_once() {
        let text = format!("BOARD\n{}DONE\nABOUT", "1,1,1\n".repeat(3 * MAX_ITEMS));
        assert_eq!(commands(&text), [Command::Refused(Refusal::TooMany(MAX_ITEMS)), Command::About]);
    }

    #[test]
    fn end_is_obeyed_inside_a_block() {
        assert_eq!(commands("BOARD\n1,1,1\nEND"), [Command::Refused(Refusal::Unfinished), Command::End]);
    }
}
