//! Cantor's numbering of permutations, in lexicographic order.
//!
//! Both directions keep sixteen 4-bit counters in one word, so each item costs a few instructions.

pub const MOST_ITEMS: usize = 16;

const IDENTITY: u64 = 0xFEDC_BA98_7654_3210;

pub fn factorial(n: usize) -> u64 {
    (1..=n as u64).product()
}

/// Yields the digits of a rank: for each item, how many smaller ones are still to come.
#[derive(Clone, Copy)]
pub struct Digits(u64);

impl Digits {
    /// For the items 0, 1, 2, ...
    pub const FROM_ZERO: Self = Self(IDENTITY);
    /// For the items 1, 2, 3, ...
    pub const FROM_ONE: Self = Self(IDENTITY << 4);

    #[inline]
    pub fn take(&mut self, item: u8) -> u64 {
        let shift = 4 * u32::from(item & 15);
        let digit = self.0 >> shift & 15;
        self.0 = self.0.wrapping_sub(0x1111_1111_1111_1110 << shift);
        digit
    }
}

/// The rank of a permutation of `0..items.len()`.
pub fn rank(items: &[u8]) -> u64 {
    let mut digits = Digits::FROM_ZERO;
    let radices = (1..=items.len() as u64).rev();
    items.iter().zip(radices).fold(0, |rank, (&item, radix)| rank * radix + digits.take(item))
}

/// The permutation of `0..len` with the given rank, which is below `len!`.
pub fn unrank(mut rank: u64, len: usize) -> Vec<u8> {
    let mut items = vec![0; len];
    for (digit, radix) in items.iter_mut().rev().zip(1..) {
        *digit = (rank % radix) as u8;
        rank /= radix;
    }
    let mut unused = IDENTITY;
    for item in &mut items {
        let shift = 4 * u32::from(*item);
        *item = (unused >> shift & 15) as u8;
        let smaller = (1 << shift) - 1;
        unused = unused & smaller | unused >> 4 & !smaller;
    }
    items
}
