//! Running the game backwards.

use crate::error::{Result, ensure};
use crate::life::{Edge, Picture};
use crate::model::{Model, mismatched};

const MAX_MARGIN: usize = 1024;

/// Any pattern that turns into `target` after `steps` steps.
///
/// On the plane, all frames lie in the bounding box of the target's live cells grown by `margin`.
/// With a free edge, only that box of the last frame is constrained. A clipped board or a torus
/// has the target's own size, and `margin` plays no part.
pub fn reversal(target: &Picture, steps: usize, edge: Edge, margin: usize) -> Result<Model> {
    ensure!(steps > 0, "a reversal needs at least 1 step");
    ensure!(margin <= MAX_MARGIN, "a margin of {margin} is past the limit of {MAX_MARGIN}");
    let target = match edge {
        Edge::Plane | Edge::Free => target.framed(margin),
        Edge::Clipped | Edge::Torus => target.clone(),
    };
    ensure!(!target.area().is_empty(), "the target has no cells");
    let mut model =
        Model::new(target.width(), target.height()).frames(steps.saturating_add(1)).edge(edge);
    model.require("the last frame is the target", mismatched(steps, &target, 0, 0).at_most(0));
    Ok(model)
}

/// Any parent of the bounding box of `pattern`'s live cells, padded with `pad` dead ones,
/// whatever happens further out. If there is none, the pattern is a Garden of Eden.
pub fn eden(pattern: &Picture, pad: usize) -> Result<Model> {
    reversal(pattern, 1, Edge::Free, pad)
}
