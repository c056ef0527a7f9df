//! A store with the sample FAQ and a history, made of real decisions on the sample tickets.

use std::time::{SystemTime, UNIX_EPOCH};

use deskhand_desk::{Conversation, Decision, Desk, Folders, Message, Origin, Style, Trace, sample};
use deskhand_rules::check::{Approved, Sources};
use deskhand_rules::decision::Priority;
use deskhand_store::{Memory, NewTicket, Outcome, Store};
use deskhand_tests::{PASSPHRASE, Scratch, repository};

pub struct Seeder {
    pub scratch: Scratch,
    store: Store,
    pub samples: Vec<(Message, Decision)>,
}

impl Seeder {
    pub fn new() -> Self {
        let scratch = Scratch::with_models(Folders::from_environment().unwrap().models);
        scratch.write("data/settings.toml", "[replies]\nname = 'Sam'");
        scratch.ok(&["kb", "import", repository().join("kb/faq").to_str().unwrap()], "");
        let desk = Desk::open(&scratch.folders, Some(PASSPHRASE)).unwrap();
        let decide = |customer: Message| {
            let decision =
                desk.decide(&customer, &mut Conversation::default(), &Style::default(), &mut |_| {});
            (customer, decision.unwrap())
        };
        let samples = sample::tickets().into_iter().map(|ticket| decide(ticket.customer)).collect();
        Self { store: Store::open(&scratch.folders.data, Some(PASSPHRASE)).unwrap(), scratch, samples }
    }

    fn sample(&self, n: usize) -> &(Message, Decision) {
        &self.samples[n % self.samples.len()]
    }

    /// Stores a message as it came `ago` seconds ago, and returns its id and that time.
    pub fn waiting(&self, customer: &Message, conversation: Option<&str>, ago: i64) -> (i64, i64) {
        let at = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() as i64 - ago;
        let (origin, priority) = (Origin::Pasted, Priority::Normal);
        let new = NewTicket { customer, conversation, origin, priority, folds: false, outdated: None };
        (self.store.add_ticket(&new, at).unwrap(), at)
    }

    pub fn drafted(&self, n: usize, conversation: Option<&str>, ago: i64) -> (i64, i64) {
        let (customer, decision) = self.sample(n);
        let (id, at) = self.waiting(customer, conversation, ago);
        let memory = Memory {
            before: Conversation::default(),
            after: Conversation::default(),
            steers: 0,
            style: Style::default(),
        };
        self.store
            .save_decision(
                id,
                decision,
                &memory,
                &Trace::new(None, decision.clone()),
                None,
                self.store.moment(at).unwrap(),
            )
            .unwrap();
        self.store.file(id, Some(decision.lane), decision.priority).unwrap();
        (id, at)
    }

    pub fn answered(&self, n: usize, ago: i64, outcome: Outcome, wait: i64) {
        let (id, at) = self.drafted(n, None, ago);
        let reply = Approved::new(&self.sample(n).1.reply, &Sources::default()).unwrap();
        let cited = Vec::from_iter(self.sample(n).1.citations.iter().map(String::as_str));
        self.store.approve(id, &reply, Some(outcome), &cited, self.store.moment(at + wait).unwrap()).unwrap();
    }
}
