//! Patterns that repeat. [`Model::period`] already makes them exact and not empty.

use crate::life::Edge;
use crate::model::{Model, live};

/// The smallest oscillator of exactly this period whose phases all fit the box.
pub fn oscillator(width: usize, height: usize, period: usize) -> Model {
    let mut model = Model::new(width, height).period(period);
    model.minimize(live(0));
    model
}

/// Any pattern that moves right and down by `shift` in exactly this period.
pub fn spaceship(width: usize, height: usize, period: usize, shift: (i32, i32)) -> Model {
    Model::new(width, height).period(period).shift(shift.0, shift.1)
}

/// The still life with the most cells.
pub fn still_life(width: usize, height: usize) -> Model {
    let mut model = Model::new(width, height).period(1);
    model.maximize(live(0));
    model
}

/// The smallest agar of exactly this period on a torus, or with a shift, travelling wave.
pub fn torus(width: usize, height: usize, period: usize, shift: (i32, i32)) -> Model {
    oscillator(width, height, period).shift(shift.0, shift.1).edge(Edge::Torus)
}
