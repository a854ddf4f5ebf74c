//! Removing moves that achieve nothing, with any number of blanks and repeats among the tokens.

use puzzle_graph::{Budget, Meter};
use xxhash_rust::xxh3::xxh3_64;

use crate::{BLANK, Cell, Move, Position, Token};

/// Removing one detour can uncover another, but later rounds find next to nothing.
const ROUNDS: usize = 4;
/// The most positions remembered: a table that fits a cache still catches all but huge loops.
const REMEMBERED: usize = 1 << 18;
const NONE: u32 = u32::MAX;

/// Shortens legal `moves` from `start` without changing where they end. A limit only cuts it short.
pub(crate) fn remove_detours(start: &Position, moves: &mut Vec<Move>, budget: &Budget) {
    if moves.len() >= NONE as usize {
        return;
    }
    let meter = &mut budget.meter();
    let key = |token: Token, cell: Cell| {
        xxh3_64(&(u64::from(token) << 32 | cell.index() as u64).to_le_bytes())
    };
    remove_loops(start, moves, key, meter);
    // With one blank a token cannot come back unnoticed, except at once, which is a loop.
    for _ in 0..if start.blanks().count() > 1 { ROUNDS } else { 0 } {
        let before = moves.len();
        remove_round_trips(start, moves, meter);
        remove_loops(start, moves, key, meter);
        if moves.len() == before {
            break;
        }
    }
}

/// Drops the moves between two visits to the same position. Sums of `key` only suggest where.
fn remove_loops(
    start: &Position,
    moves: &mut Vec<Move>,
    key: impl Fn(Token, Cell) -> u64,
    meter: &mut Meter,
) {
    let mut tokens = start.tokens().to_vec();
    let mut visits = vec![0_u32; (4 * moves.len().min(REMEMBERED / 4)).next_power_of_two()];
    // The hash after each number of kept moves, relative to the start's.
    let mut hashes = Vec::with_capacity(moves.len() + 1);
    hashes.push(0);
    let mut read = 0;
    while read < moves.len() && meter.tick().is_ok() {
        let (step, kept) = (moves[read], hashes.len() - 1);
        let token = std::mem::replace(&mut tokens[step.from], BLANK);
        tokens[step.to] = token;
        let hash = hashes[kept] ^ key(token, step.from) ^ key(token, step.to);
        let slot = hash as usize & (visits.len() - 1);
        let earlier = visits[slot] as usize;
        moves[kept] = step;
        if kept > 0 && moves[kept - 1] == step.inverse() {
            hashes.pop();
        } else if hashes.get(earlier) == Some(&hash) && is_loop(&moves[earlier..=kept], &mut tokens)
        {
            hashes.truncate(earlier + 1);
        } else {
            visits[slot] = hashes.len() as u32;
            hashes.push(hash);
        }
        read += 1;
    }
    moves.drain(hashes.len() - 1..read);
}

/// Whether the moves that have just led to `tokens` began there too.
fn is_loop(moves: &[Move], tokens: &mut [Token]) -> bool {
    let entered = |tokens: &[Token]| moves.iter().map(|step| tokens[step.to]).collect::<Vec<_>>();
    let swap = |tokens: &mut [Token], step: &Move| tokens.swap(step.from.index(), step.to.index());
    let after = entered(tokens);
    moves.iter().rev().for_each(|step| swap(tokens, step));
    // If the cells that were entered agree, no token is left over for those that were only left.
    let is_same = entered(tokens) == after;
    for step in moves {
        swap(tokens, step);
    }
    is_same
}

/// Keeps a token in its cell if it comes back before any other token has been there.
fn remove_round_trips(start: &Position, moves: &mut Vec<Move>, meter: &mut Meter) {
    let cells = start.tokens().len();
    // A token is known by its starting cell, so that identical ones stay apart.
    let mut tokens: Vec<u32> = (0..cells as u32).collect();
    let mut last_of_token = vec![NONE; cells];
    let mut last_from_cell = vec![NONE; cells];
    let mut records: Vec<Record> = Vec::with_capacity(moves.len());
    for (index, step) in moves.iter().enumerate() {
        if meter.tick().is_err() {
            break;
        }
        let token = tokens[step.from];
        tokens[step.to] = token;
        let latest = &mut last_of_token[token as usize];
        records.push(Record { token, of_token: *latest, from_cell: last_from_cell[step.from] });
        (*latest, last_from_cell[step.from]) = (index as u32, index as u32);

        let departure = &mut last_from_cell[step.to];
        while let Some(dropped) = records.get(*departure as usize).filter(|r| r.token == NONE) {
            *departure = dropped.from_cell;
        }
        if records.get(*departure as usize).is_some_and(|record| record.token == token) {
            while *latest != NONE && *latest >= *departure {
                let record = &mut records[*latest as usize];
                (record.token, *latest) = (NONE, record.of_token);
            }
        }
    }
    let mut records = records.iter();
    moves.retain(|_| records.next().is_none_or(|record| record.token != NONE));
}

/// A move's token, or `NONE` once it is dropped, and the moves before it of that token and from
/// that cell.
struct Record {
    token: u32,
    of_token: u32,
    from_cell: u32,
}

#[cfg(test)]
mod tests {
    use puzzle_graph::Limits;
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::{Board, Puzzle};

    fn shortened(start: &[Token], steps: &[(usize, usize)]) -> Vec<(usize, usize)> {
        let step = |&(from, to)| Move { from: Cell::new(from), to: Cell::new(to) };
        let mut moves = steps.iter().map(step).collect();
        remove_detours(&Position::new(start).unwrap(), &mut moves, &Budget::new(&Limits::new()));
        moves.iter().map(|step| (step.from.index(), step.to.index())).collect()
    }

    #[test]
    fn drops_a_loop_that_only_identical_tokens_close() {
        let steps = [(1, 0), (2, 1), (0, 2), (2, 0)];
        assert_eq!(shortened(&[0, 7, 7], &steps[..3]), []);
        assert_eq!(shortened(&[0, 7, 8], &steps[..3]), steps[..3]);
        assert_eq!(shortened(&[0, 7, 8], &steps), steps[..2]);
    }

    #[test]
    fn drops_a_round_trip_unless_it_made_way() {
        assert_eq!(shortened(&[1, 0, 2, 0], &[(0, 1), (2, 3), (1, 0)]), [(2, 3)]);
        let making_way = [(0, 1), (2, 0), (0, 3), (1, 0)];
        assert_eq!(shortened(&[1, 0, 2, 0], &making_way), making_way);
    }

    #[test]
    fn random_walks_stay_legal_and_end_where_they_did() {
        let (board, mut rng) = (Board::rectangle(3, 3).unwrap(), ChaCha8Rng::seed_from_u64(1));
        for (blanks, kinds) in (1..9).flat_map(|blanks| (1..9).map(move |kinds| (blanks, kinds))) {
            let tokens = (0..9).map(|at| if at < blanks { BLANK } else { at % kinds + 1 });
            let start = Position::new(tokens.collect::<Vec<_>>()).unwrap();
            let (mut end, mut moves) = (start.clone(), Vec::new());
            for _ in 0..300 {
                let step = end.moves(&board).choose(&mut rng).unwrap();
                end.apply(&board, step).unwrap();
                moves.push(step);
            }
            let budget = Budget::new(&Limits::new());
            // With keys like these, most equal hashes are of different positions.
            remove_loops(
                &start,
                &mut moves,
                |_, cell| cell.index() as u64 % 4,
                &mut budget.meter(),
            );
            remove_detours(&start, &mut moves, &budget);
            assert!(moves.len() < 300);
            let puzzle = Puzzle::new(board.clone(), end).unwrap();
            assert!(puzzle.verify(&start, &moves).unwrap().is_solved(), "{start:?}");
        }
    }
}
