//! Incremental results against fresh ones, every instruction set against the others, and weight files.

use super::*;
use crate::board::with_mechanics;
use crate::rules::testing::game_after;
use crate::rules::{Game, Rule};

fn random_weights(rule: Rule, rng: &mut fastrand::Rng) -> Weights {
    let mut weights = Weights::untrained(rule);
    let mut net: Box<net::Net> = bytemuck::zeroed_box();
    net.rows.as_flattened_mut().as_flattened_mut().fill_with(|| rng.i8(-60..70));
    bytemuck::cast_slice_mut(&mut net.heads).fill_with(|| rng.i16(-100..100));
    bytemuck::cast_slice_mut(std::slice::from_mut(&mut *weights.linear)).fill_with(|| rng.i16(-200..200));
    weights.net = Some(net);
    weights
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between = [None];
    [Level::baseline(), best].into_iter().chain(between.into_iter().flatten()).collect()
}

fn verdict<M: Mechanics>(evaluator: &mut Evaluator<'_>, board: &Board<M>) -> (Estimate, RatedMoves) {
    let mut rated = RatedMoves::new();
    evaluator.rate(board, *board.empty_points(), |_| 0, &mut rated);
    (evaluator.estimate(board), rated)
}

#[test]
fn following_a_tree_of_moves_agrees_with_a_fresh_look_on_every_instruction_set() {
    let mut rng = fastrand::Rng::with_seed(8);
    for rule in [Rule::Caro, Rule::Renju, Rule::Pente, Rule::Repensi] {
        let weights = random_weights(rule, &mut rng);
        for (level, (width, height)) in levels().into_iter().zip([(9, 9), (22, 6), (15, 15), (7, 22)]) {
            let size = Size::new(width, height).unwrap();
            let mut game = Game::new(rule, size).unwrap();
            with_mechanics!(rule, M => {
                let mut board = Board::<M>::new(&game);
                let mut evaluator = Evaluator::with_level(&weights, &board, level);
                for _ in 0..300 {
                    if game.outcome().is_some() || rng.usize(..5) < 2 {
                        board.undo();
                        game.undo();
                    } else if let Some(point) = rng.choice(game.legal_points()) {
                        board.make(point);
                        game.play(point).unwrap();
                    }
                    if rng.bool() {
                        let fresh = Board::<M>::new(&game);
                        let wanted = verdict(&mut Evaluator::with_level(&weights, &fresh, Level::baseline()), &fresh);
                        assert_eq!(verdict(&mut evaluator, &board), wanted, "{level:?} {game:?}");
                    }
                }
            });
        }
    }
}

#[test]
fn every_rule_has_weights_built_in() {
    for &rule in Rule::ALL {
        assert!(Weights::built_in(rule).suit(rule), "{rule}");
    }
}

#[test]
fn variants_of_a_rule_share_one_copy_of_its_weights() {
    for &rule in Rule::ALL {
        assert!(std::sync::Arc::ptr_eq(&Weights::built_in(rule), &Weights::built_in(rule.family())), "{rule}");
    }
}

#[test]
fn weights_read_back_as_written_and_damage_is_noticed() {
    let mut rng = fastrand::Rng::with_seed(9);
    let bytes = random_weights(Rule::Repensi, &mut rng).encode();
    assert!(Weights::decode(&bytes).unwrap().encode() == bytes);
    let mut altered = bytes.clone();
    altered[bytes.len() / 2] ^= 1;
    for damaged in [&altered, &bytes[..bytes.len() - 1], &bytes[..17]] {
        assert!(matches!(Weights::decode(damaged), Err(WeightsError::Damaged)));
    }
    assert!(matches!(Weights::decode(b"h8 i9"), Err(WeightsError::NotWeights)));
    assert!(matches!(Weights::decode(b"filotto weights\n\x09\x00"), Err(WeightsError::Version(9))));
}

/// A whole file with this header, whose weights are small numbers from a fixed sequence.
fn sample_file(header: &[u8], row_bytes: usize, head_bytes: usize) -> Vec<u8> {
    const LINEAR_BYTES: usize = 63_268;
    let mut state = 1_u32;
    let mut next = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 25) as i16 - 60
    };
    let mut bytes = [header, &((row_bytes + head_bytes) as u32).to_le_bytes()].concat();
    bytes.extend((0..LINEAR_BYTES / 2).flat_map(|_| next().to_le_bytes()));
    bytes.extend((0..row_bytes).map(|_| next() as u8));
    bytes.extend((0..head_bytes / 2).flat_map(|_| next().to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The score and the sum of all ratings in a few positions.
fn evaluations(rule: Rule, file: &[u8]) -> [(i32, i32); 3] {
    let weights = Weights::decode(file).unwrap();
    ["h8", "h8 i9 j8 i7 i8 g8", "a1 b2 o15 c2 n3 d4 e3 h8 c5"].map(|moves| {
        let (estimate, rated) = with_mechanics!(rule, M => {
            let board = Board::<M>::new(&game_after(rule, moves));
            verdict(&mut Evaluator::new(&weights, &board), &board)
        });
        (estimate.score.value(), rated.iter().map(|rated| rated.rating()).sum())
    })
}

/// The figures are those that the release of version 1 computes.
#[test]
fn a_net_of_version_1_evaluates_as_it_always_did() {
    let file = sample_file(b"filotto weights\n\x01\x00renju           ", 472_384, 30_848);
    assert_eq!(evaluations(Rule::Renju, &file), [(21, 6990), (754, 56_110), (-22, 143_397)]);
}

#[test]
fn a_net_of_version_2_evaluates_as_it_always_did() {
    let shape = "rows 2x64, blocks 5+0 5+2, hidden 64 32, outputs 3";
    let header = format!("filotto weights\n\x02\x00{:16}{shape:96}", "renju");
    assert_eq!(
        evaluations(Rule::Renju, &sample_file(header.as_bytes(), 944_768, 99_456)),
        [(46, 23_926), (618, 96_761), (45, 190_121)]
    );
}

#[test]
fn a_net_of_version_3_evaluates_as_it_always_did() {
    let shape = "rows 2x64, blocks 5+0 5+2, motifs 8, hidden 64 32, outputs 3";
    let header = format!("filotto weights\n\x03\x00{:16}{shape:96}", "pente");
    assert_eq!(
        evaluations(Rule::Pente, &sample_file(header.as_bytes(), 944_768, 296_064)),
        [(349, 12_879), (1560, 104_139), (234, 246_275)]
    );
}

#[test]
fn the_built_in_rows_pack_to_zeros_where_the_colours_are_alike() {
    let file = Weights::built_in(Rule::Freestyle).encode();
    assert!(
        file.split(|&byte| byte != 0).filter(|zeros| zeros.len() >= net::shape::WIDTH).count() >= 2 * net::Row::COUNT
    );
}

#[test]
fn a_net_of_another_shape_is_refused_by_its_name() {
    let header = format!("filotto weights\n\x02\x00{:16}{:96}", "renju", "rows 9x9");
    let error = Weights::decode(&sample_file(header.as_bytes(), 2, 2)).err().unwrap();
    assert_eq!(error.to_string(), "these weights are for a net of another shape: rows 9x9");
}
