use super::*;
use crate::article::Piece;
use crate::draft::Quote;
use crate::entry::Entry;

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
        sources.add(&Source { entry, version: 1 }, current);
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
        ("returns", "Return shipping costs $6.95", Some(Problem::NotQuoted)),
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
        ("Gift cards are not refunded.", true, false),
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
