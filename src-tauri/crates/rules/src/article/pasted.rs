//! Recovers the structure of text that was pasted from a web page or typed without Markdown.

use std::sync::LazyLock;

use super::furniture;
use super::markdown::{Kind, Line};
use crate::words::{self, WordList};

static IMPERATIVES: WordList = LazyLock::new(|| {
    words::list(
        "access add adjust apply browse change check choose clear click close complete confirm \
         connect contact copy create customize decide delete disable double-click download drag \
         edit enable enter fill find follow go hold hover install locate log make manage navigate \
         open paste press publish remove repeat replace restart retype review right-click run save \
         scroll search select send set sign start switch tap turn type update upload use view wait \
         write (optional)",
    )
});

static OPENERS: WordList = LazyLock::new(|| {
    words::list("after before choose currently each every important learn note once please step tip you")
});

pub(super) fn unflatten(lines: Vec<Line>) -> Vec<Line> {
    let mut page = Page::default();
    for line in lines {
        match line.kind {
            Kind::Text => page.read(&line),
            // A flattened page has no code: what is indented is the label of a button or a tab.
            Kind::Verbatim if words::count(&line.text) < 12 && !line.text.contains('|') => {}
            _ => page.lines.push(line),
        }
    }
    page.lines
}

pub(super) fn mark_shouted_headings(lines: &mut [Line]) {
    let mut introduced = false;
    for line in lines {
        let text = line.text.trim();
        let is_shouted = regex!(r"^[A-Z][A-Z ()/&-]{3,}:?$").is_match(text);
        let stands_alone = line.opens_paragraph && !introduced && words::count(text) <= 6;
        let is_heading = is_shouted
            && (furniture::role(text).is_some()
                || stands_alone && !text.ends_with(':') && !words::is_negated(text));
        introduced = furniture::introduces(text);
        if line.kind == Kind::Text && is_heading {
            line.kind = Kind::Heading;
        }
    }
}

/// Where a page's tags were stripped, one paragraph runs into the next: "…your site.To add one:".
pub(super) fn is_flattened(lines: &[Line], source: &str) -> bool {
    let has_structure = source.contains('`') || lines.iter().any(|line| line.kind == Kind::Heading);
    let seam = regex!(r#"(?:^|\s)[A-Za-z]*[a-z]{2}[)"”]?[.?!:](?<next>[A-Z][a-z]*)[\s:]"#);
    let mut seams =
        lines.iter().filter(|line| line.kind == Kind::Text).flat_map(|line| seam.captures_iter(&line.text));
    !has_structure && seams.any(|seam| opens_sentence(&seam["next"]))
}

fn opens_sentence(word: &str) -> bool {
    let word = word.trim().to_lowercase();
    words::is_function_word(&word)
        || IMPERATIVES.contains(&*word)
        || OPENERS.contains(&*word)
        || word.ends_with("ing")
}

/// Why a run of text stops.
#[derive(Clone, Copy, PartialEq)]
enum Seam {
    Paragraph,
    /// Two spaces, which a nested list leaves behind.
    List,
    Line,
}

fn runs(text: &str) -> Vec<(&str, Seam)> {
    let mut runs = Vec::new();
    let mut start = 0;
    let seams = regex!(r#"[\p{Ll}0-9)\]%\s"”][.?!:]["”)]?(?<gap>|\u{a0}?  +)(?:[A-Z][a-z ']|FAQ|\(Opt)"#);
    for seam in seams.captures_iter(text).filter_map(|found| found.name("gap")) {
        runs.push((&text[start..seam.start()], if seam.is_empty() { Seam::Paragraph } else { Seam::List }));
        start = seam.end();
    }
    runs.push((&text[start..], Seam::Line));
    runs
}

/// Where a heading ends and the sentence that it ran into begins: "Adding a page|You can add…".
fn fusion(sentence: &str) -> Option<usize> {
    let fused =
        regex!(r"(?:^|[\s(])(?<left>[A-Za-z'’-]*[a-z]\)?|[A-Z]{2,}\)?)(?<right>[A-Z][a-z]+|FAQ|[AI] )");
    let found = fused.captures_iter(sentence).filter_map(|found| {
        let (left, right) = (found.name("left")?.as_str(), found.name("right")?);
        let is_plain_word = left.len() > 1 && !left.contains(char::is_uppercase);
        let opens = opens_sentence(right.as_str());
        (is_plain_word || left.ends_with(')') || left == "FAQs" || left.len() > 2 && opens)
            .then(|| right.start())
    });
    found.last()
}

fn is_imperative(sentence: &str) -> bool {
    let first = sentence.split_whitespace().next().unwrap_or_default();
    IMPERATIVES.contains(&*first.to_lowercase())
        || regex!(r"^(\(If [^)]*\) [A-Z]|(Under|In|On|From|At|Next to) [^.]{1,50} (click|select|tap) )")
            .is_match(sentence)
}

/// A row of tabs, such as "WindowsMacLinux", each of whose pages follows as one line.
fn is_tab_bar(text: &str) -> bool {
    let seams = regex!("[a-z]{3}[A-Z][a-z]{2}").find_iter(text).count();
    (seams >= 2 || seams == 1 && text.contains(' '))
        && words::count(text) <= 5
        && !text.contains(['.', '!', '?', ':'])
}

fn opens_steps(sentence: &str) -> bool {
    sentence.ends_with(':')
        && sentence.starts_with("To ")
        && !regex!(r"either|one of|ways").is_match(sentence)
}

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    /// The number of the last step, while inside a list of steps.
    step: Option<usize>,
    in_sub_list: bool,
    in_tabs: bool,
    in_contents: bool,
    opens_paragraph: bool,
}

impl Page {
    fn read(&mut self, line: &Line) {
        self.opens_paragraph |= line.opens_paragraph;
        if self.in_tabs && words::sentences(&line.text).len() > 1 {
            self.end_list();
        }
        for (run, seam) in runs(&line.text) {
            self.run(&words::tidy(run), seam);
        }
    }

    fn run(&mut self, run: &str, seam: Seam) {
        let sentences = words::sentences(run);
        let is_whole = !self.in_contents && sentences.iter().all(|sentence| fusion(sentence).is_none());
        if is_whole
            && seam == Seam::Paragraph
            && run.ends_with('?')
            && sentences.len() <= 2
            && words::count(run) <= 25
        {
            self.end_list();
            self.in_tabs = false;
            return self.push(Kind::Heading, run);
        }
        // A paragraph ends a list, unless it goes on giving orders.
        let orders = sentences.iter().filter(|sentence| is_imperative(sentence)).count();
        let gives_orders = sentences.first().is_some_and(|first| is_imperative(first) && !opens_steps(first));
        if self.opens_paragraph
            && !self.in_sub_list
            && self.step.is_some_and(|last| last > 0)
            && !gives_orders
            && !furniture::is_warning(run)
        {
            self.end_list();
        }
        if self.step == Some(0) && orders == 0 {
            self.step = None;
        } else if self.step.is_none() && gives_orders && orders >= 3 && orders * 4 >= sentences.len() * 3 {
            self.step = Some(0);
        }
        for (n, sentence) in sentences.iter().enumerate() {
            self.sentence(sentence, n == 0, n + 1 == sentences.len() && seam == Seam::Paragraph);
        }
        if !furniture::introduces(run) {
            self.in_sub_list &= seam == Seam::Line;
            self.opens_paragraph |= seam == Seam::Paragraph;
        }
    }

    fn sentence(&mut self, text: &str, opens_run: bool, closes_paragraph: bool) {
        let in_contents = std::mem::replace(&mut self.in_contents, furniture::opens_contents(text));
        if self.in_contents {
            return;
        }
        if is_tab_bar(text) {
            self.in_tabs = true;
            return;
        }
        if let Some(at) = fusion(text) {
            return self.fused(text, at, in_contents);
        }
        if in_contents {
            return self.push(Kind::Lost, text);
        }
        if closes_paragraph && text.ends_with('?') {
            self.end_list();
            return self.push(Kind::Heading, text);
        }
        let is_label = furniture::is_label(text);
        if opens_steps(text) || is_label && (self.step.is_none() || self.opens_paragraph) {
            self.end_list();
            self.in_tabs = false;
        }
        let is_step = is_imperative(text) && !opens_steps(text);
        match self.step {
            Some(_) if self.in_sub_list && (opens_run || is_step) => self.item("-".to_owned(), 1, text),
            Some(last) if is_step || last == 0 => {
                self.step = Some(last + 1);
                self.item(format!("{}.", last + 1), 0, text);
            }
            None if opens_run || self.opens_paragraph => self.push(Kind::Text, text),
            _ => self.append(text),
        }
        if opens_steps(text) {
            self.step = Some(0);
        } else if self.step.is_some() && furniture::introduces(text) && !is_label {
            self.in_sub_list = true;
        }
    }

    /// Half of a fused word is not a quotation. So the sentence is left out, unless it sets a
    /// condition, and then it goes as the page has it.
    fn fused(&mut self, text: &str, at: usize, in_contents: bool) {
        let (heading, sentence) = text.split_at(at);
        let is_label = furniture::is_label(sentence);
        self.end_list();
        self.in_tabs = false;
        if !is_label {
            self.push(Kind::LostHeading, if in_contents { "" } else { heading });
        }
        if !in_contents && words::count(heading) <= 12 && furniture::sets_condition(sentence) {
            self.push(Kind::Text, text);
        } else {
            self.push(Kind::Lost, sentence);
        }
        self.step = opens_steps(sentence).then_some(0);
    }

    fn end_list(&mut self) {
        (self.step, self.in_sub_list, self.opens_paragraph) = (None, false, true);
    }

    fn item(&mut self, marker: String, depth: usize, text: &str) {
        self.opens_paragraph &= marker == "1.";
        self.push(Kind::Item { marker, depth }, text);
    }

    fn push(&mut self, kind: Kind, text: &str) {
        let opens_paragraph = std::mem::take(&mut self.opens_paragraph);
        self.lines.push(Line { kind, text: text.to_owned(), opens_paragraph });
    }

    fn append(&mut self, text: &str) {
        match self.lines.last_mut() {
            Some(line) if line.kind != Kind::Lost && furniture::introduces(&line.text) => {
                self.item(String::new(), usize::from(self.step.is_some()), text);
            }
            Some(line) if matches!(line.kind, Kind::Text | Kind::Item { .. }) => {
                line.text.extend([" ", text])
            }
            Some(line) if line.kind == Kind::Lost && furniture::leans_back(text) => {
                line.text.extend([" ", text])
            }
            _ => self.push(Kind::Text, text),
        }
    }
}
