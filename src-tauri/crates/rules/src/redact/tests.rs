use std::convert::Infallible;

use proptest::prelude::*;

use super::*;
use crate::text::SafeText;

/// Like the real tagger, it finds a name only in Title Case, and takes a product for a person.
struct Scripted;

const NAMES: &str = "Maria Okafor Tern Priya Nair Shah Raj";

impl Glossary for Scripted {
    type Error = Infallible;

    fn usage(&self, phrase: &str) -> Result<Usage, Infallible> {
        let faq = "Your bill shows each Tern Duo.".to_owned();
        Ok(Usage::within(
            &Vec::from_iter((!fingerprint::places(&faq, phrase).is_empty()).then_some(faq)),
            phrase,
        ))
    }
}

impl Tagger for Scripted {
    fn names(&self, text: &str) -> Result<Vec<(usize, f32)>, Infallible> {
        let is_name = |word: &str| NAMES.split(' ').any(|name| name == word);
        Ok(tokens(text).map(|word| (word.start(), f32::from(is_name(word.as_str())))).collect())
    }

    fn is_near_faq_word(&self, _: &str) -> Result<bool, Infallible> {
        Ok(false)
    }

    fn rank(&self, word: &str) -> Result<Option<u32>, Infallible> {
        let is_name = NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(word));
        Ok((is_name == word.starts_with(char::is_uppercase)).then_some(1))
    }
}

fn redacted_among(text: &str, roster: &mut Roster, house: &HouseRules) -> String {
    let Ok(redaction) = redact(text, roster, house, &Scripted);
    redaction.text.as_str().to_owned()
}

/// In each text, what is to go stands between ‹ and ›. It must go in any letter case.
#[track_caller]
fn check(kind: Kind, texts: &[&str]) {
    let mut wrong = Vec::new();
    for marked in texts.iter().flat_map(|text| [(*text).to_owned(), text.to_lowercase(), text.to_uppercase()])
    {
        let text = marked.replace(['‹', '›'], "");
        let Ok(Redaction { spans, .. }) =
            redact(&text, &mut Roster::default(), &HouseRules::default(), &Scripted);
        let mut found: Vec<char> = text.chars().collect();
        for span in spans.iter().rev() {
            found.insert(span.end, if span.kind == kind { '›' } else { '»' });
            found.insert(span.start, '‹');
        }
        wrong.extend(Some(String::from_iter(found)).filter(|found| *found != marked));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn names_go_from_text_headers_and_signatures_and_products_stay() {
    check(
        Kind::Person,
        &[
            "This is ‹Maria Okafor›. My Tern leaks, says ‹Maria›.",
            "From: ‹Oduya Wanjiru› [mailto:x]\nSent: Monday",
            "On 4 Jan at 10:02, ‹Oduya Wanjiru› wrote:\n> hello",
            "It leaks.\n-‹JK›",
            "My name is wrong on the bill for my Tern Duo.",
        ],
    );
    let signed = "Wanjiru here. It leaks.\n\nKind regards,\nOduya Wanjiru\nSent from my Tern";
    assert_eq!(
        redacted_among(signed, &mut Roster::default(), &HouseRules::default()),
        "[PERSON_1] here. It leaks.\n\nKind regards,\n[PERSON_1]\nSent from my Tern"
    );
}

#[test]
fn an_address_goes_whole_and_no_further() {
    check(
        Kind::Address,
        &[
            "Send it to ‹12 Elm Street, Apt 4›. It leaks.",
            "to ‹42 Maple Drive, Springfield IL 62704› by Friday",
            "I moved.\n‹Flat 3, 18 Canal Road\nLeeds\nLS12 2TU›\nThanks",
            "I am at ‹221B Baker Street, London NW1 6XE›, and it leaks",
            "New address: ‹Lindenstraße 14, 10969 Berlin, Germany›",
            "It went to ‹8 rue de la Paix, 75002 Paris›!",
            "Use ‹Calle de Alcalá 20, 28014 Madrid› instead",
            "Write to ‹P.O. Box 118, Dayton, OH 45401›.",
            "Ship it to ‹1600 NW 23rd Ave, Suite 210, Portland, OR 97210›",
            "My postcode is ‹EH1 1YZ›",
            "Order 6033391, ‹9 Mill Lane›",
        ],
    );
    for address in
        ["Flat 402, Sai Residency, MG Road, Bengaluru 560038", "The Old Rectory, Mill Lane, Oxford OX2 6GG"]
    {
        let text = format!("I live at {address}. It leaks.");
        assert_eq!(
            redacted_among(&text, &mut Roster::default(), &HouseRules::default()),
            "I live at [ADDRESS_1]. It leaks."
        );
    }
}

#[test]
fn contacts_go() {
    check(Kind::Email, &["‹jo.o'neil+x@mail.example›, or ‹jo (at) mail (dot) example›"]);
    check(
        Kind::Phone,
        &[
            "‹+44 (0)20 7946 0958› or ‹(202) 555-0142 ext. 12›",
            "Tel.‹555–123–4567›",
            "Phone #‹9876543210› or ‹9123456780›",
            "It is ‹06 12 34 56 78›.",
            "Phone:\n‹467 1234›",
        ],
    );
    check(Kind::Ip, &["from ‹192.168.0.12›:8080 or ‹2001:db8::8a2e:370:7334›", "my DNS is ‹8.8.8.8›"]);
    check(
        Kind::BirthDate,
        &[
            "born ‹4 May 1990›",
            "D.O.B. ‹04/05/1980›",
            "My date of birth? It's ‹March 3rd, 1975›",
            "birthday: ‹1988-12-01›",
        ],
    );
}

#[test]
fn cards_accounts_ids_and_secrets_go() {
    check(
        Kind::Card,
        &[
            "I used ‹4111 1111 1111 1111› 12 28",
            "my card is ‹4111-1111-1111-1112›",
            "‹4111 1111 111 1111› is the Visa that I used",
            "‹3782 822463 10005›",
        ],
    );
    check(
        Kind::Iban,
        &[
            "to ‹GB82 WEST 1234 5698 7654 32› please",
            "from ‹DE89370400440532013000› to ‹GB29NWBK60161331926819›",
            "IBAN ‹DE89 3704 0044 0532 0130 01› now",
            "sort code ‹20-00-00, account 55779911›",
        ],
    );
    check(
        Kind::NationalId,
        &[
            "My ID number is ‹078-05-1120›",
            "ssn is ‹123 45 6789›",
            "my NI number is ‹QQ 12 34 56 C›",
            "Passport no. ‹X1234567›",
            "Aadhaar: ‹2345 6789 0123›",
        ],
    );
    check(
        Kind::Secret,
        &[
            "The password for my account is ‹Tr0ub4dor› and it fails",
            "password ‹hunter2› fails",
            "my password is ‹sunshine›.",
            "I changed my password to ‹Winter2027!› today",
            "passphrase: ‹\"correct horse battery\"›",
            "The verification code that I got was ‹482913›",
            "The code you sent me is ‹482 913›",
            "Forgot password? Password: ‹Butterfly!›",
            "‹7731› is my PIN",
            "I keep entering ‹482913› but it says the code is wrong",
            "API_KEY=‹9f8a7b6c5d4e›",
            "Authorization: Bearer ‹abc123def456›",
        ],
    );
}

#[test]
fn what_search_needs_stays() {
    check(
        Kind::Private,
        &[
            "Order 6033391 of 2027-01-02 shows E-1042 on version 8.5.5.10, and my password is wrong.",
            "Please refund my card for order 112-1234567-1234567, tracking 9400 1000 0000 0000 0000 00.",
            "I moved to Windows 11 with a 2 TB hard drive, and it is 3 times as slow.",
            "My PIN gives error 4031. The password is not accepted. The token has expired.",
            "I paid $1 250 000 from 2019-2023 via PayPal 2 days ago, with plugin@2.4.1.",
            "My email address is 2 years old. Is there a way to reset the password from Settings?",
            "The API key is read-only, IMEI 490154203237518 is blocked, and the error code is 482913.",
            "My passport expires on 2031-05-01, and the card ends in 4242.",
        ],
    );
}

#[test]
fn a_person_keeps_one_placeholder_and_no_other_gets_it() {
    let (mut roster, house) = (Roster::default(), HouseRules::default());
    roster.add_customer(Some("Nair, Priya"));
    for (text, expected) in [
        ("Raj Nair ordered it for priya.", "[PERSON_2] ordered it for [PERSON_1]."),
        ("Priya Shah is not PRIYA NAIR, nor is Raj.", "[PERSON_3] is not [PERSON_1], nor is [PERSON_2]."),
        ("Ask Nair.", "Ask [PERSON_4]."),
        ("password: hunter2, a@x.example, b@x.example", "password: [SECRET_1], [EMAIL_1], [EMAIL_2]"),
        ("B@x.example still has hunter2", "[EMAIL_2] still has [SECRET_1]"),
    ] {
        assert_eq!(redacted_among(text, &mut roster, &house), expected);
    }
    roster.add_customer(Some("Bill"));
    assert_eq!(redacted_among("The bill is for Bill.", &mut roster, &house), "The bill is for [PERSON_5].");
}

#[test]
fn a_team_and_an_agent_mask_more_or_less_but_a_secret_stays_masked() {
    let privacy = Privacy {
        patterns: vec!["member (?<value>M[0-9]{4})".into()],
        allow: vec!["HELP@tern.example".into()],
        ..Privacy::default()
    };
    let (mut roster, house) = (Roster::default(), HouseRules::new(&privacy).unwrap());
    let text = "Maria, member m1234 at Quill & Co, told help@tern.example her PIN is 7731";
    assert_eq!(
        redacted_among(text, &mut roster, &house),
        "[PERSON_1], member [PRIVATE_1] at Quill & Co, told help@tern.example her PIN is [SECRET_1]"
    );
    assert_eq!(
        (roster.unmask(0), roster.unmask(2).is_err(), roster.add("quill co").is_ok()),
        (Ok(()), true, true)
    );
    assert_eq!(
        redacted_among(text, &mut roster, &house),
        "Maria, member [PRIVATE_1] at [PRIVATE_2], told help@tern.example her PIN is [SECRET_1]"
    );
    for pattern in ["(", "x*"] {
        assert!(HouseRules::new(&Privacy { patterns: vec![pattern.into()], ..Privacy::default() }).is_err());
    }
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn a_planted_value_goes_and_its_span_is_in_code_points(
        before in "\\PC{0,40}",
        after in "\\PC{0,40}",
        value in prop::sample::select(&["jo@mail.example", "5555 5555 5555 4444", "+1 202 555 0142", "12 Elm Street"]),
    ) {
        let text = format!("{before}, {value}, {after}");
        let Ok(redaction) = redact(&text, &mut Roster::default(), &HouseRules::default(), &Scripted);
        let start = before.chars().count() + 2;
        prop_assert!(!redaction.text.as_str().contains(value));
        prop_assert!(redaction.spans.iter().any(|span| span.start <= start && span.end >= start + value.len()));
        prop_assert!(redaction.spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }

    #[test]
    fn every_mask_reveals_the_very_text_that_it_hides(
        text in "((12|4B|Elm|street|Apt|rue|Weg|via|the corner of|and|address is|Maria|Nair|İß|Regards|PO Box|password:|is|born|1/2/1990|\\PC{1,3})( |, |\\. |\n|)){0,24}"
    ) {
        let mut roster = Roster::default();
        let Ok(_) = redact(&text, &mut roster, &HouseRules::default(), &Scripted);
        let Ok(shreds) = shred(&text, &mut roster, &HouseRules::default(), &Scripted);
        let revealed = shreds.iter().map(|shred| match shred {
            Shred::Text(text) => text,
            Shred::Mask(mask) => roster.get(mask.id).unwrap().1,
        });
        prop_assert_eq!(revealed.collect::<String>(), text);
    }
}
