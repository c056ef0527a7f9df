//! Drives the real window with the installed models: `make screenshots` and `make bench`.

mod screenshots;
mod seed;
mod speed;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("screenshots") => screenshots::take(),
        Some("speed") => speed::measure(),
        _ => panic!("name a tool: screenshots or speed"),
    }
}
