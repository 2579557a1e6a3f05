//! The addresses that this computer can be reached at.

use std::net::{IpAddr, SocketAddr};

use adelante_net::ServerUrl;

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The system's name for the interface.
    pub name: String,
    pub address: IpAddr,
}

/// Loopback is left out. The likeliest to be a home network is first.
pub fn networks() -> Vec<Network> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| !interface.is_loopback() && !interface.is_link_local() && interface.ip().is_ipv4());
    interfaces.sort_by_key(|interface| match interface.ip() {
        IpAddr::V4(address) if address.octets()[..2] == [192, 168] => 0,
        IpAddr::V4(address) if address.octets()[0] == 10 => 1,
        _ => 2,
    });
    interfaces.into_iter().map(|interface| Network { address: interface.ip(), name: interface.name }).collect()
}

/// What the links of a server that listens here begin with. "Every address" is no use in a link, so one is picked.
pub fn url_for(mut address: SocketAddr) -> ServerUrl {
    if address.ip().is_unspecified() {
        address.set_ip(networks().first().map_or(std::net::Ipv4Addr::LOCALHOST.into(), |network| network.address));
    }
    address.into()
}
