//! The moves that lead to a beam's positions.

use puzzle_graph::{Meter, Reason};

use super::Label;
use crate::{Cell, Move};

/// A move, and the link of the position that it was made from.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: u32,
    pub(super) from: Label,
    pub(super) to: Label,
}

/// A tree of links, each after its parent and the newest layer last. Most branches soon die out,
/// and are swept away whenever the list is full.
pub(super) struct History {
    links: Vec<Link>,
    layer_start: u32,
}

impl History {
    /// Wider layers could overflow the numbers of the links.
    pub(super) const MAX_WIDTH: usize = 1 << 24;
    /// The least number of layers between sweeps.
    const SLACK: usize = 8;

    pub(super) fn new(root: Link) -> Self {
        Self { links: vec![root], layer_start: 0 }
    }

    /// The links of the newest layer.
    pub(super) fn layer(&self) -> &[Link] {
        &self.links[self.layer_start as usize..]
    }

    pub(super) fn layer_start(&self) -> u32 {
        self.layer_start
    }

    /// Begins a layer of at most `count` links, and returns where the last one starts. The link
    /// `kept` stays too, under a new number.
    pub(super) fn open_layer(
        &mut self,
        count: usize,
        kept: &mut u32,
        meter: &mut Meter,
    ) -> Result<u32, Reason> {
        if self.links.len() + count > self.links.capacity() {
            self.sweep(kept);
            let wanted = 2 * self.links.len() + Self::SLACK * count;
            let more = wanted.saturating_sub(self.links.capacity());
            u32::try_from(wanted).map_err(|_| Reason::MaxMemory)?;
            meter.claim(more.saturating_mul(size_of::<Link>() + size_of::<u32>()))?;
            let additional = wanted - self.links.len();
            self.links.try_reserve_exact(additional).map_err(|_| Reason::MaxMemory)?;
        }
        Ok(std::mem::replace(&mut self.layer_start, self.links.len() as u32))
    }

    pub(super) fn push(&mut self, link: Link) {
        self.links.push(link);
    }

    /// Drops the links that lead neither to the newest layer nor to `kept`.
    fn sweep(&mut self, kept: &mut u32) {
        let layer_len = self.layer().len() as u32;
        let links = &mut self.links;
        // First 1 for a link that is needed, and then its new number.
        let mut numbers = vec![0; links.len()];
        numbers[self.layer_start as usize..].fill(1);
        numbers[*kept as usize] = 1;
        for at in (0..links.len()).rev() {
            numbers[links[at].parent as usize] |= numbers[at];
        }
        let mut len = 0;
        for at in 0..links.len() {
            let (link, needed) = (links[at], std::mem::replace(&mut numbers[at], len));
            links[len as usize] = Link { parent: numbers[link.parent as usize], ..link };
            len += needed;
        }
        links.truncate(len as usize);
        (*kept, self.layer_start) = (numbers[*kept as usize], len - layer_len);
    }

    pub(super) fn moves_to(&self, mut link: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while link != 0 {
            let Link { parent, from, to } = self.links[link as usize];
            moves.push(Move { from: Cell::new(from.into()), to: Cell::new(to.into()) });
            link = parent;
        }
        moves.reverse();
        moves
    }
}
