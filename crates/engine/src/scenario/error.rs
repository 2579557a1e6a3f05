//! What is wrong with a scenario file.

use std::fmt;

/// A scenario that cannot be played, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError {
    file: Option<String>,
    /// The line's number and its text.
    line: Option<(usize, String)>,
    problem: String,
}

impl ScenarioError {
    pub(super) fn at_line(text: &str, line: usize, problem: String) -> Self {
        let quoted = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim().chars().take(160).collect();
        Self { file: None, line: Some((line, quoted)), problem }
    }

    /// Says which file it is about.
    pub fn in_file(self, name: impl Into<String>) -> Self {
        Self { file: Some(name.into()), ..self }
    }
}

impl From<String> for ScenarioError {
    fn from(problem: String) -> Self {
        Self { file: None, line: None, problem }
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        match &self.line {
            Some((number, text)) => write!(f, "line {number}: {}\n    {text}", self.problem),
            None => f.write_str(&self.problem),
        }
    }
}

impl std::error::Error for ScenarioError {}
