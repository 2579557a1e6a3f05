//! The link to a seat: `http://host:port/#join=KEY`.
//!
//! A browser never sends what follows the `#`, so the key is in no request, no proxy's log and no `Referer`. It goes
//! only in the first message of a WebSocket.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const FRAGMENT_START: &str = "join=";
const BATTLE_DIGITS: usize = 16;
const SECRET_DIGITS: usize = 32;

/// No message quotes the link, which may be good but for one letter.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("it must begin with http:// or https://, and then the server's name")]
    NoServer,
    #[error("it has no key, which follows \"#join=\"")]
    NoKey,
    #[error("its key is cut off or altered; copy the whole link again")]
    BadKey,
}

/// It names the battle's file, and is no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BattleId(pub u64);

impl fmt::Display for BattleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0BATTLE_DIGITS$x}", self.0)
    }
}

/// Whoever has it has a side of one battle, or may watch it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SeatKey {
    pub battle: BattleId,
    pub secret: u128,
}

impl fmt::Debug for SeatKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a key to {}", self.battle)
    }
}

impl From<SeatKey> for String {
    fn from(key: SeatKey) -> Self {
        format!("{}{:0SECRET_DIGITS$x}", key.battle, key.secret)
    }
}

impl TryFrom<String> for SeatKey {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        if text.len() != BATTLE_DIGITS + SECRET_DIGITS || !text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(LinkError::BadKey);
        }
        let (battle, secret) = text.split_at(BATTLE_DIGITS);
        Ok(Self {
            battle: BattleId(u64::from_str_radix(battle, 16).or(Err(LinkError::BadKey))?),
            secret: u128::from_str_radix(secret, 16).or(Err(LinkError::BadKey))?,
        })
    }
}

/// Where a server's site is, as those who visit it know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerUrl {
    is_secure: bool,
    /// The host, and the port unless it is the usual one.
    authority: String,
    /// It begins and ends with a slash.
    path: String,
}

impl ServerUrl {
    pub fn authority(&self) -> &str {
        &self.authority
    }

    /// As a browser names a page of that site.
    pub fn origin(&self) -> String {
        format!("{}://{}", if self.is_secure { "https" } else { "http" }, self.authority)
    }

    pub fn socket_url(&self) -> String {
        format!("{}://{}{}socket", if self.is_secure { "wss" } else { "ws" }, self.authority, self.path)
    }
}

impl From<SocketAddr> for ServerUrl {
    fn from(address: SocketAddr) -> Self {
        Self { is_secure: false, authority: address.to_string(), path: "/".into() }
    }
}

impl FromStr for ServerUrl {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let address = text.trim().split(['?', '#']).next().unwrap_or_default();
        let (scheme, rest) = address.split_once("://").ok_or(LinkError::NoServer)?;
        let (is_secure, usual_port) = match scheme.to_lowercase().as_str() {
            "http" => (false, ":80"),
            "https" => (true, ":443"),
            _ => return Err(LinkError::NoServer),
        };
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        if authority.is_empty() || !rest.bytes().all(|letter| letter.is_ascii_graphic()) || authority.contains('@') {
            return Err(LinkError::NoServer);
        }
        let path = match path.trim_end_matches("index.html").trim_end_matches('/') {
            "" => "/".into(),
            folder => format!("/{folder}/"),
        };
        Ok(Self { is_secure, authority: authority.strip_suffix(usual_port).unwrap_or(authority).to_lowercase(), path })
    }
}

impl fmt::Display for ServerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin(), self.path)
    }
}

/// A whole link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Invitation {
    pub server: ServerUrl,
    pub key: SeatKey,
}

impl Invitation {
    /// Whether what follows a link's `#` is meant for one of these.
    pub fn is_fragment(fragment: &str) -> bool {
        fragment.starts_with(FRAGMENT_START)
    }

    pub fn fragment(&self) -> String {
        format!("{FRAGMENT_START}{}", String::from(self.key))
    }
}

impl FromStr for Invitation {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        // A link that is copied from a message often brings its quotes, or the sentence's stop.
        let text = text.trim_matches(|letter: char| !letter.is_ascii_alphanumeric());
        let server = text.parse()?;
        let (_, fragment) = text.split_once('#').ok_or(LinkError::NoKey)?;
        let key = fragment.strip_prefix(FRAGMENT_START).ok_or(LinkError::NoKey)?;
        Ok(Self { server, key: key.to_owned().try_into()? })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.server, self.fragment())
    }
}

impl From<Invitation> for String {
    fn from(invitation: Invitation) -> Self {
        invitation.to_string()
    }
}

impl TryFrom<String> for Invitation {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "00000000000000ab0123456789abcdef0123456789abcdef";

    #[test]
    fn a_link_is_the_same_however_it_was_copied() {
        let clean = format!("https://club.example/war/#join={KEY}");
        let copies = [
            format!("  <{clean}>.\r\n"),
            format!("“{clean}”"),
            format!("HTTPS://Club.Example:443/war/index.html?from=mail#join={}", KEY.to_uppercase()),
            format!("https://club.example/war#join={KEY}"),
        ];
        for copy in copies {
            let invitation: Invitation = copy.parse().unwrap();
            assert_eq!(invitation.to_string(), clean);
            assert_eq!(invitation.server.socket_url(), "wss://club.example/war/socket");
        }
    }

    #[test]
    fn a_broken_link_says_what_it_lacks() {
        let error = |text: &str| text.parse::<Invitation>().unwrap_err();
        assert_eq!(error(&format!("club.example/#join={KEY}")), LinkError::NoServer);
        assert_eq!(error("http://[::1]:7847/#agua-nada"), LinkError::NoKey);
        assert_eq!(error(&format!("http://[::1]:7847/#join={}", &KEY[..40])), LinkError::BadKey);
        assert_eq!(error(&format!("http://[::1]:7847/#join=é{}", &KEY[2..])), LinkError::BadKey);
    }

    #[test]
    fn a_key_is_not_shown_by_debugging() {
        let invitation: Invitation = format!("http://127.0.0.1:1/#join={KEY}").parse().unwrap();
        assert!(!format!("{invitation:?}").contains("0123456789"));
    }
}
