//! From headings to entries: each section with text of its own is one.

use std::collections::HashMap;
use std::path::Path;

use deskhand_rules::article::{self, Role};
use deskhand_rules::{regex, words};
use serde_json::{Map, Value};

use super::{Block, Document, Unit};
use crate::faq::Found;
use crate::faq::audience::{is_banner, says_internal};
use crate::faq::entry::{self, Field};
use crate::record::Record;
use crate::{Columns, table};

/// A heading of up to this many words needs the one above it to make sense.
const SHORT_TITLE: usize = 3;

#[derive(Default)]
struct Section {
    rank: u32,
    title: String,
    asks: bool,
    is_internal: bool,
    parent: Option<usize>,
    has_children: bool,
    body: Vec<String>,
    /// Its tables of questions and answers.
    rows: Vec<Result<Record<Field>, String>>,
    at: u64,
}

/// Does the heading go on with the section before it? A warning must stay with what it warns of.
fn continues(heading: &Block, last: &Section, is_within_question: bool) -> bool {
    let (title, role) = (heading.text.trim(), article::role(&heading.text));
    let is_below = heading.rank > Some(last.rank);
    let is_aside =
        article::heads_warning(title) || regex!(r"^(?i:notes?|tips?|examples?|cause)[:!]?$").is_match(title);
    let is_part = role == Some(Role::Answer) || regex!(r"^(?i:step) [0-9]+").is_match(title);
    let is_own = heading.asks() || says_internal(title) || role == Some(Role::Furniture);
    !is_own && (is_part || is_within_question || is_below && (is_aside || role == Some(Role::Background)))
}

fn rows(block: &Block) -> Option<Vec<Result<Record<Field>, String>>> {
    let cells = |line: &str| {
        let line = line.trim().trim_matches('|').replace(r"\|", "\0").replace("<br>", "\n\n");
        line.split('|').map(|cell| cell.trim().trim_matches('*').replace('\0', "|")).collect()
    };
    let lines = block.text.lines().filter(|line| line.contains(char::is_alphanumeric));
    let table: Vec<_> =
        block.text.starts_with('|').then_some(lines)?.map(|line| table::row(1, cells(line))).collect();
    let asks = table.iter().all(|row| row.len() == 2 && row[0].ends_with('?'));
    let fields =
        [("question", "1"), ("answer", "2")].map(|(field, column)| (field.to_owned(), column.to_owned()));
    let columns =
        if asks { Columns { fields: fields.into(), has_no_header: true } } else { Columns::default() };
    Some(columns.records(&table, false)?.into_iter().map(|(_, record)| record).collect())
}

/// The first holds what stands above every heading.
fn sections(blocks: &[Block], title: &str, is_internal: bool) -> Vec<Section> {
    let at = blocks.first().map_or(1, |block| block.at);
    let mut all = vec![Section { title: title.to_owned(), at, is_internal, ..Section::default() }];
    // After a banner, all is internal until a heading that outranks the one before it.
    let mut banner_under = None::<u32>;
    for (n, block) in blocks.iter().enumerate() {
        let last = all.len() - 1;
        if block.rank.is_none() && is_banner(&block.text) {
            let is_between = blocks.get(n + 1).is_some_and(|next| next.rank.is_some());
            if is_between && (all[last].asks || !all[last].body.is_empty()) || last <= 1 && !all[last].asks {
                banner_under = Some(if last <= 1 && !all[last].asks { 0 } else { all[last].rank });
            }
            all[last].is_internal |= !is_between || all[last].body.is_empty();
            continue;
        }
        let Some(rank) = block.rank else {
            match rows(block).filter(|_| !all[last].asks) {
                Some(rows) => all[last].rows.extend(rows),
                None if regex!(r"^(?i:©|copyright\b|page [0-9]+( of [0-9]+)?$|\[?back to top\b)")
                    .is_match(&block.text) => {}
                None => all[last].body.push(block.text.clone()),
            }
            continue;
        };
        let parent =
            std::iter::successors(Some(last), |&n| all[n].parent).find(|&n| all[n].rank < rank).unwrap_or(0);
        if last > 0 && continues(block, &all[last], parent == last && all[last].asks) {
            all[last].body.push(format!("## {}", block.text.trim()));
            continue;
        }
        let title = words::collapse_spaces(&block.text);
        let title = regex!(r"^(?:[0-9]{1,2}(?:\.[0-9]+)+\.?|[0-9]{1,3}[.)]) | ?(?:[¶#:]|\{#[\w-]+\})$")
            .replace_all(&title, "")
            .into_owned();
        banner_under.take_if(|under| rank < *under);
        let is_internal = banner_under.is_some() || all[parent].is_internal || says_internal(&title);
        all[parent].has_children = true;
        all.push(Section {
            rank,
            title,
            asks: block.asks(),
            is_internal,
            parent: Some(parent),
            at: block.at,
            ..Section::default()
        });
    }
    all
}

/// Why a section that has text is no answer.
fn flaw(all: &[Section], n: usize, text: &str) -> Option<&'static str> {
    let is_contents = |it: &Section| regex!("^(?i:(table of )?contents)$").is_match(&it.title);
    let is_before_contents = all.iter().take(5).skip(n + 1).any(is_contents);
    let is_opening = n <= 1 && !all[n].asks && n + 1 < all.len();
    let introduces_questions = all.get(n + 1).is_some_and(|next| next.asks)
        && words::count(text) < 25
        && regex!(r"(?i)\b(questions?|faqs?|answers?|below|welcome|updated)\b").is_match(text);
    if article::role(&all[n].title) == Some(Role::Furniture) {
        Some("it only points to other places")
    } else if is_before_contents && !all[n].asks
        || is_opening && (introduces_questions || !text.contains(['.', '!', '|']))
    {
        Some("it is the cover or the opening words")
    } else if words::count(text) < 25 && !all[n].asks && !text.contains('\n') && text.ends_with(['?', ':']) {
        Some("it only leads on to other sections")
    } else {
        None
    }
}

impl Document {
    /// Every entry also gets the `shared` fields.
    pub fn entries(self, name: &Path, shared: &Map<String, Value>) -> Vec<Found> {
        let stem = name.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        let mut all = sections(&self.blocks, &stem, self.is_internal);
        let mut uses = HashMap::<String, usize>::new();
        all.iter().for_each(|section| *uses.entry(section.title.to_lowercase()).or_default() += 1);
        let blank =
            |page| (format!("page {page}"), Err("it has no text, and pictures are not read".to_owned()));
        let (mut found, mut ids): (Vec<Found>, _) =
            (self.blank_pages.iter().map(blank).collect(), HashMap::<_, usize>::new());
        for n in 0..all.len() {
            let rows = std::mem::take(&mut all[n].rows);
            let section @ Section { title, body, at, .. } = &all[n];
            let place = match self.unit {
                Unit::Line => format!("line {at}"),
                Unit::Page => format!("page {at}"),
                Unit::Section => format!("section {n}"),
            };
            let marked = |mut record: Record<Field>| {
                if section.is_internal {
                    record.set(Field::Internal, "internal");
                }
                record
            };
            let has_rows = !rows.is_empty();
            for (row, record) in (2..).zip(rows) {
                let record = record.map(|record| marked(record.with(shared.clone())));
                found.push((format!("{place}, row {row}"), record));
            }
            let answer = body.join("\n\n");
            if answer.is_empty() && (n <= 1 && !section.asks || section.has_children)
                || has_rows && words::count(&answer) < 25
            {
                continue;
            } else if let Some(flaw) =
                flaw(&all, n, &answer).or(answer.is_empty().then_some("there is no answer"))
            {
                found.push((place, Err(format!("\"{title}\": {flaw}"))));
                continue;
            }
            let above = section.parent.filter(|&n| n > 0).map(|n| &all[n].title);
            let is_vague =
                uses[&title.to_lowercase()] > 1 || !section.asks && words::count(title) <= SHORT_TITLE;
            let adds_to = |above: &&String| {
                !title.to_lowercase().contains(&above.to_lowercase())
                    && !regex!(r"(?i)^(faqs?|.*asked questions|help)$").is_match(above)
            };
            let question = above
                .filter(|_| is_vague)
                .filter(adds_to)
                .map_or(title.clone(), |above| format!("{above}: {title}"));
            // A question is the same in any file, but each manual has its own "Overview".
            let mut id = entry::id_from(&question);
            if !section.asks && n > 0 {
                id = format!("{}/{id}", entry::id_from(&stem));
            }
            let id = match *ids.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => id,
                count => format!("{id}-{count}"),
            };
            let fields = [
                ("id", id.into()),
                ("question", question.into()),
                ("answer", answer.into()),
                ("tags", Value::from_iter(above.cloned())),
            ];
            found.push((place, Ok(marked(Record::from_iter(shared.clone()).with(fields)))));
        }
        found
    }
}
