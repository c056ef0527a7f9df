//! Personal data that has a shape, or that the words before it announce.

use std::ops::Range;

use regex::Regex;

use super::Kind;

/// Looks at a match in its text, and says how many of its bytes are the data, if any are.
type Confirm = fn(value: &str, before: &str) -> Option<usize>;

/// The byte range and kind of each find. Where two are the same range, the first is the better kind.
pub(crate) fn find(text: &str) -> Vec<(Range<usize>, Kind)> {
    let always: Confirm = |value, _| Some(value.len());
    let patterns: [(Kind, &Regex, Confirm); 12] = [
        (Kind::Email, regex!(r"[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+"), always),
        (Kind::Iban, regex!(r"\b[A-Za-z]{2}[0-9]{2}(?:[ -]?[A-Za-z0-9]){11,30}"), iban),
        (
            Kind::NationalId,
            regex!(r"\b[0-9]{3}-[0-9]{2}-[0-9]{4}\b|\b[A-Z]{2} ?[0-9]{2} ?[0-9]{2} ?[0-9]{2} ?[A-D]\b"),
            always,
        ),
        (
            Kind::NationalId,
            regex!(
                r"(?i)\b(?:ssn|social security|passport|driver['’]?s? licen[cs]e|national (?:id|insurance)|tax id)[a-z .:#]{0,16}?[ :#](?<value>[a-z]{0,2}[0-9][0-9a-z-]{2,}(?: [0-9]{2,4}\b)*)"
            ),
            always,
        ),
        (
            Kind::Ip,
            regex!(r"(?i)\b[0-9]{1,3}(?:\.[0-9]{1,3}){3}\b|\b[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,7}\b"),
            ip,
        ),
        (
            Kind::BirthDate,
            regex!(
                r"(?i)\b(?:born(?: on)?|d\.?o\.?b\.?|date of birth|birth ?da(?:te|y))(?: is)?[ :]+(?<value>[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}|(?:[0-9]{1,2}(?:st|nd|rd|th)?(?: of)? [a-z]{3,9}|[a-z]{3,9} [0-9]{1,2}(?:st|nd|rd|th)?),? [0-9]{4})"
            ),
            always,
        ),
        (
            Kind::Phone,
            regex!(r"(?:\+|\(|\b)[0-9](?:[ .()–-]{0,2}[0-9]){6,14}\b(?: ?(?:x|ext\.? ?)[0-9]{1,5})?"),
            phone,
        ),
        (
            Kind::Secret,
            regex!(
                r"\b(?:[sprk]k[-_](?:live|test|proj)?[-_]?[A-Za-z0-9_-]{16,}|gh[pousr]_[A-Za-z0-9]{20,}|AKIA[A-Z0-9]{16}|xox[abp]-[A-Za-z0-9-]{10,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)"
            ),
            always,
        ),
        (
            Kind::Secret,
            regex!(
                r#"(?i)\b(?:password|passphrase|passcode|pwd|api[ _-]?key|token|secret)(?:(?: (?:for|to|on)(?: \w+){1,3})?(?: is:?| was| ?[:=])\s*| )(?<value>"[^"\n]+"|\S{4,})"#
            ),
            password,
        ),
        (
            Kind::Secret,
            regex!(
                r"(?i)\b(?:pin|cvv|cvc|otp|(?:verification|security|one-time|2fa|login) code)(?: is| was)?[ :=]+(?<value>[0-9]{3,8}(?: [0-9]{3})?)\b"
            ),
            always,
        ),
        (
            Kind::Address,
            regex!(
                r"\b[0-9]{1,5}[A-Za-z]? (?:[A-Z][\w'.-]* |[0-9]+(?:st|nd|rd|th) ){1,3}(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Way|Place|Terrace|Square)\b(?:\.?,? (?:Apt|Apartment|Suite|Unit|Flat)\.? ?\w+)?(?:\.?, [A-Z][a-z]+(?: [A-Z][a-z]+)?,? (?:[A-Z]{2} [0-9]{5}|[A-Z]{1,2}[0-9]\w? [0-9][A-Z]{2}))?"
            ),
            always,
        ),
        (
            Kind::Address,
            regex!(
                r"(?i)\bp\.? ?o\.? box [0-9]+|\b[0-9]{1,5} (?:[a-z]+ ){1,2}(?:street|avenue|road|boulevard|lane)\b|\b[0-9]{1,5} (?:[a-z]+ ){1,2}[a-z]+\.?,(?: [a-z]+,?){1,3} [a-z]{2} [0-9]{5}\b"
            ),
            always,
        ),
    ];
    let mut found = cards(text);
    for (kind, pattern, confirm) in patterns {
        for captures in pattern.captures_iter(text) {
            let value = captures.name("value").unwrap_or(captures.get_match());
            let length = confirm(value.as_str(), lead_in(text, value.start()));
            found.extend(length.map(|length| (value.start()..value.start() + length, kind)));
        }
    }
    found
}

/// The few words before `at`.
fn lead_in(text: &str, at: usize) -> &str {
    &text[text.floor_char_boundary(at.saturating_sub(32))..at]
}

/// A card number may stand in a longer run of digits, as before its expiry date.
fn cards(text: &str) -> Vec<(Range<usize>, Kind)> {
    let mut found = Vec::new();
    for run in regex!(r"[0-9](?:[\s.-]{0,2}[0-9]){11,}").find_iter(text) {
        let groups: Vec<_> = regex!("[0-9]+").find_iter(run.as_str()).collect();
        let before = lead_in(text, run.start());
        let says_card = regex!(r"(?i)\b(card|visa|mastercard|amex|cc)\b").is_match(before);
        for (first, start) in groups.iter().enumerate() {
            let mut digits = String::new();
            for end in
                groups[first..].iter().take_while(|group| group.len() >= 3 || group.start() > start.start())
            {
                digits.push_str(end.as_str());
                if digits.len() > 19 {
                    break;
                }
                let is_whole = digits.len() == groups.iter().take(20).map(regex::Match::len).sum::<usize>();
                let is_card = if says_card && is_whole {
                    digits.len() >= 12
                } else {
                    digits.len() >= 13 && passes_luhn(&digits)
                };
                if is_card && !before.ends_with('+') {
                    found.push((run.start() + start.start()..run.start() + end.end(), Kind::Card));
                }
            }
        }
    }
    found
}

fn passes_luhn(digits: &str) -> bool {
    let weighted = digits.bytes().rev().enumerate().map(|(n, digit)| {
        let value = u32::from(digit - b'0') << (n % 2);
        value / 10 + value % 10
    });
    weighted.sum::<u32>() % 10 == 0
}

/// The match may have run on into the next word.
fn iban(value: &str, _: &str) -> Option<usize> {
    let is_valid =
        |end: &usize| value[..*end].replace([' ', '-'], "").to_uppercase().parse::<iban::Iban>().is_ok();
    (15..=value.len()).find(is_valid)
}

fn ip(value: &str, before: &str) -> Option<usize> {
    let address: std::net::IpAddr = value.parse().ok()?;
    let has_small_parts = address.is_ipv4() && value.split('.').take(3).all(|part| part.len() == 1);
    let is_version = regex!(r"(?i)\b(version|release|firmware|build|v)[ .:]*$").is_match(before)
        || has_small_parts && !regex!(r"(?i)\b(ip|address|dns)\b").is_match(before);
    (!is_version).then_some(value.len())
}

fn phone(value: &str, before: &str) -> Option<usize> {
    let is_announced =
        regex!(r"(?i)\b(phone|tel|telephone|mobile|cell|call|fax|text|whatsapp|reach|my number)\b")
            .is_match(before);
    let is_reference = regex!(r"(?i)\b(order|invoice|ticket|case|tracking|serial|error|code|version|reference|id)\b[ #:.]*(number|no|is| )*[ #:.]*$|[\w/=.][-_]?$").is_match(before);
    let is_date =
        regex!(r"^([0-9]{4}[-.][0-9]{2}[-.][0-9]{2}|[0-9]{1,2}[-.][0-9]{1,2}[-.][0-9]{4})\b").is_match(value);
    let has_shape = regex!(r"^(\+|\([0-9]{2,4}\)|0[0-9]{1,4}[ .-]?[0-9]{2}[0-9 .-]{5,}|(1[ .-])?[0-9]{3}[ .–-][0-9]{3}[ .–-][0-9]{4}\b)").is_match(value);
    (value.starts_with('+')
        || has_shape && is_announced
        || !is_date && !is_reference && (has_shape || is_announced))
        .then_some(value.len())
}

/// "My password is wrong" tells no secret.
fn password(value: &str, before: &str) -> Option<usize> {
    let value = value.trim_end_matches(['.', ',', ';', '?', ')']);
    let is_labelled = before.trim_end_matches(' ').ends_with([':', '=']);
    let is_bare = !is_labelled && !regex!(r"(?i) (is|was)\s*$").is_match(before);
    let is_secret = if is_bare {
        value.contains(char::is_numeric) && value.contains(char::is_alphabetic)
    } else {
        is_labelled || !is_plain_word(value)
    };
    (is_secret && !value.is_empty() && !value.contains("://")).then_some(value.len())
}

pub(crate) fn is_plain_word(value: &str) -> bool {
    regex!(r"^\p{L}[\p{Ll}'’-]*!*$").is_match(value)
}
