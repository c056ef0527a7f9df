//! What a decision's reasons say about the FAQ, and about what the ticket can teach it.

use super::NO_ANSWER;
use crate::decision::{Decision, Lane, Priority};

fn has_any(decision: &Decision, codes: &[&str]) -> bool {
    codes.iter().any(|code| decision.has_reason(code))
}

/// Is the message a question that makes sense without the rest of its conversation?
fn stands_alone(decision: &Decision) -> bool {
    !has_any(decision, &["follow_up", "confirmed", "not_confirmed", "yes_or_no", "small_talk", "escalated"])
}

/// Would approving the draft settle a doubt about its source?
pub fn doubts_source(decision: &Decision) -> bool {
    decision.lane == Lane::Confirm || has_any(decision, &[NO_ANSWER, "low_confidence", "unknown_code"])
}

/// Could the whole message be an example question for one entry?
pub fn is_one_question(decision: &Decision) -> bool {
    stands_alone(decision) && decision.citations.len() <= 1 && !decision.has_reason("partly_answered")
}

/// Does the message ask something that an entry could answer, and none does?
pub fn shows_gap(decision: &Decision) -> bool {
    let is_for_faq = decision.priority == Priority::Normal
        && !has_any(decision, &["internal_only", "other_language", "fault"]);
    is_for_faq
        && stands_alone(decision)
        && has_any(decision, &[NO_ANSWER, "low_confidence", "partly_answered"])
}
