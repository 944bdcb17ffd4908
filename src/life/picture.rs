//! A rectangle of live, dead and open cells.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{Grid, LiveCells, Rect};
use crate::error::{Error, Result, ensure};

/// A rectangle of cells, each live, dead or open (either will do). Its top-left cell is 0,0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Picture {
    /// Indexed by row, then column.
    cells: Array2<Option<bool>>,
}

impl Picture {
    /// Reads rows of `O` (live), `.` (dead) and `?` (open). Short rows are filled with dead cells.
    pub fn from_rows<S: AsRef<str>>(rows: &[S]) -> Result<Picture> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        ensure!(
            width.saturating_mul(rows.len()) <= Picture::MAX_CELLS,
            "a picture of {width}x{} is past the limit of {} cells",
            rows.len(),
            Picture::MAX_CELLS
        );
        let mut cells = Array2::from_elem((rows.len(), width), Some(false));
        for (y, row) in rows.iter().enumerate() {
            for (x, letter) in row.as_ref().chars().enumerate() {
                ensure!(
                    "O.?".contains(letter),
                    "{letter:?} in row {y} of a picture is not O . or ?"
                );
                cells[(y, x)] = (letter != '?').then_some(letter == 'O');
            }
        }
        Ok(Picture { cells })
    }

    pub(crate) const MAX_CELLS: usize = 1 << 26;

    /// A picture of the size of `area`, whose cell 0,0 is `cell(area.left, area.top)`.
    pub(crate) fn from_fn(area: Rect, cell: impl Fn(i32, i32) -> Option<bool>) -> Picture {
        let cells = Array2::from_shape_fn((area.height(), area.width()), |(row, column)| {
            cell(area.left + column as i32, area.top + row as i32)
        });
        Picture { cells }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.cells.ncols()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.nrows()
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::sized(self.width(), self.height())
    }

    /// Whether the cell is live, or `None` if it is open. Cells outside the picture are dead.
    pub fn get(&self, x: i32, y: i32) -> Option<bool> {
        if self.area().contains(x, y) { self.cells[(y as usize, x as usize)] } else { Some(false) }
    }

    /// Each cell that is not open, with its state.
    pub(crate) fn known_cells(&self) -> impl Iterator<Item = (i32, i32, bool)> + '_ {
        self.area().cells().zip(&self.cells).filter_map(|((x, y), cell)| Some((x, y, (*cell)?)))
    }

    pub(crate) fn live_cells(&self) -> LiveCells {
        self.known_cells().filter(|cell| cell.2).map(|(x, y, _)| (x, y)).collect()
    }

    pub(crate) fn has_open_cells(&self) -> bool {
        self.cells.iter().any(Option::is_none)
    }

    /// The bounding box of the live and open cells, with `margin` dead cells all round.
    pub(crate) fn framed(&self, margin: usize) -> Picture {
        let content = self.area().cells().filter(|&(x, y)| self.get(x, y) != Some(false));
        Picture::from_fn(Rect::around(content).grown(margin as i32), |x, y| self.get(x, y))
    }

    /// Each row as `O`, `.` and `?`.
    pub fn rows(&self) -> Vec<String> {
        let letter = |cell: &Option<bool>| cell.map_or('?', |live| if live { 'O' } else { '.' });
        self.cells.rows().into_iter().map(|row| row.iter().map(letter).collect()).collect()
    }
}

impl From<&Grid> for Picture {
    fn from(grid: &Grid) -> Picture {
        Picture::from_fn(grid.area(), |x, y| Some(grid.is_live(x, y)))
    }
}

impl TryFrom<Vec<String>> for Picture {
    type Error = Error;

    fn try_from(rows: Vec<String>) -> Result<Picture> {
        Picture::from_rows(&rows)
    }
}

impl From<Picture> for Vec<String> {
    fn from(picture: Picture) -> Vec<String> {
        picture.rows()
    }
}
