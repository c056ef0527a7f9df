//! The models: installing them, and running them on the CPU.

mod convert;
mod drafter;
mod encoders;
mod library;

pub use drafter::{Drafter, Llama, LlamaDrafter, OnText};
pub use encoders::Encoders;
pub use library::{Library, Listed, Progress, Role, State, Unavailable};

/// The threads that one model may use. The pipeline runs one model at a time, so they never compete.
fn threads() -> usize {
    let logical = std::thread::available_parallelism().map_or(1, usize::from);
    // Past four, logical cores are mostly second threads and efficiency cores, which slow a batch down.
    if logical <= 4 { logical } else { (logical / 2).clamp(4, 8) }
}
