//! What an edit does to the empty points of one line. A search meets the same few lines again and again, so each thread
//! remembers the answers.

use std::cell::RefCell;

use bytemuck::Zeroable;

use super::{Edit, Lines};
use crate::pattern::{Patterns, Window};
use crate::types::{Direction, Point};

/// The points on a line that can see an edit.
const NEIGHBOURS: usize = 2 * Window::REACH as usize;
pub(super) const MAX_EFFECTS: usize = 4 * NEIGHBOURS;
/// Twice as many answers are no faster.
const MEMO_BITS: u32 = 11;
/// The multiplier of Fibonacci hashing.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// What happens to one point: the bits that flip in its byte of classes, and of pairs, for one direction.
#[derive(Clone, Copy, Default, Zeroable)]
#[repr(C, align(4))]
pub(super) struct Effect {
    steps: i8,
    direction: u8,
    classes: u8,
    pairs: u8,
}

impl Effect {
    pub fn point(self, centre: Point) -> Point {
        centre.step(Direction::ALL[usize::from(self.direction) % 4], self.steps.into())
    }

    /// The bits that flip among those of all four directions: in the classes, and in the pairs.
    pub fn flips(self) -> [u32; 2] {
        [self.classes, self.pairs].map(|byte| u32::from(byte).wrapping_shl(8 * u32::from(self.direction)))
    }
}

#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct Answer {
    /// The rule, the direction, the edit and the cells that its neighbours see. It is never zero, since the edited point
    /// holds a stone either before or after.
    question: u64,
    count: usize,
    effects: [Effect; NEIGHBOURS],
}

thread_local! {
    static MEMO: RefCell<Box<[Answer; 1 << MEMO_BITS]>> = RefCell::new(bytemuck::zeroed_box());
}

/// Lists the effects of an edit that `lines` already shows, on the points other than its own, and returns how many.
#[inline]
pub(super) fn list(patterns: &Patterns, lines: &Lines, edit: Edit, effects: &mut [Effect; MAX_EFFECTS]) -> usize {
    MEMO.with_borrow_mut(|memo| {
        let mut count = 0;
        Direction::for_each(
            #[inline(always)]
            |direction| {
                let cells = lines.around(edit.point, direction, 2 * patterns.reach);
                let question = cells << 8 | (patterns.rule as u64) << 4 | (direction as u64) << 2 | edit.from as u64;
                let answer = &mut memo[(question.wrapping_mul(SCATTER) >> (u64::BITS - MEMO_BITS)) as usize];
                if answer.question != question {
                    *answer = Answer { question, ..work_out(patterns, lines, edit, direction) };
                }
                // Copying them all needs no loop.
                effects[count..][..NEIGHBOURS].copy_from_slice(&answer.effects);
                count += answer.count;
            },
        );
        count
    })
}

#[inline(never)]
fn work_out(patterns: &Patterns, lines: &Lines, edit: Edit, direction: Direction) -> Answer {
    let mut answer = Answer::zeroed();
    lines.for_each_empty_neighbour(edit.point, direction, patterns.reach, |steps, after| {
        let before = after.with(-steps, edit.from);
        let classes = patterns.line_classes(before) ^ patterns.line_classes(after);
        let pairs = patterns.pairs(before) ^ patterns.pairs(after);
        answer.effects[answer.count] = Effect { steps: steps as i8, direction: direction as u8, classes, pairs };
        answer.count += usize::from(classes | pairs != 0);
    });
    answer
}
