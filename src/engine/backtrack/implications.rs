//! What a partly known neighbourhood implies.
//!
//! The ten cells of a step (nine inputs, then the output) are the digits of a base-3 number, its
//! descriptor: 0 for dead, 1 for open, 2 for live. One table then serves any rule.

use crate::life::Rule;

/// The cells of a step.
pub const CELLS: usize = 10;
/// The descriptor of a step of which nothing is known.
pub const ALL_OPEN: u16 = (DESCRIPTORS / 2) as u16;
/// A number that is no descriptor, and so implies nothing in any rule.
pub const INERT: u16 = u16::MAX;
/// The entry of a descriptor that cannot be completed.
pub const CONFLICT: u8 = 0x80;
const DESCRIPTORS: usize = 3usize.pow(CELLS as u32);

/// What is added to a descriptor when its open cell `cell` becomes known.
pub fn change(cell: usize, live: bool) -> u16 {
    let digit = 3u16.pow(cell as u32);
    if live { digit } else { digit.wrapping_neg() }
}

/// For each descriptor: 0 if nothing follows, [`CONFLICT`], or one implication, as
/// `2 * (cell + 1)` plus 1 if the cell must be dead. Setting that cell brings up the next one.
pub struct Implications(pub Box<[u8; 1 << 16]>);

impl Implications {
    pub fn new(rule: &Rule) -> Implications {
        // Bit 2i says that cell i is open and can be live, bit 2i + 1 that it can be dead.
        const CONSISTENT: u32 = 1 << 31;
        const LIVE_BITS: u32 = 0x5_5555;
        let mut options: Vec<u32> = (0..1u16 << CELLS)
            .map(|cells| if rule.next(cells & 511) == (cells >= 512) { CONSISTENT } else { 0 })
            .collect();
        // Each pass turns one binary digit of the index into a ternary one.
        for cell in 0..CELLS {
            let run = 3usize.pow(cell as u32);
            let mut wider = Vec::with_capacity(options.len() / 2 * 3);
            for pair in options.chunks(2 * run) {
                let (dead, live) = pair.split_at(run);
                wider.extend(dead);
                wider.extend(dead.iter().zip(live).map(|(dead, live)| {
                    dead | live | (live >> 31 | dead >> 31 << 1) << (2 * cell)
                }));
                wider.extend(live);
            }
            options = wider;
        }
        let mut table = Box::new([0; 1 << 16]);
        for (entry, options) in table.iter_mut().zip(options) {
            let forced = (options ^ options >> 1) & LIVE_BITS;
            if options == 0 {
                *entry = CONFLICT;
            } else if forced != 0 {
                let bit = forced.ilog2();
                *entry = (bit + 2 + (options >> (bit + 1) & 1)) as u8;
            }
        }
        Implications(table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_agree_with_trying_every_completion() {
        let rule: Rule = "B3/S2-i34q".parse().unwrap();
        let table = Implications::new(&rule).0;
        let valid: Vec<u16> =
            (0..512).map(|cells| cells | u16::from(rule.next(cells)) << 9).collect();
        for descriptor in (0..DESCRIPTORS).step_by(7) {
            let digit = |cell: usize| descriptor / 3usize.pow(cell as u32) % 3;
            let with_digit = |wanted| (0..CELLS).filter(move |&cell| digit(cell) == wanted);
            let mask = |wanted| with_digit(wanted).map(|cell| 1 << cell).sum::<u16>();
            let (known, live) = (!mask(1), mask(2));
            let fitting: Vec<_> = valid.iter().filter(|&&cells| cells & known == live).collect();
            let forced = with_digit(1)
                .rfind(|&cell| fitting.iter().all(|&&cells| (cells ^ fitting[0]) >> cell & 1 == 0));
            let expected = match (fitting.first(), forced) {
                (None, _) => CONFLICT,
                (Some(_), None) => 0,
                (Some(&&cells), Some(cell)) => 2 * (cell as u8 + 1) + (!cells >> cell & 1) as u8,
            };
            assert_eq!(table[descriptor], expected, "{descriptor}");
        }
    }
}
