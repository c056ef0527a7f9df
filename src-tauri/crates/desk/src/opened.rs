//! A conversation as the window shows it.

use deskhand_rules::draft::Draft;
use deskhand_rules::redact::{Roster, Shred};
use deskhand_rules::route::Routing;
use deskhand_rules::stationery::{Frame, SavedReply};
use deskhand_store::{Note, Place, Ticket, Turn};
use serde::Serialize;
use ts_rs::TS;

use crate::asked::{Asked, name_in, thread_of};
use crate::{Desk, Error, Result, Style, now};

/// Masking and laying out more than this would hold up the opening of a ticket.
const MOST_TURNS: usize = 30;
const MOST_BYTES: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    Customer,
    Agent,
    /// A reply that was written and never approved.
    Unsent,
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Shown<T = Vec<Shred>> {
    pub speaker: Speaker,
    pub text: T,
    /// Unix seconds. The history in a pasted thread has none.
    pub at: Option<i64>,
}

/// The texts that the composer can start from. None is the agent's own work, so a new draft may replace it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Offers {
    pub draft: String,
    /// A reply that asks the customer what they mean.
    pub question: Option<String>,
    pub greeting: String,
    pub signature: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Opened {
    /// The conversation's latest, without its message, which `turns` has with masks.
    pub ticket: Ticket,
    pub name: Option<String>,
    pub turns: Vec<Shown>,
    /// Turns, or the ends of long ones, are left out.
    pub is_cut: bool,
    pub standing: Option<Routing>,
    pub on_hold: bool,
    /// An entry that the draft or the approved reply cites has changed or gone since.
    pub is_stale: bool,
    /// No model runs until it is handed back.
    pub is_with_person: bool,
    pub snoozed_until: Option<i64>,
    /// How the draft was written, with the voice filled in.
    pub style: Style,
    pub offers: Offers,
    pub saved: Vec<SavedReply>,
}

fn are_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| text.chars().filter(|c| !c.is_whitespace()));
    one.eq(other)
}

impl Offers {
    /// Is there nothing in the reply but the greeting and the signature?
    pub(crate) fn is_blank(&self, reply: &str) -> bool {
        are_alike(reply, "") || are_alike(reply, &format!("{}{}", self.greeting, self.signature))
    }

    pub(crate) fn is_draft(&self, reply: &str) -> bool {
        are_alike(reply, &self.draft)
    }

    pub(crate) fn include(&self, reply: &str) -> bool {
        self.is_blank(reply) || self.question.iter().chain([&self.draft]).any(|text| are_alike(reply, text))
    }
}

fn shown(turns: &[Turn], notes: &[Note]) -> Vec<Shown<String>> {
    let mut all = Vec::new();
    for (n, Turn { ticket, .. }) in turns.iter().enumerate() {
        let thread = thread_of(ticket);
        let latest = thread.turns.len() - 1;
        all.extend(thread.turns.into_iter().enumerate().map(|(n, said)| Shown {
            speaker: if said.by_agent { Speaker::Agent } else { Speaker::Customer },
            text: said.text,
            at: (n == latest).then_some(ticket.received_at),
        }));
        let mut since: Vec<Shown<String>> = notes
            .iter()
            .filter(|note| note.ticket == ticket.id)
            .map(|note| Shown { speaker: Speaker::Note, text: note.text.clone(), at: Some(note.written_at) })
            .collect();
        // The latest ticket's reply is in the composer.
        since.extend(ticket.reply.clone().filter(|_| n + 1 < turns.len()).map(|text| Shown {
            speaker: if ticket.approved_at.is_some() { Speaker::Agent } else { Speaker::Unsent },
            text,
            at: ticket.done_at().or(Some(ticket.received_at)),
        }));
        since.sort_by_key(|it| it.at);
        all.extend(since);
    }
    all
}

fn without_last_detail(text: &str) -> &str {
    let whole_words = text.rsplit_once(char::is_whitespace).map_or(text, |(start, _)| start);
    whole_words.trim_end_matches(|c: char| !c.is_alphabetic())
}

impl Desk {
    pub(crate) fn offers(&self, asked: &Asked) -> Offers {
        let first_name = asked.first_name().filter(|_| !asked.conversation.name_used);
        let frame = self.settings.values.replies.frame(first_name.as_deref());
        let decision = asked.ticket.decision.as_ref();
        let question = decision.and_then(|it| it.question()).map(|it| Draft::fixed(&frame, it).text);
        let Frame { greeting, signature } = frame;
        Offers {
            draft: decision.map(|it| it.reply.clone()).unwrap_or_default(),
            question,
            greeting,
            signature,
        }
    }

    /// What came from outside is masked. What the agent wrote here is not.
    fn masked(&self, conversation: &str, turns: &[Shown<String>], most_bytes: usize) -> Result<Vec<Shown>> {
        let mask = |Shown { speaker, text, at }: &Shown<String>, roster: &mut Roster| {
            let text = text.trim();
            let start = &text[..text.floor_char_boundary(most_bytes)];
            // The cut may have gone through a number, which would then not be recognised.
            let kept =
                if start.len() < text.len() { &format!("{}…", without_last_detail(start)) } else { text };
            let is_own = *speaker != Speaker::Customer && at.is_some();
            let text = if is_own { vec![Shred::Text(kept.to_owned())] } else { self.shred(kept, roster)? };
            Ok(Shown { speaker: *speaker, text, at: *at })
        };
        self.with_roster(conversation, |roster| turns.iter().map(|turn| mask(turn, roster)).collect())
    }

    /// Every turn, uncut.
    pub fn whole_thread(&self, conversation: &str) -> Result<Vec<Shown>> {
        self.masked(
            conversation,
            &shown(&self.store.turns(conversation)?, &self.store.notes(conversation)?),
            usize::MAX,
        )
    }

    pub fn opened(&self, conversation: &str) -> Result<Opened> {
        let gone = || Error::gone("this conversation is no longer in the store");
        let Place { latest, snoozed_until, .. } = self.store.place(conversation)?.ok_or_else(gone)?;
        let mut asked = self.asked(latest)?;
        asked.ticket.customer.message.clear();
        let voice = self.voice(&asked.style);
        let turns = self.store.turns(conversation)?;
        let all = shown(&turns, &self.store.notes(conversation)?);
        Ok(Opened {
            turns: self.masked(conversation, &all[all.len().saturating_sub(MOST_TURNS)..], MOST_BYTES)?,
            is_cut: all.len() > MOST_TURNS || all.iter().any(|turn| turn.text.trim().len() > MOST_BYTES),
            standing: asked.standing(),
            is_stale: asked.is_stale,
            on_hold: asked.conversation.on_hold,
            is_with_person: asked.conversation.escalated,
            snoozed_until: Some(snoozed_until).filter(|until| *until > now()),
            offers: self.offers(&asked),
            saved: self.settings.values.replies.saved_for(asked.first_name().as_deref()),
            style: Style { voice: Some(voice), ..asked.style },
            name: name_in(turns.iter()),
            ticket: asked.ticket,
        })
    }
}
