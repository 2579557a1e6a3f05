//! The ground as it stands, as a scenario's terrain entries.

use crate::scenario::{Band, Block, Patch, Shape, TerrainSpec, WallRun};
use crate::{Feature, Form, Ground, Scenario, TerrainKind, Wall};

pub fn entries(scenario: &Scenario, ground: &Ground) -> Vec<TerrainSpec> {
    let mut entries = Vec::new();
    let mut loose_walls = ground.walls.to_vec();
    let mut scenarios_features = 0;
    for (id, entry) in scenario.features() {
        scenarios_features += 1;
        let feature = ground.feature(id);
        if feature.ruined || feature.kind == TerrainKind::Cleared {
            entries.extend(rubble(feature));
        } else if take_walls_of(entry, ground, &mut loose_walls) {
            entries.push(entry.clone());
        }
    }
    for feature in &ground.features[scenarios_features..] {
        entries.extend(if feature.ruined { rubble(feature) } else { entry_for(feature) });
    }
    entries.extend(runs_of(&loose_walls).into_iter().map(TerrainSpec::Wall));
    entries
}

/// Takes an entry's own walls out of a list, if they all still stand. Says whether they do.
fn take_walls_of(entry: &TerrainSpec, ground: &Ground, standing: &mut Vec<Wall>) -> bool {
    if entry.kind() != TerrainKind::WallLine {
        return true;
    }
    let mut alone = Ground::bare(ground.size);
    entry.add_to(&mut alone, &[]);
    let is_whole = alone.walls.iter().all(|wall| standing.contains(wall));
    standing.retain(|wall| !(is_whole && alone.walls.contains(wall)));
    is_whole
}

/// Lengths of one kind that follow on from each other make one run.
fn runs_of(walls: &[Wall]) -> Vec<WallRun> {
    let mut runs: Vec<WallRun> = Vec::new();
    for wall in walls {
        match runs.last_mut().filter(|run| run.kind == wall.kind && run.through.last() == Some(&wall.line.from)) {
            Some(run) => run.through.push(wall.line.to),
            None => runs.push(WallRun {
                name: None,
                kind: wall.kind,
                through: vec![wall.line.from, wall.line.to],
                task: None,
            }),
        }
    }
    runs
}

/// A levelled house is bad going. Nothing is left of anything else.
fn rubble(feature: &Feature) -> Option<TerrainSpec> {
    (feature.kind == TerrainKind::House).then(|| TerrainSpec::Rough(patch_of(feature)))
}

fn patch_of(feature: &Feature) -> Patch {
    let corners = feature.outline.corners().iter().map(|corner| adelante_geometry::rounded(*corner));
    Patch { name: feature.name.clone(), shape: Shape::Outline(corners.collect()) }
}

/// For terrain that the umpire has added.
fn entry_for(feature: &Feature) -> Option<TerrainSpec> {
    match &feature.form {
        Form::Area => TerrainSpec::patch(feature.kind, patch_of(feature)),
        Form::Block { centre, length, width } => {
            TerrainSpec::block(feature.kind, Block::plain(*centre, [*length, *width].into()))
        }
        Form::Band { line, width } => {
            Some(TerrainSpec::Road(Band { name: None, width: *width, through: vec![line.start(), line.end()] }))
        }
    }
}
