//! The kernels work on a block of 128 cases at once, each in a lane of its own.
//!
//! A column holds one byte of every case, such as its first cell. So a rule for one board, written
//! as a plain loop over the lanes, compiles to vector instructions on any processor.

pub const LANES: usize = 128;
/// The kernels take boards of up to this many cells.
pub const MOST_CELLS: usize = 16;

pub type Column = [u8; LANES];

#[inline(always)]
pub fn column<const N: usize>(byte_of: impl Fn(usize) -> u8) -> [u8; N] {
    let mut column = [0; N];
    for (lane, byte) in column.iter_mut().enumerate() {
        *byte = byte_of(lane);
    }
    column
}

/// All ones or all zeros, as a vector's comparison gives.
#[inline(always)]
pub fn mask(is_true: bool) -> u8 {
    u8::from(is_true).wrapping_neg()
}

/// The first lane that is not zero, or the number of lanes.
#[inline(always)]
pub fn first_nonzero(column: &Column) -> usize {
    match column.iter().fold(0, |any, byte| any | byte) {
        0 => LANES,
        _ => column.iter().take_while(|&&byte| byte == 0).count(),
    }
}
