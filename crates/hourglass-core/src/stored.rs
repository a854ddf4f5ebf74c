//! Serde for the types with invariants: they are stored as durations, and loaded through their
//! constructors.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Duration, Glasses, Puzzle};

impl Serialize for Glasses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        capacities(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Glasses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_durations(&Vec::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPuzzle<D> {
    glasses: Vec<D>,
    target: D,
    preparation: bool,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let target = self.glasses().unit().format(self.target());
        let preparation = self.allows_preparation();
        StoredPuzzle { glasses: capacities(self.glasses()), target, preparation }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredPuzzle::<Duration>::deserialize(deserializer)?;
        let puzzle = Self::from_durations(&stored.glasses, stored.target);
        Ok(puzzle.map_err(D::Error::custom)?.with_preparation(stored.preparation))
    }
}

fn capacities(glasses: &Glasses) -> Vec<String> {
    glasses.capacities().iter().map(|&ticks| glasses.unit().format(ticks)).collect()
}
