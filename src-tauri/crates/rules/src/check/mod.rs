//! Step 7, Check: holds a reply against its sources, trusting nothing that the drafter says.

mod contradiction;
mod outbound;
mod outdated;
mod review;
mod rewording;
mod support;
#[cfg(test)]
mod tests;
mod tone;

use outbound::Withheld;
pub use outbound::{Approved, Records};
pub use review::{Basis, Mark, Review, Reviewed, review};
use support::Evidence;
pub use tone::hedges;

use crate::decision::{Sentence, SentenceKind};
use crate::draft::{Draft, Quote};
use crate::entry::{Entry, Source};
use crate::stationery::Frame;
use crate::{courtesy, words};

/// The probabilities that a claim follows from a premise, and that it contradicts it.
#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub follows: f32,
    pub contradicts: f32,
}

/// A model that says what one sentence means for another.
pub trait Verifier {
    /// `None` if there is no model to ask. The check is then stricter.
    fn infer(&self, premise: &str, claim: &str) -> Option<Inference>;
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
    #[error("The source says otherwise.")]
    Contradiction,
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
    #[error("The FAQ has changed, and no longer says this.")]
    Outdated,
    #[error("This comes from an internal entry.")]
    Internal,
    #[error("This comes from a private note.")]
    Note,
    #[error("This holds another customer's name or details.")]
    OtherCustomer,
    #[error("A placeholder was left in.")]
    Placeholder,
    #[error("This holds a card number, an account number or a secret.")]
    Secret,
}

impl Problem {
    /// An agent may send words of their own, but never these.
    fn forbids_sending(self) -> bool {
        self >= Self::Outdated
    }
}

/// The sources that a reply is held against.
#[derive(Default)]
pub struct Sources {
    public: Vec<(String, Evidence)>,
    internal: Vec<(String, Evidence)>,
    stale: Vec<String>,
    superseded: outdated::Superseded,
    /// The sentences of the team's own greeting and signature.
    stationery: Vec<String>,
    withheld: Withheld,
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

    /// Takes the greeting and the signature as courtesies, and what they hold as published.
    pub fn add_frame(&mut self, Frame { greeting, signature }: &Frame) {
        let sentences = [greeting, signature].into_iter().flat_map(|text| words::sentences(text));
        self.stationery.extend(sentences.map(words::collapse_spaces));
    }

    fn is_stationery(&self, sentence: &str) -> bool {
        self.stationery.contains(&words::collapse_spaces(sentence))
    }

    fn is_courtesy(&self, sentence: &str) -> bool {
        self.is_stationery(sentence) || courtesy::is_courtesy(sentence)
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
            None => (!sources.is_courtesy(&sentence.text)).then_some(Problem::Unsupported),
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
