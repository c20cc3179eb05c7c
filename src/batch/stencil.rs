//! Compiles an answer style into a *stencil*: a list of steps that writes one answer quickly.
//!
//! A case's *outcome* is the length of its solution, or the fact that it has none. Fixed text is
//! prepared once for each outcome. `kernel/stencil/mod.rs` has an example.

use crate::kernel::{
    self, BlockSolutions, LetterTable, ListItem, MAX_KERNEL_CELLS, OUTCOMES, Outcomes, Snippet,
    Stencil, Step, Text,
};
use crate::puzzle::{Move, MoveSet, Shape};
use crate::search::Options;
use crate::text::{Alphabet, Format, List, Notation, Piece, Style};

/// The set of all outcomes: every solution length, and unsolvable.
const ALL: Outcomes = (1 << OUTCOMES) - 1;
/// The bit set that selects unsolvable cases, and no solution length.
const UNSOLVABLE: Outcomes = 1 << BlockSolutions::NONE;
/// The maximum length in bytes of an unbroken piece of fixed text in an answer format. A copy is
/// stored for each possible solution length, which is not worthwhile for a longer one.
const MAX_TEXT_LEN: usize = 1000;

/// Compiles `style` into a stencil (the steps that write one answer) for boards of `shape`. Returns
/// `None` if a text, a tile's name or a separator is too long for a stencil.
pub fn stencil(style: &Style, options: &Options, shape: Shape) -> Option<Stencil> {
    let max_shown =
        options.max_moves.unwrap_or(usize::MAX).min(usize::from(BlockSolutions::NONE) - 1);
    let solved: Outcomes = (2 << max_shown) - 1;
    let mut builder = StencilBuilder {
        style,
        options,
        shape,
        steps: Vec::new(),
        texts: vec![Vec::new(); OUTCOMES],
    };
    builder.text(style.gap(), ALL);
    match &style.format {
        Format::Template(template) => {
            let (yes, no) = (template.pieces(), style.unsolvable.pieces());
            // `yes` is the template for solved cases, and `no` for the others. A prefix that they
            // share, such as `Case {case}: `, is compiled once.
            let shared = yes
                .iter()
                .zip(no)
                .take_while(|(yes, no)| yes == no && !yes.needs_solution())
                .count();
            for (pieces, outcomes) in
                [(&yes[..shared], ALL), (&no[shared..], ALL ^ solved), (&yes[shared..], solved)]
            {
                pieces.iter().try_for_each(|piece| builder.piece(piece, outcomes))?;
            }
        }
        Format::Json => builder.json(solved)?,
    }
    builder.text("\n", ALL);
    builder.end_text()?;
    Stencil::new(builder.steps, shape, max_shown as u8)
}

/// Builds a [`Stencil`]: the list of steps that writes one answer, such as "text, case number,
/// text, moves". It merges adjacent pieces of text into as few steps as it can.
struct StencilBuilder<'a> {
    style: &'a Style,
    options: &'a Options,
    shape: Shape,
    steps: Vec<(Step, Outcomes)>,
    /// The pending text: text that has been added, but is not yet in a step. It is indexed by
    /// *outcome*, which is a solution's length, or `BlockSolutions::NONE` for an unsolvable case.
    texts: Vec<Vec<u8>>,
}

impl StencilBuilder<'_> {
    /// Returns each outcome (a solution length, or unsolvable) in the set `outcomes`, with its text
    /// that is not yet in a step.
    fn texts(&mut self, outcomes: Outcomes) -> impl Iterator<Item = (usize, &mut Vec<u8>)> {
        self.texts.iter_mut().enumerate().filter(move |(outcome, _)| outcomes >> outcome & 1 == 1)
    }

    /// Appends `more` to the answer for each outcome (a solution length, or unsolvable) in
    /// `outcomes`.
    fn text(&mut self, more: &str, outcomes: Outcomes) {
        self.texts(outcomes).for_each(|(_, text)| text.extend(more.as_bytes()));
    }

    /// Appends the solution's length, in decimal, to the answer for each length in the set
    /// `outcomes`. Each length has its own text, so no number is formatted while answers are
    /// written.
    fn length(&mut self, outcomes: Outcomes) {
        let mut digits = itoa::Buffer::new();
        self.texts(outcomes).for_each(|(length, text)| text.extend(digits.format(length).bytes()));
    }

    /// Turns the text collected in `texts` into `Step::Text` steps, and clears it. Returns `None`
    /// if any is longer than `MAX_TEXT_LEN`.
    fn end_text(&mut self) -> Option<()> {
        let longest = self.texts.iter().map(Vec::len).max().filter(|&len| len <= MAX_TEXT_LEN)?;
        for nth in 0..longest.div_ceil(Text::MAX_LEN) {
            let part = |outcome: usize| {
                self.texts[outcome].chunks(Text::MAX_LEN).nth(nth).unwrap_or_default()
            };
            self.steps.push((Step::Text(snippets(part)?.into()), ALL));
        }
        self.texts.iter_mut().for_each(Vec::clear);
        Some(())
    }

    /// Adds a step that applies only to cases whose outcome (a solution length, or unsolvable) is
    /// in `outcomes`.
    ///
    /// Pending text is turned into steps first only if one of those outcomes has some. Otherwise it
    /// stays pending and merges with later text. For example, `unsolvable` can wait past the
    /// letters of a solution, and share one step with the final line end.
    fn step(&mut self, step: Step, outcomes: Outcomes) -> Option<()> {
        if self.texts(outcomes).any(|(_, text)| !text.is_empty()) {
            self.end_text()?;
        }
        self.steps.push((step, outcomes));
        Some(())
    }

    /// Adds one piece of a template, such as `{moves}`, to the answer for each outcome (a solution
    /// length, or unsolvable) in `outcomes`. Returns `None` if some text is too long to prepare,
    /// or if no step writes the piece.
    fn piece(&mut self, piece: &Piece, outcomes: Outcomes) -> Option<()> {
        let Self { style, options, .. } = *self;
        let name = |notation: Notation, step: Move| style.move_name(notation, step);
        let letters = |notation| Move::ALL.map(|step| name(notation, step).as_bytes()[0]);
        let step = match piece {
            Piece::Text(_) | Piece::Length | Piece::Cost | Piece::Expanded | Piece::Generated => {
                match piece {
                    Piece::Text(text) => self.text(text, outcomes),
                    // Cases come in blocks only if every move costs 1.
                    Piece::Length | Piece::Cost => self.length(outcomes),
                    // A table answers without a search, so no nodes are expanded or generated.
                    _ => self.text("0", outcomes),
                }
                return Some(());
            }
            Piece::Case => Step::Case,
            Piece::Boards(None) => boards(&style.alphabet, self.shape)?,
            Piece::Boards(Some(_)) | Piece::GoalGrid => return None,
            Piece::List(List::Goal, gap) => Step::Goal(tiles(&style.alphabet, gap)?),
            Piece::List(List::Board, gap) => Step::Start(tiles(&style.alphabet, gap)?),
            Piece::List(List::Tiles, gap) => {
                let list = tiles(&style.alphabet, gap)?;
                Step::Tiles(list.consecutive_base(self.shape), list)
            }
            Piece::List(List::Best, gap) => Step::Best(Box::new(snippets(|set| {
                let best = options.order.sorted(MoveSet(set as u8));
                Vec::from_iter(best.map(|step| name(Notation::Letters, step))).join(gap)
            })?)),
            Piece::List(List::Moves(notation), gap) => match notation {
                Notation::Runs => Step::Runs(letters(*notation), ListItem::new(gap.as_bytes())?),
                _ if gap.is_empty() && style.move_names.are_bytes(*notation) => {
                    Step::Letters(LetterTable::new(letters(*notation)).into())
                }
                _ => Step::Moves(list(|nth| name(*notation, Move::ALL[nth % 4]).into(), gap)?),
            },
        };
        self.step(step, outcomes)
    }

    /// Adds the steps of the JSON format. `solved` has a bit for each solution length that is
    /// within the move limit.
    fn json(&mut self, solved: Outcomes) -> Option<()> {
        let shape = self.shape;
        let numbers = || tiles(&Alphabet::default(), ",");
        self.text(r#"{"case":"#, ALL);
        self.step(Step::Case, ALL)?;
        self.text(r#","board":["#, ALL);
        self.step(Step::Start(numbers()?), ALL)?;
        self.text(r#"],"goal":["#, ALL);
        self.step(Step::Goal(numbers()?), ALL)?;
        self.text(r#"],"status":"unsolvable""#, UNSOLVABLE);
        self.text(r#"],"status":"too-long""#, ALL ^ solved ^ UNSOLVABLE);
        self.text(r#","length":null,"moves":null,"shortest":false"#, ALL ^ solved);
        self.text(r#"],"status":"solved","length":"#, solved);
        self.length(solved);
        self.text(r#","moves":""#, solved);
        self.piece(&Piece::List(List::Moves(Notation::Letters), String::new()), solved)?;
        self.text(r#"","shortest":true"#, solved);
        if shape.rows() != shape.cols() {
            self.text(&format!(r#","size":[{},{}]"#, shape.rows(), shape.cols()), ALL);
        }
        self.text("}", ALL);
        Some(())
    }
}

/// Makes an array of [`Snippet`]s (short texts padded to `WIDTH` bytes) from `text(0)`, `text(1)`
/// and so on. Returns `None` if any text is too long.
fn snippets<T: AsRef<[u8]>, const WIDTH: usize, const COUNT: usize>(
    text: impl Fn(usize) -> T,
) -> Option<[Snippet<WIDTH>; COUNT]> {
    let mut snippets = [Snippet::new(&[])?; COUNT];
    for (nth, snippet) in snippets.iter_mut().enumerate() {
        *snippet = Snippet::new(text(nth).as_ref())?;
    }
    Some(snippets)
}

/// Prepares the items of a list: each `name(index)` followed by the separator `gap`. Returns `None`
/// if any item is too long.
fn list(name: impl Fn(usize) -> String, gap: &str) -> Option<Box<kernel::ListItems>> {
    Some(Box::new(kernel::ListItems { items: snippets(|nth| name(nth) + gap)?, gap: gap.len() }))
}

/// Prepares the items of a list of tiles, with the names that `alphabet` gives them.
fn tiles(alphabet: &Alphabet, gap: &str) -> Option<Box<kernel::ListItems>> {
    list(|tile| alphabet.name(tile as u32), gap)
}

/// Makes the step that draws every board along a solution. Returns `None` unless each tile's name
/// is one byte and a board's text fits one [`Text`], which holds 31 bytes.
fn boards(alphabet: &Alphabet, shape: Shape) -> Option<Step> {
    let mut names = [0; MAX_KERNEL_CELLS];
    for (name, tile) in names.iter_mut().zip(0..shape.cells() as u32) {
        [*name] = alphabet.name(tile).into_bytes().try_into().ok()?;
    }
    let row = vec!["?"; shape.cols()].join(" ") + "\n";
    Some(Step::Boards(
        names,
        Text::new(format!("{}{}\n", row.repeat(shape.rows()), Piece::BOARD_END).as_bytes())?,
    ))
}
