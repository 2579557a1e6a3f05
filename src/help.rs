//! The examples at the foot of `--help`.

use clap::builder::{StyledStr, Styles};

/// Each example is what it does, and then the line to type.
pub fn examples(examples: &[(&str, &str)]) -> StyledStr {
    let styles = Styles::default();
    let header = styles.get_header();
    let literal = styles.get_literal();
    let entries = examples.iter().map(|(purpose, line)| format!("\n  # {purpose}\n  {literal}{line}{literal:#}"));
    format!("{header}Examples:{header:#}{}", Vec::from_iter(entries).join("\n")).into()
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use crate::Cli;

    #[test]
    fn every_command_has_examples_that_parse() {
        let program = Cli::command();
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let lines = Vec::from_iter(help.lines().skip(1).map(str::trim).filter(|line| line.starts_with("adelante")));
            assert!(!lines.is_empty(), "{} has no examples", command.get_name());
            assert_eq!(lines.len(), help.matches("  # ").count(), "{help}");
            for line in lines {
                let words = Vec::from_iter(line.split(' ').take_while(|word| *word != ">"));
                assert!(words.contains(&command.get_name()), "{line}");
                assert!(line.len() <= 78, "a terminal would break this: {line}");
                Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{line}: {error}"));
            }
        }
    }
}
