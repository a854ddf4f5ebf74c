//! Values are stored as their text, so that loading checks them as reading does.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Angle, Position, Puzzle, Screw, Span, Table};

macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}
stored_as_text!(Angle, Position, Screw, Span, Table);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle")]
struct Parts<T> {
    table: T,
    slack: Angle,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Parts { table: self.table(), slack: self.slack() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts { table, slack } = Parts::deserialize(deserializer)?;
        Self::with_slack(table, slack).map_err(D::Error::custom)
    }
}
