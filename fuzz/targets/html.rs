#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| ngc_fuzz::html(text));
