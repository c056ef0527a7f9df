//! An X display of a test's own, with its keyboard and its clipboard.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::eventually;

/// A program that is killed when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Display {
    pub name: String,
    _server: Running,
}

impl Display {
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1280x820x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name);
        command
    }

    /// Says whether it succeeded.
    pub fn xdotool(&self, args: &[&str]) -> bool {
        self.command("xdotool").args(args).status().expect("xdotool is installed").success()
    }

    /// With no window manager, nothing else gives Deskhand the keyboard.
    pub fn focus(&self) -> bool {
        self.xdotool(&["search", "--onlyvisible", "--name", "^Deskhand$", "windowfocus"])
    }

    /// Waits until the clipboard's `text/html` or `UTF8_STRING` holds `expected`, and returns all of it.
    #[track_caller]
    pub fn clipboard(&self, kind: &str, expected: &str) -> String {
        eventually(|| {
            let output =
                self.command("xclip").args(["-out", "-selection", "clipboard", "-target", kind]).output();
            let text = String::from_utf8(output.unwrap().stdout).unwrap();
            if text.contains(expected) { Ok(text) } else { Err(format!("the clipboard holds: {text}")) }
        })
    }

    /// Copies in another program.
    pub fn copy(&self, text: &str) {
        let mut xclip = self.command("xclip");
        xclip
            .args(["-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut xclip = xclip.spawn().expect("xclip is installed");
        xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        xclip.wait().unwrap();
        self.clipboard("UTF8_STRING", text);
    }
}
