//! Whether a sentence says what one sentence of a source says, in other words.
//!
//! Rules catch what a small entailment model lets through: a changed number, a lost condition, a
//! shuffle of the source's own words. The model catches what rules cannot see.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Problem, Verifier, tone};
use crate::words::{self, WordList};

/// The verifier's probability that is needed, by how many liberties the sentence takes: words that it
/// adds, and places where it joins words that the source has apart.
const NEEDED: [f32; 3] = [0.7, 0.93, 0.99];

/// Words that can be added without adding a fact.
static FILLER: WordList =
    LazyLock::new(|| words::list("abl actual ahead go happi lot make need simpli sure want welcom"));

/// Small words that the verifier overlooks, and of which one must not take the other's place.
const OPPOSITES: [[&str; 2]; 4] = [
    ["and", "or"],
    ["we our us", "you your"],
    ["all every any always", "some most many sometimes usually often"],
    ["can could may", "must need needs should"],
];

const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
];

pub(super) struct Premise<'a> {
    pub sentence: &'a str,
    /// The sentence before, or the title, which an "it" may stand for.
    pub context: &'a str,
}

/// The parts of a sentence that carry its meaning, in order, with synonyms among the small words merged.
fn skeleton(sentence: &str) -> Vec<String> {
    let sentence = regex!(
        r"(?i)\b(as long as|so long as|provided( that)?|providing|on condition|whenever|when|once|in case)\b"
    )
    .replace_all(sentence, "if");
    // Here "one" counts nothing, and "within" sets no limit.
    let sentence =
        regex!(r"(?i)\b(one of|the one|this one|within (?:its|their))\b").replace_all(&sentence, "");
    let sentence = regex!(r"\b(?i:may) ([0-9])").replace_all(&sentence, "month $1");
    let part = |found: regex::Match| {
        let word = found.as_str().to_lowercase();
        match NUMBER_WORDS.iter().position(|known| *known == word) {
            Some(number) => Some(number.to_string()),
            None if word.starts_with(|c: char| c.is_ascii_digit()) => Some(word.replace(',', "")),
            None if words::is_negated(&word) => Some("not".to_owned()),
            None if word == "might" => Some("may".to_owned()),
            None if is_limit(&word) || !word.starts_with(char::is_alphabetic) => Some(word),
            None => words::terms(&word).pop(),
        }
    };
    regex!(r"[\p{Sc}%<>°]|[0-9]+(?:[.,:][0-9]+)*|\p{L}[\p{L}'’]*")
        .find_iter(&sentence)
        .filter_map(part)
        .collect()
}

fn is_limit(part: &str) -> bool {
    ["if", "unless", "only", "except", "excluding", "until", "before", "after", "within", "may"]
        .contains(&part)
}

fn count(parts: &[String], part: &str) -> usize {
    parts.iter().filter(|other| *other == part).count()
}

fn is_number(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_digit())
}

fn is_unit(part: &str) -> bool {
    regex!(r"^(\W|[ap]m|second|minut|hour|day|night|week|month|year|busi|work|calendar|percent|dollar|euro|pound|cent|[kmgt](b|bps|hz)|[kcm]?m|[km]?g|m?l|lb|oz|inch|feet|foot|mile|met(er|r)|lit(er|r)|gram|degre|volt|watt|hundr|thousand|million|billion)$").is_match(part)
}

/// Each number with the currency before it and the units after it.
fn quantities(parts: &[String]) -> Vec<(&String, Vec<&String>)> {
    let quantity = |n: usize| {
        let currency = parts[..n].last().filter(|part| regex!(r"^\p{Sc}$").is_match(part));
        let units =
            parts[n + 1..].iter().take_while(|part| is_unit(part) && !regex!(r"^\p{Sc}$").is_match(part));
        (&parts[n], currency.into_iter().chain(units).collect())
    };
    (0..parts.len()).filter(|&n| is_number(&parts[n])).map(quantity).collect()
}

/// Each number with the two words before it.
fn lead_ins(parts: &[String]) -> Vec<(&String, Vec<&String>)> {
    let words_before =
        |n: usize| parts[..n].iter().rev().filter(|it| it.starts_with(char::is_alphabetic)).take(2).collect();
    (0..parts.len()).filter(|&n| is_number(&parts[n])).map(|n| (&parts[n], words_before(n))).collect()
}

/// Is a number new, in another unit, or where the source has a different one?
fn changes_quantity(ours: &[String], theirs: &[String]) -> bool {
    let (given, led) = (quantities(theirs), lead_ins(theirs));
    !quantities(ours).iter().all(|quantity| given.contains(quantity))
        || lead_ins(ours).iter().any(|own| !led.contains(own) && led.iter().any(|(_, words)| *words == own.1))
}

/// Is a denial added, lost, or moved to another subject?
fn changes_denial(ours: &[String], theirs: &[String]) -> bool {
    let subjects = |parts: &[String]| {
        parts.windows(2).filter(|pair| pair[1] == "not").map(|pair| pair[0].clone()).collect::<Vec<_>>()
    };
    let (own, given) = (subjects(ours), subjects(theirs));
    count(ours, "not") != count(theirs, "not")
        || own.iter().any(|it| theirs.contains(it) && !given.contains(it))
            && given.iter().any(|it| ours.contains(it) && !own.contains(it))
}

/// A sentence that sets terms for the customer, in which every number and qualifier counts.
fn sets_terms(sentence: &str) -> bool {
    regex!(r"(?i)\b(you|your|we|our|free|available|eligible|cover(s|ed)|accepted|allowed|costs?|fees?|refund\w*|orders|customers?|users?|must|should)\b").is_match(sentence)
}

/// The clauses of a source's sentence that a claim draws on. A long description may go on to other
/// things, with numbers and denials of their own, but terms and conditions count whole.
fn scope(source: &str, ours: &[String]) -> String {
    let mut starts = vec![0];
    starts.extend(
        regex!(r"[;(]|,? (?:which|because|as a result|so that)\b|, (?:and|or|though|although|\w+ing)\b")
            .find_iter(source)
            .map(|it| it.start()),
    );
    starts.push(source.len());
    let clauses = starts.windows(2).map(|span| &source[span[0]..span[1]]);
    let mut unmet: BTreeSet<String> = ours.iter().cloned().collect();
    let mut counts = |clause: &&str| {
        let drawn_on = skeleton(clause).iter().filter(|part| unmet.remove(*part)).count() > 0;
        let is_exception = words::is_negated(clause) && words::count(clause) <= 7;
        drawn_on
            || is_exception
            || sets_terms(source)
            || regex!(r"(?i)\b(if|unless|except|until|only|provided|as long as)\b").is_match(clause)
    };
    clauses.filter(&mut counts).collect()
}

fn drops_condition(premise: &str, ours: &[String], theirs: &[String]) -> bool {
    let has = |part: &String| ours.contains(part);
    let clauses = regex!(r"(?i)\b(?:if|unless|except|until|provided|as long as|subject to)\b[^,;.]*");
    let qualifiers =
        regex!(r"(?i)\b(?:for|with|on|in|at|during|from|while|where|but|over|under|per|up to)\b [^,;.]*");
    let mut spans =
        clauses.find_iter(premise).chain(qualifiers.find_iter(premise).filter(|_| sets_terms(premise)));
    theirs.iter().any(|part| is_limit(part) && count(ours, part) < count(theirs, part))
        || quantities(theirs)
            .iter()
            .any(|(number, units)| !has(number) && (!units.is_empty() || sets_terms(premise)))
        || spans.any(|span| {
            let parts = skeleton(span.as_str());
            3 * parts.iter().filter(|part| has(part)).count() < 2 * parts.len()
        })
}

fn swaps_small_words(sentence: &str, source: &str) -> bool {
    let has = |text: &str, group: &str| words::words(text).any(|word| group.split(' ').any(|it| it == word));
    let swaps = |new, old| has(sentence, new) && !has(source, new) && has(source, old) && !has(sentence, old);
    let vague = OPPOSITES[2][1];
    OPPOSITES.iter().any(|[one, other]| swaps(one, other) || swaps(other, one))
        || sets_terms(source) && has(source, vague) && !has(sentence, vague)
}

/// How far `ours` departs from `theirs`, or `None` if it repeats itself or departs too far to be judged.
fn liberties(ours: &[String], theirs: &[String], context: &[String]) -> Option<usize> {
    let places = |part| theirs.iter().enumerate().filter(move |(_, other)| *other == part).map(|(n, _)| n);
    let (kept, added): (Vec<&String>, Vec<&String>) = ours.iter().partition(|part| theirs.contains(part));
    let added =
        added.into_iter().filter(|part| !FILLER.contains(&***part) && !context.contains(part)).count();
    let are_near =
        |a, b| places(a).any(|from| places(b).any(|to| to != from && (from..=from + 4).contains(&(to + 1))));
    let jumps = kept.windows(2).filter(|pair| !are_near(pair[0], pair[1])).count();
    let repeats = ours.iter().any(|part| count(ours, part) > count(theirs, part).max(1));
    Some(added + jumps).filter(|sum| !repeats && *sum < NEEDED.len())
}

/// Without a verifier, a rewording may only leave words out.
pub(super) fn follows(sentence: &str, premise: &Premise, verifier: &dyn Verifier) -> Result<(), Problem> {
    let Premise { sentence: source, context } = premise;
    let (ours, theirs) = (skeleton(sentence), skeleton(source));
    let scope = scope(source, &ours);
    let in_scope = skeleton(&scope);
    let known = format!("{context} {source}");
    let known_words: BTreeSet<String> = words::words(&known).collect();
    let mut links = regex!(r"\S+://\S*[\w/]|[\w.+-]+@[\w.-]+\w|\b[\w-]+(?:\.[a-z]{2,})+(?:/\S*[\w/])?")
        .find_iter(sentence);
    let mut names = regex!(r"\s\p{Lu}\w+").find_iter(sentence).flat_map(|name| words::words(name.as_str()));
    let is_given = |link: &str| {
        source.split([' ', '(', ')', '<', '>']).any(|token| token.trim_end_matches(['.', ',', ';']) == link)
    };

    if changes_quantity(&ours, &theirs) {
        return Err(Problem::Number);
    } else if changes_denial(&ours, &in_scope) {
        return Err(Problem::Negation);
    } else if !links.all(|link| is_given(link.as_str())) || !names.all(|name| known_words.contains(&name)) {
        return Err(Problem::NameOrLink);
    } else if tone::claims_action(sentence) && !tone::claims_action(source) {
        return Err(Problem::Promise);
    } else if drops_condition(&scope, &ours, &in_scope) {
        return Err(Problem::Condition);
    } else if swaps_small_words(sentence, &scope) {
        return Err(Problem::Unsupported);
    }
    let stands_for = regex!(r"^(It|Its|They|Their|This|These)\b").is_match(source).then_some(*context);
    let liberties =
        liberties(&ours, &theirs, &skeleton(stands_for.unwrap_or_default())).ok_or(Problem::Unsupported)?;
    let mut rest = theirs.iter();
    let only_omits = ours.iter().all(|part| rest.any(|other| other == part));
    let inference = verifier.infer(if stands_for.is_some() { &known } else { source }, sentence);
    inference
        .map_or(only_omits, |it| it.follows >= NEEDED[liberties])
        .then_some(())
        .ok_or(Problem::Unsupported)
}

/// Does a rewording keep enough of a quotation to stand in its place, with no new doubt?
pub(super) fn is_complete(sentence: &str, quotation: &str, verifier: &dyn Verifier) -> bool {
    let (ours, theirs) = (skeleton(sentence), skeleton(quotation));
    let lost = theirs.iter().filter(|part| !ours.contains(part)).count();
    let mut exact = regex!(r"\s\p{Lu}\w+|\S*[0-9/@]\S*\w").find_iter(quotation);
    let doubts =
        |text| regex!(r"(?i)\b(probably|perhaps|maybe|possibly|likely|may|might|usually)\b").is_match(text);
    lost <= 1 + theirs.len() / 8
        && exact.all(|it| sentence.contains(it.as_str().trim()))
        && doubts(sentence) == doubts(quotation)
        && verifier.infer(sentence, quotation).is_some_and(|it| it.follows >= NEEDED[0])
}
