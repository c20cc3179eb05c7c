//! `gen --suite`, for every judge.

use crate::mistakes::*;
use crate::run::{Scratch, eight};
use eight::{Board, Shape, Solver};

#[test]
fn every_suite_passes_its_own_judge_and_overwrites_nothing() {
    let scratch = Scratch::new();
    for (judge, flags) in eight("judges", "").ok().lines().filter_map(|line| line.split_once(' ')) {
        scratch.eight(&format!("gen --judge {judge} --suite {judge} --seed 1"), "").ok();
        let accept = if flags.contains("--quick") { "any" } else { "exact" };
        let script = format!(
            "for test in {judge}/*.in; do eight check --judge {judge} --accept {accept} $test ${{test%in}}out || exit; done"
        );
        scratch.shell(&script, "").ok();
    }
    let lengths = scratch.shell("cat boj1525/*.out | sort -nu | xargs", "").ok();
    assert_eq!(
        lengths,
        (-1..=31).map(|length| length.to_string()).collect::<Vec<_>>().join(" ") + "\n"
    );
    assert_eq!(scratch.shell("head -qn1 hdu3567/*.in | sort -n | tail -1", "").ok(), "200\n");

    std::fs::remove_file(scratch.path("hdu1043/01.in")).unwrap();
    scratch.eight("gen --judge hdu1043 --suite hdu1043", "").ends(1, "01.out is there already");
    assert!(!scratch.path("hdu1043/01.in").exists());
}

#[test]
#[cfg(unix)]
fn a_suite_that_cannot_be_written_leaves_nothing() {
    let scratch = Scratch::new();
    let write = "eight gen --suite new/tests --seed 1";
    scratch.shell(&format!("trap '' XFSZ; ulimit -f 50; {write}"), "").ends(1, "cannot write");
    assert!(!scratch.path("new").exists());
    scratch.shell(write, "").ok();
}

/// The cases of a judge's suite, each with the right length.
fn cases(judge: &str) -> Vec<(Board, Board, Option<usize>)> {
    // The JSON has no shape, but these judges give no board taller than it is wide.
    let script = format!(
        "eight gen --judge {judge} --suite . --seed 2 > /dev/null && eight --judge {judge} --format json *.in"
    );
    let case = |line: &str| {
        let answer: serde_json::Value = serde_json::from_str(line).unwrap();
        let [start, goal] = ["board", "goal"].map(|field| {
            let cells: Vec<u8> = serde_json::from_value(answer[field].clone()).unwrap();
            Board::new(
                Shape::new(cells.len().isqrt(), cells.len() / cells.len().isqrt()).unwrap(),
                &cells,
            )
            .unwrap()
        });
        (start, goal, answer["length"].as_u64().map(|length| length as usize))
    };
    Scratch::new().shell(&script, "").ok().lines().map(case).collect()
}

fn rejects(judges: &[&str], needs_shortest: bool, mistakes: &[Mistake]) {
    let solver = Solver::builder().build();
    for judge in judges {
        let cases = cases(judge);
        for (nth, mistake) in mistakes.iter().enumerate() {
            let is_wrong = |(start, goal, length): &(Board, Board, Option<usize>)| match mistake(
                &solver, start, goal,
            ) {
                None => length.is_some(),
                Some(moves) if needs_shortest => Some(moves.len()) != *length,
                Some(moves) => {
                    let mut board = start.clone();
                    !moves.into_iter().all(|step| board.slide(step).is_some()) || board != *goal
                }
            };
            assert!(cases.iter().any(is_wrong), "{judge} passes mistake {nth}");
        }
    }
}

const INCOMPLETE: [Mistake; 4] = [
    loses_boards_to_collisions,
    meets_by_collision,
    keeps_one_visited_set,
    takes_a_dead_end_for_proof,
];
const TOO_LONG: [Mistake; 3] = [counts_the_blank, closes_when_generated, never_marks_its_roots];

#[test]
fn suites_reject_searches_that_miss_solutions() {
    rejects(&["hdu1043", "poj1077", "uva652"], false, &INCOMPLETE);
    rejects(
        &["acwing845", "luogu1379", "hdu3567", "lanqiao", "aizu13b", "hiho1312"],
        true,
        &INCOMPLETE,
    );
}

#[test]
fn suites_reject_searches_that_are_not_shortest() {
    let goal_last = [
        "acwing179",
        "acwing845",
        "aizu13b",
        "boj1525",
        "boj11112",
        "lightoj1139",
        "hiho1312",
        "algs4",
        "hdu3567",
        "lanqiao",
    ];
    rejects(&goal_last, true, &[&TOO_LONG[..], &[charges_each_pair]].concat());
    rejects(&["luogu1379", "aizu0121"], true, &TOO_LONG);
}

#[test]
fn suites_reject_wrong_parity_and_swapped_sides() {
    rejects(
        &["hdu1043", "poj1077", "boj1525", "lanqiao", "leetcode773", "uva10181"],
        false,
        &[has_no_parity_test],
    );
    rejects(
        &["luogu1379", "hdu3567", "lanqiao", "aizu0121"],
        false,
        &[judges_parity_by_another_goal],
    );
    rejects(
        &["aizu0121", "aizu13c", "uva10181", "lightoj1121", "algs4"],
        false,
        &[ignores_the_blanks_row],
    );
    rejects(&["leetcode773", "aizu0121"], true, &[swaps_rows_and_columns]);
}
