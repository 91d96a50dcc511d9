//! Stones seen as a shape: the same wherever it stands and however it is turned.

use crate::rules::Game;
use crate::types::{Colour, Point, Size, Symmetry};

/// A position's stones in a standard place and orientation. Symmetric positions have equal shapes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape(Vec<(usize, usize, Mark)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Mark {
    Black,
    White,
    /// The move being compared, which no symmetry may exchange with a stone already played.
    Candidate,
}

impl Shape {
    #[cfg(feature = "cli")]
    pub fn of(game: &Game) -> Self {
        Self::standardised(&stones(game))
    }

    /// Two moves give equal shapes if a symmetry of the stones on the board takes one to the other.
    pub fn with_move(game: &Game) -> impl Fn(Point) -> Self {
        let stones = stones(game);
        move |point| Self::standardised(&[&stones[..], &[(point, Mark::Candidate)]].concat())
    }

    fn standardised(marks: &[(Point, Mark)]) -> Self {
        let turned = |symmetry: Symmetry| {
            let moved = || marks.iter().map(|&(point, mark)| (symmetry.apply(point, Size::LARGEST), mark));
            let least = |axis: fn(Point) -> usize| moved().map(|(point, _)| axis(point)).min().unwrap_or(0);
            let (left, bottom) = (least(Point::x), least(Point::y));
            let mut shape: Vec<_> = moved().map(|(point, mark)| (point.x() - left, point.y() - bottom, mark)).collect();
            shape.sort_unstable();
            shape
        };
        Self(Symmetry::all(Size::LARGEST).map(turned).min().unwrap_or_default())
    }
}

fn stones(game: &Game) -> Vec<(Point, Mark)> {
    let mark = |colour| if colour == Colour::Black { Mark::Black } else { Mark::White };
    game.size().points().filter_map(|point| Some((point, mark(game.stone_at(point)?)))).collect()
}
