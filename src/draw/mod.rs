//! Pictures as SVG. They hold only numbers and the program's own words, so nothing needs escaping.

mod animation;
#[cfg(feature = "cli")]
mod chart;

pub use animation::animation;
#[cfg(feature = "cli")]
pub(crate) use chart::{Series, chart};

const FONT: &str =
    r#"font-family="system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif""#;
