//! Incremental results against fresh ones, every instruction set against the others, and weight files.

use super::*;
use crate::board::with_mechanics;
use crate::rules::testing::random_game;
use crate::rules::{Game, Rule};

fn random_weights(rule: Rule, rng: &mut fastrand::Rng) -> Weights {
    let mut weights = Weights::untrained(rule);
    let mut net: Box<net::Net> = bytemuck::zeroed_box();
    net.rows.as_flattened_mut().fill_with(|| rng.i8(-60..70));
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

fn verdict<M: Mechanics>(evaluator: &mut Evaluator<'_>, board: &Board<M>) -> (Score, RatedMoves) {
    let mut rated = RatedMoves::new();
    evaluator.rate(board, *board.empty_points(), |_| 0, &mut rated);
    (evaluator.value(board), rated)
}

#[test]
fn following_a_game_back_and_forth_agrees_with_a_fresh_look_on_every_instruction_set() {
    let mut rng = fastrand::Rng::with_seed(8);
    for rule in [Rule::Caro, Rule::Renju, Rule::Pente, Rule::Repensi] {
        let weights = random_weights(rule, &mut rng);
        for (level, (width, height)) in levels().into_iter().zip([(9, 9), (22, 6), (15, 15), (7, 22)]) {
            let size = Size::new(width, height).unwrap();
            let moves = random_game(rule, size, &mut rng).moves().to_vec();
            let mut game = Game::new(rule, size).unwrap();
            with_mechanics!(rule, M => {
                let mut board = Board::<M>::new(&game);
                let mut evaluator = Evaluator::with_level(&weights, &board, level);
                while let Some(&played) = moves.get(board.ply()) {
                    if rng.usize(..3) == 0 {
                        board.undo();
                        game.undo();
                    } else {
                        board.make(played.point().unwrap());
                        game.play(played).unwrap();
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
