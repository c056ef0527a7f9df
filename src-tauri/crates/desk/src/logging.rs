//! The log, and the text that may enter it or a trace. `clippy.toml` bars the usual macros of `tracing`.

use deskhand_inference::Drafter;
use deskhand_rules::decision::{Lane, Step};
use deskhand_rules::entry::Entry;
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::triage::Rule;
use tracing::Level;
use tracing_subscriber::prelude::*;

/// Words for a log or a trace, which `remark!` makes from a literal and [`Harmless`] values.
pub(crate) struct Remark(pub String);

/// A value that cannot hold a customer's personal data. A `String` is not one.
pub(crate) trait Harmless {
    fn shown(&self) -> String;
}

/// Like `format!`. `concat!` keeps the literal from naming a variable.
macro_rules! remark {
    ($literal:literal) => {
        $crate::logging::Remark(String::from($literal))
    };
    ($literal:literal, $($value:expr),+) => {
        $crate::logging::Remark(format!(concat!($literal), $($crate::logging::Harmless::shown(&$value)),+))
    };
}
pub(crate) use remark;

macro_rules! harmless {
    ($($name:ty: |$it:ident| $shown:expr),* $(,)?) => {$(
        impl Harmless for $name {
            fn shown(&self) -> String {
                let $it = self;
                $shown
            }
        }
    )*};
}
harmless! {
    &'static str: |it| (*it).to_owned(),
    usize: |it| it.to_string(),
    f32: |it| format!("{it:.2}"),
    Lane: |it| it.to_string(),
    Remark: |it| it.0.clone(),
    Redacted: |it| format!("{:?}", it.as_str()),
    Entry: |it| it.id.clone(),
    Rule: |it| it.code.clone(),
    &dyn Drafter: |it| it.name(),
    // An error names a model, a file or a limit, and never quotes a message.
    crate::Error: |it| it.message.clone(),
}

impl Remark {
    pub fn joined(remarks: impl IntoIterator<Item = Self>, between: &'static str) -> Self {
        Self(remarks.into_iter().map(|remark| remark.0).collect::<Vec<_>>().join(between))
    }

    pub fn warn(&self) {
        tracing::event!(Level::WARN, "{}", self.0);
    }

    pub fn log_as(&self, step: Step, ms: u32) {
        tracing::event!(Level::DEBUG, %step, verdict = self.0, ms);
    }
}

/// Logs to standard error at the level that `DESKHAND_LOG` names. Only our own crates log, since a
/// library's messages might hold a customer's text.
pub fn start_logging() {
    let level =
        std::env::var("DESKHAND_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(Level::WARN);
    let ours = tracing_subscriber::filter::Targets::new().with_target("deskhand", level);
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_ansi(false).with_writer(std::io::stderr))
        .with(ours)
        .init();
}
