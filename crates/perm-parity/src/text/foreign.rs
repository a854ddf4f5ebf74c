//! Formats that no reader here takes. Knowing them lets a refusal name the true cause.

use super::{is_number, lines, words};
use crate::Error;

/// The refusal of a text that begins as a file of such a format does.
pub(crate) fn refusal(text: &str) -> Option<Error> {
    let is_remark = |line: &&str| line.starts_with('#') || line.starts_with("//");
    let top = lines(text).map(|(_, line)| line.trim()).filter(|line| !is_remark(line));
    let top: Vec<&str> = top.take(20).collect();
    let first: String = top.first()?.chars().take(200).flat_map(char::to_lowercase).collect();
    let (word, second) = (words(&first).next().unwrap_or(""), top.get(1).copied().unwrap_or(""));
    let opens = |bracket| first.ends_with(bracket) || second.starts_with(bracket);
    let after = |bracket| first.strip_prefix(bracket).map(str::trim_start);
    let name = if first.starts_with('<') {
        "XML, such as GraphML or GEXF"
    } else if first.starts_with("%%matrixmarket") {
        "a Matrix Market file"
    } else if ["*vertices", "*network"].contains(&word) {
        "a Pajek file"
    } else if ["graph", "digraph", "strict"].contains(&word) && (first.contains('{') || opens('{'))
    {
        "a Graphviz file"
    } else if ["graph", "creator"].contains(&word) && (opens('[') || second.starts_with("graph")) {
        "a GML file"
    } else if after('{').is_some_and(|rest| {
        rest.is_empty() || ["\":", ": [", ": {"].iter().any(|key| rest.contains(key))
    }) || after('[').is_some_and(|rest| rest.starts_with("{\""))
        || first == "[" && ["[", "{"].contains(&second)
    {
        "JSON or a Python dictionary"
    } else if is_yaml(&top) {
        "YAML"
    } else {
        return None;
    };
    Some(Error::UnreadFormat(name))
}

/// A `key:` alone may be a title, so most lines must be keys or items of a list.
fn is_yaml(top: &[&str]) -> bool {
    let has_key = |line: &&&str| {
        line.trim_start_matches(['-', ' ']).split_once(':').is_some_and(|(key, value)| {
            let is_name = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_');
            is_name && !is_number(key) && (value.is_empty() || value.starts_with(' '))
        })
    };
    let keys = top.iter().filter(has_key).count();
    let items = top.iter().filter(|line| line.starts_with("- ")).count();
    keys >= 2 && 2 * (keys + items) > top.len()
        || keys == 1 && keys + items == top.len() && items > 0
}
