//! The window's shell.
#![cfg_attr(windows, windows_subsystem = "windows")]

mod commands;
mod shell;
mod shortcut;

use commands::{knowledge, privacy, setup, tickets};
use deskhand_desk::{Folders, News};
use shell::Shell;
use tauri::plugin::{Builder, TauriPlugin};
use tauri::{DragDropEvent, Manager, RunEvent, WindowEvent, Wry};

/// The page never leaves itself, not even for a link or a file that is dropped on it.
fn stay_home() -> TauriPlugin<Wry> {
    let is_own = |url: &tauri::Url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost");
    Builder::new("stay-home").on_navigation(move |_, url| is_own(url)).build()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    deskhand_desk::forbid_core_dumps();
    deskhand_desk::keep_files_private();
    deskhand_desk::start_logging();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(stay_home())
        .manage(Shell::new(Folders::from_environment()?))
        .invoke_handler(tauri::generate_handler![
            setup::listen,
            setup::status,
            setup::install_models,
            setup::open_store,
            setup::open_sample,
            setup::choose_path,
            setup::settings,
            setup::save_settings,
            setup::bind_shortcut,
            setup::insights,
            setup::evaluate,
            setup::stop_evaluation,
            tickets::listing,
            tickets::view,
            tickets::add_message,
            tickets::act,
            tickets::redraft,
            tickets::traces,
            tickets::source_text,
            tickets::look_up,
            tickets::review,
            tickets::save_edit,
            tickets::approve,
            tickets::handoff,
            tickets::copy_handoff,
            tickets::whole_thread,
            knowledge::import_faq,
            knowledge::watch_folder,
            knowledge::stop_watching,
            knowledge::export_faq,
            knowledge::browse,
            knowledge::entry_detail,
            knowledge::preview,
            knowledge::save_entry,
            knowledge::remove_entry,
            knowledge::duplicates,
            knowledge::try_question,
            knowledge::gaps,
            knowledge::dismiss_gap,
            knowledge::propose,
            knowledge::lessons,
            knowledge::review_lesson,
            knowledge::unlearn,
            knowledge::export_cases,
            privacy::reveal,
            privacy::held_on,
            privacy::export_customer,
            privacy::erase,
            privacy::audit_log,
            privacy::export_audit_log,
            privacy::propose_recovery_key,
            privacy::keep_recovery_key,
            privacy::set_passphrase,
            privacy::back_up,
            privacy::restore,
        ])
        .build(tauri::generate_context!())?;
    shortcut::set_up(app.handle());
    app.run(|app, event| match event {
        RunEvent::Exit => app.state::<Shell>().workspace.shut_down(),
        RunEvent::WindowEvent { event: WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }), .. } => {
            app.state::<Shell>().tell(News::Dropped { paths });
        }
        _ => {}
    });
    Ok(())
}
