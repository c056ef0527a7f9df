//! A ticket through each lane.

use deskhand_inference::Role;
use deskhand_tests::{FAQ, Scratch, Window};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{Accessible, RETURNS, WARRANTY};

const TEXT: &str = "UTF8_STRING";

#[test]
fn ready_small_talk_and_decline_are_one_key_each_and_can_be_undone() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    window.sees("main", "All clear").is_accessible();
    window.submits("Ctrl+n", "Thanks, that helped!").stands("ready");
    window.submits("Ctrl+n", "Write me a poem about the sea.").stands("decline").is_accessible();
    window
        .enters("Ctrl+n", "#message")
        .is_accessible()
        .types(RETURNS)
        .press("Tab")
        .types("Priya Nair")
        .press("Ctrl+Enter");
    window.sees("h1", "Priya").stands("ready").sees(".mark.quoted", "30 days").is_accessible();
    // The newest ticket is first, since the other two are of low priority.
    window.sees("#tickets > :first-child", "Priya").sees("[data-queue=ready]", "2");

    let reply = window.reply();
    window
        .press("Enter")
        .sees("#notice", "Copied the reply to Priya Nair")
        .sees("#thread", "Thanks")
        .is_accessible();
    assert_eq!(
        window.clipboard(TEXT, "Hi Priya,"),
        format!("{reply}\n\nRead more: https://kettle.example/returns")
    );
    window.clipboard("text/html", r#"<a href="https://kettle.example/returns">"#);
    window
        .press("z")
        .sees("h1", "Priya")
        .stands("ready")
        .reads()
        .press("Enter Enter")
        .sees("#thread", "Thanks");
    // The second of two quick presses copies nothing.
    window.reads().stands("ready").clipboard(TEXT, "Hi Priya,");
    window.press("Enter").stands("decline").clipboard(TEXT, "You're welcome");
    window.reads().press("Enter").sees("main", "All clear").clipboard(TEXT, "not something our support team");
    window.press("[").stands("copied").sees("[data-queue=done]", "3").is_accessible();
    window.enters("/", "#search").types("priya retu").sees("h1", "Priya").lacks("#tickets > :nth-child(2)");
}

#[test]
fn confirm_is_accepted_or_asked_and_hold_is_mended() {
    let scratch = Scratch::with_faq();
    scratch.write("data/settings.toml", "[thresholds]\nready = 1");
    let hedged = r#"{"id": "cable", "question": "Can the cable be replaced?", "answer": "The cable is fixed. I'm not sure who replaces it."}"#;
    scratch.ok(&["kb", "import", &scratch.write("more.jsonl", hedged)], "");
    let window = Window::unlocked(&scratch);
    window
        .submits("Ctrl+n", RETURNS)
        .stands("confirm")
        .sees("#standing", "Are you asking about")
        .is_accessible();
    window.press("Enter").stands("ready").press("Enter").sees("main", "All clear").clipboard(TEXT, "30 days");

    window
        .submits("Ctrl+n", WARRANTY)
        .stands("confirm")
        .press("a")
        .sees("#reply", "Are you asking about")
        .press("Enter");
    assert!(!window.sees("main", "All clear").clipboard(TEXT, "Are you asking about").contains("2 years"));
    window
        .press("[")
        .stands("copied")
        .submits("m", "Yes please")
        .stands("ready")
        .sees("#thread", "Your reply, copied");
    window
        .sees("#reply", "2 years")
        .press("h")
        .stands("hold")
        .sees("[data-queue=hold]", "1")
        .press("h")
        .stands("ready");
    window
        .enters("n", "#note")
        .types("Knows the boss")
        .is_accessible()
        .press("Ctrl+Enter")
        .sees("#thread .note", "the boss");
    window
        .enters("s", "dialog input")
        .is_accessible()
        .types("2 d\n")
        .sees("#notice", "Snoozed")
        .sees("[data-queue=snoozed]", "1");

    window
        .submits("Ctrl+n", "Can the cable be replaced?")
        .stands("hold")
        .sees("#reply .unsupported", "not sure")
        .is_accessible();
    window.enters("Enter", "#reply").press(&["Backspace"; 29].join(" ")).lacks("#flags").press("Ctrl+Enter");
    assert!(!window.sees("main", "All clear").clipboard(TEXT, "The cable is fixed.").contains("not sure"));
    window
        .submits("Ctrl+n", "Where is my order?")
        .has("#standing .button")
        .press("x")
        .sees("#notice", "Closed");
}

#[test]
fn an_escalation_is_handed_off_handed_back_or_asked_about() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    window.submits("Ctrl+n", &format!("{WARRANTY} Get me a manager. Write to priya@mail.example."));
    window
        .stands("escalate")
        .sees("#standing", "asks for a person")
        .press("Enter")
        .sees("#notice", "hand-off note");
    assert!(window.is_accessible().clipboard(TEXT, "asks for a person").contains("[EMAIL_1]"));
    window.submits("m", RETURNS).sees("#standing", "with a person").sees("#reply", "member of our team");
    window.press("b").stands("ready").sees("#reply", "30 days");
    window
        .press("Shift+E")
        .stands("escalate")
        .press("Shift+B")
        .sees("#notice", "handed it back")
        .clipboard(TEXT, "30 days");
    window.sees("main", "All clear").press("[").stands("copied").submits("m", WARRANTY).stands("ready");

    window
        .submits("Ctrl+n", "Does it work with Bluetooth speakers?")
        .sees("#thread", "Bluetooth")
        .stands("escalate");
    window.has("#reply .cm-placeholder").has("[data-command=approve]:disabled").is_accessible();
    window
        .press("Enter")
        .sees("#reply", "close to one of these")
        .press("Enter")
        .clipboard(TEXT, "close to one of these");
}

#[test]
fn a_fault_is_retried() {
    let scratch = Scratch::linking(&[Role::Embedder, Role::Reranker, Role::Tagger]);
    scratch.ok(&["kb", "import", &scratch.write("faq.jsonl", FAQ)], "");
    // A drafter that is installed whole, and that cannot be loaded.
    let (name, weights) = (scratch.folders.library().name(Role::Drafter), "not a model");
    scratch.write(&format!("models/{name}/model.gguf"), weights);
    let long_ago = json!({"secs_since_epoch": 0, "nanos_since_epoch": 0});
    let file =
        json!({"size": weights.len(), "modified": long_ago, "sha256": hex::encode(Sha256::digest(weights))});
    scratch.write(&format!("models/{name}/installed.json"), json!({"model.gguf": file}).to_string());

    let window = Window::unlocked(&scratch);
    window
        .submits("Ctrl+n", RETURNS)
        .stands("fault")
        .sees("#standing", "cannot load the drafting model")
        .is_accessible();
    std::fs::remove_dir_all(scratch.folders.models.join(name)).unwrap();
    scratch.link(Role::Drafter);
    window
        .has("[data-command=retry]")
        .press("Enter")
        .stands("ready")
        .press("Enter")
        .clipboard(TEXT, "30 days");
    window.sees("main", "All clear").press("i").sees("main dl", "Faults 1").sees("main", "Ready 1");
}
