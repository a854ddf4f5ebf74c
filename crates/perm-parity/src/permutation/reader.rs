//! Permutations as people and programs write them.

use super::brackets::{self, List};
use super::{Base, Notation, Permutation};
use crate::{Error, Warning, text};

/// Reads permutations, and tells what it made of them.
///
/// It takes what GAP, `SymPy` and Sage print. Parentheses and lists of lists are cycles, and anything
/// else is one-line notation. Points count from 1 unless there is a 0. Cycles are on the points up
/// to the greatest that they name, and multiply from left to right.
///
/// ```
/// use perm_parity::permutation::{Notation, PermutationReader};
///
/// let reading = PermutationReader::new().right_to_left(true).read("(1235)(413)")?;
/// assert_eq!(reading.notation(), Notation::Cycles);
/// assert_eq!(reading.permutation().cycles().to_string(), "(1,5)(2,3,4)");
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PermutationReader {
    notation: Option<Notation>,
    right_to_left: bool,
}

/// A permutation, and how its text was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(super) permutation: Permutation,
    pub(super) base: Base,
    notation: Notation,
    warning: Option<Warning>,
}

impl Reading {
    /// The permutation.
    pub fn permutation(&self) -> &Permutation {
        &self.permutation
    }

    /// The number that the text gives the first point.
    pub fn base(&self) -> Base {
        self.base
    }

    /// The notation that the text was read as.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// The doubts about that reading.
    pub fn warnings(&self) -> &[Warning] {
        self.warning.as_slice()
    }
}

impl PermutationReader {
    /// A reader that tells the notation from the brackets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the notation, whatever the brackets are.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// Lets the last of several cycles act first, as most textbooks do.
    pub fn right_to_left(self, right_to_left: bool) -> Self {
        Self { right_to_left, ..self }
    }

    /// Reads one permutation. Linear.
    ///
    /// # Errors
    /// If the text is malformed, or its numbers are not a permutation.
    pub fn read(&self, text: &str) -> Result<Reading, Error> {
        let body = without_remarks(text);
        let call = Call::new(&body)?;
        let name_format = |error| text::foreign::refusal(text).unwrap_or(error);
        let lists = match self.notation {
            Some(Notation::Cycles) if !body.contains(['(', '[', '{']) => {
                call.arguments.lines().map(List::bare).collect()
            }
            _ => brackets::lists(call.arguments, call.name.is_some()).map_err(name_format)?,
        };
        let are_cycles = lists.iter().any(|list| list.is_cycle);
        let guess = if are_cycles { Notation::Cycles } else { Notation::OneLine };
        let notation = self.notation.unwrap_or(guess);
        // `(12)(34)` is two swaps, but beside `(1,2)` the 12 is a fixed point.
        let is_word = |list: &List| list.words().nth(1).is_none() && !list.is_nested;
        let run_together =
            call.name.is_none() && lists.iter().all(is_word) && (are_cycles || lists.len() == 1);
        let points = lists.iter().map(|list| list.points(run_together));
        let mut lists: Vec<Vec<u32>> = points.collect::<Result<_, _>>().map_err(name_format)?;
        let (permutation, base, other) = if notation == Notation::OneLine {
            let by_lines = if lists.len() == 1 { line_lengths(&body) } else { Vec::new() };
            let (permutation, base) = one_line(lists, &by_lines, call.size)?;
            (permutation, base, None)
        } else {
            let as_one_line =
                self.notation.is_none() && call.name.is_none() && fits_one_line(&lists);
            let other = as_one_line.then(|| one_line(lists.clone(), &[], 0).ok()).flatten();
            if self.right_to_left {
                lists.reverse();
            }
            let base =
                if call.counts_from_zero() { Base::Zero } else { Base::of(lists.iter().flatten()) };
            let greatest = lists.iter().flatten().max();
            let len =
                greatest.map_or(0, |&point| ((point - base.first()) as usize).saturating_add(1));
            (Permutation::from_cycles_in(base, len.max(call.size), &lists)?, base, other)
        };
        let has_other = other.is_some_and(|(other, _)| other != permutation);
        let warning = has_other.then_some(Warning::MaybeNotation(Notation::OneLine));
        Ok(Reading { permutation, base, notation, warning })
    }
}

/// The text without its comments, a title above it, or the backslashes of GAP's broken lines.
fn without_remarks(text: &str) -> std::borrow::Cow<'_, str> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if !text.contains(['\n', '\r', '#']) {
        return text.into();
    }
    let lines = text::lines(text).map(|(_, line)| text::uncommented(line).trim());
    let lines: Vec<&str> =
        lines.filter(|line| !line.trim_matches([',', ';', '"']).is_empty()).collect();
    let is_title = |line: &&&str| {
        let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
        let has_call = line.contains(['(', '['])
            && line.ends_with(|c: char| !c.is_alphabetic())
            && Call::new(line).is_ok_and(|call| call.arguments.starts_with(['(', '[']));
        [",0", "\"\",\"x\""].contains(line)
            || !has_call
                && 2 * text::words(line).filter(is_word).count() >= text::words(line).count().max(1)
    };
    let title = lines.iter().take_while(is_title).count();
    lines[if title < lines.len() { title } else { 0 }..].join("\n").replace("\\\n", "").into()
}

/// A text such as `p := Permutation([1, 0], size=3);`, in which only the brackets are needed.
struct Call<'a> {
    name: Option<&'a str>,
    arguments: &'a str,
    size: usize,
}

impl<'a> Call<'a> {
    fn new(text: &'a str) -> Result<Self, Error> {
        const NAMES: [&str; 6] =
            ["Permutation", "Cycle", "Cycles", "PermList", "array", "np.array"];
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"';".contains(c));
        let (before, _) = text.split_once(['(', '[', '{']).unwrap_or_default();
        let start = before.rfind(['=', '>', ':']).map_or(0, |at| at + 1);
        let name = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(before[start..].trim()));
        let is_prefix = name.is_some() || before[start..].trim().is_empty();
        let arguments = if is_prefix { &text[before.len()..] } else { text };
        if arguments.is_empty() {
            return Err(Error::Empty("permutation"));
        }
        let size = arguments.rsplit_once("size=").filter(|_| name.is_some());
        let size = size.map(|(_, size)| size.trim_end_matches(')')).map_or(Ok(0), |size| {
            size.trim().parse().map_err(|_| Error::syntax(size, "a number of points"))
        })?;
        Ok(Self { name, arguments, size })
    }

    /// `SymPy`'s cycles do, whether or not they move the point 0.
    fn counts_from_zero(&self) -> bool {
        matches!(self.name, Some("Permutation" | "Cycle")) && !self.arguments.contains("[(")
    }
}

/// The number of words on each line.
fn line_lengths(text: &str) -> Vec<usize> {
    if text.contains('\n') {
        text.lines().map(|line| text::words(line).count()).collect()
    } else {
        Vec::new()
    }
}

/// Whether cycles are one list of all the points, or the points in order above such a list.
fn fits_one_line(lists: &[Vec<u32>]) -> bool {
    matches!(lists, [_])
        || matches!(lists, [a, b] if a.len() == b.len() && counts_up(a.iter()) && b.iter().max() == a.last())
}

fn counts_up<'a>(points: impl Iterator<Item = &'a u32> + Clone) -> bool {
    (Base::of(points.clone()).first()..).zip(points).all(|(place, &point)| place == point)
}

/// Reads the images, which may have their points above them or to their left.
fn one_line(
    lists: Vec<Vec<u32>>,
    lines: &[usize],
    size: usize,
) -> Result<(Permutation, Base), Error> {
    let lengths =
        if lines.is_empty() { lists.iter().map(Vec::len).collect() } else { lines.to_vec() };
    let mut images = lists
        .into_iter()
        .reduce(|mut all, list| {
            all.extend(list);
            all
        })
        .unwrap_or_default();
    let half = images.len() / 2;
    // With the points there too, none passes half the count.
    if half > 1 && images.iter().all(|&point| point as usize <= half) {
        if lengths == [half, half] && counts_up(images[..half].iter()) {
            images.drain(..half);
        } else if lengths.len() == half
            && lengths.iter().all(|&length| length == 2)
            && counts_up(images.iter().step_by(2))
        {
            images = images.into_iter().skip(1).step_by(2).collect();
        }
    }
    let base = if size > 0 { Base::Zero } else { Base::of(images.iter()) };
    let permutation = Permutation::from_one_line(images, base)?;
    Ok((
        if size > permutation.len() {
            permutation.then(&Permutation::identity(size)?)
        } else {
            permutation
        },
        base,
    ))
}
