use std::convert::Infallible;

use proptest::prelude::*;

use super::*;
use crate::text::SafeText;

/// Like the real tagger, it finds a name only in Title Case, and takes a product for a person.
struct Scripted;

impl Tagger for Scripted {
    type Error = Infallible;

    fn names(&self, text: &str) -> Result<Vec<Range<usize>>, Infallible> {
        Ok(regex!("Maria Okafor|Tern").find_iter(text).map(|found| found.range()).collect())
    }

    fn is_faq_word(&self, word: &str) -> Result<bool, Infallible> {
        Ok(word.eq_ignore_ascii_case("tern"))
    }
}

fn redacted(text: &str) -> Redaction {
    let Ok(redaction) = redact(text, Some("Priya Nair"), &Scripted);
    redaction
}

#[test]
fn personal_data_is_replaced() {
    for (text, expected) in [
        ("MARIA OKAFOR HERE", "[PERSON_1] HERE"),
        ("This is maria okafor. My Tern leaks.", "This is [PERSON_1]. My Tern leaks."),
        ("It is for Priya.", "It is for [PERSON_1]."),
        ("a@x.example, b@x.example, A@x.example", "[EMAIL_1], [EMAIL_2], [EMAIL_1]"),
        ("paid with 4111 1111 1111 1111 12 28", "paid with [CARD_1] 12 28"),
        ("my card is 4111-1111-1111-1112", "my card is [CARD_1]"),
        ("to GB82 WEST 1234 5698 7654 32 please", "to [IBAN_1] please"),
        ("+44 20 7946 0958 or (202) 555-0142", "[PHONE_1] or [PHONE_2]"),
        ("SSN 078-05-1120, born 4 May 1990", "SSN [NATIONAL_ID_1], born [BIRTH_DATE_1]"),
        ("ssn is 123 45 6789, D.O.B. 04/05/1980", "ssn is [NATIONAL_ID_1], D.O.B. [BIRTH_DATE_1]"),
        ("Tel.555–123–4567", "Tel.[PHONE_1]"),
        ("The password for my account is Tr0ub4dor", "The password for my account is [SECRET_1]"),
        ("password hunter2 fails", "password [SECRET_1] fails"),
        ("to 42 maple drive, springfield il 62704", "to [ADDRESS_1]"),
        ("from 192.168.0.12", "from [IP_1]"),
        ("my password is hunter2.", "my password is [SECRET_1]."),
        ("Send it to 12 Elm Street, Apt 4.", "Send it to [ADDRESS_1]."),
    ] {
        assert_eq!(redacted(text).text.as_str(), expected);
    }
}

#[test]
fn what_search_needs_stays() {
    let text = "Order 6033391 of 2027-01-02 shows E-1042 on version 8.5.5.10, and my password is wrong.";
    assert_eq!(redacted(text).text.as_str(), text);
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn a_planted_value_goes_and_its_span_is_in_code_points(
        before in "\\PC{0,40}",
        after in "\\PC{0,40}",
        value in prop::sample::select(&["jo@mail.example", "5555 5555 5555 4444", "+1 202 555 0142"]),
    ) {
        let redaction = redacted(&format!("{before}, {value}, {after}"));
        let start = before.chars().count() + 2;
        prop_assert!(!redaction.text.as_str().contains(value));
        prop_assert!(redaction.spans.iter().any(|span| span.start <= start && span.end >= start + value.len()));
        prop_assert!(redaction.spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
}
