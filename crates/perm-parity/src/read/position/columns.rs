//! Which columns of a table hold positions.

use super::notation;
use super::rows::{self, Row};
use crate::read::table::{Header, key};
use crate::read::text::unquoted;
use crate::read::{Error, ErrorKind};
use crate::words::{excerpt, whole};

const POSITION: &str = "position state start startstate startposition initial initialstate scramble \
                        tiles cells configuration puzzle board instance";
const GOAL: [&str; 5] = ["goal", "goalstate", "goalposition", "target", "solutionstate"];
const INDEX: [&str; 8] = ["index", "id", "no", "nr", "number", "instance", "unnamed0", ""];

#[derive(Clone, Debug)]
pub(super) struct Columns {
    /// One column with whole positions, or one for each cell.
    pub(super) cells: Vec<usize>,
    pub(super) index: Option<usize>,
    pub(super) goal: Option<usize>,
}

impl Columns {
    /// Whether a line is worth trying as a header.
    pub(super) fn may_be_named_by(line: &str) -> bool {
        const LONGEST: usize = 1 << 20;
        // pandas numbers the columns that have no names: `,0,1,2`, `0,1,2,length` or `   0  1  2`.
        let is_name = |field: &str| field.len() > 1 && rows::token(field).is_none();
        let has_numbers = || {
            let fields = line.split([',', ';', '\t']).map(unquoted).enumerate();
            let (others, numbers): (Vec<_>, Vec<_>) =
                fields.partition(|&(at, field)| at == 0 && field.is_empty() || is_name(field));
            !others.is_empty()
                && numbers.len() > 1
                && counts_up(numbers.into_iter().map(|(_, field)| field))
                || line.starts_with("  ") && counts_up(line.split_whitespace())
        };
        line.len() < LONGEST && (rows::is_prose(&[Row { line: 0, text: line }]) || has_numbers())
    }

    /// The columns, if the header and the first row show a table. A header that the caller vouches
    /// for, `is_certain`, needs no known name.
    pub(super) fn find(
        header: &Header,
        column: Option<&str>,
        is_certain: bool,
    ) -> Result<Option<Self>, Error> {
        let (keys, all) = (&header.keys, 0..header.keys.len());
        let which = || {
            let names = header.names.iter().filter(|name| !name.is_empty()).take(30);
            Err(ErrorKind::WhichColumn(names.map(|name| excerpt(name)).collect()).into())
        };
        let holders: Vec<usize> = all.clone().filter(|&at| is_position(header.field(at))).collect();
        let is_index =
            |at: &usize| !holders.contains(at) && whole::<u64>(header.field(*at)).is_some();
        let index = INDEX.iter().filter_map(|key| header.column(&[key])).find(is_index);
        let goal = header.column(&GOAL);
        let others: Vec<usize> =
            all.filter(|&at| Some(at) != index && !keys[at].is_empty()).collect();
        let is_known = |at: &usize| POSITION.split_whitespace().any(|key| key == keys[*at]);
        let known: Vec<usize> = others.iter().copied().filter(is_known).collect();
        let holding: Vec<usize> = known.iter().copied().filter(|at| holders.contains(at)).collect();
        let is_table = is_certain || header.fits() && !header.is_spaced() && keys.len() > 1;
        // The first row may have a slip in it, a gap, or tokens that only its goal explains.
        let is_meant = |at: usize| match header.field(at) {
            "" => index.is_some(),
            field => field.len() > 3,
        };
        let has_words = keys.iter().any(|key| key.contains(char::is_alphabetic));
        let is_run = |run: &Vec<usize>| {
            run.len() > 3 && (is_certain || has_words)
                || run.len() == others.len() && index.is_some()
        };
        let cells = match (column, numbered_run(keys).filter(|run| header.fits() && is_run(run))) {
            (Some(name), _) => {
                let exact = header.names.iter().position(|own| own == name);
                match exact.or_else(|| header.column(&[&key(name)])) {
                    Some(column) => vec![column],
                    None if is_certain => return which(),
                    None => return Ok(None),
                }
            }
            (None, Some(run)) if holding.is_empty() => run,
            _ if is_table && holding.len() == 1 => holding,
            _ if is_table && !holders.is_empty() && others.len() > 1 => return which(),
            _ if is_table && known.len() == 1 && is_meant(known[0]) => known,
            _ if is_certain || header.fits() && index == Some(0) && keys[0].is_empty() => others,
            _ => return Ok(None),
        };
        let goal = goal.filter(|goal| cells.len() == 1 && !cells.contains(goal));
        Ok((!cells.is_empty()).then_some(Self { cells, index, goal }))
    }
}

fn counts_up<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    (0_usize..).zip(names).all(|(at, name)| name.parse() == Ok(at))
}

/// Whether a field is a whole position: four words or more, or the tokens from 1 run together.
fn is_position(field: &str) -> bool {
    let rows: Vec<_> = rows::of_line(0, field).collect();
    let is_spaced = rows.iter().flat_map(Row::words).nth(3).is_some();
    notation::readings(&rows).iter().flatten().any(|written| {
        is_spaced
            || written.is_numbered() && written.tokens.contains(&3) && written.tokens.len() > 4
    })
}

/// The columns with names such as `c1` to `c9`, in the order of their numbers: the most that share
/// a stem.
fn numbered_run(names: &[String]) -> Option<Vec<usize>> {
    let split = |(column, name): (usize, &String)| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<u32>().ok()?, column))
    };
    let mut numbered: Vec<_> = names.iter().enumerate().filter_map(split).collect();
    numbered.sort_unstable();
    let runs = numbered.chunk_by(|a, b| a.0 == b.0);
    let runs = runs.filter(|run| run.len() > 1 && run.is_sorted_by(|a, b| b.1 - a.1 == 1));
    let run = runs.min_by_key(|run| (std::cmp::Reverse(run.len()), run[0].2))?;
    Some(run.iter().map(|&(.., column)| column).collect())
}
