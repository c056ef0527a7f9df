//! Personal data that has a shape, or that the words before it announce.

use regex::{Captures, Match, Regex};

use super::{Find, Kind, addresses, before, numbers, secrets};

/// Looks at a match and the few words before it, and says how many of its bytes are the data, if any are.
pub(super) type Confirm = fn(value: &str, before: &str) -> Option<usize>;

pub(super) const ALWAYS: Confirm = |value, _| Some(value.len());

/// Where two finds are the same range, the first is the better kind.
pub(crate) fn find(text: &str) -> Vec<Find> {
    let table: [(Kind, &Regex, Confirm); 8] = [
        (
            Kind::Email,
            regex!(
                r"\w[\w.%+'-]*[@＠][\w-]+(?:\.[\w-]+)+|\w[\w.+-]* ?@ ?(?i-u:(?:g|hot)mail|outlook|yahoo|icloud)(?: ?[.,] ?(?i-u:com|co\.uk))?"
            ),
            email,
        ),
        (
            Kind::Email,
            regex!(
                r"(?i-u)\b[\w.]+ ?[(\[]at[)\]] ?[\w-]+(?:(?:\.| ?[(\[]dot[)\]] ?| dot )\w+)+|\b[\w.]+(?: dot \w+)* at [\w-]+(?: dot [a-z]{2,7})+\b"
            ),
            ALWAYS,
        ),
        (Kind::Iban, regex!(r"(?-u:\b)[A-Za-z]{2}[0-9]{2}(?:[ \u{a0}-]?[A-Za-z0-9]){11,30}"), iban),
        (
            Kind::Iban,
            regex!(
                r"(?i-u)\b(?:bank account|checking account|savings account|sort code|routing|bsb)(?: number| no\.?)?(?: is)?[ :#]+(?<value>[0-9](?:[ -]?[0-9]){5,17}(?:,? (?:and )?(?:account|acc|acct)(?: number| no\.?)?(?: is)?[ :#]+[0-9]{6,17})?)\b"
            ),
            ALWAYS,
        ),
        (
            // The United States, Britain, Brazil, Spain, Italy and India.
            Kind::NationalId,
            regex!(
                r"(?i-u)\b(?:[0-9]{3}-[0-9]{2}-[0-9]{4}|[a-z]{2} ?[0-9]{2} ?[0-9]{2} ?[0-9]{2} ?(?-i:[A-D])|[0-9]{3}\.[0-9]{3}\.[0-9]{3}-[0-9]{2}|[xyz][0-9]{7}[a-z]|[a-z]{6}[0-9]{2}[a-z][0-9]{2}[a-z][0-9]{3}[a-z]|[a-z]{3}p[a-z][0-9]{4}[a-z])\b"
            ),
            |value, before| (!numbers::is_reference(before)).then_some(value.len()),
        ),
        (
            Kind::NationalId,
            regex!(
                r"(?i)(?-u:\b)(?:ssn|ss#|social security|social insurance|my social|nric|passport|driv(?:er['’]?s?|ing) licen[cs]e|national (?:id|identity|insurance)|(?:ni|nhs|sin|medicare|identity|personal id) (?:number|no)|id card|tax (?:id|number|file)|nino|itin|tfn|aadhaa?r|dni|cpf|bsn|pesel|personnummer)(?-u:\b)[a-z .:#?'’,\n]{0,24}?[ :#\n](?<value>(?:[a-z]{1,5}-?|[a-z] )?[0-9][0-9a-z.-]{1,24}[0-9a-z](?: [0-9]{2,6})*(?: [a-d])?|[a-z]{2}(?: [0-9]{2}){3} [a-d]|[0-9]{1,2}(?: [0-9]{2,6})+)(?-u:\b)"
            ),
            national_id,
        ),
        (
            Kind::Ip,
            regex!(r"(?i-u)[0-9]{1,3}(?:\.[0-9]{1,3}){3,}|\b[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,7}\b"),
            ip,
        ),
        (
            Kind::BirthDate,
            regex!(
                r"(?i-u)\b(?:[0-9]{1,4}[-/. ][0-9]{1,2}[-/. ][0-9]{1,4}|[0-9]{6,8}|(?:[0-9]{1,2}(?:st|nd|rd|th|\.)?(?: of)?[ -]?(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\.? (?:the )?[0-9]{1,2}(?:st|nd|rd|th)?)(?:[.,]*[ -]?'?[0-9]{2,4})?)\b"
            ),
            birth_date,
        ),
    ];
    let mut found = secrets::find(text);
    found
        .extend(table.into_iter().flat_map(|(kind, pattern, confirm)| matches(text, kind, pattern, confirm)));
    found.extend(numbers::find(text));
    found.extend(addresses::find(text).into_iter().map(|at| (at, Kind::Address)));
    found
}

pub(super) fn value<'a>(found: &Captures<'a>) -> Match<'a> {
    found.name("value").unwrap_or(found.get_match())
}

pub(super) fn matches(text: &str, kind: Kind, pattern: &Regex, confirm: Confirm) -> Vec<Find> {
    let (mut finds, mut from) = (Vec::new(), 0);
    while let Some(found) = pattern.captures_at(text, from) {
        let (whole, value) = (found.get_match(), value(&found));
        let length = confirm(value.as_str(), before(text, value.start(), 64));
        finds.extend(length.map(|length| (value.start()..value.start() + length, kind)));
        // What a match has run on into may be the start of the next.
        let second_word = || whole.as_str().find(' ').map(|space| whole.start() + space + 1);
        let after_cue = Some(value.start()).filter(|start| *start > whole.start());
        from = length
            .map(|length| value.start() + length)
            .or(after_cue)
            .or_else(second_word)
            .unwrap_or(whole.end());
    }
    finds
}

/// "plugin@2.4.1" is a version, and "logo@2x.png" a picture.
fn email(value: &str, _: &str) -> Option<usize> {
    (!regex!(r"(?i)@([0-9.]+|[0-9]x\.[a-z]+)$").is_match(value)).then_some(value.len())
}

/// The match may have run on into the next word. One that is called an IBAN need not add up.
fn iban(value: &str, before: &str) -> Option<usize> {
    let is_valid = |end: &usize| {
        value.get(..*end).is_some_and(|start| super::key(start).to_uppercase().parse::<iban::Iban>().is_ok())
    };
    let to_last_digit = || Some(value.rfind(|c: char| c.is_ascii_digit())? + 1).filter(|end| *end >= 12);
    let is_announced = regex!(r"(?i-u)\b(iban|bank account)\b").is_match(before);
    (15..=value.len()).find(is_valid).or_else(|| to_last_digit().filter(|_| is_announced))
}

/// "My passport expires 2031" gives no number.
fn national_id(value: &str, before: &str) -> Option<usize> {
    let digits = value.chars().filter(char::is_ascii_digit).count();
    let is_other = regex!(r"(?i-u)\b(order|invoice|booking|ticket|expir\w+|until|since|on|from)\b[ #:]*$")
        .is_match(before);
    (digits >= 5 && !is_other).then_some(value.len())
}

fn ip(value: &str, before: &str) -> Option<usize> {
    let address: std::net::IpAddr = value.parse().ok()?;
    let is_announced = regex!(r"(?i-u)\b(ip|ipv4|address|dns|gateway|ping)\b").is_match(before);
    let has_small_parts = address.is_ipv4() && value.split('.').take(3).all(|part| part.len() == 1);
    let is_version =
        regex!(r"(?i-u)(\b(version|release|firmware|build|fix ?pack)( is| was)?[ .:]*|\b(up|down)(grad|dat)[a-z]* (from |to |[0-9. ])+|\bv\.? ?|\d\.)$")
            .is_match(before);
    (!is_version && (is_announced || !has_small_parts)).then_some(value.len())
}

fn birth_date(value: &str, before: &str) -> Option<usize> {
    let is_announced = regex!(
        r"(?i)(?-u:\b)(born|d\.?o\.?b|birth|birth ?date|birthday|b-?day|geboren)(?-u:\b)(\W|(?-u:\b)(is|was|on|it|its|s|the|in \w+|should be|to|as|of|[dmy]+)(?-u:\b))*$"
    );
    let is_near = regex!(r"(?i-u)\b(dob|of birth|birth ?date)\b").is_match(before)
        && regex!("(19|20)[0-9]{2}").is_match(value);
    // Little else that a customer writes of happened in the last century. Clocks start in 1970.
    let is_old = regex!(r"^19[0-9]{2}[-/.]|[-/., ]19[0-9]{2}$").is_match(value)
        && !regex!(r"^1970.0?1.0?1$").is_match(value);
    (is_announced.is_match(before) || is_near || is_old && !numbers::is_reference(before) && is_date(value))
        .then_some(value.len())
}

/// As opposed to the groups of some other number.
fn is_date(value: &str) -> bool {
    let mut small = value.split(|c: char| !c.is_ascii_digit()).filter(|part| part.len() != 4);
    small.all(|part| part.parse::<u32>().map_or(true, |number| number <= 31))
        && !regex!("^[0-9 ]+$").is_match(value)
}
