//! Run-length encoding: `x = 3, y = 3, rule = B3/S23` and then `bo$2bo$3o!`.

use super::canvas::{Canvas, Extent, MAX_SIDE, check_size, coordinate};
use super::{Header, Placement, without_history};
use crate::format::fault::{Fault, Parsed};
use crate::format::text::{after, filled_lines};

pub fn is_header(line: &str) -> bool {
    after(line, "x").is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether a file without a header starts with runs, rather than with a row of a picture.
pub fn is_body(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    let has = |letters: &str| runs.contains(|letter| letters.contains(letter));
    runs.chars().all(|letter| letter.is_ascii_digit() || "boxBOXA.?$ ".contains(letter))
        && (has("$bB") || line.contains('!') || has("oO") && has("23456789"))
}

/// How letters stand for states.
#[derive(Clone, Copy, PartialEq)]
enum Letters {
    /// `b` and `o`, in either case.
    TwoStates,
    /// `.` is state 0, `A` state 1, `B` state 2, and so on.
    Numbered,
    /// Numbered, and the odd states are live.
    History,
}

impl Letters {
    fn state(self, letter: char) -> Result<Option<bool>, String> {
        match (self, letter) {
            (_, '?') => Ok(None),
            (_, 'b' | '.') | (Letters::TwoStates, 'B') | (Letters::History, 'B' | 'D') => {
                Ok(Some(false))
            }
            // Collections of syntheses mark some of their live cells with x, y and z.
            (_, 'o' | 'A') | (Letters::TwoStates, 'O' | 'x'..='z' | 'X'..='Z') => Ok(Some(true)),
            (Letters::History, 'C' | 'E') => Ok(Some(true)),
            (Letters::Numbered | Letters::History, 'B'..='X') => Err(format!(
                "{letter:?} is a state other than live and dead, which is not supported"
            )),
            _ => Err(format!(
                "{letter:?} is not RLE; expected b (dead), o (live), $ (next row) or ! (end)"
            )),
        }
    }
}

pub fn read<'a>(text: &'a str, canvas: &mut Canvas) -> Parsed<Header<'a>> {
    let mut header = Header::default();
    let mut lines = filled_lines(text).peekable();
    let mut position = None;
    while let Some((number, line)) = lines.next_if(|line| line.1.starts_with(['#', '!'])) {
        if let Some(rule) = line.strip_prefix("#r ") {
            // In lower case, `#R x y` is a position and no rule.
            header.rule = Some((number, rule.trim())).filter(|_| rule.contains(['/', 's', 'S']));
        }
        let mut fields = after(line, "#CXRLE").unwrap_or_default().split_whitespace();
        if let Some((x, y)) = fields.find_map(|field| after(field, "Pos=")?.split_once(',')) {
            position = Some(Placement::At(coordinate(number, x)?, coordinate(number, y)?));
        }
    }
    if let Some((number, line)) = lines.next_if(|line| is_header(line.1)) {
        let (width, height, rule) = read_header(line).map_err(|cause| Fault::at(number, cause))?;
        canvas.pad(number, Extent::new(0, 0, width, height))?;
        header.rule = rule.map(|rule| (number, rule)).or(header.rule);
        header.placement = Placement::Centred(width, height);
    }
    header.placement = position.unwrap_or(header.placement);

    let body = lines.filter(|line| !line.1.starts_with('#'));
    let mut tags = body.clone().flat_map(|line| line.1.chars()).take_while(|&tag| tag != '!');
    let letters = match header.rule {
        Some((_, rule)) if without_history(rule) != rule => Letters::History,
        _ if tags.any(|tag| tag == 'A' || tag == '.') => Letters::Numbered,
        _ => Letters::TwoStates,
    };
    match read_runs(body, letters, canvas)? {
        true => Ok(header),
        false => Err(Fault::at(
            text.lines().count(),
            "the closing `!` is missing, so the file may be cut short; if it is whole, add one",
        )),
    }
}

/// The width, height and rule.
fn read_header(line: &str) -> Result<(i64, i64, Option<&str>), String> {
    let malformed =
        || format!("expected a header like `x = 3, y = 3, rule = B3/S23`, not {line:?}");
    let side = |text, key| -> Result<(i64, &str), String> {
        let text = value_of(text, key).ok_or_else(malformed)?;
        let (digits, rest) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        match digits.parse() {
            Ok(side) => Ok((side, rest.trim_start_matches([',', ';', ' ', '\t']))),
            Err(_) if digits.is_empty() => Err(malformed()),
            Err(_) => Err(format!("{key} = {digits} is past the limit of {MAX_SIDE} cells a side")),
        }
    };
    let (width, rest) = side(line, "x")?;
    let (height, rest) = side(rest, "y")?;
    check_size(width, height)?;
    let rule = match rest {
        "" => None,
        _ => Some(value_of(rest, "rule").ok_or_else(malformed)?.trim_end_matches([',', ';'])),
    };
    Ok((width, height, rule))
}

fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(after(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// Paints the runs, and says whether a `!` closed them. What follows that is comment.
fn read_runs<'a>(
    body: impl Iterator<Item = (usize, &'a str)>,
    letters: Letters,
    canvas: &mut Canvas,
) -> Parsed<bool> {
    let (mut x, mut y) = (0, 0);
    // Some programs wrap a line in the middle of a count.
    let mut count: Option<i64> = None;
    for (number, line) in body {
        for tag in line.chars().filter(|tag| !tag.is_whitespace()) {
            if let Some(digit) = tag.to_digit(10) {
                count = Some(10 * count.unwrap_or(0) + i64::from(digit));
                if count > Some(MAX_SIDE) {
                    return Err(Fault::at(
                        number,
                        format!("a run is past the limit of {MAX_SIDE} cells"),
                    ));
                }
                continue;
            }
            match (tag, count.take()) {
                (_, Some(0)) => {
                    return Err(Fault::at(number, "a run has length 0; is that 0 meant as an o?"));
                }
                ('!', Some(count)) => {
                    return Err(Fault::at(
                        number,
                        format!("no b, o or $ follows the count {count}"),
                    ));
                }
                ('!', None) => return Ok(true),
                ('$', count) => (x, y) = (0, y + count.unwrap_or(1)),
                (_, count) => {
                    let length = count.unwrap_or(1);
                    let state = letters.state(tag).map_err(|cause| Fault::at(number, cause))?;
                    canvas.pad(number, Extent::new(0, 0, 1, 1))?;
                    canvas.paint(number, (x, y), length, state)?;
                    x += length;
                }
            }
        }
    }
    Ok(false)
}
