//! Writes a model for another solver.

use std::path::Path;

use super::{Engine, Solver};
use crate::engine::Refusal;
use crate::engine::milp::Milp;
use crate::engine::sat::Formula;
use crate::error::{Error, Result};
use crate::format::files::write_atomically;
use crate::model::{Model, Objective};
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Lp,
    Mps,
    Cnf,
}

impl ExportFormat {
    pub fn of(path: &Path) -> Result<ExportFormat> {
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("lp") => Ok(ExportFormat::Lp),
            Some("mps") => Ok(ExportFormat::Mps),
            Some("cnf") => Ok(ExportFormat::Cnf),
            _ => Err(Error::Invalid(format!(
                "{}: an export must end in .lp, .mps or .cnf",
                path.display()
            ))),
        }
    }
}

impl Solver {
    /// Writes the model as an integer program (`.lp`, `.mps`) or as clauses (`.cnf`, which have no
    /// objective). The variable `x_3_4_0` is the cell in column 3 and row 4 of frame 0.
    pub fn export(&self, model: &Model, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = ExportFormat::of(path)?;
        model.validate()?;
        let engine = if format == ExportFormat::Cnf { Engine::Sat } else { Engine::Milp };
        let problem = Solver { engine, ..self.clone() }.lower(model, &|| false)?;
        if format == ExportFormat::Cnf {
            return write_atomically(path, &dimacs(&problem).map_err(Error::io(path))?);
        }
        let milp = Milp::new(&problem, self.settings).map_err(|Refusal(reason)| {
            Error::Invalid(format!("the milp engine cannot take this: {reason}"))
        })?;
        // HiGHS goes by the extension, and writes in place.
        let folder = tempfile::tempdir().map_err(Error::io(std::env::temp_dir()))?;
        let draft = folder.path().join(if format == ExportFormat::Lp {
            "lifeilp.lp"
        } else {
            "lifeilp.mps"
        });
        milp.write(matches!(model.objective, Some(Objective::Maximize(_))), &draft)?;
        write_atomically(path, &std::fs::read(&draft).map_err(Error::io(&draft))?)
    }
}

/// The clauses, after comments that say which cell each variable is.
fn dimacs(problem: &Problem) -> std::io::Result<Vec<u8>> {
    use std::io::Write;
    let mut text = Vec::new();
    for (variable, site) in problem.sites.iter().enumerate().skip(1) {
        writeln!(text, "c {variable} x_{}_{}_{}", site.x, site.y, site.frame)?;
    }
    Formula::encode(problem, &|| false).expect("never told to stop").write_dimacs(&mut text)?;
    Ok(text)
}
