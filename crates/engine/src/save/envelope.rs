//! The outside of a save: gzip round two lines of JSON, a heading and then the battle.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::{FORMAT, SaveError, Summary};

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// What any file may unpack to. The limit keeps a small file from filling the memory.
const MAX_BYTES: u64 = if cfg!(test) { 1 << 20 } else { 512 << 20 };
/// A larger file may unpack to this many times its size, so that no battle is too long to open.
const MAX_PACKING_RATIO: u64 = 50;
const MAX_HEADING_BYTES: u64 = 8 << 20;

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
    let heading = Heading { adelante_save: FORMAT, crc32: crc32(&body), summary };
    let packed = pack(&heading, &body, Compression::new(2))?;
    let is_too_tight = body.len() as u64 >= unpacking_limit(&packed);
    if is_too_tight { pack(&heading, &body, Compression::none()) } else { Ok(packed) }
}

fn pack(heading: &Heading, body: &[u8], compression: Compression) -> io::Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), compression);
    serde_json::to_writer(&mut packer, heading)?;
    packer.write_all(b"\n")?;
    packer.write_all(body)?;
    packer.finish()
}

fn unpacking_limit(packed: &[u8]) -> u64 {
    MAX_BYTES.max(packed.len() as u64 * MAX_PACKING_RATIO)
}

pub fn summary(file: impl Read) -> Result<Summary, SaveError> {
    Ok(heading(&mut unpack(check_start(file)?))?.summary)
}

/// The version of the format, and the battle's line.
pub fn open(file: impl Read) -> Result<(u32, Vec<u8>), SaveError> {
    let mut packed = Vec::new();
    check_start(file)?.read_to_end(&mut packed).map_err(SaveError::Unreadable)?;
    let limit = unpacking_limit(&packed);
    let mut text = unpack(packed.as_slice());
    let heading = heading(&mut text)?;
    let mut body = Vec::new();
    text.take(limit).read_to_end(&mut body).map_err(while_unpacking)?;
    if body.len() as u64 == limit {
        let how = format!("it unpacks to more than the {} MB that a save of its size may", limit >> 20);
        return Err(SaveError::damaged(how));
    }
    if crc32(&body) != heading.crc32 {
        return Err(SaveError::damaged("it has changed since it was saved"));
    }
    Ok((heading.adelante_save, body))
}

fn unpack(packed: impl BufRead) -> impl BufRead {
    BufReader::new(GzDecoder::new(packed))
}

/// The file, if it begins as gzip does.
fn check_start(file: impl Read) -> Result<impl BufRead, SaveError> {
    let mut file = BufReader::new(file);
    match file.fill_buf().map_err(SaveError::Unreadable)? {
        [] => Err(SaveError::Empty),
        start if start.iter().zip(GZIP).any(|(byte, magic)| *byte != magic) => Err(SaveError::NotASave),
        _ => Ok(file),
    }
}

fn heading(text: &mut impl BufRead) -> Result<Heading, SaveError> {
    let mut line = Vec::new();
    text.take(MAX_HEADING_BYTES).read_until(b'\n', &mut line).map_err(while_unpacking)?;
    let heading: serde_json::Value = serde_json::from_slice(&line).unwrap_or_default();
    match heading["adelante_save"].as_u64() {
        Some(format) if format > FORMAT.into() => Err(SaveError::Newer(format)),
        Some(_) => serde_json::from_value(heading).map_err(SaveError::damaged),
        // A save whose first line was hit fails gzip's own check too; another gzip file does not.
        None => {
            Err(io::copy(&mut text.take(MAX_BYTES), &mut io::sink())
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

#[cfg(test)]
mod tests {
    use super::*;

    fn summary() -> Summary {
        let players = ["human", "normal"].map(String::from);
        Summary { title: "Long".into(), turn: 1, turn_title: String::new(), turns: 1, is_over: false, players }
    }

    #[test]
    fn whatever_is_written_can_be_opened_however_large_and_however_well_it_packs() {
        let varied: Vec<u64> = (0..MAX_BYTES / 4).map(|number| number * number).collect();
        let dull = vec![0; 4 * MAX_BYTES as usize];
        for battle in [varied, dull] {
            let (_, body) = open(seal(summary(), &battle).unwrap().as_slice()).unwrap();
            assert!(body.len() as u64 > 2 * MAX_BYTES && body == serde_json::to_vec(&battle).unwrap());
        }
    }

    #[test]
    fn a_small_file_cannot_fill_the_memory() {
        let body = vec![b' '; 2 * MAX_BYTES as usize];
        let heading = Heading { adelante_save: FORMAT, crc32: crc32(&body), summary: summary() };
        let bomb = pack(&heading, &body, Compression::best()).unwrap();
        assert!(open(bomb.as_slice()).unwrap_err().to_string().contains("unpacks to more"));
    }
}
