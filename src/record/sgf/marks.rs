//! The labels and flags of a node, which are kept as SGF properties.

use super::node::point;
use super::tokens::unescaped;
use super::write::{escaped, letters};
use crate::record::{Node, plain};
use crate::types::Point;

pub(in crate::record) const LABELS: &str = "LB";
const SHAPES: [(&str, char); 4] = [("CR", '○'), ("SQ", '□'), ("TR", '△'), ("MA", '×')];

impl Node {
    /// The texts that are drawn on the board in this node's position.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (Point, String)> {
        let values = self.markup.iter().filter(|(name, _)| name == LABELS).flat_map(|(_, values)| values);
        let labels = values.filter_map(|value| {
            let (at, text) = value.split_once(':')?;
            Some((point(at)?, plain(&unescaped(text))))
        });
        labels.filter(|(_, text)| !text.is_empty())
    }

    /// The circles, squares, triangles and crosses on the board.
    pub(in crate::record) fn shapes(&self) -> impl Iterator<Item = (Point, char)> {
        self.markup.iter().flat_map(|(name, values)| {
            let shape = SHAPES.into_iter().find(|(known, _)| known == name).map(|(_, shape)| shape);
            values.iter().filter_map(move |value| Some((point(value)?, shape?)))
        })
    }

    /// Labels a point unless it has a label, and says whether it now has this one.
    pub(crate) fn add_label(&mut self, point: Point, text: &str) -> bool {
        let start = format!("{}:", letters(point));
        let value = start.clone() + &escaped(&plain(text));
        if value == start {
            return true;
        }
        let Some((_, values)) = self.markup.iter_mut().find(|(name, _)| name == LABELS) else {
            self.markup.push((LABELS.to_owned(), vec![value]));
            return true;
        };
        if let Some(held) = values.iter().find(|held| held.starts_with(&start)) {
            return *held == value;
        }
        values.push(value);
        true
    }

    /// The names of the properties other than labels.
    #[cfg(feature = "book")]
    pub(crate) fn flags(&self) -> impl Iterator<Item = &str> {
        self.markup.iter().map(|(name, _)| name.as_str()).filter(|&name| name != LABELS)
    }

    pub(crate) fn has_flag(&self, name: &str) -> bool {
        self.markup.iter().any(|(held, _)| held == name)
    }

    pub(crate) fn set_flag(&mut self, name: &str) {
        if !self.has_flag(name) {
            self.markup.push((name.to_owned(), vec!["1".to_owned()]));
        }
    }
}
