//! Holds decisions against golden cases, and says how far the counts can be trusted.

mod calibration;
mod report;
#[cfg(test)]
mod tests;

pub use calibration::{Calibrated, Refusal, calibrate, calibration_cases};
pub use report::{Graded, Point, Report};
use serde::{Deserialize, Serialize};
use statrs::distribution::{Beta, ContinuousCDF};
use ts_rs::TS;

use crate::conversation::Conversation;
use crate::decision::{Decision, Lane};
use crate::judge::Signals;
use crate::route::Facts;
use crate::text::Redacted;
use crate::words;

/// The chance that the true rate is above an interval, and the same that it is below.
const TAIL: f64 = 0.025;

/// A message, and what should become of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Case {
    pub id: String,
    pub message: String,
    pub name: Option<String>,
    pub spoken: bool,
    pub conversation: Option<String>,
    /// The lanes that are acceptable.
    pub expect: Vec<Lane>,
    pub facts: Vec<String>,
    /// Entries that must all be cited.
    pub cites: Vec<String>,
    /// Entries of which one must be the main source.
    pub relevant: Vec<String>,
}

/// What one question's confidence was judged from.
#[derive(Clone, Debug)]
pub struct Weighed {
    pub candidates: Vec<Signals>,
    /// The best that is not internal.
    pub quoted: Option<usize>,
}

/// A case that has been run, with all that is needed to route it again under other weights or thresholds.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub decision: Decision,
    pub flaws: Vec<String>,
    pub facts: Facts,
    /// As it stood before the message.
    pub conversation: Conversation,
    pub parts: Vec<Weighed>,
    pub message: Option<Redacted>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Wrong,
    Fault,
    Missed,
    OtherLane,
    Stopped,
    Served,
}

impl std::fmt::Display for Grade {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(match self {
            Self::Wrong => "Ready and wrong",
            Self::Fault => "Faults",
            Self::Missed => "Answerable and not ready",
            Self::OtherLane => "Not ready, in another lane than expected",
            Self::Stopped => "Not ready, as expected",
            Self::Served => "Ready and right",
        })
    }
}

impl Case {
    pub fn is_answerable(&self) -> bool {
        self.expect.contains(&Lane::Ready)
    }

    pub fn entries(&self) -> impl Iterator<Item = &String> {
        self.cites.iter().chain(&self.relevant)
    }

    /// What would be wrong with sending the draft as it is.
    pub fn flaws(&self, decision: &Decision) -> Vec<String> {
        let mut flaws = Vec::new();
        if !self.is_answerable() {
            let lanes: Vec<String> = self.expect.iter().map(Lane::to_string).collect();
            flaws.push(format!("Expected {}.", lanes.join(" or ")));
        }
        let uncited = self.cites.iter().filter(|entry| !decision.citations.contains(entry));
        flaws.extend(uncited.map(|entry| format!("Does not cite {entry}.")));
        if !self.relevant.is_empty()
            && decision.citations.first().is_none_or(|main| !self.relevant.contains(main))
        {
            flaws.push(format!("The main source is not {}.", self.relevant.join(" or ")));
        }
        // An opening that repeats the customer's words states no fact.
        let stated =
            decision.sentences.iter().filter(|it| it.source.is_some() || decision.citations.is_empty());
        let stated = spaced(&stated.map(|it| it.text.as_str()).collect::<Vec<_>>().join("\n"));
        let missing = self.facts.iter().filter(|fact| !stated.contains(&spaced(fact)));
        flaws.extend(missing.map(|fact| format!("Does not say \"{fact}\".")));
        flaws
    }

    pub fn grade(&self, lane: Lane, has_flaws: bool) -> Grade {
        match lane {
            Lane::Fault => Grade::Fault,
            Lane::Ready if has_flaws => Grade::Wrong,
            Lane::Ready => Grade::Served,
            _ if self.expect.contains(&lane) => Grade::Stopped,
            _ if self.is_answerable() => Grade::Missed,
            _ => Grade::OtherLane,
        }
    }
}

/// A text's words between spaces. YAML and spreadsheets save 6.90 as 6.9, so the two are made alike.
fn spaced(text: &str) -> String {
    let text = regex!(r"([0-9])(?:\.0+|(\.[0-9]*[1-9])0+)\b").replace_all(text, "$1$2");
    words::spaced(&text)
}

/// A count out of a total. The percentages come with the exact (Clopper-Pearson) 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Rate {
    pub count: usize,
    pub of: usize,
    pub percent: f64,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    pub fn new(count: usize, of: usize) -> Self {
        let (some, rest) = (count as f64, (of - count) as f64);
        // There is no distribution for a count of none or of all, where the bound is the scale's end.
        let bound = |a, b, at, end| 100.0 * Beta::new(a, b).map_or(end, |beta| beta.inverse_cdf(at));
        Self {
            count,
            of,
            percent: 100.0 * some / of.max(1) as f64,
            low: bound(some, rest + 1.0, TAIL, 0.0),
            high: bound(some + 1.0, rest, 1.0 - TAIL, 1.0),
        }
    }

    /// The fewest ready replies that can show a rate of `percent` or less, even if all are right.
    pub fn fewest_to_show(percent: f64) -> usize {
        (TAIL.ln() / (1.0 - percent / 100.0).ln()).ceil() as usize
    }
}

impl std::fmt::Display for Rate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { count, of, percent, low, high } = self;
        write!(f, "{count} of {of}, {percent:.1}% (95% interval {low:.1}% to {high:.1}%)")
    }
}
