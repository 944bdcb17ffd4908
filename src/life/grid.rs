//! A rectangle of live and dead cells.

use std::fmt;

use ndarray::Array2;

use super::{LiveCells, Rect};

/// A rectangle of cells placed on the plane. Everything outside it is dead.
///
/// It prints as rows of `O` and `.`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    area: Rect,
    /// Indexed by row, then column.
    cells: Array2<bool>,
}

impl Grid {
    pub(crate) fn from_fn(area: Rect, is_live: impl Fn(i32, i32) -> bool) -> Grid {
        let cells = Array2::from_shape_fn((area.height(), area.width()), |(row, column)| {
            is_live(area.left + column as i32, area.top + row as i32)
        });
        Grid { area, cells }
    }

    /// The part of `live` that lies in `area`.
    pub(crate) fn from_cells(area: Rect, live: &LiveCells) -> Grid {
        let mut cells = Array2::default((area.height(), area.width()));
        for (x, y) in live.iter().filter(|&(x, y)| area.contains(x, y)) {
            cells[((y - area.top) as usize, (x - area.left) as usize)] = true;
        }
        Grid { area, cells }
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    pub(crate) fn cells(&self) -> LiveCells {
        self.live_cells().collect()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.area.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.area.height()
    }

    /// The x,y of the top-left cell. x runs right and y down.
    pub fn origin(&self) -> (i32, i32) {
        (self.area.left, self.area.top)
    }

    /// Whether the cell at x,y of the plane is live.
    pub fn is_live(&self, x: i32, y: i32) -> bool {
        self.area.contains(x, y)
            && self.cells[((y - self.area.top) as usize, (x - self.area.left) as usize)]
    }

    /// The x,y of every live cell, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        self.area.cells().zip(&self.cells).filter(|(_, live)| **live).map(|(cell, _)| cell)
    }

    /// The number of live cells.
    pub fn population(&self) -> usize {
        self.cells.iter().filter(|live| **live).count()
    }

    /// Each row as `O` and `.`.
    pub fn rows(&self) -> Vec<String> {
        let letter = |live: &bool| if *live { 'O' } else { '.' };
        self.cells.rows().into_iter().map(|row| row.iter().map(letter).collect()).collect()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.rows().join("\n"))
    }
}
