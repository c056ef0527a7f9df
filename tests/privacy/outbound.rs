//! What is masked through a conversation, and what may go out.

use deskhand_desk::{Action, Lane, SafeText};
use deskhand_inference::Role;
use deskhand_tests::{FAQ, Scratch};

use super::{open, paste};

#[test]
fn a_reply_with_what_is_not_for_this_customer_is_stopped_even_in_quoted_history() {
    let scratch = Scratch::with_faq();
    let contact = r#"{"id": "contact", "question": "Office", "answer": "Write to help@kettle.example, or pay to GB82 WEST 1234 5698 7654 32."}"#;
    scratch.ok(&["kb", "import", &scratch.write("more.jsonl", contact)], "");
    scratch.write("data/settings.toml", "[privacy]\nallow = ['0161 496 0000']");
    let desk = open(&scratch);
    let details = "I rang 0161 496 0000 and wrote to help@kettle.example from maria@mail.example. \
        I am at 12 Elm Street, Apt 4, on +44 20 7946 0958.";
    let other = paste(&desk, "other", "Maria Okafor", details).id;
    paste(&desk, "earlier", "Priya Nair", "Send it to 9 Mill Lane.");
    let own = paste(
        &desk,
        "own",
        "Priya Nair",
        "I am priya@mail.example and my password is hunter2. Can I return it?",
    )
    .id;
    let note = |id, text: &str| desk.act(id, &Action::Note { text: text.into() }).unwrap();
    note(own, "Known for false claims.");
    note(other, "Her last three parcels all went missing at the same depot, which looks odd.");

    for (reply, problem) in [
        ("> my card is 4111 1111\n> 1111 1111", "a card number"),
        ("You wrote that hunter2 fails.", "a secret"),
        ("Hi [PERSON_1],", "placeholder"),
        ("On Monday, Sam wrote:\n> known for false\n> claims", "private note"),
        ("Sadly, three parcels all went missing at the same depot, which is rare.", "private note"),
        ("> Agents may offer code sorry20", "internal entry"),
        ("We told MARIA OKAFOR so.", "another customer"),
        ("> From: Maria@mail.example", "another customer"),
        ("Try 020 7946 0958.", "another customer"),
        ("It went to 12 elm street.", "another customer"),
    ] {
        let refusal = desk.approve(own, &format!("Hello,\n\n{reply}")).unwrap_err().message;
        assert!(refusal.contains(problem), "{reply}: {refusal}");
        let marked = desk.review(own, reply).unwrap().sentences.iter().any(|sentence| sentence.blocks);
        assert!(marked || reply.contains('\n'), "{reply}");
    }
    assert!(desk.audit_log(9).unwrap().is_empty());
    let fine = "Hi Priya Nair, that shop is known for false claims. We have priya@mail.example and 9 Mill Lane for you. Ask Maria at help@kettle.example \
        or on 0161 496 0000, or pay to GB82 WEST 1234 5698 7654 32.";
    assert!(desk.approve(own, fine).unwrap().text().starts_with(fine));
}

#[test]
fn placeholders_hold_through_a_conversation_and_a_new_mask_reaches_old_traces() {
    let scratch = Scratch::with_faq();
    let desk = open(&scratch);
    let traced = |id| desk.traces(id).unwrap().remove(0).trace.message.unwrap().as_str().to_owned();
    let first = paste(&desk, "key", "Priya Nair", "Can Tom Baker return the kettle from our bakehouse?").id;
    desk.act(first, &Action::Close).unwrap();
    let second = paste(&desk, "key", "Priya Nair", "Anna Schmidt says that tom gave it to Priya.").id;
    assert_eq!(traced(first), "Can [PERSON_2] return the kettle from our bakehouse?");
    assert_eq!(traced(second), "[PERSON_3] says that [PERSON_2] gave it to [PERSON_1].");

    desk.act(second, &Action::Mask { text: "Bakehouse".into() }).unwrap();
    let records = serde_json::json!([desk.traces(first).unwrap(), desk.traces(second).unwrap()]).to_string();
    assert!(traced(first).ends_with("our [PRIVATE_1]?") && !records.contains("bakehouse"), "{records}");
    assert!(!desk.handoff(second).unwrap().contains("bakehouse"));
}

#[test]
fn a_ticket_that_cannot_be_redacted_is_a_fault_and_no_model_reads_it() {
    let scratch = Scratch::linking(&[Role::Embedder, Role::Reranker, Role::Drafter]);
    scratch.ok(&["kb", "import", &scratch.write("faq.jsonl", FAQ)], "");
    let desk = open(&scratch);
    let ticket = paste(&desk, "key", "", "Can Tom Baker return the kettle?");
    let trace = desk.traces(ticket.id).unwrap().remove(0).trace;
    assert_eq!((trace.lane, trace.message, trace.candidates), (Lane::Fault, None, Vec::new()));
    assert!(desk.handoff(ticket.id).is_err());
}
