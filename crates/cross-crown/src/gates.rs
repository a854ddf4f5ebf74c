//! A puzzle reduced to what decides its moves: which cuts each arc lets the cross reach.

use crate::{Angle, Direction, Family, Move, Screw, Table, Turn};

const NO_CUT: u32 = u32::MAX;

/// A run of cuts, numbered in the order of their distinct angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reach {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Reach {
    pub(crate) const ALL: Self = Self { start: 0, end: NO_CUT };

    #[inline]
    pub(crate) fn meet(self, other: Self) -> Self {
        Self { start: self.start.max(other.start), end: self.end.min(other.end) }
    }

    #[inline]
    pub(crate) fn contains(self, cut: u32) -> bool {
        (self.start..self.end).contains(&cut)
    }
}

/// One arc: the cuts that it allows, and the two that leave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Gate {
    reach: Reach,
    outward: u32,
    inward: u32,
}

/// Two puzzles with equal gates have the same moves, whatever their angles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gates {
    /// Screw by screw from `A`, each from level 0 and padded to the longest slot.
    gates: Vec<Gate>,
    stride: usize,
}

impl Gates {
    pub(crate) fn new(table: &Table, slack: Angle) -> Self {
        let angles = cut_angles(table);
        let below = |angle| angles.partition_point(|&cut| cut < angle) as u32;
        let up_to = |angle| angles.partition_point(|&cut| cut <= angle) as u32;
        let mut inward = None;
        let stride = table.level_count();
        let padding = Gate { reach: Reach::ALL, outward: NO_CUT, inward: NO_CUT };
        let mut gates = vec![padding; table.screw_count() * stride];
        for (screw, level, arc) in table.arcs() {
            // Binary searches are most of the work, so each cut is looked up once.
            let cut = table.cut(screw, level, Direction::Out);
            let outward = cut.map(|cut| (cut.turn, below(cut.angle)));
            let cuts = [outward, std::mem::replace(&mut inward, outward)];
            let cut_at = |end| {
                let own = cuts.into_iter().flatten().find(|&(turn, _)| turn == end);
                own.filter(|_| slack == Angle::ZERO).map(|(_, cut)| cut)
            };
            let start = cut_at(Turn::Anticlockwise).unwrap_or_else(|| below(arc.low.minus(slack)));
            let end =
                cut_at(Turn::Clockwise).map_or_else(|| up_to(arc.high.plus(slack)), |cut| cut + 1);
            let [outward, inward] = cuts.map(|cut| cut.map_or(NO_CUT, |(_, cut)| cut));
            gates[screw.index() * stride + level] =
                Gate { reach: Reach { start, end }, outward, inward };
        }
        Self { gates, stride }
    }

    /// Whether these are the gates of a family's generated table with so many `levels` for each
    /// screw, or of its mirror image.
    pub(crate) fn are_of(&self, family: Family, levels: &[usize], mirrored: bool) -> bool {
        let cuts = levels.iter().map(|count| count - 1).sum::<usize>() as u32;
        let expected = |slot: &[[u32; 2]], level: usize| {
            let [low, high] = slot[level];
            let [low, high] =
                if mirrored { [cuts + 1 - high, cuts + 1 - low] } else { [low, high] };
            let leaves_high = level.is_multiple_of(2) != mirrored;
            let [outward, inward] = if leaves_high { [high, low] } else { [low, high] };
            Gate {
                reach: Reach { start: low.saturating_sub(1), end: high.min(cuts) },
                outward: if level + 1 < slot.len() { outward - 1 } else { NO_CUT },
                inward: if level > 0 { inward - 1 } else { NO_CUT },
            }
        };
        let fits = |(gates, slot): (&[Gate], Vec<_>)| {
            (0..slot.len()).all(|level| gates[level] == expected(&slot, level))
        };
        levels.iter().all(|count| count % 2 == 1)
            && self.gates.chunks(self.stride).zip(family.slots(levels)).all(fits)
    }

    #[inline]
    fn gate(&self, screw: usize, level: u16) -> &Gate {
        &self.gates[screw * self.stride + usize::from(level)]
    }

    /// The cuts that a run of screws, from `first` on, lets the cross reach.
    #[inline]
    pub(crate) fn reach(&self, first: usize, levels: &[u16]) -> Reach {
        let arcs = levels.iter().zip(first..).map(|(&level, screw)| self.gate(screw, level).reach);
        arcs.fold(Reach::ALL, Reach::meet)
    }

    /// The moves that a run of screws allows among themselves, each with its cut.
    #[inline]
    pub(crate) fn moves(&self, first: usize, levels: &[u16]) -> impl Iterator<Item = (Move, u32)> {
        let reach = self.reach(first, levels);
        (0..2 * levels.len()).filter_map(move |at| {
            let screw = first + at / 2;
            let direction = if at % 2 == 0 { Direction::Out } else { Direction::In };
            let cut = self.cut(screw, levels[at / 2], direction);
            reach.contains(cut).then_some((Move::new(Screw::new(screw as u16), direction), cut))
        })
    }

    #[inline]
    pub(crate) fn allows(&self, levels: &[u16], step: Move) -> bool {
        let screw = step.screw().index();
        self.reach(0, levels).contains(self.cut(screw, levels[screw], step.direction()))
    }

    #[inline]
    fn cut(&self, screw: usize, level: u16, direction: Direction) -> u32 {
        let gate = self.gate(screw, level);
        if direction == Direction::Out { gate.outward } else { gate.inward }
    }
}

/// The distinct angles of a table's cuts, in order.
pub(crate) fn cut_angles(table: &Table) -> Vec<Angle> {
    let mut angles: Vec<_> = table.cuts().map(|(_, _, cut)| cut.angle).collect();
    angles.sort_unstable();
    angles.dedup();
    angles
}
