use crate::run::{Scratch, eight};

#[test]
fn a_right_program_passes_every_board() {
    assert!(eight("stress --judge hdu1043 --all -- eight", "").ok().contains("all 362880 cases"));
    assert!(
        eight("stress --judge leetcode773 --all -- eight --judge leetcode773", "")
            .ok()
            .contains("all 720 cases")
    );
}

#[test]
fn the_failing_board_has_the_fewest_moves_and_can_be_repeated() {
    let report =
        eight("stress --format length -- eight --format length --max-moves 12", "").ends(1, "");
    assert!(
        report.contains("(13 moves from the goal)")
            && report.contains("expected  13\ngot       unsolvable\n"),
        "{report}"
    );
    let repeat = report.lines().find_map(|line| line.strip_prefix("repeat ")).unwrap();
    assert_eq!(Scratch::new().shell(repeat, "").ok(), "unsolvable\n");
}

#[test]
fn a_fault_that_needs_an_earlier_case_is_shrunk() {
    let scratch = Scratch::new();
    scratch.write(
        "stale.sh",
        "eight | awk '{ print stale && length == 22 ? \"u\" : $0 } /unsolvable/ { stale = 1 }'",
    );
    let report = scratch.eight("stress --save small.in -- sh stale.sh", "").ends(1, "");
    assert!(report.contains("case 2 of 2"), "{report}");
    assert_eq!(scratch.eight("--format length small.in", "").ok(), "unsolvable\n22\n");
}

#[test]
fn crashes_hangs_floods_and_deafness_are_verdicts() {
    let cases = [
        ("sh -c 'echo oops >&2; kill -SEGV $$'", "SIGSEGV"),
        ("sleep 100", "timed out"),
        ("true", "never read"),
    ];
    for (command, cause) in cases {
        assert!(
            eight(&format!("stress --timeout 1 -- {command}"), "").ends(1, "").contains(cause),
            "{command}"
        );
    }
    assert!(eight("stress -- yes", "").ends(1, "").contains("floods"));
    eight("stress -- 'eight --judge hdu1043'", "").ends(1, "cannot run");
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_it() {
    let scratch = Scratch::new();
    scratch.write(
        "spawn.sh",
        "sleep 100 & a=$!; setsid sleep 100 & echo $$ $a $! > ids; mv ids pids; wait",
    );
    for stress in [
        "eight stress --timeout 1 -- sh spawn.sh",
        "eight stress --timeout 99 -- sh spawn.sh & until [ -e pids ]; do sleep 0.02; done; kill -INT $!; wait",
    ] {
        scratch.shell(&format!("rm -f pids; {stress}"), "");
        let pids = String::from_utf8(scratch.read("pids")).unwrap();
        assert_eq!(
            pids.split_whitespace()
                .filter(|pid| !std::path::Path::new("/proc").join(pid).exists())
                .count(),
            3
        );
    }
}

#[test]
fn a_solved_board_is_also_tried_between_others() {
    let scratch = Scratch::new();
    scratch.write("stale.sh", "eight | awk 'length { last = $0 } { print last }'");
    assert!(
        scratch
            .eight("stress -- sh stale.sh", "")
            .ends(1, "")
            .contains("expected  (an empty line)")
    );
    scratch.eight("gen --suite . --seed 1", "").ok();
    scratch
        .shell("for test in *.in; do sh stale.sh < $test | eight check $test - || exit; done", "")
        .ends(1, "wrong answer");
}

#[test]
fn a_fault_keeps_its_status_when_nobody_reads_the_report() {
    let ran = Scratch::new().shell("eight stress -- sleep 0.2 | true; exit ${PIPESTATUS[0]}", "");
    assert_eq!((ran.status, ran.err.as_str()), (1, ""));
}
