//! Cards and phone numbers, told from order numbers, dates and amounts.

use super::{Find, Kind, after, before};

pub(super) fn find(text: &str) -> Vec<Find> {
    let mut found = cards(text);
    let phones = regex!(
        r"(?:\+ ?\(?|\(|(?-u:\b))[0-9](?:(?:[ .–/\u{a0}-]|\) ?-?| ?\(| - )?[0-9]){6,16}(?: ?(?i:x|ext\.? ?)[0-9]{1,5})?(?-u:\b)"
    );
    for number in phones.find_iter(text) {
        let is_alternative = found.last().is_some_and(|(at, kind)| {
            *kind == Kind::Phone
                && regex!(r"^ ?(?i:or|and|to|/|,) ?$").is_match(&text[at.end..number.start()])
        });
        if is_alternative
            || is_phone(number.as_str(), before(text, number.start(), 48), after(text, number.end(), 24))
        {
            found.push((number.range(), Kind::Phone));
        }
    }
    found
}

/// Do these words say that an order's number or the like comes next?
pub(super) fn is_reference(before: &str) -> bool {
    regex!(
        r"(?i-u)\b(orders?|invoice|ticket|case|tracking|serial|imei|iccid|s/n|error|code|version|build|ref|reference|booking|model|sku|part|item|transaction|receipt|parcel|rma|(event|process|message|product|job) id)\b([ #:.]|number|no|id|is|was)*$"
    )
    .is_match(before)
}

/// A card number may stand in a longer run of digits, as before its expiry date.
fn cards(text: &str) -> Vec<Find> {
    let mut found = Vec::new();
    for run in regex!(r"[0-9](?:[\s.–_-]{0,3}[0-9]){11,}").find_iter(text) {
        let groups: Vec<_> = regex!("[0-9]+").find_iter(run.as_str()).collect();
        let before = before(text, run.start(), 64);
        let card = regex!(
            r"(?i-u)\b(cards?|visa|mastercard|maestro|amex|american express|cc|debit|paid with|pay with)\b"
        );
        let says_card = card.is_match(before) || card.is_match(after(text, run.end(), 32));
        for (first, start) in groups.iter().enumerate().filter(|(_, start)| start.len() >= 3) {
            let (mut digits, mut is_grouped) = (String::new(), true);
            for (last, end) in groups.iter().enumerate().skip(first) {
                digits.push_str(end.as_str());
                is_grouped &= end.len() >= 3;
                if digits.len() > 19 || end.len() <= 2 && text[run.start() + end.end()..].starts_with('/') {
                    break;
                }
                let is_mistyped = says_card && first == 0 && (is_grouped || last + 1 == groups.len());
                let is_card = if is_reference(before) {
                    is_major_brand(&digits) && passes_luhn(&digits)
                } else {
                    is_mistyped || passes_luhn(&digits) && (digits.len() > 12 || is_maestro(&digits))
                };
                if is_card && digits.len() >= 12 && !before.ends_with('+') && !digits.starts_with("00") {
                    found.push((run.start() + start.start()..run.start() + end.end(), Kind::Card));
                    found.extend(expiry_and_code(text, run.start() + end.end()));
                }
            }
        }
    }
    found
}

fn expiry_and_code(text: &str, card_end: usize) -> Option<Find> {
    let follows =
        regex!(r"(?i-u)^[ ,]+(?:exp[a-z]*[.:]? ?)?(?<value>[0-9]{2} ?/ ?[0-9]{2,4}(?:[ ,]+[0-9]{3,4})?)\b");
    let at = super::patterns::value(&follows.captures(after(text, card_end, 40))?).range();
    Some((card_end + at.start..card_end + at.end, Kind::Secret))
}

fn is_major_brand(digits: &str) -> bool {
    regex!(r"^(?:(?:4[0-9]|5[1-5]|2[2-7]|6[05])[0-9]{14}|3[47][0-9]{13})$").is_match(digits)
}

/// The one brand whose numbers may have twelve digits, as parcels' do.
fn is_maestro(digits: &str) -> bool {
    regex!(r"^(?:5[06-8]|06|6)").is_match(digits)
}

fn passes_luhn(digits: &str) -> bool {
    let weighted = digits.bytes().rev().enumerate().map(|(n, digit)| {
        let value = u32::from(digit - b'0') << (n % 2);
        value / 10 + value % 10
    });
    weighted.sum::<u32>() % 10 == 0
}

fn is_phone(value: &str, before: &str, after: &str) -> bool {
    let is_announced = regex!(
        r"(?i-u)\b((tele|cell)?phone|tel|ph|mob|mobile|cell|landline|call(ed|ing)?|ring|dial|fax|text|sms|whatsapp|reach(ed)?|contact|answering|get me|messages?|(my|her|his|our|new|old|registered) number)\b(?u:[^0-9]){0,32}$|(?m:^)[ >*-]*(desk|office|home|work|direct|[mtpf]) ?: ?$"
    )
    .is_match(before)
        || regex!(r"(?i-u)^[ (-]*(office|fax|home|work|mobile|cell|phone|is my (\w+ )?(number|mobile|phone|cell))\b").is_match(after);
    let has_shape = regex!(
        r"^(\([0-9]{2,5}\)|0[0-9]{1,4}[ ./-]?[0-9]{2}[0-9 .-]{5,}|(1[ .-])?[0-9]{3}[ .–-][0-9]{3}[ .–-][0-9]{4}($|[^0-9-]))"
    )
    .is_match(value);
    let is_grouped =
        regex!(r"^[0-9]{2,4}(( [0-9]{2,4}){2,4}|(-[0-9]{2,3}){2,4})$|^[0-9]{3}-[0-9]{4}$").is_match(value);
    let is_date = regex!(
        r"^((19|20)[0-9]{2}([-./][0-9]{1,2}[-./][0-9]{1,2}| ?[-–/] ?(19|20)[0-9]{2})|[0-9]{1,2}[-./][0-9]{1,2}[-./](19|20)?[0-9]{2})($| )"
    )
    .is_match(value);
    let is_date = is_date || regex!("^[012][0-9][03]0 ?[-–] ?[012][0-9][03]0$").is_match(value);
    let is_quantity = regex!(r"[ .-]000$|00$|^[0-9]+\.[0-9]{1,2}$|^[0-9](\.[0-9]+)+$").is_match(value)
        && !has_shape
        || before.trim_end().ends_with(['$', '€', '£']);
    let is_joined = regex!(r"[\w/=.#][-_]?$").is_match(before)
        && !regex!(r"(?i)(tel|ph|no|phone|mob|mobile|cell|fax) ?[#.-]$").is_match(before);
    let is_short = value.chars().filter(char::is_ascii_digit).count() <= 15;
    value.starts_with('+')
        || !is_date
            && !is_joined
            && !is_reference(before)
            && (has_shape
                || is_short
                    && (is_announced && !value.contains('.') || !is_quantity && (is_announced || is_grouped)))
}
