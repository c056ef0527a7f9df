//! The store's random key, kept wrapped in slots: system keychain, passphrase and recovery key.

use std::io;
use std::path::{Path, PathBuf};

use argon2::{Algorithm, Argon2, Params, Version};
use chacha20poly1305::XChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use crate::{Error, Result, files};

const KEYCHAIN_SERVICE: &str = "Deskhand";
const ARGON2_MEMORY_KIB: u32 = 64 * 1024;
const ARGON2_PASSES: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Keychain,
    Passphrase,
    Recovery,
}

/// The key, sealed with XChaCha20-Poly1305 under what Argon2id derives from the slot's secret.
#[derive(Serialize, Deserialize)]
struct Slot {
    kind: Kind,
    memory_kib: u32,
    passes: u32,
    /// Also names a keychain slot's entry.
    #[serde(with = "hex")]
    salt: [u8; 16],
    #[serde(with = "hex")]
    nonce: [u8; 24],
    #[serde(with = "hex")]
    sealed: Vec<u8>,
}

pub(crate) struct Keys {
    file: PathBuf,
    key: Zeroizing<Vec<u8>>,
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

/// A new recovery key, as it is written down.
pub fn propose_recovery_key() -> String {
    random::<16>().chunks(2).map(hex::encode_upper).collect::<Vec<_>>().join("-")
}

fn recovery_secret(typed: &str) -> String {
    typed.replace(|c: char| c == '-' || c.is_whitespace(), "").to_lowercase()
}

impl Slot {
    fn seal(kind: Kind, secret: &str, key: &[u8]) -> Self {
        // The other secrets are random, and gain nothing from being slow to try.
        let (memory_kib, passes) =
            if kind == Kind::Passphrase { (ARGON2_MEMORY_KIB, ARGON2_PASSES) } else { (8, 1) };
        let mut slot = Self { kind, memory_kib, passes, salt: random(), nonce: random(), sealed: Vec::new() };
        let sealed = slot.cipher(secret).and_then(|cipher| cipher.encrypt(&slot.nonce.into(), key).ok());
        slot.sealed = sealed.expect("valid parameters");
        slot
    }

    fn cipher(&self, secret: &str) -> Option<XChaCha20Poly1305> {
        let params = Params::new(self.memory_kib, self.passes, 1, None).ok()?;
        let mut derived = Zeroizing::new([0; 32]);
        let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
        argon2.hash_password_into(secret.as_bytes(), &self.salt, &mut *derived).ok()?;
        XChaCha20Poly1305::new_from_slice(&*derived).ok()
    }

    fn open(&self, typed: Option<&str>) -> Option<Zeroizing<Vec<u8>>> {
        let secret = Zeroizing::new(match self.kind {
            Kind::Keychain => self.keychain_entry().ok()?.get_password().ok()?,
            Kind::Passphrase => typed?.to_owned(),
            Kind::Recovery => recovery_secret(typed?),
        });
        self.cipher(&secret)?.decrypt(&self.nonce.into(), &*self.sealed).ok().map(Zeroizing::new)
    }

    fn keychain_entry(&self) -> keyring::Result<keyring::Entry> {
        keyring::Entry::new(KEYCHAIN_SERVICE, &hex::encode(self.salt))
    }

    /// Some keychains accept an entry and forget it, so the slot is opened once before it is trusted.
    fn in_keychain(key: &[u8]) -> Option<Self> {
        let secret = Zeroizing::new(hex::encode(random::<32>()));
        let slot = Self::seal(Kind::Keychain, &secret, key);
        let saved = slot.keychain_entry().and_then(|entry| entry.set_password(&secret));
        saved.inspect_err(|error| tracing::debug!(%error, "no keychain")).ok()?;
        slot.open(None).map(|_| slot)
    }
}

impl Keys {
    pub fn create(file: &Path, passphrase: Option<&str>) -> Result<Self> {
        let key = Zeroizing::new(random::<32>().to_vec());
        let slot = match passphrase {
            Some(passphrase) => Slot::seal(Kind::Passphrase, passphrase, &key),
            None => Slot::in_keychain(&key).ok_or(Error::NeedsNewPassphrase)?,
        };
        file.parent().map(files::create_folder).transpose()?;
        match files::create(file, &to_bytes(&[slot])) {
            // Another process made the store first.
            Err(Error::Exists(_)) => Self::unlock(file, passphrase),
            created => created.map(|()| Self { file: file.to_owned(), key }),
        }
    }

    pub fn unlock(file: &Path, passphrase: Option<&str>) -> Result<Self> {
        let key = read(file)?.iter().find_map(|slot| slot.open(passphrase));
        let refusal = if passphrase.is_some() { Error::WrongPassphrase } else { Error::NeedsPassphrase };
        Ok(Self { file: file.to_owned(), key: key.ok_or(refusal)? })
    }

    /// In this form SQLCipher takes the key as it is, and derives nothing.
    pub fn sqlcipher_key(&self) -> Zeroizing<String> {
        Zeroizing::new(format!("x'{}'", hex::encode(&*self.key)))
    }

    pub fn has_recovery_key(&self) -> Result<bool> {
        Ok(read(&self.file)?.iter().any(|slot| slot.kind == Kind::Recovery))
    }

    pub fn set_recovery_key(&self, key: &str) -> Result<()> {
        self.set(Kind::Recovery, &recovery_secret(key))
    }

    pub fn set_passphrase(&self, passphrase: &str) -> Result<()> {
        if passphrase.is_empty() {
            Err(Error::EmptyPassphrase)
        } else {
            self.set(Kind::Passphrase, passphrase)
        }
    }

    fn set(&self, kind: Kind, secret: &str) -> Result<()> {
        let new = Slot::seal(kind, secret, &self.key);
        let mut slots = read(&self.file)?;
        slots.retain(|slot| slot.kind != kind);
        slots.push(new);
        files::replace(&self.file, &to_bytes(&slots))
    }
}

fn read(file: &Path) -> Result<Vec<Slot>> {
    match std::fs::read(file) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::File(file.to_owned(), error)),
        bytes => bytes
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .ok_or(Error::KeysLost(file.to_owned())),
    }
}

fn to_bytes(slots: &[Slot]) -> Vec<u8> {
    serde_json::to_vec_pretty(slots).expect("plain data")
}
