//! Every kernel and thread count against the plain reader and walk.

use super::{Job, Remark};
use crate::kernel::{Kernels, Layout, Tiles};
use crate::puzzle::{Goal, Letters};
use crate::seeded::{self, Trickle, cases};
use crate::solver::Request;

use crate::text::{Alphabet, GoalSource, Header, Style, Syntax};

const PLAIN: &str = "? ? ? ? ? ? ? ? ?\n";

#[derive(Clone)]
struct Trial {
    syntax: Syntax,
    request: Request,
    style: Style,
    keep_going: bool,
    read_size: usize,
}

impl Trial {
    fn new(format: &str, unsolvable: &str) -> Self {
        let (format, unsolvable) = (format.parse().unwrap(), unsolvable.parse().unwrap());
        let style = Style { format, unsolvable, spaced: false, letters: Letters::Blank };
        Self {
            syntax: Syntax::default(),
            request: Request::default(),
            style,
            keep_going: false,
            read_size: usize::MAX,
        }
    }

    fn run(
        &self,
        input: &str,
        kernels: Option<Kernels>,
        threads: usize,
    ) -> (Vec<u8>, Vec<Remark>, Option<String>) {
        let solver = seeded::solver();
        let mut job = Job::new(&solver, &self.request, &self.syntax, &self.style);
        (job.fast_path, job.threads, job.keep_going) =
            (kernels.map(|kernels| (kernels, 0)), Some(threads), self.keep_going);
        let (mut output, mut remarks) = (Vec::new(), Vec::new());
        let result =
            job.run(Trickle::new(input.as_bytes(), &[self.read_size]), &mut output, |remark| {
                remarks.push(remark)
            });
        (output, remarks, result.err().map(|error| error.to_string()))
    }

    /// Returns the error that all of them end with.
    fn agree(&self, input: &str) -> Option<String> {
        let expected = self.run(input, None, 1);
        assert!(!expected.0.is_empty());
        for (kernels, threads) in
            [(Kernels::Portable, 2), (Kernels::detect(), 1), (Kernels::detect(), 5)]
        {
            let found = self.run(input, Some(kernels), threads);
            assert!(
                found == expected,
                "{kernels:?} on {threads}: {:?}, not {:?}",
                found.2,
                expected.2
            );
        }
        expected.2
    }
}

#[test]
fn every_board_has_the_same_answer() {
    assert_eq!(Trial::new("moves", "unsolvable").agree(&cases(PLAIN, 'x', 362_880)), None);
}

#[test]
fn common_layouts_are_learnt_and_have_the_same_answers() {
    let layouts = [
        ("?????????\n", '0'),
        ("?  ?  ?  ?  ?  ?  ?  ?  ?\r\n", 'x'),
        ("\n? ? ?\n? ? ?\n? ? ?\n", '9'),
        ("?,?,?,?,?,?,?,?,?\r", '_'),
        ("[[?, ?, ?], [?, ?, ?], [?, ?, ?]]\n", '.'),
        ("?，?，?，?，?，?，?，?，?\n", 'B'),
    ];
    for (layout, blank) in layouts {
        let text = cases(layout, blank, 20_000);
        let learnt =
            Layout::learn(&text.as_bytes()[..layout.len()], 1, 1, Alphabet::default()).unwrap();
        for kernels in [Kernels::Portable, Kernels::detect()] {
            assert_eq!(
                kernels.scan(&learnt, text.as_bytes(), &mut [Tiles::default(); 999]),
                999,
                "{layout}"
            );
        }
        assert!(Trial::new("moves", "no").agree(&(text + "12")).unwrap().contains("found 2 cells"));
    }
}

#[test]
fn styles_and_goals_have_the_same_answers() {
    let styles = [
        ("length", "-1"),
        (r"Case {case}: {length}\n{moves}", "Case {case}: -1"),
        ("{MOVES} ({length})", "{case} has none"),
        ("json", ""),
        ("{tiles}", "{board}"),
        ("{moves}{MOVES}", ""),
    ];
    let goals = [
        GoalSource::PerCase,
        GoalSource::Named(Goal::Snail),
        GoalSource::Given("8 0 6 5 4 7 2 3 1".parse().unwrap()),
    ];
    for (nth, (format, unsolvable)) in styles.into_iter().enumerate() {
        for goals in &goals {
            let mut trial = Trial::new(format, unsolvable);
            trial.syntax.goals = goals.clone();
            trial.request.plan.order = ["dlru", "rudl", "udlr"][nth % 3].parse().unwrap();
            trial.request.plan.max_moves = (nth % 3 == 2).then_some(22);
            (trial.style.spaced, trial.style.letters) =
                (nth % 2 == 0, [Letters::Blank, Letters::Tile][nth % 2]);
            assert_eq!(trial.agree(&cases(PLAIN, 'x', 6000)), None);
        }
    }
}

#[test]
fn the_nearest_and_furthest_pairs_have_the_same_answers() {
    let pairs = "123456780 123456780\n123804765 123804765\n123456708 123456780\n103824765 123804765\n867254301 123456780\n123456780 647850321\n";
    let mut trial = Trial::new("{moves}.", "none");
    trial.syntax.goals = GoalSource::PerCase;
    assert_eq!(trial.agree(&pairs.repeat(9)), None);
}

#[test]
fn faults_and_layout_changes_at_block_edges_have_the_same_results() {
    let text = cases(PLAIN, 'x', 22_000);
    // A full buffer ends within case 7282, and again within case 14563.
    for case in [2, 7280, 7281, 7282, 7283, 14_562, 14_563, 21_999] {
        let with =
            |odd: &str| [&text[..case * PLAIN.len()], odd, &text[case * PLAIN.len()..]].concat();
        let mut trial = Trial::new("{case} {moves}", "no");
        assert_eq!(trial.agree(&with("1 2 3\r\n4 5 6\r\n7 0 8\r\n\r\n")), None);
        let twice = with("1 2 3 4 5 5 7 8 x\n");
        assert_eq!(
            trial.agree(&twice),
            Some(format!("line {}: tile 5 appears twice, and 6 is missing", case + 1))
        );
        trial.keep_going = true;
        assert_eq!(trial.agree(&with("1 2 3 4 5 6 7 8\n")), None);
    }
}

#[test]
fn short_reads_and_counts_have_the_same_results() {
    let mut trial = Trial::new("moves", "no");
    trial.syntax.header = Header::Count;
    for read_size in [7, 61, 4096] {
        trial.read_size = read_size;
        let error = trial
            .agree(&("2999\r\n".to_owned() + &cases("???\r\n???\r\n???\r\n", '0', 3000)))
            .unwrap();
        assert!(error.starts_with("line 8999: the count promised 2999"), "{error}");
    }
}
