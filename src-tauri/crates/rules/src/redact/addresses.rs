//! Street addresses, whole. A few words show that there is one, and it runs from there as far as the
//! words around look like its parts.

use std::ops::Range;
use std::sync::LazyLock;

use super::before;
use crate::words::{self, WordList};

/// These end a street's name in any letter case.
static STREETS: WordList = LazyLock::new(|| {
    words::list(
        "av ave avenue blvd boulevard cres crescent hwy highway lane ln parkway pkwy rd road st str street",
    )
});
/// These are everyday words too, so they need a capital or more of the address.
static PLACES: WordList = LazyLock::new(|| {
    words::list(
        "alley broadway circle circus close court cove creek crossing ct dr drive esplanade gardens green grove \
         heights hill loop meadows mews parade park pike pl place plaza quay ridge rise row sq square terrace \
         trail turnpike walk way wharf",
    )
});
/// These open one.
static OPENINGS: WordList = LazyLock::new(|| {
    words::list(
        "alameda aleja allée av avda avenida avenue bd boulevard bulevardul calle camino carrer carretera \
         chemin corso estrada impasse jalan largo paseo piazza piazzale plaza praça quadra quai rodovia rua rúa \
         rue strada travessa trg ul ulica via viale vicolo λεωφόρος οδός ул улица",
    )
});
/// These stand between its name and its number.
static CLOSINGS: WordList = LazyLock::new(|| {
    words::list(
        "allee allé cad caddesi cesta gade gasse gata gate gatan iela kapu krt körút mnt plads platz põik rkp \
         sokak str strasse straße tee terrasse tér tie u ulica utca út útja vei vej väg weg",
    )
});
static UNITS: WordList =
    LazyLock::new(|| words::list("apartment apt bldg building flat floor room ste suite unit"));
/// These may stand in lower case between the words of a name.
static PARTICLES: WordList = LazyLock::new(|| {
    words::list(
        "a al am an da das de dei del della den der des di do dos du el en la las le les los na nad of on sur u upon van von y z",
    )
});
/// No address has these, so they end one.
static OTHERS: WordList = LazyLock::new(|| {
    words::list(
        "ago asap best call cheers day days e-mail email fax friday gb hours instead items last mb miles minutes \
         mobile monday months next now order people phone please pm regards saturday since sincerely sunday tel \
         thursday times today tomorrow tuesday until wednesday weeks years yesterday",
    )
});

/// How many words an address may go on for, to either side of the words that show it.
const MOST_BEFORE: usize = 8;
const MOST_AFTER: usize = 20;

struct Word<'a> {
    at: Range<usize>,
    text: &'a str,
    lower: String,
    /// The spaces and punctuation before it.
    gap: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Joint {
    Space,
    Comma,
    Line,
    /// The end of a sentence or a paragraph.
    Stop,
}

impl Word<'_> {
    fn is_in(&self, list: &WordList) -> bool {
        list.contains(&*self.lower)
    }

    /// A house's or a flat's number, or a postcode.
    fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit() || c == '#')
            && !regex!("^(19|20)[0-9]{2}[-/].*[-/]|[-/].*[-/](19|20)[0-9]{2}$").is_match(self.text)
            && regex!(r"^#?[0-9]{1,6}[A-Za-z]?(?:[-/][0-9]{1,4}[A-Za-z]?){0,2}[ºª°]?$").is_match(self.text)
    }

    /// Such as "5th", or a half of "SW1A 2AA".
    fn is_code(&self) -> bool {
        regex!(r"^(?i:[0-9]+(?:st|nd|rd|th)|[a-z]{1,2}[0-9][0-9a-z]?|[0-9][a-z]{2}|[0-9][a-z][0-9]|[a-z][0-9][a-z][0-9]|[a-z]-[0-9]{1,5})$")
            .is_match(self.text)
    }

    /// It could be a name, for all that its spelling says.
    fn is_plain(&self) -> bool {
        !self.text.contains(|c: char| c.is_numeric() || "@/=_#".contains(c))
            && self.text.contains(char::is_alphabetic)
            && !self.is_in(&OTHERS)
            && !words::words(self.text).all(|word| words::is_grammar(&word))
    }

    fn is_capitalised(&self) -> bool {
        self.is_plain() && self.text.trim_start_matches("d'").starts_with(|c: char| !c.is_lowercase())
    }

    fn is_compound_street(&self) -> bool {
        self.lower.len() > 6
            && regex!(r"(?:stra(?:ss|ß)e|str|gasse|weg|platz|allee|damm|straat|laan|gracht|plein|kade|dijk|gatan?|vägen|gränd|vej|gade|stræde|ve[ig]en|stien|katu|kuja|[ni]tie|polku|braut|vegur|stræti)$")
                .is_match(&self.lower)
    }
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

    /// The words from `n` on, if they show an address.
    fn core_at(&self, n: usize) -> Option<Range<usize>> {
        let word = &self.words[n];
        let has_number_at = |n: usize| self.is_number(n) && self.joint(n) <= Joint::Space;
        let follows_name = self.joint(n) == Joint::Space && self.is_name(n - 1);
        if let Some(core) = self.post_box(n).or_else(|| self.corner(n)).or_else(|| self.block(n)) {
            Some(core)
        } else if self.is_number(n) {
            self.numbered_street(n).or_else(|| self.announced(n)).or_else(|| self.between_numbers(n))
        } else if word.is_compound_street() && has_number_at(n + 1) {
            Some(n..n + 2)
        } else if word.is_in(&CLOSINGS) && has_number_at(n + 1) && follows_name {
            Some(n - 1..n + 2)
        } else if word.is_in(&OPENINGS) {
            let end = n + 1 + self.name_length(n + 1, 6);
            // "Via" and "plaza" are English too.
            let is_foreign =
                !matches!(&*word.lower, "via" | "plaza" | "largo" | "av" | "bd" | "avenue" | "boulevard")
                    || self.is_name(n) && self.is_name(end - 1) && end > n + 1;
            let has_number = self.is_number(end) && self.joint(end) <= Joint::Comma;
            (is_foreign && has_number).then_some(n..end + 1)
        } else if self.is_unit(n) && matches!(&*word.lower, "apt" | "apartment" | "suite" | "flat") {
            let follows_number =
                self.is_number(n.wrapping_sub(1)) && self.is(n.wrapping_sub(2), |it| it.is_plain());
            let follows_street =
                self.joint(n) < Joint::Stop && (follows_number || self.start(n, false) + 1 < n);
            let opens_street =
                self.joint(n + 2) < Joint::Stop && self.is_number(n + 2) && self.is_name(n + 3);
            (follows_street || opens_street || word.lower == "apt" && self.words[n + 1].gap == ". ")
                .then_some(n..n + 2)
        } else {
            self.announced(n).or_else(|| self.town(n)).or_else(|| self.bare_street(n))
        }
    }

    /// "12 Elm Street" or "5 rue de la Paix".
    fn numbered_street(&self, n: usize) -> Option<Range<usize>> {
        let opens = self.joint(n + 1) <= Joint::Comma && self.is(n + 1, |word| word.is_in(&OPENINGS));
        if opens
            && self.name_length(n + 2, 1) == 1
            && (self.words[n + 1].lower != "via" || self.is_name(n + 1))
        {
            let name = n + 2..n + 2 + self.name_length(n + 2, 5);
            return Some(n..name.clone().rfind(|&n| self.is_name(n)).map_or(name.end, |last| last + 1));
        }
        (n + 2..=n + self.name_length(n + 1, 5)).find_map(|last| {
            let are_names = self.is_name(n + 1) && self.is_name(last);
            let is_prose = (n + 1..last).any(|n| self.words[n].is_in(&PARTICLES)) && !are_names;
            let goes_on = || {
                (last + 1..self.end(last + 1, false)).any(|n| self.is_number(n) || self.words[n].is_code())
            };
            let is_place = self.words[last].is_in(&PLACES)
                && !regex!(r"(?i)^(hard|flash|usb|disk|network|external|test|google)$")
                    .is_match(self.words[last - 1].text)
                && (are_names || self.cue(n).is_some() || goes_on());
            (!is_prose && (self.words[last].is_in(&STREETS) || is_place)).then_some(n..last + 1)
        })
    }

    /// A postcode or a building, a street and its number, and then a town.
    fn between_numbers(&self, n: usize) -> Option<Range<usize>> {
        let last = n + 1 + self.name_length(n + 1, 5);
        let has_street = self.words[n].text.len() >= 3 && last > n + 1 && self.is_name(last - 1);
        let has_number = self.is_number(last) && self.joint(last) == Joint::Space;
        let has_town = matches!(self.joint(last + 1), Joint::Comma | Joint::Line) && self.is_name(last + 1);
        (has_street && has_number && has_town).then_some(n..last + 1)
    }

    /// "On Elm Street", with no number.
    fn bare_street(&self, n: usize) -> Option<Range<usize>> {
        if !self.is(n.wrapping_sub(1), |word| matches!(&*word.lower, "on" | "at" | "in")) || !self.is_name(n)
        {
            return None;
        }
        let is_street =
            |word: &Word| matches!(&*word.lower, "street" | "road" | "avenue" | "lane" | "boulevard");
        (n + 1..=n + self.name_length(n + 1, 3))
            .find(|&last| self.is(last, is_street))
            .map(|last| n..last + 1)
    }

    /// A post box, or the forces' post.
    fn post_box(&self, n: usize) -> Option<Range<usize>> {
        let first = &self.words[n];
        let openers = ["p", "po", "pobox", "post", "postbox", "postbus", "postfach", "psc", "cmr", "unit"];
        if !openers.contains(&&*first.lower) && !first.lower.starts_with("us") {
            return None;
        }
        let found = regex!(
            r"(?i)^(?:(?:(?:psc|cmr|unit) [0-9]+,? box [0-9]+|us(?:s|ns|nv|cgc)(?: \S+){1,3})[\s,>]+[adf]po,? a[aep] [0-9]{5}|(?:p\.? ?o\.? ?box|post ?(?:office )?box|postbus|postfach) [0-9]+)"
        )
        .find(super::after(self.whole, first.at.start, 96))?;
        Some(
            n..n + self.words[n..]
                .iter()
                .take_while(|word| word.at.start < first.at.start + found.end())
                .count(),
        )
    }

    /// "The corner of Elm Street and Main Street".
    fn corner(&self, n: usize) -> Option<Range<usize>> {
        let says = |n: usize, expected: &str| self.is(n, |word| word.lower == expected);
        if !(says(n, "the") && says(n + 1, "corner") && says(n + 2, "of")) {
            return None;
        }
        let and = (n + 4..n + 12).find(|&n| says(n, "and") || says(n, "&"))?;
        let is_street =
            |n: usize| self.is_name(n) || self.is_number(n) || self.is(n, |word| word.is_in(&STREETS));
        let end = and + 1 + self.name_length(and + 1, 1);
        (self.is(n + 3, |word| word.lower != "the") && (n + 3..and).any(is_street) && end > and + 1)
            .then_some(n..end)
    }

    /// Do the words before `n` lead up to an address? `true` if nothing else could follow them.
    fn cue(&self, n: usize) -> Option<bool> {
        let before = before(self.whole, self.words[n].at.start, 64);
        let sure = regex!(
            r"(?i)(?-u:\b)(?:(?<other>(?:e-?mail|ip|mac|web|site|server|memory|url|wallet|dns) )?address(?:es)?(?: of [^.\n]{1,40}| on [a-z ]{1,20})?(?:[?,]? (?:it |they |here they )?(?:is|are|was|to|as|with|should be))?|li(?:ves?|ved|ving) (?:at|in)|resid\w+ at|(?:office|shop|store|house) is at|located at):?\s+$"
        );
        let likely = regex!(
            r"(?i)(?-u:\b)(?:(?:send|sent|ship|deliver|mail|post|return|forward|mov|relocat)\w*(?: [a-z]+){0,4} to|(?:meet|arriv|stay|deliver|drop|pick|left|work|are|am|is)\w*(?: [a-z]+){0,3} at|it['’]s (?:in|at)):?\s+$"
        );
        match sure.captures(before) {
            Some(found) => found.name("other").is_none().then_some(true),
            None => likely.is_match(before).then_some(false),
        }
    }

    /// A street of any language, after words that lead up to one.
    fn announced(&self, n: usize) -> Option<Range<usize>> {
        let has_number = (n..n + 5).any(|n| self.is_number(n));
        if !has_number || !self.is_number(n) && !self.words[n].is_plain() {
            return None;
        }
        let (is_sure, is_cased) =
            (self.cue(n)?, self.is_name(n) || self.is_name(n + 1) || self.is_name(n + 2));
        let street = (n + 1..n + 7).take_while(|&n| {
            self.joint(n) == Joint::Space && (self.is_number(n) || self.name_length(n, 1) == 1)
        });
        let core = n..n + 1 + street.take_while(|&n| !is_cased || self.is_part(n)).count();
        let whole = n..self.end(core.end, is_cased);
        let numbers = whole.clone().filter(|&n| self.is_number(n)).count();
        let names = whole
            .clone()
            .filter(|&n| if is_cased { self.is_name(n) } else { self.words[n].is_plain() })
            .count();
        let has_town = whole.end > core.end;
        let is_address = match (is_sure, is_cased) {
            (true, true) => true,
            (true, false) => has_town || numbers > 1,
            (false, true) => {
                has_town && (self.is_number(n) || numbers > 1) || self.is_number(n) && numbers > 1
            }
            (false, false) => has_town && numbers > 1,
        };
        (is_address && names > 0 && core.clone().any(|n| self.is_number(n))).then_some(core)
    }

    /// Several parts with capitals and a number or a postcode among them, after words that lead up to an address.
    fn block(&self, n: usize) -> Option<Range<usize>> {
        if !self.is_part(n) || !(n..n + 3).any(|n| self.is_name(n)) {
            return None;
        }
        let (is_sure, whole) = (self.cue(n)?, n..self.end(n + 1, true));
        let parts = 1 + (n + 1..whole.end).filter(|&n| self.joint(n) > Joint::Space).count();
        let has_number = whole.clone().any(|n| self.is_number(n) || self.words[n].is_code());
        // A name on the first line is a person's, and keeps their placeholder.
        let is_addressee = (n + 1..whole.end)
            .find(|&n| !self.is_name(n) || self.joint(n) > Joint::Space)
            .is_some_and(|n| self.joint(n) == Joint::Line && self.is_number(n));
        (has_number && !is_addressee && parts >= if is_sure { 2 } else { 3 }).then_some(whole)
    }

    /// "Springfield, IL 62704".
    fn town(&self, n: usize) -> Option<Range<usize>> {
        let is_state =
            |word: &Word| word.text.len() == 2 && word.text.bytes().all(|it| it.is_ascii_uppercase());
        let is_town = self.is(n + 1, |word| is_state(word) && word.text != "ID")
            && self.joint(n + 1) == Joint::Comma
            && self.is(n + 2, |word| word.gap == " " && regex!("^[0-9]{5}(-[0-9]{4})?$").is_match(word.text))
            && self.is_name(n);
        is_town.then_some(n..n + 3)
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
