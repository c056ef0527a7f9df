//! Plants marker values in tickets, runs the whole product at its most talkative, and looks for them.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use deskhand_tests::{FAQ, PASSPHRASE, Scratch, Window, program, run};
use serde_json::json;

const NAME: &str = "Zebulon Quarrington";
const DETAILS: &str = "I am Zebulon Quarrington, born 17 March 1961, of 4471 Wexcombe Street, Ottervale. \
    Write to zq.marker@mailbox.example or call +44 20 7946 0731. My card is 4539 1488 0343 6467, my IBAN is \
    GB33BUKB20201555555555 and my SSN is 219-09-9999. My password is Xylo-phone77 and I log in from 203.0.113.77. \
    my wife hildegard ordered it as MEM-880123.";
const NOTE: &str = "Rang him on his Tarragona line.";
const MARKERS: [&str; 16] = [
    "zebulon",
    "quarrington",
    "march 1961",
    "wexcombe",
    "ottervale",
    "zq.marker",
    "7946 0731",
    "4539 1488",
    "bukb2020",
    "219-09-9999",
    "xylo-phone77",
    "203.0.113.77",
    "hildegard",
    "mem-880123",
    "tarragona",
    "ngozi",
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| if path.is_dir() { files(&path) } else { Vec::from_iter(path.is_file().then_some(path)) },
        )
        .collect()
}

/// Leaving out the zero bytes finds text in UTF-16 too, as a web view keeps it.
#[track_caller]
fn assert_clean(place: impl std::fmt::Debug, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).replace('\0', "").to_lowercase();
    let found: Vec<_> = MARKERS.iter().filter(|marker| text.contains(*marker)).collect();
    assert!(found.is_empty(), "{place:?} has {found:?}");
}

/// Can anyone but its owner reach the file, and read it?
fn is_open_to_others(file: &Path, home: &Path) -> bool {
    file.ancestors().take_while(|path| *path != home).all(|path| path.metadata().unwrap().mode() & 0o044 != 0)
}

#[test]
fn no_marker_reaches_a_prompt_a_trace_a_log_a_report_or_a_file() {
    let (mut scratch, inputs) = (Scratch::empty(), Scratch::empty());
    let home = scratch.root.path().join("home");
    std::fs::create_dir(&home).unwrap();
    scratch.folders.data = home.join("data");
    inputs.write("settings.toml", "[privacy]\npatterns = ['MEM-[0-9]+']");
    let folders = ["HOME", "TMPDIR", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"];
    let mut variables = folders.map(|name| (name, home.to_str().unwrap())).to_vec();
    variables.extend([("DESKHAND_LOG", "trace"), ("DESKHAND_PASSPHRASE", PASSPHRASE)]);

    let mut log = Vec::new();
    let mut deskhand = |args: &[&str], input: &str| {
        let output = run(scratch.deskhand(args).envs(variables.clone()).current_dir(&home), input);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        log.extend(output.stderr);
        output.stdout
    };
    deskhand(&["kb", "import", &inputs.write("faq.jsonl", FAQ)], "");
    let settings = std::fs::read(inputs.root.path().join("settings.toml")).unwrap();
    deskhand_desk::replace_file(&scratch.folders.data.join("settings.toml"), &settings).unwrap();

    let asking = format!("{DETAILS} What is your return policy?");
    let mail = format!(
        "From: Ngozi Adeyemi <n@mailbox.example>\nSent: Monday\n\nNgozi here. I will sue you. {DETAILS}"
    );
    deskhand(&["draft", "--name", NAME, "--conversation", "one", "--voice", "own_words"], &asking);
    deskhand(&["draft", "--conversation", "one"], &"and for Hildegard, with Xylo-phone77?".to_uppercase());
    deskhand(&["draft", "--batch", "-"], &json!({"id": 1, "message": asking.to_lowercase()}).to_string());
    let cases =
        inputs.write("cases.jsonl", json!({"message": asking, "name": NAME, "expect": ["hold"]}).to_string());
    let mut printed =
        [&["kb", "search", &asking][..], &["eval", &cases, "--json", "--report", "report.html"]]
            .map(|args| deskhand(args, ""))
            .concat();

    {
        let window = Window::start(&scratch, &variables);
        window.has("#tickets").submits("Ctrl+n", &mail).stands("escalate").press("c");
        printed.extend(window.clipboard("UTF8_STRING", "[CARD_1]").bytes());
        window.enters("n", "#note").types(NOTE).press("Ctrl+Enter").sees("#thread .note", NOTE);
        window
            .enters("u", ".chip button")
            .press("Enter")
            .sees(".chip", "Ngozi")
            .press("Esc w")
            .has("#pipeline");
        window.press("Esc").submits("Ctrl+n", &asking).sees("#reply", "30 days").has("#reply .quoted");
        window.enters("r", "#reply").types(" Enjoy it, Zebulon.").press("Ctrl+Enter");
        window.clipboard("UTF8_STRING", "Zebulon");
    }
    let mut window = scratch.command(program("deskhand-desktop"));
    let window_log = scratch.root.path().join("window.log");
    window.envs(variables.clone()).stderr(std::fs::File::options().append(true).open(&window_log).unwrap());
    super::quick_draft_unwatched(
        &scratch,
        window,
        &format!("What is your return policy?\n\nRegards,\n{NAME}\n+44 20 7946 0731"),
    );

    deskhand(&["learned", "add", "1", "returns"], "");
    deskhand(&["learned", "review", "1"], "");
    for args in [
        &["learned", "list"][..],
        &["learned", "export", "cases.jsonl"],
        &["kb", "export", "faq"],
        &["kb", "gaps"],
    ] {
        printed.extend(deskhand(args, ""));
    }
    for ticket in ["1", "2", "3", "4", "5"] {
        printed.extend(deskhand(&["trace", ticket, "--all", "--json"], ""));
    }
    for args in
        [&["replay", "--json"][..], &["tickets"], &["audit", "--export", "audit.csv"], &["backup", "backup"]]
    {
        printed.extend(deskhand(args, ""));
    }

    log.extend(std::fs::read(window_log).unwrap());
    let logged = String::from_utf8_lossy(&log);
    assert!(
        ["prompt text=", "embedding text=", "step=route"].iter().all(|it| logged.contains(it)),
        "{logged}"
    );
    assert_clean("the log, with its prompts", &log);
    assert_clean("the traces, reports and hand-off note", &printed);
    let written = files(&home);
    assert!(written.iter().any(|file| file.ends_with("deskhand.db")));
    for file in &written {
        assert_clean(file, &std::fs::read(file).unwrap());
        assert!(!is_open_to_others(file, &home), "{file:?} is open to others");
    }
    for cache in
        files(&scratch.folders.models).iter().filter(|file| file.extension().is_some_and(|it| it == "cache"))
    {
        assert_clean(cache, &std::fs::read(cache).unwrap());
    }
}
