//! The lookup tables of one rule.

use std::sync::OnceLock;

use super::line_class::Classifier;
use super::{LineClass, LineClasses, Pairs, Shape, Window};
use crate::rules::{FIVE, Rule};
use crate::types::Colour;

const SHAPE_KEYS: usize = 1 << u16::BITS;

/// Everything that tells freestyle, standard and the Caros apart is in here.
pub(crate) struct Patterns {
    pub rule: Rule,
    lines: LineTable,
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
        let reach = FIVE as i32 - i32::from(!ends_matter);
        Self { rule, lines: LineTable::new(rule, reach), shapes: shape_table(), pairs, reach }
    }

    /// Both colours' classes, as one byte of [`LineClasses`].
    pub fn line_classes(&self, window: Window) -> u8 {
        let (low, high) = window.halves();
        self.lines.classes[usize::from(self.lines.lows[low].wrapping_add(self.lines.highs[high]))]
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

/// The classes of all windows. Fewer than two hundred halves look different, so their pairings fit in the cache.
struct LineTable {
    /// A window's place in `classes` is the sum of what these hold for its two halves.
    lows: [u16; Window::HALVES],
    highs: [u16; Window::HALVES],
    classes: Box<[u8; 1 << u16::BITS]>,
}

impl LineTable {
    fn new(rule: Rule, reach: i32) -> Self {
        let mut classifiers = Colour::BOTH.map(|colour| Classifier::new(rule, colour));
        // Each half's kind, and for each kind what either colour sees of it.
        let sort_halves = |side: fn((usize, usize)) -> usize| {
            let mut kinds = Vec::new();
            let kind_of: [u16; Window::HALVES] = std::array::from_fn(|half| {
                let seen = classifiers
                    .each_ref()
                    .map(|by| side(by.visible_part(Window::from_halves(half, half), reach).halves()));
                kinds.iter().position(|&kind| kind == seen).unwrap_or_else(|| {
                    kinds.push(seen);
                    kinds.len() - 1
                }) as u16
            });
            (kind_of, kinds)
        };
        let (lows, low_kinds) = sort_halves(|(low, _)| low);
        let (highs, high_kinds) = sort_halves(|(_, high)| high);
        let mut classes: Box<[u8; 1 << u16::BITS]> = bytemuck::zeroed_box();
        let pairings = high_kinds.iter().flat_map(|high| low_kinds.iter().map(move |low| (low, high)));
        for (place, (low, high)) in pairings.enumerate() {
            for (colour, classifier) in classifiers.iter_mut().enumerate() {
                classes[place] |=
                    (classifier.classify(Window::from_halves(low[colour], high[colour])) as u8) << (4 * colour);
            }
        }
        Self { lows, highs: highs.map(|kind| kind * low_kinds.len() as u16), classes }
    }
}

fn shape_table() -> Box<[Shape; SHAPE_KEYS]> {
    let mut shapes: Vec<Shape> = Vec::with_capacity(SHAPE_KEYS);
    for key in 0..SHAPE_KEYS {
        let mut digits = [0, 1, 2, 3].map(|place| key >> (4 * place) & 0xf);
        // The order of the lines does not matter, so most keys have an earlier one to copy from.
        let shape = if let Some(place) = (0..3).find(|&place| digits[place] < digits[place + 1]) {
            digits.swap(place, place + 1);
            shapes[digits.iter().rfold(0, |earlier, digit| earlier << 4 | digit)]
        } else {
            Shape::new(digits.map(|digit| LineClass::from_bits(digit as u32)))
        };
        shapes.push(shape);
    }
    shapes.try_into().expect("one shape for each key")
}
