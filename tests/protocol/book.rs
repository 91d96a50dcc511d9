//! The engine's book, and Yixin-Board's database commands.

use std::fs;

use tempfile::TempDir;

use crate::brain::{Brain, QUIET, program, stones};

const DATABASE: &[u8] = include_bytes!("../samples/yixin.db");

fn in_folder(folder: &TempDir, greeting: &str) -> Brain {
    let mut brain = Brain::launch(program().current_dir(folder.path()));
    brain.expect(greeting, "OK");
    brain
}

fn newer_board(folder: &TempDir) -> Brain {
    in_folder(folder, "info show_detail 3|yxshowinfo|INFO rule 2|INFO max_node 500|info usedatabase 1|START 15")
}

/// The database's lines in answer to some commands, each without its prefix.
fn answers(brain: &mut Brain, commands: &str) -> Vec<String> {
    brain.remarks.clear();
    assert!(brain.ask(&format!("{commands}|about")).starts_with("name="));
    brain
        .remarks
        .iter()
        .filter_map(|line| Some(line.strip_prefix("MESSAGE DATABASE ")?.trim_end().to_owned()))
        .collect()
}

#[test]
fn browsing_labels_comments_and_deleting_outlive_the_engine() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = newer_board(&folder);
    let line = "7,7|7,8|9,9";
    answers(&mut brain, &format!("yxquerydatabaseallt|{line}|1,1|done|yxeditlabeldatabase 2,3 好棋|{line}|done"));
    assert_eq!(
        answers(&mut brain, &format!("yxedittvddatabase 3 87 -29991 0|{line}|1,1|done")),
        ["ONE 119 -29991 0 0 w10"]
    );
    answers(&mut brain, &format!("yxedittextdatabase \"a \\\"b\\\"\"{line}|done"));

    let mut brain = newer_board(&folder);
    let listed = ["REFRESH", "1 1 7811376 -29991 0 0 0", "2 3 -1 0 0 0 0 好棋", "DONE", r#"TEXT "a \"b\"""#];
    assert_eq!(answers(&mut brain, &format!("yxquerydatabaseallt|{line}|done")), listed);
    assert_eq!(answers(&mut brain, &format!("yxdeletedatabaseall nonwl|{line}|done")), ["REFRESH", listed[1], "DONE"]);
    let delete = format!("yxdeletedatabaseone|{line}|1,1|done|yxquerydatabaseone|{line}|1,1|done");
    assert_eq!(answers(&mut brain, &format!("info database_readonly 1|{delete}")), ["ONE 119 -29991 0 0 w10"]);
    assert_eq!(answers(&mut brain, &format!("info database_readonly 0|{delete}")), ["ONE 0 0 0 0"]);
}

#[test]
fn a_yixin_database_is_left_as_it_is_and_the_older_board_gets_only_what_it_can_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my games.db"), DATABASE).unwrap();
    let mut brain = in_folder(&folder, "info show_detail 1|yxshowinfo|INFO rule 2|START 15 15");
    let listed = answers(&mut brain, "yxsetdatabase|my games.db|yxsavedatabase|yxquerydatabaseall|7,7|done");
    assert!(brain.has_remarked("my games.db.book"), "{:?}", brain.remarks);
    assert_eq!((listed[0].as_str(), listed.len()), ("REFRESH", 2 + 8 + 4 + 4));
    assert!(listed.contains(&format!("8 8 {} 220 14 3 1 斜", u16::from_be_bytes(*b"24"))), "{listed:?}");
    answers(&mut brain, "yxdeletedatabaseall|7,7|done|yxdbsplit|my games.db|yxdbtotxt|my games.db");
    assert_eq!(fs::read(folder.path().join("my games.db")).unwrap(), DATABASE);
    assert_eq!(answers(&mut brain, "yxdbmerge|my games.db|yxquerydatabaseall|7,7|done"), listed);
}

#[test]
fn a_query_is_answered_during_a_search() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = in_folder(&folder, "INFO book a|INFO rule renju|INFO timeout_turn none|START 15");
    brain.send(&format!("board|{}|yxquerydatabaseone|7,7|done", stones(QUIET)));
    assert_eq!(brain.remark("MESSAGE DATABASE "), "ONE 0 0 0 0");
    brain.ask_move("yxstop");
}

#[test]
fn a_search_is_kept_and_answers_one_no_deeper() {
    let folder = tempfile::tempdir().unwrap();
    let search = |nodes: u32| {
        let mut brain = in_folder(&folder, &format!("INFO book a|INFO rule renju|INFO max_node {nodes}|START 15"));
        let point = brain.ask_move(&format!("board|{}", stones(QUIET)));
        brain.state();
        (point, brain.has_remarked("from the book"))
    };
    let (point, is_recalled) = search(3000);
    assert_eq!((is_recalled, search(100), search(30_000).1), (false, (point, true), false));
}

#[test]
fn a_grown_move_is_played_under_a_manager_and_no_file_is_touched_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = in_folder(&folder, "INFO game_type 1|INFO rule 4|INFO max_node 20000|INFO book missing|START 15");
    brain.ask_move(&format!("yxquerydatabaseall|7,7|done|board|{}", stones("h8 h9 j10")));
    assert!(brain.has_remarked("ignored book missing") && fs::read_dir(folder.path()).unwrap().next().is_none());
    fs::write(folder.path().join("old"), include_bytes!("../samples/book-v1.book")).unwrap();
    brain.ask_move(&format!("INFO book old|board|{}", stones("h8 h9 f10")));
    assert!(brain.has_remarked("from the book"), "{:?}", brain.remarks);
}

/// A program that found no lock would take itself for the last user, and remove the log that the first still writes.
#[test]
fn naming_the_open_book_again_keeps_it_locked() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = in_folder(&folder, "INFO book a|INFO book ./a|yxdbmerge|a|START 15");
    let mut second = in_folder(&folder, "INFO book a|START 15");
    second.send("END");
    second.last_answers();
    answers(&mut first, "yxedittextdatabase \"kept\"done");
    assert_eq!(answers(&mut in_folder(&folder, "INFO book a|START 15"), "yxquerydatabasetext|done"), ["TEXT \"kept\""]);
}
