//! The server that the window runs. It is the same as `adelante serve`, and lasts until the window closes.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};

use adelante_net::ServerUrl;
use adelante_platform::Folders;
use adelante_play::Lobby;
use adelante_server::{BattleFolder, Options, Server, Started, USUAL_PORT, find_site};
use bevy::prelude::Resource;

#[derive(Resource, Default)]
pub struct Hosting {
    server: Option<Server>,
    /// The addresses that it has been opened to.
    urls: HashMap<IpAddr, ServerUrl>,
}

impl Hosting {
    /// Starts the server, which does not listen yet. If another program serves the folder, this is its address.
    pub fn start(&mut self, lobby: &Lobby, folders: &Folders) -> Result<Option<ServerUrl>, String> {
        if self.server.is_some() {
            return Ok(None);
        }
        let folder = BattleFolder::open(&folders.server).map_err(|error| error.to_string())?;
        let options = Options { library: lobby.library.clone(), folder, site: find_site(), public_url: None };
        match Server::start(options).map_err(|error| error.to_string())? {
            Started::Here(server) => self.server = Some(server),
            Started::Elsewhere(None) => return Err("another window is about to serve a battle".into()),
            Started::Elsewhere(url) => return Ok(url),
        }
        Ok(None)
    }

    /// Lets another program have the folder, if nobody was invited after all.
    pub fn stop_if_unused(&mut self) {
        self.server.take_if(|_| self.urls.is_empty());
    }

    pub fn is_serving(&self, url: &ServerUrl) -> bool {
        self.urls.values().any(|own| own == url)
    }

    /// It takes the port that old links have if it can, so that they still work.
    pub fn listen(&mut self, address: IpAddr, old_port: Option<u16>) -> Result<ServerUrl, String> {
        if let Some(url) = self.urls.get(&address) {
            return Ok(url.clone());
        }
        let server = self.server.as_ref().ok_or("the server has stopped")?;
        let listen = |port| server.listen(SocketAddr::new(address, port));
        let listening = listen(old_port.unwrap_or(USUAL_PORT)).or_else(|_| listen(0));
        let (_, url) = listening.map_err(|why| format!("it cannot listen on {address}: {why}"))?;
        self.urls.insert(address, url.clone());
        Ok(url)
    }
}
