//! Input as lines of text, in bounded memory.

use std::io::{BufRead, ErrorKind};

/// The longest line that is understood.
pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

/// A line that is not blank, without its end, byte-order mark or outer spaces.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct InputLine {
    pub text: String,
    /// Whether `text` is only the beginning of a line that is too long.
    pub is_cut: bool,
}

/// Splits at CR, LF and CRLF. A line is given as soon as its end arrives, and a read error ends the input.
pub(super) struct Lines<R> {
    source: R,
    /// The white space before the last line's text, and after it.
    gap: String,
    tail: String,
    is_after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { source, gap: String::new(), tail: String::new(), is_after_return: false }
    }

    /// What was left out between the last two lines, with `\n` for each line end.
    pub fn gap(&self) -> &str {
        &self.gap
    }

    /// The next line's first bytes, one more than the limit at most.
    fn next_bytes(&mut self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            let available = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) => return (!bytes.is_empty()).then_some(bytes),
                Ok(available) => available,
            };
            let end = available.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let length = end.unwrap_or(available.len());
            let was_after_return = std::mem::replace(&mut self.is_after_return, available.get(length) == Some(&b'\r'));
            if was_after_return && available[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            bytes.extend_from_slice(&available[..length.min(MAX_LINE_BYTES + 1 - bytes.len())]);
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Some(bytes);
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = InputLine;

    fn next(&mut self) -> Option<InputLine> {
        self.gap = std::mem::take(&mut self.tail);
        loop {
            let bytes = self.next_bytes()?;
            let line = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0;
            let (before, rest) = line.split_at(line.len() - line.trim_start().len());
            let (text, after) = rest.split_at(rest.trim_end().len());
            if self.gap.len() < MAX_LINE_BYTES {
                self.gap.extend(["\n", before]);
            }
            after.clone_into(&mut self.tail);
            let is_cut = bytes.len() > MAX_LINE_BYTES;
            if is_cut || !text.is_empty() {
                log::debug!("< {text}");
                return Some(InputLine { text: text.to_owned(), is_cut });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn every_line_end_is_accepted_however_the_reads_are_split() {
        for capacity in [1, 2, 100] {
            let input = BufReader::with_capacity(capacity, "\u{feff}a\r\n\r\n b c \rd\n\t\ne".as_bytes());
            assert_eq!(Lines::new(input).map(|line| line.text).collect::<Vec<_>>(), ["a", "b c", "d", "e"]);
        }
    }

    #[test]
    fn only_lines_past_the_limit_are_cut() {
        let input = [MAX_LINE_BYTES, 9 * MAX_LINE_BYTES, 1].map(|length| "x".repeat(length)).join("\n");
        let lines: Vec<_> = Lines::new(input.as_bytes()).map(|line| (line.text.len(), line.is_cut)).collect();
        assert_eq!(lines, [(MAX_LINE_BYTES, false), (MAX_LINE_BYTES + 1, true), (1, false)]);
    }
}
