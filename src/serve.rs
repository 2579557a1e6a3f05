//! `adelante serve`: holding battles for players who join by link.

use std::io::{IsTerminal, Write, stdout};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use adelante_engine::{Library, Record, Seed, words};
use adelante_net::ServerUrl;
use adelante_platform::{SERVER_FOLDER, data_folder, open_scenario};
use adelante_server::{BattleFolder, Heading, Options, Role, Server, Started, USUAL_PORT, find_site, with_fresh_dice};
use anyhow::Context;

use crate::failure::{LONGEST_LINE, Usage};
use crate::help;
use crate::opened::{is_save, open_save};

const EXAMPLES: &[(&str, &str)] = &[
    ("Start a battle for two browsers on this computer", "adelante serve agua-nada"),
    ("Open it to the home network", "adelante serve agua-nada --listen 0.0.0.0:7847"),
    ("Go on with a saved battle over a link", "adelante serve friday.adelante"),
    ("Serve the battles that it already holds", "adelante serve"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// A battle to start: a built-in scenario's id, or the path of a scenario file or a save. If a server is already
    /// running on the same folder, that one takes it
    #[arg(value_name = "SCENARIO|SAVE")]
    source: Option<PathBuf>,
    /// Where to listen. Port 0 takes any that is free [default: 127.0.0.1:7847, which only this computer can reach]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = listening_address)]
    listen: Option<SocketAddr>,
    /// The name that players reach it by, as behind a proxy [default: the address that it listens on]
    #[arg(long, value_name = "URL")]
    url: Option<ServerUrl>,
    /// Where the battles and the host's key are kept [default: server, in Adelante's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The browser build to serve [default: the one that came with the program]
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    /// Print each battle's links as one line of JSON
    #[arg(long)]
    json: bool,
}

fn listening_address(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim().to_lowercase().replace("localhost", &Ipv4Addr::LOCALHOST.to_string());
    let with_usual_port = |_| text.parse().map(|address: IpAddr| SocketAddr::new(address, USUAL_PORT));
    text.parse().or_else(with_usual_port).map_err(|_| format!("write it as ADDRESS:PORT, such as 0.0.0.0:{USUAL_PORT}"))
}

pub fn run(args: Args, library: Library) -> anyhow::Result<()> {
    let record = args.source.as_deref().map(|source| record_of(source, &library)).transpose()?;
    let folder = BattleFolder::open(&args.data.clone().unwrap_or_else(|| data_folder().join(SERVER_FOLDER)))?;
    let site = args.web.as_deref().map(|site| checked_site(site, &folder)).transpose()?.or_else(find_site);
    let has_site = site.is_some();
    let options = Options { library: Arc::new(library), folder: folder.clone(), site, public_url: args.url.clone() };
    let (server, url) = match Server::start(options)? {
        Started::Here(server) => {
            let wanted = args.listen.unwrap_or((Ipv4Addr::LOCALHOST, USUAL_PORT).into());
            let (address, url) = server.listen(wanted).with_context(|| format!("cannot listen on {wanted}"))?;
            describe(address, &folder, has_site);
            (Some(server), url)
        }
        Started::Elsewhere(url) => (None, other_server(url, &args, &folder)?),
    };
    let battles = match record {
        Some(record) => vec![folder.add(&record)?],
        None if args.json || stdout().is_terminal() => folder.unfinished(),
        // What a service prints goes to a log.
        None => Vec::new(),
    };
    for battle in &battles {
        print_links(battle, &url, args.json)?;
    }
    if server.is_none() {
        return Ok(());
    }
    // Every order is on the disk already, so it may be ended at any moment.
    loop {
        std::thread::park();
    }
}

fn record_of(source: &Path, library: &Library) -> anyhow::Result<Record> {
    if is_save(source) {
        let record = open_save(source, library)?.record;
        return with_fresh_dice(library, record).with_context(|| source.display().to_string());
    }
    Ok(library.start(open_scenario(library, source)?, Seed::fresh())?.record().clone())
}

fn checked_site(site: &Path, folder: &BattleFolder) -> anyhow::Result<PathBuf> {
    if !site.join("index.html").is_file() {
        anyhow::bail!("--web {}: it has no index.html, so it is not the browser build", site.display());
    }
    if folder.path().canonicalize()?.starts_with(site.canonicalize()?) {
        anyhow::bail!(Usage("the battles cannot be kept inside --web, where anyone could download them".into()));
    }
    Ok(site.into())
}

/// It goes on as it was started, so options that ask for something else are refused.
fn other_server(url: Option<ServerUrl>, args: &Args, folder: &BattleFolder) -> anyhow::Result<ServerUrl> {
    let in_use = format!("another server is using {}", folder.path().display());
    let url = url.with_context(|| format!("{in_use}; stop it, or choose another folder with --data"))?;
    let wanted = args.url.clone().or(args.listen.filter(|address| address.port() != 0).map(adelante_server::url_for));
    if wanted.is_some_and(|wanted| wanted != url) {
        anyhow::bail!("{in_use}, at {url}; stop it first, or leave out --listen and --url to use it");
    }
    eprintln!("The server for that folder is running already, at {url}");
    Ok(url)
}

fn describe(address: SocketAddr, folder: &BattleFolder, has_site: bool) {
    let reach = if address.ip().is_loopback() { ", which only this computer can reach" } else { "" };
    eprintln!("Listening on {address}{reach}. Ctrl+C stops it, and loses nothing.");
    eprintln!("The battles are kept in {}.", folder.path().display());
    if !has_site {
        eprintln!("No browser build was found, so the links open only with `adelante join`. --web names one.");
    }
}

fn print_links(battle: &Heading, url: &ServerUrl, as_json: bool) -> anyhow::Result<()> {
    let mut out = stdout().lock();
    if as_json {
        return Ok(writeln!(out, "{}", battle.links_as_json(url))?);
    }
    let names = [&battle.sides[0], &battle.sides[1], "watch"].map(|name| words::printable(name, words::NAME_SHOWN));
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    writeln!(out, "{}", words::printable(&battle.title, LONGEST_LINE))?;
    for (name, role) in names.iter().zip(Role::ALL) {
        writeln!(out, "  {name:width$}  {}", battle.link(url, role))?;
    }
    Ok(())
}
