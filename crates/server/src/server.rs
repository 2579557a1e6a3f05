//! Starting the server, and opening it to an address.

use std::fs::File;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use adelante_engine::Library;
use adelante_net::ServerUrl;
use tokio::net::TcpSocket;
use tokio::runtime::Runtime;

use crate::battles::Battles;
use crate::folder::{BattleFolder, FolderError};
use crate::http::{self, Shared};
use crate::limits::MAX_CONNECTIONS;
use crate::listener::{ConnectionCounts, accept_all};
use crate::networks::url_for;
use crate::ticks::Tickers;

pub const USUAL_PORT: u16 = 7847;

/// They run the rules and wait for the disk.
const WORKING_THREADS: usize = 32;
const UNLOAD_EVERY: Duration = Duration::from_secs(60);
const BACKLOG: u32 = 1024;

pub struct Options {
    pub library: Arc<Library>,
    pub folder: BattleFolder,
    /// The browser build.
    pub site: Option<PathBuf>,
    /// What links begin with, if that is not the address that it listens on.
    pub public_url: Option<ServerUrl>,
}

pub enum Started {
    /// It does not listen yet.
    Here(Server),
    /// Another server has the folder. It is at this address, if it listens.
    Elsewhere(Option<ServerUrl>),
}

/// It runs on threads of its own, until it is dropped.
pub struct Server {
    /// It is dropped before the lock, and waits for any write in hand.
    runtime: Runtime,
    shared: Arc<Shared>,
    counts: ConnectionCounts,
    tickers: Arc<Tickers>,
    _lock: File,
}

impl Server {
    pub fn start(Options { library, folder, site, public_url }: Options) -> Result<Started, FolderError> {
        let Some(lock) = folder.lock()? else { return Ok(Started::Elsewhere(folder.address())) };
        let host_key = folder.host_key()?;
        // A connection may need a file as well as its socket, and the usual limit is 1,024.
        _ = rlimit::increase_nofile_limit(3 * MAX_CONNECTIONS as u64);
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.enable_all().thread_name("Server").max_blocking_threads(WORKING_THREADS).build();
        let unusable = |cause| FolderError::Unusable { folder: folder.path().into(), cause };
        let runtime = runtime.map_err(unusable)?;
        let tickers = Arc::new(Tickers::start(&runtime).map_err(unusable)?);

        let shared = Arc::new(Shared { battles: Battles::new(library, folder), host_key, public_url, site });
        runtime.spawn(unload_deserted(shared.clone()));
        Ok(Started::Here(Self { runtime, shared, counts: ConnectionCounts::default(), tickers, _lock: lock }))
    }

    /// Returns the address with its port, which the system chooses if it is 0, and what links there begin with.
    pub fn listen(&self, address: SocketAddr) -> io::Result<(SocketAddr, ServerUrl)> {
        let _in_runtime = self.runtime.enter();
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // Otherwise a server that was killed would keep its port for a minute. On Windows it would let others share it.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let listener = socket.listen(BACKLOG)?;
        let address = listener.local_addr()?;
        let url = self.shared.public_url.clone().unwrap_or_else(|| url_for(address));
        self.shared.battles.folder.note_address(&url)?;
        let routes = http::routes(self.shared.clone(), url.clone());
        self.runtime.spawn(accept_all(listener, routes, self.counts.clone(), self.tickers.clone()));
        Ok((address, url))
    }
}

async fn unload_deserted(shared: Arc<Shared>) {
    loop {
        tokio::time::sleep(UNLOAD_EVERY).await;
        shared.battles.unload_deserted();
    }
}

/// The browser build that came with this program: where the packages put it, or where `scripts/web` does.
pub fn find_site() -> Option<PathBuf> {
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok()?;
    let prefix = program.parent()?.parent()?;
    let is_site = |folder: &PathBuf| {
        ["index.html", "service-worker.js", "notices.txt"].iter().all(|file| folder.join(file).is_file())
    };
    [prefix.join("share/adelante/web"), prefix.join("web")].into_iter().find(is_site)
}
