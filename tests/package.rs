//! The program as it is handed out. The archive's test needs Python 3: `cargo test --workspace --test package -- --ignored`.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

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
fn the_archive_has_the_site_and_unpacking_it_leaves_the_folders_that_are_there_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    // A script stands in for the program, which would be slow to pack.
    fs::write(path("adelante"), format!("#!/bin/sh\nexec '{}' \"$@\"\n", env!("CARGO_BIN_EXE_adelante"))).unwrap();
    fs::set_permissions(path("adelante"), PermissionsExt::from_mode(0o755)).unwrap();
    fs::create_dir_all(path("site/app")).unwrap();
    for file in ["index.html", "service-worker.js", "notices.txt", "app/program.bin"] {
        fs::write(path("site").join(file), file).unwrap();
    }
    let mut package = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/package"));
    let packed =
        package.args([path("adelante"), path("site")]).env("CARGO_TARGET_DIR", path("target")).output().unwrap();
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

    let deb = Command::new("dpkg-deb").arg("--contents").args(made.lines().nth(1)).output();
    if made.lines().count() > 1 {
        assert!(String::from_utf8(deb.unwrap().stdout).unwrap().contains("./usr/share/adelante/web/app/program.bin"));
    }
    // The real program finds the site from where it is installed.
    fs::remove_file(path("local/bin")).unwrap();
    fs::create_dir(path("local/bin")).unwrap();
    fs::copy(env!("CARGO_BIN_EXE_adelante"), path("local/bin/adelante")).unwrap();
    assert!(served_by(&path("local/bin/adelante"), &path("battles")).ends_with("app/program.bin"));
}

fn served_by(program: &Path, data: &Path) -> String {
    let mut serve = Command::new(program);
    serve.args(["serve", "first-volley", "--listen", "127.0.0.1:0", "--json", "--data"]).arg(data);
    let mut server = serve.stdout(Stdio::piped()).spawn().unwrap();
    let links = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut stream = TcpStream::connect(links.split('/').nth(2).unwrap()).unwrap();
    write!(stream, "GET /app/program.bin HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
    let response = std::io::read_to_string(stream);
    server.kill().unwrap();
    server.wait().unwrap();
    response.unwrap()
}
