//! The check of a text that carries no citations, such as an agent's edit.

use serde::Serialize;
use ts_rs::TS;

use super::{Problem, Sources, Verifier, contradiction, hedges, support, tone};
use crate::decision::SentenceKind;
use crate::words;

/// How the window shows a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Quoted,
    Reworded,
    Courtesy,
    /// The writer's own statement, on which the sources are silent.
    Own,
    /// A drafter's sentence that the sources do not bear out.
    Unsupported,
    Contradicts,
    Blocked,
}

/// The sentence of a source that a sentence quotes, rewords or contradicts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Basis {
    pub source: String,
    pub text: String,
}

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
    pub mark: Mark,
    pub basis: Option<Basis>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Review {
    pub supported: bool,
    pub sentences: Vec<Reviewed>,
}

/// Holds each sentence against any of the sources.
pub fn review(reply: &str, sources: &Sources, verifier: &dyn Verifier) -> Review {
    let whole = support::fold(reply);
    let sentences: Vec<_> = words::sentences(reply)
        .into_iter()
        .map(|sentence| review_sentence(sentence, sources, &whole, verifier))
        .collect();
    Review { supported: sentences.iter().all(|sentence| sentence.supported), sentences }
}

/// What kind of sentence this is and what it rests on, or else the gravest fault that any source finds.
fn ground(
    text: &str,
    sources: &Sources,
    reply: &str,
    verifier: &dyn Verifier,
) -> Result<(SentenceKind, Option<Basis>), Problem> {
    let basis = |id: &String, text: &str| Some(Basis { source: id.clone(), text: text.to_owned() });
    if sources.is_stationery(text) {
        return Ok((SentenceKind::Courtesy, None));
    } else if let Some((id, _)) = sources.public.iter().find(|(_, evidence)| evidence.is_quoted(text, reply))
    {
        return Ok((SentenceKind::Quoted, basis(id, &support::unmarked(text))));
    } else if sources.is_courtesy(text) || tone::is_chat(&tone::close_up(text)) {
        return Ok((SentenceKind::Courtesy, None));
    }
    let mut gravest = if tone::claims_action(text) { Problem::Promise } else { Problem::Unsupported };
    for (id, evidence) in &sources.public {
        match evidence.rewords(text, reply, verifier) {
            Ok(original) => return Ok((SentenceKind::Reworded, basis(id, original))),
            Err(problem) => gravest = gravest.max(problem),
        }
    }
    Err(gravest)
}

fn review_sentence(text: &str, sources: &Sources, reply: &str, verifier: &dyn Verifier) -> Reviewed {
    let grounding = ground(text, sources, reply, verifier);
    let fault = grounding.as_ref().err().copied();
    let denied = fault.and_then(|fault| contradiction::find(text, fault, sources, verifier));
    let outdated = sources.is_outdated(text).then_some(Problem::Outdated);
    let problem =
        fault.max(denied.as_ref().map(|_| Problem::Contradiction)).max(outdated).max(sources.leak(text));
    let blocks = problem.is_some_and(Problem::forbids_sending);
    let (kind, basis) = grounding.map_or((None, None), |(kind, basis)| (Some(kind), basis));
    let mark = match kind.filter(|_| problem.is_none()) {
        Some(SentenceKind::Quoted) => Mark::Quoted,
        Some(SentenceKind::Reworded) => Mark::Reworded,
        Some(SentenceKind::Courtesy) => Mark::Courtesy,
        None if blocks => Mark::Blocked,
        None if denied.is_some() => Mark::Contradicts,
        None => Mark::Own,
    };
    Reviewed {
        text: text.to_owned(),
        supported: problem.is_none(),
        kind,
        source: basis.as_ref().map(|basis| basis.source.clone()),
        problem: problem.map(|problem| problem.to_string()),
        blocks,
        hedges: hedges(text),
        mark,
        basis: basis.or(denied),
    }
}
