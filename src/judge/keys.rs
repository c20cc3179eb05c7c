//! The keys that describe a problem. This is their only definition: the command's flags, problem
//! files and presets all go through it.

use super::ProblemBuilder;
use super::check::Filter;
use super::rules::{Accept, Form, Spacing, System};
use super::values::{
    Named, file_name, goal, named_moves, one_line, parse, parse_tiles, patterns, patterns_text,
    range, range_text, seconds, some_megabytes, text_of, tiles_text, whole_number,
};
use crate::puzzle::{Cost, Size};
use crate::search::{Algorithm, GoalTest, Heuristic};
use crate::text::{Cause, Format, Header, Letters, board_text, parse_board};
use crate::variant::MoveKind;
use std::num::NonZeroU64;

/// One key of a problem file, which is also a flag: `size` is `--size`.
pub struct Key {
    pub name: &'static str,
    pub section: Section,
    pub kind: Kind,
    /// The flag's help. Its first paragraph is the line in `-h`.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub help: &'static str,
    /// Parses a value into a problem.
    pub set: fn(&mut ProblemBuilder, &str) -> Result<(), Cause>,
    /// Returns the value that `set` would parse to give this problem, or `None` if it has none.
    pub get: fn(&ProblemBuilder) -> Option<String>,
}

/// What a key is about. Help has a heading for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// The problem's name and origin.
    About,
    /// The boards, the goal, and what else is needed to read a case.
    Cases,
    /// The rules of a puzzle other than the sliding one.
    Puzzle,
    /// What is asked, and how an answer is written.
    Answers,
    /// How the judge writes its input, and what it promises of it.
    Input,
    /// Which outputs the judge accepts.
    Verdict,
    /// Whose work `{expanded}` and `{generated}` count.
    Counts,
    /// Where a program reads and writes, if not on its standard streams.
    Files,
    /// What a program may use.
    Limits,
    /// How the problem's package is made. Only the commands that use these keys have flags for
    /// them.
    Package,
}

/// The kind of value that a key takes. A string is the value's name in help, such as `RxC`.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only help shows the names"))]
pub enum Kind {
    /// `true` or `false`. The flag takes no value, and means `true`.
    Switch,
    Number(&'static str),
    Text(&'static str),
    /// Any number of texts. `Key::set` and `Key::get` have them one on a line.
    List(&'static str),
    /// One of the names that the function lists.
    Choice(&'static str, fn() -> Vec<&'static str>),
}

impl Key {
    pub fn named(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name == name)
    }
}

/// Every key, in the order in which their values are applied. A key may depend on those before it:
/// `goal` is read with the `size` and the `tiles`, and `accept` overrides what `quick` implies.
pub static KEYS: &[Key] = &[
    Key {
        name: "title",
        section: Section::About,
        kind: Kind::Text("TEXT"),
        help: "The problem's title, for its statement",
        set: |it, text| store(&mut it.title, one_line(text)?),
        get: |it| it.title.clone(),
    },
    Key {
        name: "source",
        section: Section::About,
        kind: Kind::Text("TEXT"),
        help: "Where the problem comes from: an address, or a contest",
        set: |it, text| store(&mut it.source, one_line(text)?),
        get: |it| it.source.clone(),
    },
    Key {
        name: "size",
        section: Section::Cases,
        kind: Kind::Text("RxC"),
        help: "Rows by columns [default: from the input, or 3x3]\n\n\
            One number is the side of a square. With `row`, each board is one row of any length.",
        set: |it, text| {
            it.is_row = text == "row";
            store(&mut it.size, (!it.is_row).then(|| parse::<Size>(text)).transpose()?)
        },
        get: |it| text_of(it.size).or(it.is_row.then(|| "row".into())),
    },
    Key {
        name: "moves",
        section: Section::Puzzle,
        kind: Kind::Text("M"),
        help: "slide, multi, knight, leap:N or swap [default: slide]\n\n\
            With `slide`, the blank changes places with a neighbour. With `multi`, any number of \
            tiles in line with the blank slide at once. With `knight`, the blank changes places with \
            a cell a knight's move away, and with `leap:3` with one up to 3 away in its row or \
            column. With `swap`, any two neighbours change places.",
        set: |it, text| store(&mut it.move_kind, parse::<MoveKind>(text)?),
        get: |it| text_of(it.move_kind),
    },
    Key {
        name: "move",
        section: Section::Puzzle,
        kind: Kind::List("NAME=CELLS"),
        help: "A move of your own, such as A=4321; may be repeated\n\n\
            CELLS is what the move makes of the board 1, 2, ... N. It goes one way only. The order \
            of the moves breaks ties. With --moves, they come after those.",
        set: |it, text| store(&mut it.named_moves, named_moves(text)?),
        get: |it| Some(Vec::from_iter(it.named_moves.iter().map(ToString::to_string)).join("\n")),
    },
    Key {
        name: "repeats",
        section: Section::Puzzle,
        kind: Kind::Switch,
        help: "Tiles may repeat, and there may be several blanks or none",
        set: |it, text| store(&mut it.repeats, text == "true"),
        get: |it| Some(it.repeats.to_string()),
    },
    Key {
        name: "tiles",
        section: Section::Cases,
        kind: Kind::Text("CHARS"),
        help: "Characters that name tiles 1, 2, 3..., such as ABC",
        set: |it, text| {
            // If a preset's mark for the blank is now a tile's name, the tile wins.
            it.blank.take_if(|mark| text.contains(mark.as_str()));
            store(&mut it.tiles, text)
        },
        get: |it| Some(it.tiles.clone()),
    },
    Key {
        name: "blank",
        section: Section::Cases,
        kind: Kind::Text("MARK"),
        help: "Another mark for the blank, such as '#' or -1\n\n\
            These marks are read too: 0 x X b B * . - _\n\n\
            With --repeats and --tiles, the only letter among them is x, and a mark of your own \
            replaces it.",
        set: |it, text| store(&mut it.blank, text.to_owned()),
        get: |it| it.blank.clone(),
    },
    Key {
        name: "goal",
        section: Section::Cases,
        kind: Kind::Text("G"),
        help: "last, first, snail, or a board [default: last]\n\n\
            `last` has the blank after the tiles, and `first` has it before them. `snail` is a \
            spiral. With `input`, each start is followed by its own goal. `farthest` asks for a board \
            as far as possible from the start. In a board, `?` stands for any tile.",
        set: |it, text| {
            let goal = goal(text, it.size, &it.alphabet())?;
            store(&mut it.goal, goal)
        },
        get: |it| it.goal.as_ref().map(|goal| goal.text_in(&it.alphabet())),
    },
    Key {
        name: "start",
        section: Section::Puzzle,
        kind: Kind::Text("BOARD"),
        help: "The start of every case; the input then gives the goals",
        set: |it, text| {
            let start = parse_board(&it.alphabet(), text, it.size).map_err(|error| error.0)?;
            store(&mut it.start, start)
        },
        get: |it| it.start.as_ref().map(|start| board_text(start, &it.alphabet())),
    },
    Key {
        name: "header",
        section: Section::Cases,
        kind: Kind::Choice("H", Header::names),
        help: "What comes before the boards: count, side, size or goal\n\n\
            `count` is the number of cases, given once. `side` is the side of a square, and `size` \
            is rows and columns; these come before each case. `goal` is one goal for all cases. \
            `names` is one line of column names. The default is none.",
        set: |it, text| store(&mut it.header, Header::named(text)?),
        get: |it| text_of(it.header.map(Header::name)),
    },
    Key {
        name: "columns",
        section: Section::Cases,
        kind: Kind::Text("C"),
        help: "The fields of a record that hold the case\n\n\
            Give positions, such as 2 or 2..17, or CSV or JSON names, such as start,goal.",
        set: |it, text| store(&mut it.columns, Some(parse(text)?)),
        get: |it| text_of(it.columns.as_ref()),
    },
    Key {
        name: "format",
        section: Section::Answers,
        kind: Kind::Text("F"),
        help: "moves, length, tiles, boards, json, or a template\n\n\
            The default is moves. A template is text with placeholders, such as \
            'Case {case}: {length}'.\n\n\
            The placeholders are {case}, {length}, {cost}, {goal_grid}, {expanded} and {generated}, \
            and the lists {moves}, {MOVES}, {words}, {Words}, {WORDS}, {runs}, {best}, {tiles}, {board}, \
            {goal} and {boards}. A list takes a separator after a colon, as in {moves:, }. Write \\n, \
            \\t, {{ and }} for a line end, a tab and braces.\n\n\
            A template that shows nothing of the solution, such as YES, asks only whether the board \
            is solvable. That works for sides up to 1000.",
        set: |it, text| {
            it.format = parse(text)?;
            // JSON has one answer on every line, even if a preset's own format does not.
            it.spaced &= it.format != Format::Json;
            Ok(())
        },
        get: |it| Some(it.format.to_string()),
    },
    Key {
        name: "unsolvable",
        section: Section::Answers,
        kind: Kind::Text("T"),
        help: "What to print if there is no solution\n\n\
            The default is `unsolvable`. It may hold {case} and {board}. It is also printed when no \
            solution is within --max-moves.",
        set: |it, text| store(&mut it.unsolvable, Some(parse(text)?)),
        get: |it| text_of(it.unsolvable.as_ref()),
    },
    Key {
        name: "cost",
        section: Section::Answers,
        kind: Kind::Choice("C", || Cost::ALL.iter().map(|cost| cost.name()).collect()),
        help: "What a move costs: 1, or the number of its tile [default: unit]\n\n\
            With `tile`, a solution is the cheapest and not the one with the fewest moves. {cost} \
            in a format prints its total.",
        set: |it, text| store(&mut it.cost, parse::<Cost>(text)?),
        get: |it| Some(it.cost.name().into()),
    },
    Key {
        name: "max-moves",
        section: Section::Answers,
        kind: Kind::Number("N"),
        help: "The longest solution to report",
        set: |it, text| store(&mut it.max_moves, whole_number::<usize>(text)?),
        get: |it| text_of(it.max_moves),
    },
    Key {
        name: "spaced",
        section: Section::Answers,
        kind: Kind::Switch,
        help: "Put an empty line between answers",
        set: |it, text| store(&mut it.spaced, text == "true"),
        get: |it| Some(it.spaced.to_string()),
    },
    Key {
        name: "move-names",
        section: Section::Answers,
        kind: Kind::Text("U,D,L,R"),
        help: "What {moves} calls up, down, left and right, such as N,S,W,E",
        set: |it, text| parse(text).map(|names| it.move_names = names),
        get: |it| Some(it.move_names.to_string()),
    },
    Key {
        name: "order",
        section: Section::Answers,
        kind: Kind::Text("ORDER"),
        help: "Letter order that breaks ties [default: udlr]\n\n\
            Of all shortest solutions, the one that comes first in this order is printed. Use the \
            letters u, d, l and r here, even with --move-names.",
        set: |it, text| parse(text).map(|order| it.order = order),
        get: |it| Some(it.order.to_string()),
    },
    Key {
        name: "letters",
        section: Section::Answers,
        kind: Kind::Choice("WHO", Letters::names),
        help: "Whether letters move the blank or the tile [default: blank]",
        set: |it, text| store(&mut it.letters, Letters::named(text)?),
        get: |it| Some(it.letters.name().into()),
    },
    Key {
        name: "quick",
        section: Section::Answers,
        kind: Kind::Switch,
        help: "Accept a short solution that may not be the shortest\n\n\
            Cases are answered by beam search. All the cases of an input share one --time-limit, \
            which is 1 second by default.",
        set: |it, text| {
            it.quick = text == "true";
            it.rules.accept = if it.quick { Accept::Any } else { it.rules.accept };
            Ok(())
        },
        get: |it| Some(it.quick.to_string()),
    },
    Key {
        name: "layout",
        section: Section::Input,
        kind: Kind::Choice("L", Form::names),
        help: "line, packed, grid, nested... [default: line]\n\n\
            This is how the judge writes a board in its input: `line` is 1 2 3 4 5 6 7 8 x, \
            `packed` is 12345678x, and `grid` has a line for each row.",
        set: |it, text| store(&mut it.rules.form, Form::named(text)?),
        get: |it| Some(it.rules.form.name().into()),
    },
    Key {
        name: "cases-per-run",
        section: Section::Input,
        kind: Kind::Number("N"),
        help: "Maximum cases in one input [default: no limit]",
        set: |it, text| {
            let count: NonZeroU64 = text.parse().map_err(|_| "expected a number, 1 or more")?;
            store(&mut it.promises.max_cases, count.get())
        },
        get: |it| text_of(it.promises.max_cases),
    },
    Key {
        name: "spaced-input",
        section: Section::Input,
        kind: Kind::Switch,
        help: "An empty line comes before each case",
        set: |it, text| store(&mut it.rules.empty_line_before_case, text == "true"),
        get: |it| Some(it.rules.empty_line_before_case.to_string()),
    },
    Key {
        name: "spaced-goal",
        section: Section::Input,
        kind: Kind::Switch,
        help: "An empty line comes between each start and its goal",
        set: |it, text| store(&mut it.rules.empty_line_before_goal, text == "true"),
        get: |it| Some(it.rules.empty_line_before_goal.to_string()),
    },
    Key {
        name: "end-with-zeros",
        section: Section::Input,
        kind: Kind::Switch,
        help: "Zeros come after the last case, in place of a size\n\n\
            A puzzle other than the sliding one needs no size: a line `0` then ends its input.",
        set: |it, text| {
            let is_on = if it.board_rules().is_variant {
                text == "true"
            } else {
                switch_for_sides(it, text)?
            };
            store(&mut it.rules.ends_with_zeros, is_on)
        },
        get: |it| Some(it.rules.ends_with_zeros.to_string()),
    },
    Key {
        name: "sides",
        section: Section::Input,
        kind: Kind::Text("A..B"),
        help: "The sides that a header or a row may have [default: 2..1000]",
        set: |it, text| {
            needs_sides(it)?;
            let (min, max) = range(text)?.into_inner();
            Size::new(min, max).map_err(|_| "a side is 1 to 1000")?;
            store(&mut it.promises.sides, (min, max))
        },
        get: |it| Some(range_text(it.promises.sides)),
    },
    Key {
        name: "odd-side",
        section: Section::Input,
        kind: Kind::Switch,
        help: "A header gives at least one odd side",
        set: |it, text| switch_for_sides(it, text).map(|is_on| it.promises.has_odd_side = is_on),
        get: |it| Some(it.promises.has_odd_side.to_string()),
    },
    Key {
        name: "promise-solvable",
        section: Section::Input,
        kind: Kind::Switch,
        help: "The judge promises that every case is solvable",
        set: |it, text| store(&mut it.promises.always_solvable, text == "true"),
        get: |it| Some(it.promises.always_solvable.to_string()),
    },
    Key {
        name: "promise-distance",
        section: Section::Input,
        kind: Kind::Text("A..B"),
        help: "The judge promises that solvable boards need A to B moves",
        set: |it, text| store(&mut it.promises.distances, range(text)?.into_inner()),
        get: |it| Some(range_text(it.promises.distances)),
    },
    Key {
        name: "promise-tiles",
        section: Section::Input,
        kind: Kind::Text("TILES"),
        help: "The judge promises how many of these tiles a board has\n\n\
            This is for --repeats. With `**AAA`, every board has exactly two blanks and three of A.",
        set: |it, text| {
            let tiles = parse_tiles(&it.alphabet(), text)?;
            store(&mut it.promised_tiles, tiles)
        },
        get: |it| Some(tiles_text(&it.alphabet(), &it.promised_tiles)),
    },
    Key {
        name: "accept",
        section: Section::Verdict,
        kind: Kind::Choice("A", Accept::names),
        help: "any, shortest or exact [default: shortest]\n\n\
            `any` is any solution that reaches the goal. `exact` is only the shortest one that \
            comes first in --order. With --judge, the default is that judge's rule.",
        set: |it, text| store(&mut it.rules.accept, Accept::named(text)?),
        get: |it| Some(it.rules.accept.name().into()),
    },
    Key {
        name: "longest-accepted",
        section: Section::Verdict,
        kind: Kind::Number("N"),
        help: "Reject a solution with more moves than this\n\n\
            Unlike with --max-moves, a board that needs more does not count as unsolvable.",
        set: |it, text| store(&mut it.rules.longest_accepted, whole_number::<usize>(text)?),
        get: |it| text_of(it.rules.longest_accepted),
    },
    Key {
        name: "lenient",
        section: Section::Verdict,
        kind: Kind::Switch,
        help: "Accept a path in any spelling\n\n\
            Moves may be letters (ddr), words (down down right) or runs (D2R), in upper or lower \
            case. Moves and tiles may have any separators. Boards may be in any layout, with any \
            text between them.",
        set: |it, text| {
            it.rules.is_lenient = text == "true";
            // A program that has its own notation seldom keeps to the spacing either.
            it.rules.spacing = if it.rules.is_lenient { Spacing::Free } else { it.rules.spacing };
            Ok(())
        },
        get: |it| Some(it.rules.is_lenient.to_string()),
    },
    Key {
        name: "spacing",
        section: Section::Verdict,
        kind: Kind::Choice("S", Spacing::names),
        help: "Whether extra spaces and empty lines matter [default: strict]\n\n\
            With --judge, the default is that judge's rule.",
        set: |it, text| store(&mut it.rules.spacing, Spacing::named(text)?),
        get: |it| Some(it.rules.spacing.name().into()),
    },
    Key {
        name: "ignore",
        section: Section::Verdict,
        kind: Kind::List("REGEX"),
        help: "Skip output lines that match; may be repeated",
        set: |it, text| store(&mut it.filter.ignored, patterns(text)?),
        get: |it| Some(patterns_text(&it.filter.ignored)),
    },
    Key {
        name: "strip",
        section: Section::Verdict,
        kind: Kind::List("REGEX"),
        help: "Remove matching text, such as a prompt, from each line",
        set: |it, text| store(&mut it.filter.stripped, patterns(text)?),
        get: |it| Some(patterns_text(&it.filter.stripped)),
    },
    Key {
        name: "extract",
        section: Section::Verdict,
        kind: Kind::Text("REGEX"),
        help: "Judge only the first group of each match\n\n\
            Each match gives one line of the output to judge. With 'Path: (.*)', the rest of what \
            the program prints does not matter.",
        set: |it, text| store(&mut it.filter.extracted, Filter::pattern(text)?),
        get: |it| text_of(it.filter.extracted.as_ref()),
    },
    Key {
        name: "algorithm",
        section: Section::Counts,
        kind: Kind::Choice("A", repeatable_algorithms),
        help: "The algorithm that {expanded} and {generated} count\n\n\
            The counts must then be those of `eight solve --algorithm A`. By default, any counts \
            are accepted.",
        set: |it, text| match parse::<Algorithm>(text)? {
            algorithm if repeatable_algorithms().contains(&algorithm.name()) => {
                store(&mut it.algorithm, algorithm)
            }
            _ => Err(format!("{text} has no fixed counts").into()),
        },
        get: |it| text_of(it.algorithm.as_ref().map(Algorithm::name)),
    },
    Key {
        name: "heuristic",
        section: Section::Counts,
        kind: Kind::Choice("H", || Heuristic::ALL.iter().map(Heuristic::name).collect()),
        help: "The heuristic of that algorithm [default: manhattan]",
        set: |it, text| store(&mut it.heuristic, parse::<Heuristic>(text)?),
        get: |it| text_of(it.heuristic.as_ref().map(Heuristic::name)),
    },
    Key {
        name: "goal-test",
        section: Section::Counts,
        kind: Kind::Choice("WHEN", || GoalTest::ALL.iter().map(|test| test.name()).collect()),
        help: "When that algorithm, bfs or dfs, tests for the goal [default: expansion]",
        set: |it, text| store(&mut it.goal_test, parse::<GoalTest>(text)?),
        get: |it| Some(it.goal_test.name().into()),
    },
    Key {
        name: "input-file",
        section: Section::Files,
        kind: Kind::Text("NAME"),
        help: "The program reads this file, in a folder of its own",
        set: |it, text| store(&mut it.input_file, file_name(text)?),
        get: |it| it.input_file.clone(),
    },
    Key {
        name: "output-file",
        section: Section::Files,
        kind: Kind::Text("NAME"),
        help: "The program writes its answer to this file, in a folder of its own",
        set: |it, text| store(&mut it.output_file, file_name(text)?),
        get: |it| it.output_file.clone(),
    },
    Key {
        name: "time-limit",
        section: Section::Limits,
        kind: Kind::Number("SECONDS"),
        help: "The judge's time limit for each run",
        set: |it, text| {
            let time = seconds(text).ok().filter(|time| time.as_millis() > 0);
            store(&mut it.limits.time, time.ok_or("expected a number of seconds, 0.001 or more")?)
        },
        get: |it| text_of(it.limits.time.map(|time| time.as_secs_f64())),
    },
    Key {
        name: "memory-limit",
        section: Section::Limits,
        kind: Kind::Number("MB"),
        help: "The judge's limit on resident memory",
        set: |it, text| store(&mut it.limits.memory, some_megabytes(text)?),
        get: |it| text_of(it.limits.memory.map(|bytes| bytes >> 20)),
    },
    Key {
        name: "stack-limit",
        section: Section::Limits,
        kind: Kind::Number("MB"),
        help: "The judge's limit on the stack [default: the memory limit, or 256]",
        set: |it, text| store(&mut it.limits.stack, some_megabytes(text)?),
        get: |it| text_of(it.limits.stack.map(|bytes| bytes >> 20)),
    },
    Key {
        name: "seed",
        section: Section::Package,
        kind: Kind::Number("S"),
        help: "The seed of the tests",
        set: |it, text| store(&mut it.seed, whole_number::<u64>(text)?),
        get: |it| text_of(it.seed),
    },
    Key {
        name: "for",
        section: Section::Package,
        kind: Kind::Choice("SYSTEM", System::names),
        help: "The judging system",
        set: |it, text| store(&mut it.system, System::named(text)?),
        get: |it| text_of(it.system.map(System::name)),
    },
];

fn store<T>(setting: &mut T, value: impl Into<T>) -> Result<(), Cause> {
    *setting = value.into();
    Ok(())
}

/// Returns the names of the algorithms whose work on a board is the same on every run.
fn repeatable_algorithms() -> Vec<&'static str> {
    let varies = |it: &&Algorithm| matches!(it, Algorithm::Auto | Algorithm::Beam { .. });
    Algorithm::ALL.iter().filter(|it| !varies(it)).map(Algorithm::name).collect()
}

/// Refuses a key that is about the sizes in a header, if the problem's header gives none.
fn needs_sides(problem: &ProblemBuilder) -> Result<(), &'static str> {
    let has_sides = problem.is_row || problem.header.is_some_and(|header| header.sides() > 0);
    has_sides.then_some(()).ok_or("this is for a header with a side or a size")
}

/// Parses a switch that is about the sizes in a header.
fn switch_for_sides(problem: &ProblemBuilder, text: &str) -> Result<bool, Cause> {
    if text == "true" {
        needs_sides(problem)?;
    }
    Ok(text == "true")
}
