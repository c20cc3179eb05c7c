//! Converts the keyword arguments that choose a search algorithm and set its limits.

use crate::error::invalid;
use crate::interrupt::Cancel;
use eight::{Algorithm, Cost, Heuristic, Limits, Options, Weight};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::time::Duration;

pub type Arg<'py> = Bound<'py, PyAny>;

/// The Python arguments `(time_limit, max_nodes, memory_limit, cancel)`. The time is in seconds,
/// and the memory in megabytes.
#[derive(FromPyObject)]
pub struct LimitArgs<'py>(Arg<'py>, Arg<'py>, Arg<'py>, Arg<'py>);

impl TryFrom<LimitArgs<'_>> for Limits {
    type Error = PyErr;

    fn try_from(LimitArgs(seconds, nodes, megabytes, cancel): LimitArgs) -> PyResult<Self> {
        let mut limits = limits_with(&cancel)?;
        if let Some(seconds) = optional::<f64>("time_limit", "a number of seconds", &seconds)? {
            let time = Duration::try_from_secs_f64(seconds).ok();
            let time = time.or((seconds > 0.0).then_some(Duration::MAX));
            limits =
                limits.time(time.ok_or_else(|| invalid("time_limit is in seconds, 0 or more"))?);
        }
        if let Some(nodes) = count("max_nodes", &nodes)? {
            limits = limits.nodes(nodes as u64);
        }
        if let Some(megabytes) = count("memory_limit", &megabytes)? {
            limits = limits.memory(megabytes.saturating_mul(1 << 20));
        }
        Ok(limits)
    }
}

/// Converts the argument `cancel` to limits that are otherwise the default ones.
pub fn limits_with(cancel: &Arg) -> PyResult<Limits> {
    let cancel = optional::<Py<Cancel>>("cancel", "an eight.Cancel", cancel)?;
    Ok(cancel.map_or_else(Limits::new, |cancel| Limits::new().cancelled_by(&cancel.get().0)))
}

/// The Python arguments `(algorithm, weight, width, order, max_moves, cost, goal_test)`.
#[derive(FromPyObject)]
pub struct SearchArgs<'py>(Arg<'py>, Arg<'py>, Arg<'py>, Arg<'py>, Arg<'py>, Arg<'py>, Arg<'py>);

impl SearchArgs<'_> {
    /// Returns the search options, with copies of the algorithm and the cost in them.
    ///
    /// If no algorithm is named, a width selects `beam`, a heuristic or a weight selects `astar`,
    /// and otherwise it is `auto`. A setting that the algorithm does not use is an error.
    pub fn options(self, heuristic: Option<Heuristic>) -> PyResult<(Options, Algorithm, Cost)> {
        let Self(algorithm, weight, width, order, max_moves, cost, goal_test) = self;
        let weight = optional::<f64>("weight", "a number", &weight)?;
        let width = count("width", &width)?;
        let mut algorithm = match named("algorithm", &algorithm)? {
            Some(algorithm) => algorithm,
            None if width.is_some() => Algorithm::Beam { width: None },
            None if heuristic.is_some() || weight.is_some() => "astar".parse().map_err(invalid)?,
            None => Algorithm::Auto,
        };
        let name = algorithm.name();
        let unused = |setting| invalid(format_args!("the algorithm {name} takes no {setting}"));
        if let Some(heuristic) = heuristic {
            let kind = if name == "beam" { "heuristic but a function" } else { "heuristic" };
            algorithm = algorithm.with_heuristic(heuristic).ok_or_else(|| unused(kind))?;
        }
        if let Some(weight) = weight {
            let weight = Weight::new(weight).map_err(invalid)?;
            algorithm = algorithm.with_weight(weight).ok_or_else(|| unused("weight"))?;
        }
        if let Some(width) = width {
            let width =
                NonZeroUsize::new(width).ok_or_else(|| invalid("width must be 1 or more"))?;
            algorithm = algorithm.with_width(width).ok_or_else(|| unused("width"))?;
        }
        let goal_test = named("goal_test", &goal_test)?;
        if goal_test.is_some() && !algorithm.takes_goal_test() {
            return Err(unused("goal_test"));
        }
        let cost = named("cost", &cost)?.unwrap_or_default();
        let max_moves = count("max_moves", &max_moves)?;
        if cost != Cost::Unit && max_moves.is_some() {
            return Err(invalid(
                "a cheapest solution need not have the fewest moves, so cost takes no max_moves",
            ));
        }
        let options = Options::new()
            .algorithm(algorithm.clone())
            .order(named("order", &order)?.unwrap_or_default())
            .max_moves(max_moves)
            .cost(cost)
            .goal_test(goal_test.unwrap_or_default());
        Ok((options, algorithm, cost))
    }
}

/// Converts the argument called `name`, which may be `None`. Any other type than `T` is a
/// `TypeError`, which says that it must be `kind`.
fn optional<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    kind: &str,
    value: &Arg<'py>,
) -> PyResult<Option<T>> {
    let wrong = |_| PyTypeError::new_err(format!("{name} must be {kind}, not {value:?}"));
    (!value.is_none()).then(|| value.extract().map_err(wrong)).transpose()
}

/// Converts an argument that is a string, such as the name of an algorithm.
fn named<T: std::str::FromStr<Err = eight::ValueError>>(
    name: &str,
    value: &Arg,
) -> PyResult<Option<T>> {
    optional::<String>(name, "a string", value)?
        .map(|text| text.parse().map_err(invalid))
        .transpose()
}

/// Converts an argument that is a whole number, which may be written as `1e6`. A negative value is
/// an error, and a value that is too large becomes `usize::MAX`.
#[pyfunction]
pub fn count(name: &str, value: &Arg) -> PyResult<Option<usize>> {
    match optional::<f64>(name, "a whole number", value)? {
        Some(..0.0) => Err(invalid(format_args!("{name} cannot be negative"))),
        Some(number) if number != number.floor() => {
            Err(invalid(format_args!("{name} must be a whole number, not {number}")))
        }
        number => Ok(number.map(|number| number as usize)),
    }
}
