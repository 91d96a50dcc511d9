//! What a stone makes on its four lines together.

use super::LineClass;

/// The strongest thing that a stone on a point would make, fouls and captures aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Threat {
    None,
    /// An open three.
    Three,
    DoubleThree,
    /// A four that builds nothing on another line.
    Four,
    /// A four that also joins a stone on another line.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

impl Threat {
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::Three,
        Self::DoubleThree,
        Self::Four,
        Self::FourPlus,
        Self::FourThree,
        Self::OpenFour,
        Self::Five,
    ];
}

/// A point's four line classes for one colour, in no order, with the threat that they make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape(u16);

impl Shape {
    /// The ways to choose four line classes, with repeats.
    pub const COMBINATIONS: usize = {
        let classes = LineClass::ALL.len();
        classes * (classes + 1) * (classes + 2) * (classes + 3) / 24
    };
    const THREAT_BITS: u16 = 0b111;
    const SUSPECT_BIT: u16 = 0b1000;
    const COMBINATION_SHIFT: u32 = 4;

    pub fn new(mut classes: [LineClass; 4]) -> Self {
        classes.sort_unstable();
        let count = |test: fn(LineClass) -> bool| classes.iter().filter(|&&class| test(class)).count();
        let (fours, threes) = (count(LineClass::is_four), count(LineClass::is_open_three));
        let [.., second, best] = classes;
        let threat = match (best, fours, threes) {
            (LineClass::Five, ..) => Threat::Five,
            (LineClass::OpenFour, ..) | (_, 2.., _) => Threat::OpenFour,
            (_, 1, 1..) => Threat::FourThree,
            (_, 1, _) if second >= LineClass::Two => Threat::FourPlus,
            (_, 1, _) => Threat::Four,
            (_, _, 2..) => Threat::DoubleThree,
            (_, _, 1) => Threat::Three,
            _ => Threat::None,
        };
        let is_suspect = threat != Threat::Five && (classes.contains(&LineClass::Foul) || fours > 1 || threes > 1);
        // The rank of a sorted choice, in the combinatorial number system.
        let [a, b, c, d] = classes.map(|class| class as u32);
        let rank = a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;
        Self(((rank as u16) << Self::COMBINATION_SHIFT) | (u16::from(is_suspect) * Self::SUSPECT_BIT) | threat as u16)
    }

    /// Every choice of four classes, sorted, in the order of [`Shape::combination`].
    #[cfg(any(test, feature = "cli"))]
    pub fn all_classes() -> impl Iterator<Item = [LineClass; 4]> {
        let up_to = |last: LineClass| LineClass::ALL.into_iter().filter(move |&class| class <= last);
        up_to(LineClass::Five).flat_map(move |d| {
            up_to(d).flat_map(move |c| up_to(c).flat_map(move |b| up_to(b).map(move |a| [a, b, c, d])))
        })
    }

    pub const fn threat(self) -> Threat {
        // Unlike an index into `Threat::ALL`, this compiles to nothing.
        match self.0 & Self::THREAT_BITS {
            0 => Threat::None,
            1 => Threat::Three,
            2 => Threat::DoubleThree,
            3 => Threat::Four,
            4 => Threat::FourPlus,
            5 => Threat::FourThree,
            6 => Threat::OpenFour,
            _ => Threat::Five,
        }
    }

    /// Whether the stone could be a foul, were it Black's in Renju. Only a double three needs a closer look.
    pub const fn is_suspect(self) -> bool {
        self.0 & Self::SUSPECT_BIT != 0
    }

    /// Whether the threat and the suspicion of a foul are the same in both shapes.
    pub const fn threatens_as(self, other: Self) -> bool {
        (self.0 ^ other.0) & (Self::THREAT_BITS | Self::SUSPECT_BIT) == 0
    }

    /// A number below [`Shape::COMBINATIONS`], one for each choice of classes.
    pub const fn combination(self) -> usize {
        (self.0 >> Self::COMBINATION_SHIFT) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn combinations_are_numbered_without_gaps() {
        assert!(Shape::all_classes().map(|classes| Shape::new(classes).combination()).eq(0..Shape::COMBINATIONS));
    }
}
