//! The table from cells to literals.

use ndarray::Array3;

use super::{Lit, Site};
use crate::life::Rect;

/// One literal for each cell of `area` in each frame. Cells beyond `area` are dead.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub area: Rect,
    /// Indexed by frame, y, x. `None` marks a cell that no constraint can see.
    lits: Array3<Option<Lit>>,
}

impl Canvas {
    pub(super) fn new(area: Rect, frames: usize, lit: impl Fn(Site) -> Option<Lit>) -> Canvas {
        let lits = Array3::from_shape_fn((frames, area.height(), area.width()), |(frame, y, x)| {
            lit(Site { frame, y: area.top + y as i32, x: area.left + x as i32 })
        });
        Canvas { area, lits }
    }

    /// The number of frames. A period P has P + 1 of them.
    pub fn frames(&self) -> usize {
        self.lits.dim().0
    }

    /// The cell's literal, or `None` if it was dropped. Coordinates do not wrap.
    pub fn get(&self, site: Site) -> Option<Lit> {
        if !self.area.contains(site.x, site.y) {
            return Some(Lit::FALSE);
        }
        let (x, y) = (site.x - self.area.left, site.y - self.area.top);
        self.lits[(site.frame, y as usize, x as usize)]
    }

    /// Every site, in order of frame, row and column.
    pub fn sites(&self) -> impl Iterator<Item = Site> + use<> {
        let area = self.area;
        (0..self.frames())
            .flat_map(move |frame| area.cells().map(move |(x, y)| Site { frame, y, x }))
    }
}
