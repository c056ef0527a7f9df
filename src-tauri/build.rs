//! Lists the window's commands, so that Tauri checks each call against `capabilities/`.

const COMMANDS: &[&str] = &[
    "open_desk",
    "recent_tickets",
    "add_ticket",
    "steer",
    "draft_ticket",
    "source_text",
    "review",
    "save_edit",
    "approve",
];

fn main() {
    let manifest = tauri_build::AppManifest::new().commands(COMMANDS);
    tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))
        .expect("a valid Tauri configuration");
    println!("cargo:rerun-if-changed=../ui/dist");
}
