//! Chips, and the privacy screen.

use deskhand_tests::{Scratch, Window, run};
use serde_json::json;

use super::{Accessible, RETURNS};

#[test]
fn chips_are_revealed_unmasked_and_added_and_the_customer_is_then_exported_and_erased() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    let traced = || scratch.ok(&["trace"], "");
    let message = format!("Tom Baker of the bakehouse paid with 4111 1111 1111 1111. {RETURNS}");
    window
        .submits("Ctrl+n", &message)
        .sees("#reply", "30 days")
        .sees(".chip", "Person 1")
        .sees(".chip", "Card 1");
    window.sees("#tickets", "••• of the bakehouse paid with •••");
    assert!(!window.run("return document.body.textContent", json!([])).to_string().contains("4111"));

    window.enters("u", ".chip button").press("Tab Enter").sees(".chip", "4111 1111").lacks(".unmask");
    window.press("Shift+Tab Enter").sees(".chip", "Tom Baker").is_accessible();
    window.press("Tab Enter").lacks("[data-kind=person]").sees("#thread", "Tom Baker");
    window.enters("Shift+m", "#mask").types("bakery\n").sees("p[role=alert]", "No message").is_accessible();
    window.press("Ctrl+a").types("bakehouse\n").sees(".chip", "Private 1");
    deskhand_tests::eventually(|| {
        traced().contains("Tom Baker of the [PRIVATE_1]").then_some(()).ok_or_else(traced)
    });

    window
        .has("#reply .quoted")
        .enters("r", "#reply")
        .types(" It was 4111 1111 1111 1111.")
        .has("#flags .blocked");
    window.press("Ctrl+a Ctrl+c").sees("#notice", "Not copied");
    assert_eq!(window.clipboard("UTF8_STRING", ""), message);

    window.press("Esc p").sees("#audit", "revealed [CARD_1]").sees("#audit", "unmasked [PERSON_1]");
    let export = scratch.root.path().join("tom.json");
    window
        .tabs_to("#who")
        .types("#1\n")
        .tabs_to("#export")
        .enters("Enter", "#customer [name=path]")
        .is_accessible();
    window.types(&format!("{}\n", export.display())).sees("#audit", "exported a customer");
    assert!(std::fs::read_to_string(export).unwrap().contains(&message));
    window.tabs_to("#erase").press("Enter").tabs_to("#erase-for-good").is_accessible().press("Enter");
    window.sees("#customer", "Nothing is held").sees("#audit", "erased").press("g").sees("main", "All clear");
}

#[test]
fn the_passphrase_is_changed_and_a_backup_is_restored_over_the_open_store() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    let backup = scratch.root.path().join("backup").display().to_string();
    window.submits("Ctrl+n", RETURNS).stands("ready");
    window
        .runs_command("Change the passphrase")
        .has("#passphrase:focus")
        .types("new")
        .press("Tab")
        .is_accessible();
    window.types("new\n").sees("#notice", "changed");
    assert!(run(scratch.deskhand(&["tickets"]).env("DESKHAND_PASSPHRASE", "new"), "").status.success());

    window
        .runs_command("Back up")
        .has("[name=path]:focus")
        .types(&backup)
        .tabs_to("#passphrase")
        .is_accessible();
    window
        .types("far")
        .press("Tab")
        .types("far\n")
        .sees("#notice", "Saved")
        .reads()
        .press("x")
        .sees("main", "All clear");
    window.runs_command("Restore a backup").has("[name=path]:focus").types(&backup).tabs_to("#passphrase");
    window.types("near\n").sees("p[role=alert]", "nothing was changed").is_accessible();
    window
        .press("Ctrl+a")
        .types("far\n")
        .has("#recovery-key")
        .sees("#notice", "replaced-")
        .press("Esc")
        .stands("ready");
}
