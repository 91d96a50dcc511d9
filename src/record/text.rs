//! Text as people really save it, made into UTF-8 with `\n` line ends as it is read.

use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The bytes decoded at a time, which is also how far a guess at the encoding or the format looks.
const CHUNK_BYTES: usize = 64 << 10;
/// The most text in one item, such as a game. It bounds the memory of whoever collects the item.
const MAX_ITEM_MIB: usize = 32;
/// No byte below this is part of a longer character, in any encoding but UTF-16.
const LOWEST_TRAILING_BYTE: u8 = 0x30;

/// A reader that gives UTF-8 with `\n` line ends and no byte-order marks, and counts lines.
///
/// Each line that is not UTF-8 is read in the encoding last declared in the text, or failing that in the likeliest
/// one. Declarations are often wrong, and collections are often joined from files in different encodings.
pub(crate) struct Text<R> {
    source: R,
    /// Bytes not yet decoded.
    raw: Vec<u8>,
    has_begun: bool,
    utf16: Option<Decoder>,
    declared: Option<&'static Encoding>,
    /// The encoding of the last line that was not UTF-8.
    legacy: Option<&'static Encoding>,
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
            raw: Vec::new(),
            has_begun: false,
            utf16: None,
            declared: None,
            legacy: None,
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

    fn decode_chunk(&mut self) -> io::Result<bool> {
        let is_last = (&mut self.source).take(CHUNK_BYTES as u64).read_to_end(&mut self.raw)? < CHUNK_BYTES;
        if self.raw.is_empty() {
            return Ok(false);
        }
        let mut raw = std::mem::take(&mut self.raw);
        if !std::mem::replace(&mut self.has_begun, true) {
            self.utf16 = utf16_of(&raw).map(Encoding::new_decoder_without_bom_handling);
        }
        let mut text = String::new();
        if let Some(decoder) = &mut self.utf16 {
            text.reserve(decoder.max_utf8_buffer_length(raw.len()).unwrap_or_default());
            // With that much room, all of the input is taken.
            let _ = decoder.decode_to_string(&raw, &mut text, is_last);
        } else {
            self.raw = raw.split_off(if is_last { raw.len() } else { whole_characters(&raw) });
            let mut start = 0;
            for line in raw.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
                text += &self.encoding_of(line, &raw[start..]).decode_without_bom_handling(line).0;
                start += line.len();
            }
        }
        (self.decoded, self.consumed) = (String::with_capacity(text.len()), 0);
        for character in text.chars() {
            match character {
                '\n' if self.after_return => {}
                // A byte-order mark, and the mark with which DOS ended a file.
                '\u{feff}' | '\u{1a}' => {}
                '\r' => self.decoded.push('\n'),
                _ => self.decoded.push(character),
            }
            self.after_return = character == '\r';
        }
        Ok(true)
    }

    fn encoding_of(&mut self, line: &[u8], line_and_rest: &[u8]) -> &'static Encoding {
        if let Some(declared) = declaration(line) {
            (self.declared, self.legacy) = (Some(declared), None);
        }
        if str::from_utf8(line).is_ok() {
            return UTF_8;
        }
        let fits = |encoding: &&'static Encoding| {
            encoding.is_ascii_compatible() && !encoding.decode_without_bom_handling(line).1
        };
        let known = self.declared.into_iter().chain(self.legacy).find(fits);
        self.legacy.insert(known.unwrap_or_else(|| likeliest_encoding(line_and_rest)))
    }
}

/// Without a byte-order mark, UTF-16 shows by the zero halves of its first characters.
fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The length to which a chunk can be decoded without splitting a character, and if possible a line.
fn whole_characters(raw: &[u8]) -> usize {
    let after_last = |is_end: fn(&u8) -> bool| raw.iter().rposition(is_end).map(|index| index + 1);
    after_last(|&byte| byte == b'\n')
        .or_else(|| after_last(|&byte| byte < LOWEST_TRAILING_BYTE))
        .or_else(|| raw.utf8_chunks().next().map(|chunk| chunk.valid().len()).filter(|&valid| valid > raw.len() / 2))
        .unwrap_or(raw.len())
}

/// The encoding named by SGF's `CA[...]` or XML's `encoding="..."`.
fn declaration(line: &[u8]) -> Option<&'static Encoding> {
    [&b"CA["[..], b"encoding=\"", b"encoding='"].into_iter().find_map(|key| {
        let start = line.windows(key.len()).position(|window| window.eq_ignore_ascii_case(key))? + key.len();
        Encoding::for_label(line[start..].split(|byte| b"]\"'".contains(byte)).next()?)
    })
}

fn likeliest_encoding(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE_BYTES: usize = 8 << 10;
    let start = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(start + SAMPLE_BYTES)], false);
    detector.guess(None, Utf8Detection::Deny)
}

impl<R: Read> BufRead for Text<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.item_bytes > MAX_ITEM_MIB << 20 {
            return Err(io::Error::other(format!("too long: the limit is {MAX_ITEM_MIB} MiB")));
        }
        while self.consumed == self.decoded.len() && self.decode_chunk()? {}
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
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251};

    use super::*;

    fn decode(bytes: &[u8]) -> String {
        io::read_to_string(Text::new(bytes)).unwrap()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text_across_chunks() {
        for clean in ["h8 五子棋\n\ni9 é\n".repeat(CHUNK_BYTES / 8), format!("h8{}", "五".repeat(CHUNK_BYTES))] {
            for saved in [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}")] {
                assert!(decode(saved.as_bytes()) == clean);
                assert!(decode(&saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()) == clean);
                assert!(decode(&saved.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()) == clean);
            }
        }
    }

    #[test]
    fn a_declaration_is_followed_only_where_it_fits() {
        // In Shift JIS, the second byte of 表 is a backslash.
        let parts = [
            (SHIFT_JIS, "CA[Shift_JIS]C[表]\n"),
            (UTF_8, "CA[gb2312]C[花月]\n"),
            (GBK, "CA[UTF-8]C[黑棋先行，白棋必须防守]\n"),
        ];
        let joined: Vec<u8> = parts.iter().flat_map(|(encoding, text)| encoding.encode(text).0.into_owned()).collect();
        assert_eq!(decode(&joined), parts.map(|(_, text)| text).concat());
    }

    #[test]
    fn an_undeclared_encoding_is_recognised() {
        let text = "Чёрные начинают и выигрывают";
        assert_eq!(decode(&WINDOWS_1251.encode(text).0), text);
    }

    #[test]
    fn plain_text_cannot_steer_a_terminal() {
        assert_eq!(plain(" a\u{1b}[2J\nb\u{9b}\u{202e} "), "a\u{fffd}[2J b\u{fffd}\u{fffd}");
    }
}
