//! Each judge's flags, and what else must be known to make and check its tests.

use crate::text::excerpt;

/// How a judge writes a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `2 3 4 1 5 x 7 6 8`
    Line,
    /// `23415x768`
    Packed,
    /// A line for each row.
    Grid,
    /// A line for each row, with no spaces.
    PackedGrid,
    /// `[[1,2,3],[4,0,5]]`
    Nested,
}

/// Which solutions are right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accept {
    Any,
    Shortest,
    /// Only the first shortest one in the letter order.
    Exact,
}

#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub names: &'static [&'static str],
    /// The problem flags that it stands for.
    pub flags: &'static [&'static str],
    pub form: Form,
    /// `None` is `x` on up to 10 cells, and `0` above.
    pub blank: Option<char>,
    pub empty_line_before_case: bool,
    pub most_cases: Option<u64>,
    pub always_solvable: bool,
    /// The fewest and the most moves that a solvable case needs.
    pub distances: (usize, usize),
    pub accept: Accept,
    pub longest_accepted: Option<usize>,
}

/// What holds when no judge is named.
const PLAIN: Preset = Preset {
    names: &[],
    flags: &[],
    form: Form::Line,
    blank: None,
    empty_line_before_case: false,
    most_cases: None,
    always_solvable: false,
    distances: (0, usize::MAX),
    accept: Accept::Shortest,
    longest_accepted: None,
};
const ONE: Option<u64> = Some(1);
const ANY: Preset = Preset { accept: Accept::Any, ..PLAIN };
const EXACT: Preset = Preset { accept: Accept::Exact, ..PLAIN };
const GRID: Preset = Preset { form: Form::Grid, blank: Some('0'), ..EXACT };
const PACKED: Preset = Preset { form: Form::Packed, ..EXACT };

#[rustfmt::skip]
const PRESETS: &[Preset] = &[
    Preset { names: &["hdu1043", "zoj1217"], flags: &["--size", "3x3"], ..ANY },
    Preset { names: &["poj1077"], flags: &["--size", "3x3"], most_cases: ONE, ..ANY },
    Preset { names: &["acwing179"], flags: &["--size", "3x3"], most_cases: ONE, ..PLAIN },
    Preset {
        names: &["uva652"],
        flags: &["--size", "3x3", "--header", "count", "--spaced"],
        empty_line_before_case: true, ..ANY
    },
    Preset {
        names: &["acwing845"],
        flags: &["--size", "3x3", "--format", "length", "--unsolvable", "-1"],
        most_cases: ONE, ..EXACT
    },
    Preset {
        names: &["luogu1379", "codevs1225"],
        flags: &["--size", "3x3", "--goal", "123804765", "--format", "length", "--unsolvable", "-1"],
        blank: Some('0'), most_cases: ONE, always_solvable: true, ..PACKED
    },
    Preset {
        names: &["hdu3567"],
        flags: &["--size", "3x3", "--header", "count", "--goal", "input", "--order", "dlru",
            "--format", r"Case {case}: {length}\n{moves}", "--unsolvable", "Case {case}: -1"],
        blank: Some('X'), most_cases: Some(200), always_solvable: true, ..PACKED
    },
    Preset {
        names: &["lanqiao"],
        flags: &["--size", "3x3", "--goal", "input", "--format", "length", "--unsolvable", "-1"],
        blank: Some('.'), most_cases: ONE, ..PACKED
    },
    Preset {
        names: &["aizu13b"],
        flags: &["--size", "3x3", "--format", "length", "--unsolvable", "-1"],
        most_cases: ONE, always_solvable: true, ..GRID
    },
    Preset {
        names: &["boj1525"],
        flags: &["--size", "3x3", "--format", "length", "--unsolvable", "-1"],
        most_cases: ONE, ..GRID
    },
    Preset {
        names: &["boj11112"],
        flags: &["--size", "3x3", "--header", "count", "--blank", "#",
            "--format", "length", "--unsolvable", "impossible"],
        form: Form::PackedGrid, empty_line_before_case: true, most_cases: Some(100), ..EXACT
    },
    Preset {
        names: &["lightoj1139"],
        flags: &["--size", "3x3", "--header", "count",
            "--format", "Case {case}: {length}", "--unsolvable", "Case {case}: impossible"],
        empty_line_before_case: true, most_cases: Some(1000), ..GRID
    },
    Preset {
        names: &["hiho1312"],
        flags: &["--size", "3x3", "--header", "count",
            "--format", "length", "--unsolvable", "No Solution!"],
        most_cases: Some(8), ..GRID
    },
    Preset {
        names: &["leetcode773"],
        flags: &["--size", "2x3", "--format", "length", "--unsolvable", "-1"],
        form: Form::Nested, most_cases: ONE, ..GRID
    },
    Preset {
        names: &["aizu0121"],
        flags: &["--size", "2x4", "--goal", "first", "--format", "length", "--unsolvable", "-1"],
        blank: Some('0'), most_cases: Some(1000), always_solvable: true, ..EXACT
    },
    Preset {
        names: &["algs4"],
        flags: &["--header", "side", "--format", "length", "--unsolvable", "-1"],
        most_cases: ONE, ..GRID
    },
    Preset {
        names: &["lab"],
        flags: &["--header", "size", "--goal", "input",
            "--format", r"到达目标状态需要 {length} 步\n{boards}", "--unsolvable", "无解"],
        most_cases: ONE, accept: Accept::Any, ..GRID
    },
    Preset {
        names: &["aizu13c"],
        flags: &["--size", "4x4", "--format", "length", "--unsolvable", "-1"],
        most_cases: ONE, always_solvable: true, distances: (0, 45), ..GRID
    },
    Preset {
        names: &["uva10181"],
        flags: &["--size", "4x4", "--header", "count",
            "--format", "{MOVES}", "--unsolvable", "This puzzle is not solvable."],
        distances: (0, 45), accept: Accept::Any, longest_accepted: Some(50), ..GRID
    },
    Preset {
        names: &["lightoj1121"],
        flags: &["--size", "4x4", "--header", "count", "--order", "dlru", "--max-moves", "35",
            "--format", "Case {case}: {MOVES}",
            "--unsolvable", "Case {case}: This puzzle is not solvable."],
        empty_line_before_case: true, most_cases: Some(100), distances: (1, usize::MAX), ..GRID
    },
];

impl Preset {
    pub const NONE: &Self = &PLAIN;

    pub fn all() -> &'static [Self] {
        PRESETS
    }

    pub fn named(name: &str) -> Result<&'static Self, String> {
        let name = name.to_lowercase();
        PRESETS.iter().find(|preset| preset.names.contains(&name.as_str())).ok_or_else(|| {
            let likeness = |known: &&&str| (strsim::jaro_winkler(&name, known) * 1000.0) as u32;
            let nearest = PRESETS.iter().flat_map(|preset| preset.names).rev().max_by_key(likeness);
            let guess = nearest
                .filter(|known| likeness(known) > 700)
                .map(|known| format!("did you mean {known}? "));
            format!(
                "no judge is called {}; {}`eight judges` lists them",
                excerpt(&name),
                guess.unwrap_or_default()
            )
        })
    }
}
