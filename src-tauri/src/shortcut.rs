//! The keys that bring up a quick draft from any program.

use deskhand_desk::{Error, News, Result};
use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_global_shortcut::{Builder, GlobalShortcut, Shortcut, ShortcutState};

use crate::shell::Shell;

/// A desktop that has no global shortcuts still gets a window.
pub fn set_up(app: &AppHandle) {
    let plugin = Builder::new().with_handler(|app: &AppHandle, _, event| {
        if event.state == ShortcutState::Pressed {
            bring_up(app);
        }
    });
    app.plugin(plugin.build()).ok();
}

/// The clipboard is read only here, at the agent's say, and the page has no command for it.
fn bring_up(app: &AppHandle) {
    let shell = app.state::<Shell>();
    let text = shell.paste().unwrap_or_default();
    shell.tell(News::Pasted { text });
    if let Some(window) = app.get_webview_window("main") {
        window.unminimize().and_then(|()| window.set_focus()).ok();
    }
}

/// No keys means no shortcut.
pub fn parse(keys: &str) -> Result<Option<Shortcut>> {
    if keys.trim().is_empty() {
        return Ok(None);
    }
    let shortcut = keys.trim().parse::<Shortcut>().ok().filter(|shortcut| !shortcut.mods.is_empty());
    shortcut
        .map(Some)
        .ok_or_else(|| Error::refused(format!("\"{keys}\" is not a shortcut such as Ctrl+Alt+Space")))
}

pub fn bind(app: &AppHandle, keys: &str) -> Result<()> {
    let shortcuts = app.try_state::<GlobalShortcut<Wry>>();
    let shortcuts = shortcuts.ok_or_else(|| Error::failed("this desktop has no global shortcuts"))?;
    shortcuts.unregister_all().map_err(Error::failed)?;
    let taken = |error| Error::failed(format!("{keys} cannot be used: {error}"));
    parse(keys)?.map_or(Ok(()), |shortcut| shortcuts.register(shortcut).map_err(taken))
}
