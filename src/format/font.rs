//! A pixel font, five cells high, for words that are to be run backwards.

use crate::error::{Error, Result, ensure};
use crate::life::Picture;

const HEIGHT: usize = 5;
const MAX_LETTERS: usize = 1000;

/// Each glyph's rows, from the top.
const GLYPHS: &[(char, &str)] = &[
    ('A', ".OO. O..O OOOO O..O O..O"),
    ('B', "OOO. O..O OOO. O..O OOO."),
    ('C', ".OOO O... O... O... .OOO"),
    ('D', "OOO. O..O O..O O..O OOO."),
    ('E', "OOOO O... OOO. O... OOOO"),
    ('F', "OOOO O... OOO. O... O..."),
    ('G', ".OOO O... O.OO O..O .OOO"),
    ('H', "O..O O..O OOOO O..O O..O"),
    ('I', "OOO .O. .O. .O. OOO"),
    ('J', "..OO ...O ...O O..O .OO."),
    ('K', "O..O O.O. OO.. O.O. O..O"),
    ('L', "O... O... O... O... OOOO"),
    ('M', "O...O OO.OO O.O.O O...O O...O"),
    ('N', "O..O OO.O O.OO O..O O..O"),
    ('O', ".OO. O..O O..O O..O .OO."),
    ('P', "OOO. O..O OOO. O... O..."),
    ('Q', ".OO. O..O O..O O.O. .O.O"),
    ('R', "OOO. O..O OOO. O.O. O..O"),
    ('S', ".OOO O... .OO. ...O OOO."),
    ('T', "OOOOO ..O.. ..O.. ..O.. ..O.."),
    ('U', "O..O O..O O..O O..O .OO."),
    ('V', "O...O O...O O...O .O.O. ..O.."),
    ('W', "O...O O...O O.O.O OO.OO O...O"),
    ('X', "O...O .O.O. ..O.. .O.O. O...O"),
    ('Y', "O...O .O.O. ..O.. ..O.. ..O.."),
    ('Z', "OOOO ...O .OO. O... OOOO"),
    ('0', "OOO O.O O.O O.O OOO"),
    ('1', ".O. OO. .O. .O. OOO"),
    ('2', "OO. ..O .O. O.. OOO"),
    ('3', "OO. ..O .O. ..O OO."),
    ('4', "O.O O.O OOO ..O ..O"),
    ('5', "OOO O.. OO. ..O OO."),
    ('6', ".OO O.. OOO O.O OOO"),
    ('7', "OOO ..O .O. .O. .O."),
    ('8', "OOO O.O OOO O.O OOO"),
    ('9', "OOO O.O OOO ..O OO."),
    (' ', ".. .. .. .. .."),
    ('.', ". . . . O"),
    (',', ".. .. .. .O O."),
    (':', ". O . O ."),
    (';', ".. .O .. .O O."),
    ('!', "O O O . O"),
    ('?', "OO. ..O .O. ... .O."),
    ('\'', "O O . . ."),
    ('"', "O.O O.O ... ... ..."),
    ('-', "... ... OOO ... ..."),
    ('+', "... .O. OOO .O. ..."),
    ('=', "... OOO ... OOO ..."),
    ('_', "... ... ... ... OOO"),
    ('*', "O.O .O. O.O ... ..."),
    ('/', "..O ..O .O. O.. O.."),
    ('(', ".O O. O. O. .O"),
    (')', "O. .O .O .O O."),
    ('<', "..O .O. O.. .O. ..O"),
    ('>', "O.. .O. ..O .O. O.."),
    ('#', ".O.O. OOOOO .O.O. OOOOO .O.O."),
    ('&', ".O... O.O.. .OO.O O..O. .OO.O"),
    ('@', ".OOO. O...O O.OOO O.OO. .O..."),
    ('♥', "OO.OO OOOOO OOOOO .OOO. ..O.."),
];

/// Draws `text` in capitals, with one dead cell between letters and between lines.
pub fn text_picture(text: &str) -> Result<Picture> {
    ensure!(!text.trim().is_empty(), "the text is empty");
    ensure!(
        text.chars().count() <= MAX_LETTERS,
        "the text is past the limit of {MAX_LETTERS} letters"
    );
    let mut rows = Vec::new();
    for line in text.lines() {
        let glyphs = line.chars().map(glyph).collect::<Result<Vec<_>>>()?;
        for y in 0..HEIGHT {
            rows.push(glyphs.iter().map(|glyph| glyph[y]).collect::<Vec<_>>().join("."));
        }
        rows.push(String::new());
    }
    rows.pop();
    Picture::from_rows(&rows)
}

fn glyph(letter: char) -> Result<Vec<&'static str>> {
    let found = GLYPHS.iter().find(|glyph| glyph.0 == letter.to_ascii_uppercase());
    found.map(|glyph| glyph.1.split(' ').collect()).ok_or_else(|| {
        let signs: String =
            GLYPHS.iter().map(|glyph| glyph.0).filter(|sign| !sign.is_alphanumeric()).collect();
        Error::Invalid(format!("the font has no {letter:?}; it has A to Z, 0 to 9 and{signs}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_are_rectangles_and_all_differ() {
        for &(letter, drawing) in GLYPHS {
            let rows = glyph(letter).unwrap();
            assert_eq!(rows.len(), HEIGHT, "{letter}");
            assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{letter}");
            assert_eq!(GLYPHS.iter().filter(|other| other.1 == drawing).count(), 1, "{letter}");
        }
    }

    #[test]
    fn letters_and_lines_are_one_cell_apart() {
        let rows = text_picture("Hi\n-").unwrap().rows();
        assert_eq!(rows[..3], ["O..O.OOO", "O..O..O.", "OOOO..O."]);
        assert_eq!((rows.len(), rows[8].as_str()), (11, "OOO....."));
        assert!(text_picture("é").unwrap_err().to_string().contains("no 'é'"));
        assert!(text_picture(" ").is_err());
    }
}
