//! Scratch folders, the built programs, the window, and the small real models that the tests share.

mod display;
mod webdriver;
mod window;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use deskhand_desk::{Desk, Folders, Message, Origin, Style, Ticket};
use deskhand_inference::Role;
pub use display::{Display, Running};
use serde_json::Value;
pub use webdriver::eventually;
pub use window::Window;

pub const PASSPHRASE: &str = "only for tests";

pub const FAQ: &str = r#"{"id": "returns", "question": "What is your return policy?", "answer": "You can return a kettle within 30 days of delivery. We do not refund gift cards.", "url": "https://kettle.example/returns"}
{"id": "descale", "question": "How do I descale the kettle?", "answer": "1. Fill it with water and vinegar.\n2. Boil it, then rinse it twice."}
{"id": "warranty", "question": "How long is the warranty?", "answer": "The warranty lasts for 2 years."}
{"id": "goodwill", "question": "Discount codes for unhappy customers", "answer": "Agents may offer code SORRY20 after a late delivery.", "internal": true}
"#;

pub fn program(name: &str) -> PathBuf {
    let test_binary = std::env::current_exe().unwrap();
    test_binary.ancestors().nth(2).unwrap().join(name)
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The product's own encoders, and the smallest drafter of the default one's family.
static MODELS: LazyLock<PathBuf> = LazyLock::new(|| {
    let scratch = Scratch::with_models(program("test-models"));
    let library = scratch.folders.library();
    if library.find(Role::Drafter).is_err() {
        scratch.ok(&["models", "add", "HuggingFaceTB/SmolLM2-135M-Instruct"], "");
    }
    if library.require_all().is_err() || library.find(Role::Verifier).is_err() {
        scratch.ok(&["models", "pull"], "");
    }
    scratch.folders.models
});

pub struct Scratch {
    pub root: tempfile::TempDir,
    pub folders: Folders,
}

impl Scratch {
    pub fn empty() -> Self {
        Self::with_models(MODELS.clone())
    }

    /// With a models folder of its own, which links to these of the shared models.
    pub fn linking(roles: &[Role]) -> Self {
        let scratch = Self::with_models("models");
        std::fs::create_dir(&scratch.folders.models).unwrap();
        std::fs::copy(MODELS.join("drafter.txt"), scratch.folders.models.join("drafter.txt")).unwrap();
        roles.iter().for_each(|role| scratch.link(*role));
        scratch
    }

    pub fn link(&self, role: Role) {
        let name = self.folders.library().name(role);
        std::os::unix::fs::symlink(MODELS.join(&name), self.folders.models.join(name)).unwrap();
    }

    pub fn with_faq() -> Self {
        let scratch = Self::empty();
        scratch.ok(&["kb", "import", &scratch.write("faq.jsonl", FAQ)], "");
        scratch
    }

    /// A relative `models` is inside the scratch folder.
    pub fn with_models(models: impl AsRef<Path>) -> Self {
        let root = tempfile::tempdir().unwrap();
        let folders = Folders { data: root.path().join("data"), models: root.path().join(models) };
        Self { root, folders }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.root.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// A command that can reach neither the user's folders nor their keychain.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DESKHAND_DATA_DIR", &self.folders.data).env("DESKHAND_MODELS_DIR", &self.folders.models);
        command.env("DESKHAND_PASSPHRASE", PASSPHRASE).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command.envs(["XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|name| (name, self.root.path())));
        command
    }

    pub fn deskhand(&self, args: &[&str]) -> Command {
        let mut command = self.command(program("deskhand"));
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[track_caller]
    pub fn ok(&self, args: &[&str], input: &str) -> String {
        let output = run(&mut self.deskhand(args), input);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn batch(&self, args: &[&str], rows: &[Value]) -> Vec<Value> {
        let input: String = rows.iter().map(|row| format!("{row}\n")).collect();
        json_lines(&self.ok(&[args, &["--json", "--batch", "-"]].concat(), &input))
    }
}

pub fn open(scratch: &Scratch) -> Desk {
    Desk::open(&scratch.folders, Some(PASSPHRASE)).unwrap()
}

/// Adds a message to a conversation, and drafts it.
pub fn paste(desk: &Desk, key: &str, message: &str) -> Ticket {
    let customer = Message { message: message.into(), ..Message::default() };
    let id = desk.add_ticket(&customer, Some(key), Origin::Pasted).unwrap().id;
    desk.draft_ticket(id, &Style::default(), &mut |_| {}).unwrap()
}

pub fn run(command: &mut Command, input: &str) -> Output {
    let mut child = command.spawn().expect("the programs are built; run `make build`");
    // A command that refuses early closes its input, which is not this function's concern.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    child.wait_with_output().unwrap()
}

#[track_caller]
pub fn assert_fails(command: &mut Command, input: &str, message: &str) {
    let output = run(command, input);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && stderr.contains(message), "{}: {stderr}", output.status);
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
