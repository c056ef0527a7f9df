//! What a stored ticket asks, and of which conversation: its earlier turns, folded.

use deskhand_rules::conversation::{self, Conversation, Heard, Steer};
use deskhand_rules::courtesy;
use deskhand_rules::decision::Priority;
use deskhand_rules::read::{self, Said, Thread};
use deskhand_rules::route::{self, Routing};
use deskhand_rules::triage::{self, Effect, Triage};
use deskhand_store::{Message, Origin, Ticket, Turn};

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
    /// The draft was made under a hold or an escalation that has since ended.
    pub is_lifted: bool,
}

impl Asked {
    /// The lane and its reasons, with what the agent has ruled since the draft.
    pub fn standing(&self) -> Option<Routing> {
        let routing = self.ticket.decision.as_ref()?.routing();
        Some(route::overrule(routing, &self.conversation, self.ticket.accepted))
    }

    pub fn is_done(&self) -> bool {
        self.ticket.approved_at.or(self.ticket.closed_at).is_some()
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

fn name_in(turn: &Turn, thread: &Thread) -> Option<String> {
    turn.ticket.customer.name.clone().filter(|name| !name.trim().is_empty()).or(thread.name.clone())
}

/// The turns that one reply is to answer, as one message, with the history that was pasted along.
fn unanswered<'a>(
    turns: impl Iterator<Item = &'a Turn>,
    starts_conversation: bool,
) -> (Message, Vec<Said>, Aside) {
    let (mut customer, mut history, mut aside, mut texts) =
        (Message::default(), Vec::new(), Aside::default(), Vec::new());
    for (n, turn) in turns.enumerate() {
        let thread = thread_of(&turn.ticket);
        let (said, mut waiting) = thread.answered_and_waiting();
        if starts_conversation && n == 0 {
            history = said.to_vec();
            aside.unscreened =
                said.iter().filter(|it| !it.by_agent).map(|it| it.text.clone() + "\n").collect();
        } else if thread.is_mail {
            // A later mail quotes what the store already holds.
            waiting = &waiting[waiting.len() - 1..];
        }
        texts.extend(waiting.iter().map(|it| it.text.clone()));
        aside.is_unclear_thread |= thread.is_guess;
        customer.spoken |= turn.ticket.customer.spoken;
        customer.name = name_in(turn, &thread).or(customer.name);
    }
    customer.message = match &texts[..] {
        [only] => only.clone(),
        several => several.iter().map(|text| read::body(text)).collect::<Vec<_>>().join("\n\n"),
    };
    (customer, history, aside)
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
        let name = name_in(turn, &thread_of(ticket));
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
        let is_known = ticket.approved_at.or(ticket.closed_at).is_some() || ticket.origin != Origin::Command;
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
        let mut earlier = self.store.turns(&own.ticket.conversation)?;
        earlier.retain(|turn| turn.ticket.id < id);
        let mut conversation = self.after(&earlier);
        own.steers.iter().for_each(|steer| conversation.steer(*steer));
        conversation.rules_waived = own.steers.contains(&Steer::HandBack);

        let taken_in = own.memory.as_ref().map_or(0, |memory| memory.steers);
        let is_handed_back = own.steers[taken_in..].contains(&Steer::HandBack) && !conversation.escalated;
        let is_lifted = own.ticket.decision.as_ref().is_some_and(|decision| {
            is_handed_back && decision.priority == Priority::High
                || !conversation.on_hold && decision.has_reason(route::ON_HOLD)
        });

        let (answered, waiting) =
            earlier.split_at(earlier.iter().rposition(|turn| !turn.ticket.folded).map_or(0, |n| n + 1));
        let (mut customer, history, mut aside) =
            unanswered(waiting.iter().chain([&own]), answered.is_empty());
        if own.ticket.origin != Origin::Command {
            let known = || answered.iter().rev().find_map(|turn| name_in(turn, &thread_of(&turn.ticket)));
            customer.name = customer.name.or_else(known);
            aside.skips_earlier = answered.last().is_some_and(|Turn { ticket, steers, .. }| {
                steers.contains(&Steer::HandBack) && ticket.approved_at.or(ticket.closed_at).is_none()
            });
        }
        let (style, steers) = (own.memory.map(|memory| memory.style).unwrap_or_default(), own.steers.len());
        Ok(Asked { ticket: own.ticket, style, customer, conversation, steers, history, aside, is_lifted })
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
                let question = self.query(&said.text)?;
                let stands_alone = !conversation::is_follow_up(&question);
                conversation.subject = Some(question);
                if stands_alone {
                    break;
                }
            }
            if let Some(subject) = &conversation.subject.clone().filter(|_| !own.is_empty()) {
                let best = self.judge(self.retrieve(subject)?.hits).into_iter().next();
                conversation.cited.extend(best.map(|best| best.hit.source.entry.id));
            }
            Ok(())
        };
        // The same models fail again in the draft, where the agent is told.
        if let Err(error) = if asked.conversation.escalated { Ok(()) } else { recall() } {
            tracing::warn!(%error, "cannot read the pasted history");
        }
        conversation
    }
}
