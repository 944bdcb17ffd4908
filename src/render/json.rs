//! The result file: an outcome with its model, which can be checked again by itself.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::report;
use crate::error::{Error, Result};
use crate::format::files::read_bytes;
use crate::format::{PatternFile, decoded, to_rle};
use crate::goals::Reversal;
use crate::life::{Fate, FateKind, Grid, Picture, Rule, Stage};
use crate::model::Model;
use crate::solve::{Outcome, Status};
use crate::verify::{Solution, verify_frames};

/// Later releases may add fields, with defaults. Any other change needs a new version and a
/// migration from this one.
const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct SolutionObject {
    frames: Vec<Picture>,
    origin: (i32, i32),
    populations: Vec<usize>,
    rle: String,
    fate: Fate,
    /// In a reversal, the x,y of each cell of the last frame that is not as in the target.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    differences: Vec<(i32, i32)>,
}

impl SolutionObject {
    pub fn new(frames: &[Grid], rule: &Rule, stage: Stage, fate: Fate) -> SolutionObject {
        SolutionObject {
            frames: frames.iter().map(Picture::from).collect(),
            origin: frames[0].origin(),
            populations: frames.iter().map(Grid::population).collect(),
            rle: to_rle(&frames[0], rule, stage),
            fate,
            differences: Vec::new(),
        }
    }

    fn check(&self, model: &Arc<Model>) -> std::result::Result<Solution, String> {
        let (left, top) = self.origin;
        if left.unsigned_abs().max(top.unsigned_abs()) > 1 << 20
            || self.frames.iter().any(Picture::has_open_cells)
        {
            return Err("its frames have open cells or lie far outside the box".into());
        }
        let grid = |frame: &Picture| {
            Grid::from_fn(frame.area().moved(left, top), |x, y| {
                frame.get(x - left, y - top) == Some(true)
            })
        };
        let frames: Vec<_> = self.frames.iter().map(grid).collect();
        let solution = verify_frames(model, &frames).map_err(|rejection| rejection.to_string())?;
        if !frames.iter().map(Grid::population).eq(self.populations.iter().copied()) {
            return Err("its populations are not those of its frames".into());
        }
        let described =
            PatternFile::from_bytes(self.rle.as_bytes(), Path::new("rle"), &Default::default());
        let described = described.ok().map(|file| file.picture.live_cells().at_origin());
        if described != Some(frames[0].cells().at_origin()) {
            return Err("its RLE is not its frame 0".into());
        }
        if self.fate.kind != FateKind::Undecided && self.fate != solution.fate() {
            return Err(format!(
                "its fate is given wrongly; simulation shows: {}",
                solution.fate()
            ));
        }
        if self.differences != Reversal::differences(&solution) {
            return Err("its differences from the target are not the ones given".into());
        }
        Ok(solution)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ResultFile {
    version: u64,
    status: Status,
    objective: Option<i64>,
    bound: Option<i64>,
    complete: bool,
    /// Not believed when read: only checking the certificate shows it.
    #[serde(default)]
    certified: bool,
    #[serde(default)]
    count: Option<u128>,
    engine: String,
    seconds: f64,
    #[serde(default)]
    scope: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    conflict: Vec<String>,
    /// The smaller boxes of a growing search that were proven empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    proven_empty: Vec<(usize, usize)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missing_jobs: Vec<String>,
    solutions: Vec<SolutionObject>,
    model: Model,
}

impl ResultFile {
    pub fn new(outcome: &Outcome) -> ResultFile {
        let object = |found: &Solution| SolutionObject {
            differences: Reversal::differences(found),
            ..SolutionObject::new(found.frames(), found.rule(), found.stage(), found.fate())
        };
        ResultFile {
            version: VERSION,
            status: outcome.status,
            objective: outcome.objective(),
            bound: outcome.bound,
            complete: outcome.complete,
            certified: outcome.certified,
            count: outcome.count,
            engine: outcome.engine.clone(),
            seconds: outcome.elapsed.as_micros() as f64 / 1e6,
            scope: report::scope(&outcome.model),
            conflict: outcome.conflict.clone(),
            proven_empty: outcome.proven_empty.clone(),
            missing_jobs: outcome.missing_jobs.clone(),
            solutions: outcome.solutions.iter().map(object).collect(),
            model: Model::clone(&outcome.model),
        }
    }

    pub fn read(path: &Path) -> Result<ResultFile> {
        let file: ResultFile = read_versioned(path, "result", VERSION)?;
        file.model.validate().map_err(|error| Error::Parse {
            file: path.display().to_string(),
            line: None,
            message: format!("its model is not valid: {error}"),
        })?;
        Ok(file)
    }

    /// Simulates every solution again, and checks that the claims agree with one another.
    /// Simulation cannot check "optimal" or "none exists" themselves.
    pub fn check(self) -> std::result::Result<Outcome, String> {
        let model = Arc::new(self.model);
        let mut solutions = Vec::new();
        let mut known = FxHashSet::default();
        for (number, object) in (1..).zip(&self.solutions) {
            let solution =
                object.check(&model).map_err(|fault| format!("solution {number}: {fault}"))?;
            if solution.objective() != self.objective {
                return Err(format!("solution {number}: its objective is not the one given"));
            }
            if !known.insert(solution.frames().to_vec()) {
                return Err(format!("solution {number} repeats an earlier one"));
            }
            solutions.push(solution);
        }
        let sign = model.objective.as_ref().map_or(1, |objective| objective.sign());
        let claims_agree = match (self.status, self.objective.zip(self.bound)) {
            (Status::Optimal, values) => {
                !solutions.is_empty() && values.is_some_and(|(value, bound)| value == bound)
            }
            (Status::Found, values) => {
                !solutions.is_empty()
                    && values
                        .is_none_or(|(value, bound)| bound.saturating_mul(sign) <= sign * value)
            }
            (Status::Infeasible | Status::Unknown, _) => {
                solutions.is_empty() && self.objective.is_none()
            }
        };
        if !claims_agree || self.count.is_some_and(|count| count < solutions.len() as u128) {
            return Err("the status, bound, count and solutions contradict one another".into());
        }
        Ok(Outcome {
            status: self.status,
            solutions,
            bound: self.bound,
            complete: self.complete,
            count: self.count,
            conflict: self.conflict,
            proven_empty: self.proven_empty,
            elapsed: Duration::try_from_secs_f64(self.seconds).unwrap_or_default(),
            ..Outcome::unknown(model, self.engine)
        })
    }
}

/// One line of JSON.
pub fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data with string keys") + "\n"
}

/// Reads a JSON file of ours, whose `version` must be the one given.
pub fn read_versioned<T: serde::de::DeserializeOwned>(
    path: &Path,
    kind: &str,
    version: u64,
) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    let bytes = read_bytes(path)?;
    let text = decoded(&bytes).map_err(|fault| fault.in_file(path))?;
    let fault = |line, message| Error::Parse { file: path.display().to_string(), line, message };
    let malformed = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        fault(Some(error.line().max(1)), format!("not a lifeilp {kind} file: {cause}"))
    };
    match serde_json::from_str::<Header>(&text).map_err(malformed)?.version {
        found if found == version => serde_json::from_str(&text).map_err(malformed),
        found => Err(fault(
            None,
            format!(
                "this {kind} file has version {found}, and this lifeilp reads version {version}"
            ),
        )),
    }
}
