//! Quick draft, settings, insights, and the smallest window.

use deskhand_tests::{Scratch, Window};
use serde_json::json;

use super::{Accessible, RETURNS, WARRANTY};

#[test]
fn a_quick_draft_is_copied_only_if_it_is_ready_and_never_joins_the_inbox() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    window.press("q").sees("main", "Ctrl+Alt+Space").is_accessible().press("Esc g").has("#tickets");
    window
        .copy(RETURNS)
        .xdotool(&["key", "ctrl+alt+space"])
        .sees("#message:focus", RETURNS)
        .press("Ctrl+Enter")
        .stands("copied");
    window.is_accessible().clipboard("UTF8_STRING", "30 days");
    window.clipboard("text/html", "<p>You can return");

    let thread =
        "Priya: How do I descale the kettle?\nSam: Hi Priya, boil it with vinegar.\nPriya: That didn't help";
    window.copy(thread).press("Ctrl+v").sees("#message:focus", thread).press("Ctrl+Enter").stands("hold");
    window.sees("#standing", "already tried").sees("#thread .agent", "boil it").sees("h1", "Priya");
    assert!(window.reply().starts_with("Hello,") && window.clipboard("UTF8_STRING", "") == thread);
    window.press("g").sees("main", "All clear").sees("[data-queue=done]", "2");
}

#[test]
fn settings_shape_the_next_draft_within_what_the_policy_locks() {
    let scratch = Scratch::with_faq();
    let policy = "[defaults.replies]\nsignature = \"{{agent}}\\n+44 20 7946 0958\"\n\
        [locked]\nreplies.citations = 'numbered'\ndrafting.voice = 'quote'";
    scratch.write("data/policy.toml", policy);
    let window = Window::unlocked(&scratch);
    window.press(",").sees("fieldset:disabled", "Citation style").sees("fieldset:disabled", "Voice");
    window
        .tabs_to("[id='replies.name']")
        .types("Sam")
        .tabs_to("[id='thresholds.floor']")
        .types("0.9")
        .press("Ctrl+Enter");
    window.sees("p[role=alert]", "must rise").is_accessible().press("Ctrl+a").types("0.4");
    window
        .tabs_to("[aria-label=\"A new rule's name\"]")
        .types("press\n")
        .press("Shift+Tab Shift+Tab Shift+Tab")
        .types("journalist");
    window.is_accessible().press("Ctrl+Enter").sees("#notice", "Saved").press("Esc");

    window
        .submits("Ctrl+n", WARRANTY)
        .stands("ready")
        .has("#reply .quoted")
        .lacks("#flags, [data-command=voice]")
        .press("Enter");
    assert!(
        window
            .clipboard("UTF8_STRING", "2 years. [1]")
            .ends_with("Sam\n+44 20 7946 0958\n\n[1] How long is the warranty?")
    );
    window.submits("Ctrl+n", "I am a journalist.").stands("escalate").sees("#standing", "press");
    window.runs_command("Use the dark theme").has("[data-theme=dark]");
    assert!(scratch.ok(&["draft"], WARRANTY).contains("Sam\n+44"));
    window.sees("[data-queue=ready]", "1");
}

#[test]
fn insights_count_what_happened_and_every_screen_fits_a_small_window() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    let overflowing = "return [...document.querySelectorAll('body, main, main > *, aside, section, dialog, .page')]
        .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.matches('main:not(.page)') && it.scrollHeight > it.clientHeight + 1).map((it) => it.cloneNode().outerHTML)";
    let fits = || assert_eq!(window.run(overflowing, json!([])), json!([]));
    window.resize(1024, 700).press("i").sees("main", "Add a ticket, and its lane").is_accessible().press("g");
    window.submits("Ctrl+n", RETURNS).stands("ready").press("Enter").sees("main", "All clear");
    window
        .submits("Ctrl+n", WARRANTY)
        .stands("ready")
        .has("#reply .quoted")
        .enters("r", "#reply")
        .types(" Enjoy it.")
        .press("Ctrl+Enter");
    window
        .sees("main", "All clear")
        .submits("Ctrl+n", &format!("{WARRANTY} I will sue you."))
        .stands("escalate");
    fits();
    for (key, opened) in [("w", "#pipeline"), ("Shift+?", "dialog dl"), ("Ctrl+k", "#choices")] {
        window.press(key).has(opened).is_accessible();
        fits();
        window.press("Esc").lacks("dialog");
    }
    window.press("x").sees("main", "All clear").press("i");
    for counted in ["Ready 2", "Escalate 1", "Legal action 1", "Copied unchanged 1", "Edited 1", "Dropped 1"]
    {
        window.sees("main li", counted);
    }
    let cases = scratch.write("cases.csv", format!("message,expect\n{RETURNS},ready\n{WARRANTY},hold\n"));
    window
        .tabs_to("#evaluation input")
        .types(&format!("{cases}\n"))
        .sees("#evaluation dl", "50.0%")
        .is_accessible();
    fits();
    window.press(",").has("#settings").is_accessible();
    fits();
}
