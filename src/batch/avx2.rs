//! The kernels in AVX2. They use no pointers: the only unsafe act is to run them at all.

#![allow(unsafe_code)]

use super::layout::{ELSEWHERE, LANE, Layout, Window};
use super::lookup::{Names, Tiles};
use super::stencil::Stencil;
use crate::table::{Path, Paths};
use bytemuck::cast;
use std::arch::x86_64::*;

/// Proof that the processor has every feature that the kernels enable.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt"))
        .then_some(Self(()))
    }

    pub fn scan(self, layout: &Layout, text: &[u8], boards: &mut [Tiles]) -> usize {
        // Fixed counts let the common layouts keep their windows in registers.
        // SAFETY: `self` proves that the features are there.
        unsafe {
            match (layout.boards, layout.windows.as_slice()) {
                (1, &[one]) => scan::<1>(layout, [one], text, boards),
                (1, &[one, two]) => scan::<1>(layout, [one, two], text, boards),
                (1, windows) => scan::<1>(layout, windows, text, boards),
                (_, windows) => scan::<2>(layout, windows, text, boards),
            }
        }
    }

    /// Does whole groups of four boards, and returns how many boards that was.
    pub fn index(self, boards: &[Tiles], names: &Names, indices: &mut [u32]) -> usize {
        // SAFETY: `self` proves that the features are there.
        unsafe { index(boards, names, indices) }
    }

    pub fn spell(self, stencil: &Stencil, paths: &[Path], first_case: u64, out: &mut Vec<u8>) {
        // SAFETY: `self` proves that the features are there.
        unsafe { spell(stencil, paths, first_case, out) }
    }
}

/// For each cell of the blank, the shuffle that leaves it out. With no blank, nothing is left.
const WITHOUT_BLANK: [[u8; LANE]; LANE + 1] = {
    let mut shuffles = [[ELSEWHERE; LANE]; LANE + 1];
    let mut at = 0;
    while at < 9 * 8 {
        let (blank, nth) = (at / 8, at % 8);
        shuffles[blank][nth] = nth as u8 + (nth >= blank) as u8;
        at += 1;
    }
    shuffles
};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn scan<const BOARDS: usize>(
    layout: &Layout,
    windows: impl AsRef<[Window]>,
    text: &[u8],
    boards: &mut [Tiles],
) -> usize {
    let (windows, mark) = (windows.as_ref(), _mm_set1_epi8(layout.blank as i8));
    let powers = cast([0, u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128])]);
    let (cases, _) = boards.as_chunks_mut::<BOARDS>();
    for (count, boards) in cases.iter_mut().enumerate() {
        let (lanes, _) = text[count * layout.len..][..windows.len() * LANE].as_chunks::<LANE>();
        let (mut wrong, mut cells) = (_mm_setzero_si128(), [_mm_setzero_si128(); BOARDS]);
        for (&bytes, window) in lanes.iter().zip(windows) {
            let differences = _mm_xor_si128(cast(bytes), cast(window.expected));
            wrong = _mm_or_si128(wrong, _mm_and_si128(differences, cast(window.fixed)));
            for (cells, &gather) in cells.iter_mut().zip(&window.gather) {
                *cells = _mm_or_si128(*cells, _mm_shuffle_epi8(cast(bytes), cast(gather)));
            }
        }
        for (board, cells) in boards.iter_mut().zip(cells) {
            let blank =
                (_mm_movemask_epi8(_mm_cmpeq_epi8(cells, mark)) as u16).trailing_zeros() as usize;
            let tiles = _mm_shuffle_epi8(cells, cast(WITHOUT_BLANK[blank]));
            let tiles = _mm_sub_epi8(tiles, _mm_set1_epi8(b'1' as i8));
            // Tile t selects 2^t and any other byte selects 0. Eight of those sum to 255 only if
            // each tile is there once.
            let bits = _mm_shuffle_epi8(powers, _mm_adds_epu8(tiles, _mm_set1_epi8(0x78)));
            let sum = _mm_sad_epu8(bits, _mm_setzero_si128());
            wrong = _mm_or_si128(wrong, _mm_xor_si128(sum, _mm_cvtsi32_si128(255)));
            *board = Tiles::new(_mm_cvtsi128_si64(tiles) as u64, blank);
        }
        if _mm_testz_si128(wrong, wrong) == 0 {
            return count;
        }
    }
    cases.len()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn index(boards: &[Tiles], names: &Names, indices: &mut [u32]) -> usize {
    // Negative names compare as smaller than the zeros that a shift brings in.
    let names: __m256i = cast([names.map(|name| name.wrapping_sub(8)); 4]);
    let (fours, _) = boards.as_chunks::<4>();
    for (&boards, indices) in fours.iter().zip(indices.as_chunks_mut::<4>().0) {
        let boards: __m256i = cast(boards);
        let tiles = _mm256_shuffle_epi8(names, _mm256_and_si256(boards, _mm256_set1_epi8(7)));
        // Each byte counts the smaller tiles after it: a digit of the Cantor rank.
        let (mut digits, mut later) = (_mm256_setzero_si256(), tiles);
        for _ in 1..8 {
            later = _mm256_srli_epi64::<8>(later);
            digits = _mm256_sub_epi8(digits, _mm256_cmpgt_epi8(tiles, later));
        }
        // Two multiply-adds weigh the digits by 7!/2, 6!/2, ... 2!/2.
        let pairs = _mm256_maddubs_epi16(digits, cast([[7u8, 1, 5, 1, 3, 1, 0, 0]; 4]));
        let halves = _mm256_madd_epi16(pairs, cast([[360u16, 12, 1, 0]; 4]));
        let half_rank = _mm256_add_epi32(halves, _mm256_srli_epi64::<32>(halves));
        let blank = _mm256_srli_epi64::<{ Tiles::BLANK_SHIFT }>(boards);
        let block = _mm256_mul_epu32(blank, _mm256_set1_epi32(Paths::BLOCK as i32));
        let inversions = _mm256_sad_epu8(digits, _mm256_setzero_si256());
        let index = _mm256_or_si256(
            _mm256_add_epi32(block, half_rank),
            _mm256_slli_epi32::<31>(inversions),
        );
        let index = _mm256_min_epu32(index, _mm256_set1_epi32(Paths::UNSOLVABLE as i32));
        let packed = _mm256_permutevar8x32_epi32(index, cast([0u32, 2, 4, 6, 0, 0, 0, 0]));
        *indices = cast(_mm256_castsi256_si128(packed));
    }
    fours.len() * 4
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn spell(stencil: &Stencil, paths: &[Path], first_case: u64, out: &mut Vec<u8>) {
    let byte_of_move: [u8; 32] = std::array::from_fn(|nth| 7 - nth as u8 / 4);
    // A code ends up in the low or the high half of four bits.
    let letter_of: [u8; 32] = std::array::from_fn(|bits| stencil.letters[(bits | bits >> 2) & 3]);
    stencil.spell(paths, first_case, out, |codes| {
        let bytes = _mm256_shuffle_epi8(_mm256_set1_epi64x(codes as i64), cast(byte_of_move));
        let bits = _mm256_and_si256(bytes, cast([[0xC0u8, 0x30, 0x0C, 0x03]; 8]));
        let bits = _mm256_or_si256(bits, _mm256_srli_epi16::<4>(bits));
        cast(_mm256_shuffle_epi8(cast(letter_of), _mm256_and_si256(bits, _mm256_set1_epi8(15))))
    });
}
