//! Step 8, Route: the only place where a lane is chosen.

mod lessons;
mod overrule;

pub use lessons::{doubts_source, is_one_question, shows_gap};
pub use overrule::{overrule, stale};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::conversation::Conversation;
use crate::decision::{Lane, Priority, Reason};
use crate::text::{Redacted, SafeText};
use crate::triage::{Effect, Triage};

/// A spoken transcript of more words than this is confirmed before it is answered.
const LONG_SPOKEN_WORDS: usize = 40;

/// The reason that marks a gap in the FAQ.
pub const NO_ANSWER: &str = "no_answer";
pub const ESCALATED: &str = "escalated";
pub const ON_HOLD: &str = "on_hold";

/// The lines between the bands of confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    pub no_answer: f32,
    pub floor: f32,
    pub ready: f32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { no_answer: 0.2, floor: 0.5, ready: 0.78 }
    }
}

impl Thresholds {
    /// The same with another line for `ready`, which pushes the lower lines down if it must.
    pub fn with_ready(self, ready: f32) -> Self {
        Self { no_answer: self.no_answer.min(ready), floor: self.floor.min(ready), ready }
    }

    pub fn are_in_order(&self) -> bool {
        [0.0, self.no_answer, self.floor, self.ready, 1.0].is_sorted()
    }
}

/// One question of a message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub confidence: f32,
    /// The customer said that this is what they meant, or the agent chose its source.
    pub is_confirmed: bool,
}

/// The verdicts of the earlier steps.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub triage: Triage,
    /// What broke, after one retry.
    pub fault: Option<String>,
    /// What the check found.
    pub problems: Vec<String>,
    /// A sentence of the answer doubts or refuses.
    pub hedges: bool,
    /// Empty if no search ran.
    pub parts: Vec<Part>,
    /// The confidence in an internal entry that outranks every public one.
    pub internal_lead: Option<f32>,
    /// The message has error codes or model numbers, and the entry has none of them.
    pub lacks_code: bool,
    /// A word that the question turns on, and that the entry lacks.
    pub other_subject: Option<String>,
    /// The entry takes up the question in a part that the draft does not quote.
    pub other_section: bool,
    /// The customer has been given this answer, or describes doing what it says.
    pub knows_answer: bool,
    /// The customer said no to the restatement, and the draft is not from a clearly different question.
    pub is_rejected: bool,
    /// The message is a yes or a no, and no restatement was waiting for one.
    pub answers_agent: bool,
    /// The message answers a restatement, or repeats the question that needed one.
    pub was_just_asked: bool,
    /// What the message is about depends on the one before.
    pub leans_on_earlier: bool,
    /// A pasted thread did not end with the customer's words.
    pub is_unclear_thread: bool,
    /// An earlier message is still unanswered, and the draft does not answer it.
    pub skips_earlier: bool,
    pub is_foreign: bool,
    pub faq_is_empty: bool,
    pub drafter_declined: bool,
    pub has_restatement: bool,
    /// The agent chose the source, which settles every doubt about it.
    pub source_chosen: bool,
    /// The length of a spoken message; zero for a typed one.
    pub spoken_words: usize,
    pub was_cut: bool,
    /// Why the larger model did not redraft this, as the settings wanted.
    pub redraft_failed: Option<String>,
}

impl Facts {
    /// The confidence in the best-answered question.
    pub fn confidence(&self) -> Option<f32> {
        self.parts.iter().map(|part| part.confidence).reduce(f32::max)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Routing {
    pub lane: Lane,
    pub priority: Priority,
    pub reasons: Vec<Reason>,
}

/// Is the reply a refusal? What the team's own FAQ covers is never off-topic, and nor is a message
/// that a hard rule hands to a person, or one that the models cannot read.
pub fn is_declined(facts: &Facts, thresholds: &Thresholds) -> bool {
    let is_covered = facts.confidence().is_some_and(|confidence| confidence >= thresholds.floor);
    facts.triage.has(Effect::OffTopic)
        && !is_covered
        && !facts.source_chosen
        && !facts.is_foreign
        && !facts.triage.has(Effect::Escalate)
}

/// The rows that apply, in the table's order.
#[derive(Default)]
struct Rows(Vec<(Lane, Reason)>);

impl Rows {
    fn add(&mut self, applies: bool, lane: Lane, code: &str, detail: &str) {
        if applies {
            self.0.push((lane, Reason { code: code.to_owned(), detail: detail.to_owned() }));
        }
    }

    fn escalated(&mut self, applies: bool) {
        let with_person = "This conversation is with a person until they hand it back.";
        self.add(applies, Lane::Escalate, ESCALATED, with_person);
    }

    fn on_hold(&mut self, applies: bool) {
        self.add(applies, Lane::Hold, ON_HOLD, "You put this conversation on hold.");
    }

    /// What settles the lane whatever the FAQ holds.
    fn overriding(&mut self, facts: &Facts, conversation: &Conversation, is_off_topic: bool) {
        self.escalated(conversation.escalated);
        for rule in facts.triage.with(Effect::Escalate) {
            self.add(true, Lane::Escalate, &rule.code, &rule.detail);
        }
        if let Some(fault) = &facts.fault {
            self.add(true, Lane::Fault, "fault", fault);
        }
        self.on_hold(conversation.on_hold);
        for problem in &facts.problems {
            self.add(true, Lane::Hold, "check_failed", problem);
        }
        self.add(
            facts.hedges,
            Lane::Hold,
            "hedged",
            "The draft doubts its own answer, or refuses to give one.",
        );
        let unclear = "The pasted thread does not end with the customer. Check who said what.";
        self.add(facts.is_unclear_thread, Lane::Hold, "unclear_thread", unclear);
        let skipped = "The message before this one has had no reply, and this draft does not answer it.";
        self.add(facts.skips_earlier, Lane::Hold, "earlier_unanswered", skipped);
        let is_small_talk = facts.triage.small_talk.is_some();
        self.add(is_small_talk, Lane::Ready, "small_talk", "This is small talk, and needs no source.");
        for rule in facts.triage.with(Effect::OffTopic) {
            self.add(is_off_topic, Lane::Decline, &rule.code, &rule.detail);
        }
    }

    /// What a person must do, because a quotation cannot.
    fn needing_a_person(&mut self, facts: &Facts, [best, weakest]: [Band; 2], thresholds: &Thresholds) {
        let mut hold = |applies, code: &str, detail: &str| self.add(applies, Lane::Hold, code, detail);
        for rule in &facts.triage.matched {
            let applies = match rule.effect {
                Effect::Hold => true,
                Effect::Act => best < Band::Clear,
                Effect::Tried => facts.knows_answer,
                Effect::Escalate | Effect::OffTopic => false,
            };
            hold(applies, &rule.code, &rule.detail);
        }
        hold(facts.is_rejected, "not_confirmed", "The customer says that this is not what they meant.");
        hold(facts.answers_agent, "yes_or_no", "This is a yes or no to something that Deskhand did not ask.");
        let is_partial = weakest < Band::Middle && best >= Band::Middle;
        hold(is_partial, "partly_answered", "The FAQ does not answer every question in this message.");
        hold(facts.is_foreign, "other_language", "The message is not in the FAQ's language.");
        let is_internal = facts.internal_lead.is_some_and(|lead| lead >= thresholds.no_answer);
        hold(is_internal, "internal_only", "An internal entry fits best, and cannot be quoted.");
    }

    /// Doubt about the source. `confirm` is the lane for what the customer could settle.
    fn in_doubt(&mut self, facts: &Facts, [best, weakest]: [Band; 2], confirm: Lane) {
        let is_gap = best == Band::Gap;
        let import = "The FAQ is empty. Import one in Settings, or with `deskhand kb import`.";
        self.add(facts.faq_is_empty, Lane::Escalate, "empty_faq", import);
        self.add(is_gap && !facts.faq_is_empty, Lane::Escalate, NO_ANSWER, "No entry seems to answer this.");
        let nothing = "The best entry has nothing to quote for this.";
        self.add(facts.drafter_declined, Lane::Escalate, "drafter_declined", nothing);
        let compare = "The best entry may not answer this. Compare the others.";
        self.add(best == Band::Low, Lane::Hold, "low_confidence", compare);
        let code = "The entry does not mention the code or model that the customer gives.";
        self.add(!is_gap && facts.lacks_code, Lane::Hold, "unknown_code", code);
        let section = "Another part of the entry may fit better than the one quoted.";
        self.add(!is_gap && facts.other_section, Lane::Hold, "other_section", section);

        let mut ask = |applies, code: &str, detail: &str| self.add(applies, confirm, code, detail);
        if let Some(word) = &facts.other_subject {
            ask(
                !is_gap,
                "other_subject",
                &format!("The entry does not mention \"{word}\". Check that it applies."),
            );
        }
        let check = "The entry probably answers this. Check that it is what the customer means.";
        ask(weakest == Band::Middle, "unsure", check);
        let follow_up = "This was read as a follow-up to the last question. Check what it refers to.";
        ask(facts.leans_on_earlier && !facts.source_chosen, "follow_up", follow_up);
        let spoken = "This is a long spoken message. Check that it was understood.";
        ask(facts.spoken_words > LONG_SPOKEN_WORDS && !facts.source_chosen, "long_spoken", spoken);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Band {
    Gap,
    Low,
    Middle,
    Clear,
}

/// The bands of the best-answered question and of the weakest. A missing confidence counts as the floor.
fn bands(parts: &[Part], thresholds: &Thresholds) -> [Band; 2] {
    let band = |confidence: f32| match confidence {
        _ if confidence >= thresholds.ready => Band::Clear,
        _ if confidence >= thresholds.floor => Band::Middle,
        _ if confidence >= thresholds.no_answer => Band::Low,
        _ => Band::Gap,
    };
    let all = parts.iter().map(|part| if part.is_confirmed { Band::Clear } else { band(part.confidence) });
    [all.clone().max(), all.min()].map(|found| found.unwrap_or(band(thresholds.floor)))
}

/// Is every question of the message clearly answered?
pub fn is_clear(facts: &Facts, thresholds: &Thresholds) -> bool {
    bands(&facts.parts, thresholds)[1] == Band::Clear
}

/// The routing table, top to bottom. Every row that applies is recorded, and the first one wins.
pub fn route(facts: &Facts, conversation: &Conversation, thresholds: &Thresholds) -> Routing {
    let triage = &facts.triage;
    let is_off_topic = is_declined(facts, thresholds);
    let mut rows = Rows::default();
    rows.overriding(facts, conversation, is_off_topic);
    if !conversation.escalated && facts.fault.is_none() && triage.small_talk.is_none() && !is_off_topic {
        let bands = bands(&facts.parts, thresholds);
        let can_confirm = facts.has_restatement && !conversation.asked_to_confirm && !facts.was_just_asked;
        rows.needing_a_person(facts, bands, thresholds);
        rows.in_doubt(facts, bands, if can_confirm { Lane::Confirm } else { Lane::Hold });
    }
    rows.add(rows.0.is_empty() && facts.source_chosen, Lane::Ready, "chosen", "You chose this source.");
    let is_confirmed = facts.parts.iter().any(|part| part.is_confirmed);
    rows.add(
        rows.0.is_empty() && is_confirmed,
        Lane::Ready,
        "confirmed",
        "The customer confirmed what they meant.",
    );
    rows.add(rows.0.is_empty(), Lane::Ready, "answered", "The FAQ clearly answers this.");
    let lane = rows.0[0].0;
    rows.add(
        facts.was_cut,
        lane,
        "shortened",
        "The message is long, so only its main sentences were searched for.",
    );
    if let Some(cause) = &facts.redraft_failed {
        rows.add(true, lane, "not_redrafted", &format!("The larger model could not redraft this: {cause}"));
    }

    let reasons = rows.0.into_iter().map(|(_, reason)| reason).collect();
    let priority = if conversation.escalated || triage.has(Effect::Escalate) {
        Priority::High
    } else if triage.small_talk.is_some() || is_off_topic {
        Priority::Low
    } else {
        Priority::Normal
    };
    Routing { lane, priority, reasons }
}

/// A note for whoever takes over an escalation.
pub fn handoff(reasons: &[Reason], message: Option<&Redacted>) -> String {
    let mut note: Vec<String> = reasons.iter().map(|reason| reason.detail.clone()).collect();
    note.extend(message.map(|message| format!("\nThe customer wrote:\n{}", message.as_str())));
    note.join("\n")
}

#[cfg(test)]
mod tests;
