//! Reaching into a terrain entry, to change it.

use super::{Band, Block, Patch, TerrainSpec, WallRun};

/// What a terrain entry is made of, whatever its kind.
#[expect(missing_docs, reason = "see each type")]
pub enum Parts<'a> {
    Patch(&'a mut Patch),
    Band(&'a mut Band),
    Block(&'a mut Block),
    Wall(&'a mut WallRun),
}

impl TerrainSpec {
    /// Its keys.
    pub fn parts(&mut self) -> Parts<'_> {
        match self {
            Self::Mountains(patch)
            | Self::Hill(patch)
            | Self::Dune(patch)
            | Self::Wood(patch)
            | Self::Rough(patch)
            | Self::Pond(patch)
            | Self::Village(patch)
            | Self::Tower(patch) => Parts::Patch(patch),
            Self::Riverbed(band) | Self::Stream(band) | Self::Road(band) => Parts::Band(band),
            Self::Bridge(block) | Self::WeakBridge(block) | Self::House(block) => Parts::Block(block),
            Self::Wall(run) => Parts::Wall(run),
        }
    }

    /// Its name, unless it is of a kind that has none.
    pub fn name_mut(&mut self) -> Option<&mut Option<String>> {
        match self.parts() {
            Parts::Patch(Patch { name, .. }) | Parts::Band(Band { name, .. }) | Parts::Block(Block { name, .. }) => {
                Some(name)
            }
            Parts::Wall(_) => None,
        }
    }
}
