//! Small pieces of wording that messages share.

use adelante_geometry::{Inches, Point};

/// How many letters of a name a message quotes.
pub const NAME_SHOWN: usize = 60;

/// A length as a player would say it: `12″`, `7.5″`.
pub fn inches(length: Inches) -> String {
    let tenths = (length * 10.0).round() / 10.0 + 0.0;
    format!("{tenths}″")
}

/// A chance as a percentage, never rounded to certainty either way.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        p if p > 1e-9 && p < 0.5 => "<1%".into(),
        p if (99.5..100.0 - 1e-9).contains(&p) => ">99%".into(),
        p => format!("{:.0}%", p.abs()),
    }
}

/// A number with its sign: `+2`, `−3`.
pub fn signed(number: i32) -> String {
    if number < 0 { format!("−{}", -number) } else { format!("+{number}") }
}

/// A count and its noun: `1 hit`, `3 hits`.
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

/// Names joined as a sentence would: `a, b and c`.
pub fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A number as a file would give it, however wild.
pub fn number(number: f64) -> String {
    if number == 0.0 || (1e-6..1e9).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

/// A position as a file would give it: `(31, 15.5)`.
pub fn point(point: Point) -> String {
    format!("({}, {})", number(point.x), number(point.y))
}

/// Someone else's text as one line that is safe for a terminal, cut short after `most` letters.
pub fn printable(text: &str, most: usize) -> String {
    let shown = |letter: char| match letter {
        '\t' | '\n' | '\r' => ' ',
        // These break a line, or reverse what follows.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    let mut letters = text.chars();
    let kept: String = letters.by_ref().take(most).map(shown).collect();
    if letters.next().is_some() { kept + "…" } else { kept }
}

/// Says that `name` is not a known `what`, with the nearest known name or else all of them.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let name = printable(name, NAME_SHOWN);
    format!("unknown {what} \"{name}\"; {}", nearest(&name, known))
}

/// Offers the known name that is nearest to a wrong one, or else all of them.
pub fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    const MAX_LISTED: usize = 24;
    let known: Vec<String> = known.into_iter().map(|name| printable(name.as_ref(), NAME_SHOWN)).collect();
    let name = name.to_lowercase();
    let likeness = |other: &&String| strsim::jaro_winkler(&name, &other.to_lowercase());
    match adelante_geometry::min_by_score(&known, |other| -likeness(other)) {
        Some(nearest) if likeness(&nearest) > 0.8 => format!("did you mean \"{nearest}\"?"),
        Some(_) if known.len() > MAX_LISTED => format!("expected one of: {}, …", known[..MAX_LISTED].join(", ")),
        Some(_) => format!("expected one of: {}", known.join(", ")),
        None => "there are none to choose from".into(),
    }
}

/// Text with its first letter a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// A run of faces: `1–4`, `6`.
pub fn span(lowest: u8, highest: u8) -> String {
    match lowest.cmp(&highest) {
        std::cmp::Ordering::Less => format!("{lowest}–{highest}"),
        std::cmp::Ordering::Equal => lowest.to_string(),
        std::cmp::Ordering::Greater => "nothing".into(),
    }
}

/// A name as it goes inside a sentence: "The Alamo" becomes "the Alamo".
pub fn mid_sentence(name: &str) -> String {
    name.strip_prefix("The ").map_or_else(|| name.to_owned(), |rest| format!("the {rest}"))
}

/// "1st", "22nd".
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
