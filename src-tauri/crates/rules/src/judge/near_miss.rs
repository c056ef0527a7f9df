//! Signs that an entry is about something next door to the question.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Embedder, Hit, dot};
use crate::read;
use crate::text::{FaqText, Redacted, SafeText};
use crate::words::{self, WordList};

/// In a longer question, no one word decides the subject.
const MOST_WORDS: usize = 10;
/// An entry that lacks more of the question's words is a paraphrase of it, or no match at all.
const MOST_LACKED: usize = 4;
/// In a question this short, one word can be the subject.
const FEW_WORDS: usize = 5;
/// Words under this rarity, such as "last" and "long", are too common to be a subject.
const EVERYDAY: f32 = 0.22;
const RARE: f32 = 0.75;
/// The likeness from which a question reads as a title with a word changed.
const SAME_FRAME: f64 = 0.6;
/// The cosine from which two words mean the same. Words of one kind, such as two platforms, stay under it.
const SYNONYM: f32 = 0.62;
const MOST_COMPARED: usize = 24;

/// Words that ask, rather than say what is asked about.
static ASKING_WORDS: WordList = LazyLock::new(|| {
    words::list(
        "able actually advise allowed anyone anything around ask asking best come done exactly explain \
         find fix getting give going got happen happens help hope info information inquiring keep keeps \
         know like long look looking make many mean means much need needed now okay out over pls plz \
         possible properly question quick really right saying says see seeing showing shows someone \
         something sorry still sure take tell there think thru try trying understand urgent use using want \
         wanted way wondering",
    )
});

/// The words that name the subject, as they were typed.
fn subject_words(question: &str) -> Vec<&str> {
    let mut seen = BTreeSet::new();
    let names_subject = |word: &&str| {
        let lower = word.to_lowercase();
        word.len() > 2
            && word.chars().all(char::is_alphabetic)
            && !ASKING_WORDS.contains(&*lower)
            && !words::terms(word).is_empty()
            && seen.insert(lower)
    };
    regex!(r"[\w'’]+").find_iter(question).map(|word| word.as_str()).filter(names_subject).collect()
}

fn lacked<'a>(asked: &[&'a str], hit: &Hit) -> Vec<&'a str> {
    let lacks = |word: &&str| words::term_set(word).is_disjoint(&hit.terms);
    asked.iter().copied().filter(|_| asked.len() <= MOST_WORDS).filter(lacks).collect()
}

/// Sets [`super::Signals::stray`]. Leaving out a synonym takes a question further from its answer, and
/// leaving out a word from another subject brings it nearer.
pub fn measure_stray<E: Embedder>(question: &Redacted, hit: &mut Hit, embedder: &E) -> Result<(), E::Error> {
    let core = read::core(question);
    let lacked = lacked(&subject_words(core.as_str()), hit);
    let nearness = |text: &Redacted| {
        embedder.vector(text).map(|it| (dot(&it, &hit.title.vector) + dot(&it, &hit.passage.vector)) / 2.0)
    };
    let mut stray = 0f32;
    for word in lacked.iter().filter(|_| lacked.len() <= MOST_LACKED) {
        let without = regex!(r"[\w'’]+").replace_all(core.as_str(), |found: &regex::Captures| {
            Some(&found[0]).filter(|typed| typed != word).unwrap_or_default().to_owned()
        });
        stray = stray.max(5.0 * (nearness(&Redacted(without.into_owned()))? - nearness(&core)?));
    }
    hit.signals.stray = stray;
    Ok(())
}

/// A word that the question turns on and the entry has in no form, such as "Bluetooth" for an entry
/// on Wi-Fi. Embeddings hardly tell the two apart.
pub fn other_subject<E: Embedder>(
    question: &Redacted,
    hit: &Hit,
    embedder: &E,
    is_faq_word: impl Fn(&str) -> Result<bool, E::Error>,
) -> Result<Option<String>, E::Error> {
    let core = read::core(question);
    let asked = subject_words(core.as_str());
    if asked.len() > FEW_WORDS {
        return Ok(None);
    }
    let stems = |text| words::words(text).map(|word| words::stem(&word)).collect::<Vec<_>>();
    let (typed, titled) = (stems(core.as_str()), stems(hit.title.text.as_str()));
    let changes = strsim::generic_levenshtein(&typed, &titled) as f64;
    let is_same_frame = 1.0 - changes / typed.len().max(titled.len()) as f64 >= SAME_FRAME;

    let entry = format!("{}\n{}", hit.title.text.as_str(), hit.passage.text.as_str());
    let theirs = subject_words(&entry);
    for word in lacked(&asked, hit) {
        let lower = word.to_lowercase();
        let rarity = embedder.rarity(&lower)?;
        let stands_out = is_same_frame && rarity >= EVERYDAY || rarity >= RARE && !is_faq_word(word)?;
        // "Corona" is short for "coronavirus", but "blue" is not for "Bluetooth".
        let is_kin = |term: &String| words::are_kin(term, &lower) && term.len() + 3 >= lower.len();
        if !stands_out || hit.terms.iter().any(is_kin) {
            continue;
        }
        let vector = embedder.vector(&Redacted(word.to_owned()))?;
        let mut has_synonym = false;
        for other in theirs.iter().take(MOST_COMPARED) {
            has_synonym =
                has_synonym || dot(&vector, &embedder.vector(&FaqText((*other).to_owned()))?) >= SYNONYM;
        }
        if !has_synonym {
            return Ok(Some(word.to_owned()));
        }
    }
    Ok(None)
}

/// The terms by which a question picks one section of an entry: those that its `title` does not have.
pub fn particulars(question: &Redacted, title: &str) -> BTreeSet<String> {
    let core = read::core(question);
    let mut terms = words::term_set(&subject_words(core.as_str()).join(" "));
    terms.extend(words::terms(core.as_str()).into_iter().filter(|term| words::is_code(term)));
    &terms - &words::term_set(title)
}
