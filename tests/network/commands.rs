//! `adelante serve` and `adelante join`, as they are run.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use adelante_net::Invitation;
use adelante_platform::read_save;
use serde_json::Value;

use crate::harness::{PATIENCE, Peer};

fn adelante(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_adelante"));
    command
        .args(arguments)
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// It is killed when it is dropped.
struct Running(Child);

impl Running {
    fn start(folder: &Path, arguments: &[&str]) -> Self {
        Self(adelante(folder, arguments).spawn().unwrap())
    }

    fn links(&mut self) -> Value {
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("no links: {}", self.printed()))
    }

    /// Ends it, and returns whatever it printed that has not been read.
    fn printed(&mut self) -> String {
        _ = self.0.kill();
        let mut text = String::new();
        self.0.stdout.as_mut().unwrap().chain(self.0.stderr.as_mut().unwrap()).read_to_string(&mut text).unwrap();
        text
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn link(value: &Value) -> Invitation {
    value.as_str().unwrap().parse().unwrap()
}

fn failure(output: Output) -> (Option<i32>, String) {
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + 3 * PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "never saw {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn two_computers_fight_a_battle_with_secrets_to_its_end_through_a_killed_server_that_logs_no_link() {
    let directory = tempfile::tempdir().unwrap();
    let folder = directory.path();
    let mut server =
        Running::start(folder, &["serve", "agua-nada", "--listen", "127.0.0.1:0", "--data", "kept", "--json"]);
    let links = server.links();
    assert_eq!(Vec::from_iter(links["sides"].as_object().unwrap().keys()), ["chile", "germany"]);
    let all = [&links["sides"]["chile"], &links["sides"]["germany"], &links["watch"]].map(link);
    let mut computers =
        [0, 1].map(|side| Running::start(folder, &["join", &all[side].to_string(), "--player", "normal"]));

    let mut onlooker = Peer::join(&all[2]);
    wait_until("turn 2", || {
        onlooker.settle();
        onlooker.battle().turn() >= 2
    });
    let mut printed = server.printed();
    drop(server);
    let mut server = Running::start(folder, &["serve", "--listen", all[0].server.authority(), "--data", "kept"]);
    for computer in &mut computers {
        wait_until("the end", || computer.0.try_wait().unwrap().is_some());
        assert!(computer.0.wait().unwrap().success(), "{}", computer.printed());
    }

    let record = read_save(&folder.join(format!("kept/{}.adelante", all[0].key.battle))).unwrap().record;
    let reason = &record.outcome().unwrap().reason;
    let confirmed = onlooker.battle().events(adelante_engine::Viewer::Public);
    assert!(confirmed.zip(record.events(adelante_engine::Viewer::Public)).all(|(seen, kept)| seen == kept));
    for computer in &mut computers {
        let said = computer.printed();
        assert!(said.contains(reason) && !said.contains("refused"), "{said}");
        printed += &said;
    }
    printed += &server.printed();
    assert!(printed.contains("Listening on 127.0.0.1:"));
    assert!(all.iter().all(|link| !printed.contains(&String::from(link.key)[16..])), "{printed}");
}

#[test]
fn a_running_server_takes_another_battle_and_serves_only_its_site() {
    let directory = tempfile::tempdir().unwrap();
    let folder = directory.path();
    fs::create_dir(folder.join("site")).unwrap();
    fs::write(folder.join("site/index.html"), "<p>The site").unwrap();
    let mut server =
        Running::start(folder, &["serve", "first-volley", "--listen", "localhost:0", "--web", "site", "--json"]);
    let first = link(&server.links()["watch"]);

    let save = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/brigade.adelante");
    let added = String::from_utf8(adelante(folder, &["serve", save]).output().unwrap().stdout).unwrap();
    let second: Invitation = added.lines().last().unwrap().strip_prefix("  watch").unwrap().parse().unwrap();
    assert_eq!(Peer::join(&second).battle().turn(), read_save(Path::new(save)).unwrap().record.turn());
    let listed = String::from_utf8(adelante(folder, &["serve", "--json"]).output().unwrap().stdout).unwrap();
    let watched = listed.lines().map(|line| link(&serde_json::from_str::<Value>(line).unwrap()["watch"]));
    assert_eq!(Vec::from_iter(watched), [first.clone(), second]);

    let get = |path: &str| {
        let mut stream = TcpStream::connect(first.server.authority()).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
        std::io::read_to_string(stream).unwrap()
    };
    assert!(get("/").ends_with("<p>The site") && get("/").contains("x-frame-options: DENY"));
    assert!(
        ["/../adelante/server/host-key", "/%2e%2e/adelante/server/host-key"]
            .iter()
            .all(|path| get(path).starts_with("HTTP/1.1 404"))
    );
    #[cfg(target_os = "linux")]
    for name in ["", "host-key", &format!("{}.battle", first.key.battle)] {
        let mode = std::os::unix::fs::MetadataExt::mode(&folder.join("adelante/server").join(name).metadata().unwrap());
        assert_eq!(mode & 0o077, 0, "{name}");
    }
}

#[test]
fn mistakes_are_named_and_no_link_is_quoted() {
    let directory = tempfile::tempdir().unwrap();
    let folder = directory.path();
    fs::write(folder.join("index.html"), "").unwrap();
    let mut server = Running::start(folder, &["serve", "first-volley", "--listen", "127.0.0.1:0", "--json"]);
    let watch = link(&server.links()["watch"]);
    let good = watch.to_string();
    let mut altered = watch.clone();
    altered.key.secret ^= 1 << 127;
    let cases: [(&[&str], i32, &str); 8] = [
        (&["serve", "--listen", "7847"], 2, "write it as ADDRESS:PORT"),
        (&["serve", "--listen", watch.server.authority(), "--data", "other"], 1, "cannot listen on"),
        (&["serve", "--url", "https://war.example"], 1, "another server is using"),
        (&["serve", "--web", "other"], 1, "it has no index.html"),
        (&["serve", "--web", "."], 2, "cannot be kept inside --web"),
        (&["join", &good[..good.len() - 1], "--player", "easy"], 2, "its key is cut off"),
        (&["join", &altered.to_string(), "--player", "easy"], 1, "no such battle"),
        (&["join", &good, "--player", "easy"], 2, "that link is for onlookers"),
    ];
    for (arguments, code, words) in cases {
        let (given_code, message) = failure(adelante(folder, arguments).output().unwrap());
        assert!(given_code == Some(code) && message.contains(words), "{arguments:?}: {given_code:?}, {message}");
        assert!(!message.contains(&String::from(watch.key)[20..44]));
    }
}
