//! A manual's text: its sections, the provenance of each rule, and searching it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// How many letters of context a hit has before it, and after.
const CONTEXT: (usize, usize) = (30, 60);

/// A heading, and what follows it up to the next.
pub struct Section<'a> {
    /// The number of hashes before its heading; 0 for any text before the first.
    pub level: usize,
    pub heading: &'a str,
    pub body: &'a str,
}

impl Section<'_> {
    /// Its anchor, as GitHub makes it.
    pub fn slug(&self) -> String {
        let kept = self.heading.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    }
}

pub fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

pub fn sections(markdown: &str) -> Vec<Section<'_>> {
    let mut sections = vec![Section { level: 0, heading: "", body: "" }];
    let mut body_start = 0;
    for (event, range) in parse(markdown).into_offset_iter() {
        let Event::Start(Tag::Heading { level, .. }) = event else { continue };
        if let Some(above) = sections.last_mut() {
            above.body = &markdown[body_start..range.start];
        }
        body_start = range.end;
        sections.push(Section {
            level: level as usize,
            heading: markdown[range].trim_start_matches('#').trim(),
            body: "",
        });
    }
    if let Some(last) = sections.last_mut() {
        last.body = &markdown[body_start..];
    }
    sections.retain(|section| section.level > 0 || !section.body.is_empty());
    sections
}

/// The place of the section with a slug. A rule comes before a chapter of the same name.
pub fn find(sections: &[Section], slug: &str) -> Option<usize> {
    (0..sections.len()).filter(|place| sections[*place].slug() == slug).max_by_key(|place| sections[*place].level)
}

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Printed,
    Ruling,
    HouseRule,
}

impl Provenance {
    const ALL: [Self; 3] = [Self::Printed, Self::Ruling, Self::HouseRule];

    pub fn name(self) -> &'static str {
        ["Printed", "Ruling", "House rule"][self as usize]
    }

    /// The provenance that a paragraph or an item of a list opens with, and the rest of it.
    pub fn opening(block: &str) -> Option<(Self, &str)> {
        let (lead, rest) = block.trim_start_matches("- ").strip_prefix("**")?.split_once("**")?;
        let provenance = Self::ALL.into_iter().find(|provenance| provenance.name() == lead.trim_end_matches('.'))?;
        Some((provenance, rest.trim_start_matches([':', ' '])))
    }

    /// The provenance that a cell of a table gives, alone or in brackets.
    pub fn named_in(cell: &str) -> Option<Self> {
        let cell = cell.replace('*', "").to_lowercase();
        let is_named = |name: String| cell == name || cell.contains(&format!("({name})"));
        Self::ALL.into_iter().find(|provenance| is_named(provenance.name().to_lowercase()))
    }
}

/// A section that has every word sought.
#[derive(Debug, PartialEq, Eq)]
pub struct Hit {
    pub section: usize,
    /// A few words either side of the first match.
    pub context: String,
    /// Where the match is in those; empty if only the heading has it.
    pub matched: Range<usize>,
}

/// Sections whose headings match come first.
pub fn search(sections: &[Section], query: &str) -> Vec<Hit> {
    let query = query.to_ascii_lowercase();
    let words: Vec<&str> = query.split_whitespace().collect();
    let is_in_heading =
        |section: &Section| words.iter().all(|word| section.heading.to_ascii_lowercase().contains(word));
    let hit = |(place, section): (usize, &Section)| {
        let text = plain(section.body);
        // Only ASCII is folded, so that places in the one are places in the other.
        let folded = text.to_ascii_lowercase();
        let heading = section.heading.to_ascii_lowercase();
        words.iter().all(|word| folded.contains(word) || heading.contains(word)).then(|| {
            let mut sought = [query.trim()].into_iter().chain(words.iter().copied());
            let found = sought.find_map(|word| folded.find(word).map(|start| start..start + word.len()));
            in_context(place, &text, found.unwrap_or(0..0))
        })
    };
    let mut hits: Vec<Hit> = sections.iter().enumerate().filter(|_| !words.is_empty()).filter_map(hit).collect();
    hits.sort_by_key(|hit| !is_in_heading(&sections[hit.section]));
    hits
}

fn in_context(section: usize, text: &str, found: Range<usize>) -> Hit {
    let spaces = || text.match_indices(' ').map(|(place, _)| place);
    let start = spaces().take_while(|space| space + CONTEXT.0 < found.start).last();
    let end = spaces().find(|space| *space > found.end + CONTEXT.1);
    let before = start.map_or(text[..found.start].into(), |start| format!("…{}", &text[start + 1..found.start]));
    let after = end.map_or(text[found.end..].into(), |end| format!("{}…", &text[found.end..end]));
    let matched = before.len()..before.len() + found.len();
    Hit { section, context: [&before, &text[found], &after].concat(), matched }
}

/// Markdown as one line of its words.
fn plain(markdown: &str) -> String {
    let mut text = String::new();
    for event in parse(markdown) {
        match event {
            Event::Text(words) | Event::Code(words) => text += &words,
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            _ => text.push(' '),
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
#[cfg(test)]
mod tests {
    use super::*;

    const MANUAL: &str = "Preface\n## Fire\n### Guns, walls & `houses`\n```\n# not one\n```\n### Fire\n\
        **Printed.** Half of the ½″ bases take\n[cover](#cover) from a **wall**.\n### Cover\n| A | B |\n|---|---|\n";

    #[test]
    fn a_manual_is_cut_at_its_headings_and_a_rule_is_found_before_its_chapter() {
        let sections = sections(MANUAL);
        assert_eq!(
            Vec::from_iter(sections.iter().map(Section::slug)),
            ["", "fire", "guns-walls--houses", "fire", "cover"]
        );
        assert_eq!((sections[0].body, sections[1].body, sections[2].body), ("Preface\n", "", "```\n# not one\n```\n"));
        assert_eq!((find(&sections, "fire"), find(&sections, "melee")), (Some(3), None));
    }

    #[test]
    fn a_search_sees_through_markup_and_line_ends_and_puts_headings_first() {
        let sections = sections(MANUAL);
        let found = |query| Vec::from_iter(search(&sections, query).iter().map(|hit| hit.section));
        assert_eq!(
            (found("COVER"), found("wall fire"), found("lance"), found(" ")),
            (vec![4, 3], vec![3], vec![], vec![])
        );
        let hit = search(&sections, "take cover").remove(0);
        assert_eq!(&hit.context[hit.matched], "take cover");
        assert!(hit.context.ends_with("½″ bases take cover from a wall."), "{}", hit.context);
    }

    #[test]
    fn a_standing_is_read_from_the_start_of_a_block_or_from_a_cell() {
        assert_eq!(Provenance::opening("- **House rule.** Ours."), Some((Provenance::HouseRule, "Ours.")));
        assert_eq!(Provenance::opening("1. **Move.** Printed."), None);
        assert_eq!(
            ["Troops (**printed**)", "Ruling", "A ruling class"].map(Provenance::named_in),
            [Some(Provenance::Printed), Some(Provenance::Ruling), None]
        );
    }
}
