//! Times the window over 10,000 tickets, with the model idle and at work.

use deskhand_store::{Message, Outcome};
use deskhand_tests::Window;
use serde_json::json;

use crate::seed::Seeder;

const TICKETS: usize = 10_000;
const TYPED: &str =
    " I have asked our workshop to look at this for you, and they should have news by the end of the week.";

/// From now on, notes how long after each key the page has shown its effect: the frame after the
/// `selector` matches something new, or with none, the next frame.
fn start_timing(window: &Window, selector: Option<&str>) {
    let script = "const [selector] = arguments, state = () => document.querySelector(selector)?.outerHTML;
        const times = (window.times = []);
        window.onkeydown = ({ timeStamp }) => {
            const before = selector && state();
            const painted = () => setTimeout(() => times.push(performance.now() - timeStamp));
            const frame = () => (!selector || (state() ?? before) !== before ? painted() : requestAnimationFrame(frame));
            requestAnimationFrame(frame);
        }";
    window.run(script, json!([selector]));
}

fn report(window: &Window, name: &str) {
    let taken =
        window.run("return new Promise((done) => setTimeout(() => done(window.times), 1500)).finally(() => (window.onkeydown = null))", json!([]));
    let mut times: Vec<f64> = serde_json::from_value(taken).unwrap();
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!(
        "{name:<44} median {:>4.0} ms, 95% {:>4.0} ms, worst {:>4.0} ms, of {}",
        at(50),
        at(95),
        at(100),
        times.len()
    );
}

fn time_keys(window: &Window, name: &str, selector: &str, keys: &[&str], pause_ms: &str) {
    start_timing(window, Some(selector));
    window.xdotool(&[&["key", "--delay", pause_ms], keys].concat());
    report(window, name);
}

fn work(window: &Window, model: &str) {
    time_keys(window, &format!("Open a ticket, model {model}"), "main h1", &["j"; 40], "500");
    time_keys(
        window,
        &format!("The same until it is marked, model {model}"),
        "main:has(.cm-line .mark) h1",
        &["j"; 20],
        "700",
    );
    window.enters("r", "#reply");
    start_timing(window, None);
    window.xdotool(&["type", "--delay", "120", TYPED]);
    report(window, &format!("Type a letter, model {model}"));
    window.sees("#reply", TYPED.trim()).press("Esc");
}

pub fn measure() {
    let seeder = Seeder::new();
    for n in 0..TICKETS {
        let ago = (TICKETS - n) as i64 * 200;
        if n < TICKETS / 2 {
            seeder.answered(n, ago, Outcome::Unchanged, 60);
        } else {
            seeder.drafted(n, None, ago);
        }
    }
    (0..200).for_each(|n| _ = seeder.drafted(n % 2, Some("long"), 0));
    let message = "We had a lovely week by the sea.\n".repeat(30_000) + "How do I descale it?";
    let (huge, _) = seeder.waiting(&Message { message, ..Message::default() }, None, 0);

    let window = Window::unlocked(&seeder.scratch);
    // This draft also waits for the models to load.
    window
        .has("#reply")
        .enters("/", "#search")
        .types("lovely week sea")
        .sees("h1", &huge.to_string())
        .has("#reply .quoted");
    for (name, ticket) in [("a message of 1 MB", huge), ("a conversation of 200 messages", huge - 1)] {
        window.press("Ctrl+a").types(&format!("{ticket}a")).sees("main h1", "Nothing here");
        time_keys(&window, &format!("Find and open {name}"), "#thread", &["BackSpace"], "0");
    }
    window.press("Esc").stands("escalate").press("]").stands("ready");
    work(&window, "idle");
    time_keys(
        &window,
        "Change the queue",
        "#tickets > :first-child",
        &["bracketright", "bracketleft"].repeat(5),
        "700",
    );
    window.enters("/", "#search");
    time_keys(
        &window,
        "Search, for each letter",
        "#tickets > :first-child",
        &["m", "BackSpace", "t", "BackSpace"],
        "900",
    );
    window.press("Esc");
    time_keys(&window, "Open the insights", "main dl", &["i"], "0");
    window.press("g").stands("ready");

    (0..200).for_each(|n| _ = seeder.waiting(&seeder.samples[n % seeder.samples.len()].0, None, 0));
    window.sees("section footer", "still to draft");
    work(&window, "at work");
    window.sees("section footer", "still to draft");
}
