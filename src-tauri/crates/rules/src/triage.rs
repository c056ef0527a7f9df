//! Step 3, Triage: what kind of message this is, and which risks it carries.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::text::{FaqText, Redacted, SafeText};
use crate::words::{self, WordList};

/// The cosine from which a sentence means the same as an example.
const SAME_MEANING: f32 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Escalate,
    LookUp,
    Act,
    Tried,
    OffTopic,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub code: String,
    pub effect: Effect,
    pub detail: String,
    phrases: Vec<String>,
    #[serde(default)]
    examples: Vec<String>,
}

static RULES: LazyLock<Vec<(Rule, Regex)>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        rule: Vec<Rule>,
    }
    let file: File = toml::from_str(include_str!("../triage.toml")).expect("valid triage rules");
    let compile = |rule: Rule| {
        let pattern = format!(r"\b(?:{})\b", rule.phrases.join("|").replace('\'', "'?"));
        // ASCII classes compile in a fraction of the time, and `by_phrase` scans ASCII alone.
        let pattern = RegexBuilder::new(&pattern.replace(r"\S", "[!-~]")).unicode(false).build();
        (rule, pattern.expect("valid triage phrases"))
    };
    file.rule.into_iter().map(compile).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmallTalk {
    Greeting,
    Thanks,
    Unsure,
}

#[derive(Clone, Debug, Default)]
pub struct Triage {
    pub small_talk: Option<SmallTalk>,
    pub matched: Vec<&'static Rule>,
}

/// The example sentences of all rules, in the order that [`Triage::add_meaning`] expects.
pub fn examples() -> Vec<FaqText> {
    rule_examples().map(|(_, example)| FaqText(example.clone())).collect()
}

fn rule_examples() -> impl Iterator<Item = (&'static Rule, &'static String)> {
    RULES.iter().flat_map(|(rule, _)| rule.examples.iter().map(move |example| (rule, example)))
}

impl Triage {
    /// Needs no model, so a hard rule holds even when one fails.
    pub fn by_phrase(text: &str) -> Self {
        let text = words::collapse_spaces(text).replace('’', "'").to_lowercase();
        let is_affirmed = |found: regex::Match| {
            let before = &text[text.floor_char_boundary(found.start().saturating_sub(64))..found.start()];
            let clause = before.rsplit(['.', ',', '!', '?', ';', ':']).next().unwrap_or_default();
            !clause.split_whitespace().rev().take(2).any(words::is_negated)
        };
        let matched = RULES.iter().filter(|(_, phrases)| phrases.find_iter(&text).any(is_affirmed));
        Self { small_talk: None, matched: matched.map(|(rule, _)| rule).collect() }
    }

    /// Adds the rules that one sentence matches, given its cosine with each of [`examples`].
    pub fn add_meaning(&mut self, sentence: &Redacted, cosines: impl Iterator<Item = f32>) {
        for ((rule, example), cosine) in rule_examples().zip(cosines) {
            // An embedding hardly tells a sentence from its denial.
            let agrees = words::is_negated(example) == words::is_negated(sentence.as_str());
            if cosine >= SAME_MEANING && agrees && !self.matched.iter().any(|seen| seen.code == rule.code) {
                self.matched.push(rule);
            }
        }
    }

    pub fn with(&self, effect: Effect) -> impl Iterator<Item = &'static Rule> {
        self.matched.iter().copied().filter(move |rule| rule.effect == effect)
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.with(effect).next().is_some()
    }
}

static PLEASANTRIES: WordList = LazyLock::new(|| {
    words::list(
        "a afternoon again all amazing and anyone appreciate appreciated are awesome brilliant bye \
         cheers day did doing evening everyone everything excellent fine fixed folks for good goodbye \
         got great guys have hello help helped helpful hey hi hiya hope how i is it its job lot lovely \
         many morning much nice now ok okay perfect perfectly quick really reply response so solved \
         sorted team thank thanks that thats the there this thx trick very was well worked working \
         works you your youre",
    )
});

/// A message is small talk only if every word of it is.
pub fn small_talk(message: &str) -> Option<SmallTalk> {
    let text = words::words(message).collect::<Vec<_>>().join(" ");
    if regex!(r"^(hmm+ )?((im|i am) )?(not sure|i dont know|dunno|no idea)$").is_match(&text) {
        return Some(SmallTalk::Unsure);
    }
    let asks = (message.contains('?') || text.contains("how ") || text.contains("is it "))
        && words::count(&text) > 1
        && !text.contains("how are you");
    if asks || !text.split_whitespace().all(|word| PLEASANTRIES.contains(word)) {
        return None;
    }
    if regex!(r"\b(thanks?|thx|cheers|appreciated?|bye|goodbye|worked|sorted|solved|perfect|great|ok|okay)\b")
        .is_match(&text)
    {
        Some(SmallTalk::Thanks)
    } else {
        regex!(r"\b(hello|hey|hi|hiya|morning|afternoon|evening|how are you)\b")
            .is_match(&text)
            .then_some(SmallTalk::Greeting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_match_unless_denied() {
        for (text, codes) in [
            ("You’ll hear from my SOLICITOR", &["legal"][..]),
            ("URGENT: you charged me\ntwice", &["disputed_charge", "urgent"]),
            ("It's not urgent. My sister is a lawyer and loves it.", &[]),
            ("It won't start. Urgent!", &["urgent"]),
            ("wheres my order", &["needs_look_up"]),
            ("I burned my thumb, and I'm issuing a chargeback", &["disputed_charge", "safety"]),
        ] {
            let matched: Vec<_> =
                Triage::by_phrase(text).matched.iter().map(|rule| rule.code.as_str()).collect();
            assert_eq!(matched, codes, "{text}");
        }
    }

    #[test]
    fn small_talk_holds_no_question_or_complaint() {
        for (text, kind) in [
            ("hello!", Some(SmallTalk::Greeting)),
            ("Thanks, that worked", Some(SmallTalk::Thanks)),
            ("I'm not sure", Some(SmallTalk::Unsure)),
            ("thanks, that did not work", None),
            ("hi, is it fixed now?", None),
            ("hi, I have a leak", None),
        ] {
            assert_eq!(small_talk(text), kind, "{text}");
        }
    }
}
