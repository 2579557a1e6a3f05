//! Ending on Ctrl+C, `kill` or the closing of the terminal, with no temporary file left behind.

use std::io::{IsTerminal, stderr, stdin, stdout};

use adelante_platform::pause_writing;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The signal still ends the program, as soon as the files that are being written are whole.
pub fn finish_files_before_ending() {
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
    // `nohup` leaves no terminal, and must go on ignoring a hang-up.
    if stdin().is_terminal() || stdout().is_terminal() || stderr().is_terminal() {
        _ = signals.add_signal(SIGHUP);
    }
    // It waits on the system for as long as the program runs, so it has a thread of its own.
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _paused = pause_writing();
            _ = emulate_default_handler(signal);
        }
    });
}
