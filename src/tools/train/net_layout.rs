//! Where each weight of the net lies in floating point, which weights share parts, and the way to and from [`Net`].
//!
//! A unit is `WIDTH` numbers: one colour's half of a row, or one input's weights to every output of a layer.

use super::parameters::{Builder, Pace, Parameters};
use crate::eval::Weights;
use crate::eval::net::{CHANNELS, HEAD_INPUTS, Head, InputPair, MAX_ROW, Net, ROW_ONE, Row, WEIGHT_ONE, WIDTH};
use crate::pattern::{LineClass, Patterns, Window};
use crate::types::{Cell, Colour};

pub type Unit = [f32; WIDTH];

pub const ROW_UNITS: usize = 2 * Row::COUNT;
/// Where each layer starts among a head's units.
pub const BLOCK_LAYER: usize = 0;
pub const HIDDEN_LAYER: usize = BLOCK_LAYER + CHANNELS;
pub const QUERY_LAYERS: usize = HIDDEN_LAYER + HEAD_INPUTS;
pub const VALUE_UNIT: usize = QUERY_LAYERS + 2 * WIDTH;
pub const HEAD_UNITS: usize = VALUE_UNIT + 1;

const ROW_BOUND: f32 = MAX_ROW as f32 / ROW_ONE as f32;
/// Far below what a weight can hold, so that no sum of products overflows.
const WEIGHT_BOUND: f32 = 8.0;
/// The spread of a new net's weights. Its outputs start near zero, so that it starts as the linear evaluation.
const ROW_SPREAD: f32 = 0.25;
const LAYER_SPREAD: f32 = 0.2;
const OUTPUT_SPREAD: f32 = 0.02;

/// A row is the sum of several parts, all moving at once.
const SHARED_PACE: Pace = Pace { rate: 0.4, decay: 0.02 };
/// A layer's inputs are large and mostly positive, so that its weights all push the same way.
const HEAD_PACE: Pace = Pace { rate: 0.4, decay: 0.02 };

/// What a part of a unit stands for, as the colour that it is for sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trait {
    Row(Row),
    /// One side of the window.
    Half(usize),
    /// The colour's own class, or its opponent's.
    Class {
        is_own: bool,
        class: LineClass,
    },
    Classes([LineClass; 2]),
    Head(usize),
}

/// A row's own part sees few positions and must earn its keep, so it has a `decay` of its own.
pub fn parameters(start: &Weights, decay: f32, rng: &mut fastrand::Rng) -> Parameters<WIDTH> {
    let mut builder = Builder::new();
    let mut drawn = ahash::AHashMap::new();
    let mut draw = |part: Trait, spread: f32| {
        *drawn.entry(part).or_insert_with(|| [(); WIDTH].map(|()| spread * (2.0 * rng.f32() - 1.0)))
    };
    // Only fouls make the colours differ.
    let scopes = |colour: Colour| [None].into_iter().chain(start.rule.has_fouls().then_some(Some(colour)));
    let (patterns, row_of) = (Patterns::of(start.rule), Row::finder());
    let rows: Vec<_> = Row::all().collect();
    for &(window, _) in &rows {
        for colour in Colour::BOTH {
            let row = row_of(if colour == Colour::Black { window } else { with_colours_swapped(window) });
            let classes @ [own, opposing] = [colour, !colour].map(|colour| patterns.line_class(window, colour));
            let class = |is_own, class| Trait::Class { is_own, class };
            let shared = [class(true, own), class(false, opposing), Trait::Classes(classes)];
            let shared = shared.into_iter().chain(rows[row.index()].1.map(Trait::Half));
            let parts = scopes(colour).flat_map(|scope| shared.clone().map(move |part| ((scope, part), SHARED_PACE)));
            let value = match &start.net {
                Some(net) => net.rows[row_of(window).index()].as_chunks().0[colour as usize]
                    .map(|byte| f32::from(byte) / ROW_ONE as f32),
                None => draw(class(true, own), ROW_SPREAD),
            };
            let residuals = scopes(colour).map(|scope| ((scope, Trait::Row(row)), Pace { decay, ..SHARED_PACE }));
            builder.push(value, ROW_BOUND, parts.chain(residuals));
        }
    }
    for mover in Colour::BOTH {
        let mut head = start.net.as_ref().map(|net| net.heads[mover as usize]);
        for unit in 0..HEAD_UNITS {
            let part = Trait::Head(if mover == Colour::Black { unit } else { with_halves_swapped(unit) });
            let value = match &mut head {
                Some(head) => std::array::from_fn(|lane| f32::from(*word(head, unit, lane)) / WEIGHT_ONE as f32),
                None => draw(part, if unit < QUERY_LAYERS { LAYER_SPREAD } else { OUTPUT_SPREAD }),
            };
            builder.push(value, WEIGHT_BOUND, scopes(mover).map(|scope| ((scope, part), HEAD_PACE)));
        }
    }
    builder.finish()
}

pub fn quantise(values: &[Unit]) -> Box<Net> {
    let mut net: Box<Net> = bytemuck::zeroed_box();
    let (rows, heads) = values.split_at(ROW_UNITS);
    for (byte, value) in net.rows.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
        *byte = (value * ROW_ONE as f32).round() as i8;
    }
    for (head, units) in net.heads.iter_mut().zip(heads.chunks(HEAD_UNITS)) {
        for (index, value) in units.as_flattened().iter().enumerate() {
            *word(head, index / WIDTH, index % WIDTH) = (value * WEIGHT_ONE as f32).round() as i16;
        }
    }
    net
}

/// The quantised weight for one lane of one of a head's units.
fn word(head: &mut Head, unit: usize, lane: usize) -> &mut i16 {
    let (layer, input): (&mut [InputPair], _) = match unit {
        BLOCK_LAYER..HIDDEN_LAYER => (&mut head.block, unit - BLOCK_LAYER),
        HIDDEN_LAYER..QUERY_LAYERS => (&mut head.hidden, unit - HIDDEN_LAYER),
        QUERY_LAYERS..VALUE_UNIT => (head.query.as_flattened_mut(), unit - QUERY_LAYERS),
        _ => return &mut head.value[lane],
    };
    &mut layer[input / 2][lane][input % 2]
}

/// The unit of Black's head that does for Black what this unit of White's head does for White.
fn with_halves_swapped(unit: usize) -> usize {
    let by_colour = [BLOCK_LAYER, HIDDEN_LAYER + WIDTH, QUERY_LAYERS];
    let start = by_colour.into_iter().find(|&start| (start..start + CHANNELS).contains(&unit));
    start.map_or(unit, |start| start + (unit - start + WIDTH) % CHANNELS)
}

fn with_colours_swapped(window: Window) -> Window {
    Window::offsets(Window::REACH).fold(window, |swapped, offset| {
        window.get(offset).colour().map_or(swapped, |colour| swapped.with(offset, Cell::stone(!colour)))
    })
}
