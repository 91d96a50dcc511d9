//! Order, and the commands that reach a running search.

use std::io::Write;

use filotto::Point;

use crate::brain::{Brain, QUIET, program, stones};

fn is_move(answer: &str) -> bool {
    answer.parse::<Point>().is_ok()
}

#[test]
fn a_stop_or_a_new_time_limit_gives_exactly_one_move() {
    for command in ["STOP", "yxstop", "INFO timeout_turn 0", "INFO time_left 0"] {
        let mut brain = Brain::analysing();
        brain.ask_move(command);
        brain.send("STOP|END");
        assert!(brain.last_answers().is_empty(), "{command}");
    }
}

#[test]
fn a_new_game_stops_the_search_first() {
    for command in ["START 15", "RECTSTART 9,8", "RESTART"] {
        let mut brain = Brain::analysing();
        brain.ask_move(command);
        assert_eq!(brain.answer(), "OK");
    }
}

#[test]
fn a_stop_reaches_searches_that_have_not_begun_and_keeps_the_order() {
    let mut brain = Brain::analysing();
    brain.ask_move("ABOUT|GO|HELLO|STOP");
    assert!(brain.answer().starts_with("name="));
    assert!(is_move(&brain.answer()));
    assert!(brain.answer().starts_with("UNKNOWN"));
}

#[test]
fn end_cuts_searches_and_answers_the_rest() {
    let mut brain = Brain::analysing();
    brain.send("GO|POSITION h8|END|ABOUT");
    assert_eq!(brain.last_answers(), ["OK"]);
}

#[test]
fn the_end_of_input_stops_endless_searches() {
    let mut brain = Brain::analysing();
    brain.send("GO");
    brain.close_input();
    assert_eq!(brain.last_answers().iter().filter(|answer| is_move(answer)).count(), 2);
}

#[test]
fn the_end_of_input_lets_a_limited_search_finish() {
    let mut brain = Brain::playing("renju");
    brain.send(&format!("INFO max_node 0|INFO max_depth 4|BOARD|{}", stones(QUIET)));
    brain.close_input();
    assert_eq!(brain.last_answers().len(), 1);
    assert!(brain.has_remarked("MESSAGE depth 4-"), "{:?}", brain.remarks);
}

#[test]
fn a_flood_behind_an_endless_search_is_answered_in_full() {
    const COMMANDS: usize = 20_000;
    let mut brain = Brain::analysing();
    brain.ask_move(&"ABOUT|".repeat(COMMANDS));
    brain.send("END");
    assert_eq!(brain.last_answers().len(), COMMANDS);
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut child = program().spawn().unwrap();
    child.stdout = None;
    let mut input = child.stdin.take().unwrap();
    // A child that another test is starting may hold the pipe open for a moment.
    while input.write_all(b"ABOUT\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn pondering_is_silent_and_gives_way_to_every_command() {
    let mut brain = Brain::playing("renju");
    brain.ask_move(&format!("INFO pondering 1|BOARD|{}", stones(QUIET)));
    assert_eq!(brain.state()["to_move"], "white");
    brain.ask_move("TURN 0,0");
    brain.close_input();
    assert!(brain.last_answers().is_empty());
    assert_eq!(brain.remarks.len(), 2);
}
