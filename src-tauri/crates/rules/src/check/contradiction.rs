//! Whether a sentence that no source bears out goes against one, or only beyond it.

use super::{Basis, Problem, Sources, Verifier, tone};
use crate::words;

/// How many of the sources' sentences the verifier reads.
const NEAREST: usize = 3;
/// The verifier's probability that is needed, by the least share of the sentence's terms that the source's
/// has. The fewer they share, the more often it takes what is merely different for a contradiction.
const NEEDED: [(f32, f32); 3] = [(0.5, 0.3), (0.35, 0.8), (0.0, 0.95)];
/// From this probability that the sentence follows from one of a source's, it contradicts no other.
const FOLLOWS: f32 = 0.5;

/// The sentence of a source that `sentence` contradicts. `fault` is why it is not a rewording.
pub(super) fn find(
    sentence: &str,
    fault: Problem,
    sources: &Sources,
    verifier: &dyn Verifier,
) -> Option<Basis> {
    let rules_agree = matches!(fault, Problem::Number | Problem::Negation);
    // What an agent did or asks is about one customer, of whom the FAQ knows nothing.
    if sentence.ends_with('?') || tone::claims_action(sentence) && !rules_agree {
        return None;
    }
    let own = words::term_set(sentence);
    let mut near = Vec::new();
    for (id, evidence) in &sources.public {
        near.extend(evidence.statements(&own).map(|(text, shared)| (shared, id, text)));
    }
    near.sort_by_key(|(shared, ..)| std::cmp::Reverse(*shared));
    let most = near.first()?.0;
    near.retain(|(shared, ..)| *shared >= own.len().clamp(1, 2) && shared + 1 >= most);

    for (shared, id, text) in near.into_iter().take(NEAREST) {
        let (inference, share) = (verifier.infer(text, sentence), shared as f32 / own.len() as f32);
        let is_enough = |chance| NEEDED.iter().any(|&(least, needed)| share >= least && chance >= needed);
        if inference.is_some_and(|it| it.follows >= FOLLOWS) {
            return None;
        } else if inference.map_or(rules_agree, |it| is_enough(it.contradicts)) {
            return Some(Basis { source: id.clone(), text: text.to_owned() });
        }
    }
    None
}
