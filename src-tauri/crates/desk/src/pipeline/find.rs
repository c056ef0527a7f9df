//! Steps 4 and 5: from a message to its questions, each with its candidates in order.

use std::collections::BTreeSet;

use deskhand_rules::conversation::{self, YesOrNo};
use deskhand_rules::decision::Step;
use deskhand_rules::evaluation::Weighed;
use deskhand_rules::route::Part;
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::triage::SmallTalk;
use deskhand_rules::{judge, read, words};

use super::{Event, Run};
use crate::Result;
use crate::logging::{Remark, remark};
use crate::search::{Judged, Retrieved};

pub(super) struct Question {
    pub text: Redacted,
    pub judged: Vec<Judged>,
    pub is_confirmed: bool,
}

impl Question {
    pub fn best_public(&self) -> Option<&Judged> {
        self.judged.iter().find(|judged| !judged.hit.source.entry.internal)
    }

    pub fn confidence(&self) -> f32 {
        self.best_public().map_or(0.0, |best| best.score)
    }

    fn leads_to(&self, entries: &[String]) -> bool {
        self.best_public().is_some_and(|best| entries.contains(&best.hit.source.entry.id))
    }
}

pub(super) struct Found {
    questions: Vec<Retrieved>,
    /// How many of the questions, from the first, the customer has said yes to.
    confirmed: usize,
    /// A follow-up read together with the subject before it.
    with_subject: Option<Retrieved>,
}

impl Run<'_> {
    /// Reads a yes or a no against the restatement that waits for one, and returns what to search for.
    pub(super) fn understand(&mut self, message: &Redacted) -> Redacted {
        let (bare, waiting) = (message.without_placeholders(), self.conversation.unconfirmed.as_ref());
        let reply = conversation::yes_or_no(&bare, waiting.map_or("", |it| it.question.as_str()));
        let (Some(YesOrNo { is_yes, rest }), Some(waiting)) = (reply.clone(), waiting) else {
            self.facts.was_just_asked =
                waiting.is_some() && self.facts.triage.small_talk == Some(SmallTalk::Unsure);
            self.facts.answers_agent = reply.is_some_and(|reply| reply.rest.is_none());
            return read::query(message);
        };
        self.facts.triage.small_talk = None;
        self.verdict = reply;
        match rest.map(|rest| read::query(&rest)) {
            Some(rest) if is_yes => waiting.question.followed_by(&rest),
            rest => rest.unwrap_or(waiting.question.clone()),
        }
    }

    pub(super) fn retrieve(&mut self, query: &Redacted) -> Result<Found> {
        self.trace.go_on()?;
        self.desk.freshen()?;
        let retrieve = |question: &Redacted| self.desk.retrieve(question, &self.aside.unseen);
        let (mut asked, mut confirmed) = (read::questions(query), 0);
        if let (Some(YesOrNo { is_yes: true, rest }), Some(waiting)) =
            (&self.verdict, &self.conversation.unconfirmed)
        {
            asked = read::questions(&waiting.question);
            confirmed = asked.len();
            asked.extend(rest.iter().flat_map(read::questions));
        }
        let leans = self.verdict.is_none() && !self.facts.answers_agent && conversation::is_follow_up(query);
        let subject = self.conversation.subject.as_ref().filter(|_| leans && asked.len() == 1);
        let found = Found {
            questions: asked.iter().map(retrieve).collect::<Result<_>>()?,
            confirmed,
            with_subject: subject.map(|subject| retrieve(&subject.followed_by(query))).transpose()?,
        };
        let count: usize = found.questions.iter().map(|found| found.hits.len()).sum();
        self.facts.faq_is_empty = count == 0 && self.desk.store.entry_count()? == 0;
        let searched = found.questions.iter().map(|it| remark!("{}", read::gist(&it.question)));
        self.trace
            .done(Step::Retrieve, remark!("{} candidates for {}", count, Remark::joined(searched, " and ")));
        Ok(found)
    }

    pub(super) fn judge(&mut self, query: &Redacted, found: Found) -> Result<Vec<Question>> {
        let desk = self.desk;
        let judge =
            |it: Retrieved| Question { text: it.question, judged: desk.judge(it.hits), is_confirmed: false };
        let mut questions: Vec<Question> = found.questions.into_iter().map(judge).collect();
        self.heard.question = Some(query.clone());
        if let Some(joined) = found.with_subject.map(judge) {
            self.follow_up(&mut questions[0], joined);
        }
        self.weigh_verdict(&mut questions, found.confirmed);
        self.take_chosen(&mut questions);
        if let Some(best) = questions.iter().find_map(Question::best_public) {
            self.facts.is_foreign = read::is_foreign(query, &best.hit.source.entry.full_text(), desk)?;
        }
        self.record(&questions)?;
        Ok(questions)
    }

    /// Chooses between a follow-up's own candidates and those found with the earlier subject.
    fn follow_up(&mut self, alone: &mut Question, joined: Question) {
        let (Some(own), Some(shared)) = (alone.best_public(), joined.best_public()) else { return };
        let (asked, entry) = (words::term_set(alone.text.as_str()), &shared.hit.source.entry.id);
        // The earlier subject outweighs a short follow-up, so its entry must have some bearing on the new words.
        let bears = asked.len() <= 1
            || !asked.is_disjoint(&shared.hit.terms)
            || alone.judged.iter().take(2).any(|judged| judged.hit.source.entry.id == *entry);
        let (is_same, thresholds) =
            (own.hit.source.entry.id == *entry, &self.desk.settings.values.thresholds);
        if own.score < thresholds.floor.min(shared.score) && bears {
            (self.facts.leans_on_earlier, self.heard.is_follow_up) = (true, true);
            self.heard.question = Some(joined.text);
            alone.judged = joined.judged;
        } else if !is_same && asked.len() <= 1 && own.score >= thresholds.floor {
            // In "how do I cancel it?", the entry's subject need not be the customer's "it".
            let said = words::term_set(joined.text.as_str());
            self.facts.leans_on_earlier = !words::term_set(own.hit.title.text.as_str()).is_subset(&said);
        }
    }

    /// Applies the customer's yes or no. After a bare no, the draft comes from the next best entry.
    fn weigh_verdict(&mut self, questions: &mut [Question], confirmed: usize) {
        let Some(waiting) = &self.conversation.unconfirmed else { return };
        let is_same = questions.iter().any(|question| question.leads_to(&waiting.entries));
        self.facts.was_just_asked = self.verdict.is_some() || is_same && !self.heard.is_follow_up;
        match &self.verdict {
            None => {}
            Some(YesOrNo { is_yes: true, .. }) => {
                questions[..confirmed]
                    .iter_mut()
                    .for_each(|it| it.is_confirmed = it.leads_to(&waiting.entries));
            }
            Some(YesOrNo { rest, .. }) => {
                self.facts.is_rejected = is_same || rest.is_none();
                for question in questions.iter_mut().filter(|_| rest.is_none()) {
                    question.judged.retain(|judged| !waiting.entries.contains(&judged.hit.source.entry.id));
                }
            }
        }
    }

    /// Puts the entry that the agent chose first, for the question that it fits best.
    fn take_chosen(&mut self, questions: &mut [Question]) {
        let is_chosen = |judged: &Judged| {
            let entry = &judged.hit.source.entry;
            self.style.source.as_ref() == Some(&entry.id) && !entry.internal
        };
        let places = questions.iter_mut().filter_map(|it| Some((it.judged.iter().position(is_chosen)?, it)));
        let best =
            places.max_by(|(m, one), (n, other)| one.judged[*m].score.total_cmp(&other.judged[*n].score));
        if let Some((n, question)) = best {
            question.judged[..=n].rotate_right(1);
            question.is_confirmed = true;
            (self.facts.source_chosen, self.facts.is_rejected) = (true, false);
        }
    }

    fn record(&mut self, questions: &[Question]) -> Result<()> {
        self.parts.clear();
        for question in questions {
            self.facts
                .parts
                .push(Part { confidence: question.confidence(), is_confirmed: question.is_confirmed });
            self.parts.push(Weighed {
                candidates: question.judged.iter().map(|judged| judged.hit.signals).collect(),
                quoted: question.judged.iter().position(|judged| !judged.hit.source.entry.internal),
            });
            let is_settled = question.is_confirmed && self.facts.source_chosen;
            let Some(Judged { hit, .. }) = question.best_public().filter(|_| !is_settled) else { continue };
            self.facts.lacks_code |= hit.signals.missing_codes >= 1.0;
            if self.facts.other_subject.is_none() {
                self.facts.other_subject = judge::other_subject(&question.text, hit, self.desk, |word| {
                    Ok(self.desk.store.has_word(word)?)
                })?;
            }
        }
        let open =
            questions.iter().filter(|it| !it.is_confirmed && !words::terms(it.text.as_str()).is_empty());
        self.least_answered =
            open.min_by(|a, b| a.confidence().total_cmp(&b.confidence())).map(|it| it.text.clone());
        let leaders = || questions.iter().filter_map(|question| question.judged.first());
        let internal = leaders().filter(|leader| leader.hit.source.entry.internal);
        self.facts.internal_lead = internal.map(|leader| leader.score).reduce(f32::max);

        self.candidates =
            questions.iter().flat_map(|question| &question.judged).map(Judged::candidate).collect();
        self.candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut seen = BTreeSet::new();
        self.candidates.retain(|candidate| seen.insert(candidate.entry.clone()));
        match leaders().max_by(|a, b| a.score.total_cmp(&b.score)) {
            Some(Judged { hit, score }) => {
                self.trace.done(Step::Judge, remark!("{} leads, confidence {}", hit.source.entry, *score));
                self.trace.scores(&hit.signals);
            }
            None => self.trace.done(Step::Judge, remark!("nothing to judge")),
        }
        self.trace.tell(Event::Candidates { candidates: self.candidates.clone() });
        Ok(())
    }
}
