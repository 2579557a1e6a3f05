//! Canister's spread, which catches loose figures of either side near its line.

use adelante_engine::{Screen, Sightlines, Viewpoint};
use adelante_geometry::{Bounds, Outline};

use super::lie::shelter_of;
use crate::santa_anna::charts::factor;
use crate::santa_anna::pool::Pool;
use crate::santa_anna::prelude::*;
use crate::tabletop::manning::manned_walls;

/// A bystander, and the dice rolled against him alone.
#[derive(Clone, Debug)]
pub struct Caught {
    pub unit: UnitId,
    pub man: Man,
    pub pool: Pool,
}

pub struct Spread {
    line: Segment,
    width: Inches,
    pub caught: Vec<Caught>,
}

/// Skirmishers, men in a mob or on their own, and leaders who stand apart from any ranks.
fn is_loose(troop: &Troop, man: &Man) -> bool {
    let stands_apart =
        man.is_leader && (troop.is_only_leaders() || troop.is_body_of_men() && troop.post != Post::Ranks);
    let is_alone = troop.is_body_of_men() && troop.men.len() == 1;
    troop.house.is_none()
        && (stands_apart
            || is_alone
            || matches!(troop.formation, Formation::Open | Formation::Skirmish | Formation::Mob))
}

/// Whether a wall, a building or high ground stands between a gun and a bystander. Trees only cover him.
fn is_screened(table: &Table, gun: &Troop, troop: &Troop, man: Base) -> bool {
    let Some(piece) = gun.piece.and_then(|piece| piece.base) else { return false };
    let [guns_walls, his_walls] = [gun, troop].map(|unit| manned_walls(table, unit));
    let sight = Sightlines::new(&table.ground, Bounds::of([piece.at(), man.at()]));
    match sight.blocker_among(Viewpoint::new(piece, &guns_walls), Viewpoint::new(man, &his_walls), std::iter::empty()) {
        Some(Screen::Terrain(wood)) if wood.kind == TerrainKind::Wood => false,
        screen => screen.is_some(),
    }
}

impl Spread {
    /// The spread runs from the muzzle to the target, or to the first formed unit on the way.
    pub fn of(table: &Table, gun: &Troop, target: &Troop, aimed: Segment) -> Self {
        let (chart, along) = (&table.charts.fire, aimed.heading().vector());
        let others =
            || table.troops.iter().filter(|other| other.id != gun.id && other.id != target.id && other.is_present());
        let ahead = |base: &Base| (base.at() - aimed.from).dot(along);
        let in_the_way = others().filter(|other| other.is_formed()).flat_map(|other| other.bases());
        let length = in_the_way
            .filter(|base| base.gap_to_segment(aimed) <= 0.05)
            .map(|base| ahead(&base))
            .fold(aimed.length(), f64::min);
        let muzzle = gun.piece.map_or(0.0, |piece| piece.size.depth / 2.0).min(length);
        let line = Segment::new(aimed.from + along * muzzle, aimed.from + along * length);

        let loose =
            others().flat_map(|troop| troop.men.iter().filter(|man| is_loose(troop, man)).map(move |man| (troop, man)));
        let caught = loose.filter_map(|(troop, man)| {
            let base = man.base.filter(|base| {
                (muzzle..=length).contains(&ahead(base)) && within(base.gap_to_segment(line), chart.spread)
            })?;
            if is_screened(table, gun, troop, base) {
                return None;
            }
            let cover = shelter_of(table, troop, vec![base], line.from).multiplier();
            let cover = cover.map(|cover| factor(&chart.multipliers, cover.name()));
            let source = format!("{} spread dice at a man of {}", chart.spread_dice, troop.name);
            Some(Caught {
                unit: troop.id,
                man: *man,
                pool: Pool { source, base: chart.spread_dice, factors: cover.into_iter().collect() },
            })
        });
        Self { line, width: chart.spread, caught: caught.collect() }
    }

    /// The corridor, with a ring round each man in it.
    pub fn marks(&self) -> Vec<Mark> {
        let centre = Pose::new(self.line.middle(), self.line.heading());
        let rings = self.caught.iter().filter_map(|caught| caught.man.base);
        let rings =
            rings.map(|base| Mark::Circle { centre: base.at(), radius: base.size.reach() + 0.25, tone: Tone::Danger });
        let others = (!self.caught.is_empty()).then(|| format!(": {} more in its spread", self.caught.len()));
        let tag = format!("Canister, {} each side{}", inches(self.width), others.unwrap_or_default());
        let corridor = Mark::Area(Outline::rectangle(centre, self.line.length(), self.width * 2.0), Tone::Danger);
        [corridor, Mark::Tag(centre.offset(0.0, self.width), tag)].into_iter().chain(rings).collect()
    }

    pub fn explain(&self, table: &Table, side: SideId, preview: &mut Preview) {
        let each = format!("{} dice each", table.charts.fire.spread_dice);
        if !self.caught.is_empty() {
            preview.line(
                format!("The spread catches {}", counted(self.caught.len(), "loose figure")),
                each,
                Rule::Canister.key(),
            );
        }
        let friends: Vec<f64> = self
            .caught
            .iter()
            .filter(|caught| table.troop(caught.unit).side == side)
            .map(|caught| caught.pool.chances()[0])
            .collect();
        if !friends.is_empty() {
            let label = format!("The spread hits your own men ({} in it)", friends.len());
            preview.risks.push(Odds::new(label, 1.0 - friends.iter().product::<f64>()));
        }
    }
}
