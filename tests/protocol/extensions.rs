//! What a GUI for any of the games relies on.

use serde_json::json;

use crate::brain::Brain;

#[test]
fn takeback_restores_captured_and_flipped_stones() {
    for (rule, black) in [("pente", 3), ("repensi", 5)] {
        let mut brain = Brain::playing(rule);
        brain.expect("POSITION h8 i8 a1 j8", "OK");
        let before = brain.state();
        brain.expect("PLAY k8", "10,7");
        let after = brain.state();
        assert_eq!((&after["white"], &after["captures"]), (&json!([]), &json!({"black": 1, "white": 0})), "{rule}");
        assert_eq!(after["black"].as_array().unwrap().len(), black);
        brain.expect_error("TAKEBACK a1", "only the last move");
        brain.expect("TAKEBACK k8", "OK");
        assert_eq!(brain.state(), before);
    }
}

#[test]
fn captures_are_the_engines_first_and_count_for_one_board() {
    let mut brain = Brain::playing("pente");
    let board = "7,7,1|8,7,2|9,7,2|DONE";
    brain.expect(&format!("INFO captures 4,1|BOARD|{board}"), "10,7");
    let state = brain.state();
    assert_eq!((&state["result"], &state["reason"]), (&json!("white"), &json!("captures")));
    assert_eq!(brain.ask_json(&format!("YXBOARD|{board}|STATE"))["captures"], json!({"black": 0, "white": 0}));
}

#[test]
fn a_move_list_may_end_the_game() {
    let mut brain = Brain::playing("renju");
    for (moves, result, reason) in
        [("h8h9i7i9h10i6i11i12g9", "white", "double-three"), ("h8 h9 i7 pass pass", "draw", "passes")]
    {
        brain.expect(&format!("POSITION {moves}"), "OK");
        let state = brain.state();
        assert_eq!((&state["result"], &state["reason"]), (&json!(result), &json!(reason)));
        brain.expect_error("GO", "the game is over");
    }
}

#[test]
fn a_rule_that_comes_after_the_moves_applies_to_them() {
    let mut brain = Brain::playing("freestyle");
    brain.expect("POSITION h8 i8 a1 j8 k8", "OK");
    assert_eq!(brain.ask_json("INFO rule pente|STATE")["white"], json!([]));
}

#[test]
fn tournament_pente_names_its_restricted_points_and_its_boards() {
    let mut brain = Brain::playing("pente-tournament");
    brain.expect("BEGIN", "7,7");
    brain.expect("PLAY 8,8", "8,8");
    assert_eq!(brain.state()["restricted"].as_array().unwrap().len(), 5 * 5 - 2);
    brain.expect("START 20", "OK");
    brain.expect_error("BEGIN", "odd size");
}

#[test]
fn solve_keeps_a_win_no_win_and_no_answer_apart() {
    let mut brain = Brain::playing("freestyle");
    brain.expect("INFO max_node 0|INFO timeout_turn none|POSITION h8 a1 i8 a15 j9 o1 j10 o15", "OK");
    assert_eq!(brain.ask_json("SOLVE vcf")["status"], "none");
    let found = brain.ask_json("solve VCT");
    assert_eq!(found["status"], "win");
    for point in found["line"].as_array().unwrap() {
        brain.ask_move(&format!("PLAY {},{}", point[0], point[1]));
    }
    assert_eq!(brain.state()["result"], "black");

    brain.expect("POSITION h8 h9 i9 a15 k8 g7", "OK");
    assert_eq!(brain.ask_json("INFO timeout_turn 0|SOLVE vct")["status"], "unknown");
    assert!(brain.ask("INFO timeout_turn none|SOLVE vct defences|STOP").starts_with("SOLVE {"));
}

#[test]
fn solve_finds_the_shortest_win_and_the_defences() {
    let mut brain = Brain::playing("renju");
    brain.expect("INFO max_node 0|POSITION h8 a1 i8 a15 j8", "OK");
    assert_eq!(brain.ask_json("SOLVE vcf defences")["holding"], json!([[6, 7], [10, 7]]));
    brain.expect("PLAY pass", "pass");
    let found = brain.ask_json("SOLVE vcf shortest");
    assert_eq!((found["line"].as_array().unwrap().len(), &found["shortest"]), (3, &json!(true)));
    assert_eq!(brain.ask_json("SOLVE vcf all")["winning"], json!([[6, 7], [10, 7]]));
}

#[test]
fn solve_names_the_narrowest_kind_of_its_win() {
    let mut brain = Brain::playing("renju");
    brain.expect(
        "INFO max_node 0|INFO timeout_turn none|POSITION g9 f10 h7 h6 i8 j8 j9 g6 h9 i9 g10 j7 k10 l11 g8 g11",
        "OK",
    );
    assert_eq!(brain.ask_json("SOLVE vct")["status"], "none");
    assert_eq!(brain.ask_json("SOLVE threats")["kind"], "threats");
    assert_eq!(brain.ask_json("SOLVE any")["status"], "win");
}
