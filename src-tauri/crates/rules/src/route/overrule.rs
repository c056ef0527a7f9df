//! What the agent does to a lane after it was chosen. It counts at once, with no new draft.

use super::{ON_HOLD, Routing, Rows};
use crate::conversation::Conversation;
use crate::decision::{Lane, Priority, Reason};

/// The lane that [`super::route`] would choose in the `conversation` as it now stands, unless a hold or
/// an escalation that the routing already takes in has been lifted: only a new draft undoes those.
pub fn overrule(routing: Routing, conversation: &Conversation, restatement_accepted: bool) -> Routing {
    let is_escalated = routing.priority == Priority::High;
    let is_held = routing.reasons.iter().any(|reason| reason.code == ON_HOLD);
    let mut rows = Rows::default();
    rows.escalated(conversation.escalated && !is_escalated);
    rows.on_hold(conversation.on_hold && !is_held && !is_escalated && routing.lane != Lane::Fault);
    let is_accepted = rows.0.is_empty() && restatement_accepted && routing.lane == Lane::Confirm;
    rows.add(is_accepted, Lane::Ready, "accepted", "You confirmed what the customer means.");
    let (lanes, mut reasons): (Vec<_>, Vec<_>) = rows.0.into_iter().unzip();
    // That a reply is ready is no reason for any other lane.
    reasons.extend(
        routing
            .reasons
            .into_iter()
            .filter(|_| !is_accepted && (lanes.is_empty() || routing.lane != Lane::Ready)),
    );
    Routing {
        lane: lanes.first().copied().unwrap_or(routing.lane),
        priority: if conversation.escalated { Priority::High } else { routing.priority },
        reasons,
    }
}

/// The same for a draft whose source has changed since. Only a new draft makes it ready again.
pub fn stale(mut routing: Routing) -> Routing {
    let detail = "The FAQ has changed since this was drafted.".to_owned();
    if matches!(routing.lane, Lane::Ready | Lane::Confirm) {
        routing.lane = Lane::Hold;
        routing.reasons.clear();
    }
    routing.reasons.push(Reason { code: "stale".to_owned(), detail });
    routing
}
