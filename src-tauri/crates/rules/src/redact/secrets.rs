//! Passwords, one-time codes and keys.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::patterns::{ALWAYS, Confirm, matches, value};
use super::{Find, Kind};
use crate::words::{self, WordList, is_grammar};

/// What a password may be said to be.
static PREDICATES: WordList = LazyLock::new(|| {
    words::list(
        "already always click contact enter follow go open press see select tap try type use visit bad below blank broken case case-sensitive correct different down easy empty fine \
         forgotten gone good hidden identical incorrect invalid known long lost mandatory necessary new now \
         null okay old optional private random ready reset right safe same secret secure sent set short shown \
         simple somehow something still stolen strong temporary unique unknown unsafe useless valid visible \
         weak work wrong",
    )
});

pub(super) fn find(text: &str) -> Vec<Find> {
    let table: [(&Regex, Confirm); 10] = [
        (
            regex!(
                r"(?-u)\b(?:(?:[sprk]k|whsec|npm|hf|shpat|glpat|github_pat|gh[pousr]|xox[a-z])[-_][\w-]{16,}|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|SG\.[\w.-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)"
            ),
            |value, _| {
                value.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase()).then_some(value.len())
            },
        ),
        (
            regex!(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[A-Za-z0-9+/=\s>]*(?:-----END [A-Z ]*-----)?"),
            ALWAYS,
        ),
        (regex!(r"(?:^|\s)(?<value>[A-Za-z0-9][A-Za-z0-9+_=-]{31,})"), random_looking),
        (regex!(r"://[^\s:/@]+:(?<value>[^\s/@]+)@"), ALWAYS),
        (
            regex!(
                r#"(?i)(?:(?-u:\b)|_)(?:pass ?word|passwd|passphrase|passcode|passwort|pwd|pw|(?:api|access|secret|private|licen[cs]e|recovery)[ _-]?key|token|bearer|secret)["']?(?:(?: (?:for|to|on|of|i|you|that)(?: [\w.@]+){1,4}?)?(?:(?: is| was|['’]s)(?: now| still)?:?| ?[:=?]| to| from| -)\s*| )(?<value>"(?-u:[ !#-~]){1,64}"|“(?-u:[ -~]){1,64}”|'(?-u:[ -&(-~]){1,64}'|\S{4,}(?: +\S)?)"#
            ),
            password,
        ),
        (
            regex!(
                r"(?i-u)\b(?:pin|cvv2?|cvc|otp|passcode|(?:verification|security|one[- ]time|2fa|mfa|login|sign-?in|sms|auth\w*|backup|recovery|reset|access|digit|gate|door|alarm) (?:code|password))(?: number| code)?(?: [a-z]+){0,6}?[ :=(,-]+(?<value>[0-9]{3,8}(?:[ -][0-9]{3,4})?|[a-z0-9]{4,5}(?:-[a-z0-9]{4,5})+|(?-i:[A-Z0-9]{6,8}))\b"
            ),
            one_time_code,
        ),
        (
            regex!(
                r"(?i-u)\b(?:(?:code (?:that )?(?:you|they|i) (?:just )?(?:sent|texted|e?mailed|got|received))|(?:sent|texted) (?:me )?(?:a|the) code)(?: [a-z]+){0,4}?[ :(,-]+(?<value>[0-9]{4,8}|[0-9]{3}[ -][0-9]{3})\b"
            ),
            one_time_code,
        ),
        (
            regex!(
                r"(?i-u)\b(?<value>[0-9]{4,8}) is (?:my|the|your) (?:\w+ )?(?:pin|otp|passcode|(?:verification|security|login|one-time) code)\b"
            ),
            ALWAYS,
        ),
        (regex!(r"(?im)^[> ]*pass(?:word|phrase): *(?<value>\p{Ll}+(?: \p{Ll}+){1,5}) *\r?$"), |value, _| {
            (!value.split(' ').any(is_grammar)).then_some(value.len())
        }),
        (regex!(r"(?i-u)\bdigits on the back(?: are| is)?[ :]+(?<value>[0-9]{3,4})\b"), ALWAYS),
    ];
    table.into_iter().flat_map(|(pattern, confirm)| matches(text, Kind::Secret, pattern, confirm)).collect()
}

/// What looks like a password or a one-time code, in a sentence that speaks of one. That is reason
/// enough to keep it from a model, unless the FAQ has the word, but not to stop a reply.
pub(super) fn likely(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for sentence in regex!(r"(?:[^.\n]|\.\S)+").find_iter(text).filter(|it| it.len() <= 400) {
        let said = sentence.as_str();
        let mut add = |at: Range<usize>| found.push(sentence.start() + at.start..sentence.start() + at.end);
        if regex!(
            r"(?i-u)\b(pas+ ?wo?r?ds?|passphrase|pass|pwd?|credentials|login|(our|my|api) key|backup codes)\b"
        )
        .is_match(said)
        {
            let words = regex!(r#"[^\s,;"'()]{7,}"#)
                .find_iter(said)
                .filter(|word| looks_like_password(word.as_str()));
            words
                .for_each(|word| add(word.start()..word.start() + word.as_str().trim_end_matches('?').len()));
        }
        let is_other = regex!(
            r"(?i-u)\b(error|status|promo\w*|discount|coupon|voucher|zip|post\w*|pin ?code|order|product)\b"
        );
        if regex!(r"(?i-u)\b(codes?|authenticator|2fa|mfa|otp)\b").is_match(said) && !is_other.is_match(said)
        {
            let codes = regex!(r"(?:^| )(?<value>[0-9]{3} ?[0-9]{3})(?:$|[,!?]| [^0-9])").captures_iter(said);
            codes.for_each(|code| add(value(&code).range()));
        }
    }
    found
}

/// Error codes and order numbers are in capitals, and addresses, paths and settings have their own signs.
fn looks_like_password(word: &str) -> bool {
    let (digits, has_sign) = (
        word.matches(char::is_numeric).count(),
        word.trim_end_matches('!').contains(['!', '#', '$', '%', '&', '*']),
    );
    let is_other =
        regex!(r"[/\\=:<>\[\]_]|@.*\.|\.[0-9a-zA-Z]|^#|^0x|^[a-z]{1,3}-?[0-9-]+$|^[0-9]+-?[a-z]+$")
            .is_match(word);
    word.contains(char::is_lowercase) && !is_other && (digits >= 2 || has_sign && digits > 0)
}

/// A long identifier in a program changes between letters and digits far less often.
fn random_looking(value: &str, _: &str) -> Option<usize> {
    let changes =
        value.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
    let has_both_cases = value.contains(char::is_uppercase) && value.contains(char::is_lowercase);
    (has_both_cases && changes.count() >= 6).then_some(value.len())
}

/// "My PIN gives error 403" tells no secret.
fn one_time_code(value: &str, before: &str) -> Option<usize> {
    let is_other = regex!(r"(?i-u)\b(error|order|invoice|ticket|serial|model|since|in|on|at|after|for|than|zip|postal)\b( code)?[ :#]*$").is_match(before);
    // In India, that is a postcode.
    let is_postcode = value.len() == 6 && regex!(r"(?i-u)\bpin ?code\b").is_match(before);
    let has_digits = value.chars().filter(char::is_ascii_digit).count() >= 2;
    (has_digits && !is_other && !is_postcode).then_some(value.len())
}

/// "My password is wrong" tells none either. The match ends with the next word's first letter, if there is one.
fn password(matched: &str, before: &str) -> Option<usize> {
    if matched.starts_with(['"', '“', '\'']) && matched.ends_with(['"', '”', '\'']) {
        return Some(matched.len());
    }
    let (word, next) = matched.split_once(' ').unwrap_or((matched, ""));
    let value = word.trim_end_matches(['.', ',', ';', '?', ')']);
    let lower = value.to_lowercase().replace(['!', '\'', '’'], "");
    let is_other = PREDICATES.contains(&*lower)
        || is_grammar(&lower)
        || regex!(r"^(?:[<{]|\$[{A-Z_]+}?$|(?i:(?:your|my)[_-]|[x*]+$))").is_match(value);
    let is_predicate =
        is_other || regex!(r"^(?:[a-z-]+|[A-Z-]+)(?i:ed|ing|ly|ble|-specific)!?$").is_match(value);
    let before = before.trim_end();
    let is_secret = if before.ends_with([':', '=']) {
        !is_other
    } else if regex!(r"(?i)( is| was| now| still|['’]s)$").is_match(before) {
        let ends_clause = next.is_empty() || value != word || regex!("(?i)my pass").is_match(before);
        !is_predicate && (ends_clause || !is_plain_word(value) && value.contains(|c: char| !c.is_uppercase()))
    } else {
        value.contains(char::is_numeric) && value.contains(char::is_alphabetic) && value.len() >= 6
    };
    (is_secret && !value.is_empty() && !value.contains("://")).then_some(value.len())
}

/// Words alone, in quotation marks or not, may as well be advice or an error's text.
pub(crate) fn is_plain_word(value: &str) -> bool {
    regex!(r#"^["“']?\p{L}[\p{Ll}'’ -]*[.!]*["”]?$"#).is_match(value)
}
