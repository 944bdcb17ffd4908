//! Each goal on the command line, against published answers.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn fate(result: &Value) -> &Value {
    &result["solutions"][0]["fate"]
}

#[test]
fn ships_are_found_with_their_exact_period_and_shift() {
    let sandbox = Sandbox::new();
    for (arguments, period, shift) in [
        ("--size 4x4", 4, [1, 1]),
        ("--size 4x4 --glide", 4, [-1, 1]),
        ("--size 4x4 --glide --engine milp", 4, [1, 1]),
        ("--size 6x5", 4, [2, 0]),
        ("--size 5x6 --glide --engine sat", 4, [0, -2]),
        ("--size 16x5", 3, [0, 1]),
        ("--size 6x6 --rule B3/S2-i34q", 5, [0, 1]),
    ] {
        let result = sandbox.json(
            &format!("spaceship {arguments} --period {period} --shift {},{}", shift[0], shift[1]),
            0,
        );
        assert_eq!(
            *fate(&result),
            json!({"kind": "spaceship", "after": 0, "period": period, "shift": shift})
        );
        assert_eq!(result["solutions"][0]["frames"].as_array().unwrap().len(), period + 1);
    }
    // A glider also repeats after 8 steps, but that is not its period.
    sandbox.json("spaceship --size 5x5 --period 8 --shift 2,2", 3);
}

#[test]
fn oscillators_are_never_empty_still_or_of_a_shorter_period() {
    let sandbox = Sandbox::new();
    for engine in ["auto", "sat", "milp"] {
        assert_eq!(
            sandbox.json(&format!("oscillator --size 4x4 --period 2 --engine {engine}"), 0)["objective"],
            3
        );
    }
    sandbox.json("oscillator --size 5x5 --period 3", 3);
    sandbox.json("oscillator --size 4x4 --period 4", 3);
    let result = sandbox.json("oscillator --size 8x8 --period 5 --symmetry 'D2|'", 0);
    assert_eq!((&result["objective"], &fate(&result)["period"]), (&json!(16), &json!(5)));
}

#[test]
fn the_densest_still_lifes_match_the_published_table() {
    let sandbox = Sandbox::new();
    sandbox.json("still-life --n 1", 3);
    for (n, cells) in (2..).zip([4, 6, 8, 16, 18, 28, 36]) {
        for engine in if n <= 7 { &["auto", "sat", "milp"][..] } else { &["auto", "sat"] } {
            let result = sandbox.json(&format!("still-life --n {n} --engine {engine}"), 0);
            assert_eq!(
                (&result["status"], &result["objective"]),
                (&json!("optimal"), &json!(cells)),
                "{n} {engine}"
            );
        }
    }
}

#[test]
fn a_gap_is_never_passed_off_as_optimal() {
    let run = Sandbox::new().run("still-life --n 8 --engine milp --time-limit 1 --json");
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    assert!(result["status"] != "optimal" || result["objective"] == 36, "{result}");
    assert!(result["bound"].as_i64().is_none_or(|bound| bound >= 36), "{result}");
}

#[test]
fn enumeration_loses_no_placement_and_distinct_counts_classes() {
    let sandbox = Sandbox::new();
    for (n, placements, classes) in [(3, 11, 4), (5, 416, 38)] {
        for (flags, expected) in [("", placements), ("--distinct", classes)] {
            let listed = sandbox
                .json(&format!("still-life --n {n} --objective any --solutions all {flags}"), 0);
            assert_eq!(listed["solutions"].as_array().unwrap().len(), expected);
            assert_eq!(listed["complete"], true);
            assert_eq!(
                sandbox.json(&format!("still-life --n {n} --objective any --count {flags}"), 0)["count"],
                expected
            );
        }
    }
    let some = sandbox.json("still-life --n 5 --objective any --solutions 7", 0);
    assert_eq!(
        (some["solutions"].as_array().unwrap().len(), &some["complete"]),
        (7, &json!(false))
    );
    let blinkers = sandbox.json("torus --size 5x6 --period 2 --solutions all --distinct", 0);
    assert_eq!((&blinkers["objective"], &blinkers["count"]), (&json!(3), &json!(1)));
}

#[test]
fn known_cells_are_honoured() {
    let sandbox = Sandbox::new();
    sandbox.write("hole.txt", "??\n?.\n");
    sandbox.write("corner.txt", "??\n?O\n");
    for engine in ["auto", "sat", "milp", "enumerate"] {
        sandbox.json(&format!("still-life --known hole.txt --engine {engine}"), 3);
        assert_eq!(
            sandbox.json(&format!("still-life --known corner.txt --engine {engine}"), 0)["objective"],
            4
        );
    }
}

#[test]
fn a_wave_travels_round_its_torus() {
    let sandbox = Sandbox::new();
    for engine in ["auto", "sat", "milp"] {
        let result = sandbox.json(
            &format!("torus --size 7x1 --period 1 --shift 1,0 --rule B3/S --engine {engine}"),
            3,
        );
        assert_eq!(result["status"], "infeasible");
        assert_eq!(
            fate(&sandbox.json(&format!("torus --size 8x1 --period 2 --engine {engine}"), 0))["kind"],
            "oscillator"
        );
    }
    let glider = sandbox.json("torus --n 6 --period 4 --shift 1,1", 0);
    assert_eq!((&glider["objective"], &fate(&glider)["kind"]), (&json!(5), &json!("spaceship")));
}

#[test]
fn a_gun_is_completed_and_watched_until_its_ships_are_gone() {
    let sandbox = Sandbox::new();
    // Closing all but the rows and columns of the two blocks keeps this quick.
    let rows: Vec<String> =
        sandbox.read("targets/gosper-blocks-erased.txt").lines().map(String::from).collect();
    let narrowed = |(y, row): (usize, &String)| match y {
        2..=5 => row.clone(),
        _ => row.replace('?', "."),
    };
    sandbox
        .write("holes.txt", rows.iter().enumerate().map(narrowed).collect::<Vec<_>>().join("\n"));
    let result = sandbox.json("gun --period 30 --known holes.txt --objective smallest", 0);
    assert_eq!(*fate(&result), json!({"kind": "gun", "after": 0, "period": 30}));
    assert_eq!(
        result["solutions"][0]["populations"][30],
        result["objective"].as_i64().unwrap() + 5
    );
    for engine in ["sat", "milp", "enumerate"] {
        sandbox.json(&format!("gun --period 2 --size 3x3 --engine {engine}"), 3);
    }
}

#[test]
fn eden_counts_the_published_numbers_of_parents() {
    let sandbox = Sandbox::new();
    for (cells, parents) in [("O", 140), ("OO", 417)] {
        sandbox.write("cells.txt", cells);
        assert_eq!(sandbox.json("eden cells.txt --pad 0 --solutions all", 0)["count"], parents);
    }
    sandbox.json("eden cells.txt --pad 0 --engine milp", 0);
    // Where nothing is born or survives, no live cell has a parent.
    let run = sandbox.run("eden cells.txt --rule B/S");
    assert!(run.code == 3 && run.stderr.contains("a Garden of Eden"), "{run:?}");
}

#[test]
fn a_range_of_sizes_reports_each_empty_box() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("spaceship --size 2..9 --period 4 --shift 1,1", 0);
    assert_eq!(result["proven_empty"], json!([[2, 2], [3, 3]]));
    assert_eq!(result["model"]["width"], 4);
    let run = sandbox.run("oscillator --size 3..=4 --period 3");
    assert!(
        run.code == 3
            && run.stderr.contains("none exists in 3x3")
            && run.stderr.contains("4x4 box"),
        "{run:?}"
    );
}

#[test]
fn an_infeasible_model_names_the_requirements_in_conflict() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "clash.toml",
        r#"version = 1
        world = { width = 5, height = 5, frames = 3 }
        require = [
          { name = "top left", frame = 0, x = "..3", y = "..3", min = 1 },
          { name = "sparse", frame = 0, max = 2 },
          { name = "not crowded", frame = 1, max = 20 },
          { name = "survives", frame = 2, min = 1 },
        ]"#,
    );
    assert_eq!(sandbox.json("solve clash.toml", 3)["conflict"], json!(["sparse", "survives"]));
}
