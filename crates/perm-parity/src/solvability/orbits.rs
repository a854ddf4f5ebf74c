//! Which tokens can trade places, read off any position without moving a blank.

use std::borrow::Cow;
use std::ops::Range;

use super::blocks::Blocks;
use super::group::Group;
use crate::solvability::poll::{Poll, Unlimited};
use crate::{BLANK, Board, Cell, Token};

/// The tokens of a puzzle, sorted into orbits that no move mixes.
///
/// Each orbit has a row of *seats*. [`Orbits::seat`] says which cell fills each seat in a given
/// position, and moves change the tokens on an orbit's seats by exactly the permutations of its
/// [`Group`]. So two positions are connected if, and only if, that holds between their seats.
#[derive(Clone, Debug)]
pub(crate) struct Orbits {
    pub(super) forest: Blocks,
    components: Vec<Component>,
    corridors: Vec<Corridor>,
    /// The orbit of the token on each cell, unless the blanks' places say otherwise.
    pub(super) usual: Vec<u32>,
    groups: Vec<Group>,
    /// Where each orbit's seats begin, and after them where the last one's end.
    offsets: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Component {
    /// Its stretch of the forest's order.
    cells: Range<usize>,
    blanks: u32,
}

/// A longest path of bridges without a side turning, in a component with several blanks.
#[derive(Clone, Debug)]
struct Corridor {
    /// Its cells after the top one, as a stretch of the forest's order.
    cells: Range<usize>,
    blanks: u32,
    /// The orbit of the tokens that get out at neither end.
    stuck: u32,
}

impl Orbits {
    /// The orbits of the positions that have as many blanks in each component as `goal`.
    pub(crate) fn new(board: &Board, goal: &[Token]) -> Self {
        let Ok(orbits) = Self::new_within(board, goal, &mut Unlimited);
        orbits
    }

    pub(crate) fn new_within<P: Poll>(
        board: &Board,
        goal: &[Token],
        poll: &mut P,
    ) -> Result<Self, P::Stop> {
        // With no root inside a corridor, each corridor runs straight down the forest.
        let ends = board.cells().filter(|&cell| board.neighbours(cell).len() != 2);
        let forest = Blocks::new_within(board, ends.chain(board.cells()), |_| true, poll)?;
        let mut components = Vec::new();
        let mut end = 0;
        for cells in forest.order().chunk_by(|_, &next| forest.parent(next) != next) {
            let mut blanks = 0;
            for &cell in cells {
                poll.tick()?;
                blanks += u32::from(goal[cell] == BLANK);
            }
            components.push(Component { cells: end..end + cells.len(), blanks });
            end += cells.len();
        }
        let mut this = Self {
            forest,
            components,
            corridors: Vec::new(),
            usual: vec![0; goal.len()],
            groups: Vec::new(),
            offsets: Vec::new(),
        };
        this.divide(board, poll)?;
        let mut offsets = vec![0; this.groups.len() + 1];
        this.for_each_token(goal, poll, |orbit, _| offsets[orbit + 1] += 1)?;
        for orbit in 0..this.groups.len() {
            offsets[orbit + 1] += offsets[orbit];
        }
        Ok(Self { offsets, ..this })
    }

    fn divide<P: Poll>(&mut self, board: &Board, poll: &mut P) -> Result<(), P::Stop> {
        let Self { forest, components, corridors, usual, groups, .. } = self;
        let mut add = |group| {
            groups.push(group);
            groups.len() as u32 - 1
        };
        let order = forest.order();
        let is_passage = |cell| board.neighbours(cell).len() == 2;
        let mut blocks = forest.iter();
        for &Component { ref cells, blanks } in &*components {
            let root = order[cells.start];
            let mut unowned = cells.len() - 1;
            while let Some(block) = (unowned > 0).then(|| blocks.next()).flatten() {
                unowned -= block.cells.len();
                if blanks == 1 {
                    let orbit = add(Group::of_block(board, block));
                    block
                        .cells
                        .iter()
                        .try_for_each(|&cell| poll.tick().map(|()| usual[cell] = orbit))?;
                }
            }
            usual[root] = add(match blanks {
                0 | 1 => Group::Trivial,
                _ if is_passage(root) => Group::Rotations,
                _ => Group::Symmetric,
            });
            let mut at = cells.start + 1;
            while blanks != 1 && at < cells.end {
                poll.tick()?;
                let mut orbit = usual[forest.parent(order[at])];
                let mut end = at + 1;
                if blanks > 1 && forest.is_below_bridge(order[at]) {
                    end += order[at..].iter().take_while(|&&cell| is_passage(cell)).count();
                    // To cross, a token needs a blank for each step, one behind and one beyond.
                    if end - at + 2 > blanks as usize {
                        orbit = add(Group::Symmetric);
                    }
                    corridors.push(Corridor { cells: at..end, blanks, stuck: add(Group::Trivial) });
                }
                order[at..end].iter().for_each(|&cell| usual[cell] = orbit);
                at = end;
            }
        }
        Ok(())
    }

    /// Visits the cell of each token with its orbit, in the order of each orbit's seats.
    fn for_each_token<P: Poll>(
        &self,
        tokens: &[Token],
        poll: &mut P,
        mut visit: impl FnMut(usize, Cell),
    ) -> Result<(), P::Stop> {
        let (forest, order) = (&self.forest, self.forest.order());
        let mut blanks_below: Vec<u32> = tokens.iter().map(|&t| u32::from(t == BLANK)).collect();
        for &cell in order.iter().rev().filter(|&&cell| forest.parent(cell) != cell) {
            poll.tick()?;
            blanks_below[forest.parent(cell)] += blanks_below[cell];
        }
        let mut orbits = Cow::from(&self.usual);
        for &Corridor { ref cells, blanks, stuck } in &self.corridors {
            let cells = &order[cells.clone()];
            let (top, bottom) = (forest.parent(cells[0]), cells[cells.len() - 1]);
            // A token at an end counts as inside only if every blank lies along the corridor.
            let at_top = (blanks_below[cells[0]] == blanks).then_some((top, 0, blanks));
            let lower = cells.iter().zip(1..).map(|(&cell, down)| (cell, down, blanks_below[cell]));
            let inside = lower.filter(|&(cell, _, below)| cell != bottom || below == 0);
            for (cell, down, below) in at_top.into_iter().chain(inside) {
                poll.tick()?;
                orbits.to_mut()[cell] = if blanks - below > down {
                    self.usual[top]
                } else if below > cells.len() as u32 - down {
                    self.usual[bottom]
                } else {
                    stuck
                };
            }
        }
        for (cells, blanks) in self.components() {
            if blanks == 1 {
                // The seats are the cells as they would be with the blank slid up to the root.
                for &cell in &cells[1..] {
                    poll.tick()?;
                    let source = if blanks_below[cell] > 0 { forest.parent(cell) } else { cell };
                    visit(orbits[cell] as usize, source);
                }
            } else {
                for &cell in cells.iter().filter(|&&cell| tokens[cell] != BLANK) {
                    poll.tick()?;
                    visit(orbits[cell] as usize, cell);
                }
            }
        }
        Ok(())
    }

    /// Each component's cells, in depth-first order, and its number of blanks.
    pub(crate) fn components(&self) -> impl Iterator<Item = (&[Cell], usize)> {
        let order = self.forest.order();
        self.components.iter().map(|part| (&order[part.cells.clone()], part.blanks as usize))
    }

    /// Each orbit that has tokens: its group and its seats.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Group, Range<usize>)> {
        self.numbered().map(|(_, group, seats)| (group, seats))
    }

    /// The same, with each orbit's number.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (u32, Group, Range<usize>)> {
        let seats = self.offsets.windows(2).map(|pair| pair[0] as usize..pair[1] as usize);
        let all = (0..).zip(&self.groups).zip(seats).map(|((n, &group), seats)| (n, group, seats));
        all.filter(|(.., seats)| !seats.is_empty())
    }

    /// Each corridor's cells after its top one.
    pub(super) fn corridors(&self) -> impl Iterator<Item = &[Cell]> {
        self.corridors.iter().map(|corridor| &self.forest.order()[corridor.cells.clone()])
    }

    /// The seats in sets whose tokens can trade places: as the orbits, but with each token that
    /// can pass no other on its own.
    pub(crate) fn sets(&self) -> impl Iterator<Item = Range<usize>> {
        self.iter().flat_map(|(group, seats)| {
            let size = if group == Group::Trivial { 1 } else { seats.len() };
            seats.step_by(size).map(move |seat| seat..seat + size)
        })
    }

    /// Seats a position, which has the goal's number of blanks in each component.
    pub(crate) fn seat(&self, position: &[Token]) -> Seating {
        let Ok(seating) = self.seat_within(position, &mut Unlimited);
        seating
    }

    pub(crate) fn seat_within<P: Poll>(
        &self,
        position: &[Token],
        poll: &mut P,
    ) -> Result<Seating, P::Stop> {
        let mut next = self.offsets.clone();
        let seats = next[self.groups.len()] as usize;
        let (mut tokens, mut cells) = (vec![BLANK; seats], vec![Cell::default(); seats]);
        self.for_each_token(position, poll, |orbit, cell| {
            let seat = next[orbit] as usize;
            (tokens[seat], cells[seat]) = (position[cell], cell);
            next[orbit] += 1;
        })?;
        Ok(Seating { tokens, cells })
    }
}

/// The token on each seat, and the cell where it stands.
#[derive(Clone, Debug)]
pub(crate) struct Seating {
    pub(crate) tokens: Vec<Token>,
    pub(crate) cells: Vec<Cell>,
}
