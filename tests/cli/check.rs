use crate::run::{Ran, Scratch};

fn check(flags: &str, input: &str, output: impl AsRef<[u8]>) -> Ran {
    let scratch = Scratch::new();
    scratch.write("in", input);
    scratch.eight(&format!("check {flags} in - unread"), output)
}

#[test]
fn verdicts_follow_testlib_and_name_the_cause() {
    let two = "123456708\n123456780\n";
    let cases = [
        ("", two, "r\n\n", 0, "2 cases"),
        ("", two, "\u{feff}r \t\r\n\r\n\r\n", 0, "2 cases"),
        ("", "title\n123456708\n", "r", 0, "1 case"),
        ("", "234150768", "dlurullddrurdllurdr", 0, ""),
        ("--accept any", "123456708", "rlr", 0, ""),
        ("--format {moves}done", "123456708", "rdone", 0, ""),
        ("--format 'Case {case}: {MOVES}'", two, "Case 1: R\nCase 2:\n", 0, ""),
        ("--max-moves 1", "123456078", "unsolvable", 0, ""),
        (
            "--format json",
            "123456708",
            r#"{"case":1,"status":"solved","length":1,"moves":"r"}"#,
            0,
            "",
        ),
        ("", two, "r\nd\n", 1, "case 2 (1 2 3 4 5 6 7 8 0): move 1 leaves the board"),
        ("", "123456708", "u", 1, "ends at 1 2 3 4 0 6 7 5 8"),
        ("", "123456708", "rlr", 1, "2 too long"),
        ("", "123456708", "unsolvable", 1, "solvable in 1 move"),
        ("", "213456780", "ud", 1, "the board is unsolvable"),
        ("", "123456708", "l", 1, "--letters tile"),
        ("", "102345678", "l", 1, "the goal first"),
        ("--accept exact", "234150768", "dlurullddrurdllurdr", 1, "ullddrurdllurdruldr"),
        ("--format length --accept any", "123456708", "3", 1, "2 too long"),
        ("--format length", "123456078", "1", 1, "needs 2"),
        ("--format length", "123456078", "99999999999999999999999", 1, "too long"),
        ("--format tiles", "123456078", "8 7", 1, "tile 8, which is not next"),
        (
            "--format boards --size 2",
            "1203",
            "2\n1 2\n0 3\n======\n1 2\n3 0\n======\n",
            1,
            "both 1 and 2",
        ),
        (
            "--format boards --size 2",
            "0213",
            "1\n0 2\n1 3\n======\n1 2\n3 0\n======\n",
            1,
            "not one slide",
        ),
        ("--judge uva10181 --size 2", "1\n1203", &("RL".repeat(25) + "R"), 1, "at most 50"),
        ("", two, "r\n", 2, "missing"),
        ("", two, "r\n\nr\n", 2, "extra"),
        ("", "123456708", "R", 2, "\"R\""),
        ("--spaced", "123456708 123456708", "r\nr\n", 2, "empty line"),
        ("", "123456708\n12", "junk", 3, "line 2"),
        ("--judge nobody", "", "", 3, "nobody"),
    ];
    for (flags, input, output, status, message) in cases {
        let ran = check(flags, input, output);
        assert!(
            ran.err.starts_with(["ok ", "wrong answer ", "wrong output format ", "FAIL "][status]),
            "{output}: {ran:?}"
        );
        ran.ends(status as i32, message);
    }
}

#[test]
fn junk_is_a_verdict() {
    let junk: Vec<u8> =
        (0..100_000u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for format in ["moves", "length", "tiles", "boards", "json"] {
        assert!(
            check(&format!("--format {format}"), "123456708", &junk)
                .err
                .starts_with("wrong output format")
        );
    }
    Scratch::new()
        .shell("echo 123456708 > in; eight check in /dev/zero", "")
        .ends(2, "wrong output format");
}

#[test]
#[cfg(unix)]
fn a_failed_read_names_its_own_file() {
    let scratch = Scratch::new();
    scratch.shell("echo 123456708 > file; mkdir folder", "").ok();
    scratch.eight("check file folder", "").ends(3, "FAIL folder: ");
    scratch.eight("check folder file", "").ends(3, "FAIL folder: ");
}

#[test]
fn the_icpc_convention() {
    let scratch = Scratch::new();
    for (input, output, status, message) in [
        ("123456708", "r", 42, "ok"),
        ("123456708", "l", 43, "wrong answer"),
        ("123456708", "?", 43, "format"),
        ("12", "r", 3, "FAIL"),
    ] {
        scratch.write("in", input);
        scratch.eight("check --icpc in unread . --judge hdu1043", output).ends(status, "");
        assert!(String::from_utf8(scratch.read("judgemessage.txt")).unwrap().contains(message));
    }
}
