//! Asks what the reader would make of some text, were it to come next.

use super::Item;
use super::stages::Stages;
use crate::text::{Case, Lines};

pub struct Trial<'a> {
    /// At rest.
    stages: &'a Stages,
    /// A copy of them, which is kept for as long as it comes back to that rest.
    copy: Option<Stages>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(stages: &'a Stages) -> Self {
        Self { stages, copy: None }
    }

    /// The cases in some whole lines, if they hold nothing else and leave the reader as it was.
    pub fn read(&mut self, text: &[u8]) -> Option<Vec<Case>> {
        let mut copy = self.copy.take().unwrap_or_else(|| self.stages.clone());
        copy.parser.lift_count();
        let mut lines = Lines::of_text(text);
        lines.fill().ok()?;
        while let Some(line) = lines.next() {
            copy.take_line(line);
        }
        let case = |item| if let Item::Case(case) = item { Some(case) } else { None };
        let cases = copy.parser.queue().items.drain(..).map(case).collect::<Option<_>>()?;
        self.copy = Some(Some(copy).filter(|copy| copy.rest() == self.stages.rest())?);
        Some(cases)
    }
}
