use super::*;

const POLICY: &str = "
[defaults.replies]
signature = 'The Kettle team'
greeting = 'Dear {{name}},'
[locked]
drafting = { voice = 'quote', model = 'approved-model' }
thresholds.floor = 0.85
triage.rule = [{ code = 'press', effect = 'escalate', phrases = ['journalist'] }]
";

fn folders(files: &[(&str, &str)]) -> (Folders, tempfile::TempDir) {
    let root = tempfile::tempdir().unwrap();
    let folders = Folders { data: root.path().join("data"), models: root.path().join("models") };
    files.iter().for_each(|(name, text)| drop(folders.replace(name, text).unwrap()));
    (folders, root)
}

#[test]
fn a_policy_sets_defaults_under_the_users_settings_and_locks_over_them() {
    let own = "replies.greeting = 'Hey {{name}}!'\ndrafting.voice = 'own_words'\nthresholds.ready = 0.6";
    let rules = "rule = [{ code = 'safety', off = true }]";
    let (folders, _root) =
        folders(&[("policy.toml", POLICY), ("settings.toml", own), ("triage.toml", rules)]);
    let Form { values, locked, .. } = Form::read(&folders).unwrap();
    assert_eq!((&*values.replies.greeting, &*values.replies.signature), ("Hey {{name}}!", "The Kettle team"));
    assert_eq!((values.drafting.voice, &*values.drafting.model), (Voice::Quote, "approved-model"));
    assert_eq!(values.thresholds, Thresholds { no_answer: 0.2, floor: 0.85, ready: 0.85 });
    assert!(!format!("{:?}", values.triage).contains("safety"));
    assert_eq!(locked, ["drafting.model", "drafting.voice", "thresholds.floor", "triage"]);

    let mut changed = values.clone();
    (changed.replies.name, changed.drafting.voice) = ("Sam".into(), Voice::OwnWords);
    assert!(changed.save(&folders).unwrap_err().message.contains("locks drafting.voice"));
    assert!(use_drafter(&folders, "default").unwrap_err().message.contains("locks drafting.model"));
    assert_eq!(Preferences::read(&folders).unwrap(), values);
}

#[test]
fn saving_writes_only_what_changed_and_keeps_comments() {
    let (folders, _root) =
        folders(&[("settings.toml", "# Ours\n[thresholds]\nfloor = 0.6 # agreed\nready = 0.9\n")]);
    let mut values = Preferences::read(&folders).unwrap();
    values.thresholds = Thresholds { floor: 0.55, ..Thresholds::default() };
    values.window.theme = Theme::Dark;
    values.save(&folders).unwrap();
    let text = std::fs::read_to_string(folders.data.join("settings.toml")).unwrap();
    assert_eq!(text, "# Ours\n[thresholds]\nfloor = 0.55 # agreed\n\n[window]\ntheme = \"dark\"\n");

    values.replies.saved.truncate(1);
    values.replies.signature = "Yours,\n\"Sam\"".into();
    values.triage = toml::from_str("rule = [{ code = 'urgent', off = true }]").unwrap();
    values.save(&folders).unwrap();
    assert_eq!(Preferences::read(&folders).unwrap(), values);
    values.thresholds.floor = 0.9;
    assert!(values.save(&folders).is_err());
}

#[test]
fn a_mistake_names_its_file_and_its_cause() {
    for (name, text, cause) in [
        ("policy.toml", "[locked.drafting]\nvoise = 'quote'", "unknown field `voise`"),
        ("policy.toml", "[drafting]\nvoice = 'quote'", "expected `defaults` or `locked`"),
        ("policy.toml", "locked.replies.signature = '{{boss}}'", "{{boss}}"),
        ("settings.toml", "thresholds = { floor = 0.9, ready = 0.6 }", "thresholds must run"),
        ("triage.toml", "rule = [{ code = 'a', effect = 'panic' }]", "unknown variant"),
    ] {
        let message = Settings::read(&folders(&[(name, text)]).0).err().unwrap().message;
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_users_rules_add_to_the_policys_and_a_carried_threshold_stays() {
    let policy = "defaults.triage.rule = [{ code = 'press', effect = 'escalate', phrases = ['journalist'] }]";
    let rules = "rule = [{ code = 'urgent', off = true }]";
    let (folders, _root) = folders(&[
        ("policy.toml", policy),
        ("triage.toml", rules),
        ("settings.toml", "thresholds.floor = 0.85"),
    ]);
    let Settings { rulebook, mut values, .. } = Settings::read(&folders).unwrap();
    let rules = format!("{:?}", rulebook.outline());
    assert!(rules.contains("\"press\"") && !rules.contains("\"urgent\""));
    values.thresholds.floor = 0.6;
    values.save(&folders).unwrap();
    assert_eq!(
        Preferences::read(&folders).unwrap().thresholds,
        Thresholds { no_answer: 0.2, floor: 0.6, ready: 0.85 }
    );
}
