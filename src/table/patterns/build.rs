use super::{Group, Places, plan};
use crate::puzzle::rank;
use crate::table::bfs::{Bfs, Built, Edge, Progress};
use crate::table::{Key, file};
use rayon::prelude::*;

/// The counts are those of all groups together.
pub fn build(key: Key, progress: Progress) -> Built {
    let (places, groups) = plan(key).expect("the key names a pattern table");
    let total = groups.iter().map(Group::entry_count).sum();
    let mut counts: Vec<u64> = Vec::new();
    let bytes = file::write(key, groups.last().map_or(0, |group| group.bytes().end), |entries| {
        for group in &groups {
            let done: u64 = counts.iter().sum();
            let found = fill(&mut entries[group.bytes()], group, &places, key.blank, &|more| {
                progress(done + more, total)
            });
            counts.resize(counts.len().max(found.len()), 0);
            counts.iter_mut().zip(found).for_each(|(count, more)| *count += more);
        }
    });
    Built { bytes, counts }
}

fn fill(
    bits: &mut [u8],
    group: &Group,
    places: &Places,
    blank: usize,
    progress: &dyn Fn(u64),
) -> Vec<u64> {
    let (size, permutations) = (group.size(), rank::factorial(group.size()));
    let mut sequences: Vec<Vec<u8>> =
        (0..permutations).map(|rank| rank::unrank(rank, size)).collect();
    sequences.sort_by_cached_key(|sequence| Group::permutation(sequence));
    let reorder = |pair: usize| -> Vec<u16> {
        let changed = |(sequence, permutation): (&Vec<u8>, u16)| {
            permutation.wrapping_add_signed(Group::change_by(sequence, pair / size, pair % size))
        };
        sequences.iter().zip(0..).map(changed).collect()
    };
    let reorders: Vec<Vec<u16>> = (0..size * size).into_par_iter().map(reorder).collect();

    // A move can be undone, so the ways out of a place are the ways in, reversed.
    let arrivals = |(cells, blank)| {
        let edge = |out: super::places::Shift| {
            let table = reorders[out.to * size + out.from].as_slice();
            let reorder = move |permutation: u32| u32::from(table[permutation as usize]);
            Edge {
                from: places.of(out.cells, out.blank),
                reorder: (out.from != out.to).then_some(reorder),
            }
        };
        places.shifts(cells, blank).map(edge).collect()
    };
    let edges = places.all(group.cells).map(arrivals).collect();
    let mut bfs = Bfs::new(edges, permutations as usize, places.of(group.cells, blank));

    while bfs.advance() {
        if (bfs.counts().len() - 1) & 2 != 0 {
            bits.par_chunks_mut(group.stride() / 8).enumerate().for_each(|(place, block)| {
                for (bytes, word) in block.as_chunks_mut::<8>().0.iter_mut().zip(bfs.layer(place)) {
                    *bytes = (u64::from_le_bytes(*bytes) | word).to_le_bytes();
                }
            });
        }
        progress(bfs.counts().iter().sum());
    }
    bfs.counts().to_vec()
}
