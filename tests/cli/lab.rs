//! The search flags, `compare` and `audit`. The algorithms themselves are tested beside the solver.

use crate::run::{Scratch, eight};

#[test]
fn json_reports_the_work_and_what_is_proven() {
    let answer =
        |args: &str| eight(&format!("--goal first --format json {args}"), "125340678").ok();
    assert!(answer("--algorithm bfs").contains(r#""moves":"ull","shortest":true,"expanded":10,"#));
    assert!(
        answer("--algorithm greedy").contains(r#""moves":"ull","shortest":false,"expanded":3,"#)
    );
    assert!(!answer("").contains("expanded"));
}

#[test]
fn the_names_and_counts_are_those_of_textbooks() {
    let counts = |flags: &str| {
        eight(&format!("--goal first --format '{{expanded}} {{generated}}' {flags}"), "125340678")
    };
    assert_eq!(counts("--algorithm bfs --goal-test expansion").ok(), "10 21\n");
    assert_eq!(counts("--algorithm bfs --goal-test generation").ok(), "5 10\n");
    assert!(counts("--algorithm dfs").ok().starts_with("181437 "));
    for (alias, name) in [("'a*'", "astar"), ("'A*'", "astar"), ("'ida*'", "idastar")] {
        assert_eq!(
            counts(&format!("--algorithm {alias} --heuristic hamming")).ok(),
            counts(&format!("--algorithm {name} --heuristic misplaced")).ok()
        );
    }
    counts("--algorithm astar --goal-test generation").ends(2, "bfs and dfs");

    let scratch = Scratch::new();
    scratch.write("in", "125340678");
    let check = "check in - --goal first --format {expanded} --algorithm bfs";
    scratch.eight(&format!("{check} --goal-test generation"), "5").ok();
    scratch.eight(check, "5").ends(1, "bfs expands 10");
}

#[test]
fn a_trace_has_a_line_for_each_expansion() {
    let ran = eight("--algorithm astar --trace", "123405786");
    assert_eq!(
        ran.err,
        "1 2 3 4 0 5 7 8 6  g=0 h=2 frontier=1\n1 2 3 4 5 0 7 8 6  g=1 h=1 frontier=4\n"
    );
    assert_eq!(ran.ok(), "rd\n");
}

#[test]
fn giving_up_is_status_3_and_never_unsolvable() {
    assert_eq!(
        eight("--algorithm bfs --max-nodes 5", "867254301\n213456780\n123456708")
            .ends(3, "--max-nodes"),
        "gave up\nunsolvable\nr\n"
    );
    assert_eq!(
        eight("--algorithm iddfs --max-nodes 5", "867254301\n12").ends(1, "line 2"),
        "gave up\n"
    );
    eight("--weight 2", "").ends(2, "astar");
}

#[test]
fn compare_gives_a_table_rows_and_a_chart() {
    let scratch = Scratch::new();
    let boards = "125340678\n213456780\n102345678\n";
    let flags = "compare --goal first --algorithm bfs,astar --heuristic blank,manhattan";
    let table = scratch.eight(&format!("{flags} --svg chart.svg"), boards).ok();
    let first: Vec<&str> = table.lines().nth(1).unwrap().split_whitespace().take(6).collect();
    assert_eq!(first, ["bfs", "-", "2/2", "2", "0.00", "6"]);
    assert!(table.contains("1 unsolvable board"));
    assert_eq!(
        String::from_utf8(scratch.read("chart.svg")).unwrap().matches("<polyline").count(),
        3
    );

    let rows = scratch.eight(&format!("{flags} --csv"), boards).ok();
    assert_eq!(rows.lines().count(), 1 + 3 * 3);
    assert!(
        rows.contains("\n1,bfs,,solved,3,3,10,")
            && rows.contains("\n2,astar,blank,unsolvable,,,0,0,0,")
    );
}

#[test]
fn compare_by_depth_has_as_many_boards_at_each_depth_as_are_asked_for() {
    let flags = "compare --by-depth --algorithm bfs,astar --heuristic manhattan";
    let table = eight(&format!("{flags} --per-depth 8"), "").ok();
    let rows = table.lines().skip(3).take(12).map(|row| Vec::from_iter(row.split_whitespace()));
    for (row, depth) in rows.zip((2..).step_by(2)) {
        assert_eq!((row.len(), row[0], row[1]), (6, &*depth.to_string(), "8"), "{table}");
    }

    // The means are those of the rows for each board.
    let means = eight(&format!("{flags} --per-depth 8 --max-depth 10 --csv"), "").ok();
    let each = eight("compare --algorithm bfs --per-depth 8 --max-depth 10 --csv", "").ok();
    let field = |row: &str, nth| row.split(',').nth(nth).unwrap().parse::<f64>().unwrap();
    let total: f64 = each.lines().rev().take(8).map(|row| field(row, 7)).sum();
    assert_eq!(means.lines().next().unwrap().split(',').nth(4), Some("bfs generated"));
    assert!((field(means.lines().last().unwrap(), 4) - total / 8.0).abs() < 0.01, "{means}");

    let own = eight(flags, "123456708\n123450786\n213456780\n234150768").ok();
    let starts =
        own.lines().skip(3).take(2).map(|row| Vec::from_iter(row.split_whitespace().take(2)));
    assert_eq!(Vec::from_iter(starts), [["1", "2"], ["19", "1"]]);
    assert!(eight("compare --by-depth --max-depth 2", "").ok().contains("    2     100"));
    let unasked = eight("compare --by-depth --algorithm astar --heuristic manhattan", "");
    assert!(unasked.ends(0, "no boards were given").contains("   24     100"));
}

#[test]
fn compare_refuses_no_cases_and_a_picture_that_is_not_svg() {
    for flags in ["", "--csv"] {
        assert_eq!(eight(&format!("compare {flags}"), "").ends(1, "no cases"), "");
    }
    eight("compare --sample --svg x.png", "").ends(2, ".svg");
    eight("show 123456708 --svg x.GIF", "").ends(2, ".svg");
}

#[test]
fn compare_measures_costs_against_the_least() {
    let table = eight("compare --cost tile --algorithm bfs,ucs", "123056784").ok();
    let row =
        |nth| Vec::from_iter(table.lines().nth(nth).unwrap().split_whitespace().skip(3).take(2));
    assert_eq!([row(0), row(1), row(2)], [["cheapest", "excess"], ["0", "2.00"], ["1", "0.00"]]);
}

#[test]
fn compare_gives_lengths_where_no_distance_is_known() {
    let script =
        "eight gen --size 5 -n 3 --seed 1 | eight compare --algorithm rows,beam --width 50";
    let table = Scratch::new().shell(script, "").ok();
    let row = |nth| table.lines().nth(nth).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!(row(2)[..5], ["beam", "-", "3/3", "?", "-"]);
    let [rows, beam] = [1, 2].map(|nth| row(nth)[10].parse::<f64>().unwrap());
    assert!(80.0 < beam && beam < 0.6 * rows, "{table}");
}

#[test]
fn audit_finds_the_seven_boards_on_which_pairs_overestimate() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/pair_conflict.py");
    let report = eight(&format!("audit -- python3 '{script}'"), "").ends(1, "");
    assert!(
        report.contains("overestimates on 7 boards")
            && report.contains("estimate 28, true distance 26"),
        "{report}"
    );
}

#[test]
fn audit_only_reports_inconsistency_and_names_bad_output() {
    let report = eight("audit --size 2 -- awk '{ print NR == 12 ? 5.5 : 0 }'", "").ok();
    assert!(
        report.contains("admissible     yes") && report.contains("in a move on 1 board"),
        "{report}"
    );
    eight("audit --size 2 -- echo 1", "").ends(1, "1 estimate for 12 boards");
    eight("audit --size 2 -- echo nan", "").ends(1, "not a number");
    eight("audit --size 4", "").ends(2, "10 cells");
}

#[test]
fn a_closed_pipe_ends_a_trace() {
    let ran = eight(
        "--algorithm iddfs --trace --goal first 2>&1 | head -1",
        "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3",
    );
    assert!(ran.ok().ends_with("g=0 h=0 frontier=1\n"));
}
