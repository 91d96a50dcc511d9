//! Games and trees of moves into the book.

use std::collections::BTreeMap;

use ahash::AHashMap;
use rusqlite::{Connection, params};

use super::claim::Claim;
use super::edit::Edit;
use super::entry::Entry;
use super::error::{BookError, Result};
use super::key::{Key, Stones, digest};
use super::lines::{LineId, Notes};
use super::value::{UNKNOWN_PLIES, later};
use super::{neighbours, rows};
use crate::record::{GameResult, Node, NodeId, Record};
use crate::rules::Game;
use crate::types::{Move, Point, Score};

/// The flags of an entry, and the SGF properties that stand for them.
pub(super) const MARKS: [(u8, &str); 2] = [(Entry::MARKED, "HO"), (Entry::START, "START")];

/// What did not fit into the book or into a file, counted by kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LeftOut(BTreeMap<&'static str, u64>);

impl LeftOut {
    pub fn count(&mut self, what: &'static str, count: usize) {
        if count > 0 {
            *self.0.entry(what).or_default() += count as u64;
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(what, count)| format!("left out {what}: {count}"))
    }
}

/// The games of one file so far. Two that are alike in one file are two games, and in two files they are one.
#[derive(Debug, Default)]
pub(crate) struct GamesSeen(AHashMap<i64, u32>);

/// What a label says of the move after `game`, in the words that Rapfi gives its libraries.
///
/// `W` and `L` may be followed by the number of the game's last move, and `v` and `m` by a score for the player or the
/// opponent. Outside a library, a bare letter is only a letter.
fn claim_in(label: &str, game: &Game, is_library: bool) -> Option<Claim> {
    let (letter, number) = label.split_at_checked(1)?;
    let plies = || match number {
        "" => is_library.then_some(UNKNOWN_PLIES),
        _ => {
            Some(number.parse::<usize>().ok()?.checked_sub(game.ply() + 1).unwrap_or(UNKNOWN_PLIES).min(UNKNOWN_PLIES))
        }
    };
    let score = || number.parse().ok().map(Score::estimate);
    Some(match letter {
        "W" => Claim::of_result(Score::loss_in(plies()?)),
        "L" => Claim::of_result(Score::win_in(plies()?)),
        "v" => Claim::of_estimate(later(score()?), 0),
        "m" => Claim::of_estimate(score()?, 0),
        _ => return None,
    })
}

/// The label that [`claim_in`] reads as this claim.
pub(super) fn label_for(claim: Claim, game: &Game) -> Option<String> {
    let Some(result) = claim.result() else { return claim.estimate().map(|score| format!("v{}", -score)) };
    let last_move = result.plies_to_end().filter(|&plies| plies < UNKNOWN_PLIES).map(|plies| game.ply() + 1 + plies);
    let letter = if result.is_loss() { 'W' } else { 'L' };
    result.is_forced().then(|| format!("{letter}{}", last_move.map(|number| number.to_string()).unwrap_or_default()))
}

impl Edit<'_> {
    /// Adds every position of a record, with its comments, labels and marks.
    pub fn add_tree(&mut self, record: &Record, is_library: bool, left_out: &mut LeftOut) -> Result<()> {
        let Ok(start) = record.game_at(NodeId::ROOT) else { return Ok(()) };
        let mut waiting = vec![(NodeId::ROOT, LineId::of_start(&start), None, start)];
        while let Some((id, line, claim, game)) = waiting.pop() {
            let node = record.node(id);
            let mut labels: Vec<_> = node.labels().collect();
            let first_child = waiting.len();
            for &child in node.children() {
                let Some(next) = game_after(&game, record.node(child)) else {
                    left_out.count("moves on or after a point that is not free", size_of_branch(record, child));
                    continue;
                };
                let played = record.node(child).played();
                let notes = Notes { flags: flags_of(record.node(child)), comment: record.node(child).comment.clone() };
                let line = line
                    .zip(played)
                    .map(|(line, played)| line.extend(&self.transaction, played, &notes))
                    .transpose()?;
                let label = labels.iter().position(|&(point, _)| Some(point.into()) == played);
                let claim = label.and_then(|index| claim_in(&labels[index].1, &game, is_library));
                // Such a label is written again from the claim, and would otherwise outlive it.
                if let Some(index) =
                    label.filter(|&at| claim.and_then(|it| label_for(it, &game)).as_ref() == Some(&labels[at].1))
                {
                    labels.remove(index);
                }
                waiting.push((child, line, claim, next));
            }
            waiting[first_child..].reverse();
            let has_pass = record.child(id, Move::Pass).is_some();
            self.update_game(&game, |entry| {
                add_notes(entry, &game, node, &labels, left_out);
                if let Some(claim) = claim {
                    entry.hear_claim(claim);
                }
                if has_pass {
                    entry.tally_mut(Move::Pass);
                }
            })?;
        }
        Ok(())
    }

    /// Counts a record's main line as a game that was played, unless it is a mere tree or has been counted before.
    pub fn add_game(&mut self, record: &Record, seen: &mut GamesSeen) -> Result<bool> {
        let (Ok(start), Ok(end)) = (record.game_after(0), record.game()) else { return Ok(false) };
        let info = &record.info;
        let is_tree = info.result.is_none() && record.nodes().any(|(_, node)| node.children().len() > 1);
        if is_tree || end.moves().is_empty() {
            return Ok(false);
        }
        let stones = Stones::of(&start);
        let turned = |played: &Move| played.point().map_or(Move::Pass, |point| stones.frame().turned(point).into());
        let moves: Vec<Move> = end.moves().iter().map(turned).collect();
        let result = info.result.or(end.outcome().map(|outcome| GameResult::won_by(outcome.winner)));
        let named = (&info.black, &info.white, &info.name, &info.event, &info.round, &info.date, &moves, result);
        let likeness = digest(digest(0, &stones.key().0), rows::json(&named).as_bytes());
        let earlier = seen.0.entry(likeness).or_default();
        *earlier += 1;
        self.count_game(digest(likeness, &earlier.to_be_bytes()), &stones.key(), &moves, result)
    }

    fn count_game(&mut self, id: i64, start: &Key, moves: &[Move], result: Option<GameResult>) -> Result<bool> {
        let row = params![id, &*start.0, rows::json(&moves), result.as_ref().map(rows::json)];
        if self.transaction.prepare_cached("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)")?.execute(row)? == 0 {
            return Ok(false);
        }
        let mut game = start.game().ok_or(BookError::Damaged)?;
        for &played in moves {
            let (stones, player) = (Stones::of(&game), game.to_move());
            game.play(played).or(Err(BookError::Damaged))?;
            self.update(&stones.key(), |entry| {
                let tally = entry.tally_mut(played.point().map_or(played, |point| stones.frame().stored(point).into()));
                tally.games = tally.games.saturating_add(1);
                let count = match result.map(GameResult::winner) {
                    None => return,
                    Some(None) => &mut tally.draws,
                    Some(winner) if winner == Some(player) => &mut tally.wins,
                    Some(_) => &mut tally.losses,
                };
                *count = count.saturating_add(1);
            })?;
        }
        Ok(true)
    }

    /// Counts those games of another book that this one has not counted.
    pub(super) fn merge_games(&mut self, other: &Connection) -> Result<()> {
        let mut select = other.prepare("SELECT id, start, moves, result FROM games")?;
        let mut games = select.query([])?;
        while let Some(row) = games.next()? {
            let moves: Vec<Move> = rows::parsed(row, 2)?.unwrap_or_default();
            self.count_game(row.get(0)?, &Key(row.get::<_, Vec<u8>>(1)?.into()), &moves, rows::parsed(row, 3)?)?;
        }
        Ok(())
    }
}

fn game_after(game: &Game, node: &Node) -> Option<Game> {
    match node.played() {
        Some(played) => neighbours::after(game, played),
        None => node.edit()?.applied_to(game).ok(),
    }
}

fn size_of_branch(record: &Record, id: NodeId) -> usize {
    let mut waiting = vec![id];
    std::iter::from_fn(|| waiting.pop().inspect(|&id| waiting.extend(record.node(id).children()))).count()
}

fn flags_of(node: &Node) -> u8 {
    MARKS.iter().filter(|(_, name)| node.has_flag(name)).map(|(flag, _)| flag).sum()
}

fn add_notes(entry: &mut Entry, game: &Game, node: &Node, labels: &[(Point, String)], left_out: &mut LeftOut) {
    entry.remark(&node.comment);
    entry.flags |= flags_of(node);
    left_out.count("marks that a book has no place for", node.flags().count() - flags_of(node).count_ones() as usize);
    if !labels.is_empty() {
        let frame = Stones::of(game).frame();
        for (point, text) in labels {
            let is_kept = game.size().contains(*point) && entry.add_label(frame.turned(*point), text);
            left_out.count("labels on points that have another", usize::from(!is_kept));
        }
    }
}
