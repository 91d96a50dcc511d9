//! The 26 Renju openings.

use std::fmt;

use crate::rules::Game;
use crate::types::{Move, Point, Size, Symmetry};

/// A point's place relative to the centre.
type Offset = (isize, isize);

/// Move 2 is just above the centre; each entry gives move 3.
const DIRECT: [(&str, Offset); 13] = [
    ("Kansei", (0, 2)),
    ("Keigetsu", (1, 2)),
    ("Sosei", (2, 2)),
    ("Kagetsu", (1, 1)),
    ("Zangetsu", (2, 1)),
    ("Ugetsu", (1, 0)),
    ("Kinsei", (2, 0)),
    ("Shogetsu", (0, -1)),
    ("Kyugetsu", (1, -1)),
    ("Shingetsu", (2, -1)),
    ("Zuisei", (0, -2)),
    ("Sangetsu", (1, -2)),
    ("Yusei", (2, -2)),
];

/// Move 2 is above the centre and to its right.
const INDIRECT: [(&str, Offset); 13] = [
    ("Chosei", (2, 2)),
    ("Kyogetsu", (2, 1)),
    ("Kosei", (2, 0)),
    ("Suigetsu", (2, -1)),
    ("Ryusei", (2, -2)),
    ("Ungetsu", (1, 0)),
    ("Hogetsu", (1, -1)),
    ("Rangetsu", (1, -2)),
    ("Gingetsu", (0, -1)),
    ("Myojo", (0, -2)),
    ("Shagetsu", (-1, -1)),
    ("Meigetsu", (-1, -2)),
    ("Suisei", (-2, -2)),
];

/// One of the 26 ways to play three moves within the central 1x1, 3x3 and 5x5. It prints as `D4 Kagetsu`.
///
/// ```
/// use filotto::{Game, NamedOpening, Rule, Size, parse_moves};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, parse_moves("h8 g8 g7")?)?;
/// assert_eq!(NamedOpening::of(&game).map(NamedOpening::name), Some("Kagetsu"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedOpening {
    direct: bool,
    index: usize,
}

impl NamedOpening {
    /// The 13 direct openings, then the 13 indirect ones.
    pub fn all() -> impl Iterator<Item = Self> {
        [true, false].into_iter().flat_map(|direct| (0..DIRECT.len()).map(move |index| Self { direct, index }))
    }

    /// The opening that a game's first three moves make, in any orientation.
    pub fn of(game: &Game) -> Option<Self> {
        let played = game.moves().get(..3).filter(|_| game.ply() == game.moves().len())?;
        Self::all().find(|opening| opening.orientations(game.size()).any(|moves| moves.map(Move::from) == played))
    }

    /// The traditional name.
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    /// The three moves in each of the eight orientations that the board has room for, the usual one first.
    pub fn orientations(self, size: Size) -> impl Iterator<Item = [Point; 3]> {
        // Turning happens on a board with a true centre, which one of even size lacks.
        const FRAME: Size = Size::FIFTEEN;
        let second = (isize::from(!self.direct), 1);
        Symmetry::all(FRAME).filter_map(move |symmetry| {
            let place = |offset| {
                let turned = symmetry.apply(shifted(FRAME.centre(), offset)?, FRAME);
                let along = |axis: fn(Point) -> usize| axis(turned) as isize - axis(FRAME.centre()) as isize;
                shifted(size.centre(), (along(Point::x), along(Point::y))).filter(|&point| size.contains(point))
            };
            Some([size.centre(), place(second)?, place(self.entry().1)?])
        })
    }

    fn entry(self) -> (&'static str, Offset) {
        if self.direct { DIRECT[self.index] } else { INDIRECT[self.index] }
    }
}

fn shifted(point: Point, (right, up): Offset) -> Option<Point> {
    Point::new(point.x().checked_add_signed(right)?, point.y().checked_add_signed(up)?)
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", if self.direct { 'D' } else { 'I' }, self.index + 1, self.name())
    }
}
