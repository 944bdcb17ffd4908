//! Which cells are known, and which are equal or opposite to each other.

use super::{Lit, Site};
use crate::life::Rect;
use crate::model::Model;

/// Union-find with signs. Every site starts as a variable of its own, numbered by frame, row and
/// column from 1; each class is named by its least member, so a known class by the constant.
pub struct Aliases<'a> {
    pub model: &'a Model,
    extent: Rect,
    parents: Vec<Lit>,
    pub contradicted: bool,
}

impl<'a> Aliases<'a> {
    pub fn new(model: &'a Model) -> Aliases<'a> {
        let extent = model.extent();
        let count = 1 + extent.cell_count() * model.frame_count();
        Aliases {
            model,
            extent,
            parents: (0..count).map(Lit::positive).collect(),
            contradicted: false,
        }
    }

    pub fn variables(&self) -> usize {
        self.parents.len()
    }

    pub fn site_of(&self, variable: usize) -> Site {
        let (frame, cell) =
            ((variable - 1) / self.extent.cell_count(), (variable - 1) % self.extent.cell_count());
        let (row, column) = (cell / self.extent.width(), cell % self.extent.width());
        Site { frame, y: self.extent.top + row as i32, x: self.extent.left + column as i32 }
    }

    /// The literal of a cell, wrapped on a torus, and false beyond the frame's region.
    pub fn cell(&self, frame: usize, x: i32, y: i32) -> Lit {
        let (x, y) = self.model.stage().wrap(x, y);
        if !self.model.region(frame).contains(x, y) {
            return Lit::FALSE;
        }
        let row = frame * self.extent.height() + (y - self.extent.top) as usize;
        self.find(Lit::positive(1 + row * self.extent.width() + (x - self.extent.left) as usize))
    }

    pub fn find(&self, mut lit: Lit) -> Lit {
        while self.parents[lit.variable()].variable() != lit.variable() {
            lit = self.parents[lit.variable()].equals(!lit.is_negated());
        }
        lit
    }

    pub fn unite(&mut self, a: Lit, b: Lit) {
        let (root_a, root_b) = (self.find(a), self.find(b));
        let (root, other) = (root_a.min(root_b), root_a.max(root_b));
        if root.variable() == other.variable() {
            self.contradicted |= root != other;
        } else {
            self.parents[other.variable()] = root.equals(!other.is_negated());
        }
    }

    /// Makes frame `to` the image of frame `from` under a one-to-one map of cells.
    pub fn identify(&mut self, from: usize, to: usize, map: impl Fn(i32, i32) -> (i32, i32)) {
        let target = self.model.region(to);
        let mut is_image = vec![false; target.cell_count()];
        for (x, y) in self.model.region(from).cells() {
            let (u, v) = map(x, y);
            let (u, v) = self.model.stage().wrap(u, v);
            self.unite(self.cell(from, x, y), self.cell(to, u, v));
            if target.contains(u, v) {
                is_image[(v - target.top) as usize * target.width() + (u - target.left) as usize] =
                    true;
            }
        }
        for ((x, y), _) in target.cells().zip(is_image).filter(|(_, is_image)| !is_image) {
            self.unite(self.cell(to, x, y), Lit::FALSE);
        }
    }
}
