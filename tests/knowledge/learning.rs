//! Examples and golden cases from an agent's corrections, and entries from gaps.

use deskhand_desk::{Action, Case, Desk, Entry, Grade, Lane, SafeText, Style};
use deskhand_tests::{Scratch, assert_fails, json_lines, open, paste};

use super::{RETURNS, reply};

const CRUST: &str = "There is a white crust at the bottom";

fn learned(desk: &Desk) -> Vec<String> {
    desk.lessons().unwrap().iter().map(|it| format!("{}: {}", it.entry, it.question.as_str())).collect()
}

fn score(desk: &Desk, message: &str) -> f32 {
    desk.search(message).unwrap().iter().find(|it| it.candidate.entry == "descale").unwrap().candidate.score
}

#[test]
fn a_correction_becomes_an_example_that_stays_here_until_it_is_reviewed_and_goes_with_its_ticket() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    let ready = paste(&desk, "ready", RETURNS);
    desk.approve(ready.id, reply(&ready)).unwrap();
    let (similar, id) =
        ("white crust all over the bottom", paste(&desk, "key", &format!("I am Priya Nair. {CRUST}")).id);
    let before = score(&desk, similar);
    let chosen = Style { source: Some("descale".into()), ..Style::default() };
    let ticket = desk.draft_ticket(id, &chosen, &mut |_| {}).unwrap();
    desk.approve(id, reply(&ticket)).unwrap();
    assert_eq!(learned(&desk), [format!("descale: {CRUST}")]);
    assert!(score(&desk, similar) > before + 0.25, "{before} and {}", score(&desk, similar));
    desk.act(id, &Action::Reopen).unwrap();
    assert!(learned(&desk).is_empty() && score(&desk, similar) == before);
    desk.approve(id, reply(&ticket)).unwrap();
    desk.act(id, &Action::Mask { text: "bottom".into() }).unwrap();
    assert_eq!(learned(&desk), ["descale: There is a white crust at the [PRIVATE_1]"]);

    let path = |name: &str| scratch.root.path().join(name).display().to_string();
    let exported = |name| {
        scratch.ok(&["kb", "export", &path(name)], "");
        std::fs::read_to_string(format!("{}/descale.md", path(name))).unwrap()
    };
    assert!(
        !exported("one").contains("crust") && !scratch.ok(&["kb", "list", "--json"], "").contains("crust")
    );
    assert!(!scratch.ok(&["eval", "--learned", "--json"], "").contains("crust"));
    assert_fails(&mut scratch.deskhand(&["learned", "export", &path("cases.jsonl")]), "", "reviewed");
    scratch.ok(&["learned", "review", &id.to_string(), "--text", "It has a white crust"], "");
    assert!(exported("two").contains("It has a white crust"));
    scratch.ok(&["learned", "export", &path("cases.jsonl")], "");
    assert_eq!(
        json_lines(&scratch.ok(&["eval", &path("cases.jsonl"), "--learned", "--json"], ""))[0]["results"]
            .as_array()
            .unwrap()
            .len(),
        2
    );

    desk.erase(&["key".to_owned()]).unwrap();
    assert!(learned(&desk).is_empty() && desk.insights(&[0]).unwrap().evaluated.is_none());
}

#[test]
fn a_case_is_never_tested_against_its_own_example() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    let case = Case {
        message: CRUST.into(),
        expect: vec![Lane::Ready],
        relevant: vec!["descale".into()],
        ..Case::default()
    };
    let tried = |cases| {
        let result = desk.evaluate(cases, &mut |_, _| {}).unwrap().results.remove(0);
        (result.grade, result.confidence)
    };
    let (untaught, ticket) = (tried(vec![case.clone()]), paste(&desk, "a", CRUST));
    assert_eq!(untaught.0, Grade::Missed);
    desk.teach(ticket.id, "descale").unwrap();
    assert!(score(&desk, CRUST) > untaught.1.unwrap() + 0.25);
    assert_eq!(tried(desk.learned_cases().unwrap()), untaught);
    assert!(!desk.replay(ticket.id).unwrap().unwrap().changed);

    // The same once the example has gone into the FAQ itself.
    let current = desk.detail("descale").unwrap().versions.remove(0);
    let entry = Entry { examples: vec![CRUST.to_lowercase()], ..current.entry };
    desk.save_entry(&entry, Some(current.version), &[]).unwrap();
    let (grade, confidence) = tried(vec![case]);
    assert!(grade == Grade::Missed && (confidence.unwrap() - untaught.1.unwrap()).abs() < 0.05);
    assert_eq!(desk.detail("descale").unwrap().versions[0].entry, entry);
}

#[test]
fn gaps_are_grouped_and_an_agents_reply_becomes_the_entry_that_closes_one() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    let asked = [
        "Is there a mobile app?",
        "Do you ship to Norway?",
        "Can you ship to Sweden?",
        "Do you deliver to Denmark?",
        RETURNS,
        "Thanks!",
    ];
    let ids = asked.map(|message| paste(&desk, message, message).id);
    desk.approve(
        ids[2],
        "Hello,\n\nWe ship to all Nordic countries. Tom Baker packs your parcel.\n\nBest regards",
    )
    .unwrap();
    let gaps = desk.gaps().unwrap();
    assert_eq!(gaps.iter().map(|gap| gap.tickets.len()).collect::<Vec<_>>(), [3, 1]);

    let (tickets, mut entry) = (&gaps[0].tickets, desk.propose(&gaps[0].tickets).unwrap().entry);
    assert_eq!(entry.answer, "We ship to all Nordic countries. [PERSON_1] packs your parcel.");
    assert!(desk.save_entry(&entry, None, tickets).unwrap_err().message.contains("[PERSON_1]"));
    entry.answer.truncate("We ship to all Nordic countries.".len());
    desk.save_entry(&entry, None, tickets).unwrap();
    assert_eq!(
        (learned(&desk).len(), scratch.ok(&["kb", "gaps"], "").trim()),
        (3, "1  Is there a mobile app?")
    );
    assert!(reply(&paste(&desk, "new", "Do you ship to Denmark?")).contains("Nordic"));

    let app =
        Entry { question: "Do you have a mobile app?".into(), answer: "Not yet.".into(), ..Entry::default() };
    desk.save_entry(&app, None, &[]).unwrap();
    assert!(desk.gaps().unwrap().iter().all(|gap| !gap.tickets.contains(&ids[0])));
    assert!(desk.duplicates().unwrap().is_empty() && desk.learned_cases().unwrap().len() == 2);
    desk.save_entry(
        &Entry { id: "again".into(), answer: "We ship to the Nordic countries.".into(), ..entry },
        None,
        &[],
    )
    .unwrap();
    assert_eq!(desk.duplicates().unwrap()[0].entries[1].id, "again");
}
