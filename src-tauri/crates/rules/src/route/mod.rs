//! Step 8, Route: the only place where a lane is chosen.

use serde::Deserialize;

use crate::conversation::Conversation;
use crate::decision::{Lane, Priority, Reason};
use crate::triage::{Effect, Triage};

/// A spoken transcript of more words than this is confirmed before it is answered.
const LONG_SPOKEN_WORDS: usize = 40;

/// The reason that marks a gap in the FAQ.
pub const NO_ANSWER: &str = "no_answer";

/// The lines between the bands of confidence.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    pub no_answer: f32,
    pub floor: f32,
    pub ready: f32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { no_answer: 0.25, floor: 0.5, ready: 0.8 }
    }
}

impl Thresholds {
    pub fn are_in_order(&self) -> bool {
        [0.0, self.no_answer, self.floor, self.ready, 1.0].is_sorted()
    }
}

/// The verdicts of the earlier steps.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub triage: Triage,
    /// What broke, after one retry.
    pub fault: Option<String>,
    /// What the check found.
    pub problems: Vec<String>,
    pub confidence: Option<f32>,
    /// The confidence in the weakest of the message's other questions.
    pub weakest_part: Option<f32>,
    /// The confidence in an internal entry that outranks every public one.
    pub internal_lead: Option<f32>,
    /// The message has error codes or model numbers, and the entry has none of them.
    pub lacks_code: bool,
    pub repeats_earlier_answer: bool,
    /// The entry was found only by reading the message together with the one before.
    pub leans_on_earlier: bool,
    pub is_foreign: bool,
    pub faq_is_empty: bool,
    pub drafter_declined: bool,
    pub has_restatement: bool,
    /// The length of a spoken message; zero for a typed one.
    pub spoken_words: usize,
    pub was_cut: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routing {
    pub lane: Lane,
    pub priority: Priority,
    pub reasons: Vec<Reason>,
}

/// Is the reply a refusal? What the team's own FAQ covers is never off-topic, and nor is a message
/// that a hard rule hands to a person.
pub fn is_declined(facts: &Facts, thresholds: &Thresholds) -> bool {
    let is_covered = facts.confidence.is_some_and(|confidence| confidence >= thresholds.floor);
    facts.triage.has(Effect::OffTopic) && !is_covered && !facts.triage.has(Effect::Escalate)
}

/// The routing table, top to bottom. Every row that applies is recorded, and the first one wins.
pub fn route(facts: &Facts, conversation: &Conversation, thresholds: &Thresholds) -> Routing {
    let triage = &facts.triage;
    let confidence = facts.confidence.unwrap_or(thresholds.floor);
    let is_clear = confidence >= thresholds.ready;
    let is_off_topic = is_declined(facts, thresholds);
    let is_judged =
        !conversation.escalated && facts.fault.is_none() && triage.small_talk.is_none() && !is_off_topic;

    let mut rows: Vec<(Lane, Reason)> = Vec::new();
    let mut row = |applies: bool, lane: Lane, code: &str, detail: &str| {
        if applies {
            rows.push((lane, Reason { code: code.to_owned(), detail: detail.to_owned() }));
        }
    };

    row(
        conversation.escalated,
        Lane::Escalate,
        "escalated",
        "This conversation is with a person until they hand it back.",
    );
    for rule in triage.with(Effect::Escalate) {
        row(true, Lane::Escalate, &rule.code, &rule.detail);
    }
    if let Some(fault) = &facts.fault {
        row(true, Lane::Fault, "fault", fault);
    }
    row(conversation.on_hold, Lane::Hold, "on_hold", "You put this conversation on hold.");
    for problem in &facts.problems {
        row(true, Lane::Hold, "check_failed", problem);
    }
    row(triage.small_talk.is_some(), Lane::Ready, "small_talk", "This is small talk, and needs no source.");
    for rule in triage.with(Effect::OffTopic) {
        row(is_off_topic, Lane::Decline, &rule.code, &rule.detail);
    }

    if is_judged {
        for rule in &triage.matched {
            let needs_person = match rule.effect {
                Effect::LookUp => true,
                Effect::Act => !is_clear,
                Effect::Tried => facts.repeats_earlier_answer,
                Effect::Escalate | Effect::OffTopic => false,
            };
            row(needs_person, Lane::Hold, &rule.code, &rule.detail);
        }
        let weakest = facts.weakest_part.unwrap_or(confidence);
        let is_partial = weakest < thresholds.floor && confidence >= thresholds.floor;
        row(
            is_partial,
            Lane::Hold,
            "partly_answered",
            "The FAQ does not answer every question in this message.",
        );
        row(facts.is_foreign, Lane::Hold, "other_language", "The message is not in the FAQ's language.");
        let is_internal = facts.internal_lead.is_some_and(|lead| lead >= thresholds.no_answer);
        row(is_internal, Lane::Hold, "internal_only", "An internal entry fits best, and cannot be quoted.");

        let is_gap = confidence < thresholds.no_answer;
        row(
            facts.faq_is_empty,
            Lane::Escalate,
            "empty_faq",
            "The FAQ is empty. Add entries with `deskhand kb import`.",
        );
        row(is_gap && !facts.faq_is_empty, Lane::Escalate, NO_ANSWER, "No entry seems to answer this.");
        row(
            facts.drafter_declined,
            Lane::Escalate,
            "drafter_declined",
            "The best entry has nothing to quote for this.",
        );
        row(
            !is_gap && confidence < thresholds.floor,
            Lane::Hold,
            "low_confidence",
            "The best entry may not answer this. Compare the others.",
        );

        row(
            !is_gap && facts.lacks_code,
            Lane::Hold,
            "unknown_code",
            "The entry does not mention the code or model that the customer gives.",
        );

        let can_confirm = facts.has_restatement && !conversation.asked_to_confirm;
        let confirm = if can_confirm { Lane::Confirm } else { Lane::Hold };
        let is_middling = (thresholds.floor..thresholds.ready).contains(&confidence.min(weakest));
        row(
            is_middling,
            confirm,
            "unsure",
            "The entry probably answers this. Check that it is what the customer means.",
        );
        row(
            facts.leans_on_earlier,
            confirm,
            "follow_up",
            "This was read as a follow-up to the last question. Check that it is one.",
        );
        row(
            facts.spoken_words > LONG_SPOKEN_WORDS,
            confirm,
            "long_spoken",
            "This is a long spoken message. Check that it was understood.",
        );
    }

    if rows.is_empty() {
        rows.push((
            Lane::Ready,
            Reason { code: "answered".to_owned(), detail: "The FAQ clearly answers this.".to_owned() },
        ));
    }
    let lane = rows[0].0;
    let mut reasons: Vec<Reason> = rows.into_iter().map(|(_, reason)| reason).collect();
    if facts.was_cut {
        reasons.push(Reason {
            code: "shortened".to_owned(),
            detail: "The message is long, so only its main sentences were searched for.".to_owned(),
        });
    }
    let priority = if conversation.escalated || triage.has(Effect::Escalate) {
        Priority::High
    } else if triage.small_talk.is_some() || is_off_topic {
        Priority::Low
    } else {
        Priority::Normal
    };
    Routing { lane, priority, reasons }
}

#[cfg(test)]
mod tests;
