//! The referee's arithmetic for people at a real table.

use crate::{Preview, spelling, words};

/// Far more figures than any table holds.
const MAX_COUNT: usize = 1000;

/// One kind of roll that a rule set can work out from a few facts.
pub trait OddsTable {
    /// Its name on the command line.
    fn name(&self) -> &'static str;

    /// What it works out, in a line.
    fn about(&self) -> &'static str;

    /// The facts that it takes.
    fn keys(&self) -> Vec<OddsKey>;

    /// Works it out. The query holds only keys from `keys`, each at most once.
    fn work_out(&self, query: &Query) -> Result<Working, String>;
}

/// One fact that a table takes.
#[derive(Clone, Debug)]
pub struct OddsKey {
    /// What goes before the `=`.
    pub name: &'static str,
    /// What may go after it.
    pub about: String,
}

/// A worked-out roll.
#[derive(Clone, Debug)]
pub struct Working {
    /// The number of whole dice rolled.
    pub dice: u32,
    /// The sum and its odds, just as a battle would show them.
    pub preview: Preview,
}

/// The `KEY=VALUE` facts of one question.
#[derive(Clone, Debug)]
pub struct Query(Vec<(String, String)>);

impl Query {
    /// Reads `KEY=VALUE` words, refusing keys that `table` does not take.
    pub fn parse(table: &dyn OddsTable, facts: &[String]) -> Result<Self, String> {
        let keys: Vec<&str> = table.keys().iter().map(|key| key.name).collect();
        let mut query = Self(Vec::new());
        for fact in facts {
            let (key, value) = fact.split_once('=').ok_or_else(|| format!("\"{fact}\" is not KEY=VALUE"))?;
            let key = keys[spelling::find_word(key, &keys).ok_or_else(|| words::unknown("key", key, &keys))?];
            if query.get(key).is_some() {
                return Err(format!("{key}= is given twice; a list takes commas"));
            }
            query.0.push((key.to_owned(), value.to_owned()));
        }
        Ok(query)
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str())
    }

    /// The one option that a key names.
    pub fn one_of<T: Copy>(&self, key: &str, options: &[(&str, T)]) -> Result<T, String> {
        let missing = || format!("{key}= is missing; give one of: {}", names(options));
        pick(key, self.get(key).ok_or_else(missing)?, options)
    }

    /// The whole number that a key gives, or `usual` if it is absent.
    pub fn count(&self, key: &str, usual: Option<usize>) -> Result<usize, String> {
        match self.get(key) {
            None => usual.ok_or_else(|| format!("{key}= is missing; give a whole number")),
            Some(text) => (text.parse().ok().filter(|count| *count <= MAX_COUNT))
                .ok_or_else(|| format!("{key}={text} is not a whole number from 0 to {MAX_COUNT}")),
        }
    }

    /// The length in inches that a key gives.
    pub fn inches(&self, key: &str) -> Result<f64, String> {
        let text = self.get(key).ok_or_else(|| format!("{key}= is missing; give it in inches"))?;
        let length =
            text.trim_end_matches(['"', '″']).parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0);
        length.ok_or_else(|| format!("{key}={text} is not a number of inches"))
    }

    /// Whether a key is given at all.
    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The options that a key lists with commas; none if it is absent.
    pub fn any_of<T: Copy>(&self, key: &str, options: &[(&str, T)]) -> Result<Vec<T>, String> {
        let given = self.get(key).unwrap_or_default().split(',').map(str::trim).filter(|name| !name.is_empty());
        given.map(|name| pick(key, name, options)).collect()
    }
}

/// The names of some options, with commas between.
pub fn names<T>(options: &[(&str, T)]) -> String {
    options.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

fn pick<T: Copy>(key: &str, name: &str, options: &[(&str, T)]) -> Result<T, String> {
    let known: Vec<&str> = options.iter().map(|(option, _)| *option).collect();
    let found =
        spelling::find_word(name, &known).ok_or_else(|| words::unknown(&format!("{key}= value"), name, &known))?;
    let (_, value) = options[found];
    Ok(value)
}
