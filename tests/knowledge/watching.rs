//! A watched folder, an export, and what a changed entry does to drafts and to sent replies.

use std::path::{Path, PathBuf};

use deskhand_desk::{Action, Desk, Entry, Event, Lane, Queue, Style};
use deskhand_rules::entry::Embedded;
use deskhand_store::{Indexed, Store};
use deskhand_tests::{FAQ, PASSPHRASE, Scratch, assert_fails, json_lines, open, paste, run};

use super::{RETURNS, reply};

/// Exports the usual FAQ, and watches the folder.
fn watched() -> (Scratch, PathBuf) {
    let scratch = Scratch::with_faq();
    let folder = scratch.root.path().join("shared");
    scratch.ok(&["kb", "export", folder.to_str().unwrap()], "");
    assert!(
        scratch
            .ok(&["kb", "watch", folder.to_str().unwrap()], "")
            .starts_with("0 added, 0 changed, 4 unchanged")
    );
    (scratch, folder)
}

fn replace(file: &Path, old: &str, new: &str) {
    std::fs::write(file, std::fs::read_to_string(file).unwrap().replace(old, new)).unwrap();
}

fn ids(desk: &Desk) -> String {
    desk.entries().unwrap().into_iter().map(|entry| entry.id).collect::<Vec<_>>().join(" ")
}

#[test]
fn once_30_days_is_14_no_draft_old_or_new_goes_out_with_30() {
    let (scratch, folder) = watched();
    let desk = open(&scratch);
    let [untouched, edited, sent, closed, followed] =
        ["a", "b", "c", "d", "e"].map(|key| paste(&desk, key, RETURNS));
    let escalated = paste(&desk, "f", &format!("I will sue you. {RETURNS}"));
    let own_words = "Good news: you have 30 days to send it back!";
    desk.save_edit(edited.id, own_words).unwrap();
    desk.save_edit(followed.id, &format!("{} Enjoy.", reply(&followed))).unwrap();
    desk.approve(sent.id, reply(&sent)).unwrap();
    desk.act(closed.id, &Action::Close).unwrap();

    replace(&folder.join("returns.md"), "30 days", "14 days");

    // Nothing has looked at the folder yet.
    let refused = |id, text: &str| {
        assert!(desk.approve(id, text).unwrap_err().message.contains("FAQ has changed"), "{text}")
    };
    desk.act(closed.id, &Action::Reopen).unwrap();
    for ticket in [&untouched, &sent, &closed, &escalated] {
        assert!(reply(ticket).contains("30 days"));
        refused(ticket.id, reply(ticket));
        refused(ticket.id, &format!("{}\nEnjoy.", reply(ticket)));
    }
    refused(edited.id, own_words);
    let standing = desk.opened("a").unwrap().standing.unwrap();
    assert_eq!((standing.lane, &*standing.reasons[0].code), (Lane::Hold, "stale"));
    assert_eq!(desk.listing(Queue::Open, "", 9).unwrap().undrafted, 4);

    let redraft = |id| desk.draft_ticket(id, &Style::default(), &mut |_| {}).unwrap();
    assert_eq!(redraft(edited.id).reply.as_deref(), Some(own_words));
    refused(edited.id, own_words);
    desk.approve(edited.id, &own_words.replace("30", "14")).unwrap();
    let next = paste(&desk, "e", "And how long is the warranty?");
    refused(next.id, next.reply.as_deref().unwrap());
    let redrafted = redraft(untouched.id);
    refused(untouched.id, reply(&untouched));
    for ticket in [redrafted, paste(&desk, "g", RETURNS)] {
        let outgoing = desk.approve(ticket.id, reply(&ticket)).unwrap();
        assert!(outgoing.text().contains("14 days") && !outgoing.text().contains("30"));
    }
    assert!(scratch.ok(&["draft"], RETURNS).contains("14 days"));

    let cited = desk.source_text(sent.id, "returns").unwrap().unwrap();
    assert!(cited.is_superseded && cited.text.contains("30 days"));
    assert!(desk.review(sent.id, reply(&sent)).unwrap().sentences.iter().all(|sentence| sentence.supported));
    let history = json_lines(&scratch.ok(&["kb", "history", "returns", "--json"], ""));
    assert_eq!(history.iter().map(|it| it["until"].is_null()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn only_what_changed_is_embedded_what_is_removed_goes_and_what_cannot_be_read_stays() {
    let (scratch, folder) = watched();
    replace(&folder.join("warranty.md"), "2 years", "3 years");
    let output = run(scratch.deskhand(&["kb", "watch"]).env("DESKHAND_LOG", "trace"), "");
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(log.matches("embedding").count() == 1 && log.contains("Changed warranty.md"), "{log}");

    let desk = open(&scratch);
    let ticket = paste(&desk, "a", "How do I descale the kettle?");
    std::fs::remove_file(folder.join("descale.md")).unwrap();
    replace(&folder.join("returns.md"), "You can", "<<<<<<< ours\n=======\n>>>>>>> theirs\nYou can");
    scratch.write("shared/more.csv", "question,answer\nIs it blue?,Yes.\nIs it loud?,\n");
    assert_eq!(ids(&desk), "goodwill is-it-blue returns warranty");
    assert!(desk.approve(ticket.id, &format!("{} Enjoy.", reply(&ticket))).is_err());
    let problems =
        || desk.watching().unwrap().unwrap().problems.into_iter().map(|it| it.place).collect::<Vec<_>>();
    assert_eq!(problems(), ["more.csv, line 3", "returns.md"]);

    std::fs::rename(&folder, folder.with_extension("away")).unwrap();
    assert_eq!((&*ids(&desk), problems().len()), ("goodwill is-it-blue returns warranty", 1));
    assert!(desk.watching().unwrap().unwrap().is_behind);
    desk.stop_watching().unwrap();
    desk.remove_entry("returns").unwrap();
}

#[test]
fn a_copy_does_not_take_an_entry_over_a_typo_keeps_it_and_a_move_keeps_its_lessons() {
    let (scratch, folder) = watched();
    let desk = open(&scratch);
    std::fs::copy(folder.join("returns.md"), folder.join("returns (conflicted copy).md")).unwrap();
    replace(&folder.join("returns.md"), "30 days", "14 days");
    replace(&folder.join("warranty.md"), "question: ", "question: Warranty: ");
    let ticket = paste(&desk, "a", RETURNS);
    assert!(reply(&ticket).contains("14 days") && desk.watching().unwrap().unwrap().is_behind);
    desk.teach(ticket.id, "descale").unwrap();
    replace(&folder.join("descale.md"), "id: descale", "id: care");
    assert_eq!(
        (&*ids(&desk), &*desk.lessons().unwrap()[0].entry),
        ("care goodwill returns warranty", "care")
    );
}

#[test]
fn an_edit_goes_back_to_its_file_and_never_over_a_colleagues() {
    let (scratch, folder) = watched();
    scratch.write("shared/more.csv", "id,question,answer\nblue,Is it blue?,Yes.\n");
    replace(&folder.join("warranty.md"), "id:", "owner: Ana\nid:");
    let desk = open(&scratch);
    ids(&desk);
    let opened = |id| desk.detail(id).unwrap().versions.remove(0);
    let (warranty, blue) = (opened("warranty"), opened("blue"));
    let edit = Entry { answer: "It lasts for 5 years.".into(), ..warranty.entry };
    desk.save_entry(&edit, Some(warranty.version), &[]).unwrap();
    let file = std::fs::read_to_string(folder.join("warranty.md")).unwrap();
    assert!(file.contains("5 years") && file.contains("owner: Ana"), "{file}");
    let refusal = |entry, version| desk.save_entry(entry, version, &[]).unwrap_err().message;
    assert!(refusal(&edit, Some(warranty.version)).contains("changed elsewhere"));
    assert!(refusal(&blue.entry, Some(blue.version)).contains("more.csv, line 2"));

    desk.save_entry(
        &Entry { question: "Is it loud?".into(), answer: "No.".into(), ..Entry::default() },
        None,
        &[],
    )
    .unwrap();
    assert!(folder.join("is-it-loud.md").exists());
    assert_fails(&mut scratch.deskhand(&["kb", "remove", "warranty"]), "", "watched folder");
    assert!(scratch.ok(&["kb", "import", &scratch.write("faq.jsonl", FAQ)], "").ends_with("1 skipped\n"));
    assert_fails(
        &mut scratch.deskhand(&["kb", "export", folder.to_str().unwrap()]),
        "",
        "not an empty folder",
    );
}

#[test]
fn another_embedders_index_is_replaced_before_any_search_and_outdates_nothing() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    let ticket = paste(&desk, "a", RETURNS);
    desk.teach(ticket.id, "returns").unwrap();
    let store = Store::open(&scratch.folders.data, Some(PASSPHRASE)).unwrap();
    let other = |entry: Entry| Indexed {
        texts: entry
            .questions()
            .into_iter()
            .map(|text| Embedded { text, is_passage: true, vector: vec![1.0; 3] })
            .collect(),
        entry,
    };
    store.reindex(&Vec::from_iter(store.entries().unwrap().into_iter().map(other)), "another").unwrap();
    store
        .index_questions(
            &[(ticket.id, store.question_of(ticket.id).unwrap().unwrap(), vec![1.0; 3])],
            "another",
        )
        .unwrap();

    // Without the embedder the store still opens, and loses nothing.
    let mut bare = scratch.deskhand(&["kb", "list"]);
    assert_eq!(
        run(bare.env("DESKHAND_MODELS_DIR", scratch.root.path()), "").stdout.split(|it| *it == b'\n').count(),
        5
    );
    assert_eq!(desk.search(RETURNS).unwrap()[0].candidate.entry, "returns");
    assert_eq!(desk.detail("returns").unwrap().versions.len(), 1);
    desk.approve(ticket.id, reply(&ticket)).unwrap();
}

#[test]
fn a_ticket_is_drafted_again_if_its_answer_comes_in_the_middle_of_its_draft() {
    let scratch = Scratch::with_faq();
    let (desk, question) = (open(&scratch), "Do you ship to Norway?");
    let id = paste(&desk, "a", question).id;
    let mut entry = Some(Entry { question: question.into(), answer: "We do.".into(), ..Entry::default() });
    let mut add_after_search = |event| {
        if let Some(entry) = entry.take_if(|_| matches!(event, Event::Candidates { .. })) {
            desk.save_entry(&entry, None, &[]).unwrap();
        }
    };
    let waiting = || desk.listing(Queue::Open, "", 9).unwrap().undrafted;
    let missed = desk.draft_ticket(id, &Style::default(), &mut add_after_search).unwrap();
    assert_eq!((missed.decision.unwrap().lane, waiting()), (Lane::Escalate, 1));
    assert!(reply(&desk.draft_ticket(id, &Style::default(), &mut |_| {}).unwrap()).contains("We do."));
    assert_eq!(waiting(), 0);
}
