//! The presets, on their judges' samples, and the flags that describe a problem.

use crate::run::{Scratch, eight};

/// Returns each preset's name, and the flags that `eight judges --for COMMAND` lists for it.
pub fn listed(command: &str) -> Vec<(String, String)> {
    let listing = eight(&format!("judges --for {command}"), "").ok();
    let parts = |line: &str| {
        let (name, rest) = line.split_once(' ').unwrap();
        (name.into(), rest.rsplit_once("  # ").unwrap().0.into())
    };
    listing.lines().map(parts).collect()
}

#[test]
fn each_preset_answers_its_sample_by_name_by_file_and_by_flags() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/data/judges");
    let presets = listed("solve");
    assert_eq!(3 * presets.len(), std::fs::read_dir(folder).unwrap().count());
    for (name, flags) in presets {
        let read = |ending| std::fs::read_to_string(format!("{folder}/{name}.{ending}")).unwrap();
        assert!(read("toml").contains("\nsource = "), "{name}");
        for flags in [format!("--judge {name}"), format!("--judge '{folder}/{name}.toml'"), flags] {
            assert_eq!(eight(&flags, read("in")).ok(), read("out"), "{name}: {flags}");
        }
        eight(&format!("validate --judge {name}"), read("in")).ok();
    }
    assert!(eight("judges", "").ok().contains("# Eight II\n"));
}

#[test]
fn flags_do_whatever_a_preset_does() {
    let scratch = Scratch::new();
    for (judge, flags) in listed("gen") {
        // The suites of 4x4 judges take searches.
        let cases = if flags.contains("4x4") { "-n 3 --solvable mixed" } else { "--suite DIR" };
        let script = format!(
            "made() {{ rm -rf DIR; eight gen --seed 1 {cases} \"$@\" && cat DIR/* 2>&-; }}
            cmp <(made --judge {judge} > a; cat a) <(mkdir -p b; cd b; made {flags}) && test -s a"
        );
        scratch.shell(&script, "").ok();
    }
    let stress = eight("judges --for stress", "").ok();
    assert!(stress.contains("--promise-distance 0..45 --accept any --longest-accepted 50"));
}

#[test]
fn a_preset_answers_to_the_name_that_its_judge_shows() {
    let names = [
        ("P1379", "luogu1379"),
        ("Luogu P1379", "luogu1379"),
        ("HDU-1043", "hdu1043"),
        ("UVa 652", "uva652"),
        ("ALDS1_13_C", "aizu13c"),
        ("AOJ 0121", "aizu0121"),
        ("CodeForces-645A", "cf645a"),
        ("Baekjoon 1525", "boj1525"),
        ("hihoCoder #1312", "hiho1312"),
        ("773", "leetcode773"),
        ("SOLVING", "spojsolving"),
        ("HackerRank N Puzzle", "hackerrank"),
    ];
    for (shown, name) in names {
        assert_eq!(eight::judge::Preset::named(shown).unwrap().names()[0], name);
    }
}

#[test]
fn what_gen_writes_in_any_layout_is_read_back() {
    let problems = [
        "--size 3 --blank -1",
        "--size 2x3 --header count,size --goal input --blank None",
        "--size 4 --header count,side --tiles 123456789abcdef",
        "--size 4 --tiles 0123456789ABCDE --goal snail",
        "--size 3 --tiles 'x*.-_bB#'",
        "--size 6",
    ];
    for problem in problems {
        let read = |layout| {
            let generate = format!("eight gen {problem} --layout {layout} -n 50 --seed 1");
            Scratch::new()
                .shell(&format!("{generate} | eight {problem} --format {{board}}"), "")
                .ok()
        };
        let expected = read("line");
        assert_eq!(expected.lines().count(), 50);
        for layout in ["packed", "grid", "packed-grid", "nested", "column"] {
            assert_eq!(read(layout), expected, "{problem} {layout}");
        }
    }
    let flags = "--size 2 --header count,size --end-with-zeros --layout packed-grid --tiles ABC";
    assert_eq!(
        eight(&format!("gen {flags} --distance 0 --seed 1"), "").ok(),
        "1\n2 2\nAB\nCx\n0 0\n"
    );
}

#[test]
fn every_placeholder_is_written_and_checked() {
    let cases = [
        ("{words}", "down down right right"),
        (r"{length}\n{WORDS:\n}", "4\nDOWN\nDOWN\nRIGHT\nRIGHT"),
        ("{Words:, }.", "Down, Down, Right, Right."),
        ("{runs} {runs:-}", "D2R2 D2-R2"),
        ("{MOVES: } {tiles:} {board:,}", "D D R R 1478 0,2,3,1,5,6,4,7,8"),
        ("{tiles} {length}", "1 4 7 8 4"),
        ("{cost} {moves}", "4 ddrr"),
        (r"{moves:\n}", "d\nd\nr\nr"),
        ("{best} {expanded}/{generated}", "d 0/0"),
    ];
    let scratch = Scratch::new();
    scratch.shell("eight gen -n 60 --solvable mixed --seed 1 > in", "").ok();
    for (format, answer) in cases {
        let flags = format!("--format '{format}'");
        assert_eq!(eight(&flags, "023156478").ok(), format!("{answer}\n"));
        // Other shortest solutions than the checker's own must be read, not just compared.
        let order = if format.contains("best") { "udlr" } else { "rldu" };
        scratch
            .shell(&format!("eight {flags} --order {order} in | eight check {flags} in -"), "")
            .ok();
    }
    assert_eq!(
        eight("--format '{best:,}' --letters tile --order rldu", "234150768").ok(),
        "r,d,u\n"
    );
    assert_eq!(eight("--format {best} --algorithm greedy", "234150768").ok(), "udl\n");
    assert_eq!(
        eight("--format '{expanded}' --algorithm bfs --goal first", "125340678").ok(),
        "10\n"
    );
    assert_eq!(eight("--tiles ABC --format '{tiles:} {board}'", "xB AC").ok(), "AC 0 B A C\n");
    scratch.write("one", "234150768");
    scratch.eight("check --format {best} one -", "ud").ends(1, "\"udl\"");
    scratch.eight("check --format {runs} one -", "U99999999999999999999").ends(1, "move 2 leaves");
}

#[test]
fn a_flag_that_would_be_ignored_is_refused_or_noted() {
    for args in ["gen --columns 2", "gen --odd-side"] {
        eight(args, "").ends(2, " for ");
    }
    for args in
        ["--algorithm bfs --heuristic manhattan", "gen --order dlru", "show 123456780 --spaced"]
    {
        eight(args, "").ends(0, "has no use for");
    }
}

#[test]
fn flags_override_a_preset() {
    assert_eq!(
        eight("--judge uva652 --no-spaced --header none --format length", "123456708\n123456078\n")
            .ok(),
        "1\n2\n"
    );
    assert_eq!(eight("--judge luogu1379 --goal last", "123456708").ok(), "1\n");
}

#[test]
fn formats_fill_their_placeholders() {
    let answer = |args| eight(args, "123405786\n213456780\n").ok();
    assert_eq!(
        answer(r"--format '{{{case}}}\t{MOVES} {tiles}' --unsolvable '-{board}'"),
        "{1}\tRD 5 6\n-2 1 3 4 5 6 7 8 0\n"
    );
    assert_eq!(answer("--letters tile --max-moves 2"), "lu\nunsolvable\n");
    assert_eq!(answer("--max-moves 1 --unsolvable -1"), "-1\n-1\n");
    assert_eq!(eight("--letters tile --order urld", "234150768").ok(), "urdldrruuldlurrdlul\n");
}

#[test]
fn json_has_a_line_for_every_fate() {
    let output =
        eight("--size 2 --format json --keep-going --max-moves 1", "1203\n0213\n2130\n1123\n")
            .ends(1, "line 4");
    let expected = r#"{"case":1,"board":[1,2,0,3],"goal":[1,2,3,0],"status":"solved","length":1,"moves":"r","shortest":true}
{"case":2,"board":[0,2,1,3],"goal":[1,2,3,0],"status":"too-long","length":null,"moves":null,"shortest":false}
{"case":3,"board":[2,1,3,0],"goal":[1,2,3,0],"status":"unsolvable","length":null,"moves":null,"shortest":false}
{"case":4,"board":null,"goal":null,"status":"invalid","length":null,"moves":null,"shortest":false}
"#;
    assert_eq!(output, expected);
}

#[test]
fn wrong_usage_is_status_2_with_a_way_out() {
    let cases = [
        ("--judge hdu1034", "did you mean hdu1043?"),
        ("--format lenght", "length"),
        ("--format {move}", "{moves}"),
        ("--unsolvable {length}", "no solution"),
        ("--order udl", "dlru"),
        ("--size 17", "256"),
        ("--size 1x65", "over 64 cells"),
        ("--blank 5", "a tile"),
        ("--blank １", "a tile"),
        ("--blank 12 --size 4", "a tile"),
        ("--blank 'n/a'", "separates"),
        ("--tiles ABA", "twice"),
        ("--tiles ABC --size 3", "8 tiles"),
        ("--tiles ABC --blank C", "a tile"),
        ("--columns 0..8", "from 1"),
        ("--format JSON", "json"),
        ("--format words", "{words}"),
        ("--format '{length:,}'", "no separator"),
        ("--goal snial", "snail"),
        ("--goal 123456780 --size 2x3", "the size is 2x3"),
        ("--threads 0", "--threads"),
    ];
    for (args, message) in cases {
        assert_eq!(eight(args, "123456708").ends(2, message), "");
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let offered = |typed: &str| {
        let script = format!(
            r#"source <(eight completions bash); COMP_WORDS=(eight {typed} ''); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _eight eight '' "${{COMP_WORDS[-2]}}"; printf '%s\n' "${{COMPREPLY[@]}}""#
        );
        Scratch::new().shell(&script, "").ok().lines().map(String::from).collect::<Vec<_>>()
    };
    for command in [
        "solve",
        "show",
        "apply",
        "table",
        "table build",
        "judges",
        "gen",
        "check",
        "stress",
        "compare",
        "audit",
        "completions",
    ] {
        assert!(eight(&format!("{command} --help"), "").ok().contains("Example"), "{command}");
        let (before, word) = command.rsplit_once(' ').unwrap_or(("", command));
        assert!(offered(before).contains(&word.into()), "{command}");
    }
    assert!(
        offered("gen").contains(&"--seed".into()) && !offered("show").contains(&"--seed".into())
    );
    assert_eq!(offered("--letters"), ["blank", "tile"]);
}
