//! A customer's message in, a decision out.

mod answer;
mod trace;

use answer::Question;
use deskhand_rules::check::{self, Checked, Sources};
use deskhand_rules::conversation::Conversation;
use deskhand_rules::courtesy;
use deskhand_rules::decision::{Candidate, Decision, Lane, Step};
use deskhand_rules::draft::Draft;
use deskhand_rules::read::{self, Reading};
use deskhand_rules::route::{self, Facts, Routing};
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::triage::{self, Effect, Triage};
use deskhand_rules::{judge, redact, words};
use deskhand_store::Message;
pub use trace::Event;
use trace::Trace;

use crate::search::within_limit;
use crate::{Desk, Result};

/// One message on its way through the steps, and what they have found so far.
struct Run<'a> {
    desk: &'a Desk,
    customer: &'a Message,
    conversation: &'a Conversation,
    /// The name to greet the customer by, unless it has been used.
    first_name: Option<String>,
    trace: Trace<'a>,
    facts: Facts,
    redacted: Option<Redacted>,
    candidates: Vec<Candidate>,
    restatement: Option<String>,
}

impl Desk {
    /// Decides on one message, and updates the conversation as if the draft were sent. Nothing is
    /// stored. A model or a store that fails gives the lane `fault`, not an error.
    pub fn decide(
        &self,
        customer: &Message,
        conversation: &mut Conversation,
        watch: &mut dyn FnMut(Event),
    ) -> Result<Decision> {
        within_limit(&customer.message)?;
        let mut run = Run {
            desk: self,
            customer,
            conversation,
            first_name: customer
                .name
                .as_deref()
                .filter(|_| !conversation.name_used)
                .and_then(courtesy::first_name),
            trace: Trace::new(watch),
            facts: Facts::default(),
            redacted: None,
            candidates: Vec::new(),
            restatement: None,
        };
        let checked = if conversation.escalated { run.acknowledge() } else { run.steps_with_one_retry() };
        let (decision, after) = run.conclude(&checked);
        *conversation = after;
        Ok(decision)
    }

    pub(crate) fn triage_examples(&self) -> Result<&[Vec<f32>]> {
        if let Some(vectors) = self.triage_examples.get() {
            return Ok(vectors);
        }
        let vectors = self.encoders.embed(&triage::examples())?;
        Ok(self.triage_examples.get_or_init(|| vectors))
    }
}

impl Run<'_> {
    /// Steps 1 to 7.
    fn steps(&mut self) -> Result<Checked> {
        let reading = self.read();
        let redacted = self.redact(&reading)?;
        self.triage(&redacted)?;
        if let Some(kind) = self.facts.triage.small_talk {
            return Ok(self.fixed_reply(courtesy::small_talk(kind)));
        }
        let query = read::query(&redacted);
        let found = self.retrieve(&query)?;
        let questions = self.judge(found);
        if route::is_declined(&self.facts, &self.desk.thresholds) {
            return Ok(self.fixed_reply(courtesy::DECLINE));
        }
        let draft = self.draft(&query, &questions)?;
        self.check(draft, &questions)
    }

    fn steps_with_one_retry(&mut self) -> Checked {
        let outcome = self.steps().or_else(|error| {
            tracing::warn!(%error, "trying once more");
            self.trace.restart();
            self.steps()
        });
        outcome.unwrap_or_else(|error| {
            self.facts.fault = Some(error.message);
            self.fixed_reply(courtesy::HOLDING)
        })
    }

    /// The phrase rules run here, before any model can fail.
    fn read(&mut self) -> Reading {
        let reading = read::read(&self.customer.message);
        self.facts = Facts {
            triage: Triage::by_phrase(&reading.new_text),
            was_cut: reading.was_cut,
            spoken_words: if self.customer.spoken { words::count(&reading.new_text) } else { 0 },
            ..Facts::default()
        };
        let (read, all) = (words::count(&reading.focus), words::count(&self.customer.message));
        self.trace.done(Step::Read, format!("{read} of {all} words"));
        reading
    }

    fn redact(&mut self, reading: &Reading) -> Result<Redacted> {
        let redaction = redact::redact(&reading.focus, self.customer.name.as_deref(), self.desk)?;
        self.trace.done(Step::Redact, format!("{} masked", redaction.spans.len()));
        Ok(self.redacted.insert(redaction.text).clone())
    }

    fn triage(&mut self, redacted: &Redacted) -> Result<()> {
        let text = redacted.without_placeholders();
        let (examples, sentences) = (self.desk.triage_examples()?, text.sentences());
        let triage = &mut self.facts.triage;
        triage.small_talk = triage::small_talk(text.as_str()).filter(|_| !self.facts.was_cut);
        for (sentence, vector) in sentences.iter().zip(self.desk.encoders.embed(&sentences)?) {
            triage.add_meaning(sentence, examples.iter().map(|example| judge::dot(example, &vector)));
        }
        let intent = if triage.small_talk.is_some() { "small talk" } else { "question" };
        let found: Vec<&str> =
            std::iter::once(intent).chain(triage.matched.iter().map(|rule| rule.code.as_str())).collect();
        self.trace.done(Step::Triage, found.join(", "));
        Ok(())
    }

    fn check(&mut self, draft: Draft, questions: &[Question]) -> Result<Checked> {
        let mut sources = Sources::default();
        for source in questions.iter().flat_map(|question| &question.judged).map(|judged| &judged.hit.source)
        {
            sources.add_retrieved(
                source,
                self.desk.store.entry(&source.entry.id)?.map(|current| current.version),
            );
        }
        let checked = check::check_draft(draft, &sources);
        self.facts.problems = checked.problems();
        let sentences = &checked.draft().sentences;
        let passed = sentences.iter().filter(|sentence| sentence.problem.is_none()).count();
        self.trace.done(Step::Check, format!("{passed} of {} sentences pass", sentences.len()));
        Ok(checked)
    }

    fn fixed_reply(&self, line: &str) -> Checked {
        check::check_draft(Draft::fixed(self.first_name.as_deref(), line), &Sources::default())
    }

    fn acknowledge(&self) -> Checked {
        if self.conversation.acknowledged {
            Checked::default()
        } else {
            self.fixed_reply(courtesy::ACKNOWLEDGEMENT)
        }
    }

    /// Step 8, and the conversation as it stands once the draft is sent.
    fn conclude(mut self, checked: &Checked) -> (Decision, Conversation) {
        let routing = route::route(&self.facts, self.conversation, &self.desk.thresholds);
        self.trace.done(Step::Route, routing.lane.to_string());
        let (draft, before) = (checked.draft(), self.conversation);
        let after = Conversation {
            escalated: before.escalated || self.facts.triage.has(Effect::Escalate),
            acknowledged: before.escalated,
            name_used: before.name_used || self.first_name.is_some() && !draft.text.is_empty(),
            cited: [before.cited.clone(), draft.citations()].concat(),
            last_question: self
                .redacted
                .as_ref()
                .filter(|_| self.facts.confidence.is_some())
                .map(read::query)
                .or(before.last_question.clone()),
            ..before.clone()
        };
        let is_gap = routing.reasons.iter().any(|reason| reason.code == route::NO_ANSWER);
        let handoff = (routing.lane == Lane::Escalate).then(|| self.handoff(&routing));
        let (steps, timings_ms) = self.trace.finish();
        let decision = Decision {
            lane: routing.lane,
            priority: routing.priority,
            confidence: self.facts.confidence,
            reasons: routing.reasons,
            reply: draft.text.clone(),
            sentences: draft.sentences.clone(),
            citations: draft.citations(),
            restatement: self.restatement,
            clarification: courtesy::clarification(&self.candidates).filter(|_| is_gap),
            handoff,
            candidates: self.candidates,
            steps,
            timings_ms,
        };
        (decision, after)
    }

    fn handoff(&self, routing: &Routing) -> String {
        let mut note: Vec<String> = routing.reasons.iter().map(|reason| reason.detail.clone()).collect();
        note.extend(
            self.redacted.as_ref().map(|redacted| format!("\nThe customer wrote:\n{}", redacted.as_str())),
        );
        note.join("\n")
    }
}
