//! Tells a mail's own lines from the history that it quotes.

#[derive(Default)]
pub(super) struct Split<'a> {
    pub own: Vec<&'a str>,
    /// The earlier mail, with one level of quotation marks taken off.
    pub quoted: Vec<&'a str>,
    /// The line or lines that say who wrote it.
    pub author: String,
    pub subject: &'a str,
}

fn is_header(line: &&&str) -> bool {
    regex!(r"^[>\s]*(\*?[\w-]+ ?:\*? .*)?$").is_match(line)
}

pub(super) fn split<'a>(message: &'a str) -> Split<'a> {
    let lines: Vec<&str> = message.lines().collect();
    let mut split = Split::default();
    let mut at = 0;
    while let Some(line) = lines.get(at).map(|line| line.trim()) {
        let rest = &lines[at + 1..];
        // A forwarded message is the news itself, so only its header goes.
        if regex!(r"^(?i:-* ?(begin )?forwarded message:? ?-*)$").is_match(line) {
            at += 1 + rest.iter().take(8).take_while(is_header).count();
        } else if opens_mail(line, rest) {
            split.note_author(
                lines[at..].iter().take(3).find(|line| names_sender(line.trim())).unwrap_or(&""),
            );
            let header = rest.iter().take(8).take_while(|line| is_header(line) && !line.trim().is_empty());
            let subject = |line: &&'a str| line.trim_start_matches([' ', '*']).strip_prefix("Subject:");
            split.subject =
                header.clone().find_map(subject).unwrap_or_default().trim_start_matches('*').trim();
            split.quoted.extend(&rest[header.count()..]);
            break;
        } else if let Some(length) = attribution(line, rest) {
            split.note_author(&lines[at..at + length].join(" "));
            at += length;
            // Unless the history is marked, nothing after it can be told from it.
            if !lines[at..].iter().take(4).any(|line| line.trim_start().starts_with('>')) {
                split.quoted.extend(&lines[at..]);
                break;
            }
        } else {
            match line.strip_prefix('>') {
                Some(quoted) => split.quoted.push(quoted.trim_start()),
                None => split.own.push(lines[at]),
            }
            at += 1;
        }
    }
    split
}

impl Split<'_> {
    fn note_author(&mut self, line: &str) {
        if self.author.is_empty() {
            self.author = line.to_owned();
        }
    }
}

fn names_sender(line: &str) -> bool {
    regex!(r"^\*?(From|Von|De) ?:").is_match(line)
}

/// The head of an earlier mail, as Outlook and its like copy it.
fn opens_mail(line: &str, rest: &[&str]) -> bool {
    let has_header = || {
        rest.iter()
            .take(3)
            .any(|next| regex!(r"^\s*\*?(Sent|Date|Gesendet|Envoyé|Enviado) ?:").is_match(next))
    };
    regex!(r"^-{2,} ?(?i:original message|ursprüngliche nachricht) ?-{2,}$").is_match(line)
        || names_sender(line) && has_header()
}

/// How many lines "On Monday, Ann wrote:" takes up, if it starts here.
fn attribution(line: &str, rest: &[&str]) -> Option<usize> {
    let closes = |line: &str| {
        regex!(r"\b(wrote|schrieb|a écrit|escribió|escreveu|ha scritto|schreef)( ?|\b.{0,80}@.{0,60}):\s*$")
            .is_match(line)
    };
    if !regex!(r"^(On|Am|Le|El|Em|Il|Op) .*[0-9]").is_match(line) {
        return None;
    }
    if closes(line) { Some(1) } else { rest.first().filter(|next| closes(next)).map(|_| 2) }
}
