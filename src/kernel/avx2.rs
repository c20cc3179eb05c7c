//! The kernels in AVX2. They use no pointers: the only unsafe act is to run them at all.

#![allow(unsafe_code)]

use super::layout::{LANE, Layout, Window};
use super::stencil::Stencil;
use super::tiles::{Names, Tiles};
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

    /// Does whole groups of four boards, up to the first with a mismatch, and returns the cases.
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

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn scan<const BOARDS: usize>(
    layout: &Layout,
    windows: impl AsRef<[Window]>,
    text: &[u8],
    boards: &mut [Tiles],
) -> usize {
    let (windows, cases, zero) = (windows.as_ref(), 4 / BOARDS, _mm256_setzero_si256());
    let twice = |lane: [u8; LANE]| _mm256_broadcastsi128_si256(cast(lane));
    let (fours, _) = boards.as_chunks_mut::<4>();
    for (done, boards) in (0..).step_by(cases).zip(&mut *fours) {
        let text = &text[done * layout.len..][..(cases - 1) * layout.len + windows.len() * LANE];
        let (mut wrong, mut pairs) = (zero, [zero; 2]);
        // Boards 0 and 2 share a vector, as do 1 and 3.
        for (nth, cells) in pairs.iter_mut().enumerate() {
            for (at, window) in (0..).step_by(LANE).zip(windows) {
                let lane = |board: usize| {
                    bytemuck::pod_read_unaligned(&text[board / BOARDS * layout.len + at..][..LANE])
                };
                let bytes = _mm256_set_m128i(lane(nth + 2), lane(nth));
                let differences = _mm256_xor_si256(bytes, twice(window.expected));
                wrong = _mm256_or_si256(wrong, _mm256_and_si256(differences, twice(window.fixed)));
                *cells = _mm256_or_si256(
                    *cells,
                    _mm256_shuffle_epi8(bytes, twice(window.gather[nth % BOARDS])),
                );
            }
        }
        let (early, late) =
            (_mm256_unpacklo_epi64(pairs[0], pairs[1]), _mm256_unpackhi_epi64(pairs[0], pairs[1]));
        let (tiles, unsound) = without_blanks(early, late, layout.blank, layout.one);
        wrong = _mm256_or_si256(wrong, unsound);
        if _mm256_testz_si256(wrong, wrong) == 0 {
            return done;
        }
        *boards = cast(tiles);
    }
    fours.len() * cases
}

/// Makes four [`Tiles`] from their cells 0 to 7 and 1 to 8. The other result is zero if all are
/// boards.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn without_blanks(early: __m256i, late: __m256i, mark: u8, one: u8) -> (__m256i, __m256i) {
    let (zero, ones, mark) =
        (_mm256_setzero_si256(), _mm256_set1_epi8(1), _mm256_set1_epi8(mark as i8));
    let blanks = _mm256_cmpeq_epi8(early, mark);
    let before_blank = _mm256_sub_epi64(_mm256_and_si256(blanks, ones), _mm256_set1_epi64x(1));
    let tiles =
        _mm256_sub_epi8(_mm256_blendv_epi8(late, early, before_blank), _mm256_set1_epi8(one as i8));
    let blank = _mm256_sad_epu8(_mm256_and_si256(before_blank, ones), zero);

    // Tile t selects 2^t, and any other byte 0. Eight of those sum to 255 only if each is there
    // once.
    let powers = cast([[0, u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128])]; 2]);
    let bits = _mm256_shuffle_epi8(powers, _mm256_adds_epu8(tiles, _mm256_set1_epi8(0x78)));
    let not_tiles = _mm256_xor_si256(_mm256_sad_epu8(bits, zero), _mm256_set1_epi64x(255));
    let no_blank = _mm256_cmpeq_epi64(_mm256_or_si256(blanks, _mm256_cmpeq_epi8(late, mark)), zero);
    let tiles = _mm256_or_si256(tiles, _mm256_slli_epi64::<{ Tiles::BLANK_SHIFT }>(blank));
    (tiles, _mm256_or_si256(not_tiles, no_blank))
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn index(boards: &[Tiles], names: &Names, indices: &mut [u32]) -> usize {
    // Negative names compare as smaller than the zeros that a shift brings in.
    let names: __m256i = cast([names.0.map(|name| name.wrapping_sub(8)); 4]);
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
    stencil.spell(paths, first_case, out, |body, codes| {
        let bytes = _mm256_shuffle_epi8(_mm256_set1_epi64x(codes as i64), cast(byte_of_move));
        let bits = _mm256_and_si256(bytes, cast([[0xC0u8, 0x30, 0x0C, 0x03]; 8]));
        let bits = _mm256_or_si256(bits, _mm256_srli_epi16::<4>(bits));
        let letters =
            _mm256_shuffle_epi8(cast(letter_of), _mm256_and_si256(bits, _mm256_set1_epi8(15)));
        cast(_mm256_or_si256(_mm256_and_si256(letters, cast(body.moves)), cast(body.text)))
    });
}
