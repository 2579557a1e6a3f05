//! Finding units' names in the sentences of format 1, which is all that its events have to say who did what.

use std::ops::Range;

use crate::UnitId;
use crate::components::Unit;

/// Every name that a unit has had so far, longest first.
#[derive(Default)]
pub struct Names(Vec<(String, UnitId)>);

struct Mention {
    unit: UnitId,
    span: Range<usize>,
}

impl Names {
    pub fn learn(&mut self, unit: Unit) {
        if !unit.name.is_empty() {
            let place = self.0.partition_point(|(other, _)| other.len() >= unit.name.len());
            self.0.insert(place, (unit.name, unit.id));
        }
    }

    /// The units that a sentence names in whole words, in its order.
    pub fn units_in(&self, text: &str) -> Vec<UnitId> {
        self.mentions(text).into_iter().map(|mention| mention.unit).collect()
    }

    /// A sentence less the umpire's working, which is in brackets. Brackets in a name stay.
    pub fn without_brackets(&self, text: &str) -> String {
        let mentions = self.mentions(text);
        let mut depth = 0;
        let mut kept = String::new();
        for (index, letter) in text.char_indices() {
            let is_in_name = || mentions.iter().any(|mention| mention.span.contains(&index));
            match letter {
                '(' if !is_in_name() && (depth > 0 || kept.ends_with(' ')) => {
                    kept.truncate(kept.trim_end().len());
                    depth += 1;
                }
                ')' if !is_in_name() && depth > 0 => depth -= 1,
                _ if depth == 0 => kept.push(letter),
                _ => {}
            }
        }
        kept
    }

    fn mentions(&self, text: &str) -> Vec<Mention> {
        let mut found: Vec<Mention> = Vec::new();
        for (name, unit) in &self.0 {
            for (start, _) in text.match_indices(name) {
                let span = start..start + name.len();
                let is_in_word = text[..start].ends_with(char::is_alphanumeric)
                    || text[span.end..].starts_with(char::is_alphanumeric);
                let is_in_longer_name = found.iter().any(|it| it.span.start < span.end && start < it.span.end);
                if !is_in_word && !is_in_longer_name {
                    found.push(Mention { unit: *unit, span });
                }
            }
        }
        found.sort_by_key(|mention| mention.span.start);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names() -> Names {
        let names = ["Guard (old)", "Guard", "Peña"].into_iter().zip(0..);
        Names(names.map(|(name, id)| (name.into(), UnitId(id))).collect())
    }

    #[test]
    fn the_longest_whole_name_is_found() {
        assert_eq!(names().units_in("Peña beat Guard (old), Guardians and Guard."), [2, 0, 1].map(UnitId));
    }

    #[test]
    fn the_working_goes_but_not_the_brackets_in_a_name() {
        let text = "Peña fired at Guard (old) (12″, (long) range): 2 hits.";
        assert_eq!(names().without_brackets(text), "Peña fired at Guard (old): 2 hits.");
    }
}
