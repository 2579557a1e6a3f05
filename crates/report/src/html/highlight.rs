//! Printing units' names in their sides' colours. It is only typography: nothing is learnt from the words.

use adelante_engine::{SideId, View};
use maud::{Markup, html};

use super::class;

/// A sentence as HTML, with each name that a unit began or ended with picked out.
pub fn coloured(last: &View, text: &str) -> Markup {
    let names = names_longest_first(last);
    let mut pieces = Vec::new();
    let mut plain_from = 0;
    for (start, _) in text.char_indices() {
        if start < plain_from || text[..start].ends_with(char::is_alphanumeric) {
            continue;
        }
        // A sentence may have taken a name's capital away.
        let written = |name: &str| {
            let here =
                text.get(start..start + name.len()).filter(|here| *here == name || *here == name.to_lowercase())?;
            (!text[start + name.len()..].starts_with(char::is_alphanumeric)).then_some(here)
        };
        if let Some((name, side)) = names.iter().find_map(|(name, side)| Some((written(name)?, side))) {
            pieces.push(html! { (text[plain_from..start]) b class=(class(*side)) { (name) } });
            plain_from = start + name.len();
        }
    }
    html! { @for piece in pieces { (piece) } (text[plain_from..]) }
}

/// A name that is only a number would be taken for every count and distance, so it is left plain.
fn names_longest_first(last: &View) -> Vec<(&str, SideId)> {
    let mut names: Vec<_> = last.scenario.units().map(|(_, side, unit)| (unit.name.as_str(), side)).collect();
    for unit in &last.scene.units {
        names.push((&unit.name, last.original_side(unit.id).unwrap_or(unit.side)));
    }
    names.retain(|(name, _)| name.contains(char::is_alphabetic));
    names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    names
}
