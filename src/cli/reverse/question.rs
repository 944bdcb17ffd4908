//! Turns the arguments of `reverse`, and the result that it resumes, into a question.

use std::path::Path;

use super::Reverse;
use crate::cli::output::file_stem;
use crate::error::{Error, Result, ensure};
use crate::format::{PatternFile, ReadOptions, text_picture};
use crate::goals::{Likeness, Reversal};
use crate::life::Edge;
use crate::render::json::ResultFile;
use crate::solve::deep::{Ancestry, ancestors};

impl Reverse {
    /// The target's name, and what is asked about it.
    pub(super) fn question(&self) -> Result<(String, Ancestry)> {
        let target = self.read_target()?;
        let (stem, Ancestry { mut reversal, margin, known, .. }) = match (&self.resume, target) {
            (Some(path), target) => {
                let resumed = self.resumed(path, target.as_ref().map(|target| &target.1))?;
                let stem = file_stem(path);
                // So that resuming a default file goes on in that file.
                let stem = stem
                    .strip_prefix("reverse-")
                    .and_then(|stem| stem.strip_suffix("-deepest"))
                    .unwrap_or(&stem);
                (target.map_or(stem.into(), |target| target.0), resumed)
            }
            (None, target) => {
                let (stem, file) = target.ok_or(Error::Invalid("there is no target".into()))?;
                let reversal = self.reversal_of(&file);
                (stem, Ancestry { reversal, steps: None, margin: None, known: Vec::new() })
            }
        };
        let edge = reversal.edge;
        ensure!(
            self.margin.is_none() || matches!(edge, Edge::Plane | Edge::Free),
            "with edge {edge} the board is the file's own size, so --margin does not apply"
        );
        ensure!(
            !self.free_outside || edge == Edge::Plane,
            "--free-outside is for the plane, not for edge {edge}"
        );
        reversal.free_outside |= self.free_outside;
        reversal.likeness = match self.forgive {
            Some(cells) => Likeness::Within(cells as usize),
            None if self.closest => Likeness::Closest,
            None => reversal.likeness,
        };
        let steps = self.steps.or((!self.deepest && self.resume.is_none()).then_some(1));
        let ancestry = Ancestry { reversal, steps, margin: self.margin.or(margin), known };
        // This refuses a bad size or rule, and a torus in --rule that is not the target's.
        let first = steps.unwrap_or(1);
        let _ = self
            .options
            .model
            .apply(ancestry.reversal.model(first, ancestry.widest_margin(first))?, None)?;
        if let Some(path) = &self.resume {
            ancestry.check_known().map_err(|fault| {
                Error::Invalid(format!(
                    "{}: its chain does not suit these options: {fault}",
                    path.display()
                ))
            })?;
        }
        Ok((stem, ancestry))
    }

    fn read_target(&self) -> Result<Option<(String, PatternFile)>> {
        let (width, dither, invert) = (self.width, self.dither, self.invert);
        let reading = ReadOptions { width, dither, invert, ..self.options.model.reading() };
        Ok(match (&self.file, &self.text) {
            (Some(path), _) => Some((file_stem(path), PatternFile::read_with(path, &reading)?)),
            (None, Some(text)) => Some((
                text.clone(),
                PatternFile { picture: text_picture(text)?, rule: None, torus: None },
            )),
            (None, None) => None,
        })
    }

    fn reversal_of(&self, file: &PatternFile) -> Reversal {
        let options = &self.options.model;
        let edge =
            options.edge.or(options.torus(Some(file)).map(|_| Edge::Torus)).unwrap_or_default();
        Reversal {
            rule: options.rule.map(|rule| rule.0).or(file.rule).unwrap_or_default(),
            confined: edge == Edge::Clipped,
            ..Reversal::new(&file.picture, edge, self.free_outside)
        }
    }

    /// The reversal that a result answers, and its ancestors.
    fn resumed(&self, path: &Path, target: Option<&PatternFile>) -> Result<Ancestry> {
        let refusal = |message: &str| Error::Parse {
            file: path.display().to_string(),
            line: None,
            message: message.into(),
        };
        let outcome = ResultFile::read(path)?.check().map_err(|fault| refusal(&fault))?;
        let (mut reversal, margin) = Reversal::of(&outcome.model)
            .ok_or_else(|| refusal("it is not the result of a reversal"))?;
        let best = outcome.best().ok_or_else(|| refusal("it holds no chain to go on from"))?;
        if reversal.likeness == Likeness::Closest {
            reversal.likeness = Likeness::Within(Reversal::differences(best).len());
        }
        let options = &self.options.model;
        if target.is_some_and(|file| file.picture.framed(0) != reversal.target.framed(0)) {
            return Err(refusal("it is a reversal of another target"));
        }
        if options.rule.is_some_and(|rule| rule.0 != reversal.rule)
            || options.edge.is_some_and(|edge| edge != reversal.edge)
        {
            return Err(refusal(&format!(
                "it has rule {} and edge {}, which cannot be changed",
                reversal.rule, reversal.edge
            )));
        }
        // With a free edge the margin is part of what the last frame must be, so it stays.
        let kept = (reversal.edge == Edge::Free).then_some(margin);
        Ok(Ancestry { reversal, steps: None, margin: kept, known: ancestors(best, margin) })
    }
}
