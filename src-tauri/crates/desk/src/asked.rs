//! What a stored ticket asks, and of which conversation: its earlier turns, folded.

use deskhand_rules::conversation::{self, Conversation, Heard, Steer};
use deskhand_rules::courtesy;
use deskhand_rules::decision::{Decision, Priority};
use deskhand_rules::read::{self, Said, Thread};
use deskhand_rules::route::{self, Routing};
use deskhand_rules::triage::{self, Effect, Triage};
use deskhand_store::{Message, Origin, Ticket, Turn};

use crate::logging::remark;
use crate::pipeline::Aside;
use crate::{Desk, Result, Style};

pub(crate) struct Asked {
    pub ticket: Ticket,
    /// How its latest draft was written.
    pub style: Style,
    /// All that the customer has written since the last reply, as one message.
    pub customer: Message,
    /// After the earlier turns, and what the agent has done since the ticket came.
    pub conversation: Conversation,
    /// How many of the ticket's own steers that takes in.
    pub steers: usize,
    /// What was said before Deskhand saw the conversation, as a pasted thread tells it.
    pub history: Vec<Said>,
    pub aside: Aside,
    /// Since the draft, the conversation was handed back, or released from a hold that the draft took in.
    pub is_lifted: bool,
    /// An entry that the draft or the approved reply cites has changed or gone since.
    pub is_stale: bool,
}

impl Asked {
    /// The lane and its reasons, with what the agent has ruled since the draft.
    pub fn standing(&self) -> Option<Routing> {
        let routing = self.ticket.decision.as_ref()?.routing();
        let routing = route::overrule(routing, &self.conversation, self.ticket.accepted);
        Some(if self.is_stale && !self.is_done() { route::stale(routing) } else { routing })
    }

    pub fn is_done(&self) -> bool {
        self.ticket.done_at().is_some()
    }

    /// A draft that nobody asked for keeps the source that the agent chose, and otherwise follows the settings.
    pub fn chosen_source(&self) -> Style {
        Style { source: self.style.source.clone(), ..Style::default() }
    }

    pub fn first_name(&self) -> Option<String> {
        self.customer.name.as_deref().and_then(courtesy::first_name)
    }
}

pub(crate) fn thread_of(Ticket { origin, customer, .. }: &Ticket) -> Thread {
    match origin {
        Origin::Command => Thread::alone(&customer.message),
        Origin::Pasted | Origin::Quick => read::thread(&customer.message, customer.name.as_deref()),
    }
}

/// What the customer was last called.
pub(crate) fn name_in<'a>(turns: impl DoubleEndedIterator<Item = &'a Turn>) -> Option<String> {
    turns.rev().find_map(|turn| turn.ticket.customer.name.clone().filter(|name| !name.trim().is_empty()))
}

/// The turns that one reply is to answer, as one message, with the history that was pasted along.
fn unanswered(answered: &[Turn], waiting: &[Turn]) -> (Message, Vec<Said>, Aside) {
    let (mut history, mut aside, mut texts) = (Vec::new(), Aside::default(), Vec::new());
    for (n, turn) in waiting.iter().enumerate() {
        let thread = thread_of(&turn.ticket);
        let (said, mut new) = thread.answered_and_waiting();
        if answered.is_empty() && n == 0 {
            history = said.to_vec();
        } else if thread.is_mail {
            // A later mail quotes what the store already holds.
            new.drain(..new.len() - 1);
        }
        texts.extend(new.iter().map(|it| it.text.clone()));
        aside.is_unclear_thread |= thread.is_guess;
        // What an earlier ticket held has been ruled on, and may have been handed back.
        let is_new =
            |text: &&String| !answered.iter().any(|turn| turn.ticket.customer.message.contains(text.trim()));
        aside.unscreened.extend(thread.screened.iter().filter(is_new).flat_map(|text| [text, "\n"]));
    }
    let message = match &texts[..] {
        [only] => only.clone(),
        several => several.iter().map(|text| read::body(text)).collect::<Vec<_>>().join("\n\n"),
    };
    let spoken = waiting.iter().any(|turn| turn.ticket.customer.spoken);
    (Message { message, name: name_in(waiting.iter()), spoken }, history, aside)
}

/// Does the ticket pass over a message before it that nobody has answered or taken over?
fn skips(before: &Turn, ticket: &Ticket) -> bool {
    let is_open = before.ticket.done_at().is_none();
    is_open
        && match ticket.origin {
            Origin::Command => before.ticket.origin != Origin::Command,
            Origin::Pasted | Origin::Quick => before.steers.contains(&Steer::HandBack),
        }
}

impl Desk {
    /// By its phrases alone, which needs no model.
    pub(crate) fn breaks_hard_rule(&self, message: &str) -> bool {
        Triage::by_phrase(&self.settings.rulebook, &read::read(message).new_text).has(Effect::Escalate)
    }

    /// The conversation after one more turn, with what the agent really sent and did.
    fn advance(&self, so_far: Conversation, turn: &Turn) -> Conversation {
        let Turn { ticket, memory, steers } = turn;
        let (memory, decision) = if ticket.folded { (&None, &None) } else { (memory, &ticket.decision) };
        let name = &ticket.customer.name;
        let (taken_in, later) = steers.split_at(memory.as_ref().map_or(0, |it| it.steers));
        let mut next = match (memory, decision) {
            (Some(memory), _) => memory.after.clone(),
            // A ticket from store format 1 has no memory.
            (None, Some(decision)) => so_far.after(
                Heard { hard_rule: decision.priority == Priority::High, ..Heard::default() },
                decision,
                name.as_deref(),
            ),
            (None, None) => {
                let escalated = !ticket.folded && self.breaks_hard_rule(&ticket.customer.message);
                Conversation { escalated, ..so_far.clone() }
            }
        };
        // An earlier ticket may have been drafted, and have escalated, after this one.
        next.escalated |= so_far.escalated && !taken_in.contains(&Steer::HandBack);
        // Nobody tells the command line what was sent, so there a draft is taken as sent.
        let is_known = ticket.done_at().is_some() || ticket.origin != Origin::Command;
        if let Some(decision) = decision.as_ref().filter(|_| is_known) {
            let sent = ticket.approved_at.and(ticket.reply.as_deref()).unwrap_or_default();
            let before = memory.as_ref().map_or(&so_far, |memory| &memory.before);
            next = before.after_sending(next, decision, sent, name.as_deref());
        }
        later.iter().for_each(|steer| next.steer(*steer));
        next
    }

    pub(crate) fn after(&self, turns: &[Turn]) -> Conversation {
        turns.iter().fold(Conversation::default(), |so_far, turn| self.advance(so_far, turn))
    }

    pub(crate) fn asked(&self, id: i64) -> Result<Asked> {
        let own = self.store.turn(id)?;
        let mut turns = self.store.turns(&own.ticket.conversation)?;
        turns.retain(|turn| turn.ticket.id < id);
        let mut conversation = self.after(&turns);
        own.steers.iter().for_each(|steer| conversation.steer(*steer));
        conversation.rules_waived = own.steers.contains(&Steer::HandBack);

        let taken_in = own.memory.as_ref().map_or(0, |memory| memory.steers);
        let is_handed_back = own.steers[taken_in..].contains(&Steer::HandBack) && !conversation.escalated;
        let is_released = |decision: &Decision| !conversation.on_hold && decision.has_reason(route::ON_HOLD);
        let is_lifted = own.ticket.decision.as_ref().is_some_and(|it| is_handed_back || is_released(it));

        let first_waiting = turns.iter().rposition(|turn| !turn.ticket.folded).map_or(0, |n| n + 1);
        turns.push(own);
        let (answered, waiting) = turns.split_at(first_waiting);
        let (customer, history, mut aside) = unanswered(answered, waiting);
        let Turn { ticket, memory, steers } = &waiting[waiting.len() - 1];
        aside.skips_earlier = answered.last().is_some_and(|before| skips(before, ticket));
        aside.unseen.ticket = Some(id);
        let is_stale = self.store.is_stale(id)?;
        aside.stored_as = Some(ticket.conversation.clone());
        let (style, steers) = (memory.as_ref().map(|it| it.style.clone()).unwrap_or_default(), steers.len());
        Ok(Asked {
            ticket: ticket.clone(),
            style,
            customer,
            conversation,
            steers,
            history,
            aside,
            is_lifted,
            is_stale,
        })
    }

    /// The conversation, with what a pasted thread shows: whether the name was used, what was asked
    /// last, and which entry the customer has been answered from.
    pub(crate) fn with_pasted_history(&self, asked: &Asked) -> Conversation {
        let mut conversation = asked.conversation.clone();
        let (told, own): (Vec<&Said>, Vec<&Said>) = asked.history.iter().partition(|said| said.by_agent);
        conversation.name_used |=
            asked.first_name().is_some_and(|name| told.iter().any(|it| it.text.contains(&name)));
        let mut recall = || -> Result<()> {
            for said in own.iter().rev().filter(|said| triage::small_talk(&said.text).is_none()).take(3) {
                let question = self
                    .with_roster(&asked.ticket.conversation, |roster| self.query_among(&said.text, roster))?;
                let stands_alone = !conversation::is_follow_up(&question);
                conversation.subject = Some(question);
                if stands_alone {
                    break;
                }
            }
            if let Some(subject) = &conversation.subject.clone().filter(|_| !own.is_empty()) {
                let best = self.judge(self.retrieve(subject, &asked.aside.unseen)?.hits).into_iter().next();
                conversation.cited.extend(best.map(|best| best.hit.source.entry.id));
            }
            Ok(())
        };
        // The same models fail again in the draft, where the agent is told.
        if let Err(error) = if asked.conversation.escalated { Ok(()) } else { recall() } {
            remark!("cannot read the pasted history: {}", error).warn();
        }
        conversation
    }
}
