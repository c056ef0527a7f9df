//! The FAQ: bringing it in, keeping it current, editing it, and learning from tickets.

mod browse;
mod edit;
mod gaps;
mod import;
mod index;
mod learning;
mod watch;

pub use browse::{Detail, Duplicate, SourceText};
pub use gaps::{Cluster, Proposal};
pub use import::{Change, Imported};
pub use watch::Watching;
