//! Steps 4 to 6: from a question to a draft of its answer.

use std::collections::BTreeSet;

use deskhand_rules::article::Passage;
use deskhand_rules::courtesy::{self, Topic};
use deskhand_rules::decision::Step;
use deskhand_rules::draft::{Brief, Draft, Quote};
use deskhand_rules::entry::Entry;
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::{excerpt, judge, read, words};
use deskhand_store::Hit;

use super::{Event, Run};
use crate::search::Judged;
use crate::{Error, Result};

/// The most passages of one entry that the reranker reads.
const MOST_RERANKED: usize = 8;

/// One question of a message, with its candidates in order.
pub(super) struct Question {
    text: Redacted,
    pub judged: Vec<Judged>,
}

impl Question {
    fn best_public(&self) -> Option<&Judged> {
        self.judged.iter().find(|judged| !judged.hit.source.entry.internal)
    }

    fn confidence(&self) -> f32 {
        self.best_public().map_or(0.0, |best| best.score)
    }
}

/// What search found for each question, and for a follow-up read together with the question before.
pub(super) struct Found {
    questions: Vec<(Redacted, Vec<Hit>)>,
    with_earlier: Option<(Redacted, Vec<Hit>)>,
}

impl Run<'_> {
    pub(super) fn retrieve(&mut self, query: &Redacted) -> Result<Found> {
        let search = |text: Redacted| self.desk.retrieve(&text).map(|hits| (text, hits));
        let earlier = self.conversation.last_question.as_ref().filter(|_| read::is_follow_up(query));
        let found = Found {
            questions: read::questions(query).into_iter().map(search).collect::<Result<_>>()?,
            with_earlier: earlier.map(|earlier| search(earlier.followed_by(query))).transpose()?,
        };
        let count: usize = found.questions.iter().map(|(_, hits)| hits.len()).sum();
        self.facts.faq_is_empty = count == 0 && self.desk.store.entry_count()? == 0;
        self.trace.done(Step::Retrieve, format!("{count} candidates"));
        Ok(found)
    }

    pub(super) fn judge(&mut self, found: Found) -> Vec<Question> {
        let judge = |(text, hits)| Question { text, judged: self.desk.judge(hits) };
        let mut questions: Vec<Question> = found.questions.into_iter().map(judge).collect();
        let best = |questions: &[Question]| questions.iter().map(Question::confidence).fold(0.0, f32::max);
        if let Some(joined) = found.with_earlier.map(judge)
            && best(&questions) < self.desk.thresholds.floor.min(joined.confidence())
        {
            self.facts.leans_on_earlier = true;
            questions = vec![joined];
        }

        let confidence = best(&questions);
        self.facts.confidence = Some(confidence);
        self.facts.weakest_part = questions.iter().map(Question::confidence).reduce(f32::min);
        self.facts.lacks_code = questions
            .iter()
            .filter_map(Question::best_public)
            .any(|best| best.hit.signals.missing_codes >= 1.0);
        let leaders = questions.iter().filter_map(|question| question.judged.first());
        self.facts.internal_lead = leaders
            .filter(|leader| leader.hit.source.entry.internal)
            .map(|leader| leader.score)
            .reduce(f32::max);

        self.candidates =
            questions.iter().flat_map(|question| &question.judged).map(Judged::candidate).collect();
        self.candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut seen = BTreeSet::new();
        self.candidates.retain(|candidate| seen.insert(candidate.entry.clone()));
        let leader = self.candidates.first().map_or("nothing", |candidate| &candidate.entry);
        self.trace.done(Step::Judge, format!("{leader} leads, confidence {confidence:.2}"));
        self.trace.tell(Event::Candidates { candidates: self.candidates.clone() });
        questions
    }

    pub(super) fn draft(&mut self, query: &Redacted, questions: &[Question]) -> Result<Draft> {
        let answering = self.answering(questions);
        let Some((main, _)) = answering.first() else { return Ok(Draft::default()) };
        self.facts.is_foreign = read::is_foreign(query, &main.full_text());
        self.facts.repeats_earlier_answer = self.conversation.cited.contains(&main.id);

        let mut brief = Brief { question: read::gist(query), quotes: Vec::new() };
        for (entry, asked) in &answering {
            brief.quotes.extend(self.quotes(entry, asked)?);
        }
        let quoted: Vec<&str> = brief.quotes.iter().map(|quote| quote.piece.text.as_str()).collect();
        let quoted = quoted.join("\n");
        let vet = |phrase: &str| {
            Topic::vet(phrase, query, &main.question, &quoted).filter(|_| !self.facts.is_foreign)
        };
        let first_name = self.first_name.as_deref();
        let mut show = |topic: Option<Topic>| {
            self.trace
                .tell(Event::Preview { reply: Draft::answer(first_name, topic.as_ref(), &brief.quotes).text })
        };
        show(None);
        let proposal = self
            .desk
            .drafter
            .draft(&brief, &mut |phrase| vet(phrase).into_iter().for_each(|topic| show(Some(topic))))?;
        let proposal = proposal.parse().map_err(Error::failed)?;
        tracing::debug!(question = brief.question.as_str(), topic = proposal.topic, "drafted");

        let topic = vet(&proposal.topic);
        self.restatement = courtesy::restatement(topic.as_ref(), &main.question);
        self.facts.has_restatement = self.restatement.is_some();
        self.facts.drafter_declined = proposal.quotes.is_empty();
        self.trace.done(Step::Draft, format!("{} quotations", proposal.quotes.len()));
        Ok(if proposal.quotes.is_empty() {
            Draft::default()
        } else {
            Draft::answer(first_name, topic.as_ref(), &proposal.quotes)
        })
    }

    /// The entries to quote, each with the questions that it answers. The best is quoted however
    /// weak it is; any other must reach the floor.
    fn answering<'q>(&self, questions: &'q [Question]) -> Vec<(&'q Entry, Vec<&'q Redacted>)> {
        let enough = self.facts.confidence.unwrap_or(0.0).min(self.desk.thresholds.floor);
        let mut answering: Vec<(&Entry, Vec<&Redacted>)> = Vec::new();
        for question in questions {
            let Some(best) = question.best_public().filter(|best| best.score >= enough) else { continue };
            let entry = &best.hit.source.entry;
            match answering.iter_mut().find(|(known, _)| known.id == entry.id) {
                Some((_, asked)) => asked.push(&question.text),
                None => answering.push((entry, vec![&question.text])),
            }
        }
        answering
    }

    fn quotes(&self, entry: &Entry, asked: &[&Redacted]) -> Result<Vec<Quote>> {
        let article = entry.article();
        let passages = excerpt::quotable(&article);
        let mut chosen = BTreeSet::new();
        if excerpt::is_short(&passages) {
            chosen.extend(0..passages.len());
        } else {
            let points: Vec<Redacted> = asked.iter().flat_map(|question| read::points(question)).collect();
            for question in &points {
                chosen.extend(excerpt::choose(
                    &passages,
                    &self.relevance(question, &passages)?,
                    points.len(),
                ));
            }
        }
        let pieces = excerpt::assemble(&article.title, &passages, &chosen);
        Ok(pieces.into_iter().map(|piece| Quote { source: entry.id.clone(), piece }).collect())
    }

    /// In a very long entry, the models read only the passages that share the most words with the question.
    fn relevance(&self, question: &Redacted, passages: &[&Passage]) -> Result<Vec<f32>> {
        let asked = words::term_set(question.as_str());
        let mut nearest: Vec<usize> = (0..passages.len()).collect();
        nearest.sort_by_cached_key(|&n| {
            asked.difference(&words::term_set(passages[n].context.as_str())).count()
        });
        nearest.truncate(MOST_RERANKED);
        let contexts: Vec<_> = nearest.iter().map(|&n| &passages[n].context).collect();
        let mut relevance = vec![f32::MIN; passages.len()];
        let bodies: Vec<_> = nearest.iter().map(|&n| passages[n].without_title()).collect();
        let encoders = &self.desk.encoders;
        let (logits, vectors) = (encoders.rerank(question, &contexts)?, encoders.embed(&bodies)?);
        let asked = encoders.embed_question(question)?;
        for ((n, logit), vector) in nearest.into_iter().zip(logits).zip(vectors) {
            relevance[n] = excerpt::relevance(logit, judge::dot(&asked, &vector));
        }
        Ok(relevance)
    }
}
