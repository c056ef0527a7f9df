use super::*;

fn store_with_a_ticket(folder: &Path) -> Store {
    let store = Store::open(folder, Some("first")).unwrap();
    store.add_ticket(&Message { message: "a marker value".into(), ..Message::default() }, None, 0).unwrap();
    store
}

fn message(folder: &Path, secret: &str) -> Result<String> {
    Ok(Store::open(folder, Some(secret))?.ticket(1)?.customer.message)
}

#[test]
fn files_are_encrypted_and_private() {
    let folder = tempfile::tempdir().unwrap();
    let _open = store_with_a_ticket(folder.path());
    for file in std::fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap()) {
        let text = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).into_owned();
        assert!(!text.contains("marker") && !text.contains("SQLite format"), "{file:?}");
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0, "{file:?}");
    }
}

#[test]
fn the_passphrase_and_the_latest_recovery_key_open_it_and_nothing_else_does() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_with_a_ticket(folder.path());
    let [old, new] = [(); 2].map(|()| store.new_recovery_key().unwrap().unwrap());
    drop(store);
    assert!(matches!(message(folder.path(), &old), Err(Error::WrongPassphrase)));
    assert!(matches!(Store::open(folder.path(), None), Err(Error::NeedsPassphrase)));
    for secret in ["first", &new, &new.to_lowercase()] {
        assert_eq!(message(folder.path(), secret).unwrap(), "a marker value");
    }
}

#[test]
fn a_lost_or_foreign_key_file_never_costs_the_database() {
    let (folder, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    drop((store_with_a_ticket(folder.path()), store_with_a_ticket(other.path())));
    let before = std::fs::read(folder.path().join(DATABASE)).unwrap();
    std::fs::remove_file(folder.path().join(KEYS)).unwrap();
    assert!(matches!(message(folder.path(), "first"), Err(Error::KeysLost(_))));
    std::fs::copy(other.path().join(KEYS), folder.path().join(KEYS)).unwrap();
    assert!(matches!(message(folder.path(), "first"), Err(Error::Damaged(_))));
    assert_eq!(std::fs::read(folder.path().join(DATABASE)).unwrap(), before);
}

#[test]
fn a_store_from_a_newer_version_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    store_with_a_ticket(folder.path()).connection().pragma_update(None, "user_version", 99).unwrap();
    assert!(matches!(message(folder.path(), "first"), Err(Error::TooNew)));
}

#[test]
fn tickets_of_format_1_open_whole_each_in_its_own_conversation_and_with_a_trace() {
    let decision = r#"{"lane":"ready","priority":"normal","confidence":0.9,"reasons":[{"code":"answered","detail":"Yes."}],
        "reply":"Hi Priya,","sentences":[{"text":"Hi Priya,","kind":"courtesy"}],"citations":["a"],"restatement":null,
        "clarification":null,"handoff":null,"candidates":[{"entry":"a","score":0.9,"title":"A","internal":false}],
        "steps":[{"step":"read","verdict":"3 of 3 words"}],"timings_ms":{"read":1,"total":2}}"#;
    let mut connection = connect(Path::new(":memory:")).unwrap();
    Migrations::from_slice(&MIGRATIONS[..1]).to_latest(&mut connection).unwrap();
    let insert = "INSERT INTO tickets VALUES (1, 5, 'Priya', 'one', 0, ?, 'Edited', 6), (2, 7, NULL, 'two', 1, NULL, NULL, NULL)";
    connection.execute(insert, [decision]).unwrap();

    let store = Store::prepare(connection, None).unwrap();
    let [drafted, waiting] = [1, 2].map(|id| store.ticket(id).unwrap());
    assert_eq!((drafted.reply.as_deref(), drafted.approved), (Some("Edited"), true));
    assert_eq!((drafted.decision.unwrap().reply.as_str(), waiting.decision), ("Hi Priya,", None));
    assert_eq!(store.turns(&drafted.conversation).unwrap().len(), 1);
    assert_eq!(store.traces(1).unwrap()[0].trace.steps[0].verdict, "3 of 3 words");
    let stored: String =
        store.connection().query_row("SELECT group_concat(trace) FROM traces", [], |row| row.get(0)).unwrap();
    assert!(!stored.contains("Priya") && store.traces(2).unwrap().is_empty());
}
