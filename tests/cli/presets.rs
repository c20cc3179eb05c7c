use crate::run::{Scratch, eight};

#[test]
fn each_preset_reads_and_writes_its_judges_format() {
    let cases = [
        (
            "hdu1043",
            "2  3  4  1  5  x  7  6  8\n12345678x\n21345678x\n",
            "ullddrurdllurdruldr\n\nunsolvable\n",
        ),
        ("POJ1077", " 1 2 3 x 4 6 7 5 8 \n", "rdr\n"),
        ("acwing179", "1 2 3 x 4 6 7 5 8\n", "rdr\n"),
        ("uva652", "2\n\n1 2 3 x 4 6 7 5 8\n\n2 1 3 4 5 6 7 8 x\n", "rdr\n\nunsolvable\n"),
        ("acwing845", "2 1 3 4 5 6 7 8 x\n", "-1\n"),
        ("luogu1379", "763508241\n", "24\n"),
        (
            "hdu3567",
            "2\n23415X768\n12345678X\nX12345678\nX12345678\n",
            "Case 1: 19\ndlurullddrurdllurdr\nCase 2: 0\n\n",
        ),
        ("lanqiao", "1234567.8\n12345678.\n", "1\n"),
        ("aizu13b", "8 6 7\n2 5 4\n3 0 1\n", "31\n"),
        ("boj1525", "2 1 3\n4 5 6\n7 8 0\n", "-1\n"),
        ("boj11112", "2\n\n123\n456\n#78\n\n213\n456\n78#\n", "2\nimpossible\n"),
        (
            "lightoj1139",
            "2\n\n1 2 3\n4 5 6\n0 7 8\n\n2 1 3\n4 5 6\n7 8 0\n",
            "Case 1: 2\nCase 2: impossible\n",
        ),
        ("hiho1312", "1\n2 1 3\n4 5 6\n7 8 0\n", "No Solution!\n"),
        ("leetcode773", "[[1,2,3],[0,4,5]]\n", "2\n"),
        ("aizu0121", "1 2 0 3 4 5 6 7\n", "2\n"),
        ("algs4", "2\n 1 2\n 0 3\n3\n2 1 3\n4 5 6\n7 8 0\n", "1\n-1\n"),
        (
            "lab",
            "2 2\n1 2\n0 3\n1 2\n3 0\n",
            "到达目标状态需要 1 步\n1 2\n0 3\n======\n1 2\n3 0\n======\n",
        ),
        ("aizu13c", "1 2 3 4\n5 6 7 8\n9 10 11 0\n13 14 15 12\n", "1\n"),
        ("uva10181", "1\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n", "RD\n"),
        (
            "lightoj1121",
            "1\n\n15 11 8 12\n14 10 9 13\n2 6 1 4\n3 7 5 0\n",
            "Case 1: This puzzle is not solvable.\n",
        ),
    ];
    let listing = eight("judges", "").ok();
    for (judge, input, output) in cases {
        assert_eq!(eight(&format!("--judge {judge}"), input).ok(), output, "{judge}");
        let flags =
            listing.lines().find_map(|line| line.strip_prefix(&judge.to_lowercase())).unwrap();
        assert_eq!(eight(flags, input).ok(), output, "{flags}");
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
        ("--size 1x9", "2 or more"),
        ("--blank 5", "a tile"),
        ("--goal snial", "snail"),
        ("--goal 123456780 --size 2x3", "says 2x3"),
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
