//! The sweep engine on boards large enough for its beam, bounds and wide keys to play a part.

use std::time::Duration;

use lifeilp::{
    Edge, Engine, Model, Outcome, Picture, Solutions, Solver, Status, Symmetry, changed, goals,
    live,
};

use crate::support::Sandbox;

fn sweep() -> Solver {
    Solver::new().engine(Engine::Sweep)
}

fn count(solver: Solver, model: &Model) -> Option<u128> {
    solver.solutions(Solutions::Count).solve(model).unwrap().count()
}

fn verdict(outcome: &Outcome) -> (Status, Option<i64>) {
    (outcome.status(), outcome.objective())
}

#[test]
fn densest_still_lifes_are_those_of_oeis_a055397() {
    for (side, cells) in (2..).zip([4, 6, 8, 16, 18, 28, 36, 43, 54, 64, 76, 90, 104]) {
        let outcome = sweep().solve(&goals::still_life(side, side)).unwrap();
        assert_eq!(verdict(&outcome), (Status::Optimal, Some(cells)), "side {side}");
    }
}

#[test]
fn auto_sweeps_the_banner_and_proves_its_least_predecessor() {
    let arguments = "reverse targets/reverse-banner.txt --margin 1 --objective smallest";
    let result = Sandbox::new().json(arguments, 0);
    assert_eq!(result["status"], "optimal");
    assert_eq!(result["objective"], 121);
    assert_eq!(result["engine"], "sweep");
}

#[test]
fn parents_are_counted_as_in_oeis_a196447() {
    for (cells, parents) in [("O", 140), ("OO", 417)] {
        let model = goals::eden(&Picture::from_rows(&[cells]).unwrap(), 0).unwrap();
        assert_eq!(count(sweep(), &model), Some(parents));
    }
}

#[test]
fn listing_gives_the_counted_solutions() {
    let model = goals::still_life(9, 9);
    let listed = sweep().solutions(Solutions::All).solve(&model).unwrap();
    assert!(listed.is_complete());
    assert_eq!(listed.solutions().len(), 76);
    assert_eq!(count(sweep(), &model), Some(76));
}

#[test]
fn counts_are_exact_until_they_overflow() {
    assert_eq!(count(sweep(), &Model::new(127, 1)), Some(1 << 127));
    let error = sweep().solutions(Solutions::Count).solve(&Model::new(43, 3)).unwrap_err();
    assert!(error.to_string().contains("too many solutions to count"), "{error}");
}

#[test]
fn ways_that_overflow_but_lead_nowhere_do_not_spoil_a_count() {
    let mut model = Model::new(140, 1);
    model.require("a live end", live(0).at(139, 0));
    model.require("a dead end or no more", !live(0).at(139, 0) | live(0).at_most(1));
    assert_eq!(count(sweep().presolve(false), &model), Some(1));
}

#[test]
fn a_beam_that_runs_out_of_memory_proves_nothing() {
    let solver = sweep().memory(18 << 20);
    let outcome = solver.solve(&goals::still_life(18, 18)).unwrap();
    assert_eq!(outcome.status(), Status::Found);
    assert!(outcome.objective().unwrap() <= 171 && outcome.bound().unwrap() >= 171);

    let mut any = goals::still_life(10, 10);
    any.clear_objective();
    assert_eq!(count(solver, &any), None);
}

#[test]
fn a_time_limit_gives_no_proof() {
    let solver = sweep().time_limit(Duration::from_millis(50));
    let outcome = solver.solve(&goals::still_life(40, 40)).unwrap();
    assert!(matches!(outcome.status(), Status::Found | Status::Unknown));
}

#[test]
fn refusals_give_the_reason() {
    let refusal = |solver: Solver, model: Model| solver.solve(&model).unwrap_err().to_string();
    assert!(refusal(sweep(), goals::still_life(70, 70)).contains("too wide"));
    assert!(refusal(sweep().memory(1 << 20), goals::still_life(9, 200)).contains("memory budget"));
    let mut heavy = goals::still_life(12, 12);
    heavy.maximize(1_000_000 * live(0) + live(0).within(0..1, 0..1));
    assert!(refusal(sweep(), heavy).contains("weights"));
}

#[test]
fn a_frontier_of_over_64_bits_is_exact() {
    // The rows tie far cells together, so that the frontier is wide but has few values.
    let mut model = Model::new(70, 70);
    for x in 0..69 {
        model.require("rising", !live(0).at(x, 0) | live(0).at(x + 1, 0));
        model.require("rising", !live(0).at(0, x) | live(0).at(0, x + 1));
    }
    for i in 1..70 {
        model.require("copied", !live(0).at(i, 0) | live(0).at(i, 69));
        model.require("copied", !live(0).at(0, i) | live(0).at(69, i));
    }
    model.require("one end", live(0).at(10, 0) | live(0).at(0, 10));
    model.minimize(live(0));
    assert_eq!(verdict(&sweep().solve(&model).unwrap()), (Status::Optimal, Some(120)));
    assert_eq!(count(sweep(), &model), Some(2));
}

fn random_model(random: &mut fastrand::Rng) -> Model {
    let (width, height) = (random.usize(5..9), random.usize(5..7));
    let rule = ["B3/S23", "B36/S125", "B3/S2-i34q", "B34/S34"][random.usize(..4)].parse().unwrap();
    let edge = [Edge::Plane, Edge::Clipped][random.usize(..2)];
    let mut model = match random.u8(..5) {
        0 => Model::new(width, height).period(1).edge(edge),
        1 => Model::new(width, 4).period(1).edge(Edge::Torus),
        2 => Model::new(width, height).period(2).edge(edge).symmetry(Symmetry::C2),
        3 => Model::new(5, 5).period(2).edge(edge),
        _ => {
            let mut cell = |_| ['O', '.', '.', '?'][random.usize(..4)];
            let rows: Vec<String> =
                (0..height).map(|_| (0..width).map(&mut cell).collect()).collect();
            goals::reversal(&Picture::from_rows(&rows).unwrap(), 1, Edge::Clipped, 0).unwrap()
        }
    }
    .rule(rule);
    let corner = |random: &mut fastrand::Rng| live(0).within(random.i32(0..4).., 1..4);
    if random.bool() {
        model.require("some", corner(random).at_least(3) | changed(0).at_least(6));
    }
    model.minimize(random.i64(-1..=1) * live(0) + random.i64(-2..=2) * corner(random));
    model
}

#[test]
fn optima_and_bounds_agree_with_sat_at_any_budget() {
    let (mut optima, mut beams) = (0, 0);
    for seed in 0..40 {
        let model = random_model(&mut fastrand::Rng::with_seed(seed));
        let expected = Solver::new().engine(Engine::Sat).solve(&model).unwrap();
        assert_eq!(verdict(&sweep().solve(&model).unwrap()), verdict(&expected), "seed {seed}");
        optima += usize::from(expected.status() == Status::Optimal);

        let Ok(tight) = sweep().memory(600_000).solve(&model) else { continue };
        if tight.is_complete() {
            assert_eq!(verdict(&tight), verdict(&expected), "seed {seed}");
        } else if let Some((bound, least)) = tight.bound().zip(expected.objective()) {
            assert!(bound <= least, "seed {seed}");
            beams += 1;
        }
    }
    assert!(optima >= 20 && beams > 0, "{optima} optima, {beams} beams");
}
