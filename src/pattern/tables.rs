//! The lookup tables of one rule.

use std::sync::OnceLock;

use super::line_class::Classifier;
use super::{LineClass, LineClasses, Pairs, Shape, Window};
use crate::rules::{FIVE, Rule};
use crate::types::{Colour, PerColour};

const SHAPE_KEYS: usize = 1 << u16::BITS;

/// Everything that tells freestyle, standard and the Caros apart is in here.
pub(crate) struct Patterns {
    lines: Box<[u8; Window::COUNT]>,
    shapes: Box<[Shape; SHAPE_KEYS]>,
    pairs: [u8; Pairs::WINDOWS],
    /// How far along a line a stone can change a class.
    pub reach: i32,
}

impl Patterns {
    /// The rule's tables, generated on the first call.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Patterns>; Rule::ALL.len()] = [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Self::generate(rule))
    }

    fn generate(rule: Rule) -> Self {
        let five_rule = rule.five_rule(Colour::Black);
        let ends_matter = !five_rule.overline_wins || !five_rule.enclosed_five_wins;
        let pairs = std::array::from_fn(|index| if rule.has_captures() { Pairs::classify(index) } else { 0 });
        Self { lines: line_table(rule), shapes: shape_table(), pairs, reach: FIVE as i32 - i32::from(!ends_matter) }
    }

    /// Both colours' classes, as one byte of [`LineClasses`].
    pub fn line_classes(&self, window: Window) -> u8 {
        self.lines[window.index()]
    }

    pub fn line_class(&self, window: Window, colour: Colour) -> LineClass {
        LineClass::from_bits(u32::from(self.line_classes(window)) >> (4 * colour as u32))
    }

    pub fn shape(&self, classes: LineClasses, colour: Colour) -> Shape {
        self.shapes[usize::from(classes.key(colour))]
    }

    /// Both colours' flags, as one byte of [`Pairs`].
    pub fn pairs(&self, window: Window) -> u8 {
        self.pairs[Pairs::window_index(window)]
    }
}

/// A colour sees fewer than a hundred different half windows, so only their pairings are classified.
fn line_table(rule: Rule) -> Box<[u8; Window::COUNT]> {
    let mut table: Box<[u8; Window::COUNT]> = bytemuck::zeroed_box();
    let mut classifiers = PerColour::from_fn(|colour| Classifier::new(rule, colour));
    for colour in Colour::BOTH {
        let classifier = &mut classifiers[colour];
        let visible = |half| classifier.visible_part(Window::from_halves(half, half)).halves();
        let (lows, highs): (Vec<usize>, Vec<usize>) = (0..Window::HALVES).map(visible).unzip();
        let mut rows: Vec<Vec<u8>> = vec![Vec::new(); Window::HALVES];
        for (entries, high) in table.chunks_exact_mut(Window::HALVES).zip(highs) {
            let row = &mut rows[high];
            // A visible part has no more bits than its half, so it is always classified first.
            for (half, &low) in lows.iter().enumerate().skip(row.len()) {
                let class = row.get(low).copied();
                debug_assert!(class.is_some() || low == half);
                row.push(class.unwrap_or_else(|| classifier.classify(Window::from_halves(low, high)) as u8));
            }
            entries.iter_mut().zip(row).for_each(|(entry, class)| *entry |= *class << (4 * colour as u32));
        }
    }
    table
}

fn shape_table() -> Box<[Shape; SHAPE_KEYS]> {
    let shape = |key: usize| Shape::new([0, 4, 8, 12].map(|shift| LineClass::from_bits(key as u32 >> shift)));
    (0..SHAPE_KEYS).map(shape).collect::<Box<[Shape]>>().try_into().expect("one shape for each key")
}
