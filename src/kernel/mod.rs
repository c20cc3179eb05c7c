//! The three inner loops of the fast path for 3x3, in the best form that this processor runs:
//! `scan` lifts boards out of bytes, `index` ranks them, and `spell` writes their answers.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod layout;
mod stencil;
#[cfg(test)]
mod tests;
mod tiles;

use crate::table::Path;
#[cfg(target_arch = "x86_64")]
use avx2::Avx2;
use bytemuck::cast;
pub(crate) use layout::Layout;
pub(crate) use stencil::{Slot, Snippet, Stencil, WIDTH};
pub(crate) use tiles::{Names, Tiles};

/// The boards that one call takes. Their loads are in flight together, which hides cache misses.
pub const CHUNK: usize = 512;

#[derive(Clone, Copy, Debug)]
pub enum Kernels {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Kernels {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// See [`Layout::scan`]. `boards` holds at most the cases of [`Layout::room`].
    pub fn scan(self, layout: &Layout, text: &[u8], boards: &mut [Tiles]) -> usize {
        let done = match self {
            Self::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.scan(layout, text, boards),
        };
        done + layout.scan(&text[done * layout.len..], &mut boards[done * layout.boards..])
    }

    /// See [`Tiles::index`].
    pub fn index(self, boards: &[Tiles], names: &Names, indices: &mut [u32]) {
        let done = match self {
            Self::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.index(boards, names, indices),
        };
        for (board, index) in boards.iter().zip(indices).skip(done) {
            *index = board.index(names);
        }
    }

    /// See [`Stencil::spell`].
    pub fn spell(self, stencil: &Stencil, paths: &[Path], first_case: u64, out: &mut Vec<u8>) {
        match self {
            Self::Portable => {
                let letter = |byte: usize, nth: usize| stencil.letters[byte >> (6 - 2 * nth) & 3];
                let fours: [[u8; 4]; 256] =
                    std::array::from_fn(|byte| std::array::from_fn(|nth| letter(byte, nth)));
                stencil.spell(paths, first_case, out, |body, codes| {
                    let letters = codes.to_be_bytes().map(|byte| fours[usize::from(byte)]);
                    let [letters, moves, text]: [[u64; 4]; 3] =
                        [cast(letters), cast(body.moves), cast(body.text)];
                    cast([0, 1, 2, 3].map(|nth| letters[nth] & moves[nth] | text[nth]))
                });
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.spell(stencil, paths, first_case, out),
        }
    }
}
