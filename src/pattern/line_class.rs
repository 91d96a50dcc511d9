//! What a stone makes on one line, worked out from the rule alone.

use super::Window;
use crate::rules::{FIVE, FiveRule, Rule};
use crate::types::{Cell, Colour, Direction};

/// What a stone on a point would make along one line. Each class is one more stone short of the next like it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum LineClass {
    /// No five can pass through here.
    Dead,
    /// An overline or two fours on this line, for a colour that may make neither.
    Foul,
    One,
    OpenOne,
    Two,
    /// One or two ways to an open three.
    OpenTwo,
    /// Three ways.
    WideTwo,
    /// Four or more.
    WidestTwo,
    Three,
    /// One way to an open four.
    OpenThree,
    /// Two or more.
    WideThree,
    /// Threatens a five that one stone can stop.
    Four,
    /// Threatens a five that no single stone can stop.
    OpenFour,
    Five,
}

impl LineClass {
    pub const ALL: [Self; 14] = [
        Self::Dead,
        Self::Foul,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::WideTwo,
        Self::WidestTwo,
        Self::Three,
        Self::OpenThree,
        Self::WideThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];

    pub const fn from_bits(bits: u32) -> Self {
        let index = (bits & 0xf) as usize;
        if index < Self::ALL.len() { Self::ALL[index] } else { Self::Dead }
    }

    pub const fn is_open_two(self) -> bool {
        matches!(self, Self::OpenTwo | Self::WideTwo | Self::WidestTwo)
    }

    pub const fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    pub const fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour)
    }
}

/// A point's classes on its four lines: a byte for each direction, Black's in the low half and White's in the high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineClasses(pub u32);

impl LineClasses {
    pub const fn with(self, direction: Direction, both_colours: u8) -> Self {
        let shift = 8 * direction as u32;
        Self(self.0 & !(0xff << shift) | (both_colours as u32) << shift)
    }

    pub const fn get(self, colour: Colour, direction: Direction) -> LineClass {
        LineClass::from_bits(self.0 >> (8 * direction as u32 + 4 * colour as u32))
    }

    /// The lines on which a colour has this class or a better one.
    pub fn at_least(self, colour: Colour, class: LineClass) -> impl Iterator<Item = Direction> {
        // A digit that is large enough carries into the bit above it.
        let digits = self.0 >> (4 * colour as u32) & 0x0f0f_0f0f;
        Direction::flagged((digits + 0x0101_0101 * (0x10 - class as u32)) & 0x1010_1010)
    }

    /// One colour's four classes, as the hexadecimal digits of a number, in some order.
    pub const fn key(self, colour: Colour) -> u16 {
        let digits = self.0 >> (4 * colour as u32) & 0x0f0f_0f0f;
        (digits | digits >> 12) as u16
    }
}

/// Classifies windows for one colour under one rule.
pub(crate) struct Classifier {
    five_rule: FiveRule,
    restricted: bool,
    own: Cell,
    enemy: Cell,
    known: ahash::AHashMap<usize, LineClass>,
}

impl Classifier {
    pub fn new(rule: Rule, colour: Colour) -> Self {
        let (own, enemy) = (Cell::stone(colour), Cell::stone(!colour));
        let (five_rule, restricted) = (rule.five_rule(colour), rule.restricts(colour));
        Self { five_rule, restricted, own, enemy, known: ahash::AHashMap::new() }
    }

    /// The window with everything that cannot matter emptied: what is out of reach, or behind an obstacle.
    pub fn visible_part(&self, window: Window, reach: i32) -> Window {
        let mut visible = Window::from_index(0);
        for sign in [-1, 1] {
            for offset in (1..=reach).map(|steps| sign * steps) {
                visible = visible.with(offset, window.get(offset));
                if ![Cell::Empty, self.own].contains(&window.get(offset)) {
                    break;
                }
            }
        }
        visible
    }

    /// The class of a stone on the window's centre.
    pub fn classify(&mut self, window: Window) -> LineClass {
        if let Some(&class) = self.known.get(&window.index()) {
            return class;
        }
        let class = self.classify_afresh(window);
        self.known.insert(window.index(), class);
        class
    }

    fn classify_afresh(&mut self, window: Window) -> LineClass {
        if self.is_five(window) {
            return LineClass::Five;
        }
        let length = self.length(window);
        let fives = self.ways_to_five(window);
        if self.restricted && (length > FIVE || (fives > 1 && length != FIVE - 1)) {
            return LineClass::Foul;
        }
        if fives > 0 {
            let mut blocks = Window::offsets(Window::REACH).filter(|&offset| window.get(offset) == Cell::Empty);
            let can_be_stopped = blocks.any(|offset| self.ways_to_five(window.with(offset, self.enemy)) == 0);
            return if can_be_stopped { LineClass::Four } else { LineClass::OpenFour };
        }
        let next: arrayvec::ArrayVec<Window, { 2 * FIVE }> = self.extensions(window).collect();
        let next: arrayvec::ArrayVec<LineClass, { 2 * FIVE }> = next.iter().map(|&next| self.classify(next)).collect();
        let ways = |test: fn(LineClass) -> bool| next.iter().filter(|&&class| test(class)).count();
        match (ways(|class| class == LineClass::OpenFour), ways(LineClass::is_open_three)) {
            (2.., _) => LineClass::WideThree,
            (1, _) => LineClass::OpenThree,
            _ if next.contains(&LineClass::Four) => LineClass::Three,
            (_, 4..) => LineClass::WidestTwo,
            (_, 3) => LineClass::WideTwo,
            (_, 1..) => LineClass::OpenTwo,
            _ if next.contains(&LineClass::Three) => LineClass::Two,
            _ if ways(LineClass::is_open_two) > 0 => LineClass::OpenOne,
            _ if next.contains(&LineClass::Two) => LineClass::One,
            _ => LineClass::Dead,
        }
    }

    /// The windows with one more own stone that could share a five with the centre.
    fn extensions(&self, window: Window) -> impl Iterator<Item = Window> + use<> {
        let own = self.own;
        [-1, 1].into_iter().flat_map(move |sign| {
            (1..FIVE as i32)
                .map(move |steps| sign * steps)
                .take_while(move |&offset| [Cell::Empty, own].contains(&window.get(offset)))
                .filter(move |&offset| window.get(offset) == Cell::Empty)
                .map(move |offset| window.with(offset, own))
        })
    }

    fn ways_to_five(&self, window: Window) -> usize {
        self.extensions(window).filter(|&next| self.is_five(next)).count()
    }

    fn length(&self, window: Window) -> usize {
        (window.run(-1, self.own) + 1 + window.run(1, self.own)) as usize
    }

    fn is_five(&self, window: Window) -> bool {
        let ends_at_enemy = |sign| {
            let run = window.run(sign, self.own);
            run < Window::REACH && window.get(sign * (run + 1)) == self.enemy
        };
        let length = self.length(window);
        length >= FIVE && self.five_rule.wins(length, ends_at_enemy(-1) && ends_at_enemy(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use LineClass::*;

    /// Black's class at the middle of eleven cells.
    fn class(rule: Rule, line: &str) -> LineClass {
        let cells = (-Window::REACH..).zip(line.chars()).filter(|&(offset, _)| offset != 0);
        let window = cells.fold(Window::from_index(0), |window, (offset, symbol)| {
            window.with(offset, Cell::from_bits(".XO#".find(symbol).unwrap() as u32))
        });
        Classifier::new(rule, Colour::Black).classify(window)
    }

    #[test]
    fn classes_follow_the_rule() {
        let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroOverline];
        for (line, wanted) in [
            ("...XX*XX...", [Five, Five, Five, Five, Five]),
            ("..OXX*XXO..", [Five, Five, Five, Dead, Dead]),
            ("###XX*XXO..", [Five, Five, Five, Five, Five]),
            (".OXXX*XXO..", [Five, Dead, Foul, Dead, Five]),
            ("...XX*X....", [OpenFour, OpenFour, OpenFour, OpenFour, OpenFour]),
            (".O.XX*X....", [OpenFour, OpenFour, OpenFour, Four, Four]),
            (".X.XX*X....", [OpenFour, Four, Four, Four, OpenFour]),
            ("..X.X*X.X..", [OpenFour, OpenFour, Foul, OpenFour, OpenFour]),
            ("....X*X....", [WideThree, WideThree, WideThree, WideThree, WideThree]),
            ("...OX*X....", [Three, Three, Three, Three, Three]),
            ("...O.*..O..", [Dead, Dead, Dead, Dead, Dead]),
        ] {
            assert_eq!(rules.map(|rule| class(rule, line)), wanted, "{line}");
        }
    }
}
