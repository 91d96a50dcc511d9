//! One open tab of the page, with an engine of its own. Its search ends with its socket.

use std::io;
use std::net::TcpStream;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use data_encoding::BASE64;
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::protocol::{Role, WebSocketConfig};

use super::Site;
use super::book::Addition;
use crate::engine::{Background, Engine, SearchPanicked};
use crate::search::Control;
use crate::study::page::{Answer, Job, Message, Position, reply};
use crate::types::Notation;

/// Room for the largest file as base64, and for the largest tree as JSON.
const MAX_MESSAGE_BYTES: usize = 64 << 20;

/// What only the native program answers.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum HostCall {
    /// The file that the user named.
    File {},
    /// Makes the running job answer at once.
    Stop {},
    /// What the book knows of a position, or `null` if there is no book.
    Book(Position),
    AddToBook(Addition),
}

/// The half of the socket that the search's thread shares.
#[derive(Clone)]
struct Outbox(Arc<Mutex<WebSocket<TcpStream>>>);

impl Outbox {
    fn send(&self, text: &str) {
        let mut socket = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if socket.send(text.into()).is_err() {
            // The reader then ends too, and the search with it.
            _ = socket.get_ref().shutdown(std::net::Shutdown::Both);
        }
    }
}

struct Tab<'a> {
    site: &'a Site,
    outbox: Outbox,
    /// The last job, which holds the engine.
    job: Option<Background<(), ()>>,
}

pub(super) fn serve(stream: TcpStream, site: &Site) -> io::Result<()> {
    let outbox = Outbox(Arc::new(Mutex::new(WebSocket::from_raw_socket(stream.try_clone()?, Role::Server, None))));
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let mut inbox = WebSocket::from_raw_socket(stream, Role::Server, Some(config));
    let mut tab = Tab { site, outbox, job: None };
    while let Ok(message) = inbox.read() {
        if let tungstenite::Message::Text(text) = message
            && let Some(reply) = tab.receive(&text)
        {
            tab.outbox.send(&reply);
        }
    }
    Ok(())
}

impl Tab<'_> {
    /// The reply, unless a job will send it.
    fn receive(&mut self, text: &str) -> Option<String> {
        let Message { id, notation, ask, job, host } = match Message::read(text) {
            Ok(message) => message,
            Err(refusal) => return Some(refusal),
        };
        let answer = match (ask, job, host) {
            (Some(question), ..) => question.answer(notation),
            (_, Some(job), _) => Err(self.start(job, id, notation).err()?.into()),
            (.., Some(call)) => self.answer(call, notation),
            _ => Err("the message asks for nothing".into()),
        };
        Some(reply(id, answer))
    }

    fn answer(&self, call: HostCall, notation: Notation) -> Answer {
        let book = self.site.book.as_ref();
        match call {
            HostCall::Book(position) => book.map_or(Ok(Value::Null), |book| book.look_up(&position, notation)),
            HostCall::AddToBook(addition) => book.ok_or("the server was given no book")?.add(addition, notation),
            HostCall::File {} => {
                let (name, bytes) = self.site.file.as_ref().ok_or("the server was given no file")?;
                Ok(json!({ "name": name, "bytes": BASE64.encode(bytes) }))
            }
            HostCall::Stop {} => {
                self.job.iter().for_each(Background::stop);
                Ok(Value::Null)
            }
        }
    }

    /// A tab has one job at a time, so the last one is stopped first.
    fn start(&mut self, job: Job, id: u64, notation: Notation) -> io::Result<()> {
        let ended = self.job.take().inspect(Background::stop).and_then(|last| last.finish().ok());
        let mut engine = ended.map_or_else(Engine::new, |(engine, ())| engine);
        engine.set_threads(self.site.threads);
        let outbox = self.outbox.clone();
        let work = move |engine: &mut Engine, control: &Control, _: &dyn Fn(())| {
            let serve = || job.serve(id, notation, engine, control, &|text| outbox.send(text));
            if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(serve)) {
                outbox.send(&reply(id, Err(SearchPanicked.into())));
                panic::resume_unwind(cause);
            }
        };
        self.job = Some(engine.spawn(Control::default(), || {}, work)?);
        Ok(())
    }
}
