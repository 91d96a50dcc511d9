//! A board in plain text.

use std::fmt;

use crate::rules::Game;
use crate::types::{Cell, Colour, Notation, Point};

/// The board with row 1 at the bottom. `X` is Black, `O` White and `#` a dead stone. The last move is in brackets, and
/// `!` is a point forbidden to Black. Each of `marks` is drawn on its point if that is empty.
pub fn board(game: &Game, marks: &[(Point, char)], notation: Notation) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let size = game.size();
        let last = game.moves().last().and_then(|played| played.point());
        let columns: String = (0..size.width()).flat_map(|x| [' ', notation.column(x)]).collect();
        writeln!(f, "  {columns}")?;
        for y in (0..size.height()).rev() {
            write!(f, "{:>2}", y + 1)?;
            let gap_before = |x| match last.filter(|last| last.y() == y).map(Point::x) {
                Some(column) if column == x => '(',
                Some(column) if column + 1 == x => ')',
                _ => ' ',
            };
            for x in 0..size.width() {
                write!(f, "{}{}", gap_before(x), symbol(game, Point::at(x, y), marks, notation))?;
            }
            writeln!(f, "{}{}", gap_before(size.width()), y + 1)?;
        }
        writeln!(f, "  {columns}")
    })
}

/// As [`board`], with room for two characters of text on each empty point.
pub fn wide_board(game: &Game, texts: &[(Point, String)], notation: Notation) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let size = game.size();
        let columns: String = (0..size.width()).flat_map(|x| [' ', ' ', notation.column(x)]).collect();
        writeln!(f, "  {columns}")?;
        for y in (0..size.height()).rev() {
            write!(f, "{:>2}", y + 1)?;
            for point in (0..size.width()).map(|x| Point::at(x, y)) {
                match texts.iter().find(|(at, _)| *at == point) {
                    Some((_, text)) => write!(f, "{text:>3}")?,
                    None => write!(f, "{:>3}", symbol(game, point, &[], notation))?,
                }
            }
            writeln!(f, "  {}", y + 1)?;
        }
        writeln!(f, "  {columns}")
    })
}

/// One line: the result or the side to move, and the captures where the rule has them.
pub fn status(game: &Game, notation: Notation) -> String {
    let to_move = notation.shown(game.to_move());
    let turn = || format!("{to_move} ({}) to move", stone(to_move));
    let state = game.outcome().map_or_else(turn, |outcome| outcome.describe(notation));
    let [first, second] = Colour::BOTH.map(|side| format!("{} {}", notation.colour_name(side), game.captures(side)));
    if game.rule().has_captures() { format!("{state}. Pairs taken: {first}, {second}") } else { state }
}

fn symbol(game: &Game, point: Point, marks: &[(Point, char)], notation: Notation) -> char {
    match game.cell(point) {
        Cell::Black => stone(notation.shown(Colour::Black)),
        Cell::White => stone(notation.shown(Colour::White)),
        Cell::Edge => '#',
        Cell::Empty => match marks.iter().find(|(marked, _)| *marked == point) {
            Some(&(_, mark)) => mark,
            None if game.foul_at(point).is_some() => '!',
            None => '.',
        },
    }
}

const fn stone(colour: Colour) -> char {
    match colour {
        Colour::Black => 'X',
        Colour::White => 'O',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::types::{Size, parse_moves};

    #[test]
    fn a_drawing_shows_stones_fouls_marks_and_the_last_move() {
        let moves = parse_moves("c4 a1 d4 a7 e5 g1 e3 h7").unwrap();
        let game = Game::from_moves(Rule::Renju, Size::square(8).unwrap(), moves).unwrap();
        let wanted = "   a b c d e f g h
 8 . . . . . . . . 8
 7 O . . . . . .(O)7
 6 . . . . . . . . 6
 5 . . . . X . . . 5
 4 . . X X ! . . . 4
 3 . . . . X . . . 3
 2 . 1 . . . . . . 2
 1 O . . . . . O . 1
   a b c d e f g h
";
        assert_eq!(board(&game, &[(Point::at(1, 1), '1')], Notation::Filotto).to_string(), wanted);
    }
}
