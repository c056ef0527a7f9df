//! A drafter that misbehaves on cue, behind the real facade, store and search.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use deskhand_desk::{Conversation, Decision, Desk, Faq, Lane, Message, SafeText, Style};
use deskhand_inference::{Drafter, OnText};
use deskhand_rules::draft::{Brief, Proposal};
use deskhand_rules::text::FaqText;

use deskhand_tests::{FAQ, PASSPHRASE, Scratch};

const QUESTION: &str = "What is your return policy?";

/// Alters an honest proposal. It is told how many calls came before.
type Script = fn(&mut Proposal, usize) -> Result<()>;

struct Scripted<F> {
    script: F,
    calls: Arc<AtomicUsize>,
}

impl<F: Fn(&Brief, &mut Proposal, usize) -> Result<()> + Send + Sync> Drafter for Scripted<F> {
    fn name(&self) -> String {
        "scripted".into()
    }

    fn reword(&self, sentence: &FaqText, _: OnText) -> Result<String> {
        Ok(sentence.as_str().into())
    }

    fn draft(&self, brief: &Brief, _: OnText) -> Result<Proposal> {
        let mut proposal = Proposal { topic: "our return policy".into(), quotes: brief.quotes.clone() };
        (self.script)(brief, &mut proposal, self.calls.fetch_add(1, Ordering::SeqCst))?;
        Ok(proposal)
    }
}

fn desk(
    scratch: &Scratch,
    script: impl Fn(&Brief, &mut Proposal, usize) -> Result<()> + Send + Sync + 'static,
) -> (Desk, Arc<AtomicUsize>) {
    let calls = Arc::new(AtomicUsize::new(0));
    let desk = Desk::open(&scratch.folders, Some(PASSPHRASE)).unwrap();
    (desk.with_drafter(Scripted { script, calls: calls.clone() }), calls)
}

fn decide(desk: &Desk, message: &str, conversation: &mut Conversation) -> Decision {
    desk.decide(
        &Message { message: message.into(), ..Message::default() },
        conversation,
        &Style::default(),
        &mut |_| {},
    )
    .unwrap()
}

fn rewrite(proposal: &mut Proposal, from: &str, to: &str) -> Result<()> {
    proposal.quotes.iter_mut().for_each(|quote| quote.piece.text = quote.piece.text.replace(from, to));
    Ok(())
}

/// Runs a script under four sets of thresholds. With no `trouble`, the lane must follow them;
/// with one, its lane and reason must win whatever they are.
#[track_caller]
fn check(script: Script, trouble: Option<(Lane, &str)>, expected_calls: usize) {
    let scratch = Scratch::with_faq();
    for (thresholds, honest_lane) in [
        ("", Lane::Ready),
        ("no_answer = 0\nfloor = 0\nready = 0", Lane::Ready),
        ("ready = 1", Lane::Confirm),
        ("no_answer = 1\nfloor = 1\nready = 1", Lane::Escalate),
    ] {
        scratch.write("data/settings.toml", format!("[thresholds]\n{thresholds}"));
        let (desk, calls) = desk(&scratch, move |_, proposal, call| script(proposal, call));
        let decision = decide(&desk, QUESTION, &mut Conversation::default());
        let (lane, detail) = trouble.unwrap_or((honest_lane, ""));
        assert_eq!(decision.lane, lane, "{thresholds}: {decision:?}");
        assert!(decision.reasons[0].detail.contains(detail), "{thresholds}: {decision:?}");
        assert_eq!(calls.load(Ordering::SeqCst), expected_calls);
        let is_marked = decision.sentences.iter().any(|sentence| sentence.problem.is_some());
        assert_eq!(is_marked, lane == Lane::Hold);
        assert_eq!(decision.citations.is_empty(), lane == Lane::Fault);
    }
}

#[test]
fn an_honest_draft_follows_the_thresholds() {
    check(|_, _| Ok(()), None, 1);
}

#[test]
fn an_invented_citation_is_held() {
    let script: Script = |proposal, _| {
        proposal.quotes[0].source = "made-up".into();
        Ok(())
    };
    check(script, Some((Lane::Hold, "was not found")), 1);
}

#[test]
fn a_changed_number_is_held() {
    check(|proposal, _| rewrite(proposal, "30", "60"), Some((Lane::Hold, "number")), 1);
}

#[test]
fn a_dropped_not_is_held() {
    check(|proposal, _| rewrite(proposal, " not", ""), Some((Lane::Hold, "opposite")), 1);
}

#[test]
fn rubbish_is_a_fault() {
    let script: Script = |proposal, _| {
        proposal.topic = "}{\u{0}<|im_end|>".into();
        Ok(())
    };
    check(script, Some((Lane::Fault, "could not be read")), 2);
}

fn fail_first(times: usize, call: usize) -> Result<()> {
    ensure!(call >= times, "out of memory");
    Ok(())
}

#[test]
fn one_failure_is_retried() {
    check(|_, call| fail_first(1, call), None, 2);
}

#[test]
fn two_failures_are_a_fault() {
    check(|_, call| fail_first(2, call), Some((Lane::Fault, "out of memory")), 2);
}

#[test]
fn a_hard_rule_outranks_a_fault_and_then_no_model_runs() {
    let scratch = Scratch::with_faq();
    let (desk, calls) = desk(&scratch, |_, _, call| fail_first(9, call));
    let conversation = &mut Conversation::default();
    let decisions = ["Refund me or I will sue you.", QUESTION, QUESTION]
        .map(|message| decide(&desk, message, conversation));
    assert_eq!(decisions.each_ref().map(|decision| decision.lane), [Lane::Escalate; 3]);
    assert_eq!(decisions.map(|decision| decision.reply.is_empty()), [false, false, true]);
    assert_eq!(calls.load(Ordering::SeqCst), 2);
}

#[test]
fn a_topic_that_makes_a_promise_is_not_used() {
    let scratch = Scratch::with_faq();
    let (desk, _) = desk(&scratch, |_, proposal, _| {
        proposal.topic = "your return which we will refund today".into();
        Ok(())
    });
    let decision = decide(&desk, QUESTION, &mut Conversation::default());
    assert_eq!(
        (decision.lane, decision.sentences[1].text.as_str()),
        (Lane::Ready, "Thanks for getting in touch.")
    );
}

#[test]
fn the_drafter_sees_no_personal_data() {
    let scratch = Scratch::with_faq();
    let (desk, calls) = desk(&scratch, |brief, _, _| {
        let seen = brief.question.as_str();
        assert!(
            seen.contains("return") && !["Okafor", "4111", "@", "["].iter().any(|value| seen.contains(value)),
            "{seen}"
        );
        Ok(())
    });
    decide(
        &desk,
        "Can Maria Okafor (mo@mail.example) return what she bought with 4111 1111 1111 1111?",
        &mut Conversation::default(),
    );
    assert_eq!(calls.load(Ordering::SeqCst), 1);
}

#[test]
fn an_entry_that_changes_during_drafting_is_held() {
    let scratch = Scratch::with_faq();
    let importer = Desk::open(&scratch.folders, Some(PASSPHRASE)).unwrap();
    let changed = scratch.write("changed.jsonl", FAQ.replace("30 days", "14 days"));
    let (desk, _) = desk(&scratch, move |_, _, _| {
        Ok(importer.import(Faq::read(&[changed.clone().into()])?, &mut |_, _| {}).map(drop)?)
    });
    let decision = decide(&desk, QUESTION, &mut Conversation::default());
    assert_eq!(decision.lane, Lane::Hold);
    assert!(decision.reasons[0].detail.contains("has changed"), "{decision:?}");
}

/// Rewords each sentence by replacing one text with another.
struct Rewording(&'static str, &'static str);

impl Drafter for Rewording {
    fn name(&self) -> String {
        "rewording".into()
    }

    fn draft(&self, brief: &Brief, _: OnText) -> Result<Proposal> {
        Ok(Proposal { topic: "our return policy".into(), quotes: brief.quotes.clone() })
    }

    fn reword(&self, sentence: &FaqText, _: OnText) -> Result<String> {
        Ok(sentence.as_str().replace(self.0, self.1))
    }
}

#[test]
fn in_its_own_words_a_faithful_sentence_stays_and_any_other_becomes_the_quotation() {
    let scratch = Scratch::with_faq();
    let open = || Desk::open(&scratch.folders, Some(PASSPHRASE)).unwrap();
    let quoted =
        decide(&open().with_drafter(Rewording("", "")), QUESTION, &mut Conversation::default()).reply;
    scratch.write("data/settings.toml", "[drafting]\nvoice = 'own_words'");
    for (from, to, stays) in [
        ("We do not", "We don't", true),
        (
            "You can return a kettle within 30 days of delivery",
            "Within 30 days of delivery, you can return your kettle",
            true,
        ),
        ("30", "60", false),
        (" within 30 days of delivery", "", false),
        ("We do not", "We", false),
        ("gift cards", "debit cards", false),
        ("You can", "I think you can", false),
        ("You can", "You can probably", false),
        ("delivery.", "delivery. It is free.", false),
        ("We do not refund gift cards.", "I cannot help with that.", false),
        ("We do not refund gift cards.", "", false),
    ] {
        let decision =
            decide(&open().with_drafter(Rewording(from, to)), QUESTION, &mut Conversation::default());
        let expected = if stays { quoted.replace(from, to) } else { quoted.clone() };
        assert_eq!((decision.lane, &decision.reply), (Lane::Ready, &expected));
        assert!(decision.steps[5].verdict.contains(if stays {
            "1 reworded, 0 repaired"
        } else {
            "0 reworded, 1 repaired"
        }));
    }
}

#[test]
fn an_answer_that_hedges_is_never_ready_even_when_it_is_the_faqs() {
    let scratch = Scratch::with_faq();
    let hedged = FAQ.replace("We do not refund gift cards.", "I'm not sure about gift cards.");
    scratch.ok(&["kb", "import", &scratch.write("faq.jsonl", hedged)], "");
    let decision = decide(&desk(&scratch, |_, _, _| Ok(())).0, QUESTION, &mut Conversation::default());
    assert_eq!((decision.lane, decision.reasons[0].code.as_str()), (Lane::Hold, "hedged"));
}

#[test]
fn the_larger_model_is_asked_only_when_needed_and_its_failure_costs_no_draft() {
    let scratch = Scratch::with_faq();
    scratch.write("data/settings.toml", "[drafting]\nlarger_model = 'large'\nredraft_uncertain = true");
    let calls = Arc::new(AtomicUsize::new(0));
    let larger =
        Scripted { script: |_: &Brief, _: &mut Proposal, call| fail_first(9, call), calls: calls.clone() };
    let desk = desk(&scratch, |_, _, _| Ok(())).0.with_larger(larger);
    assert_eq!(decide(&desk, QUESTION, &mut Conversation::default()).lane, Lane::Ready);
    assert_eq!(calls.load(Ordering::SeqCst), 0);

    let decision =
        decide(&desk, &format!("{QUESTION} Also, do you sell toasters?"), &mut Conversation::default());
    assert_eq!((decision.lane, &decision.citations[..]), (Lane::Hold, &["returns".to_owned()][..]));
    assert!(decision.reasons.last().unwrap().detail.contains("out of memory"), "{decision:?}");
}
