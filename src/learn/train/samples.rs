//! Positions in the form that the model reads, a few at a time.

use std::ops::Range;

use super::labels::{Label, result, value_targets};
use super::linear_layout::{self, Index};
use crate::board::{Board, Mechanics, with_mechanics};
use crate::eval::net::shape::{BLOCKS, GRIDS, MOTIF_KINDS, WIDTH, table_of};
use crate::eval::net::{Motif, Row, blocks_of, extras};
use crate::learn::training_game::{TrainingGame, Turn};
use crate::rules::Game;
use crate::types::{Colour, Direction, Score, Symmetry};

/// Neighbouring positions are much alike, so a batch takes one in this many. It is odd, so that the movers alternate.
pub const PHASES: usize = 3;
/// Enough positions to share the cost of fetching a layer's weights, and few enough to stay in the cache.
const POSITIONS_AT_ONCE: usize = 8;

/// The positions of a game that are in one phase, seen through a symmetry.
#[derive(Clone, Copy)]
pub struct Visit<'a> {
    pub game: &'a TrainingGame,
    pub symmetry: Symmetry,
    pub phase: usize,
}

/// Some positions with the same side to move.
#[derive(Default)]
pub struct Samples {
    pub mover: usize,
    pub positions: Vec<Position>,
    pub sites: Vec<Site>,
    /// How many blocks of each grid hold a site, over all the positions.
    pub blocks: [usize; GRIDS.len()],
    pub motifs: [Vec<MotifSample>; MOTIF_KINDS],
    /// The rows of the motifs' stones and points.
    pub seen: Vec<[u16; 4]>,
    pub value_weights: Vec<Index>,
    /// The linear weights of each move in turn, `weights_per_move` at a time.
    pub policy_weights: Vec<Index>,
    pub weights_per_move: usize,
    pub moves: usize,
}

/// A position's label, and where its share of each list in [`Samples`] lies.
pub struct Position {
    pub sites: Range<usize>,
    pub blocks: [Range<usize>; GRIDS.len()],
    pub value_weights: Range<usize>,
    pub moves: Range<usize>,
    /// Without the linear value.
    pub extras: [i16; WIDTH],
    pub target: f32,
    pub score: Score,
    pub best: usize,
}

/// An empty point in sight of a stone.
pub struct Site {
    /// Counted through all tables.
    pub rows: [u16; 4],
    /// Counted through all positions, as is `choice`.
    pub blocks: [u16; GRIDS.len()],
    /// Its place among the moves, if it is one.
    pub choice: Option<u16>,
}

/// A [`Motif`], as the rows that each of its stones has seen, and then each of its points.
pub struct MotifSample {
    pub position: usize,
    pub seen: [Range<usize>; 2],
}

impl Samples {
    /// Hands `learn` every position of the visits that a search would evaluate.
    pub fn for_each(visits: &[Visit<'_>], hindsight: f32, mut learn: impl FnMut(&Self)) {
        let mut by_mover = Colour::BOTH.map(|mover| Self { mover: mover as usize, ..Self::default() });
        for visit in visits {
            with_mechanics!(visit.game.rule, M => visit.replay::<M>(hindsight, |board, label| {
                let samples = &mut by_mover[board.to_move() as usize];
                let weights_per_move = linear_layout::weights_per_move::<M>();
                if samples.positions.len() == POSITIONS_AT_ONCE || samples.weights_per_move != weights_per_move {
                    samples.drain(&mut learn);
                    samples.weights_per_move = weights_per_move;
                }
                samples.push(board, label);
            }));
        }
        for samples in &mut by_mover {
            samples.drain(&mut learn);
        }
    }

    fn drain(&mut self, learn: &mut impl FnMut(&Self)) {
        if !self.positions.is_empty() {
            learn(self);
        }
        self.positions.clear();
        self.sites.clear();
        self.motifs.iter_mut().for_each(Vec::clear);
        self.seen.clear();
        self.value_weights.clear();
        self.policy_weights.clear();
        (self.blocks, self.moves) = Default::default();
    }

    fn push<M: Mechanics>(&mut self, board: &Board<M>, label: &Label) {
        let (first_site, first_blocks) = (self.sites.len(), self.blocks);
        let (first_weight, first_move) = (self.value_weights.len(), self.moves);
        let row_of = Row::finder();
        let rows_at = |point| Direction::ALL.map(|direction| row_of(board.window(point, direction)));
        let in_tables = |rows: [Row; 4]| {
            Direction::ALL.map(|line| (table_of(line) * Row::COUNT + rows[line as usize].index()) as u16)
        };
        let in_reach = (0..Row::REACH).fold(board.occupied_points(), |near, _| near.widened());
        let mut numbers = [[None; BLOCKS]; GRIDS.len()];
        self.value_weights.push(linear_layout::captures_weight(board));
        for point in in_reach & *board.empty_points() | label.moves {
            let choice = label.moves.contains(point).then_some(self.moves as u16);
            self.moves += usize::from(choice.is_some());
            let rows = rows_at(point);
            if Row::any_stone(rows) {
                let blocks = blocks_of(point);
                let number = |grid: usize| {
                    *numbers[grid][blocks[grid]].get_or_insert_with(|| {
                        self.blocks[grid] += 1;
                        self.blocks[grid] as u16 - 1
                    })
                };
                let blocks = std::array::from_fn(number);
                self.sites.push(Site { rows: in_tables(rows), blocks, choice });
                linear_layout::push_site_weights(board, point, &mut self.value_weights);
            }
        }
        Motif::for_each(board, |motif| {
            let seen = [&motif.stones, &motif.points].map(|points| {
                self.seen.extend(points.iter().map(|&point| in_tables(rows_at(point))));
                self.seen.len() - points.len()..self.seen.len()
            });
            self.motifs[motif.kind].push(MotifSample { position: self.positions.len(), seen });
        });
        linear_layout::push_policy_weights(board, label.moves, &mut self.policy_weights);
        self.positions.push(Position {
            sites: first_site..self.sites.len(),
            blocks: std::array::from_fn(|grid| first_blocks[grid]..self.blocks[grid]),
            value_weights: first_weight..self.value_weights.len(),
            moves: first_move..self.moves,
            extras: extras(board, 0),
            target: label.value,
            score: label.score,
            best: label.best,
        });
    }
}

impl<'a> Visit<'a> {
    pub fn replay<M: Mechanics>(self, hindsight: f32, mut visit: impl FnMut(&Board<M>, &Label)) {
        let Self { game, symmetry, phase } = self;
        let Ok(start) = Game::new(game.rule, game.size) else { return };
        let turned = |point| symmetry.apply(point, game.size);
        let mut board = Board::<M>::new(&start);
        game.opening.iter().for_each(|&point| board.make(turned(point)));
        let mut take_turn = |board: &mut Board<M>, (turn, value): (&Turn, f32)| {
            if board.ply() % PHASES == phase
                && let Some(label) = Label::new(board, turned(turn.best), turn.score, value)
            {
                visit(board, &label);
            }
            board.make(turned(turn.played));
        };
        let with_targets = |turns: &'a [Turn], result| turns.iter().zip(value_targets(turns, result, hindsight));
        for (turn, (_, sidelines)) in with_targets(&game.turns, result(game)).zip(game.forks()) {
            for sideline in sidelines {
                sideline.hunches.iter().for_each(|&point| board.make(turned(point)));
                with_targets(&sideline.turns, None).for_each(|turn| take_turn(&mut board, turn));
                (0..sideline.hunches.len() + sideline.turns.len()).for_each(|_| board.undo());
            }
            take_turn(&mut board, turn);
        }
    }
}
