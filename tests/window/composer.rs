//! Writing a reply: marks, saved replies, other sources, and edits that outlive a crash.

use deskhand_desk::Desk;
use deskhand_tests::{PASSPHRASE, Scratch, Window, eventually};
use serde_json::json;

use super::{Accessible, RETURNS, WARRANTY};

#[test]
fn an_edit_outlives_a_crash_and_a_new_message() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    window.submits("Ctrl+n", RETURNS).stands("ready").has("#reply .quoted");
    let half = window.enters("r", "#reply").types(" Your parcel lef").sees("#reply", "parcel lef").reply();
    let desk = Desk::open(&scratch.folders, Some(PASSPHRASE)).unwrap();
    let stored = || desk.recent_tickets(1).unwrap().remove(0).reply.unwrap_or_default();
    eventually(|| (stored() == half).then_some(()).ok_or_else(stored));
    drop((desk, window));

    let window = Window::start(&scratch, &[]);
    window.has("#passphrase:focus").types("wrong\n").sees("p[role=alert]", "did not open").is_accessible();
    window.types(&format!("{PASSPHRASE}\n")).sees("#reply .own", "Your parcel lef");
    assert_eq!(window.reply(), half);
    let whole = window.enters("r", "#reply").types("t today.").sees("#reply", "parcel left today.").reply();

    window.press("Esc").submits("m", WARRANTY).has("#kept").stands("ready");
    assert_eq!(window.reply(), whole);
    // The first message was never answered, so the new draft answers both.
    window.press("d").sees("#reply", "2 years").sees("#reply", "30 days");
    window.enters("r", "#reply").press("Ctrl+z").sees("#reply", "parcel left today.");
    window.press("Ctrl+Enter").clipboard("UTF8_STRING", "gift cards. Your parcel left today.");
}

#[test]
fn sentences_are_marked_as_they_are_typed_and_only_a_leak_cannot_go_out() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    window.submits("Ctrl+n", RETURNS).stands("ready").sees("#reply .courtesy", "Best regards");
    window.point_at("#reply .quoted + .quoted").sees("aside mark.pointed", "We do not refund gift cards.");
    window.enters("r", "#reply").types(" We don't refund gift cards.").has("#reply .reworded");
    window
        .types(" You have 60 days to return a kettle.")
        .sees("#flags .contradicts", "within 30 days of delivery");
    window.has("aside mark.denied").has("[data-command=approve]:enabled");
    window
        .types(" Card 4111 1111 1111 1111")
        .sees("#flags .blocked", "card number")
        .has("[data-command=approve]:disabled");
    window.press("Ctrl+Enter").press(&["Backspace"; 24].join(" ")).lacks("#flags .blocked");

    window
        .types("/pass")
        .sees(".cm-tooltip", "passed on")
        .is_accessible()
        .press("Enter")
        .sees("#flags .blocked", "placeholder");
    window
        .is_accessible()
        .types("billing")
        .press("Tab")
        .types("Friday")
        .sees("#reply .own", "billing, who will be in touch by Friday.");
    let copied = window.press("Ctrl+Enter").clipboard("UTF8_STRING", "by Friday.");
    assert!(copied.contains("60 days") && !copied.contains("4111"), "{copied}");
}

#[test]
fn another_source_a_passage_and_another_voice_are_a_key_away() {
    let scratch = Scratch::with_faq();
    let window = Window::unlocked(&scratch);
    window.submits("Ctrl+n", WARRANTY).stands("ready").sees("aside", "return policy");
    let key = "return [...document.querySelectorAll('aside button')].find((it) => it.textContent.includes('return policy')).querySelector('kbd').textContent";
    window.press(window.run(key, json!([])).as_str().unwrap()).sees("#standing", "You chose this source");
    assert!(
        window.sees("aside .open mark", "30 days").reply().contains("30 days")
            && !window.reply().contains("2 years")
    );

    window
        .press("v")
        .sees("[data-command=voice]", "Quote word for word")
        .sees("#standing", "You chose this source");
    window
        .press("w")
        .sees("#pipeline", "reworded")
        .sees("dialog select", "Draft 3 of 3")
        .is_accessible()
        .press("Esc")
        .lacks("dialog");
    window
        .enters("f", "dialog input")
        .types("descale")
        .sees("dialog [aria-selected=true]", "Enter inserts this")
        .is_accessible();
    window
        .press("Enter")
        .sees("#reply .quoted", "Boil it")
        .press("Ctrl+Enter")
        .clipboard("text/html", "<li>Boil it");
}

#[test]
fn text_is_never_markup_and_the_page_can_reach_nothing_but_the_desk() {
    let scratch = Scratch::with_faq();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = format!("http://{}/a.png", listener.local_addr().unwrap());
    let markup = format!("<img src={address}><b>x</b>");
    let entry = json!({"question": format!("Which lid fits? {markup}"), "answer": format!("The blue lid fits `{markup}`. ![lid]({address})")});
    scratch.ok(&["kb", "import", &scratch.write("more.jsonl", entry.to_string())], "");
    let window = Window::unlocked(&scratch);
    window
        .submits("Ctrl+n", &format!("Which lid fits? {markup}"))
        .sees("#thread", &markup.replace("127.0.0.1", "IP 1"))
        .sees("aside .open", "blue lid");
    window.has("[data-command=why]").press("w").has("#pipeline").lacks("img[src], b");

    let script = "const [address] = arguments, image = new Image(), inline = document.createElement('script');
        inline.textContent = 'window.ran = true';
        document.body.append(inline);
        const refused = (it) => it.then(() => false, () => true);
        const loaded = new Promise((yes, no) => Object.assign(image, { onload: yes, onerror: no, src: address }));
        const picked = window.__TAURI_INTERNALS__.invoke('plugin:dialog|open', { options: {} });
        return Promise.all([loaded, fetch(address), picked].map(refused)).then((all) => [...all, !window.ran])";
    assert_eq!(window.run(script, json!([address])), json!([true, true, true, true]));
    window.run("setTimeout(() => (location.href = arguments[0]))", json!([address]));
    window.press("Esc").lacks("dialog").sees("#thread", "Which lid");
    assert!(listener.accept().is_err());
}
