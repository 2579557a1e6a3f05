//! Mending keys and names that ron refuses but that can mean only one thing: `color`, `east`, `"West"`.
//!
//! One token always becomes one token, so a place in the mended text leads back to the text as it was typed.

use std::ops::Range;

use ron::Error;
use ron::error::SpannedError;

use super::{Kind, Source};
use crate::spelling::{find_name, find_word, simplified};

impl Source<'_> {
    /// The text with the spelling that ron stopped at mended, wherever it is used so.
    pub fn respelt(&self, error: &SpannedError) -> Option<String> {
        let (next, _) = self.stopped_at(error);
        match &error.code {
            Error::NoSuchStructField { expected, found, .. } => self.with_words_mended(found, expected, true),
            Error::NoSuchEnumVariant { expected, found, .. } => self.with_words_mended(found, expected, false),
            Error::ExpectedDifferentStructName { expected, found } => self.with_words_mended(found, &[expected], false),
            Error::SuggestRawIdentifier(found) if found.starts_with(char::is_alphabetic) => {
                self.with_tokens(|token| (self.spelling(token) == found).then(|| found.replace('-', "_")))
            }
            Error::ExpectedIdentifier if self.kind(next) == Some(Kind::Text) => self.with_quotes_dropped(next),
            _ => None,
        }
    }

    /// The text with `True` and `FALSE` in lower case. In a house rule, ron would take them for names and not object.
    pub fn with_plain_booleans(&self) -> Option<String> {
        self.with_tokens(|token| {
            let boolean = ["true", "false"].into_iter().find(|word| word.eq_ignore_ascii_case(self.spelling(token)));
            boolean.map(String::from)
        })
    }

    /// Where a stretch of this text is in the one that it was mended from.
    pub fn span_in(&self, typed: &Source, span: Range<usize>) -> Range<usize> {
        let moved = |offset: usize| {
            let Some(token) = self.tokens.partition_point(|token| token.span.start <= offset).checked_sub(1) else {
                return offset;
            };
            let own = self.span(token);
            let theirs = typed.span(token);
            if offset >= own.end {
                theirs.end + (offset - own.end)
            } else if self.spelling(token) == typed.spelling(token) {
                theirs.start + (offset - own.start)
            } else {
                theirs.start
            }
        };
        let [start, end] = [span.start, span.end].map(|offset| typed.text.floor_char_boundary(moved(offset)));
        start..end.max(start)
    }

    fn is_key(&self, token: usize) -> bool {
        self.kind(token + 1) == Some(Kind::Colon)
    }

    fn with_words_mended(&self, found: &str, expected: &[&str], are_keys: bool) -> Option<String> {
        let meant = expected[find_word(found, expected)?];
        let found = simplified(found);
        self.with_tokens(|token| {
            if self.kind(token) != Some(Kind::Word) || self.is_key(token) != are_keys {
                return None;
            }
            let word = self.spelling(token);
            if !word.starts_with(char::is_alphabetic) {
                None
            } else if simplified(word) == found {
                Some(meant.into())
            } else {
                find_name(word, expected).map(|other| expected[other].into())
            }
        })
    }

    /// Elsewhere the same text may rightly be in quotes, so only its uses after the same key are mended.
    fn with_quotes_dropped(&self, quoted: usize) -> Option<String> {
        let word = self.name(quoted).replace([' ', '-'], "_");
        let is_a_word = word.starts_with(char::is_alphabetic)
            && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let is_alone = !self.touches_word(quoted);
        if !is_a_word || !is_alone {
            return None;
        }
        let key_of = |token: usize| token.checked_sub(2).filter(|key| self.is_key(*key)).map(|key| self.spelling(key));
        self.with_tokens(|token| {
            let is_alike = key_of(quoted).is_some()
                && key_of(token) == key_of(quoted)
                && self.spelling(token) == self.spelling(quoted)
                && !self.touches_word(token);
            (token == quoted || is_alike).then(|| word.clone())
        })
    }

    /// Whether a token would run into its neighbour if it had no quotes.
    fn touches_word(&self, token: usize) -> bool {
        let is_word = |token| matches!(self.kind(token), Some(Kind::Word | Kind::Text));
        (self.touches_last(token) && is_word(token - 1)) || (self.touches_last(token + 1) && is_word(token + 1))
    }

    /// The text with some tokens spelt anew, if that changes it.
    fn with_tokens(&self, new_spelling: impl Fn(usize) -> Option<String>) -> Option<String> {
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for token in 0..self.tokens.len() {
            if let Some(spelling) = new_spelling(token) {
                text += &self.text[copied..self.span(token).start];
                text += &spelling;
                copied = self.span(token).end;
            }
        }
        text += &self.text[copied..];
        (text != self.text).then_some(text)
    }
}
