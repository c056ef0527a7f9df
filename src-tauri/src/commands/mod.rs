//! The window's commands. Each only translates a call to the facade.

pub mod knowledge;
pub mod privacy;
pub mod setup;
pub mod tickets;
