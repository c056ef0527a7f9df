//! The real window, over the real models and store.

use crate::support::{PASSPHRASE, Scratch};
use crate::webdriver::Window;

const ENTER: char = '\u{e007}';

#[test]
fn a_message_is_drafted_edited_approved_copied_and_kept() {
    let scratch = Scratch::with_faq();
    let window = Window::open(&scratch);
    window.type_into("#passphrase", &format!("wrong{ENTER}"));
    window.wait_for("[role=alert]", "did not open");
    window.type_into("#passphrase", &format!("{PASSPHRASE}{ENTER}"));

    window.type_into("#message", "What is your <b>return policy</b>?");
    window.type_into("#name", "Priya Nair");
    window.click("#draft");
    window.wait_for("#verdict", "Ready");
    window.wait_for(".message", "<b>return policy</b>");
    window.wait_for("aside mark", "within 30 days");
    assert!(window.wait_for("#reply", "We do not refund gift cards.").starts_with("Hi Priya,"));

    window.type_into("#reply", &format!("{ENTER}Your card is 4111 1111 1111 1111"));
    window.wait_for("#flags .blocks", "card number");
    window.wait_for("#approve:disabled", "Approve");
    window.click("#restore");
    window.type_into("#reply", &format!("{ENTER}The parcel left today."));
    window.wait_for("#flags li:not(.blocks)", "could not be matched");
    window.click("#approve:enabled");
    window.wait_for("#copied", "Copied");
    let reply = window.wait_for("#reply", "The parcel left today.");
    assert_eq!(window.clipboard(), format!("{reply}\n\nRead more: https://kettle.example/returns"));
    drop(window);

    let window = Window::open(&scratch);
    window.type_into("#passphrase", &format!("{PASSPHRASE}{ENTER}"));
    window.wait_for(".ticket", "Approved");
    window.click(".ticket");
    assert_eq!(window.wait_for("#reply", "Priya"), reply);
}

#[test]
fn with_no_store_the_window_opens_on_the_sample_faq_and_keeps_nothing() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch);
    window.click(".sample");
    window.wait_for("#verdict", "Ready");
    window.wait_for("aside article.open", "descale");
    assert!(!scratch.folders.data.exists());
}

#[test]
fn an_escalated_conversation_goes_on_and_is_handed_back() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch);
    window.type_into("#message", "Get me a manager.");
    window.click("#draft");
    window.wait_for("#verdict", "asks for a person");
    window.click("#next-message");
    window.type_into("#message", "How do I descale my machine?");
    window.click("#draft");
    window.wait_for("#verdict", "with a person");
    window.click("#hand-back");
    window.wait_for("#verdict", "Ready");
}
