//! The gaps, for people and as JSON.

use std::io::{self, Write};

use hourglass_core::{Gaps, Glasses};
use serde_json::json;

use crate::output::{Output, integer, with_counters};

/// Longer lists are only summarised.
const MAX_LISTED: u128 = 1_000_000;

pub(super) fn json(glasses: &Glasses, gaps: &Gaps, out: &mut Output) -> io::Result<()> {
    let object = json!({
        "unit": glasses.unit().to_string(),
        "gcd": integer(glasses.gcd()),
        "count": integer(gaps.count()),
        "largest": gaps.largest().map(integer),
        "summary": gaps.to_string(),
    });
    let list = (gaps.count() <= MAX_LISTED).then(|| gaps.times().map(integer));
    out.object_with_list(with_counters(object, gaps.stats()), "gaps", list)
}

pub(super) fn text(glasses: &Glasses, gaps: &Gaps, out: &mut Output) -> io::Result<()> {
    writeln!(out, "{gaps}")?;
    if gaps.count() > MAX_LISTED {
        writeln!(out, "They are too many to list.")?;
    } else if gaps.count() > Gaps::MAX_NAMED {
        write!(out, "They are:")?;
        gaps.times().try_for_each(|time| write!(out, " {}", glasses.unit().format(time)))?;
        writeln!(out)?;
    }
    Ok(())
}
