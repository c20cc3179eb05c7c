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
    // The system keeps 15 bytes of this name, which ends inside a character.
    scratch.shell("mkdir temporary; cp $(which sleep) a八数码的问题", "").ok();
    scratch.write(
        "spawn.sh",
        "sleep 100 & a=$!; setsid ./a八* 100 & sleep 0.1; echo $$ $a $! > ids; mv ids pids; wait",
    );
    // Standard error closes when the supervisor has ended too.
    let signalled = |signal| {
        format!(
            "--timeout 99 -- sh spawn.sh & until [ -e pids ]; do sleep 0.02; done; kill -{signal} $!; wait"
        )
    };
    let timed_out = "--timeout 1 -- sh spawn.sh".to_owned();
    for rest in ["INT", "QUIT", "TERM", "KILL"].map(signalled).into_iter().chain([timed_out]) {
        scratch.shell(&format!("rm -f pids; TMPDIR=temporary eight stress {rest}"), "");
        assert_eq!(scratch.path("temporary").read_dir().unwrap().count(), 0, "{rest}");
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

#[test]
#[cfg(unix)]
fn children_that_it_did_not_start_are_left_alone() {
    let scratch = Scratch::new();
    let logged = |command| scratch.shell(&format!("exec eight {command} > >(tee log)"), "").out;
    assert!(logged("stress --judge hdu1043 -- cat").starts_with("FAILED"));
    assert!(logged("audit --size 2 -- sed s/.*/0/").contains("admissible     yes"));
}

#[test]
#[cfg(unix)]
fn ignored_signals_stay_harmless() {
    let scratch = Scratch::new();
    scratch.write(
        "wait.sh",
        "touch begun; until [ -e sent ]; do sleep 0.02; done; exec eight --size 2",
    );
    let script = "nohup eight stress --size 2 --timeout 99 -- sh wait.sh &
        until [ -e begun ]; do sleep 0.02; done; kill -HUP $!; touch sent; wait $!";
    assert!(scratch.shell(script, "").ok().contains("all 24 cases"));
    let ignoring = "trap '' CHLD; exec eight stress --size 2 --";
    scratch.shell(&format!("{ignoring} eight --size 2"), "").ok();
    assert!(scratch.shell(&format!("{ignoring} false"), "").ends(1, "").contains("crashed"));
}

#[test]
#[cfg(unix)]
fn input_that_is_opened_by_name_counts_as_read() {
    let report = eight("stress -- cat /dev/stdin", "").ends(1, "");
    assert!(report.contains("not in the form") && !report.contains("never read"), "{report}");
}

#[test]
fn a_crash_shows_the_lines_that_say_where() {
    let scratch = Scratch::new();
    scratch.write("crash.py", "def solve():\n    return [][0]\n\nsolve()\n");
    let report = scratch.eight("stress -- python3 crash.py", "").ends(1, "");
    assert!(report.contains("line 2, in solve") && report.contains("IndexError"), "{report}");
    scratch.eight("audit -- python3 crash.py", "").ends(1, "line 2, in solve");

    let sanitizer =
        "seq 50; echo '==7==ERROR: AddressSanitizer: overflow'; echo '#0 in main a.cpp:9'; seq 50";
    scratch.write("crash.sh", format!("({sanitizer}) >&2; exit 1"));
    let report = scratch.eight("stress -- sh crash.sh", "").ends(1, "");
    assert!(report.contains("overflow\n          #0 in main a.cpp:9\nrepeat"), "{report}");
}

#[test]
#[cfg(unix)]
fn a_temporary_folder_with_no_room_is_no_fault_of_the_program() {
    for limit in ["export TMPDIR=nowhere", "trap '' XFSZ; ulimit -f 1"] {
        let ran = Scratch::new().shell(&format!("{limit}; eight stress -- eight"), "");
        assert_eq!(ran.ends(1, "cannot write in"), "");
    }
}
