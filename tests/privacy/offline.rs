//! Importing, drafting and approving, with no network to reach.

use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};

use deskhand_tests::{FAQ, Scratch, program, run};

/// Runs a program in a network namespace that has no interface up, and logs every system call on a
/// socket that it or its children make.
fn cut_off(scratch: &Scratch, name: &str, args: &[&str]) -> Command {
    let mut command = scratch.command("unshare");
    let is_root = scratch.root.path().metadata().unwrap().uid() == 0;
    command.args((!is_root).then_some("--map-root-user")).args([
        "--net",
        "strace",
        "-f",
        "--seccomp-bpf",
        "-A",
    ]);
    command.args(["-e", "trace=socket,connect,bind,execve", "-o"]).arg(scratch.root.path().join("calls"));
    command.arg(program(name)).args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

fn calls(scratch: &Scratch) -> String {
    std::fs::read_to_string(scratch.root.path().join("calls")).unwrap()
}

#[test]
fn importing_drafting_and_approving_never_try_to_connect() {
    let scratch = Scratch::empty();
    let faq = scratch.write("faq.jsonl", FAQ);
    let question = "What is your return policy?";
    for (args, input, expected) in
        [(&["kb", "import", &faq][..], "", "4 added"), (&["draft"], question, "30 days")]
    {
        let output = run(&mut cut_off(&scratch, "deskhand", args), input);
        assert!(String::from_utf8_lossy(&output.stdout).contains(expected), "{args:?}: {output:?}");
    }
    super::quick_draft_unwatched(&scratch, cut_off(&scratch, "deskhand-desktop", &[]), question);
    assert!(scratch.ok(&["audit"], "").contains("approved the reply"));

    let seen = calls(&scratch);
    assert!(
        seen.contains("WebKitNetworkProcess") && seen.contains("AF_UNIX"),
        "the web view was not followed"
    );
    assert_eq!(seen.lines().filter(|call| call.contains("AF_INET")).collect::<Vec<_>>(), [""; 0]);

    // The same watch does see a program that tries.
    let mut pull = cut_off(&scratch, "deskhand", &["models", "add", "owner/model"]);
    assert!(!run(pull.env("HF_ENDPOINT", "http://127.0.0.1:1").env("NO_PROXY", "*"), "").status.success());
    assert!(calls(&scratch).contains("AF_INET"));
}
