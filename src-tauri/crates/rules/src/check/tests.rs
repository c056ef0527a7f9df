use super::*;
use crate::article::Piece;
use crate::draft::Quote;
use crate::stationery::Stationery;

/// No verifier, or one that gives every sentence the same probability.
impl Verifier for Option<f32> {
    fn infer(&self, _: &str, _: &str) -> Option<Inference> {
        self.map(|follows| Inference { follows, contradicts: 1.0 - follows })
    }
}

fn sources(current: Option<i64>) -> Sources {
    let mut sources = Sources::default();
    for (id, answer, internal) in [
        (
            "returns",
            "Return shipping costs $6.95 unless the kettle is faulty. We do not refund gift cards.\n\nWrite to help@kettle.example.",
            false,
        ),
        ("goodwill", "Agents may offer code SORRY20 after a late delivery.", true),
    ] {
        let entry = Entry { id: id.into(), answer: answer.into(), internal, ..Entry::default() };
        sources.add_retrieved(&Source { entry, version: 1 }, current);
    }
    sources
}

fn problems(source: &str, text: &str, current: Option<i64>) -> Vec<String> {
    let quote = Quote {
        source: source.into(),
        piece: Piece { before: " ".into(), text: text.into() },
        is_reworded: false,
    };
    check_draft(
        Draft::answer(&Stationery::default().frame(Some("Zoë")), None, &[quote]),
        &sources(current),
        &None,
    )
    .problems()
}

#[test]
fn a_draft_must_quote_whole_sentences_of_a_public_source() {
    for (source, text, expected) in [
        ("returns", "We do not refund gift cards.", None),
        ("returns", "Write to help@kettle.example.", None),
        ("returns", "Return shipping costs $6.95", Some(Problem::Condition)),
        ("returns", "We don't refund gift cards.", Some(Problem::NotQuoted)),
        ("returns", "Return shipping costs $6.", Some(Problem::Number)),
        ("returns", "We do refund gift cards.", Some(Problem::Negation)),
        ("returns", "Write to other@kettle.example.", Some(Problem::ContactDetails)),
        ("refunds", "We do not refund gift cards.", Some(Problem::UnknownSource)),
        ("goodwill", "Agents may offer code SORRY20 after a late delivery.", Some(Problem::Internal)),
    ] {
        assert_eq!(
            problems(source, text, Some(1)),
            Vec::from_iter(expected.map(|problem| problem.to_string())),
            "{text}"
        );
    }
}

#[test]
fn a_changed_or_removed_source_is_stale() {
    for current in [Some(2), None] {
        assert_eq!(
            problems("returns", "We do not refund gift cards.", current),
            [Problem::Stale.to_string()]
        );
    }
}

#[test]
fn an_edit_is_marked_and_only_a_leak_blocks_it() {
    let sources = sources(Some(1));
    for (text, mark, basis) in [
        ("Sorry for the trouble.", Mark::Courtesy, None),
        ("- We do not refund gift cards.", Mark::Quoted, Some("We do not refund gift cards.")),
        ("We don't refund gift cards.", Mark::Reworded, Some("We do not refund gift cards.")),
        ("We refund gift cards.", Mark::Contradicts, Some("We do not refund gift cards.")),
        ("To reset your password: open Settings.", Mark::Own, None),
        ("Thanks, your refund is on its way.", Mark::Own, None),
        ("I have refunded your order [TN-48213].", Mark::Own, None),
        ("Use sorry20 at checkout.", Mark::Blocked, None),
        ("Hi [PERSON_1],", Mark::Blocked, None),
        ("It arrives on {{day}}.", Mark::Blocked, None),
        ("Dear [Customer name],", Mark::Blocked, None),
        ("Your card is 4111 1111 1111 1111.", Mark::Blocked, None),
    ] {
        let reviewed = &review(text, &sources, &None).sentences[0];
        assert_eq!((reviewed.mark, reviewed.basis.as_ref().map(|it| &*it.text)), (mark, basis), "{text}");
        assert_eq!(Approved::new(text, &sources).is_err(), mark == Mark::Blocked, "{text}");
    }
}

#[test]
fn the_teams_own_signature_passes_whatever_it_says() {
    let signature = "Sam Lee, Kettle Ltd. We reply in 2 days.\nsam@kettle.example | +44 20 7946 0958";
    let frame = Stationery { signature: signature.into(), ..Stationery::default() }.frame(None);
    let (draft, mut sources) = (Draft::fixed(&frame, courtesy::HOLDING), Sources::default());
    assert!(draft.text.ends_with(signature) && !review(&draft.text, &sources, &None).supported);
    sources.add_frame(&frame);
    assert!(review(&draft.text, &sources, &None).supported);
    assert_eq!(check_draft(draft, &sources, &None).problems(), [""; 0]);
}

#[test]
fn the_rules_catch_a_change_of_sense_that_a_verifier_misses() {
    for (reply, source) in [
        ("The warranty lasts 2 months from purchase.", "The warranty lasts 2 years from purchase."),
        ("Refunds take ten business days.", "Refunds take five business days."),
        ("Standard costs $15 and express costs $5.", "Standard costs $5 and express costs $15."),
        ("It takes €5 off the price.", "It takes $5 off the price."),
        ("Remove the filter after you unplug it.", "Remove the filter before you unplug it."),
        ("You can return the kettle.", "You can return the kettle unless it is used."),
        ("The tank is not safe, but the tray is.", "The tray is not safe, but the tank is."),
        ("We pay for return shipping.", "You pay for return shipping."),
        ("All models have a timer.", "Some models have a timer."),
        ("All parts are washable.", "All parts are washable, though not the base."),
        ("Please wash the base.", "Never do these things:\n\n- Wash the base."),
        ("I have refunded you, but cards are not refunded.", "Cards are not refunded."),
        ("Returns are free.", "Returns are free for Plus members."),
        ("You need a receipt or a card.", "You need a receipt and a card."),
        ("Write to us at help.example/b.", "Write to us at help.example/a."),
        ("We ship to Mexico.", "We ship to Canada. In Mexico, use a reseller."),
        ("Wash the base.", "Never do these things:\n\n- Wash the base."),
        ("Thanks for getting in touch about your refund of $500.", "Refunds take a week."),
    ] {
        assert!(!review(reply, &Sources::from_texts(&[source.into()]), &Some(1.0)).supported, "{reply}");
    }
}

#[test]
fn a_new_word_needs_the_verifiers_say() {
    let sources = Sources::from_texts(&["The kettle boils water quickly.".into()]);
    let verdicts = [None, Some(0.1), Some(0.95)]
        .map(|it| review("The kettle heats water quickly.", &sources, &it).supported);
    assert_eq!(verdicts, [false, false, true]);
}

#[test]
fn a_hedge_is_a_verdict_of_its_own() {
    for (text, supported, hedges) in [
        ("I'm not sure, but I think we do not refund gift cards.", true, true),
        ("As an AI, I cannot help with that.", false, true),
        ("We do not refund gift cards.", true, false),
    ] {
        let reviewed = &review(text, &sources(Some(1)), &None).sentences[0];
        assert_eq!((reviewed.supported, reviewed.hedges), (supported, hedges), "{text}");
    }
}
