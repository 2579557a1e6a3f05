//! Weighing staying put against charging, and against a few dozen places to go.

use adelante_engine::{Mission, Order, TerrainKind, Value};
use adelante_geometry::{Heading, Inches, Path, Point, Pose};
use adelante_rules::santa_anna::{Action, Formation};

use super::places::{Aims, Deed};
use super::prospect::Prospect;
use super::reckoning::Stand;
use super::turn::Turn;
use super::way::Way;
use crate::appraisal::Role;
use crate::idea::{Because, Idea};
use crate::preview::likely_route;
use crate::view::{filled, towards};

/// A move must be this much better than staying, and more after each move made, or units would shuffle.
const WORTHWHILE: f64 = 0.3;

/// How far troops may stray from a post for nothing.
const SLACK: Inches = 2.5;

/// The most moves that they will go from it.
const MOVES_FROM_POST: f64 = 2.0;

/// A shot that the umpire has yet to confirm is worth this much of one that he has.
const UNCHECKED: f64 = 0.9;

struct Step<'a> {
    stand: Stand<'a>,
    deed: Deed,
    prospect: Prospect<'a>,
    worth: f64,
}

impl<'a> Turn<'a> {
    /// A charge or a move, if either is better than staying to shoot.
    pub fn manoeuvre(&self) -> Option<Idea> {
        self.choice(Action::Move)?;
        let aims = self.aims(true);
        if let Some(climb) = aims.way.as_ref().and_then(|way| self.scale(way.ladder?)) {
            return Some(climb);
        }
        let (here, steps) = self.weigh(&aims);
        let mut shortlist = steps.iter().take(self.field.skill.shortlist().max(2));
        shortlist.find_map(|step| self.go(step)).or_else(|| {
            let enemy = here.target.filter(|_| here.is_charge)?;
            self.charge(enemy).or_else(|| {
                self.notes.borrow_mut().no_charge_at.push(enemy.unit.id);
                self.manoeuvre()
            })
        })
    }

    /// The worth of the shots or the charge that its best course leads to.
    pub fn best_blow(&self) -> f64 {
        let (here, steps) = self.weigh(&self.aims(false));
        steps.first().filter(|_| self.choice(Action::Move).is_some()).map_or(here, |step| step.prospect).worth
    }

    /// What it could do from where it is, and the moves that beat that, best first.
    fn weigh(&self, aims: &Aims) -> (Prospect<'a>, Vec<Step<'a>>) {
        let (stand, moves) = (self.troops.stand(), self.notes.borrow().moves as f64);
        let here = self.prospect(stand, self.troops.points, false);
        let to_beat = self.ground_worth(aims, stand) + here.worth + WORTHWHILE * (1.0 + moves * moves);
        let steps = self.spots(aims).into_iter().filter_map(|spot| self.step(aims, spot));
        let mut steps: Vec<Step> = steps.filter(|step| step.worth > to_beat).collect();
        steps.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        (here, steps)
    }

    fn aims(&self, finds_the_way: bool) -> Aims {
        let (field, goal) = (self.field, self.goal());
        let post = match field.mission(self.troops) {
            _ if goal.is_some() => None,
            Some(Mission::Hold(at)) => Some(at),
            _ => Some(self.troops.pose.at),
        };
        let haste = match self.is_assaulting {
            true => 0.06 * (1.0 + field.temper.boldness * 0.5) + 0.25 * field.pressure(),
            false if self.troops.is_gun() && goal.is_some() => 0.1,
            false => 0.3,
        };
        let straight = |goal| Way { path: Path::new(self.troops.pose.at, [goal]), ladder: None };
        let way = goal.map(|goal| if finds_the_way { self.way_to(goal) } else { straight(goal) });
        Aims { way, post, haste, need: self.need_at_place() }
    }

    fn scale(&self, foot: Pose) -> Option<Idea> {
        let troops = self.troops;
        self.choice(Action::Scale).filter(|_| troops.gap_to(foot.at) < 3.5)?;
        let order = self.press(Action::Scale);
        self.notes.borrow_mut().no_ladders_at.extend((order.is_none() && troops.points > 1).then_some(foot.at));
        Some(order?.plainly("goes over the wall where nobody defends it"))
    }

    fn to_go(&self, aims: &Aims, at: Point) -> Inches {
        match (&aims.way, aims.post) {
            (Some(way), _) => self.still_to_go(way, at),
            (None, post) => post.map_or(0.0, |post| (post.distance(at) - SLACK).max(0.0)),
        }
    }

    /// The worth of a spot, apart from what the unit could do from it.
    fn ground_worth(&self, aims: &Aims, stand: Stand) -> f64 {
        let at = stand.pose.at;
        let presence = aims.need.zip(self.place).map_or(0.0, |((worth, must_be_in), place)| {
            let gap = place.outline.distance_to_point(at);
            let is_there = gap <= if must_be_in { 0.0 } else { self.table.numbers.contested_within };
            if is_there { worth } else { worth * (0.4 - gap * 0.02).max(0.0) }
        });
        let is_in_the_way = !self.field.skill.is_beginner() && !self.troops.is_gun() && self.masks_a_gun(stand.pose);
        presence - self.to_go(aims, at) * aims.haste - self.dread(stand, None) - f64::from(is_in_the_way) * 0.8
    }

    /// A spot's worth, if the unit can get there now.
    fn step(&self, aims: &Aims, (at, facing, deed): (Point, Option<Heading>, Deed)) -> Option<Step<'a>> {
        let (table, troops, from) = (self.table, self.troops, self.troops.pose.at);
        let is_on_the_way = || aims.way.as_ref().is_some_and(|way| is_round_the_wall(&way.path, at));
        let is_free = || match self.field.view.ground.find(TerrainKind::House, at).map(|house| Some(house.id)) {
            Some(house) => {
                troops.role == Role::Foot && !table.ours.iter().chain(&table.theirs).any(|it| it.unit.inside == house)
            }
            None => self.others().all(|it| it.gap_to(at) > 2.0) && table.theirs.iter().all(|it| it.gap_to(at) > 2.0),
        };
        let keeps_to_its_post =
            || self.to_go(aims, at) < self.to_go(aims, from).max(troops.pace * MOVES_FROM_POST - SLACK);
        let length = from.distance(at);
        let can_stand = match deed {
            Deed::Turn => !troops.is_indoors(),
            _ => {
                (1.0..=(troops.cap - self.notes.borrow().marched).min(troops.pace * troops.points as f64))
                    .contains(&length)
                    && self.field.view.ground.bounds().grown(-1.0).contains(at)
                    && (table.tall_walls_between(from, at) == 0 || is_on_the_way())
                    && is_free()
                    && (self.is_assaulting || deed == Deed::Place || keeps_to_its_post())
            }
        };
        let formation = self.formation_wanted().filter(|_| troops.points > 1 || deed == Deed::Turn);
        let cost =
            || if deed == Deed::Turn { 1 } else { table.cost(troops, from, at) + usize::from(formation.is_some()) };
        let left = troops.points.checked_sub(can_stand.then(cost)?)?;
        let towards = |point: Point| Heading::between(at, point);
        let nearest = self.field.nearest_enemy(at).and_then(|it| towards(it.at));
        let pose = Pose::new(at, facing.or(nearest).unwrap_or(troops.pose.facing));
        let mut stand = Stand { troops, pose, formation: formation.unwrap_or(troops.formation) };
        let prospect = self.prospect(stand, left, true);
        stand.pose.facing = facing.or(prospect.target.and_then(|it| towards(it.at))).unwrap_or(pose.facing);
        if deed == Deed::Turn && formation.is_none() && stand.pose.facing.is_within(35.0, troops.pose.facing) {
            return None;
        }
        // Points in hand are good for something, and at the wall's foot they are good for climbing it.
        let in_hand = if deed == Deed::Ladders { aims.haste * if left > 1 { 12.0 } else { 3.0 } } else { 0.0 };
        let worth = self.ground_worth(aims, stand) + prospect.worth * UNCHECKED + in_hand;
        Some(Step { stand, deed, prospect, worth })
    }

    /// A line fires and fights best, and marches as fast as a column.
    fn formation_wanted(&self) -> Option<Formation> {
        let troops = self.troops;
        let is_body = matches!(troops.role, Role::Foot | Role::Horse) && troops.is_steady && !troops.is_indoors();
        let is_content = troops.formation == Formation::Line
            || troops.formation == Formation::Square
                && (self.notes.borrow().has_formed_square || self.horse_at_hand().is_some())
            || troops.formation == Formation::Column && self.field.skill.is_beginner();
        (is_body && !is_content).then_some(Formation::Line)
    }

    /// The order to go somewhere, and how far the umpire says that it would get.
    pub fn move_to(&self, pose: Pose, formation: Formation) -> Option<(Order, Path)> {
        let values = [towards(pose.at, Some(pose.facing)), Value::Option(formation.key())];
        let (order, preview) = self.field.tried(filled(self.choice(Action::Move)?, values))?;
        Some((order, likely_route(&preview)?.clone()))
    }

    fn go(&self, step: &Step) -> Option<Idea> {
        let (field, troops, pose) = (self.field, self.troops, step.stand.pose);
        let (order, path) = self.move_to(pose, step.stand.formation)?;
        let (wanted, short_by) = (troops.pose.at.distance(pose.at), path.end().distance(pose.at));
        let is_house = field.is_in(TerrainKind::House, pose.at);
        let allowance = if step.deed == Deed::Advance {
            wanted * 0.5
        } else if is_house {
            4.5
        } else {
            1.5
        };
        if short_by > allowance || path.length() > wanted * 1.5 + 4.0 {
            return None;
        }
        let mut notes = self.notes.borrow_mut();
        (notes.marched, notes.moves) = (notes.marched + path.length(), notes.moves + 1);
        let (target, purpose) = (step.prospect.target.map(|it| it.name()), field.purpose(troops));
        let place = self.place.map_or("its ground", |place| place.title());
        Some(match (step.deed, target) {
            (Deed::Turn, _) if step.stand.formation != troops.formation => {
                order.plainly("forms line, to bring every man to bear")
            }
            (Deed::Turn, Some(enemy)) => order.plainly(format!("turns to face {enemy}")),
            (Deed::Turn, None) => order.plainly("turns to meet the enemy"),
            (Deed::Ladders, _) => order.because(format!("takes its ladders to the wall, {purpose}")),
            (Deed::Place, _) if self.is_assaulting => {
                order.because(format!("presses on to {place}, which must be occupied"))
            }
            (Deed::Place, _) => order.because(format!("closes on {place}, to keep it from the enemy")),
            (_, Some(enemy)) if step.prospect.is_charge => {
                order.because(format!("moves to where it can best charge {enemy}"))
            }
            (Deed::Flank, Some(enemy)) => order.because(format!("works round for a raking shot at {enemy}")),
            (Deed::Close, Some(enemy)) => order.because(format!("comes to short range of {enemy}")),
            (Deed::Cover, _) => order.because(format!("makes for cover, {purpose}")),
            _ => order.because(format!("advances {purpose}")),
        })
    }
}

/// Whether a spot lies on a way that the umpire found round the walls.
fn is_round_the_wall(way: &Path, at: Point) -> bool {
    way.points().len() > 2 && way.nearest(at).at.distance(at) < 0.1
}
