//! Proofs under every rule, and what tampering does to them.

use super::*;
use crate::rules::testing::{diagram, for_each_random_position, game_after};
use crate::solver::strategy::{Plan, Step};
use crate::solver::tests::{MISE, for_each_ending, with_spare_fours};

fn prove(game: &Game, attack: Attack, nodes: u64) -> Result<Proof, ProofError> {
    Solver::new().prove(game, &Query { time: None, nodes: Some(nodes), ..Query::new(attack) }, || false)
}

/// A claim of a move and a finisher, which the solver would never make.
fn claim(game: &Game, play: Point, finisher: Option<Point>) -> Proof {
    let step = |play, otherwise| NumberedStep { play, replies: Vec::new(), otherwise, finisher: None };
    let steps = [Some(step(play, finisher.map(|_| 1))), finisher.map(|play| step(play, None))];
    Proof::new(game, Attack::Vct, steps.into_iter().flatten().collect())
}

#[test]
fn every_claimed_win_has_a_proof_that_the_referee_accepts() {
    let mut with_threes = [0; Rule::ALL.len()];
    for_each_ending(13, 80, (9, 62), |game| {
        if let Ok(proof) = prove(game, Attack::Threats, 400) {
            assert_eq!(proof.verify().map(|proven| proven.to_setup()), Ok(game.to_setup()), "{game:?}");
            with_threes[game.rule() as usize] += usize::from(proof.attack() > Attack::Vcf);
        }
    });
    assert!(with_threes.iter().all(|&count| count > 5), "{with_threes:?} positions are too few to tell");
}

/// A proof is moved to positions that differ by a few stones, where it may or may not hold.
#[test]
fn zones_change_no_verdict() {
    let mut rng = fastrand::Rng::with_seed(17);
    let mut verdicts = [0, 0];
    for_each_random_position(17, 30, |game| {
        let proof = (!game.rule().has_captures()).then(|| prove(game, Attack::Threats, 1000).ok()).flatten();
        let Some(proof) = proof.filter(|proof| proof.attack() > Attack::Vcf && proof.steps() < 40) else { return };
        let points: Vec<Point> = game.size().points().collect();
        for _ in 0..6 {
            let mut moved = proof.clone();
            for _ in 0..rng.usize(1..5) {
                let point = points[rng.usize(..points.len())];
                moved.0.black.retain(|&stone| stone != point);
                moved.0.white.retain(|&stone| stone != point);
                [&mut moved.0.black, &mut moved.0.white, &mut Vec::new()][rng.usize(..3)].push(point);
            }
            let holds = moved.verify_in_full().is_ok();
            assert_eq!(moved.verify().is_ok(), holds, "{}", moved.to_json());
            verdicts[usize::from(holds)] += 1;
        }
    });
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?} positions are too few to tell");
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
            let claim = claim(&game, play, None);
            game.play(play).unwrap();
            if game.outcome().is_none() && wins_at_once(&mut game.with_turn_passed()) {
                let loses = |defence| {
                    let mut game = game.clone();
                    game.play(defence).is_ok() && wins_at_once(&mut game)
                };
                let is_accepted = game.legal_points().into_iter().all(loses);
                assert_eq!([claim.verify().is_ok(), claim.verify_in_full().is_ok()], [is_accepted; 2], "{game:?}");
                verdicts[usize::from(is_accepted)] += 1;
            }
        }
    });
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?} positions are too few to tell");
}

#[test]
fn an_idle_four_is_blocked_and_one_that_wins_refutes() {
    let drawing = ". . . . . . . . . . .
                   . . X X * * . . . . .
                   . . . . X . . . . . .
                   . . . . X . . . . . .
                   . . . . . . . . . . .
                   . . . . . . . . . . .
                   . . . . . . . . . . .
                   . . . . . . . # O O O";
    let (game, marked) = diagram(Rule::Freestyle, Colour::Black, drawing);
    let mut proof = prove(&game, Attack::Vct, 10_000).unwrap();
    assert!(proof.verify().is_ok() && proof.verify_in_full().is_ok());
    assert!(proof.0.steps.iter().all(|step| step.replies.iter().all(|(defence, _)| defence.y() != 7)));
    assert!(claim(&game, marked[0], Some(marked[1])).verify().is_err());
    proof.0.white.extend([8, 9, 10].map(|y| Point::at(11, y)));
    assert!(matches!(proof.verify(), Err(ProofError::Refuted(line)) if line[1].point().unwrap().x() >= 11));
}

/// Black wins, but must begin quietly.
const QUIET: &str = "h8 a1 i8 o15";

#[test]
fn tampered_proofs_of_every_kind_are_rejected() {
    let cases = [
        (with_spare_fours(Some(Colour::White)), Attack::Vct),
        (game_after(Rule::Renju, MISE), Attack::Threats),
        (game_after(Rule::Freestyle, QUIET), Attack::Any),
    ];
    for (game, kind) in cases {
        let proof = prove(&game, kind, 1_000_000).unwrap();
        assert_eq!((proof.attack(), proof.verify().is_ok()), (kind, true));
        let is_rejected = |tamper: &dyn Fn(&mut Contents)| {
            let mut proof = proof.clone();
            tamper(&mut proof.0);
            proof.verify().is_err()
        };
        // A step that no line leads to is a fault of its own, which must not hide the one that is looked for.
        let is_refuted = |tamper: &dyn Fn(&mut NumberedStep)| {
            let mut steps = proof.0.steps.clone();
            tamper(&mut steps[0]);
            let (strategy, first) = steps::read_from_first(&steps).unwrap();
            let proof = Proof::new(&game, Attack::Any, steps::write(&strategy, first).unwrap());
            matches!(proof.verify(), Err(ProofError::Refuted(_) | ProofError::Illegal(..)))
        };
        assert!(is_refuted(&|step| step.play = Point::at(13, 6)));
        assert!(is_refuted(&|step| step.replies.clear()));
        let threat = proof.0.steps[0].otherwise.map(|number| proof.0.steps[number].play);
        if threat.is_some() {
            assert!(is_refuted(&|step| step.otherwise = None));
            assert!(is_refuted(&|step| step.replies.retain(|reply| Some(reply.0) != threat)));
        }
        assert!(is_rejected(&|proof| proof.steps[0].replies[0].1 = 0));
        assert!(is_rejected(&|proof| proof.steps[0].replies[0].1 = usize::MAX));
        assert!(is_rejected(&|proof| proof.steps.clear()));
        assert!(is_rejected(&|proof| proof.steps.push(proof.steps[0].clone())));
        assert!(is_rejected(&|proof| proof.black.truncate(1)));
        assert!(is_rejected(&|proof| proof.white.push(proof.steps[0].play)));
        assert!(is_rejected(&|proof| proof.kind = Attack::ALL[kind as usize - 1]));
        assert!(is_rejected(&|proof| proof.version = 1));
        assert!(is_rejected(&|proof| proof.size = Size::square(9).unwrap()));
    }
}

#[test]
fn a_win_with_too_many_steps_gets_no_proof() {
    let mut solver = Solver::new();
    let game = game_after(Rule::Renju, MISE);
    let solution = solver.solve(&game, &Query::new(Attack::Threats), || false);
    let points: Vec<Point> = game.size().points().collect();
    let mut first = solver.first.unwrap();
    for _ in 0..=Proof::MAX_STEPS / points.len() {
        let replies: Vec<_> = points.iter().map(|&play| (play, Step { play, ..first })).collect();
        first.plan = solver.strategy.add(Plan { replies: &replies, otherwise: None, plies: 0 });
    }
    solver.first = Some(first);
    assert_eq!(solver.proof_of(&game, Attack::Threats, &solution), Err(ProofError::TooLarge));
}

#[test]
fn a_check_that_takes_too_long_is_given_up() {
    let proof = prove(&game_after(Rule::Renju, MISE), Attack::Threats, 1_000_000).unwrap();
    assert_eq!(proof.check(true, 5), Err(ProofError::TooManyLines));
}

#[test]
fn other_versions_and_deep_nesting_are_refused() {
    assert_eq!(Proof::from_json(r#"{"format":"filotto-proof","version":3,"tree":0}"#), Err(ProofError::Version(3)));
    let nested = format!(r#"{{"format":"filotto-proof","version":1,"steps":{}"#, "[".repeat(1_000_000));
    assert!(matches!(Proof::from_json(&nested), Err(ProofError::Malformed(_))));
    let mut chain = claim(&game_after(Rule::Renju, MISE), Point::at(0, 0), None);
    let link = chain.0.steps[0].clone();
    chain.0.steps = (1..100_000).map(|next| NumberedStep { otherwise: Some(next), ..link.clone() }).collect();
    assert!(matches!(chain.verify(), Err(ProofError::Malformed(_))));
}
