//! Step 7, Check: holds a reply against its sources, trusting nothing that the drafter says.

mod rewording;
mod support;
#[cfg(test)]
mod tests;
mod tone;

use serde::Serialize;
use support::Evidence;
pub use tone::hedges;
use ts_rs::TS;

use crate::decision::{Sentence, SentenceKind};
use crate::draft::{Draft, Quote};
use crate::entry::{Entry, Source};
use crate::redact::{Kind, patterns};
use crate::{courtesy, text, words};

/// A model that says whether one sentence follows from another.
pub trait Verifier {
    /// The probability, or `None` if there is no model to ask. The check is then stricter.
    fn entailment(&self, premise: &str, claim: &str) -> Option<f32>;
}

/// Ordered from the vaguest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Problem {
    #[error("This could not be matched to the FAQ.")]
    Unsupported,
    #[error("This is not a word-for-word quotation.")]
    NotQuoted,
    #[error("This leaves out a condition or a number that the source has.")]
    Condition,
    #[error("This claims or promises an action.")]
    Promise,
    #[error("A name or a link here is not in the source.")]
    NameOrLink,
    #[error("A number here differs from the source.")]
    Number,
    #[error("The source says the opposite.")]
    Negation,
    #[error("This cites an entry that was not found for this message.")]
    UnknownSource,
    #[error("The cited entry has changed since this was drafted.")]
    Stale,
    #[error("This holds contact details that are not in the source.")]
    ContactDetails,
    #[error("This comes from an internal entry.")]
    Internal,
    #[error("A placeholder was left in.")]
    Placeholder,
    #[error("This holds a card number, an account number or a secret.")]
    Secret,
}

impl Problem {
    /// An agent may send words of their own, but never these.
    fn forbids_sending(self) -> bool {
        self >= Self::Internal
    }
}

/// The sources that a reply is held against.
#[derive(Default)]
pub struct Sources {
    public: Vec<(String, Evidence)>,
    internal: Vec<(String, Evidence)>,
    stale: Vec<String>,
}

impl Sources {
    pub fn add(&mut self, entry: &Entry) {
        let list = if entry.internal { &mut self.internal } else { &mut self.public };
        list.push((entry.id.clone(), Evidence::new(&entry.question, &entry.answer)));
    }

    /// Adds what search found. `current` is the version that the store holds now, if it still has the entry.
    pub fn add_retrieved(&mut self, source: &Source, current: Option<i64>) {
        self.add(&source.entry);
        if current != Some(source.version) {
            self.stale.push(source.entry.id.clone());
        }
    }

    /// Sources that are only text, named by their position.
    pub fn from_texts(texts: &[String]) -> Self {
        let public = texts.iter().enumerate().map(|(n, text)| (n.to_string(), Evidence::new("", text)));
        Self { public: public.collect(), ..Self::default() }
    }

    fn is_published(&self, text: &str) -> bool {
        self.public.iter().any(|(_, evidence)| evidence.mentions(text))
    }

    /// What must not go out, whatever else is right about the sentence.
    fn leak(&self, sentence: &str) -> Option<Problem> {
        let unpublished =
            patterns::find(sentence).into_iter().filter(|(at, _)| !self.is_published(&sentence[at.clone()]));
        let personal = unpublished.filter_map(|(at, kind)| match kind {
            // Redaction masks the word after "password:" to be safe, but in a reply it is mostly advice.
            Kind::Secret if patterns::is_plain_word(&sentence[at]) => None,
            Kind::Card | Kind::Iban | Kind::NationalId | Kind::Secret => Some(Problem::Secret),
            _ => Some(Problem::ContactDetails),
        });
        let placeholder = text::placeholder().is_match(sentence).then_some(Problem::Placeholder);
        personal.chain(placeholder).chain(self.tells_internal(sentence).then_some(Problem::Internal)).max()
    }

    /// Does it repeat a sentence, or a code, that only an internal entry has?
    fn tells_internal(&self, sentence: &str) -> bool {
        let folded = sentence.to_lowercase();
        self.internal.iter().flat_map(|(_, evidence)| evidence.sentences()).any(|theirs| {
            let codes = regex!(r"\b[A-Z]{2,}-?[0-9]{2,}\w*").find_iter(theirs).map(|code| code.as_str());
            let mut secrets = codes.chain((words::count(theirs) >= 6).then(|| theirs.trim_end_matches('.')));
            secrets.any(|secret| folded.contains(&secret.to_lowercase()) && !self.is_published(secret))
        })
    }

    fn citation(
        &self,
        sentence: &Sentence,
        id: &String,
        reply: &str,
        verifier: &dyn Verifier,
    ) -> Option<Problem> {
        let Some((_, evidence)) = self.public.iter().find(|(known, _)| known == id) else {
            let is_internal = self.internal.iter().any(|(known, _)| known == id);
            return Some(if is_internal { Problem::Internal } else { Problem::UnknownSource });
        };
        match evidence.supports(&sentence.text, reply, verifier) {
            _ if self.stale.contains(id) => Some(Problem::Stale),
            Ok(SentenceKind::Reworded) if sentence.kind == SentenceKind::Quoted => Some(Problem::NotQuoted),
            Ok(_) => None,
            Err(problem) => Some(problem),
        }
    }
}

/// A draft whose every sentence has been checked, and marked if it failed.
#[derive(Clone, Debug, Default)]
pub struct Checked(Draft);

impl Checked {
    pub fn draft(&self) -> &Draft {
        &self.0
    }

    pub fn problems(&self) -> Vec<String> {
        let mut problems: Vec<_> =
            self.0.sentences.iter().filter_map(|sentence| sentence.problem.clone()).collect();
        problems.sort();
        problems.dedup();
        problems
    }
}

pub fn check_draft(mut draft: Draft, sources: &Sources, verifier: &dyn Verifier) -> Checked {
    let whole = support::fold(&draft.text);
    for sentence in &mut draft.sentences {
        let grounding = match &sentence.source {
            Some(id) => sources.citation(sentence, id, &whole, verifier),
            None => (!courtesy::is_courtesy(&sentence.text)).then_some(Problem::Unsupported),
        };
        sentence.problem = grounding.max(sources.leak(&sentence.text)).map(|problem| problem.to_string());
    }
    Checked(draft)
}

/// May a drafter's `rewording` stand in place of the quotation? It must say all of it and no more,
/// which takes a verifier to tell.
pub fn can_replace(quote: &Quote, rewording: &str, sources: &Sources, verifier: &dyn Verifier) -> bool {
    let sentence =
        Sentence { text: rewording.to_owned(), kind: SentenceKind::Reworded, source: None, problem: None };
    words::sentences(rewording) == [rewording]
        && words::ends_sentence(rewording)
        && tone::claim(rewording) == rewording
        && !hedges(rewording)
        && sources.leak(rewording).is_none()
        && sources.citation(&sentence, &quote.source, "", verifier).is_none()
        && rewording::is_complete(rewording, &quote.piece.text, verifier)
}

/// One sentence of a text that anyone may have written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Reviewed {
    pub text: String,
    pub supported: bool,
    pub kind: Option<SentenceKind>,
    pub source: Option<String>,
    pub problem: Option<String>,
    /// The reply cannot be approved while this sentence is in it.
    pub blocks: bool,
    /// It doubts or refuses, whether or not what it claims is supported.
    pub hedges: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Review {
    pub supported: bool,
    pub sentences: Vec<Reviewed>,
}

/// Checks a text that carries no citations, such as an agent's edit, against any of the sources.
pub fn review(reply: &str, sources: &Sources, verifier: &dyn Verifier) -> Review {
    let whole = support::fold(reply);
    let sentences: Vec<_> = words::sentences(reply)
        .into_iter()
        .map(|sentence| review_sentence(sentence, sources, &whole, verifier))
        .collect();
    Review { supported: sentences.iter().all(|sentence| sentence.supported), sentences }
}

fn review_sentence(text: &str, sources: &Sources, reply: &str, verifier: &dyn Verifier) -> Reviewed {
    let verdicts: Vec<_> =
        sources.public.iter().map(|(id, evidence)| (id, evidence.supports(text, reply, verifier))).collect();
    let by = |kind| {
        verdicts.iter().find(|(_, verdict)| *verdict == Ok(kind)).map(|(id, _)| (kind, Some((*id).clone())))
    };
    let found = by(SentenceKind::Quoted)
        .or_else(|| {
            (courtesy::is_courtesy(text) || tone::is_chat(&tone::close_up(text)))
                .then_some((SentenceKind::Courtesy, None))
        })
        .or_else(|| by(SentenceKind::Reworded));
    let grounding = found.is_none().then(|| {
        let vaguest = if tone::claims_action(text) { Problem::Promise } else { Problem::Unsupported };
        verdicts.iter().filter_map(|(_, verdict)| verdict.err()).fold(vaguest, Problem::max)
    });
    let problem = grounding.max(sources.leak(text));
    let (kind, source) = found.unzip();
    Reviewed {
        text: text.to_owned(),
        supported: problem.is_none(),
        kind,
        source: source.flatten(),
        problem: problem.map(|problem| problem.to_string()),
        blocks: problem.is_some_and(Problem::forbids_sending),
        hedges: hedges(text),
    }
}

/// A reply that may go out.
#[derive(Debug)]
pub struct Approved(String);

impl Approved {
    pub fn new(reply: &str, sources: &Sources) -> Result<Self, Problem> {
        // The reply is read as one line, since a card number may have been typed over two.
        match sources.leak(&words::collapse_spaces(reply)) {
            Some(problem) if problem.forbids_sending() => Err(problem),
            _ => Ok(Self(reply.to_owned())),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
