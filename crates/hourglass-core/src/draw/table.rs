//! The glasses at one moment.

use svg::node::element::Group;

use super::glass::{self, Shelf};
use super::page::page;
use crate::{GlassSet, Simulator};

impl Simulator {
    /// An SVG picture of the glasses as they stand, once those in `turned` are turned for the next
    /// step. For a web page, each has its index in the attribute `data-glass`.
    ///
    /// ```
    /// use hourglass_core::{GlassSet, Glasses, Simulator};
    ///
    /// let mut table = Simulator::new(&Glasses::new(&[4, 7])?);
    /// table.step(GlassSet::new([0, 1])?)?;
    /// assert!(table.to_svg(GlassSet::EMPTY).contains("the 7: 3 to run"));
    /// assert!(table.to_svg(GlassSet::new([1])?).contains("the 7: 4 to run"));
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    pub fn to_svg(&self, turned: GlassSet) -> String {
        let (glasses, unit) = (self.glasses(), self.glasses().unit());
        let shelf = Shelf::new(glasses, 0.0, 8.0);
        let title = format!("At {}", unit.format(self.elapsed()));
        let mut page = page(shelf.width, shelf.bottom() + 8.0, &title).add(glass::bulbs());
        for ((glass, capacity), &sand) in glasses.indexed().zip(self.remaining()) {
            let left = if turned.contains(glass) { capacity - sand } else { sand };
            let layers = glass::at_rest(left, capacity).map(glass::sand);
            let body = glass::body(layers.into_iter().fold(Group::new(), Group::add));
            let state =
                if left == 0 { "empty".into() } else { format!("{} to run", unit.format(left)) };
            let caption = shelf.caption(glass, &format!("{}: {state}", glasses.name(glass)));
            page = page.add(shelf.place(glass, body).set("data-glass", glass)).add(caption);
        }
        page.to_string()
    }
}
