//! Makes layouts from the case that comes next.
//!
//! This knows none of the reader's rules. It guesses which bytes are cells and which do not matter,
//! and keeps a guess only if a copy of the reader bears it out. So one way of learning serves lines,
//! grids, headers, labels, drawings and records, and whatever does not fit is left to the reader.

use super::example::{Example, Spelling};
use super::stretches::stretches;
use crate::kernel::{Cells, Kernels, Layout, Part, Stretch, ends_word};
use crate::puzzle::{Grid, Size};
use crate::text::{Alphabet, Case, MOST_CELLS_BY_DIGIT, Trial};

/// No layout is learnt from a case of more bytes, or with more places where it might end.
const LONGEST_CASE: usize = 1000;
const MOST_ENDS: usize = 64;
const MOST_EMPTY_LINES: usize = 1000;

/// What layouts must have in common to be tried on the same text.
#[derive(Clone, PartialEq, Eq)]
pub struct Family {
    pub spelling: Spelling,
    pub line_end: u8,
    /// A line may go on after a case.
    pub shares_lines: bool,
    pub size: Size,
    /// `None` where each case brings its own.
    pub goal: Option<Grid>,
}

/// The case that some text starts with.
pub struct Sample<'a> {
    case: Case,
    /// Its lines, with an end added if it shares one with the next case.
    text: Vec<u8>,
    /// Then also the text from its start on.
    shared_line: Option<&'a [u8]>,
}

impl<'a> Sample<'a> {
    pub fn of(text: &'a [u8], trial: &mut Trial) -> Option<Self> {
        let text = &text[..text.len().min(LONGEST_CASE)];
        let is_line_end = |&at: &usize| {
            text[at] == b'\n'
                || (text[at] == b'\r' && text.get(at + 1).is_some_and(|&it| it != b'\n'))
        };
        for end in (0..text.len()).filter(is_line_end).take(MOST_ENDS) {
            match trial.read(&text[..=end]).as_deref() {
                Some([case]) => {
                    return Some(Self {
                        case: case.clone(),
                        text: text[..=end].into(),
                        shared_line: None,
                    });
                }
                Some([_, _, ..]) => break,
                _ => {}
            }
        }
        let mut ends = (0..text.len()).filter(|&at| b" \t,".contains(&text[at])).take(MOST_ENDS);
        ends.find_map(|end| {
            let lines = [&text[..end], b"\n"].concat();
            let [case] = trial.read(&lines)?.try_into().ok()?;
            Some(Self { case, text: lines, shared_line: Some(text) })
        })
    }

    /// Those to try, the cheaper first.
    pub fn spellings(&self, alphabet: &Alphabet) -> impl Iterator<Item = Spelling> + use<> {
        let cells = self.case.start.cells().len();
        let has_teens = cells >= MOST_CELLS_BY_DIGIT && !alphabet.has_names();
        let is_long = |name: &String| {
            name.len() > 1 && memchr::memmem::find(&self.text, name.as_bytes()).is_some()
        };
        let blank =
            alphabet.mark(cells).into_iter().chain(["--", "__"]).map(String::from).find(is_long);
        let tiles = alphabet.names().iter().take(cells - 1).map(char::to_string).filter(is_long);
        let names = blank.into_iter().chain(tiles).collect();
        let raw = self.shared_line.is_none().then_some(Spelling::Raw);
        raw.into_iter().chain([Spelling::Tidy(Cells { has_teens, names })])
    }

    /// The layout in which only the start varies, or the goal too.
    pub fn learn(
        &self,
        spelling: &Spelling,
        has_goals: bool,
        alphabet: &Alphabet,
        kernels: Kernels,
        trial: &mut Trial,
    ) -> Option<(Layout, Family)> {
        let respelt = |text: &[u8]| match spelling {
            Spelling::Raw => text.to_vec(),
            Spelling::Tidy(_) => spelling.of(text, kernels).trim_ascii_start().to_vec(),
        };
        let (text, case) = (&respelt(&self.text), &self.case);
        let line_end = *text.last()?;
        // Lines are counted by their last byte, so all must end alike.
        let is_lone_return = |pair: &[u8]| pair[0] == b'\r' && pair[1] != b'\n';
        let is_mixed = match line_end {
            b'\n' => text.windows(2).any(is_lone_return),
            _ => text.contains(&b'\n'),
        };
        if is_mixed {
            return None;
        }

        let name = |tile| respelt(alphabet.name(tile).as_bytes()).pop().unwrap_or(0);
        let names: Vec<u8> = (0..case.start.cells().len() as u32).map(name).collect();
        // The last bytes of the full-width digits.
        let wide = (0..names.len() as u8).map(|tile| 0x90 + tile).collect();
        let mut example =
            Example { trial, case, text, spelling, names: Vec::new(), cells: Vec::new() };
        [names, wide].into_iter().find(|names| {
            example.names.clone_from(names);
            (2..names.len()).all(|at| !names[1..at].contains(&names[at]))
                && example.find_board(alphabet)
        })?;
        let cells = example.names.len();
        if has_goals {
            example.find_board(alphabet).then_some(())?;
            let blanks_meet =
                example.with_blank_in(cells, example.with_blank_in(cells - 1, example.tiles()));
            example.takes(&blanks_meet).then_some(())?;
        }

        let mut parts = parts(&mut example);
        if *spelling != Spelling::Raw {
            ignores_spacing(&mut example).then_some(())?;
            parts.splice(..0, empty_lines(&mut example).filter(|_| line_end == b'\n'));
        }
        if let Some(line) = self.shared_line {
            *parts.last_mut()? = joint(&mut example, *respelt(line).get(text.len() - 1)?)?;
        }
        let (layout, shares_lines) =
            (Layout::new(&parts, &example.names), self.shared_line.is_some());
        let (size, goal) = (case.start.size(), (!has_goals).then(|| case.goal.clone()));
        Some((layout, Family { spelling: spelling.clone(), line_end, shares_lines, size, goal }))
    }
}

fn parts(example: &mut Example) -> Vec<Part> {
    let mut parts: Vec<Part> = example.text.iter().copied().map(Part::Byte).collect();
    example.cells.iter().for_each(|&at| parts[at] = Part::Cell);
    for (place, stretch) in stretches(example).into_iter().rev() {
        parts.splice(place, [Part::Stretch(stretch)]);
    }
    parts
}

/// Whether the case reads the same with a space, and with a tab, wherever tidying drops them.
fn ignores_spacing(example: &mut Example) -> bool {
    [b' ', b'\t'].into_iter().all(|space| {
        let widened = |&byte: &u8| match byte == b' ' || ends_word(byte) {
            true => vec![space, byte, space],
            false => vec![byte],
        };
        let text: Vec<u8> =
            [space].into_iter().chain(example.text.iter().flat_map(widened)).collect();
        example.reads_as(text.strip_suffix(&[space]).unwrap_or(&text), &example.tiles())
    })
}

fn empty_lines(example: &mut Example) -> Option<Part> {
    let are_ignored = example.reads_as(&[b"\n\n", example.text].concat(), &example.tiles());
    are_ignored.then(|| Part::Stretch(Stretch::new(|byte| byte == b'\n', 0, MOST_EMPTY_LINES)))
}

/// What ends a case on a line that it may share: the line's end, or what comes `next` in the sample.
fn joint(example: &mut Example, next: u8) -> Option<Part> {
    let between: &[u8] = if b" ,".contains(&next) { &[next] } else { &[] };
    let [one, other] =
        [example.cells.len() - 1, 0].map(|cell| example.with_blank_in(cell, example.tiles()));
    let text = [example.spelt(&one).trim_ascii_end(), between, &example.spelt(&other)].concat();
    let allows = |byte| byte == b'\n' || between.contains(&byte);
    let are_parted = example.reads_as(&text, &[one, other].concat());
    are_parted.then(|| Part::Stretch(Stretch::new(allows, between.len(), 1)))
}
