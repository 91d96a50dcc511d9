//! SGF's syntax.

use std::io::{BufRead, Read};

use crate::record::Text;
use crate::record::draft::Fault;

/// The most values in one node. Labelling every point of the largest board takes 484.
const MAX_VALUES: usize = 10_000;

pub(super) enum Token {
    Open,
    Close,
    Node(Vec<Property>),
    /// Text that has no place in SGF.
    Junk(String),
    End,
}

pub(super) struct Property {
    pub line: usize,
    pub name: String,
    /// Still escaped. There is at least one.
    pub values: Vec<String>,
}

impl Property {
    /// The values, as the text that they stand for.
    pub fn text(&self) -> String {
        unescaped(&self.values.join("\n"))
    }
}

pub(super) fn unescaped(value: &str) -> String {
    let mut text = String::new();
    let mut characters = value.chars();
    while let Some(character) = characters.next() {
        text.extend(if character == '\\' { characters.next().filter(|&c| c != '\n') } else { Some(character) });
    }
    text.trim().to_owned()
}

pub(super) struct Tokens<R> {
    pub text: Text<R>,
}

impl<R: Read> Tokens<R> {
    /// Takes whatever is between games, up to and including a `(` that a `;` follows. Says whether there is one.
    pub fn find_tree(&mut self) -> Result<(String, bool), Fault> {
        let mut between = Vec::new();
        while let Some(byte) = self.take()? {
            if byte == b'(' && self.peek_past_spaces()? == Some(b';') {
                return Ok((String::from_utf8_lossy(&between).into_owned(), true));
            }
            between.push(byte);
        }
        Ok((String::from_utf8_lossy(&between).into_owned(), false))
    }

    pub fn next(&mut self) -> Result<Token, Fault> {
        self.peek_past_spaces()?;
        Ok(match self.take()? {
            None => Token::End,
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => self.node()?,
            Some(b'[') => Token::Junk(format!("[{}]", self.value()?)),
            Some(byte) => Token::Junk(String::from_utf8_lossy(&[byte]).into_owned()),
        })
    }

    fn node(&mut self) -> Result<Token, Fault> {
        let (mut properties, mut value_count) = (Vec::new(), 0);
        while self.peek_past_spaces()?.is_some_and(|byte| byte.is_ascii_alphanumeric()) {
            let (line, mut name, mut values) = (self.text.line(), String::new(), Vec::new());
            while let Some(letter) = self.peek()?.filter(u8::is_ascii_alphanumeric) {
                name.push(letter.into());
                self.text.consume(1);
            }
            while self.peek_past_spaces()? == Some(b'[') {
                self.text.consume(1);
                values.push(self.value()?);
                value_count += 1;
                if value_count > MAX_VALUES {
                    return Err(Fault::in_file(line, format!("too many values: the limit is {MAX_VALUES} a node")));
                }
            }
            if values.is_empty() {
                return Ok(Token::Junk(name));
            }
            properties.push(Property { line, name: short_name(&name), values });
        }
        Ok(Token::Node(properties))
    }

    /// The rest of a value after its `[`.
    fn value(&mut self) -> Result<String, Fault> {
        let (line, mut bytes, mut is_escaped) = (self.text.line(), Vec::new(), false);
        loop {
            match self.take()?.ok_or_else(|| Fault::in_file(line, "a value has no closing ]"))? {
                b']' if !is_escaped => return Ok(String::from_utf8_lossy(&bytes).into_owned()),
                byte => {
                    is_escaped = byte == b'\\' && !is_escaped;
                    bytes.push(byte);
                }
            }
        }
    }

    fn peek(&mut self) -> Result<Option<u8>, Fault> {
        let line = self.text.line();
        Ok(self.text.fill_buf().map_err(Fault::unreadable(line))?.first().copied())
    }

    fn peek_past_spaces(&mut self) -> Result<Option<u8>, Fault> {
        // Text pasted from a web page or a Chinese editor brings spaces from outside ASCII.
        const SPACES: [&str; 6] = [" ", "\n", "\t", "\u{c}", "\u{a0}", "\u{3000}"];
        loop {
            let line = self.text.line();
            let ahead = self.text.fill_buf().map_err(Fault::unreadable(line))?;
            let Some(space) = SPACES.iter().find(|space| ahead.starts_with(space.as_bytes())) else {
                return Ok(ahead.first().copied());
            };
            self.text.consume(space.len());
        }
    }

    fn take(&mut self) -> Result<Option<u8>, Fault> {
        Ok(self.peek()?.inspect(|_| self.text.consume(1)))
    }
}

/// Old files spell names out, as in `AddBlack`, where only the capitals count. Others just use the wrong case.
fn short_name(name: &str) -> String {
    let capitals: String = name.chars().filter(|c| !c.is_ascii_lowercase()).collect();
    // What is written must begin with a letter again.
    if name.len() > 2 && capitals.starts_with(|c: char| c.is_ascii_uppercase()) {
        capitals
    } else {
        name.to_ascii_uppercase()
    }
}
