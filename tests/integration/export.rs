//! Exported files must mean the same to another reader.

use std::ffi::CString;
use std::path::Path;

use lifeilp::Solver;
use rustsat::instances::SatInstance;
use rustsat::solvers::{Solve, SolverResult};

use crate::oracle::Case;
use crate::support::Sandbox;

/// The optimum that a fresh HiGHS finds in the file, or `None` if it is infeasible.
fn optimum_of(path: &Path) -> Option<i64> {
    let mut model = highs::Model::new(highs::ColProblem::new());
    model.make_quiet();
    model.set_option("mip_rel_gap", 0.0);
    let name = CString::new(path.to_str().unwrap()).unwrap();
    // SAFETY: the model is live and the name is a C string.
    let status = unsafe { highs_sys::Highs_readModel(model.as_mut_ptr(), name.as_ptr()) };
    assert_ne!(status, highs_sys::STATUS_ERROR, "{}", std::fs::read_to_string(path).unwrap());
    let solved = model.solve();
    (solved.status() != highs::HighsModelStatus::Infeasible)
        .then(|| solved.objective_value().round() as i64)
}

#[test]
fn exported_files_have_the_optimum_of_brute_force() {
    let sandbox = Sandbox::new();
    let all = (0..).map(|seed| (seed, Case::random(seed)));
    for (seed, case) in all.filter(|(_, case)| case.volume() <= 12).take(40) {
        let (model, answer) = (case.model(), case.answer());
        let expected = (!answer.solutions.is_empty()).then_some(answer.objective.unwrap_or(0));
        let export = |name| {
            Solver::new().presolve(seed % 3 > 0).export(&model, sandbox.path(name)).unwrap();
            sandbox.path(name)
        };
        assert_eq!(optimum_of(&export("model.mps")), expected, "seed {seed}: {case:?}");
        assert_eq!(optimum_of(&export("model.lp")), expected, "seed {seed}: {case:?}");
        let instance: SatInstance = SatInstance::from_dimacs_path(export("model.cnf")).unwrap();
        let mut solver = rustsat_cadical::CaDiCaL::default();
        solver.add_cnf(instance.into_cnf().0).unwrap();
        assert_eq!(solver.solve().unwrap() == SolverResult::Sat, expected.is_some(), "seed {seed}");
    }
}

#[test]
fn without_presolve_the_export_is_the_notebooks_model() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("smallest-mover --n 12 --t 10 --no-presolve --export full.lp").code, 0);
    assert_eq!(sandbox.run("smallest-mover --n 12 --t 10 --export small.lp").code, 0);
    let binaries = |file: &str, letter: &str| {
        let text = sandbox.read(file);
        text.split("\nbin")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .filter(|name| name.starts_with(letter))
            .count()
    };
    assert_eq!(
        ["x_", "a_", "b_", "c_", "d_"].map(|letter| binaries("full.lp", letter)),
        [1440, 1296, 1296, 1296, 1296]
    );
    assert_eq!(binaries("small.lp", "x_"), 231);
    assert!(
        sandbox.read("small.lp").contains("x_3_4_0")
            && sandbox.read("small.lp").contains("c_3_4_0")
    );
    assert!(!sandbox.path("out").exists());
}
