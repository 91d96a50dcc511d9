//! The positions one move after and one move before. The book keeps no links, so that every transposition meets.

use super::key::{Key, Stones};
use crate::rules::{CAPTURE_LENGTH, Capture, Game};
use crate::types::{Cell, Direction, Move, Point};

/// The key after a stone on each empty point, symmetric twins left out. The points are the game's.
pub(super) fn children(game: &Game) -> Vec<(Point, Key)> {
    let mut stones = Stones::of(game);
    let frame = stones.frame();
    let own = Cell::stone(game.to_move());
    stones.to_move = !game.to_move();
    let distinct = game.size().points().filter(|&at| game.is_empty(at) && frame.stored(at) == frame.turned(at));
    let child = |point| {
        if game.rule().has_captures()
            && pairs_beside(&stones, point, own, Cell::stone(!game.to_move())).next().is_some()
        {
            return Some((point, Key::of(&after(game, point.into())?)));
        }
        stones.toggle(point, own);
        let key = stones.key();
        stones.toggle(point, own);
        Some((point, key))
    };
    distinct.filter_map(child).collect()
}

/// A position that a move may have been made in. Whether the move would capture more there is for a referee to say.
pub(super) struct Parent<'a> {
    pub stones: &'a Stones,
    pub played: Point,
    pub captured: usize,
}

/// Shows `visit` every way to take back the last stone, with every set of pairs that it may have captured.
pub(super) fn for_each_parent(child: &Stones, mut visit: impl FnMut(Parent<'_>)) {
    let mover = !child.to_move;
    let (own, victim) = (Cell::stone(mover), Cell::stone(child.to_move));
    let mut stones = child.clone();
    stones.to_move = mover;
    for played in child.points(own) {
        let pairs: Vec<_> = match child.rule.capture() {
            Capture::None => Vec::new(),
            Capture::Remove if child.captures[mover as usize] == 0 => Vec::new(),
            Capture::Remove => pairs_beside(child, played, own, Cell::Empty).collect(),
            Capture::Flip => pairs_beside(child, played, own, own).collect(),
        };
        stones.toggle(played, own);
        visit(Parent { stones: &stones, played, captured: 0 });
        for chosen in 1..1_u32 << pairs.len() {
            let mut parent = stones.clone();
            if child.rule.capture() == Capture::Remove {
                let Some(earlier) = parent.captures[mover as usize].checked_sub(chosen.count_ones() as u8) else {
                    continue;
                };
                parent.captures[mover as usize] = earlier;
            }
            for (_, &point) in
                (0..).zip(pairs.as_flattened()).filter(|(at, _)| chosen >> (at / CAPTURE_LENGTH) & 1 == 1)
            {
                if child.rule.capture() == Capture::Flip {
                    parent.toggle(point, own);
                }
                parent.toggle(point, victim);
            }
            visit(Parent { stones: &parent, played, captured: CAPTURE_LENGTH * chosen.count_ones() as usize });
        }
        stones.toggle(played, own);
    }
}

/// The keys of [`for_each_parent`].
pub(super) fn parents(child: &Key) -> Vec<Key> {
    let mut keys = Vec::new();
    if let Some(stones) = child.stones() {
        for_each_parent(&stones, |parent| keys.push(parent.stones.key()));
    }
    keys
}

/// The pairs of `between` that lie between a point and a stone of `flank`.
fn pairs_beside(
    stones: &Stones,
    point: Point,
    flank: Cell,
    between: Cell,
) -> impl Iterator<Item = [Point; CAPTURE_LENGTH]> {
    Direction::rays().filter_map(move |(direction, sign)| {
        let [near, far, end] = [1, 2, 3].map(|steps| point.step(direction, sign * steps));
        ([near, far, end].map(|at| stones.cell(at)) == [between, between, flank]).then_some([near, far])
    })
}

/// The game after a move of a library, which may play on after the end of the game or pass at any time.
pub(crate) fn after(game: &Game, played: Move) -> Option<Game> {
    let mut next = if game.outcome().is_some() { Stones::of(game).game()? } else { game.clone() };
    match played {
        Move::Pass => Some(next.with_turn_passed()),
        Move::Place(point) => next.play(point).ok().map(|()| next),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::for_each_random_position;

    #[test]
    fn every_move_is_found_from_both_its_ends() {
        for_each_random_position(2, 2, |game| {
            let mut before = game.clone();
            if before.undo().is_some() {
                assert!(parents(&Key::of(game)).contains(&Key::of(&before)), "{:?}", game.moves());
                assert!(children(&before).iter().any(|(_, key)| *key == Key::of(game)), "{:?}", game.moves());
            }
        });
    }
}
