//! The window's TypeScript types are the Rust types. `UPDATE_BINDINGS=1` writes them afresh.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

/// Each named type that has been visited, and each that those refer to.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Ids and times stay far below 2^53, and arrive as JSON numbers.
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            match self.0.insert(T::ident(&config), T::decl(&config)) {
                Some(known) => assert_eq!(known, T::decl(&config), "two types have one name"),
                None => T::visit_dependencies(self),
            }
        }
    }
}

macro_rules! declarations {
    ($($name:ident),*) => {{
        let mut all = Declarations::default();
        $(all.visit::<deskhand_desk::$name>();)*
        all.0.into_values()
    }};
}

#[test]
fn the_committed_types_are_current() {
    let declarations = declarations![
        Action, Cluster, Columns, Detail, Duplicate, Order, Proposal, Error, Form, Found, Held, Logged,
        Imported, Insights, Listing, News, Proofread, SourceText, Status, Traced, View
    ];
    let types: String =
        declarations.map(|declaration| format!("\nexport {}\n", declaration.replace(" \n", "\n"))).collect();
    let expected = format!("// Generated from the Rust types by tests/bindings.rs.\n{types}");
    let path = deskhand_tests::repository().join("ui/src/lib/types.ts");
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected, "run this test with UPDATE_BINDINGS=1");
}
