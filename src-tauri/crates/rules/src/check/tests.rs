use super::*;
use crate::article::Piece;
use crate::draft::Quote;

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
    let quote = Quote { source: source.into(), piece: Piece { before: " ".into(), text: text.into() } };
    check_draft(Draft::answer(Some("Zoë"), None, &[quote]), &sources(current)).problems()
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
    for (text, supported, blocks) in [
        ("Sorry for the trouble.", true, false),
        ("We don't refund gift cards.", true, false),
        ("To reset your password: open Settings.", false, false),
        ("Thanks, your refund is on its way.", false, false),
        ("I have refunded your order.", false, false),
        ("Use sorry20 at checkout.", false, true),
        ("Hi [PERSON_1],", false, true),
        ("Your card is 4111 1111 1111 1111.", false, true),
    ] {
        let reviewed = &review(text, &sources).sentences[0];
        assert_eq!((reviewed.supported, reviewed.blocks), (supported, blocks), "{text}");
        assert_eq!(Approved::new(text, &sources).is_err(), blocks, "{text}");
    }
}

#[test]
fn a_rewording_that_changes_the_sense_is_not_supported() {
    for (reply, source) in [
        ("The warranty lasts 2 months from purchase.", "The warranty lasts 2 years from purchase."),
        ("Refunds take ten business days.", "Refunds take five business days."),
        ("Standard costs $15 and express costs $5.", "Standard costs $5 and express costs $15."),
        ("It takes €5 off the price.", "It takes $5 off the price."),
        ("Remove the filter after you unplug it.", "Remove the filter before you unplug it."),
        ("You can return the kettle.", "You can return the kettle unless it is used."),
        ("The tank is not safe, but the tray is.", "The tray is not safe, but the tank is."),
        ("We ship to Mexico.", "We ship to Canada. In Mexico, use a reseller."),
        ("Wash the base.", "Never do these things:\n\n- Wash the base."),
        ("Thanks for getting in touch about your refund of $500.", "Refunds take a week."),
    ] {
        assert!(!review(reply, &Sources::from_texts(&[source.into()])).supported, "{reply}");
    }
}
