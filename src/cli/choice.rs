use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Parses a flag by a list of names, which help and completions then offer.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(|given| {
        choices.iter().find(|&&(name, _)| name == given).expect("clap allows only these names").1
    })
}
