//! The window's shell.
#![cfg_attr(windows, windows_subsystem = "windows")]

mod commands;

fn main() {
    deskhand_desk::start_logging();
    tauri::Builder::default()
        .manage(commands::Shell::default())
        .invoke_handler(tauri::generate_handler![
            commands::open_desk,
            commands::recent_tickets,
            commands::add_ticket,
            commands::steer,
            commands::draft_ticket,
            commands::source_text,
            commands::review,
            commands::save_edit,
            commands::approve,
        ])
        .run(tauri::generate_context!())
        .expect("the window could not be opened");
}
