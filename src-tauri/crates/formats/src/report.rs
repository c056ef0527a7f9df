//! An evaluation as one HTML page, which loads nothing and runs no script.

use deskhand_rules::evaluation::{Grade, Graded, Point, Rate, Report};
use deskhand_rules::text::SafeText;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The plot's area within the drawing.
const LEFT: f64 = 48.0;
const TOP: f64 = 12.0;
const WIDTH: f64 = 696.0;
const HEIGHT: f64 = 260.0;

pub fn report_page(report: &Report) -> String {
    let Report { current, escalated, faults, .. } = report;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Deskhand evaluation" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { "Deskhand evaluation" }
                p.quiet { (report.results.len()) " cases, with ready from a confidence of " (current.threshold) ". Personal details are masked." }
                div.figures {
                    (figure("Wrong among ready", &current.wrong))
                    (figure("Answerable and served", &current.served))
                    (figure("Answerable and escalated", escalated))
                    div { h3 { "Faults" } b { (faults) } p.quiet { "Left out of every rate" } }
                }
                h2 { "What a stricter or a laxer threshold would give" }
                (trade_off(report))
                h2 { "Lanes by reason" }
                table {
                    tr { th { "Lane" } th { "Reason" } th { "Cases" } }
                    @for (lane, reasons) in &report.lanes { @for (reason, count) in reasons {
                        tr { td { (lane.to_string()) } td { (reason.replace('_', " ")) } td { (count) } }
                    } }
                }
                @for results in report.results.chunk_by(|a, b| a.grade == b.grade) { (cases(results)) }
            }
        }
    };
    page.into_string()
}

fn figure(label: &str, rate: &Rate) -> Markup {
    html! {
        div {
            h3 { (label) }
            b { @if rate.of == 0 { "–" } @else { (format!("{:.1}%", rate.percent)) } }
            p.quiet { (rate.count) " of " (rate.of) br; (format!("95% interval {:.1} to {:.1}%", rate.low, rate.high)) }
        }
    }
}

fn trade_off(report: &Report) -> Markup {
    let mut points: Vec<&Point> = report.curve.iter().filter(|point| point.wrong.of > 0).collect();
    points.dedup_by_key(|point| point.wrong.of);
    let highest = points.iter().map(|point| point.wrong.percent).fold(10.0, f64::max);
    let top = ((highest * 1.25 / 20.0).ceil() * 20.0).min(100.0);
    let x = |served: f64| (LEFT + WIDTH * served / 100.0).round();
    let y = |wrong: f64| (TOP + HEIGHT * (1.0 - wrong.min(top) / top)).round();
    let line = |wrong: fn(&Rate) -> f64| -> Vec<String> {
        points.iter().map(|point| format!("{},{}", x(point.served.percent), y(wrong(&point.wrong)))).collect()
    };
    let band: Vec<String> =
        line(|rate| rate.high).into_iter().chain(line(|rate| rate.low).into_iter().rev()).collect();
    let dot = |point: &Point, class: &str, radius: u8| {
        html! {
            circle class=(class) cx=(x(point.served.percent)) cy=(y(point.wrong.percent)) r=(radius) {
                title { (format!("Threshold {}: {:.1}% served, wrong {}", point.threshold, point.served.percent, point.wrong)) }
            }
        }
    };
    html! {
        p.quiet { "Wrong among ready, with its 95% interval shaded. The large dot is today's threshold. Point at a dot for its figures." }
        svg viewBox="0 0 768 320" role="img" aria-label="Wrong among ready, against answerable cases served" {
            @for step in (0..=4).map(f64::from) {
                line x1=(x(0.0)) x2=(x(100.0)) y1=(y(step * top / 4.0)) y2=(y(step * top / 4.0)) {}
                text x=(LEFT - 8.0) y=(y(step * top / 4.0) + 4.0) text-anchor="end" { (step * top / 4.0) "%" }
                text x=(x(step * 25.0)) y=(TOP + HEIGHT + 20.0) text-anchor="middle" { (step * 25.0) "%" }
            }
            text x=(x(50.0)) y="314" text-anchor="middle" { "Answerable cases that are ready and right" }
            polygon points=(band.join(" ")) {}
            polyline points=(line(|rate| rate.percent).join(" ")) {}
            @for point in &points { (dot(point, "point", 3)) }
            (dot(&report.current, "today", 7))
        }
    }
}

/// The cases of one grade. Those that need attention are shown open.
fn cases(results: &[Graded]) -> Markup {
    let grade = results[0].grade;
    html! {
        details open[grade <= Grade::Missed] {
            summary { h2 { (grade.to_string()) " (" (results.len()) ")" } }
            table.cases {
                tr { th { "Case" } th { "Message" } th { "Lane" } th { "Cited" } th { "Why" } }
                @for result in results {
                    tr {
                        td { (result.id) }
                        td { (result.message.as_ref().map_or("", SafeText::as_str)) }
                        td { (result.lane.to_string()) @if let Some(it) = result.confidence { " " span.quiet { (format!("{it:.2}")) } } }
                        td { (result.citations.join(", ")) }
                        td { (result.notes.join(" ")) }
                    }
                }
            }
        }
    }
}
