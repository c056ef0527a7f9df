use deskhand_rules::redact::Roster;

use super::*;

fn has(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

/// The file is not encrypted here, so that every byte of it can be read.
#[test]
fn nothing_of_an_erased_customer_is_left_in_any_page_or_in_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let connection = connect(&folder.path().join(DATABASE)).unwrap();
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF").unwrap();
    let store = Store::prepare(connection, None).unwrap();
    for n in 0..300 {
        let (key, word) = if n % 7 == 0 { ("zq-key".to_owned(), "zqxjk") } else { (n.to_string(), "kettle") };
        let id = add(&store, Some(&key), &format!("{word}{n} ").repeat(n * 3 + 1), 0);
        store.add_note(id, word, 0).unwrap();
        store.save_edit(id, &word.repeat(n)).unwrap();
        store.update("INSERT INTO traces (ticket, decided_at, trace) VALUES (?, 0, ?)", (id, word)).unwrap();
        store
            .update("INSERT INTO questions (ticket, question, entry) VALUES (?, ?, 'a')", (id, word))
            .unwrap();
        let result = serde_json::json!({"results": [{"id": Lesson::case_id(1), "message": "zqxjk"}]});
        store.update("REPLACE INTO report VALUES (1, 0, ?)", [result.to_string()]).unwrap();
        let mut roster = Roster::default();
        roster.add_customer(Some(&format!("{word} Smith")));
        store.add_rosters(&[(key, roster)]).unwrap();
    }
    let bytes = || {
        let files = std::fs::read_dir(folder.path()).unwrap();
        files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect::<Vec<u8>>()
    };
    assert!(has(&bytes(), "zqxjk"));
    assert_eq!(store.erase(&["zq-key".to_owned()], Deed::Erased, 9).unwrap().len(), 43);
    assert!(!has(&bytes(), "zq") && has(&bytes(), "kettle299"));
    assert_eq!(
        (listed(&store, Queue::Open, "kettle299", 0), store.audit_log(9).unwrap().len()),
        (vec![300], 1)
    );
}

#[test]
fn only_a_conversation_with_no_sign_of_life_is_idle() {
    let store = Store::in_memory().unwrap();
    let [_, _, noted, reopened, snoozed] =
        ["idle", "again", "noted", "reopened", "snoozed"].map(|key| add(&store, Some(key), key, 1));
    add(&store, Some("again"), "more", 10);
    store.add_note(noted, "Rang them.", 10).unwrap();
    store.close(reopened, 1).and_then(|()| store.reopen(reopened, 1)).unwrap();
    store.snooze(snoozed, 10).unwrap();
    assert_eq!(
        (store.idle_since(10).unwrap(), store.idle_since(11).unwrap().len()),
        (vec!["idle".to_owned()], 4)
    );
}

#[test]
fn a_backup_restores_whole_and_a_wrong_key_or_a_damaged_one_changes_nothing() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (store, file) = (store_with_a_ticket(folder.path()), elsewhere.path().join("it's a backup"));
    let enclosed = ["settings.toml", "../other"].map(|name| (name.to_owned(), "a marker too".to_owned()));
    store.back_up(&file, "other's", &enclosed).unwrap();
    assert!(matches!(store.back_up(&file, "x", &[]), Err(Error::Exists(_))));
    add(&store, None, "later", 0);

    let mut bytes = std::fs::read(&file).unwrap();
    assert!(!has(&bytes, "marker"));
    let read = |file: &Path, passphrase| {
        Restored::read(folder.path(), file, passphrase, Some("new"), &["settings.toml"])
    };
    assert!(matches!(read(&file, "first"), Err(Error::NotABackup(_))));
    let (damaged, last) = (elsewhere.path().join("damaged"), bytes.len() - 200);
    bytes[last] ^= 1;
    for broken in [&bytes[..], &bytes[..bytes.len() - 4096], b""] {
        std::fs::write(&damaged, broken).unwrap();
        assert!(matches!(read(&damaged, "other's"), Err(Error::NotABackup(_) | Error::BackupDamaged(_))));
    }
    let restored = read(&file, "other's").unwrap();
    assert!(matches!(restored.install(0), Err(Error::InUse)));

    drop(store);
    let aside = restored.install(0).unwrap().unwrap();
    assert_eq!(Store::open(&aside, Some("first")).unwrap().recent_tickets(9).unwrap().len(), 2);
    assert_eq!(std::fs::read_to_string(folder.path().join("settings.toml")).unwrap(), "a marker too");
    let store = Store::open(folder.path(), Some("new")).unwrap();
    assert_eq!((add(&store, None, "a marker", 0), listed(&store, Queue::Open, "marker", 0)), (2, vec![2, 1]));
    assert!(!folder.path().join("other").exists());
}

#[test]
fn tickets_of_format_3_open_whole_and_wait_for_their_rosters() {
    let mut connection = connect(Path::new(":memory:")).unwrap();
    Migrations::from_slice(&MIGRATIONS[..3]).to_latest(&mut connection).unwrap();
    let insert = r#"INSERT INTO tickets (received_at, name, message, spoken, conversation) VALUES (5, 'Zoë Hart', 'lid', 0, 'a');
        INSERT INTO queue (ticket, conversation, priority, waiting_since) VALUES (1, 'a', '"normal"', 5);
        INSERT INTO notes VALUES (1, 1, 6, 'Rang her.')"#;
    connection.execute_batch(insert).unwrap();

    let store = Store::prepare(connection, None).unwrap();
    assert_eq!(store.notes("a").unwrap()[0].text, "Rang her.");
    let waiting = store.without_roster().unwrap();
    assert_eq!(waiting["a"], [store.ticket(1).unwrap().customer]);
    let mut roster = Roster::default();
    roster.add_customer(waiting["a"][0].name.as_deref());
    store.add_rosters(&[("a".to_owned(), roster)]).unwrap();
    assert!(store.without_roster().unwrap().is_empty() && store.held_on("HART, ZOË").unwrap()[0].is_theirs);
}
