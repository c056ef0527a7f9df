//! A pasted thread as turns: a mail with its quoted history, or a chat's transcript.

use super::{quoted, says_nothing, transcript};
use crate::words;

/// How many earlier mails are read.
const DEEPEST: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    pub by_agent: bool,
    pub text: String,
}

/// The oldest turn comes first, and the last is the customer's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Thread {
    pub turns: Vec<Said>,
    /// What a transcript calls the customer, if that is a name.
    pub name: Option<String>,
    /// All but the last turn is quoted history.
    pub is_mail: bool,
    /// The thread does not end with the customer's words, so it may have been misread.
    pub is_guess: bool,
    /// All of it that may be the customer's, for the hard rules. A wrong guess at a turn must hide no risk.
    pub screened: Vec<String>,
}

impl Thread {
    pub fn alone(message: &str) -> Self {
        Self { turns: vec![Said { by_agent: false, text: message.to_owned() }], ..Self::default() }
    }

    /// The turns up to the agent's last answer, and the customer's turns since.
    pub fn answered_and_waiting(&self) -> (&[Said], Vec<&Said>) {
        let last_answer = self.turns.iter().rposition(|turn| turn.by_agent && !only_stalls(&turn.text));
        let (answered, rest) = self.turns.split_at(last_answer.map_or(0, |n| n + 1));
        (answered, rest.iter().filter(|turn| !turn.by_agent).collect())
    }
}

/// Is this an agent's or a robot's "hello" or "one moment", which answers nothing?
pub(super) fn only_stalls(text: &str) -> bool {
    let stalls = regex!(
        r"(?i)\b((one|a) (moment|minute|sec\w*)|shortly|bear with|hold on|let me (check|look|see)|(have|['’]ve) received your|get back to you)\b"
    );
    words::count(text) <= 30 && stalls.is_match(text) || says_nothing(&[text])
}

/// What is not clearly a thread is one message. `customer` is their name, when it is known.
pub fn thread(pasted: &str, customer: Option<&str>) -> Thread {
    transcript::read(pasted, customer)
        .or_else(|| mails(pasted, customer))
        .unwrap_or_else(|| Thread::alone(pasted))
}

fn mails(pasted: &str, customer: Option<&str>) -> Option<Thread> {
    let mut top = quoted::split(pasted);
    // A mail that was copied with its own header starts under that.
    let under_header = top.quoted.join("\n");
    let has_header = says_nothing(&top.own) && !top.author.is_empty();
    let (sender, subject) = if has_header { (top.author.clone(), top.subject) } else { Default::default() };
    if has_header {
        top = quoted::split(&under_header);
    }
    if top.quoted.is_empty() && !has_header || says_nothing(&top.own) {
        return None;
    }
    // The subject of a reply is about the mail before.
    let news = if regex!(r"^(?i:re|aw|fwd?|wg):").is_match(subject) { "" } else { subject };
    let latest = format!("{news}\n{}", top.own.join("\n").trim()).trim().to_owned();
    let sign_off = latest.lines().skip(1).last().filter(|line| words::count(line) <= 3);
    let mut names: Vec<String> = customer.or(sign_off).into_iter().flat_map(words::words).collect();
    names.retain(|word| !matches!(word.as_str(), "thanks" | "cheers" | "regards"));
    let mut screened = vec![subject.to_owned()];
    let chases = regex!(
        r"(?i)\b(any (news|updates?)|following up|still waiting|heard? (nothing|back)|no (reply|response))\b"
    );
    let mut turns = vec![Said { by_agent: false, text: latest }];
    let (mut rest, mut author) = (top.quoted.join("\n"), top.author);
    while !rest.trim().is_empty() && turns.len() <= DEEPEST {
        let mail = quoted::split(&rest);
        let is_named = !sender.is_empty() && author == sender
            || !names.is_empty() && names.iter().all(|name| words::words(&author).any(|it| it == *name));
        let is_team = regex!(r"(?i)\b(support|help ?desk|help|team|care|service)\b").is_match(&author);
        // With nothing else to go by, the two sides take turns.
        let by_agent = !is_named && (is_team || !turns[0].by_agent && !chases.is_match(&turns[0].text));
        turns.insert(0, Said { by_agent, text: mail.own.join("\n").trim().to_owned() });
        screened.extend((is_named || !is_team).then(|| turns[0].text.clone()));
        (rest, author) = (mail.quoted.join("\n"), mail.author);
    }
    turns.retain(|turn| !turn.text.is_empty());
    Some(Thread { turns, screened, is_mail: true, ..Thread::default() })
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
        let turns = ["It leaks", "A Where?", "Below"];
        check(
            "10:01 AM | Priya: It leaks\n10:02 AM | Sam from Tern: Where?\n10:04 AM | Priya: Below",
            &turns,
        );
        check("Priya Nair  10:01 AM\nIt leaks\nSam  10:02 AM\nWhere?\nPriya Nair  10:04 AM\nBelow", &turns);
        check(
            "Chat started on 4 Jan\n\n(10:01) Visitor 8841: It leaks\n(10:02) *** Sam joined the chat ***\n(10:02) Sam: Where?\n(10:04) Visitor 8841: Below",
            &turns,
        );
        let agent_last = "Priya: It leaks\nSam: Where?\nPriya: Below\nSam: One moment";
        check(agent_last, &["It leaks", "A Where?", "A One moment", "Below"]);
        assert!(thread(agent_last, None).is_guess);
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
        check("From: Ann\nSent: Monday\nSubject: Fire\n\nHELP: it smells.", &["Fire\nHELP: it smells."]);
        check(
            "From: Ann\nSent: Tue\nSubject: Re: Lid\n\nAlso this.\nFrom: Ann\nSent: Mon\n\nIt smells.",
            &["It smells.", "Also this."],
        );
        check("Any update?\n\nOn 3 Jan, Ann Lee wrote:\n> It smells.", &["It smells.", "Any update?"]);
        check("Any news?\nAnn\n\nOn 3 Jan, Ann Lee wrote:\n> It smells.", &["It smells.", "Any news?\nAnn"]);
    }

    #[test]
    fn a_form_or_a_log_is_one_message() {
        for pasted in [
            "Customer: Priya Nair\nSerial: 123\nConcern: smoke came out",
            "Customer: Priya Nair\nAgent: Sam\nSmoke came out",
            "Dear Support Team:\nMy grinder smokes.\nOne more thing: how do I descale it?",
            "Help topic: Billing\nDescription: it smokes\nPriority: High",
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
