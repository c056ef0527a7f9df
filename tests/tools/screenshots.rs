//! The pictures in the README and the docs.

use deskhand_desk::{Desk, Lane, Origin, Style};
use deskhand_store::Outcome;
use deskhand_tests::{PASSPHRASE, Window, repository};
use serde_json::json;

use crate::seed::Seeder;

const DAY: i64 = 86_400;

fn save(window: &Window, name: &str) {
    window.run("return new Promise((done) => setTimeout(done, 1500))", json!([]));
    let folder = repository().join("docs/screenshots");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(name), window.screenshot()).unwrap();
}

pub fn take() {
    let (seeder, mut random) = (Seeder::new(), fastrand::Rng::with_seed(1));
    // A made-up month, so that the charts have something to show.
    for days_ago in (1..30).rev() {
        for _ in 0..random.usize(8..24) {
            let n = random.usize(..seeder.samples.len());
            let outcomes = match seeder.samples[n].1.lane {
                Lane::Ready | Lane::Decline => [Outcome::Unchanged, Outcome::Edited],
                Lane::Confirm => [Outcome::Unchanged, Outcome::Asked],
                _ => [Outcome::Edited, Outcome::Dropped],
            };
            seeder.answered(
                n,
                days_ago * DAY,
                outcomes[usize::from(random.u8(..4) == 0)],
                random.i64(30..900),
            );
        }
    }
    let desk = Desk::open(&seeder.scratch.folders, Some(PASSPHRASE)).unwrap();
    desk.decide(&seeder.samples[0].0, &mut Default::default(), &Style::default(), &mut |_| {}).unwrap();
    for (n, (customer, _)) in seeder.samples.iter().enumerate() {
        // This one is drafted afresh by warm models, so that its trace holds the masked message.
        if customer.message.contains("4111") {
            let id = desk.add_ticket(customer, None, Origin::Pasted).unwrap().id;
            desk.draft_ticket(id, &Style::default(), &mut |_| {}).unwrap();
        } else {
            seeder.drafted(n, None, 3000 - 140 * n as i64);
        }
    }
    drop(desk);

    let window = Window::unlocked(&seeder.scratch);
    window.has("#reply").press("j j j").sees("h1", "Maya").point_at("#reply .quoted").has("mark.pointed");
    save(&window, "inbox.png");
    window
        .press("e")
        .enters("/", "#search")
        .types("descale\n")
        .sees("#question", "descale")
        .press("Ctrl+a Backspace Esc");
    save(&window, "knowledge.png");
    window.press("i").tabs_to("select").press("Down").has("tbody tr:nth-child(30)");
    save(&window, "insights.png");
    window
        .press("Esc g")
        .enters("/", "#search")
        .types("moreau\n")
        .sees("h1", "Daniel")
        .press("w")
        .has("#pipeline mark");
    save(&window, "why.png");
    window
        .press("Esc")
        .runs_command("Use the dark theme")
        .has("[data-theme=dark]")
        .runs_command("Go to Confirm");
    window.stands("confirm").press("j").sees("h1", "Noor").has("#reply .quoted").enters("r", "#reply");
    window
        .types(" I have put a label in your account. You have 90 days to return a machine.")
        .has("#flags .contradicts");
    save(&window, "editing.png");
}
