//! The engine in every role of every procedure.
//!
//! Whoever acts just before a swap option can do no better than to level the game, and whoever acts before none plays
//! to win. Black's fifth move is worth the worst of those offered.

use fastrand::Rng;

use super::balance::nearness;
use super::judge::{ALL_NODES, Best, Judge, after, distinct, nearby};
use super::procedure::{RIF_OFFERS, SOOSYRV_OFFERS, STONES_BEFORE_OFFER, TARAGUCHI_OFFERS};
use super::{Action, IllegalAction, NamedOpening, Opening, Procedure, Request};
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Control, Limits, Line};
use crate::types::{Colour, Point, Score};

/// Each proposal gets a random bonus below this, so that all the nearly level ones are played in turn.
const VARIETY: i32 = 60;
/// A position within this of level is too close to call.
const LEVEL_MARGIN: i32 = 30;
/// The nodes for seeing whether three stones are too close to call.
const GLANCE_NODES: u64 = 400_000;
/// Two added stones are not trusted to be level on fewer nodes than this.
const TRUSTED_NODES: u64 = 50_000;
/// Fourth moves are sought this near to a stone.
const FOURTH_MOVE_REACH: usize = 2;
/// An opening is valued by this many of White's best fourth moves.
const FOURTH_MOVES: usize = 3;
/// Under `yamaguchi` the engine declares no more than this.
const MOST_DECLARED: usize = 10;
/// Where stones may go anywhere, the engine proposes the best of this many random starts, each stone this near to another.
const FREE_STARTS: usize = 120;
const FREE_SPREAD: usize = 4;

/// What the engine does next in an opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    pub action: Action,
    /// After a choice of colour that ends the procedure, the best next move, found by the same search.
    pub next_move: Option<Point>,
}

/// The engine's action for the player whose turn it is. It is legal however little time there is.
///
/// The limits' depth, nodes (for the whole decision) and strength apply. `rng` gives the proposals their variety.
///
/// # Errors
/// If the procedure has ended.
pub(crate) fn decide(
    engine: &mut Engine,
    opening: &Opening,
    limits: &Limits,
    control: &Control,
    rng: &mut Rng,
) -> Result<Decision, IllegalAction> {
    let (_, request) = opening.turn().ok_or(IllegalAction::Finished)?;
    let mut role = Role { judge: Judge::new(engine, limits, control), opening, rng, next_move: None };
    let action = role.answer(request).ok_or(IllegalAction::Unasked(request))?;
    Ok(Decision { action, next_move: role.next_move })
}

struct Role<'a> {
    judge: Judge<'a>,
    opening: &'a Opening,
    rng: &'a mut Rng,
    next_move: Option<Point>,
}

impl Role<'_> {
    fn answer(&mut self, request: Request) -> Option<Action> {
        let game = self.opening.game();
        Some(match request {
            Request::Place(1) => Action::Place(vec![self.single_move()?]),
            Request::Place(count) => Action::Place(self.first_moves(count)?),
            Request::Declare(most) => Action::Declare(self.number_of_fifth_moves(most.min(MOST_DECLARED))),
            Request::Swap => self.swap_option()?,
            Request::SwapOrPlace(_) => self.swap2_option()?,
            Request::SwapOrOffer(count) => {
                let fifths = self.judge.fifth_moves(game, count, ALL_NODES);
                // The alternative is a level game, with the opponent to make it so.
                let is_ahead = fifths.last()?.1.value() > LEVEL_MARGIN;
                if is_ahead { offer(fifths) } else { self.opening.taking(Colour::White) }
            }
            Request::Offer(count) => offer(self.judge.fifth_moves(game, count, ALL_NODES)),
            Request::Pick => {
                let for_white =
                    |judge: &mut Judge<'_>, &fifth: &Point, nodes| judge.score(&after(game, &[fifth]), nodes).value();
                Action::Pick(self.judge.best(self.opening.offered().to_vec(), for_white)?.choice)
            }
        })
    }

    fn first_moves(&mut self, count: usize) -> Option<Vec<Point>> {
        let (procedure, game) = (self.opening.procedure(), self.opening.game());
        let mut starts: Vec<Vec<Point>> = if procedure.confined_moves() == 0 {
            (0..FREE_STARTS).filter_map(|_| self.random_start(count)).collect()
        } else {
            let turned = |named: NamedOpening| self.rng.choice(named.orientations(game.size()).collect::<Vec<_>>());
            NamedOpening::all().filter_map(turned).map(Vec::from).collect()
        };
        self.rng.shuffle(&mut starts);
        if procedure == Procedure::Soosyrv8 {
            // Move 4 and its number can level any of them.
            return starts.pop();
        }
        let proposals = starts.into_iter().map(|start| (start, self.rng.i32(0..VARIETY))).collect();
        let chosen = if matches!(procedure, Procedure::Rif | Procedure::Yamaguchi) {
            self.judge.best(proposals, |judge, (start, bonus), nodes| {
                let game = after(game, start);
                let values = match procedure {
                    Procedure::Rif => judge.opening_values(&game, RIF_OFFERS, nodes).split_off(RIF_OFFERS - 1),
                    _ => judge.opening_values(&game, MOST_DECLARED, nodes),
                };
                bonus + most_level(values).1
            })
        } else {
            self.judge.race(proposals, |judge, (start, bonus), nodes| {
                bonus + judge.levelness(game, start, Score::DRAW, nodes)
            })
        };
        Some(chosen?.choice.0)
    }

    fn random_start(&mut self, count: usize) -> Option<Vec<Point>> {
        let mut game = self.opening.game().clone();
        let next_stone = |ply| {
            let point = self.rng.choice(if ply == 0 { game.legal_points() } else { nearby(&game, FREE_SPREAD) })?;
            game.play(point).ok().map(|()| point)
        };
        (0..count).map(next_stone).collect()
    }

    fn single_move(&mut self) -> Option<Point> {
        let (opening, game) = (self.opening, self.opening.game());
        let is_fourth = game.ply() + 1 == STONES_BEFORE_OFFER;
        let mut candidates = nearby(game, if is_fourth { FOURTH_MOVE_REACH } else { usize::MAX });
        candidates.retain(|&point| opening.check_square(game.ply(), point).is_ok());
        if game.ply() == STONES_BEFORE_OFFER {
            return self.judge.balance_one(game, candidates, Score::DRAW);
        } else if !is_fourth {
            // Taraguchi's first three moves: whatever they are, the next two can level them.
            return self.rng.choice(candidates);
        }
        let count = match opening.procedure() {
            Procedure::Soosyrv8 => SOOSYRV_OFFERS,
            Procedure::Taraguchi10 => TARAGUCHI_OFFERS,
            _ => return Some(self.strongest_fourth_move()?.choice),
        };
        let proposals = distinct(game, candidates).into_iter().map(|point| (point, self.rng.i32(0..VARIETY))).collect();
        let chosen = self.judge.best(proposals, |judge, &(fourth, bonus), nodes| {
            let values = judge.fifth_values(&after(game, &[fourth]), count, nodes);
            // Under Taraguchi too, Black needs one level fifth move and must not have ten good ones.
            bonus + most_level(values).1
        });
        Some(chosen?.choice.0)
    }

    /// White's best fourth move under `rif` or `yamaguchi`. Its merit is White's score after the fifth that it leaves.
    fn strongest_fourth_move(&mut self) -> Option<Best<Point>> {
        let (game, count) = (self.opening.game(), self.opening.declared().unwrap_or(RIF_OFFERS));
        self.judge.best(distinct(game, nearby(game, FOURTH_MOVE_REACH)), |judge, &fourth, nodes| {
            -judge.fifth_values(&after(game, &[fourth]), count, nodes).pop().unwrap_or_default().value()
        })
    }

    fn number_of_fifth_moves(&mut self, most: usize) -> usize {
        let game = self.opening.game();
        if game.ply() == STONES_BEFORE_OFFER {
            return most_level(self.judge.fifth_values(game, most, ALL_NODES)).0 + 1;
        }
        let values = self.judge.deepen(|judge, nodes| judge.opening_values(game, most, nodes));
        most_level(values).0 + 1
    }

    fn swap_option(&mut self) -> Option<Action> {
        let (opening, game) = (self.opening, self.opening.game());
        let for_black = match (opening.procedure(), game.ply()) {
            (Procedure::Rif | Procedure::Yamaguchi, _) => -Score(self.strongest_fourth_move()?.merit),
            (Procedure::Soosyrv8, STONES_BEFORE_OFFER) => {
                self.judge.fifth_values(game, opening.declared()?, ALL_NODES).pop()?
            }
            // Another swap option follows the next move, so it is better left to the opponent.
            (_, ..STONES_BEFORE_OFFER) => return Some(opening.taking(!game.to_move())),
            _ => {
                let best = self.judge.lines(game, &[], 1, ALL_NODES).pop()?;
                return Some(self.better_colour(&best));
            }
        };
        Some(opening.taking(if for_black >= Score::DRAW { Colour::Black } else { Colour::White }))
    }

    /// Three level stones are likely prepared, and two more take the opponent out of that preparation.
    fn swap2_option(&mut self) -> Option<Action> {
        let game = self.opening.game();
        let mut best = self.judge.lines(game, &[], 1, GLANCE_NODES).pop()?;
        if best.score.value().abs() <= LEVEL_MARGIN {
            let pair = self.judge.balance_two(game, nearby(game, FREE_SPREAD), Score::DRAW);
            if let Some(pair) = pair.filter(|pair| pair.nodes >= TRUSTED_NODES && pair.merit >= -LEVEL_MARGIN) {
                return Some(Action::Place(pair.choice.to_vec()));
            }
        } else {
            let depth = self.judge.depth;
            best =
                self.judge.lines(game, &[], 1, ALL_NODES).pop().filter(|_| self.judge.depth >= depth).unwrap_or(best);
        }
        Some(self.better_colour(&best))
    }

    /// The choice of colour in a position that ordinary moves follow.
    fn better_colour(&mut self, best: &Line) -> Action {
        let to_move = self.opening.game().to_move();
        self.next_move = Some(best.moves[0]);
        self.opening.taking(if best.score >= Score::DRAW { to_move } else { !to_move })
    }
}

impl Judge<'_> {
    /// The value to Black of four stones if it must offer one fifth move, two, and so on up to `most`.
    fn fifth_values(&mut self, game: &Game, most: usize, nodes: u64) -> Vec<Score> {
        self.fifth_moves(game, most, nodes).into_iter().map(|(_, score)| score).collect()
    }

    /// As [`Judge::fifth_values`], for three stones and White's best fourth move against each number.
    fn opening_values(&mut self, game: &Game, most: usize, nodes: u64) -> Vec<Score> {
        let mut values = vec![Score::win_in(0); most];
        for fourth in self.lines(game, &distinct(game, nearby(game, FOURTH_MOVE_REACH)), FOURTH_MOVES, nodes) {
            let fifths = self.fifth_values(&after(game, &fourth.moves[..1]), most, nodes);
            values.iter_mut().zip(fifths).for_each(|(value, fifth)| *value = fifth.min(*value));
        }
        values
    }
}

/// The place and the merit of the value nearest to level.
fn most_level(values: Vec<Score>) -> (usize, i32) {
    let merits = values.into_iter().map(|value| nearness(value, Score::DRAW));
    merits.enumerate().min_by_key(|&(_, merit)| -merit).unwrap_or_default()
}

/// The moves in the board's order, which does not tell White which of them Black fears to be left with.
fn offer(fifths: Vec<(Point, Score)>) -> Action {
    let mut points: Vec<Point> = fifths.into_iter().map(|(point, _)| point).collect();
    points.sort_unstable();
    Action::Offer(points)
}

#[cfg(test)]
mod tests;
