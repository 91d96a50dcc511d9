//! A position given as stones, not as moves.

use crate::types::{Colour, Point};

/// Stones as they stand, with no history. No capture is resolved and no row is judged.
///
/// ```
/// use filotto::{Colour, Game, Rule, Setup, Size};
///
/// let mut setup = Setup::default();
/// setup.stones = vec![("j10".parse()?, Colour::Black)];
/// setup.captures = [4, 0];
/// let game = Game::from_setup(Rule::Pente, Size::square(19)?, &setup)?;
/// assert_eq!((game.to_move(), game.captures(Colour::Black)), (Colour::White, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Each stone and its colour.
    pub stones: Vec<(Point, Colour)>,
    /// Points that belong to nobody and act as the edge does.
    pub dead: Vec<Point>,
    /// The pairs that Black and White have taken.
    pub captures: [u8; 2],
    /// The side to move. By default, Black if the stones are even in number, dead and removed ones included.
    pub to_move: Option<Colour>,
}

/// Reads two counts of captured pairs, such as `2,1`.
pub(crate) fn parse_captures(text: &str) -> Option<[u8; 2]> {
    let (first, second) = text.split_once(',')?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}
