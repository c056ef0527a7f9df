//! The real models give the figures that their reference implementations give.

use deskhand_desk::Desk;
use deskhand_inference::{Encoders, Llama, Role};
use deskhand_rules::entry::Entry;
use deskhand_rules::text::FaqText;
use serde_json::{Value, json};

use deskhand_tests::{FAQ, Scratch, assert_fails, json_lines};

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
    let encoders = Encoders::new(Scratch::empty().folders.library());
    let vector = encoders.embed(&faq_text("my bowl is not getting connected to wifi")).unwrap();
    assert_eq!(vector.len(), 384);
    assert_close(&vector[..3], &[0.0745, -0.0356, 0.0397], 0.0005);
}

#[test]
fn the_quantized_reranker_stays_near_the_unquantized_scores() {
    let scratch = Scratch::empty();
    let question =
        Desk::throw_away(&scratch.folders).unwrap().redact("How many people live in Berlin?").unwrap().text;
    let passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ];
    let encoders = Encoders::new(scratch.folders.library());
    let scores = passages.map(|passage| encoders.rerank(&question, &faq_text(passage)).unwrap());
    assert_close(&scores, &[8.61, -4.32], 0.3);
}

#[test]
fn a_converted_checkpoint_completes_text_sensibly_with_or_without_its_cached_prefix() {
    let scratch = Scratch::empty();
    let llama = Llama::load(&scratch.folders.library().find(Role::Drafter).unwrap()).unwrap();
    let cache = scratch.root.path().join("prefix");
    for _ in ["evaluated", "restored"] {
        let mut completer = llama.completer().unwrap();
        completer.prime("One, two,", &cache.with_extension("other")).unwrap();
        completer.prime("The capital of Italy is Rome.", &cache).unwrap();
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
    let scratch = Scratch::empty();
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

/// Takes the sizes of two SmolLM2 models.
fn check_redrafting(first: &str, larger: &str) {
    let scratch = Scratch::with_models("models");
    let (shared, own) = (Scratch::empty(), &scratch.folders.models);
    let [first, larger] = [first, larger].map(|size| {
        let name = format!("smollm2-{}-instruct", size.to_lowercase());
        if shared.folders.library().find_named(name.clone(), Role::Drafter).is_err() {
            shared.ok(&["models", "add", "--spare", &format!("HuggingFaceTB/SmolLM2-{size}-Instruct")], "");
        }
        name
    });
    std::fs::create_dir(own).unwrap();
    for model in shared.folders.library().list() {
        std::os::unix::fs::symlink(model.path.parent().unwrap(), own.join(model.name)).unwrap();
    }
    scratch.ok(&["models", "use", &first], "");
    scratch.ok(&["kb", "import", &scratch.write("faq.jsonl", FAQ)], "");
    assert_fails(&mut scratch.deskhand(&["draft", "--larger"]), "Hello", "no larger model is set");

    let settings =
        format!("[drafting]\nlarger_model = '{larger}'\nredraft_uncertain = true\nvoice = 'own_words'");
    scratch.write("data/settings.toml", settings);
    let author = |decision: &Value| {
        decision["steps"][5]["verdict"].as_str().unwrap().rsplit(' ').next().unwrap().to_owned()
    };
    let messages = ["What is your return policy?", "How long is the warranty? Also, do you sell toasters?"];
    let rows = messages.map(|message| json!({"id": "", "message": message}));
    let mut decisions = scratch.batch(&["draft"], &rows);
    decisions.extend(scratch.batch(&["draft", "--larger"], &rows[..1]));
    assert_eq!(decisions.iter().map(author).collect::<Vec<_>>(), [first, larger.clone(), larger]);
    for decision in [&decisions[0], &decisions[2]] {
        let reply = decision["reply"].as_str().unwrap();
        assert!(
            decision["lane"] == "ready" && reply.contains("30 days") && reply.contains("gift cards"),
            "{decision}"
        );
    }
}

#[test]
fn a_larger_model_redrafts_on_request_and_when_the_first_is_uncertain() {
    check_redrafting("135M", "360M");
}

#[test]
#[ignore = "downloads 3.4 GB"]
fn the_default_model_redrafts_for_a_smaller_one() {
    check_redrafting("360M", "1.7B");
}
