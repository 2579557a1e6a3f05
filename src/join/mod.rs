//! `adelante join`: taking a seat at a battle that a server holds.

mod computer;

use adelante_engine::Library;
use adelante_net::Invitation;

use crate::failure::Usage;
use crate::help;
use crate::seats::Controller;

const EXAMPLES: &[(&str, &str)] = &[
    #[cfg(feature = "window")]
    ("Play, or watch, in the window", "adelante join LINK"),
    ("Let the computer take the seat", "adelante join LINK --player hard"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// A link that `adelante serve` or "Invite a friend" gave
    // Clap's errors quote the value, so it is read later.
    link: String,
    /// Who takes the seat: human, easy, normal, hard, rush, random or idle. The computer needs no window, and exits
    /// when the battle ends [default: human]
    #[arg(long, value_name = "WHO")]
    player: Option<Controller>,
}

impl Args {
    #[cfg(feature = "window")]
    pub fn needs_window(&self) -> bool {
        !matches!(self.player, Some(Controller::Computer(_)))
    }
}

pub fn run(args: Args, library: Library) -> anyhow::Result<()> {
    let invitation: Invitation =
        args.link.parse().map_err(|why| Usage(format!("the link cannot be followed: {why}")))?;
    match args.player {
        Some(Controller::Computer(level)) => computer::play(&library, &invitation, level),
        #[cfg(feature = "window")]
        _ => crate::window::join(library, invitation),
        #[cfg(not(feature = "window"))]
        _ => Err(Usage("this build has no window; give --player to have the computer take the seat".into()).into()),
    }
}
