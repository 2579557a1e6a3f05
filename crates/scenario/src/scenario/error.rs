//! A scenario file's problems, each with the line that it is on.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Problem;
use super::text::Source;
use crate::words;

/// Nobody reads further.
const MAX_LISTED: usize = 100;
/// The most letters of a line that are shown before the text at fault, of that text, and after it.
const SHOWN: [usize; 3] = [50, 40, 24];

/// A scenario that cannot be played, and why. It displays as a report of several lines, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError {
    file: Option<String>,
    listed: Vec<(Problem, Option<Excerpt>)>,
    left_out: usize,
}

/// Where in a file a problem is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// Counting from 1.
    pub line: usize,
    /// In letters, counting from 1.
    pub column: usize,
    shown: String,
    marked: Range<usize>,
}

impl Excerpt {
    fn new(text: &str, span: Range<usize>) -> Self {
        let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[span.start..].find('\n').map_or(text.len(), |at| span.start + at);
        let before = &text[line_start..span.start];
        let end = span.end.min(line_end);
        let lead = match before.trim_start().char_indices().nth_back(SHOWN[0]) {
            Some((cut, _)) => format!("…{}", &before.trim_start()[cut..]),
            None => before.trim_start().to_owned(),
        };
        let lead = words::printable(&lead, usize::MAX);
        let at_fault = words::printable(&text[span.start..end], SHOWN[1]);
        let rest = if at_fault.ends_with('…') { "" } else { &text[end..line_end] };
        Self {
            line: text[..line_start].matches('\n').count() + 1,
            column: before.chars().count() + 1,
            marked: lead.len()..lead.len() + at_fault.len(),
            shown: lead + &at_fault + &words::printable(rest, SHOWN[2]),
        }
    }

    /// The text at fault, cut short if it is long.
    pub fn text(&self) -> &str {
        &self.shown[self.marked.clone()]
    }
}

impl ScenarioError {
    /// A problem with some stretch of a text.
    pub(super) fn at(text: &str, span: Range<usize>, problem: Problem) -> Self {
        Self { file: None, listed: vec![(problem.tidied(), Some(Excerpt::new(text, span)))], left_out: 0 }
    }

    /// The problems of the scenario that `text` parses to, in the order of their lines.
    pub fn in_text(text: &str, problems: Vec<Problem>) -> Self {
        let mut error = Self::from(problems);
        let source = Source::new(text);
        for (problem, excerpt) in &mut error.listed {
            *excerpt = source.span_of(problem).map(|span| Excerpt::new(text, span));
        }
        error.listed.sort_by_key(|(_, excerpt)| excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column)));
        error
    }

    /// Says which file it is about.
    pub fn in_file(self, name: impl Into<String>) -> Self {
        Self { file: Some(words::printable(&name.into(), 500)), ..self }
    }

    /// Its problems, or the first hundred.
    pub fn problems(&self) -> impl Iterator<Item = (&Problem, Option<&Excerpt>)> {
        self.listed.iter().map(|(problem, excerpt)| (problem, excerpt.as_ref()))
    }

    /// As the command line prints it, with `error:` before each problem.
    pub fn report(&self) -> String {
        self.render(&Level::ERROR)
    }

    fn render(&self, level: &Level<'static>) -> String {
        let renderer = Renderer::plain().term_width(1000);
        let render = |(problem, excerpt)| renderer.render(&[self.group(level.clone(), problem, excerpt)]);
        let more = (self.left_out > 0).then(|| format!("…and {} more.", self.left_out));
        let report = self.problems().map(render).chain(more).collect::<Vec<_>>().join("\n\n");
        // A snippet gets an empty heading of its own. Given the path instead, it would count columns in a clipped line.
        report.lines().filter(|line| line.trim() != ":::").collect::<Vec<_>>().join("\n")
    }

    fn group<'a>(&'a self, level: Level<'a>, problem: &'a Problem, excerpt: Option<&'a Excerpt>) -> Group<'a> {
        let Some(excerpt) = excerpt else {
            let file = self.file.as_ref().map_or(String::new(), |file| format!("{file}: "));
            return Group::with_title(level.primary_title(format!("{file}{problem}")));
        };
        let origin =
            Origin::path(self.file.as_deref().unwrap_or("line")).line(excerpt.line).char_column(excerpt.column);
        let mark = AnnotationKind::Primary.span(excerpt.marked.clone());
        Group::with_title(level.primary_title(problem.headline()))
            .element(origin)
            .element(Snippet::source(excerpt.shown.as_str()).line_start(excerpt.line).annotation(mark))
            .elements(problem.suggestion.as_deref().map(|suggestion| Level::HELP.message(suggestion)))
    }
}

impl From<Vec<Problem>> for ScenarioError {
    fn from(problems: Vec<Problem>) -> Self {
        let left_out = problems.len().saturating_sub(MAX_LISTED);
        let listed = problems.into_iter().take(MAX_LISTED).map(|problem| (problem.tidied(), None)).collect();
        Self { file: None, listed, left_out }
    }
}

impl From<Problem> for ScenarioError {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

impl From<String> for ScenarioError {
    fn from(text: String) -> Self {
        Problem::new(text).into()
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Level::ERROR.no_name()))
    }
}

impl std::error::Error for ScenarioError {}
