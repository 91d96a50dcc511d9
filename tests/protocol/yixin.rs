//! Yixin-Board's commands.

use filotto::{Point, parse_moves};

use crate::brain::{Brain, QUIET, stones};

/// Black has an open four, which g8 and l8 complete.
const OPEN_FOUR: &str = "h8 a1 i8 a3 j8 a5 k8 a7";

fn yixin_board(detail: u8) -> Brain {
    let mut brain = Brain::new();
    brain.send(&format!(
        "info show_detail {detail}|yxshowinfo|START 15 15|INFO max_node 3000|INFO timeout_match 100000000"
    ));
    brain.expect(
        "INFO timeout_turn 2000000|INFO max_depth 225|INFO caution_factor 3|INFO hash_size 8192|INFO rule 2",
        "OK",
    );
    assert!(brain.has_remarked("MESSAGE INFO MAX_THREAD_NUM ") && brain.has_remarked("MESSAGE INFO MAX_HASH_SIZE "));
    brain
}

#[test]
fn rule_two_is_renju_and_database_commands_are_consumed() {
    let mut brain = yixin_board(1);
    brain.send("yxquerydatabaseallt|7,7|8,8|done|yxdbmerge|my games.db|yxdeletedatabaseall wl|7,7|done");
    brain.expect(&format!("yxboard|{}|yxshowforbid", stones("h8h9i7i9h10i6i11i12")), "FORBID 0608.");
    brain.expect("INFO rule 1|yxshowforbid", "FORBID .");
}

#[test]
fn only_the_newer_fork_gets_info_lines() {
    for (detail, has_info) in [(1, false), (3, true)] {
        let mut brain = yixin_board(detail);
        let point = brain.ask_move(&format!("board|{}", stones(QUIET)));
        assert!(brain.has_remarked(&format!("MESSAGE REALTIME BEST {}", point.coordinates())));
        assert_eq!(brain.has_remarked(&format!("INFO BESTLINE {}", point.coordinates())), has_info);
        assert!(brain.remarks.last().unwrap().starts_with("MESSAGE depth "));
    }
}

#[test]
fn labels_and_sides_are_the_guis() {
    let mut brain = yixin_board(0);
    brain.expect("START 20 10", "OK");
    brain.expect("board|0,19,1|0,18,1|0,17,1|0,16,1|done", "0,15");
    assert!(brain.remarks.last().unwrap().ends_with("pv P10"), "{:?}", brain.remarks);
}

#[test]
fn blocks_hold_until_they_are_lifted() {
    let mut brain = yixin_board(0);
    let board = format!("board|{}", stones(OPEN_FOUR));
    brain.expect("yxblock|6,7|done|start 15", "OK");
    brain.expect(&board, "11,7");
    brain.expect(&format!("yxblockundo|6,7|done|yxblock|11,7|done|{board}"), "6,7");

    let path = OPEN_FOUR.replace(' ', "|");
    brain.expect(&format!("yxblockreset|yxblockpath|{path}|g8|done|yxblockpath|h8|l8|done|{board}"), "11,7");
    brain.expect(&format!("yxblockpathundo|{path}|g8|done|yxblockpath|{path}|l8|done|{board}"), "6,7");
}

#[test]
fn several_lines_are_reported() {
    let mut brain = yixin_board(0);
    brain.ask_move(&format!("yxboard|{}|yxnbest 3", stones(QUIET)));
    assert!(brain.remarks.last().unwrap().contains(" multipv 3 "), "{:?}", brain.remarks);
}

#[test]
fn the_defences_of_an_open_three_are_its_two_ends() {
    let mut brain = Brain::playing("renju");
    brain.ask_move(&format!("INFO max_node 20000|yxboard|{}|yxsearchdefend", stones("h8 a1 i8 a15 j8")));
    let first_move = |remark: &String| parse_moves(remark.split_once(" pv ").unwrap().1).unwrap()[0].to_string();
    let last_report = brain.remarks.iter().rposition(|remark| remark.contains(" multipv 1 ")).unwrap_or_default();
    let defences: Vec<String> = brain.remarks[last_report..].iter().map(first_move).collect();
    assert!(defences.iter().all(|point| ["g8", "k8"].contains(&point.as_str())), "{defences:?}");
}

#[test]
fn balance_plays_one_move_or_two() {
    let mut brain = yixin_board(1);
    brain.ask_move(&format!("yxboard|{}|yxbalanceone 0", stones("h8 h9")));
    let pair = brain.ask("yxbalancetwo -50");
    assert_eq!(pair.split(' ').filter(|word| word.parse::<Point>().is_ok()).count(), 2, "{pair}");
    assert_eq!(brain.state()["black"].as_array().unwrap().len(), 3);
}
