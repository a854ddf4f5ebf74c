//! Tries every setting of four dials, one click at a time, and keeps a running total from the
//! changes alone.

use gray_nary::{Code, Error, Kind};

fn main() -> Result<(), Error> {
    const WEIGHTS: [i64; 4] = [7, 11, 23, 41];
    const TARGET: i64 = 150;

    let code = Code::new(Kind::Reflected, [10, 6, 4, 3])?;
    let mut total = 0;
    for (clicks, change) in (1_u64..).zip(code.changes()) {
        total += WEIGHTS[change.digit] * (i64::from(change.to) - i64::from(change.from));
        if total == TARGET {
            println!("{} makes {TARGET}, after {clicks} clicks", code.unrank(clicks)?);
        }
    }
    Ok(())
}
