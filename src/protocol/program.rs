//! The process round a session: its streams, its log and its panics.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::{env, panic, thread};

use super::inbox::{Inbox, READER_THREAD, Waker};
use super::parser::Parser;
use super::reply::Reply;
use super::session::Session;

/// A filter in `env_logger`'s syntax, such as `debug`. Nothing is logged without it.
const LOG_FILTER: &str = "FILOTTO_LOG";
/// A file to append the log to. Piskvork reads stderr as protocol.
const LOG_FILE: &str = "FILOTTO_LOG_FILE";

const VERSION: &str = concat!("pbrain-filotto ", env!("CARGO_PKG_VERSION"));
const HELP: &str = "\
The Filotto engine. It speaks the Gomocup protocol on stdin and stdout, and takes its settings from there.
Give it to a manager or a GUI, or type:

  START 15
  INFO rule renju
  INFO timeout_turn 1000
  TURN 7,7
  END

protocol.md has every command. For a board in the terminal, run: filotto play";

/// Speaks the protocol on stdin and stdout until `END` or the end of input.
pub fn main() {
    // Any other argument is ignored, since some managers pass those of other engines.
    match env::args_os().nth(1).unwrap_or_default().to_str() {
        Some("--help" | "-h") => _ = writeln!(io::stdout(), "{HELP}"),
        Some("--version" | "-V") => _ = writeln!(io::stdout(), "{VERSION}"),
        _ => converse(),
    }
}

fn converse() {
    if let Err(error) = start_logging() {
        announce(format!("no log is kept: {LOG_FILE}: {error}"));
    }
    let inbox = Inbox::reading(Parser::new(BufReader::new(io::stdin())));
    divert_panics(inbox.waker());
    Session::new(inbox, io::stdout()).run();
}

fn start_logging() -> io::Result<()> {
    let Ok(filter) = env::var(LOG_FILTER) else { return Ok(()) };
    let mut logger = env_logger::Builder::new();
    if let Some(path) = env::var_os(LOG_FILE) {
        logger.target(env_logger::Target::Pipe(Box::new(File::options().create(true).append(true).open(path)?)));
    }
    logger.parse_filters(&filter).format_timestamp_millis().try_init().map_err(io::Error::other)
}

/// Keeps panics off stderr, and hands those of search threads to the session, which plays on.
fn divert_panics(waker: Waker) {
    let session = thread::current().id();
    panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}");
        if thread::current().id() == session || thread::current().name() == Some(READER_THREAD) {
            return announce(format!("fault: {panic}"));
        }
        waker.report_fault(panic.to_string());
        // Without unwinding, the process ends as soon as this hook returns.
        if cfg!(panic = "abort") {
            loop {
                thread::park();
            }
        }
    }));
}

fn announce(text: String) {
    // With stdout closed there is nobody to tell.
    let _ = writeln!(io::stdout(), "{}", Reply::Message(text));
}
