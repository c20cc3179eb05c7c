//! The one reader: cases from bytes. `docs/input.md` has its rules.
//!
//! The lexer cuts each line into tokens, and one machine takes them, a [`step`] at a time. All that
//! it remembers is its [`State`]. A step sees at most a fixed number of bytes ahead, and waits until
//! those have arrived. So the cases depend on the bytes alone, and not on how they arrive.
//!
//! | Module | Decides |
//! |---|---|
//! | `line`, `prose` | What a line is: cells, labels, prose or a drawing's edge |
//! | `label`, `headings` | What a label, a column's name or a key says, and which board it is for |
//! | `rows`, `frame`, `ahead` | Where a board ends, and `recovery` where the case after a bad one starts |
//! | `json`, `csv`, `record` | Which fields of an object or a table's row hold the case |
//! | `pairing` | Which board is the goal of which |
//! | `diagnosis` | How to word a failure |
//! | `trace` | Which spans of a case may vary, for the fast path |

mod ahead;
mod csv;
mod diagnosis;
mod frame;
mod header;
mod headings;
mod json;
mod label;
mod line;
mod machine;
mod output;
mod pairing;
mod prose;
mod record;
mod recovery;
mod rows;
mod step;
mod table;
mod trace;

use super::lexer::Token;
use super::lines::{Lines, Supply, Unread};
use super::{Case, ParseBoardError, Syntax};
pub use machine::State;
use machine::{Machine, Phase};
pub use output::Item;
pub use rows::MARGIN;
use std::io::{self, Read};
pub use trace::{Filler, Trace};

/// A case with more text is no example.
pub const MAX_EXAMPLE_LEN: usize = 1000;

/// The first of so many cases that one traced step has ended, leaving the machine in the state that
/// the trace began in.
pub struct Example {
    pub trace: Trace,
    pub case: Case,
    pub cases: usize,
    pub state: State,
}

pub struct Reader<'a, R> {
    lines: Lines<R>,
    machine: Machine<'a>,
    tokens: Vec<Token>,
    /// The state in which the trace began, while there is one.
    traced_from: Option<State>,
    example: Option<Example>,
}

/// Takes one step, and returns the input after it, unless the machine has ended or must wait.
fn run<'t>(
    machine: &mut Machine,
    unread: Unread<'t>,
    tokens: &mut Vec<Token>,
) -> Option<Unread<'t>> {
    let step = match (unread.first_line(), unread.stop()) {
        _ if machine.state.phase == Phase::Ended => Ok(None),
        (Some(line), _) => machine.step(line, tokens),
        (None, Supply::Ended) => machine.finish((unread.line - 1).max(1)).map(|()| None),
        (None, Supply::Paused) => machine.pause().map(|()| None),
        (None, _) => Ok(None),
    };
    step.unwrap_or_else(|fault| {
        // The board before a fault is answered, unless it waits for a goal.
        let fault = machine.pause().err().unwrap_or(fault);
        machine.out.items.push_back(Item::Fatal(fault));
        machine.state.phase = Phase::Ended;
        None
    })
}

impl<'a, R: Read> Reader<'a, R> {
    pub fn new(source: R, syntax: &'a Syntax, keep_going: bool) -> Self {
        let machine = Machine::new(syntax, keep_going);
        Self {
            lines: Lines::new(source),
            machine,
            tokens: Vec::new(),
            traced_from: None,
            example: None,
        }
    }

    /// Makes the blocks of a file end elsewhere, to show that this changes nothing.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn in_blocks_of(mut self, len: usize) -> Self {
        self.lines.short_read = len.min(self.lines.short_read);
        self
    }

    /// The next item, if it can be had without waiting for input.
    pub fn ready(&mut self) -> Option<Item> {
        let Self { lines, machine, tokens, .. } = self;
        while machine.out.items.is_empty()
            && lines.advance(|unread| {
                let rest = run(machine, unread, tokens);
                // A step that waits is run again, and would be traced twice.
                let text = rest.map(|rest| &unread.bytes[..unread.bytes.len() - rest.bytes.len()]);
                let trace = &mut machine.trace;
                trace.is_on &= trace.text.len() <= MAX_EXAMPLE_LEN && text.is_some();
                trace.text.extend(text.filter(|_| trace.is_on).unwrap_or_default());
                trace.offset = 0;
                rest
            })
        {}
        if let Some(state) = self.traced_from.take() {
            let (trace, items) = (std::mem::take(&mut machine.trace), &machine.out.items);
            let are_cases = items.iter().all(|item| matches!(item, Item::Case(_)));
            if let (Some(Item::Case(case)), true) =
                (items.front(), are_cases && trace.is_on && state == machine.state)
            {
                self.example =
                    Some(Example { trace, case: case.clone(), cases: items.len(), state });
            }
        }
        machine.out.items.pop_front()
    }

    /// Waits for input after `ready` had nothing. Returns false if there is no more to come.
    pub fn wait(&mut self) -> io::Result<bool> {
        if self.machine.state.phase == Phase::Ended {
            Ok(false)
        } else {
            self.lines.fill().map(|()| true)
        }
    }

    /// The number of cases, once a header has given it.
    pub fn promised(&self) -> Option<u64> {
        self.machine.out.count
    }
}

/// For the fast path.
impl<R: Read> Reader<'_, R> {
    /// The machine's state, unless it has items that come before the unread input.
    pub fn state(&self) -> Option<&State> {
        self.machine.out.items.is_empty().then_some(&self.machine.state)
    }

    pub fn lines(&self) -> &Lines<R> {
        &self.lines
    }

    /// How many more cases there may be.
    pub fn cases_left(&self) -> u64 {
        self.promised().map_or(u64::MAX, |count| count.saturating_sub(self.machine.out.cases))
    }

    /// Traces the next call of `ready`, so that its case may become an example.
    pub fn trace(&mut self) {
        self.traced_from = Some(self.machine.state.clone());
        self.machine.trace = Trace::new(self.machine.out.keep_going);
    }

    pub fn take_example(&mut self) -> Option<Example> {
        self.example.take()
    }

    /// Passes over cases that were read elsewhere, which end at the place that `skip` returns.
    /// Returns the first one's number.
    pub fn pass_over(&mut self, cases: u64, skip: impl FnOnce(Unread) -> Unread) -> u64 {
        self.lines.advance(|unread| Some(skip(unread)));
        self.machine.recent.clear();
        self.machine.out.cases += cases;
        self.machine.out.cases - cases + 1
    }
}

impl<R: Read> Iterator for Reader<'_, R> {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.ready() {
                return Some(Ok(item));
            }
            match self.wait() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// The one case of a text.
pub fn parse_case(text: &str, syntax: &Syntax) -> Result<Case, ParseBoardError> {
    let (mut machine, mut tokens) = (Machine::new(syntax, false), Vec::new());
    let mut unread = Some(Unread::of_text(text.as_bytes()));
    while let Some(rest) = unread.filter(|_| machine.out.cases < 2) {
        unread = run(&mut machine, rest, &mut tokens);
    }
    let mut items = machine.out.items.into_iter().filter(|item| !matches!(item, Item::Note(_)));
    Err(ParseBoardError(match (items.next(), items.next()) {
        (Some(Item::Case(case)), None) => return Ok(case),
        (Some(Item::Fatal(fault)), _) | (_, Some(Item::Fatal(fault))) => fault.cause,
        (None, _) => "found no board".into(),
        _ => "found more than one case".into(),
    }))
}
