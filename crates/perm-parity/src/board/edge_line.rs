//! The fields of one line of a list of edges.

use smallvec::{SmallVec, smallvec};

use crate::text;

pub(super) type Fields<'a> = SmallVec<[&'a str; 4]>;

/// The entries of a line: one, or several in brackets as Python prints them, `[(1, 2), (2, 3)]`.
/// With `are_neighbours`, a line has any number of names.
pub(super) fn entries(line: &str, are_neighbours: bool) -> impl Iterator<Item = Fields<'_>> {
    let is_list = line.trim_start().starts_with(['[', '(', '{']);
    let line = if is_list { text::uncommented(line).trim_start() } else { line };
    let (mut names, rest) = leading_tuples(line);
    let has_tuple_names = names.len() == 2 || are_neighbours && !names.is_empty();
    if has_tuple_names {
        names.extend(text::words(rest.split('{').next().unwrap_or(rest)));
    }
    let has_tuple_pairs = line.starts_with("[((");
    let pairs = line.split_inclusive("))").take(if has_tuple_pairs { usize::MAX } else { 0 });
    let pairs = pairs.map(|pair| {
        let tuples = pair.split_inclusive(')');
        tuples.filter_map(|tuple| Some(&tuple[tuple.rfind('(')?..])).collect()
    });
    let parts = match (has_tuple_names || has_tuple_pairs, is_list) {
        (true, _) => 0,
        (false, true) => usize::MAX,
        (false, false) => 1,
    };
    let plain = line.splitn(parts, [']', ')', '}']).map(fields);
    has_tuple_names
        .then_some(names)
        .into_iter()
        .chain(pairs)
        .chain(plain)
        .filter(|fields: &Fields| !fields.is_empty())
}

/// The names on a line and any further columns, without its comment or its `{attributes}`.
fn fields(line: &str) -> Fields<'_> {
    if line.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b' ' | b'\t')) {
        return line.split_ascii_whitespace().collect();
    }
    let line = without_remark(line).trim();
    let delimited = |delimiter| {
        let fields = line.contains(delimiter).then(|| split(line, |c| c == delimiter))?;
        let is_several_numbers =
            |field: &&str| field.contains(' ') && field.split_whitespace().all(is_weight);
        (fields.len() > 1 && !fields.iter().any(is_several_numbers)).then_some(fields)
    };
    let mut fields = ['\t', ';', '|', ',']
        .into_iter()
        .find_map(delimited)
        .unwrap_or_else(|| split(line, text::is_separator));
    // A spreadsheet of one column quotes the whole line.
    if let [only] = fields[..] {
        fields = text::words(only).collect();
    }
    fields.retain(|field| !matches!(*field, "-" | "--" | "->" | "<->"));
    if let [only] = fields[..]
        && let Some(ends) =
            split_hyphen(only).filter(|ends| ends.iter().all(|end| text::is_number(end)))
    {
        fields = smallvec![ends[0], ends[1]];
    }
    fields
}

/// The two names in `a-b` or `a->b`.
pub(super) fn split_hyphen(name: &str) -> Option<[&str; 2]> {
    let (a, b) = name.split_once('-')?;
    Some([a, b.trim_start_matches(['-', '>'])]).filter(|ends| !ends.contains(&""))
}

pub(super) fn is_weight(field: &str) -> bool {
    let is_decimal = |(a, b): (&str, &str)| a.parse::<i64>().is_ok() && b.parse::<u64>().is_ok();
    field.parse::<f64>().is_ok() || field.split_once(',').is_some_and(is_decimal)
}

/// Tells for each character in turn whether it is outside double quotes, and no quote itself.
fn outside_quotes() -> impl FnMut(char) -> bool {
    let mut is_inside = false;
    move |c| {
        is_inside ^= c == '"';
        !is_inside && c != '"'
    }
}

fn split(line: &str, is_delimiter: impl Fn(char) -> bool) -> Fields<'_> {
    let mut is_outside = outside_quotes();
    let fields = line.split(|c| is_outside(c) && is_delimiter(c));
    fields.map(trim).filter(|field| !field.is_empty()).collect()
}

/// A field without the quotes and brackets round it, but for those of a name such as `"(0, 1)"`.
fn trim(field: &str) -> &str {
    let quoted = field.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or_else(|| field.trim_matches(text::is_separator), str::trim)
}

fn without_remark(line: &str) -> &str {
    if line.trim_start_matches([' ', '"']).starts_with(['#', '%']) {
        return "";
    }
    let mut is_outside = outside_quotes();
    let begins_remark = |&(at, c): &(usize, char)| {
        is_outside(c)
            && match c {
                '#' => !is_in_name(line, at),
                '{' => line[..at].contains(char::is_alphanumeric),
                _ => false,
            }
    };
    &line[..line.char_indices().find(begins_remark).map_or(line.len(), |(at, _)| at)]
}

/// Whether the `#` at this place is as in `Dock #1`.
pub(super) fn is_in_name(line: &str, at: usize) -> bool {
    line[..at].trim_end().ends_with(char::is_alphabetic)
        && line[at + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// The names in `(0, 0) (0, 1)`, and what follows them. After a comma, a tuple is an edge instead.
fn leading_tuples(mut rest: &str) -> (Fields<'_>, &str) {
    let mut names = Fields::new();
    while rest.starts_with('(')
        && let Some(end) = rest.find(')')
    {
        names.push(&rest[..=end]);
        rest = rest[end + 1..].trim_start_matches([' ', '\t', ';']);
    }
    (names, rest)
}
