//! From runs to paragraphs and the rows of tables, by where they stand.

use std::collections::HashSet;

use deskhand_rules::{regex, words};

use super::runs::{Face, Run};
use crate::faq::document::paragraphs::{Look, Paragraph, Part, Spans, commonest, item};
use crate::faq::document::questions::has_label;

/// What holds throughout a document.
struct Habits {
    face: Face,
    /// The distance between a paragraph's lines, over the size of their text.
    pitch: f64,
    words: HashSet<String>,
}

/// A paragraph, and where it stands.
struct Placed {
    paragraph: Paragraph,
    left: f64,
    right: f64,
    top: f64,
    last: Run,
}

impl Habits {
    fn new(pages: &[Vec<Run>]) -> Self {
        let runs = || pages.iter().flatten();
        let answers = runs().filter(|run| !run.spans.plain().ends_with('?'));
        let pairs = pages.iter().flat_map(|runs| runs.windows(2));
        let wraps = pairs.filter(|pair| pair[1].spans.plain().starts_with(char::is_lowercase));
        let pitches =
            wraps.map(|pair| (20.0 * (pair[1].baseline - pair[0].baseline) / pair[0].size).round() as i64);
        Self {
            face: commonest(answers.flat_map(|run| run.faces.clone())).unwrap_or_default(),
            pitch: commonest(pitches.filter(|it| (16..=50).contains(it)).map(|it| (it, 1)))
                .map_or(1.3, |it| it as f64 / 20.0),
            words: runs().flat_map(|run| words::words(&run.spans.plain()).collect::<Vec<_>>()).collect(),
        }
    }

    fn look(&self, run: &Run) -> Look {
        let is_other = |face: &Face| face.name != self.face.name && !face.is_code;
        let stands_out = run.faces.keys().all(|it| it.is_bold && is_other(it))
            || run.faces.len() == 1 && run.faces.keys().all(is_other);
        Look { size: (2.0 * run.size).round() as u16, stands_out: stands_out && !run.faces.is_empty() }
    }

    /// A hyphen at the end of a line goes if the document has the word without it.
    fn join(&self, spans: &mut Spans, next: &Spans) {
        let (text, more) = (spans.plain(), next.plain());
        let is_broken =
            text.strip_suffix(['-', '\u{ad}']).is_some_and(|start| start.ends_with(char::is_alphanumeric));
        let whole: String =
            words::words(&text).last().into_iter().chain(words::words(&more).next()).collect();
        if is_broken && (self.words.contains(&whole) || text.ends_with('\u{ad}')) {
            spans.drop_hyphen();
        }
        let is_address =
            text.rsplit(' ').next().is_some_and(|word| word.contains("://") && word.ends_with('-'));
        spans.append(if is_broken || is_address { "" } else { " " }, next);
    }

    /// Is `run` the next line of the paragraph? `edge` is how far to the right the lines there go.
    fn wraps(&self, above: &Placed, run: &Run, edge: f64) -> bool {
        let (text, before, look) = (run.spans.plain(), above.last.spans.plain(), self.look(run));
        let drop = (run.baseline - above.last.baseline) / run.size;
        let first_word = text.split(' ').next().map_or(0, |word| word.chars().count() + 2) as f64;
        let is_open = !words::ends_sentence(&before) && !before.ends_with(':') && words::count(&before) >= 8;
        let slack = if is_open && !regex!(r"^\w+:").is_match(&text) { 8.0 } else { 0.0 };
        let is_full = above.last.right + (0.6 * first_word + slack) * run.size >= edge;
        let carries_on = text.starts_with(char::is_lowercase) && !before.ends_with(['.', ':', '?', '!']);
        let its = above.paragraph.look;
        let is_alike =
            look == its || look.size == its.size && (carries_on || is_open && is_full && !its.stands_out);
        let is_title = its.stands_out && !before.ends_with(['?', '.']);
        (0.5..=self.pitch * 1.15 + 0.05).contains(&drop)
            && run.left < above.right
            && (run.left - above.left).abs() < 4.0 * run.size
            && is_alike
            && !has_label(&text)
            && item(&text).is_none()
            && (carries_on || is_title || is_full)
    }
}

/// Joins the runs of a line that only an icon or a wide space has parted. A table's cell starts where another does.
fn mend_lines(runs: Vec<Run>) -> Vec<Run> {
    let starts: Vec<(f64, f64)> = runs.iter().map(|run| (run.left, run.baseline)).collect();
    let mut lines = Vec::<Run>::new();
    for (n, run) in runs.into_iter().enumerate() {
        let near = &starts[n.saturating_sub(40)..starts.len().min(n + 40)];
        let is_column =
            near.iter().any(|(left, baseline)| (left - run.left).abs() < 1.0 && *baseline != run.baseline);
        let carries_on = |last: &Run| {
            let is_near =
                run.left - last.right < 3.0 * run.size || run.spans.plain().starts_with(char::is_lowercase);
            let is_level = (last.baseline - run.baseline).abs() < 0.3 * run.size && run.left > last.right;
            is_level && is_near && (!is_column || item(&last.spans.plain()).is_some())
        };
        match lines.last_mut() {
            Some(last) if carries_on(last) => {
                last.spans.append(
                    if run.spans.plain().starts_with([',', '.', ')']) { "" } else { " " },
                    &run.spans,
                );
                run.faces.into_iter().for_each(|(face, count)| *last.faces.entry(face).or_default() += count);
                last.right = run.right;
            }
            _ => lines.push(run),
        }
    }
    lines
}

fn paragraphs(runs: &[Run], page: u64, habits: &Habits) -> Vec<Placed> {
    let mut all = Vec::<Placed>::new();
    // Where the markers of the open lists stand.
    let mut lists = Vec::<f64>::new();
    for (n, run) in runs.iter().enumerate() {
        let near = runs[n.saturating_sub(40)..runs.len().min(n + 40)].iter();
        let edge = near
            .filter(|it| (it.left - run.left).abs() < 4.0 * run.size)
            .map(|it| it.right)
            .fold(0.0, f64::max);
        match all.last_mut() {
            Some(above) if habits.wraps(above, run, edge) => {
                habits.join(&mut above.paragraph.spans, &run.spans);
                above.paragraph.look.stands_out &= habits.look(run).stands_out;
                (above.right, above.last) = (above.right.max(run.right), run.clone());
            }
            _ => {
                lists.retain(|left| *left < run.left - run.size);
                let paragraph = Paragraph {
                    spans: run.spans.clone(),
                    look: habits.look(run),
                    level: None,
                    depth: lists.len(),
                    at: page,
                };
                lists.extend(item(&run.spans.plain()).map(|_| run.left));
                all.push(Placed {
                    paragraph,
                    left: run.left,
                    right: run.right,
                    top: run.baseline - run.size,
                    last: run.clone(),
                });
            }
        }
    }
    all
}

/// A cell's text, and the middle of where it stands.
type Cell = (Spans, f64);

/// How many of the paragraphs, from the first, make one row, and the cells of that row.
fn row(placed: &[Placed]) -> (usize, Vec<Cell>) {
    let as_cell = |it: &Placed| {
        (it.paragraph.spans.clone(), (it.left + it.right.min(it.left + 4.0 * it.last.size)) / 2.0)
    };
    let (first, mut cells) = (&placed[0], vec![as_cell(&placed[0])]);
    let (mut cell, mut taken) = (first, 1);
    for next in &placed[1..] {
        let above = &placed[taken - 1];
        let is_beside =
            next.left > cell.right && next.top < first.last.baseline && next.last.baseline > first.top;
        let is_below = cells.len() > 1
            && next.left > cell.left - 2.0
            && next.top - above.last.baseline < 2.0 * next.last.size
            && next.top > above.top;
        match cells.last_mut() {
            _ if is_beside => {
                cells.push(as_cell(next));
                cell = next;
            }
            Some((last, _)) if is_below => last.append("\n", &next.paragraph.spans),
            _ => break,
        }
        taken += 1;
    }
    (taken, cells)
}

/// An empty cell draws nothing, so a short row's cells go to the nearest `columns`.
fn align(cells: Vec<Cell>, columns: &[f64]) -> Vec<Spans> {
    let (mut row, count) = (Vec::new(), cells.len());
    for (n, (spans, middle)) in cells.into_iter().enumerate() {
        let free = row.len()..(columns.len() + n + 1).saturating_sub(count);
        let nearest =
            free.min_by(|&a, &b| (columns[a] - middle).abs().total_cmp(&(columns[b] - middle).abs()));
        row.resize(nearest.unwrap_or(row.len()), Spans::default());
        row.push(spans);
    }
    row
}

pub(super) fn parts(pages: Vec<Vec<Run>>) -> Vec<Part> {
    let pages: Vec<Vec<Run>> = pages.into_iter().map(mend_lines).collect();
    let (habits, mut parts) = (Habits::new(&pages), Vec::new());
    let mut table = Vec::<(Vec<Cell>, u64)>::new();
    let close = |table: &mut Vec<(Vec<Cell>, u64)>, parts: &mut Vec<Part>| {
        let widest = table.iter().map(|(cells, _)| cells).max_by_key(|cells| cells.len());
        let columns: Vec<f64> = widest.into_iter().flatten().map(|(_, middle)| *middle).collect();
        parts.extend(table.drain(..).map(|(cells, page)| Part::Row(align(cells, &columns), page)));
    };
    for (page, runs) in (1..).zip(&pages) {
        let (placed, mut n) = (paragraphs(runs, page, &habits), 0);
        while n < placed.len() {
            let ((taken, cells), paragraph) = (row(&placed[n..]), &placed[n].paragraph);
            let opens_column = n == 0 || placed[n].top < placed[n - 1].top;
            n += taken;
            if cells.len() > 1 {
                table.push((cells, page));
                continue;
            }
            close(&mut table, &mut parts);
            match parts.last_mut() {
                Some(Part::Paragraph(last)) if opens_column && is_cut_from(last, paragraph) => {
                    habits.join(&mut last.spans, &paragraph.spans);
                }
                _ => parts.push(Part::Paragraph(paragraph.clone())),
            }
        }
    }
    close(&mut table, &mut parts);
    parts
}

/// Has the end of a page or a column cut a sentence in two?
fn is_cut_from(last: &Paragraph, next: &Paragraph) -> bool {
    let (before, text) = (last.spans.plain(), next.spans.plain());
    let is_open = !words::ends_sentence(&before) && !before.ends_with(':');
    last.look == next.look
        && is_open
        && item(&text).is_none()
        && (text.starts_with(char::is_lowercase) || words::count(&before) > 10)
}
