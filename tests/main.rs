//! Tests that use the product as a user does. `make test` builds the programs that they run.

mod altered_sentences;
mod background;
mod bindings;
mod command_line;
mod conversations;
mod installing;
mod knowledge;
mod measuring;
mod privacy;
mod real_models;
mod replies;
mod scripted_drafter;
mod window;
