//! Where each weight of the net lies in floating point, which weights share parts, and the way to and from [`Net`].

use bytemuck::Zeroable;

use super::lanes::Unit;
use super::matrix::transpose;
use super::optimiser::{Builder, Optimiser, Pace};
use super::{Recipe, Scope};
use crate::eval::Weights;
use crate::eval::net::shape::{
    CHANNELS, FEATURE_UNITS, GRIDS, HEAD_INPUTS, HIDDEN, Layer, MOTIF_KINDS, OUTPUTS, POOLED_VECTORS, QUERY,
    SECOND_HIDDEN, TABLES, WIDTH, block_layer, motif_layer,
};
use crate::eval::net::{Head, MAX_ROW, Motif, Net, ROW_ONE, Row, WEIGHT_ONE};
use crate::pattern::{LineClass, Patterns};
use crate::rules::Rule;
use crate::types::Colour;

/// The rows come first, then each side's head: its layers, and the weights of its outputs.
pub const ROW_UNITS: usize = 2 * TABLES * Row::COUNT;
pub const HEAD_UNITS: usize = HEAD_INPUTS + OUTPUTS * FEATURE_UNITS;

const ROW_BOUND: f32 = MAX_ROW as f32 / ROW_ONE as f32;
/// Far below what a weight can hold, so that no sum of products overflows.
const WEIGHT_BOUND: f32 = 8.0;
/// The spread of new weights. The outputs start near zero, so that a new net starts as the linear evaluation.
const ROW_SPREAD: f32 = 0.25;
const QUERY_SPREAD: f32 = 0.02;
/// This is divided by the root of the layer's number of inputs.
const LAYER_SPREAD: f32 = 1.6;

/// Adam leaves the layers that all rules share to Muon.
const LAYER_PACE: Pace = Pace { rate: 0.0, decay: 0.0 };
/// How the outputs that all rules share learn, and what each rule has of its own in a head. Their inputs are large sums,
/// and at four times this pace training diverges.
const OUTPUT_PACE: Pace = Pace { rate: 0.1, decay: 0.02 };
const OWN_HEAD_PACE: Pace = Pace { rate: 0.04, decay: 0.1 };
/// Likewise, the parts that many rows have in common.
const COMMON_PACE: Pace = Pace { rate: 0.4, decay: 0.02 };
const OWN_COMMON_PACE: Pace = Pace { rate: 0.2, decay: 0.05 };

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
    /// What sets a later table apart from the first.
    TableRow(usize, Row),
    TableClasses(usize, [LineClass; 2]),
    Head(usize),
}

pub fn layers() -> impl Iterator<Item = Layer> {
    (0..GRIDS.len()).map(block_layer).chain([HIDDEN, SECOND_HIDDEN, QUERY]).chain((0..MOTIF_KINDS).map(motif_layer))
}

pub fn optimiser(starts: &[&Weights], recipe: Recipe, rng: &mut fastrand::Rng) -> Optimiser<Unit> {
    let mut builder = Builder::new(starts.len());
    for (view, start) in starts.iter().enumerate().filter(|(_, start)| recipe.trains_net || start.net.is_some()) {
        let own_scope = |colour: Colour| Scope::own(start.rule, colour as usize, starts.len());
        // Every course draws the same numbers, since what they learn together must mean the same in each.
        let mut rng = rng.clone();
        push_rows(&mut builder, view, start, own_scope, recipe.decay, &mut rng);
        for mover in Colour::BOTH {
            let mut head = start.net.as_ref().map_or_else(Head::zeroed, |net| net.heads[mover as usize]);
            let mut unit =
                |unit| Unit(std::array::from_fn(|lane| f32::from(*word(&mut head, unit, lane)) / WEIGHT_ONE as f32));
            let mut units: Vec<Unit> = (0..HEAD_UNITS).map(&mut unit).collect();
            if recipe.trains_net {
                grow(&mut units, start.rule, mover, &mut rng.clone());
            }
            for (index, unit) in units.into_iter().enumerate() {
                let part = Trait::Head(as_black_has_it(index, mover));
                let own = own_scope(mover).map(|scope| ((scope, part), OWN_HEAD_PACE));
                let pace = if index < HEAD_INPUTS { LAYER_PACE } else { OUTPUT_PACE };
                builder.push(view, unit, WEIGHT_BOUND, [((Scope::All, part), pace)].into_iter().chain(own));
            }
        }
    }
    builder.finish()
}

/// A row's own parts see few positions and must earn their keep, so they have a `decay` of their own.
fn push_rows(
    builder: &mut Builder<(Scope, Trait), Unit>,
    view: usize,
    start: &Weights,
    own_scope: impl Fn(Colour) -> Option<Scope>,
    decay: f32,
    rng: &mut fastrand::Rng,
) {
    let (patterns, row_of) = (Patterns::of(start.rule), Row::finder());
    let drawn = LineClass::ALL.map(|_| random_unit(ROW_SPREAD, rng));
    let rows: Vec<_> = Row::all().collect();
    let rare = Pace { rate: 0.4, decay };
    let own_rare = Pace { rate: 0.15, decay: 2.0 * decay };
    for table in 0..TABLES {
        for (&(window, _), opposite) in rows.iter().zip(Row::opposites()) {
            for colour in Colour::BOTH {
                let row = if colour == Colour::Black { row_of(window) } else { opposite };
                let classes @ [own, opposing] = [colour, !colour].map(|colour| patterns.line_class(window, colour));
                let class = |is_own, class| Trait::Class { is_own, class };
                let by_class = [class(true, own), class(false, opposing), Trait::Classes(classes)];
                let by_half = rows[row.index()].1.map(Trait::Half);
                let mut parts = vec![((Scope::All, Trait::Row(row)), rare)];
                parts.extend(by_class.into_iter().chain(by_half).map(|part| ((Scope::All, part), COMMON_PACE)));
                if table > 0 {
                    parts.push(((Scope::All, Trait::TableClasses(table, classes)), COMMON_PACE));
                    parts.push(((Scope::All, Trait::TableRow(table, row)), rare));
                }
                if let Some(scope) = own_scope(colour) {
                    parts.extend(by_class.map(|part| ((scope, part), OWN_COMMON_PACE)));
                    parts.push(((scope, Trait::Row(row)), own_rare));
                }
                let value = start.net.as_ref().map_or(drawn[own as usize], |net| {
                    let bytes = net.rows[table][row_of(window).index()].as_chunks().0[colour as usize];
                    Unit(bytes.map(|byte| f32::from(byte) / ROW_ONE as f32))
                });
                builder.push(view, value, ROW_BOUND, parts);
            }
        }
    }
}

/// Gives random weights to each unit of outputs that has none, as in a new net or one of an earlier shape.
///
/// What reads those outputs has zero weights for them too, so a net that grows starts as strong as it was.
fn grow(head: &mut [Unit], rule: Rule, mover: Colour, rng: &mut fastrand::Rng) {
    let is_zero = |units: &[Unit]| units.iter().all(|unit| unit.0.iter().all(|&weight| weight == 0.0));
    let spread = |layer: Layer| {
        if layer == QUERY { QUERY_SPREAD } else { LAYER_SPREAD / ((layer.inputs * WIDTH) as f32).sqrt() }
    };
    let drawn: Vec<Unit> = layers()
        .flat_map(|layer| layer.span().map(move |_| spread(layer)))
        .map(|spread| random_unit(spread, rng))
        .collect();
    let in_use = motif_layer(Motif::kinds(rule.has_captures())).span().start;
    for layer in layers().filter(|layer| layer.span().start < in_use) {
        for span in (0..layer.outputs).map(|output| layer.span_of(output)) {
            if is_zero(&head[span.clone()]) {
                // Another grid starts best from what the first has learnt.
                let copies = layer.span().end <= HIDDEN.span().start && !is_zero(&head[..CHANNELS]);
                for unit in span {
                    head[unit] = if copies { head[unit % CHANNELS] } else { drawn[as_black_has_it(unit, mover)] };
                }
            }
        }
    }
}

fn random_unit(spread: f32, rng: &mut fastrand::Rng) -> Unit {
    Unit([(); WIDTH].map(|()| spread * (2.0 * rng.f32() - 1.0)))
}

pub fn transpose_heads(net: &[Unit], transposed: &mut Vec<Unit>) {
    transposed.resize(2 * HEAD_INPUTS, Unit::zeroed());
    let heads = net.get(ROW_UNITS..).unwrap_or_default().chunks(HEAD_UNITS);
    for (head, transposed) in heads.zip(transposed.chunks_mut(HEAD_INPUTS)) {
        layers().for_each(|layer| transpose(layer, head, transposed));
    }
}

pub fn quantise(units: &[Unit]) -> Box<Net> {
    let mut net: Box<Net> = bytemuck::zeroed_box();
    let (rows, heads) = units.split_at(ROW_UNITS);
    for (byte, value) in
        net.rows.as_flattened_mut().as_flattened_mut().iter_mut().zip(bytemuck::cast_slice::<_, f32>(rows))
    {
        *byte = (value * ROW_ONE as f32).round() as i8;
    }
    for (head, units) in net.heads.iter_mut().zip(heads.chunks(HEAD_UNITS)) {
        for (index, value) in bytemuck::cast_slice::<_, f32>(units).iter().enumerate() {
            *word(head, index / WIDTH, index % WIDTH) = (value * WEIGHT_ONE as f32).round() as i16;
        }
    }
    net
}

/// The quantised weight for one lane of one of a head's units.
fn word(head: &mut Head, unit: usize, lane: usize) -> &mut i16 {
    match unit.checked_sub(HEAD_INPUTS) {
        None => &mut head.layers[unit / 2][lane][unit % 2],
        Some(feature) => &mut head.outputs.as_flattened_mut()[feature][lane],
    }
}

/// The unit of Black's head that does for Black what this unit of the mover's head does for the mover.
pub fn as_black_has_it(unit: usize, mover: Colour) -> usize {
    let blocks = (0..GRIDS.len()).map(|grid| (block_layer(grid).span().start, WIDTH));
    let vectors = (0..HIDDEN.outputs).map(|output| (HIDDEN.span_of(output).start + POOLED_VECTORS * WIDTH, WIDTH));
    let motifs = (motif_layer(0).span().start..HEAD_INPUTS).step_by(CHANNELS).map(|start| (start, WIDTH));
    let mut by_colour = blocks.chain(vectors).chain(motifs).chain([(QUERY.span().start, QUERY.inputs * WIDTH)]);
    let found = by_colour.find(|&(start, half)| (start..start + 2 * half).contains(&unit));
    found.map_or(unit, |(start, half)| start + (unit - start + mover as usize * half) % (2 * half))
}
