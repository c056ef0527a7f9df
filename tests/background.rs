//! Background drafting: which ticket goes first, and what cancels a draft.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, ensure};
use deskhand_desk::{Desk, Message, News, Origin, SafeText, Workspace};
use deskhand_inference::{Drafter, OnText};
use deskhand_rules::draft::{Brief, Proposal};
use deskhand_rules::text::FaqText;
use deskhand_tests::{PASSPHRASE, Scratch, eventually};

/// Tells what it is asked, and then writes until it is let go or no longer wanted.
struct Gated {
    asked: Sender<String>,
    gate: Mutex<Receiver<()>>,
}

impl Drafter for Gated {
    fn name(&self) -> String {
        "gated".into()
    }

    fn draft(&self, brief: &Brief, on_topic: OnText) -> Result<Proposal> {
        self.asked.send(brief.question.as_str().to_owned())?;
        while self.gate.lock().unwrap().recv_timeout(Duration::from_millis(5)).is_err() {
            ensure!(on_topic("the"), "cancelled");
        }
        Ok(Proposal { topic: "this".into(), quotes: brief.quotes.clone() })
    }

    fn reword(&self, sentence: &FaqText, _: OnText) -> Result<String> {
        Ok(sentence.as_str().into())
    }
}

#[test]
fn the_open_ticket_goes_first_and_a_new_message_cancels_its_draft_but_not_its_edit() {
    let scratch = Scratch::with_faq();
    let ((asked, questions), (finish, gate)) = (mpsc::channel(), mpsc::channel());
    let desk = Desk::open(&scratch.folders, Some(PASSPHRASE))
        .unwrap()
        .with_drafter(Gated { asked, gate: gate.into() });
    let said = |message: &str| Message { message: message.into(), ..Message::default() };
    for (key, message) in [
        ("old", "What is your return policy?"),
        ("open", "How long is the warranty?"),
        ("risk", "I will sue you over the lid."),
    ] {
        desk.add_ticket(&said(message), Some(key), Origin::Pasted).unwrap();
    }
    let news = Arc::new(Mutex::new(Vec::new()));
    let heard = news.clone();
    let workspace = Workspace::new(scratch.folders.clone(), move |it| heard.lock().unwrap().push(it));
    workspace.work_on(desk);
    let next_is = |words: &str| {
        let question: String = questions.recv_timeout(Duration::from_secs(120)).unwrap();
        assert!(question.contains(words), "{question}");
    };

    next_is("sue");
    let first = workspace.view("open").unwrap().opened.ticket.id;
    next_is("warranty");
    let live = workspace.view("open").unwrap().live.unwrap();
    assert!(live.candidates[0].entry == "warranty" && live.reply.contains("2 years"));
    assert!(
        news.lock()
            .unwrap()
            .iter()
            .any(|it| matches!(it, News::Drafting { live } if live.reply.contains("2 years")))
    );

    let desk = workspace.desk().unwrap();
    desk.save_edit(first, "My own words").unwrap();
    workspace.add(&said("And how do I descale it?"), Some("open"), Origin::Pasted).unwrap();
    next_is("sue");
    workspace.view("open").unwrap();
    next_is("descale");
    for next in ["sue", "return"] {
        finish.send(()).unwrap();
        next_is(next);
    }
    let ticket = eventually(|| {
        Some(desk.opened("open").unwrap().ticket).filter(|it| it.decision.is_some()).ok_or_else(String::new)
    });
    assert!(ticket.reply_is_older);
    assert_eq!(
        (ticket.reply.unwrap(), ticket.decision.unwrap().citations),
        ("My own words".into(), vec!["warranty".into(), "descale".to_owned()])
    );
    assert!(desk.traces(first).unwrap().is_empty());
    assert!(workspace.approve(first, "My own words").unwrap_err().message.contains("written again"));
    workspace.shut_down();
}
