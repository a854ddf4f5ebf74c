//! The mechanism on the terminal: each screw's slot laid straight in a panel of its own, with the
//! rim at the top, and the cross as one line through them all.

use cross_crown::{Angle, Direction, Move, Screw, Simulator, Table};
use ratatui::style::Style;

use crate::game::{Point, Sheet, colour};

/// What parts one panel from the next.
const GAP: Point = Point::new(2, 1);

/// A piece of slot, by its openings: 1 up, 2 right, 4 down, 8 left.
const PIECES: [char; 16] =
    ['·', '╵', '╶', '╰', '╷', '│', '╭', '├', '╴', '╯', '─', '┴', '╮', '┤', '┬', '┼'];

pub(super) struct Slots {
    /// Every end of an arc, ascending. Only their order matters, so they are spaced evenly.
    angles: Vec<Angle>,
    screws: i64,
    levels: i64,
    /// The columns of an angle and the rows of a level.
    scale: Point,
    /// The panels in a row.
    across: i64,
}

impl Slots {
    pub(super) fn new(table: &Table) -> Self {
        let arcs = table.screws().flat_map(|screw| table.slot(screw));
        let mut angles: Vec<_> = arcs.flat_map(|arc| [arc.low(), arc.high()]).collect();
        angles.sort_unstable();
        angles.dedup();
        let (screws, levels) = (table.screw_count() as i64, table.level_count() as i64);
        Self { angles, screws, levels, scale: Point::new(1, 1), across: 1 }
    }

    pub(super) fn fit(&mut self, room: Point) -> Point {
        let mut size = Point::default();
        for (x, y) in [(4, 3), (3, 2), (2, 2), (2, 1), (1, 2), (1, 1)] {
            self.scale = Point::new(x, y);
            let pitch = self.panel() + GAP;
            let most = ((room.x + GAP.x) / pitch.x).clamp(1, self.screws);
            let down = (self.screws + most - 1) / most;
            self.across = (self.screws + down - 1) / down;
            size = Point::new(self.across * pitch.x, down * pitch.y) - GAP;
            if size.fits(room) {
                break;
            }
        }
        size
    }

    /// A panel's size, with its heading.
    fn panel(&self) -> Point {
        let width = (self.angles.len() as i64 - 1) * self.scale.x + 1;
        Point::new(width.max(8), (self.levels - 1) * self.scale.y + 2)
    }

    /// The last screw comes first, as in a position.
    fn corner(&self, screw: Screw) -> Point {
        let (place, pitch) = (self.screws - 1 - screw.index() as i64, self.panel() + GAP);
        Point::new(place % self.across * pitch.x, place / self.across * pitch.y)
    }

    pub(super) fn point(&self, screw: Screw, level: usize, angle: Angle) -> Point {
        let column = self.angles.partition_point(|&other| other < angle) as i64;
        let row = self.levels - 1 - level as i64;
        self.corner(screw) + Point::new(column * self.scale.x, 1 + row * self.scale.y)
    }

    pub(super) fn screw_at(&self, table: &Table, at: Point) -> Option<Screw> {
        table.screws().find(|&screw| self.panel().holds(at - self.corner(screw)))
    }

    pub(super) fn draw(
        &self,
        sheet: &mut Sheet<'_>,
        toy: &Simulator,
        chosen: Screw,
        hint: Option<Move>,
    ) {
        let table = toy.puzzle().table();
        let level = |screw| toy.position().level(screw).unwrap_or(0);
        for screw in table.screws() {
            if !sheet.shows(self.corner(screw), self.panel()) {
                continue;
            }
            let (corner, here) = (self.corner(screw), self.point(screw, level(screw), toy.angle()));
            for y in 1..self.panel().y {
                sheet.put(Point::new(here.x, corner.y + y), '┊', colour::FAINT);
            }
            self.draw_slot(sheet, table, screw);

            let range = toy.range();
            let [low, high] =
                [range.low, range.high].map(|stop| self.point(screw, level(screw), stop.angle));
            for x in low.x..=high.x {
                sheet.tint(Point { x, ..here }, colour::LEGAL);
            }
            let (tint, name, head) = match () {
                () if toy.is_solved() => (colour::HOME, screw.to_string(), '●'),
                () if screw == chosen => (colour::CHOSEN, format!("[{screw}]"), '◉'),
                () => (colour::LEGAL, screw.to_string(), '●'),
            };
            let style = Style::new().fg(tint).bold();
            sheet.put(here, head, style);
            sheet.text(corner, &format!("{name} {}", level(screw)), style);
        }
        for (step, cut) in toy.legal_moves() {
            let (rise, arrow) =
                if step.direction() == Direction::Out { (1, '▲') } else { (-1, '▼') };
            let at = self.point(step.screw(), level(step.screw()), cut.angle) - Point::new(0, rise);
            sheet.put(at, arrow, if hint == Some(step) { colour::HINT } else { colour::LEGAL });
        }
    }

    fn draw_slot(&self, sheet: &mut Sheet<'_>, table: &Table, screw: Screw) {
        for (level, arc) in table.slot(screw).iter().enumerate() {
            let point = |angle| self.point(screw, level, angle);
            let (low, high) = (point(arc.low()), point(arc.high()));
            if !sheet.shows(
                low - Point::new(0, self.scale.y),
                high - low + Point::new(1, 1 + self.scale.y),
            ) {
                continue;
            }
            let [up, down] = [Direction::Out, Direction::In]
                .map(|way| table.cut(screw, level, way).map(|cut| point(cut.angle)));
            for at in (low.x..=high.x).map(|x| Point { x, ..low }) {
                let openings = [up == Some(at), at != high, down == Some(at), at != low];
                let piece =
                    openings.into_iter().rfold(0, |bits, open| 2 * bits + usize::from(open));
                sheet.put(at, PIECES[piece], colour::PLAIN);
            }
            if let Some(cut) = up {
                (1..self.scale.y)
                    .for_each(|y| sheet.put(cut - Point::new(0, y), '│', colour::PLAIN));
            }
        }
    }
}
