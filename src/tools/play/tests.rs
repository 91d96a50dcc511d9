//! Sittings at the board, by keys, mouse and plain lines.

use clap::Parser;
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::screen::Screen;
use super::*;

const DOUBLE_THREE_AT_G9: &str = "h8 h9 i7 i9 h10 i6 i11 i12";

fn args(arguments: &str) -> Args {
    #[derive(Parser)]
    struct Play {
        #[command(flatten)]
        args: Args,
    }
    Play::parse_from(format!("play --turn-ms 20 --seed 1 {arguments}").split_whitespace()).args
}

fn controller(arguments: &str) -> Controller {
    args(arguments).controller(&Consulted::default()).unwrap()
}

/// What plain play prints for these lines, and the moves at the end.
fn converse(arguments: &str, input: &str) -> (String, Vec<String>) {
    let (mut controller, mut output) = (controller(arguments), Vec::new());
    plain::run(&mut controller, input.as_bytes(), &mut output).unwrap();
    (String::from_utf8(output).unwrap(), controller.move_lists())
}

fn press(screen: &mut Screen<'_>, keys: impl IntoIterator<Item = KeyCode>) {
    keys.into_iter().for_each(|key| assert!(screen.handle(&Event::Key(key.into())).is_continue()));
}

fn enter(screen: &mut Screen<'_>, text: &str) {
    press(screen, text.chars().map(KeyCode::Char).chain([KeyCode::Enter]));
}

fn look(screen: &mut Screen<'_>) -> String {
    screen.draw(80, 24);
    screen.canvas.lines().join("\n")
}

/// Clicks this many columns right of the first place where the text is shown.
fn click(screen: &mut Screen<'_>, text: &str, offset: usize) {
    let shown = look(screen);
    let (row, (before, _)) =
        shown.lines().enumerate().find_map(|(row, line)| Some((row, line.split_once(text)?))).unwrap();
    let (column, kind) = ((before.chars().count() + offset) as u16, MouseEventKind::Down(MouseButton::Left));
    let _ = screen.handle(&Event::Mouse(MouseEvent { kind, column, row: row as u16, modifiers: KeyModifiers::NONE }));
}

#[test]
fn labels_arrows_and_the_mouse_all_place_stones() {
    let mut controller = controller("--colour both");
    let screen = &mut Screen::new(&mut controller, true);
    enter(screen, "H8");
    press(screen, [KeyCode::Up, KeyCode::Left, KeyCode::Enter]);
    click(screen, "15 ┌", 3);
    press(screen, [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Char(' ')]);
    enter(screen, "o1");
    click(screen, "undo", 0);
    assert_eq!(controller.move_lists(), ["h8 g9 a15 a14"]);
}

#[test]
fn a_forbidden_point_is_marked_explained_and_refused() {
    let mut controller = controller(DOUBLE_THREE_AT_G9);
    let screen = &mut Screen::new(&mut controller, false);
    enter(screen, "g9");
    let shown = look(screen);
    for text in ["·[×]O O ·", "× double-three: g9", "g9 is forbidden to Black: double-three", "D9 Kyugetsu", "(O)"]
    {
        assert!(shown.contains(text), "{text}\n{shown}");
    }
}

#[test]
fn captures_are_shown_counted_and_taken_back() {
    let mut controller = controller("--rule pente --colour both j10 k10 a1 l10");
    let screen = &mut Screen::new(&mut controller, false);
    enter(screen, "m10");
    let shown = look(screen);
    for text in ["X ◌ ◌[X]", "1 of 5 pairs captured", "Black plays m10 and captures l10 k10."] {
        assert!(shown.contains(text), "{text}\n{shown}");
    }
    enter(screen, "u");
    assert!(look(screen).contains("X O(O[·]"));
}

#[test]
fn every_board_fits_80_by_24_and_no_window_is_too_small_to_draw() {
    for side in 5..=22 {
        let mut controller = controller(&format!("--rule repensi --size {side} --colour both a1 b1 a2"));
        let screen = &mut Screen::new(&mut controller, true);
        let shown = look(screen);
        for text in [&format!("{side} ┌"), "1 ● ●", "a b c d e", "White's turn.", "0 pairs flipped"] {
            assert!(shown.contains(text), "{text}\n{shown}");
        }
        for (width, height) in (0..30).flat_map(|height| [0, 37, 80, 200].map(|width| (width, height))) {
            screen.draw(width, height);
        }
    }
}

#[test]
fn undo_takes_back_the_engines_reply_too_and_new_keeps_the_old_game() {
    let (output, games) = converse("", "undo\nh8\nundo\nc3\nnew\nd4\nundo\n");
    assert!(output.contains("error: nothing to take back") && output.contains("Filotto plays"), "{output}");
    assert!(matches!(&games[..], [game] if game.starts_with("c3 ") && game.split(' ').count() == 2), "{games:?}");
}

#[test]
fn bad_lines_are_explained_and_change_nothing() {
    let (output, games) = converse("--colour both h8", "h8\np1\nh99\nfish\n7\nlevel 11\npass\nswap\n\u{feff}I9\r\n");
    let errors: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("error: ")).collect();
    assert_eq!(errors[..3], ["h8: the point is taken", "p1: off the board", "h99: off the board"]);
    assert_eq!((errors.len(), games), (8, vec!["h8 i9".to_string()]));
}

#[test]
fn two_people_play_an_opening_rule_point_by_point() {
    let input = "h8\nh10\nh9 h10\nwhite\nh7\n2\nswap\ng8\ni8\ng8\ng9\ni7\na1\ni7\n";
    let (output, games) = converse("--colour both --opening-rule soosyrv-8", input);
    for text in ["move 2 goes within the central 3x3", "soosyrv-8, D1 Kansei", "symmetric", "a1 was not offered"] {
        assert!(output.contains(text), "{text}\n{output}");
    }
    assert_eq!(games, ["h8 h9 h10 h7 i7"]);
}

#[test]
fn a_person_keeps_their_seat_through_a_swap() {
    let mut controller = controller("--colour white --opening-rule swap2");
    plain::run(&mut controller, &b"hint\nblack\n"[..], io::sink()).unwrap();
    assert_eq!(controller.session.lone_human(), Some(crate::types::Colour::Black));
    assert_eq!((controller.session.stage().game.ply(), controller.status().as_str()), (4, "Your turn."));
}

#[test]
fn a_win_is_announced_and_ends_the_game() {
    let (output, _) = converse("--rule freestyle a1 a2 b1 b2 c1 c2 d1 d2", "e1\nf1\n");
    assert!(output.contains("You win with five in a row.\nerror: the game is over"), "{output}");
}

#[test]
fn pente_orgs_labels_and_colours_are_read_and_shown() {
    let arguments = "--rule pente --notation pente-org --colour both K10 L10 A1 M10";
    let (output, games) = converse(arguments, "i5\nk10\nn10\n");
    for text in
        ["White (O) to move", "H J K", "O X(X)", "column I", "K10: the point", "White plays N10 and captures M10 L10"]
    {
        assert!(output.contains(text), "{text}\n{output}");
    }
    assert_eq!(games, ["K10 L10 A1 M10 N10"]);
    let mut controller = controller(arguments);
    let shown = look(&mut Screen::new(&mut controller, false));
    for text in ["H J K", "O  White◂", "1 K10  L10", "White's turn"] {
        assert!(shown.contains(text), "{text}\n{shown}");
    }
}

#[test]
fn on_pente_org_the_first_player_is_white() {
    for (colour, side) in [("", Colour::Black), ("--colour white", Colour::Black), ("--colour black", Colour::White)] {
        assert_eq!(controller(&format!("--notation pente-org {colour}")).session.lone_human(), Some(side));
    }
}

#[test]
fn a_drill_begins_and_begins_again_where_its_stones_leave_the_procedure() {
    let (output, games) = converse("--colour both --opening-rule soosyrv-8 --opening kagetsu", "white\ni8\nnew\n");
    assert_eq!(output.matches("White's turn: choose black or white.").count(), 2, "{output}");
    assert_eq!(games, ["h8 h9 i9 i8", "h8 h9 i9"]);
    let status = controller("--colour both --opening-rule rif h8 h9 j10 i9").status();
    assert_eq!(status, "Black's turn: offer 2 fifth moves.");
}

#[test]
fn stones_that_a_procedure_cannot_place_are_refused() {
    for (arguments, cause) in [
        ("rif h8 h9", "place 3 stones"),
        ("rif h8 a1 h9", "a1: move 2 goes within the central 3x3"),
        ("yamaguchi h8 h9 j10 i9", "declare"),
        ("swap2 --black h8", "no free stones"),
    ] {
        let error =
            args(&format!("--opening-rule {arguments}")).controller(&Consulted::default()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
