//! DOCX: the body's paragraphs and tables, as Word shows them with every tracked change accepted.

use std::collections::HashMap;
use std::path::Path;

use deskhand_rules::{regex, words};
use roxmltree::{Document as Xml, Node};

use super::paragraphs::{self, Look, Paragraph, Part, Spans};
use super::{Document, Unit};
use crate::faq::audience::says_internal;

/// Word's size for text that has none, in half points.
const DEFAULT_SIZE: u16 = 20;
/// A style that is based on more than this many others is based on itself.
const MOST_BASES: usize = 12;
const MOST_COLUMNS: usize = 63;

fn is(node: &Node, name: &str) -> bool {
    node.tag_name().name() == name
}

fn child<'a>(node: Node<'a, 'a>, path: &[&str]) -> Option<Node<'a, 'a>> {
    path.iter().try_fold(node, |node, name| node.children().find(|child| is(child, name)))
}

fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|it| it.name() == name).map(|it| it.value())
}

fn value<'a>(node: Node<'a, 'a>, path: &[&str]) -> Option<&'a str> {
    attribute(child(node, path)?, "val")
}

/// The root's children of one name, by an attribute.
fn by_id<'a>(file: &'a Xml<'a>, name: &str, id: &str) -> HashMap<&'a str, Node<'a, 'a>> {
    let nodes = file.root_element().children().filter(|node| is(node, name));
    nodes.filter_map(|node| Some((attribute(node, id)?, node))).collect()
}

struct Reader<'a> {
    styles: HashMap<&'a str, Node<'a, 'a>>,
    defaults: Option<Node<'a, 'a>>,
    lists: HashMap<&'a str, Node<'a, 'a>>,
    list_kinds: HashMap<&'a str, Node<'a, 'a>>,
    links: HashMap<&'a str, Node<'a, 'a>>,
    /// The latest number at each depth of each list.
    counters: HashMap<&'a str, Vec<u32>>,
}

pub(in crate::faq) fn read(bytes: &[u8]) -> Result<Document, String> {
    let files = crate::archive::unpack(bytes)?;
    let names = ["document.xml", "styles.xml", "numbering.xml", "_rels/document.xml.rels"];
    let texts = names.map(|name| {
        let file = files.iter().find(|(path, _)| *path == Path::new("word").join(name));
        file.and_then(|(_, bytes)| crate::decode(bytes)).unwrap_or("<none/>".into())
    });
    let parse =
        |n: usize| Xml::parse(&texts[n]).map_err(|error| format!("its {} is damaged ({error})", names[n]));
    let (document, styles, numbering, links) = (parse(0)?, parse(1)?, parse(2)?, parse(3)?);
    let mut reader = Reader {
        styles: by_id(&styles, "style", "styleId"),
        defaults: child(styles.root_element(), &["docDefaults", "rPrDefault"]),
        lists: by_id(&numbering, "num", "numId"),
        list_kinds: by_id(&numbering, "abstractNum", "abstractNumId"),
        links: by_id(&links, "Relationship", "Id"),
        counters: HashMap::new(),
    };
    let body = child(document.root_element(), &["body"]).ok_or("it is not a Word document")?;
    let margins = files
        .iter()
        .filter(|(path, _)| regex!(r"^word.(header|footer)[0-9]*\.xml$").is_match(&path.to_string_lossy()));
    let is_internal = margins.filter_map(|(_, bytes)| crate::decode(bytes)).any(|xml| {
        xml.split("</w:p>").any(|paragraph| says_internal(&regex!("<[^>]*>").replace_all(paragraph, "")))
    });
    Ok(Document { is_internal, ..Document::new(paragraphs::blocks(&reader.parts(body)), Unit::Section) })
}

/// The nearest nodes of these names under `node`, without what is deleted or is there for older programs.
fn within<'a>(node: Node<'a, 'a>, names: &[&str]) -> Vec<Node<'a, 'a>> {
    let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(node.children().rev()));
    while let Some(next) = waiting.pop() {
        let is_gone = matches!(next.tag_name().name(), "del" | "moveFrom" | "Fallback");
        if names.contains(&next.tag_name().name()) {
            found.push(next);
        } else if !is_gone {
            waiting.extend(next.children().rev());
        }
    }
    found
}

impl<'a> Reader<'a> {
    /// A style, and those that it is based on.
    fn styled(&self, id: Option<&'a str>) -> impl Iterator<Item = Node<'a, 'a>> {
        let style = |id: Option<&str>| self.styles.get(id?).copied();
        std::iter::successors(style(id), move |it| style(value(*it, &["basedOn"]))).take(MOST_BASES)
    }

    fn paragraph_styles(&self, paragraph: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
        self.styled(value(paragraph, &["pPr", "pStyle"]).or(Some("Normal")))
    }

    /// A run's property, from the run itself or else from its styles.
    fn property(&self, run: Node<'a, 'a>, paragraph: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
        let own = std::iter::once(run).chain(self.styled(value(run, &["rPr", "rStyle"])));
        own.chain(self.paragraph_styles(paragraph))
            .chain(self.defaults)
            .find_map(|it| child(it, &["rPr", name]))
    }

    fn parts(&mut self, container: Node<'a, 'a>) -> Vec<Part> {
        let mut parts = Vec::new();
        for node in within(container, &["p", "tbl"]) {
            let rows: Vec<_> = within(node, &["tr"]).into_iter().map(|row| within(row, &["tc"])).collect();
            if is(&node, "tbl") && rows.iter().any(|cells| cells.len() > 1) {
                let mut above = Vec::new();
                for cells in rows {
                    above = self.row(&cells, &above);
                    parts.push(Part::Row(above.clone(), 0));
                }
            } else {
                // A table of one column, like a text box, only draws a frame.
                let all = node
                    .descendants()
                    .filter(|it| is(it, "p") && !it.ancestors().any(|it| is(&it, "Fallback")));
                parts.extend(all.flat_map(|it| self.paragraphs(it)).map(Part::Paragraph));
            }
        }
        parts
    }

    /// One text for each column. A cell that is merged with the one `above` repeats it.
    fn row(&mut self, cells: &[Node<'a, 'a>], above: &[Spans]) -> Vec<Spans> {
        let mut row = Vec::new();
        for &cell in cells {
            let is_merged =
                child(cell, &["tcPr", "vMerge"]).is_some_and(|it| attribute(it, "val") != Some("restart"));
            let mut spans = above.get(row.len()).filter(|_| is_merged).cloned().unwrap_or_default();
            within(cell, &["p"])
                .into_iter()
                .flat_map(|it| self.paragraphs(it))
                .for_each(|it| spans.append("\n", &it.spans));
            let width = value(cell, &["tcPr", "gridSpan"])
                .and_then(|it| it.parse().ok())
                .unwrap_or(1usize)
                .clamp(1, MOST_COLUMNS);
            row.push(spans);
            row.resize(row.len() + width - 1, Spans::default());
        }
        row
    }

    /// The marker that Word draws before a list's item, and its depth.
    fn marker(&mut self, paragraph: Node<'a, 'a>) -> Option<(String, usize)> {
        let numbered = std::iter::once(paragraph)
            .chain(self.paragraph_styles(paragraph))
            .find_map(|it| child(it, &["pPr", "numPr"]))?;
        let (list, level) = (value(numbered, &["numId"])?, value(numbered, &["ilvl"]).unwrap_or("0"));
        let kind = self.list_kinds.get(value(*self.lists.get(list)?, &["abstractNumId"])?)?;
        let form = kind.children().find(|it| is(it, "lvl") && attribute(*it, "ilvl") == Some(level));
        let depth = level.parse::<usize>().ok()?.min(8);
        let counters = self.counters.entry(list).or_default();
        counters.resize(depth + 1, 0);
        counters[depth] += 1;
        let first: u32 = form.and_then(|form| value(form, &["start"])?.parse().ok()).unwrap_or(1);
        let is_bullet =
            form.and_then(|form| value(form, &["numFmt"])).is_none_or(|it| matches!(it, "bullet" | "none"));
        Some((
            if is_bullet {
                "• ".to_owned()
            } else {
                format!("{}. ", first.saturating_add(counters[depth] - 1))
            },
            depth,
        ))
    }

    /// One paragraph, or two if its first line is set as a heading.
    fn paragraphs(&mut self, node: Node<'a, 'a>) -> Vec<Paragraph> {
        let names: Vec<&str> =
            self.paragraph_styles(node).filter_map(|style| value(style, &["name"])).collect();
        if names.iter().any(|name| regex!("^(?i:toc [0-9]|table of figures|caption)$").is_match(name)) {
            return Vec::new();
        }
        let outline = std::iter::once(node)
            .chain(self.paragraph_styles(node))
            .find_map(|it| value(it, &["pPr", "outlineLvl"]));
        let level = heading_level(&names)
            .or(outline.and_then(|it| it.parse::<u8>().ok()).filter(|it| *it < 9).map(|it| it + 1));
        let mut paragraphs = Vec::<Paragraph>::new();
        for line in self.lines(node) {
            let is_heading = |last: &Paragraph| match level {
                Some(_) => {
                    words::ends_sentence(&line.spans.plain())
                        && line.spans.plain().starts_with(char::is_uppercase)
                }
                None => last.look != line.look && (last.look.size > line.look.size || last.look.stands_out),
            };
            match paragraphs.last_mut().filter(|last| !is_heading(last)) {
                Some(last) => last.spans.append(if level.is_some() { " " } else { "\n" }, &line.spans),
                None => paragraphs.push(line),
            }
        }
        if let Some(first) = paragraphs.first_mut() {
            first.level = level.or(first.level);
            if let Some((marker, depth)) = self.marker(node).filter(|_| level.is_none()) {
                let mut marked = Spans::of(&marker, None);
                marked.append(" ", &first.spans);
                let styled = names
                    .first()
                    .and_then(|name| regex!("^List .*([2-5])$").captures(name)?[1].parse::<usize>().ok());
                (first.spans, first.depth) = (marked, depth.max(styled.unwrap_or(1) - 1));
            }
        }
        paragraphs
    }

    /// The lines between a paragraph's breaks, each with the look that all of its words have.
    fn lines(&self, paragraph: Node<'a, 'a>) -> Vec<Paragraph> {
        let (mut lines, mut line, mut look) = (Vec::new(), Paragraph::default(), None::<Look>);
        let mut field_link: Option<String> = None;
        for run in within(paragraph, &["r"]) {
            let property = |name| self.property(run, paragraph, name);
            let is_on = |name| {
                property(name).is_some_and(|it| !matches!(attribute(it, "val"), Some("0" | "false" | "off")))
            };
            if ["vanish", "strike", "dstrike"].into_iter().any(is_on) {
                continue;
            }
            let around = run.ancestors().find(|it| is(it, "hyperlink")).and_then(|it| attribute(it, "id"));
            let target = around.and_then(|id| attribute(*self.links.get(id)?, "Target"));
            for piece in run.children() {
                let text = match piece.tag_name().name() {
                    "t" => piece.text().unwrap_or_default(),
                    "tab" => " ",
                    // Wingdings' ticks and crosses.
                    "sym" if matches!(attribute(piece, "char"), Some("F0FC" | "F0FE")) => "✓",
                    "sym" if matches!(attribute(piece, "char"), Some("F0FB" | "F0FD")) => "✗",
                    "noBreakHyphen" => "-",
                    "br" | "cr" => {
                        lines.extend(look.take().map(|look| Paragraph { look, ..std::mem::take(&mut line) }));
                        continue;
                    }
                    "instrText" => {
                        let found =
                            regex!(r#"HYPERLINK "([^"]+)""#).captures(piece.text().unwrap_or_default());
                        field_link = found.map(|found| found[1].to_owned()).or(field_link);
                        continue;
                    }
                    _ => {
                        field_link.take_if(|_| attribute(piece, "fldCharType") == Some("end"));
                        continue;
                    }
                };
                let has_words = text.contains(char::is_alphanumeric);
                if has_words
                    && !is_on("b")
                    && look.is_some_and(|it| it.stands_out)
                    && line.spans.plain().ends_with('?')
                {
                    lines.extend(look.take().map(|look| Paragraph { look, ..std::mem::take(&mut line) }));
                }
                let shift =
                    property("vertAlign").and_then(|it| attribute(it, "val")).filter(|it| *it != "baseline");
                let text =
                    &shift.map_or(text.to_owned(), |shift| paragraphs::shifted(text, shift == "superscript"));
                line.spans.push(text, target.or(field_link.as_deref()));
                if has_words {
                    let size = property("sz")
                        .and_then(|it| attribute(it, "val")?.parse().ok())
                        .unwrap_or(DEFAULT_SIZE);
                    let so_far = look.unwrap_or(Look { size, stands_out: true });
                    let styles =
                        self.styled(value(run, &["rPr", "rStyle"])).filter_map(|it| value(it, &["name"]));
                    line.level = heading_level(&styles.collect::<Vec<_>>())
                        .filter(|_| look.is_none() || line.level.is_some());
                    look = Some(Look {
                        size: size.min(so_far.size),
                        stands_out: so_far.stands_out && is_on("b"),
                    });
                }
            }
        }
        let look = look.or((!line.spans.plain().is_empty()).then(Look::default));
        lines.extend(look.map(|look| Paragraph { look, ..line }));
        lines
    }
}

/// Word keeps the English names of its own styles in every language.
fn heading_level(style_names: &[&str]) -> Option<u8> {
    let found = style_names.iter().find_map(|name| regex!("^(?i:title$|heading ([1-9]))").captures(name))?;
    Some(found.get(1).and_then(|level| level.as_str().parse().ok()).unwrap_or(0))
}
