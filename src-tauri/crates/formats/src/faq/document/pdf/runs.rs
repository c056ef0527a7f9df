//! A page's glyphs, gathered into runs: the words of one line, or of one cell within it.

use std::collections::HashMap;

use deskhand_rules::regex;
use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::{self, Array, Dict};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};

use crate::faq::document::paragraphs::{Spans, item, shifted};

/// Glyphs are measured in thousandths of the font's size.
const UNITS: f64 = 1000.0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Face {
    pub name: String,
    pub is_bold: bool,
    pub is_code: bool,
}

/// Lengths are in points, from the page's top left corner.
#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub spans: Spans,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// How many letters it has in each face.
    pub faces: HashMap<Face, usize>,
    /// The file marks it as a header, a footer or a watermark.
    pub is_furniture: bool,
}

#[derive(Default)]
struct Collector {
    runs: Vec<Run>,
    links: Vec<(Rect, String)>,
    faces: HashMap<u128, Face>,
    /// For each open span of marked content, whether the file calls it furniture.
    marked: Vec<bool>,
    has_space: bool,
    /// What the latest word links to.
    link: Option<String>,
}

pub(super) fn read<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Vec<Run> {
    let (upright, (width, height)) = (page.initial_transform(true).to_kurbo(), page.render_dimensions());
    let settings =
        InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let mut collector = Collector { links: links(page, upright), ..Collector::default() };
    interpret_page(page, &mut Context::new(upright, bounds, cache, page.xref(), settings), &mut collector);
    collector.runs
}

fn links(page: &Page, upright: Affine) -> Vec<(Rect, String)> {
    let link = |annotation: Dict| {
        let address = annotation.get::<Dict>(b"A")?.get::<object::String>(b"URI")?;
        let object::Rect { x0, y0, x1, y1 } = annotation.get(b"Rect")?;
        Some((
            upright.transform_rect_bbox(Rect::new(x0, y0, x1, y1)),
            String::from_utf8_lossy(address.as_bytes()).into_owned(),
        ))
    };
    let annotations = page.raw().get::<Array>(b"Annots");
    annotations.iter().flat_map(|all| all.filter_iter::<Dict>()).filter_map(link).collect()
}

impl Collector {
    fn face(&mut self, glyph: &Glyph) -> Face {
        let Glyph::Outline(glyph) = glyph else { return Face::default() };
        let face = || {
            let data = glyph.font_data();
            let name = data.as_ref().and_then(|it| it.postscript_name.as_deref()?.rsplit('+').next());
            let name = name.map_or_else(|| glyph.identifier().font_key().to_string(), str::to_owned);
            let is_bold = data.as_ref().is_some_and(|it| it.weight >= Some(600)) || name.contains("Bold");
            Face { is_bold, is_code: data.is_some_and(|it| it.is_monospace), name }
        };
        self.faces.entry(glyph.identifier().font_key()).or_insert_with(face).clone()
    }

    fn add(&mut self, text: &str, at: Point, size: f64, width: f64, face: Face) {
        if text.trim().is_empty() {
            self.has_space = true;
            return;
        }
        let goes_on = self.runs.last().is_some_and(|run| {
            let (gap, size) = (at.x - run.right, size.max(run.size));
            let is_marker =
                || item(&format!("{} ", run.spans.plain())).is_some_and(|(_, rest)| rest.trim().is_empty());
            (at.y - run.baseline).abs() < 0.5 * size
                && gap > -size
                && (gap < size || gap < 4.0 * size && is_marker())
        });
        if !goes_on {
            self.runs.push(Run {
                left: at.x,
                right: at.x,
                baseline: at.y,
                size,
                is_furniture: self.marked.contains(&true),
                ..Run::default()
            });
        }
        let centre = Point::new(at.x + width / 2.0, at.y - size / 3.0);
        let link = self.links.iter().find(|(area, _)| area.contains(centre)).map(|(_, link)| link.as_str());
        let Some(run) = self.runs.last_mut() else { return };
        let is_spaced = goes_on && (std::mem::take(&mut self.has_space) || at.x - run.right > 0.15 * size);
        // A link's area seldom ends exactly where its words do.
        if is_spaced || !goes_on {
            self.link = link.map(str::to_owned);
        }
        let is_shifted = goes_on && size < 0.85 * run.size && (at.y - run.baseline).abs() > 0.1 * run.size;
        let text = &if is_shifted { shifted(text, at.y < run.baseline) } else { text.to_owned() };
        run.spans.append(if is_spaced { " " } else { "" }, &Spans::of(text, self.link.as_deref()));
        (run.right, self.has_space) = (at.x + width, false);
        if text.contains(char::is_alphabetic) {
            run.size = if run.faces.is_empty() { size } else { run.size.max(size) };
            *run.faces.entry(face).or_default() += 1;
        }
    }
}

impl<'a> Device<'a> for Collector {
    fn draw_glyph_run(&mut self, glyphs: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        // A stroke comes after the same text's fill.
        if matches!(mode, DrawMode::Stroke(_)) {
            return;
        }
        for glyph in glyphs.glyphs() {
            let [across, slant, _, down, x, y] = (props.transform * glyph.transform()).as_coeffs();
            let (text, advance) = match (glyph.as_unicode(), &**glyph) {
                (None, _) => continue,
                (Some(text), Glyph::Outline(it)) => (text, it.advance_width()),
                (Some(text), Glyph::Type3(it)) => (text, it.advance_width()),
            };
            let text = match text {
                BfString::Char(letter) => letter.to_string(),
                BfString::String(letters) => letters,
            };
            let ligature = |found: &regex::Captures| match &found[0] {
                "ﬀ" => "ff",
                "ﬁ" => "fi",
                "ﬂ" => "fl",
                "ﬃ" => "ffi",
                "ﬄ" => "ffl",
                _ => "",
            };
            // Text at an angle is a watermark.
            if slant.abs() < 0.1 * across {
                let (face, width) = (self.face(glyph), across * advance.map_or(UNITS / 2.0, f64::from));
                let text = regex!(r"[ﬀ-ﬄ\p{Cc}\u{e000}-\u{efff}]").replace_all(&text, ligature);
                self.add(&text, Point::new(x, y), down.abs() * UNITS, width, face);
            }
        }
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict>) {
        let kind = properties.and_then(|it| it.get::<object::Name>(b"Type"));
        self.marked.push(tag == b"Artifact" && kind.is_some_and(|kind| &*kind == b"Pagination"));
    }

    fn end_marked_content(&mut self) {
        self.marked.pop();
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
