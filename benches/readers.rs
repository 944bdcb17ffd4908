//! Times each reader on an input and on one ten times as large: `cargo bench --bench readers`.

use std::path::Path;
use std::time::Instant;

use lifeilp::{Model, PatternFile};

/// A format's name, and a file of it with so many rows.
type Sample = (&'static str, fn(usize) -> String);

const PATTERNS: [Sample; 6] = [
    ("RLE", |rows| format!("x = 0, y = 0\n{}!", ("2ob".repeat(20) + "$\n").repeat(rows))),
    ("plaintext", |rows| ("OO.".repeat(20) + "\n").repeat(rows)),
    ("0/1 grid", |rows| ("1,1,0,".repeat(20) + "\n").repeat(rows)),
    ("Life 1.05", |rows| lines("#Life 1.05", rows, |y| format!("#P 0 {y}\n{}", "**.".repeat(20)))),
    ("Life 1.06", |rows| {
        lines("#Life 1.06", 8 * rows, |cell| format!("{} {}", cell % 8, cell / 8))
    }),
    ("macrocell", macrocell),
];

const MODELS: [Sample; 2] = [
    ("TOML model", |rows| {
        lines("world = { width = 9, height = 9 }", rows, |row| {
            format!("[[require]]\nmax = \"{row} + 1\"")
        })
    }),
    ("Logic Life Search grid", |rows| "a b 0 1 *\n-a 0 * b 1\n\n".repeat(rows / 10)),
];

fn lines(first: &str, count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(format!("{first}\n"), |text, index| text + &line(index) + "\n")
}

/// A column of leaves, paired level by level.
fn macrocell(leaves: usize) -> String {
    let mut text = lines("[M2]", leaves, |_| "**.**.**$.**.**$".to_string());
    let (mut nodes, mut level) = (1..leaves + 1, 3);
    while nodes.len() > 1 {
        level += 1;
        for north in nodes.clone().step_by(2) {
            let south = if nodes.contains(&(north + 1)) { north + 1 } else { 0 };
            text += &format!("{level} {north} 0 {south} 0\n");
        }
        nodes = nodes.end..nodes.end + nodes.len().div_ceil(2);
    }
    text
}

fn report((name, sample): Sample, read: impl Fn(&Path)) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let [small, large] = [4_000, 40_000].map(|rows| {
        std::fs::write(file.path(), sample(rows)).unwrap();
        let seconds = (0..5).map(|_| {
            let start = Instant::now();
            read(file.path());
            start.elapsed().as_secs_f64()
        });
        seconds.fold(f64::INFINITY, f64::min)
    });
    let megabytes = file.path().metadata().unwrap().len() as f64 / 1e6;
    println!("| {name} | {megabytes:.1} MB | {:.0} ms | {:.1} |", 1e3 * large, large / small);
}

fn main() {
    println!("| Format | Size | Time | Ratio to a tenth of the size |\n|---|---|---|---|");
    for sample in PATTERNS {
        report(sample, |path| drop(PatternFile::read(path).unwrap()));
    }
    for sample in MODELS {
        report(sample, |path| drop(Model::read(path).unwrap()));
    }
}
