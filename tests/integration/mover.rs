//! The notebook's problem, against answers found by brute force.

use lifeilp::{Engine, FateKind, Outcome, Solutions, Solver, Status, goals};

use crate::support::Sandbox;

/// Board, frames, goal, least population and number of optimal starts.
const TABLE: [(usize, usize, usize, Option<i64>, u128); 6] = [
    (12, 8, 7, None, 0),
    (12, 9, 7, Some(5), 6),
    (12, 10, 7, Some(5), 8),
    (12, 11, 7, Some(5), 20),
    (12, 20, 7, Some(4), 2),
    (20, 40, 14, Some(5), 28),
];

fn check_rows(solver: Solver, rows: usize) -> Vec<Outcome> {
    let check = |&(n, frames, goal, least, _): &(usize, usize, usize, Option<i64>, u128)| {
        let outcome = solver.solve(&goals::mover(n, n, frames, 5, goal).unwrap()).unwrap();
        let status = if least.is_some() { Status::Optimal } else { Status::Infeasible };
        assert_eq!(
            (outcome.status(), outcome.objective(), outcome.bound()),
            (status, least, least),
            "t {frames}"
        );
        outcome
    };
    TABLE[..rows].iter().map(check).collect()
}

#[test]
fn auto_and_sat_find_every_optimal_start() {
    for (engine, rows) in [(Engine::Auto, 6), (Engine::Sat, 5)] {
        let outcomes = check_rows(Solver::new().engine(engine).solutions(Solutions::All), rows);
        for (outcome, row) in outcomes.iter().zip(TABLE) {
            assert_eq!((outcome.count(), outcome.solutions().len() as u128), (Some(row.4), row.4));
        }
        let fates = outcomes[2].solutions().iter().map(|solution| solution.fate());
        let mut delays: Vec<_> =
            fates.filter(|fate| fate.kind == FateKind::Spaceship).map(|fate| fate.after).collect();
        delays.sort_unstable();
        assert_eq!(delays, [0, 0, 0, 0, 1, 1, 1, 1]);
    }
}

#[test]
fn the_milp_proves_the_optimum_by_itself() {
    let outcomes = check_rows(Solver::new().engine(Engine::Milp), 3);
    assert!(outcomes[1..].iter().all(|outcome| outcome.engine() == "milp"));
}

#[test]
fn the_main_job_leaves_its_pictures_in_out() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("smallest-mover --n 12 --t 10");
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert!(run.stderr.contains("optimal: 5 live cells"), "{}", run.stderr);
    assert_eq!(run.stdout, sandbox.read("out/smallest-mover-12x12-t10.rle"));
    for (extension, signature) in [("png", &b"\x89PNG"[..]), ("gif", b"GIF89a")] {
        let file = sandbox.path(&format!("out/smallest-mover-12x12-t10.{extension}"));
        assert!(std::fs::read(file).unwrap().starts_with(signature));
    }
}
