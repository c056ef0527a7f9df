//! What an agent's choice of a source teaches: an example question, which is also a golden case.

use std::collections::HashSet;
use std::path::Path;

use deskhand_rules::decision::Lane;
use deskhand_rules::evaluation::{Case, Report};
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::{read, route, words};
use deskhand_store::{Deed, Lesson, files};
use serde_json::json;

use crate::asked::Asked;
use crate::logging::remark;
use crate::{Desk, Error, Result};

/// Has the agent had a say in the reply's source?
fn is_judged(Asked { ticket, style, .. }: &Asked) -> bool {
    ticket.accepted
        || style.source.is_some()
        || !ticket.inserted.is_empty()
        || ticket.decision.as_ref().is_some_and(route::doubts_source)
}

impl Desk {
    /// Makes the ticket's question an example for the entry, in place of what it taught before.
    pub fn teach(&self, ticket: i64, entry: &str) -> Result<()> {
        if self.known_entry(entry)?.internal {
            return Err(Error::refused("an internal entry answers no customer"));
        }
        Ok(self.store.learn(ticket, &self.question_in(&self.asked(ticket)?)?, entry)?)
    }

    /// The same for the part of its message that had no answer.
    pub(super) fn learn_gap(&self, ticket: i64, entry: &str) -> Result<()> {
        Ok(self
            .store
            .question_of(ticket)?
            .map_or(Ok(()), |question| self.store.learn(ticket, &question, entry))?)
    }

    pub(super) fn question_in(&self, asked: &Asked) -> Result<Redacted> {
        let mut roster = self.store.roster(&asked.ticket.conversation)?;
        let question = self.query_among(&asked.customer.message, &mut roster)?;
        if words::terms(question.as_str()).is_empty() {
            return Err(Error::refused("the message has no question to learn"));
        }
        Ok(question)
    }

    /// Learns from a reply that the agent stands behind, and that draws on these entries. A ready draft that
    /// goes out as it came teaches nothing. What fails here must not hold up the reply.
    pub(crate) fn learn_from(&self, asked: &Asked, entries: &[&str]) {
        let (ticket, decision) = (&asked.ticket, asked.ticket.decision.as_ref());
        let learned = match entries {
            [] => Ok(()),
            [entry] if is_judged(asked) && decision.is_none_or(route::is_one_question) => {
                self.teach(ticket.id, entry)
            }
            _ => self.store.unlearn(ticket.id, entries).map(drop).map_err(Error::from),
        };
        learned.unwrap_or_else(|error| remark!("nothing was learned: {}", error).warn());
    }

    /// Takes back what an approval has taught, unless someone has reviewed that since.
    pub(crate) fn undo_lesson(&self, asked: &Asked) -> Result<()> {
        let (id, was_taught) = (
            asked.ticket.id,
            asked.ticket.approved_at.is_some() && !asked.ticket.accepted && is_judged(asked),
        );
        if was_taught && self.lessons()?.iter().any(|it| it.ticket == id && !it.is_reviewed) {
            self.unlearn(id)
        } else {
            Ok(())
        }
    }

    /// A report may leave this computer, so it quotes no learned case that has not been reviewed.
    pub(crate) fn withhold_unreviewed(&self, report: &mut Report) -> Result<()> {
        let reviewed = HashSet::<String>::from_iter(
            self.lessons()?.iter().filter(|it| it.is_reviewed).map(|it| Lesson::case_id(it.ticket)),
        );
        for result in
            report.results.iter_mut().filter(|it| Lesson::is_case_id(&it.id) && !reviewed.contains(&it.id))
        {
            result.message = None;
        }
        Ok(())
    }

    /// The newest first.
    pub fn lessons(&self) -> Result<Vec<Lesson>> {
        Ok(self.store.lessons(None)?)
    }

    pub fn unlearn(&self, ticket: i64) -> Result<()> {
        self.store.unlearn(ticket, &[])?.then_some(()).ok_or_else(|| no_lesson(ticket))
    }

    /// Records that someone has read the example, and perhaps mended its `text`, so that it may be exported.
    pub fn review_lesson(&self, ticket: i64, text: Option<&str>) -> Result<()> {
        let lesson =
            self.lessons()?.into_iter().find(|it| it.ticket == ticket).ok_or_else(|| no_lesson(ticket))?;
        let question = match text.filter(|text| *text != lesson.question.as_str()) {
            Some(text) => self.redact(text.trim())?.text.without_placeholders(),
            None => lesson.question,
        };
        if words::terms(question.as_str()).is_empty() {
            return Err(Error::refused("the example is empty"));
        }
        self.log(Deed::ReviewedExample, &[ticket])?;
        Ok(self.store.review_lesson(ticket, &question)?)
    }

    /// Each lesson as a golden case, the oldest first. One whose entry was written from it would prove nothing.
    pub fn learned_cases(&self) -> Result<Vec<Case>> {
        let case = |Lesson { ticket, question, entry, .. }| Case {
            id: Lesson::case_id(ticket),
            message: question.as_str().to_owned(),
            expect: vec![Lane::Ready],
            relevant: vec![entry],
            ..Case::default()
        };
        let is_fair = |it: &Lesson| {
            it.title
                .as_ref()
                .is_some_and(|title| !words::words(title).eq(words::words(read::gist(&it.question).as_str())))
        };
        self.freshen()?;
        let cases: Vec<Case> = self.lessons()?.into_iter().rev().filter(is_fair).map(case).collect();
        let none =
            || Error::refused("nothing has been learned yet; confirm or correct a draft's source first");
        Some(cases).filter(|cases| !cases.is_empty()).ok_or_else(none)
    }

    /// Writes the reviewed lessons as a new JSON Lines file of golden cases, and returns how many.
    pub fn export_cases(&self, path: &Path) -> Result<usize> {
        files::check_new(path)?;
        let line = |it: &Lesson| json!({"id": Lesson::case_id(it.ticket), "message": it.question, "relevant": [it.entry]});
        let lines: Vec<String> =
            self.reviewed_lessons()?.iter().map(|it| format!("{}\n", line(it))).collect();
        if lines.is_empty() {
            return Err(Error::refused("no learned example has been reviewed yet"));
        }
        files::create(path, lines.concat().as_bytes())?;
        Ok(lines.len())
    }
}

fn no_lesson(ticket: i64) -> Error {
    Error::refused(format!("nothing was learned from ticket {ticket}"))
}
