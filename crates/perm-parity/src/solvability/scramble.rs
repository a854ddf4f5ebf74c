use std::iter::FusedIterator;

use super::orbits::Orbits;
use super::random::Random;
use super::walk::RandomWalk;
use crate::{BLANK, Board, Position, Puzzle, Token};

/// The iterator of [`Puzzle::scrambles`] and [`Puzzle::walk_scrambles`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Scrambles {
    source: Source,
    goal: Position,
    /// Whether the goal is the only solvable position.
    is_frozen: bool,
    skips_goal: bool,
    random: Random,
}

#[derive(Clone, Debug)]
enum Source {
    /// With the goal's token on each seat.
    Uniform {
        orbits: Orbits,
        seated: Vec<Token>,
    },
    Walk {
        board: Board,
        moves: usize,
    },
}

impl Puzzle {
    /// Random solvable positions, without end. Each is drawn independently, and every position that
    /// can reach the goal is equally likely, the goal included.
    ///
    /// A seed gives the same positions on every platform and in every version. Each takes time
    /// linear in the cells. For a partial goal they are those that reach [`Puzzle::goal`].
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal(Board::manda(), Goal::Last)?;
    /// for start in puzzle.scrambles(7).take(3) {
    ///     assert!(puzzle.check(&start)?.is_solvable());
    /// }
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    pub fn scrambles(&self, seed: u64) -> Scrambles {
        let goal = self.goal().tokens();
        let orbits = Orbits::new(self.board(), goal);
        let seated = orbits.seat(goal).tokens;
        Scrambles::new(self, Source::Uniform { orbits, seated }, seed)
    }

    /// The ends of random walks of so many moves from the goal, without end. No move takes back the
    /// one before it, except out of a dead end.
    ///
    /// Each position has a solution of at most `moves` moves, on a board of any size. For exactly so
    /// many, see [`Puzzle::scrambles_at_depth`]. A seed always gives the same positions.
    ///
    /// ```
    /// use perm_parity::{Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal("20x20".parse()?, Goal::Last)?;
    /// let start = puzzle.walk_scrambles(50, 7).next().unwrap();
    /// assert!(puzzle.check(&start)?.is_solvable());
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    pub fn walk_scrambles(&self, moves: usize, seed: u64) -> Scrambles {
        Scrambles::new(self, Source::Walk { board: self.board().clone(), moves }, seed)
    }
}

impl Scrambles {
    /// After so many walks in a row that end at the goal, all of that length probably do.
    const WALKS: usize = 64;

    fn new(puzzle: &Puzzle, source: Source, seed: u64) -> Self {
        let goal = puzzle.goal().clone();
        let is_frozen = goal.moves(puzzle.board()).next().is_none();
        Self { source, goal, is_frozen, skips_goal: false, random: Random::new(seed) }
    }

    /// Leaves out the goal. Where nothing can move, that leaves no position at all. Where walks of
    /// the given length keep ending at the goal, they take one move more.
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal(Board::rectangle(2, 2)?, Goal::Last)?;
    /// assert!(puzzle.scrambles(1).unsolved().take(100).all(|start| start != *puzzle.goal()));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    pub fn unsolved(mut self) -> Self {
        self.skips_goal = true;
        self
    }

    fn draw(&mut self, failures: usize) -> Position {
        let random = &mut self.random;
        match &self.source {
            Source::Uniform { orbits, seated } => {
                uniform(orbits, seated, self.goal.tokens().len(), random)
            }
            Source::Walk { board, moves } => {
                let mut walk = RandomWalk::new(board, self.goal.clone());
                walk.walk(moves.saturating_add(usize::from(failures >= Self::WALKS)), random);
                walk.position().clone()
            }
        }
    }
}

fn uniform(orbits: &Orbits, seated: &[Token], cell_count: usize, random: &mut Random) -> Position {
    // Every placing of the blanks has equally many solvable positions, so they are drawn first.
    let mut position = vec![Token::MAX; cell_count];
    for (cells, blanks) in orbits.components() {
        for &cell in random.choose(&mut cells.to_vec(), blanks) {
            position[cell] = BLANK;
        }
    }
    let mut tokens = seated.to_vec();
    for (group, seats) in orbits.iter() {
        group.shuffle(&mut tokens[seats], random);
    }
    for (cell, token) in orbits.seat(&position).cells.into_iter().zip(tokens) {
        position[cell] = token;
    }
    Position::new(position).expect("the goal has a blank")
}

impl Iterator for Scrambles {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        if self.skips_goal && self.is_frozen {
            return None;
        }
        (0..).find_map(|failures| {
            Some(self.draw(failures)).filter(|start| !self.skips_goal || *start != self.goal)
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.skips_goal && self.is_frozen { (0, Some(0)) } else { (usize::MAX, None) }
    }
}

impl FusedIterator for Scrambles {}
