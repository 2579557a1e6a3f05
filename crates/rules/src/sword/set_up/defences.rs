//! Building walls and laying mines, and taking them back again.

use adelante_engine::{Audience, Wall, WallKind};

use super::Restocked;
use crate::sword::Trigger;
use crate::sword::charts::MineSize;
use crate::sword::explosives::mines::blast_marks;
use crate::sword::explosives::{Mine, Watch, asking_trigger, spawn_token, trigger_in};
use crate::sword::prelude::*;

/// How near a wall or a mine a picked point must be.
const PICK_REACH: Inches = 1.0;
/// How far one wall's end may run into another, so that they can meet at a corner.
const JOINT: Inches = 0.4;

#[derive(Event)]
enum Works {
    Built(Wall),
    PulledDown(Wall),
    Laid(Point, Mine),
    Lifted(Entity),
}

pub fn plugin(world: &mut World) {
    world.add_observer(do_works);
}

fn do_works(works: On<Works>, mut hand: Hand) {
    match *works {
        Works::Built(wall) => hand.alter_ground(move |ground| ground.walls.push(wall)),
        Works::PulledDown(wall) => hand.alter_ground(move |ground| ground.walls.retain(|other| *other != wall)),
        Works::Laid(at, mine) => spawn_token(&mut hand.commands, Audience::Only(mine.side), at, mine),
        Works::Lifted(mine) => hand.commands.entity(mine).despawn(),
    }
}

pub fn offer(table: &Table, side: SideId) -> Vec<Choice> {
    let (stock, camp) = (table.stock(side), table.field.side(side));
    let in_area = |choice: Choice, area: Option<&adelante_geometry::Outline>| {
        area.into_iter().fold(choice, |choice, area| choice.showing(Mark::Area(area.clone(), Tone::Guide)))
    };
    let walls = [
        (
            WallKind::Tall,
            Action::BuildTallWall,
            "Tall wall",
            "Loopholed. Good cover, and nobody can charge through it.",
        ),
        (WallKind::Works, Action::BuildWorks, "Works", "The best cover from bullets, and a help in a melee."),
        (WallKind::Short, Action::BuildShortWall, "Short wall", "A little cover, and a help in a melee."),
    ];
    let mut choices = Vec::new();
    for (kind, action, label, help) in walls {
        if let left @ 1.. = stock.walls.iter().filter(|wall| **wall == kind).count() {
            let choice = action.button(Subject::Side, format!("{label} ({left})"), help);
            choices
                .push(in_area(choice.asking("Wall", FieldKind::Placement(camp.home.reversed())), camp.zone.as_ref()));
        }
    }
    for (size, action, label) in
        [(MineSize::Large, Action::LayLargeMine, "Large mine"), (MineSize::Small, Action::LaySmallMine, "Small mine")]
    {
        if let left @ 1.. = stock.mines.iter().filter(|mine| **mine == size).count() {
            let choice = action.button(
                Subject::Side,
                format!("{label} ({left})"),
                "The enemy will not see it until it explodes.",
            );
            choices.push(in_area(
                asking_trigger(choice.asking("Mine", FieldKind::Point), Trigger::Either),
                table.minefield(side),
            ));
        }
    }
    if !stock.built.is_empty() || table.mines.iter().any(|(.., mine)| mine.side == side) {
        let choice =
            Action::TakeBack.button(Subject::Side, "Take back", "Pick up a wall or a mine, to place it again.");
        choices.push(choice.asking("Wall or mine", FieldKind::Point));
    }
    choices
}

fn why_not_build(table: &Table, side: SideId, wall: &Wall) -> Option<String> {
    let (ground, line) = (&table.ground, wall.line);
    let zone = table.field.side(side).zone.as_ref()?;
    if !Path::new(line.from, [line.to]).stations(1.0).all(|pose| zone.contains(pose.at)) {
        return Some("The whole wall must be inside your set-up zone.".into());
    }
    use TerrainKind::{Bridge, House, Mountains, Pond, Riverbed, Road, Tower, WeakBridge};
    let mut unbuildable = ground.features.iter().filter(|feature| {
        matches!(feature.kind, Road | Bridge | WeakBridge | Riverbed | Pond | Mountains | House | Tower)
    });
    if let Some(feature) = unbuildable.find(|feature| feature.outline.meets(line)) {
        return Some(format!("A wall cannot be built on {}.", feature.title()));
    }
    let middle = Segment::centred(line.middle(), line.heading(), (line.length() - JOINT * 2.0).max(0.0));
    if ground.walls.iter().any(|other| other.line.distance_to(middle) < Wall::THICKNESS) {
        return Some("Another wall is in the way.".into());
    }
    let in_the_way = table.troops.iter().find(|troop| troop.bases().any(|base| wall.gap_to(&base) < 0.0));
    in_the_way.map(|troop| format!("It would be built on top of {}.", troop.name))
}

/// The placement is the wall's middle, facing across it.
pub fn check_build(table: &Table, side: SideId, kind: WallKind, order: &Order) -> Ruling {
    let pose = order.placement()?;
    let wall = Wall { kind, line: Segment::centred(pose.at, pose.facing.left(), table.charts.defences.wall_length) };
    if let Some(reason) = why_not_build(table, side, &wall) {
        return Err(reason.into());
    }
    let mut stock = table.stock(side).clone();
    take_one(&mut stock.walls, kind);
    stock.built.push(wall);
    let row = table.charts.fire.wall(kind);
    let mut preview = Preview::new(format!("Build {} of {}", inches(wall.line.length()), kind.name()));
    preview.line("Against small arms", format!("{} to the roll", signed(row.small_arms.into())), Rule::Cover.key());
    preview.line("Against machine guns", format!("{} to the roll", signed(row.machine_guns.into())), Rule::Cover.key());
    preview.line(
        "In a melee",
        if kind == WallKind::Tall { "none through it".into() } else { signed(row.melee.into()) },
        Rule::Duels.key(),
    );
    preview.marks.push(Mark::Wall(wall));
    let told = Told(
        Rule::SettingUp
            .says(format!("{} built {} of {}.", table.side_name(side), inches(wall.line.length()), kind.name()))
            .secret_of(side),
    );
    Ok(Checked::new(preview).then(Works::Built(wall)).then(Restocked(side, stock)).then(told))
}

fn take_one<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if let Some(index) = items.iter().position(|other| *other == item) {
        items.remove(index);
    }
}

pub fn check_lay(table: &Table, side: SideId, size: MineSize, order: &Order) -> Ruling {
    let at = order.point()?;
    if !table.minefield(side).is_some_and(|area| area.contains(at)) {
        return Err("That is outside the ground where you may lay mines.".into());
    }
    if table.ground.find(TerrainKind::Mountains, at).is_some() {
        return Err("Nothing may be laid in the mountains.".into());
    }
    if table.ground.find(TerrainKind::Pond, at).is_some() {
        return Err("Nothing may be laid in a pond.".into());
    }
    let blast = table.charts.explosives.mine(size);
    let mine = Mine { side, size, watch: Watch::over(blast, trigger_in(order)), due: None };
    let mut stock = table.stock(side).clone();
    take_one(&mut stock.mines, size);
    let mut preview = Preview::new(format!("Lay a {}", mine.name().to_lowercase()));
    preview.line("Destroys everything within", inches(blast.core), Rule::Blasts.key());
    preview.line("Endangers men of both sides within", inches(blast.reach()), Rule::Blasts.key());
    preview.marks = blast_marks(at, blast);
    let told = Rule::Mines
        .says(format!("A {} was laid. It {}.", mine.name().to_lowercase(), mine.watch.describe()))
        .secret_of(side);
    Ok(Checked::new(preview).then(Works::Laid(at, mine)).then(Restocked(side, stock)).then(Told(told)))
}

pub fn check_take_back(table: &Table, side: SideId, order: &Order) -> Ruling {
    let (at, mut stock) = (order.point()?, table.stock(side).clone());
    let mines =
        table.mines.iter().filter(|(_, token, mine)| mine.side == side && within(token.at.distance(at), PICK_REACH));
    let walls = stock.built.iter().copied().filter(|wall| within(wall.line.distance_to_point(at), PICK_REACH));
    let (preview, works) = match (
        min_by_score(mines, |mine| mine.1.at.distance(at)),
        min_by_score(walls, |wall| wall.line.distance_to_point(at)),
    ) {
        (Some((entity, _, mine)), _) => {
            stock.mines.push(mine.size);
            (Preview::new(format!("Take back the {}", mine.name().to_lowercase())), Works::Lifted(*entity))
        }
        (None, Some(wall)) => {
            take_one(&mut stock.built, wall);
            stock.walls.push(wall.kind);
            let preview = Preview::new(format!("Take back the {}", wall.kind.name()));
            (Preview { marks: vec![Mark::Wall(wall)], ..preview }, Works::PulledDown(wall))
        }
        (None, None) => return Err("Pick a wall or a mine that you have placed.".into()),
    };
    Ok(Checked::new(preview).then(works).then(Restocked(side, stock)))
}
