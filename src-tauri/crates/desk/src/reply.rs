//! What goes out: a reply that is saved, checked, approved and cited, and the note for a hand-off.

use std::collections::BTreeSet;

use deskhand_formats::rich_text;
use deskhand_rules::check::{self, Approved, Mark, Records, Reviewed, Sources};
use deskhand_rules::cite::{Cited, cite};
use deskhand_rules::decision::{Decision, Lane};
use deskhand_rules::entry::Entry;
use deskhand_rules::{read, route};
use deskhand_store::{Deed, Outcome, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::asked::{Asked, thread_of};
use crate::search::within_limit;
use crate::{Desk, Error, Result, now};

/// How many of the customer's latest messages a hand-off note holds.
const HANDED_OFF: usize = 5;
/// A longer reply would take the check too long to follow the typing.
const MOST_REPLY_BYTES: usize = 50_000;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Proofread {
    pub sentences: Vec<Reviewed>,
    /// The citations that are added when the reply goes out.
    pub footer: String,
}

/// All that any way out takes: a reply that has been through the outbound pass, or a redacted hand-off note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outgoing(String);

impl Outgoing {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn html(&self) -> String {
        rich_text(&self.0)
    }
}

/// The store, as seen from one conversation.
struct Elsewhere<'a>(&'a Store, &'a str);

impl Records for Elsewhere<'_> {
    type Error = deskhand_store::Error;

    fn of_others(&self, prints: &[&str]) -> deskhand_store::Result<Vec<String>> {
        self.0.of_others(self.1, prints)
    }

    fn is_in_public_faq(&self, text: &str) -> deskhand_store::Result<bool> {
        self.0.publishes(text)
    }
}

/// What a ticket's reply is held against.
struct Against {
    public: Vec<Entry>,
    sources: Sources,
}

/// A sentence that the agent took over from the draft is not their own statement.
fn mark_drafted(sentence: &mut Reviewed, decision: &Decision) {
    let Some(drafted) = decision.sentences.iter().find(|drafted| drafted.text == sentence.text) else {
        return;
    };
    if sentence.hedges && !sentence.blocks {
        (sentence.mark, sentence.problem) =
            (Mark::Unsupported, Some("This doubts its own answer.".to_owned()));
    } else if sentence.mark == Mark::Own {
        let was_courtesy = drafted.source.is_none() && drafted.problem.is_none();
        sentence.mark = if was_courtesy { Mark::Courtesy } else { Mark::Unsupported };
        sentence.problem = drafted.problem.clone().or(sentence.problem.take()).filter(|_| !was_courtesy);
    }
}

impl Desk {
    pub fn save_edit(&self, id: i64, reply: &str) -> Result<()> {
        Ok(self.store.save_edit(id, within_limit(reply)?)?)
    }

    /// Checks a text against the ticket's sources, as the FAQ has them now or had them when it was approved.
    pub fn review(&self, id: i64, reply: &str) -> Result<Proofread> {
        let asked = self.asked(id)?;
        let (sentences, Cited { footer, .. }) =
            self.proofread(&asked, reply, &self.against(&asked, reply, asked.ticket.approved_at.is_some())?)?;
        Ok(Proofread { sentences, footer })
    }

    /// Records the reply as approved, unless it holds something that may never go out, and returns it
    /// with its citations. A ticket that is already approved gives the same reply again.
    pub fn approve(&self, id: i64, reply: &str) -> Result<Outgoing> {
        self.latest(id)?;
        self.sync(&mut |_, _| {})?;
        let (moment, asked) = (self.store.moment(now())?, self.asked(id)?);
        let reply = asked.ticket.approved_at.and(asked.ticket.reply.as_deref()).unwrap_or(reply);
        let (offers, is_first) = (self.offers(&asked), asked.ticket.approved_at.is_none());
        if offers.is_blank(reply) {
            return Err(Error::refused("the reply is empty"));
        } else if is_first && asked.is_stale && offers.is_draft(reply) {
            return Err(Error::refused(
                "the FAQ has changed since this was drafted; use a new draft, or edit this one",
            ));
        }
        let against = self.against(&asked, reply, false)?;
        let (sentences, cited) = self.proofread(&asked, reply, &against)?;
        let approved = Approved::new(reply, &against.sources).map_err(Error::refused)?;
        let decision = asked.ticket.decision.as_ref().filter(|decision| !decision.reply.is_empty());
        if is_first {
            let sources =
                BTreeSet::from_iter(sentences.iter().filter_map(|sentence| sentence.source.as_deref()));
            let sources = Vec::from_iter(sources);
            self.store.log(&deeds(&asked, &sentences), &[id], moment.now)?;
            self.store.approve(
                id,
                &approved,
                decision.map(|it| outcome(it, reply, &sentences)),
                &sources,
                moment,
            )?;
            self.learn_from(&asked, &sources);
        }
        Ok(Outgoing(cited.text()))
    }

    /// The hand-off note, for whoever takes the conversation over.
    pub fn export_handoff(&self, id: i64) -> Result<Outgoing> {
        let note = self.handoff(id)?;
        self.log(Deed::ExportedHandoff, &[id])?;
        Ok(Outgoing(note))
    }

    /// Why a conversation needs a person, and the customer's latest words with personal data masked.
    pub fn handoff(&self, id: i64) -> Result<String> {
        let asked = self.asked(id)?;
        let turns = self.store.turns(&asked.ticket.conversation)?;
        let mut reasons = asked.standing().map(|routing| routing.reasons).unwrap_or_default();
        // A follow-up says only that the conversation is escalated, and an earlier ticket says why.
        let earlier = turns
            .iter()
            .filter_map(|turn| turn.ticket.decision.as_ref())
            .rfind(|it| it.handoff.is_some() && !it.has_reason(route::ESCALATED));
        if let Some(cause) =
            earlier.filter(|_| asked.ticket.decision.iter().any(|it| it.has_reason(route::ESCALATED)))
        {
            reasons.clone_from(&cause.reasons);
        }
        let said = turns.iter().flat_map(|turn| thread_of(&turn.ticket).turns).filter(|said| !said.by_agent);
        let mut texts: Vec<String> =
            said.rev().take(HANDED_OFF).map(|said| read::read(&said.text).focus).collect();
        texts.reverse();
        texts.dedup();
        let redaction = self.with_roster(&asked.ticket.conversation, |roster| {
            self.redact_among(&texts.join("\n\n"), roster)
        })?;
        Ok(route::handoff(&reasons, Some(&redaction.text)))
    }

    fn proofread(&self, asked: &Asked, reply: &str, against: &Against) -> Result<(Vec<Reviewed>, Cited)> {
        let mut sentences = check::review(reply, &against.sources, self).sentences;
        if let Some(decision) = &asked.ticket.decision {
            sentences.iter_mut().for_each(|sentence| mark_drafted(sentence, decision));
        }
        let cited = cite(reply, &sentences, &against.public, self.settings.values.replies.citations);
        Ok((sentences, cited))
    }

    /// The draft's sources, the agent's own, the other candidates, and every internal entry and note,
    /// since an agent may know them all. Of two entries with the same sentence, the earlier is cited.
    fn against(&self, asked: &Asked, reply: &str, as_approved: bool) -> Result<Against> {
        if reply.len() > MOST_REPLY_BYTES {
            return Err(Error::refused("the reply is over the limit of 50 kB"));
        }
        let decision = || asked.ticket.decision.iter();
        let candidates = decision().flat_map(|it| &it.candidates).map(|candidate| &candidate.entry);
        let key = &asked.ticket.conversation;
        let superseded = if as_approved { Vec::new() } else { self.store.superseded(key)? };
        let cited = decision().flat_map(|it| &it.citations).chain(&asked.ticket.inserted);
        let mut public = Vec::<Entry>::new();
        for id in cited.chain(candidates).chain(superseded.iter().map(|past| &past.id)) {
            if public.iter().all(|known| known.id != *id) {
                let past = if as_approved { self.store.as_approved(asked.ticket.id, id)? } else { None };
                public.extend(
                    past.or(self.store.entry(id)?.map(|source| source.entry)).filter(|entry| !entry.internal),
                );
            }
        }
        let mut sources = Sources::default();
        public.iter().chain(&self.store.internal_entries()?).for_each(|entry| sources.add(entry));
        superseded.iter().for_each(|past| sources.add_superseded(past));
        for name in [asked.first_name(), None] {
            sources.add_frame(&self.settings.values.replies.frame(name.as_deref()));
        }
        self.settings.values.replies.saved.iter().for_each(|saved| sources.add_published(&saved.text));
        // A reply that has gone out may well be repeated in a later note.
        if asked.ticket.approved_at.is_none() {
            self.store.all_notes(key)?.iter().for_each(|(note, is_own)| sources.add_note(note, *is_own));
        }
        sources.look_up(
            reply,
            &self.store.roster(key)?,
            &self.settings.house,
            &Elsewhere(&self.store, key),
        )?;
        Ok(Against { public, sources })
    }
}

/// An approval, and what it overrides.
fn deeds(asked: &Asked, sentences: &[Reviewed]) -> Vec<Deed> {
    let lane = asked.standing().map(|it| it.lane).filter(|lane| !matches!(lane, Lane::Ready | Lane::Decline));
    let marked =
        sentences.iter().filter(|it| matches!(it.mark, Mark::Unsupported | Mark::Contradicts)).count();
    let overridden = [lane.map(Deed::OverrodeLane), (marked > 0).then_some(Deed::OverrodeCheck(marked))];
    overridden.into_iter().flatten().chain([Deed::Approved]).collect()
}

fn outcome(decision: &Decision, reply: &str, sentences: &[Reviewed]) -> Outcome {
    let mut bases = sentences.iter().filter_map(|sentence| sentence.basis.as_ref());
    if reply.trim() == decision.reply {
        Outcome::Unchanged
    } else if decision.question().is_some_and(|question| reply.contains(question)) {
        Outcome::Asked
    } else if decision.citations.is_empty() || bases.any(|basis| decision.citations.contains(&basis.source)) {
        Outcome::Edited
    } else {
        Outcome::Dropped
    }
}
