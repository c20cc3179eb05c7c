//! Parsers for the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::time::Duration;

/// Parses a flag by a list of names, which help and completions then offer.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(|given| {
        choices.iter().find(|&&(name, _)| name == given).expect("clap allows only these names").1
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 2.5")
}
