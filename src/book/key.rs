//! The name of a position in the book. It is the same for all its symmetric twins, and in every release.
//!
//! | Bytes | Content |
//! |---|---|
//! | 3 | The rule's code, the width and the height |
//! | 2 | The stones played, those that Pente has removed included; high byte first |
//! | 1 | 1 if White is to move, plus twice Black's captured pairs, plus 16 times White's |
//! | the rest | Black's points, a mark, White's points, and another mark and the dead stones if there are any |
//!
//! A point is `x * height + y`, in one byte or, on a board of more than 255 points, in two. A mark has all bits set.
//! Of the position's images, the one with the least bytes is used. So a key sorts after those of its parents.

use arrayvec::ArrayVec;

use crate::rules::{CAPTURE_LENGTH, CAPTURES_TO_WIN, Capture, Game, Rule, Setup};
use crate::types::{Cell, Colour, Point, Size, Symmetry};

const BOARD_BYTES: usize = 3;
const LAYER_BYTES: usize = 5;
const HEADER_BYTES: usize = 6;
const KINDS: [Cell; 3] = [Cell::Black, Cell::White, Cell::Edge];
const WORDS: usize = Size::MAX_AREA.div_ceil(64);
/// No count of captured pairs is larger than its three bits.
const MOST_PAIRS: u8 = 7;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub Box<[u8]>);

/// The keys that begin with some bytes: those from `start`, and before `end`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: Vec<u8>,
    pub end: Vec<u8>,
}

impl Span {
    fn of(prefix: &[u8]) -> Self {
        // No key has this many marks in a row.
        Self { start: prefix.to_vec(), end: [prefix, &[u8::MAX; 8]].concat() }
    }

    pub fn all() -> Self {
        Self::of(&[])
    }

    pub fn rule(rule: Rule) -> Self {
        Self::of(&[rule.key_code()])
    }

    pub fn board(rule: Rule, size: Size) -> Self {
        Self::of(&[rule.key_code(), size.width() as u8, size.height() as u8])
    }
}

impl Key {
    pub fn of(game: &Game) -> Self {
        Stones::of(game).key()
    }

    /// All positions under this one's rule and size.
    pub fn board(&self) -> Span {
        Span::of(&self.0[..BOARD_BYTES.min(self.0.len())])
    }

    /// Those of them that have had as many stones played.
    pub fn layer(&self) -> Span {
        Span::of(&self.0[..LAYER_BYTES.min(self.0.len())])
    }

    /// The rule and the size, unless the key is damaged.
    pub fn rule_and_size(&self) -> Option<(Rule, Size)> {
        let &[code, width, height] = self.0.first_chunk()?;
        let rule = Rule::ALL.iter().copied().find(|rule| rule.key_code() == code)?;
        Some((rule, Size::new(width.into(), height.into()).ok()?))
    }

    /// The position in the key's own orientation, unless the key is damaged.
    pub fn stones(&self) -> Option<Stones> {
        let (rule, size) = self.rule_and_size()?;
        let (&[.., state], points) = self.0.split_first_chunk::<HEADER_BYTES>()?;
        let mut stones = Stones::new(rule, size, Colour::after_moves(state.into()));
        stones.captures = [state >> 1 & MOST_PAIRS, state >> 4 & MOST_PAIRS];
        let mut kind = 0;
        for bytes in points.chunks(point_bytes(size)) {
            if bytes.iter().all(|&byte| byte == u8::MAX) {
                kind += 1;
                continue;
            }
            let index = bytes.iter().fold(0, |index, &byte| index << 8 | usize::from(byte));
            stones.add(Point::new(index / size.height(), index % size.height())?, *KINDS.get(kind)?)?;
        }
        Some(stones)
    }

    /// The game from this position, unless the key is damaged or captures have ended the game.
    pub fn game(&self) -> Option<Game> {
        self.stones()?.game()
    }
}

fn point_bytes(size: Size) -> usize {
    if size.area() <= u8::MAX.into() { 1 } else { 2 }
}

/// A bit for each point of each kind of stone. Early points are high bits, so the greatest image has the least key.
type Image = [[u64; WORDS]; KINDS.len()];

/// A position under all the symmetries of its board at once, which makes the keys of its neighbours cheap.
#[derive(Clone, Debug)]
pub(crate) struct Stones {
    pub rule: Rule,
    pub size: Size,
    pub to_move: Colour,
    /// The pairs that Black and White have removed. Flipped pairs decide nothing, and are not counted.
    pub captures: [u8; 2],
    images: ArrayVec<Image, 8>,
}

impl Stones {
    pub fn new(rule: Rule, size: Size, to_move: Colour) -> Self {
        let images = Symmetry::all(size).map(|_| Image::default()).collect();
        Self { rule, size, to_move, captures: [0; 2], images }
    }

    pub fn of(game: &Game) -> Self {
        let mut stones = Self::new(game.rule(), game.size(), game.to_move());
        if game.rule().capture() == Capture::Remove {
            stones.captures = Colour::BOTH.map(|colour| game.captures(colour).min(CAPTURES_TO_WIN + 2));
        }
        for point in game.size().points().filter(|&point| !game.is_empty(point)) {
            stones.toggle(point, game.cell(point));
        }
        stones
    }

    fn locate(&self, point: Point) -> (usize, u64) {
        let index = point.x() * self.size.height() + point.y();
        (index / 64, 1 << (63 - index % 64))
    }

    pub fn cell(&self, point: Point) -> Cell {
        if !self.size.contains(point) {
            return Cell::Edge;
        }
        let (word, bit) = self.locate(point);
        KINDS
            .into_iter()
            .zip(&self.images[0])
            .find(|(_, bits)| bits[word] & bit != 0)
            .map_or(Cell::Empty, |(kind, _)| kind)
    }

    /// Puts a stone on an empty point, or takes it off again.
    pub fn toggle(&mut self, point: Point, cell: Cell) {
        for (image, symmetry) in Symmetry::all(self.size).enumerate() {
            let (word, bit) = self.locate(symmetry.apply(point, self.size));
            self.images[image][cell as usize - 1][word] ^= bit;
        }
    }

    /// Puts down a stone, unless its point is taken or off the board.
    pub fn add(&mut self, point: Point, cell: Cell) -> Option<()> {
        (self.cell(point) == Cell::Empty).then(|| self.toggle(point, cell))
    }

    /// The points that hold this, by `x` and then `y`.
    pub fn points(&self, cell: Cell) -> impl Iterator<Item = Point> + use<> {
        let height = self.size.height();
        indices(self.images[0][cell as usize - 1]).map(move |index| Point::at(index / height, index % height))
    }

    pub fn game(&self) -> Option<Game> {
        let coloured = |colour| self.points(Cell::stone(colour)).map(move |point| (point, colour));
        let stones = Colour::BOTH.into_iter().flat_map(coloured).collect();
        let dead = self.points(Cell::Edge).collect();
        let setup = Setup { stones, dead, captures: self.captures, to_move: Some(self.to_move) };
        Game::from_setup(self.rule, self.size, &setup).ok()
    }

    fn greatest(&self) -> &Image {
        self.images.iter().fold(&self.images[0], Ord::max)
    }

    pub fn key(&self) -> Key {
        let image = self.greatest();
        let on_board: u32 = image.as_flattened().iter().map(|word| word.count_ones()).sum();
        let [black, white] = self.captures;
        let played = on_board as u16 + CAPTURE_LENGTH as u16 * u16::from(black + white);
        let width = point_bytes(self.size);
        let has_dead = image[2] != [0; WORDS];
        let mut bytes = Vec::with_capacity(HEADER_BYTES + width * (on_board as usize + 1 + usize::from(has_dead)));
        bytes.extend([self.rule.key_code(), self.size.width() as u8, self.size.height() as u8]);
        bytes.extend(played.to_be_bytes());
        bytes.push(self.to_move as u8 | black << 1 | white << 4);
        for (kind, &bits) in image.iter().enumerate().take(2 + usize::from(has_dead)) {
            for index in (kind > 0).then_some(usize::MAX).into_iter().chain(indices(bits)) {
                if width > 1 {
                    bytes.push((index >> 8) as u8);
                }
                bytes.push(index as u8);
            }
        }
        Key(bytes.into())
    }

    pub fn frame(&self) -> Frame {
        let greatest = self.greatest();
        let images = Symmetry::all(self.size).zip(&self.images);
        Frame { size: self.size, to_key: images.filter(|(_, image)| *image == greatest).map(|(way, _)| way).collect() }
    }
}

fn indices(words: [u64; WORDS]) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(word, mut bits)| {
        std::iter::from_fn(move || {
            let bit = bits.checked_ilog2()?;
            bits ^= 1 << bit;
            Some(word * 64 + 63 - bit as usize)
        })
    })
}

/// How the points of a position become those of its key. A symmetric position has several ways.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    size: Size,
    to_key: ArrayVec<Symmetry, 8>,
}

impl Frame {
    /// The point in the key's orientation.
    pub fn turned(&self, point: Point) -> Point {
        self.to_key[0].apply(point, self.size)
    }

    /// Undoes [`Frame::turned`].
    pub fn turned_back(&self, point: Point) -> Point {
        self.to_key[0].inverse().apply(point, self.size)
    }

    /// The one point in the key's orientation that stands for a move and its twins.
    pub fn stored(&self, point: Point) -> Point {
        self.to_key.iter().map(|way| way.apply(point, self.size)).fold(self.turned(point), Ord::min)
    }

    /// The one way that turns this point into [`Frame::stored`].
    pub fn led_by(&self, point: Point) -> Self {
        let way = self.to_key.iter().copied().min_by_key(|way| way.apply(point, self.size));
        Self { size: self.size, to_key: way.into_iter().collect() }
    }

    /// The move and its twins that a point in the key's orientation stands for.
    pub fn twins(&self, stored: Point) -> Vec<Point> {
        let mut twins: Vec<Point> = self.to_key.iter().map(|way| way.inverse().apply(stored, self.size)).collect();
        twins.sort_unstable();
        twins.dedup();
        twins
    }
}

/// A hash that never changes, for the numbers of lines and games: FNV-1a, begun from `seed` and mixed at the end.
pub(crate) fn digest(seed: i64, bytes: &[u8]) -> i64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = bytes.iter().fold(seed as u64 ^ 0xcbf2_9ce4_8422_2325, step);
    let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash ^ hash >> 29) as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::{for_each_random_position, game_after};

    #[test]
    fn keys_are_pinned() {
        let key = |rule, moves| Key::of(&game_after(rule, moves)).0.into_vec();
        assert_eq!(key(Rule::Renju, "h8 i10 j8"), [4, 15, 15, 0, 3, 1, 82, 112, 255, 95]);
        assert_eq!(key(Rule::Renju, "h8 i10 j8 pass"), [4, 15, 15, 0, 3, 0, 82, 112, 255, 95]);
        assert_eq!(key(Rule::Pente, "j10 k10 a1 l10 m10"), [5, 19, 19, 0, 5, 3, 0, 0, 0, 180, 0, 183, 255, 255]);
        assert_eq!(digest(7, b"h8") as u64, 0x2421_bdce_fe57_efa7);
    }

    #[test]
    fn twins_share_a_key_that_gives_their_position_back() {
        for_each_random_position(1, 1, |game| {
            let (stones, size) = (Stones::of(game), game.size());
            let (key, frame) = (stones.key(), stones.frame());
            let keyed = key.game().unwrap();
            assert!(size.points().all(|point| keyed.cell(frame.stored(point)) == game.cell(point)));
            assert!(size.points().all(|point| frame.turned_back(frame.turned(point)) == point));
            for symmetry in Symmetry::all(size) {
                let mut setup = game.to_setup();
                setup.stones.iter_mut().for_each(|(point, _)| *point = symmetry.apply(*point, size));
                assert_eq!(Key::of(&Game::from_setup(game.rule(), size, &setup).unwrap()), key);
            }
        });
    }
}
