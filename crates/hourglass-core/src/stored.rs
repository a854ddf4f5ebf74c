//! Serde for the types with invariants: they are stored as durations, and loaded through their
//! constructors.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Duration, Glasses, Puzzle, Unit};

impl Serialize for Glasses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let own = Unit::common(&self.durations().collect::<Vec<_>>());
        if own == Ok(self.unit()) {
            return capacities(self).serialize(serializer);
        }
        // A puzzle's target called for a finer unit, which unreduced fractions keep.
        let fraction = |ticks| format!("{ticks}/{}", self.unit().denominator());
        self.capacities().iter().map(fraction).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Glasses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let texts = Vec::<String>::deserialize(deserializer)?;
        let load = || {
            let sizes = texts.iter().map(|text| text.parse()).collect::<Result<Vec<_>, _>>()?;
            let tick = |text: &String| format!("1/{}", text.split_once('/')?.1).parse().ok();
            let ticks: Vec<_> = texts.iter().filter_map(tick).collect();
            Self::in_unit(&sizes, Unit::common(sizes.iter().chain(&ticks))?)
        };
        load().map_err(D::Error::custom)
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
