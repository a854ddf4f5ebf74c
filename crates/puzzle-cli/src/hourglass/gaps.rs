//! The gaps, for people and as JSON.

use std::io::{self, Write};

use hourglass_core::{Gaps, Glasses};
use serde_json::{Value, json};

use super::report::counted;
use crate::output::{integer, with_counters};

/// Longer lists are only summarised.
const MAX_LISTED: u128 = 1_000_000;

pub(super) fn json(glasses: &Glasses, gaps: &Gaps) -> Value {
    let list = (gaps.count() <= MAX_LISTED).then(|| gaps.times().map(integer).collect::<Value>());
    let mut object = json!({
        "unit": glasses.unit().to_string(),
        "gcd": integer(glasses.gcd()),
        "count": integer(gaps.count()),
        "largest": gaps.largest().map(integer),
        "summary": summary(glasses, gaps),
    });
    object["gaps"] = list.into();
    with_counters(object, gaps.stats())
}

pub(super) fn text(glasses: &Glasses, gaps: &Gaps, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", summary(glasses, gaps))?;
    match gaps.count() {
        0 => Ok(()),
        1..=MAX_LISTED => {
            let times: Vec<_> = gaps.times().map(|time| glasses.unit().format(time)).collect();
            writeln!(out, "{}", times.join(" "))
        }
        _ => writeln!(out, "They are too many to list."),
    }
}

fn summary(glasses: &Glasses, gaps: &Gaps) -> String {
    let gcd = glasses.unit().format(glasses.gcd());
    let exceptions = gaps.largest().map_or(String::new(), |largest| {
        format!(
            ", but for {} up to {}",
            counted(gaps.count(), "gap"),
            glasses.unit().format(largest)
        )
    });
    format!("Every multiple of {gcd} can be measured without preparation{exceptions}.")
}
