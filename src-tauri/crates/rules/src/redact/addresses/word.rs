//! What one word could be in an address.

use std::ops::Range;
use std::sync::LazyLock;

use crate::words::{self, WordList};

/// These end a street's name in any letter case.
pub(super) static STREETS: WordList = LazyLock::new(|| {
    words::list(
        "av ave avenue blvd boulevard cres crescent hwy highway lane ln parkway pkwy rd road st str street",
    )
});
/// These are everyday words too, so they need a capital or more of the address.
pub(super) static PLACES: WordList = LazyLock::new(|| {
    words::list(
        "alley broadway circle circus close court cove creek crossing ct dr drive esplanade gardens green grove \
         heights hill loop meadows mews parade park pike pl place plaza quay ridge rise row sq square terrace \
         trail turnpike walk way wharf",
    )
});
/// These open one.
pub(super) static OPENINGS: WordList = LazyLock::new(|| {
    words::list(
        "alameda aleja allée av avda avenida avenue bd boulevard bulevardul calle camino carrer carretera \
         chemin corso estrada impasse jalan largo paseo piazza piazzale plaza praça quadra quai rodovia rua rúa \
         rue strada travessa trg ul ulica via viale vicolo λεωφόρος οδός ул улица",
    )
});
/// These stand between its name and its number.
pub(super) static CLOSINGS: WordList = LazyLock::new(|| {
    words::list(
        "allee allé cad caddesi cesta gade gasse gata gate gatan iela kapu krt körút mnt plads platz põik rkp \
         sokak str strasse straße tee terrasse tér tie u ulica utca út útja vei vej väg weg",
    )
});
pub(super) static UNITS: WordList =
    LazyLock::new(|| words::list("apartment apt bldg building flat floor room ste suite unit"));
/// These may stand in lower case between the words of a name.
pub(super) static PARTICLES: WordList = LazyLock::new(|| {
    words::list(
        "a al am an da das de dei del della den der des di do dos du el en la las le les los na nad of on sur u upon van von y z",
    )
});
/// No address has these, so they end one.
pub(super) static OTHERS: WordList = LazyLock::new(|| {
    words::list(
        "ago asap best call cheers day days e-mail email fax friday gb hours instead items last mb miles minutes \
         mobile monday months next now order people phone please pm regards saturday since sincerely sunday tel \
         thursday times today tomorrow tuesday until wednesday weeks years yesterday",
    )
});

pub(super) struct Word<'a> {
    pub at: Range<usize>,
    pub text: &'a str,
    pub lower: String,
    /// The spaces and punctuation before it.
    pub gap: &'a str,
}

impl Word<'_> {
    pub fn is_in(&self, list: &WordList) -> bool {
        list.contains(&*self.lower)
    }

    /// A house's or a flat's number, or a postcode.
    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit() || c == '#')
            && !regex!("^(19|20)[0-9]{2}[-/].*[-/]|[-/].*[-/](19|20)[0-9]{2}$").is_match(self.text)
            && regex!(r"^#?[0-9]{1,6}[A-Za-z]?(?:[-/][0-9]{1,4}[A-Za-z]?){0,2}[ºª°]?$").is_match(self.text)
    }

    /// Such as "5th", or a half of "SW1A 2AA".
    pub fn is_code(&self) -> bool {
        regex!(r"^(?i:[0-9]+(?:st|nd|rd|th)|[a-z]{1,2}[0-9][0-9a-z]?|[0-9][a-z]{2}|[0-9][a-z][0-9]|[a-z][0-9][a-z][0-9]|[a-z]-[0-9]{1,5})$")
            .is_match(self.text)
    }

    /// It could be a name, for all that its spelling says.
    pub fn is_plain(&self) -> bool {
        !self.text.contains(|c: char| c.is_numeric() || "@/=_#".contains(c))
            && self.text.contains(char::is_alphabetic)
            && !self.is_in(&OTHERS)
            && !words::words(self.text).all(|word| words::is_grammar(&word))
    }

    pub fn is_capitalised(&self) -> bool {
        self.is_plain() && self.text.trim_start_matches("d'").starts_with(|c: char| !c.is_lowercase())
    }

    pub fn is_compound_street(&self) -> bool {
        self.lower.len() > 6
            && regex!(r"(?:stra(?:ss|ß)e|str|gasse|weg|platz|allee|damm|straat|laan|gracht|plein|kade|dijk|gatan?|vägen|gränd|vej|gade|stræde|ve[ig]en|stien|katu|kuja|[ni]tie|polku|braut|vegur|stræti)$")
                .is_match(&self.lower)
    }
}
