//! The commands that work on stored tickets: listing, steering, tracing and replaying them.

use anyhow::{Context, Result};
use deskhand_desk::{Desk, Folders, Gist, Replayed, SafeText, Steer, Ticket, Trace, Traced};
use serde_json::json;

use crate::terminal::{self, Output};

fn latest(desk: &Desk, count: u32) -> Result<Vec<Ticket>> {
    let tickets = Some(desk.recent_tickets(count)?).filter(|tickets| !tickets.is_empty());
    tickets.context("no tickets are stored; `deskhand draft` stores one, once an FAQ is imported")
}

pub fn list(folders: &Folders, count: u32, out: Output) -> Result<()> {
    for Ticket { id, received_at, conversation, decision, approved_at, .. } in
        terminal::existing_desk(folders)?.recent_tickets(count)?
    {
        let (lane, citations) = decision.map(|decision| (decision.lane, decision.citations)).unzip();
        let row = json!({"id": id, "received_at": received_at, "conversation": conversation, "lane": lane, "citations": citations, "approved": approved_at.is_some()});
        out.print(&row, || {
            let lane = lane.map_or_else(|| "-".to_owned(), |lane| lane.to_string());
            format!("{id:>5}  {lane:<9} {conversation:<16}  {}", citations.unwrap_or_default().join(", "))
        })?;
    }
    Ok(())
}

pub fn steer(folders: &Folders, key: &str, steer: Steer, out: Output) -> Result<()> {
    let now = terminal::existing_desk(folders)?.steer(key, steer)?;
    out.print(&json!({"conversation": key, "escalated": now.escalated, "on_hold": now.on_hold}), || {
        let state = match (now.escalated, now.on_hold) {
            (true, _) => "is with a person",
            (_, true) => "is on hold",
            _ => "is drafted as usual",
        };
        format!("The conversation {state}.")
    })
}

pub fn trace(folders: &Folders, ticket: Option<i64>, all: bool, out: Output) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    let id = ticket.map_or_else(|| latest(&desk, 1).map(|tickets| tickets[0].id), Ok)?;
    let traces = desk.traces(id)?;
    let last = traces.len().checked_sub(1).with_context(|| format!("ticket {id} has not been drafted"))?;
    for (n, traced @ Traced { trace, .. }) in traces.iter().enumerate().skip(if all { 0 } else { last }) {
        out.print(traced, || {
            format!("== Ticket {id}, decision {} of {}\n{}", n + 1, traces.len(), describe(trace))
        })?;
    }
    Ok(())
}

fn describe(trace: &Trace) -> String {
    let mut lines: Vec<String> =
        trace.message.iter().flat_map(|it| it.as_str().lines()).map(|line| format!("> {line}")).collect();
    lines.push(String::new());
    for step in &trace.steps {
        lines.push(step_line(step, &trace.timings_ms));
        let scores: Vec<String> =
            step.scores.iter().map(|(name, score)| format!("{name} {score:.2}")).collect();
        lines.extend(scores.chunks(4).map(|scores| format!("{:21}{}", "", scores.join(", "))));
    }
    lines.push(format!("  {:<9}{:>5} ms\n", "total", trace.timings_ms.get("total").unwrap_or(&0)));
    for candidate in &trace.candidates {
        let cited = if trace.citations.contains(&candidate.entry) { " (cited)" } else { "" };
        lines.push(format!("  {}{cited}", crate::faq::candidate_line(candidate)));
    }
    lines.push(format!("\nLane: {}", trace.lane));
    lines.extend(trace.reasons.iter().map(|reason| format!("- {}", reason.detail)));
    lines.join("\n")
}

pub fn step_line(
    step: &deskhand_desk::Verdict,
    timings_ms: &std::collections::BTreeMap<String, u32>,
) -> String {
    format!(
        "  {:<9}{:>5} ms  {}",
        step.step,
        timings_ms.get(&step.step.to_string()).unwrap_or(&0),
        step.verdict
    )
}

pub fn replay(folders: &Folders, mut ids: Vec<i64>, last: Option<u32>, out: Output) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    if ids.is_empty() {
        ids.extend(latest(&desk, last.unwrap_or(u32::MAX))?.iter().rev().map(|ticket| ticket.id));
    }
    desk.warm_up()?;
    let bar = terminal::counter("Replaying");
    bar.set_length(ids.len() as u64);
    let (mut replayed, mut changed) = (0, 0);
    for id in bar.wrap_iter(ids.into_iter()) {
        let Some(result) = desk.replay(id)? else { continue };
        replayed += 1;
        changed += usize::from(result.changed);
        if result.changed || out.json {
            bar.suspend(|| out.print(&result, || changes(&result)))?;
        }
    }
    bar.finish_and_clear();
    eprintln!("{changed} of {replayed} tickets changed");
    Ok(())
}

fn changes(Replayed { ticket, before, now, .. }: &Replayed) -> String {
    let mut lines = vec![format!("== Ticket {ticket}")];
    let listed = |items: &[String]| if items.is_empty() { "none".to_owned() } else { items.join(", ") };
    let fields = |gist: &Gist| [gist.lane.to_string(), listed(&gist.reasons), listed(&gist.citations)];
    for ((name, old), new) in ["Lane", "Reasons", "Sources"].iter().zip(fields(before)).zip(fields(now)) {
        lines.extend((old != new).then(|| format!("{name}: {old} -> {new}")));
    }
    for (mark, ours, theirs) in [('-', before, now), ('+', now, before)] {
        lines.extend(
            ours.answer
                .iter()
                .filter(|text| !theirs.answer.contains(text))
                .map(|text| format!("{mark} {text}")),
        );
    }
    lines.join("\n") + "\n"
}
