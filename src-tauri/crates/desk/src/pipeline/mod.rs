//! A customer's message in, a decision out.

mod find;
mod trace;
mod write;

use deskhand_inference::Drafter;
use deskhand_rules::check::{self, Checked, Sources};
use deskhand_rules::conversation::{Conversation, Heard, YesOrNo};
use deskhand_rules::decision::{Candidate, Decision, Lane, Step};
use deskhand_rules::draft::{Draft, Style, Voice};
use deskhand_rules::evaluation::Weighed;
use deskhand_rules::judge::Embedder;
use deskhand_rules::read::{self, Reading};
use deskhand_rules::redact::Roster;
use deskhand_rules::route::{self, Facts, Routing};
use deskhand_rules::stationery::Frame;
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::triage::{self, Effect, Rulebook, Triage};
use deskhand_rules::{courtesy, words};
use deskhand_store::{Message, Unseen};
use find::Question;
use trace::Recorder;
pub use trace::{Event, Watch};
use write::Material;

use crate::logging::{Remark, remark};
use crate::search::within_limit;
use crate::{Desk, Error, Result};

/// What the window knows of a conversation, beside its latest message.
#[derive(Default)]
pub(crate) struct Aside {
    /// The customer's earlier words in a pasted thread, which no hard rule has seen yet.
    pub unscreened: String,
    pub is_unclear_thread: bool,
    pub skips_earlier: bool,
    /// The key under which the store has the roster. With none, the conversation carries it.
    pub stored_as: Option<String>,
    pub unseen: Unseen,
}

/// A decision, and what it rests on.
pub(crate) struct Outcome {
    pub decision: Decision,
    /// The conversation once the draft is sent.
    pub after: Conversation,
    pub facts: Facts,
    pub parts: Vec<Weighed>,
    pub message: Option<Redacted>,
    /// A question of the message that the FAQ does not answer.
    pub gap: Option<Redacted>,
}

/// One message on its way through the steps, and what they have found so far.
struct Run<'a> {
    desk: &'a Desk,
    customer: &'a Message,
    conversation: &'a Conversation,
    aside: &'a Aside,
    style: &'a Style,
    drafter: &'a dyn Drafter,
    frame: Frame,
    trace: Recorder<'a>,
    facts: Facts,
    heard: Heard,
    /// The customer's answer to a restatement.
    verdict: Option<YesOrNo>,
    roster: Roster,
    redacted: Option<Redacted>,
    least_answered: Option<Redacted>,
    parts: Vec<Weighed>,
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
        style: &Style,
        watch: &mut dyn Watch,
    ) -> Result<Decision> {
        let outcome = self.deliberate(customer, conversation, &Aside::default(), style, watch)?;
        *conversation = outcome.after;
        Ok(outcome.decision)
    }

    pub(crate) fn deliberate(
        &self,
        customer: &Message,
        conversation: &Conversation,
        aside: &Aside,
        style: &Style,
        watch: &mut dyn Watch,
    ) -> Result<Outcome> {
        within_limit(&customer.message)?;
        let _turn = self.turn.lock();
        let first_name =
            customer.name.as_deref().filter(|_| !conversation.name_used).and_then(courtesy::first_name);
        let mut run = Run {
            desk: self,
            customer,
            conversation,
            aside,
            style,
            drafter: self.drafter_for(style)?,
            frame: self.settings.values.replies.frame(first_name.as_deref()),
            trace: Recorder::new(watch),
            facts: Facts::default(),
            heard: Heard::default(),
            verdict: None,
            roster: conversation.roster.clone(),
            redacted: None,
            least_answered: None,
            parts: Vec::new(),
            candidates: Vec::new(),
            restatement: None,
        };
        let checked = if conversation.escalated { run.acknowledge() } else { run.steps_with_one_retry() };
        run.trace.go_on()?;
        Ok(run.conclude(&checked))
    }

    pub(crate) fn voice(&self, style: &Style) -> Voice {
        style.voice.filter(|_| !self.settings.locks_voice).unwrap_or(self.settings.values.drafting.voice)
    }

    pub(crate) fn drafter_for(&self, style: &Style) -> Result<&dyn Drafter> {
        let missing = "no larger model is set; name one as larger_model under [drafting] in settings.toml";
        if style.voice.is_some_and(|voice| voice != self.voice(style)) {
            Err(Error::refused("your team's policy locks the voice"))
        } else if style.larger {
            self.larger.as_deref().ok_or_else(|| Error::refused(missing))
        } else {
            Ok(&*self.drafter)
        }
    }

    pub(crate) fn triage_examples(&self) -> Result<&[Vec<f32>]> {
        if let Some(vectors) = self.triage_examples.get() {
            return Ok(vectors);
        }
        self.encoders.preload(&Rulebook::built_in_examples())?;
        let vectors =
            self.settings.rulebook.examples().iter().map(|text| self.vector(text)).collect::<Result<_>>()?;
        Ok(self.triage_examples.get_or_init(|| vectors))
    }
}

impl Run<'_> {
    /// Steps 1 to 7.
    fn steps(&mut self) -> Result<Checked> {
        let reading = self.read();
        let redacted = self.redact(&reading)?;
        self.triage(&reading, &redacted)?;
        let query = self.understand(&redacted);
        if let Some(kind) = self.facts.triage.small_talk {
            return Ok(self.fixed_reply(courtesy::small_talk(kind)));
        }
        let found = self.retrieve(&query)?;
        let questions = self.judge(&query, found)?;
        if route::is_declined(&self.facts, &self.desk.settings.values.thresholds) {
            return Ok(self.fixed_reply(courtesy::DECLINE));
        }
        let Some(material) = self.gather(&query, &questions)? else { return Ok(Checked::default()) };
        let draft = self.draft(self.drafter, &material, &questions)?;
        let checked = self.check(draft, &questions)?;
        Ok(self.redraft_if_uncertain(&material, &questions).unwrap_or(checked))
    }

    fn steps_with_one_retry(&mut self) -> Checked {
        let outcome = self.steps().or_else(|error| {
            self.trace.go_on()?;
            remark!("trying once more: {}", error).warn();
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
            triage: Triage::by_phrase(&self.desk.settings.rulebook, &reading.new_text),
            was_cut: reading.was_cut,
            is_unclear_thread: self.aside.is_unclear_thread,
            skips_earlier: self.aside.skips_earlier,
            spoken_words: if self.customer.spoken { words::count(&reading.new_text) } else { 0 },
            ..Facts::default()
        };
        self.facts.triage.add_hard_rules(&self.desk.settings.rulebook, &self.aside.unscreened);
        self.waive_rules();
        let (read, all) = (words::count(&reading.focus), words::count(&self.customer.message));
        self.trace.done(Step::Read, remark!("{} of {} words", read, all));
        reading
    }

    fn redact(&mut self, reading: &Reading) -> Result<Redacted> {
        self.trace.go_on()?;
        let (desk, customer) = (self.desk, self.customer);
        let redact = |roster: &mut Roster| {
            desk.enrol(customer, roster)?;
            desk.redact_among(&reading.focus, roster)
        };
        let redaction = match &self.aside.stored_as {
            Some(key) => desk.with_roster(key, redact)?,
            None => redact(&mut self.roster)?,
        };
        self.trace.done(Step::Redact, remark!("{} masked", redaction.spans.len()));
        Ok(self.redacted.insert(redaction.text).clone())
    }

    fn triage(&mut self, reading: &Reading, redacted: &Redacted) -> Result<()> {
        let (text, examples) = (redacted.without_placeholders(), self.desk.triage_examples()?);
        for clause in triage::clauses(&text) {
            let vector = self.desk.vector(&clause)?;
            self.facts.triage.add_meaning(&self.desk.settings.rulebook, examples, &clause, &vector);
        }
        self.waive_rules();
        let triage = &mut self.facts.triage;
        // "Thanks, Sam" is small talk only without the name, and the tagger may take "Hiya" for one.
        triage.small_talk = [text.as_str(), &reading.focus]
            .into_iter()
            .find_map(triage::small_talk)
            .filter(|_| !reading.was_cut);
        let intent = if triage.small_talk.is_some() { "small talk" } else { "question" };
        let rules = triage.matched.iter().map(|rule| remark!("{}", **rule));
        self.trace.done(Step::Triage, Remark::joined([remark!("{}", intent)].into_iter().chain(rules), ", "));
        self.trace.scores(&triage.scores);
        Ok(())
    }

    fn waive_rules(&mut self) {
        self.facts
            .triage
            .matched
            .retain(|rule| rule.effect != Effect::Escalate || !self.conversation.rules_waived);
    }

    /// The larger model's draft, if the settings ask for one. Should it fail, the first draft stands.
    fn redraft_if_uncertain(&mut self, material: &Material, questions: &[Question]) -> Option<Checked> {
        let is_wanted = self.desk.settings.values.drafting.redraft_uncertain && !self.style.larger;
        let is_uncertain = matches!(self.route().lane, Lane::Confirm | Lane::Hold);
        let larger = self.desk.larger.as_deref().filter(|_| is_wanted && is_uncertain)?;
        let first = (self.facts.clone(), self.restatement.clone());
        let redrafted =
            self.draft(larger, material, questions).and_then(|draft| self.check(draft, questions));
        redrafted
            .inspect_err(|error| {
                (self.facts, self.restatement) = first;
                self.facts.redraft_failed = Some(error.message.clone());
            })
            .ok()
    }

    /// Sources that hold only the greeting and the signature.
    fn stationery(&self) -> Sources {
        let mut sources = Sources::default();
        sources.add_frame(&self.frame);
        sources
    }

    fn fixed_reply(&self, line: &str) -> Checked {
        check::check_draft(Draft::fixed(&self.frame, line), &self.stationery(), self.desk)
    }

    fn acknowledge(&self) -> Checked {
        if self.conversation.acknowledged {
            Checked::default()
        } else {
            self.fixed_reply(courtesy::ACKNOWLEDGEMENT)
        }
    }

    fn route(&self) -> Routing {
        route::route(&self.facts, self.conversation, &self.desk.settings.values.thresholds)
    }

    /// Step 8, and the conversation as it stands once the draft is sent.
    fn conclude(mut self, checked: &Checked) -> Outcome {
        let (routing, draft) = (self.route(), checked.draft());
        self.trace.done(Step::Route, remark!("{}", routing.lane));
        self.trace.scores(&self.desk.settings.values.thresholds);
        let is_gap = routing.reasons.iter().any(|reason| reason.code == route::NO_ANSWER);
        let handoff = (routing.lane == Lane::Escalate)
            .then(|| route::handoff(&routing.reasons, self.redacted.as_ref()));
        let (steps, timings_ms) = self.trace.finish();
        let decision = Decision {
            lane: routing.lane,
            priority: routing.priority,
            confidence: self.facts.confidence(),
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
        let heard = Heard {
            hard_rule: self.facts.triage.has(Effect::Escalate),
            was_asked: self.facts.was_just_asked,
            ..self.heard
        };
        let after = self.conversation.after(heard, &decision, self.customer.name.as_deref());
        let after = Conversation { roster: self.roster, ..after };
        let gap = self.least_answered.filter(|_| route::shows_gap(&decision));
        Outcome { gap, decision, after, facts: self.facts, parts: self.parts, message: self.redacted }
    }
}
