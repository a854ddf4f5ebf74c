//! Edges between cells that a file knows by their names.

use std::collections::HashSet;
use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::reader::MAX_EDGES;
use super::{Board, BoardFile, Format};
use crate::{Error, Warning, text};

/// A name that is a plain number below this is its own id, and takes no room.
const FIRST_WORD: u32 = 1 << 31;

/// More names than this were not typed by hand, so they are not searched for slips.
const TYPED_NAMES: usize = 10_000;

/// Edges as pairs of ids. A cell without edges is a loop.
#[derive(Default)]
pub(super) struct NamedEdges {
    pub(super) pairs: Vec<[u32; 2]>,
    pub(super) warnings: Vec<Warning>,
    words: Words,
    /// The first names, in lower case and without punctuation round them.
    folded: HashSet<String>,
}

/// The names that are not plain numbers, in one buffer.
#[derive(Default)]
struct Words {
    text: String,
    ends: Vec<u32>,
    table: HashTable<u32>,
    hasher: std::hash::RandomState,
}

fn word<'a>(text: &'a str, ends: &[u32], index: usize) -> &'a str {
    &text[index.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[index] as usize]
}

impl Words {
    fn index(&mut self, name: &str) -> Result<u32, Error> {
        const MOST_BYTES: usize = 1 << 30;
        let Self { text, ends, table, hasher } = self;
        let hash = hasher.hash_one(name);
        if let Some(&index) = table.find(hash, |&index| word(text, ends, index as usize) == name) {
            return Ok(index);
        }
        if ends.len() == Board::MAX_CELLS {
            return Err(Error::too_many_cells());
        }
        if text.len() + name.len() > MOST_BYTES {
            return Err(Error::TooMany { what: "bytes of names", most: MOST_BYTES });
        }
        let index = ends.len() as u32;
        text.push_str(name);
        ends.push(text.len() as u32);
        table
            .insert_unique(hash, index, |&index| hasher.hash_one(word(text, ends, index as usize)));
        Ok(index)
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|index| word(&self.text, &self.ends, index))
    }
}

impl NamedEdges {
    pub(super) fn push(&mut self, line: usize, ends: [&str; 2]) -> Result<(), Error> {
        if self.pairs.len() == MAX_EDGES {
            return Err(Error::TooMany { what: "edges", most: MAX_EDGES }.on_line(line));
        }
        let mut id = |name| self.id(line, name).map_err(|error| error.on_line(line));
        let pair = [id(ends[0])?, id(ends[1])?];
        self.pairs.push(pair);
        Ok(())
    }

    fn id(&mut self, line: usize, name: &str) -> Result<u32, Error> {
        let is_plain = name == "0" || !name.starts_with(['0', '+']);
        if let Some(number) = name.parse().ok().filter(|&number| is_plain && number < FIRST_WORD) {
            return Ok(number);
        }
        if name.contains(char::REPLACEMENT_CHARACTER) {
            self.warn_once(Warning::NameNotUtf8(line));
        }
        let (known, index) = (self.words.ends.len(), self.words.index(name)?);
        let folded = || name.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        let is_new_word = index as usize == known && name.contains(char::is_alphabetic);
        if is_new_word && known < TYPED_NAMES && !self.folded.insert(folded()) {
            self.warn_once(Warning::SimilarName(line));
        }
        Ok(FIRST_WORD + index)
    }

    pub(super) fn warn_once(&mut self, warning: Warning) {
        let kind = std::mem::discriminant(&warning);
        if self.warnings.iter().all(|earlier| std::mem::discriminant(earlier) != kind) {
            self.warnings.push(warning);
        }
    }

    /// Makes each id its name's number, and tells whether all names are numbers that fit one.
    pub(super) fn number_by_names(&mut self) -> bool {
        let number = |name| text::whole::<u32>(name).filter(|&number| number < FIRST_WORD);
        let Some(numbers) = self.words.iter().map(number).collect::<Option<Vec<_>>>() else {
            return false;
        };
        for id in self.pairs.as_flattened_mut().iter_mut().filter(|id| **id >= FIRST_WORD) {
            *id = numbers[(*id - FIRST_WORD) as usize];
        }
        self.words = Words::default();
        true
    }

    /// The board of the cells that are named.
    pub(super) fn into_file(mut self, format: Format) -> Result<BoardFile, Error> {
        let is_numbered = self.number_by_names();
        let mut ids = self.pairs.as_flattened().to_vec();
        ids.sort_unstable();
        ids.dedup();
        ids.shrink_to_fit();
        let (&least, &most) = ids.first().zip(ids.last()).ok_or(Error::Empty("board"))?;
        let has_no_gaps = (most - least) as usize == ids.len() - 1;
        for id in self.pairs.as_flattened_mut() {
            *id = if has_no_gaps {
                *id - least
            } else {
                ids.partition_point(|less| less < id) as u32
            };
        }
        let cells = if is_numbered { ids.len() } else { self.reorder(&ids) };
        drop((ids, self.words));
        Ok(BoardFile {
            board: Board::from_pairs(cells, self.pairs)?,
            format,
            warnings: self.warnings,
        })
    }

    /// Turns places among `ids` into cells, and returns their count.
    fn reorder(&mut self, ids: &[u32]) -> usize {
        const UNSEEN: u32 = u32::MAX;
        let numbers = ids.iter().take_while(|&&id| id < FIRST_WORD).map(|&id| Some([id.into(), 0]));
        let keys = |key: fn(&str) -> Option<[i64; 2]>| {
            numbers.clone().chain(self.words.iter().map(key)).collect::<Option<Vec<_>>>()
        };
        let keys = keys(|name| Some([text::whole(name)?, 0]))
            .or_else(|| keys(coordinates).filter(|_| ids[0] >= FIRST_WORD));
        let (mut cells, mut count) = (vec![UNSEEN; ids.len()], 0);
        if let Some(keys) = keys {
            let mut places: Vec<u32> = (0..ids.len() as u32).collect();
            places.sort_unstable_by_key(|&place| keys[place as usize]);
            for same in places.chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]) {
                for &place in same {
                    cells[place as usize] = count;
                }
                count += 1;
            }
        }
        for place in self.pairs.as_flattened_mut() {
            let cell = &mut cells[*place as usize];
            if *cell == UNSEEN {
                (*cell, count) = (count, count + 1);
            }
            *place = *cell;
        }
        count as usize
    }
}

/// The numbers of a name such as `(2, 0)`, which `networkx` gives the cells of a grid.
fn coordinates(name: &str) -> Option<[i64; 2]> {
    let (row, col) = name.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    Some([row.trim().parse().ok()?, col.trim().parse().ok()?])
}
