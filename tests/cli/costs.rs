//! `--cost tile` in `solve`, `check`, `stress` and the other commands. The library's tests compare
//! the least costs with a plain search.

use crate::run::{Scratch, eight};

/// A board whose cheapest solution has more moves than its shortest.
const BOARD: &str = "123056784";
const SHORTEST: &str = "drruldlurrd";
const CHEAPEST: &str = "urrddlurulldrdr";

#[test]
fn a_solution_is_the_cheapest_by_table_and_by_search() {
    let format = "--format '{cost} {length}'";
    for algorithm in ["auto", "ucs", "astar", "idastar"] {
        let flags = format!("--cost tile --algorithm {algorithm} {format}");
        assert_eq!(eight(&flags, BOARD).ok(), "62 15\n");
    }
    assert_eq!(eight(format, BOARD).ok(), "11 11\n");
    let by_moves = eight(&format!("--cost tile --algorithm bfs {format}"), BOARD);
    assert_eq!(by_moves.ends(0, "bfs does not weigh costs"), "64 11\n");
    let json = eight("--cost tile --format json", BOARD).ok();
    assert!(json.contains(&format!(r#""moves":"{CHEAPEST}","cost":62,"shortest":true"#)), "{json}");
    assert!(
        eight(&format!("show --cost tile {BOARD}"), "").ok().contains("a cost of 62 in 15 moves")
    );
}

#[test]
fn a_long_input_is_answered_as_a_short_one() {
    let scratch = Scratch::new();
    for goal in ["last", "snail", "input"] {
        let count = if goal == "input" { 20 } else { 300 };
        let flags = format!("--goal {goal} --cost tile --format '{{cost}} {{moves}}'");
        scratch
            .shell(&format!("eight gen {flags} -n {count} --solvable mixed --seed 1 > in"), "")
            .ok();
        let by_table = scratch.eight(&format!("{flags} in"), "").ok();
        assert_eq!(scratch.eight(&format!("{flags} --algorithm idastar in"), "").ok(), by_table);
        scratch
            .shell(&format!("eight {flags} --algorithm astar in | eight check {flags} in -"), "")
            .ok();
    }
}

#[test]
fn the_checker_grades_the_cost_and_not_the_length() {
    let scratch = Scratch::new();
    scratch.write("in", BOARD);
    let check = |flags: &str, output: &str| {
        scratch.eight(&format!("check in - --cost tile {flags}"), output)
    };
    check("", CHEAPEST).ok();
    check("", SHORTEST).ends(1, "it costs 64, but the cheapest solution costs 62");
    check("--accept any", SHORTEST).ok();
    check("", "unsolvable").ends(1, "the board is solvable");
    check("--format {cost}", "62").ok();
    check("--format {cost}", "20").ends(1, "the board needs 62");
    check("--format {cost}", "062").ends(1, "leading zero");
    check("--format length", "15").ok();
    check("--format length", "11").ends(1, "no cheapest solution has that many");
    check("--accept any --format '{cost} {moves}'", &format!("62 {SHORTEST}"))
        .ends(1, "its moves cost 64");
    let json = eight("--cost tile --format json", BOARD).ok();
    check("--format json", &json).ok();
    check("--format json", &json.replace(":62", ":61")).ends(1, "its moves cost 62");
    let each = check("--each", SHORTEST).ends(1, "");
    assert!(
        each.contains(r#""distance":11,"bad_move":null,"left":0,"cost":64,"least_cost":62"#),
        "{each}"
    );
}

#[test]
fn any_cheapest_solution_may_give_the_length() {
    let scratch = Scratch::new();
    scratch.write("in", "023186457");
    let lengths = ["udlr", "rldu"].map(|order| {
        scratch.eight(&format!("--cost tile --format length --order {order} in"), "").ok()
    });
    assert_ne!(lengths[0], lengths[1]);
    for length in lengths {
        scratch.eight("check in - --cost tile --format length", length).ok();
    }
    let exact = "eight --cost tile --order rldu in | eight check in - --cost tile --accept exact";
    scratch.shell(exact, "").ends(1, "the first in the order udlr");
}

#[test]
fn stress_catches_a_program_that_counts_moves() {
    eight("stress -n 200 --cost tile -- eight --cost tile --algorithm ucs", "").ok();
    let report = eight("stress -n 2000 --cost tile -- eight", "").ends(1, "");
    assert!(report.contains("but the cheapest solution costs"), "{report}");
}

#[test]
fn settings_that_count_moves_are_refused() {
    for (flags, why) in [
        ("--max-moves 9", "no limit on them"),
        ("--quick", "whatever they cost"),
        ("--format {best}", "counts every move as 1"),
        ("--moves swap", "only for the sliding puzzle"),
    ] {
        eight(&format!("--cost tile {flags}"), BOARD).ends(2, why);
    }
    for what in ["solution", "solution --plain", "checker", "package p"] {
        Scratch::new()
            .eight(&format!("export {what} --cost tile"), "")
            .ends(2, "counts every move as 1");
    }
    assert_eq!(eight("problem --cost tile", "").ok().trim(), r#"cost = "tile""#);
}
