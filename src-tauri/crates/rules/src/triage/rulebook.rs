//! The rules that triage applies: the built-in ones, as a team has extended them.

use std::sync::{Arc, LazyLock};

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::text::FaqText;

static BUILT_IN: LazyLock<[RuleFile; 2]> = LazyLock::new(|| {
    [include_str!("../../triage.toml"), include_str!("../../triage-examples.toml")]
        .map(|text| toml::from_str(text).expect("valid triage rules"))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Escalate,
    Hold,
    Act,
    Tried,
    OffTopic,
}

#[derive(Debug)]
pub struct Rule {
    pub code: String,
    pub effect: Effect,
    pub detail: String,
    pub(super) phrases: Vec<Regex>,
    pub(super) examples: Vec<String>,
}

#[derive(Debug)]
pub struct Rulebook {
    pub(super) rules: Vec<Arc<Rule>>,
    /// Sentences that look like a rule's examples, and are not meant by it.
    harmless: Vec<String>,
}

/// What a `triage.toml` holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct RuleFile {
    harmless: Vec<String>,
    rule: Vec<WrittenRule>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct WrittenRule {
    code: String,
    effect: Option<Effect>,
    detail: Option<String>,
    phrases: Vec<String>,
    patterns: Vec<String>,
    examples: Vec<String>,
    off: bool,
}

impl WrittenRule {
    fn compile(&self, is_built_in: bool) -> Result<Option<Regex>, String> {
        // A phrase such as "c++" ends where no word does.
        let edge =
            |c: Option<char>| if c.is_some_and(|c| c.is_ascii_alphanumeric()) { r"(?-u:\b)" } else { "" };
        let literal = |phrase: String| {
            format!(
                "{}{}{}",
                edge(phrase.chars().next()),
                regex::escape(&phrase),
                edge(phrase.chars().last())
            )
        };
        let phrases = self.phrases.iter().map(|phrase| literal(super::plain(phrase)).replace('\'', "'?"));
        let patterns = self
            .patterns
            .iter()
            .map(|pattern| format!(r"(?-u:\b)(?:{})(?-u:\b)", pattern.replace('\'', "'?")));
        let all = phrases.chain(patterns).collect::<Vec<_>>().join("|");
        // The built-in patterns are lower-case ASCII, which compiles in a fraction of the time.
        let compiled = RegexBuilder::new(&all).unicode(!is_built_in).case_insensitive(!is_built_in).build();
        match compiled.map_err(|error| format!("has a pattern that is not valid: {error}"))? {
            _ if all.is_empty() => Ok(None),
            regex if regex.find_iter(" a ").any(|found| found.is_empty()) => {
                Err("has a phrase or a pattern that matches every message".to_owned())
            }
            regex => Ok(Some(regex)),
        }
    }

    /// Extends, switches off or adds to `rules`.
    fn apply(self, rules: &mut Vec<Rule>, is_built_in: bool) -> Result<(), String> {
        let phrases = self.compile(is_built_in)?;
        match (rules.iter().position(|rule| rule.code == self.code), self.effect) {
            (Some(n), _) if self.off => drop(rules.remove(n)),
            (Some(n), effect) => {
                let rule = &mut rules[n];
                rule.effect = effect.unwrap_or(rule.effect);
                rule.detail = self.detail.unwrap_or(rule.detail.clone());
                rule.phrases.extend(phrases);
                rule.examples.extend(self.examples);
            }
            (None, None) => return Err("is not a built-in rule, and has no effect of its own".to_owned()),
            (None, _) if self.code.trim().is_empty() => return Err("has no code".to_owned()),
            (None, _) if phrases.is_none() && self.examples.is_empty() => {
                return Err("has no phrases, patterns or examples".to_owned());
            }
            (None, _) if self.off => {}
            (None, Some(effect)) => rules.push(Rule {
                detail: self
                    .detail
                    .unwrap_or_else(|| format!("This matches your team's rule \"{}\".", self.code)),
                code: self.code,
                effect,
                phrases: phrases.into_iter().collect(),
                examples: self.examples,
            }),
        }
        Ok(())
    }
}

impl Rulebook {
    /// The built-in rules, as each of the `team`'s files changes them in turn.
    pub fn new(team: impl IntoIterator<Item = RuleFile>) -> Result<Self, String> {
        let (mut rules, mut harmless) = (Vec::new(), Vec::new());
        for (file, is_built_in) in BUILT_IN
            .clone()
            .map(|file| (file, true))
            .into_iter()
            .chain(team.into_iter().map(|file| (file, false)))
        {
            harmless.extend(file.harmless);
            for written in file.rule {
                let code = written.code.clone();
                written
                    .apply(&mut rules, is_built_in)
                    .map_err(|problem| format!("the rule \"{code}\" {problem}"))?;
            }
        }
        Ok(Self { rules: rules.into_iter().map(Arc::new).collect(), harmless })
    }

    /// Each example sentence with its rule's position. The harmless ones come one past the last rule.
    pub(super) fn labelled(&self) -> impl Iterator<Item = (usize, &str)> {
        let lists = self.rules.iter().map(|rule| &rule.examples).chain([&self.harmless]);
        lists.enumerate().flat_map(|(label, texts)| texts.iter().map(move |text| (label, text.as_str())))
    }

    /// The code, effect and detail of each rule.
    pub fn outline(&self) -> Vec<WrittenRule> {
        let outline = |rule: &Arc<Rule>| WrittenRule {
            code: rule.code.clone(),
            effect: Some(rule.effect),
            detail: Some(rule.detail.clone()),
            ..WrittenRule::default()
        };
        self.rules.iter().map(outline).collect()
    }

    pub fn built_in_examples() -> Vec<FaqText> {
        let texts = BUILT_IN
            .iter()
            .flat_map(|file| file.rule.iter().flat_map(|rule| &rule.examples).chain(&file.harmless));
        texts.cloned().map(FaqText).collect()
    }

    pub fn examples(&self) -> Vec<FaqText> {
        self.labelled().map(|(_, text)| FaqText(text.to_owned())).collect()
    }
}
