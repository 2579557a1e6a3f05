//! How a command's error is printed, and which exit code it gives.

use std::io::{ErrorKind, Write, stderr};
use std::process::ExitCode;

use adelante_engine::{ScenarioError, words};

const BAD_USAGE: u8 = 2;
/// The most characters of one line of a message, which may quote a file or a path.
pub const LONGEST_LINE: usize = 2000;

/// A mistake in the command line that only shows once the scenario or the rules are known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

pub fn report(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` has seen all that it wants.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // If nobody is listening, the exit code still tells.
    _ = writeln!(stderr(), "{}", message(error));
    if error.is::<Usage>() { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
}

/// An error in words that are safe for a terminal.
pub fn message(error: &anyhow::Error) -> String {
    if let Some(error) = error.downcast_ref::<ScenarioError>() {
        return error.report();
    }
    Vec::from_iter(format!("error: {error:#}").lines().map(|line| words::printable(line, LONGEST_LINE))).join("\n")
}
