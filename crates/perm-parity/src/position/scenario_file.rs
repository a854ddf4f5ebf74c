//! The text of a Moving AI scenario.

use std::io::Read;

use super::scenario::{Agent, Length};
use crate::text::{self, Header, Line, Lines, Table};
use crate::{Board, Error, Scenario};

const AGENT: &str = "an agent: bucket, map, width, height, start x y, goal x y, length";

/// The names that a header may give each of an agent's fields, after its bucket.
const COLUMNS: [&[&str]; 8] = [
    &["map", "mapname", "mapfile"],
    &["width", "mapwidth"],
    &["height", "mapheight"],
    &["startx", "sx", "xstart", "startcol"],
    &["starty", "sy", "ystart", "startrow"],
    &["goalx", "gx", "xgoal", "goalcol"],
    &["goaly", "gy", "ygoal", "goalrow"],
    &["length", "optimallength", "optimal", "distance", "cost"],
];

pub(super) fn read(source: impl Read) -> Result<Scenario, Error> {
    const MOST_LINES_ABOVE: usize = 1000;
    let (mut lines, mut scenario) =
        (Lines::new(source), Scenario { map: String::new(), agents: Vec::new() });
    // The version, a title, or the names of the columns.
    let mut above = Vec::new();
    while let Some(Line { number, text }) = lines.next().transpose()? {
        let Some(first) = text::words(&text).next().filter(|word| !word.starts_with('#')) else {
            continue;
        };
        let fields = fields(&text);
        if let [_bucket, map @ .., width, height, x, y, goal_x, goal_y, length] = &fields[..]
            && let map = map.join(" ")
            && let Some(agent) = agent(number, [&map, width, height, x, y, goal_x, goal_y, length])
            && !map.is_empty()
        {
            scenario.push(&map, agent)?;
            continue;
        }
        if scenario.agent_count() > 0 || text::is_number(first) {
            return Err(Error::syntax(&text, AGENT).on_line(number));
        }
        let header = Header::new(&text);
        let columns = COLUMNS.map(|names| header.column(names));
        if columns[3..7].iter().all(Option::is_some) {
            read_table(Table::new(&header, lines), columns, &mut scenario)?;
            break;
        }
        above.push(text);
        if above.len() > MOST_LINES_ABOVE {
            break;
        }
    }
    if scenario.agent_count() == 0 {
        return Err(text::foreign::refusal(&above.join("\n")).unwrap_or(Error::Empty("agent")));
    }
    Ok(scenario)
}

fn read_table(
    mut table: Table<impl Read>,
    columns: [Option<usize>; 8],
    scenario: &mut Scenario,
) -> Result<(), Error> {
    while let Some(record) = table.next()? {
        let fields = columns.map(|column| column.map_or("", |column| record.field(column)));
        if record.width() > 0 {
            let fault = || Error::syntax(&fields.join(" "), AGENT).on_line(record.line);
            scenario.push(fields[0], agent(record.line, fields).ok_or_else(fault)?)?;
        }
    }
    Ok(())
}

/// A line's fields. The map's name may hold spaces, and the last number a decimal comma.
fn fields(line: &str) -> Vec<&str> {
    let separator = ['\t', ';', '|', ','].into_iter().find(|&c| line.matches(c).count() >= 7);
    let fields = line.split(|c: char| separator.map_or(c.is_whitespace(), |mark| c == mark));
    fields.map(|field| field.trim().trim_matches(['"', '\''])).filter(|f| !f.is_empty()).collect()
}

fn agent(line: usize, fields: [&str; 8]) -> Option<Agent> {
    let [_map, width, height, x, y, goal_x, goal_y, length] = fields;
    let pair = |a, b| Some((text::whole(a)?, text::whole(b)?));
    let size = if width.is_empty() && height.is_empty() { (0, 0) } else { pair(height, width)? };
    let (start, goal) = (pair(x, y)?, pair(goal_x, goal_y)?);
    // Some planners write no size, as 0 by 0.
    Some(Agent {
        line,
        size: (size != (0, 0)).then_some(size),
        start,
        goal,
        length: Length::read(length),
    })
}

/// The last part of a path from any system.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Scenario {
    fn push(&mut self, map: &str, agent: Agent) -> Result<(), Error> {
        if self.agents.is_empty() {
            map.clone_into(&mut self.map);
        } else if !file_name(map).eq_ignore_ascii_case(file_name(&self.map)) {
            let maps = [&self.map, map].map(|name| text::excerpt(file_name(name)));
            return Err(Error::TwoMaps(maps).on_line(agent.line));
        }
        if self.agents.len() == Board::MAX_CELLS {
            return Err(
                Error::TooMany { what: "agents", most: Board::MAX_CELLS }.on_line(agent.line)
            );
        }
        self.agents.push(agent);
        Ok(())
    }
}
