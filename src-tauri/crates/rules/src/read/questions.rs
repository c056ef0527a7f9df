//! What a redacted message asks, and in which language.

use super::{asks, cut};
use crate::judge::Embedder;
use crate::text::{Redacted, SafeText};
use crate::{triage, words};

/// The most that the drafter reads, which takes far longer over each word.
const GIST_WORDS: usize = 28;
/// The rarity under which a word is everyday English.
const COMMON: f32 = 0.7;
const MOST_QUESTIONS: usize = 3;

/// What to search for: the message without placeholders, pleasantries, or sentences that do little
/// but give personal data.
pub fn query(message: &Redacted) -> Redacted {
    let matters = |sentence: &Redacted| {
        let placeholders = crate::text::placeholder().find_iter(sentence.as_str()).count();
        let bare = sentence.without_placeholders();
        let gives_details = placeholders > 0 && words::terms(bare.as_str()).len() <= 2 * placeholders;
        triage::small_talk(bare.as_str()).is_none() && (asks(sentence.as_str()) || !gives_details)
    };
    let kept: Vec<String> =
        message.sentences().into_iter().filter(matters).map(|sentence| sentence.0).collect();
    if kept.is_empty() {
        message.without_placeholders()
    } else {
        Redacted(kept.join("\n")).without_placeholders()
    }
}

/// The separate questions of a message. Each keeps the sentences around it.
pub fn questions(message: &Redacted) -> Vec<Redacted> {
    let another = regex!(
        r"^(?i:and|also|plus|second(ly)?|another (thing|question)|one more (thing|question)|by the way|btw|[2-9][.)]|[-*•]) ?[,: ]"
    );
    // In a short message, a question on another subject needs no "also".
    let is_short = words::count(message.as_str()) <= 40;
    let mut parts = vec![String::new()];
    for clause in words::sentences(message.as_str()).into_iter().flat_map(clauses) {
        let earlier = &parts[parts.len() - 1];
        let terms = words::term_set(clause);
        let is_own_subject = is_short
            && terms.len() >= 2
            && terms.is_disjoint(&words::term_set(earlier))
            && !refers_back(clause);
        if asks(earlier)
            && asks(clause)
            && (another.is_match(clause) || is_own_subject)
            && parts.len() < MOST_QUESTIONS
        {
            parts.push(String::new());
        }
        parts.last_mut().into_iter().for_each(|part| part.extend([clause, "\n"]));
    }
    parts.into_iter().map(|part| Redacted(part.trim_end().to_owned())).collect()
}

/// Parts "How long is it, and what does it cover?" at its "and".
fn split_at_joint(text: &str) -> Option<[&str; 2]> {
    let joint = regex!(r"(?i),? and (?<next>how|what|where|when|(do|can) (i|you)) ").captures(text)?;
    let (first, second) = (&text[..joint.get_match().start()], &text[joint.name("next")?.start()..]);
    asks(first).then_some([first, second])
}

fn clauses(sentence: &str) -> Vec<&str> {
    split_at_joint(sentence).filter(|[_, second]| !refers_back(second)).map_or(vec![sentence], Vec::from)
}

/// The things that one question asks about its subject, which different sections may answer.
pub fn points(question: &Redacted) -> Vec<Redacted> {
    let parts = split_at_joint(question.as_str()).map_or(vec![question.as_str()], Vec::from);
    parts.into_iter().map(|part| Redacted(part.to_owned())).collect()
}

pub(crate) fn refers_back(text: &str) -> bool {
    regex!(r"(?i)\b(it|him|her|that|this|these|those|they|them|so|still|else|any|anyone)\b").is_match(text)
}

/// The parts of a question that ask, without the story around them.
pub fn core(question: &Redacted) -> Redacted {
    let request = regex!(
        r"(?i)(?:^|, |\b(?:but|so) )((?:how|what|when|where|which|can (?:i|you)|i(?:['’]d| would) like|i (?:want|need) to) .*)"
    );
    let asking = |sentence| match request.captures(sentence).and_then(|found| found.get(1)) {
        Some(request) => Some(request.as_str()),
        None => asks(sentence).then_some(sentence),
    };
    let asking: Vec<&str> = words::sentences(question.as_str())
        .into_iter()
        .filter_map(asking)
        .filter(|it| !refers_back(it))
        .collect();
    if asking.is_empty() { question.clone() } else { Redacted(asking.join("\n")) }
}

/// The few words of a question that the drafter reads, on one line.
pub fn gist(question: &Redacted) -> Redacted {
    Redacted(words::collapse_spaces(&cut(question.as_str(), GIST_WORDS)))
}

/// Is the message in another language than the FAQ's text?
pub fn is_foreign<E: Embedder>(message: &Redacted, faq: &str, embedder: &E) -> Result<bool, E::Error> {
    let (Some(theirs), Some(ours)) = (whatlang::detect(message.as_str()), whatlang::detect(faq)) else {
        return Ok(false);
    };
    // The detector often mistakes a short or technical text, which still has the FAQ's or common English words.
    let known: std::collections::BTreeSet<String> = words::words(faq).collect();
    let all: Vec<String> = words::words(message.as_str()).filter(|word| word.len() > 1).collect();
    let mut shared = 0;
    for word in &all {
        let is_english = words::is_function_word(word) || word.len() > 3 && embedder.rarity(word)? < COMMON;
        shared += usize::from(known.contains(word) || is_english && ours.lang() == whatlang::Lang::Eng);
    }
    Ok(theirs.script() != ours.script()
        || theirs.lang() != ours.lang() && all.len() >= 5 && shared * 4 < all.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_further_question_is_split_off() {
        let count = |text: &str| questions(&Redacted(text.into())).len();
        assert_eq!(count("How long is the warranty? Also, how do I clean it?"), 2);
        assert_eq!(count("Do you ship to Canada and how do I descale the machine?"), 2);
        assert_eq!(count("How do I descale the machine? Do you ship to Canada?"), 2);
        assert_eq!(count("How long is the warranty, and what does it cover?"), 1);
        assert_eq!(count("It leaks. And why? Is that normal?"), 1);
    }

    #[test]
    fn the_core_leaves_out_the_story() {
        let asked = Redacted("I am cutting down so I'd like to cancel. Where do I do that?".into());
        assert_eq!(core(&asked).0, "I'd like to cancel.");
    }
}
