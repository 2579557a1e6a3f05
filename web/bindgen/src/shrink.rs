//! Making a module gzip well, by merging equal functions and putting like ones side by side.
//!
//! An ECS has thousands of copies of each generic function, and gzip sees a likeness only within 32 KB.

use std::collections::HashMap;
use std::convert::Infallible;
use std::hash::Hash;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, Encode, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionBody, FunctionSectionReader, Operator, Parser, Payload, TypeRef};

/// The functions whose numbers take two bytes and not three.
const SHORT_NUMBERS: usize = 1 << 14;

struct Function {
    signature: u32,
    /// Its code, cut wherever it names a function.
    pieces: Vec<Vec<u8>>,
    callees: Vec<u32>,
    /// Its code less the constants, which are mostly addresses.
    shape: Vec<u8>,
}

/// The functions that are kept, in their new order.
struct Layout {
    functions: Vec<Function>,
    /// Places among the functions. Imported ones have none, and come first in the numbering.
    kept: Vec<usize>,
    new_numbers: Vec<u32>,
}

pub fn shrink(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut imported = 0;
    let mut signatures = Vec::new();
    let mut functions = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported = imports.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
            }
            Payload::FunctionSection(section) => signatures = section.into_iter().collect::<Result<_, _>>()?,
            Payload::CodeSectionEntry(body) => {
                functions.push(Function::read(signatures[functions.len()], &body, wasm)?)
            }
            _ => {}
        }
    }
    let mut module = Module::new();
    Layout::of(functions, imported).parse_core_module(&mut module, Parser::new(0), wasm)?;
    let shrunk = module.finish();
    wasmparser::validate(&shrunk)?;
    Ok(shrunk)
}

impl Function {
    fn read(signature: u32, body: &FunctionBody, wasm: &[u8]) -> anyhow::Result<Self> {
        let mut operators = body.get_operators_reader()?;
        let mut piece = wasm[body.range().start..operators.original_position()].to_vec();
        let mut function = Self { signature, pieces: Vec::new(), callees: Vec::new(), shape: Vec::new() };
        while !operators.eof() {
            let (operator, start) = operators.read_with_offset()?;
            let bytes = &wasm[start..operators.original_position()];
            function.shape.push(bytes[0]);
            match operator {
                Operator::Call { function_index }
                | Operator::ReturnCall { function_index }
                | Operator::RefFunc { function_index } => {
                    piece.push(bytes[0]);
                    function.pieces.push(std::mem::take(&mut piece));
                    function.callees.push(function_index);
                }
                _ => piece.extend(bytes),
            }
        }
        function.pieces.push(piece);
        Ok(function)
    }
}

impl Layout {
    fn of(functions: Vec<Function>, imported: usize) -> Self {
        let originals = originals_of(&functions, imported);
        let mut kept: Vec<usize> = (0..functions.len()).filter(|place| originals[*place] == *place).collect();
        let mut calls = vec![0_u32; functions.len()];
        for callee in kept.iter().flat_map(|place| &functions[*place].callees) {
            if let Some(place) = (*callee as usize).checked_sub(imported) {
                calls[originals[place]] += 1;
            }
        }
        kept.sort_by_key(|place| std::cmp::Reverse(calls[*place]));
        let most_called = SHORT_NUMBERS.saturating_sub(imported).min(kept.len());
        let (often, seldom) = kept.split_at_mut(most_called);
        for part in [often, seldom] {
            part.sort_by_key(|place| (&functions[*place].shape, &functions[*place].pieces));
        }

        let mut new_places = vec![0; functions.len()];
        for (new_place, place) in kept.iter().enumerate() {
            new_places[*place] = new_place;
        }
        let own_numbers = originals.iter().map(|original| imported + new_places[*original]);
        let new_numbers = (0..imported).chain(own_numbers).map(|number| number as u32).collect();
        Self { functions, kept, new_numbers }
    }
}

/// For each function, the place of the first that has the same code and calls equal functions.
fn originals_of(functions: &[Function], imported: usize) -> Vec<usize> {
    let mut originals = first_places(functions.iter().map(|function| (function.signature, &function.pieces)));
    loop {
        let number = |callee: &u32| match (*callee as usize).checked_sub(imported) {
            Some(place) => imported + originals[place],
            None => *callee as usize,
        };
        let callees = functions.iter().map(|function| Vec::from_iter(function.callees.iter().map(number)));
        let finer = first_places(originals.iter().zip(callees));
        if finer == originals {
            return finer;
        }
        originals = finer;
    }
}

fn first_places<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut firsts = HashMap::new();
    keys.enumerate().map(|(place, key)| *firsts.entry(key).or_insert(place)).collect()
}

impl Reencode for Layout {
    type Error = Infallible;

    fn function_index(&mut self, number: u32) -> Result<u32, Error> {
        Ok(self.new_numbers[number as usize])
    }

    fn parse_function_section(&mut self, section: &mut FunctionSection, _: FunctionSectionReader) -> Result<(), Error> {
        for place in &self.kept {
            section.function(self.functions[*place].signature);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, section: &mut CodeSection, _: CodeSectionReader) -> Result<(), Error> {
        for place in &self.kept {
            let Function { pieces, callees, .. } = &self.functions[*place];
            let mut code = pieces[0].clone();
            for (callee, piece) in callees.iter().zip(&pieces[1..]) {
                self.new_numbers[*callee as usize].encode(&mut code);
                code.extend(piece);
            }
            section.raw(&code);
        }
        Ok(())
    }
}
