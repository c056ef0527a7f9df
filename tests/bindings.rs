//! The window's TypeScript types are the Rust types. `UPDATE_BINDINGS=1` writes them afresh.

use deskhand_desk::{
    Error, ErrorCode, Event, Message, Overview, Proofread, SourceText, Steer, Style, Ticket, Voice,
};
use deskhand_rules::check::Reviewed;
use deskhand_rules::decision::{
    Candidate, Decision, Lane, Priority, Reason, Sentence, SentenceKind, Step, Verdict,
};
use ts_rs::TS;

macro_rules! declarations {
    ($($name:ty),*) => { [$(<$name>::decl(&ts_rs::Config::new())),*] };
}

#[test]
fn the_committed_types_are_current() {
    let declarations = declarations![
        Candidate,
        Decision,
        Error,
        ErrorCode,
        Event,
        Lane,
        Message,
        Overview,
        Priority,
        Proofread,
        Reason,
        Reviewed,
        Sentence,
        SentenceKind,
        SourceText,
        Steer,
        Step,
        Style,
        Ticket,
        Verdict,
        Voice
    ];
    let types =
        declarations.map(|declaration| format!("\nexport {}\n", declaration.replace(" \n", "\n"))).concat();
    let expected = format!("// Generated from the Rust types by tests/bindings.rs.\n{types}");
    let path = crate::support::repository().join("ui/src/lib/types.ts");
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected, "run this test with UPDATE_BINDINGS=1");
}
