//! The knowledge screen, importing, and a watched folder under an open ticket.

use deskhand_tests::{FAQ, PASSPHRASE, Scratch, Window};

use super::{Accessible, RETURNS};

#[test]
fn an_entry_is_edited_tried_taught_and_written_from_a_gap() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    window.submits("Ctrl+n", "Do you ship to Norway?").stands("escalate");
    window.press("e").sees("#entries", "How long is the warranty?").enters("/", "#search").types("2 YEARS\n");
    window
        .sees("#question", "warranty")
        .lacks("form ~ form")
        .tabs_to("#answer")
        .press("Ctrl+a")
        .types("It lasts for **3 years**.");
    window.sees("#preview", "It lasts for 3 years.").sees("#entries", "Unsaved").is_accessible();
    window.press("Ctrl+Enter").sees("#versions", "2 years").lacks(".unsaved");
    window
        .press("Esc")
        .enters("t", "#trial")
        .types("how long is the warranty\n")
        .sees("#tried", "3 years")
        .is_accessible();

    window.runs_command("Gaps in the FAQ").sees("#gaps", "Norway").is_accessible();
    window
        .tabs_to(".propose")
        .enters("Enter", "#answer")
        .sees("#question", "Norway")
        .types("We ship to Norway.");
    window.press("Ctrl+Enter").sees(".lessons textarea", "Do you ship to Norway?");
    window
        .runs_command("Learned examples")
        .tabs_to(".review")
        .is_accessible()
        .press("Enter")
        .has(".reviewed");
    window.tabs_to(".lessons .icon").press("Enter").sees("main", "Nothing yet");
    window.runs_command("Near-duplicate entries").sees("#duplicates", "No two");
    window.press("g").sees("#reply", "We ship to Norway.");
}

#[test]
fn unclear_columns_are_asked_for_and_a_change_in_a_watched_folder_redrafts_the_open_ticket() {
    let scratch = Scratch::empty();
    let window = Window::start(&scratch, &[("DESKHAND_PASSPHRASE", PASSPHRASE)]);
    let table = scratch.write("table.csv", "Nr;Frage;Antwort\n1;Is it blue?;It is blue all over.\n");
    window
        .tabs_to("#import input")
        .types(&format!("{table}\n"))
        .sees("#columns", "Is it blue?")
        .is_accessible();
    window.press("Enter").has("#recovery-key").tabs_to("#saved").types(" \n");
    window.sees("#report", "table.csv, line 2: Is it blue?").is_accessible();

    let file = scratch.write("shared/faq.jsonl", FAQ);
    window.has("#import input:focus").types(file.trim_end_matches("/faq.jsonl"));
    window.tabs_to("#watches").types(" \n").sees("#notice", "4 added").press("Esc");
    window.submits("Ctrl+n", RETURNS).stands("ready").sees("#reply", "30 days");
    scratch.write("shared/faq.jsonl", FAQ.replace("30 days", "14 days"));
    window.sees("#reply", "14 days").stands("ready").sees("aside", "14 days").has("#reply .quoted").reads();
    window.press("Enter").clipboard("UTF8_STRING", "14 days");
    window.press("e").sees("footer", "Watching").enters("/", "#search").types("14 days\n");
    window.sees("#entry", "Used in 1 reply. Kept in faq.jsonl, line 1; change it there.");
}
