//! `filotto gui`: the board in the browser, served to this computer alone.

mod book;
mod http;
mod tab;

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, ensure};
use clap::value_parser;

use self::book::SharedBook;
use super::game_files;
use super::options::print_line;
use crate::record::{Records, plain};
use crate::study::page::MAX_FILE_BYTES;

/// The browser keeps the player's work under the address, port included, so the port is the same whenever it is free.
const USUAL_PORTS: std::ops::Range<u16> = 5155..5165;

/// Play, study and review in the browser.
///
/// The page keeps your work in the browser, so it is there again after a restart. Ctrl-C ends the server.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  filotto gui\n  filotto gui games.sgf --book study.book --threads 4")]
pub struct Args {
    /// A game file to open, in any format that convert reads; - is standard input
    file: Option<PathBuf>,
    /// A book to browse and add to; it is created if need be
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The port to listen on; 0 takes any free one [default: 5155, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Search threads [default: all cores but one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Serve the page from this folder, to work on it without compiling
    #[arg(long, value_name = "DIR", hide = true)]
    page: Option<PathBuf>,
}

/// What every connection is served from.
struct Site {
    threads: usize,
    /// The name and the bytes of the file that the user gave.
    file: Option<(String, Vec<u8>)>,
    book: Option<SharedBook>,
    page: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let file = self.file.as_deref().map(|path| read_file(path).with_context(|| path.display().to_string()));
        let spare_cores = || thread::available_parallelism().map_or(1, NonZero::get) - 1;
        let threads = self.threads.map_or_else(spare_cores, usize::from).max(1);
        let file = file.transpose()?;
        let book = self.book.as_deref().map(SharedBook::open).transpose()?;
        let site = &Site { threads, file, book, page: self.page };
        let listener = listen(self.port)?;
        let address = format!("http://{}/{}", listener.local_addr()?, if site.file.is_some() { "#file" } else { "" });
        print_line(&address)?;
        if !self.no_open
            && let Err(error) = open::that_detached(&address)
        {
            eprintln!("warning: no browser could be started ({error}): open the address above");
        }
        thread::scope(|scope| {
            for stream in listener.incoming() {
                let serve = |stream| move || http::serve(stream, site).inspect_err(|error| log::debug!("{error}"));
                if let Err(error) = stream.and_then(|stream| thread::Builder::new().spawn_scoped(scope, serve(stream)))
                {
                    log::warn!("a connection was dropped: {error}");
                }
            }
        });
        Ok(())
    }
}

fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let on = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    if let Some(port) = port {
        return on(port).with_context(|| format!("cannot listen on port {port}"));
    }
    let listener = USUAL_PORTS.map(on).find(io::Result::is_ok).unwrap_or_else(|| on(0)).context("cannot listen")?;
    let usual = USUAL_PORTS.start;
    if listener.local_addr()?.port() != usual {
        eprintln!(
            "warning: port {usual} is taken, and the browser shows the work that it kept there only on that port"
        );
    }
    Ok(listener)
}

fn read_file(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let mut bytes = Vec::new();
    game_files::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, "the file is larger than {} MB", MAX_FILE_BYTES >> 20);
    if !Records::new(&bytes[..]).any(|game| game.is_ok()) {
        Records::new(&bytes[..]).next().transpose()?;
    }
    let name = path.file_name().filter(|_| !game_files::is_standard_stream(path));
    Ok((name.map_or_else(|| "stdin".to_owned(), |name| plain(&name.to_string_lossy())), bytes))
}
