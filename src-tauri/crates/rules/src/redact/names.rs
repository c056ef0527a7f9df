//! People's names, in any letter case: the tagger's finds, mended and vetted.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::casing::{self, Class, Word};
use super::{Tagger, Usage, after, before, senders};
use crate::words::{self, WordList};

/// The probability from which a word is a name. A word that was typed with no capital, and that no
/// dictionary has, is as likely a typing mistake, so it needs more.
const LIKELY: f32 = 0.25;
const SURE: f32 = 0.6;
/// The rank up to which a word is in everyday use.
const EVERYDAY: u32 = 6000;
/// A text may have a few runs of words tagged again on their own, and one more for so many words.
const WORDS_PER_SECOND_LOOK: usize = 25;

/// Products and shorthand that the tagger takes for people.
static NOT_PEOPLE: WordList = LazyLock::new(|| {
    words::list(
        "aadhaar abt afterpay alexa asap bcoz bcz best bixby btw cheers cortana coz dr faq fyi gmail gud hey hiya \
         iam iban idk klarna lol lyk miss mr mrs ms msg mx np nvm ok okay omg paypal pls plz prof ps regards revolut \
         shopify shud siri sir tbh thanx thnx thu thx tks tue ty ur venmo whatsapp wifi wud xero zelle",
    )
});

struct Reader<'a, T> {
    typed: &'a str,
    cased: String,
    words: Vec<Word>,
    is_name: Vec<bool>,
    tagger: &'a T,
}

pub(super) fn find<T: Tagger>(text: &str, tagger: &T) -> Result<Vec<Range<usize>>, T::Error> {
    let is_given = |at: Range<usize>| is_announced(text, at.start) && !is_grammar(&text[at]);
    let (cased, words) = casing::restore(text, tagger, is_given)?;
    // The tagger sees no line breaks, and would read a signature's lines as one company's name.
    let marked = regex!(r#"([\w"])\r?\n"#)
        .replace_all(&cased, |found: &regex::Captures| {
            format!("{}{:<2$}", &found[1], '.', found[0].len() - found[1].len())
        })
        .replace('>', " ");
    let chances: HashMap<usize, f32> = tagger.names(&marked)?.into_iter().collect();
    let mut reader = Reader { typed: text, cased, words, is_name: Vec::new(), tagger };
    reader.is_name = reader
        .words
        .iter()
        .map(|word| reader.is_tagged(word, *chances.get(&word.at.start).unwrap_or(&0.0)))
        .collect();

    let mut second_looks = 3 + reader.words.len() / WORDS_PER_SECOND_LOOK;
    for run in reader.runs() {
        reader.mend(run, &mut second_looks)?;
    }
    reader.complete_lists()?;
    let tagged = reader.words.iter().zip(&reader.is_name).filter(|(_, is_name)| **is_name);
    let mut names = Vec::new();
    for name in join(text, tagged.map(|(word, _)| word.at.clone()).collect()) {
        if reader.is_person(name.clone())? {
            // An address within a company, such as "Ann Lee@Sales", is a part of the name.
            let host = regex!(r"^@\w+").find(after(text, name.end, 40));
            names.push(name.start..name.end + host.map_or(0, |host| host.len()));
        }
    }
    names.extend(initials(text, tagger)?);
    Ok(names)
}

/// Do the words before `at` say that a person's name comes next?
fn is_announced(text: &str, at: usize) -> bool {
    regex!(
        r"(?i)(?:(?-u:\b)(?:(?:my|his|her|your|first|last|full|maiden|family|given|(?:wife|husband|son|daughter|holder|customer)['’]s) name|surname)(?: is| was|['’]s)?[:?]?|(?m:^)\W*name ?:|(?-u:\b)(?:(?:mrs?|ms|mx|dr|prof)\.|mrs?|named (?:him|her)))[ \t]+$"
    )
    .is_match(before(text, at, 40))
}

/// Is this where a name often stands: after a greeting or "I am", before "said", or at the head of a line?
fn is_expected(text: &str, at: Range<usize>) -> bool {
    let (before, after) = (before(text, at.start, 32), after(text, at.end, 16));
    regex!(r"(?i)(?-u:\b)(?:dear|morning|afternoon|evening|hi|hey|hello|thanks|regards|cheers|this is|i am|i['’]?m|name is|from:|to:|cc:|attn:?|user:|address:|under|ask|tell|contact|(?:(?:re)?assign|transfer|forward|speak|spoke|talk|chat|giv|gave|belong)[a-z]*(?: [a-z]+){0,2} (?:to|with)|(?:wife|husband|partner|son|daughter|mother|father|mum|mom|dad|sister|brother|friend|kid|colleague)(?: is)?)[, ]+$").is_match(before)
        || regex!(r"(?i)^ ?['’]s(?-u:\b)|^ (?:said|says|told|asked|lives|wrote|called)(?-u:\b)").is_match(after)
        || before.trim_end().ends_with(['-', '–', '~']) && text[at.end..].trim_start().is_empty()
        || opens_line(text, at.start) && regex!(r#"^(?:[.!" ]*(?:\r?\n|$)|[,:@]| here| [<|(–-])"#).is_match(after)
}

fn around<'a>(text: &'a str, at: &Range<usize>) -> &'a str {
    &text[at.start - before(text, at.start, 3).len()..at.end + after(text, at.end, 2).len()]
}

fn opens_line(text: &str, at: usize) -> bool {
    let earlier = before(text, at, 16).trim_end_matches([' ', '\t', '>', '-', '"', '*', '~']);
    earlier.is_empty() || earlier.ends_with('\n')
}

fn is_grammar(word: &str) -> bool {
    let lower = word.to_lowercase();
    words::is_grammar(&lower) && !senders::may_be_name(&lower)
        || regex!("^(mis+)?spel+(t|ed)$").is_match(&lower)
}

/// The last line of a message may be a person's initials.
fn initials<T: Tagger>(text: &str, tagger: &T) -> Result<Option<Range<usize>>, T::Error> {
    let last = regex!(
        r"(?i)(?:(?:^|\n|[.!?] )[ >]*[-–~]+ ?(?<dashed>[a-z]{1,3})|(?:^|\n)[ >]*(?<bare>[b-df-hj-np-tv-xz]{2}))\.?\s*$"
    );
    let Some(found) = last.captures(text).and_then(|found| found.name("dashed").or(found.name("bare")))
    else {
        return Ok(None);
    };
    let is_word = is_grammar(found.as_str()) || NOT_PEOPLE.contains(&*found.as_str().to_lowercase());
    Ok((!is_word && tagger.usage(found.as_str())? == Usage::Unused).then(|| found.range()))
}

/// The words that a wrong, missing or extra letter would turn into this one.
fn slips(word: &str) -> impl Iterator<Item = String> {
    word.char_indices().skip(1).take(20).flat_map(move |(at, letter)| {
        let (start, with, without) = (&word[..at], &word[at..], &word[at + letter.len_utf8()..]);
        let others =
            ('a'..='z').flat_map(move |other| [with, without].map(|end| format!("{start}{other}{end}")));
        others.chain([format!("{start}{without}")])
    })
}

/// What may stand between two words of one name.
fn is_joint(text: &str, between: Range<usize>) -> bool {
    let follows_initial = || regex!(r"(?:^|\W)\p{L}$").is_match(before(text, between.start, 8));
    match &text[between.clone()] {
        "" | " " | "\u{a0}" | "-" | "'" | "’" | "@" => true,
        "." | ". " => follows_initial(),
        _ => false,
    }
}

pub(super) fn join(text: &str, mut names: Vec<Range<usize>>) -> Vec<Range<usize>> {
    names.sort_by_key(|at| at.start);
    names.dedup_by(|next, kept| {
        let touches = next.start <= kept.end || is_joint(text, kept.end..next.start);
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    names
}

impl<T: Tagger> Reader<'_, T> {
    fn text(&self, word: &Word) -> &str {
        &self.typed[word.at.clone()]
    }

    fn is_initial(&self, word: &Word) -> bool {
        self.text(word).chars().count() == 1
    }

    /// No word of a code such as "covid-19" is a name, nor the "s" of "Ann's".
    fn may_be_name(&self, word: &Word) -> bool {
        let (before, after) = (&self.typed[..word.at.start], &self.typed[word.at.end..]);
        !(before.ends_with(char::is_numeric)
            || regex!(r"^(?:-[0-9]{1,2}(?-u:\b)[^-]|-[0-9]{1,2}$|\d)").is_match(after)
            || self.is_initial(word) && regex!(r"(?i)(^|\W)p\.s").is_match(around(self.typed, &word.at))
            || before.ends_with(['\'', '’']) && word.class == Class::Common && word.at.len() <= 2
            || is_grammar(self.text(word)) && !self.is_initial(word)
            || NOT_PEOPLE.contains(&*self.text(word).to_lowercase())
                && !is_announced(self.typed, word.at.start))
    }

    fn is_tagged(&self, word: &Word, chance: f32) -> bool {
        let has_capital = !word.is_flat && self.text(word).starts_with(char::is_uppercase);
        self.may_be_name(word)
            && chance >= if has_capital || word.class == Class::Proper { LIKELY } else { SURE }
    }

    /// The runs of words with capitals, by their indexes.
    fn runs(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (n, word) in self.words.iter().enumerate() {
            let has_capital = self.cased[word.at.clone()].starts_with(|c: char| !c.is_lowercase());
            let is_pronoun = self.text(word).eq_ignore_ascii_case("i");
            if !self.is_name[n] && (!has_capital || is_pronoun || !self.may_be_name(word)) {
                continue;
            }
            match runs.last_mut() {
                Some(run)
                    if run.end == n && is_joint(self.typed, self.words[n - 1].at.end..word.at.start) =>
                {
                    run.end += 1;
                }
                _ => runs.push(n..n + 1),
            }
        }
        runs
    }

    fn span(&self, run: Range<usize>) -> Range<usize> {
        self.words[run.start].at.start..self.words[run.end - 1].at.end
    }

    fn has_capital(&self, n: usize) -> bool {
        casing::stands_out(self.typed, self.words[n].at.clone())
    }

    fn is_unusual(&self, n: usize) -> bool {
        matches!(self.words[n].class, Class::Proper | Class::Unknown) && !self.is_initial(&self.words[n])
    }

    /// Adds the names in a run that the tagger has missed, in whole or in part.
    fn mend(&mut self, run: Range<usize>, second_looks: &mut usize) -> Result<(), T::Error> {
        let head = run.start..run.end.min(run.start + 3);
        let at = self.span(head.clone());
        if is_announced(self.typed, at.start) {
            for n in head {
                self.is_name[n] |= self.is_unusual(n) || self.has_capital(n);
            }
        } else if !self.is_name[run.clone()].contains(&true) && *second_looks > 0 {
            let unusual = head.clone().filter(|n| self.is_unusual(*n)).count();
            let is_expected =
                is_expected(self.typed, at.clone()) || unusual > 1 && opens_line(self.typed, at.start);
            let is_addressed = is_expected && run.len() == 1 && self.has_capital(run.start);
            let is_candidate = is_addressed
                || unusual
                    >= if is_expected || self.has_capital(run.start) && run.len() == 1 { 1 } else { 2 };
            if is_candidate && self.tagger.usage(&self.typed[at])? == Usage::Unused {
                *second_looks -= 1;
                // A third word is more often a job or a company than a name.
                let has_initial = head.clone().any(|n| self.is_initial(&self.words[n]));
                let name = head.start..if has_initial { head.end } else { head.end.min(head.start + 2) };
                self.look_again(name, if is_expected { "Thanks to " } else { "It is from " })?;
            }
        }
        let has_capitals = run.clone().any(|n| self.has_capital(n));
        // A name takes in the initials and the rare words beside it.
        for n in run.clone().chain(run.clone().rev()) {
            let is_named = |other: usize| run.contains(&other) && self.is_name[other];
            let is_beside = is_named(n + 1) || is_named(n.wrapping_sub(1));
            if is_beside && !self.is_name[n] {
                let word = &self.words[n];
                let is_odd_one = self.text(word).starts_with(char::is_lowercase) && has_capitals;
                let is_rare =
                    !is_odd_one && self.is_unusual(n) && self.tagger.usage(self.text(word))? == Usage::Unused;
                self.is_name[n] = is_rare || self.is_initial(word) && n + 1 < run.end;
            }
        }
        Ok(())
    }

    /// A rare word in a list with a name, as in "Ann and Oduya", is a name too.
    fn complete_lists(&mut self) -> Result<(), T::Error> {
        for pair in self.runs().windows(2) {
            let between = &self.typed[self.span(pair[0].clone()).end..self.span(pair[1].clone()).start];
            let is_list = between.eq_ignore_ascii_case(" and ") || between == " & ";
            for (name, other) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
                let is_open =
                    is_list && self.is_name[name.start] && other.len() == 1 && self.is_unusual(other.start);
                if is_open
                    && self.tagger.usage(self.text(&self.words[other.start]))? == Usage::Unused
                    && self.is_person(self.span(name.clone()))?
                {
                    self.is_name[other.start] = true;
                }
            }
        }
        Ok(())
    }

    /// Tags some words in a plain sentence of their own, away from whatever misled the tagger.
    fn look_again(&mut self, run: Range<usize>, opening: &str) -> Result<(), T::Error> {
        let at = self.span(run.clone());
        let chances = self.tagger.names(&format!("{opening}{}.", &self.cased[at.clone()]))?;
        let enough = if run.len() > 1 { LIKELY } else { SURE };
        for n in run {
            let start = self.words[n].at.start - at.start + opening.len();
            self.is_name[n] = chances.iter().any(|(word, chance)| *word == start && *chance >= enough);
        }
        Ok(())
    }

    /// Is it a common word, one of the FAQ's, or a slip of the finger away from either?
    fn is_mistyped(&self, word: &Word) -> Result<bool, T::Error> {
        let lower = self.text(word).to_lowercase();
        if word.class != Class::Unknown {
            return Ok(self.is_initial(word)
                || word.class == Class::Common && !casing::stands_out(self.typed, word.at.clone()));
        }
        for near in slips(&lower).filter(|near| near.len() >= 4) {
            if self.tagger.rank(&near)?.is_some_and(|rank| rank < EVERYDAY) {
                return Ok(true);
            }
        }
        self.tagger.is_near_faq_word(&lower)
    }

    /// The FAQ's own names and words are not people, unless the writer says that they are.
    fn is_person(&self, name: Range<usize>) -> Result<bool, T::Error> {
        let written = &self.typed[name.clone()];
        if is_announced(self.typed, name.start) {
            return Ok(true);
        } else if written.chars().count() == 1 {
            return Ok(false);
        }
        let is_greeted = regex!(r"(?i)(?-u:\b)(this is|i am|i['’]?m|regards|thanks|cheers),?\s+$")
            .is_match(before(self.typed, name.start, 16));
        let is_own = casing::stands_out(self.typed, name.start..name.end) || is_greeted;
        let first = self.words.partition_point(|word| word.at.start < name.start);
        let parts: Vec<&Word> =
            self.words[first..].iter().take_while(|word| word.at.end <= name.end).collect();
        // Nobody signs an empty message, so "Need pliiows" asks for something.
        let is_request = self.typed.trim_end_matches(|c: char| !c.is_alphanumeric()).trim() == written
            && parts.len() > 1
            && parts.iter().any(|word| word.class == Class::Common);
        let mut is_slip = !is_own && (is_request || !is_expected(self.typed, name.clone()));
        for word in &parts {
            is_slip = is_slip && self.is_mistyped(word)?;
        }
        Ok(match self.tagger.usage(written)? {
            _ if is_slip => false,
            Usage::Name => is_greeted && parts.iter().all(|word| word.class == Class::Proper),
            Usage::Word => is_own,
            // Two of the FAQ's products side by side are no person, but two of its first names are.
            Usage::Unused if parts.len() > 1 && parts.iter().any(|word| word.class != Class::Proper) => {
                let usages = parts.iter().map(|word| self.tagger.usage(self.text(word)));
                usages.collect::<Result<Vec<_>, _>>()?.contains(&Usage::Unused)
            }
            Usage::Unused => true,
        })
    }
}
