//! Verdicts on blocks of answers, against those on each by itself.

use super::{Checker, Verdict};
use crate::generate::Random;
use crate::judge::{Accept, Problem, Spacing};
use crate::puzzle::Shape;
use crate::seeded;
use std::cell::Cell;

thread_local! {
    /// The cases that have been judged in full.
    pub static JUDGED: Cell<usize> = const { Cell::new(0) };
}

#[test]
fn blocks_get_the_same_verdicts_and_right_answers_are_not_read() {
    let (solver, mut random) = (seeded::solver(), Random::new(3));
    let input = seeded::cases(Shape::EIGHT, "? ? ? ? ? ? ? ? ?\n", "x", 300);
    for format in
        ["moves", r"Case {case}: {length}\n{MOVES}", "json", "length", "{moves}done", "tiles"]
    {
        for (accept, order, spacing) in [
            (Accept::Exact, "udlr", Spacing::Strict),
            (Accept::Exact, "rldu", Spacing::Strict),
            (Accept::Shortest, "rldu", Spacing::Strict),
            (Accept::Any, "rldu", Spacing::Free),
        ] {
            let mut problem = Problem::builder().format(format.parse().unwrap()).accept(accept);
            problem.rules.spacing = spacing;
            let (theirs, mut output) = (problem.clone().order(order.parse().unwrap()), Vec::new());
            theirs.build().unwrap().answer(&solver, input.as_bytes(), &mut output).unwrap();
            let problem = problem.build().unwrap();
            let verdict = |output: &[u8]| {
                let checker = Checker::new(&problem, &solver);
                let plain = Checker { fast_path: None, ..checker }.check(input.as_bytes(), output);
                JUDGED.set(0);
                assert_eq!(
                    checker.check(input.as_bytes(), output).unwrap(),
                    *plain.as_ref().unwrap()
                );
                plain.unwrap()
            };

            let shows_other_paths = order != "udlr" && format != "length";
            let is_right = !shows_other_paths || accept != Accept::Exact;
            assert_eq!(
                verdict(&output) == Verdict::Accepted { cases: 300 },
                is_right,
                "{format} {order}"
            );
            let is_read = order == "rldu" && ["tiles", "{moves}done"].contains(&format);
            assert!(JUDGED.get() < 20 || is_read, "{format} {order}");
            for _ in 0..100 {
                let (mut damaged, at) = (output.clone(), random.below(output.len()));
                let slip = ["", "u", "d", "L", "r", "1", " ", "\n", "\r", "é"][random.below(10)];
                damaged.splice(at..at + random.below(2), slip.bytes());
                verdict(&damaged);
            }
        }
    }
}
