//! Openings from files and from procedures.

use serde_json::json;

use crate::arena::Arena;

#[test]
fn each_opening_is_played_with_both_colours() {
    let arena = Arena::new();
    let utf16: Vec<u8> = "\u{feff}H8i9\r\n\r\n1,1, -1,0, 2,2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    arena.write("book", utf16);
    let report = arena.play(&["strong", "weak"], "--games 4 --openings book");
    assert_eq!(report.column("black"), json!(["strong", "weak", "strong", "weak"]));
    assert_eq!(report.column("opening"), json!([2, 2, 3, 3]));
    let second_moves: Vec<_> = report.games.iter().map(|game| &game["moves"][1]).collect();
    assert_eq!(json!(second_moves), json!([[8, 8], [8, 8], [6, 7], [6, 7]]));

    arena.write("book", "h8\nh8h8\n");
    arena.assert_refused(&["strong", "weak"], "--openings book", "book: line 2: move 2");
}

#[test]
fn a_swap_takes_the_result_with_it() {
    let first = "weak says 'place h8 h9 j10' 'place i9' 'pick g7'";
    let second = "strong says swap 'offer g7 g9'";
    let report = Arena::new().play(&[first, second], "--games 1 --opening-rule rif");
    let game = &report.games[0];
    assert_eq!([&game["black"], &game["result"], &game["reason"]], ["strong", "black", "five"]);
    assert_eq!(game["offered"], json!([[6, 6], [6, 8]]));
    assert_eq!((&game["moves"][4], &game["opening"]), (&json!([6, 6]), &json!(5)));
    assert_eq!(report.summary["losses"], 1);
}

#[test]
fn an_illegal_step_loses() {
    let mocks = ["weak says 'place h8 h9 h10' 'place h11'", "strong says swap 'offer g7 i7'"];
    let report = Arena::new().play(&mocks, "--games 1 --opening-rule rif");
    assert_eq!(report.games[0]["cause"], "chose to offer g7 i7: g7 and i7 are symmetric");
    assert_eq!(report.summary["wins"], 1);
}

#[test]
fn every_branch_of_swap2_is_followed() {
    // Whoever chooses, SWAP takes Black and a single move takes White.
    for (first, second, black, placed) in [
        ("", "SWAP", "strong", 3),
        ("", "9,9", "weak", 3),
        ("SWAP", "'9,9 4,4'", "weak", 5),
        ("10,4", "'9,9 4,4'", "strong", 5),
    ] {
        let mocks = [format!("weak says '7,7 8,8 5,9' {first}"), format!("strong says {second}")];
        let report = Arena::new().play(&[&mocks[0], &mocks[1]], "--games 1 --rule standard --opening-rule swap2");
        assert_eq!([&report.games[0]["black"], &report.games[0]["reason"]], [black, "five"], "{first} {second}");
        assert_eq!((&report.games[0]["opening"], &report.summary["losses"]), (&json!(placed), &json!(1)));
    }
}

#[test]
fn only_rapfi_is_told_the_owners_of_swap2_stones() {
    for (habit, wanted) in [("says", "< 8,8\n"), ("rapfi", "< 8,8,1\n")] {
        let (arena, second) = (Arena::new(), format!("strong {habit} SWAP"));
        arena.play(&["weak says '7,7 8,8 5,9'", &second], "--games 1 --opening-rule swap2 --max-moves 3 --log traffic");
        assert!(arena.read("traffic").contains(wanted), "{habit}");
    }
}
