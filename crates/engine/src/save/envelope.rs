//! The outside of a save: gzip round two lines of JSON, a heading and then the battle.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::{FORMAT, SaveError, Summary};

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// Far more than any battle unpacks to.
const MOST_BYTES: u64 = 512 << 20;
const MOST_HEADING_BYTES: u64 = 8 << 20;

#[derive(Serialize, Deserialize)]
struct Heading {
    /// The version of the format. Every version begins with this.
    adelante_save: u32,
    /// Of the second line. Gzip's own would not notice a file that was unpacked, changed and packed again.
    crc32: u32,
    summary: Summary,
}

fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

pub fn is_one(mut file: impl Read) -> bool {
    let mut start = [0; 2];
    file.read_exact(&mut start).is_ok() && start == GZIP
}

pub fn seal(summary: Summary, battle: &impl Serialize) -> io::Result<Vec<u8>> {
    let body = serde_json::to_vec(battle)?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(2));
    serde_json::to_writer(&mut packer, &Heading { adelante_save: FORMAT, crc32: crc32(&body), summary })?;
    packer.write_all(b"\n")?;
    packer.write_all(&body)?;
    packer.finish()
}

pub fn summary(file: impl Read) -> Result<Summary, SaveError> {
    Ok(heading(&mut unpack(file)?)?.summary)
}

/// The version of the format, and the battle's line.
pub fn open(file: impl Read) -> Result<(u32, Vec<u8>), SaveError> {
    let mut text = unpack(file)?;
    let (heading, mut body) = (heading(&mut text)?, Vec::new());
    text.take(MOST_BYTES).read_to_end(&mut body).map_err(while_unpacking)?;
    if body.len() as u64 == MOST_BYTES {
        return Err(SaveError::damaged(format!("it unpacks to more than the {} MB that a save may", MOST_BYTES >> 20)));
    }
    if crc32(&body) != heading.crc32 {
        return Err(SaveError::damaged("it has changed since it was saved"));
    }
    Ok((heading.adelante_save, body))
}

fn unpack(file: impl Read) -> Result<impl BufRead, SaveError> {
    let mut file = BufReader::new(file);
    match file.fill_buf().map_err(SaveError::Unreadable)? {
        [] => Err(SaveError::Empty),
        start if start.iter().zip(GZIP).any(|(byte, magic)| *byte != magic) => Err(SaveError::NotASave),
        _ => Ok(BufReader::new(GzDecoder::new(file))),
    }
}

fn heading(text: &mut impl BufRead) -> Result<Heading, SaveError> {
    let mut line = Vec::new();
    text.take(MOST_HEADING_BYTES).read_until(b'\n', &mut line).map_err(while_unpacking)?;
    let heading: serde_json::Value = serde_json::from_slice(&line).unwrap_or_default();
    match heading["adelante_save"].as_u64() {
        Some(format) if format > FORMAT.into() => Err(SaveError::Newer(format)),
        Some(_) => serde_json::from_value(heading).map_err(SaveError::damaged),
        // A save whose first line was hit fails gzip's own check too; another gzip file does not.
        None => {
            Err(io::copy(&mut text.take(MOST_BYTES), &mut io::sink())
                .map_or_else(while_unpacking, |_| SaveError::NotASave))
        }
    }
}

fn while_unpacking(error: io::Error) -> SaveError {
    match error.kind() {
        ErrorKind::UnexpectedEof => SaveError::CutOff,
        ErrorKind::InvalidInput | ErrorKind::InvalidData => SaveError::damaged("it does not unpack to what was saved"),
        _ => SaveError::Unreadable(error),
    }
}
