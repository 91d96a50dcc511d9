//! PGN's `[Name "value"]` tags.

pub struct Tag {
    pub line: usize,
    /// In lower case, with single spaces.
    pub name: String,
    pub value: String,
}

/// The name and the value of the tag that some text begins with, and the text after it.
pub fn split_tag(text: &str) -> Option<(String, String, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once(['"', '“'])?;
    if !name.trim_start().starts_with(char::is_alphabetic) || name.contains([']', ',']) {
        return None;
    }
    // A word processor curls both quotes.
    let closing = if text[1 + name.len()..].starts_with('"') { '"' } else { '”' };
    // Some programs escape nothing, so a quote ends the value only where the tag ends too.
    let mut ends = rest.match_indices(closing).filter_map(|(at, quote)| {
        let after = rest[at + quote.len()..].trim_start().strip_prefix(']')?.trim_start();
        let backslashes = at - rest[..at].trim_end_matches('\\').len();
        (backslashes % 2 == 0 || after.is_empty()).then_some((&rest[..at], after))
    });
    let (value, after) = ends.next()?;
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    Some((name, value.replace("\\\"", "\"").replace("\\\\", "\\"), after))
}
