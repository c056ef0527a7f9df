//! The log.

use tracing::Level;
use tracing_subscriber::prelude::*;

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
