//! Who plays whom, on what terms, and what is reported.

use serde_json::json;

use crate::arena::Arena;

#[test]
fn a_round_robin_gives_a_cross_table() {
    let table = Arena::new().text(&["strong", "rival", "weak"], "--games 4 -j 3 --rule standard");
    let wanted = "\
standard 15x15, 12 games, clocks with a tolerance of 250 ms

        Score  Elo                          Faults  Fouls  v strong  v rival   v weak
strong  75.0%  +191 (95%: -23 to +1200)     0       0                +2 =0 -2  +4 =0 -0
rival   75.0%  +191 (95%: -23 to +1200)     0       0      +2 =0 -2            +4 =0 -0
weak    0.0%   -1200 (95%: -1200 to -1200)  0       0      +0 =0 -4  +0 =0 -4

Ended by: five 12
strong: +6 =0 -2, 75.0%, Elo +191 (95%: -23 to +1200)
";
    assert_eq!(table, wanted);
}

#[test]
fn in_a_gauntlet_the_others_do_not_meet() {
    let report = Arena::new().play(&["strong", "rival", "weak"], "--games 3 --gauntlet");
    assert_eq!(report.column("black"), json!(["strong", "rival", "strong", "weak", "strong", "strong"]));
    assert_eq!(report.column("white"), json!(["rival", "strong", "weak", "strong", "rival", "weak"]));
}

#[test]
fn each_engine_gets_its_own_options() {
    let arena = Arena::new();
    let flags = "--games 1 --rule pente --size 15 --nodes 2:7 --nodes 500 --info '1:thread_num 2' --log traffic";
    arena.play(&["strong", "weak"], flags);
    let log = arena.read("traffic");
    let told = |name, text| log.lines().any(|line| line.contains(name) && line.ends_with(&format!("< INFO {text}")));
    for (text, wanted) in [
        ("max_node 500", [true, false]),
        ("max_node 7", [false, true]),
        ("thread_num 2", [true, false]),
        ("rule pente", [true, true]),
        ("captures 0,0", [true, true]),
    ] {
        assert_eq!([told("strong", text), told("weak", text)], wanted, "{text}");
    }
    arena.assert_refused(&["strong", "weak"], "--nodes 3:100", "there is no engine 3");
}

#[test]
fn filotto_keeps_its_process_and_is_not_asked_whether_it_listens() {
    let arena = Arena::new();
    arena.play(&["strong filotto", "weak"], "--games 3 --log traffic");
    let log = arena.read("traffic");
    let count = |name, text| log.lines().filter(|line| line.contains(name) && line.ends_with(text)).count();
    assert_eq!(["END", "YXHASHCLEAR", "ABOUT"].map(|text| count("strong", text)), [1, 2, 3]);
    assert_eq!(["END", "YXHASHCLEAR"].map(|text| count("weak", text)), [3, 0]);
}

#[test]
fn the_move_limit_draws() {
    let arena = Arena::new();
    let report = arena.play(&["strong", "weak"], "--games 1 --max-moves 7");
    assert_eq!([&report.games[0]["result"], &report.games[0]["reason"]], ["draw", "move-limit"]);
    assert_eq!(report.games[0]["moves"].as_array().unwrap().len(), 7);
}

#[test]
fn renju_is_drawn_at_200_stones() {
    // Stripes two points wide, shifted by two on each row, hold no three. Row 15 is left for the mocks.
    let points = || (0..14).flat_map(|y| (0..15).map(move |x| (x, y)));
    let stones = |colour| points().filter(move |(x, y)| (x / 2 + y) % 2 == colour).take(99);
    let label = |(x, y): (u8, u8)| format!("{}{}", char::from(b'a' + x), y + 1);
    let arena = Arena::new();
    arena
        .write("book", stones(0).zip(stones(1)).map(|(black, white)| label(black) + &label(white)).collect::<String>());
    let report = arena.play(&["weak", "weak"], "--games 1 --openings book");
    assert_eq!(report.games[0]["reason"], "move-limit");
    assert_eq!(report.games[0]["moves"].as_array().unwrap().len(), 200);
}

#[test]
fn a_sequential_test_stops_the_match_once_it_is_decided() {
    for (mocks, decision) in [(["strong", "weak"], "pass"), (["weak", "strong"], "fail")] {
        let arena = Arena::new();
        let flags = "--sprt -100,100 --games 1000 -j 2 --results results";
        arena.leaving_no_process(|| {
            let report = arena.play(&mocks, flags);
            assert_eq!(report.summary["sprt"]["decision"], decision);
            assert!(report.games.len() < 100);
            assert_eq!(arena.play(&mocks, flags).games, report.games);
        });
    }
}
