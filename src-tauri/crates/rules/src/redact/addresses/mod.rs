//! Street addresses, whole. A few words show that there is one, and it runs from there as far as the
//! words around look like its parts.

mod cores;
mod word;

use std::ops::Range;

use word::{CLOSINGS, OPENINGS, OTHERS, PARTICLES, PLACES, STREETS, UNITS, Word};

use super::before;

/// How many words an address may go on for, to either side of the words that show it.
const MOST_BEFORE: usize = 8;
const MOST_AFTER: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Joint {
    Space,
    Comma,
    Line,
    /// The end of a sentence or a paragraph.
    Stop,
}

struct Text<'a> {
    whole: &'a str,
    words: Vec<Word<'a>>,
    /// It is all in capitals, which therefore say nothing.
    is_shouted: bool,
}

pub(super) fn find(whole: &str) -> Vec<Range<usize>> {
    let (mut words, mut end) = (Vec::new(), 0);
    for word in
        regex!(r#"[^\s,.;:?!()<>"“”|]+"#).find_iter(whole).filter(|word| !matches!(word.as_str(), "-" | "–"))
    {
        let (text, gap) = (word.as_str(), &whole[end..word.start()]);
        words.push(Word { at: word.range(), text, lower: text.to_lowercase(), gap });
        end = word.end();
    }
    let text = Text { whole, words, is_shouted: !whole.contains(char::is_lowercase) };
    let (mut found, mut n) = (Vec::new(), 0);
    while n < text.words.len() {
        let Some(core) = text.core_at(n) else {
            n += 1;
            continue;
        };
        let is_cased = core.clone().any(|n| text.is_name(n));
        let (start, end) = (text.start(core.start, is_cased), text.end(core.end, is_cased));
        let close = usize::from(
            whole[text.words[end - 1].at.end..].starts_with(')') && text.words[end - 1].gap.contains('('),
        );
        found.push(text.words[start].at.start..text.words[end - 1].at.end + close);
        n = end.max(n + 1);
    }
    let codes = regex!(
        r"(?i-u)\b(?:zip|zip ?code|post ?code|postal code)(?: is)?[ :]+(?<value>[0-9]{4,6}(?:-[0-9]{3,4})?|[a-z]{1,2}[0-9][0-9a-z]? ?[0-9][a-z][0-9a-z])\b|(?-i:\b[A-Z]{1,2}[0-9][0-9A-Z]? [0-9][ABD-HJLNP-UW-Z]{2}\b)|(?m:^)(?:street|city|town|address (?:line )?[12]): *(?<field>(?u:[^\r\n]){2,60})"
    );
    let is_size = |code: &regex::Match| code.as_str().ends_with("GB") || code.as_str().ends_with("TB");
    let codes =
        codes.captures_iter(whole).map(|found| found.name("field").unwrap_or(super::patterns::value(&found)));
    found.extend(codes.filter(|code| !is_size(code)).map(|code| code.range()));
    found
}

impl Text<'_> {
    fn is(&self, n: usize, test: impl Fn(&Word) -> bool) -> bool {
        self.words.get(n).is_some_and(test)
    }

    fn is_name(&self, n: usize) -> bool {
        !self.is_shouted && self.is(n, |word| word.is_capitalised())
    }

    fn is_number(&self, n: usize) -> bool {
        let is_decimal =
            |n: usize| self.is(n, |it| matches!(it.gap, "." | ":") && it.text.starts_with(char::is_numeric));
        self.is(n, |word| word.is_number()) && !is_decimal(n) && !is_decimal(n + 1)
    }

    /// "Apt. 4", "Suite 210" or "Flat B".
    fn is_unit(&self, n: usize) -> bool {
        let is_label = |word: &Word| word.is_code() || regex!("^[A-HJ-Z][0-9]*$").is_match(word.text);
        self.is(n, |word| word.is_in(&UNITS))
            && self.joint(n + 1) == Joint::Space
            && (self.is_number(n + 1) || self.is(n + 1, is_label))
    }

    /// What stands between word `n` and the one before.
    fn joint(&self, n: usize) -> Joint {
        let (Some(word), Some(earlier)) = (self.words.get(n), self.words.get(n.wrapping_sub(1))) else {
            return Joint::Stop;
        };
        let is_abbreviation = || {
            let lists = [&STREETS, &PLACES, &OPENINGS, &CLOSINGS, &UNITS];
            let is_listed = earlier.text.len() <= 4 && lists.iter().any(|list| earlier.is_in(list));
            let goes_on = word.gap.contains(['\n', ',']) || word.is_in(&UNITS) || word.is_number();
            is_listed && !["road", "lane", "way", "park", "hill"].contains(&&*earlier.lower)
                || earlier.lower.ends_with("str")
                || matches!(&*earlier.lower, "no" | "nr" | "col" | "blk")
                || earlier.text.chars().count() == 1 && !earlier.is_number()
                || earlier.is_number() && goes_on && self.is(n.wrapping_sub(2), |it| it.is_in(&CLOSINGS))
        };
        let lines = word.gap.matches('\n').count();
        if word.gap.contains(['?', '!', ';', ':', '"', '<'])
            || lines > 1
            || word.gap.contains('.') && !is_abbreviation()
        {
            Joint::Stop
        } else if lines == 1 {
            Joint::Line
        } else if word.gap.contains([',', '|', '(', ')', '-', '–']) {
            Joint::Comma
        } else {
            Joint::Space
        }
    }

    /// How many words from `n` on, up to `most`, could be one name.
    fn name_length(&self, n: usize, most: usize) -> usize {
        let fits =
            |word: &Word| word.is_plain() || word.is_code() || word.is_in(&PARTICLES) && word.lower != "a";
        (n..n + most).take_while(|&n| self.joint(n) == Joint::Space && self.is(n, fits)).count()
    }

    /// Could this be a word of an address that is written with capitals?
    fn is_part(&self, n: usize) -> bool {
        let is_state = |word: &Word| {
            !self.is_shouted && regex!("^[A-Z]{2,3}$").is_match(word.text) && !word.is_in(&OTHERS)
                || word.text.len() == 2
                    && self.joint(n) == Joint::Comma
                    && self.is(n + 1, |it| it.is_number() && it.text.len() == 5)
        };
        let is_listed = |word: &Word| [&STREETS, &CLOSINGS, &OPENINGS].iter().any(|list| word.is_in(list));
        let leads_on = |n: usize| self.joint(n) == Joint::Space && (self.is_name(n) || self.is_number(n));
        let is_particle =
            |n: usize| self.is(n, |word| word.is_in(&PARTICLES) && !matches!(word.text, "on" | "a" | "an"));
        self.is_name(n)
            || self.is_number(n)
                && !self.is(n + 1, |word| word.gap == " " && word.is_in(&OTHERS) && word.lower.ends_with('s'))
            || self.is_unit(n)
            || self.is(n, |word| {
                word.text == "The" && self.is_name(n + 1) || word.lower == "no" && self.is_number(n + 1)
            })
            || self.is(n, |word| word.is_code() || is_state(word) || is_listed(word) && word.lower != "via")
            || is_particle(n) && (leads_on(n + 1) || is_particle(n + 1) && leads_on(n + 2))
            || self.is(n, |word| word.is_plain()) && self.joint(n + 1) <= Joint::Line && self.is_number(n + 1)
    }

    /// Where the address starts: at the first number before its core, or at the street's name before that.
    fn start(&self, core: usize, is_cased: bool) -> usize {
        let needs_street = self.is_unit(core) || self.town(core).is_some();
        let mut start = core;
        for n in (core.saturating_sub(MOST_BEFORE)..core).rev() {
            let follows_unit = self.is_unit(n.wrapping_sub(1));
            let crosses = needs_street && (n + 1..core).all(|n| !self.is_number(n)) || follows_unit;
            let is_part = self.is_part(n) || !is_cased && self.words[n].is_plain();
            if !is_part || self.joint(n + 1) > if crosses { Joint::Line } else { Joint::Space } {
                break;
            } else if self.is_number(n)
                && !super::numbers::is_reference(before(self.whole, self.words[n].at.start, 24))
                || self.is_unit(n)
            {
                start = n;
            }
        }
        let has_number_last =
            self.is_number(start) && start < core && self.name_length(start + 1, core - start - 1) == 0
                || self.words[start].is_compound_street()
                || self.town(start).is_some();
        let names = (start.saturating_sub(3)..start).rev();
        start
            - names
                .take_while(|&n| has_number_last && self.joint(n + 1) == Joint::Space && self.is_name(n))
                .count()
    }

    /// Where the address ends. After a comma or a line break, it takes a whole part or none of it.
    fn end(&self, core: usize, is_cased: bool) -> usize {
        let (mut end, limit) = (core, (core + MOST_AFTER).min(self.words.len()));
        while end < limit && self.joint(end) < Joint::Stop {
            let is_new = self.joint(end) > Joint::Space;
            let fits = |n: usize| {
                let is_loose =
                    !is_cased || is_new && self.joint(n + 1) > Joint::Space && self.joint(end) == Joint::Line;
                (n == end || self.joint(n) == Joint::Space)
                    && (self.is_part(n) || is_loose && self.words[n].is_plain())
            };
            let mut next = end + (end..limit).take_while(|&n| fits(n)).count();
            let is_whole = self.joint(next) > Joint::Space || self.is(next, |word| !word.is_plain());
            let last_number = (end..next).rfind(|&n| self.is_number(n) || self.words[n].is_code());
            let is_phone =
                (end..next).filter(|&n| self.is_number(n)).count() > 2 && self.is_number(end) && is_new;
            // With no capitals to go by, a town is a few words that stand alone or by a number.
            let stands_alone =
                next - last_number.map_or(end, |n| n + 1) <= 4 && (is_new || last_number.is_some());
            if is_phone
                || is_new && !is_whole
                || !(is_cased || stands_alone && self.joint(next) > Joint::Space)
            {
                // In many countries the town follows the postcode.
                let with_town = |n: usize| (n + 1 + usize::from(n == end && is_new)).min(next);
                next = last_number.filter(|_| !is_phone).map_or(end, with_town);
            }
            let is_cut = self.joint(next) == Joint::Space;
            if next == end && is_new || is_cut {
                return next;
            } else if next == end {
                break;
            }
            end = next;
        }
        end
    }
}
