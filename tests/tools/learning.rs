//! Replays a labelled set from its titles alone, with and without feeding the corrections back.

use std::path::Path;

use deskhand_desk::{Case, Cases, Desk, Faq, Folders, Message, Origin};

const QUESTIONS: usize = 600;
const SCORED: usize = 200;

pub fn replay(set: &Path, seed: u64) {
    let mut cases = Cases::read(&[set.join("queries.jsonl")]).unwrap().cases;
    cases.retain(|case| !case.relevant.is_empty());
    fastrand::Rng::with_seed(seed).shuffle(&mut cases);
    let mut faq = Faq::read(&[set.join("kb.jsonl")]).unwrap();
    faq.entries.iter_mut().for_each(|entry| entry.examples.clear());
    let desk = Desk::as_shipped(&Folders::from_environment().unwrap()).unwrap();
    desk.import(faq, &mut |_, _| {}).unwrap();

    let is_right = |case: &Case| {
        desk.search(&case.message)
            .unwrap()
            .first()
            .is_some_and(|it| case.relevant.contains(&it.candidate.entry))
    };
    let share =
        |results: &[bool]| 100.0 * results.iter().filter(|it| **it).count() as f32 / results.len() as f32;
    let without: Vec<bool> = cases[QUESTIONS - SCORED..QUESTIONS].iter().map(is_right).collect();
    let mut with = Vec::new();
    for case in &cases[..QUESTIONS] {
        with.push(is_right(case));
        if with.last() == Some(&false) {
            let customer = Message { message: case.message.clone(), ..Message::default() };
            let ticket = desk.add_ticket(&customer, None, Origin::Pasted).unwrap();
            // A message of nothing but small words is refused.
            desk.teach(ticket.id, &case.relevant[0]).ok();
        }
    }
    let (with, corrections) = (share(&with[QUESTIONS - SCORED..]), desk.lessons().unwrap().len());
    println!(
        "Right first of the last {SCORED}: {:.1}% without learning, {with:.1}% with {corrections} corrections",
        share(&without)
    );
}
