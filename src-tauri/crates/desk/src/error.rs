//! The facade's error: a message for the user, and a code for callers that must react.

use deskhand_formats::Preview;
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
    /// The start of a table, if the user must say which of its columns is which.
    pub table: Option<Preview>,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string(), table: None }
    }

    pub fn refused(message: impl ToString) -> Self {
        Self::new(ErrorCode::Refused, message)
    }

    pub(crate) fn gone(message: impl ToString) -> Self {
        Self::new(ErrorCode::Gone, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorCode::Cancelled, "it was stopped")
    }

    pub fn failed(message: impl ToString) -> Self {
        Self::new(ErrorCode::Failed, message)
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
        Self::new(code, error)
    }
}

impl From<deskhand_formats::Error> for Error {
    fn from(error: deskhand_formats::Error) -> Self {
        let table =
            if let deskhand_formats::Error::Columns(table) = &error { Some(table.clone()) } else { None };
        Self { table, ..Self::refused(error) }
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::failed(format!("{error:#}"))
    }
}
