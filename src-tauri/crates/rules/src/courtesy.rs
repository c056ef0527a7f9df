//! The words around an answer. None of them states a fact or makes a promise.

use std::sync::LazyLock;

use crate::decision::Candidate;
use crate::text::{Redacted, SafeText};
use crate::triage::SmallTalk;
use crate::words::{self, WordList};

pub const CLOSING: &str = "Let us know if anything is unclear.";
pub const DECLINE: &str = "Sorry, this is not something our support team can help with. Questions about our products are always welcome.";
pub const HOLDING: &str = "Thanks for your message. It needs a closer look, so please bear with us.";
pub const ACKNOWLEDGEMENT: &str = "Thanks for your message. Your conversation is with a member of our team.";

pub const TELL_MORE: &str = "Could you tell us a little more about what is happening?";

const CLARIFY: &str = "Could you tell us a little more? Is your question close to one of these?";
const LONGEST_TOPIC: usize = 12;

/// Words that a topic may add to the customer's own.
static TOPIC_WORDS: WordList = LazyLock::new(|| {
    words::list(
        "account add best chang devic differ error find fix issu machin make mean option polici problem process product set status step troubl up use way work",
    )
});

/// The customer's first name, if what was given looks like a name.
pub fn first_name(name: &str) -> Option<String> {
    // "Nair, Priya" is how address books put it.
    let given = name.split_once(',').map_or(name, |(_, given)| given);
    let is_title = |word: &&str| regex!(r"^(?i:mrs?|ms|mx|miss|dr|prof)\.?$").is_match(word);
    let first = given.split_whitespace().next().filter(|word| !is_title(word))?;
    if !regex!(r"^\p{L}[\p{L}\p{M}'’-]{1,29}$").is_match(first) {
        return None;
    }
    if first.contains(char::is_lowercase) && first.contains(char::is_uppercase) {
        return Some(first.to_owned());
    }
    let mut letters = first.chars();
    Some(letters.next()?.to_uppercase().chain(letters.flat_map(char::to_lowercase)).collect())
}

pub fn small_talk(kind: SmallTalk) -> &'static str {
    match kind {
        SmallTalk::Greeting => "Thanks for getting in touch. How can we help?",
        SmallTalk::Thanks => "You're welcome! Let us know if anything else comes up.",
        SmallTalk::Unsure => "No problem. Could you tell us a little more about what is happening?",
    }
}

/// What the customer wrote about, in a few words that fit after "about" and assert nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic(String);

impl Topic {
    /// Accepts the model's phrase if it is made of the customer's words and those of the source's
    /// `title`. A quantity must be in the `quoted` answer too, so that a false premise is not echoed.
    pub fn vet(phrase: &str, question: &Redacted, title: &str, quoted: &str) -> Option<Self> {
        let phrase = phrase.trim().trim_end_matches('.');
        let asked = words::term_set(question.as_str());
        let (titled, own) = (words::term_set(title), words::term_set(phrase));
        let is_theirs = own.iter().all(|term| {
            TOPIC_WORDS.contains(&**term)
                || asked.iter().chain(&titled).any(|theirs| words::are_kin(term, theirs))
        });
        let keeps_sense = !words::is_negated(phrase) || words::is_negated(question.as_str());
        let source = format!("{title}\n{quoted}");
        let quantities = regex!(r"(?:^| )[0-9]+(?: |$)").find_iter(phrase).map(|found| found.as_str().trim());
        let numbers_hold = words::numbers(phrase).is_subset(&words::numbers(question.as_str()))
            && quantities.into_iter().all(|quantity| words::numbers(&source).contains(quantity));
        let is_whole = words::words(phrase)
            .last()
            .is_some_and(|last| !regex!("^(a|an|the|and|or|of|for|with|your|not)$").is_match(&last));
        let fits = !own.is_disjoint(&asked) && words::count(phrase) <= LONGEST_TOPIC && is_whole;
        (fits && is_theirs && keeps_sense && numbers_hold && asserts_nothing(phrase))
            .then(|| Self(phrase.to_owned()))
    }
}

/// What Deskhand took the question to be. Anyone agrees with their own words, so where the source is
/// `in_doubt`, the customer is shown the `titles` of the entries too.
pub fn restatement(topic: Option<&Topic>, titles: &[String], in_doubt: bool) -> String {
    let titles = titles
        .iter()
        .map(|title| format!("“{}”", title.trim_end_matches('?')))
        .collect::<Vec<_>>()
        .join(" and ");
    match topic {
        Some(Topic(topic)) if in_doubt => format!("Are you asking about {topic}, as in {titles}?"),
        Some(Topic(topic)) => format!("Are you asking about {topic}?"),
        None => format!("Are you asking about {titles}?"),
    }
}

pub fn opening(topic: Option<&Topic>) -> String {
    match topic {
        Some(Topic(topic)) => format!("Thanks for getting in touch about {topic}."),
        None => "Thanks for getting in touch.".to_owned(),
    }
}

/// Is this a noun phrase or an indirect question, rather than a statement?
fn asserts_nothing(phrase: &str) -> bool {
    let lower = words::words(phrase).collect::<Vec<_>>().join(" ");
    let stated = regex!(r"\b(whether|how|what|when|where|which|why)\b.*").replace(&lower, "");
    !regex!(r"[,;:!?%\p{Sc}]|\.\s|\s-\s").is_match(phrase)
        && !regex!(r"\b(i|im|ive|my|me|will|weve)\b").is_match(&lower)
        && !regex!(
            r"\b(we|you|is|are|was|were|has|have|can|do|does|free|approved|guaranteed|today|tomorrow)\b"
        )
        .is_match(&stated)
}

/// Is this sentence, whoever wrote it, mere politeness?
pub fn is_courtesy(sentence: &str) -> bool {
    let about = regex!(
        r"^(?i:(?:thanks|thank you) for (?:getting in touch|asking|writing|your (?:question|message)) about|happy to help with|are you asking about) (.*?)[.!?]?$"
    );
    if let Some(topic) = about.captures(sentence) {
        let own = regex!(r"(?:^|, as in )“.*”$").replace(&topic[1], "");
        return asserts_nothing(&own);
    }
    let fixed = [DECLINE, HOLDING, ACKNOWLEDGEMENT]
        .into_iter()
        .chain([SmallTalk::Greeting, SmallTalk::Thanks, SmallTalk::Unsure].map(small_talk));
    let stock = regex!(
        r"(?x)^(?:
          (?:Hi|Hello|Hey|Dear|Good\ (?:morning|afternoon|evening))(?:\ there|(?:\ [\p{Lu}\p{Lo}][\p{L}\p{M}'’.-]*){0,2})
        | (?i:(?:many\ )?thanks|thank\ you)(?i:\ (?:so|very)\ much)?(?i:\ for\ (?:getting\ in\ touch|reaching\ out|writing|asking|waiting|your\ (?:message|question|patience)))?
        | (?i:(?:i['’]m\ |we['’]re\ )?(?:so\ )?sorry\ (?:for|about|to\ hear)\ (?:that|this|the\ (?:trouble|wait|delay|confusion)))
        | (?i:(?:please\ )?let\ (?:us|me)\ know\ (?:how\ it\ goes|if\ (?:anything\ is\ unclear|that\ helps|you\ (?:have|need)\ any[\w\ ]{0,16})))
        | (?i:(?:i\ )?hope\ (?:this|that)\ helps|happy\ to\ help|have\ a\ (?:good|great|nice|lovely)\ (?:day|week|weekend))
        | (?i:(?:best|kind|warm)\ (?:regards|wishes)|regards|best|cheers|sincerely)
        )[,.!]?$"
    );
    stock.is_match(sentence) || fixed.flat_map(words::sentences).any(|known| known == sentence)
}

/// A question made from the titles of the nearest public entries.
pub fn clarification(candidates: &[Candidate]) -> Option<String> {
    let public = candidates.iter().filter(|candidate| !candidate.internal).take(3);
    let titles: Vec<String> = public.map(|candidate| format!("- {}", candidate.title)).collect();
    (!titles.is_empty()).then(|| format!("{CLARIFY}\n{}", titles.join("\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_adds_nothing_to_what_was_asked() {
        let question =
            Redacted("Can I return my kettle after 60 days? I want a refund, is it approved".into());
        for (phrase, accepted) in [
            ("returning your kettle", true),
            ("whether you can return your kettle", true),
            ("our return policy", true),
            ("returning your kettle after 60 days", false),
            ("returning your toaster", false),
            ("your refund is approved", false),
            ("your approved refund", false),
            ("not returning your kettle", false),
            ("returning your", false),
        ] {
            let topic = Topic::vet(phrase, &question, "Returns", "You have 30 days.");
            assert_eq!(topic.is_some(), accepted, "{phrase}");
            assert!(is_courtesy(&opening(topic.as_ref())));
            assert!(is_courtesy(&restatement(topic.as_ref(), &["Can I return it?".into()], true)));
        }
    }

    #[test]
    fn only_a_name_is_used_as_one() {
        for (given, first) in [
            ("priya nair", Some("Priya")),
            ("NAIR, PRIYA", Some("Priya")),
            ("Dr. Nair", None),
            ("p@x.example", None),
            ("", None),
        ] {
            assert_eq!(first_name(given).as_deref(), first);
        }
    }
}
