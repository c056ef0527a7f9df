//! The commands that take a customer's message or a reply.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use deskhand_desk::{
    Conversation, Decision, Desk, Folders, Message, Origin, Review, SafeText, Steer, Style, sample,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::batch::{self, WithId};
use crate::terminal::{self, Output};
use crate::tickets;

fn drafting_desk(folders: &Folders, style: &Style) -> Result<Desk> {
    let desk = terminal::existing_desk(folders)?;
    desk.warm_up_for(style)?;
    Ok(desk)
}

pub fn draft(
    folders: &Folders,
    customer: &Message,
    conversation: Option<&str>,
    style: &Style,
    out: Output,
) -> Result<()> {
    let desk = drafting_desk(folders, style)?;
    draft_ticket(&desk, desk.add_ticket(customer, conversation, Origin::Command)?.id, style, out)
}

pub fn redraft(folders: &Folders, ticket: i64, style: &Style, out: Output) -> Result<()> {
    draft_ticket(&drafting_desk(folders, style)?, ticket, style, out)
}

fn draft_ticket(desk: &Desk, id: i64, style: &Style, out: Output) -> Result<()> {
    #[derive(Serialize)]
    struct Stored {
        conversation: String,
        #[serde(flatten)]
        decision: Decision,
    }
    let ticket = desk.draft_ticket(id, style, &mut |_| {})?;
    if desk.watching()?.is_some_and(|watching| watching.is_behind) {
        terminal::remark(
            "Some entries of the watched folder may be out of date; `deskhand kb watch` says why.",
        );
    }
    let stored = Stored {
        conversation: ticket.conversation,
        decision: ticket.decision.context("the draft was not stored")?,
    };
    out.print(&WithId { id: &id.to_string().into(), result: &stored }, || describe(&stored.decision))
}

pub fn draft_batch(folders: &Folders, path: &Path, style: &Style, out: Output) -> Result<()> {
    #[derive(Deserialize)]
    struct Line {
        #[serde(flatten)]
        customer: Message,
        conversation: Option<Value>,
        /// What the agent did since the message before.
        agent: Option<Steer>,
    }
    let desk = drafting_desk(folders, style)?;
    let mut conversations = HashMap::<Value, Conversation>::new();
    let decide = |line: Line| {
        let mut alone = Conversation::default();
        let conversation = line.conversation.map_or(&mut alone, |key| conversations.entry(key).or_default());
        line.agent.into_iter().for_each(|steer| conversation.steer(steer));
        desk.decide(&line.customer, conversation, style, &mut |_| {})
    };
    batch::run(path, out, decide, describe)
}

pub fn demo(folders: &Folders, out: Output) -> Result<()> {
    eprintln!("Loading the models and the sample FAQ");
    let desk = sample::desk(folders)?;
    desk.warm_up()?;
    for ticket in sample::tickets() {
        let decision =
            desk.decide(&ticket.customer, &mut Conversation::default(), &Style::default(), &mut |_| {})?;
        out.print(&WithId { id: &ticket.id.as_str().into(), result: &decision }, || {
            let message = ticket.customer.message.replace('\n', "\n> ");
            let steps =
                decision.steps.iter().map(|step| tickets::step_line(step, &decision.timings_ms) + "\n");
            format!(
                "== {}\n> {message}\n\n{}\n{}\n",
                ticket.id,
                steps.collect::<String>(),
                describe(&decision)
            )
        })?;
    }
    Ok(())
}

fn describe(decision: &Decision) -> String {
    let mut lines = vec![format!("Lane: {}", decision.lane)];
    lines.extend(decision.reasons.iter().map(|reason| format!("- {}", reason.detail)));
    if decision.lane == deskhand_desk::Lane::Confirm {
        lines.extend(decision.restatement.iter().map(|restatement| format!("- {restatement}")));
    }
    lines.extend(
        decision
            .sentences
            .iter()
            .filter_map(|sentence| Some(format!("! \"{}\" {}", sentence.text, sentence.problem.as_ref()?))),
    );
    if !decision.reply.is_empty() {
        lines.push(format!("\n{}", decision.reply));
    }
    if !decision.citations.is_empty() {
        lines.push(format!("\nSources: {}", decision.citations.join(", ")));
    }
    lines.join("\n")
}

fn redaction(desk: &Desk, text: &str) -> deskhand_desk::Result<Value> {
    desk.redact(text).map(|redaction| json!({ "text": redaction.text.as_str(), "spans": redaction.spans }))
}

fn redacted_text(redaction: &Value) -> String {
    redaction["text"].as_str().unwrap_or_default().trim_end().to_owned()
}

pub fn redact(folders: &Folders, file: Option<&Path>, out: Output) -> Result<()> {
    let text = terminal::read_text(file)?;
    let redaction = redaction(&terminal::existing_desk(folders)?, &text)?;
    out.print(&redaction, || redacted_text(&redaction))
}

pub fn redact_batch(folders: &Folders, path: &Path, out: Output) -> Result<()> {
    #[derive(Deserialize)]
    struct Line {
        text: String,
    }
    let desk = terminal::existing_desk(folders)?;
    batch::run(path, out, |line: Line| redaction(&desk, &line.text), redacted_text)
}

pub fn check_batch(folders: &Folders, path: &Path, out: Output) -> Result<()> {
    #[derive(Deserialize)]
    struct Line {
        reply: String,
        sources: Vec<String>,
    }
    let describe = |review: &Review| {
        let lines = review.sentences.iter().map(|sentence| match &sentence.problem {
            Some(problem) => format!("! {}\n    {problem}", sentence.text),
            None => format!("  {}", sentence.text),
        });
        lines.collect::<Vec<_>>().join("\n")
    };
    let desk = Desk::as_shipped(folders)?;
    batch::run(path, out, |line: Line| desk.check(&line.reply, &line.sources), describe)
}
