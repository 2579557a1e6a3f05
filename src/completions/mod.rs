//! `adelante completions`: a script that lets a shell complete the command line.
//!
//! clap writes what it knows, which is the commands and their options. It cannot offer a list of names together with
//! files, or the two halves of `SIDE=WHO`, so three shells get a few lines more from the files beside this one.

use std::io::{Write, stdout};

use adelante_engine::Library;
use clap_complete::Shell;

use crate::help;
use crate::seats::Controller;

const EXAMPLES: &[(&str, &str)] = &[
    ("For bash; then add `source ~/.adelante.bash` to ~/.bashrc", "adelante completions bash > ~/.adelante.bash"),
    ("For zsh, into a folder on its $fpath", "adelante completions zsh > ~/.zfunc/_adelante"),
    ("For fish", "adelante completions fish > ~/.config/fish/completions/adelante.fish"),
];

/// How clap's script for zsh begins its function. That script runs the function as it loads, so nothing can follow it.
const ZSH_OPENING: &str = "_adelante() {\n";

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command, library: &Library) -> anyhow::Result<()> {
    // Not straight to the output, where a closed pipe would make it panic.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
    let script = String::from_utf8(script)?;
    let script = match args.shell {
        Shell::Bash => script + &with_names(include_str!("names.bash"), library),
        Shell::Fish => script + &with_names(include_str!("names.fish"), library),
        Shell::Zsh => {
            let names = with_names(include_str!("names.zsh"), library);
            script.replacen(ZSH_OPENING, &format!("{names}\n{ZSH_OPENING}    _adelante_names && return\n"), 1)
        }
        _ => script,
    };
    Ok(stdout().write_all(script.as_bytes())?)
}

/// Fills in a template's lists. `@SIDES@` has a `scenario:side` for each side of each scenario.
fn with_names(template: &str, library: &Library) -> String {
    let sides = (library.scenarios.iter())
        .flat_map(|built_in| built_in.scenario.sides.iter().map(|side| format!("{}:{}", built_in.id, side.id)));
    template
        .replace("@SCENARIOS@", &Vec::from_iter(library.scenarios.iter().map(|it| it.id.as_str())).join(" "))
        .replace("@SIDES@", &Vec::from_iter(sides).join(" "))
        .replace("@RULES@", &Vec::from_iter(library.rule_sets.iter().map(|rules| rules.id())).join(" "))
        .replace("@WHO@", &Vec::from_iter(Controller::all().map(Controller::id)).join(" "))
}
