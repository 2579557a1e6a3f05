//! Small pieces of wording that messages share.

use adelante_geometry::Inches;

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

/// Says that `name` is not a known `what`, with the nearest known name or else all of them.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let likeness = |other: &&String| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    match adelante_geometry::least(&known, |other| -likeness(other)) {
        Some(nearest) if likeness(&nearest) > 0.8 => format!("unknown {what} \"{name}\"; did you mean \"{nearest}\"?"),
        Some(_) => format!("unknown {what} \"{name}\"; expected one of: {}", known.join(", ")),
        None => format!("unknown {what} \"{name}\"; there are none to choose from"),
    }
}

/// Text with its first letter a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}
