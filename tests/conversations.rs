//! Triage and conversations, through the command line and the real models.

use deskhand_desk::{Desk, Lane, Message, Origin, Style};
use serde_json::{Value, json};

use deskhand_tests::{PASSPHRASE, Scratch, assert_fails, json_lines};

/// Long enough that it is confirmed before it is answered.
const RAMBLE: &str = "so um I got this last week as a present from my sister and it is really nice and everything \
    and I have it on the counter by the window but it has gone a bit white inside already so I was just \
    wondering how do I descale the kettle thanks";

/// Each decision as its lane, its first reason and its citations.
fn summaries(decisions: &[Value]) -> Vec<String> {
    let summary = |it: &Value| {
        format!("{} {} {}", it["lane"], it["reasons"][0]["code"], it["citations"]).replace('"', "")
    };
    decisions.iter().map(summary).collect()
}

/// Takes `(conversation, message, how its summary starts)`.
#[track_caller]
fn check(scratch: &Scratch, turns: &[(&str, &str, &str)]) {
    let row = |(conversation, message, _): &(&str, &str, &str)| {
        let conversation = Some(conversation).filter(|key| !key.is_empty());
        json!({"id": "", "conversation": conversation, "message": message, "spoken": *message == RAMBLE})
    };
    let found = summaries(&scratch.batch(&["draft"], &turns.iter().map(row).collect::<Vec<_>>()));
    let misses: Vec<_> =
        turns.iter().zip(&found).filter(|((.., expected), found)| !found.starts_with(expected)).collect();
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn a_yes_gets_the_answer_a_no_gets_a_person_and_nobody_is_asked_twice() {
    check(
        &Scratch::with_faq(),
        &[
            ("yes", RAMBLE, "confirm long_spoken [descale]"),
            ("yes", "Yes please", "ready confirmed [descale]"),
            ("yes", RAMBLE, "hold long_spoken [descale]"),
            ("no", RAMBLE, "confirm"),
            ("no", "No, that's not it", "hold not_confirmed"),
            ("corrected", RAMBLE, "confirm"),
            ("corrected", "No. How long is the warranty?", "ready answered [warranty]"),
            ("unclear", RAMBLE, "confirm"),
            ("unclear", "I'm not sure", "ready small_talk"),
            ("unclear", RAMBLE, "hold"),
            ("more", RAMBLE, "confirm"),
            ("more", "Yes. And how long is the warranty?", "ready confirmed [descale,warranty]"),
            ("again", RAMBLE, "confirm"),
            ("again", RAMBLE, "hold long_spoken"),
            ("", "yes", "hold yes_or_no"),
        ],
    );
}

#[test]
fn follow_ups_attempts_and_near_misses_are_not_taken_at_face_value() {
    check(
        &Scratch::with_faq(),
        &[
            ("tried", "How do I descale the kettle?", "ready answered [descale]"),
            ("tried", "That didn't help", "hold already_tried"),
            ("follows", "How do I descale the kettle?", "ready"),
            ("follows", "and how often?", "confirm"),
            ("", "I already boiled it with vinegar. How do I descale the kettle?", "hold already_tried"),
            ("", "How long is the warranty? Also, do you sell toasters?", "hold partly_answered [warranty]"),
            ("", "how long is the waranty", "ready answered [warranty]"),
        ],
    );
    let near_misses = ["How do I descale the dishwasher?", "How long is the cable?"];
    let decisions =
        Scratch::with_faq().batch(&["draft"], &near_misses.map(|it| json!({"id": "", "message": it})));
    assert!(decisions.iter().all(|it| it["lane"] != "ready"), "{:?}", summaries(&decisions));
}

#[test]
fn risks_are_found_by_meaning_and_a_team_has_rules_of_its_own() {
    let scratch = Scratch::with_faq();
    scratch.write(
        "data/triage.toml",
        r#"rule = [
          { code = "press", effect = "escalate", examples = ["I am a journalist writing an article about your company."] },
          { code = "jobs", effect = "off_topic", examples = ["Are you hiring?", "I would like to apply for a job."] },
          { code = "urgent", off = true },
        ]"#,
    );
    check(
        &scratch,
        &[
            ("", "Sort this out or I'm going to the consumer regulator.", "escalate legal"),
            ("", "My card company can get the money back from you.", "escalate disputed_charge"),
            ("", "The handle came off and my son had to go to hospital", "escalate safety"),
            ("", "My lawyer has the same kettle. How long is the warranty?", "ready"),
            ("", "I'm a reporter working on a story about your company.", "escalate press"),
            ("", "How can I apply for a job with you?", "decline jobs"),
            ("", "Urgent: how long is the warranty?", "ready"),
        ],
    );
    scratch.write("data/triage.toml", "[[rule]]\ncode = 'press'");
    assert_fails(&mut scratch.deskhand(&["draft"]), "Hello", "triage.toml: the rule \"press\"");
}

#[test]
fn a_stored_escalation_is_acknowledged_once_and_sticks_until_it_is_handed_back() {
    let scratch = Scratch::with_faq();
    let run =
        |args: &[&str], input: &str| json_lines(&scratch.ok(&[args, &["--json"]].concat(), input)).remove(0);
    let say = |message| run(&["draft", "--conversation", "case 7", "--name", "Priya"], message);
    let question = "How long is the warranty?";
    let decisions = ["How long is the warranty? Get me a manager.", question, question].map(say);
    assert_eq!(
        summaries(&decisions),
        ["escalate wants_person [warranty]", "escalate escalated []", "escalate escalated []"]
    );
    assert!(decisions[1]["reply"].as_str().unwrap().starts_with("Hello,") && decisions[2]["reply"] == "");

    assert_eq!(run(&["conversation", "hand-back", "case 7"], "")["escalated"], false);
    let redrafted = run(&["redraft", "3"], "");
    run(&["conversation", "hold", "case 7"], "");
    assert_eq!(
        summaries(&[redrafted, say(question)]),
        ["ready answered [warranty]", "hold on_hold [warranty]"]
    );
    assert_fails(
        &mut scratch.deskhand(&["conversation", "release", "case 8"]),
        "",
        "no conversation has the key",
    );

    let turn = |message: &str, agent: Value| json!({"id": "", "conversation": 1, "message": message, "agent": agent});
    let batch = scratch
        .batch(&["draft"], &[turn("See you in court.", Value::Null), turn(question, "hand_back".into())]);
    assert_eq!([&batch[0]["lane"], &batch[1]["lane"]], ["escalate", "ready"]);
}

#[test]
fn a_conversation_goes_by_what_the_agent_really_sent() {
    let scratch = Scratch::with_faq();
    let desk = Desk::open(&scratch.folders, Some(PASSPHRASE)).unwrap();
    let say = |key: &str, message: &str| {
        let customer = Message { message: message.into(), name: Some("Priya".into()), spoken: true };
        let id = desk.add_ticket(&customer, Some(key), Origin::Command).unwrap().id;
        (id, desk.draft_ticket(id, &Style::default(), &mut |_| {}).unwrap().decision.unwrap())
    };
    let (id, first) = say("asked", RAMBLE);
    desk.approve(id, &first.restatement.unwrap()).unwrap();
    let (_, second) = say("asked", "yes");
    assert!(second.lane == Lane::Ready && second.reply.starts_with("Hi Priya,"), "{second:?}");

    desk.add_ticket(
        &Message { message: "I will sue you.".into(), ..Message::default() },
        Some("undrafted"),
        Origin::Command,
    )
    .unwrap();
    assert_eq!(say("undrafted", "How long is the warranty?").1.lane, Lane::Escalate);

    let (id, first) = say("answered", RAMBLE);
    desk.approve(id, &first.reply).unwrap();
    assert_eq!(say("answered", "yes").1.reasons[0].code, "yes_or_no");
}
