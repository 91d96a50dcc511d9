use super::*;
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
                if size == rule.usual_size() {
                    play_out(opening, &Limits::nodes(3000), &Control::default(), seed);
                }
            }
        }
    }
}

#[test]
fn the_largest_declared_number_can_be_offered_from_the_most_symmetric_stones() {
    let opening = crate::opening::tests::after(Procedure::Yamaguchi, "place h8 h9 i9; declare 55; stay; place i8");
    assert_eq!(play_out(opening, &Limits::nodes(3000), &Control::default(), 1).offered().len(), 55);
}
