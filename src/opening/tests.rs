//! The procedures' rules, step by step.

use std::collections::HashSet;

use super::Player::{First, Second};
use super::Procedure::{DPente, Rif, Soosyrv8, Swap2, Taraguchi10, Yamaguchi};
use super::*;
use crate::rules::testing::game_after;
use crate::rules::{Game, Rule};
use crate::types::{Colour, Size};

const TARAGUCHI_FOUR: &str = "place h8; swap; place h9; stay; place j10; swap; place k11";
const TEN_FIFTHS: &str = "offer a1 a2 a3 a4 a5 a6 a7 a8 a9 a10";

pub(super) fn after(procedure: Procedure, actions: &str) -> Opening {
    Opening::from_actions(procedure, Rule::Renju, Size::FIFTEEN, &actions.parse().unwrap()).unwrap()
}

/// Who takes each action of a whole opening, and who is left with Black.
fn roles(procedure: Procedure, actions: &str) -> (Vec<Player>, Player) {
    let mut opening = after(procedure, "");
    let mut players = Vec::new();
    for action in actions.parse::<Actions>().unwrap().0 {
        players.push(opening.turn().unwrap().0);
        opening.play(action).unwrap();
    }
    assert_eq!(opening.play(Action::Stay), Err(IllegalAction::Finished));
    assert_eq!(opening.actions().to_string(), actions);
    (players, opening.player_of(Colour::Black))
}

fn assert_refused(procedure: Procedure, cases: &[(&str, &str, &str)]) {
    for &(before, action, cause) in cases {
        let mut opening = after(procedure, before);
        assert_eq!(opening.play(action.parse().unwrap()).unwrap_err().to_string(), cause, "{before}: {action}");
        assert_eq!(opening, after(procedure, before));
    }
}

#[test]
fn each_action_falls_to_the_right_player() {
    let rif = "place h8 h9 j10; swap; place i9; offer g9 j9; pick j9";
    assert_eq!(roles(Rif, rif), (vec![First, Second, First, Second, First], Second));
    let yamaguchi = "place h8 h9 j10; declare 1; stay; place i9; offer g9; pick g9";
    assert_eq!(roles(Yamaguchi, yamaguchi), (vec![First, First, Second, Second, First, Second], First));
    let soosyrv = "place h8 h9 j10; swap; place i9; declare 2; swap; offer g9 j9; pick j9";
    assert_eq!(roles(Soosyrv8, soosyrv), (vec![First, Second, First, First, Second, First, Second], First));

    assert_eq!(roles(Swap2, "place a1 o15 c3; swap"), (vec![First, Second], Second));
    assert_eq!(roles(Swap2, "place a1 o15 c3; stay"), (vec![First, Second], First));
    assert_eq!(roles(Swap2, "place a1 o15 c3; place d4 e5; swap"), (vec![First, Second, First], Second));

    assert_eq!(roles(DPente, "place a1 o15 c3 d4; swap"), (vec![First, Second], Second));
    assert_eq!(roles(DPente, "place a1 o15 c3 d4; stay"), (vec![First, Second], First));

    let four = [First, Second, First, Second, Second, First, Second];
    let single = format!("{TARAGUCHI_FOUR}; swap; place l12; stay");
    assert_eq!(roles(Taraguchi10, &single), ([&four[..], &[First, Second, First]].concat(), Second));
    let ten = format!("{TARAGUCHI_FOUR}; {TEN_FIFTHS}; pick a7");
    assert_eq!(roles(Taraguchi10, &ten), ([&four[..], &[First, Second]].concat(), First));
}

#[test]
fn taking_a_colour_swaps_only_for_the_other_one() {
    let three = after(Swap2, "place a1 o15 c3");
    assert_eq!(Colour::BOTH.map(|colour| three.taking(colour)), [Action::Swap, Action::Stay]);
    let five = after(Swap2, "place a1 o15 c3; place d4 e5");
    assert_eq!(Colour::BOTH.map(|colour| five.taking(colour)), [Action::Stay, Action::Swap]);
}

#[test]
fn rif_names_each_illegal_step() {
    let column = "place h8 h9 h10; stay; place h7";
    assert_refused(
        Rif,
        &[
            ("", "place h7 h8 h9", "move 1 goes on the centre, h8"),
            ("", "place h8 h10 h9", "h10: move 2 goes within the central 3x3"),
            ("", "place h8 h9 k8", "k8: move 3 goes within the central 5x5"),
            ("", "place h8 h9 h9", "h9: the point is taken"),
            ("", "place h8 h9", "the player must place 3 stones"),
            ("place h8 h9 h10", "place h7", "the player must swap or stay"),
            ("place h8 h9 h10; stay", "place p1", "p1: off the board"),
            (column, "offer g8", "the player must offer 2 fifth moves"),
            (column, "offer g8 i8", "g8 and i8 are symmetric"),
            (column, "offer g8 g8", "g8 is offered twice"),
            (column, "offer g8 h7", "h7: the point is taken"),
            (&format!("{column}; offer g8 i9"), "pick i8", "i8 was not offered"),
        ],
    );
}

#[test]
fn a_symmetry_of_the_stones_need_not_pass_through_the_centre() {
    // O X
    // X O
    let square = "place h8 h9 i9; stay; place i8";
    assert_refused(Rif, &[(square, "offer g7 j10", "g7 and j10 are symmetric")]);
    // A mirror that exchanges the colours is no symmetry.
    after(Rif, &format!("{square}; offer g7 j7"));
}

#[test]
fn the_declared_number_binds_black() {
    assert_refused(
        Yamaguchi,
        &[
            ("place h8 h9 h10", "swap", "the player must declare 1 to 55 fifth moves"),
            ("place h8 h9 h10", "declare 0", "the player must declare 1 to 55 fifth moves"),
            ("place h8 h9 h10; declare 3; swap; place a1", "offer b1 b2", "the player must offer 3 fifth moves"),
        ],
    );
    let four = "place h8 h9 h10; stay; place a1";
    assert_refused(
        Soosyrv8,
        &[
            ("place h8 h9 h10", "declare 2", "the player must swap or stay"),
            (four, "declare 9", "the player must declare 1 to 8 fifth moves"),
            (&format!("{four}; declare 1"), "offer b1", "the player must swap or stay"),
            (&format!("{four}; declare 1; swap"), "offer b1 b2", "the player must offer 1 fifth move"),
        ],
    );
}

#[test]
fn taraguchi_names_each_illegal_step() {
    let stayed = format!("{TARAGUCHI_FOUR}; stay");
    assert_refused(
        Taraguchi10,
        &[
            ("", "place h8 h9 h10", "the player must place 1 stone"),
            ("place h8; stay; place h9; stay; place h10; stay", "place l8", "l8: move 4 goes within the central 7x7"),
            (TARAGUCHI_FOUR, "offer a1 a2", "the player must swap, stay or offer 10 fifth moves"),
            (&stayed, "place m8", "m8: move 5 goes within the central 9x9"),
            (&stayed, TEN_FIFTHS, "the player must place 1 stone"),
        ],
    );
}

#[test]
fn swap2_names_each_illegal_step() {
    assert_refused(
        Swap2,
        &[
            ("", "swap", "the player must place 3 stones"),
            ("place a1 b2 c3", "place d4", "the player must swap, stay or place 2 stones"),
            ("place a1 b2 c3", "place d4 a1", "a1: the point is taken"),
            ("place a1 b2 c3; place d4 e5", "place f6 g7", "the player must swap or stay"),
        ],
    );
}

#[test]
fn the_four_stones_of_d_pente_capture() {
    let actions = "place b1 a1 c1 d1".parse().unwrap();
    let opening = Opening::from_actions(DPente, Rule::Pente, Size::NINETEEN, &actions).unwrap();
    assert_eq!((opening.game().captures(Colour::White), opening.turn()), (1, Some((Second, Request::Swap))));
    assert_refused(DPente, &[("", "place a1 b2 c3", "the player must place 4 stones")]);
}

#[test]
fn a_procedure_that_could_not_be_completed_does_not_begin() {
    assert_eq!(Opening::new(Rif, Rule::Renju, Size::square(8).unwrap()), Err(OpeningError::SmallBoard(Rif)));
    for rule in [Rule::PenteTournament, Rule::GPente] {
        assert_eq!(Opening::new(Rif, rule, Size::NINETEEN), Err(OpeningError::UnsuitableRule(Rif)));
    }
}

#[test]
fn every_legal_start_is_one_of_exactly_26_openings() {
    let (start, size) = (after(Rif, ""), Size::FIFTEEN);
    let triples = size.points().flat_map(|second| size.points().map(move |third| [size.centre(), second, third]));
    let games: Vec<Game> = triples.filter_map(|moves| start.game_after(&moves).ok()).collect();
    assert_eq!(games.len(), 8 * 23);
    let names: HashSet<_> = games.iter().map(|game| NamedOpening::of(game).unwrap().name()).collect();
    assert_eq!((names.len(), NamedOpening::all().count()), (26, 26));
}

#[test]
fn an_opening_is_named_in_any_orientation() {
    let name = |moves| NamedOpening::of(&game_after(Rule::Renju, moves)).map(|opening| opening.to_string());
    assert_eq!(name("h8 h9 i9").unwrap(), "D4 Kagetsu");
    assert_eq!(name("h8 g8 g7 a1").unwrap(), "D4 Kagetsu");
    assert_eq!(name("h8 g7 i7").unwrap(), "I7 Hogetsu");
    assert_eq!((name("h8 h9"), name("h7 h8 i8"), name("h8 h9 k9")), (None, None, None));
}

#[test]
fn actions_are_read_in_any_spelling_and_bad_ones_are_quoted() {
    let actions: Actions = " PLACE 7,7 H9,j10 Swap;; place i9 declare 2;offer g9j9 pick 9,8;".parse().unwrap();
    assert_eq!(actions.to_string(), "place h8 h9 j10; swap; place i9; declare 2; offer g9 j9; pick j9");
    for bad in ["h8", "swop", "swap h8", "pick", "pick h8 h9", "place h8 pass", "declare -1", "place é", "offer z99"] {
        let error = format!("stay; {bad}").parse::<Actions>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("{bad:?}: ")), "{error}");
    }
}
