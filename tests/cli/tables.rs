use crate::run::Scratch;

const RELEASED: &[u8] = include_bytes!("../../data/3x3.table");

#[test]
fn build_reproduces_the_released_table() {
    let scratch = Scratch::new();
    scratch.eight("table build", "").ok();
    assert!(scratch.read("tables/3x3.table") == RELEASED);
    assert!(scratch.eight("table verify tables/3x3.table", "").ok().contains("181440 entries"));
    assert!(scratch.eight("table info tables/3x3.table", "").ok().contains("version 1"));
    assert_eq!(scratch.eight("--table tables/3x3.table", "123456708").ok(), "r\n");
}

#[test]
fn a_damaged_table_is_refused_when_given_and_skipped_when_found() {
    let changed = |at: usize| [&RELEASED[..at], &[RELEASED[at] + 1], &RELEASED[at + 1..]].concat();
    let damaged = [
        (RELEASED[..999].to_vec(), "truncated"),
        (vec![], "truncated"),
        (changed(999), "altered"),
        (changed(8), "version 2"),
        (b"1 2 3".to_vec(), "not a table"),
    ];
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("tables")).unwrap();
    for (bytes, cause) in damaged {
        scratch.write("tables/3x3.table", bytes);
        for command in ["--table", "table verify", "table info"] {
            let ran = scratch.eight(&format!("{command} tables/3x3.table"), "123456708");
            assert!(ran.err.contains("eight table build"));
            assert_eq!(ran.ends(1, cause), "");
        }
        assert_eq!(scratch.eight("", "123456708").ends(0, cause), "r\n");
    }
}

#[test]
fn a_given_table_serves_every_goal_with_the_same_blank_cell_and_no_other() {
    let scratch = Scratch::new();
    scratch.eight("table build --size 2x3 --goal first -o given", "").ok();
    assert_eq!(scratch.eight("--table given --goal 054/321", "504321").ok(), "l\n");
    scratch.eight("--table given --size 2x3", "123405").ends(1, "does not fit");
    scratch.eight("--table given", "213456780").ends(1, "does not fit");
}

#[test]
fn a_failed_build_keeps_the_old_file_and_the_next_one_clears_up() {
    let scratch = Scratch::new();
    scratch.write("kept", "old");
    scratch
        .shell("trap '' XFSZ; ulimit -f 8; eight table build -o kept", "")
        .ends(1, "cannot write");
    assert_eq!(scratch.shell("ls -A", "").ok(), "kept\n");
    // Without the trap, the limit kills the process in the middle of its write.
    scratch.shell("ulimit -c 0 -f 8; eight table build -o kept", "");
    assert_eq!(
        (scratch.read("kept"), scratch.shell("ls -A", "").ok().lines().count()),
        (b"old".to_vec(), 2)
    );
    scratch
        .shell(
            "for n in 1 2 3 4 5 6; do echo $n; done | xargs -P 6 -I N eight table build -o kept",
            "",
        )
        .ok();
    assert!(scratch.read("kept") == RELEASED);
    assert_eq!(scratch.shell("ls -A", "").ok(), "kept\n");
}

#[test]
fn only_regular_files_are_tables() {
    let scratch = Scratch::new();
    scratch.shell("mkfifo pipe", "").ok();
    scratch.eight("table build -o pipe", "").ends(1, "not a regular file");
    scratch.eight("--table pipe", "").ends(1, "not a regular file");
}
