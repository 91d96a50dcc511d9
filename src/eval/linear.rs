//! The linear evaluation: one weight for each feature, summed.

use bytemuck::{Pod, Zeroable};

use super::landmarks::Landmarks;
use crate::board::{Board, Key, Mechanics, Site};
use crate::pattern::{Pairs, Shape, Threat};
use crate::rules::{CAPTURES_TO_WIN, Capture};
use crate::types::{Colour, PerColour, Point};

/// Value weights are this much finer than scores, since hundreds of them are added up.
pub(crate) const VALUE_PER_SCORE: i32 = 16;

const PAIR_FEATURES: usize = Pairs::SUMMARIES * Threat::ALL.len();
/// What one colour would make on a point: first its shapes, then what it does to pairs.
pub(crate) const SITE_FEATURES: usize = Shape::COMBINATIONS + PAIR_FEATURES;
pub(crate) const CAPTURE_COUNTS: usize = CAPTURES_TO_WIN as usize;
/// The mover's site features, the opponent's, then the move's places.
pub(crate) const POLICY_FEATURES: usize = 2 * SITE_FEATURES + Landmarks::FEATURES;

/// The weights, laid out as in a file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Linear {
    /// By colour and feature, then by side to move, whose view it takes.
    pub sites: [[[i16; 2]; SITE_FEATURES]; 2],
    /// By side to move, its captures and its opponent's. Without captures this is the worth of the turn.
    pub captures: [[[i16; CAPTURE_COUNTS]; CAPTURE_COUNTS]; 2],
    /// By side to move, by whether the opponent has a three, and by feature.
    pub policy: [[[i16; POLICY_FEATURES]; 2]; 2],
}

impl Linear {
    /// Weights for the very first self-play: a stronger line is better, and so is spoiling one.
    #[cfg(any(test, feature = "cli"))]
    pub fn untrained() -> Box<Self> {
        use super::POLICY_PER_LOGIT;
        use crate::pattern::LineClass;

        let mut linear: Box<Self> = bytemuck::zeroed_box();
        for (shape, classes) in Shape::all_classes().enumerate() {
            let above_background = |class| (class as i16 - LineClass::OpenOne as i16).max(0);
            let worth = classes.map(above_background).iter().sum::<i16>();
            for mover in 0..2 {
                linear.sites[mover][shape][mover] = 5 * worth * worth;
                linear.sites[1 - mover][shape][mover] = -4 * worth * worth;
                for policy in &mut linear.policy[mover] {
                    policy[shape] = worth * POLICY_PER_LOGIT as i16 / 3;
                    policy[SITE_FEATURES + shape] = worth * POLICY_PER_LOGIT as i16 / 4;
                }
            }
        }
        linear
    }

    /// The policy score of each move in this position.
    pub fn policy<M: Mechanics>(&self, board: &Board<M>) -> impl Fn(Point) -> i32 {
        let weights = &self.policy[board.to_move() as usize][usize::from(faces_three(board))];
        let landmarks = Landmarks::new(board.size(), board.recent_moves());
        #[inline(always)]
        move |point| {
            let mut sum = 0;
            policy_features(board, &landmarks, point, |feature| sum += i32::from(weights[feature]));
            sum
        }
    }

    #[inline]
    fn add_site<M: Mechanics>(&self, sum: &mut PerColour<i32>, site: &Site<M::Pairs>, sign: i32) {
        for colour in Colour::BOTH {
            for feature in site_features::<M>(site, colour) {
                let [black, white] = self.sites[colour as usize][feature];
                sum[Colour::Black] += sign * i32::from(black);
                sum[Colour::White] += sign * i32::from(white);
            }
        }
    }
}

/// The features of what one colour would make on a point, each below [`SITE_FEATURES`].
#[inline]
pub(crate) fn site_features<M: Mechanics>(
    site: &Site<M::Pairs>,
    colour: Colour,
) -> impl Iterator<Item = usize> + use<M> {
    let shape = site.shapes[colour];
    let pairs = || Shape::COMBINATIONS + site.pairs().summary(colour) * Threat::ALL.len() + shape.threat() as usize;
    [shape.combination()].into_iter().chain(M::HAS_CAPTURES.then(pairs))
}

/// The captures of the side to move and of its opponent, where they count towards a win.
pub(crate) fn capture_counts<M: Mechanics>(board: &Board<M>) -> [usize; 2] {
    let count = |colour| if M::CAPTURE == Capture::Remove { board.captures(colour).into() } else { 0 };
    [board.to_move(), !board.to_move()].map(|colour| count(colour).min(CAPTURE_COUNTS - 1))
}

pub(crate) fn faces_three<M: Mechanics>(board: &Board<M>) -> bool {
    board.count(!board.to_move(), Threat::OpenFour) > 0
}

/// Calls `visit` with each feature of a move, each below [`POLICY_FEATURES`].
#[inline(always)]
pub(crate) fn policy_features<M: Mechanics>(
    board: &Board<M>,
    landmarks: &Landmarks,
    point: Point,
    mut visit: impl FnMut(usize),
) {
    let (mover, site) = (board.to_move(), board.site(point));
    site_features::<M>(site, mover).for_each(&mut visit);
    site_features::<M>(site, !mover).for_each(|feature| visit(SITE_FEATURES + feature));
    for feature in landmarks.features(point) {
        visit(2 * SITE_FEATURES + feature);
    }
}

/// The sum over all sites, for either side to move, at each ply where it has been needed.
pub(super) struct Sums(Vec<(Key, PerColour<i32>)>);

impl Sums {
    pub fn new<M: Mechanics>(linear: &Linear, board: &Board<M>) -> Self {
        debug_assert_eq!(board.ply(), 0);
        let mut sum = PerColour::default();
        for point in board.empty_points().iter() {
            linear.add_site::<M>(&mut sum, board.site(point), 1);
            // A taken point has the default site, and must add nothing whatever the weights say.
            linear.add_site::<M>(&mut sum, &Site::default(), -1);
        }
        Self(vec![(board.key(), sum)])
    }

    /// The value for the side to move, in the units of a score.
    pub fn value<M: Mechanics>(&mut self, linear: &Linear, board: &Board<M>) -> i32 {
        self.0.truncate(board.ply() + 1);
        while self.0.len() > 1 && self.0[self.0.len() - 1].0 != board.key_at(self.0.len() - 1) {
            self.0.pop();
        }
        let mut sum = self.0[self.0.len() - 1].1;
        for ply in self.0.len() - 1..board.ply() {
            for change in board.changes_at(ply) {
                linear.add_site::<M>(&mut sum, &change.before, -1);
                linear.add_site::<M>(&mut sum, &change.after, 1);
            }
            self.0.push((board.key_at(ply + 1), sum));
        }
        let [own, opposing] = capture_counts(board);
        (sum[board.to_move()] + i32::from(linear.captures[board.to_move() as usize][own][opposing])) / VALUE_PER_SCORE
    }
}
