//! Writes `adelante.js` and the gzipped `program.bin`, from a WebAssembly file and into a folder.

#![forbid(unsafe_code)]

mod shrink;

use std::fs;
use std::path::Path;

use libdeflater::{CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [program, folder] = arguments.as_slice() else { anyhow::bail!("usage: adelante-bindgen WASM FOLDER") };
    Bindgen::new()
        .input_path(program)
        .out_name("adelante")
        .web(true)?
        .demangle(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let bound = Path::new(folder).join("adelante_bg.wasm");
    let shrunk = shrink::shrink(&fs::read(&bound)?)?;
    fs::write(bound.with_file_name("program.bin"), gzip(&shrunk)?)?;
    Ok(fs::remove_file(bound)?)
}

fn gzip(bytes: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}
