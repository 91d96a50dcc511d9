//! `filotto convert`.

use std::fs;

use crate::{filotto, read_all, sample_path};

#[test]
fn a_bad_game_is_reported_and_the_others_go_on() {
    let (succeeded, out, errors) = filotto(&["convert", "-", "no-such-file", "--to", "moves"], "h8 i9\nh8 h8\na1 b2\n");
    assert_eq!((succeeded, out.as_str()), (false, "7,7 8,8\n0,0 1,1\n"));
    assert!(errors.contains("stdin:2: game 2: move 2 (h8): the point is taken") && errors.contains("no-such-file"));
}

#[test]
fn a_binary_file_gets_one_line() {
    let (succeeded, _, errors) = filotto(&["convert", "-", "--to", "moves"], "\0\0\n\0\n");
    assert!(!succeeded && errors.lines().count() == 1 && errors.contains("not a text file"), "{errors}");
}

#[test]
fn flags_override_the_file() {
    let arguments = ["convert", &sample_path("database.rif"), "--to=sgf", "--rule=caro", "--size=20", "--game=2"];
    let (_, out, _) = filotto(&arguments, "");
    assert!(out.contains("SZ[20]RU[caro]") && out.ends_with(";B[aa];W[oo])\n") && read_all(&out).len() == 1, "{out}");
}

#[test]
fn an_output_file_is_not_lost_to_a_failed_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sgf");
    let path = path.to_str().unwrap();
    assert!(filotto(&["convert", "-", "-o", path], "h8 i9").0);
    let written = fs::read_to_string(path).unwrap();
    assert!(written.contains(";B[hh];W[ii]"));

    assert!(!filotto(&["convert", "-", "-o", path], "nonsense").0);
    assert!(!filotto(&["convert", path, "--to", "moves", "-o", path], "").0);
    assert_eq!(fs::read_to_string(path).unwrap(), written);
}

#[test]
fn training_games_are_no_place_for_any_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let games = include_bytes!("../samples/games-v1.games");
    fs::write(&path, games).unwrap();
    for command in ["convert - --to=sgf -o", "review - --html", "solve - --proof", "match --merge=a --sgf"] {
        let arguments: Vec<&str> = command.split(' ').chain(path.to_str()).collect();
        let (succeeded, _, errors) = filotto(&arguments, "h8 i9");
        assert!(!succeeded && errors.contains("games holds training games"), "{command}: {errors}");
    }
    assert_eq!(fs::read(&path).unwrap(), games);
}
