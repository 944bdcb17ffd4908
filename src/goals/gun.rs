//! Patterns that send out spaceships.

use crate::life::Picture;
use crate::model::Model;

/// Any pattern that starts in the box and sends out one `ship` each period, or else one glider.
pub fn gun(width: usize, height: usize, period: usize, ship: Option<&Picture>) -> Model {
    let glider = Picture::from_rows(&[".O.", "..O", "OOO"]).expect("valid rows");
    Model::new(width, height).period(period).emits(ship.unwrap_or(&glider))
}
