//! The moves of a forcing sequence under every rule: fours, threes and their defences.
//!
//! A *four* threatens to win with the next move. A *finisher* is a four that cannot be stopped. A *three* threatens
//! a finisher. Sets of attacking moves may hold illegal points and empty threats; the search weeds those out.

use crate::board::{Board, Mechanics};
use crate::movegen::{five_defences, fours};
use crate::pattern::{LineClass, LineClasses, Patterns, Threat, Window};
use crate::rules::{CAPTURES_TO_WIN, Capture, FIVE};
use crate::types::{Cell, Colour, Direction, Point, PointSet};

/// The furthest that two stones of one five lie apart.
pub(super) const SPAN: i32 = FIVE as i32 - 1;

/// What `look` finds after a move.
pub(super) fn after<M: Mechanics, T>(board: &mut Board<M>, point: Point, look: impl FnOnce(&mut Board<M>) -> T) -> T {
    board.make(point);
    let found = look(board);
    board.undo();
    found
}

/// Every move that might be a four for the side to move, which has no winning point.
pub(super) fn four_moves<M: Mechanics>(board: &mut Board<M>) -> PointSet {
    let attacker = board.to_move();
    let mut moves = fours(board, attacker);
    if M::HAS_CAPTURES {
        let captures = *board.capture_points(attacker);
        moves |= captures;
        if M::CAPTURE == Capture::Flip || board.can_capture(attacker) || board.captures(attacker) + 1 >= CAPTURES_TO_WIN
        {
            moves |= *board.pair_attacks(attacker);
        }
        if M::CAPTURE == Capture::Flip {
            // A stone that would make a five after a flip threatens one before it.
            for capture in captures {
                moves |= after(board, capture, |board| *board.threats(attacker, Threat::Five));
            }
        }
    }
    moves
}

/// The moves that are usually threes for the side to move. See [`may_have_odd_threes`] for the others.
pub(super) fn three_moves<M: Mechanics>(board: &Board<M>) -> PointSet {
    let attacker = board.to_move();
    let mut moves = *board.threats(attacker, Threat::Three) | *board.threats(attacker, Threat::DoubleThree);
    if !(M::FOULS && attacker == Colour::Black) {
        for four in fours(board, attacker) {
            add_double_four_builders(board, four, &mut moves);
        }
    }
    if sets_traps(board, attacker) {
        for suspect in suspects(board) {
            add_trap_builders(board, suspect, &mut moves);
        }
    }
    if M::HAS_CAPTURES {
        moves |= *board.pair_attacks(attacker);
    }
    moves
}

/// Whether a move outside [`three_moves`] could be a three, by its effect on a foul or a capture elsewhere.
pub(super) fn may_have_odd_threes<M: Mechanics>(board: &Board<M>) -> bool {
    let attacker = board.to_move();
    let open_fours = board.threats(attacker, Threat::OpenFour);
    match M::CAPTURE {
        // A block that can be flipped is no block, which makes a threat of almost anything.
        Capture::Flip => true,
        // A three and its finisher can prepare two captures, with the help of the block.
        Capture::Remove => {
            board.can_capture(attacker) || board.captures(attacker) + 2 >= CAPTURES_TO_WIN || !open_fours.is_empty()
        }
        // A black stone may lift the ban on a straight four.
        Capture::None if M::FOULS && attacker == Colour::Black => open_fours.iter().any(|point| {
            Direction::ALL.iter().any(|&line| board.site(point).classes.get(attacker, line) == LineClass::OpenFour)
        }),
        // A white stone may make a false three real, and so forbid a block.
        Capture::None => {
            sets_traps(board, attacker)
                && suspects(board)
                    .any(|point| board.threat(attacker, point) >= Threat::Four && !board.is_forbidden(point))
        }
    }
}

/// Whether this attacker might win by a four whose block is forbidden.
fn sets_traps<M: Mechanics>(board: &Board<M>, attacker: Colour) -> bool {
    attacker == Colour::White && board.may_have_forbidden_points()
}

fn suspects<M: Mechanics>(board: &Board<M>) -> impl Iterator<Item = Point> {
    board.empty_points().iter().filter(|&point| is_suspect(board, point))
}

fn is_suspect<M: Mechanics>(board: &Board<M>, point: Point) -> bool {
    M::FOULS && board.site(point).shapes[Colour::Black].is_suspect()
}

/// Adds the points where a stone of the side to move turns its four at `four` into two.
fn add_double_four_builders<M: Mechanics>(board: &Board<M>, four: Point, moves: &mut PointSet) {
    let (attacker, patterns, classes) = (board.to_move(), board.patterns(), board.site(four).classes);
    for line in Direction::ALL.into_iter().filter(|&line| classes.get(attacker, line) >= LineClass::Three) {
        let window = board.window(four, line);
        for offset in Window::offsets(SPAN).filter(|&offset| window.get(offset) == Cell::Empty) {
            let built = patterns.line_classes(window.with(offset, Cell::stone(attacker)));
            if patterns.shape(classes.with(line, built), attacker).threat() == Threat::OpenFour {
                moves.insert(four.step(line, offset));
            }
        }
    }
}

/// Adds the points where a white stone prepares a four that must be blocked at `trap`.
fn add_trap_builders<M: Mechanics>(board: &Board<M>, trap: Point, moves: &mut PointSet) {
    let classes = board.site(trap).classes;
    for line in Direction::ALL.into_iter().filter(|&line| classes.get(Colour::White, line) >= LineClass::Three) {
        let window = board.window(trap, line);
        for offset in Window::offsets(SPAN).filter(|&offset| window.get(offset) == Cell::Empty) {
            if board.patterns().line_class(window.with(offset, Cell::White), Colour::White).is_four() {
                moves.insert(trap.step(line, offset));
            }
        }
    }
}

/// Where the side to move would make five after its plain four at `four`, captures aside.
pub(super) fn five_point<M: Mechanics>(board: &Board<M>, four: Point) -> Option<Point> {
    five_point_of(board.patterns(), board.to_move(), four, board.site(four).classes, |line| board.window(four, line))
}

/// As [`five_point`], from the point's classes and its window on each line.
pub(super) fn five_point_of(
    patterns: &Patterns,
    colour: Colour,
    four: Point,
    classes: LineClasses,
    window: impl Fn(Direction) -> Window,
) -> Option<Point> {
    let line = Direction::ALL.into_iter().find(|&line| classes.get(colour, line) == LineClass::Four)?;
    let (window, own) = (window(line), Cell::stone(colour));
    let gaps = [-1, 1].into_iter().map(|sign| sign * (window.run(sign, own) + 1));
    gaps.filter(|&gap| gap.abs() <= SPAN && window.get(gap) == Cell::Empty)
        .find(|&gap| patterns.line_class(window.with(gap, own), colour) == LineClass::Five)
        .map(|gap| four.step(line, gap))
}

/// Whether every plain four has exactly one block, which no capture can undo.
pub(super) fn fours_have_one_block<M: Mechanics>(board: &Board<M>) -> bool {
    !M::HAS_CAPTURES && board.rule().five_rule(board.to_move()).enclosed_five_wins
}

/// A finisher for the side to move, which has no winning point.
pub(super) fn finisher<M: Mechanics>(board: &mut Board<M>) -> Option<Point> {
    let attacker = board.to_move();
    if board.has_winning_point(!attacker) {
        let is_plain = |board: &Board<M>, point| !M::HAS_CAPTURES && board.threat(attacker, point) < Threat::Four;
        return five_defences(board).iter().find(|&point| !is_plain(board, point) && finishes(board, point));
    }
    if M::HAS_CAPTURES {
        return four_moves(board).iter().find(|&point| may_finish(board, point) && finishes(board, point));
    }
    if board.count(attacker, Threat::OpenFour) > 0
        && let Some(point) = board.threats(attacker, Threat::OpenFour).iter().find(|&point| board.is_legal(point))
    {
        return Some(point);
    }
    if !sets_traps(board, attacker) {
        return None;
    }
    fours(board, attacker)
        .iter()
        .find(|&four| five_point(board, four).is_some_and(|block| is_suspect(board, block)) && finishes(board, four))
}

/// In Pente, a plain four is simply blocked unless a capture could decide the game.
fn may_finish<M: Mechanics>(board: &Board<M>, point: Point) -> bool {
    let (attacker, pairs) = (board.to_move(), board.site(point).pairs());
    M::CAPTURE == Capture::Flip
        || board.threat(attacker, point) == Threat::OpenFour
        || pairs.captures(attacker)
        || board.can_capture(attacker)
        || board.captures(attacker) + 2 >= CAPTURES_TO_WIN
}

/// Whether this point is a finisher for the side to move, which has no winning point.
fn finishes<M: Mechanics>(board: &mut Board<M>, point: Point) -> bool {
    let attacker = board.to_move();
    board.is_legal(point)
        && after(board, point, |board| {
            board.has_winning_point(attacker) && !board.has_winning_point(!attacker) && blocks(board).is_empty()
        })
}

/// The legal moves that stop the opponent's four. The side to move has no winning point.
pub(super) fn blocks<M: Mechanics>(board: &mut Board<M>) -> PointSet {
    let (attacker, candidates) = (!board.to_move(), five_defences(board));
    let stops = |&point: &Point| {
        board.is_legal(point) && !(M::HAS_CAPTURES && after(board, point, |board| board.has_winning_point(attacker)))
    };
    candidates.iter().filter(stops).collect()
}
