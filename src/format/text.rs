//! From bytes as people save them to plain lines of text.

use std::borrow::Cow;

use flate2::read::MultiGzDecoder;

use super::fault::{Fault, Parsed};
use super::files::{MAX_BYTES, read_within_limit};

/// The first bytes of files that people may try, and what to tell them.
const FOREIGN: [(&[u8], &str); 5] = [
    (b"\xff\xd8\xff", "this is a JPEG picture; save it as PNG"),
    (b"GIF8", "this is a GIF picture; save it as PNG"),
    (b"PK\x03\x04", "this is a zip archive or a spreadsheet; unpack it, or save it as CSV"),
    (b"{\\rtf", "this is rich text; save it as plain text"),
    (b"\x1f\x8b", "the file is compressed twice; unpack it once"),
];

/// Undoes one layer of gzip, if there is one.
pub fn unpacked(bytes: &[u8]) -> Parsed<Cow<'_, [u8]>> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(Cow::Borrowed(bytes));
    }
    read_within_limit(MultiGzDecoder::new(bytes))
        .map_err(|error| Fault::new(format!("the gzip data is damaged: {error}")))?
        .map(Cow::Owned)
        .ok_or_else(|| Fault::new(format!("it unpacks past the limit of {} MiB", MAX_BYTES >> 20)))
}

/// Decodes UTF-8, UTF-16 or Latin-1. All line ends become `\n`, and no-break spaces plain ones.
pub fn decoded(bytes: &[u8]) -> Parsed<String> {
    if let Some((_, advice)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Fault::new(advice));
    }
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8_or_latin1(bytes),
    };
    if text.contains('\0') {
        return Err(Fault::new("this is not a text file"));
    }
    // DOS ends a file with Ctrl-Z, and CRLF written again in text mode gains a second CR.
    let text = text.trim_end_matches('\x1a').replace("\r\r\n", "\n").replace("\r\n", "\n");
    let plain = |letter| match letter {
        '\u{feff}' => None,
        '\r' => Some('\n'),
        '\u{a0}' => Some(' '),
        _ => Some(letter),
    };
    Ok(without_fence(text.chars().filter_map(plain).collect()))
}

/// Text that is pasted from Markdown may bring its fence along. The lines keep their numbers.
fn without_fence(text: String) -> String {
    let inside = || {
        let rest = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
        Some(rest[rest.find('\n')?..].to_string())
    };
    inside().unwrap_or(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// Each line with its number, counted from 1.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines())
}

/// The lines that are not blank, trimmed.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbered_lines(text)
        .map(|(number, line)| (number, line.trim()))
        .filter(|line| !line.1.is_empty())
}

/// What follows `prefix`, which may be in either case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
