//! The few words that show that there is an address.

use std::ops::Range;

use super::word::{CLOSINGS, OPENINGS, PARTICLES, PLACES, STREETS, Word};
use super::{Joint, Text};
use crate::redact::{after, before};

impl Text<'_> {
    /// The words from `n` on, if they show an address.
    pub(super) fn core_at(&self, n: usize) -> Option<Range<usize>> {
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
        .find(after(self.whole, first.at.start, 96))?;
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
    pub(super) fn town(&self, n: usize) -> Option<Range<usize>> {
        let is_state =
            |word: &Word| word.text.len() == 2 && word.text.bytes().all(|it| it.is_ascii_uppercase());
        let is_town = self.is(n + 1, |word| is_state(word) && word.text != "ID")
            && self.joint(n + 1) == Joint::Comma
            && self.is(n + 2, |word| word.gap == " " && regex!("^[0-9]{5}(-[0-9]{4})?$").is_match(word.text))
            && self.is_name(n);
        is_town.then_some(n..n + 3)
    }
}
