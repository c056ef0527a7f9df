//! Stored tickets through the facade: pasted threads, outdated drafts, and the marks on an agent's edits.

use deskhand_desk::{Action, Faq, Lane, Message, Origin, Queue, Steer, Style, Ticket};
use deskhand_tests::{FAQ, Scratch, json_lines, open, paste, repository};
use serde_json::{Value, json};

const RETURNS: &str = "What is your return policy?";

fn summary(ticket: Ticket) -> String {
    let decision = ticket.decision.unwrap();
    format!("{} {} {}", decision.lane, decision.reasons[0].code, decision.citations.join(","))
}

#[test]
fn a_pasted_thread_is_read_as_history() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    for (pasted, expected) in [
        (
            "Customer: How long is the warranty?\nAgent: Two years.\nCustomer: What is your return policy?",
            "ready answered returns",
        ),
        (
            "Customer: I will sue you.\nAgent: Sorry?\nCustomer: What is your return policy?",
            "escalate legal returns",
        ),
        ("Ann: What is your return policy?\nSam: Hi!\nAnn: Thanks\nSam: One moment", "hold unclear_thread"),
        (
            "and how often?\n\nOn 4 Jan, Support wrote:\n> Use vinegar.\n> On 3 Jan, Ann wrote:\n>> How do I descale the kettle?",
            "confirm",
        ),
        (
            "From: Ann\nSent: Monday\n\nHow long is the warranty?\nFrom: Support\nSent: Sunday\n\nIs it urgent?",
            "ready answered warranty",
        ),
        (
            "From: Ann\nSent: Monday\nSubject: Re: I will sue you\n\nHow long is the warranty?",
            "escalate legal",
        ),
        ("Sam: Hi there\nPriya: I will sue you\nSam: What is your return policy?", "escalate legal"),
        (
            "Customer: How long is the warranty?\nBot: An agent will be with you shortly.\nCustomer: ok thanks",
            "ready answered warranty",
        ),
        ("Customer: How long is the warranty?\nAgent: One moment", "ready answered warranty"),
    ] {
        let found = summary(paste(&desk, pasted, pasted));
        assert!(found.starts_with(expected), "{pasted}: {found}");
    }
}

#[test]
fn no_earlier_draft_goes_out_as_the_next_answer_and_no_question_is_dropped() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    let first = paste(&desk, "undone", RETURNS);
    desk.approve(first.id, &first.decision.unwrap().reply).unwrap();
    desk.act(first.id, &Action::Reopen).unwrap();
    let second = paste(&desk, "undone", "From: Ann\nSent: Monday\n\nHow long is the warranty?");
    assert!(desk.approve(second.id, "Hello,\n\n\nBest regards").is_err());
    assert_eq!((second.reply.clone(), summary(second)), (None, "ready answered returns,warranty".into()));

    let risky = paste(&desk, "risky", "What is your return policy? This is urgent.").id;
    desk.act(risky, &Action::Steer { steer: Steer::HandBack }).unwrap();
    assert_eq!(desk.listing(Queue::Open, "", 9).unwrap().undrafted, 1);
    desk.draft_ticket(risky, &Style::default(), &mut |_| {}).unwrap();
    assert_eq!(summary(paste(&desk, "risky", "Thanks!")), "hold earlier_unanswered ");
}

#[test]
fn a_name_is_used_once_even_if_only_the_first_message_gave_it() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    let customer = Message { message: RETURNS.into(), name: Some("Priya".into()), spoken: false };
    desk.add_ticket(&customer, Some("key"), Origin::Pasted).unwrap();
    for greeting in ["Hi Priya,", "Hello,"] {
        let ticket = paste(&desk, "key", "How long is the warranty?");
        let reply = ticket.decision.unwrap().reply;
        assert!(reply.starts_with(greeting), "{reply}");
        desk.approve(ticket.id, &reply).unwrap();
    }
}

#[test]
fn a_draft_is_no_longer_ready_once_its_entry_changes() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    let [stale, kept] = [RETURNS, "How long is the warranty?"].map(|message| paste(&desk, message, message));
    desk.act(stale.id, &Action::Close).unwrap();
    let changed = scratch.write("faq.jsonl", FAQ.replace("30 days", "14 days"));
    desk.import(Faq::read(&[changed.into()]).unwrap(), &mut |_, _| {}).unwrap();
    desk.act(stale.id, &Action::Reopen).unwrap();
    let ready = desk.listing(Queue::Lane(Lane::Ready), "", 9).unwrap();
    assert_eq!(
        (ready.rows.iter().map(|row| row.ticket).collect::<Vec<_>>(), ready.undrafted),
        (vec![kept.id], 1)
    );
    let review = desk.review(stale.id, &stale.decision.unwrap().reply).unwrap();
    assert_eq!(json!(review.sentences[2])["mark"], "blocked");
}

#[test]
fn most_contradictions_are_marked_and_few_statements_of_the_agents_own() {
    let read = |name: String| std::fs::read_to_string(repository().join("kb").join(name)).unwrap();
    let edits = json_lines(&read("edits.jsonl".into()));
    let row = |edit: &Value| {
        let entry = read(format!("faq/{}.md", edit["entry"].as_str().unwrap()));
        json!({"id": edit["contradicts"], "reply": edit["text"], "sources": [entry.splitn(3, "---\n").last()]})
    };
    let checked = Scratch::empty().batch(&["check"], &edits.iter().map(row).collect::<Vec<_>>());
    let marked = |label: bool| {
        checked.iter().filter(|it| it["id"] == label && it["sentences"][0]["mark"] == "contradicts").count()
    };
    assert!(marked(true) >= 31 && marked(false) <= 4, "{} and {} of 60", marked(true), marked(false));
}
