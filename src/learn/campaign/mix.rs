//! Which games a campaign plays, and how many of each.

use std::str::FromStr;

use anyhow::{Context, ensure};

use crate::rules::{Game, Rule};

/// Empty boards, each with its share of the games.
#[derive(Clone, Debug)]
pub struct Mix(Vec<(Game, u32)>);

impl Mix {
    /// The rules that have weights of their own, each once.
    pub(super) fn rules(&self) -> Vec<Rule> {
        let is_played = |&rule: &Rule| self.0.iter().any(|(start, _)| start.rule().family() == rule);
        Rule::ALL.iter().copied().filter(is_played).collect()
    }

    /// The same rules, in the groups that train together. Captures change too much for others to learn from them.
    pub(super) fn classes(&self) -> Vec<Vec<Rule>> {
        let mut rules = self.rules();
        rules.sort_by_key(|rule| rule.capture() as u8);
        rules.chunk_by(|a, b| a.capture() == b.capture()).map(<[Rule]>::to_vec).collect()
    }

    /// The part that these weights play.
    pub(super) fn of_rule(&self, rule: Rule) -> Self {
        Self(self.0.iter().filter(|(start, _)| start.rule().family() == rule).cloned().collect())
    }

    /// Each board's part of a total. The parts add up exactly.
    pub(super) fn shares(&self, total: u32) -> Vec<(Game, u32)> {
        let all: u64 = self.0.iter().map(|&(_, share)| u64::from(share)).sum();
        let up_to = |shares: u64| (u64::from(total) * shares / all) as u32;
        let part = |before: &mut u64, (start, share): &(Game, u32)| {
            let first = up_to(*before);
            *before += u64::from(*share);
            Some((start.clone(), up_to(*before) - first))
        };
        self.0.iter().scan(0, part).filter(|&(_, games)| games > 0).collect()
    }

    /// The board of a game, when the boards take turns, each for as many games as its share.
    pub fn in_turn(&self, number: u32) -> &Game {
        let all: u64 = self.0.iter().map(|&(_, share)| u64::from(share)).sum();
        let mut turns = self.0.iter().flat_map(|(start, share)| std::iter::repeat_n(start, *share as usize));
        turns.nth((u64::from(number) % all) as usize).expect("the shares add up to all")
    }
}

impl From<Game> for Mix {
    fn from(start: Game) -> Self {
        Self(vec![(start, 1)])
    }
}

impl FromStr for Mix {
    type Err = String;

    /// Reads `RULE[:SIZE][=SHARE]`, several with commas between.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut mix = Vec::<(Game, u32)>::new();
        for item in text.split(',') {
            let read = || {
                let (game, share) = item.split_once('=').unwrap_or((item, "1"));
                let (rule, size) = game.split_once(':').map_or((game, None), |(rule, size)| (rule, Some(size.trim())));
                let rule: Rule = rule.trim().parse()?;
                let size = size.map_or(Ok(rule.usual_size()), str::parse)?;
                let share: u16 =
                    share.trim().parse().ok().filter(|&share| share > 0).context("a share is from 1 to 65535")?;
                ensure!(
                    !mix.iter().any(|(start, _)| (start.rule(), start.size()) == (rule, size)),
                    "it is named twice"
                );
                Ok((Game::new(rule, size)?, share.into()))
            };
            mix.push(read().map_err(|error| format!("{item}: {error}"))?);
        }
        Ok(Self(mix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_add_up_and_only_rules_without_captures_train_together() {
        let mix: Mix = "freestyle:20=3, pente, caro-overline=2,freestyle,repensi".parse().unwrap();
        assert_eq!(mix.shares(100).iter().map(|&(_, games)| games).collect::<Vec<_>>(), [37, 13, 25, 12, 13]);
        assert_eq!(mix.classes(), [&[Rule::Freestyle, Rule::Caro][..], &[Rule::Pente], &[Rule::Repensi]]);
    }

    #[test]
    fn boards_take_turns_by_their_shares() {
        let mix: Mix = "caro=2,pente".parse().unwrap();
        assert_eq!(
            [0, 1, 2, 3].map(|number| mix.in_turn(number).rule()),
            [Rule::Caro, Rule::Caro, Rule::Pente, Rule::Caro]
        );
    }

    #[test]
    fn a_wrong_item_is_named() {
        for item in ["chess", "renju:4", "renju=0", "renju=1.5", "caro"] {
            assert!(format!("caro,{item}").parse::<Mix>().unwrap_err().starts_with(&format!("{item}: ")));
        }
    }
}
