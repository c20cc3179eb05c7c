//! Parsers for the values of flags.

use crate::generate::Solvable;
pub use crate::judge::values::{Named, range, seconds};
use crate::text::names;
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Returns a parser for a flag whose value is the `name` of one of `all`. Help and shell
/// completions then offer those names.
pub fn one_of<T: Clone + Send + Sync>(
    all: &'static [T],
    name: fn(&T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    choices(all.iter().map(name)).map(move |given| {
        let found = names::find("value", &given, all, name);
        found.expect("clap allows only these names")
    })
}

/// Returns a parser that takes these names and their aliases, such as `a*` for `astar`.
pub fn choices(all: impl IntoIterator<Item = &'static str>) -> PossibleValuesParser {
    PossibleValuesParser::new(
        all.into_iter().map(|name| PossibleValue::new(name).aliases(names::aliases(name))),
    )
}

/// Parses a flag whose value is a [`Named`] enum.
pub fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    one_of(T::NAMES, |named| named.0).map(|named| named.1)
}

impl Named for Solvable {
    const NAMES: &[(&str, Self)] = &[("yes", Self::Yes), ("no", Self::No), ("mixed", Self::Mixed)];
}

pub fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a number, 1 or more")
}

/// Parses a number of megabytes, and returns it in bytes. A megabyte is 2^20 bytes, as judges
/// count.
pub fn megabytes(text: &str) -> Result<usize, &'static str> {
    let count = text.parse::<usize>().map_err(|_| "expected a whole number of megabytes")?;
    Ok(count.saturating_mul(1 << 20))
}

/// Returns the parser of `--svg`. It refuses a name that promises another kind of picture.
pub fn svg_path() -> impl TypedValueParser<Value = PathBuf> {
    const OTHERS: [&str; 11] =
        ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf", "eps", "mp4"];
    PathBufValueParser::new().try_map(|path| {
        let extension = path.extension().unwrap_or_default();
        match OTHERS.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
            true => Err("the picture is SVG, so end its name with .svg"),
            false => Ok(path),
        }
    })
}
