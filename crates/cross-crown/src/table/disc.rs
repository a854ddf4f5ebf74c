//! A table in real degrees, and whether its slots fit on a disc.

use std::fmt;

use crate::{Angle, Error, Screw, Span, Table};

/// Two slots that would run into each other on a disc, from [`Table::overlap`]. It prints as a
/// sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Overlap {
    screws: [Screw; 2],
    level: usize,
    /// Of the table.
    screw_count: usize,
}

impl Overlap {
    /// The screw whose arc runs on too far, and the one whose arc it meets. They are the same if
    /// an arc closes into a ring.
    pub fn screws(self) -> [Screw; 2] {
        self.screws
    }

    /// The innermost level at which any slots meet.
    pub fn level(self) -> usize {
        self.level
    }
}

impl fmt::Display for Overlap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { screws: [first, second], level, screw_count } = *self;
        if first == second {
            write!(f, "on a disc, the slot of {first} would close into a ring at level {level}")?;
        } else {
            write!(f, "on a disc, the slots of {first} and {second} would run into each other ")?;
            write!(f, "at level {level}")?;
        }
        let sector = (36_000 / screw_count) as f64 / 100.0;
        write!(f, ": keep every slot within the same {sector} degrees")
    }
}

impl Table {
    /// The width of the widest slot, from its least angle to its greatest.
    pub fn span(&self) -> Angle {
        let widths = self.slots.iter().map(|slot| super::hull(slot).width());
        widths.max().unwrap_or_default()
    }

    /// Whether the angles are whole numbers with none left out, as in a generated table. Those
    /// give only an order, and are no degrees.
    pub fn is_ordinal(&self) -> bool {
        let Span { low, high } = self.extent();
        let fits = high.minus(low) < Angle::from(2 * self.level_counts().sum::<usize>() as i32);
        if !fits || !self.angles().all(Angle::is_whole) {
            return false;
        }
        let mut used = vec![false; high.minus(low).whole() as usize + 1];
        for angle in self.angles() {
            used[angle.minus(low).whole() as usize] = true;
        }
        !used.contains(&false)
    }

    /// The same puzzle from angle 0, stretched so that its [span](Table::span) is exactly `span`.
    ///
    /// Angles are rounded, to as many decimals as give the least gap between two of them three
    /// digits. So they keep their order, and the puzzle its moves.
    ///
    /// ```
    /// use cross_crown::{Screw, Table};
    ///
    /// let disc = Table::named("cross-crown")?.scaled(80.into())?;
    /// assert_eq!(disc.slot(Screw::new(0))[1].to_string(), "37.65-42.35");
    /// assert!(disc.overlap().is_none());
    /// assert!(disc.scaled(99.into())?.overlap().is_some());
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::CannotScale`] unless both spans are above zero, and the new angles fit an [`Angle`].
    pub fn scaled(&self, span: Angle) -> Result<Self, Error> {
        let error = || Error::CannotScale { from: self.span(), to: span };
        let old = self.distinct_angles();
        let offsets: Vec<_> = old.iter().map(|angle| angle.minus(old[0])).collect();
        let new = Angle::scale_all(&offsets, self.span(), span).ok_or_else(error)?;
        let scale = |angle| new[old.partition_point(|&other| other < angle)];
        Ok(self.map_arcs(|arc| Span { low: scale(arc.low), high: scale(arc.high) }))
    }

    /// The first two slots that touch on a disc, with the angles as degrees and the screws'
    /// origins spaced evenly, clockwise from `A`. Slots count as lines, so no diameter would part
    /// them; `Disc` gives them a width.
    pub fn overlap(&self) -> Option<Overlap> {
        // Times the number of screws, a sector is a whole number of degrees.
        let screw_count = self.screw_count();
        let (sector, circle) = (Angle::from(360), Angle::from(360).times(screw_count));
        (0..self.level_count()).find_map(|level| {
            let on_disc = |screw: Screw| {
                let arc = self.slot(screw).get(level)?;
                let start = arc.low.modulo(sector).times(screw_count);
                let start = start.plus(sector.times(screw.index())).modulo(circle);
                Some((start, start.plus(arc.width().min(sector).times(screw_count)), screw))
            };
            let mut arcs: Vec<_> = self.screws().filter_map(on_disc).collect();
            arcs.sort_unstable();
            let (start, end, screw) = arcs[0];
            arcs.push((start.plus(circle), end, screw));
            let pair = arcs.windows(2).find(|pair| pair[0].1 >= pair[1].0)?;
            Some(Overlap { screws: [pair[0].2, pair[1].2], level, screw_count })
        })
    }

    fn angles(&self) -> impl Iterator<Item = Angle> {
        self.slots.iter().flatten().flat_map(|arc| [arc.low, arc.high])
    }

    /// The ends of all arcs, in order.
    pub(crate) fn distinct_angles(&self) -> Vec<Angle> {
        let mut angles: Vec<_> = self.angles().collect();
        angles.sort_unstable();
        angles.dedup();
        angles
    }
}
