//! Deskhand's rules: pure functions over text and scores. Nothing here does I/O or runs a model.

/// A regular expression that is compiled on first use.
#[macro_export]
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a valid pattern"));
        &*COMPILED
    }};
}

/// A pattern for the words that close a mail.
macro_rules! closing {
    () => {
        r"(?i-u:--|(?:(?:best|kind|warm|many|with) )*(?:regards|wishes|thanks)|best|cheers|(?:yours )?(?:sincerely|faithfully)|thank you)"
    };
}

pub mod article;
pub mod check;
pub mod cite;
mod classifier;
pub mod conversation;
pub mod courtesy;
pub mod decision;
pub mod draft;
pub mod entry;
pub mod evaluation;
pub mod excerpt;
pub mod judge;
pub mod likeness;
pub mod read;
pub mod redact;
pub mod route;
pub mod spelling;
pub mod stationery;
pub mod text;
pub mod triage;
pub mod words;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
