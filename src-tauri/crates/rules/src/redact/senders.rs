//! Names that their place gives away: in a mail's header, or under its closing words.

use std::ops::Range;

use super::{Glossary, Usage, patterns};
use crate::words;

/// One to four words of letters, or two around a comma.
macro_rules! name {
    () => {
        r"(?<value>\p{L}[\p{L}\p{M}'’.-]*(?:,? \p{L}[\p{L}\p{M}'’.-]*){0,3})"
    };
}

pub(super) fn find<G: Glossary>(text: &str, faq: &G) -> Result<Vec<Range<usize>>, G::Error> {
    let in_header = regex!(concat!(
        r#"(?m)(?:^[> ]*(?:\*?(?i-u:from|to|cc|bcc|reply-to|von|an|de) ?:\*? *)?|>[,;] *|[0-9](?i-u: ?[ap]m)?,? |")"#,
        name!(),
        r#""? ?(?:<[^\s<>]+@|(?i-u:\[mailto:|wrote:))"#
    ));
    let signed =
        regex!(concat!("(?m)^[> ]*", closing!(), r"(?:, *|[,.!]? *(?:\r?\n[> ]*)+)", name!(), r" *\r?$"));
    let mut found = Vec::new();
    for (pattern, is_header) in [(in_header, true), (signed, false)] {
        for name in pattern.captures_iter(text).map(|found| patterns::value(&found)) {
            let written = name.as_str().trim_end_matches('.');
            let is_capitalised =
                |word: Option<&str>| word.is_some_and(|it| it.starts_with(char::is_uppercase));
            let looks_right = is_header
                || is_capitalised(written.split(' ').next_back())
                    && is_capitalised(Some(written))
                    && written.contains(char::is_lowercase);
            let has_common_word =
                words::words(written).any(|word| words::is_function_word(&word) && !may_be_name(&word));
            let is_product = written.contains(' ') && faq.usage(written)? != Usage::Unused;
            if looks_right && !has_common_word && !is_team(written) && !is_product {
                found.push(name.start()..name.start() + written.len());
            }
        }
    }
    Ok(found)
}

pub(super) fn may_be_name(function_word: &str) -> bool {
    matches!(function_word, "will" | "may" | "a" | "an" | "do" | "he" | "so")
}

pub(super) fn is_team(name: &str) -> bool {
    regex!(r"(?i-u)\b(support|team|services?|help ?(desk)?|info|no-?reply|sales|billing|accounts|department|customer|care|admin|ltd|inc|llc|gmbh)\b")
        .is_match(name)
}
