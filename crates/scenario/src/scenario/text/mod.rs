//! A file as text. ron tells nothing of where a value was, so this keeps its own tokens to find the way by.

mod encoding;
mod locate;
mod respell;
mod syntax;

use std::ops::Range;

pub use encoding::{decode, read_text};

/// A text, and the tokens that are neither space nor comment. Any text at all can be split so.
pub(super) struct Source<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

struct Token {
    kind: Kind,
    span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// With the number of the token that closes it, or of all tokens if none does.
    Open(usize),
    Close,
    Comma,
    Colon,
    /// In quotes.
    Text,
    /// A name or a number.
    Word,
    /// A letter that RON has no use for.
    Stray,
}

/// One entry between a pair of brackets: a value, and the key before it if it has one.
#[derive(Clone)]
struct Entry {
    key: Option<usize>,
    value: Range<usize>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Vec::<Token>::new();
        let mut open = Vec::new();
        let mut at = 0;
        while let Some((kind, length)) = first_token(&text[at..]) {
            match kind {
                Some(Kind::Open(_)) => open.push(tokens.len()),
                Some(Kind::Close) => open.pop().into_iter().for_each(|it| tokens[it].kind = Kind::Open(tokens.len())),
                _ => {}
            }
            tokens.extend(kind.map(|kind| Token { kind, span: at..at + length }));
            at += length;
        }
        open.into_iter().for_each(|it| tokens[it].kind = Kind::Open(tokens.len()));
        Self { text, tokens }
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    /// The first bracket that is inside `most` others.
    pub fn deeper_than(&self, most: usize) -> Option<Range<usize>> {
        let mut depth = 0_usize;
        let is_too_deep = |token: &&Token| {
            match token.kind {
                Kind::Open(_) => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > most
        };
        self.tokens.iter().find(is_too_deep).map(|token| token.span.clone())
    }

    fn kind(&self, token: usize) -> Option<Kind> {
        self.tokens.get(token).map(|token| token.kind)
    }

    /// Past the last token, the empty stretch at the end of that one.
    fn span(&self, token: usize) -> Range<usize> {
        let end = self.tokens.last().map_or(0, |last| last.span.end);
        self.tokens.get(token).map_or(end..end, |token| token.span.clone())
    }

    fn spelling(&self, token: usize) -> &'a str {
        &self.text[self.span(token)]
    }

    /// A key or a name, less any quotes.
    fn name(&self, token: usize) -> &'a str {
        self.spelling(token).trim_matches('"')
    }

    /// What is between an opening bracket and its partner.
    fn entries(&self, open: usize) -> Vec<Entry> {
        let Some(Kind::Open(close)) = self.kind(open) else { return Vec::new() };
        let mut entries = Vec::new();
        let mut at = open + 1;
        while at < close {
            let key = (self.kind(at + 1) == Some(Kind::Colon)).then_some(at);
            let start = if key.is_some() { at + 2 } else { at };
            at = start;
            while at < close && self.tokens[at].kind != Kind::Comma {
                at = if let Kind::Open(end) = self.tokens[at].kind { end + 1 } else { at + 1 };
            }
            entries.extend((start < at).then(|| Entry { key, value: start..at.min(close) }));
            at += 1;
        }
        entries
    }
}

/// The kind and the length in bytes of what a text begins with. Space and comments have no kind.
fn first_token(text: &str) -> Option<(Option<Kind>, usize)> {
    let first = text.chars().next()?;
    let run_of = |belongs: fn(char) -> bool| text.find(|letter| !belongs(letter)).unwrap_or(text.len());
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.' | '+' | '-');
    Some(match first {
        '(' | '[' | '{' => (Some(Kind::Open(0)), 1),
        ')' | ']' | '}' => (Some(Kind::Close), 1),
        ',' => (Some(Kind::Comma), 1),
        ':' => (Some(Kind::Colon), 1),
        '"' => (Some(Kind::Text), quoted_length(text)),
        '/' if text.starts_with("//") => (None, run_of(|letter| letter != '\n')),
        '/' if text.starts_with("/*") => (None, comment_length(text)),
        'r' if text[1..].trim_start_matches('#').starts_with('"') => (Some(Kind::Text), raw_length(text)),
        _ if is_space(first) => (None, run_of(is_space)),
        _ if is_in_word(first) => (Some(Kind::Word), run_of(is_in_word)),
        _ => (Some(Kind::Stray), first.len_utf8()),
    })
}

/// As RON has it, which leaves out the no-break space.
fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

fn quoted_length(text: &str) -> usize {
    let mut is_escaped = true;
    let is_end = |byte: u8| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    text.bytes().position(is_end).map_or(text.len(), |end| end + 1)
}

/// Of `r#"…"#`, with any number of `#`.
fn raw_length(text: &str) -> usize {
    let start = text.find('"').unwrap_or(0) + 1;
    let end = format!("\"{}", &text[1..start - 1]);
    text[start..].find(&end).map_or(text.len(), |at| start + at + end.len())
}

/// Block comments nest.
fn comment_length(text: &str) -> usize {
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 && at < text.len() {
        (depth, at) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}
