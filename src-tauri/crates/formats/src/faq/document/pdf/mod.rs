//! PDF: the pages' text without their headers and footers.

mod layout;
mod runs;

use std::collections::{HashMap, HashSet};

use deskhand_rules::regex;
use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use runs::Run;

use super::{Document, Unit, paragraphs};
use crate::faq::audience::says_internal;

/// The share of a page's height, at the top and at the bottom, in which headers and footers stand.
const MARGIN: f64 = 0.12;

pub(in crate::faq) fn read(bytes: &[u8]) -> Result<Document, String> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => "it has a password; save a copy without one",
        LoadPdfError::Invalid => "it is damaged, or is not a PDF",
    })?;
    let cache = InterpreterCache::new();
    let heights: Vec<f64> = pdf.pages().iter().map(|page| page.render_dimensions().1.into()).collect();
    let mut pages: Vec<Vec<Run>> = pdf.pages().iter().map(|page| runs::read(page, &cache)).collect();
    let is_internal =
        drop_furniture(&mut pages, &heights).iter().any(|run| says_internal(&run.spans.plain()));
    let blank_pages: Vec<u64> =
        (1..).zip(&pages).filter(|(_, runs)| runs.is_empty()).map(|(n, _)| n).collect();
    if blank_pages.len() == pages.len() {
        return Err("it has no text; a scan needs text recognition first".to_owned());
    }
    Ok(Document {
        blank_pages,
        is_internal,
        ..Document::new(paragraphs::blocks(&layout::parts(pages)), Unit::Page)
    })
}

/// Takes out page numbers, and what stands at the same height in the margin of half of the pages.
fn drop_furniture(pages: &mut [Vec<Run>], heights: &[f64]) -> Vec<Run> {
    let key = |run: &Run, height: f64| {
        let text = regex!(r"[0-9]+|\b[ivx]+$").replace_all(&run.spans.plain(), "#").to_lowercase();
        (!(MARGIN..1.0 - MARGIN).contains(&(run.baseline / height)))
            .then_some((text, (run.baseline / 4.0) as i64))
    };
    let mut counts = HashMap::<_, usize>::new();
    for (runs, height) in pages.iter().zip(heights) {
        let keys: HashSet<_> = runs.iter().filter_map(|run| key(run, *height)).collect();
        keys.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
    }
    let enough = (heights.len() / 2).max(2);
    let mut dropped = Vec::new();
    for (runs, height) in pages.iter_mut().zip(heights) {
        let is_number =
            |text: &str| regex!("^(-? ?# ?-?|(page|p\\.) #|(page )?# ?(of|/) ?#)$").is_match(text);
        let is_furniture = |run: &mut Run| {
            run.is_furniture
                || key(run, *height).is_some_and(|key| counts[&key] >= enough || is_number(&key.0))
        };
        dropped.extend(runs.extract_if(.., is_furniture));
    }
    dropped
}
