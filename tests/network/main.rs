//! Battles over a link, through real sockets on loopback.

mod commands;
mod consent;
#[expect(dead_code, reason = "the program's own list of rule sets, with its fonts")]
#[path = "../../src/embedded.rs"]
mod embedded;
mod guards;
mod harness;
mod keeping;
mod mangled_messages;
#[expect(dead_code, reason = "the tests of files use the rest")]
#[path = "../files/mangling.rs"]
mod mangling;
mod secrecy;
#[cfg(feature = "window")]
mod table;
mod timing;
