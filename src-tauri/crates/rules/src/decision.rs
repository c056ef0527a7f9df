//! What the pipeline concludes about one message. Its JSON form is a public contract.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::courtesy;
use crate::route::Routing;
use crate::text::Redacted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    Ready,
    Confirm,
    Hold,
    Escalate,
    Decline,
    Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    Low,
    Normal,
    High,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Reason {
    pub code: String,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SentenceKind {
    Courtesy,
    Quoted,
    Reworded,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Sentence {
    pub text: String,
    pub kind: SentenceKind,
    /// The entry that it cites.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub source: Option<String>,
    /// Why it failed the check.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Candidate {
    pub entry: String,
    /// The probability that the entry answers the message.
    pub score: f32,
    pub title: String,
    pub internal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Read,
    Redact,
    Triage,
    Retrieve,
    Judge,
    Draft,
    Check,
    Route,
}

/// One step's own verdict, which holds no personal data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Verdict {
    pub step: Step,
    pub verdict: String,
    #[serde(default)]
    pub scores: BTreeMap<String, f32>,
}

/// How a decision was reached. It holds no personal data, and so not the reply, which greets by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Trace {
    /// What the models read of the message.
    #[serde(default)]
    pub message: Option<Redacted>,
    pub lane: Lane,
    pub confidence: Option<f32>,
    pub reasons: Vec<Reason>,
    pub citations: Vec<String>,
    pub candidates: Vec<Candidate>,
    pub steps: Vec<Verdict>,
    pub timings_ms: BTreeMap<String, u32>,
}

impl Trace {
    pub fn new(message: Option<Redacted>, decision: Decision) -> Self {
        let Decision { lane, confidence, reasons, citations, candidates, steps, timings_ms, .. } = decision;
        Self { message, lane, confidence, reasons, citations, candidates, steps, timings_ms }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Decision {
    pub lane: Lane,
    pub priority: Priority,
    pub confidence: Option<f32>,
    /// Every reason that applies. The first chose the lane.
    pub reasons: Vec<Reason>,
    pub reply: String,
    pub sentences: Vec<Sentence>,
    pub citations: Vec<String>,
    pub restatement: Option<String>,
    /// A question to send when no entry is likely to answer.
    pub clarification: Option<String>,
    /// A redacted note for whoever takes over an escalation.
    pub handoff: Option<String>,
    pub candidates: Vec<Candidate>,
    pub steps: Vec<Verdict>,
    pub timings_ms: BTreeMap<String, u32>,
}

impl Decision {
    pub fn routing(&self) -> Routing {
        Routing { lane: self.lane, priority: self.priority, reasons: self.reasons.clone() }
    }

    pub fn has_reason(&self, code: &str) -> bool {
        self.reasons.iter().any(|reason| reason.code == code)
    }

    /// What the agent can ask the customer in place of answering.
    pub fn question(&self) -> Option<&str> {
        let own = match self.lane {
            Lane::Confirm => self.restatement.as_deref(),
            Lane::Escalate => Some(courtesy::TELL_MORE),
            _ => None,
        };
        self.clarification.as_deref().or(own)
    }
}

/// The wire name of a lane, a priority or a step.
macro_rules! display_in_lower_case {
    ($($name:ty),*) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(&format!("{self:?}").to_lowercase())
            }
        }
    )*};
}
display_in_lower_case!(Lane, Priority, Step);
