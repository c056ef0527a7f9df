//! Starts the real window on a display of its own, and speaks WebDriver to it.

use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{Display, Running, Scratch, program};

/// How long anything may take before it counts as hung.
const PATIENCE: Duration = Duration::from_secs(120);

/// Waits for an attempt to succeed. Its error says how things stand.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(state) => assert!(started.elapsed() < PATIENCE, "gave up waiting: {state}"),
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Dropping it kills the program, as a crash would.
pub struct Driver {
    agent: ureq::Agent,
    session: String,
    pid_file: PathBuf,
    _driver: Running,
    pub display: Display,
}

impl Driver {
    /// The program has no passphrase in its environment, unless `variables` give it one. It logs to `window.log`.
    pub fn start(scratch: &Scratch, variables: &[(&str, &str)]) -> Self {
        let display = Display::start();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut driver = scratch.command("WebKitWebDriver");
        driver
            .arg(format!("--port={port}"))
            .env("DISPLAY", &display.name)
            .env("TAURI_WEBVIEW_AUTOMATION", "true");
        driver
            .env_remove("DESKHAND_PASSPHRASE")
            .env_remove("WAYLAND_DISPLAY")
            .envs(variables.iter().copied());
        let driver = driver.stdout(Stdio::null()).stderr(Stdio::null()).spawn();

        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let mut started = Self {
            agent: config.timeout_global(Some(PATIENCE)).build().into(),
            session: format!("http://127.0.0.1:{port}/session"),
            display,
            pid_file: scratch.root.path().join("window.pid"),
            _driver: Running(driver.expect("WebKitWebDriver is installed")),
        };
        let args = json!([
            "-c",
            r#"echo $$ > "$0" && exec "$1" 2>> "$2""#,
            started.pid_file,
            program("deskhand-desktop"),
            scratch.root.path().join("window.log")
        ]);
        let options = json!({"webkitgtk:browserOptions": {"binary": "/bin/sh", "args": args}});
        let session = eventually(|| started.post("", &json!({"capabilities": {"alwaysMatch": options}})));
        started.session = format!("{}/{}", started.session, session["sessionId"].as_str().unwrap());
        started
    }

    pub fn post(&self, path: &str, body: &Value) -> Result<Value, String> {
        value(self.agent.post(format!("{}{path}", self.session)).send(body.to_string()))
    }

    pub fn get(&self, path: &str) -> Result<Value, String> {
        value(self.agent.get(format!("{}{path}", self.session)).call())
    }
}

fn value(response: Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Result<Value, String> {
    let mut response = response.map_err(|error| error.to_string())?;
    let text = response.body_mut().read_to_string().map_err(|error| error.to_string())?;
    if response.status().is_success() {
        Ok(serde_json::from_str::<Value>(&text).unwrap()["value"].take())
    } else {
        Err(text)
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        Command::new("sh").args(["-c", r#"kill -KILL "$(cat "$0")""#]).arg(&self.pid_file).status().ok();
    }
}
