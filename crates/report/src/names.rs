//! Finding units' names in a sentence.

use std::ops::Range;

use adelante_engine::{SideId, UnitId, View};

/// One unit, where a sentence names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// Which.
    pub unit: UnitId,
    /// The side that brought it to the battle.
    pub side: SideId,
    /// Where its name is in the sentence.
    pub span: Range<usize>,
}

/// Every name that a unit began or ended with, longest first.
pub struct Names(Vec<(String, UnitId, SideId)>);

impl Names {
    /// Those of a battle, from its latest table.
    pub fn new(last: &View) -> Self {
        let first = last.scenario.units().map(|(id, side, unit)| (unit.name.clone(), id, side));
        let mut names = Self(first.collect());
        for unit in &last.scene.units {
            names.0.push((unit.name.clone(), unit.id, names.owner(unit.id).unwrap_or(unit.side)));
        }
        names.0.retain(|(name, ..)| !name.is_empty());
        names.0.sort_by_key(|(name, ..)| std::cmp::Reverse(name.len()));
        names
    }

    /// The side that brought a unit to the battle, whoever has it now.
    pub fn owner(&self, unit: UnitId) -> Option<SideId> {
        self.0.iter().find(|(_, id, _)| *id == unit).map(|(.., side)| *side)
    }

    /// The units that a sentence names in whole words, in its order.
    pub fn find(&self, text: &str) -> Vec<Mention> {
        let mut found: Vec<Mention> = Vec::new();
        for (name, unit, side) in &self.0 {
            for span in text.match_indices(name).map(|(start, _)| start..start + name.len()) {
                let is_in_word = text[..span.start].ends_with(char::is_alphanumeric)
                    || text[span.end..].starts_with(char::is_alphanumeric);
                if !is_in_word && !found.iter().any(|it| it.span.start < span.end && span.start < it.span.end) {
                    found.push(Mention { unit: *unit, side: *side, span });
                }
            }
        }
        found.sort_by_key(|mention| mention.span.start);
        found
    }

    /// A sentence less the umpire's working, which is in brackets. Brackets in a name stay.
    pub(crate) fn without_asides(&self, text: &str) -> String {
        let (mentions, mut depth, mut kept) = (self.find(text), 0, String::new());
        for (index, letter) in text.char_indices() {
            let is_in_name = mentions.iter().any(|mention| mention.span.contains(&index));
            match letter {
                '(' if !is_in_name && (depth > 0 || kept.ends_with(' ')) => {
                    kept.truncate(kept.trim_end().len());
                    depth += 1;
                }
                ')' if !is_in_name && depth > 0 => depth -= 1,
                _ if depth == 0 => kept.push(letter),
                _ => {}
            }
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names() -> Names {
        let names = ["Guard (old)", "Guard", "Peña"].into_iter().zip(0..);
        Names(names.map(|(name, id)| (name.into(), UnitId(id), SideId::First)).collect())
    }

    #[test]
    fn the_longest_whole_name_is_found() {
        let found = names().find("Peña beat Guard (old), Guardians and Guard.");
        assert_eq!(found.iter().map(|mention| mention.unit.0).collect::<Vec<_>>(), [2, 0, 1]);
    }

    #[test]
    fn asides_go_but_not_the_brackets_in_a_name() {
        let text = "Peña fired at Guard (old) (12″, (long) range): 2 hits.";
        assert_eq!(names().without_asides(text), "Peña fired at Guard (old): 2 hits.");
    }
}
