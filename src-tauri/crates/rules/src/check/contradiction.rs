//! Whether a sentence that no source bears out goes against one, or only beyond it.

use super::{Basis, Problem, Sources, Verifier};
use crate::words;

/// How many of the sources' sentences the verifier reads.
const NEAREST: usize = 3;
/// The verifier's probability that is needed where the rules, too, see a changed number or denial.
const WITH_RULES: f32 = 0.5;
/// And where it is alone, since it takes much that is merely different for a contradiction.
const ALONE: f32 = 0.9;

/// The sentence of a source that `sentence` contradicts. `fault` is why it is not a rewording.
pub(super) fn find(
    sentence: &str,
    fault: Problem,
    sources: &Sources,
    verifier: &dyn Verifier,
) -> Option<Basis> {
    let own = words::term_set(sentence);
    let mut near = Vec::new();
    for (id, evidence) in &sources.public {
        near.extend(evidence.statements(&own).map(|(text, shared)| (shared, id, text)));
    }
    near.sort_by_key(|(shared, ..)| std::cmp::Reverse(*shared));
    let most = near.first()?.0;
    near.retain(|(shared, ..)| *shared >= 2.min(own.len()).max(1) && shared + 1 >= most);
    near.truncate(NEAREST);

    let rules_agree = matches!(fault, Problem::Number | Problem::Negation);
    let needed = if rules_agree { WITH_RULES } else { ALONE };
    let mut found = None;
    for (_, id, text) in near {
        let inference = verifier.infer(text, sentence);
        if inference.is_some_and(|it| it.follows >= WITH_RULES) && found.is_none() {
            return None;
        } else if inference.map_or(rules_agree, |it| it.contradicts >= needed) {
            found = found.or(Some(Basis { source: id.clone(), text: text.to_owned() }));
        }
    }
    found
}
