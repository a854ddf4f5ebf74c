//! Least costs that are known beforehand.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::Error;
use crate::lines::{self, Line};

/// An instance's least cost, to within a tolerance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    cost: f64,
    tolerance: f64,
}

impl Answer {
    /// A cost that is known exactly.
    pub fn new(cost: f64) -> Self {
        Self::within(cost, 0.0)
    }

    /// A cost that was rounded, so that the true one may be `tolerance` above or below it.
    pub fn within(cost: f64, tolerance: f64) -> Self {
        Self { cost, tolerance }
    }

    /// The cost.
    pub fn cost(self) -> f64 {
        self.cost
    }

    /// How far the true cost may be from it.
    pub fn tolerance(self) -> f64 {
        self.tolerance
    }
}

/// Answers by the numbers of their instances.
///
/// As text, each line has a number and a cost, and further columns are ignored. A cost of `?` is
/// not known, and one with decimals is good to its last digit. Under a header, the columns named
/// `instance` or `index`, and `cost` or `length`, may stand anywhere.
///
/// ```
/// use puzzle_lab::Answers;
///
/// let answers: Answers = "# index, cost\n12 45\n42 49.513\n55 ?".parse()?;
/// assert_eq!(answers.get(12).unwrap().cost(), 45.0);
/// assert_eq!(answers.get(42).unwrap().tolerance(), 0.001);
/// assert_eq!(answers.get(55), None);
/// # Ok::<(), puzzle_lab::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers(BTreeMap<u64, Answer>);

impl Answers {
    /// The answer for the instance with this number.
    pub fn get(&self, instance: u64) -> Option<Answer> {
        self.0.get(&instance).copied()
    }
}

/// Collects exact costs, each after its instance's number.
impl FromIterator<(u64, f64)> for Answers {
    fn from_iter<I: IntoIterator<Item = (u64, f64)>>(costs: I) -> Self {
        Self(costs.into_iter().map(|(instance, cost)| (instance, Answer::new(cost))).collect())
    }
}

impl FromStr for Answers {
    type Err = Error;

    /// The first record shows the delimiter. A comma after two numbers is a decimal one.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (headings, records) = lines::split(text);
        let lines = [&headings[..], &records].concat();
        let first = records.first().or(headings.last()).ok_or(Error::Empty("answers"))?.text.trim();
        let by = |delimiter| read(&table(&lines, delimiter), headings.len());
        match [b';', b'\t', b'|', b','].into_iter().find(|&it| first.contains(char::from(it))) {
            Some(b',') if first.split(',').next().is_some_and(has_two_numbers) => by(b' '),
            delimiter => by(delimiter.unwrap_or(b' ')),
        }
    }
}

fn has_two_numbers(text: &str) -> bool {
    text.split_whitespace().filter(|word| word.parse::<f64>().is_ok()).count() > 1
}

/// Each line with its fields. Unlike its words they may be empty, and may hold a decimal comma.
fn table<'a>(lines: &[Line<'a>], delimiter: u8) -> Vec<(Line<'a>, Vec<String>)> {
    let is_padding = |c: char| c.is_whitespace() || "\"'`=:()[]\u{feff}".contains(c);
    let bare = |field: &str| field.trim_matches(is_padding).to_owned();
    if delimiter == b' ' {
        let words = |line: &Line<'_>| {
            let words = line.text.split(|c: char| c.is_whitespace() || ":=".contains(c));
            words.map(bare).filter(|word| !word.is_empty()).collect()
        };
        return lines.iter().map(|line| (*line, words(line))).collect();
    }
    let text = lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
    let with_line = |record: csv::StringRecord| {
        let line = lines.get(record.position()?.line() as usize - 1)?;
        Some((*line, record.iter().map(bare).collect()))
    };
    reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(with_line).collect()
}

/// The first `headings` rows of the table look like no records.
fn read(table: &[(Line<'_>, Vec<String>)], headings: usize) -> Result<Answers, Error> {
    let (headings, _) = table.split_at(headings.min(table.len()));
    // A header that names the columns makes records of all below it, even those with words.
    let named = (1..).zip(headings).find_map(|(next, (_, names))| Some((next, columns(names)?)));
    let (first, (index_at, cost_at)) = named.unwrap_or((headings.len(), (0, 1)));
    let (_, fields) = table.get(first).ok_or(Error::Empty("answers"))?;
    if let (None, Some((header, names))) = (named, headings.last())
        && names.len() == fields.len()
        && names.iter().any(|name| lines::is_index_name(name))
        && (names.len() > 2 || !lines::is_index_name(&names[0]))
    {
        return Err(header.fault("no column is named `cost` or `length`"));
    }
    let mut answers = BTreeMap::new();
    for (line, fields) in &table[first..] {
        let (Some(index), Some(cost)) = (fields.get(index_at), fields.get(cost_at)) else {
            return Err(line.fault("an answer is an instance's number and then its cost"));
        };
        if fields.iter().any(|field| field.contains('\n')) {
            return Err(line.fault("a quotation mark is not closed"));
        }
        let (index, Some(answer)) = (line.whole(index)?, answer(line, cost)?) else { continue };
        if answers.insert(index, answer).is_some_and(|earlier| earlier != answer) {
            return Err(line.fault(format!("instance {index} already has another answer")));
        }
    }
    Ok(Answers(answers))
}

/// Where a header puts the index and the cost. Pandas leaves its index without a name.
fn columns(header: &[String]) -> Option<(usize, usize)> {
    let find = |names: &[&str]| {
        names.iter().find_map(|name| header.iter().position(|it| it.eq_ignore_ascii_case(name)))
    };
    let cost = find(&["cost", "length"])?;
    find(&lines::INDEX_NAMES).or((cost > 0 && header[0].is_empty()).then_some(0)).zip(Some(cost))
}

fn answer(line: &Line<'_>, word: &str) -> Result<Option<Answer>, Error> {
    if matches!(word, "" | "?") {
        return Ok(None);
    }
    let text = word.replace(',', ".").to_ascii_lowercase();
    let Ok(cost @ 0.0..f64::INFINITY) = text.parse() else {
        return Err(line.bad_word(word, "a cost"));
    };
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let tolerance = digits.split_once('.').filter(|(_, decimals)| !decimals.is_empty()).map_or(
        0.0,
        |(_, decimals)| {
            let place = exponent.parse().unwrap_or(0_i32).saturating_sub(decimals.len() as i32);
            format!("1e{place}").parse().unwrap_or(0.0)
        },
    );
    Ok(Some(Answer::within(cost, tolerance)))
}
