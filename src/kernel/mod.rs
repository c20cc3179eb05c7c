//! The inner loops, which take text to answers a block of cases at a time:
//!
//! | Kernel | From | To |
//! |---|---|---|
//! | `tidy` | Text with uneven spaces | Text in which cases are alike |
//! | `scan`, `layout` | Such text | Boards, a column for each cell |
//! | `places` | Boards | Parity, and Cantor ranks |
//! | `walk`, `paths` | Ranks | Solutions: a step at a time, or ready-made |
//! | `tiles` | Solutions | The tiles that they slide |
//! | `stencil` | Solutions | Text |
//!
//! Each is written once. Five steps that compilers do not vectorise well are methods of
//! [`Kernels`], and have a form in `avx2` beside the one in `portable`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lanes;
mod layout;
mod paths;
mod places;
mod portable;
mod scan;
mod solutions;
mod stencil;
#[cfg(test)]
pub(crate) mod tests;
mod tidy;
mod tiles;
mod walk;

#[cfg(target_arch = "x86_64")]
use avx2::Avx2;
pub(crate) use lanes::{Column, LANES, MOST_CELLS};
pub(crate) use layout::{Layout, Part, Stretch, WINDOW};
pub(crate) use paths::{Paths, Scope};
pub(crate) use places::{Goals, SharedGoal};
pub(crate) use portable::Letters;
pub(crate) use scan::Scan;
pub(crate) use solutions::{Places, Solutions, blank_of};
pub(crate) use stencil::{
    Block, Item, List, OUTCOMES, Outcomes, Scratch, Snippet, Stencil, Step, Text,
};
pub(crate) use tidy::{Cells, SHORT_NAMES, Tidy};
pub(crate) use walk::{Moves, Tables, best_moves};

/// The form in which the kernels run.
#[derive(Clone, Copy, Debug)]
pub enum Kernels {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

/// Calls the function of this name in the form at hand.
macro_rules! in_form {
    ($kernels:ident.$name:ident($($argument:expr),*)) => {
        match $kernels {
            Kernels::Portable => portable::$name($($argument),*),
            #[cfg(target_arch = "x86_64")]
            Kernels::Avx2(avx2) => avx2.$name($($argument),*),
        }
    };
}

impl Kernels {
    /// The best form that this processor runs, unless `EIGHT_PORTABLE` is set.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect().filter(|_| std::env::var_os("EIGHT_PORTABLE").is_none())
        {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Runs a kernel in this form. It is compiled once for each, as far as it is inlined here.
    #[inline(always)]
    pub fn run<T>(self, kernel: impl FnOnce(Self) -> T) -> T {
        match self {
            Self::Portable => kernel(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(
                #[inline(always)]
                || kernel(Self::Avx2(avx2)),
            ),
        }
    }

    #[inline(always)]
    fn transpose(self, text: &[u8], starts: &[u32; LANES], columns: &mut [Column]) {
        in_form!(self.transpose(text, starts, columns))
    }

    #[inline(always)]
    fn bits(self, masks: &[u8; 64]) -> u64 {
        in_form!(self.bits(masks))
    }

    #[inline(always)]
    fn compress(self, bytes: &[u8; 64], kept: u64, out: &mut [u8; 72]) {
        in_form!(self.compress(bytes, kept, out))
    }

    #[inline(always)]
    fn spell(self, moves: u64, letters: &Letters) -> [u8; 32] {
        in_form!(self.spell(moves, letters))
    }
}
