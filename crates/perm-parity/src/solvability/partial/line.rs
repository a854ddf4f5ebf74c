//! Partial goals on a path or a ring, where the tokens keep their order.

use puzzle_graph::{Meter, Reason};

use super::wants_token;
use crate::{BLANK, Cell, Token};

/// Says what each of a line's `cells` is to hold, unless its tokens cannot meet what is `wanted`.
pub(super) fn fill(
    cells: &[Cell],
    is_ring: bool,
    start: &[Token],
    wanted: &mut [Option<Token>],
    meter: &mut Meter,
) -> Result<bool, Reason> {
    let tokens: Vec<Token> =
        cells.iter().map(|&cell| start[cell]).filter(|&t| t != BLANK).collect();
    // A ring is cut at a wanted token, in each way that brings one of its kind there.
    let cut = cells.iter().position(|&cell| is_ring && wants_token(wanted[cell]).is_some());
    let cells = [&cells[cut.unwrap_or(0)..], &cells[..cut.unwrap_or(0)]].concat();
    // Each wanted token, and the end, with the number of free cells since the one before.
    let mut stops = vec![(None, 0)];
    for &cell in &cells {
        let last = stops.len() - 1;
        match wanted[cell] {
            None => stops[last].1 += 1,
            Some(BLANK) => {}
            token => {
                stops[last].0 = token;
                stops.push((None, 0));
            }
        }
    }
    let twice = tokens.repeat(2);
    for turn in 0..if cut.is_some() { tokens.len() } else { 1 } {
        let tokens = &twice[turn..turn + tokens.len()];
        if cut.is_some() && stops[0].0 != Some(tokens[0]) {
            continue;
        }
        if let Some(places) = places(&stops, tokens, meter)? {
            let (mut next, mut stop) = (0, 0);
            for cell in cells {
                let is_stop = wants_token(wanted[cell]).is_some();
                let has_token = is_stop || wanted[cell].is_none() && next < places[stop];
                wanted[cell] = Some(if has_token { tokens[next] } else { BLANK });
                (next, stop) = (next + usize::from(has_token), stop + usize::from(is_stop));
            }
            return Ok(true);
        }
    }
    Ok(false)
}

/// The earliest of `tokens` that each stop can have, such that those between fit the free cells.
fn places(
    stops: &[(Option<Token>, usize)],
    tokens: &[Token],
    meter: &mut Meter,
) -> Result<Option<Vec<usize>>, Reason> {
    let (mut places, mut at) = (Vec::<usize>::new(), 0);
    while let Some(&(wanted, room)) = stops.get(at) {
        let first = at.checked_sub(1).map_or(0, |before| places[before] + 1);
        places.extend((at == places.len()).then_some(0));
        let mut place = places[at].max(first);
        while place < tokens.len() && Some(tokens[place]) != wanted {
            meter.tick()?;
            place += 1;
        }
        places[at] = place;
        if place + usize::from(wanted.is_some()) > tokens.len() || at == 0 && place > room {
            return Ok(None);
        } else if place - first > room {
            at -= 1;
            places[at] = place - room - 1;
        } else {
            at += 1;
        }
    }
    Ok(Some(places))
}
