use super::*;
use crate::opening::tests::after;
use crate::rules::Rule;
use crate::types::Size;

fn play_out(mut opening: Opening, limits: &Limits, control: &Control, seed: u64) -> Opening {
    let (mut engine, mut rng) = (Engine::new(), Rng::with_seed(seed));
    while opening.turn().is_some() {
        let action = decide(&mut engine, &opening, limits, control, &mut rng).unwrap().action;
        let (before, text) = (opening.actions().to_string(), action.to_string());
        assert_eq!(opening.play(action), Ok(()), "{} {before}: {text}", opening.procedure());
    }
    opening
}

#[test]
fn every_procedure_is_played_out_legally_in_every_game_even_with_no_time() {
    let stopped = Control::default();
    stopped.stop();
    for (seed, &rule) in (0..).zip(Rule::ALL) {
        for &procedure in Procedure::ALL {
            for size in [rule.usual_size(), Size::square(9).unwrap(), Size::new(22, 10).unwrap()] {
                let Ok(opening) = Opening::new(procedure, rule, size) else { continue };
                play_out(opening.clone(), &Limits::default(), &stopped, seed);
                if size == rule.usual_size() && matches!(rule, Rule::Renju | Rule::Pente) {
                    play_out(opening, &Limits::nodes(3000), &Control::default(), seed);
                }
            }
        }
    }
}

#[test]
fn the_largest_declared_number_can_be_offered_from_the_most_symmetric_stones() {
    let opening = after(Procedure::Yamaguchi, "place h8 h9 i9; declare 55; stay; place i8");
    assert_eq!(play_out(opening, &Limits::nodes(3000), &Control::default(), 1).offered().len(), 55);
}

fn decision(procedure: Procedure, actions: &str, nodes: u64, seed: u64) -> Decision {
    let (opening, limits) = (after(procedure, actions), Limits::nodes(nodes));
    decide(&mut Engine::new(), &opening, &limits, &Control::default(), &mut Rng::with_seed(seed)).unwrap()
}

#[test]
fn the_better_colour_is_taken() {
    for (procedure, actions, wanted) in [
        (Procedure::Swap2, "place h8 a1 i9", Action::Swap),
        (Procedure::Swap2, "place a1 h8 o15", Action::Stay),
        (Procedure::Swap2, "place h8 a1 i9; place a15 i7", Action::Stay),
        (Procedure::Swap2, "place a1 h8 o15; place i9 a15", Action::Swap),
        (Procedure::DPente, "place h8 a1 i9 a15", Action::Swap),
        (Procedure::DPente, "place a1 h8 o15 i9", Action::Stay),
        (Procedure::Rif, "place h8 h9 i9", Action::Swap),
        (Procedure::Yamaguchi, "place h8 i9 f6; declare 30", Action::Stay),
        (Procedure::Soosyrv8, "place h8 h9 i9; stay; place a1; declare 1", Action::Stay),
    ] {
        assert_eq!(decision(procedure, actions, 60_000, 1).action, wanted, "{procedure} {actions}");
    }
}

#[test]
fn white_keeps_the_worst_fifth_move() {
    for offer in ["i8 a1", "a1 i8"] {
        let picked = decision(Procedure::Rif, &format!("place h8 h9 i9; stay; place g7; offer {offer}"), 20_000, 1);
        assert_eq!(picked.action.to_string(), "pick a1");
    }
}

#[test]
fn ten_fifth_moves_punish_a_careless_fourth() {
    let actions = "place h8; stay; place h9; stay; place i9; stay; place e11";
    assert!(matches!(decision(Procedure::Taraguchi10, actions, 100_000, 1).action, Action::Offer(_)));
}

#[test]
fn proposals_vary() {
    for procedure in [Procedure::Rif, Procedure::Swap2, Procedure::Soosyrv8, Procedure::DPente] {
        let proposals = (0..5).map(|seed| decision(procedure, "", 20_000, seed).action.to_string());
        assert!(proposals.collect::<ahash::AHashSet<_>>().len() > 2, "{procedure}");
    }
}
