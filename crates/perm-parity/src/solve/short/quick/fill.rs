//! Filling an ear. The blank's walk through an ear shifts it by one cell, so that it works as a
//! queue that can be pushed from either end, while the biconnected rest picks what goes in.

use puzzle_graph::Reason;

use super::ears::Ear;
use super::slider::Slider;
use crate::Cell;

impl Slider<'_> {
    /// Brings the ear's own tokens home and closes its cells. What stays open can still be solved.
    pub(super) fn retire(&mut self, ear: &Ear) -> Result<(), Reason> {
        if let (&[cell], false) = (&ear.cells[..], ear.is_odd) {
            self.carry(cell, cell)?;
            self.close(&[cell]);
            return Ok(());
        }
        self.close(&ear.cells);
        if let Some(at) = ear.cells.iter().position(|&cell| cell == self.blank()) {
            self.follow(ear.cells[at + 1..].iter().copied().chain([ear.exit]))?;
        }
        let is_home = ear.cells.iter().all(|&cell| self.tokens()[cell] == cell);
        if is_home && !(ear.is_odd && self.is_odd()) {
            return Ok(());
        }
        if ear.is_odd {
            // Each push flips the parity, and from here on they come to one for each cell.
            let first = ear.cells[ear.cells.len() - 1];
            self.eject(ear, first)?;
            if self.is_odd() != (ear.cells.len() % 2 == 1) {
                self.push_back(ear, first)?;
            }
        }
        self.load(ear, ear.cells.iter().rev().copied())
    }

    /// Pushes `tokens` into a closed ear in turn, and leaves the blank on its entry.
    pub(super) fn load(
        &mut self,
        ear: &Ear,
        tokens: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Reason> {
        for (loaded, token) in tokens.into_iter().enumerate() {
            // Those already loaded follow it, so they stay inside and can be pushed back.
            let pushes = self.eject(ear, token)?;
            if loaded > 0 {
                (0..pushes).try_for_each(|_| self.push_back(ear, token))?;
            }
            self.carry(token, ear.entry)?;
            self.push(ear, Some(token))?;
        }
        Ok(())
    }

    /// Pushes until `token` is outside the ear, and says how often.
    fn eject(&mut self, ear: &Ear, token: Cell) -> Result<usize, Reason> {
        let mut pushes = 0;
        while !self.is_open(self.place_of(token)) {
            self.push(ear, None)?;
            pushes += 1;
        }
        Ok(pushes)
    }

    /// Shifts the ear towards its exit. `entering` waits on the entry; without it, any token does.
    fn push(&mut self, ear: &Ear, entering: Option<Cell>) -> Result<(), Reason> {
        self.travel(ear.exit, entering)?;
        self.follow(ear.cells.iter().rev().copied().chain([ear.entry]))
    }

    /// Shifts the ear towards its entry, and keeps the token `outsider` out of it.
    fn push_back(&mut self, ear: &Ear, outsider: Cell) -> Result<(), Reason> {
        let (ends, place) = ([ear.entry, ear.exit], self.place_of(outsider));
        if ends.contains(&place) {
            let mut neighbours = self.board.neighbours(place).iter();
            let aside = neighbours.find(|&&cell| self.is_open(cell) && !ends.contains(&cell));
            self.carry(outsider, *aside.expect("an open cell has two open neighbours"))?;
        }
        self.travel(ear.entry, Some(outsider))?;
        self.follow(ear.cells.iter().copied().chain([ear.exit]))
    }
}
