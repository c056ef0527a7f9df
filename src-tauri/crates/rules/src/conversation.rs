//! What one customer's earlier messages mean for the next.

use crate::text::Redacted;

#[derive(Clone, Debug, Default)]
pub struct Conversation {
    /// A hard rule or the agent handed it to a person, and no model runs until it is handed back.
    pub escalated: bool,
    /// A follow-up since the escalation has had its one acknowledgement.
    pub acknowledged: bool,
    pub on_hold: bool,
    pub name_used: bool,
    /// The customer was already sent a restatement to confirm.
    pub asked_to_confirm: bool,
    /// The entries that earlier replies quoted.
    pub cited: Vec<String>,
    pub last_question: Option<Redacted>,
}
