//! The Renju International Federation's XML database: tables of players, tournaments and rules, then games.

use std::io::Read;

use ahash::AHashMap;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::draft::{Draft, Fault, Source, procedure_named, rule_named};
use super::{GameResult, NodeId, Text, plain};
use crate::rules::Rule;
use crate::types::parse_moves;

/// The most players, tournaments and rules in one file. They are all that is kept from game to game.
const MAX_TABLE_ENTRIES: usize = 500_000;
/// The most that is kept of one of their names or dates.
const MAX_NAME_CHARACTERS: usize = 200;

pub(super) struct Database<R> {
    xml: quick_xml::Reader<Text<R>>,
    /// Names and dates, by their table and id.
    tables: AHashMap<(Table, u64), String>,
    /// The element round the games, until it is closed.
    open_root: Option<String>,
    has_games: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Table {
    Players,
    Tournaments,
    Dates,
    Rules,
    Procedures,
}

/// The parts of the XML that matter, with names in lower case.
enum Item {
    Start(String, Attributes),
    Text(String),
    End(String),
}

struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(element: &BytesStart<'_>) -> Self {
        let mut attributes = element.attributes();
        let readable = attributes.with_checks(false).flatten();
        Self(readable.map(|pair| (pair.key.as_ref().to_lowercase(), unescaped(&pair.value))).collect())
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value.trim())
    }
}

/// A stray `&` in a name is no reason to lose a game.
fn unescaped(text: &str) -> String {
    unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}

/// The table lists opening rules, whose names need not say which game they are for.
fn rule_of(category: &str, name: &str) -> Rule {
    match (category, rule_named(name)) {
        ("1", _) => Rule::Renju,
        ("2", named) => named.filter(|rule| !rule.has_fouls()).unwrap_or(Rule::Standard),
        (_, named) => named.unwrap_or(Rule::Renju),
    }
}

impl<R: Read> Database<R> {
    pub fn new(text: Text<R>) -> Self {
        let mut xml = quick_xml::Reader::from_reader(text);
        let config = xml.config_mut();
        (config.allow_dangling_amp, config.allow_unmatched_ends) = (true, true);
        (config.expand_empty_elements, config.check_end_names) = (true, false);
        Self { xml, tables: AHashMap::new(), open_root: None, has_games: false }
    }

    fn line(&self) -> usize {
        self.xml.get_ref().line()
    }

    fn next_item(&mut self) -> Result<Option<Item>, Fault> {
        let (line, mut buffer) = (self.line(), Vec::new());
        Ok(Some(match self.xml.read_event_into(&mut buffer).map_err(|error| Fault::in_file(line, error))? {
            Event::Start(element) => Item::Start(element.name().as_ref().to_lowercase(), Attributes::of(&element)),
            Event::End(element) => Item::End(element.name().as_ref().to_lowercase()),
            Event::Text(text) => Item::Text(text.to_string()),
            Event::CData(text) => Item::Text(text.to_string()),
            Event::GeneralRef(name) => Item::Text(unescaped(&format!("&{};", &*name))),
            Event::Eof => return Ok(None),
            _ => Item::Text(String::new()),
        }))
    }

    fn remember(&mut self, table: Table, attributes: &Attributes, text: &str) -> Result<(), Fault> {
        if self.tables.len() >= MAX_TABLE_ENTRIES {
            let cause = format!("too many players, tournaments and rules: the limit is {MAX_TABLE_ENTRIES}");
            return Err(Fault::in_file(self.line(), cause));
        }
        if let Ok(id) = attributes.get("id").parse() {
            self.tables.insert((table, id), plain(text).chars().take(MAX_NAME_CHARACTERS).collect());
        }
        Ok(())
    }

    fn describe(&self, game: &Attributes, draft: &mut Draft) {
        let look_up = |table, key| self.tables.get(&(table, game.get(key).parse().ok()?)).cloned();
        let name = |table, key| look_up(table, key).unwrap_or_else(|| plain(game.get(key)));
        draft.state_rules([look_up(Table::Rules, "rule").and_then(|name| rule_named(&name)).unwrap_or(Rule::Renju)]);
        let info = &mut draft.record.info;
        (info.black, info.white) = (name(Table::Players, "black"), name(Table::Players, "white"));
        (info.name, info.round) = (plain(game.get("id")), plain(game.get("round")));
        info.procedure = look_up(Table::Procedures, "rule").and_then(|name| procedure_named(&name));
        info.event = name(Table::Tournaments, "tournament");
        info.date = look_up(Table::Dates, "tournament").unwrap_or_default();
        info.result = match game.get("bresult").replace(',', ".").parse::<f32>() {
            Ok(1.0) => Some(GameResult::Black),
            Ok(0.5) => Some(GameResult::Draw),
            Ok(0.0) => Some(GameResult::White),
            _ => None,
        };
        if !matches!(game.get("alt"), "" | "-") {
            draft.record.node_mut(NodeId::ROOT).remark(&format!("Other fifth moves: {}", game.get("alt")));
        }
    }

    fn read_body(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        let (mut text, mut moves, mut moves_line) = (String::new(), String::new(), draft.line);
        let mut is_in_moves = false;
        loop {
            match self.next_item()?.ok_or_else(|| Fault::in_file(draft.line, "the game has no </game>"))? {
                Item::Start(name, _) if name == "game" => {
                    return Err(Fault::in_file(draft.line, "the game has no </game>"));
                }
                Item::Start(name, _) if name == "move" => {
                    (text, moves_line, is_in_moves) = (String::new(), self.line(), true);
                }
                Item::Start(name, _) if name == "info" => text.clear(),
                Item::Text(more) => text += &more,
                Item::End(name) if name == "move" => {
                    moves.extend([&text, " "]);
                    is_in_moves = false;
                }
                Item::End(name) if name == "info" => draft.record.node_mut(NodeId::ROOT).remark(text.trim()),
                Item::End(name) if name == "game" => break,
                Item::Start(..) | Item::End(_) => {}
            }
        }
        if is_in_moves {
            return Err(Fault::in_game(moves_line, "the moves have no </move>"));
        }
        for played in parse_moves(&moves).map_err(|error| Fault::in_game(moves_line, error))? {
            draft.push(moves_line, played)?;
        }
        Ok(())
    }
}

impl<R: Read> Source for Database<R> {
    fn read_game(&mut self, draft: &mut Draft) -> Result<bool, Fault> {
        self.xml.get_mut().begin_item();
        while let Some(item) = self.next_item()? {
            let (element, attributes) = match item {
                Item::Start(element, attributes) => (element, attributes),
                Item::End(element) => {
                    self.open_root.take_if(|root| *root == element);
                    continue;
                }
                Item::Text(_) => continue,
            };
            let name = attributes.get("name");
            match element.as_str() {
                "player" => {
                    self.remember(Table::Players, &attributes, &format!("{name} {}", attributes.get("surname")))?;
                }
                "rule" => {
                    self.remember(Table::Rules, &attributes, rule_of(attributes.get("category"), name).name())?;
                    self.remember(Table::Procedures, &attributes, name)?;
                }
                "tournament" => {
                    self.remember(Table::Tournaments, &attributes, name)?;
                    self.remember(Table::Dates, &attributes, attributes.get("start"))?;
                }
                "game" => {
                    (draft.line, self.has_games) = (self.line(), true);
                    self.describe(&attributes, draft);
                    return self.read_body(draft).map(|()| true);
                }
                "database" | "games" => _ = self.open_root.get_or_insert(element),
                _ => {}
            }
        }
        match self.open_root.take().filter(|_| self.has_games) {
            Some(root) => Err(Fault::in_file(self.line(), format!("the file is cut off: it has no </{root}>"))),
            None => Ok(false),
        }
    }
}
