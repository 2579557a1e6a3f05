//! Names as they go in a sentence: "the armoured car", but "Duque's column" and "Agua Nada".

use std::collections::HashSet;

use adelante_engine::{FeatureId, Model, SideId, TerrainKind, UnitId, View, words};
use adelante_geometry::{Inches, Point, min_by_score};

/// A place further off than this says nothing about where something happened.
const NEAR: Inches = 6.0;
/// Long things name a spot poorly, so they count as this much further off.
const VAGUENESS: Inches = 3.0;
/// Words that begin many names, and are no one's own.
const COMMON_WORDS: &str = "left right centre north south east west new old field horse foot heavy light main rear \
    reserve wagon mule bridge ford village chapel church farm mill mountain machine siege";
/// A side whose name ends in one of these is "the" something.
const POLITIES: [&str; 7] = ["States", "Union", "Confederacy", "Empire", "Republic", "Army", "Allies"];

pub struct Names<'a> {
    view: &'a View,
    /// The words that the scenario itself writes without a capital.
    common: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub fn new(view: &'a View) -> Self {
        let scenario = &view.scenario;
        let orders = scenario.sides.iter().map(|side| side.briefing.as_str());
        let summaries = view.scene.units.iter().map(|unit| unit.summary.as_str());
        let texts = orders.chain(summaries).chain([scenario.briefing.as_str(), COMMON_WORDS]);
        let words = texts.flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
        Self { view, common: words.filter(|word| word.starts_with(char::is_lowercase)).collect() }
    }

    pub fn unit(&self, id: UnitId) -> String {
        match self.view.unit(id) {
            None => "a unit".into(),
            Some(unit) if self.is_one_man(id) && !self.begins_commonly(&unit.name) => words::mid_sentence(&unit.name),
            Some(unit) => self.with_article(&unit.name),
        }
    }

    pub fn is_one_man(&self, id: UnitId) -> bool {
        self.view.unit(id).is_some_and(|unit| unit.full_strength == 1 && !unit.is_baggage())
    }

    pub fn is_a_gun(&self, id: UnitId) -> bool {
        self.view.unit(id).is_some_and(|unit| matches!(unit.model, Model::FieldGun | Model::Howitzer | Model::Limber))
    }

    /// "A, B and C", or "A, B and 4 other units".
    pub fn units(&self, units: &[UnitId]) -> String {
        let named = if units.len() > 3 { 2 } else { 3 };
        let others = (units.len() > named).then(|| words::counted(units.len() - named, "other unit"));
        words::listed(units.iter().take(named).map(|unit| self.unit(*unit)).chain(others))
    }

    pub fn side(&self, side: SideId) -> String {
        let name = &self.view.scenario.side(side).name;
        let is_polity = POLITIES.iter().any(|polity| name.ends_with(polity)) && !name.starts_with("The ");
        if is_polity { format!("the {name}") } else { words::mid_sentence(name) }
    }

    pub fn place(&self, id: FeatureId) -> String {
        let name = self.view.ground.feature(id).title();
        let ends_commonly = name.rsplit(' ').next().is_some_and(|word| word.starts_with(char::is_lowercase));
        if ends_commonly || self.begins_commonly(name) { self.with_article(name) } else { words::mid_sentence(name) }
    }

    /// The named place that a spot is at or near.
    pub fn landmark(&self, spot: Point) -> Option<FeatureId> {
        let named = self.view.ground.features.iter().filter(|it| it.name.is_some() && it.kind != TerrainKind::Road);
        let distances = named.map(|feature| {
            let vagueness = if feature.line().is_some() { VAGUENESS } else { 0.0 };
            (feature.id, feature.outline.distance_to_point(spot) + vagueness)
        });
        min_by_score(distances.filter(|(_, distance)| *distance < NEAR), |(_, distance)| *distance).map(|(id, _)| id)
    }

    pub fn with_article(&self, name: &str) -> String {
        let has_article = ["The ", "the ", "A ", "a "].iter().any(|article| name.starts_with(article));
        let is_possessive = ["'s", "’s", "s' ", "s’ "].iter().any(|ending| name.contains(ending));
        let is_lettered = name.rsplit_once(' ').is_some_and(|(_, last)| last.chars().count() == 1);
        if has_article || is_possessive || is_lettered || !name.contains(char::is_alphabetic) {
            return words::mid_sentence(name);
        }
        format!("the {}", if self.begins_commonly(name) { name.to_lowercase() } else { name.into() })
    }

    /// Whether its only capital is there because it stands first, as in "Field gun".
    fn begins_commonly(&self, name: &str) -> bool {
        let first_word = name.split(' ').next().unwrap_or(name).to_lowercase();
        self.common.contains(first_word.as_str()) && !name.chars().skip(1).any(char::is_uppercase)
    }

    /// One of the umpire's sentences, with the names in it as they go in prose.
    pub fn in_prose(&self, sentence: &str, units: impl Iterator<Item = UnitId>) -> String {
        let units = units.filter_map(|id| Some((self.view.unit(id)?.name.as_str(), self.unit(id))));
        let features = self.view.ground.features.iter();
        let places = features.filter_map(|feature| Some((feature.name.as_deref()?, self.place(feature.id))));
        let sides = SideId::BOTH.map(|side| (self.view.scenario.side(side).name.as_str(), self.side(side)));
        let commands = self.view.scene.commands.iter().map(|it| (it.name.as_str(), self.with_article(&it.name)));
        let mut names: Vec<(&str, String)> = units.chain(places).chain(sides).chain(commands).collect();
        names.retain(|(name, _)| name.contains(char::is_alphabetic) && !name.starts_with(char::is_lowercase));
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));

        let mut prose = String::new();
        let mut rest = sentence;
        while let Some(letter) = rest.chars().next() {
            let is_free = prose.is_empty() || prose.ends_with(' ') && !prose.to_lowercase().ends_with("the ");
            let is_next = |name: &str| rest.strip_prefix(name).is_some_and(|it| !it.starts_with(char::is_alphanumeric));
            match names.iter().find(|(name, _)| is_free && is_next(name)) {
                Some((name, spoken)) => {
                    prose += spoken;
                    rest = &rest[name.len()..];
                }
                None => {
                    prose.push(letter);
                    rest = &rest[letter.len_utf8()..];
                }
            }
        }
        words::capitalised(&prose)
    }
}
