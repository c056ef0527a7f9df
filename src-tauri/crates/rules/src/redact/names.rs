//! People's names, in any letter case.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Tagger;
use crate::words;

fn word_spans(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    regex!(r"\p{L}+").find_iter(text)
}

pub(super) fn find<T: Tagger>(
    text: &str,
    customer: Option<&str>,
    tagger: &T,
) -> Result<Vec<Range<usize>>, T::Error> {
    let introductions: Vec<Range<usize>> =
        regex!(r"(?i)\b(?:my name is|name['’]s|name:|this is|i am|i['’]?m|regards,?|thanks,|cheers,|mrs?\.?|ms\.?)\s+(?<name>\p{L}+(?: \p{L}+)?)")
            .captures_iter(text)
            .filter_map(|found| Some(found.name("name")?.range()))
            .collect();
    let mut found = Vec::new();
    for name in tagger.names(&recase(text, &introductions))? {
        let mut is_product = !introductions.iter().any(|at| at.contains(&name.start));
        for word in word_spans(&text[name.clone()]) {
            is_product = is_product && tagger.is_faq_word(word.as_str())?;
        }
        if !is_product {
            found.push(name);
        }
    }

    // A name that was found once goes everywhere. Only a capital tells "Will" from "will".
    let names = found.iter().map(|at| &text[at.clone()]).chain(customer);
    let known: BTreeSet<String> = names.flat_map(words::words).filter(|word| word.len() > 2).collect();
    for word in word_spans(text) {
        let lower = word.as_str().to_lowercase();
        if known.contains(&lower) && !words::is_function_word(&lower) && !tagger.is_faq_word(&lower)? {
            found.push(word.range());
        }
    }
    if let Some(name) = customer.map(str::trim).filter(|name| name.contains(' ')) {
        found.extend(text.match_indices(name).map(|(at, _)| at..at + name.len()));
    }
    Ok(join_neighbours(text, found))
}

/// The tagger relies on capitals, so lines in one case, and the words after "my name is", are put
/// in Title Case. Only ASCII letters change, which keeps every offset.
fn recase(text: &str, introductions: &[Range<usize>]) -> String {
    let mut recased = text.to_owned();
    let mut title_case = |at: Range<usize>| {
        for word in regex!(r"\p{L}[\p{L}'’]*").find_iter(&text[at.clone()]) {
            let word = &mut recased[at.start + word.start()..at.start + word.end()];
            word.make_ascii_lowercase();
            let is_common =
                words::words(word).all(|word| words::is_function_word(&word) || words::is_negation(&word));
            if let Some(initial) = word.get_mut(..1).filter(|_| !is_common) {
                initial.make_ascii_uppercase();
            }
        }
    };
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if !line.contains(char::is_lowercase)
            || !line.chars().skip(1).any(|c| c.is_uppercase() && c != 'I') && !words::ends_sentence(line)
            || !line.contains(char::is_uppercase)
        {
            title_case(start..start + line.len());
        }
        start += line.len();
    }
    introductions.iter().cloned().for_each(title_case);
    recased
}

fn join_neighbours(text: &str, mut names: Vec<Range<usize>>) -> Vec<Range<usize>> {
    names.sort_by_key(|at| at.start);
    names.dedup_by(|next, kept| {
        let touches = next.start <= kept.end || matches!(&text[kept.end..next.start], " " | "-");
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    names
}
