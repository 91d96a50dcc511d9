//! Backing up: a position's standing from its own entry and from its children.

use rusqlite::Connection;

use super::entry::{Entry, Standing, Work};
use super::error::Result;
use super::key::{Frame, Key, Span, Stones};
use super::{neighbours, rows};
use crate::rules::Game;
use crate::types::{Point, Score};

/// The best move that no search has singled out is taken to be this much worse than the last one that was.
pub(super) const REST_MARGIN: i32 = 30;

/// A legal move to a position of the book.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// As [`Frame::stored`] gives it.
    pub point: Point,
    /// For the player of the move.
    pub standing: Standing,
    pub work: Work,
}

/// A move to a position of the book, for it and its twins.
#[derive(Clone, Debug)]
pub(crate) struct Child {
    /// In the game's orientation.
    pub point: Point,
    pub key: Key,
    pub entry: Entry,
    /// For the player of the move. The referee has the last word on a move that ends the game.
    pub standing: Standing,
    pub is_foul: bool,
}

/// A position with all that the book has on it and on its children.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub frame: Frame,
    pub entry: Option<Entry>,
    pub children: Vec<Child>,
}

impl Family {
    pub(super) fn load(connection: &Connection, game: &Game) -> Result<Self> {
        let stones = Stones::of(game);
        let key = stones.key();
        let mut children = Vec::new();
        for (point, key, entry) in rows::load_all(connection, neighbours::children(game))? {
            let Some(next) = neighbours::after(game, point.into()) else { continue };
            let standing = ending(&next).map_or(entry.standing, Standing::proved).earlier();
            children.push(Child { point, key, entry, standing, is_foul: is_after_foul(&next) });
        }
        Ok(Self { entry: rows::load(connection, &key)?, frame: stones.frame(), children })
    }

    /// The points of a child's move and of its twins.
    pub fn twins(&self, child: &Child) -> Vec<Point> {
        self.frame.twins(self.frame.stored(child.point))
    }

    pub(super) fn links(&self) -> Vec<Link> {
        let link = |child: &Child| Link {
            point: self.frame.stored(child.point),
            standing: child.standing,
            work: child.entry.work(),
        };
        self.children.iter().filter(|child| !child.is_foul).map(link).collect()
    }

    /// The position's standing, whether or not it has an entry.
    pub fn standing(&self, game: &Game) -> Standing {
        let blank = Entry::default();
        let backed = || standing(self.entry.as_ref().unwrap_or(&blank), &self.links(), || legal_moves(game));
        ending(game).map_or_else(backed, Standing::proved)
    }
}

/// The result of a finished game, for the side that would be to move.
pub(super) fn ending(game: &Game) -> Option<Score> {
    game.outcome().map(|outcome| match outcome.winner {
        Some(winner) if winner == game.to_move() => Score::win_in(0),
        Some(_) => Score::loss_in(0),
        None => Score::DRAW,
    })
}

/// A foul is the move's and not the position's, which another order of the same moves may reach fairly.
pub(super) fn is_after_foul(game: &Game) -> bool {
    ending(game).is_some_and(Score::is_win)
}

/// One of each set of twins.
fn legal_moves(game: &Game) -> Vec<Point> {
    let frame = Stones::of(game).frame();
    let mut points: Vec<Point> = game.legal_points().into_iter().map(|point| frame.stored(point)).collect();
    points.sort_unstable();
    points.dedup();
    points
}

fn standing(entry: &Entry, links: &[Link], legal_moves: impl Fn() -> Vec<Point>) -> Standing {
    let mut standing = Standing { proof: entry.standing.proof, ..Standing::default() };
    if let Some(result) = result(entry, links, |standing| standing.proof, &legal_moves) {
        standing.prove(result);
    }
    let rests_on_a_claim = links.iter().any(|link| link.standing.claimed.is_some());
    let from_claims = || result(entry, links, |standing| standing.proof.or(standing.claimed), &legal_moves);
    standing.claimed = entry.claim.and_then(super::Claim::result).or_else(|| rests_on_a_claim.then(from_claims)?);
    standing.score = score(entry, links);
    // A file does not say which move its score is for, so a child can only raise it.
    let heard = links.iter().filter_map(|link| link.standing.claimed_score);
    standing.claimed_score = entry.claim.and_then(super::Claim::estimate).map(|own| heard.fold(own, Ord::max));
    standing
}

/// One winning move makes a win. Anything less is a result only if every defence has one.
fn result(
    entry: &Entry,
    links: &[Link],
    result_of: impl Fn(Standing) -> Option<Score>,
    legal_moves: impl Fn() -> Vec<Point>,
) -> Option<Score> {
    let best = links.iter().filter_map(|link| result_of(link.standing)).max();
    let is_settled =
        |point: &Point| links.iter().any(|link| link.point == *point && result_of(link.standing).is_some());
    match &entry.rest {
        _ if best.is_some_and(Score::is_win) => best,
        Some(rest) if rest.score.is_loss() => rest.except.iter().all(is_settled).then(|| best.max(Some(rest.score)))?,
        _ => best.filter(|_| legal_moves().iter().all(is_settled)),
    }
}

/// The best of the moves that have been searched deeply enough, and of all the others together.
///
/// A position that no search has covered has no score, since its known moves may all be bad ones.
fn score(entry: &Entry, links: &[Link]) -> Option<Score> {
    let is_heard = |link: &&Link| link.standing.proof.is_some() || link.work.compares_with(entry.work());
    let heard = || links.iter().filter(is_heard).filter_map(|link| Some((link.point, link.standing.own()?)));
    let is_known = |point: &Point| links.iter().any(|link| link.point == *point && link.standing.own().is_some());
    let rest = entry.rest.as_ref().filter(|rest| rest.except.iter().all(is_known));
    let own = entry.estimate.as_ref().filter(|estimate| {
        rest.is_none() || estimate.line.first().is_none_or(|&best| heard().all(|(point, _)| point != best))
    });
    let floor = own.map(|estimate| estimate.score).max(rest.map(|rest| rest.score - REST_MARGIN))?;
    Some(Score::estimate(heard().map(|(_, score)| score).fold(floor, Ord::max).value()))
}

/// Renews one position's standing, and says whether its parents must hear of that.
pub(super) fn renew(connection: &Connection, key: &Key) -> Result<bool> {
    let Some(entry) = rows::load(connection, key)? else { return Ok(false) };
    let game = key.game();
    let links = game.as_ref().map(|game| Family::load(connection, game)).transpose()?.map(|family| family.links());
    save_renewed(connection, key, entry, game.as_ref(), &links.unwrap_or_default())
}

/// A key does not say how its game ended, so only the entry knows of that.
fn save_renewed(connection: &Connection, key: &Key, entry: Entry, game: Option<&Game>, links: &[Link]) -> Result<bool> {
    let standing = standing(&entry, links, || game.map(legal_moves).unwrap_or_default());
    let has_changed = standing != entry.standing;
    if has_changed {
        rows::save(connection, key, &Entry { standing, ..entry })?;
    }
    Ok(has_changed)
}

/// Renews every standing of a span, a layer at a time. Each position finds its parents, which are far fewer to try
/// than its children.
pub(super) fn renew_all(connection: &Connection, span: &Span) -> Result<()> {
    let mut below: Option<Span> = None;
    for layer in rows::layers(connection, span)? {
        let keys = rows::keys(connection, &layer)?;
        let mut offers: Vec<(usize, usize, Link)> = Vec::new();
        if let Some(below) = below.replace(layer.clone()) {
            rows::scan(connection, &below, |key, entry| {
                let Some(stones) = key.stones().filter(|_| entry.standing != Standing::default()) else {
                    return Ok(());
                };
                let (standing, work) = (entry.standing.earlier(), entry.work());
                neighbours::for_each_parent(&stones, |parent| {
                    if let Ok(index) = keys.binary_search(&parent.stones.key()) {
                        let point = parent.stones.frame().stored(parent.played);
                        offers.push((index, parent.captured, Link { point, standing, work }));
                    }
                });
                Ok(())
            })?;
        }
        drop(keys);
        offers.sort_unstable_by_key(|&(index, ..)| index);
        let (mut offers, mut index) = (offers.into_iter().peekable(), 0);
        rows::scan(connection, &layer, |key, entry| {
            let own: Vec<_> = std::iter::from_fn(|| offers.next_if(|offer| offer.0 == index)).collect();
            index += 1;
            let mut game = if own.is_empty() { None } else { key.game() };
            let links: Vec<Link> =
                own.into_iter().filter_map(|(_, captured, link)| refereed(game.as_mut()?, captured, link)).collect();
            save_renewed(connection, &key, entry, game.as_ref(), &links).map(drop)
        })?;
    }
    Ok(())
}

/// The link, if its move is legal and captures what it was supposed to.
fn refereed(game: &mut Game, captured: usize, link: Link) -> Option<Link> {
    game.play(link.point).ok()?;
    let is_real = game.last_captured().len() == captured && !is_after_foul(game);
    let standing = ending(game).map_or(link.standing, |result| Standing::proved(result).earlier());
    game.undo();
    is_real.then_some(Link { standing, ..link })
}
