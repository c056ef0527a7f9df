//! A pasted thread as turns: a mail with its quoted history, or a chat's transcript.

use super::{quoted, says_nothing};
use crate::words;

/// How many earlier mails are read.
const DEEPEST: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    pub by_agent: bool,
    pub text: String,
}

/// The oldest turn comes first, and the last is the customer's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thread {
    pub turns: Vec<Said>,
    /// What a transcript calls the customer, if that is a name.
    pub name: Option<String>,
    /// All but the last turn is quoted history.
    pub is_mail: bool,
}

impl Thread {
    pub fn alone(message: &str) -> Self {
        Self { turns: vec![Said { by_agent: false, text: message.to_owned() }], name: None, is_mail: false }
    }

    /// The turns up to the agent's last, and the customer's turns since.
    pub fn answered_and_waiting(&self) -> (&[Said], &[Said]) {
        self.turns.split_at(self.turns.iter().rposition(|turn| turn.by_agent).map_or(0, |n| n + 1))
    }
}

/// What is not clearly a thread is one message. `customer` is their name, when it is known.
pub fn thread(pasted: &str, customer: Option<&str>) -> Thread {
    transcript(pasted).or_else(|| mails(pasted, customer)).unwrap_or_else(|| Thread::alone(pasted))
}

fn is_team(who: &str) -> bool {
    regex!(r"(?i)\b(agent|support|help ?desk|help|team|staff|operator|advis[eo]r|rep|bot|assistant|customer (care|service))\b")
        .is_match(who)
}

fn is_customer(who: &str) -> bool {
    !is_team(who) && regex!(r"(?i)\b(customer|client|visitor|user|caller|guest)\b").is_match(who)
}

/// "Priya Nair (10:02): Hello" gives the speaker and what they say. A form's "Model: Duo" gives nothing.
fn spoken_line(line: &str) -> Option<(&str, &str)> {
    let found = regex!(
        r"(?x)^\s*(?:[\[(][^\])]{1,30}[\])]\ *|[0-9]{1,2}:[0-9:]{2,5}(?:\ ?(?i:[ap]m))?\ +)?
          (?<who>(?:\p{Lu}[\p{L}.'’-]*|customer|agent)(?:\ [\p{L}.'’-]+){0,2}(?:\ \([\p{L}\ ]{1,20}\))?)
          (?:\ ?[\[(][^\])]{1,30}[\])])?:(?:\s+|$)(?<text>.*)"
    )
    .captures(line)?;
    let who = found.name("who")?.as_str();
    let is_field = regex!(
        r"(?i)^(q|a|ps|re|to|cc|from|sent)$|\b(name|id|number|e-?mail|phone|address|date|time|subject|message|product|model|version|order|error|warning|info|debug|note|step|problem|issue|question|answer|expected|actual|result|status|cause|before|after|input|output|wrote)\b"
    );
    (!is_field.is_match(who)).then_some((who, found.name("text")?.as_str()))
}

fn transcript(pasted: &str) -> Option<Thread> {
    let mut turns: Vec<(&str, String)> = Vec::new();
    for line in pasted.trim().lines() {
        let (who, text) = spoken_line(line).or_else(|| Some((turns.last()?.0, line)))?;
        match turns.last_mut() {
            Some((last, said)) if *last == who => *said += &format!("\n{text}"),
            _ => turns.push((who, text.to_owned())),
        }
    }
    // The agent is about to reply, so the customer spoke last.
    let customer = turns.last()?.0;
    let others = || turns.iter().map(|(who, _)| *who).filter(|who| *who != customer);
    let takes_turns = others().count() + 1 < turns.len();
    let is_clear = others().any(is_team) || takes_turns;
    // Where roles are named, any other label may be the customer's own, as in "Display: blank".
    let is_agent = |who: &str| who != customer && (is_team(who) || !others().any(is_team));
    if !is_clear || is_team(customer) || others().any(is_customer) {
        return None;
    }
    let said = |(who, text): &(&str, String)| Said { by_agent: is_agent(who), text: text.trim().to_owned() };
    let name =
        customer.split(" (").next().filter(|name| !is_customer(name) && !matches!(*name, "Me" | "You"));
    Some(Thread { turns: turns.iter().map(said).collect(), name: name.map(str::to_owned), is_mail: false })
}

fn mails(pasted: &str, customer: Option<&str>) -> Option<Thread> {
    let top = quoted::split(pasted);
    if top.quoted.is_empty() || says_nothing(&top.own) {
        return None;
    }
    let latest = top.own.join("\n").trim().to_owned();
    let sign_off = latest.lines().skip(1).last().filter(|line| words::count(line) <= 3);
    let names: Vec<String> = customer.or(sign_off).into_iter().flat_map(words::words).collect();
    let mut turns = vec![Said { by_agent: false, text: latest }];
    let (mut rest, mut author) = (top.quoted.join("\n"), top.author);
    while !rest.trim().is_empty() && turns.len() <= DEEPEST {
        let mail = quoted::split(&rest);
        let is_named =
            !names.is_empty() && names.iter().all(|name| words::words(&author).any(|it| it == *name));
        // With nothing else to go by, the two sides take turns.
        let by_agent = is_team(&author) || !is_named && !turns[0].by_agent;
        turns.insert(0, Said { by_agent, text: mail.own.join("\n").trim().to_owned() });
        (rest, author) = (mail.quoted.join("\n"), mail.author);
    }
    turns.retain(|turn| !turn.text.is_empty());
    Some(Thread { turns, name: None, is_mail: true })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[track_caller]
    fn check(pasted: &str, expected: &[&str]) {
        let label = |turn: &Said| format!("{}{}", if turn.by_agent { "A " } else { "" }, turn.text);
        assert_eq!(thread(pasted, None).turns.iter().map(label).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_transcript_is_cut_into_turns() {
        check(
            "Customer: It leaks\nAgent: Where?\nCustomer: Below.\nModel: Duo",
            &["It leaks", "A Where?", "Below.\nModel: Duo"],
        );
        check("Sam (Support): Hi!\nPriya: It leaks\nPriya: a lot", &["A Hi!", "It leaks\na lot"]);
        let timed = "[10:01] Priya Nair: It leaks\n[10:02] Sam: Where?\n[10:04] Priya Nair:\nBelow";
        check(timed, &["It leaks", "A Where?", "Below"]);
        assert_eq!(thread(timed, None).name.as_deref(), Some("Priya Nair"));
    }

    #[test]
    fn a_mail_is_cut_into_the_mails_that_it_quotes() {
        check(
            "No luck.\n\nOn 4 Jan, Sam wrote:\n> Rinse it.\n>\n> On 3 Jan, Ann wrote:\n>> It smells.",
            &["It smells.", "A Rinse it.", "No luck."],
        );
        check(
            "No luck.\nFrom: Help Desk\nSent: Monday\n\nRinse it.\nFrom: Ann\nSent: Sunday\n\nIt smells.",
            &["It smells.", "A Rinse it.", "No luck."],
        );
        check("Any news?\nAnn\n\nOn 3 Jan, Ann Lee wrote:\n> It smells.", &["It smells.", "Any news?\nAnn"]);
    }

    #[test]
    fn a_form_or_a_log_is_one_message() {
        for pasted in [
            "Customer: Priya Nair\nSerial: 123\nConcern: smoke came out",
            "Customer: Priya Nair\nAgent: Sam\nSmoke came out",
            "Error: one\nWarning: two\nError: three",
            "Kitchen: works\nGarage: it smokes",
            "Hello,\n> Is it safe?",
        ] {
            check(pasted, &[pasted]);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn the_customer_has_the_last_word_and_no_word_is_made_up(
            pasted in "((Customer: |Agent: |Ann: |> |>> |On 4 Jan, Sam wrote:|From: |Sent: )?\\PC{0,12}\n){0,12}"
        ) {
            let thread = thread(&pasted, None);
            prop_assert!(!thread.answered_and_waiting().1.is_empty());
            prop_assert!(thread.turns.iter().flat_map(|turn| turn.text.split_whitespace()).all(|word| pasted.contains(word)));
        }
    }
}
