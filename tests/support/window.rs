//! Uses the window as an agent does: with keys, and by reading the screen.

use base64::prelude::*;
use serde_json::{Value, json};

use crate::webdriver::Driver;
use crate::{PASSPHRASE, Scratch, eventually, repository};

pub struct Window(Driver);

/// WebDriver's code for a named key.
fn code(key: &str) -> &str {
    match key {
        "Backspace" => "\u{e003}",
        "Tab" => "\u{e004}",
        "Enter" | "\n" => "\u{e007}",
        "Shift" => "\u{e008}",
        "Ctrl" => "\u{e009}",
        "Esc" => "\u{e00c}",
        "Down" => "\u{e015}",
        character => character,
    }
}

impl Window {
    pub fn start(scratch: &Scratch, variables: &[(&str, &str)]) -> Self {
        let window = Self(Driver::start(scratch, variables));
        window.sees("h1", "");
        assert!(window.0.display.focus());
        window
    }

    /// Opens on the inbox of the scratch folder's store.
    pub fn unlocked(scratch: &Scratch) -> Self {
        let window = Self::start(scratch, &[("DESKHAND_PASSPHRASE", PASSPHRASE)]);
        window.sees("#tickets", "");
        window
    }

    fn strike<'a>(&self, chords: impl Iterator<Item = Vec<&'a str>>) {
        let mut actions = Vec::new();
        for chord in chords {
            actions.extend(chord.iter().map(|key| json!({"type": "keyDown", "value": code(key)})));
            actions.extend(chord.iter().rev().map(|key| json!({"type": "keyUp", "value": code(key)})));
        }
        self.0
            .post("/actions", &json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}))
            .unwrap();
    }

    /// Takes keys with spaces between them, such as "Esc j Ctrl+Enter".
    pub fn press(&self, keys: &str) -> &Self {
        self.strike(keys.split(' ').map(|chord| chord.split('+').collect()));
        self
    }

    pub fn types(&self, text: &str) -> &Self {
        self.strike(text.split_inclusive(|_| true).map(|character| vec![character]));
        self
    }

    /// Takes a moment, as a person does before they deal with a ticket that has just come up.
    pub fn reads(&self) -> &Self {
        std::thread::sleep(std::time::Duration::from_millis(600));
        self
    }

    /// Presses a key that opens a dialog or a field, and waits until `selector` has the focus.
    #[track_caller]
    pub fn enters(&self, keys: &str, selector: &str) -> &Self {
        self.press(keys).has(&format!("{selector}:focus"))
    }

    #[track_caller]
    pub fn tabs_to(&self, selector: &str) -> &Self {
        let is_there =
            || self.run("return document.activeElement.matches(arguments[0])", json!([selector])) == true;
        self.has(selector);
        assert!((0..80).any(|_| is_there() || (self.press("Tab"), false).1), "Tab does not reach {selector}");
        self
    }

    #[track_caller]
    pub fn runs_command(&self, name: &str) -> &Self {
        self.enters("Ctrl+k", "dialog input")
            .types(name)
            .sees("dialog [aria-selected=true]", name)
            .press("Enter")
    }

    /// Pastes by way of the system's clipboard, and submits.
    #[track_caller]
    pub fn submits(&self, keys: &str, message: &str) -> &Self {
        self.copy(message)
            .enters(keys, "#message")
            .press("Ctrl+v")
            .sees("#message", message)
            .press("Ctrl+Enter");
        self.lacks("#message").reads()
    }

    #[track_caller]
    pub fn point_at(&self, selector: &str) -> &Self {
        let script = "const { x, y } = document.querySelector(arguments[0]).getClientRects()[0]; return [x + 8, y + 8].map(Math.round)";
        let at = self.has(selector).run(script, json!([selector]));
        let actions = json!([{"type": "pointerMove", "x": at[0], "y": at[1]}]);
        self.0
            .post("/actions", &json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}))
            .unwrap();
        self
    }

    /// Runs a function's body in the page, and waits for a promise that it returns.
    #[track_caller]
    pub fn run(&self, script: &str, args: Value) -> Value {
        self.0.post("/execute/sync", &json!({"script": script, "args": args})).unwrap()
    }

    /// The values or texts of all that match, or else what the page does say.
    fn texts(&self, selector: &str) -> Result<String, String> {
        let script = "const all = [...document.querySelectorAll(arguments[0])];
            return [all.length, all.map((it) => (it.matches('input, textarea') ? it.value : it.textContent)).join('\\n'), document.body.innerText]";
        let found = self.0.post("/execute/sync", &json!({"script": script, "args": [selector]}))?;
        let text = |n: usize| found[n].as_str().unwrap_or_default().to_owned();
        if found[0] == 0 { Err(format!("no {selector} in: {}", text(2))) } else { Ok(text(1)) }
    }

    #[track_caller]
    pub fn sees(&self, selector: &str, expected: &str) -> &Self {
        eventually(|| {
            let text = self.texts(selector)?;
            text.contains(expected).then_some(()).ok_or(format!("no {expected:?} in {selector}: {text}"))
        });
        self
    }

    #[track_caller]
    pub fn has(&self, selector: &str) -> &Self {
        self.sees(selector, "")
    }

    #[track_caller]
    pub fn lacks(&self, selector: &str) -> &Self {
        eventually(|| {
            self.texts(selector).map_or(Ok(()), |text| Err(format!("{selector} is there: {text}")))
        });
        self
    }

    /// Waits until the open ticket is in a lane, or is `copied`, `closed` or `waiting`.
    #[track_caller]
    pub fn stands(&self, state: &str) -> &Self {
        self.has(&format!("#standing[data-state={state}]"))
    }

    #[track_caller]
    pub fn reply(&self) -> String {
        self.has("#reply");
        self.texts("#reply .cm-line").unwrap()
    }

    #[track_caller]
    pub fn clipboard(&self, kind: &str, expected: &str) -> String {
        self.0.display.clipboard(kind, expected)
    }

    pub fn copy(&self, text: &str) -> &Self {
        self.0.display.copy(text);
        self
    }

    /// Acts on the display itself, and not on the page.
    pub fn xdotool(&self, args: &[&str]) -> &Self {
        assert!(self.0.display.xdotool(args));
        self
    }

    pub fn resize(&self, width: u32, height: u32) -> &Self {
        let size = [width, height].map(|side| side.to_string());
        self.xdotool(&["search", "--onlyvisible", "--name", "^Deskhand$", "windowsize", &size[0], &size[1]]);
        eventually(|| {
            let size = self.run("return [innerWidth, innerHeight]", json!([]));
            (size == json!([width, height])).then_some(()).ok_or(size.to_string())
        });
        self
    }

    /// What axe finds on the screen as it is, in the light theme and in the dark: `{theme, impact, id, nodes}`.
    pub fn audit(&self) -> Vec<Value> {
        if self.run("return 'axe' in window", json!([])) == false {
            self.run(
                &std::fs::read_to_string(repository().join("ui/node_modules/axe-core/axe.min.js")).unwrap(),
                json!([]),
            );
        }
        let in_theme = |theme| {
            let script = "const { dataset } = document.documentElement, [theme] = arguments, before = dataset.theme;
                dataset.theme = theme;
                return axe.run({ resultTypes: ['violations'] }).then(({ violations }) => {
                    dataset.theme = before;
                    return violations.map(({ impact, id, nodes }) => ({ theme, impact, id, nodes: nodes.map((it) => it.html + it.failureSummary) }));
                })";
            serde_json::from_value::<Vec<Value>>(self.run(script, json!([theme]))).unwrap()
        };
        ["light", "dark"].into_iter().flat_map(in_theme).collect()
    }

    pub fn screenshot(&self) -> Vec<u8> {
        BASE64_STANDARD.decode(self.0.get("/screenshot").unwrap().as_str().unwrap()).unwrap()
    }
}
