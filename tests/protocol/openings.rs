//! Opening procedures in their three dialects.

use filotto::{Opening, Procedure, Rule, Size, parse_moves};

use crate::brain::{Brain, stones};

/// Black's stones are together and White's are in the corners.
const BLACK_WINS: &str = "h8 a1 i8 a15 j9";
/// The other way round.
const WHITE_WINS: &str = "a1 h8 a15 i8 o1";

fn block(moves: &str) -> String {
    format!("{}|DONE", moves.replace(' ', "|"))
}

/// A point as Yixin-Board's opening messages give it.
fn point(spaced: &str) -> String {
    spaced.split(' ').take(2).collect::<Vec<_>>().join(",")
}

#[test]
fn the_engine_takes_every_step_of_every_procedure() {
    let mut brain = Brain::playing("renju");
    for &procedure in Procedure::ALL {
        let mut opening = Opening::new(procedure, Rule::Renju, Size::square(15).unwrap()).unwrap();
        while opening.turn().is_some() {
            let answer = brain.ask(&format!("OPENING {procedure} {}", opening.actions()));
            opening.play(answer.strip_prefix("OPENING ").expect(&answer).parse().unwrap()).unwrap();
        }
        brain.expect_error(&format!("OPENING {procedure} {}", opening.actions()), "the opening is over");
        opening.game().clone().play(brain.ask_move("GO")).unwrap();
    }
}

#[test]
fn swap2board_proposes_three_stones_and_takes_the_better_colour() {
    let mut brain = Brain::playing("standard");
    assert_eq!(parse_moves(&brain.ask("SWAP2BOARD|DONE")).unwrap().len(), 3);
    brain.expect(&format!("SWAP2BOARD|{}", block("h8 a1 i8")), "SWAP");
    brain.expect(&format!("SWAP2BOARD|{}", block(BLACK_WINS)), "SWAP");
    brain.ask_move(&format!("SWAP2BOARD|{}", block(WHITE_WINS)));
    assert_eq!(brain.state()["white"].as_array().unwrap().len(), 3);
}

#[test]
fn yixin_boards_swap2_says_yes_for_black() {
    let mut brain = Brain::playing("standard");
    brain.send("yxswap2step1");
    brain.remark("MESSAGE SWAP2 MOVE3 ");
    for (moves, step, answer) in [("h8 a1 i8", 2, "1 YES"), (BLACK_WINS, 3, "2 YES"), (WHITE_WINS, 3, "2 NO")] {
        brain.send(&format!("yxboard|{}|yxswap2step{step}", stones(moves)));
        assert_eq!(brain.remark("MESSAGE SWAP2 SWAP"), answer);
    }
}

#[test]
fn yixin_boards_soosyrv_runs_through_its_six_steps() {
    let mut brain = Brain::playing("renju");
    brain.send("yxsoosorvstep1");
    let mut moves = [1, 2, 3].map(|number| point(&brain.remark(&format!("MESSAGE SOOSORV MOVE{number} ")))).join(" ");
    brain.send(&format!("yxsoosorvstep2|{0}|yxsoosorvstep3|{0}", block(&moves)));
    brain.remark("MESSAGE SOOSORV SWAP1 ");
    moves = format!("{moves} {}", point(&brain.remark("MESSAGE SOOSORV MOVE4 ")));

    brain.send(&format!("yxsoosorvstep4 3|{0}|yxsoosorvstep5 3|{0}", block(&moves)));
    brain.remark("MESSAGE SOOSORV SWAP2 ");
    let lines = [(); 5].map(|()| brain.remark("MESSAGE SOOSORV MOVE5 "));
    assert_eq!([&lines[0], &lines[4]], ["REFRESH", "DONE"]);
    let fifths: Vec<String> = lines[1..4].iter().map(|line| point(line)).collect();

    brain.send(&format!("yxsoosorvstep6|{}", block(&format!("{moves} {}", fifths.join(" ")))));
    assert!(fifths.contains(&point(&brain.remark("MESSAGE SOOSORV MOVE5C "))));
}

#[test]
fn symmetric_fifth_moves_from_yixin_board_count_as_one() {
    let mut brain = Brain::playing("renju");
    brain.send(&format!("yxsoosorvstep6|{}", block("h8 h9 h10 h7 g8 i8")));
    assert_eq!(brain.remark("MESSAGE SOOSORV MOVE5C "), "6 7");
}
