//! A strategy as the flat list of numbered steps that a proof holds, and back.

use ahash::AHashMap;
use serde::{Deserialize, Serialize};

use super::{Proof, ProofError};
use crate::solver::strategy::{Plan, PlanId, Step, Strategy};
use crate::types::{Point, Size};

/// No game has this many moves of one side, so a longer chain of steps leads round in a circle or proves nothing.
const MAX_DEPTH: usize = Size::MAX_AREA;

/// A move of the attacker, and its answers to the defences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NumberedStep {
    pub play: Point,
    /// Defences, each with the number of the step that answers it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<(Point, usize)>,
    /// From version 2: the step that answers the other defences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<usize>,
    /// In version 1: a four that cannot be stopped, which answers the other defences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finisher: Option<Point>,
}

pub(super) fn write(strategy: &Strategy, first: Step) -> Result<Vec<NumberedStep>, ProofError> {
    let mut order = vec![first];
    let mut numbers = AHashMap::from([(first, 0)]);
    let mut steps = Vec::new();
    while let Some(&Step { play, plan }) = order.get(steps.len()) {
        if order.len() > Proof::MAX_STEPS {
            return Err(ProofError::TooLarge);
        }
        let mut number = |step| {
            *numbers.entry(step).or_insert_with(|| {
                order.push(step);
                order.len() - 1
            })
        };
        let plan = strategy.plan(plan);
        let replies = plan.replies.iter().map(|&(defence, answer)| (defence, number(answer))).collect();
        steps.push(NumberedStep { play, replies, otherwise: plan.otherwise.map(number), finisher: None });
    }
    Ok(steps)
}

/// The strategy, and its first step.
pub(super) fn read(steps: &[NumberedStep]) -> Result<(Strategy, Step), ProofError> {
    let mut reader = Reader { steps, strategy: Strategy::new(), read: vec![None; steps.len()] };
    let (first, _) = reader.step(0, 0)?;
    match reader.read.iter().position(Option::is_none) {
        Some(unused) => Err(ProofError::Malformed(format!("no line leads to step {unused}"))),
        None => Ok((reader.strategy, first)),
    }
}

/// As [`read`], but steps that no line leads to are passed over.
#[cfg(test)]
pub(super) fn read_from_first(steps: &[NumberedStep]) -> Result<(Strategy, Step), ProofError> {
    let mut reader = Reader { steps, strategy: Strategy::new(), read: vec![None; steps.len()] };
    reader.step(0, 0).map(|(first, _)| (reader.strategy, first))
}

struct Reader<'a> {
    steps: &'a [NumberedStep],
    strategy: Strategy,
    /// Each step that has been read, and the longest chain that begins with it.
    read: Vec<Option<(Step, usize)>>,
}

impl Reader<'_> {
    fn step(&mut self, number: usize, depth: usize) -> Result<(Step, usize), ProofError> {
        let written =
            self.steps.get(number).ok_or_else(|| ProofError::Malformed(format!("there is no step {number}")))?;
        if depth + self.read[number].map_or(0, |(_, height)| height) > MAX_DEPTH {
            return Err(ProofError::Malformed(format!("the line through step {number} is longer than any game")));
        }
        if let Some(known) = self.read[number] {
            return Ok(known);
        }
        let finisher = written.finisher.map(|play| Step { play, plan: PlanId::FINISHED });
        let mut height = 0;
        let mut answer =
            |number| self.step(number, depth + 1).inspect(|next| height = height.max(next.1 + 1)).map(|next| next.0);
        let replies: Vec<_> = written
            .replies
            .iter()
            .map(|&(defence, next)| Ok((defence, answer(next)?)))
            .collect::<Result<_, ProofError>>()?;
        let otherwise = written.otherwise.map(answer).transpose()?.or(finisher);
        let step =
            Step { play: written.play, plan: self.strategy.add(Plan { replies: &replies, otherwise, plies: 0 }) };
        self.read[number] = Some((step, height));
        Ok((step, height))
    }
}
