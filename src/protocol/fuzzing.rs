//! The protocol loop, for a fuzzer.

use super::command::Command;
use super::database::Database;
use super::inbox::Inbox;
use super::parser::Parser;
use super::session::Session;
use super::setting::Setting;
use crate::types::parse_moves;

const MOST_NODES: u64 = 60;
const MOST_THREADS: usize = 2;
const KEYWORDS: [&str; 10] =
    ["OK", "SWAP", "OPENING", "FORBID", "STATE", "SOLVE", "MESSAGE", "INFO", "ERROR", "UNKNOWN"];

/// The session ends, no search fails, and every line of output is one that the manual knows.
pub fn converse(bytes: &[u8]) {
    let commands = [Command::Info(Setting::MaxNodes(None))].into_iter().chain(Parser::new(bytes));
    let mut output = Vec::new();
    Session::new(Inbox::reading(commands.map(tamed).collect::<Vec<_>>().into_iter()), &mut output).run();
    for line in str::from_utf8(&output).expect("the output is UTF-8").lines() {
        let has_keyword = KEYWORDS.iter().any(|&keyword| line.split(' ').next() == Some(keyword));
        let is_moves = || parse_moves(line).is_ok_and(|moves| !moves.is_empty());
        assert!(has_keyword || line.starts_with("name=") || is_moves(), "{line:?}");
        assert!(!line.starts_with("MESSAGE fault") && !line.contains(char::is_control), "{line:?}");
    }
}

/// Keeps searches short, and the fuzzer away from the machine's files.
fn tamed(command: Command) -> Command {
    Command::Info(match command {
        Command::Info(Setting::MaxNodes(nodes)) => Setting::MaxNodes(Some(nodes.unwrap_or(u64::MAX).min(MOST_NODES))),
        Command::Info(Setting::Threads(threads)) => Setting::Threads(threads.min(MOST_THREADS)),
        Command::Info(Setting::Weights(_)) => Setting::Weights("".into()),
        Command::Info(Setting::Book(_) | Setting::UseDatabase(_)) | Command::Database(Database::File(..)) => {
            Setting::Book(None)
        }
        other => return other,
    })
}
