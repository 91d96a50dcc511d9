//! The browser board's questions and their answers, in JSON. Its server and its wasm engine both come here.
//!
//! The page holds all the work, and each message carries the position that it is about. So a back end that is
//! restarted loses nothing. `docs/gui.md` lists the calls.

mod files;
mod jobs;
mod position;
mod solving;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) use self::files::MAX_BYTES as MAX_FILE_BYTES;
pub(crate) use self::jobs::Job;
pub(crate) use self::position::Position;
use crate::engine::Engine;
use crate::opening::{Opening, Procedure};
use crate::rules::Rule;
use crate::search::{Control, Strength};
use crate::types::{Colour, Notation, Size};

/// Why a call has no result, in words for the player.
pub(crate) struct Refusal(String);

impl<E: std::fmt::Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}

pub(crate) type Answer = Result<Value, Refusal>;

/// One message from the page: `{"id": 1, "notation": "filotto", "ask": {"view": {...}}}`.
///
/// In place of `ask`, which is answered at once, it may hold a `job` for the engine, or a `host` call that the back
/// end answers itself.
#[derive(Deserialize)]
pub(crate) struct Message<H> {
    pub id: u64,
    #[serde(default, deserialize_with = "parsed")]
    pub notation: Notation,
    pub ask: Option<Question>,
    pub job: Option<Job>,
    pub host: Option<H>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    Catalogue {},
    View(Position),
    Open(files::Open),
    Save(files::Save),
}

impl<H: for<'a> Deserialize<'a>> Message<H> {
    /// Reads a message, or gives the reply that refuses it.
    pub fn read(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Numbered {
            id: u64,
        }
        serde_json::from_str(text).map_err(|error| {
            let id = serde_json::from_str(text).map_or(0, |Numbered { id }| id);
            // The place in the message means nothing to the player.
            let cause = error.to_string();
            reply(id, Err(cause.split(" at line ").next().unwrap_or_default().into()))
        })
    }
}

impl Question {
    pub fn answer(self, notation: Notation) -> Answer {
        match self {
            Self::Catalogue {} => Ok(catalogue()),
            Self::View(position) => position.view(notation),
            Self::Open(file) => file.read(notation),
            Self::Save(games) => games.write(),
        }
    }
}

/// The last message of a call.
pub(crate) fn reply(id: u64, answer: Answer) -> String {
    match answer {
        Ok(result) => format!(r#"{{"id":{id},"result":{result}}}"#),
        Err(Refusal(cause)) => json!({ "id": id, "error": cause }).to_string(),
    }
}

impl Job {
    /// Sends the job's news as it comes, and then its reply.
    pub fn serve(self, id: u64, notation: Notation, engine: &mut Engine, control: &Control, send: &dyn Fn(&str)) {
        let news = |news: Value| send(&json!({ "id": id, "news": news }).to_string());
        send(&reply(id, self.run(engine, notation, control, &news)));
    }
}

/// Answers a message on this thread, as the wasm engine does.
pub fn answer_page(text: &str, engine: &mut Engine, send: &dyn Fn(&str)) {
    match Message::<Value>::read(text) {
        Ok(Message { id, notation, ask: Some(question), .. }) => send(&reply(id, question.answer(notation))),
        Ok(Message { id, notation, job: Some(job), .. }) => job.serve(id, notation, engine, &Control::default(), send),
        Ok(Message { id, .. }) => send(&reply(id, Err("only the program filotto can do that".into()))),
        Err(refusal) => send(&refusal),
    }
}

/// What can be played, and what things are called.
fn catalogue() -> Value {
    let rule = |&rule: &Rule| {
        let suits = |procedure: &&Procedure| Opening::new(**procedure, rule, rule.usual_size()).is_ok();
        json!({
            "name": rule,
            "size": rule.usual_size(),
            "weights": rule.family(),
            "has_captures": rule.has_captures(),
            "has_fouls": rule.has_fouls(),
            "procedures": Procedure::ALL.iter().filter(suits).collect::<Vec<_>>(),
        })
    };
    let notation = |&notation: &Notation| {
        let columns: String = (0..Size::MAX_SIDE).map(|x| notation.column(x)).collect();
        let [black, white] = Colour::BOTH.map(|side| notation.colour_name(side));
        json!({ "name": notation.name(), "columns": columns, "black": black, "white": white })
    };
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Rule::ALL.iter().map(rule).collect::<Value>(),
        "notations": Notation::ALL.iter().map(notation).collect::<Value>(),
        "sides": [Size::MIN_SIDE, Size::MAX_SIDE],
        "levels": Strength::FULL.level(),
        "file_bytes": files::MAX_BYTES,
    })
}

fn parsed<'a, D: serde::Deserializer<'a>, T: std::str::FromStr<Err: std::fmt::Display>>(
    from: D,
) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
}
