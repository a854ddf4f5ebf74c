//! Dial's buckets, for keys that are small whole costs.
//!
//! All buckets are lists in one array, so a search of a few moves allocates almost nothing.

use super::Open;
use crate::{Cost, Meter, Reason};

/// Keys from the last one popped up to this many more each have a bucket.
const SPAN: usize = 256;
/// Past this, the radix heap has paid for its buckets, and reads them faster than a list.
const MOST_ENTRIES: usize = 256;
const END: u16 = u16::MAX;

#[derive(Debug)]
struct Link<T> {
    item: Option<T>,
    next: u16,
}

#[derive(Debug)]
pub(super) struct Ring<K, C, Memo> {
    links: Vec<Link<Open<K, C, Memo>>>,
    /// Each bucket's last entry, by its key's remainder.
    heads: [u16; SPAN],
    /// A bit for each bucket that is not empty.
    filled: [u64; SPAN / 64],
    /// The list of vacant links.
    vacant: u16,
    floor: u64,
}

impl<K: Cost, C: Cost, Memo> Ring<K, C, Memo> {
    pub(super) fn new() -> Self {
        Self {
            links: Vec::new(),
            heads: [END; SPAN],
            filled: [0; SPAN / 64],
            vacant: END,
            floor: 0,
        }
    }

    /// The entry's bucket, if it has one. A key that is its cost leaves no ties to break.
    #[inline(always)]
    pub(super) fn bucket_of(&self, open: &Open<K, C, Memo>) -> Option<usize> {
        let key = open.key.radix_key().filter(|&key| Some(key) == open.cost.radix_key())?;
        let is_near = key.wrapping_sub(self.floor.into()) < SPAN as u128;
        (is_near && self.links.len() < MOST_ENTRIES).then_some(key as usize % SPAN)
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        bucket: usize,
        open: Open<K, C, Memo>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let link = Link { item: Some(open), next: self.heads[bucket] };
        self.heads[bucket] = if let Some(vacant) = self.links.get_mut(usize::from(self.vacant)) {
            std::mem::replace(&mut self.vacant, std::mem::replace(vacant, link).next)
        } else {
            meter.push(&mut self.links, link)?;
            self.links.len() as u16 - 1
        };
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Open<K, C, Memo>> {
        self.floor = self.least_key()?;
        let bucket = self.floor as usize % SPAN;
        let (head, link) = (self.heads[bucket], &mut self.links[usize::from(self.heads[bucket])]);
        self.heads[bucket] = std::mem::replace(&mut link.next, self.vacant);
        self.vacant = head;
        self.filled[bucket / 64] ^= u64::from(self.heads[bucket] == END) << (bucket % 64);
        link.item.take()
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<&Open<K, C, Memo>> {
        self.links[usize::from(self.heads[self.least_key()? as usize % SPAN])].item.as_ref()
    }

    #[inline(always)]
    fn least_key(&self) -> Option<u64> {
        let mut key = self.floor;
        for _ in 0..=SPAN / 64 {
            let onward = self.filled[key as usize % SPAN / 64] >> (key % 64);
            if onward != 0 {
                return Some(key + u64::from(onward.trailing_zeros()));
            }
            key = (key | 63) + 1;
        }
        None
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Open<K, C, Memo>> {
        self.links.iter().filter_map(|link| link.item.as_ref())
    }

    /// Gives up the entries, in any order, and their memory.
    pub(super) fn drain(
        &mut self,
        meter: &mut Meter,
    ) -> impl Iterator<Item = Open<K, C, Memo>> + use<K, C, Memo> {
        let links = std::mem::replace(self, Self::new()).links;
        meter.release(links.capacity() * size_of::<Link<Open<K, C, Memo>>>());
        links.into_iter().filter_map(|link| link.item)
    }

    pub(super) fn clear(&mut self) {
        self.links.clear();
        (self.heads, self.filled, self.vacant, self.floor) = ([END; SPAN], [0; SPAN / 64], END, 0);
    }
}
