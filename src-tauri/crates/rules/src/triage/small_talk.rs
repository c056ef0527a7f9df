//! Messages that ask nothing.

use std::sync::LazyLock;

use crate::words::{self, WordList};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmallTalk {
    Greeting,
    Thanks,
    Unsure,
}

static PLEASANTRIES: WordList = LazyLock::new(|| {
    words::list(
        "a afternoon again all amazing and anyone appreciate appreciated are awesome brilliant bye \
         cheers day did doing evening everyone everything excellent fine fixed folks for good goodbye \
         got great guys have hello help helped helpful hey hi hiya hope how i is it its job lot lovely \
         many morning much nice now ok okay perfect perfectly quick really reply response so solved \
         sorted team thank thanks that thats the there this thx trick very was well worked working \
         works you your youre \
         weekend week wonderful fantastic super star ta crew people \
         explaining makes sense noted understood see soon take care too",
    )
});

/// A message is small talk only if every word of it is.
pub fn small_talk(message: &str) -> Option<SmallTalk> {
    let text = words::words(message).collect::<Vec<_>>().join(" ");
    let text = regex!(r"\b((just|exactly) what i needed|for (the|your) (advice|answer|info|information))\b")
        .replace(&text, "");
    if regex!(r"^(no (thanks|thank you|worries|problem)|(no )?(thats|that is|that will be) (all|everything|it)( for now)?( thanks| thank you)?|never ?mind)$").is_match(&text) {
        return Some(SmallTalk::Thanks);
    }
    if regex!(r"^((hmm+|um+|er|sorry|honestly) )*((im|i am) )?(not (really |too )?sure|i dont (really )?know|dunno|no idea|let me (think|check|see)|(one|just a) (moment|minute|second|sec))( really| yet| sorry)?$").is_match(&text) {
        return Some(SmallTalk::Unsure);
    }
    let asks = (message.contains('?') || text.contains("how ") || text.contains("is it "))
        && words::count(&text) > 1
        && !text.contains("how are you");
    if asks || !text.split_whitespace().all(|word| PLEASANTRIES.contains(word)) {
        return None;
    }
    if regex!(r"\b(thanks?|thx|cheers|appreciated?|bye|goodbye|worked|sorted|solved|perfect|great|ok|okay|ta|brilliant|awesome|fantastic|wonderful|noted|understood|got it|makes sense|did the trick)\b")
        .is_match(&text)
    {
        Some(SmallTalk::Thanks)
    } else {
        regex!(r"\b(hello|hey|hi|hiya|morning|afternoon|evening|how are you)\b")
            .is_match(&text)
            .then_some(SmallTalk::Greeting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_talk_holds_no_question_or_complaint() {
        for (text, kind) in [
            ("hello!", Some(SmallTalk::Greeting)),
            ("Thanks, that worked", Some(SmallTalk::Thanks)),
            ("I'm not sure", Some(SmallTalk::Unsure)),
            ("thanks, that did not work", None),
            ("hi, is it fixed now?", None),
            ("ok so what now", None),
            ("Thanks for the info", Some(SmallTalk::Thanks)),
            ("hi, I have a leak", None),
        ] {
            assert_eq!(small_talk(text), kind, "{text}");
        }
    }
}
