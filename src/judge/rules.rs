//! What a judge promises of its input, and what it accepts. Solving needs none of this.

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

/// Which solutions a judge takes as right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Accept {
    /// Any that reaches the goal.
    Any,
    /// Any shortest one.
    Shortest,
    /// Only the first shortest one in the letter order.
    Exact,
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub form: Form,
    /// The mark that it writes. `None` is `x` on up to 10 cells, and `0` above.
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
pub const PLAIN: Rules = Rules {
    form: Form::Line,
    blank: None,
    empty_line_before_case: false,
    most_cases: None,
    always_solvable: false,
    distances: (0, usize::MAX),
    accept: Accept::Shortest,
    longest_accepted: None,
};
