//! Random small models, and their answers by brute force.
//!
//! Nothing here uses the library's simulator or verifier: it restates the documented meanings.

use fastrand::Rng;
use lifeilp::{Condition, Edge, Model, Sum, changed, live};

type Cell = (i32, i32);
/// Live cells, sorted.
type Cells = Vec<Cell>;

/// For a dead and a live centre, which counts give a live cell. Two opposite neighbours in a line
/// (Hensel's `2i`) may be an exception to the count of 2.
#[derive(Debug)]
struct Rule {
    counts: [[bool; 9]; 2],
    line_is_exception: [bool; 2],
}

#[derive(Debug)]
struct Selector {
    weight: i64,
    is_change: bool,
    frame: usize,
    x: (i32, i32),
    y: (i32, i32),
}

#[derive(Debug)]
enum Test {
    Between(Vec<Selector>, i64, i64),
    Either(Box<Test>, Box<Test>),
    Both(Box<Test>, Box<Test>),
    Not(Box<Test>),
}

#[derive(Debug)]
pub struct Case {
    width: i32,
    height: i32,
    steps: usize,
    /// With a shift, `steps` is the period.
    shift: Option<Cell>,
    allow_trivial: bool,
    rule: Rule,
    edge: Edge,
    symmetry: &'static str,
    tests: Vec<Test>,
    /// The terms, and 1 to minimise or -1 to maximise.
    objective: Option<(Vec<Selector>, i64)>,
}

/// The optimum, and frame 0 of every optimal solution, sorted.
pub struct Answer {
    pub objective: Option<i64>,
    pub solutions: Vec<Cells>,
}

fn sorted(cells: impl IntoIterator<Item = Cell>) -> Cells {
    let mut cells: Cells = cells.into_iter().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

impl Rule {
    fn random(rng: &mut Rng, allows_b0: bool) -> Rule {
        let life = [std::array::from_fn(|n| n == 3), std::array::from_fn(|n| n == 2 || n == 3)];
        let mut counts = if rng.u8(..3) == 0 {
            life
        } else {
            [(); 2].map(|()| [(); 9].map(|()| rng.u8(..5) < 2))
        };
        counts[0][0] &= allows_b0;
        // On the plane, B1 lets nothing stay in a box.
        counts[0][1] &= allows_b0 || rng.u8(..8) == 0;
        Rule { counts, line_is_exception: [(); 2].map(|()| rng.u8(..10) == 0) }
    }

    fn name(&self) -> String {
        let conditions = |centre: usize| -> String {
            let condition = |count: usize| match (
                self.counts[centre][count],
                count == 2 && self.line_is_exception[centre],
            ) {
                (true, false) => count.to_string(),
                (true, true) => "2-i".into(),
                (false, true) => "2i".into(),
                (false, false) => String::new(),
            };
            (0..9).map(condition).collect()
        };
        format!("B{}/S{}", conditions(0), conditions(1))
    }

    fn next(&self, at: impl Fn(i32, i32) -> bool) -> bool {
        let centre = usize::from(at(0, 0));
        let count = (0..9).filter(|i| at(i % 3 - 1, i / 3 - 1)).count() - centre;
        let is_line = count == 2 && (at(-1, 0) && at(1, 0) || at(0, -1) && at(0, 1));
        self.counts[centre][count] != (is_line && self.line_is_exception[centre])
    }
}

impl Case {
    pub fn random(seed: u64) -> Case {
        let rng = &mut Rng::with_seed(seed);
        let edge = [Edge::Plane, Edge::Clipped, Edge::Torus, Edge::Free][seed as usize % 4];
        let (width, height) = match edge {
            Edge::Free => rng.choice([(1, 1), (1, 1), (2, 1), (1, 2)]),
            _ => rng.choice([
                (3, 3),
                (3, 3),
                (3, 3),
                (2, 2),
                (4, 2),
                (2, 5),
                (4, 3),
                (3, 4),
                (1, 6),
                (6, 1),
            ]),
        }
        .unwrap();
        let is_periodic = edge != Edge::Free && rng.bool();
        let steps = match (edge, is_periodic) {
            (Edge::Free, _) => 1,
            (_, true) if width * height <= 9 => rng.choice([1, 1, 2, 2, 2, 3, 4, 6]).unwrap(),
            (_, true) => rng.usize(1..=2),
            (_, false) => rng.usize(0..4),
        };
        let moves = rng.u8(..4) < if edge == Edge::Torus { 2 } else { 1 };
        let shift =
            is_periodic.then(|| if moves { (rng.i32(-1..=2), rng.i32(-1..=1)) } else { (0, 0) });
        let symmetries = ["C2", "D2-", "D2|", "D4+", "C4", "D2/", "D2\\", "D4X", "D8"];
        let symmetry = match rng.u8(..4) {
            0 if edge == Edge::Torus || shift.is_none_or(|shift| shift == (0, 0)) => {
                symmetries[rng.usize(..if width == height { 9 } else { 4 })]
            }
            _ => "C1",
        };
        let rule = Rule::random(rng, edge != Edge::Plane);
        let allow_trivial = rng.u8(..4) == 0;
        let (tests, objective) = (Vec::new(), None);
        let mut case = Case {
            width,
            height,
            steps,
            shift,
            allow_trivial,
            rule,
            edge,
            symmetry,
            tests,
            objective,
        };
        let test_count = if is_periodic { rng.usize(..4) / 2 } else { rng.usize(1..4) };
        case.tests = (0..test_count).map(|_| case.random_test(rng, 2)).collect();
        let population =
            vec![Selector { weight: 1, is_change: false, frame: 0, x: (0, width), y: (0, height) }];
        let terms = if rng.bool() { population } else { case.random_sum(rng) };
        case.objective =
            (rng.u8(..4) > 0).then_some((terms, if rng.u8(..3) == 0 { -1 } else { 1 }));
        case
    }

    fn random_sum(&self, rng: &mut Rng) -> Vec<Selector> {
        let terms = 1 + rng.usize(..5) / 3;
        let selector = |_| {
            let mut range = |size| {
                let start = if rng.bool() { 0 } else { rng.i32(0..size) };
                (start, if rng.bool() { size } else { rng.i32(start + 1..=size) })
            };
            let (x, y, frame) = (range(self.width), range(self.height), rng.usize(0..=self.steps));
            let weight = rng.choice([1, 1, 1, 1, -1, 2, -3, 1000]).unwrap();
            Selector { weight, is_change: frame < self.steps && rng.u8(..4) == 0, frame, x, y }
        };
        (0..terms).map(selector).collect()
    }

    fn random_test(&self, rng: &mut Rng, depth: u8) -> Test {
        let part = |rng: &mut Rng| Box::new(self.random_test(rng, depth - 1));
        match if depth == 0 { 9 } else { rng.u8(..9) } {
            0 | 1 => Test::Either(part(rng), part(rng)),
            2 => Test::Both(part(rng), part(rng)),
            3 => Test::Not(part(rng)),
            _ => {
                let (min, max) = rng
                    .choice([(-9, 0), (1, 9999), (2, 9999), (1, 1), (0, 2), (2, 4), (0, 0)])
                    .unwrap();
                Test::Between(self.random_sum(rng), min, max)
            }
        }
    }

    /// Cells times steps.
    pub fn volume(&self) -> usize {
        (self.width * self.height) as usize * self.steps
    }

    pub fn model(&self) -> Model {
        let model = Model::new(self.width as usize, self.height as usize)
            .rule(self.rule.name().parse().unwrap())
            .edge(self.edge)
            .symmetry(self.symmetry.parse().unwrap());
        let mut model = match self.shift {
            Some((dx, dy)) if self.allow_trivial => {
                model.period(self.steps).shift(dx, dy).allow_trivial()
            }
            Some((dx, dy)) => model.period(self.steps).shift(dx, dy),
            None => model.frames(self.steps + 1),
        };
        self.tests.iter().for_each(|test| model.require("", self.condition(test)));
        match &self.objective {
            Some((terms, 1)) => model.minimize(self.sum(terms)),
            Some((terms, _)) => model.maximize(self.sum(terms)),
            None => {}
        }
        model
    }

    fn board(&self, grown: i32) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.width, self.height);
        (-grown..width + grown).flat_map(move |x| (-grown..height + grown).map(move |y| (x, y)))
    }

    fn wrap(&self, (x, y): Cell) -> Cell {
        if self.edge == Edge::Torus {
            (x.rem_euclid(self.width), y.rem_euclid(self.height))
        } else {
            (x, y)
        }
    }

    fn moved(&self, cells: &Cells, (dx, dy): Cell) -> Cells {
        sorted(cells.iter().map(|&(x, y)| self.wrap((x + dx, y + dy))))
    }

    /// All frames, or `None` if one leaves the box.
    fn frames(&self, start: Cells) -> Option<Vec<Cells>> {
        let mut frames = vec![start];
        for frame in 1..=self.steps {
            let is_live = |cell| frames[frame - 1].contains(&self.wrap(cell));
            let lives = |&(x, y): &Cell| self.rule.next(|dx, dy| is_live((x + dx, y + dy)));
            let next: Cells = self.board((self.edge == Edge::Plane).into()).filter(lives).collect();
            let is_inside =
                |&(x, y): &Cell| (0..self.width).contains(&x) && (0..self.height).contains(&y);
            if !(next.iter().all(is_inside) || self.shift.is_some() && frame == self.steps) {
                return None;
            }
            frames.push(next);
        }
        Some(frames)
    }

    fn is_symmetric(&self, cells: &Cells) -> bool {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let generators = match self.symmetry {
            "C1" => "",
            "D4+" => "-|",
            "D4X" => "/\\",
            "D8" => "-/",
            single => &single[single.len() - 1..],
        };
        generators.chars().all(|generator| {
            let image = |&(x, y): &Cell| match generator {
                '2' => (right - x, bottom - y),
                '4' => (right - y, x),
                '-' => (x, bottom - y),
                '|' => (right - x, y),
                '/' => (right - y, bottom - x),
                _ => (y, x),
            };
            sorted(cells.iter().map(image)) == *cells
        })
    }

    fn has_exact_period(&self, frames: &[Cells], shift: Cell) -> bool {
        let period = self.steps;
        let primes: Vec<usize> =
            [2, 3].into_iter().filter(|&prime| period.is_multiple_of(prime)).collect();
        let repeats_early = |&prime: &usize| {
            let is_fraction = |&(x, y): &Cell| {
                self.wrap((x * prime as i32, y * prime as i32)) == self.wrap(shift)
            };
            self.board(2)
                .filter(is_fraction)
                .any(|by| frames[period / prime] == self.moved(&frames[0], by))
        };
        let has_full_period = |cell: Cell| {
            let state = |frame: usize| frames[frame % period].contains(&cell);
            primes
                .iter()
                .all(|prime| (0..period).any(|frame| state(frame) != state(frame + period / prime)))
        };
        !frames[0].is_empty()
            && frames[period] == self.moved(&frames[0], shift)
            && !primes.iter().any(repeats_early)
            && (period == 1 && shift == (0, 0) || frames[1] != frames[0])
            && (self.allow_trivial
                || self.wrap(shift) != (0, 0)
                || self.board(0).any(has_full_period))
    }

    pub fn answer(&self) -> Answer {
        let open: Cells = self.board((self.edge == Edge::Free).into()).collect();
        let mut costed = Vec::new();
        for bits in 0..1 << open.len() {
            let start: Cells = (0..open.len())
                .filter(|index| bits >> index & 1 == 1)
                .map(|index| open[index])
                .collect();
            let Some(frames) =
                Some(start).filter(|start| self.is_symmetric(start)).and_then(|s| self.frames(s))
            else {
                continue;
            };
            if self.shift.is_none_or(|shift| self.has_exact_period(&frames, shift))
                && self.tests.iter().all(|test| holds(test, &frames))
            {
                let cost =
                    self.objective.as_ref().map_or(0, |(terms, sign)| sign * value(terms, &frames));
                costed.push((cost, frames[0].clone()));
            }
        }
        costed.sort();
        let least = costed.first().map(|entry| entry.0);
        Answer {
            objective: self.objective.as_ref().zip(least).map(|((_, sign), cost)| sign * cost),
            solutions: costed
                .into_iter()
                .filter(|entry| Some(entry.0) == least)
                .map(|entry| entry.1)
                .collect(),
        }
    }
}

impl Case {
    fn sum(&self, terms: &[Selector]) -> Sum {
        let term = |term: &Selector| {
            let counted = if term.is_change { changed(term.frame) } else { live(term.frame) };
            // A sum over "everywhere" lets an engine slide the pattern, which must be tested too.
            let stays_in_box = self.edge != Edge::Free
                && (term.frame == 0 && !term.is_change || self.shift.is_none());
            match stays_in_box && (term.x, term.y) == ((0, self.width), (0, self.height)) {
                true => term.weight * counted,
                false => term.weight * counted.within(term.x.0..term.x.1, term.y.0..term.y.1),
            }
        };
        terms.iter().map(term).sum()
    }

    fn condition(&self, test: &Test) -> Condition {
        match test {
            Test::Between(terms, min, max) => {
                self.sum(terms).at_least(*min) & self.sum(terms).at_most(*max)
            }
            Test::Either(a, b) => self.condition(a) | self.condition(b),
            Test::Both(a, b) => self.condition(a) & self.condition(b),
            Test::Not(inner) => !self.condition(inner),
        }
    }
}

fn value(terms: &[Selector], frames: &[Cells]) -> i64 {
    let term = |term: &Selector| {
        let cells = (term.x.0..term.x.1).flat_map(|x| (term.y.0..term.y.1).map(move |y| (x, y)));
        let is_counted = |cell: &Cell| {
            frames[term.frame].contains(cell)
                != (term.is_change && frames[term.frame + 1].contains(cell))
        };
        term.weight * cells.filter(is_counted).count() as i64
    };
    terms.iter().map(term).sum()
}

fn holds(test: &Test, frames: &[Cells]) -> bool {
    match test {
        Test::Between(terms, min, max) => (*min..=*max).contains(&value(terms, frames)),
        Test::Either(a, b) => holds(a, frames) || holds(b, frames),
        Test::Both(a, b) => holds(a, frames) && holds(b, frames),
        Test::Not(inner) => !holds(inner, frames),
    }
}
