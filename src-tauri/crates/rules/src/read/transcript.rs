//! A chat's transcript, as help desks and messengers let it be copied.

use super::thread::{Said, Thread, only_stalls};
use crate::words;

/// A label that names the team's side: "Agent", "Agent Sam", "Sam (Support)", "Sam from Tern".
fn is_team(who: &str) -> bool {
    regex!(
        r"(?x)^(?i:agent|operator|advis[eo]r)\b
        | (?:^|\ \(?)(?i:(?:support|help\ ?desk|customer\ (?:care|service))(?:\ (?:agent|team))?|agent|staff|rep|\w*bot|assistant)\)?$
        | \ from\ \p{Lu}"
    )
    .is_match(who)
}

fn is_customer(who: &str) -> bool {
    regex!(r"(?i)(^|\()(customer|client|visitor|user|caller|guest)( [0-9]+)?\)?$").is_match(who)
}

/// "Priya Nair (10:02): Hello" gives the speaker and what they say. A form's "Model: Duo" gives nothing.
fn spoken_line(line: &str) -> Option<(&str, &str)> {
    let found = regex!(
        r"(?x)^\s*(?:[\[(][^\])]{1,30}[\])]\ *|[0-9]{1,2}:[0-9:]{2,5}(?:\ ?(?i:[ap]m))?\ +(?:\|\ )?)?
          (?<who>(?:\p{Lu}[\p{L}.'’-]*|customer|agent)(?:\ (?:\p{Lu}[\p{L}.'’-]*|from|agent|team|[0-9]{3,})){0,3}(?:\ \([\p{L}\ ]{1,20}\))?)
          (?:(?:\ ?[\[(][^\])]{1,30}[\])])?:(?:\s+|$)|\s+[0-9]{1,2}:[0-9]{2}(?:\ ?(?i:[ap]m))?\s*$)(?<text>.*)"
    )
    .captures(line)?;
    let who = found.name("who")?.as_str();
    let is_field = regex!(
        r"(?i)^(q|a|ps|re|to|cc|from|sent)$|^(dear|hi|hello|hey|attn)\b|\b(name|id|number|e-?mail|phone|address|date|time|subject|message|product|model|version|order|error|warning|info|debug|note|step|problem|issue|question|answer|expected|actual|result|status|cause|before|after|input|output|priority|description|update|edit|also|urgent|important)\b"
    );
    (!is_field.is_match(who)).then_some((who, found.name("text")?.as_str()))
}

/// What the chat program itself wrote.
fn is_notice(line: &&str) -> bool {
    regex!(r"(?i)^\W*((chat|conversation) (started|transcript|with)|started on)\b|\*\*\* .* \*\*\*\s*$|^\W*$")
        .is_match(line)
}

fn speeches(pasted: &str) -> Option<Vec<(&str, String)>> {
    let mut speeches: Vec<(&str, String)> = Vec::new();
    for line in pasted.lines().skip_while(is_notice).filter(|line| !line.contains("joined the chat")) {
        let (who, text) = spoken_line(line).or_else(|| Some((speeches.last()?.0, line)))?;
        match speeches.last_mut() {
            Some((last, said)) if *last == who => *said += &format!("\n{text}"),
            _ => speeches.push((who, text.to_owned())),
        }
    }
    Some(speeches)
}

/// `known` is the customer's name, if the agent gave it.
pub(super) fn read(pasted: &str, known: Option<&str>) -> Option<Thread> {
    let speeches = speeches(pasted)?;
    let speakers = || speeches.iter().map(|(who, _)| *who);
    let (last, (first, opening)) = (speeches.last()?.0, speeches.first()?);
    let offers_help = regex!(r"(?i)\b(can|may) (i|we) (help|assist)|welcome to\b").is_match(opening);
    let is_agent = |who: &str| is_team(who) || offers_help && who == *first;
    let first_word = |name: &str| words::words(name).next();
    let named = speakers()
        .find(|who| is_customer(who) || known.is_some_and(|name| first_word(name) == first_word(who)));
    let customer = named.or_else(|| speakers().find(|who| !is_agent(who)))?;

    let takes_turns =
        speakers().take(50).enumerate().any(|(n, who)| speakers().skip(n + 1).any(|it| it == who));
    let mut since = speeches.iter().rev().take_while(|(who, _)| *who != customer);
    let awaits_answer = last == customer || named.is_some() && since.all(|(_, text)| only_stalls(text));
    if !(takes_turns || awaits_answer && speakers().any(is_agent)) {
        return None;
    }
    let said =
        |(who, text): &(&str, String)| Said { by_agent: *who != customer, text: text.trim().to_owned() };
    let mut turns: Vec<Said> = speeches.iter().map(said).collect();
    // Whatever follows the customer's last words is no answer to them yet, or no reply would be wanted.
    let end = turns.iter().rposition(|turn| !turn.by_agent)?;
    let latest = turns.remove(end);
    turns.push(latest);
    let name =
        customer.split(" (").next().filter(|name| !is_customer(name) && !matches!(*name, "Me" | "You"));
    let screened = speeches.iter().filter(|(who, _)| !is_team(who)).map(|(_, text)| text.clone()).collect();
    Some(Thread {
        turns,
        name: name.filter(|_| awaits_answer).map(str::to_owned),
        is_mail: false,
        is_guess: !awaits_answer,
        screened,
    })
}
