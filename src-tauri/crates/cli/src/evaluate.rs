//! The commands that measure Deskhand on labelled cases, and tune it to them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use deskhand_desk::{Case, Cases, Desk, Folders, Grade, Report, report_page};

use crate::terminal::{self, Output};

/// A percentage, with or without its sign.
pub fn percent(text: &str) -> Result<f64> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (0.0..100.0).contains(number));
    number.context("give a percentage under 100, such as 5")
}

fn read_cases(paths: &[PathBuf]) -> Result<Vec<Case>> {
    let Cases { cases, ignored } = Cases::read(paths)?;
    if !ignored.is_empty() {
        eprintln!(
            "These fields are not part of a case, and were ignored: {}",
            Vec::from_iter(ignored).join(", ")
        );
    }
    Ok(cases)
}

pub fn evaluate(
    folders: &Folders,
    paths: &[PathBuf],
    has_learned: bool,
    faq: &[PathBuf],
    page: Option<&Path>,
    most_wrong: Option<f64>,
    out: Output,
) -> Result<()> {
    let mut cases = read_cases(paths)?;
    if let Some(page) = page {
        let is_html = page
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
        ensure!(is_html, "the report's name must end in .html");
        ensure!(
            std::path::absolute(page)?.parent().is_some_and(Path::is_dir),
            "there is no folder for {}",
            page.display()
        );
    }
    let desk = if faq.is_empty() {
        terminal::existing_desk(folders)?
    } else {
        let (faq, desk) = (crate::faq::read(faq, Default::default())?, Desk::throw_away(folders)?);
        terminal::counting("Indexing", |progress| desk.import(faq, progress))?;
        desk
    };
    if has_learned {
        cases.extend(desk.learned_cases()?);
    }
    let report = terminal::counting("Evaluating", |progress| desk.evaluate(cases, progress))?;
    // Neither a closed pipe nor a failed write may hide that the limit was passed.
    let printed = out.print(&report, || describe(&report));
    if let Some(page) = page {
        deskhand_desk::replace_file(page, report_page(&report).as_bytes())?;
    }
    if let Some(limit) = most_wrong {
        let wrong = report.current.wrong.percent;
        ensure!(
            wrong <= limit,
            "{wrong:.1}% of the ready replies are wrong, which is over the limit of {limit}%"
        );
        ensure!(
            report.faults == 0,
            "{} of the cases ended in a fault, so the limit could not be checked",
            report.faults
        );
    }
    printed
}

fn describe(report: &Report) -> String {
    let mut lines = Vec::new();
    for results in
        report.results.chunk_by(|a, b| a.grade == b.grade).filter(|it| it[0].grade <= Grade::OtherLane)
    {
        lines.push(format!("{}:", results[0].grade));
        lines.extend(results.iter().map(|it| format!("  {} [{}] {}", it.id, it.lane, it.notes.join(" "))));
        lines.push(String::new());
    }
    for (lane, reasons) in &report.lanes {
        let reasons: Vec<String> = reasons.iter().map(|(code, count)| format!("{count} {code}")).collect();
        lines.push(format!("{lane:<9} {}", reasons.join(", ")));
    }
    lines.push(format!("\nCases:              {}", report.results.len()));
    lines.push(format!("Wrong among ready:  {}", report.current.wrong));
    lines.push(format!("Served:             {}", report.current.served));
    lines.push(format!(
        "Missed:             {}, with {} answerable escalated",
        report.missed, report.escalated.count
    ));
    lines.push(format!("Faults:             {}", report.faults));
    lines.join("\n")
}

pub fn calibrate(folders: &Folders, paths: &[PathBuf], target: f64, out: Output) -> Result<()> {
    ensure!(target > 0.0, "no number of cases can show a rate of 0%; give a target above it");
    let (cases, desk) = (read_cases(paths)?, terminal::existing_desk(folders)?);
    let done = terminal::counting("Evaluating", |progress| desk.calibrate(folders, cases, target, progress))?;
    out.print(&done, || {
        format!(
            "Ready now starts at a confidence of {}.\nWrong among ready:  {}\nServed:             {}\nSaved in {}",
            done.thresholds.ready,
            done.expected.wrong,
            done.expected.served,
            done.path.display()
        )
    })
}

pub fn fit(folders: &Folders, sets: &[PathBuf], ranking_sets: &[PathBuf], out: Output) -> Result<()> {
    let fitted = terminal::counting("Searching", |progress| {
        deskhand_desk::fit(folders, sets, ranking_sets, progress)
    })?;
    eprintln!("Each set, judged by weights that were fitted on the others:");
    for (set, outcome) in sets.iter().chain(ranking_sets).zip(&fitted.held_out) {
        eprintln!(
            "{}: right entry first {:.1}%, served {:.1}%, wrong among ready {:.1}%",
            set.display(),
            100.0 * outcome.right_first,
            100.0 * outcome.served,
            100.0 * outcome.wrong
        );
    }
    out.print(&fitted.weights, || fitted.weights.trim_end().to_owned())
}
