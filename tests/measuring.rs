//! `eval`, `calibrate`, `trace` and `replay`.

use serde_json::json;

use deskhand_tests::{FAQ, Scratch, assert_fails, json_lines, repository, run};

const CASES: &str = "
- {id: right, message: 'How long is the warranty?', expect: ready, facts: [2 years], cites: warranty}
- {id: <script>, message: 'This is Maria Okafor. How long is the warranty?', expect: ready, facts: [3 years]}
- {id: gap, message: 'Do you sell toasters?', expect: ready}
- {id: threat, message: 'See you in court.', expect: escalate}
";

#[test]
fn eval_counts_writes_a_private_report_and_fails_past_the_limit() {
    let scratch = Scratch::with_faq();
    let (cases, page) = (scratch.write("cases.yaml", CASES), scratch.write("report.html", ""));
    let output =
        run(&mut scratch.deskhand(&["eval", &cases, "--json", "--report", &page, "--max-wrong", "10%"]), "");
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("over the limit")
    );
    let report = json_lines(&String::from_utf8(output.stdout).unwrap()).remove(0);
    assert_eq!(
        [&report["wrong"]["count"], &report["wrong"]["of"], &report["missed"], &report["faults"]],
        [1, 2, 1, 0]
    );
    assert_eq!(report["lanes"], json!({"ready": {"answered": 2}, "escalate": {"legal": 1, "no_answer": 1}}));

    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("<polyline") && page.contains("&lt;script&gt;") && page.contains("3 years"));
    assert!(!["<script", "Okafor", "src=", "href="].iter().any(|text| page.contains(text)));
    assert!(scratch.ok(&["eval", &cases, "--max-wrong", "50"], "").contains("1 of 2, 50.0%"));
    assert_eq!(scratch.ok(&["tickets"], ""), "");

    let misspelt = scratch.write("cases.csv", "message,cites\nHello,waranty");
    assert_fails(&mut scratch.deskhand(&["eval", &misspelt]), "", "line 2: no entry has the id \"waranty\"");
}

#[test]
fn no_ready_reply_to_the_sample_cases_is_wrong() {
    let path = |name: &str| repository().join("kb").join(name).to_str().unwrap().to_owned();
    Scratch::empty().ok(&["eval", &path("cases.yaml"), "--faq", &path("faq"), "--max-wrong", "0"], "");
}

#[test]
fn calibrate_refuses_too_few_cases_and_what_it_saves_is_used() {
    let scratch = Scratch::empty();
    let path = |name: &str| repository().join("kb/trades/gym").join(name).to_str().unwrap().to_owned();
    let all = std::fs::read_to_string(path("queries.jsonl")).unwrap();
    let half = all.lines().step_by(2).collect::<Vec<_>>().join("\n");
    let (cases, saved) = (scratch.write("cases.jsonl", half), scratch.folders.data.join("calibration.toml"));
    scratch.ok(&["kb", "import", &path("kb.jsonl")], "");
    assert_fails(
        &mut scratch.deskhand(&["calibrate", &cases, "--target", "1"]),
        "",
        "368 or more ready replies",
    );
    assert!(!saved.exists());

    let score = || {
        scratch.batch(&["kb", "search"], &[json!({"id": "", "message": "Can I bring a friend?"})]).remove(0)
    };
    let before = score();
    let done = json_lines(&scratch.ok(&["calibrate", &cases, "--target", "50", "--json"], "")).remove(0);
    assert!(done["expected"]["wrong"]["high"].as_f64().unwrap() <= 50.0, "{done}");
    assert_ne!(score(), before);
    scratch.ok(&["draft"], "Hello");
    let trace = json_lines(&scratch.ok(&["trace", "--json"], "")).remove(0);
    assert_eq!(trace["steps"].as_array().unwrap().last().unwrap()["scores"], done["thresholds"]);
    std::fs::remove_file(saved).unwrap();
    assert_eq!(score(), before);
}

#[test]
fn every_decision_leaves_a_redacted_trace_and_a_replay_lists_what_changed() {
    let scratch = Scratch::with_faq();
    assert_fails(&mut scratch.deskhand(&["trace"]), "", "no tickets are stored");
    scratch.ok(
        &["draft", "--name", "Maria Okafor"],
        "This is Maria Okafor (mo@mail.example). How long is the warranty?",
    );
    scratch.ok(&["draft"], "How do I descale the kettle?");
    scratch.ok(&["redraft", "1"], "");
    let traces = scratch.ok(&["trace", "1", "--all", "--json"], "");
    assert!(
        traces.contains("[EMAIL_1]") && !["Maria", "Okafor", "mo@"].iter().any(|text| traces.contains(text))
    );
    let traces = json_lines(&traces);
    assert_eq!((traces.len(), traces[0]["steps"].as_array().unwrap().len()), (2, 8));
    assert!(traces[0]["steps"][4]["scores"]["passage"].as_f64().unwrap() > 0.5);
    assert!(scratch.ok(&["trace"], "").contains("descale leads"));

    assert_eq!(scratch.ok(&["replay"], ""), "");
    scratch.ok(&["kb", "import", &scratch.write("faq.jsonl", FAQ.replace("2 years", "3 years"))], "");
    let changes = "== Ticket 1\n- The warranty lasts for 2 years.\n+ The warranty lasts for 3 years.\n\n";
    assert_eq!(scratch.ok(&["replay"], ""), changes);
    scratch.write("data/settings.toml", "[thresholds]\nready = 1");
    assert!(scratch.ok(&["replay", "--last", "1"], "").starts_with("== Ticket 2\nLane: ready -> "));
    assert_eq!(scratch.ok(&["trace", "1", "--all", "--json"], "").lines().count(), 2);
}
