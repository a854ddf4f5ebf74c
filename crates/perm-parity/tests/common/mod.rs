//! A naive oracle and small boards to try it on. It shares no code with the library.
#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use perm_parity::{BLANK, Board, Move, Position, Puzzle, Token};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) const THETA0: [(usize, usize); 8] =
    [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0), (6, 0), (6, 3)];

pub(crate) fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub(crate) fn position(tokens: &[Token]) -> Position {
    Position::new(tokens).unwrap()
}

pub(crate) fn puzzle(board: &Board, goal: &[Token]) -> Puzzle {
    Puzzle::new(board.clone(), position(goal)).unwrap()
}

/// Every position that can reach `goal`, with the fewest moves that it takes.
pub(crate) fn distances(board: &Board, goal: &[Token]) -> BTreeMap<Vec<Token>, usize> {
    let edges: Vec<_> = board.edges().collect();
    let mut found = BTreeMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((tokens, depth)) = queue.pop_front() {
        for &(a, b) in edges.iter().filter(|&&(a, b)| (tokens[a] == BLANK) != (tokens[b] == BLANK))
        {
            let mut next = tokens.clone();
            next.swap(a.index(), b.index());
            if !found.contains_key(&next) {
                found.insert(next.clone(), depth + 1);
                queue.push_back((next, depth + 1));
            }
        }
    }
    found
}

/// Where `moves` lead from `start`. Panics at an illegal move.
pub(crate) fn replay(board: &Board, start: &[Token], moves: &[Move]) -> Vec<Token> {
    let mut tokens = start.to_vec();
    for &Move { from, to } in moves {
        assert!(board.neighbours(from).contains(&to), "no edge from {from} to {to}");
        assert!(tokens[from] != BLANK && tokens[to] == BLANK, "{from} cannot slide to {to}");
        tokens.swap(from.index(), to.index());
    }
    tokens
}

/// Every different order of `items`, ascending.
pub(crate) fn arrangements(items: &[Token]) -> Vec<Vec<Token>> {
    let mut items = items.to_vec();
    items.sort_unstable();
    let mut all = vec![items.clone()];
    while let Some(rise) = items.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let larger = items.iter().rposition(|&item| item > items[rise]).unwrap();
        items.swap(rise, larger);
        items[rise + 1..].reverse();
        all.push(items.clone());
    }
    all
}

/// A random position with the tokens 1, 2, ..., which start again from 1 after `kinds` of them.
pub(crate) fn deal(cells: usize, blanks: usize, kinds: usize, rng: &mut ChaCha8Rng) -> Vec<Token> {
    let mut tokens: Vec<_> = (0..cells - blanks).map(|at| (at % kinds) as Token + 1).collect();
    tokens.resize(cells, BLANK);
    tokens.shuffle(rng);
    tokens
}

/// The graph with these edges, with its cells numbered at random.
pub(crate) fn renumbered(cells: usize, edges: &[(usize, usize)], rng: &mut ChaCha8Rng) -> Board {
    let mut names: Vec<_> = (0..cells).collect();
    names.shuffle(rng);
    Board::from_edges(cells, edges.iter().map(|&(a, b)| (names[a], names[b]))).unwrap()
}

/// Every graph of so many cells, connected or not, once each up to isomorphism.
pub(crate) fn all_graphs(cells: usize, rng: &mut ChaCha8Rng) -> Vec<Board> {
    let pairs: Vec<_> = (0..cells).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    let bit = |a: Token, b: Token| 1 << (a.max(b) * (a.max(b) - 1) / 2 + a.min(b));
    let renamings = arrangements(&(0..cells as Token).collect::<Vec<_>>());
    let mut seen = vec![false; 1 << pairs.len()];
    let mut boards = Vec::new();
    while let Some(set) = seen.iter().position(|&seen| !seen) {
        let edges: Vec<_> =
            (0..pairs.len()).filter(|i| set >> i & 1 == 1).map(|i| pairs[i]).collect();
        for names in &renamings {
            seen[edges.iter().map(|&(a, b)| bit(names[a], names[b])).sum::<usize>()] = true;
        }
        boards.push(renumbered(cells, &edges, rng));
    }
    boards
}

/// A connected graph with long corridors and few cycles. From seven cells up, one in five is
/// theta0 with things attached.
pub(crate) fn sparse_graph(cells: usize, rng: &mut ChaCha8Rng) -> Board {
    let theta = cells >= 7 && rng.random_ratio(1, 5);
    let mut edges: BTreeSet<_> = THETA0.into_iter().filter(|_| theta).collect();
    for cell in if theta { 7 } else { 1 }..cells {
        let branches = rng.random_ratio(1, 3);
        edges.insert((if branches { rng.random_range(0..cell) } else { cell - 1 }, cell));
    }
    let free = if theta { 6 } else { 0 }..cells;
    for _ in 0..rng.random_range(0..=2 + cells / 12) {
        let from = rng.random_range(free.clone());
        let near = (from + rng.random_range(2..5)).min(cells - 1);
        edges.insert((from, if rng.random() { near } else { rng.random_range(free.clone()) }));
    }
    renumbered(cells, &Vec::from_iter(edges), rng)
}

/// Goals with every number of blanks: with distinct tokens, with one pair of twins, and with two
/// and three kinds of token.
pub(crate) fn goals(cells: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<Token>> {
    let mut goals = Vec::new();
    for blanks in 1..=cells {
        let tokens = cells - blanks;
        let kinds = [tokens, tokens.saturating_sub(1), 3, 2].map(|kinds| kinds.min(tokens).max(1));
        goals
            .extend(BTreeSet::from(kinds).into_iter().map(|kinds| deal(cells, blanks, kinds, rng)));
    }
    goals
}
