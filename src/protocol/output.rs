//! The stream of answers.

use std::io::Write;

use super::reply::Reply;

/// Writes whole lines at once, since some managers do not join the parts of a split read.
pub(super) struct Output<W> {
    stream: W,
    is_closed: bool,
}

impl<W: Write> Output<W> {
    pub fn new(stream: W) -> Self {
        Self { stream, is_closed: false }
    }

    pub fn say(&mut self, reply: &Reply) {
        log::debug!("> {reply}");
        let line = format!("{reply}\n");
        self.is_closed |= self.stream.write_all(line.as_bytes()).and_then(|()| self.stream.flush()).is_err();
    }

    pub fn say_all(&mut self, replies: impl IntoIterator<Item = Reply>) {
        for reply in replies {
            self.say(&reply);
        }
    }

    pub fn remark(&mut self, text: impl Into<String>) {
        self.say(&Reply::Message(text.into()));
    }

    /// Whether the other end has gone.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}
