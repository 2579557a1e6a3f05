//! Writing a scenario as a person would: defaults left out, and a unit or a piece of terrain to a line.
//!
//! It tidies what serde writes and names no field's default, so a key that is added to the format is never lost.

mod tree;

use tree::{Entry, Node};

use super::Scenario;

/// A list that is longer than this gets a line for each entry.
const LONGEST_LIST: usize = 100;
/// These always do.
const TALL_LISTS: [&str; 3] = ["terrain", "sides", "units"];
/// Its default hangs on the other side's, which a reader should not have to work out.
const ALWAYS_SAID: &str = "home";
const INDENT: &str = "    ";

impl Scenario {
    /// The text of a file that reads back as this scenario.
    pub fn to_ron(&self) -> String {
        let options = super::read::dialect();
        let plain = options.to_string(self).expect("a scenario is plain data");
        let mut file = Node::read(&plain);
        // Compared as text, since a number that is not a number equals nothing.
        let is_same = |file: &Node| {
            Self::parse_unchecked(&format!("Scenario{}", file.flat()))
                .is_ok_and(|read| options.to_string(&read).is_ok_and(|text| text == plain))
        };
        let mut suspects = Vec::new();
        file.visit(&mut |entries| {
            for entry in entries.iter().filter(|entry| may_be_default(entry)) {
                suspects.extend((!suspects.contains(entry)).then(|| entry.clone()));
            }
        });
        let mut keep_if_same = |change: &dyn Fn(&mut Vec<Entry>)| {
            let mut shorter = file.clone();
            shorter.visit(&mut |entries| change(entries));
            if is_same(&shorter) {
                file = shorter;
            }
        };
        for suspect in &suspects {
            keep_if_same(&|entries| entries.retain(|entry| entry != suspect));
        }
        keep_if_same(&|entries| entries.iter_mut().for_each(shorten_number));
        format!("Scenario{}\n", tall(&file, 0))
    }
}

/// Whether a key holds nothing, zero or a bare name such as `Kepi`. Only reading the file back without it can tell.
fn may_be_default(entry: &Entry) -> bool {
    entry.is_field()
        && entry.key.as_deref() != Some(ALWAYS_SAID)
        && match &entry.value {
            Node::Word(word) => {
                ["0", "0.0", "\"\""].contains(&word.as_str()) || word.starts_with(char::is_alphabetic) && word != "true"
            }
            Node::Group { entries, .. } => entries.is_empty(),
        }
}

/// `6` for `6.0`.
fn shorten_number(entry: &mut Entry) {
    if let Node::Word(word) = &mut entry.value
        && word.ends_with(".0")
    {
        word.truncate(word.len() - 2);
    }
}

/// A group with a line for each entry.
fn tall(node: &Node, depth: usize) -> String {
    let Node::Group { name, brackets: [open, close], entries } = node else { return node.flat() };
    let mut text = format!("{name}{open}\n");
    let mut follows_block = false;
    for entry in entries {
        let is_block = is_tall(entry);
        if depth == 0 && (is_block || follows_block) {
            text.push('\n');
        }
        let value = if is_block { tall(&entry.value, depth + 1) } else { entry.value.flat() };
        text += &format!("{}{}{value},\n", INDENT.repeat(depth + 1), entry.label());
        follows_block = is_block;
    }
    format!("{text}{}{close}", INDENT.repeat(depth))
}

fn is_tall(entry: &Entry) -> bool {
    let is_listed = |entry: &Entry| entry.key.as_deref().is_some_and(|key| TALL_LISTS.contains(&key));
    match &entry.value {
        Node::Word(_) => false,
        Node::Group { brackets: ['(', _], entries, .. } => entries.iter().any(is_listed),
        Node::Group { entries, .. } => {
            !entries.is_empty() && (is_listed(entry) || entries.len() > 1 && entry.value.flat().len() > LONGEST_LIST)
        }
    }
}
