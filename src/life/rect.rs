//! Rectangles of cells.

/// The cells with `left <= x < right` and `top <= y < bottom`; x runs right and y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// A rectangle with its top-left cell at 0,0.
    pub fn sized(width: usize, height: usize) -> Rect {
        Rect { left: 0, top: 0, right: width as i32, bottom: height as i32 }
    }

    /// The least rectangle that holds the cells.
    pub fn around(cells: impl IntoIterator<Item = (i32, i32)>) -> Rect {
        let cell = |(x, y)| Rect::sized(1, 1).moved(x, y);
        cells.into_iter().map(cell).fold(Rect::default(), Rect::union)
    }

    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    pub fn cell_count(self) -> usize {
        self.width() * self.height()
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn moved(self, dx: i32, dy: i32) -> Rect {
        let Rect { left, top, right, bottom } = self;
        Rect { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy }
    }

    pub fn grown(self, by: i32) -> Rect {
        let Rect { left, top, right, bottom } = self;
        Rect { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, false) => other,
            (false, false) => Rect {
                left: self.left.min(other.left),
                top: self.top.min(other.top),
                right: self.right.max(other.right),
                bottom: self.bottom.max(other.bottom),
            },
        }
    }

    pub fn intersection(self, other: Rect) -> Rect {
        Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The cell that x,y stands for when opposite sides are glued together.
    pub fn wrap(self, x: i32, y: i32) -> (i32, i32) {
        (
            self.left + (x - self.left).rem_euclid(self.width() as i32),
            self.top + (y - self.top).rem_euclid(self.height() as i32),
        )
    }

    /// Every x,y in reading order.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}
