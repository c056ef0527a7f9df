use proptest::prelude::*;

use super::*;

static BUILT_IN: LazyLock<Rulebook> = LazyLock::new(|| Rulebook::new([]).unwrap());

fn codes(book: &Rulebook, text: &str) -> Vec<String> {
    Triage::by_phrase(book, text).matched.iter().map(|rule| rule.code.clone()).collect()
}

#[test]
fn phrases_match_unless_denied_or_mentioned_in_passing() {
    for (text, expected) in [
        ("You’ll hear from my SOLICITOR", &["legal"][..]),
        ("If you don't refund me I will sue", &["legal"]),
        ("I'm not going to sue you or anything", &[]),
        ("It's not urgent. My lawyer has one and loves it.", &[]),
        ("I don't think it's urgent", &[]),
        ("printer not working urgent", &["urgent"]),
        ("URGENT: you charged me\ntwice", &["disputed_charge", "urgent"]),
        ("I'm calling my bank and filing a chargeback", &["disputed_charge"]),
        ("What is a chargeback?", &[]),
        ("I'll have my bank reverse it", &["disputed_charge"]),
        ("There is no smoke or burning smell", &[]),
        ("No need to speak to a manager", &[]),
        ("I can't speak to a real person", &["wants_person"]),
        ("I smell gas.", &["safety"]),
        ("no it is urgent", &["urgent"]),
        ("It won't start - it caught fire", &["safety"]),
        ("Hi, I'm Sue. A non-urgent one: it can't connect me to Wi-Fi", &[]),
        ("wheres my order", &["needs_look_up"]),
        ("I burned my thumb, and I'm issuing a chargeback", &["disputed_charge", "safety"]),
    ] {
        assert_eq!(codes(&BUILT_IN, text), expected, "{text}");
    }
}

#[test]
fn a_team_adds_extends_and_switches_off_rules() {
    let team = r#"
        rule = [
          { code = "press", effect = "escalate", phrases = ["Süddeutsche", "C++ (weekly)", "I'm a journalist"] },
          { code = "legal", patterns = ['GDPR|art\.? 17'] },
          { code = "urgent", off = true },
        ]"#;
    let book = Rulebook::new([toml::from_str(team).unwrap()]).unwrap();
    for (text, expected) in [
        ("Urgent: the SÜDDEUTSCHE asks", &["press"][..]),
        ("for c++ (weekly)", &["press"]),
        ("im a journalist with a gdpr request", &["legal", "press"]),
        ("This is not a GDPR request", &[]),
        ("See you in court", &["legal"]),
    ] {
        assert_eq!(codes(&book, text), expected, "{text}");
    }
}

#[test]
fn a_rule_that_cannot_work_is_refused_with_its_cause() {
    for (rule, cause) in [
        ("code = 'urgnet'\noff = true", "not a built-in rule"),
        ("code = 'a'\neffect = 'hold'", "has no phrases"),
        ("code = 'a'\neffect = 'hold'\nphrases = ['x', ' ']", "matches every message"),
        ("code = 'a'\neffect = 'hold'\npatterns = ['(']", "not valid"),
    ] {
        let error = Rulebook::new([toml::from_str(&format!("[[rule]]\n{rule}")).unwrap()]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn a_threat_in_its_own_sentence_escalates_whatever_surrounds_it(before in "\\PC{0,200}", after in "\\PC{0,40}") {
        let text = format!("{before}. I will sue you. {after}");
        prop_assert!(Triage::by_phrase(&BUILT_IN, &text).has(Effect::Escalate));
    }
}
