//! Drives the real window, on a display of its own, through WebKitWebDriver.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Scratch, program};

/// How long anything may take before the test counts it as hung.
const PATIENCE: Duration = Duration::from_secs(180);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Window {
    agent: ureq::Agent,
    session: String,
    display: String,
    _programs: [Running; 2],
}

#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(state) => assert!(started.elapsed() < PATIENCE, "gave up waiting: {state}"),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Window {
    /// Opens the window with no passphrase in its environment.
    pub fn open(scratch: &Scratch) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1280x820x24", "-nolisten", "tcp"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(server.spawn().expect("Xvfb is installed"));
        let display =
            format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());

        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut driver = scratch.command("WebKitWebDriver");
        driver.arg(format!("--port={port}")).env("DISPLAY", &display).env("TAURI_WEBVIEW_AUTOMATION", "true");
        driver
            .env_remove("DESKHAND_PASSPHRASE")
            .env_remove("WAYLAND_DISPLAY")
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let driver = Running(driver.spawn().expect("WebKitWebDriver is installed"));

        let agent = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE))
            .build()
            .into();
        let mut window = Self {
            agent,
            session: format!("http://127.0.0.1:{port}/session"),
            display,
            _programs: [driver, server],
        };
        let options = json!({"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": {"binary": program("deskhand-desktop")}}}});
        let session = eventually(|| window.post("", &options));
        window.session = format!("{}/{}", window.session, session["sessionId"].as_str().unwrap());
        window
    }

    fn post(&self, path: &str, body: &Value) -> Result<Value, String> {
        let mut response = self
            .agent
            .post(format!("{}{path}", self.session))
            .send(body.to_string())
            .map_err(|error| error.to_string())?;
        let text = response.body_mut().read_to_string().map_err(|error| error.to_string())?;
        if response.status().is_success() {
            Ok(serde_json::from_str::<Value>(&text).unwrap()["value"].take())
        } else {
            Err(text)
        }
    }

    #[track_caller]
    fn act(&self, selector: &str, action: &str, body: &Value) {
        let element =
            eventually(|| self.post("/element", &json!({"using": "css selector", "value": selector})));
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/{action}"), body).unwrap();
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.act(selector, "click", &json!({}));
    }

    #[track_caller]
    pub fn type_into(&self, selector: &str, text: &str) {
        self.act(selector, "value", &json!({ "text": text }));
    }

    /// Waits until the element's value or text holds `expected`, and returns all of it.
    #[track_caller]
    pub fn wait_for(&self, selector: &str, expected: &str) -> String {
        let script = "const found = document.querySelector(arguments[0]); return found ? found.value || found.textContent : 'no match in: ' + document.body.innerText;";
        eventually(|| {
            let text = self
                .post("/execute/sync", &json!({"script": script, "args": [selector]}))?
                .as_str()
                .unwrap_or_default()
                .to_owned();
            if text.contains(expected) && !text.starts_with("no match in: ") { Ok(text) } else { Err(text) }
        })
    }

    pub fn clipboard(&self) -> String {
        let output = Command::new("xclip")
            .args(["-out", "-selection", "clipboard", "-display", &self.display])
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.agent.delete(&self.session).call().ok();
    }
}
