use deskhand_rules::decision::{Lane, Priority};

use super::*;

mod privacy;

fn add(store: &Store, conversation: Option<&str>, message: &str, now: i64) -> i64 {
    let customer = &Message { message: message.into(), ..Message::default() };
    let new = NewTicket {
        customer,
        conversation,
        origin: Origin::Pasted,
        priority: Priority::Normal,
        folds: true,
        outdated: None,
    };
    store.add_ticket(&new, now).unwrap()
}

fn listed(store: &Store, queue: Queue, search: &str, now: i64) -> Vec<i64> {
    store.listing(queue, search, 10, now).unwrap().rows.iter().map(|row| row.ticket).collect()
}

fn store_with_a_ticket(folder: &Path) -> Store {
    let store = Store::open(folder, Some("first")).unwrap();
    add(&store, None, "a marker value", 0);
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
fn the_latest_passphrase_and_recovery_key_open_it_and_nothing_else_does() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_with_a_ticket(folder.path());
    let [old, new] = [(); 2].map(|()| propose_recovery_key());
    [&old, &new].into_iter().for_each(|key| store.set_recovery_key(key).unwrap());
    store.set_passphrase("second").unwrap();
    assert!(matches!(store.set_passphrase(""), Err(Error::EmptyPassphrase)));
    drop(store);
    for secret in ["first", &old] {
        assert!(matches!(message(folder.path(), secret), Err(Error::WrongPassphrase)));
    }
    assert!(matches!(Store::open(folder.path(), None), Err(Error::NeedsPassphrase)));
    for secret in ["second", &new, &new.to_lowercase()] {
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
    assert_eq!((drafted.reply.as_deref(), drafted.approved_at), (Some("Edited"), Some(6)));
    assert_eq!((drafted.decision.unwrap().reply.as_str(), waiting.decision), ("Hi Priya,", None));
    assert_eq!(store.turns(&drafted.conversation).unwrap().len(), 1);
    assert_eq!(store.traces(1).unwrap()[0].trace.steps[0].verdict, "3 of 3 words");
    let stored: String =
        store.connection().query_row("SELECT group_concat(trace) FROM traces", [], |row| row.get(0)).unwrap();
    assert!(!stored.contains("Priya") && store.traces(2).unwrap().is_empty());
}

#[test]
fn tickets_of_format_2_are_queued_counted_and_found() {
    let mut connection = connect(Path::new(":memory:")).unwrap();
    Migrations::from_slice(&MIGRATIONS[..2]).to_latest(&mut connection).unwrap();
    let decision = r#"{"lane":"hold","priority":"low","confidence":null,"reasons":[],"reply":"Hi","sentences":[],
        "citations":[],"restatement":null,"clarification":null,"handoff":null,"candidates":[],"steps":[],"timings_ms":{}}"#;
    let insert = r#"INSERT INTO tickets VALUES
        (1, 5, 'Zoë', 'kettle', 0, ?1, 'Unsent', NULL, 'a', '{"before":{},"after":{"on_hold":true},"steers":0}', '["hold"]'),
        (2, 6, NULL, 'lid', 0, ?1, NULL, NULL, 'a', NULL, '[]'),
        (3, 7, NULL, 'cable', 0, ?1, 'Hi', 9, 'b', NULL, '[]'),
        (4, 8, NULL, 'plug', 0, NULL, NULL, NULL, 'c', NULL, '[]'),
        (5, 9, NULL, 'base', 0, ?1, NULL, NULL, 'd', NULL, '["escalate"]')"#;
    connection.execute(insert, [decision]).unwrap();

    let store = Store::prepare(connection, None).unwrap();
    let queues = [Queue::Open, Queue::Lane(Lane::Hold), Queue::Done];
    assert_eq!(queues.map(|queue| listed(&store, queue, "", 10)), [vec![5, 4, 2], vec![2], vec![3]]);
    assert_eq!(
        (listed(&store, Queue::Done, "zoe ket", 10), store.undrafted(100, 9).unwrap()),
        (vec![2], vec![4])
    );
    let first = store.turn(1).unwrap();
    assert!(first.memory.unwrap().after.on_hold && first.ticket.reply.unwrap() == "Unsent");
    assert_eq!(store.fates(7).unwrap()[0].outcome, Some(Outcome::Unchanged));
}

#[test]
fn a_store_of_format_4_keeps_its_entries_and_gains_their_uses_and_its_gaps() {
    let mut connection = connect(Path::new(":memory:")).unwrap();
    Migrations::from_slice(&MIGRATIONS[..4]).to_latest(&mut connection).unwrap();
    let rows = r#"INSERT INTO entries VALUES (7, 'a', 'A?', 'One.', '["x"]', NULL, '[]', 0, '1 e');
        INSERT INTO tickets (received_at, message, spoken, decision, approved_at, outcome)
        VALUES (1, 'a', 0, '{"citations": ["a"]}', 2, '"edited"'), (1, 'b', 0, '{"citations": ["a"]}', NULL, NULL);
        INSERT INTO traces VALUES (1, 2, 1, '{"message": "Is it blue?", "reasons": [{"code": "no_answer"}]}')"#;
    connection.execute_batch(rows).unwrap();

    let store = Store::prepare(connection, None).unwrap();
    let [version] = &store.versions("a").unwrap()[..] else { panic!("it has one version") };
    assert_eq!((version.version, &version.entry.examples[..]), (7, &["x".to_owned()][..]));
    assert_eq!(store.shelved("a").unwrap().unwrap().uses, 1);
    assert_eq!(store.gaps("1 e", 9).unwrap().iter().map(|gap| gap.ticket).collect::<Vec<_>>(), [2]);
    assert!(!store.is_stale(1).unwrap() && !store.is_stale(2).unwrap());
}

#[test]
fn a_queue_goes_by_priority_then_waiting_time_and_a_new_message_keeps_the_place_and_the_edit() {
    let store = Store::in_memory().unwrap();
    let [thanks, old, new, urgent] =
        [("a", 1), ("b", 2), ("c", 3), ("d", 4)].map(|(key, at)| add(&store, Some(key), key, at));
    store.file(thanks, Some(Lane::Ready), Priority::Low).unwrap();
    store.file(urgent, Some(Lane::Escalate), Priority::High).unwrap();
    assert_eq!(listed(&store, Queue::Open, "", 5), [urgent, old, new, thanks]);

    store.save_edit(old, "Half a reply").unwrap();
    store.snooze(old, 50).unwrap();
    store.snooze(new, 50).unwrap();
    store.close(thanks, 6).unwrap();
    let again = add(&store, Some("b"), "more", 7);
    assert!(
        store.ticket(old).unwrap().folded && store.ticket(again).unwrap().reply.unwrap() == "Half a reply"
    );
    assert_eq!(
        [49, 50].map(|now| listed(&store, Queue::Open, "", now)),
        [vec![urgent, again], vec![urgent, again, new]]
    );
    let counts = store.listing(Queue::Open, "", 1, 8).unwrap().counts;
    assert_eq!(
        Vec::from_iter(counts),
        [(Queue::Open, 2), (Queue::Snoozed, 1), (Queue::Done, 1), (Queue::Lane(Lane::Escalate), 1)]
    );
    store.reopen(thanks, 9).unwrap();
    assert_eq!(listed(&store, Queue::Lane(Lane::Ready), "", 9), [thanks]);
}

#[test]
fn a_search_is_only_ever_words() {
    let store = Store::in_memory().unwrap();
    let id = add(&store, None, "Order TN-48213 is NOT here", 0);
    for (search, found) in
        [("tn-482", true), ("#1", true), ("NOT \"here", true), ("lid OR order", false), ("* ( ^ :", false)]
    {
        assert_eq!(listed(&store, Queue::Open, search, 0) == [id], found, "{search}");
    }
}
