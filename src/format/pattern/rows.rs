//! Pictures written row by row: plaintext `.cells`, drawings in `#` and spaces, and grids of 0 and 1.

use super::Header;
use super::canvas::{Canvas, Extent, MAX_SIDE};
use crate::format::fault::{Fault, Parsed};
use crate::format::text::numbered_lines;

type Line<'a> = (usize, &'a str);

/// These must not pass for comments, which would drop a row.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

fn state_of(letter: char) -> Option<Option<bool>> {
    match letter {
        'O' | 'o' | '#' | '*' | 'X' | 'x' | '1' | '█' | '■' => Some(Some(true)),
        '.' | ' ' | '0' | '_' | '-' | '·' | '□' => Some(Some(false)),
        '?' => Some(None),
        _ => None,
    }
}

/// `#` is also a live cell, so it starts a comment only before a word or as a tag such as `#C`.
fn is_comment(line: &str) -> bool {
    let is_foreign = |letter: u8| state_of(letter.into()).is_none();
    let is_word = |pair: &[u8]| {
        pair.iter().all(u8::is_ascii_alphabetic) && pair.iter().copied().any(is_foreign)
    };
    match line.trim_start().as_bytes() {
        _ if SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error)) => false,
        [b'!', ..] | [b'#', b'C' | b'D' | b'N'] | [b'#', b'C' | b'D' | b'N', b' ', ..] => true,
        [b'#', rest @ ..] => rest.windows(2).any(is_word),
        _ => false,
    }
}

pub fn read<'a>(text: &'a str, canvas: &mut Canvas) -> Parsed<Header<'a>> {
    let mut rows: Vec<Line> = numbered_lines(text)
        .filter(|line| !is_comment(line.1))
        .take(MAX_SIDE as usize + 1)
        .collect();
    if let Some((number, _)) = rows.get(MAX_SIDE as usize) {
        return Err(Fault::at(*number, format!("the file is past the limit of {MAX_SIDE} rows")));
    }
    let has = |letters: &[char]| rows.iter().any(|row| row.1.contains(letters));
    if text.lines().any(|line| line.starts_with('#') && is_comment(line))
        && has(&['O', 'o', '*', '1'])
        && let Some((number, _)) = rows.iter().find(|row| row.1.starts_with('#'))
    {
        return Err(Fault::at(
            *number,
            "this may be a comment or a row of cells; start comments with !",
        ));
    }
    let (has_digits, has_dots) = (has(&['0', '1']), has(&['.']));
    let delimiter = [';', '\t', ',']
        .into_iter()
        .find(|&mark| rows.iter().any(|row| row.1.trim().contains(mark)));
    // Where only spaces stand for dead cells, they also make the padding.
    if has_digits || has_dots || delimiter.is_some() {
        rows.iter_mut().for_each(|row| row.1 = row.1.trim_end());
    }
    let first = rows.iter().position(|row| !row.1.is_empty());
    let last = rows.iter().rposition(|row| !row.1.is_empty());
    let rows = match first.zip(last) {
        Some((first, last)) if !text.trim().is_empty() => &rows[first..=last],
        _ => return Err(Fault::new("there is no pattern in it")),
    };
    let is_numeric = |row: &Line| {
        row.1
            .split_whitespace()
            .all(|word| !word.starts_with('.') && word.contains(['0', '1', '?']))
    };
    let is_binary = |row: &Line| row.1.trim().chars().all(|letter| "01?".contains(letter));
    match delimiter {
        Some(mark) => read_table(rows, |row| row.split(mark), canvas)?,
        None if has_digits && rows.iter().all(is_binary) => {
            read_table(rows, |row| row.trim().matches(|_| true), canvas)?
        }
        None if has_digits && rows.iter().all(is_numeric) || has_dots && is_spaced_out(rows) => {
            read_table(rows, str::split_whitespace, canvas)?
        }
        None => read_drawing(rows, canvas)?,
    }
    Ok(Header::default())
}

/// Whether full rows have one space between every two cells, as in `. O .`.
fn is_spaced_out(rows: &[Line]) -> bool {
    let alternates =
        |row: &str| row.chars().enumerate().all(|(x, letter)| (letter == ' ') == (x % 2 == 1));
    let width = rows[0].1.trim().chars().count();
    rows.iter().all(|row| row.1.trim().chars().count() == width && alternates(row.1.trim()))
}

/// One letter a cell. Short and blank rows are filled with dead cells.
fn read_drawing(rows: &[Line], canvas: &mut Canvas) -> Parsed<()> {
    for (y, &(number, row)) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let state = match letter {
                '0' => Err("0 among other letters may be a dead cell or an O; use only 0 and 1, or only . and O".to_string()),
                '\t' => Err("a tab has no certain width; use spaces or dots".to_string()),
                _ => state_of(letter).ok_or_else(|| not_a_cell(&letter.to_string(), x)),
            };
            canvas.paint(number, (x, y), 1, state.map_err(|cause| Fault::at(number, cause))?)?;
        }
    }
    Ok(())
}

fn not_a_cell(text: &str, x: i64) -> String {
    format!(
        "{text:?} in column {} is not a cell: O # * 1 are live, . 0 and space are dead, ? is open, \
         and a comment line starts with !",
        x + 1
    )
}

/// One field a cell. Empty fields are dead cells only in a table that has no other way to say so.
fn read_table<'a, Fields: Iterator<Item = &'a str>>(
    rows: &[Line<'a>],
    split: impl Fn(&'a str) -> Fields,
    canvas: &mut Canvas,
) -> Parsed<()> {
    let fields = |row| split(row).map(|field| field.trim().trim_matches('"').trim());
    let is_sparse = !rows
        .iter()
        .flat_map(|row| fields(row.1))
        .any(|field| field_state(field) == Some(Some(false)));
    let filled_width = |row| {
        (1..).zip(fields(row)).filter(|field| !field.1.is_empty()).last().map_or(0, |field| field.0)
    };
    let is_padding = |row: &&Line<'a>| !is_sparse && filled_width(row.1) == 0;
    let rows = &rows[rows.iter().take_while(is_padding).count()..];
    let rows = &rows[..rows.len() - rows.iter().rev().take_while(is_padding).count()];
    let width: i64 = rows.first().map_or(0, |row| filled_width(row.1));
    for (y, &(number, row)) in (0..).zip(rows) {
        for (x, field) in (0..).zip(fields(row)) {
            if !field.is_empty() {
                let state =
                    field_state(field).ok_or_else(|| Fault::at(number, not_a_cell(field, x)))?;
                canvas.paint(number, (x, y), 1, state)?;
            } else if is_sparse {
                canvas.pad(number, Extent::new(x, y, 1, 1))?;
            } else if x < width && !row.is_empty() {
                return Err(Fault::at(
                    number,
                    format!("column {} is empty; write 0, 1 or ?", x + 1),
                ));
            }
        }
        let found = filled_width(row);
        if !is_sparse && found != width {
            return Err(Fault::at(
                number,
                match found {
                    0 => {
                        "a blank line splits the grid; several generations are for `lifeilp solve`"
                            .to_string()
                    }
                    _ => format!("this row has {found} cells, but the first has {width}"),
                },
            ));
        }
    }
    Ok(())
}

/// A letter, or a number as spreadsheets and NumPy write it: `1.0`, `0,0`, `1.000e+00`.
fn field_state(field: &str) -> Option<Option<bool>> {
    let mut letters = field.chars();
    match (letters.next()?, letters.next()) {
        (letter, None) => state_of(letter),
        (digit @ ('0' | '1'), Some('.' | ',' | 'e' | 'E')) => matches!(
            field[1..].trim_start_matches(['.', ',']).trim_start_matches('0'),
            "" | "e+00" | "E+00"
        )
        .then_some(Some(digit == '1')),
        _ => None,
    }
}
