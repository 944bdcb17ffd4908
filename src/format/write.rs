//! Patterns as text that Golly opens.

use crate::life::{Grid, LiveCells, Rule, Stage};

/// The longest line that the RLE format allows.
const LINE_LENGTH: usize = 70;

/// The header and body of an RLE file. It covers the stage's board, or else just the live cells.
pub fn to_rle(grid: &Grid, rule: &Rule, stage: Stage) -> String {
    let on_board = |&(x, y): &(i32, i32)| stage.board().is_none_or(|board| board.contains(x, y));
    let cells: LiveCells =
        grid.live_cells().map(|(x, y)| stage.wrap(x, y)).filter(on_board).collect();
    let area = stage.board().unwrap_or_else(|| cells.bounds());
    let (width, height) = (area.width(), area.height());
    let mut text = format!("x = {width}, y = {height}, rule = {rule}");
    if let Stage::Torus(_) = stage {
        // Golly centres the header's box on the torus, so a box of the torus's size fills it.
        text += &format!(":T{width},{height}");
    }

    let mut runs: Vec<(i32, char)> = Vec::new();
    let mut add = |length, tag| match runs.last_mut() {
        _ if length == 0 => {}
        Some(last) if last.1 == tag => last.0 += length,
        _ => runs.push((length, tag)),
    };
    let (mut column, mut row) = (area.left, area.top);
    for (x, y) in cells.iter() {
        add(y - row, '$');
        add(x - if y == row { column } else { area.left }, 'b');
        add(1, 'o');
        (column, row) = (x + 1, y);
    }
    add(1, '!');

    let mut room = 0;
    for (length, tag) in runs {
        let run = if length == 1 { tag.to_string() } else { format!("{length}{tag}") };
        if run.len() > room {
            text.push('\n');
            room = LINE_LENGTH;
        }
        room -= run.len();
        text += &run;
    }
    text + "\n"
}

/// The rows of a plaintext `.cells` file.
pub fn to_cells(grid: &Grid) -> String {
    // A file without rows would not be taken for a pattern.
    if grid.area().is_empty() { ".\n".to_string() } else { format!("{grid}\n") }
}
