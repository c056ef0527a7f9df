//! The claims of docs/privacy.md.

mod markers;
mod offline;
mod outbound;
mod rights;

use std::process::{Command, Stdio};

use deskhand_desk::{Desk, Message, Origin, Style, Ticket};
use deskhand_tests::{Display, Running, Scratch, eventually, open};

fn paste(desk: &Desk, key: &str, name: &str, message: &str) -> Ticket {
    let customer = Message { message: message.into(), name: Some(name.into()), spoken: false };
    let id = desk.add_ticket(&customer, Some(key), Origin::Pasted).unwrap().id;
    desk.draft_ticket(id, &Style::default(), &mut |_| {}).unwrap()
}

/// Starts the window as a user does, since under WebDriver the web view keeps no files and listens on a
/// port. Has it draft a message about returns, which it approves and copies, and returns the copy.
fn quick_draft_unwatched(scratch: &Scratch, mut window: Command, message: &str) -> String {
    let (display, count) = (Display::start(), || scratch.ok(&["tickets"], "").lines().count());
    let before = count();
    window.env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY").stdout(Stdio::null());
    let mut window = Running(window.spawn().unwrap());
    display.copy(message);
    eventually(|| {
        let keys = ["key", "--delay", "400", "Escape", "ctrl+v", "ctrl+Return"];
        let is_stored = display.focus() && display.xdotool(&keys) && count() > before;
        is_stored.then_some(()).ok_or("no ticket was stored".to_owned())
    });
    let reply = display.clipboard("UTF8_STRING", "30 days");
    // The window ends with its display, and whatever wraps it then ends too.
    drop(display);
    eventually(|| window.0.try_wait().unwrap().ok_or("the window is still there".to_owned()));
    reply
}
