//! Steps 6 and 7: from the questions' best entries to a checked draft.

use std::collections::BTreeSet;

use deskhand_inference::Drafter;
use deskhand_rules::article::Passage;
use deskhand_rules::check::{self, Checked, Sources};
use deskhand_rules::courtesy::{self, Topic};
use deskhand_rules::decision::Step;
use deskhand_rules::draft::{Brief, Draft, Quote, Voice};
use deskhand_rules::entry::Entry;
use deskhand_rules::judge::{Embedder, Hit};
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::{conversation, excerpt, judge, read, route, words};

use super::find::Question;
use super::{Event, Run};
use crate::logging::remark;
use crate::{Error, Result};

/// The most passages of one entry that the reranker reads.
const MOST_RERANKED: usize = 8;
/// Each takes the model seconds, so the later sentences of a long answer stay quotations.
const MOST_REWORDED: usize = 6;

/// What a draft is written from.
pub(super) struct Material {
    brief: Brief,
    /// The titles of the quoted entries, the main one first.
    titles: Vec<String>,
    /// All of the quotations, as one text.
    quoted: String,
    /// The whole of what was asked, of which the brief holds the gist.
    asked: Redacted,
}

impl Run<'_> {
    /// Chooses the sentences to quote. `None` if there is no entry to quote from.
    pub(super) fn gather(&mut self, query: &Redacted, questions: &[Question]) -> Result<Option<Material>> {
        let answering = self.answering(questions);
        let Some((main, _)) = answering.first() else { return Ok(None) };
        let main = &main.source.entry;
        let mut quotes = Vec::new();
        for (hit, asked) in &answering {
            quotes.extend(self.quotes(&hit.source.entry, asked)?);
        }
        let quoted = joined(&quotes);

        // "That did not work" is about the last answer, whichever entry its words now find.
        let was_told = &self.conversation.cited;
        self.facts.knows_answer = self.verdict.is_none() && was_told.contains(&main.id)
            || !was_told.is_empty() && conversation::is_follow_up(query)
            || conversation::has_tried(query, &main.question, &quoted);

        let mended = questions.iter().map(|it| it.text.clone()).reduce(|all, next| all.followed_by(&next));
        let asked =
            self.heard.question.clone().filter(|_| self.heard.is_follow_up).or(mended).unwrap_or_default();
        let brief = Brief { question: read::gist(&asked), quotes };
        let titles = answering.iter().map(|(hit, _)| hit.source.entry.question.clone()).collect();
        Ok(Some(Material { brief, titles, quoted, asked }))
    }

    pub(super) fn draft(
        &mut self,
        drafter: &dyn Drafter,
        material: &Material,
        questions: &[Question],
    ) -> Result<Draft> {
        let Material { brief, titles, quoted, asked } = material;
        let is_foreign = self.facts.is_foreign;
        let vet = |phrase: &str| Topic::vet(phrase, asked, &titles[0], quoted).filter(|_| !is_foreign);
        self.trace.go_on()?;
        self.preview(None, &brief.quotes);
        let mut show = |phrase: &str| {
            vet(phrase).iter().for_each(|topic| self.preview(Some(topic), &brief.quotes));
            self.trace.go_on().is_ok()
        };
        let mut proposal = drafter.draft(brief, &mut show)?.parse().map_err(Error::failed)?;

        let topic = vet(&proposal.topic);
        let mut repaired = 0;
        if self.desk.voice(self.style) == Voice::OwnWords {
            repaired =
                self.reword(drafter, topic.as_ref(), &mut proposal.quotes, &self.sources(questions)?)?;
        }
        let reworded = proposal.quotes.iter().filter(|quote| quote.is_reworded).count();
        let kept = proposal.quotes.len() - reworded;
        self.trace.done(
            Step::Draft,
            remark!("{} quoted, {} reworded, {} repaired, by {}", kept, reworded, repaired, drafter),
        );

        let in_doubt = self.facts.other_subject.is_some()
            || self.facts.leans_on_earlier
            || !route::is_clear(&self.facts, &self.desk.settings.values.thresholds);
        self.restatement = Some(courtesy::restatement(topic.as_ref(), titles, in_doubt));
        self.facts.has_restatement = true;
        self.facts.drafter_declined = proposal.quotes.is_empty();
        Ok(if proposal.quotes.is_empty() {
            Draft::default()
        } else {
            Draft::answer(&self.frame, topic.as_ref(), &proposal.quotes)
        })
    }

    /// A draft from an entry that does not answer is not put before the agent unasked.
    fn preview(&mut self, topic: Option<&Topic>, quotes: &[Quote]) {
        if !self.route().reasons.iter().any(|reason| reason.code == route::NO_ANSWER) {
            self.trace.tell(Event::Preview { reply: Draft::answer(&self.frame, topic, quotes).text });
        }
    }

    /// Each rewording is checked as it ends, and one that fails leaves the quotation. Returns how many failed.
    fn reword(
        &mut self,
        drafter: &dyn Drafter,
        topic: Option<&Topic>,
        quotes: &mut [Quote],
        sources: &Sources,
    ) -> Result<usize> {
        let prose = quotes.iter().enumerate().filter_map(|(n, quote)| Some((n, quote.rewordable()?)));
        let mut repaired = 0;
        for (n, sentence) in prose.take(MOST_REWORDED).collect::<Vec<_>>() {
            let rewording = drafter.reword(&sentence, &mut |_| self.trace.go_on().is_ok())?;
            if rewording == sentence.as_str() {
                continue;
            }
            let passes = check::can_replace(&quotes[n], &rewording, sources, self.desk);
            if passes {
                (quotes[n].piece.text, quotes[n].is_reworded) = (rewording, true);
                self.preview(topic, quotes);
            }
            repaired += usize::from(!passes);
        }
        Ok(repaired)
    }

    fn sources(&self, questions: &[Question]) -> Result<Sources> {
        let mut sources = self.stationery();
        for source in questions.iter().flat_map(|question| &question.judged).map(|judged| &judged.hit.source)
        {
            sources.add_retrieved(
                source,
                self.desk.store.entry(&source.entry.id)?.map(|current| current.version),
            );
        }
        Ok(sources)
    }

    pub(super) fn check(&mut self, draft: Draft, questions: &[Question]) -> Result<Checked> {
        let checked = check::check_draft(draft, &self.sources(questions)?, self.desk);
        let sentences = &checked.draft().sentences;
        self.facts.problems = checked.problems();
        self.facts.hedges = sentences.iter().any(|sentence| check::hedges(&sentence.text));
        let passed = sentences.iter().filter(|sentence| sentence.problem.is_none()).count();
        self.trace.done(Step::Check, remark!("{} of {} sentences pass", passed, sentences.len()));
        Ok(checked)
    }

    /// The entries to quote, each with the questions that it answers. The best is quoted however
    /// weak it is; any other must reach the floor.
    fn answering<'q>(&self, questions: &'q [Question]) -> Vec<(&'q Hit, Vec<&'q Redacted>)> {
        let enough = self.facts.confidence().unwrap_or(0.0).min(self.desk.settings.values.thresholds.floor);
        let mut answering: Vec<(&Hit, Vec<&Redacted>)> = Vec::new();
        for question in questions {
            let best = question.best_public().filter(|best| best.score >= enough || question.is_confirmed);
            let Some(hit) = best.map(|best| &best.hit) else { continue };
            match answering.iter_mut().find(|(known, _)| known.source.entry.id == hit.source.entry.id) {
                Some((_, asked)) => asked.push(&question.text),
                None => answering.push((hit, vec![&question.text])),
            }
        }
        answering
    }

    fn quotes(&mut self, entry: &Entry, asked: &[&Redacted]) -> Result<Vec<Quote>> {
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
                    &self.relevance(question, entry, &passages)?,
                    points.len(),
                ));
            }
        }
        let pieces = excerpt::assemble(&article.title, &passages, &chosen);
        let quote = |piece| Quote { source: entry.id.clone(), piece, is_reworded: false };
        let quotes: Vec<Quote> = pieces.into_iter().map(quote).collect();
        let particulars =
            asked.iter().flat_map(|question| judge::particulars(question, &entry.question)).collect();
        self.facts.other_section |= excerpt::misses_section(&passages, &particulars, &joined(&quotes));
        Ok(quotes)
    }

    /// In a very long entry, the models read only the passages that share the most words with the question.
    fn relevance(&self, question: &Redacted, entry: &Entry, passages: &[&Passage]) -> Result<Vec<f32>> {
        let particulars = judge::particulars(question, &entry.question);
        let asked = words::term_set(question.as_str());
        let mut nearest: Vec<usize> = (0..passages.len()).collect();
        nearest.sort_by_cached_key(|&n| {
            asked.difference(&words::term_set(passages[n].context.as_str())).count()
        });
        let mut relevance = vec![f32::MIN; passages.len()];
        for n in nearest.into_iter().take(MOST_RERANKED) {
            let cosine =
                judge::dot(&self.desk.vector(question)?, &self.desk.vector(&passages[n].without_title())?);
            let logit = self.desk.encoders.rerank(question, &passages[n].context)?;
            relevance[n] = excerpt::relevance(passages[n], &particulars, logit, cosine);
        }
        Ok(relevance)
    }
}

fn joined(quotes: &[Quote]) -> String {
    quotes.iter().map(|quote| quote.piece.text.as_str()).collect::<Vec<_>>().join("\n")
}
