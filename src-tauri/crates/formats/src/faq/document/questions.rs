//! Finds the questions that a document does not set as headings.

use deskhand_rules::{article, regex, words};

use super::Block;

/// The rank of a question after "Q:". Like the next, it is below every heading.
pub(super) const LABELLED: u32 = u32::MAX - 1;
const UNLABELLED: u32 = u32::MAX - 2;
const MOST_WORDS: usize = 50;

/// Takes a line, and gives its question and what follows that.
type Finder = fn(&str) -> Option<(&str, &str)>;

fn after_question_label(line: &str) -> Option<&str> {
    let label = regex!(
        r"^\s*(?:[-*] +|[0-9]+\\?[.)] +)?[*_]*(?i:q(?:uestion)? ?[0-9]* ?:|q ?[0-9]*[.)]|q ?[-–] |question [0-9]+\.)[*_]*\s*"
    );
    label.find(line).map(|label| &line[label.end()..])
}

pub(super) fn after_answer_label(line: &str) -> Option<&str> {
    let label = regex!(r"^\s*(?:[-*] +)?[*_]*(?i:a(?:nswer|ns)? ?[0-9]* ?:|a[0-9]*[.)] |a ?[-–] )[*_]*\s*");
    label.find(line).map(|label| &line[label.end()..])
}

pub(super) fn has_label(line: &str) -> bool {
    after_question_label(line).is_some() || after_answer_label(line).is_some()
}

fn labelled(line: &str) -> Option<(&str, &str)> {
    let rest = after_question_label(line)?;
    Some(rest.split_at(regex!(r"\s[*_]*(?:A|Answer):").find(rest).map_or(rest.len(), |label| label.start())))
}

fn bold(line: &str) -> Option<(&str, &str)> {
    let found = regex!(r"^(?:[-*] +|[0-9]+\\?[.)] +)?(?:\*\*|__)([^*_]+\?) ?(?:\*\*|__)").captures(line)?;
    Some((found.get(1)?.as_str(), &line[found.get_match().end()..]))
}

fn plain(line: &str) -> Option<(&str, &str)> {
    (line.trim_end().ends_with('?')
        && words::count(line) <= MOST_WORDS
        && !line.starts_with(['-', '*', '|', ' ']))
    .then_some((line, ""))
}

/// Makes headings of Markdown's toggles: `<details>`, and a list's question with its answer indented below.
pub(super) fn unfold(markdown: &str) -> String {
    let summary = regex!(r"(?:<details[^>]*>\s*)?<summary>(.+?)</summary>|</details>");
    let opened = summary.replace_all(markdown, |found: &regex::Captures| {
        found.get(1).map_or(String::new(), |it| {
            format!("\n###### {}\n", regex!("</?\\w+>").replace_all(it.as_str(), ""))
        })
    });
    let toggle = regex!(r"(?m)^[-*] (.+\?)\n[ ]*\n((?:[ ]{2,}.*\n?|\n)+)");
    let unindented = |found: &regex::Captures| {
        format!("###### {}\n\n{}", &found[1], regex!("(?m)^ {2,4}").replace_all(&found[2], ""))
    };
    toggle.replace_all(&opened, unindented).into_owned()
}

/// Between the questions 2 and 4, "3. Gift cards" is one too.
fn fill_numbers(blocks: &mut Vec<Block>) {
    let number = |text: &str| {
        regex!(r"^([0-9]{1,3})[.)] ").captures(text).and_then(|found| found[1].parse::<u32>().ok())
    };
    let asked: Vec<_> = (0..blocks.len())
        .filter(|&n| blocks[n].asks())
        .filter_map(|n| Some((n, number(&blocks[n].text)?)))
        .collect();
    for pair in asked.windows(2).rev() {
        let [(start, first), (mut end, last)] = [pair[0], pair[1]];
        for wanted in (first + 1..last).rev() {
            let is_it = |block: &Block| {
                block.rank.is_none() && block.text.lines().last().and_then(number) == Some(wanted)
            };
            let Some(n) = (start + 1..end.saturating_sub(1)).rfind(|&n| is_it(&blocks[n])) else { break };
            let cut = blocks[n].text.rfind('\n').unwrap_or(0);
            let heading = Block {
                text: blocks[n].text.split_off(cut).trim().to_owned(),
                rank: Some(LABELLED),
                at: blocks[n].at,
            };
            blocks.insert(n + 1, heading);
            end = n + 1;
        }
    }
}

pub(super) fn mark(mut blocks: Vec<Block>) -> Vec<Block> {
    for block in blocks.iter_mut().filter(|block| block.rank.is_some()) {
        if let Some(question) = after_question_label(&block.text) {
            (block.text, block.rank) = (question.to_owned(), Some(LABELLED));
        }
    }
    let mut blocks = split(&blocks, labelled, LABELLED);
    // An answer may ask "Still stuck?", so the weaker signs count only where no stronger one is in use.
    for finder in [bold as Finder, plain] {
        let asked =
            |blocks: &[Block]| blocks.windows(2).filter(|it| it[0].asks() && it[1].rank.is_none()).count();
        if asked(&blocks) < 2 {
            let headings = blocks.iter().filter(|block| block.rank.is_some()).count();
            let marked = split(&blocks, finder, UNLABELLED);
            if asked(&marked) >= headings.div_ceil(2).max(2) {
                blocks = marked;
            }
        }
    }
    fill_numbers(&mut blocks);
    for n in 2..blocks.len() {
        let [question, rest, answer] = &mut blocks[n - 2..=n] else { continue };
        let [rest_answers, next_answers] = [&rest, &answer].map(|it| after_answer_label(&it.text).is_some());
        if question.rank == Some(LABELLED)
            && rest.rank != Some(LABELLED)
            && !rest_answers
            && next_answers
            && !rest.text.ends_with(':')
        {
            question.text.extend([" ", &article::plain_text(&std::mem::take(&mut rest.text))]);
        }
    }
    blocks.retain(|block| !block.text.is_empty());
    for n in 1..blocks.len() {
        let is_labelled = blocks[n - 1].rank == Some(LABELLED);
        // "A." may also open a list.
        let answer = after_answer_label(&blocks[n].text).filter(|rest| {
            is_labelled
                || blocks[n - 1].asks() && blocks[n].text[..blocks[n].text.len() - rest.len()].contains(':')
        });
        if let Some(answer) = answer {
            (blocks[n].text, blocks[n].rank) = (answer.to_owned(), None);
        }
    }
    blocks.retain(|block| !block.text.trim().is_empty());
    blocks
}

fn split(blocks: &[Block], finder: Finder, rank: u32) -> Vec<Block> {
    let mut all = Vec::<Block>::new();
    for block in blocks {
        let is_code = block.text.starts_with("```") || block.text.starts_with("    ");
        if block.rank.is_some() || is_code || !block.text.lines().any(|line| finder(line).is_some()) {
            all.push(block.clone());
            continue;
        }
        let (lines, first): (Vec<&str>, _) = (block.text.lines().collect(), all.len());
        let mut is_question_open = false;
        for (n, line) in lines.iter().enumerate() {
            let (at, mut rest) = (block.at, line.strip_prefix("    ").unwrap_or(line.trim_start()));
            if let Some((question, after)) = finder(line) {
                all.push(Block { rank: Some(rank), text: question.to_owned(), at });
                let mut until_next = lines[n + 1..].iter().take_while(|line| finder(line).is_none());
                is_question_open = rank == LABELLED
                    && after.is_empty()
                    && until_next.any(|it| after_answer_label(it).is_some());
                rest = after.trim_start();
            }
            is_question_open &= after_answer_label(rest).is_none();
            match all[first..].last_mut() {
                Some(last) if last.rank.is_none() => last.text.extend(["\n", rest]),
                Some(last) if is_question_open => last.text.extend([" ", rest]),
                _ if rest.trim().is_empty() => {}
                _ => all.push(Block { rank: None, text: rest.to_owned(), at }),
            }
        }
        for question in all[first..].iter_mut().filter(|block| block.rank.is_some()) {
            question.text = article::plain_text(question.text.trim().trim_matches(['*', '_']));
        }
    }
    all
}
