//! The command-line contract.

use std::io::{BufRead, BufReader, Write};

use deskhand_desk::Desk;
use serde_json::{Value, json};

use deskhand_tests::{FAQ, PASSPHRASE, Scratch, assert_fails, json_lines, run};

#[test]
fn a_message_gets_a_cited_draft_and_only_a_single_one_is_stored() {
    let scratch = Scratch::with_faq();
    let message = "How do I descale the kettle?";
    let single = json_lines(&scratch.ok(&["draft", "--json", "--name", "Priya Nair"], message)).remove(0);
    let batched =
        scratch.batch(&["draft"], &[json!({"id": 7, "message": message, "name": "Priya Nair"})]).remove(0);
    assert_eq!((&batched["id"], &batched["reply"]), (&json!(7), &single["reply"]));
    assert_eq!((&single["lane"], &single["citations"]), (&json!("ready"), &json!(["descale"])));
    let reply = single["reply"].as_str().unwrap();
    assert!(
        reply.starts_with("Hi Priya,\n\n")
            && reply.contains("\n\n1. Fill it with water and vinegar.\n2. Boil it"),
        "{reply}"
    );
    assert_eq!(Desk::open(&scratch.folders, Some(PASSPHRASE)).unwrap().recent_tickets(9).unwrap().len(), 1);
}

#[test]
fn a_conversation_uses_the_name_once_answers_two_questions_and_quotes_nothing_internal() {
    let messages = [
        "How long is the warranty? Also, how do I descale the kettle?",
        "I tried that and still cannot descale the kettle",
        "Are there discount codes for unhappy customers?",
    ];
    let rows =
        messages.map(|message| json!({"id": "", "message": message, "name": "Priya", "conversation": "a"}));
    let decisions = Scratch::with_faq().batch(&["draft"], &rows);
    assert_eq!(decisions[0]["citations"], json!(["warranty", "descale"]));
    assert_eq!(
        [1, 2].map(|n| decisions[n]["reasons"][0]["code"].clone()),
        ["already_tried", "internal_only"]
    );
    let says = |text| {
        decisions
            .iter()
            .map(|decision| decision["reply"].as_str().unwrap().contains(text))
            .collect::<Vec<_>>()
    };
    assert_eq!((says("Priya"), says("SORRY20")), (vec![true, false, false], vec![false; 3]));
}

#[test]
fn standard_input_is_answered_line_by_line_and_a_bad_line_costs_only_itself() {
    let scratch = Scratch::with_faq();
    let mut child = scratch.deskhand(&["kb", "search", "--json", "--batch", "-"]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()
    };
    assert!(ask(r#"{"id": "a"}"#)["error"].as_str().unwrap().contains("missing field `message`"));
    assert!(
        ask(&json!({"id": "b", "message": "x".repeat(1_000_001)}).to_string())["error"]
            .as_str()
            .unwrap()
            .contains("1 MB")
    );
    let found = ask(r#"{"id": "c", "message": "limescale \" OR NEAR( in my kettle*"}"#);
    assert_eq!([&found["id"], &found["candidates"][0]["entry"]], ["c", "descale"]);
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn importing_again_changes_only_what_changed() {
    let scratch = Scratch::with_faq();
    scratch.write("new/faq.jsonl", FAQ.replace("2 years", "3 years") + "{broken\n");
    scratch.write("new/care/lid.md", "# How do I take the lid off?\n\nTwist it.");
    let table = scratch.write("new/more.csv", "Question;Answer\nIs it cordless?;Yes, it is.\n");
    assert_eq!(
        scratch.ok(&["kb", "import", &table.replace("/more.csv", "")], ""),
        "2 added, 1 changed, 3 unchanged, 1 skipped\n"
    );
    scratch.ok(&["kb", "remove", "returns"], "");
    let entries = json_lines(&scratch.ok(&["kb", "list", "--json"], ""));
    assert_eq!(
        entries.iter().map(|entry| entry["id"].clone()).collect::<Vec<_>>(),
        ["care/lid", "descale", "goodwill", "is-it-cordless", "warranty"]
    );
    assert!(scratch.ok(&["draft"], "How long is the warranty?").contains("3 years"));
    assert!(!scratch.ok(&["kb", "search", "return policy"], "").contains("returns"));
}

#[test]
fn redact_finds_names_in_any_case_and_counts_in_code_points() {
    let texts = ["☕ Ask Maria Okafor.", "☕ ask maria okafor.", "☕ ASK MARIA OKAFOR."];
    for result in Scratch::empty().batch(&["redact"], &texts.map(|text| json!({"id": "", "text": text}))) {
        assert_eq!(result["spans"], json!([{"start": 6, "end": 18, "kind": "person"}]), "{result}");
    }
}

#[test]
fn check_needs_no_model() {
    let rows = ["It lasts for 2 years.", "It lasts for 5 years."]
        .map(|reply| json!({"id": "", "reply": reply, "sources": ["It lasts for **2** years."]}));
    let results = Scratch::with_models("none").batch(&["check"], &rows);
    assert_eq!([&results[0]["supported"], &results[1]["supported"]], [true, false]);
}

#[test]
fn a_locked_store_and_bad_settings_say_what_to_do() {
    let scratch = Scratch::empty();
    let import = || scratch.deskhand(&["kb", "import", &scratch.write("faq.jsonl", FAQ)]);
    #[cfg(target_os = "linux")]
    assert_fails(import().env_remove("DESKHAND_PASSPHRASE"), "", "set DESKHAND_PASSPHRASE");
    assert!(run(&mut import(), "").status.success());
    assert_fails(import().env("DESKHAND_PASSPHRASE", "wrong"), "", "not the store's passphrase");
    assert!(
        run(import().env("DESKHAND_PASSPHRASE", scratch.ok(&["recovery-key"], "").trim()), "")
            .status
            .success()
    );
    scratch.write("data/settings.toml", "[thresholds]\nready = 0.1");
    assert_fails(&mut import(), "", "no_answer <= floor <= ready");
}
