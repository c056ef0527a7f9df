//! The check, with its real verifier, against FAQ sentences that a seeded generator has made false.

use deskhand_desk::{Desk, Faq};
use deskhand_rules::{article, words};
use regex::Regex;

use deskhand_tests::{Scratch, repository};

/// Each kind of change: a pattern, and what may replace one of its matches.
const CHANGES: [(&str, &str, &[&str]); 10] = [
    ("number", r"\b[0-9]+\b", &["4", "9", "17", "45", "600"]),
    ("number", r"\b(two|three|four|five|six)\b", &["seven", "ten", "fifteen"]),
    (
        "unit",
        r"([0-9]) (seconds|minutes|hours|days|weeks|months|years|ml|kg|km|cm)\b",
        &["$1 days", "$1 hours", "$1 weeks", "$1 grams"],
    ),
    ("unit", r"[$£]([0-9])", &["€$1"]),
    ("negation", r" (not|never)\b|n't\b", &[""]),
    ("negation", r"\b(is|are|can|will|should) ", &["$1 not ", "$1 never "]),
    ("name", r"([a-z,]) [A-Z][a-z]+\b", &["$1 Germany", "$1 Friday", "$1 Settings", "$1 Acme"]),
    ("link", r"[\w-]+\.example\b", &["other.example", "tern.example.net"]),
    (
        "condition",
        r",? (if|unless|until|except|as long as|only|when|once|after|before|within) [^,.;]*",
        &[""],
    ),
    ("condition", r"^(If|Unless|When|Once|After|Before) [^,]*, | only\b", &[""]),
];

#[test]
fn at_least_98_percent_are_caught() {
    let trades = ["ferry", "gym", "payroll", "scooter"].map(|trade| format!("kb/trades/{trade}/kb.jsonl"));
    let paths = trades.iter().map(String::as_str).chain(["kb/faq"]).map(|path| repository().join(path));
    let entries: Vec<_> = paths.flat_map(|path| Faq::read(&[path]).unwrap().entries).collect();
    let desk = Desk::as_shipped(&Scratch::empty().folders).unwrap();
    let mut random = fastrand::Rng::with_seed(1);

    let (mut made, mut missed) = (0, Vec::new());
    for (kind, pattern, replacements) in CHANGES {
        let (pattern, before) = (Regex::new(pattern).unwrap(), made);
        for entry in &entries {
            let text = article::plain_text(&entry.answer);
            for sentence in words::sentences(&text) {
                // A step's number is no claim.
                let sentence =
                    sentence.split_once(". ").filter(|(mark, _)| mark.len() < 3).map_or(sentence, |it| it.1);
                let Some(found) = random.choice(pattern.captures_iter(sentence).collect::<Vec<_>>()) else {
                    continue;
                };
                let mut altered = sentence[..found.get_match().start()].to_owned();
                found.expand(random.choice(replacements).unwrap(), &mut altered);
                altered.push_str(&sentence[found.get_match().end()..]);
                if altered != sentence {
                    made += 1;
                    let passes = desk.check(&altered, std::slice::from_ref(&entry.answer)).unwrap().supported;
                    missed.extend(passes.then(|| format!("{kind}: {sentence} => {altered}")));
                }
            }
        }
        assert!(made > before, "no sentence has a {kind} to change");
    }
    println!("{} of {made} caught; missed: {missed:#?}", made - missed.len());
    assert!(made > 500 && missed.len() * 50 <= made);
}

#[test]
fn a_faithful_rewording_passes_and_a_plausible_invention_does_not() {
    let desk = Desk::as_shipped(&Scratch::empty().folders).unwrap();
    let sources = ["We ship to the United States and Canada. Refunds reach your card within 5 days. \
        Unplug the lamp before you clean it. The lid is dishwasher safe."
        .to_owned()];
    for (reply, is_supported) in [
        ("Yes, we deliver to the United States and Canada.", true),
        ("Your refund reaches your card within five days.", true),
        ("Before you clean it, just unplug the lamp.", true),
        ("Which model do you have?", true),
        ("we ship to germany.", false),
        ("The lid is microwave safe.", false),
        ("Clean the lamp before you unplug it.", false),
        ("Would you like a free replacement?", false),
    ] {
        assert_eq!(desk.check(reply, &sources).unwrap().supported, is_supported, "{reply}");
    }
}
