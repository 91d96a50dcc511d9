//! What `INFO` has set. All of it survives `START`.

use std::path::PathBuf;
use std::time::Duration;

use super::refusal::{Excerpt, Refusal};
use super::setting::{Detail, MAX_HASH_SIZE_LOG, RuleChoice, Variant};
use super::timing::Timing;
use crate::engine::Engine;
use crate::rules::Rule;
use crate::search::{Limits, Strength};
use crate::types::Size;

/// `max_memory` is a ceiling, not a request: no game at tournament speed fills a larger table than this.
const MAX_TABLE_UNASKED: usize = 2 << 30;
/// A table that holds a search gains nothing from more room, and loses by page faults and cache misses.
const USEFUL_BYTES_PER_MILLISECOND: u128 = 16 << 10;
const LEAST_USEFUL_BYTES: usize = 8 << 20;
/// No search gets this deep unless it is decided. Yixin-Board gives the board's area for no limit.
const UNREACHABLE_DEPTH: u64 = 64;
/// Gomocup calls Renju a draw with this many points left: at 200 stones, on its board.
const GOMOCUP_POINTS_LEFT: usize = 25;

/// The number of moves at which the manager calls a draw.
#[derive(Clone, Copy, Debug)]
pub(super) enum DrawAfter {
    /// As Gomocup does, if the manager seems to be one of its own.
    Assumed,
    Set(Option<u64>),
}

#[derive(Debug)]
pub(super) struct Settings {
    pub timing: Timing,
    /// The rule, or the text that named none.
    variant: Result<Variant, Excerpt>,
    pub client: Client,
    /// The pairs taken by the engine and by its opponent, for the next board.
    pub captures: [u8; 2],
    pub max_memory: Option<u64>,
    pub hash_kibibytes: Option<u64>,
    pub max_depth: Option<u64>,
    pub max_nodes: Option<u64>,
    pub draw_after: DrawAfter,
    pub threads: usize,
    pub strength: Strength,
    pub detail: Detail,
    pub pondering: bool,
    pub weights: Option<PathBuf>,
    pub book: Option<PathBuf>,
    /// Unless this is set, it depends on the client.
    pub book_is_read_only: Option<bool>,
}

/// What the commands so far say about the program at the other end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Client {
    pub sent_game_type: bool,
    pub sent_yixin_command: bool,
    /// Whether it sent `YXSHOWINFO`, and so means `row,column` by its coordinates.
    pub is_yixin_board: bool,
}

impl Client {
    fn is_gomocup_manager(self) -> bool {
        self.sent_game_type && !self.sent_yixin_command
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            timing: Timing::default(),
            variant: Ok(Variant { rule: Rule::Freestyle, is_continuous: false }),
            client: Client::default(),
            captures: [0; 2],
            max_memory: None,
            hash_kibibytes: None,
            max_depth: None,
            max_nodes: None,
            draw_after: DrawAfter::Assumed,
            threads: 1,
            strength: Strength::FULL,
            detail: Detail::default(),
            pondering: false,
            weights: None,
            book: None,
            book_is_read_only: None,
        }
    }
}

impl Settings {
    pub fn variant(&self) -> Result<Variant, Refusal> {
        self.variant.clone().map_err(Refusal::UnknownRule)
    }

    pub fn choose_rule(&mut self, choice: RuleChoice) {
        let is_continuous = self.client.is_gomocup_manager();
        self.variant = match choice {
            RuleChoice::Known(variant) => Ok(variant),
            RuleChoice::Two => {
                Ok(Variant { rule: if is_continuous { Rule::Freestyle } else { Rule::Renju }, is_continuous })
            }
            RuleChoice::Unknown(text) => Err(text),
        };
    }

    pub fn limits(&self) -> Limits {
        let depth = self.max_depth.filter(|&depth| depth < UNREACHABLE_DEPTH).map(|depth| depth as u32);
        Limits { depth, nodes: self.max_nodes, strength: self.strength, ..Limits::default() }
    }

    pub fn draw_after(&self, size: Size) -> Option<usize> {
        let is_renju = self.variant.as_ref().is_ok_and(|variant| variant.rule == Rule::Renju);
        match self.draw_after {
            DrawAfter::Set(moves) => moves.and_then(|moves| moves.try_into().ok()),
            DrawAfter::Assumed if is_renju && self.client.is_gomocup_manager() => {
                Some(size.area() - GOMOCUP_POINTS_LEFT)
            }
            DrawAfter::Assumed => None,
        }
    }

    /// A tournament's engine is often frozen between its moves, and would then hold the book locked.
    pub fn may_write_book(&self) -> bool {
        !self.book_is_read_only.unwrap_or(self.client.is_gomocup_manager())
    }

    /// Whether a search ends by a limit other than time.
    pub fn has_work_limit(&self) -> bool {
        let limits = self.limits();
        limits.depth.is_some() || limits.nodes.is_some()
    }

    pub fn table_bytes(&self) -> usize {
        let narrow = |bytes: u64| usize::try_from(bytes).unwrap_or(isize::MAX as usize);
        let allowed = self.max_memory.map(|bytes| Engine::table_bytes_within(narrow(bytes), self.threads));
        match self.hash_kibibytes.map(|asked| narrow(asked.min(1 << MAX_HASH_SIZE_LOG) << 10)) {
            Some(asked) => asked.min(allowed.unwrap_or(usize::MAX)),
            None => allowed.map_or(Engine::DEFAULT_TABLE_BYTES, |allowed| allowed.min(MAX_TABLE_UNASKED)),
        }
    }

    /// The table for searches that take this long at most. It is smaller than allowed if only `max_memory` speaks of it.
    pub fn table_bytes_for(&self, longest_search: Duration) -> usize {
        if self.max_memory.is_none() || self.hash_kibibytes.is_some() || self.pondering {
            return self.table_bytes();
        }
        let filled = longest_search.as_millis() * USEFUL_BYTES_PER_MILLISECOND * self.threads as u128;
        let rounded = usize::try_from(filled.next_power_of_two()).unwrap_or(usize::MAX);
        rounded.max(LEAST_USEFUL_BYTES).min(self.table_bytes())
    }

    /// Each key that has an effect, and its value.
    pub fn list(&self, size: Option<Size>) -> Vec<(&'static str, String)> {
        let limit = |limit: Option<u64>| limit.unwrap_or(0).to_string();
        let rule = match &self.variant {
            Ok(Variant { rule, is_continuous: false }) => rule.to_string(),
            Ok(Variant { rule, is_continuous: true }) => format!("{rule} (continuous)"),
            Err(text) => format!("{text} (unknown)"),
        };
        let mut list = vec![("rule", rule), ("captures", format!("{},{}", self.captures[0], self.captures[1]))];
        list.extend(self.timing.list(self.has_work_limit()));
        list.extend([
            ("max_depth", limit(self.max_depth)),
            ("max_node", limit(self.max_nodes)),
            ("draw_after", self.draw_after(size.unwrap_or(Size::FIFTEEN)).unwrap_or(0).to_string()),
            ("max_memory", limit(self.max_memory)),
            ("hash_size", (self.table_bytes() >> 10).to_string()),
            ("thread_num", self.threads.to_string()),
            ("strength", self.strength.to_string()),
            ("pondering", u8::from(self.pondering).to_string()),
            ("show_detail", self.detail.0.to_string()),
            (
                "weights",
                self.weights.as_ref().map_or_else(|| "(built in)".to_owned(), |path| path.display().to_string()),
            ),
            ("book", self.book.as_ref().map_or_else(|| "none".to_owned(), |path| path.display().to_string())),
            ("book_readonly", u8::from(!self.may_write_book()).to_string()),
        ]);
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_clock_shrinks_only_a_table_that_nobody_asked_for() {
        let second = Duration::from_secs(1);
        let mut settings = Settings { max_memory: Some(350 << 20), ..Settings::default() };
        assert_eq!(settings.table_bytes_for(second), 16 << 20);
        assert_eq!(settings.table_bytes_for(300 * second), settings.table_bytes());
        settings.hash_kibibytes = Some(256 << 10);
        assert_eq!(settings.table_bytes_for(second), 256 << 20);
    }
}
