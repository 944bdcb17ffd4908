//! Runs HiGHS on a [`Program`], with what good_lp does not offer: incumbents and bounds while it
//! runs, interruption, and files with readable names.

use std::ffi::{CString, c_char, c_int, c_void};
use std::path::Path;

use good_lp::{IntoAffineExpression, SolverModel};
use highs::{HighsModelStatus, HighsSolutionStatus};
use highs_sys::{HighsCallbackDataIn, HighsCallbackDataOut};

use super::program::Program;
use crate::error::{Error, Result};

fn failure(cause: impl std::fmt::Debug) -> Error {
    Error::Internal(format!("HiGHS failed: {cause:?}"))
}

/// What a running solve tells its caller.
pub trait Listener: Sync {
    /// A better solution: one value for each column.
    fn incumbent(&self, columns: &[f64]);
    /// A proven lower bound on the cost.
    fn bound(&self, bound: f64);
    fn should_stop(&self) -> bool;
}

/// How a solve ended.
pub enum Verdict {
    Optimal(Vec<f64>),
    Infeasible,
    Stopped,
}

/// Hands the program to HiGHS. With `maximise`, the objective is the negated cost.
fn load(program: &Program, maximise: bool) -> Result<highs::Model> {
    let mut variables = program.variables.clone();
    if variables.is_empty() {
        // HiGHS takes a model without columns for an error.
        variables.add(good_lp::variable().binary().name("unused"));
    }
    let objective = if maximise { -program.cost.clone() } else { program.cost.clone() };
    let offset = objective.constant();
    let unsolved =
        if maximise { variables.maximise(objective) } else { variables.minimise(objective) };
    let rows = program.constraints.iter().cloned();
    let mut model =
        unsolved.using(good_lp::highs).with_all(rows).try_into_inner().map_err(failure)?;
    model.make_quiet();
    // SAFETY: the pointer is that of a live model.
    unsafe { highs_sys::Highs_changeObjectiveOffset(model.as_mut_ptr(), offset) };
    Ok(model)
}

/// Writes an LP or MPS file, as the extension of `path` says.
pub fn write(program: &Program, maximise: bool, path: &Path) -> Result<()> {
    let mut model = load(program, maximise)?;
    let text = |text: &str| CString::new(text).map_err(failure);
    for (index, (_, definition)) in program.variables.iter_variables_with_def().enumerate() {
        let name = text(definition.get_name())?;
        // SAFETY: the model is live, the index is one of its columns, and HiGHS copies the name.
        unsafe { highs_sys::Highs_passColName(model.as_mut_ptr(), index as _, name.as_ptr()) };
    }
    for (index, constraint) in program.constraints.iter().enumerate() {
        let name = text(constraint.name().unwrap_or_default())?;
        // SAFETY: as above, for a row.
        unsafe { highs_sys::Highs_passRowName(model.as_mut_ptr(), index as _, name.as_ptr()) };
    }
    let file = text(&path.to_string_lossy())?;
    // SAFETY: the model is live and the name is a C string.
    match unsafe { highs_sys::Highs_writeModel(model.as_mut_ptr(), file.as_ptr()) } {
        highs_sys::STATUS_ERROR => {
            Err(Error::io(path)(std::io::Error::other("HiGHS could not write it")))
        }
        _ => Ok(()),
    }
}

unsafe extern "C" fn callback(
    kind: c_int,
    _message: *const c_char,
    output: *const HighsCallbackDataOut,
    input: *mut HighsCallbackDataIn,
    listener: *mut c_void,
) {
    // SAFETY: `solve` registers a pointer to a listener that outlives the solve, and HiGHS passes
    // its own structures, valid during this call.
    let (listener, output, input) =
        unsafe { (*listener.cast::<&dyn Listener>(), &*output, input.as_mut()) };
    if kind == highs_sys::kHighsCallbackMipImprovingSolution {
        // SAFETY: for this kind of call, HiGHS passes a solution of the stated length.
        listener.incumbent(unsafe {
            std::slice::from_raw_parts(output.mip_solution, output.mip_solution_size as usize)
        });
        return;
    }
    if kind == highs_sys::kHighsCallbackMipInterrupt && output.mip_dual_bound.is_finite() {
        listener.bound(output.mip_dual_bound);
    }
    if let Some(input) = input {
        input.user_interrupt = listener.should_stop().into();
    }
}

/// The relaxation is so weak that cuts, rounding and strong branching cost more than they give:
/// what solves these programs is branching with propagation and conflict analysis.
fn tune(model: &mut highs::Model) -> std::result::Result<(), impl std::fmt::Debug + use<>> {
    for method in [
        "mip_heuristic_run_feasibility_jump",
        "mip_heuristic_run_rins",
        "mip_heuristic_run_rens",
        "mip_heuristic_run_root_reduced_cost",
        "mip_allow_restart",
        "mip_allow_cut_separation_at_nodes",
    ] {
        model.try_set_option(method, false)?;
    }
    for (option, value) in [
        ("mip_pscost_minreliable", 0),
        ("mip_pool_soft_limit", 300),
        ("mip_pool_age_limit", 5),
        ("mip_lp_age_limit", 1),
    ] {
        model.try_set_option(option, value)?;
    }
    model.try_set_option("mip_heuristic_effort", 0.0)?;
    // It gains nothing after ours, cannot be interrupted, and has called feasible models infeasible.
    model.try_set_option("presolve", "off")
}

/// Minimises the program's cost. Unless `is_tuned`, HiGHS keeps its own choice of methods.
pub fn solve(
    program: &Program,
    seed: u64,
    is_tuned: bool,
    listener: &dyn Listener,
) -> Result<Verdict> {
    let mut model = load(program, false)?;
    // The default gap would pass a near miss off as optimal.
    model.try_set_option("mip_rel_gap", 0.0).map_err(failure)?;
    model.try_set_option("random_seed", (seed % i32::MAX as u64) as i32).map_err(failure)?;
    model.try_set_option("threads", 1).map_err(failure)?;
    if is_tuned {
        tune(&mut model).map_err(failure)?;
    }
    // SAFETY: the model is live, and `listener` outlives the solve, which alone calls back.
    unsafe {
        let data = std::ptr::from_ref(&listener).cast_mut().cast();
        highs_sys::Highs_setCallback(model.as_mut_ptr(), Some(callback), data);
        for kind in [
            highs_sys::kHighsCallbackSimplexInterrupt,
            highs_sys::kHighsCallbackIpmInterrupt,
            highs_sys::kHighsCallbackMipInterrupt,
            highs_sys::kHighsCallbackMipImprovingSolution,
        ] {
            highs_sys::Highs_startCallback(model.as_mut_ptr(), kind);
        }
    }
    let solved = model.try_solve().map_err(failure)?;
    // Without an incumbent HiGHS would hand over zeros.
    let has_solution = solved.primal_solution_status() == HighsSolutionStatus::Feasible;
    match solved.status() {
        HighsModelStatus::Optimal if has_solution => {
            Ok(Verdict::Optimal(solved.get_solution().columns().to_vec()))
        }
        HighsModelStatus::Infeasible | HighsModelStatus::UnboundedOrInfeasible => {
            Ok(Verdict::Infeasible)
        }
        _ if listener.should_stop() => Ok(Verdict::Stopped),
        status => Err(failure(status)),
    }
}
