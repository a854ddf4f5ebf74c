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

    fn from_str(text: &str) -> Result<Self, Error> {
        let (headings, mut records) = lines::split(text);
        // A header that names the columns makes records of all below it, even those with words.
        let named = headings.iter().enumerate().find_map(|(at, line)| Some((at, columns(line)?)));
        if let Some((at, _)) = named {
            records.splice(..0, headings.into_iter().skip(at + 1));
        }
        if records.is_empty() {
            return Err(Error::Empty("answers"));
        }
        let (index_at, cost_at) = named.map_or((0, 1), |(_, columns)| columns);
        let mut answers = BTreeMap::new();
        for line in &records {
            let fields = fields(line);
            let (Some(index), Some(cost)) = (fields.get(index_at), fields.get(cost_at)) else {
                return Err(line.fault("an answer is an instance's number and then its cost"));
            };
            let (index, Some(answer)) = (line.whole(index)?, answer(line, cost)?) else { continue };
            if answers.insert(index, answer).is_some_and(|earlier| earlier != answer) {
                return Err(line.fault(format!("instance {index} already has another answer")));
            }
        }
        Ok(Self(answers))
    }
}

/// A line's fields. Unlike its words they may be empty, and may hold a decimal comma.
fn fields(line: &Line<'_>) -> Vec<String> {
    let Some(delimiter) =
        [b';', b'\t', b'|', b','].into_iter().find(|&d| line.text.contains(char::from(d)))
    else {
        return line.words().map(String::from).collect();
    };
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).from_reader(line.text.as_bytes());
    let record = reader.into_records().flatten().next().unwrap_or_default();
    let is_padding = |c: char| c.is_whitespace() || "\"'=".contains(c);
    record.iter().map(|field| field.trim_matches(is_padding).into()).collect()
}

/// Where a header puts the index and the cost.
fn columns(header: &Line<'_>) -> Option<(usize, usize)> {
    let fields = fields(header);
    let find = |names: &[&str]| {
        names.iter().find_map(|name| fields.iter().position(|f| f.eq_ignore_ascii_case(name)))
    };
    find(&lines::INDEX_NAMES).zip(find(&["cost", "length"]))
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
