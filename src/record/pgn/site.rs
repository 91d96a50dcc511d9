//! Which site a PGN game is from. That settles its labels, its colours and its board.

use super::tags::Tag;
use crate::record::draft::{Draft, Fault, quoted, rule_named};
use crate::rules::Rule;
use crate::types::{Move, Notation, Point, PointError, Size, TokenKind, Tokens};

/// The number that PlayOK gives Gomoku, in `[GameType "61,15"]`.
const PLAYOK_GOMOKU: &str = "61";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    PenteOrg,
    PlayOk,
    Other,
}

impl Site {
    pub fn of(tags: &[Tag], moves: &str, draft: &Draft) -> Result<Self, Fault> {
        let game = game_tag(tags).map_or(String::new(), |tag| tag.value.to_lowercase());
        let is_the_sites = |tag: &Tag| {
            tag.name.starts_with("player 1") || tag.name == "site" && tag.value.to_lowercase().contains("pente.org")
        };
        let is_pente = game.contains("pente") || draft.rule().is_some_and(|rule| rule.family() == Rule::Pente);
        let is_ours = tags.iter().any(|tag| tag.name == "rated")
            && tags.iter().any(|tag| tag.name == "game")
            && !tags.iter().any(|tag| matches!(&*tag.name, "black" | "white"));
        if game.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(Self::PlayOk);
        } else if is_ours || tags.iter().any(is_the_sites) {
            return Ok(Self::PenteOrg);
        } else if let Some(notation) = draft.notation {
            return Ok(if notation == Notation::PenteOrg { Self::PenteOrg } else { Self::Other });
        }
        let kinds = || Tokens::new(moves, Notation::PenteOrg).map(|token| token.kind);
        let first = kinds().find_map(|kind| if let TokenKind::Move(Move::Place(at)) = kind { Some(at) } else { None });
        let has_column_i = kinds().any(|kind| kind == TokenKind::Fault(PointError::ColumnI));
        // The centre of 19x19 is K10 on the site and J10 elsewhere.
        match first.map(|point: Point| (point.x(), point.y())) {
            Some((8, 9)) if is_pente => Ok(Self::Other),
            _ if is_pente => Ok(Self::PenteOrg),
            _ if has_column_i || rule_named(&game).is_some_and(Rule::has_fouls) => Ok(Self::Other),
            Some((9, 9)) => Ok(Self::PenteOrg),
            None | Some((7, 7)) => Ok(Self::Other),
            _ => Err(Fault::in_game(
                draft.line,
                "nothing shows whether the labels have a column I: add --notation filotto if they do, \
                 or --notation pente-org",
            )),
        }
    }

    pub fn notation(self) -> Notation {
        if self == Self::PenteOrg { Notation::PenteOrg } else { Notation::Filotto }
    }

    pub fn state_rule_and_size(self, tags: &[Tag], draft: &mut Draft) -> Result<(), Fault> {
        if let Some(tag) = tags.iter().find(|tag| matches!(&*tag.name, "size" | "boardsize" | "board size")) {
            draft.state_size(tag.line, tag.value.parse())?;
        }
        if self == Self::PenteOrg {
            draft.state_size(draft.line, Ok(Size::NINETEEN))?;
        }
        let Some(tag) = game_tag(tags) else {
            draft.state_rules((self == Self::PenteOrg).then_some(Rule::Pente));
            return Ok(());
        };
        draft.state_variant(&tag.value);
        let rules = if self == Self::PlayOk {
            let mut fields = tag.value.split(',').map(str::trim);
            let is_gomoku = fields.next() == Some(PLAYOK_GOMOKU);
            if let Some(size) = fields.next().filter(|_| is_gomoku) {
                draft.state_size(tag.line, size.parse())?;
            }
            is_gomoku.then(|| vec![Rule::Standard, Rule::Freestyle])
        } else {
            let is_rated = tags.iter().any(|tag| tag.name == "rated" && tag.value.starts_with(['Y', 'y']));
            let described = || rule_named(&tag.value).filter(|_| self == Self::Other).map(|rule| vec![rule]);
            rules_of(&tag.value, is_rated).or_else(described)
        };
        if !draft.has_rule() && tag.value != super::UNKNOWN {
            let unknown = format!("{} is not a game that this program plays", quoted(&tag.value));
            draft.state_rules(rules.ok_or_else(|| Fault::in_game(tag.line, unknown))?);
        }
        Ok(())
    }
}

fn game_tag(tags: &[Tag]) -> Option<&Tag> {
    // Elsewhere a Game tag may hold the game's number.
    let is_named = |tag: &&Tag| tag.name == "game" && tag.value.parse::<u64>().is_err();
    tags.iter().find(|tag| matches!(&*tag.name, "gametype" | "variant")).or_else(|| tags.iter().find(is_named))
}

fn rules_of(game: &str, is_rated: bool) -> Option<Vec<Rule>> {
    let game = game.trim().to_lowercase();
    Some(match game.trim_start_matches("speed ").trim_start_matches("turn-based ") {
        // The site holds rated games to the tournament rule.
        "pente" if is_rated => vec![Rule::PenteTournament, Rule::Pente],
        "g-pente" => vec![Rule::GPente, Rule::Pente],
        "gomoku" => vec![Rule::Standard],
        name => vec![name.parse().ok()?],
    })
}
