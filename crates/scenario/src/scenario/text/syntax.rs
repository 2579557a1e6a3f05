//! Saying why a text does not parse, by its cause and not by where ron gave up.

use std::ops::Range;

use ron::Error;
use ron::error::SpannedError;

use super::{Kind, Source};
use crate::scenario::Problem;

type Cause = (Range<usize>, Problem);

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

fn curly_quote() -> Problem {
    Problem::new("this is a curly quote, of the kind that a word processor puts in")
        .suggest("text must begin and end with a straight quote: \"")
}

impl Source<'_> {
    /// The text at fault, and what is wrong with it.
    pub fn explain(&self, error: &SpannedError) -> Cause {
        let (next, offset) = self.stopped_at(error);
        (self.misnamed(&error.code, next))
            .or_else(|| self.number_for_name(&error.code, next))
            .or_else(|| self.misquoted(next))
            .or_else(|| self.split_name(next))
            .or_else(|| self.stray(next))
            .or_else(|| self.decimal_comma(next))
            .or_else(|| self.unmatched(next))
            .unwrap_or_else(|| self.unexpected(&error.code, next, offset))
    }

    /// The first token that ron had not finished with, and the very byte.
    pub(super) fn stopped_at(&self, error: &SpannedError) -> (usize, usize) {
        let ron::error::Position { line, col } = error.span.end;
        let line_start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let letters = self.text[line_start..].chars().take(col.saturating_sub(1));
        let offset = line_start + letters.map(char::len_utf8).sum::<usize>();
        (self.tokens.partition_point(|token| token.span.end <= offset), offset)
    }

    pub(super) fn touches_last(&self, token: usize) -> bool {
        token > 0 && token < self.tokens.len() && self.span(token - 1).end == self.span(token).start
    }

    /// The bracket that a token is directly inside, or that it closes.
    fn enclosing(&self, token: usize) -> Option<usize> {
        (0..token).rev().find(|open| matches!(self.kind(*open), Some(Kind::Open(close)) if close >= token))
    }

    fn misnamed(&self, error: &Error, next: usize) -> Option<Cause> {
        let last = |name: &str| (0..=next).rev().find(|token| self.spelling(*token) == name).map(|it| self.span(it));
        Some(match error {
            Error::NoSuchStructField { expected, found, .. } => {
                (last(found)?, Problem::unknown("key", found, *expected))
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                (last(found)?, Problem::unknown("name", found, *expected))
            }
            Error::DuplicateStructField { field, .. } => {
                (last(field)?, Problem::new(format!("`{field}` is given twice")).suggest("keep one of them"))
            }
            Error::MissingStructField { field, .. } => {
                let problem = Problem::new(format!("`{field}` is missing")).suggest("add it between these brackets");
                (self.span(self.enclosing(next)?), problem)
            }
            _ => return None,
        })
    }

    /// `facing: 180`. A sailor and a mathematician would mean different things by it, so it is not guessed at.
    fn number_for_name(&self, error: &Error, next: usize) -> Option<Cause> {
        let Error::SuggestRawIdentifier(number) = error else { return None };
        let token = (0..=next).rev().find(|token| self.spelling(*token) == number)?;
        let is_facing = token >= 2 && self.spelling(token - 2) == "facing";
        let is_bank = self.enclosing(token).is_some_and(|open| open > 0 && self.spelling(open - 1) == "Beside");
        if !(is_facing || is_bank) || number.parse::<f64>().is_err() {
            return None;
        }
        let advice = format!(
            "write Degrees({number}), which counts anticlockwise from east, or a point of the compass such as NorthWest"
        );
        Some((self.span(token), Problem::new("a number alone could be a bearing or an angle").suggest(advice)))
    }

    /// Once a closing quote is missed, the next opening one ends the text, and what it opened follows hard on it.
    fn misquoted(&self, next: usize) -> Option<Cause> {
        let is_text = |token| self.kind(token) == Some(Kind::Text);
        if is_text(next) && self.touches_number(next) {
            return Some((self.span(next).start..self.span(next).start + 1, inch_mark()));
        }
        let runs_on = matches!(self.kind(next), Some(Kind::Word | Kind::Stray | Kind::Text)) && self.touches_last(next);
        let is_unclosed = |token| is_text(token) && !self.spelling(token)[1..].trim_end_matches('#').ends_with('"');
        let text = match next.checked_sub(1) {
            Some(last) if is_text(last) && (runs_on || is_unclosed(last)) => last,
            _ if is_unclosed(next) => next,
            _ => return None,
        };
        let span = self.span(text);
        let spelling = self.spelling(text);
        let ends_a_value =
            |(at, quote): &(usize, &str)| spelling[at + quote.len()..].starts_with([',', ')', ']', ':', '\n']);
        Some(match spelling.match_indices(CURLY_QUOTES).find(ends_a_value) {
            Some((at, quote)) => (span.start + at..span.start + at + quote.len(), curly_quote()),
            None => {
                let advice = "end it with \", and write \\\" for a quote inside it";
                (span, Problem::new("the quotes round this text do not pair up").suggest(advice))
            }
        })
    }

    /// `North West`.
    fn split_name(&self, next: usize) -> Option<Cause> {
        let first = next.checked_sub(1)?;
        let is_name =
            |token| self.kind(token) == Some(Kind::Word) && self.spelling(token).starts_with(char::is_alphabetic);
        let ends_value = matches!(self.kind(next + 1), Some(Kind::Comma | Kind::Close));
        if !(is_name(first) && is_name(next) && ends_value) {
            return None;
        }
        let advice = format!("write {}{}", self.spelling(first), self.spelling(next));
        Some((self.span(first).start..self.span(next).end, Problem::new("this name takes no space").suggest(advice)))
    }

    fn stray(&self, next: usize) -> Option<Cause> {
        let letter = self.spelling(next).chars().next().filter(|_| self.kind(next) == Some(Kind::Stray))?;
        let out_of_place = || Problem::new(format!("`{letter}` has no place here"));
        let problem = match letter {
            _ if CURLY_QUOTES.contains(&letter) && !self.touches_number(next) => curly_quote(),
            '″' | '′' | '”' => inch_mark(),
            '\'' => Problem::new("text cannot be in single quotes").suggest("use double ones: \""),
            '−' | '–' | '—' => Problem::new("this is a dash, and not a minus sign").suggest("type a hyphen: -"),
            '=' => out_of_place().suggest("a key is followed by a colon"),
            ';' => out_of_place().suggest("entries are separated by commas"),
            '#' => out_of_place().suggest("a comment begins with //, and a colour goes in quotes"),
            _ if letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}') => {
                Problem::new("this is a no-break or invisible space, of the kind that is pasted from a web page")
                    .suggest("delete it, and type an ordinary space")
            }
            _ => out_of_place(),
        };
        Some((self.span(next), problem))
    }

    fn touches_number(&self, token: usize) -> bool {
        self.touches_last(token) && self.spelling(token - 1).parse::<f64>().is_ok()
    }

    /// `2,5` after a key, or among numbers that are then too many.
    fn decimal_comma(&self, next: usize) -> Option<Cause> {
        let open = self.enclosing(next)?;
        let entries = self.entries(open);
        let is_whole = |token: usize| self.spelling(token).parse::<i64>().is_ok();
        let is_split =
            |at: usize| is_whole(at) && is_whole(at + 2) && self.touches_last(at + 1) && self.touches_last(at + 2);
        let has_too_many =
            self.spelling(open) == "(" && (entries.len() > 2 || open > 0 && self.kind(open - 1) == Some(Kind::Word));
        let mut suspects = entries.iter().filter(|entry| entry.key.is_some() || has_too_many);
        let at = suspects.find(|entry| entry.value.start <= next && is_split(entry.value.start))?.value.start;
        let problem = Problem::new("this number seems to have a decimal comma").suggest(format!(
            "write it with a point: {}.{}",
            self.spelling(at),
            self.spelling(at + 2)
        ));
        Some((self.span(at).start..self.span(at + 2).end, problem))
    }

    fn unmatched(&self, next: usize) -> Option<Cause> {
        let open = self.enclosing(next)?;
        let partner = match self.spelling(open) {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        let line = self.text[..self.span(open).start].matches('\n').count() + 1;
        let problem = Problem::new(format!("the `{}` on line {line} is not closed", self.spelling(open)));
        match self.kind(next) {
            None => Some((self.span(open), problem.suggest(format!("a `{partner}` is missing")))),
            Some(Kind::Close) if self.spelling(next) != partner => {
                Some((self.span(next), problem.suggest(format!("a `{partner}` is missing before this"))))
            }
            _ => None,
        }
    }

    fn unexpected(&self, error: &Error, next: usize, offset: usize) -> Cause {
        let here = self.span(next);
        let last = self.span(next.saturating_sub(1));
        let found = self.spelling(next);
        let wants = |what: &str| Problem::new(format!("there should be {what} here"));
        let is_text = self.kind(next) == Some(Kind::Text);
        let unquoted = |problem: Problem| match is_text {
            true => problem.suggest(format!("write it without quotes: {}", self.name(next))),
            false => problem,
        };
        let follows_value = next > 0 && matches!(self.kind(next - 1), Some(Kind::Word | Kind::Text | Kind::Close));
        match error {
            Error::InvalidEscape(_) => {
                let text = if offset > here.start { here } else { last };
                (text, Problem::new("a backslash here stands for nothing").suggest("write \\\\ for a backslash"))
            }
            Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::InvalidIntegerDigit { .. }
                if offset > here.start =>
            {
                (here, wants(if found.parse::<f64>().is_ok() { "a whole number" } else { "a plain number" }))
            }
            Error::ExpectedComma | Error::ExpectedArrayEnd | Error::ExpectedMapEnd | Error::ExpectedStructLikeEnd
                if follows_value && self.kind(next) != Some(Kind::Close) =>
            {
                (last, Problem::new("a comma or a closing bracket is missing after this"))
            }
            Error::ExpectedStructLikeEnd => (here, Problem::new("there are too many values between these brackets")),
            Error::ExpectedDifferentLength { .. } => {
                (here, Problem::new("there are too few values between these brackets"))
            }
            Error::ExpectedString if self.kind(next) == Some(Kind::Word) => {
                (here, wants("text in quotes").suggest(format!("write \"{found}\"")))
            }
            Error::ExpectedString => (here, wants("text in quotes")),
            Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => (here, unquoted(wants("a key or a name"))),
            Error::ExpectedInteger => (here, unquoted(wants("a whole number, 0 or more"))),
            Error::IntegerOutOfBounds | Error::InvalidValueForType { .. } if self.touches_digits(next, offset) => (
                if offset > here.start { here } else { last },
                Problem::new("this number is negative, or far too large"),
            ),
            Error::ExpectedFloat => (here, unquoted(wants("a number"))),
            Error::ExpectedBoolean => (here, wants("true or false")),
            Error::ExpectedArray => (here, wants("a list").suggest("put it between [ and ], even if it has one entry")),
            Error::ExpectedMap => (here, wants("a `{`")),
            Error::ExpectedMapColon => (last, Problem::new("a colon is missing after this key")),
            Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => (here, wants("a `(`")),
            Error::ExpectedDifferentStructName { .. } => (last, wants("a `(`")),
            Error::TrailingCharacters => {
                let advice = "look above for a closing bracket too many";
                (here, Problem::new("the scenario has ended, and there is more after it").suggest(advice))
            }
            Error::UnclosedBlockComment => (here, Problem::new("a comment that begins with /* has no */")),
            Error::Message(text) => (last, Problem::new(text)),
            other => (here, Problem::new(other.to_string())),
        }
    }

    /// Whether ron stopped in a number, or just after one.
    fn touches_digits(&self, next: usize, offset: usize) -> bool {
        let token = if offset > self.span(next).start { next } else { next.saturating_sub(1) };
        self.spelling(token).parse::<f64>().is_ok()
    }
}

fn inch_mark() -> Problem {
    Problem::new("a length takes no inch mark").suggest("write the number alone: all lengths are inches")
}
