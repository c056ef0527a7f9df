//! Redaction within a conversation, and what an agent can do with a mask.

use deskhand_rules::redact::{self, Glossary, Mask, Redaction, Roster, Shred, Tagger, Usage, fingerprint};
use deskhand_rules::spelling;
use deskhand_store::{Deed, Message};

use crate::search::within_limit;
use crate::{Desk, Error, Result};

impl Glossary for Desk {
    type Error = Error;

    fn usage(&self, phrase: &str) -> Result<Usage> {
        Ok(Usage::within(&self.store.texts_with(phrase)?, phrase))
    }
}

impl Tagger for Desk {
    fn names(&self, text: &str) -> Result<Vec<(usize, f32)>> {
        Ok(self.encoders.names(text)?)
    }

    fn is_near_faq_word(&self, word: &str) -> Result<bool> {
        Ok(spelling::is_near_any(word, &self.store.terms_starting(word.chars().next().unwrap_or(' '))?))
    }

    fn rank(&self, word: &str) -> Result<Option<u32>> {
        Ok(self.encoders.cased_rank(word)?)
    }
}

fn entry(roster: &Roster, mask: usize) -> Result<(Mask, &str)> {
    roster.get(mask).ok_or_else(|| Error::refused("the conversation has no such mask"))
}

impl Desk {
    /// Redacts a text that is part of no conversation.
    pub fn redact(&self, text: &str) -> Result<Redaction> {
        self.redact_among(within_limit(text)?, &mut Roster::default())
    }

    pub(crate) fn redact_among(&self, text: &str, roster: &mut Roster) -> Result<Redaction> {
        redact::redact(text, roster, &self.settings.house, self)
    }

    pub(crate) fn shred(&self, text: &str, roster: &mut Roster) -> Result<Vec<Shred>> {
        redact::shred(text, roster, &self.settings.house, self)
    }

    /// Enters what the whole of a message gives away, in the parts that no model reads too.
    pub(crate) fn enrol(&self, customer: &Message, roster: &mut Roster) -> Result<()> {
        roster.add_customer(customer.name.as_deref());
        self.shred(&customer.message, roster).map(|shreds| roster.claim(&shreds))
    }

    /// Does `work` on a stored conversation's roster, and again if another thread got there first.
    pub(crate) fn with_roster<T>(
        &self,
        key: &str,
        mut work: impl FnMut(&mut Roster) -> Result<T>,
    ) -> Result<T> {
        loop {
            let old = self.store.roster(key)?;
            let mut new = old.clone();
            let result = work(&mut new)?;
            if new == old || self.store.swap_roster(key, &old, &new)? {
                return Ok(result);
            }
        }
    }

    pub(crate) fn add_missing_rosters(&self) -> Result<()> {
        let mut rosters = Vec::new();
        for (key, messages) in self.store.without_roster()? {
            let mut roster = Roster::default();
            messages.iter().try_for_each(|message| self.enrol(message, &mut roster))?;
            rosters.push((key, roster));
        }
        // Opening a store that is up to date must not wait for another program to finish writing.
        if rosters.is_empty() { Ok(()) } else { Ok(self.store.add_rosters(&rosters)?) }
    }

    /// The text behind a mask of this ticket's conversation. It stays masked for the models.
    pub fn reveal(&self, id: i64, mask: usize) -> Result<String> {
        let roster = self.store.roster(&self.store.ticket(id)?.conversation)?;
        let (mask, value) = entry(&roster, mask)?;
        self.log(Deed::Revealed(mask), &[id])?;
        Ok(value.to_owned())
    }

    pub(crate) fn unmask(&self, id: i64, key: &str, mask: usize) -> Result<()> {
        let mut trial = self.store.roster(key)?;
        let deed = Deed::Unmasked(entry(&trial, mask)?.0);
        trial.unmask(mask).map_err(Error::refused)?;
        self.log(deed, &[id])?;
        self.with_roster(key, |roster| roster.unmask(mask).map_err(Error::refused))
    }

    /// Masks a text from now on, and in the traces that the conversation already has.
    pub(crate) fn add_mask(&self, id: i64, key: &str, value: &str) -> Result<()> {
        Roster::default().add(value).map_err(Error::refused)?;
        let turns = self.store.turns(key)?;
        if self.settings.house.allows(value) {
            return Err(Error::refused("this is on your team's allow list"));
        } else if turns
            .iter()
            .all(|turn| fingerprint::places(&turn.ticket.customer.message, value).is_empty())
        {
            return Err(Error::refused("no message of this conversation has these words"));
        }
        let mask = self.with_roster(key, |roster| roster.add(value).map_err(Error::refused))?;
        self.log(Deed::Masked(mask), &[id])?;
        Ok(self.store.mask_records(key, &|text| {
            let mut masked = text.to_owned();
            for at in fingerprint::places(text, value).into_iter().rev() {
                masked.replace_range(at, &mask.to_string());
            }
            masked
        })?)
    }
}
