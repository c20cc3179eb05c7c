//! Finds the text of a case that the reader passes over: an id, a note, a label's number.

use super::example::{Example, Spelling};
use crate::kernel::Stretch;
use std::ops::Range;

/// Words that mean something as a label or a key, and text that might pass for a cell or a rule.
const PROBES: [&str; 9] =
    ["goal", "start", "board", "more words than a label has", " ", "x", "0", "--", "+1.5_"];
const DIGITS: &[u8] = b"123456789123456789";
const LONGEST: usize = 1000;

/// Each with its place in the example, in order.
pub fn stretches(example: &mut Example) -> Vec<(Range<usize>, Stretch)> {
    let kinds: [fn(u8) -> bool; 3] = [
        |byte| byte.is_ascii_alphanumeric() || b" .-_+".contains(&byte) || !byte.is_ascii(),
        |byte| byte.is_ascii_alphabetic() || byte == b' ',
        |byte| byte.is_ascii_digit(),
    ];
    let (text, mut found) = (example.text, Vec::<(Range<usize>, Stretch)>::new());
    for allows in kinds {
        let mut end = 0;
        for run in text.chunk_by(|&one, &next| allows(one) == allows(next)) {
            let place = end..end + run.len();
            end = place.end;
            let is_taken = example.cells.iter().any(|at| place.contains(at))
                || found.iter().any(|(other, _)| other.contains(&place.start));
            if allows(run[0]) && !run.trim_ascii().is_empty() && !is_taken {
                found.extend(stretch(example, &place, allows).map(|stretch| (place, stretch)));
            }
        }
    }
    found.sort_by_key(|(place, _)| place.start);
    found
}

fn stretch(example: &mut Example, place: &Range<usize>, allows: fn(u8) -> bool) -> Option<Stretch> {
    let (text, tiles, is_tidy) =
        (example.text, example.tiles(), *example.spelling != Spelling::Raw);
    // After a `#`, these would make a comment read as a board.
    let names: Vec<u8> = example.names[1..].iter().flat_map(|&name| [b' ', name]).collect();
    let mut is_ignored = |probe: &[u8]| {
        example.reads_as(&[&text[..place.start], probe, &text[place.end..]].concat(), &tiles)
    };
    if allows(b'a') {
        let probes = PROBES.iter().map(|probe| probe.as_bytes()).chain([&names[..]]);
        let are_ignored =
            probes.filter(|probe| probe.iter().all(|&byte| allows(byte))).all(&mut is_ignored);
        // In tidy text a space may have been a tab, which a JSON string cannot hold.
        let takes_spaces = are_ignored && (!is_tidy || is_ignored(b"a\tb"));
        return are_ignored.then(|| {
            Stretch::new(|byte| allows(byte) && (takes_spaces || byte != b' '), 1, LONGEST)
        });
    }
    let longest = (1..=DIGITS.len()).take_while(|&len| is_ignored(&DIGITS[..len])).count();
    (longest >= place.len() && is_ignored(b"0"))
        .then(|| Stretch { is_number: !is_ignored(b"01"), ..Stretch::new(allows, 1, longest) })
}
