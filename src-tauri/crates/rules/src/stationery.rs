//! The team's own wording around an answer: greeting, signature, citations and saved replies.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How a reply names its sources when it goes out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CitationStyle {
    /// A "Read more" line for each source that has an address.
    #[default]
    Links,
    /// A number after each passage, and a list of titles.
    Numbered,
    None,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SavedReply {
    pub name: String,
    pub text: String,
}

/// In each text, `{{name}}` is the customer's first name and `{{agent}}` the agent's name. Any other
/// field of a saved reply is for the agent to fill in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Stationery {
    /// The agent's.
    pub name: String,
    pub greeting: String,
    pub greeting_without_name: String,
    pub signature: String,
    pub citations: CitationStyle,
    pub saved: Vec<SavedReply>,
}

impl Default for Stationery {
    fn default() -> Self {
        let saved = [
            (
                "ask for details",
                "Could you send us your {{order or account number}}, so that we can look into this?",
            ),
            (
                "looking into it",
                "Thanks for your patience, {{name}}. I am looking into this, and will write again by {{day}}.",
            ),
            ("passed on", "I have passed this on to {{team}}, who will be in touch by {{day}}."),
        ];
        Self {
            name: String::new(),
            greeting: "Hi {{name}},".to_owned(),
            greeting_without_name: "Hello,".to_owned(),
            signature: "Best regards\n{{agent}}".to_owned(),
            citations: CitationStyle::default(),
            saved: saved
                .map(|(name, text)| SavedReply { name: name.to_owned(), text: text.to_owned() })
                .into(),
        }
    }
}

/// The first and last lines of one reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub greeting: String,
    pub signature: String,
}

pub(crate) fn field() -> &'static regex::Regex {
    regex!(r"\{\{ *([^{}\n]*?) *\}\}")
}

/// Fills in the fields whose values are known.
fn fill(text: &str, first_name: Option<&str>, agent: Option<&str>) -> String {
    let value = |found: &regex::Captures| {
        let known = match found[1].to_lowercase().as_str() {
            "name" => first_name,
            "agent" => agent,
            _ => None,
        };
        known.unwrap_or(&found[0]).to_owned()
    };
    field().replace_all(text, value).trim().to_owned()
}

impl Stationery {
    pub fn frame(&self, first_name: Option<&str>) -> Frame {
        let greeting = if first_name.is_some() { &self.greeting } else { &self.greeting_without_name };
        let agent = Some(self.name.trim());
        let lines = self.signature.lines().map(|line| (line, fill(line, None, agent)));
        let kept = lines.filter(|(line, filled)| line.trim().is_empty() || !filled.is_empty());
        let signature = kept.map(|(_, filled)| filled).collect::<Vec<_>>().join("\n");
        Frame { greeting: fill(greeting, first_name, agent), signature: signature.trim().to_owned() }
    }

    /// The saved replies, with the names filled in.
    pub fn saved_for(&self, first_name: Option<&str>) -> Vec<SavedReply> {
        let agent = Some(self.name.trim()).filter(|name| !name.is_empty());
        let filled = |it: &SavedReply| SavedReply { text: fill(&it.text, first_name, agent), ..it.clone() };
        self.saved.iter().map(filled).collect()
    }

    /// Refuses what would leave a gap in every draft.
    pub fn validate(&self) -> Result<(), String> {
        let [named, unnamed] = [Some("Name"), None].map(|name| self.frame(name));
        for (key, text) in [
            ("greeting", named.greeting),
            ("greeting_without_name", unnamed.greeting),
            ("signature", named.signature),
        ] {
            if let Some(unknown) = field().find(&text) {
                return Err(format!(
                    "the {key} has the field {}, which cannot be filled in",
                    unknown.as_str()
                ));
            }
        }
        if self.saved.iter().any(|saved| saved.name.trim().is_empty() || saved.text.trim().is_empty()) {
            return Err("every saved reply needs a name and a text".to_owned());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_filled_in_and_a_line_with_nothing_left_goes() {
        let mut stationery =
            Stationery { signature: "Cheers,\n{{ Agent }}\n\nKettle Ltd".into(), ..Stationery::default() };
        assert_eq!(stationery.frame(None).signature, "Cheers,\n\nKettle Ltd");
        stationery.name = "Sam $1".into();
        let frame = stationery.frame(Some("Zoë"));
        assert_eq!((&*frame.greeting, &*frame.signature), ("Hi Zoë,", "Cheers,\nSam $1\n\nKettle Ltd"));
        assert!(stationery.saved_for(Some("Zoë"))[1].text.contains("Zoë. I am"));
        assert!(stationery.saved_for(None)[1].text.contains("{{name}}"));
    }

    #[test]
    fn a_field_that_nothing_fills_is_refused() {
        let stationery = Stationery { greeting_without_name: "Hi {{name}},".into(), ..Stationery::default() };
        assert!(stationery.validate().unwrap_err().contains("greeting_without_name has the field {{name}}"));
        assert_eq!(Stationery::default().validate(), Ok(()));
    }
}
