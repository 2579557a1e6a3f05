//! Ways of spoiling a file: its bytes, its tokens, and the values of its JSON.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

/// One change: where, of what kind, and with what.
#[derive(Clone, Debug)]
pub struct Change {
    pub at: Index,
    pub how: usize,
    pub with: Index,
}

/// Tries so many cases, each some changes to one of several originals. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` hunt further.
pub fn check_changes<T>(cases: u32, originals: &[T], most_changes: usize, test: impl Fn(&T, &[Change], u64)) {
    let asked = Config::default();
    let config = Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { asked.cases } else { cases },
        rng_seed: if asked.rng_seed == RngSeed::Random { RngSeed::Fixed(1846) } else { asked.rng_seed },
        failure_persistence: None,
        max_shrink_iters: 20,
        ..asked
    };
    let change = any::<(Index, u8, Index)>().prop_map(|(at, how, with)| Change { at, how: how.into(), with });
    let case = (0..originals.len(), prop::collection::vec(change, 1..=most_changes), 0..1000_u64);
    let result = TestRunner::new(config).run(&case, |(original, changes, seed)| {
        test(&originals[original], &changes, seed);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

impl Change {
    pub fn bytes(&self, bytes: &mut Vec<u8>) {
        let at = self.at.index(bytes.len() + 1);
        let byte = self.with.index(256) as u8;
        let end = (at + 1 + self.with.index(40)).min(bytes.len());
        match self.how % 6 {
            0 => bytes.insert(at, byte),
            1 => bytes.truncate(at),
            2 => drop(bytes.drain(at..end)),
            3 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            _ => bytes.get_mut(at).into_iter().for_each(|old| *old ^= 1 << (byte % 8)),
        }
    }

    pub fn tokens(&self, text: &str) -> String {
        const STRAYS: &str = "NaN inf -0 -1 0 1e308 1e-320 4294967296 0,5 ( ) [ ] { } , : \" “ ' \\ /* // r#\" \0 é Some( None \
            North Degrees(1e300) \"\" [] () true";
        let is_in_word = |letter: char| letter.is_alphanumeric() || ".-_".contains(letter);
        let parts = text.split_inclusive(|letter| !is_in_word(letter));
        let halves =
            parts.flat_map(|part| <[&str; 2]>::from(part.split_at(part.trim_end_matches(|it| !is_in_word(it)).len())));
        let mut tokens: Vec<&str> = halves.filter(|token| !token.is_empty()).collect();
        let strays: Vec<&str> = STRAYS.split(' ').collect();
        let solid: Vec<usize> = (0..tokens.len()).filter(|at| !tokens[*at].trim().is_empty()).collect();
        let numbers: Vec<usize> = solid.iter().copied().filter(|at| tokens[*at].parse::<f64>().is_ok()).collect();
        let at = *self.at.get(&solid);
        let other = *self.with.get(&solid);
        match self.how % 8 {
            0 => drop(tokens.remove(at)),
            1 => tokens.insert(at, self.with.get::<&str>(&strays)),
            2 => tokens[at] = self.with.get::<&str>(&strays),
            3 => tokens.swap(at, other),
            4 | 5 => tokens[*self.at.get(&numbers)] = self.with.get::<&str>(&strays[..9]),
            _ => tokens[*self.at.get(&numbers)] = tokens[*self.with.get(&numbers)],
        }
        tokens.concat()
    }

    /// Changes one value inside `root`, and gives its JSON pointer.
    pub fn value(&self, root: &mut Value) -> String {
        let mut all = Vec::new();
        gather(root, String::new(), &mut all);
        let (pointer, old) = self.at.get(&all);
        // What the same key holds elsewhere makes for changes that are nearly right.
        let key = |pointer: &str| pointer.rsplit('/').find(|step| step.parse::<usize>().is_err()).map(str::to_owned);
        let own_key = key(pointer);
        let is_alike = |other: &Value| old.is_null() || std::mem::discriminant(other) == std::mem::discriminant(*old);
        let alike: Vec<_> = all.iter().filter(|(_, other)| is_alike(other)).collect();
        let kin: Vec<_> =
            alike.iter().copied().filter(|(other, value)| value != old && key(other) == own_key).collect();
        let new = match (old, self.how % 8) {
            (_, 0..=2) if !kin.is_empty() => self.with.get(&kin).1.clone(),
            (Value::Number(number), how) => self.number(number, how),
            (Value::Bool(flag), _) => json!(!flag),
            (Value::Array(items), how) if !items.is_empty() => {
                let (mut items, at) = (items.clone(), self.with.index(items.len()));
                match how {
                    3 => items.clear(),
                    4 => items.push(items[at].clone()),
                    5 => items.swap(0, at),
                    _ => drop(items.remove(at)),
                }
                items.into()
            }
            (Value::Object(fields), 3..=6) if !fields.is_empty() => {
                let dropped = self.with.index(fields.len());
                fields
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| *at != dropped)
                    .map(|(_, (key, it))| (key, it.clone()))
                    .collect()
            }
            (_, 7) => Value::Null,
            _ => self.with.get(&alike).1.clone(),
        };
        let pointer = pointer.clone();
        *root.pointer_mut(&pointer).unwrap() = new;
        pointer
    }

    /// The edges of every limit, and small steps.
    fn number(&self, old: &serde_json::Number, how: usize) -> Value {
        match (old.as_i64(), old.as_f64().unwrap_or_default()) {
            (Some(old), _) if how == 3 => json!(old.saturating_add(*self.with.get(&[-1, 1]))),
            (Some(_), _) => {
                json!(self.with.get(&[0_i64, 0, 1, 1, 2, 6, 8, 20, 100, 255, 1000, 40_000, 4_294_967_295, -1, -20]))
            }
            (None, old) if how <= 4 => json!(old + self.with.get(&[-9.0, -3.0, -0.5, 0.5, 3.0, 9.0])),
            _ => json!(
                self.with
                    .get(&[0.0, 0.1, 0.1, 0.25, 1.0, 12.0, 12.0, 20.0, 100.0, 360.0, 600.0, 600.0, -1.0, 15e3, 1e300])
            ),
        }
    }
}

fn gather<'a>(value: &'a Value, pointer: String, all: &mut Vec<(String, &'a Value)>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, it)| gather(it, format!("{pointer}/{key}"), all)),
        Value::Array(items) => items.iter().enumerate().for_each(|(at, it)| gather(it, format!("{pointer}/{at}"), all)),
        _ => {}
    }
    all.push((pointer, value));
}
