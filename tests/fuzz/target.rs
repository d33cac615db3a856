//! libFuzzer's entry. `npm run fuzz` builds it, and names the parser in `PARSER`.
#![no_main]

static PARSER: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| std::env::var("PARSER").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifelab::fuzzing::exercise(&PARSER, bytes));
