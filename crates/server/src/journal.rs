//! One battle's file: a heading, the battle as it began, and then a line for each change. `docs/saves.md` has the format.
//!
//! It is only ever added to, so an order costs one short write, and a crash can spoil only a line that was never confirmed.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use adelante_engine::save::FORMAT;
use adelante_engine::{HistoryUpdate, Record, Refusal, SideId};
use adelante_net::{ChatLine, Edition, Invitation, RecentChat, Request, SeatKey, ServerUrl};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::limits::MAX_JOURNAL_BYTES;
use crate::seats::Role;

/// Eight hexadecimal digits and a space.
const CHECKSUM_BYTES: usize = 9;
const ROOM_TO_CONCEDE: u64 = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    /// The version of the format, which is that of saves. Every version begins with this.
    adelante_battle: u32,
    pub title: String,
    /// Their ids.
    pub sides: [String; 2],
    /// One for each [`Role`].
    keys: [SeatKey; 3],
}

impl Heading {
    pub(crate) fn new(record: &Record, keys: [SeatKey; 3]) -> Self {
        let scenario = record.scenario();
        let sides = SideId::BOTH.map(|side| scenario.side(side).id.clone());
        Self { adelante_battle: FORMAT, title: scenario.title.clone(), sides, keys }
    }

    pub fn link(&self, server: &ServerUrl, role: Role) -> Invitation {
        Invitation { server: server.clone(), key: self.keys[role.index()] }
    }

    /// `{"sides": {id: link}, "watch": link}`, with the sides in the scenario's order.
    pub fn links_as_json(&self, server: &ServerUrl) -> String {
        let [first, second, watch] = Role::ALL.map(|role| serde_json::json!(self.link(server, role)));
        let [first_id, second_id] = self.sides.each_ref().map(|id| serde_json::json!(id));
        format!(r#"{{"sides":{{{first_id}:{first},{second_id}:{second}}},"watch":{watch}}}"#)
    }

    pub fn role_of(&self, key: SeatKey) -> Option<Role> {
        Role::ALL.into_iter().find(|role| self.keys[role.index()].secret.ct_eq(&key.secret).into())
    }
}

/// A request that is waiting for the other player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenRequest {
    pub by: SideId,
    pub request: Request,
    pub words: String,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    Change { editions: [Edition; 3], history: Option<HistoryUpdate>, request: Option<OpenRequest> },
    Chat(ChatLine),
}

/// What a journal's lines add up to.
pub struct Stored {
    pub record: Record,
    pub editions: [Edition; 3],
    pub request: Option<OpenRequest>,
    pub chat: RecentChat,
}

impl Stored {
    fn new(record: Record) -> Self {
        Self { record, editions: [0; 3], request: None, chat: RecentChat::default() }
    }

    fn add(&mut self, entry: Entry) -> io::Result<()> {
        match entry {
            Entry::Change { editions, history, request } => {
                history.map_or(Ok(()), |history| self.record.apply(history)).map_err(damaged)?;
                self.editions = editions;
                self.request = request;
            }
            Entry::Chat(line) => self.chat.add(line),
        }
        Ok(())
    }
}

/// The file is opened for each entry, so that a battle holds none open.
pub struct Journal {
    path: PathBuf,
    bytes: u64,
}

impl Journal {
    pub fn first_lines(heading: &Heading, record: &Record) -> io::Result<Vec<u8>> {
        Ok([line_of(heading)?, line_of(record)?].concat())
    }

    pub fn heading(path: &Path) -> io::Result<Heading> {
        let mut line = Vec::new();
        BufReader::new(File::open(path)?).read_until(b'\n', &mut line)?;
        read_heading(&line)
    }

    /// A last line that was only partly written is cut off.
    pub fn open(path: &Path) -> io::Result<(Self, Stored)> {
        let file = std::fs::read(path)?;
        let mut lines: Vec<&[u8]> = file.split_inclusive(|byte| *byte == b'\n').collect();
        let torn = lines.pop_if(|line| checked(line).is_none());
        let [heading, record, entries @ ..] = lines.as_slice() else { return Err(damaged("it is cut off")) };
        read_heading(heading)?;
        let mut stored = Stored::new(read_line(record)?);
        for entry in entries {
            stored.add(read_line(entry)?)?;
        }

        let bytes = (file.len() - torn.map_or(0, <[u8]>::len)) as u64;
        if torn.is_some() {
            OpenOptions::new().write(true).open(path)?.set_len(bytes)?;
        }
        Ok((Self { path: path.into(), bytes }, stored))
    }

    pub fn record(&self) -> io::Result<Record> {
        Ok(Self::open(&self.path)?.1.record)
    }

    /// It is on the disk when this returns. After an error the journal must be opened again.
    pub fn append(&mut self, entry: &Entry) -> io::Result<()> {
        let line = line_of(entry)?;
        let mut file = OpenOptions::new().append(true).open(&self.path)?;
        file.write_all(&line)?;
        file.sync_data()?;
        self.bytes += line.len() as u64;
        Ok(())
    }

    pub fn check_has_room_to_concede(&self) -> Result<(), Refusal> {
        if self.bytes < MAX_JOURNAL_BYTES + ROOM_TO_CONCEDE { Ok(()) } else { Err("The battle's file is full.".into()) }
    }

    pub fn check_has_room(&self) -> Result<(), Refusal> {
        if self.bytes < MAX_JOURNAL_BYTES {
            return Ok(());
        }
        Err(format!(
            "The battle has filled its {} MB on the server, and can only be conceded.",
            MAX_JOURNAL_BYTES >> 20
        )
        .into())
    }
}

pub fn damaged(how: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("its file is damaged: {how}"))
}

fn checksum(json: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(json);
    format!("{:08x} ", crc.sum())
}

fn line_of(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let json = serde_json::to_vec(value)?;
    Ok([checksum(&json).as_bytes(), &json, b"\n"].concat())
}

/// A line's JSON, if it is whole.
fn checked(line: &[u8]) -> Option<&[u8]> {
    let (sum, json) = line.strip_suffix(b"\n")?.split_at_checked(CHECKSUM_BYTES)?;
    (sum == checksum(json).as_bytes()).then_some(json)
}

fn read_line<T: DeserializeOwned>(line: &[u8]) -> io::Result<T> {
    let json = checked(line).ok_or_else(|| damaged("a line has changed since it was written"))?;
    // The error itself may quote a secret, and is shown to whoever joins.
    serde_json::from_slice(json).map_err(|error| damaged(format!("a line cannot be read at byte {}", error.column())))
}

fn read_heading(line: &[u8]) -> io::Result<Heading> {
    let heading: serde_json::Value = read_line(line)?;
    if heading["adelante_battle"].as_u64().is_some_and(|format| format > FORMAT.into()) {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "it was written by a newer Adelante"));
    }
    read_line(line)
}
