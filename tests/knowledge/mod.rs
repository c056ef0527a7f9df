//! The FAQ over time: a watched folder, versions, and what tickets teach.

mod learning;
mod watching;

use deskhand_desk::Ticket;

const RETURNS: &str = "What is your return policy?";

fn reply(ticket: &Ticket) -> &str {
    &ticket.decision.as_ref().unwrap().reply
}
