//! Searches that are kept.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::{Desk, move_at};

#[test]
fn an_analysis_is_answered_from_the_book_until_a_deeper_one_is_asked_for() {
    let desk = Desk::new();
    // No reply makes this position symmetric. After one that did, the book could give a line's mirror image.
    let analyse = |nodes: u32| desk.json(&format!("analyse --book a --nodes {nodes} h8 h9 k10"));
    // The book keeps the best move and each move's score, and so no order among the others that are equal.
    let lines = |analysis: &serde_json::Value| {
        let mut lines = analysis["lines"].as_array().unwrap().clone();
        for equals in lines[1..].chunk_by_mut(|a, b| a["score"] == b["score"]) {
            equals.sort_by_key(ToString::to_string);
        }
        lines
    };
    let first = analyse(20_000);
    let again = analyse(100);
    assert_eq!((lines(&again), &again["depth"]), (lines(&first), &first["depth"]));
    let deeper = analyse(120_000);
    assert!(deeper["depth"].as_u64() > first["depth"].as_u64());
    assert_eq!(lines(&analyse(100)), lines(&deeper));
}

#[test]
fn a_review_leaves_its_game_and_its_proofs_in_the_book() {
    let desk = Desk::new();
    desk.write("game.txt", "h8 h9 i8 i9 g8 a1 j8 k8 f8");
    desk.run("review game.txt --rule renju --nodes 2000 --book a");
    let blunder = move_at(&desk.json("book show --book a h8 h9 i8 i9 g8"), "a1");
    assert_eq!([&blunder["result"], &blunder["basis"]], ["loss", "proof"]);
}

#[test]
fn two_programs_grow_one_book_and_a_kill_leaves_it_sound() {
    let desk = Desk::new();
    let grow = "book grow --book a --nodes 300 --threads 2";
    let mut endless = desk.command(&format!("{grow} h8 h9 j10")).stdout(Stdio::null()).spawn().unwrap();
    let other = desk.command(&format!("{grow} --positions 12 --rule pente j10 k10")).output().unwrap();
    let count = |rule| desk.json(&format!("book stats --book a --rule {rule}"))["positions"].as_u64().unwrap();
    while other.status.success() && count("renju") < 12 && endless.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(20));
    }
    endless.kill().and_then(|()| endless.wait()).unwrap();
    assert_eq!(count("pente"), 3 + 12, "{other:?}");
    let before = desk.positions("a");
    assert_eq!(desk.json(&format!("{grow} --positions 5 h8 h9 j10"))["added"], 5);
    assert!(before >= 27 && desk.positions("a") == before + 5);
}
