#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridcheck::fuzzing::parser("snake", bytes);
});
