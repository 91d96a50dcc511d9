//! Opening procedures, in each of the dialects that ask for them.

use std::io::Write;

use super::Session;
use super::supervising::{Interrupted, Turn};
use crate::opening::{Action, Actions, Opening, Procedure, decide};
use crate::protocol::command::{OpeningStep, SoosyrvStep};
use crate::protocol::fallback::{distinct_offers, take_plain_action};
use crate::protocol::position::Position;
use crate::protocol::refusal::Refusal;
use crate::protocol::reply::Reply;
use crate::rules::Game;
use crate::types::{Colour, Point};

/// The stones that the first player places in Swap2 and Soosõrv.
const FIRST_STONES: usize = 3;
/// The stones of Swap2 once the second player has added two.
const ALL_SWAP2_STONES: usize = 5;
/// The stones of Soosõrv before the fifth moves.
const SOOSYRV_STONES: usize = 4;

/// A step that the engine has taken.
struct Step {
    action: Action,
    /// The procedure after it.
    opening: Opening,
    /// The colour that it leaves the engine with.
    colour: Colour,
    /// After a choice of colour, the best move for the side to move.
    next_move: Option<Point>,
}

impl<W: Write> Session<W> {
    pub(super) fn serve_opening(&mut self, step: OpeningStep) -> Result<(), Refusal> {
        match step {
            OpeningStep::General(procedure, actions) => {
                let step = self.act(self.opening(procedure, actions.0)?, Turn::Ours)?;
                self.output.say_all(step.map(|step| Reply::Opening(step.action)));
                Ok(())
            }
            OpeningStep::Swap2Board(stones) => self.swap2_board(&stones),
            OpeningStep::YixinSwap2Proposal => self.yixin_swap2(&[]),
            OpeningStep::YixinSwap2Choice => self.yixin_swap2(&in_order_of_play(self.position()?.game())),
            OpeningStep::Soosyrv(step, stones) => self.yixin_soosyrv(step, &stones),
        }
    }

    fn swap2_board(&mut self, stones: &[Point]) -> Result<(), Refusal> {
        let Some(step) = self.act(self.swap2(stones)?, Turn::Ours)? else { return Ok(()) };
        match step.action {
            Action::Place(points) => self.output.say(&Reply::Moves(points)),
            _ if step.colour == Colour::Black => self.output.say(&Reply::Swap),
            _ => self.answer(self.position()?.undecided()?, step.next_move.as_slice())?,
        }
        Ok(())
    }

    fn yixin_swap2(&mut self, stones: &[Point]) -> Result<(), Refusal> {
        let Some(step) = self.act(self.swap2(stones)?, Turn::Ours)? else { return Ok(()) };
        if let Action::Place(points) = step.action {
            self.announce_moves("SWAP2", stones.len(), &points);
        } else {
            let option = if stones.len() == FIRST_STONES { 1 } else { 2 };
            self.output.remark(format!("SWAP2 SWAP{option} {}", yes_or_no(step.colour == Colour::Black)));
        }
        Ok(())
    }

    fn yixin_soosyrv(&mut self, asked: SoosyrvStep, stones: &[Point]) -> Result<(), Refusal> {
        // One answer holds both the fourth move and the number of fifth moves.
        let turn = if asked == SoosyrvStep::FourthMove { Turn::HalfOfOurs } else { Turn::Ours };
        let Some(step) = self.act(self.soosyrv(asked, stones)?, turn)? else { return Ok(()) };
        match step.action {
            Action::Place(points) if asked == SoosyrvStep::FourthMove => {
                if let Some(Step { action: Action::Declare(count), .. }) = self.act(step.opening, turn)? {
                    self.output.remark(format!("SOOSORV MOVE4 {} {count}", yixin_point(points[0])));
                }
            }
            Action::Place(points) => self.announce_moves("SOOSORV", 0, &points),
            Action::Offer(points) => {
                for word in ["REFRESH".to_owned()].into_iter().chain(points.into_iter().map(yixin_point)) {
                    self.output.remark(format!("SOOSORV MOVE5 {word}"));
                }
                self.output.remark("SOOSORV MOVE5 DONE");
            }
            Action::Pick(point) => self.output.remark(format!("SOOSORV MOVE5C {}", yixin_point(point))),
            choice => {
                let option = if asked == SoosyrvStep::FirstSwap { 1 } else { 2 };
                self.output.remark(format!("SOOSORV SWAP{option} {}", yes_or_no(choice == Action::Swap)));
            }
        }
        Ok(())
    }

    fn announce_moves(&mut self, procedure: &str, played: usize, points: &[Point]) {
        for (number, &point) in (played + 1..).zip(points) {
            self.output.remark(format!("{procedure} MOVE{number} {}", yixin_point(point)));
        }
    }

    fn opening(&self, procedure: Procedure, actions: Vec<Action>) -> Result<Opening, Refusal> {
        Ok(Opening::from_actions(procedure, self.settings.variant()?.rule, self.size()?, &Actions(actions))?)
    }

    fn swap2(&self, stones: &[Point]) -> Result<Opening, Refusal> {
        if ![0, FIRST_STONES, ALL_SWAP2_STONES].contains(&stones.len()) {
            return Err(Refusal::StoneCount("0, 3 or 5"));
        }
        self.opening(
            Procedure::Swap2,
            stones.chunks(FIRST_STONES).map(|stones| Action::Place(stones.to_vec())).collect(),
        )
    }

    /// The procedure at one of Yixin-Board's steps. It does not say who has swapped, on which no decision depends.
    fn soosyrv(&self, step: SoosyrvStep, stones: &[Point]) -> Result<Opening, Refusal> {
        use SoosyrvStep::{FirstSwap, FourthMove, Offer, Pick, Proposal, SecondSwap};
        let (first, later) = stones.split_at(FIRST_STONES.min(stones.len()));
        let (fourth, fifths) = later.split_at(if step == Pick { later.len().min(1) } else { later.len() });
        let up_to_fourth = || vec![Action::Place(first.to_vec()), Action::Stay, Action::Place(fourth.to_vec())];
        let actions = match step {
            Proposal => Vec::new(),
            FirstSwap => vec![Action::Place(stones.to_vec())],
            FourthMove => vec![Action::Place(stones.to_vec()), Action::Stay],
            SecondSwap(count) => [up_to_fourth(), vec![Action::Declare(count)]].concat(),
            Offer(count) => [up_to_fourth(), vec![Action::Declare(count), Action::Stay]].concat(),
            Pick if stones.len() <= SOOSYRV_STONES => return Err(Refusal::StoneCount("5 or more")),
            Pick => {
                // The GUI lets its user offer symmetric moves, and could not recover from a refusal.
                let opening = self.opening(Procedure::Soosyrv8, up_to_fourth())?;
                let fifths: Vec<Point> = distinct_offers(&opening, fifths.to_vec()).collect();
                [up_to_fourth(), vec![Action::Declare(fifths.len()), Action::Stay, Action::Offer(fifths)]].concat()
            }
        };
        self.opening(Procedure::Soosyrv8, actions)
    }

    /// Takes the next step, legally whatever becomes of the search, and sets the board. `None` if the session ends.
    fn act(&mut self, mut opening: Opening, turn: Turn) -> Result<Option<Step>, Refusal> {
        let (player, _) = opening.turn().ok_or(Refusal::OpeningOver)?;
        let (asked, limits) = (opening.clone(), self.settings.limits());
        let decision = self.supervise(turn, None, move |engine, control, _| {
            decide(engine, &asked, &limits, control, &mut fastrand::Rng::new()).ok()
        });
        let (action, next_move) = match decision {
            Err(Interrupted::Cut) => return Ok(None),
            Ok(Some(decision)) if opening.play(decision.action.clone()).is_ok() => {
                (decision.action, decision.next_move)
            }
            _ => (take_plain_action(&mut opening).ok_or(Refusal::OpeningOver)?, None),
        };
        let game = opening.game();
        self.position = Some(Position::from_moves(self.settings.variant()?, game.size(), game.moves().to_vec())?);
        self.may_ponder = false;
        Ok(Some(Step { action, colour: opening.colour_of(player), opening, next_move }))
    }
}

/// The stones with the colours alternating, as far as they can.
fn in_order_of_play(game: &Game) -> Vec<Point> {
    let mut stones = Colour::BOTH.map(|colour| game.size().points().filter(move |&p| game.stone_at(p) == Some(colour)));
    (0..).map_while(|ply| stones[Colour::after_moves(ply) as usize].next()).collect()
}

fn yixin_point(point: Point) -> String {
    format!("{} {}", point.x(), point.y())
}

fn yes_or_no(is_yes: bool) -> &'static str {
    if is_yes { "YES" } else { "NO" }
}
