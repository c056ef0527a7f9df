//! The real window, over the real models and store. All but pointing is done from the keyboard.

mod composer;
mod first_run;
mod knowledge;
mod lanes;
mod privacy;
mod screens;

use deskhand_tests::Window;

const RETURNS: &str = "What is your return policy?";
const WARRANTY: &str = "How long is the warranty?";

trait Accessible {
    fn is_accessible(&self) -> &Self;
}

impl Accessible for Window {
    /// No serious or critical finding of axe, in either theme.
    #[track_caller]
    fn is_accessible(&self) -> &Self {
        let mut found = self.audit();
        found.retain(|finding| finding["impact"] == "serious" || finding["impact"] == "critical");
        assert!(found.is_empty(), "{found:#?}");
        self
    }
}
