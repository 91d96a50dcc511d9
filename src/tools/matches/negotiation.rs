//! Asking an engine for its next step in an opening procedure.

use std::time::Duration;

use super::fault::Failure;
use super::pipes::starts_with;
use super::player::{Player, board};
use crate::opening::{Action, Opening, Procedure};
use crate::rules::Game;
use crate::types::{Colour, Point, parse_moves};

const OPENING: &str = "OPENING";

/// An engine's answer, which may not be legal.
#[derive(Debug, PartialEq, Eq)]
pub struct Step {
    pub action: Action,
    /// In Swap2, an engine says that it takes White by playing White's next move.
    pub first_move: Option<Point>,
}

/// Swap2 has a command that other engines know. The other procedures have only Filotto's.
pub fn next_step(player: &mut Player, opening: &Opening) -> Result<(Step, Duration), Failure> {
    if opening.procedure() == Procedure::Swap2 {
        let game = opening.game();
        // Rapfi 0.43 departs from the protocol: it wants each stone's owner here, as in BOARD.
        let request = if player.is_called("rapfi") { board("SWAP2BOARD", game) } else { swap2_board(game) };
        player.ask(request, |line| read_swap2(line, opening))
    } else {
        let request = format!("{OPENING} {} {}", opening.procedure(), opening.actions());
        player.ask(vec![request.trim_end().to_owned()], read_action)
    }
}

fn swap2_board(game: &Game) -> Vec<String> {
    let stones = game.moves().iter().filter_map(|played| Some(played.point()?.coordinates().to_string()));
    ["SWAP2BOARD".to_owned()].into_iter().chain(stones).chain(["DONE".to_owned()]).collect()
}

/// `SWAP` takes Black, whichever player says it.
fn read_swap2(line: &str, opening: &Opening) -> Option<Result<Step, String>> {
    if line.eq_ignore_ascii_case("SWAP") {
        return Some(Ok(Step { action: opening.taking(Colour::Black), first_move: None }));
    }
    if !line.contains(',') || line.contains(char::is_alphabetic) {
        return None;
    }
    Some(parse_moves(line).map_err(|error| error.cause.to_string()).map(|moves| {
        match moves.iter().filter_map(|played| played.point()).collect::<Vec<_>>()[..] {
            [point] => Step { action: opening.taking(Colour::White), first_move: Some(point) },
            ref points => Step { action: Action::Place(points.to_vec()), first_move: None },
        }
    }))
}

fn read_action(line: &str) -> Option<Result<Step, String>> {
    let action = starts_with(line, OPENING).then(|| line[OPENING.len()..].parse::<Action>())?;
    Some(action.map(|action| Step { action, first_move: None }).map_err(|error| error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::types::Size;

    #[test]
    fn each_form_of_swap2_answer_is_one_action() {
        let three_stones = "place a1 a2 a3".parse().unwrap();
        let opening = Opening::from_actions(Procedure::Swap2, Rule::Standard, Size::FIFTEEN, &three_stones).unwrap();
        let read =
            |line| read_swap2(line, &opening).map(|step| step.map(|step| (step.action.to_string(), step.first_move)));
        assert_eq!(read("swap"), Some(Ok(("swap".to_owned(), None))));
        assert_eq!(read("7,7"), Some(Ok(("stay".to_owned(), Some(Point::at(7, 7))))));
        assert_eq!(read("7,7 8,8"), Some(Ok(("place h8 i9".to_owned(), None))));
        assert_eq!(read("7,7 99,1"), Some(Err("off the board".to_owned())));
        assert_eq!(read("depth 3, best 7,7"), None);
    }
}
