//! Exporting and erasing a customer, retention, the audit log, passphrases and backups, from the command line.

use deskhand_desk::{Action, Message, Origin};
use deskhand_rules::decision::Priority;
use deskhand_store::{NewTicket, Store};
use deskhand_tests::{PASSPHRASE, Scratch, assert_fails, json_lines, run};

use super::{open, paste};

fn path(scratch: &Scratch, name: &str) -> String {
    scratch.root.path().join(name).display().to_string()
}

#[test]
fn a_customer_is_exported_and_erased_and_the_log_tells_of_it_without_their_data() {
    let scratch = Scratch::with_faq();
    {
        let desk = open(&scratch);
        let first =
            paste(&desk, "priya@mail.example", "Priya Nair", "I will sue you. Ring me on +44 20 7946 0958.")
                .id;
        desk.act(first, &Action::Note { text: "Rang her twice.".into() }).unwrap();
        assert_eq!(desk.reveal(first, 1).unwrap(), "+44 20 7946 0958");
        desk.approve(first, "Hi Priya, a colleague will call.").unwrap();
        paste(&desk, "b", "priya nair", "I wrote to help@kettle.example. How long is the warranty?");
        paste(&desk, "c", "Tom Baker", "Priya Nair gave me a kettle, as I told help@kettle.example.");
    }
    let found = |who: &str| {
        let rows = json_lines(&scratch.ok(&["customer", "find", who, "--json"], ""));
        rows.iter().map(|row| format!("{}{}", row["tickets"], row["is_theirs"])).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [found("Priya Nair"), found("020 7946 0958"), found("#3")],
        ["[2]true [1]true [3]false", "[1]true", "[3]true"]
    );

    let export = path(&scratch, "priya.json");
    scratch.ok(&["customer", "export", "Priya Nair", "--to", &export], "");
    let exported = std::fs::read_to_string(&export).unwrap();
    assert!(
        ["Rang her twice", "a colleague will call", "me on [PHONE_1]", "warranty?"]
            .iter()
            .all(|it| exported.contains(it))
    );
    assert!(!exported.contains("Tom"));
    for (args, refusal) in [
        (&["customer", "export", "b", "--to", &export][..], "already exists"),
        (&["customer", "erase", "Priya Nair"], "add --yes"),
        (&["customer", "erase", "help@kettle.example", "--yes"], "no conversation is clearly"),
        (&["customer", "erase", "Priya", "--yes"], "no conversation is clearly"),
    ] {
        assert_fails(&mut scratch.deskhand(args), "", refusal);
    }

    scratch.ok(&["customer", "erase", "Priya Nair", "--yes"], "");
    assert_eq!([found("Priya Nair"), found("020 7946 0958")], ["[3]false", ""]);
    assert_fails(&mut scratch.deskhand(&["trace", "1"]), "", "there is no ticket 1");
    scratch.ok(&["audit", "--export", &path(&scratch, "audit.csv")], "");
    let log = std::fs::read_to_string(path(&scratch, "audit.csv")).unwrap();
    assert_eq!(
        log.lines().map(|line| line.splitn(3, ',').last().unwrap()).collect::<Vec<_>>(),
        [
            "action,detail,tickets",
            "revealed,[PHONE_1],1",
            "overrode,the lane escalate,1",
            "approved,the reply,1",
            "exported,a customer's data,1 2",
            "erased,a customer's data,1 2",
            "exported,the audit log,",
        ]
    );
}

#[test]
fn retention_is_off_until_a_team_sets_it() {
    let scratch = Scratch::with_faq();
    let customer = &Message { message: "Hello".into(), ..Message::default() };
    let (origin, priority) = (Origin::Pasted, Priority::Normal);
    let old =
        NewTicket { customer, conversation: Some("old"), origin, priority, folds: false, outdated: None };
    Store::open(&scratch.folders.data, Some(PASSPHRASE)).unwrap().add_ticket(&old, 1).unwrap();
    open(&scratch).add_ticket(customer, Some("new"), origin).unwrap();
    assert!(scratch.ok(&["tickets"], "").contains("old"));
    scratch.write("data/policy.toml", "[locked]\nprivacy.retention_days = 1");
    let left = scratch.ok(&["tickets"], "");
    assert!(left.contains("new") && !left.contains("old"));
    assert!(scratch.ok(&["audit"], "").contains("erased what had been idle"));
}

#[test]
fn a_backup_opens_on_another_computer_and_a_recovery_key_outlives_the_passphrase() {
    let (scratch, other) = (Scratch::with_faq(), Scratch::empty());
    scratch.write("data/settings.toml", "[replies]\nname = 'Sam'");
    let (key, backup) = (scratch.ok(&["recovery-key"], ""), path(&scratch, "backup"));
    assert!(
        run(scratch.deskhand(&["passphrase"]).env("DESKHAND_NEW_PASSPHRASE", "forgotten"), "")
            .status
            .success()
    );
    assert_fails(&mut scratch.deskhand(&["kb", "list"]), "", "not the store's passphrase");
    let mut back_up = scratch.deskhand(&["backup", &backup]);
    assert!(
        run(back_up.env("DESKHAND_PASSPHRASE", key).env("DESKHAND_BACKUP_PASSPHRASE", "far"), "")
            .status
            .success()
    );

    assert_fails(&mut other.deskhand(&["restore", &backup]), "", "does not open with that passphrase");
    assert!(!other.folders.data.exists());
    let restore = || {
        let mut command = other.deskhand(&["restore", &backup]);
        command.env("DESKHAND_BACKUP_PASSPHRASE", "far");
        command
    };
    assert!(run(&mut restore(), "").status.success());
    assert_fails(&mut restore(), "", "add --replace");
    let reply = other.ok(&["draft"], "How long is the warranty?");
    assert!(reply.contains("2 years") && reply.contains("Sam"), "{reply}");
}
