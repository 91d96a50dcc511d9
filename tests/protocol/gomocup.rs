//! The protocol as tournament managers speak it.

use std::fs;

use filotto::{Game, Rule, Size};
use serde_json::json;

use crate::brain::{Brain, QUIET, program, stones};

#[test]
fn two_engines_finish_a_game_of_every_rule() {
    for &rule in Rule::ALL {
        let mut game = Game::new(rule, Size::square(9).unwrap()).unwrap();
        let mut brains = [(); 2].map(|()| Brain::playing(rule.name()));
        for brain in &mut brains {
            brain.expect("INFO max_node 200|START 9", "OK");
        }
        let mut command = "BEGIN".to_owned();
        while game.outcome().is_none() {
            let point = brains[game.ply() % 2].ask_move(&command);
            assert!(game.is_legal(point) || game.legal_points().is_empty(), "{rule}: {point} after {:?}", game.moves());
            game.play(point).unwrap();
            command = format!("TURN {}", point.coordinates());
        }
        brains[game.ply() % 2].expect_error(&command, "the game is over");
    }
}

#[test]
fn a_tournament_move_comes_with_one_report_and_nothing_else() {
    let mut brain = Brain::launch(program().arg("--force-utf8"));
    brain.send("START 20|INFO timeout_turn 30|INFO timeout_match 180000|INFO max_memory 367001600|INFO game_type 1");
    brain.expect("INFO rule 0|INFO folder ./|INFO time_left 180000", "OK");
    brain.ask_move(&format!("BOARD|{}", stones(QUIET)));
    let [report] = &brain.remarks[..] else { panic!("{:?}", brain.remarks) };
    let keys: Vec<&str> = report.split(' ').skip(1).step_by(2).take(6).collect();
    assert_eq!(keys, ["depth", "ev", "n", "n/ms", "tm", "pv"]);
    brain.send("END");
    assert!(brain.last_answers().is_empty());
}

#[test]
fn help_and_version_do_not_wait_for_a_manager() {
    for (flag, wanted) in [("--help", "START 15"), ("--version", env!("CARGO_PKG_VERSION"))] {
        assert!(Brain::launch(program().arg(flag)).last_answers().concat().contains(wanted), "{flag}");
    }
}

#[test]
fn a_rectangular_board_takes_stones_in_any_order() {
    let mut brain = Brain::playing("0");
    brain.expect("RECTSTART 20,7", "OK");
    brain.expect("BOARD|16,0,2|17,0,2|18,0,2|19,6,1|18,6,1|17,6,1|16,6,1|DONE", "15,6");
    assert_eq!(brain.state()["result"], "white");
}

#[test]
fn every_rule_code_is_understood() {
    let mut brain = Brain::playing("0");
    let rules = "freestyle standard renju standard renju renju renju renju caro-overline caro caro-overline caro";
    for (code, rule) in rules.split(' ').enumerate() {
        assert_eq!(brain.ask_json(&format!("INFO rule {code}|STATE"))["rule"], rule, "{code}");
    }
}

#[test]
fn rule_two_is_the_continuous_game_to_piskvork() {
    let mut brain = Brain::playing("0");
    brain.expect("INFO game_type 0|INFO rule 2|BOARD|0,0,1|1,0,1|2,0,1|3,0,1|9,9,2|9,11,2|DONE", "4,0");
    brain.ask_move("TURN 12,2");
    let state = brain.state();
    assert_eq!(
        (&state["rule"], &state["dead"]),
        (&json!("freestyle"), &json!([[0, 0], [1, 0], [2, 0], [3, 0], [4, 0]]))
    );

    brain.expect("RESTART", "OK");
    brain.expect("BOARD|0,0,3|1,0,1|2,0,1|3,0,1|4,0,1|DONE", "5,0");
}

#[test]
fn takeback_works_on_moves_and_on_the_stones_of_a_board() {
    let mut brain = Brain::playing("renju");
    let reply = brain.ask(&format!("BOARD|{}", stones("h8 h9 i9")));
    for point in [reply.as_str(), "8,8"] {
        brain.expect(&format!("TAKEBACK {point}"), "OK");
    }
    brain.expect("PLAY 0,0", "0,0");
    let state = brain.state();
    assert_eq!((&state["black"], &state["white"]), (&json!([[0, 0], [7, 7]]), &json!([[7, 8]])));
}

#[test]
fn a_foul_that_the_manager_lets_pass_is_answered() {
    let mut brain = Brain::playing("renju");
    brain.expect("POSITION h8h9i7i9h10i6i11i12", "OK");
    brain.ask_move("TURN 6,8");
    assert!(brain.has_remarked("double-three"));
}

#[test]
fn a_spent_clock_still_gives_a_move() {
    let mut brain = Brain::new();
    brain.expect("START 15|INFO timeout_turn 900000|INFO timeout_match 90000000", "OK");
    for left in [40, 0, -500] {
        brain.ask_move(&format!("INFO time_left {left}|BOARD|{}", stones(QUIET)));
    }
}

#[test]
fn the_match_clock_runs_without_reports_and_survives_start() {
    let mut brain = Brain::new();
    brain.expect("START 15|INFO timeout_turn 30|INFO timeout_match 100000", "OK");
    brain.ask_move(&format!("BOARD|{}", stones(QUIET)));
    brain.expect("START 15|OPTIONS", "OK");
    assert!(brain.remark("MESSAGE time_left ").parse::<u32>().unwrap() < 100_000);
}

#[test]
fn a_cleared_table_repeats_a_search() {
    let mut brain = Brain::playing("renju");
    let mut search = || {
        brain.ask_move(&format!("YXHASHCLEAR|BOARD|{}", stones(QUIET)));
        let report = brain.remarks.pop().unwrap();
        (report.split_once(" n/ms").unwrap().0.to_owned(), report.split_once(" pv").unwrap().1.to_owned())
    };
    assert_eq!(search(), search());
}

#[test]
fn the_log_goes_to_a_file_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("traffic.log");
    let mut brain = Brain::launch(program().env("FILOTTO_LOG", "debug").env("FILOTTO_LOG_FILE", &path));
    brain.send("START 15|END");
    assert_eq!(brain.last_answers(), ["OK"]);
    let log = fs::read_to_string(path).unwrap();
    assert!(log.contains("< START 15") && log.contains("> OK"), "{log}");
}

#[test]
fn gomocups_draw_with_25_points_left_is_known_in_renju() {
    // On 6x6 that is at 11 stones, and Black's five would be the 13th.
    let report = |settings: &str| {
        let mut brain = Brain::new();
        brain.expect(&format!("{settings}|INFO rule 4|INFO max_node 2000|START 6"), "OK");
        brain.expect("POSITION b3 a1 c3 c1 d3 e1 a6 b6 d6 f6", "OK");
        brain.ask_move("GO");
        brain.remarks.concat()
    };
    assert!(report("INFO game_type 1").contains(" ev 0 "));
    assert!(report("INFO draw_after 12").contains(" ev 0 "));
    assert!(report("INFO game_type 1|INFO draw_after 0").contains(" ev +M3 "));
    assert!(report("INFO folder .").contains(" ev +M3 "));
}
