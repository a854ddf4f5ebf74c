//! From the names that a file gives its cells to a board.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use crate::Board;
use crate::read::{Error, ErrorKind, Item, Unit};
use crate::words::{excerpt, whole};

/// The most edges that a file may list: those of the largest grid, with knight's moves.
pub(super) const MAX_EDGES: usize = 1 << 26;

/// A name that is a whole number below this is its own id, and takes no room.
pub(super) const FIRST_WORD: u32 = 1 << 31;

pub(super) fn push_edge(pairs: &mut Vec<[u32; 2]>, pair: [u32; 2]) -> Result<(), Error> {
    pairs.push(pair);
    if pairs.len() > MAX_EDGES {
        Err(ErrorKind::TooMany(Unit::Edges, MAX_EDGES).into())
    } else {
        Ok(())
    }
}

/// Gives each different name an id.
#[derive(Default)]
pub(super) struct Names {
    ids: HashMap<Rc<str>, u32>,
    words: Vec<Rc<str>>,
}

impl Names {
    /// Names are equal as numbers, as coordinates, or in NFC with any space for another.
    pub(super) fn id(&mut self, name: &str) -> Result<u32, Error> {
        let name: Cow<'_, str> = match (whole::<i64>(name), coordinates(name)) {
            (Some(number @ 0..0x8000_0000), _) => return Ok(number as u32),
            (Some(number), _) => number.to_string().into(),
            (_, Some([row, col])) => format!("({row}, {col})").into(),
            _ if name.is_ascii() => name.into(),
            _ => name.nfc().map(|c| if c.is_whitespace() { ' ' } else { c }).collect(),
        };
        if let Some(&id) = self.ids.get(&*name) {
            return Ok(id);
        }
        if self.words.len() == Board::MAX_CELLS {
            return Err(ErrorKind::TooMany(Unit::Cells, Board::MAX_CELLS).into());
        }
        let (id, name) = (FIRST_WORD + self.words.len() as u32, Rc::from(name));
        self.words.push(Rc::clone(&name));
        self.ids.insert(name, id);
        Ok(id)
    }

    /// The name with this id, unless it is a small number.
    pub(super) fn word(&self, id: u32) -> Option<&str> {
        self.words.get(id.checked_sub(FIRST_WORD)? as usize).map(|word| &**word)
    }

    pub(super) fn number(&self, id: u32) -> Option<i64> {
        if id < FIRST_WORD { Some(id.into()) } else { self.word(id)?.parse().ok() }
    }

    /// The board of the cells that these edges name. A cell without edges is a loop. Unless
    /// `is_exact`, names that look like a slip for each other are refused.
    pub(super) fn board(&self, mut pairs: Vec<[u32; 2]>, is_exact: bool) -> Result<Board, Error> {
        let mut ids = pairs.as_flattened().to_vec();
        ids.sort_unstable();
        ids.dedup();
        let (&least, &most) = ids.first().zip(ids.last()).ok_or(Item::Board)?;
        let has_gaps = (most - least) as usize >= ids.len();
        let place =
            |id| if has_gaps { ids.partition_point(|&less| less < id) as u32 } else { id - least };
        let ends = pairs.as_flattened_mut();
        for end in ends.iter_mut() {
            *end = place(*end);
        }
        if most >= FIRST_WORD {
            if !is_exact {
                self.check_spelling(&ids)?;
            }
            let cells = self.cells(&ids, ends);
            for end in ends {
                *end = cells[*end as usize];
            }
        }
        Ok(Board::from_pairs(ids.len(), pairs)?)
    }

    /// The cell of each of `ids`. `ends` are places among them, as the file lists them.
    fn cells(&self, ids: &[u32], ends: &[u32]) -> Vec<u32> {
        let numbers: Option<Vec<_>> = ids.iter().map(|&id| Some([self.number(id)?, 0])).collect();
        let keys = numbers.or_else(|| ids.iter().map(|&id| coordinates(self.word(id)?)).collect());
        let keys = keys.unwrap_or_else(|| {
            let mut firsts = vec![[0; 2]; ids.len()];
            for (at, &place) in ends.iter().enumerate().rev() {
                firsts[place as usize][0] = at as i64;
            }
            firsts
        });
        let mut sorted = keys.clone();
        sorted.sort_unstable();
        keys.iter().map(|key| sorted.partition_point(|less| less < key) as u32).collect()
    }

    fn check_spelling(&self, ids: &[u32]) -> Result<(), Error> {
        let mut folded = HashMap::new();
        for word in ids.iter().filter_map(|&id| self.word(id)) {
            let key = word.trim_end_matches(['.', ',', ';', ':']).to_lowercase();
            if let Some(other) = folded.insert(key, word) {
                return Err(ErrorKind::SimilarNames([other, word].map(excerpt)).into());
            }
        }
        Ok(())
    }
}

/// The numbers of a name such as `(2, 0)`, which `networkx` gives the cells of a grid.
fn coordinates(name: &str) -> Option<[i64; 2]> {
    let (row, col) = name.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    Some([row.trim().parse().ok()?, col.trim().parse().ok()?])
}
