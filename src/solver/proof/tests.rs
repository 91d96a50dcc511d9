//! Proofs under every rule, and what tampering does to them.

use super::*;
use crate::rules::testing::{diagram, for_each_random_position, game_after};
use crate::solver::{Query, Solver};

fn prove(game: &Game, attack: Attack, nodes: u64) -> Result<Proof, ProofError> {
    Solver::new().prove(game, &Query { time: None, nodes: Some(nodes), ..Query::new(attack) }, || false)
}

/// A claim with one step, which the solver would never make.
fn claim(game: &Game, play: Point, finisher: Option<Point>) -> Result<Game, ProofError> {
    Proof::new(game, Attack::Vct, vec![Step { play, replies: Vec::new(), finisher }]).verify()
}

#[test]
fn every_claimed_win_has_a_proof_that_the_referee_accepts() {
    let mut with_threes = [0; Rule::ALL.len()];
    for_each_random_position(13, 12, |game| {
        let proof = prove(game, Attack::Vcf, 300).or_else(|_| prove(game, Attack::Vct, 300));
        if let Ok(proof) = proof {
            assert_eq!(proof.verify().map(|proven| proven.to_setup()), Ok(game.to_setup()), "{game:?}");
            with_threes[game.rule() as usize] += usize::from(proof.attack() == Attack::Vct);
        }
    });
    assert!(with_threes.iter().all(|&count| count > 5), "{with_threes:?} positions are too few to tell");
}

#[test]
fn the_verifier_accepts_a_last_four_only_if_no_legal_move_stops_it() {
    let wins_at_once = |game: &mut Game| {
        game.size().points().any(|point| {
            let mover = game.to_move();
            game.play(point).is_ok() && (game.outcome().is_some_and(|end| end.winner == Some(mover)), game.undo()).0
        })
    };
    let mut verdicts = [0, 0];
    for_each_random_position(14, 1, |game| {
        for play in game.legal_points() {
            let mut game = game.clone();
            let is_accepted = claim(&game, play, None).is_ok();
            game.play(play).unwrap();
            if game.outcome().is_none() && wins_at_once(&mut game.with_turn_passed()) {
                let loses = |defence| {
                    let mut game = game.clone();
                    game.play(defence).is_ok() && wins_at_once(&mut game)
                };
                assert_eq!(is_accepted, game.legal_points().into_iter().all(loses), "{game:?}");
                verdicts[usize::from(is_accepted)] += 1;
            }
        }
    });
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?} positions are too few to tell");
}

#[test]
fn a_far_counter_four_refutes_a_double_three_without_an_answer_to_it() {
    let drawing = ". . . . . . . . . . .
                   . . X X * * . . . . .
                   . . . . X . . . . . .
                   . . . . X . . . . . .
                   . . . . . . . . . . .
                   . . . . . . . # O O O";
    let (game, marked) = diagram(Rule::Freestyle, Colour::Black, drawing);
    let mut proof = prove(&game, Attack::Vct, 10_000).unwrap();
    assert!(proof.verify().is_ok() && claim(&game, marked[0], Some(marked[1])).is_err());
    proof.0.steps[0].replies.retain(|(defence, _)| defence.y() != 5);
    assert!(matches!(proof.verify(), Err(ProofError::Refuted(line)) if line[1].point().unwrap().y() == 5));
}

#[test]
fn a_tampered_proof_is_rejected() {
    let proof = prove(&game_after(Rule::Renju, "h8 h9 i9 g7 i7 a1 j8 o15"), Attack::Vct, 1_000_000).unwrap();
    assert!(proof.verify().is_ok());
    let is_rejected = |tamper: &dyn Fn(&mut Contents)| {
        let mut proof = proof.clone();
        tamper(&mut proof.0);
        proof.verify().is_err()
    };
    for (number, step) in proof.0.steps.iter().enumerate().take(8) {
        assert!(is_rejected(&|proof| proof.steps[number].play = Point::at(14, 0)));
        if !step.replies.is_empty() {
            assert!(is_rejected(&|proof| drop(proof.steps[number].replies.drain(..1))));
            assert!(is_rejected(&|proof| proof.steps[number].replies[0].1 = 0));
            assert!(is_rejected(&|proof| proof.steps[number].replies[0].1 = usize::MAX));
        }
        assert!(step.finisher.is_none() || is_rejected(&|proof| proof.steps[number].finisher = None));
    }
    assert!(is_rejected(&|proof| proof.steps.clear()));
    assert!(is_rejected(&|proof| proof.steps.push(proof.steps[0].clone())));
    assert!(is_rejected(&|proof| proof.black.truncate(1)));
    assert!(is_rejected(&|proof| proof.to_move = Colour::White));
    assert!(is_rejected(&|proof| proof.kind = Attack::Vcf));
    assert!(is_rejected(&|proof| proof.size = Size::square(9).unwrap()));
}

#[test]
fn other_versions_and_deep_nesting_are_refused() {
    assert_eq!(Proof::from_json(r#"{"format":"filotto-proof","version":2,"tree":0}"#), Err(ProofError::Version(2)));
    let nested = format!(r#"{{"format":"filotto-proof","version":1,"steps":{}"#, "[".repeat(1_000_000));
    assert!(matches!(Proof::from_json(&nested), Err(ProofError::Malformed(_))));
}
