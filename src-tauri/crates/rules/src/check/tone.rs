//! What a sentence does besides stating facts: promising, hedging, chatting.

use std::borrow::Cow;

use crate::words;

pub(super) fn claims_action(sentence: &str) -> bool {
    regex!(r"(?i)\b(we|i)(['’](ll|ve)| (will|have|promise|guarantee|(just )?\w+ed))\b|\b(your \w+( \w+)?|order|refund|payment|account) (has|have) been\b")
        .is_match(sentence)
}

/// Does the writer doubt their own answer, or refuse to give one? "We cannot refund gift cards" does neither.
pub fn hedges(sentence: &str) -> bool {
    let text = words::words(sentence).collect::<Vec<_>>().join(" ");
    let doubts = regex!(
        r"(?x)\b(
          (im|i\ am)\ (not\ (really\ |quite\ |entirely\ |too\ )?(sure|certain)|unsure)
        | i\ (dont|do\ not)\ (really\ )?(know|have\ (enough|that|any|the)\ (information|answer|details))
        | i\ (think|guess|believe|suppose|assume) | as\ far\ as\ i\ know | no\ idea
        | (i\ (cant|cannot|wont)|(im|i\ am)\ (unable|not\ able)\ to)\ (help|answer|assist|say|provide|tell)
        | as\ an\ ai | language\ model
        | (context|source|faq|passage)\ (does\ not|doesnt)\ (say|mention|contain|provide|specify)
        | tbd | tbc | todo | lorem\ ipsum
        )\b"
    );
    !sentence.ends_with('?') && doubts.is_match(&text)
}

/// Closes the gaps of loosely spaced text: "it ' s 45 , 000 ."
pub(super) fn close_up(text: &str) -> String {
    let text = regex!(r"(\w) ?(['’]) (s|m|t|d|re|ve|ll)\b").replace_all(text, "$1$2$3");
    let text = regex!(r"([0-9]) , ([0-9]{3})\b").replace_all(&text, "$1,$2");
    regex!(r" ([,.!?])(\s|$)").replace_all(&text, "$1$2").into_owned()
}

/// What a sentence claims, without a lead-in such as "Yes," or "I'm not sure, but I know that".
pub(super) fn claim(sentence: &str) -> Cow<'_, str> {
    regex!(
        r"(?ix)^(?:(?:yes|yeah|no|well|oh|sure|ok|okay|good\ news|unfortunately|sorry|actually|of\ course)[,:]\ )*
          (?:(?:(?:i['’]?m|i\ am)\ (?:sorry|not\ (?:\w+\ )?(?:sure|familiar)[^,.;0-9]{0,40}?)
            | (?:i\ do\ not|i\ don['’]?t|i['’]ve\ never|i\ have\ never)(?:\ (?:really\ )?(?:know|heard|seen)[^,.;0-9]{0,40}?)?),?\ but\ )?
          (?:(?:i\ (?:do\ )?know|i\ think|i\ believe|i['’]m\ afraid|please\ note|just\ so\ you\ know,?)\ (?:that\ )?)?"
    )
    .replace(sentence, "")
}

/// A question to the customer or a brief reaction, neither of which the FAQ could bear out.
pub(super) fn is_chat(sentence: &str) -> bool {
    let text = words::words(sentence).collect::<Vec<_>>().join(" ");
    let is_loaded = regex!(r"[0-9]|\b(we|our|free|refund\w*|discount\w*|credit|voucher|replace\w*|covered|approved|money|would you like|did you know|aware|possible|allowed|included|fine)\b")
        .is_match(&text);
    // A longer question can carry a claim inside it.
    let asks = sentence.ends_with('?') && words::count(&text) <= 8 && !text.contains(" that ")
        && regex!(r"^(what|which|when|where|how|who|do|does|did|have|has|are|is|were|could|can|would)\b.*\b(you|your)\b").is_match(&text);
    let reacts = regex!(
        r"(?x)^(?:(?:oh|well|yes|yeah)\ )?(?:
          i\ (?:(?:do|completely|totally|really)\ )?(?:agree|understand|see|know|apologi[sz]e|hear\ you)
        | i\ (?:really\ )?(?:love|like|appreciate)\ (?:it|that|this|them|the\ question)(?:\ too)?
        | (?:im|i\ am)\ not\ sure | i\ (?:dont|didnt|do\ not)\ know(?:\ that)?
        | (?:im|i\ am)\ (?:so\ )?(?:glad|sorry)(?:\ to\ hear\ (?:that|it))?
        | (?:thats|that\ is|that\ sounds|that\ must\ be|how)\ (?:(?:so|really|very)\ )?(?:true|right|great|good|awesome|cool|interesting|frustrating|annoying|lovely|a\ (?:shame|pity))
        | (?:thats\ a\ )?(?:good|great|fair)\ (?:question|point|choice|idea) | no\ (?:problem|worries) | me\ too | i\ think\ so(?:\ too)? | ive\ heard\ of\ (?:it|that|them)
        )$"
    );
    !is_loaded && (asks || reacts.is_match(&text))
}
