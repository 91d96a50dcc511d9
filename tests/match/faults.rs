//! Engines that misbehave, and engines that only seem to.

use std::process::Command;

use serde_json::json;

use crate::arena::{Arena, signal};

/// The mock would win both games if it behaved.
fn assert_forfeits(habit: &str, flags: &str, reason: &str, cause: &str) {
    let arena = Arena::new();
    arena.leaving_no_process(|| {
        let report = arena.play(&["weak", &format!("strong {habit}")], &format!("--games 2 -j 2 {flags}"));
        assert_eq!(report.column("result"), json!(["black", "white"]), "{habit}");
        assert_eq!(report.column("reason"), json!([reason, reason]), "{habit}");
        assert!(report.games[0]["cause"].as_str().unwrap().contains(cause), "{}", report.games[0]);
        assert_eq!([0, 1].map(|index| &report.summary["engines"][index]["faults"]), [0, 2]);
    });
}

fn assert_wins(habit: &str, flags: &str) {
    let arena = Arena::new();
    arena.leaving_no_process(|| {
        let report = arena.play(&[&format!("strong {habit}"), "weak"], &format!("--games 2 {flags}"));
        assert_eq!(report.column("reason"), json!(["five", "five"]), "{habit}");
        assert_eq!(report.summary["wins"], 2);
    });
}

#[test]
fn a_crash_loses() {
    assert_forfeits("crash", "", "crash", "");
    assert_forfeits("stillborn", "", "crash", "");
    assert_forfeits("mute", "", "crash", "closed its output");
}

#[test]
fn a_hang_loses() {
    assert_forfeits("hang", "--turn-ms 2:50 --tolerance-ms 20", "time", "no answer in 70 ms");
    assert_forfeits("answer what", "--turn-ms 2:50", "time", "no answer in 300 ms");
    assert_forfeits("asleep", "--startup-ms 3000", "time", "no OK to START 15");
}

#[test]
fn a_late_answer_loses() {
    assert_forfeits("slow 0.5", "--turn-ms 2:100 --tolerance-ms 50", "time", "no answer in 150 ms");
}

#[test]
fn moves_within_the_tolerance_still_use_up_the_game() {
    assert_forfeits("slow 0.1", "--game-ms 2:50 --tolerance-ms 300", "time", "no answer");
}

#[test]
fn increments_pay_for_a_game_longer_than_its_clock() {
    assert_wins("slow 0.4", "--game-ms 1:1900 --increment-ms 1:5000 --tolerance-ms 0 -j 2");
}

#[test]
fn a_flood_loses() {
    let padding = "x".repeat(200);
    for habit in [&format!("flood {padding}"), &format!("flood 'MESSAGE {padding}'"), "flood-errors", "endless-line"] {
        assert_forfeits(habit, "", "illegal", "flooded its output");
    }
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeits("answer 0,0", "", "illegal", "played 0,0: the point is taken");
    assert_forfeits("answer 15,0", "", "illegal", "played 15,0: off the board");
    assert_forfeits("answer -1,-1", "", "illegal", "off the board");
    assert_forfeits("answer 'ERROR no'", "", "illegal", "ERROR no");
}

#[test]
fn a_foul_loses_on_the_board() {
    let arena = Arena::new();
    arena.write("book", "h8 h9 i7 i9 h10 i6 i11 i12");
    let report = arena.play(&["strong answer 6,8", "weak"], "--games 1 --openings book");
    assert_eq!([&report.games[0]["result"], &report.games[0]["reason"]], ["white", "double-three"]);
    assert_eq!(["fouls", "faults"].map(|key| &report.summary["engines"][0][key]), [1, 0]);
}

#[test]
fn stray_lines_are_skipped() {
    assert_wins("stray", "");
}

#[test]
fn an_engine_that_drops_the_command_after_its_move_plays_on() {
    assert_wins("deaf", "--reuse true");
    assert_forfeits("deaf", "--settle false --turn-ms 2:100", "time", "no answer");
}

#[test]
fn setting_up_is_on_no_clock() {
    assert_wins("slow-start 2.5", "--turn-ms 1:2000 --tolerance-ms 0 -j 2");
}

#[test]
fn a_kept_process_that_dies_between_games_is_replaced() {
    assert_wins("one-game", "--reuse true");
}

#[test]
fn trouble_that_loses_no_game_gets_one_warning() {
    for (habit, wanted) in [
        ("one-game", "strong is started anew before game 2"),
        ("remark 'fault in the search'", "strong says \"MESSAGE fault in the search"),
        ("remark 'ignored weights'", "strong says \"MESSAGE ignored weights"),
    ] {
        let output = Arena::new().output(&[&format!("strong {habit}"), "weak"], "--games 2 --reuse true");
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && warnings.contains(wanted) && warnings.lines().count() == 1, "{warnings}");
    }
}

#[test]
fn an_engine_that_ignores_end_is_killed() {
    assert_wins("immortal", "");
}

#[test]
fn an_engine_that_cannot_play_the_game_stops_the_match() {
    let arena = Arena::new();
    arena.assert_refused(&["weak", "strong refuse"], "", "strong refused START 15");
    arena.assert_refused(&["weak", "strong picky"], "--rule caro", "strong refused its options");
    arena.assert_refused(&["weak"], "--engine ./absent", "cannot start ./absent");
}

#[test]
fn no_signal_leaves_a_process_behind() {
    // Under `nohup`, the runner inherits deafness to a hang-up and rightly plays on.
    let ignores_hang_up = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    for name in ["INT", "TERM", "HUP", "KILL"].into_iter().filter(|&name| name != "HUP" || !ignores_hang_up) {
        let arena = Arena::new();
        arena.leaving_no_process(|| {
            let runner = arena.spawn(&["weak", "strong hang"], "-j 2");
            arena.wait_for_a_mock_to_hang();
            signal(name, &runner);
            let output = runner.wait_with_output().unwrap();
            let has_summary = String::from_utf8(output.stdout).unwrap().contains(" 0 games");
            assert_eq!(has_summary, matches!(name, "INT" | "TERM"));
            assert!(!output.status.success());
        });
    }
}
