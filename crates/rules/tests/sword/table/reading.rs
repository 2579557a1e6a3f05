//! Reading a battle under test, and the checks that several topics share.

use adelante_engine::{Event, Happening, TokenKind, TokenView};
use adelante_geometry::Path;

use super::*;

impl Table {
    pub fn tokens(&self, kind: TokenKind) -> Vec<TokenView> {
        self.view().scene.tokens.into_iter().filter(|token| token.kind == kind).collect()
    }

    /// The last order's events under one rule.
    pub fn told(&self, rule: Rule) -> Vec<&Event> {
        self.events.iter().filter(|event| event.rule == rule.key()).collect()
    }

    /// The first move that the last order led to.
    #[track_caller]
    pub fn path(&self) -> Path {
        let path = self.events.iter().find_map(|event| match &event.happening {
            Happening::Moved { path, .. } => Some(path),
            _ => None,
        });
        let path = path.unwrap_or_else(|| panic!("nobody moved:{}", self.log()));
        Path::new(self.frame.in_plan(path.start()), path.points().iter().map(|at| self.frame.in_plan(*at)))
    }

    pub fn hits(&self) -> u32 {
        self.events.iter().map(|event| if let Happening::Fired { hits, .. } = event.happening { hits } else { 0 }).sum()
    }

    /// The centre of each blast that the last order led to.
    pub fn blasts(&self) -> Vec<Point> {
        let centre = |event: &Event| match event.happening {
            Happening::Blast { centre, .. } => Some(self.frame.in_plan(centre)),
            _ => None,
        };
        self.events.iter().filter_map(centre).collect()
    }

    pub fn log(&self) -> String {
        self.events.iter().map(|event| format!("\n{event}")).collect()
    }

    #[track_caller]
    pub fn assert_at(&self, name: &str, expected: impl Spot) {
        let (found, expected) = (self.at(name), expected.point());
        assert!(found.distance(expected) < 0.005, "{name} is at {found}, not {expected}:{}", self.log());
    }

    /// Checks a volley's dice and the highest face that hits, in its preview and then on the table.
    #[track_caller]
    pub fn check_volley(&mut self, deed: Deed, dice: u32, highest: u8) {
        let preview = self.preview(&deed).unwrap();
        let hits = preview.distribution.unwrap();
        let shown = (hits.chances.len() as u32 - 1, (hits.mean() * 20.0 / f64::from(dice)).round() as u8);
        assert_eq!(shown, (dice, highest), "in {:?}: {:?}", self.frame, preview.lines);
        let faces: Vec<u8> = (0..dice).map(|die| highest + (die % 2) as u8).collect();
        self.roll(&faces).give(deed);
        assert_eq!(self.hits(), dice.div_ceil(2), "{}", self.log());
    }
}

/// Checks the highest D10 that hits, in the preview and with that face and the next.
#[track_caller]
pub fn check_d10(table: impl Fn() -> Table, deed: Deed, highest: u8) {
    for face in highest..=(highest + 1).min(10) {
        let mut table = table();
        assert_chance(table.chance(deed.clone()), highest.into(), 10);
        table.roll(&[face]).rest(2).give(deed.clone());
        assert_eq!(table.hits(), u32::from(face == highest), "in {:?}:{}", table.frame, table.log());
    }
}
