//! Text as people really save it, made into UTF-8 with `\n` line ends as it is read.

use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding};

/// The bytes decoded at a time, which is also how far a guess at the format looks.
const CHUNK_BYTES: u64 = 64 << 10;
/// The most text in one item, such as a game. It bounds the memory of whoever collects the item.
const MAX_ITEM_MIB: usize = 32;

/// A reader that gives UTF-8 with `\n` line ends and no byte-order marks, and counts lines.
pub(crate) struct Text<R> {
    source: R,
    /// ASCII is the same in every encoding that can be guessed, so the guess waits for the first byte beyond it.
    decoder: Option<Decoder>,
    has_ended: bool,
    decoded: String,
    consumed: usize,
    after_return: bool,
    line: usize,
    item_bytes: usize,
}

impl<R: Read> Text<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            decoder: None,
            has_ended: false,
            decoded: String::new(),
            consumed: 0,
            after_return: false,
            line: 1,
            item_bytes: 0,
        }
    }

    /// The number of the line that the next byte is on, from one.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Counts the size limit afresh. Without this, the whole text is one item.
    pub fn begin_item(&mut self) {
        self.item_bytes = 0;
    }

    fn read_chunk(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.has_ended =
            self.has_ended || (&mut self.source).take(CHUNK_BYTES).read_to_end(bytes)? < CHUNK_BYTES as usize;
        Ok(())
    }

    fn decode_chunk(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.read_chunk(&mut bytes)?;
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.read_chunk(&mut bytes)?;
            self.decoder = Some(likeliest_encoding(&bytes).new_decoder());
        }
        let mut text = String::new();
        if let Some(decoder) = &mut self.decoder {
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            // With that much room, all of the input is taken.
            let _ = decoder.decode_to_string(&bytes, &mut text, self.has_ended);
        } else {
            text.extend(bytes.into_iter().map(char::from));
        }
        (self.decoded, self.consumed) = (String::with_capacity(text.len()), 0);
        for character in text.chars() {
            match character {
                '\n' if self.after_return => {}
                // Where files were joined: the mark with which Windows begins one, and that with which DOS ended one.
                '\u{feff}' | '\u{1a}' => {}
                '\r' => self.decoded.push('\n'),
                _ => self.decoded.push(character),
            }
            self.after_return = character == '\r';
        }
        Ok(())
    }
}

/// The one guess at a file's encoding.
pub(crate) fn likeliest_encoding(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Allow)
}

impl<R: Read> BufRead for Text<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.item_bytes > MAX_ITEM_MIB << 20 {
            return Err(io::Error::other(format!("too long: the limit is {MAX_ITEM_MIB} MiB")));
        }
        while self.consumed == self.decoded.len() && !self.has_ended {
            self.decode_chunk()?;
        }
        Ok(&self.decoded.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        let taken = &self.decoded.as_bytes()[self.consumed..][..amount];
        self.line += taken.split(|&byte| byte == b'\n').count() - 1;
        self.consumed += amount;
        self.item_bytes += amount;
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

/// As [`std::fs::read_to_string`], for a file in any encoding and with any line ends.
#[cfg(feature = "cli")]
pub(crate) fn read_text(path: &std::path::Path) -> io::Result<String> {
    io::read_to_string(Text::new(std::fs::File::open(path)?))
}

/// Text on one line, without the characters that would steer a terminal or reorder what follows.
pub(crate) fn plain(text: &str) -> String {
    let shown = |character: char| match character {
        _ if character.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.trim().chars().map(shown).collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, UTF_8, WINDOWS_1251};

    use super::*;

    fn decode(bytes: &[u8]) -> String {
        io::read_to_string(Text::new(bytes)).unwrap()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text_across_chunks() {
        for clean in ["h8 五子棋\n\ni9 é\n".repeat(10_000), format!("h8{}", "五".repeat(60_000))] {
            for saved in [clean.replace('\n', "\r\n"), clean.replace('\n', "\r")] {
                let marked = format!("\u{feff}{saved}");
                assert!(decode(saved.as_bytes()) == clean && decode(marked.as_bytes()) == clean);
                assert!(decode(&marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()) == clean);
                assert!(decode(&marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()) == clean);
            }
        }
    }

    #[test]
    fn the_encoding_is_that_of_the_whole_file() {
        // In GBK, 直 alone is also valid UTF-8. In Shift JIS, the second byte of 表 is a backslash.
        for (encoding, text) in [
            (GBK, "CA[UTF-8]C[直]\nC[黑棋先行，白棋必须防守]\nC[直]"),
            (SHIFT_JIS, "C[表]\nC[黒が先に打ちます]"),
            (WINDOWS_1251, "Чёрные начинают и выигрывают"),
            (UTF_8, "CA[gb2312]C[花月]"),
        ] {
            for ascii_bytes in [0, CHUNK_BYTES - 16, 3 * CHUNK_BYTES] {
                let whole = " ".repeat(ascii_bytes as usize) + text;
                assert_eq!(decode(&encoding.encode(&whole).0).trim_start(), text);
            }
        }
    }

    #[test]
    fn plain_text_cannot_steer_a_terminal() {
        assert_eq!(plain(" a\u{1b}[2J\nb\u{9b}\u{202e} "), "a\u{fffd}[2J b\u{fffd}\u{fffd}");
    }
}
