//! The results file: resuming, shards and merging, and the records made from it.

use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::arena::{Arena, signal};

const MOCKS: [&str; 2] = ["strong", "rival"];
const SAMPLE: &str = include_str!("../samples/match-v1.jsonl");

#[test]
fn a_killed_match_resumes_without_losing_or_repeating_a_game() {
    let (arena, mocks) = (Arena::new(), ["strong hang-later 17", "weak"]);
    let flags = "--games 8 --results results --sgf games.sgf --psq games";
    arena.leaving_no_process(|| {
        let mut runner = arena.spawn(&mocks, &format!("{flags} --json"));
        // A game is printed only once it is on the disk.
        let mut printed = BufReader::new(runner.stdout.take().unwrap()).lines();
        printed.nth(2).unwrap().unwrap();
        arena.wait_for_a_mock_to_hang();
        arena.assert_refused(&mocks, flags, "another match is writing to it");
        signal("KILL", &runner);
        runner.wait().unwrap();
    });
    let before = arena.read("results");
    assert_eq!(before.lines().count(), 1 + 3);
    arena.write("results", format!("{before}{{\"game\":4,\"bla"));
    arena.write("games.sgf", &arena.read("games.sgf")[..100]);

    let report = arena.play(&mocks, &format!("{flags} --log traffic"));
    assert_eq!(report.column("game"), json!([1, 2, 3, 4, 5, 6, 7, 8]));
    assert_eq!(report.summary["pairs"], json!([0, 0, 0, 0, 4]));
    assert_eq!(arena.read("traffic").matches("START").count(), 2 * 5);
    assert!(arena.read("results").starts_with(&before));
    assert_eq!(arena.read("results").lines().count(), 1 + 8);
    assert_eq!(arena.read("games.sgf").matches("PB[").count(), 8);
    assert_eq!(fs::read_dir(arena.folder.path().join("games")).unwrap().count(), 8);
}

#[test]
fn merged_shards_are_the_whole_match() {
    let arena = Arena::new();
    for shard in 1..=3 {
        arena.play(&MOCKS, &format!("--games 10 --shard {shard}/3 --results {shard}"));
    }
    let (whole, merged) = (arena.play(&MOCKS, "--games 10"), arena.play(&[], "--merge 3 1 2 1 --results all"));
    assert_eq!(merged.column("moves"), whole.column("moves"));
    assert_eq!(merged.summary, whole.summary);
    assert_eq!(arena.play(&MOCKS, "--games 12 --results all").games[..10], merged.games);

    let warning = String::from_utf8(arena.output(&[], "--merge 1 2").stderr).unwrap();
    assert!(warning.contains("2 of games 1 to 10 are missing"), "{warning}");
}

#[test]
fn other_files_are_left_as_they_are() {
    let arena = Arena::new();
    arena.play(&MOCKS, "--games 2 --results results --sgf games.sgf --psq games");
    arena.write("sample", SAMPLE);
    arena.write("notes", "no line end");
    arena.write("future", SAMPLE.replace(r#""version":1"#, r#""version":2"#));
    arena.write("damaged", SAMPLE.replacen("moves", "mxves", 2));
    let contents = || ["results", "games.sgf", "notes", "future", "damaged"].map(|name| arena.read(name));
    let before = contents();
    arena.assert_refused(&MOCKS, "--results results --nodes 5", r#"it has "nodes": null, not "nodes": 5"#);
    arena.assert_refused(&MOCKS, "--results results --seed 2", "another match");
    arena.assert_refused(&MOCKS, "--results notes", "notes: line 1: not a results file");
    arena.assert_refused(&MOCKS, "--results future", "version 2");
    arena.assert_refused(&MOCKS, "--results damaged", "damaged: line 2: not a game");
    arena.assert_refused(&MOCKS, "--sgf games.sgf", "games.sgf: it holds something other");
    arena.assert_refused(&MOCKS, "--results results --sgf results", "results is named for two outputs");
    arena.assert_refused(&MOCKS, "--psq games --seed 2", "00001.psq: it holds something other");
    arena.assert_refused(&[], "--merge results sample", "sample: it is of another match");
    assert_eq!(contents(), before);
}

#[test]
fn a_match_that_never_began_leaves_its_file_free() {
    let arena = Arena::new();
    arena.assert_refused(&["weak"], "--engine ./mistyped --results results", "cannot start");
    assert_eq!(arena.play(&MOCKS, "--games 2 --results results").games.len(), 2);
}

#[test]
fn version_1_is_read_and_becomes_records() {
    let arena = Arena::new();
    arena.write("sample", format!("\u{feff}{}", SAMPLE.trim_end().replace('\n', "\r\n")));
    let report = arena.play(&[], "--merge sample --sgf games.sgf --psq games");
    assert_eq!(report.summary["reasons"], json!({"crash": 1, "five": 3}));
    assert_eq!(report.summary["pairs"], json!([0, 0, 1, 0, 1]));
    assert!(arena.read("games.sgf").contains("PB[new]"));
    assert!(arena.read("games/00001.psq").starts_with("Piskvorky 15x15, 11:11, 0\n8,8,0\n"));
}
