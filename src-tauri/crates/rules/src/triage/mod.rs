//! Step 3, Triage: what kind of message this is, and which risks it carries.

mod rulebook;
mod small_talk;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use rulebook::{Effect, Rule, RuleFile, Rulebook, WrittenRule};
pub use small_talk::{SmallTalk, small_talk};

use crate::classifier::{self, Labelled};
use crate::judge::dot;
use crate::text::{Redacted, SafeText};
use crate::words::{self, WordList};

/// The score from which a clause means what a rule's examples mean. The score is the classifier's vote,
/// plus how much nearer the clause is to one of those examples than to any harmless sentence.
const SAME_MEANING: f32 = 0.55;
/// Fewer examples than this cannot teach the classifier a sentence from its denial.
const MANY_EXAMPLES: usize = 8;

/// Words that can stand between a denial and what it denies: "not going to sue".
static BRIDGES: WordList = LazyLock::new(|| {
    words::list(
        "a about after all an any anything as asking at be been call consider contact especially even \
         exactly file filing for going gonna have here intend intention interested in longer looking need \
         needs of overly particularly plan planning plans quite raise raising really remotely sign signs \
         so such super take taking terribly that the threatening to too trying very want wanting wish",
    )
});

#[derive(Clone, Debug, Default)]
pub struct Triage {
    pub small_talk: Option<SmallTalk>,
    pub matched: Vec<Arc<Rule>>,
    /// The highest score by meaning that any clause had for each rule.
    pub scores: BTreeMap<String, f32>,
}

/// The text as the phrases read it.
fn plain(text: &str) -> String {
    words::collapse_spaces(text).replace('’', "'").to_lowercase()
}

/// Is what follows `before` denied? Being unable to reach a person is no denial of wanting one.
fn denies(before: &str) -> bool {
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(96))..];
    let clause = regex!(r"[.,!?;:(—–]| - ").split(before).last().unwrap_or_default();
    // "No smoke or sparks" denies both, and "I don't think it's urgent" denies as "not urgent" does.
    let clause = regex!(r"\b(no|without) (\w+ ){1,3}n?or $").replace(clause, "no ");
    let clause =
        regex!(r"\b(think|believe|say|saying|mean) (that )?(it'?s|that'?s|(it|this|that) (is|was)|my)?\s*$")
            .replace(&clause, "");
    let said: Vec<String> = words::words(&clause.replace("can not", "cannot")).collect();
    let Some(at) = said.iter().rposition(|word| !BRIDGES.contains(&**word)) else { return false };
    let is_threat =
        said[..at].iter().any(|word| ["if", "unless", "why"].contains(&&**word)) && at + 2 < said.len();
    let is_denial = words::is_negation(&said[at]) || ["hardly", "non"].contains(&&*said[at]);
    is_denial && !is_threat && !["cant", "cannot", "couldnt", "unable"].contains(&&*said[at])
}

impl Rule {
    /// For each place where the rule's phrases stand, whether it is meant.
    fn mentions<'a>(&'a self, plain: &'a str) -> impl Iterator<Item = bool> + 'a {
        self.phrases
            .iter()
            .flat_map(move |phrases| phrases.find_iter(plain))
            .map(move |found| !denies(&plain[..found.start()]))
    }
}

impl Triage {
    /// Needs no model, so a hard rule holds even when one fails.
    pub fn by_phrase(book: &Rulebook, text: &str) -> Self {
        let text = plain(text);
        let matched = book.rules.iter().filter(|rule| rule.mentions(&text).any(|is_meant| is_meant));
        Self { matched: matched.cloned().collect(), ..Self::default() }
    }

    /// Adds the hard rules whose phrases stand in another text.
    pub fn add_hard_rules(&mut self, book: &Rulebook, text: &str) {
        let mut found = Self::by_phrase(book, text).matched;
        found.retain(|rule| {
            rule.effect == Effect::Escalate && self.matched.iter().all(|seen| seen.code != rule.code)
        });
        self.matched.extend(found);
    }

    /// Adds the rule, if any, whose examples mean what one clause means. `examples` holds the vectors of
    /// [`Rulebook::examples`].
    pub fn add_meaning(&mut self, book: &Rulebook, examples: &[Vec<f32>], clause: &Redacted, vector: &[f32]) {
        let known = || {
            let labelled = book.labelled().zip(examples);
            labelled.map(|((label, text), vector)| Labelled { label, text, vector })
        };
        let votes = classifier::votes(clause.as_str(), vector, known().collect(), book.rules.len() + 1);
        let nearest = |label: usize| {
            let own = known().filter(|it| it.label == label).map(|it| (dot(it.vector, vector), it.text));
            own.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let (harmless, text) = (nearest(book.rules.len()).unwrap_or_default().0, plain(clause.as_str()));
        for (label, rule) in book.rules.iter().enumerate() {
            let Some((cosine, example)) = nearest(label) else { continue };
            let score = votes[label] + cosine - harmless;
            let highest = self.scores.entry(rule.code.clone()).or_insert(score);
            *highest = highest.max(score);
            let is_denied = rule.mentions(&text).any(|is_meant| !is_meant)
                || rule.examples.len() < MANY_EXAMPLES
                    && words::is_negated(&text)
                    && !words::is_negated(example);
            if score >= SAME_MEANING && !is_denied && self.matched.iter().all(|seen| seen.code != rule.code) {
                self.matched.push(rule.clone());
            }
        }
    }

    pub fn with(&self, effect: Effect) -> impl Iterator<Item = &Rule> {
        self.matched.iter().map(Arc::as_ref).filter(move |rule| rule.effect == effect)
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.with(effect).next().is_some()
    }
}

/// The parts of a message that are matched by meaning: each sentence, and the second half of
/// "refund me, or I will…", since the first half would drown it.
pub fn clauses(message: &Redacted) -> Vec<Redacted> {
    let joint = regex!(
        r"(?i)(?:,| or| or else| otherwise| and| so) (?<half>(?:i|we|my|you|it|someone|somebody)\b.*)"
    );
    let mut clauses = message.sentences();
    let halves =
        clauses.iter().filter_map(|sentence| Some(joint.captures(sentence.as_str())?["half"].to_owned()));
    let halves: Vec<Redacted> = halves.filter(|half| words::count(half) >= 5).map(Redacted).collect();
    clauses.extend(halves);
    clauses
        .retain(|clause| small_talk(clause.as_str()).is_none() && !words::terms(clause.as_str()).is_empty());
    clauses
}
