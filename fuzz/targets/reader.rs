//! What must hold is in `src/fuzz/reader.rs`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| eight::fuzz::reader(input));
