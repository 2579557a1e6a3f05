//! The program as it is handed out. The archive's test needs Python 3: `cargo test --workspace --test package -- --ignored`.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

#[test]
fn the_program_links_no_system_library() {
    let output = Command::new("ldd").arg(env!("CARGO_BIN_EXE_adelante")).output().unwrap();
    let linked = String::from_utf8(output.stdout).unwrap();
    let always_there = ["linux-vdso", "ld-linux", "libc.", "libm.", "libgcc_s.", "libdl.", "libpthread.", "librt."];
    assert!(linked.contains("libc."));
    for library in linked.lines() {
        assert!(always_there.iter().any(|name| library.contains(name)), "{library}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn unpacking_the_archive_leaves_the_folders_that_are_there_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    // A script stands in for the program, which would be slow to pack.
    fs::write(path("adelante"), format!("#!/bin/sh\nexec '{}' \"$@\"\n", env!("CARGO_BIN_EXE_adelante"))).unwrap();
    fs::set_permissions(path("adelante"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut package = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/package"));
    let packed = package.arg(path("adelante")).env("CARGO_TARGET_DIR", path("target")).output().unwrap();
    let made = String::from_utf8(packed.stdout).unwrap();
    let archive = made.lines().next().unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&packed.stderr)));

    fs::create_dir_all(path("local/share")).unwrap();
    fs::set_permissions(path("local/share"), PermissionsExt::from_mode(0o700)).unwrap();
    fs::create_dir(path("programs")).unwrap();
    symlink(path("programs"), path("local/bin")).unwrap();
    let mut unpack = Command::new("tar");
    unpack.args(["-xzf", archive, "--strip-components=1", "-C"]).arg(path("local"));
    assert!(unpack.status().unwrap().success());
    assert!(path("local/bin").is_symlink() && path("programs/adelante").is_file());
    assert_eq!(path("local/share").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
