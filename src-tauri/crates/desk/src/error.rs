//! The facade's error: a message for the user, and a code for callers that must react.

use deskhand_store::Error as StoreError;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    NeedsNewPassphrase,
    NeedsPassphrase,
    WrongPassphrase,
    /// The input cannot be accepted as it is.
    Refused,
    /// The conversation has been erased.
    Gone,
    /// The work was no longer wanted.
    Cancelled,
    Failed,
}

#[derive(Debug, Serialize, TS, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "DeskError")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn refused(message: impl ToString) -> Self {
        Self { code: ErrorCode::Refused, message: message.to_string() }
    }

    pub(crate) fn gone(message: impl ToString) -> Self {
        Self { code: ErrorCode::Gone, message: message.to_string() }
    }

    pub(crate) fn cancelled() -> Self {
        Self { code: ErrorCode::Cancelled, message: "it was stopped".to_owned() }
    }

    pub fn failed(message: impl ToString) -> Self {
        Self { code: ErrorCode::Failed, message: message.to_string() }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        let code = match error {
            StoreError::NeedsNewPassphrase => ErrorCode::NeedsNewPassphrase,
            StoreError::NeedsPassphrase => ErrorCode::NeedsPassphrase,
            StoreError::WrongPassphrase => ErrorCode::WrongPassphrase,
            StoreError::EmptyPassphrase | StoreError::Exists(_) | StoreError::NotABackup(_) => {
                ErrorCode::Refused
            }
            StoreError::NoTicket(_) => ErrorCode::Gone,
            _ => ErrorCode::Failed,
        };
        Self { code, message: error.to_string() }
    }
}

impl From<deskhand_formats::Error> for Error {
    fn from(error: deskhand_formats::Error) -> Self {
        Self::refused(error)
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::failed(format!("{error:#}"))
    }
}
