//! Input that is untidy, wrong or random.

use crate::brain::{Brain, stones};

#[test]
fn case_spacing_and_line_ends_are_free() {
    let mut brain = Brain::new();
    brain.send_bytes(b"\xef\xbb\xbfstart  15 \n\n  info MAX_NODE 50\rinfo colour blue\r\n\tturn 7, 7\r");
    assert_eq!(brain.answer(), "OK");
    assert!(brain.answer().parse::<filotto::Point>().is_ok());
}

#[test]
fn a_refused_command_names_its_cause_and_changes_nothing() {
    let mut brain = Brain::new();
    brain.expect_error("TURN 1,1", "send START first");
    brain.expect("START 15", "OK");
    brain.expect("POSITION h8 a1 i8 a3 j8 a5 k8 a7", "OK");
    let before = brain.state();
    let finished = format!("BOARD|{}", stones("h8 a1 i8 a3 j8 a5 k8 a7 l8"));
    for (command, cause) in [
        ("TURN 7,7", "7,7: the point is taken"),
        ("TURN 15,0", "off the board"),
        ("TURN -3,2", "off the board"),
        ("TURN", "not a point"),
        ("TURN 11,7", "the game is over: Black wins"),
        ("PLAY 7,7", "taken"),
        ("BEGIN", "empty board"),
        ("TAKEBACK 9,9", "no stone"),
        ("START 4", "5 to 22"),
        ("RECTSTART 9,23", "5 to 22"),
        ("BOARD|1,1,1|20,2,2|3,3,1|DONE", "20,2: off the board"),
        ("BOARD|1,1,1|1,1,2|DONE", "taken"),
        ("BOARD|1,1,4|2,2,1|DONE", "\"1,1,4\""),
        (&finished, "the game is over"),
        ("POSITION h8 h9 h8", "move 3 (h8)"),
        ("POSITION h8 ??", "move 2"),
        ("YXNBEST 0", "a count"),
        ("OPENING rif place a1 a2 a3", "centre"),
        ("OPENING pie", "unknown opening rule"),
        ("SWAP2BOARD|7,7|DONE", "0, 3 or 5"),
        (&"x".repeat(100_000), "64 KiB"),
    ] {
        brain.expect_error(command, cause);
        assert_eq!(brain.state(), before, "{command}");
    }
}

#[test]
fn an_unknown_rule_refuses_every_move_until_a_known_one_is_set() {
    let mut brain = Brain::playing("12");
    for command in ["BEGIN", "TURN 7,7", "BOARD|DONE", "GO", "YXNBEST 2", "YXBALANCEONE 0", "SWAP2BOARD|DONE"] {
        brain.expect_error(command, "unknown rule \"12\"");
    }
    brain.ask_move("INFO rule RENJU|BEGIN");
}

#[test]
fn a_bad_value_keeps_the_old_one_and_is_only_remarked_on() {
    let mut brain = Brain::playing("0");
    brain.send("INFO timeout_turn 77|INFO timeout_turn soon|INFO strength 3|INFO strength 11|INFO thread_num 0");
    brain.expect(&format!("INFO weights no such file|INFO folder {}|INFO|OPTIONS", "x".repeat(70_000)), "OK");
    for remark in ["timeout_turn \"soon\"", "timeout_turn 77", "strength 3", "thread_num 1", "ignored weights"] {
        assert!(brain.has_remarked(remark), "{remark}: {:?}", brain.remarks);
    }
}

#[test]
fn a_full_board_is_refused() {
    let mut brain = Brain::playing("0");
    brain.expect("START 5", "OK");
    let stones: Vec<String> = (0..25).map(|n| format!("{},{},{}", n % 5, n / 5, 1 + (n % 5 / 2 + n / 5) % 2)).collect();
    brain.expect_error(&format!("BOARD|{}|DONE", stones.join("|")), "Draw (full)");
}

#[test]
fn random_commands_never_upset_the_engine() {
    const TEMPLATES: &str = "START #;RECTSTART #,#;start # #;RESTART;BEGIN;GO;GO;TURN @;TURN @;TURN pass;PLAY @;TAKEBACK @;\
        BOARD|@,1|@,2|@,3|DONE;YXBOARD|@,1|@,1|@,2|DONE;BOARD|@|DONE;POSITION @ @ @ pass @;STATE;OPTIONS;STOP;\
        INFO rule #;INFO rule pente;INFO rule pente-tournament;INFO rule repensi;INFO captures #,#;INFO strength #;\
        INFO max_memory #;INFO hash_size #;INFO show_detail #;INFO time_left #;INFO game_type 1;INFO pondering #;\
        YXSHOWINFO;YXSHOWFORBID;YXHASHCLEAR;YXNBEST #;YXSEARCHDEFEND;YXBALANCEONE #;YXBALANCETWO #;YXBLOCK|@|@|DONE;\
        YXBLOCKPATH|@|DONE;SWAP2BOARD|@|@|@|DONE;YXSWAP2STEP2;YXSOOSORVSTEP6|@|@|DONE;OPENING swap2;OPENING rif stay;\
        \u{0}\u{7f}é # @";
    let templates: Vec<&str> = TEMPLATES.split(';').collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut brain = Brain::playing("0");
    brain.send("INFO max_node 100");
    for _ in 0..1000 {
        let mut command = templates[rng.usize(..templates.len())].replace('@', "%,%");
        while let Some(at) = command.find(['#', '%']) {
            let bound = if command[at..].starts_with('#') { 13 } else { 7 };
            command.replace_range(at..=at, &rng.usize(..bound).to_string());
        }
        // The answer to ABOUT shows that the command is done, so that the next one cannot stop its search.
        brain.send(&format!("{command}|ABOUT"));
        while !brain.answer().starts_with("name=") {}
        assert!(!brain.has_remarked("fault"), "{command}: {:?}", brain.remarks);
        brain.remarks.clear();
    }
    brain.close_input();
    assert!(brain.last_answers().is_empty());
}
