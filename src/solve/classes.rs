//! When two solutions are the same pattern.

use crate::life::{LiveCells, Stage, Transform};
use crate::verify::Solution;

/// The least image of the solution under translation, rotation, reflection and phase.
pub fn class_of(solution: &Solution) -> LiveCells {
    let model = solution.model();
    let stage = model.stage();
    // A gun's later phases hold part of a ship, so only its own frame 0 names it.
    let phases = model.period.filter(|_| model.emits.is_none()).unwrap_or(1);
    let keeps_the_board = |map: &Transform| {
        !map.swap || model.width == model.height || !matches!(stage, Stage::Torus(_))
    };
    let images = solution.frames()[..phases].iter().flat_map(|frame| {
        let cells = frame.cells();
        Transform::all()
            .filter(keeps_the_board)
            .map(move |map| cells.transformed(map, model.area()))
    });
    let least_translation = |cells: LiveCells| match stage {
        Stage::Torus(_) => {
            cells.iter().map(|(x, y)| cells.moved((-x, -y), stage)).min().unwrap_or_default()
        }
        _ => cells.at_origin(),
    };
    images.map(least_translation).min().unwrap_or_default()
}
