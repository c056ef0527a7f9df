use proptest::prelude::*;

use super::*;
use crate::triage::{Rulebook, SmallTalk};

static RULES: std::sync::LazyLock<Rulebook> = std::sync::LazyLock::new(|| Rulebook::new([]).unwrap());

fn parts(confidences: &[f32]) -> Vec<Part> {
    confidences.iter().map(|&confidence| Part { confidence, is_confirmed: false }).collect()
}

fn answered() -> Facts {
    Facts { parts: parts(&[0.95]), has_restatement: true, ..Facts::default() }
}

#[track_caller]
fn check(facts: Facts, conversation: Conversation, lane: Lane, codes: &[&str]) {
    let routing = route(&facts, &conversation, &Thresholds::default());
    let found: Vec<_> = routing.reasons.iter().map(|reason| reason.code.as_str()).collect();
    assert_eq!((routing.lane, &found[..]), (lane, codes));
}

#[test]
fn each_row_gives_its_lane_and_the_first_wins() {
    let new = Conversation::default;
    let saying = |text| Facts { triage: Triage::by_phrase(&RULES, text), ..answered() };
    let at = |confidence| Facts { parts: parts(&[confidence]), ..answered() };
    let fault = || Some("broken".to_owned());
    let thanks = Triage { small_talk: Some(SmallTalk::Thanks), ..Triage::default() };

    check(Facts::default(), Conversation { escalated: true, ..new() }, Lane::Escalate, &["escalated"]);
    check(Facts { fault: fault(), ..saying("urgent") }, new(), Lane::Escalate, &["urgent", "fault"]);
    check(Facts { fault: fault(), ..at(0.0) }, new(), Lane::Fault, &["fault"]);
    check(answered(), Conversation { on_hold: true, ..new() }, Lane::Hold, &["on_hold"]);
    check(
        Facts { problems: vec!["wrong".into()], ..at(0.1) },
        new(),
        Lane::Hold,
        &["check_failed", "no_answer"],
    );
    check(Facts { triage: thanks, ..Facts::default() }, new(), Lane::Ready, &["small_talk"]);
    check(Facts { parts: parts(&[0.1]), ..saying("tell me a joke") }, new(), Lane::Decline, &["off_topic"]);
    check(saying("where is my order"), new(), Lane::Hold, &["needs_look_up"]);
    check(saying("I am locked out"), new(), Lane::Ready, &["answered"]);
    check(
        Facts { parts: parts(&[0.6]), ..saying("I am locked out") },
        new(),
        Lane::Hold,
        &["needs_action", "unsure"],
    );
    check(Facts { knows_answer: true, ..saying("I tried that") }, new(), Lane::Hold, &["already_tried"]);
    check(Facts { parts: parts(&[0.95, 0.1]), ..answered() }, new(), Lane::Hold, &["partly_answered"]);
    check(Facts { is_foreign: true, ..answered() }, new(), Lane::Hold, &["other_language"]);
    check(Facts { internal_lead: Some(0.9), ..at(0.1) }, new(), Lane::Hold, &["internal_only", "no_answer"]);
    check(at(0.1), new(), Lane::Escalate, &["no_answer"]);
    check(Facts { drafter_declined: true, ..answered() }, new(), Lane::Escalate, &["drafter_declined"]);
    check(Facts { lacks_code: true, ..answered() }, new(), Lane::Hold, &["unknown_code"]);
    check(
        Facts { is_unclear_thread: true, skips_earlier: true, ..answered() },
        new(),
        Lane::Hold,
        &["unclear_thread", "earlier_unanswered"],
    );
    check(Facts { hedges: true, ..answered() }, new(), Lane::Hold, &["hedged"]);
    check(Facts { is_rejected: true, ..answered() }, new(), Lane::Hold, &["not_confirmed"]);
    check(Facts { other_section: true, ..answered() }, new(), Lane::Hold, &["other_section"]);
    check(
        Facts { other_subject: Some("Bluetooth".into()), ..answered() },
        new(),
        Lane::Confirm,
        &["other_subject"],
    );
    let confirmed = vec![Part { confidence: 0.6, is_confirmed: true }];
    check(Facts { parts: confirmed, ..answered() }, new(), Lane::Ready, &["confirmed"]);
    let chosen = vec![Part { confidence: 0.1, is_confirmed: true }];
    let chosen = |facts| Facts { parts: chosen.clone(), source_chosen: true, spoken_words: 41, ..facts };
    check(chosen(saying("tell me a joke")), new(), Lane::Ready, &["chosen"]);
    check(chosen(saying("where is my order")), new(), Lane::Hold, &["needs_look_up"]);
    check(Facts { was_just_asked: true, ..at(0.6) }, new(), Lane::Hold, &["unsure"]);
    check(at(0.4), new(), Lane::Hold, &["low_confidence"]);
    check(at(0.6), new(), Lane::Confirm, &["unsure"]);
    check(Facts { parts: Vec::new(), ..answered() }, new(), Lane::Confirm, &["unsure"]);
    check(Facts { has_restatement: false, ..at(0.6) }, new(), Lane::Hold, &["unsure"]);
    check(at(0.6), Conversation { asked_to_confirm: true, ..new() }, Lane::Hold, &["unsure"]);
    check(Facts { spoken_words: 41, ..answered() }, new(), Lane::Confirm, &["long_spoken"]);
    check(
        Facts { spoken_words: 40, was_cut: true, ..answered() },
        new(),
        Lane::Ready,
        &["answered", "shortened"],
    );
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn an_answer_is_ready_exactly_when_it_is_clear_and_nothing_is_wrong(
        confidence in 0f32..1.0,
        mut lines in prop::array::uniform3(0f32..1.0),
        troubles in prop::array::uniform7(prop::bool::weighted(0.1)),
    ) {
        lines.sort_by(f32::total_cmp);
        let thresholds = Thresholds { no_answer: lines[0], floor: lines[1], ready: lines[2] };
        let facts = Facts {
            parts: parts(&[confidence]),
            fault: troubles[0].then(String::new),
            problems: troubles[1].then(String::new).into_iter().collect(),
            drafter_declined: troubles[2],
            hedges: troubles[6],
            triage: Triage::by_phrase(&RULES, if troubles[3] { "I will sue you" } else { "" }),
            ..answered()
        };
        let conversation = Conversation { escalated: troubles[4], on_hold: troubles[5], ..Conversation::default() };
        let lane = route(&facts, &conversation, &thresholds).lane;
        prop_assert_eq!(lane == Lane::Ready, confidence >= thresholds.ready && !troubles.contains(&true));
        let before = route(&facts, &Conversation::default(), &thresholds);
        let is_confirm = before.lane == Lane::Confirm && !troubles[4] && !troubles[5];
        prop_assert_eq!(overrule(before.clone(), &conversation, false).lane, lane);
        prop_assert_eq!(overrule(before, &conversation, true).lane, if is_confirm { Lane::Ready } else { lane });
        prop_assert!(!(troubles[3] || troubles[4]) || lane == Lane::Escalate);
    }
}
