//! What the FAQ does not answer, and the entries that would.

use deskhand_rules::check::Mark;
use deskhand_rules::entry::Entry;
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::{likeness, read, regex, words};
use deskhand_store::Gap;
use serde::Serialize;
use ts_rs::TS;

use crate::asked::Asked;
use crate::{Desk, Error, Result};

/// How many of the latest unanswered questions are grouped.
const MOST_GAPS: u32 = 2000;
const SHOWN_QUESTIONS: usize = 8;

/// Unanswered questions on one subject.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Cluster {
    /// Some of them, the most typical first.
    pub questions: Vec<Redacted>,
    /// All of their tickets, in the same order.
    pub tickets: Vec<i64>,
}

/// An entry for an agent to review. Nothing is stored until they save it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Proposal {
    pub entry: Entry,
    /// The ticket whose reply the answer is made from.
    pub answered_in: Option<i64>,
    /// The tickets that it could answer, each with its question.
    pub questions: Vec<(i64, Redacted)>,
}

impl Desk {
    /// The most often asked first.
    pub fn gaps(&self) -> Result<Vec<Cluster>> {
        self.freshen()?;
        let read = || self.store.gaps(&self.recipe(), MOST_GAPS);
        let new = read()?.into_iter().filter(|gap| gap.vector.is_empty());
        self.index_questions(new.map(|gap| (gap.ticket, gap.question)).collect())?;
        let mut gaps = read()?;
        gaps.retain(|gap| !gap.vector.is_empty());
        self.close_answered(&mut gaps)?;
        let cluster = |members: Vec<usize>| {
            let mut questions = Vec::new();
            for question in members.iter().map(|&n| read::query(&gaps[n].question)) {
                if questions.len() < SHOWN_QUESTIONS && !questions.contains(&question) {
                    questions.push(question);
                }
            }
            Cluster { questions, tickets: members.iter().map(|&n| gaps[n].ticket).collect() }
        };
        Ok(likeness::groups(&Vec::from_iter(gaps.iter().map(|gap| &gap.vector[..])))
            .into_iter()
            .map(cluster)
            .collect())
    }

    /// Closes the gaps that an entry has come to ask since.
    fn close_answered(&self, gaps: &mut Vec<Gap>) -> Result<()> {
        let titles =
            self.store.titles_since(gaps.iter().map(|gap| gap.checked_up_to).min().unwrap_or(i64::MAX))?;
        let Some((latest, _)) = titles.last() else { return Ok(()) };
        let questions = Vec::from_iter(gaps.iter().map(|gap| &gap.vector[..]));
        let mut found =
            likeness::asked_again(&questions, &Vec::from_iter(titles.iter().map(|(_, it)| &it[..])))
                .into_iter();
        let closed = gaps
            .extract_if(.., |gap| found.next().flatten().is_some_and(|n| titles[n].0 > gap.checked_up_to));
        self.store.dismiss_gaps(&Vec::from_iter(closed.map(|gap| gap.ticket)))?;
        Ok(self.store.mark_gaps_checked(*latest)?)
    }

    pub fn dismiss_gap(&self, tickets: &[i64]) -> Result<()> {
        Ok(self.store.dismiss_gaps(tickets)?)
    }

    /// An entry that asks the first ticket's question, and answers as an agent has answered any of them.
    pub fn propose(&self, tickets: &[i64]) -> Result<Proposal> {
        let first = *tickets.first().ok_or_else(|| Error::refused("there is no question"))?;
        let question =
            self.store.question_of(first)?.map_or_else(|| self.question_in(&self.asked(first)?), Ok)?;
        let mut entry =
            Entry { question: read::gist(&read::query(&question)).as_str().to_owned(), ..Entry::default() };
        let mut questions = Vec::new();
        for &id in tickets {
            questions.extend(self.store.question_of(id)?.map(|question| (id, question)));
        }
        for &id in tickets {
            let asked = self.asked(id)?;
            // Of a cluster, only what has gone out counts.
            let reply = asked
                .ticket
                .reply
                .as_deref()
                .filter(|_| tickets.len() == 1 || asked.ticket.approved_at.is_some());
            if let Some(reply) = reply.filter(|reply| !self.offers(&asked).include(reply)) {
                entry.answer = self.substance(&asked, reply)?;
            }
            if !entry.answer.is_empty() {
                return Ok(Proposal { entry, questions, answered_in: Some(id) });
            }
        }
        Ok(Proposal { entry, questions, answered_in: None })
    }

    /// A reply without its courtesies, and with personal data masked.
    fn substance(&self, asked: &Asked, reply: &str) -> Result<String> {
        let mut text = reply.to_owned();
        for courtesy in
            self.review(asked.ticket.id, reply)?.sentences.iter().filter(|it| it.mark == Mark::Courtesy)
        {
            text = text.replacen(&courtesy.text, "", 1);
        }
        let lines: Vec<String> = text.trim().lines().map(words::collapse_spaces).collect();
        let text = regex!(r"\n{3,}").replace_all(&lines.join("\n"), "\n\n").into_owned();
        let redaction = self.redact_among(&text, &mut self.store.roster(&asked.ticket.conversation)?)?;
        Ok(redaction.text.as_str().to_owned())
    }
}
