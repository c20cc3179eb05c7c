//! Runs the `console` blocks of the README and the docs. In their output, `[..]` is any text.

use crate::run::Scratch;
use std::path::Path;

fn matches(expected: &str, found: &str) -> bool {
    match expected.split_once("[..]") {
        None => expected == found,
        Some((before, after)) => found.strip_prefix(before).is_some_and(|rest| {
            (0..=rest.len())
                .filter_map(|skipped| rest.get(skipped..))
                .any(|rest| matches(after, rest))
        }),
    }
}

/// The commands of a page share a folder, which starts with a copy of `data` and `docs`.
fn run_page(root: &Path, page: &Path) -> usize {
    let scratch = Scratch::new();
    assert!(
        scratch
            .command("cp")
            .arg("-R")
            .args([root.join("data"), root.join("docs")])
            .arg(".")
            .status()
            .unwrap()
            .success()
    );
    let text = std::fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let found = scratch.shell(&format!("exec 2>&1; {command}"), "").out;
        assert!(
            matches(expected.trim_end(), found.trim_end()),
            "{}: {command}\n{found}",
            page.display()
        );
    }
    examples.len()
}

#[test]
fn console_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert!(run_page(root, &root.join("README.md")) > 0);
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let examples: usize = pages
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"))
        .map(|page| run_page(root, &page))
        .sum();
    assert!(examples > 0);
}
