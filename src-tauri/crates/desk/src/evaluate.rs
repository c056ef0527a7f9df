//! Golden cases through the pipeline: evaluation and calibration. Neither stores a ticket.

use std::collections::HashMap;
use std::path::PathBuf;

use deskhand_rules::evaluation::{self, Case, Point, Report, Trial};
use deskhand_rules::judge::Embedder;
use deskhand_rules::route::Thresholds;
use deskhand_store::Unseen;
use serde::Serialize;

use crate::pipeline::Aside;
use crate::{Conversation, Desk, Error, Folders, Message, Result, Style, now, settings};

#[derive(Debug, Serialize)]
pub struct Calibration {
    pub thresholds: Thresholds,
    /// With each case judged by weights that had not seen it.
    pub expected: Point,
    pub path: PathBuf,
}

impl Desk {
    /// `progress` is told how many of how many cases are done. The store keeps the latest report.
    pub fn evaluate(&self, cases: Vec<Case>, progress: &mut dyn FnMut(usize, usize)) -> Result<Report> {
        self.evaluate_until(cases, progress, &|| false)
    }

    pub(crate) fn evaluate_until(
        &self,
        cases: Vec<Case>,
        progress: &mut dyn FnMut(usize, usize),
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Report> {
        let mut report =
            Report::new(&self.trials(cases, progress, is_stopped)?, &self.settings.values.thresholds);
        self.withhold_unreviewed(&mut report)?;
        self.store.save_report(&report, now())?;
        Ok(report)
    }

    /// Refits the confidence, and saves the laxest thresholds under which the 95% interval for wrong
    /// among ready stays within `target` percent. A refusal changes nothing.
    pub fn calibrate(
        mut self,
        folders: &Folders,
        cases: Vec<Case>,
        target: f64,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Calibration> {
        if self.settings.pins_ready {
            return Err(Error::refused(
                "settings.toml or the policy sets the threshold `ready`; remove that line to calibrate it",
            ));
        }
        let cases = evaluation::calibration_cases(cases, target).map_err(Error::refused)?;
        self.settings.weights = settings::shipped_weights();
        let trials = self.trials(cases, progress, &|| false)?;
        let fitted = evaluation::calibrate(
            trials,
            &self.settings.weights,
            self.settings.values.thresholds.floor,
            target,
        )
        .map_err(Error::refused)?;
        let path = settings::save_calibration(folders, fitted.thresholds, fitted.weights)?;
        Ok(Calibration { thresholds: fitted.thresholds, expected: fitted.expected, path })
    }

    fn trials(
        &self,
        cases: Vec<Case>,
        progress: &mut dyn FnMut(usize, usize),
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Vec<Trial>> {
        self.freshen()?;
        if self.store.entry_count()? == 0 {
            return Err(Error::refused("the FAQ is empty; add entries with `deskhand kb import`"));
        }
        let refuse = |case: &Case, problem: String| Error::refused(format!("{}: {problem}", case.id));
        for case in &cases {
            crate::search::within_limit(&case.message).map_err(|error| refuse(case, error.message))?;
            for id in case.entries() {
                self.known_entry(id).map_err(|error| refuse(case, error.message))?;
            }
        }
        self.warm_up()?;

        let (total, mut trials) = (cases.len(), Vec::new());
        let mut conversations = HashMap::<String, Conversation>::new();
        for case in cases {
            if is_stopped() {
                return Err(Error::cancelled());
            }
            let conversation =
                case.conversation.as_ref().and_then(|key| conversations.remove(key)).unwrap_or_default();
            let customer =
                Message { message: case.message.clone(), name: case.name.clone(), spoken: case.spoken };
            // A model that fails here fails again in the draft, which is then a fault.
            let vector = self.query(&case.message).and_then(|question| self.vector(&question)).ok();
            let unseen = Unseen { ticket: None, case: vector.map(|vector| (case.message.clone(), vector)) };
            let aside = Aside { unseen, ..Aside::default() };
            let outcome =
                self.deliberate(&customer, &conversation, &aside, &Style::default(), &mut |_| {})?;
            conversations.extend(case.conversation.clone().map(|key| (key, outcome.after)));
            trials.push(Trial {
                flaws: case.flaws(&outcome.decision),
                case,
                conversation,
                decision: outcome.decision,
                facts: outcome.facts,
                parts: outcome.parts,
                message: outcome.message,
            });
            progress(trials.len(), total);
        }
        Ok(trials)
    }
}
