//! Downloads from the Hugging Face hub. This is the only code that uses the network.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};

use super::{Progress, manifest};

/// How many requests in a row may bring nothing before a download gives up.
const ATTEMPTS: u32 = 3;
/// A connection that has stalled ends after this long, and the download carries on over a new one.
const LONGEST_RESPONSE: Duration = Duration::from_secs(120);

#[derive(Deserialize)]
pub(super) struct Remote {
    pub repository: String,
    pub revision: String,
    pub files: Vec<RemoteFile>,
}

#[derive(Deserialize)]
pub(super) struct RemoteFile {
    pub path: String,
    pub size: u64,
    /// The hub publishes none for small files.
    pub sha256: Option<String>,
}

impl RemoteFile {
    pub fn name(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().unwrap_or(&self.path)
    }
}

pub(super) struct Hub {
    agent: ureq::Agent,
    endpoint: String,
    token: Option<String>,
}

impl Hub {
    pub fn from_environment() -> Self {
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_connect(Some(Duration::from_secs(30)))
            .timeout_recv_response(Some(LONGEST_RESPONSE))
            .timeout_recv_body(Some(LONGEST_RESPONSE));
        Self {
            agent: config.build().into(),
            endpoint: std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned()),
            token: std::env::var("HF_TOKEN").ok(),
        }
    }

    fn get(&self, path: &str, from: u64) -> Result<Response<ureq::Body>> {
        let url = format!("{}/{path}", self.endpoint.trim_end_matches('/'));
        let mut request = self.agent.get(&url).header("Accept-Encoding", "identity");
        if from > 0 {
            request = request.header("Range", format!("bytes={from}-"));
        }
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        match request.call() {
            Err(ureq::Error::StatusCode(status @ (401 | 403 | 404))) => {
                bail!(
                    "the hub refused {url} (HTTP {status}); check the name, and set HF_TOKEN if the model is gated"
                )
            }
            response => response
                .with_context(|| format!("cannot reach {url}; check the connection and run this again")),
        }
    }

    /// The files of a repository's main branch.
    pub fn list(&self, repository: &str) -> Result<Remote> {
        #[derive(Deserialize)]
        struct Listed {
            path: String,
            #[serde(default)]
            size: u64,
            lfs: Option<Large>,
        }
        #[derive(Deserialize)]
        struct Large {
            oid: String,
        }
        let body = self
            .get(&format!("api/models/{repository}/tree/main?recursive=true"), 0)?
            .into_body()
            .read_to_vec()?;
        let listed: Vec<Listed> =
            serde_json::from_slice(&body).context("the hub's list of files could not be read")?;
        // The hub hides a gated file's checksum behind asterisks.
        let checksum = |large: Large| Some(large.oid).filter(|oid| !oid.contains('*'));
        let files = listed.into_iter().map(|file| RemoteFile {
            path: file.path,
            size: file.size,
            sha256: file.lfs.and_then(checksum),
        });
        Ok(Remote { repository: repository.to_owned(), revision: "main".to_owned(), files: files.collect() })
    }

    /// Fetches each file into `folder`, carrying on from whatever an earlier run left there.
    pub fn download(&self, remote: &Remote, folder: &Path, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        for file in &remote.files {
            let address = format!("{}/resolve/{}/{}", remote.repository, remote.revision, file.path);
            let target = folder.join(file.name());
            let length = || fs::metadata(&target).map_or(0, |metadata| metadata.len());
            let (mut failures, mut furthest) = (0, length());
            while length() < file.size {
                let outcome = self.fetch_rest(&address, &target, file, progress);
                failures = if length() > furthest { 0 } else { failures + 1 };
                furthest = furthest.max(length());
                if failures == ATTEMPTS {
                    outcome?;
                    bail!("the download of {} keeps stopping short; run this again to resume", file.name());
                }
            }
            let sha256 = manifest::sha256(&target)?;
            if length() != file.size || file.sha256.as_ref().is_some_and(|expected| *expected != sha256) {
                fs::remove_file(&target)?;
                bail!(
                    "{} does not match its checksum, and was deleted; run this again to fetch it afresh",
                    file.name()
                );
            }
        }
        Ok(())
    }

    fn fetch_rest(
        &self,
        address: &str,
        target: &Path,
        file: &RemoteFile,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        let mut out = File::options().create(true).append(true).open(target)?;
        let mut done = out.metadata()?.len();
        let response = self.get(address, done)?;
        if response.status() != 206 {
            out.set_len(0)?;
            done = 0;
        }
        let mut body = response.into_body().into_reader();
        let mut buffer = vec![0; 1 << 18];
        loop {
            progress(Progress::Downloading { file: file.name(), done, total: file.size });
            let read =
                body.read(&mut buffer).context("the download was cut off; run this again to resume")?;
            if read == 0 {
                return Ok(());
            }
            out.write_all(&buffer[..read]).with_context(|| format!("cannot write {}", target.display()))?;
            done += read as u64;
            ensure!(done <= file.size, "{} is larger than it should be", file.name());
        }
    }
}

/// Narrows a repository to the files of one model: the GGUF file asked for, or else the most usual
/// quantization, or else a checkpoint.
pub(super) fn choose_files(remote: &mut Remote, asked: Option<&str>) -> Result<()> {
    let ggufs: Vec<&str> =
        remote.files.iter().map(|file| file.path.as_str()).filter(|path| path.ends_with(".gguf")).collect();
    let usual = ggufs.iter().find(|path| ggufs.len() == 1 || path.to_lowercase().ends_with("q4_k_m.gguf"));
    let (chosen, on_offer) = (asked.or(usual.copied()).map(str::to_owned), ggufs.join(", "));
    remote.files.retain(|file| match &chosen {
        Some(chosen) => file.path == *chosen,
        None => !file.path.contains('/') && crate::convert::is_checkpoint_file(&file.path),
    });
    let has_weights =
        remote.files.iter().any(|file| file.path.ends_with(".gguf") || file.path.ends_with(".safetensors"));
    ensure!(
        has_weights || !on_offer.is_empty(),
        "{} has no GGUF file and no safetensors checkpoint",
        remote.repository
    );
    ensure!(has_weights, "name one of the files, as {}/FILE: {on_offer}", remote.repository);
    Ok(())
}
