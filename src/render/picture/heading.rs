//! The words above a picture: title, caption, and a key to the marked areas.

use super::figure::{Figure, pixels, text_width};
use super::theme::Colors;

const MAX_LINES: usize = 3;
/// More than fits in those lines on any ordinary page.
const MAX_CHARACTERS: usize = 600;

#[derive(Default)]
pub(super) struct Heading<'a> {
    pub title: &'a str,
    /// Phrases, of which the empty ones are skipped.
    pub caption: Vec<String>,
    /// What each accent colour stands for.
    pub key: Vec<String>,
}

fn title_size(caption_size: i32) -> i32 {
    caption_size * 7 / 10 * 2
}

impl Heading<'_> {
    /// A width that holds the title on one line and the caption on two, unless they are very long.
    pub fn width(&self, size: i32) -> i32 {
        let caption = text_width(&self.caption.join(" · "), size) * 3 / 5;
        text_width(self.title, title_size(size)).max(caption).min(45 * size)
    }

    /// Writes the heading across the figure, inside `margin`, and returns the y just below it.
    pub fn draw(&self, figure: &mut Figure, margin: i32, size: i32, colors: &Colors) -> i32 {
        let width = figure.width - 2 * margin;
        let phrases: Vec<&str> =
            self.caption.iter().map(String::as_str).filter(|phrase| !phrase.is_empty()).collect();
        let caption = phrases.join(" · ");
        let mut y = margin;
        for (text, size, color) in
            [(self.title, title_size(size), colors.ink), (&caption, size, colors.faint_ink)]
        {
            for line in wrap(text, size, width) {
                figure.text(&line, (margin, y + size * 3 / 4), size, color);
                y += size * 5 / 4;
            }
        }
        let mut x = margin;
        for (index, label) in self.key.iter().enumerate() {
            let label = wrap(label, size, width - size).into_iter().next().unwrap_or_default();
            let length = size + text_width(&label, size);
            if x > margin && x + length > margin + width {
                (x, y) = (margin, y + size * 5 / 4);
            }
            let swatch = pixels(x + 2, y + size / 4, size / 2, size / 2);
            figure.fill(swatch, colors.accent(index).tint);
            figure.outline(swatch, 2, colors.accent(index).strong);
            figure.text(&label, (x + size, y + size * 3 / 4), size, colors.faint_ink);
            x += length + size;
        }
        if self.key.is_empty() { y } else { y + size * 5 / 4 }
    }
}

/// Breaks text into a few lines no wider than `width`, between words where it can.
fn wrap(text: &str, size: i32, width: i32) -> Vec<String> {
    // XML cannot hold these characters, even escaped.
    let is_blank =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let words: Vec<&str> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
    let text = words.join(" ");
    let mut rest = text.as_str();
    let mut lines = Vec::new();
    while !rest.is_empty() && lines.len() < MAX_LINES {
        let ends = rest.char_indices().map(|(start, c)| start + c.len_utf8());
        let ends: Vec<usize> = ends.take(MAX_CHARACTERS / MAX_LINES).collect();
        let fitting = ends.partition_point(|&end| text_width(&rest[..end], size) <= width);
        let mut end = ends[fitting.saturating_sub(1)];
        if end < rest.len() && !rest[end..].starts_with(' ') {
            end = rest[..end].rfind(' ').unwrap_or(end);
        }
        lines.push(rest[..end].to_string());
        rest = rest[end..].trim_start();
    }
    if let Some(last) = lines.last_mut().filter(|_| !rest.is_empty()) {
        last.pop();
        last.push('…');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_lose_control_characters() {
        let width = text_width("three four", 20);
        assert_eq!(
            wrap("one\u{1b}two\nthree four five", 20, width),
            ["one two", "three four", "five"]
        );
    }

    #[test]
    fn an_endless_word_is_cut_to_a_few_lines() {
        let lines = wrap(&"é".repeat(100_000), 20, 300);
        assert_eq!(lines.len(), MAX_LINES);
        assert!(text_width(&lines[0], 20) <= 300 && lines[2].ends_with('…'));
    }
}
