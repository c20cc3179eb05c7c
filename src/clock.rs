//! The clock behind time limits. In a browser it is JavaScript's, since `std` has none there.

#[cfg(not(feature = "browser"))]
pub use std::time::Instant;
#[cfg(feature = "browser")]
pub use web_time::Instant;

/// Where there is none, reading it is a panic.
pub const HAS_CLOCK: bool =
    cfg!(feature = "browser") || !cfg!(all(target_family = "wasm", target_os = "unknown"));
