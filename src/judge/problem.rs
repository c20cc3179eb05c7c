use super::Preset;
use crate::solver::Request;
use crate::text::{Style, Syntax};

/// A judge's problem: how cases are written, what is asked, and how answers are written.
#[derive(Clone, Debug)]
pub struct Problem {
    pub syntax: Syntax,
    pub request: Request,
    pub style: Style,
    pub preset: &'static Preset,
}
