//! Commands for the desk as a whole: models, the store, settings and insights.

use std::path::PathBuf;

use deskhand_desk::{Form, Insights, News, Preferences, Result, Status, Workspace};
use tauri::AppHandle;
use tauri::ipc::Channel;
use tauri_plugin_dialog::DialogExt;

use crate::shell::{State, blocking};
use crate::shortcut;

#[tauri::command]
pub fn listen(shell: State<'_>, news: Channel<News>) {
    shell.listen(news);
}

#[tauri::command]
pub async fn status(shell: State<'_>) -> Result<Status> {
    shell.run(Workspace::status).await
}

#[tauri::command]
pub async fn install_models(shell: State<'_>, folder: Option<PathBuf>) -> Result<()> {
    shell.run(move |workspace| workspace.install_models(folder.as_deref())).await
}

#[tauri::command]
pub async fn open_store(shell: State<'_>, passphrase: Option<String>) -> Result<()> {
    shell.run(move |workspace| workspace.open_store(passphrase.as_deref())).await
}

#[tauri::command]
pub async fn open_sample(shell: State<'_>) -> Result<()> {
    shell.run(Workspace::open_sample).await
}

#[tauri::command]
pub async fn choose_path(
    app: AppHandle,
    is_folder: bool,
    new_name: Option<String>,
) -> Result<Option<String>> {
    blocking(move || {
        let dialog = app.dialog().file();
        let path = match new_name {
            Some(name) => dialog.set_file_name(name).blocking_save_file(),
            None if is_folder => dialog.blocking_pick_folder(),
            None => dialog.blocking_pick_file(),
        };
        Ok(path.map(|path| path.to_string()))
    })
    .await
}

/// What the screen shows is what holds, so any change to the files is taken up first.
#[tauri::command]
pub async fn settings(shell: State<'_>) -> Result<Form> {
    shell.run(|workspace| workspace.reconfigure().and_then(|()| Form::read(workspace.folders()))).await
}

#[tauri::command]
pub async fn save_settings(shell: State<'_>, values: Preferences) -> Result<()> {
    shortcut::parse(&values.window.shortcut)?;
    shell.run(move |workspace| workspace.save_settings(&values)).await
}

#[tauri::command]
pub async fn bind_shortcut(app: AppHandle, shell: State<'_>) -> Result<()> {
    shell
        .run(move |workspace| shortcut::bind(&app, &Preferences::read(workspace.folders())?.window.shortcut))
        .await
}

#[tauri::command]
pub async fn insights(shell: State<'_>, day_starts: Vec<i64>) -> Result<Insights> {
    shell.with_desk(move |desk| desk.insights(&day_starts)).await
}

#[tauri::command]
pub async fn evaluate(shell: State<'_>, path: Option<PathBuf>) -> Result<()> {
    shell.run(move |workspace| workspace.evaluate(path)).await
}

#[tauri::command]
pub fn stop_evaluation(shell: State<'_>) {
    shell.workspace.stop_evaluation();
}
