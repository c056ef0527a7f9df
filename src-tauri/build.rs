//! Declares the commands that `capabilities/` allows, so that Tauri refuses a call to any other.

fn main() {
    let allowed =
        include_str!("capabilities/window.json").split('"').filter_map(|it| it.strip_prefix("allow-"));
    let commands: Vec<&str> = allowed.map(|name| &*name.replace('-', "_").leak()).collect();
    let manifest = tauri_build::AppManifest::new().commands(commands.leak());
    tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))
        .expect("a valid Tauri configuration");
    println!("cargo:rerun-if-changed=../ui/dist");
}
