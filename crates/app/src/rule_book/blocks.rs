//! A section's body, cut into the parts that are set in different ways.

use pulldown_cmark::{Event, Tag};

use super::manual::{Provenance, parse};

#[derive(Debug, PartialEq)]
pub enum Block<'a> {
    Prose(&'a str),
    /// A paragraph or an item that says where it comes from, less the words that say so.
    Rule(Provenance, &'a str),
    /// The Markdown of each cell, by rows. The head is the first.
    Table(Vec<Vec<&'a str>>),
}

pub fn blocks(markdown: &str) -> Vec<Block<'_>> {
    let mut starts = Vec::new();
    let mut depth = 0;
    let mut is_after_table = false;
    for (event, range) in parse(markdown).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                let is_outermost = depth == 0 || (depth == 1 && tag == Tag::Item);
                depth += 1;
                if !is_outermost {
                    continue;
                }
                let is_table = matches!(tag, Tag::Table(_));
                let is_apart = starts.is_empty() || markdown[..range.start].ends_with("\n\n");
                if is_apart || is_table || is_after_table || Provenance::opening(&markdown[range.clone()]).is_some() {
                    starts.push(range.start);
                }
                is_after_table = is_table;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    // A list begins where its first item does.
    starts.dedup();
    starts.push(markdown.len());
    starts.windows(2).map(|ends| block(&markdown[ends[0]..ends[1]])).collect()
}

fn block(markdown: &str) -> Block<'_> {
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for (event, range) in parse(markdown).into_offset_iter() {
        match (event, rows.last_mut()) {
            (Event::Start(Tag::TableHead | Tag::TableRow), _) => rows.push(Vec::new()),
            (Event::Start(Tag::TableCell), Some(row)) => row.push(markdown[range].trim()),
            _ => {}
        }
    }
    match Provenance::opening(markdown) {
        _ if !rows.is_empty() => Block::Table(rows),
        Some((provenance, rest)) => Block::Rule(provenance, rest.trim_end()),
        None => Block::Prose(markdown.trim_end()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_and_table_is_a_block_and_a_plain_list_stays_with_its_paragraph() {
        let markdown = "\nSteps:\n- one\n- two\n\n- **Printed.** Bang.\n- **Ruling.** Twice,\n  at most.\n\n\
                        | A | |\n|---|---|\n| `1` | 2 |\n\nThe end.\n";
        let expected = [
            Block::Prose("Steps:\n- one\n- two"),
            Block::Rule(Provenance::Printed, "Bang."),
            Block::Rule(Provenance::Ruling, "Twice,\n  at most."),
            Block::Table(vec![vec!["A", ""], vec!["`1`", "2"]]),
            Block::Prose("The end."),
        ];
        assert_eq!(blocks(markdown), expected);
    }
}
