//! The moves to analyse, with each set of symmetric twins searched once.

use super::{AnalysisRequest, RankedMove};
use crate::opening::Shape;
use crate::rules::Game;
use crate::search::{Limits, Line};
use crate::types::{Point, Size, Symmetry};

/// Moves that are one move under symmetry.
struct Twins {
    /// The same for every choice among the twins, so that they score alike even when they are analysed apart.
    searched: Point,
    /// What takes the searched move to the one that is shown.
    to_shown: Symmetry,
    /// The twins that were asked for, beside the one shown.
    others: Vec<Point>,
}

pub struct Candidates {
    size: Size,
    sets: Vec<Twins>,
}

impl Candidates {
    /// The legal moves that a request leaves.
    pub fn new(game: &Game, request: &AnalysisRequest) -> Self {
        let size = game.size();
        let keeps_the_position =
            |symmetry: &Symmetry| size.points().all(|point| game.cell(point) == game.cell(symmetry.apply(point, size)));
        let symmetries: Vec<Symmetry> = Symmetry::all(size).filter(keeps_the_position).collect();
        let images = |point| symmetries.iter().map(move |symmetry| symmetry.apply(point, size));
        // The opening rules also count a symmetry of the stones that is none of the board.
        let shape = request.fifths.map(|_| Shape::with_move(game));

        let mut points = game.legal_points();
        points.retain(|point| {
            (request.only.is_empty() || request.only.contains(point)) && !request.excluded.contains(point)
        });
        points.sort_by_key(|point| point.distance(size.centre()));
        let mut keyed: Vec<_> = points.into_iter().map(|point| (point, shape.as_ref().map(|of| of(point)))).collect();
        let mut sets = Vec::new();
        while !keyed.is_empty() {
            let (shown, shape) = keyed.remove(0);
            let is_twin = |(other, its_shape): &mut (Point, Option<Shape>)| {
                images(shown).any(|image| image == *other) || (shape.is_some() && *its_shape == shape)
            };
            let others = keyed.extract_if(.., is_twin).map(|(point, _)| point).collect();
            let searched = images(shown).min().unwrap_or(shown);
            let to_shown = symmetries.iter().copied().find(|symmetry| symmetry.apply(searched, size) == shown);
            sets.extend(to_shown.map(|to_shown| Twins { searched, to_shown, others }));
        }
        Self { size, sets }
    }

    /// One move of each set, those nearest to the centre first.
    pub fn searched(&self) -> impl Iterator<Item = Point> {
        self.sets.iter().map(|twins| twins.searched)
    }

    pub fn limits(&self, lines: usize) -> Limits {
        Limits { lines, only: self.searched().collect(), analyse: true, ..Limits::default() }
    }

    /// A searched move, turned into the twin that is shown.
    pub fn shown(&self, mut ranked: RankedMove) -> RankedMove {
        if let Some(twins) = self.sets.iter().find(|twins| twins.searched == ranked.line.moves[0]) {
            ranked.turn(&|point| twins.to_shown.apply(point, self.size));
            ranked.twins.clone_from(&twins.others);
        }
        ranked
    }

    pub fn all_shown(&self, lines: &[Line]) -> Vec<RankedMove> {
        lines
            .iter()
            .cloned()
            .map(|line| self.shown(RankedMove { line, twins: Vec::new(), fifths: Vec::new() }))
            .collect()
    }
}

impl RankedMove {
    fn turn(&mut self, turned: &dyn Fn(Point) -> Point) {
        for point in self.line.moves.iter_mut().chain(&mut self.twins) {
            *point = turned(*point);
        }
        for fifth in &mut self.fifths {
            fifth.turn(turned);
        }
    }
}
