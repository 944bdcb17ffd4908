//! The integers that hold a frontier, and how to pick bits out of them.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

/// A packed frontier. Narrow boards use `u64`, which makes a state a third smaller.
pub trait Key:
    Copy
    + Default
    + Ord
    + From<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn truncate(bits: u128) -> Self;
    fn low(self) -> u64;
    fn high(self) -> u64;

    /// The bits that `mask` selects, packed together in order.
    fn gather(self, mask: Mask) -> usize;
}

impl Key for u64 {
    fn truncate(bits: u128) -> u64 {
        bits as u64
    }

    fn low(self) -> u64 {
        self
    }

    fn high(self) -> u64 {
        0
    }

    #[inline(always)]
    fn gather(self, mask: Mask) -> usize {
        extract(self, mask.low, mask.in_hardware) as usize
    }
}

impl Key for u128 {
    fn truncate(bits: u128) -> u128 {
        bits
    }

    fn low(self) -> u64 {
        self as u64
    }

    fn high(self) -> u64 {
        (self >> 64) as u64
    }

    #[inline(always)]
    fn gather(self, mask: Mask) -> usize {
        let high = extract(self.high(), mask.high, mask.in_hardware);
        (high << mask.low_count) as usize | self.low().gather(mask)
    }
}

/// A choice of a few bits of a key, few enough to index a table.
#[derive(Clone, Copy, Debug)]
pub struct Mask {
    low: u64,
    high: u64,
    low_count: u32,
    in_hardware: bool,
}

impl Mask {
    pub fn new(bits: u128) -> Mask {
        #[cfg(target_arch = "x86_64")]
        let in_hardware = is_x86_feature_detected!("bmi2");
        #[cfg(not(target_arch = "x86_64"))]
        let in_hardware = false;
        Mask { low: bits.low(), high: bits.high(), low_count: bits.low().count_ones(), in_hardware }
    }

    pub fn bits(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }
}

/// The lowest `count` bits, for a count below 128.
pub fn low_bits(count: u32) -> u128 {
    (1 << count) - 1
}

/// How many bits it takes to write `value`.
pub fn bits_for(value: u64) -> u32 {
    u64::BITS - value.leading_zeros()
}

#[inline(always)]
fn extract(word: u64, mask: u64, in_hardware: bool) -> u64 {
    if in_hardware {
        // Unlike the intrinsic, assembly inlines into code that is compiled for any x86-64.
        #[cfg(target_arch = "x86_64")]
        {
            let packed;
            // SAFETY: `Mask::new` found BMI2, and the instruction touches only these registers.
            // It is not marked `pure`, so it cannot be moved ahead of the test.
            unsafe {
                std::arch::asm!(
                    "pext {}, {}, {}",
                    lateout(reg) packed,
                    in(reg) word,
                    in(reg) mask,
                    options(nomem, nostack, preserves_flags),
                );
            }
            return packed;
        }
    }
    extract_by_runs(word, mask)
}

/// Moves a run of adjacent bits at a time; a neighbourhood is about three runs.
fn extract_by_runs(word: u64, mut mask: u64) -> u64 {
    let (mut packed, mut filled) = (0, 0);
    while mask != 0 {
        let start = mask.trailing_zeros();
        let rest = mask & mask.wrapping_add(1 << start);
        packed |= (word & (mask ^ rest)) >> start << filled;
        filled += (mask >> start).trailing_ones();
        mask = rest;
    }
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_of_gathering_pick_the_masked_bits() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let key = random.u128(..);
            let runs = (0..4).map(|_| low_bits(random.u32(..6)) << random.u32(..128));
            let bits = runs.fold(0, |all, run| all | run);
            let chosen = (0..128).rev().filter(|bit| bits >> bit & 1 == 1);
            let expected = chosen.fold(0, |packed, bit| packed << 1 | (key >> bit & 1) as usize);
            let mask = Mask::new(bits);
            assert_eq!(key.gather(mask), expected);
            assert_eq!(key.gather(Mask { in_hardware: false, ..mask }), expected);
        }
    }
}
