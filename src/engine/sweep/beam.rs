//! Drops the states that cannot meet the cutoff, and the least promising beyond the beam's width.

use super::bound::{Bound, SCALE};
use super::key::{Key, bits_for};
use super::states::{BATCH, State, Ways};
use crate::engine::Search;

const BUCKET_BITS: u32 = 10;

pub struct Beam {
    /// For each state, a bound on the cost of its solutions, in fractions of a unit.
    scores: Vec<u32>,
    cost_shift: u32,
    random: fastrand::Rng,
    /// No solution through a state that was dropped for want of room costs less than this.
    pub least_lost: Option<u64>,
}

impl Beam {
    /// The memory needed for each state of the beam's width.
    pub const BYTES: usize = 2 * size_of::<u32>();

    pub fn new(width: usize, cost_shift: u32, seed: u64) -> Option<Beam> {
        let mut scores = Vec::new();
        scores.try_reserve_exact(2 * width).ok()?;
        Some(Beam { scores, cost_shift, random: fastrand::Rng::with_seed(seed), least_lost: None })
    }

    /// Keeps the states after `position` that may end within `allowance`. `None` if told to stop.
    pub fn prune<K: Key, W: Ways>(
        &mut self,
        states: &mut Vec<State<K, W>>,
        (bound, position): (&Bound, usize),
        allowance: u64,
        search: &dyn Search,
    ) -> Option<()> {
        self.scores.clear();
        let mut length = 0;
        let mut sums = [0; BATCH];
        for start in (0..states.len()).step_by(BATCH) {
            let batch = &states[start..states.len().min(start + BATCH)];
            let sums = &mut sums[..batch.len()];
            for (sum, state) in sums.iter_mut().zip(batch) {
                *sum = (state.word >> self.cost_shift) * SCALE;
            }
            for view in bound.views(position) {
                sums.iter_mut()
                    .zip(batch)
                    .for_each(|(sum, state)| *sum += view.remaining(state.key));
            }
            self.scores.resize(length + sums.len(), 0);
            let (states, scores) = (&mut states[..], &mut self.scores[..]);
            for (&sum, index) in sums.iter().zip(start..) {
                states[length] = states[index];
                scores[length] = sum as u32;
                length += usize::from(sum <= allowance * SCALE);
            }
            if search.should_stop() {
                return None;
            }
        }
        states.truncate(length);
        self.scores.truncate(length);
        Some(())
    }

    /// Keeps `width` of the states just pruned. Ties are sampled evenly, which keeps them varied.
    pub fn narrow<K: Key, W: Ways>(&mut self, states: &mut Vec<State<K, W>>, width: usize) {
        if states.len() <= width {
            return;
        }
        let range =
            |(least, greatest): (u32, u32), &score: &u32| (least.min(score), greatest.max(score));
        let (least, greatest) = self.scores.iter().fold((u32::MAX, 0), range);
        let shift = bits_for((greatest - least).into()).saturating_sub(BUCKET_BITS);
        let bucket = |score: u32| ((score - least) >> shift) as usize;
        let mut sizes = [0u32; 1 << BUCKET_BITS];
        self.scores.iter().for_each(|&score| sizes[bucket(score)] += 1);
        let (mut edge, mut room) = (0, width as u32);
        while sizes[edge] <= room {
            room -= sizes[edge];
            edge += 1;
        }

        // A fraction that is rounded down carries no more than `room` times.
        let stride = ((u64::from(room) << 32) / u64::from(sizes[edge])) as u32;
        let (mut phase, mut length) = (self.random.u32(..), 0);
        for (index, &score) in self.scores.iter().enumerate() {
            let is_sampled;
            (phase, is_sampled) = phase.overflowing_add(stride * u32::from(bucket(score) == edge));
            states[length] = states[index];
            length += usize::from((bucket(score) < edge) | is_sampled);
        }
        states.truncate(length);
        let lost = (u64::from(least) + ((edge as u64) << shift)).div_ceil(SCALE);
        self.least_lost = Some(self.least_lost.map_or(lost, |earlier| earlier.min(lost)));
    }
}
