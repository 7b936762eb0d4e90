#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| llmsgen::fuzzing::beside_site(
    &[".assetsignore"],
    bytes
));
