//! `--batch`: JSON Lines in, and one result for each, in order and as it arrives.

use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use deskhand_desk::ErrorCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::terminal::{self, MOST_INPUT_BYTES, Output};

#[derive(Serialize)]
pub struct WithId<'a, T> {
    pub id: &'a Value,
    #[serde(flatten)]
    pub result: &'a T,
}

/// A bad line gets `{id, error}` and fails the command at the end. Any other failure ends it at once.
pub fn run<In: DeserializeOwned, Out: Serialize>(
    path: &Path,
    out: Output,
    mut work: impl FnMut(In) -> deskhand_desk::Result<Out>,
    text: impl Fn(&Out) -> String,
) -> Result<()> {
    let mut input = terminal::open(path)?;
    let mut bad = 0;
    for number in 1.. {
        let Some(line) = next_line(&mut input).with_context(|| format!("cannot read {}", path.display()))?
        else {
            break;
        };
        if line.trim_ascii().is_empty() {
            continue;
        }
        let row = parse(&line);
        let id = row.as_ref().ok().and_then(|row| row.get("id")).cloned().unwrap_or_default();
        let result = match row.and_then(|row| Ok(serde_json::from_value(row)?)).map(&mut work) {
            Ok(Err(error)) if error.code != ErrorCode::Refused => return Err(error.into()),
            result => result.and_then(|result| Ok(result?)),
        };
        let label = id.as_str().map_or_else(|| id.to_string(), str::to_owned);
        match result {
            Ok(result) => out
                .print(&WithId { id: &id, result: &result }, || format!("== {label}\n{}\n", text(&result)))?,
            Err(error) => {
                bad += 1;
                let error = format!("line {number}: {error:#}");
                eprintln!("deskhand: {error}");
                out.print(&json!({ "id": id, "error": error }), || format!("== {label}\n{error}\n"))?;
            }
        }
    }
    ensure!(bad == 0, "{bad} of the lines could not be used");
    Ok(())
}

/// A line past the limit is cut short, and the rest of it is never held in memory.
fn next_line(input: &mut impl BufRead) -> std::io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let read = input.by_ref().take(MOST_INPUT_BYTES).read_until(b'\n', &mut line)?;
    if read as u64 == MOST_INPUT_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((read > 0).then_some(line))
}

fn parse(line: &[u8]) -> Result<Value> {
    ensure!((line.len() as u64) < MOST_INPUT_BYTES, "it is over the limit of 1 MB for one message");
    let text = deskhand_desk::decode(line).context("it is not UTF-8 text")?;
    serde_json::from_str(&text).map_err(|error| anyhow!("it is not JSON ({error})"))
}
