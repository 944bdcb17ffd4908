//! One bit for each of 512 candidates.
//!
//! Everything here is inlined, so that it is compiled anew for each instruction set.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub const LANES: usize = 512;
const WORDS: usize = LANES / 64;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lanes([u64; WORDS]);

impl Lanes {
    pub const NONE: Lanes = Lanes([0; WORDS]);

    #[inline(always)]
    pub fn all(value: bool) -> Lanes {
        Lanes([u64::from(value).wrapping_neg(); WORDS])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn flip(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(mut self, other: Lanes) -> Lanes {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )*};
}
lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn not(self) -> Lanes {
        self ^ Lanes::all(true)
    }
}
