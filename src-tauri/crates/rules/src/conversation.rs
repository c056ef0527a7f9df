//! What one customer's earlier messages mean for the next.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::decision::{Decision, Lane};
use crate::redact::Roster;
use crate::text::{Redacted, SafeText};
use crate::words::{self, WordList};
use crate::{courtesy, read};

/// The store keeps this as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    /// A hard rule or the agent handed it to a person, and no model runs until it is handed back.
    pub escalated: bool,
    /// A follow-up since the escalation has had its one acknowledgement.
    pub acknowledged: bool,
    /// This very message was handed back, so its hard rules have been dealt with.
    pub rules_waived: bool,
    pub on_hold: bool,
    pub name_used: bool,
    /// The customer was already sent a restatement to confirm.
    pub asked_to_confirm: bool,
    /// What the last decision wanted confirmed, in case the customer says yes or no next.
    pub unconfirmed: Option<Unconfirmed>,
    /// The entries that earlier replies quoted.
    pub cited: Vec<String>,
    /// The last question that could be understood on its own.
    pub subject: Option<Redacted>,
    /// It holds personal data, so a stored conversation keeps it elsewhere.
    #[serde(skip)]
    pub roster: Roster,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unconfirmed {
    pub question: Redacted,
    pub entries: Vec<String>,
}

/// What an agent can do to a conversation between two messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Steer {
    Escalate,
    HandBack,
    Hold,
    Release,
}

/// What the pipeline learnt of one message, beyond its decision.
#[derive(Default)]
pub struct Heard {
    pub hard_rule: bool,
    pub was_asked: bool,
    /// What was searched for.
    pub question: Option<Redacted>,
    /// The question was read together with the subject before it, which therefore stands.
    pub is_follow_up: bool,
}

impl Conversation {
    pub fn steer(&mut self, steer: Steer) {
        match steer {
            Steer::Escalate => self.escalated = true,
            Steer::HandBack => (self.escalated, self.acknowledged, self.unconfirmed) = (false, false, None),
            Steer::Hold | Steer::Release => self.on_hold = steer == Steer::Hold,
        }
    }

    /// The conversation once the decision's draft is sent to the customer of this `name`.
    pub fn after(&self, heard: Heard, decision: &Decision, name: Option<&str>) -> Self {
        let unconfirmed = heard.question.clone().filter(|_| decision.lane == Lane::Confirm);
        let next = Self {
            escalated: self.escalated || heard.hard_rule,
            acknowledged: self.escalated,
            rules_waived: false,
            asked_to_confirm: self.asked_to_confirm || heard.was_asked,
            unconfirmed: unconfirmed
                .map(|question| Unconfirmed { question, entries: decision.citations.clone() }),
            subject: heard.question.filter(|_| !heard.is_follow_up).or(self.subject.clone()),
            ..self.clone()
        };
        self.told(next, decision, &decision.reply, name)
    }

    /// Corrects `next`, which [`Self::after`] gave, for the text that the agent really sent.
    pub fn after_sending(&self, mut next: Self, decision: &Decision, sent: &str, name: Option<&str>) -> Self {
        let has_asked = decision.restatement.as_ref().is_some_and(|question| sent.contains(question));
        next.asked_to_confirm |= has_asked;
        next.acknowledged &= self.acknowledged || !sent.is_empty();
        next.unconfirmed = next.unconfirmed.filter(|_| has_asked);
        self.told(next, decision, sent, name)
    }

    fn told(&self, next: Self, decision: &Decision, sent: &str, name: Option<&str>) -> Self {
        let mut cited = self.cited.clone();
        for sentence in decision.sentences.iter().filter(|sentence| sent.contains(&sentence.text)) {
            cited.extend(sentence.source.clone().filter(|source| !cited.contains(source)));
        }
        let is_named = name.and_then(courtesy::first_name).is_some_and(|first| sent.contains(&first));
        Self { cited, name_used: self.name_used || is_named, ..next }
    }
}

/// Words that go with a yes or a no, and add nothing to it.
static ASSENT: WordList = LazyLock::new(|| {
    words::list(
        "absolut actual afraid ask cheer correct els exact inde mean meant nah nope one question quit realli right someth sorri spot sure thx wrong yeah yep yes yup",
    )
});

/// A customer's yes or no.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct YesOrNo {
    pub is_yes: bool,
    /// Whatever else they wrote.
    pub rest: Option<Redacted>,
}

/// Reads a message as the answer to a restatement of `asked`. "No sound comes out" is not one.
pub fn yes_or_no(message: &Redacted, asked: &str) -> Option<YesOrNo> {
    let opening = regex!(
        r"(?ix)^\W*(?:(?:hi|hello|hey|oh|ah|um+|hmm+|well|ok|okay|sorry|thanks)\W+)*(?:
          (?<yes>(?:yes+|yeah|yea|yep|yup)\b
            | (?:(?:that['’]?s|that\ is)\ )?(?:exactly|correct|right|spot\ on|indeed|absolutely|sure)\s*(?:[,.!-]|$|thanks)
            | (?:that['’]?s|that\ is)\ (?:it|the\ one|(?:exactly\ )?what\ i\ (?:meant|mean|asked)))
        | (?:nope|nah)\b
        | (?:no+|wrong|not\ (?:quite|really|exactly|that))\s*(?:[,.!;:—–-]|$)
        | no\ (?<next>i|i['’]m|that|that['’]?s|it|it['’]?s|not|sorry|thanks|thank)\b
        | (?:that['’]?s|that\ is)\ not\ (?:it|right|what\ i\ (?:meant|asked|was\ asking)|my\ question))"
    );
    let found = opening.captures(message.as_str())?;
    let end = found.name("next").map_or(found.get_match().end(), |next| next.start());
    let rest = message.as_str()[end..].trim_start_matches(|c: char| !c.is_alphanumeric());
    // "Yeah, no" and "yes, but that's wrong" are no yes.
    let first = words::sentences(rest).first().copied().filter(|it| !it.ends_with('?')).unwrap_or_default();
    let takes_back = words::is_negated(first) || regex!(r"(?i)\b(wrong|nope|nah)\b").is_match(first);
    let is_yes = found.name("yes").is_some() && !takes_back;
    let known = words::term_set(if is_yes { asked } else { "" });
    let says_more = words::terms(rest).iter().any(|term| !ASSENT.contains(&**term) && !known.contains(term));
    let rest = regex!(r"(?i)^(?:i (?:meant|mean|was asking about|am asking about)|please|thanks)\W*")
        .replace(rest, "");
    Some(YesOrNo { is_yes, rest: says_more.then(|| Redacted(rest.into_owned())) })
}

/// Does the message lean on an earlier one for its subject?
pub fn is_follow_up(message: &Redacted) -> bool {
    let text = message.as_str();
    let carries_on =
        regex!(r"(?i)^((ok|okay|thanks|great)\W+)?(and|but|what about|how about|what if)\b").is_match(text);
    let is_fragment = words::count(text) <= 4
        && regex!(r"(?i)^(for|to|in|on|with|from|the|even|why|how)\b").is_match(text)
        && words::terms(text).len() <= 2
        && !regex!(r"(?i)^how (do|to|can)\b").is_match(text);
    words::count(text) <= 20 && (carries_on || is_fragment || read::refers_back(text))
}

/// Does the customer say that they did what the `quoted` answer tells them to? Words of the entry's
/// `title` only name the problem.
pub fn has_tried(message: &Redacted, title: &str, quoted: &str) -> bool {
    let attempt = regex!(r"(?i)\b(?:already|tried|followed)\b([^.!?,;\n]*)");
    let (titled, told) = (words::term_set(title), words::term_set(quoted));
    attempt.captures_iter(message.as_str()).any(|found| {
        let what = regex!(r"(?i)\b(but|and it|and still|still|with no)\b.*").replace(&found[1], "");
        let mut done = words::term_set(&what);
        done.retain(|term| !titled.contains(term) && term != "tri");
        regex!(r"(?i)\b(steps|instructions|faq|article|guide|everything)\b").is_match(&what)
            || !done.is_empty() && 2 * done.intersection(&told).count() > done.len()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_yes_or_no_is_told_from_a_message_that_only_starts_like_one() {
        for (message, expected) in [
            ("Yes please!", Some((true, None))),
            ("yep, cleaning the lamp, thanks", Some((true, None))),
            ("That's right.", Some((true, None))),
            ("Yes. And do you ship to Peru?", Some((true, Some("And do you ship to Peru?")))),
            ("Yeah no, not really", Some((false, None))),
            ("no", Some((false, None))),
            ("No, that's not what I meant", Some((false, None))),
            ("no I meant the warranty", Some((false, Some("the warranty")))),
            ("No sound comes out", None),
            ("Right button is stuck", None),
            ("Yesterday it broke", None),
        ] {
            let found = yes_or_no(&Redacted(message.into()), "How do I clean the lamp?");
            let found = found.as_ref().map(|it| (it.is_yes, it.rest.as_ref().map(SafeText::as_str)));
            assert_eq!(found, expected, "{message}");
        }
    }

    #[test]
    fn only_an_attempt_at_the_answer_counts_as_tried() {
        for (message, expected) in [
            ("I already held the button but it won't connect", true),
            ("I followed your guide.", true),
            ("I tried to connect the lamp", false),
            ("I already restarted my phone", false),
        ] {
            let quoted = "Keep the button held until the lamp blinks.";
            assert_eq!(
                has_tried(&Redacted(message.into()), "Connect the lamp", quoted),
                expected,
                "{message}"
            );
        }
    }
}
