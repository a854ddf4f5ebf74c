//! Known answers, the reader, and everything else against a naive model.

mod burrtools;
#[cfg(feature = "codes")]
mod checks;
mod disc;
#[cfg(feature = "codes")]
mod known;
mod oracle;
mod random;
#[cfg(feature = "files")]
mod reading;
#[cfg(feature = "cut")]
mod shapes;
mod simulator;
#[cfg(feature = "serde")]
mod stored;
mod values;

use cross_crown::Table;

fn named(name: &str) -> Table {
    Table::named(name).unwrap()
}
