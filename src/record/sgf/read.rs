//! Reading SGF's trees.

use std::io::Read;

use super::node::{Place, add_node};
use super::tokens::{Property, Token, Tokens};
use crate::record::Text;
use crate::record::draft::{Draft, Fault, Source, quoted};
use crate::record::recognise::holds_a_game;

/// The deepest that variations may lie within one another.
const MAX_NESTING: usize = 10_000;

/// The games of an SGF file.
pub(in crate::record) struct Trees<R> {
    tokens: Tokens<R>,
    /// Whether another tree has begun, once that has been looked for.
    has_tree: Option<bool>,
    /// What is wrong with the text before that tree.
    held_fault: Option<Fault>,
    /// The root of the next game, met while the last was still open.
    held_root: Option<Vec<Property>>,
}

impl<R: Read> Trees<R> {
    pub fn new(text: Text<R>) -> Self {
        Self { tokens: Tokens { text }, has_tree: None, held_fault: None, held_root: None }
    }

    /// Reads on to the next tree. Titles and footers may lie on the way, but moves may not.
    fn read_gap(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        let first_line = self.tokens.text.line();
        let (gap, has_tree) = self.tokens.find_tree()?;
        self.has_tree = Some(has_tree);
        let find = |is_wanted: fn(&str) -> bool| {
            (first_line..).zip(gap.lines().map(str::trim)).find(|(_, text)| is_wanted(text))
        };
        if let Some((line, text)) = find(holds_sgf_moves) {
            let cause = format!(
                "{} has moves outside the game's brackets: is a ( missing, or a ] in a comment not written \\]?",
                quoted(text)
            );
            return Err(Fault::in_game(line, cause));
        }
        if let Some((line, _)) = find(holds_a_game) {
            self.held_fault = Some(Fault { ends_file: false, ..Fault::another_format(line) });
        } else if let Some((line, text)) =
            find(|text| text.matches([']', ')']).count() > text.matches(['[', '(']).count())
        {
            draft.warn(line, format!("{} is outside the game's brackets, and was left out", quoted(text)));
        }
        Ok(())
    }

    /// Reads to the end of the tree even after a fault, to find the next game.
    fn read_tree(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        let mut place = Place::default();
        let mut branches: Vec<Place> = Vec::new();
        let mut is_branch_start = false;
        let mut outcome = Ok(());
        loop {
            let token = self.held_root.take().map_or_else(|| self.tokens.next(), |root| Ok(Token::Node(root)))?;
            let line = self.tokens.text.line();
            let first_line = draft.line;
            let unclosed = || Fault::in_game(first_line, "the game has no closing )");
            let is_open = matches!(token, Token::Open);
            let mut added = Ok(());
            match token {
                Token::Open if branches.len() == MAX_NESTING => {
                    return Err(Fault::in_file(line, format!("variations too deep: the limit is {MAX_NESTING}")));
                }
                Token::Open => {
                    let variation = place.branch();
                    branches.push(std::mem::replace(&mut place, variation));
                }
                Token::Close => {
                    place.close(draft);
                    let Some(branch) = branches.pop() else { return outcome.and(self.read_gap(draft)) };
                    place = branch;
                }
                Token::Node(root) if is_branch_start && root.iter().any(|p| matches!(&*p.name, "FF" | "GM" | "SZ")) => {
                    (self.held_root, self.has_tree) = (Some(root), Some(true));
                    return outcome.and(Err(unclosed()));
                }
                Token::End => return outcome.and(Err(unclosed())),
                _ if place.is_lost || outcome.is_err() => {}
                Token::Node(properties) => added = add_node(draft, &mut place, properties),
                Token::Junk(text) => added = Err(Fault::in_game(line, format!("{} is not SGF", quoted(&text)))),
            }
            match added {
                Err(fault) if place.is_side_line && draft.check_length(line).is_ok() => {
                    draft.warn(fault.line, format!("{}: the rest of that variation was left out", fault.cause));
                    place.is_lost = true;
                }
                added => outcome = outcome.and(added),
            }
            is_branch_start = is_open;
        }
    }
}

impl<R: Read> Source for Trees<R> {
    fn read_game(&mut self, draft: &mut Draft) -> Result<bool, Fault> {
        self.tokens.text.begin_item();
        if self.has_tree.is_none() {
            self.read_gap(draft)?;
        }
        if let Some(fault) = self.held_fault.take() {
            return Err(fault);
        }
        if self.has_tree.take() != Some(true) {
            return Ok(false);
        }
        draft.line = self.tokens.text.line();
        self.read_tree(draft).map(|()| true)
    }
}

/// Whether text has a property such as `B[hh]` or `AW[aa]`.
fn holds_sgf_moves(text: &str) -> bool {
    text.as_bytes().windows(5).any(|window| {
        matches!(window, [b'B' | b'W' | b'b' | b'w', b'[', x, y, b']'] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic())
    })
}
