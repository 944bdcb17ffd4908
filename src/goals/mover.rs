//! The notebook's problem.

use crate::error::{Result, ensure};
use crate::life::Edge;
use crate::model::{Model, live};

/// The smallest pattern that starts in the top-left `start` square of a clipped board, with a
/// live cell in the square one smaller, and in its last frame has a live cell at or past row and
/// column `goal`, counted from 1. The notebook has `mover(12, 12, 10, 5, 7)`.
///
/// It asks for reach, not travel: the answer need not be a spaceship.
pub fn mover(
    width: usize,
    height: usize,
    frames: usize,
    start: usize,
    goal: usize,
) -> Result<Model> {
    let mut model = Model::new(width, height).frames(frames).edge(Edge::Clipped);
    ensure!(frames >= 2, "a mover needs at least 2 frames, which is one step, not {frames}");
    model.validate_world()?;
    let side = width.min(height);
    ensure!(
        (1..=side).contains(&goal),
        "goal {goal} lies outside the {width}x{height} board, whose rows and columns count from 1"
    );
    ensure!(
        (2..=side).contains(&start),
        "the start square must have a side of 2 to {side}, not {start}"
    );
    model.require("", live(0).within(start.., ..).at_most(0));
    model.require("", live(0).within(.., start..).at_most(0));
    model.require("", live(0).within(..start - 1, ..start - 1).at_least(1));
    model.require("", live(frames - 1).within(goal - 1.., goal - 1..).at_least(1));
    model.minimize(live(0));
    Ok(model)
}
