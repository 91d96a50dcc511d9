//! PGN as pente.org, PlayOK and others write it: `[Tag "value"]` lines, then numbered pairs of moves.

mod site;
mod tags;

use std::fmt;

use super::draft::{Draft, Fault, quoted};
use super::lines::{Line, LineFormat};
use super::move_text::MoveText;
use super::{GameInfo, GameResult, Record, plain};
use crate::rules::Rule;
use crate::types::{Colour, Notation, Size, TokenKind, Tokens};
use site::Site;
use tags::{Tag, split_tag};

const UNKNOWN: &str = "?";
const MOVES_PER_LINE: usize = 14;
const MAX_TAGS: usize = 1_000;

pub(super) const FORMAT: LineFormat = LineFormat { ignores: |line| line.starts_with(['#', '%']), begins_game, parse };

pub(super) fn begins_with_tag(line: &str) -> bool {
    split_tag(line).is_some()
}

/// Tags begin a game after moves, or after a game that has none.
fn begins_game(game: &[Line], line: &str) -> bool {
    let Some((name, ..)) = split_tag(line) else { return false };
    let is_like_tags = |line: &Line| line.text.starts_with('[') && line.text.ends_with(']');
    let first_name = || game[0].text.get(1..=name.len() + 1).map(str::to_lowercase);
    game.last().is_some_and(|last| !is_like_tags(last)) || first_name() == Some(format!("{name} "))
}

fn parse(game: &[Line], draft: &mut Draft) -> Result<(), Fault> {
    let (mut tags, mut moves) = (Vec::new(), String::new());
    // Where each line of the moves begins, and its number.
    let mut starts = Vec::new();
    for line in game {
        let mut rest = line.text.as_str();
        while starts.is_empty() && rest.starts_with('[') {
            let malformed = || line.fault(format!("{} is not a tag: write [Name \"value\"]", quoted(rest)));
            let (name, value, after) = split_tag(rest).ok_or_else(malformed)?;
            if tags.len() == MAX_TAGS {
                return Err(line.fault(format!("too many tags: the limit is {MAX_TAGS} a game")));
            }
            tags.push(Tag { line: line.number, name, value });
            rest = after;
        }
        if !rest.is_empty() {
            starts.push((moves.len(), line.number));
            moves.extend([rest, "\n"]);
        }
    }
    let site = Site::of(&tags, &moves, draft)?;
    site.state_rule_and_size(&tags, draft)?;
    describe(tags, site.notation(), &mut draft.record.info);
    draft.notation = Some(site.notation());
    draft.record.date_is_month_first = site == Site::PenteOrg;
    // Sites do not agree on whose win 1-0 is.
    draft.board_gives_result = site != Site::PenteOrg;

    let mut reader = MoveText::default();
    let known = moves.trim_end().strip_suffix(UNKNOWN).unwrap_or(&moves);
    for token in Tokens::new(known, site.notation()) {
        let line = starts[starts.partition_point(|&(start, _)| start <= token.span.start) - 1].1;
        if token.kind == TokenKind::Variation {
            draft.remark(&known[token.span]);
        } else {
            reader.read(draft, &token, known, line)?;
        }
    }
    if site == Site::PlayOk {
        reader.sequence.allow_gaps();
    }
    reader.finish(draft)?;
    // The tags and the result name seats, and each turn without a move hands the colours over.
    if site == Site::PlayOk && reader.choices % 2 == 1 {
        let info = &mut draft.record.info;
        std::mem::swap(&mut info.black, &mut info.white);
        info.result = info.result.map(|result| GameResult::won_by(result.winner().map(|winner| !winner)));
    }
    Ok(())
}

fn describe(tags: Vec<Tag>, notation: Notation, info: &mut GameInfo) {
    for Tag { name, value, .. } in tags {
        match (name.as_str(), notation.parse_colour(&name)) {
            ("result", _) => info.result = GameResult::from_points(&value),
            _ if value.chars().all(|c| matches!(c, '-' | '?' | '.')) => {}
            ("player 1 name", _) | (_, Some(Colour::Black)) => info.black = value,
            ("player 2 name", _) | (_, Some(Colour::White)) => info.white = value,
            ("site", _) => info.site = value,
            ("event", _) => info.event = value,
            ("round", _) => info.round = value,
            ("date", _) => info.date = value,
            _ => {}
        }
    }
}

/// As pente.org reads it.
pub(super) fn write(record: &Record) -> impl fmt::Display {
    fmt::from_fn(|f| {
        let info = &record.info;
        let result = info.result.map_or(UNKNOWN, GameResult::points);
        let game = match record.rule {
            _ if record.rule_is_assumed => UNKNOWN,
            Rule::GPente => "G-Pente",
            Rule::Standard => "Gomoku",
            _ if matches!(record.game_name(), "pente" | "pente-tournament") => "Pente",
            _ => record.game_name(),
        };
        let size = if record.size == Size::NINETEEN { String::new() } else { record.size.to_string() };
        let tags = [
            ("Game", game),
            ("Size", &size),
            ("Site", &info.site),
            ("Event", &info.event),
            ("Round", &info.round),
            ("Date", &record.pente_org_date()),
            ("Rated", if record.rule == Rule::PenteTournament { "Y" } else { "N" }),
            ("Player 1 Name", &info.black),
            ("Player 2 Name", &info.white),
            ("Result", result),
        ];
        // The site's own reader knows no other line end.
        for (tag, value) in tags.into_iter().filter(|(_, value)| !value.is_empty()) {
            write!(f, "[{tag} \"{}\"]\r\n", plain(value).replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        for (index, played) in record.moves().enumerate() {
            f.write_str(if index % MOVES_PER_LINE == 0 { "\r\n" } else { " " })?;
            if index % 2 == 0 {
                write!(f, "{}. ", index / 2 + 1)?;
            }
            f.write_str(&Notation::PenteOrg.label(played))?;
        }
        write!(f, " {result}\r\n\r\n")
    })
}
