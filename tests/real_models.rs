//! The real models give the figures that their reference implementations give.

use deskhand_desk::Desk;
use deskhand_inference::{Encoders, Llama, Role};
use deskhand_rules::entry::Entry;
use deskhand_rules::text::FaqText;

use crate::support::{Scratch, json_lines};

fn faq_text(text: &str) -> FaqText {
    Entry { question: text.into(), ..Entry::default() }.questions().remove(0)
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance),
        "{found:?}"
    );
}

#[test]
fn embeddings_match_reference_values() {
    let encoders = Encoders::new(Scratch::new().folders.library());
    let vector = encoders.embed(&[faq_text("my bowl is not getting connected to wifi")]).unwrap().remove(0);
    assert_eq!(vector.len(), 384);
    assert_close(&vector[..3], &[0.0745, -0.0356, 0.0397], 0.0005);
}

#[test]
fn the_quantized_reranker_stays_near_the_unquantized_scores() {
    let scratch = Scratch::new();
    let question =
        Desk::throw_away(&scratch.folders).unwrap().redact("How many people live in Berlin?").unwrap().text;
    let passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ];
    let scores = Encoders::new(scratch.folders.library())
        .rerank(&question, &passages.map(faq_text).each_ref())
        .unwrap();
    assert_close(&scores, &[8.61, -4.32], 0.3);
}

#[test]
fn a_converted_checkpoint_completes_text_sensibly_with_or_without_its_cached_prefix() {
    let scratch = Scratch::new();
    let llama = Llama::load(&scratch.folders.library().find(Role::Drafter).unwrap()).unwrap();
    let cache = scratch.root.path().join("prefix");
    for _ in ["evaluated", "restored"] {
        let mut completer = llama.completer("The capital of Italy is Rome.", Some(&cache)).unwrap();
        for (text, expected) in
            [(" The capital of France is", " Paris"), (" The capital of Japan is", " Tokyo")]
        {
            assert_eq!(completer.complete(text, 1, |_, _| true, |_| true).unwrap(), expected);
        }
        assert!(cache.exists());
    }
}

#[test]
fn the_sample_tickets_reach_their_lanes() {
    let scratch = Scratch::new();
    let decisions = json_lines(&scratch.ok(&["demo", "--json"], ""));
    let found: Vec<_> =
        decisions.iter().map(|decision| format!("{} {}", decision["id"], decision["lane"])).collect();
    let tickets = deskhand_desk::sample::tickets();
    assert_eq!(
        found,
        tickets.iter().map(|ticket| format!("\"{}\" \"{}\"", ticket.id, ticket.lane)).collect::<Vec<_>>()
    );
    assert!(!scratch.folders.data.exists());
}
