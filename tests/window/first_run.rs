//! From nothing to a first draft.

use deskhand_inference::Role;
use deskhand_tests::{FAQ, Scratch, Window};

use super::{Accessible, RETURNS};

#[test]
fn models_are_taken_from_a_folder_and_the_sample_stays_apart() {
    let (scratch, source) = (Scratch::with_models("models"), Scratch::empty().folders.models);
    // A hub that hangs up on everyone.
    let hub = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", hub.local_addr().unwrap());
    std::thread::spawn(move || hub.incoming().for_each(drop));
    let window = Window::start(&scratch, &[("HF_ENDPOINT", &endpoint), ("NO_PROXY", "127.0.0.1")]);
    window.sees("#models", "Missing").lacks("#sample").is_accessible();
    window.tabs_to("#download").press("Enter").sees("p[role=alert]", "Cannot reach");
    window.tabs_to("#take input").types("/\n").sees("p[role=alert]", "does not hold the embedder");
    window
        .tabs_to("#take input")
        .press("Ctrl+a")
        .types(&format!("{}\n", source.display()))
        .has(".done")
        .is_accessible();

    window
        .tabs_to("#sample")
        .press("Enter")
        .sees("[data-queue=open]", "20")
        .stands("escalate")
        .is_accessible();
    assert!(!scratch.folders.data.exists());
    let faq = scratch.write("faq.jsonl", format!("{FAQ}not a row\n"));
    window
        .runs_command("Import an FAQ")
        .has("#import input:focus")
        .types(&format!("{faq}\n"))
        .has("#passphrase:focus");
    window.types("one").press("Tab").types("two\n").sees("p[role=alert]", "differ").is_accessible();
    window.press("Ctrl+a").types("one\n").sees("#recovery-key", "-").has("#saved:focus").is_accessible();
    let key = window.run("return document.getElementById('recovery-key').textContent", serde_json::json!([]));
    window.types(" \n").sees("dialog", "line 5").press("Esc").sees("main", "All clear");
    window.runs_command("Try the sample").sees("[data-queue=open]", "20");
    window.runs_command("Leave the sample").has("#passphrase:focus");
    window.types(&format!("{}\n", key.as_str().unwrap())).sees("main", "All clear");
    let mut listed = scratch.deskhand(&["kb", "list"]);
    assert_eq!(
        deskhand_tests::run(listed.env("DESKHAND_PASSPHRASE", "one"), "")
            .stdout
            .split(|it| *it == b'\n')
            .count(),
        5
    );
}

#[test]
fn importing_and_searching_work_before_the_drafter_has_come() {
    let scratch = Scratch::linking(&[Role::Embedder, Role::Reranker, Role::Tagger]);
    let window = Window::start(&scratch, &[("DESKHAND_PASSPHRASE", "one")]);
    window
        .tabs_to("#import input")
        .types(&format!("{}\n", scratch.write("faq.jsonl", FAQ)))
        .sees("#notice", "4 added");
    window.has("#recovery-key").press("Esc").sees("footer", "Make a recovery key");
    window.submits("Ctrl+n", RETURNS).stands("waiting").is_accessible();
    window
        .enters("f", "dialog input")
        .types("warranty")
        .sees("dialog [aria-selected=true]", "2 years")
        .press("Esc");
    scratch.link(Role::Drafter);
    window.stands("ready").sees("#reply", "30 days");
}
