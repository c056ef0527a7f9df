//! `models add` and `models pull`, against a stand-in for the hub on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Mutex};

use deskhand_inference::Role;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use deskhand_tests::{Scratch, assert_fails, run};

#[derive(Default)]
struct Served {
    file: Vec<u8>,
    /// No byte from this one on is sent.
    cut_at: Option<usize>,
    /// Where each request for the file started.
    starts: Vec<usize>,
}

/// Serves one file under every name, and lists it as `owner/tiny`'s only GGUF file.
struct Hub {
    address: String,
    served: Arc<Mutex<Served>>,
}

impl Hub {
    fn serving(file: Vec<u8>) -> Self {
        let listing = json!([{"path": "tiny.gguf", "size": file.len(), "lfs": {"oid": hex::encode(Sha256::digest(&file))}}]).to_string();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            served: Arc::new(Mutex::new(Served { file, ..Served::default() })),
        };
        let served = hub.served.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let head: Vec<String> = BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty())
                    .collect();
                let range = head.iter().find_map(|line| {
                    line.to_lowercase().strip_prefix("range: bytes=")?.trim_end_matches('-').parse().ok()
                });
                let (mut served, start) = (served.lock().unwrap(), range.unwrap_or(0));
                let (length, body) = if head[0].contains("/api/") {
                    (listing.len(), listing.as_bytes())
                } else {
                    served.starts.push(start);
                    (
                        served.file.len() - start,
                        &served.file[start..served.cut_at.unwrap_or(served.file.len())],
                    )
                };
                let status = if range.is_some() { 206 } else { 200 };
                write!(
                    stream,
                    "HTTP/1.1 {status} OK\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
                )
                .and_then(|()| stream.write_all(body))
                .ok();
            }
        });
        hub
    }

    fn deskhand(&self, scratch: &Scratch, args: &[&str]) -> Command {
        let mut command = scratch.deskhand(args);
        command.env("HF_ENDPOINT", &self.address).env("NO_PROXY", "127.0.0.1").env_remove("HF_TOKEN");
        command
    }
}

fn small_gguf() -> std::path::PathBuf {
    Scratch::empty().folders.library().find(Role::Drafter).unwrap()
}

fn files(folder: &std::path::Path) -> Vec<String> {
    let mut names = Vec::new();
    for file in std::fs::read_dir(folder).unwrap().flatten() {
        names.extend(if file.path().is_dir() {
            files(&file.path())
        } else {
            vec![file.file_name().into_string().unwrap()]
        });
    }
    names.sort();
    names
}

fn drafter(scratch: &Scratch) -> Value {
    let listed: Vec<Value> = serde_json::from_str(&scratch.ok(&["models", "list", "--json"], "")).unwrap();
    listed.into_iter().find(|model| model["role"] == "drafter").unwrap()
}

#[test]
fn models_are_copied_from_another_folder_unless_they_are_damaged() {
    let (scratch, source) = (Scratch::with_models("models"), Scratch::empty().folders);
    let embedder = source.library().name(deskhand_inference::Role::Embedder);
    let manifest = std::fs::read(source.models.join(&embedder).join("installed.json")).unwrap();
    scratch.write(&format!("stick/{embedder}/installed.json"), manifest);
    let stick = scratch.root.path().join("stick");
    assert_fails(
        &mut scratch.deskhand(&["models", "pull", "--from", stick.to_str().unwrap()]),
        "",
        "damaged",
    );
    assert!(!scratch.folders.models.join(embedder).exists());
    scratch.ok(&["models", "pull", "--from", source.models.to_str().unwrap()], "");
    assert_eq!(scratch.ok(&["models", "list"], "").matches(" ready ").count(), 5);
}

#[test]
fn a_download_that_was_cut_off_resumes_and_leaves_nothing_over() {
    let (scratch, hub) = (Scratch::with_models("models"), Hub::serving(std::fs::read(small_gguf()).unwrap()));
    let add = || hub.deskhand(&scratch, &["models", "add", "owner/tiny"]);
    hub.served.lock().unwrap().cut_at = Some(1_000_000);
    assert_fails(&mut add(), "", "run this again to resume");
    assert_eq!(drafter(&scratch)["state"], "missing");

    hub.served.lock().unwrap().cut_at = None;
    assert!(run(&mut add(), "").status.success());
    assert_eq!(hub.served.lock().unwrap().starts.last(), Some(&1_000_000));
    assert_eq!([&drafter(&scratch)["name"], &drafter(&scratch)["state"]], ["tiny", "ready"]);
    assert_eq!(
        files(&scratch.folders.models),
        [".lock", "drafter.txt", "installed.json", "model.gguf", "prompt.cache"]
    );
}

#[test]
fn pull_refuses_a_file_that_is_not_the_catalogues() {
    // As long as the first file in the catalogue, so that only its checksum is wrong.
    let (scratch, hub) = (Scratch::with_models("models"), Hub::serving(vec![b'x'; 650]));
    assert_fails(&mut hub.deskhand(&scratch, &["models", "pull"]), "", "does not match its checksum");
    assert_eq!(files(&scratch.folders.models), [".lock"]);
}

#[test]
fn a_missing_or_damaged_model_says_how_to_mend_it() {
    let scratch = Scratch::with_models("models");
    assert_fails(&mut scratch.deskhand(&["draft"]), "Hello", "is missing; run `deskhand models pull`");

    scratch.ok(&["models", "add", small_gguf().to_str().unwrap()], "");
    let path = drafter(&scratch)["path"].as_str().unwrap().to_owned();
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[50_000_000] ^= 1;
    std::fs::write(&path, bytes).unwrap();
    let error = scratch.folders.library().find(Role::Drafter).unwrap_err().to_string();
    assert!(error.contains("is damaged; run `deskhand models add`"), "{error}");
}

#[test]
fn what_is_not_a_usable_model_is_refused_and_changes_nothing() {
    let scratch = Scratch::with_models("models");
    let checkpoint =
        scratch.write("other/config.json", r#"{"model_type": "gpt2"}"#).replace("/config.json", "");
    for (source, message) in [
        (scratch.write("junk.gguf", "not a model"), "not a whole GGUF model"),
        (checkpoint, "only Llama-architecture"),
        ("./nowhere".to_owned(), "neither a file"),
    ] {
        assert_fails(&mut scratch.deskhand(&["models", "add", &source]), "", message);
        assert_eq!(files(&scratch.folders.models), [".lock"]);
    }
}
