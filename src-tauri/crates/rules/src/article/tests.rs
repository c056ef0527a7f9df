use proptest::prelude::*;

use super::*;
use crate::check::{Sources, check_draft};
use crate::draft::{Draft, Quote};
use crate::entry::Entry;
use crate::excerpt;

/// What a reply quotes when the passages that hold `wanted` fit the question best. With
/// nothing wanted, the answer goes whole.
fn quoted(answer: &str, wanted: &str) -> Vec<Piece> {
    let article = Article::parse("Does it work?", answer);
    let passages = excerpt::quotable(&article);
    let fit = |passage: &&Passage| if passage.context.0.contains(wanted) { 9.0 } else { 0.0 };
    let chosen = match wanted {
        "" => (0..passages.len()).collect(),
        _ => excerpt::choose(&passages, &passages.iter().map(fit).collect::<Vec<_>>(), 1),
    };
    excerpt::assemble(&article.title, &passages, &chosen)
}

#[track_caller]
fn check(answer: &str, wanted: &str, expected: &str) {
    let text: String = quoted(answer, wanted).into_iter().map(|piece| piece.before + &piece.text).collect();
    assert_eq!(text.trim(), expected);
}

#[test]
fn markdown_becomes_text() {
    check(
        "Open **Settings** and [sign in](https://x.example/in).",
        "",
        "Open Settings and sign in (https://x.example/in).",
    );
    check("Do this:\n\n1. Stop.\n1. Go.\n   - Slowly", "", "Do this:\n1. Stop.\n2. Go.\n   - Slowly");
    check("| Size | Price |\n|---|---|\n| S | $5 |", "", "Size | Price\nS | $5");
    check(
        "You can return any kettle that you bought within\n30 days.",
        "",
        "You can return any kettle that you bought within 30 days.",
    );
}

#[test]
fn commands_and_paths_stay_exact() {
    for text in [
        r"Open \\server\share or C:\logs\*.txt on <hostname> in <APP_HOME>.",
        "Run rm a/*.log b/*.tmp for 2*3*4 files.",
    ] {
        check(text, "", text);
    }
}

#[test]
fn symptoms_and_furniture_do_not_go_out() {
    check(
        "pump; noise NOTE\n\nSYMPTOM\nIt hums.\n\nANSWER\nPrime it. See the attached file.\n\nRELATED ARTICLES\nPumps",
        "",
        "Prime it.",
    );
    check("In this article:\n\n- Priming\n- Rinsing\n\nPrime it.", "", "Prime it.");
}

#[test]
fn a_flattened_page_gets_its_steps_back() {
    check(
        "Pumps need water.In this article, learn about:\nPriming Rinsing itPriming itThis is easy.To prime it:\nOpen the tank. Press Start. It hums.",
        "",
        "Pumps need water.\n\nTo prime it:\n1. Open the tank.\n2. Press Start. It hums.",
    );
}

#[test]
fn a_section_goes_with_its_heading_and_the_opening_warning_or_a_short_introduction() {
    let sections = "## Tank\n\nRinse it.\n\n## Wand\n\nWipe it.";
    let long = "Care is simple. ".repeat(20);
    check(
        &format!("{long}\n\nWarning: unplug it.\n\n{sections}"),
        "Wand",
        "Warning: unplug it.\n\nWand\nWipe it.",
    );
    check(&format!("Clean it weekly.\n\n{sections}"), "Wand", "Clean it weekly.\n\nWand\nWipe it.");
}

#[test]
fn a_procedure_is_never_cut_between_its_steps() {
    let detail = "Take your time over this part of the job. ".repeat(12);
    let answer =
        format!("[1] Stop it.\n\n{detail}\n\n[2] Drain it.\n\n{detail}\n\n[3] Start it.\n\n{detail}");
    let steps = quoted(&answer, "Drain").into_iter().filter(|piece| piece.text.starts_with('['));
    assert_eq!(steps.count(), 3);
}

#[test]
fn html_comments_and_scripts_stay_private() {
    check(
        "Ten off.\n\n<!--\nAgents only:\n\nforty off\n-->\n\n<script>\ntrack()\n</script>\n\n<p>Tea &amp; milk</p>",
        "",
        "Ten off.\n\nTea & milk",
    );
}

#[test]
fn no_condition_step_or_command_is_taken_for_furniture() {
    let steps: String =
        (1..=30).map(|n| format!("{n}. Turn the next screw by a quarter of a turn and wait\n")).collect();
    for text in [
        "Check that your balance is above $50 before you start.",
        "Click here to confirm, but it cannot be undone.",
        "The autoSave setting of system.Net deletes files.",
        steps.trim(),
    ] {
        check(text, "", text);
    }
    check(
        "## Warning\n\nIt erases all.\n\n## Tank\n\nRinse it.\n\n## Wand\n\nWipe it.",
        "Wand",
        "Warning\nIt erases all.\n\nWand\nWipe it.",
    );
    check("| Plan | A | B |\n|-|-|-|\n| | yes | no |", "", "Plan | A | B\n | yes | no");
}

#[test]
fn half_a_sentence_at_the_end_of_a_long_answer_is_dropped() {
    let whole = "Turn the next screw by a quarter of a turn. ".repeat(40);
    let last = quoted(&format!("Start here.\n\n{whole}Then lift the cov"), "").pop().unwrap();
    assert_eq!(last.text, "Turn the next screw by a quarter of a turn.");
}

#[test]
fn a_bare_yes_keeps_its_question() {
    check("Yes. It does.", "", "Does it work?\nYes. It does.");
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 2000, ..crate::seeded() })]
    #[test]
    fn whatever_is_quoted_passes_the_independent_check(
        answer in "((Click|To|the|pump|Note|é|5|FAQs|ANSWER|e\\.g)( | | |\\. |\\.|: |:\n|\\?|\n|\n\n|\n- |\n1\\. |\n## |\u{a0}|\\*\\*|\\.  |\\) |<br>|)){0,40}",
    ) {
        let quotes: Vec<_> = quoted(&answer, "").into_iter().map(|piece| Quote { source: "a".into(), piece, is_reworded: false }).collect();
        let entry = Entry { id: "a".into(), question: "Does it work?".into(), answer, ..Entry::default() };
        let mut sources = Sources::default();
        sources.add(&entry);
        let checked = check_draft(Draft::answer(&crate::stationery::Stationery::default().frame(None), None, &quotes), &sources, &None);
        let failed: Vec<_> = checked.draft().sentences.iter().filter(|sentence| sentence.problem.is_some()).collect();
        prop_assert!(failed.is_empty(), "{failed:?}");
    }

    #[test]
    fn any_text_can_be_searched(answer in "(\\PC|\n){0,200}") {
        prop_assert!(!Article::parse("Title", &answer).searchable().is_empty());
    }
}
