//! Yixin-Board's database commands, understood.

use std::io::BufRead;
use std::path::PathBuf;

use super::command::Command;
use super::parser::{Parser, first_word, located};
use super::refusal::{Excerpt, Refusal};
use crate::types::{Move, Point};

/// A comment may be as long as a database's record.
const MAX_COMMENT_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq)]
#[cfg_attr(not(feature = "book"), allow(dead_code))]
pub(super) enum Database {
    /// Something about the position after these moves.
    At(Vec<Move>, Request),
    File(FileRequest, PathBuf),
    Save,
    Check,
}

#[derive(Debug, PartialEq)]
pub(super) enum Request {
    List {
        with_comment: bool,
    },
    One,
    Comment,
    /// Each field that is given replaces the record's. A label is a character's code, or -1.
    EditRecord {
        label: Option<i64>,
        value: Option<i64>,
        depth: Option<i64>,
    },
    EditComment(String),
    EditLabel(Point, String),
    DeleteOne,
    /// The moves that pass a filter, which is in lower case.
    DeleteAll(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileRequest {
    Open,
    Import,
    Split,
    Library,
    Csv { of_all_boards: bool },
}

impl<R: BufRead> Parser<R> {
    /// A command's body is consumed whatever is wrong with it. The GUI would show an `ERROR` for each move made.
    pub(super) fn database_command(&mut self, name: &str, rest: &str) -> Option<Command> {
        let mut first_line = String::new();
        let request = match name {
            "yxsavedatabase" => return Some(Command::Database(Database::Save)),
            "yxdbcheck" => return Some(Command::Database(Database::Check)),
            "yxsetdatabase" => return self.file_command(FileRequest::Open, rest),
            "yxdbmerge" | "yxlibtodb" => return self.file_command(FileRequest::Import, rest),
            "yxdbsplit" => return self.file_command(FileRequest::Split, rest),
            "yxdbtolib" => return self.file_command(FileRequest::Library, rest),
            "yxdbtotxt" => return self.file_command(FileRequest::Csv { of_all_boards: false }, rest),
            "yxdbtotxtall" => return self.file_command(FileRequest::Csv { of_all_boards: true }, rest),
            "yxquerydatabaseall" => Ok(Request::List { with_comment: false }),
            "yxquerydatabaseallt" => Ok(Request::List { with_comment: true }),
            "yxquerydatabaseone" => Ok(Request::One),
            "yxquerydatabasetext" => Ok(Request::Comment),
            "yxedittvddatabase" => record_edit(rest),
            "yxedittextdatabase" => self.quoted(rest, &mut first_line).map(Request::EditComment),
            "yxeditlabeldatabase" => {
                let (point, text) = first_word(rest);
                located(point).map(|point| Request::EditLabel(point, text.to_owned()))
            }
            "yxdeletedatabaseone" => Ok(Request::DeleteOne),
            "yxdeletedatabaseall" => Ok(Request::DeleteAll(rest.to_ascii_lowercase())),
            _ => return None,
        };
        let moves = self.block(&first_line, |text| if text == "-1,-1" { Ok(Move::Pass) } else { located(text) });
        Some(match moves.and_then(|moves| Ok(Database::At(moves, request?))) {
            Ok(command) => Command::Database(command),
            Err(cause) => Command::Ignored(Some(format!("ignored {name}: {cause}"))),
        })
    }

    fn file_command(&mut self, request: FileRequest, rest: &str) -> Option<Command> {
        let path = if rest.is_empty() { self.lines.next()?.text } else { rest.to_owned() };
        Some(Command::Database(Database::File(request, path.trim_matches('"').into())))
    }

    /// A text in quotes, which may run over several lines. The body begins right after it, in `rest_of_line`.
    fn quoted(&mut self, start: &str, rest_of_line: &mut String) -> Result<String, Refusal> {
        let expected = || Refusal::Expected(Excerpt::of(start), "a comment in quotes, of at most 64 KiB");
        let (mut text, mut line) = (String::new(), start.strip_prefix('"').ok_or_else(expected)?.to_owned());
        while text.len() <= MAX_COMMENT_BYTES {
            let mut characters = line.chars();
            while let Some(character) = characters.next() {
                match character {
                    '"' => {
                        characters.as_str().clone_into(rest_of_line);
                        return Ok(text);
                    }
                    '\\' => text.extend(characters.next()),
                    _ => text.push(character),
                }
            }
            line = self.lines.next().ok_or(Refusal::Unfinished)?.text;
            text.push_str(self.lines.gap());
        }
        Err(expected())
    }
}

fn record_edit(text: &str) -> Result<Request, Refusal> {
    let numbers: Result<Vec<i64>, _> = text.split_whitespace().map(str::parse).collect();
    let Ok(&[mask, label, value, depth]) = numbers.as_deref() else {
        return Err(Refusal::Expected(Excerpt::of(text), "a mask, a label, a value and a depth"));
    };
    let field = |bit: i64, number| (mask & bit != 0).then_some(number);
    Ok(Request::EditRecord { label: field(1, label), value: field(2, value), depth: field(4, depth) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_keeps_its_lines_and_is_never_taken_for_commands() {
        for (sent, comment, moves) in [
            (r#""a note"done"#, "a note", 0),
            (r#"""done"#, "", 0),
            ("\"the \\\" \r\n\r\n  done\nend\nof it\\\\\"7,7\n8,8\ndone", "the \" \n\n  done\nend\nof it\\", 2),
            ("\"\n五\n\"\n7,7\ndone", "\n五\n", 1),
        ] {
            let parsed: Vec<_> = Parser::new(format!("yxedittextdatabase {sent}\nabout").as_bytes()).collect();
            let [Command::Database(Database::At(played, Request::EditComment(text))), Command::About] = &parsed[..]
            else {
                panic!("{sent}: {parsed:?}");
            };
            assert_eq!((text.as_str(), played.len()), (comment, moves));
        }
    }
}
