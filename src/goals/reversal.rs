//! Running the game backwards.

use crate::error::{Result, ensure};
use crate::life::{Edge, Picture, Rect, Rule};
use crate::model::{Count, Model, Objective, Sum, Test, mismatched};
use crate::verify::Solution;

pub(crate) const MAX_MARGIN: usize = 1024;

/// Any pattern that turns into `target` after `steps` steps.
///
/// On the plane, all frames lie in the bounding box of the target's live cells grown by `margin`.
/// With a free edge, only that box of the last frame is constrained. A clipped board or a torus
/// has the target's own size, and `margin` plays no part.
pub fn reversal(target: &Picture, steps: usize, edge: Edge, margin: usize) -> Result<Model> {
    Reversal::new(target, edge, false).model(steps, margin)
}

/// Any parent of the bounding box of `pattern`'s live cells, padded with `pad` dead ones,
/// whatever happens further out. If there is none, the pattern is a Garden of Eden.
pub fn eden(pattern: &Picture, pad: usize) -> Result<Model> {
    reversal(pattern, 1, Edge::Free, pad)
}

/// How near the last frame must come to the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// At most this many cells differ.
    Within(usize),
    /// As few as possible differ.
    Closest,
}

/// A reversal before its number of steps and its margin are chosen.
#[derive(Clone, Debug)]
pub(crate) struct Reversal {
    /// What a margin is laid around. In a model, its top-left cell is at margin, margin.
    pub target: Picture,
    pub edge: Edge,
    pub rule: Rule,
    /// As [`Model::confined`].
    pub confined: bool,
    pub likeness: Likeness,
    /// Whether the last frame may have live cells in the margin.
    pub free_outside: bool,
}

impl Reversal {
    /// An exact reversal in Life.
    pub fn new(picture: &Picture, edge: Edge, free_outside: bool) -> Reversal {
        let is_cropped = matches!(edge, Edge::Plane | Edge::Free) && !free_outside;
        let target = if is_cropped { picture.framed(0) } else { picture.clone() };
        Reversal {
            target,
            edge,
            rule: Rule::life(),
            confined: false,
            likeness: Likeness::Within(0),
            free_outside,
        }
    }

    /// The reversal that `model` was made from and its margin, or `None` for any other model.
    pub fn of(model: &Model) -> Option<(Reversal, usize)> {
        let first = model.requirements.first().map(|requirement| &requirement.condition.0);
        let (sum, likeness) = match (&model.objective, first) {
            (Some(Objective::Minimize(sum)), _) if compared_picture(sum).is_some() => {
                (sum, Likeness::Closest)
            }
            (_, Some(Test::Bounded { sum, min: None, max: Some(most) })) => {
                (sum, Likeness::Within(usize::try_from(*most).ok()?))
            }
            _ => return None,
        };
        let picture = compared_picture(sum)?;
        let reversal = Reversal::new(picture, model.edge, picture.area() != model.area());
        let reversal =
            Reversal { rule: model.rule, confined: model.confined, likeness, ..reversal };
        let margin = model.width.checked_sub(reversal.target.width())? / 2;
        let is_same = model.period.is_none()
            && model.exempt.is_empty()
            && (reversal.edge == Edge::Plane || !reversal.free_outside)
            && reversal.area(margin).moved(margin as i32, margin as i32) == model.area()
            && reversal.differing(model.frame_count() - 1, margin) == *sum;
        (is_same && model.frame_count() > 1).then_some((reversal, margin))
    }

    /// The box for a margin, with the target's top-left cell at 0,0.
    pub fn area(&self, margin: usize) -> Rect {
        let has_margin = matches!(self.edge, Edge::Plane | Edge::Free);
        self.target.area().grown(if has_margin { margin as i32 } else { 0 })
    }

    pub fn model(&self, steps: usize, margin: usize) -> Result<Model> {
        ensure!(steps > 0, "a reversal needs at least 1 step");
        ensure!(margin <= MAX_MARGIN, "a margin of {margin} is past the limit of {MAX_MARGIN}");
        ensure!(!self.area(margin).is_empty(), "the target has no cells");
        let mut model = self.world(steps, margin);
        let differing = self.differing(steps, margin);
        match self.likeness {
            Likeness::Within(0) if !self.free_outside => {
                model.require("the last frame is the target", differing.at_most(0));
            }
            Likeness::Within(0) => {
                model.require("the last frame holds the target", differing.at_most(0))
            }
            Likeness::Within(most) => model.require(
                format!("at most {most} of the last frame's cells differ from the target"),
                differing.at_most(most as i64),
            ),
            Likeness::Closest => model.minimize(differing),
        }
        Ok(model)
    }

    /// Whether the model would be within the limits on size.
    pub fn fits(&self, steps: usize, margin: usize) -> bool {
        margin <= MAX_MARGIN && self.world(steps, margin).validate_world().is_ok()
    }

    fn world(&self, steps: usize, margin: usize) -> Model {
        let area = self.area(margin);
        let model = Model::new(area.width(), area.height()).frames(steps.saturating_add(1));
        Model { confined: self.confined, ..model.edge(self.edge).rule(self.rule) }
    }

    fn differing(&self, steps: usize, margin: usize) -> Sum {
        if self.free_outside {
            return mismatched(steps, &self.target, margin as i32, margin as i32);
        }
        mismatched(steps, &Picture::from_fn(self.area(margin), |x, y| self.target.get(x, y)), 0, 0)
    }

    /// The cells where a reversal's last frame is not its target, as the model counts them.
    pub fn differences(solution: &Solution) -> Vec<(i32, i32)> {
        let Some((reversal, margin)) = Reversal::of(solution.model()) else { return Vec::new() };
        let last = &solution.frames()[solution.frames().len() - 1];
        let (compared, shift) =
            (reversal.area(if reversal.free_outside { 0 } else { margin }), margin as i32);
        let differs = |&(x, y): &(i32, i32)| {
            reversal.target.get(x - shift, y - shift) == Some(!last.is_live(x, y))
        };
        compared.moved(shift, shift).cells().filter(differs).collect()
    }
}

fn compared_picture(sum: &Sum) -> Option<&Picture> {
    match &sum.terms.first()?.count {
        Count::Mismatched { picture, .. } => Some(picture),
        _ => None,
    }
}
