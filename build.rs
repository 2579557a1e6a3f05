//! Rebuilds the program when a file is added to a folder that it embeds whole.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
    println!("cargo::rerun-if-changed=assets/starters");
    println!("cargo::rerun-if-changed=docs/rules");
}
