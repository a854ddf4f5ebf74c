//! A table as a model for BurrTools: the straight form in unit cubes.
//!
//! `x` is the angle, as an ordinal, and `y` twice the level. In `z` there are five layers:
//!
//! ```text
//! 4   s s P P P s s   a pin's head, in the wide part of the slider's channel
//! 3   s s s P s s s   the narrow part, which is a keyhole at the last level
//! 2   # # . P . . #   the plate's face, with the slot
//! 1   # . P P P . #   the pin's foot, 3 by 3
//! 0   # # # # # # #   the plate's floor
//! ```
//!
//! The pins hold the slider down until each is in its keyhole, and can then slide off the plate's
//! edge. So no arc is lengthened to make a way out, and the model has exactly the table's moves.

use std::ops::RangeInclusive;

use crate::{Angle, Error, Screw, Simulator, Table};

const FLOOR: usize = 0;
const FOOT: usize = 1;
const FACE: usize = 2;
const LIP: usize = 3;
const HEAD: usize = 4;
/// Beside the outermost slots: room for a foot, and a wall.
const MARGIN: usize = 2;
/// The `y` of the plate's rail, which runs in a groove of the slider.
const RAIL: usize = 1;
/// The `y` of level 0.
const INNERMOST: usize = 3;

impl Table {
    /// The most unit cubes in the box round a model from [`Table::to_burrtools`].
    pub const MAX_MODEL_CUBES: usize = 4_000_000;

    /// The text of a `.xmpuzzle` file: a slotted plate, a slider and a pin for each screw,
    /// assembled at the start. The slots stand side by side, with `A` on the right. The pieces come apart exactly when the table can be solved.
    ///
    /// Angles become ordinals. BurrTools counts turns as moves too, and one more to lift the slider
    /// off, so its level is twice the moves plus one wherever each move needs a turn.
    ///
    /// ```
    /// let model = cross_crown::Table::named("kugellager")?.to_burrtools()?;
    /// assert!(model.contains(r#"name="Slider""#));
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ImpossiblePosition`] if the start cannot exist, and [`Error::ModelTooLarge`].
    pub fn to_burrtools(&self) -> Result<String, Error> {
        let model = Model::new(self)?;
        let start = Simulator::new(self.clone().into(), self.start())?.angle();
        let (plate, slider) = (model.plate(), model.slider(start));
        let mut pin = Shape::empty([3, 3, HEAD]);
        pin.add_pin([1, 1, 0]);
        let mut whole = plate.union(&slider);
        for screw in self.screws() {
            whole.add_pin([model.x(screw, start), INNERMOST, FOOT]);
        }
        let shapes = [(plate, "Plate"), (slider, "Slider"), (pin, "Pin"), (whole, "Start")];
        let shapes = shapes.map(|(shape, name)| shape.element(name)).concat();
        let pins = self.screw_count();
        Ok(format!(
            r#"<?xml version="1.0"?>
<puzzle version="2">
 <gridType type="0"/>
 <colors/>
 <shapes>
{shapes} </shapes>
 <problems>
  <problem name="Lift the slider off" state="0">
   <shapes>
    <shape id="0" count="1"/>
    <shape id="1" count="1"/>
    <shape id="2" count="{pins}"/>
   </shapes>
   <result id="3"/>
   <bitmap/>
  </problem>
 </problems>
 <comment>{self}</comment>
</puzzle>
"#
        ))
    }
}

/// Where the slots lie: side by side, with the last screw on the left as in a position's text.
struct Model<'a> {
    table: &'a Table,
    angles: Vec<Angle>,
    /// From one slot to the next.
    pitch: usize,
    size: [usize; 3],
}

impl<'a> Model<'a> {
    fn new(table: &'a Table) -> Result<Self, Error> {
        let angles = table.distinct_angles();
        // A wall stands between two slots, and between two heads.
        let pitch = angles.len().max(3) + 1;
        let width = (table.screw_count() - 1) * pitch + angles.len() + 2 * MARGIN;
        let size = [width, y(table.level_count()), HEAD + 1];
        let cubes = size.iter().map(|&side| side as u64).product();
        if cubes > Table::MAX_MODEL_CUBES as u64 {
            return Err(Error::ModelTooLarge { cubes });
        }
        Ok(Self { table, angles, pitch, size })
    }

    fn x(&self, screw: Screw, angle: Angle) -> usize {
        let column = self.table.screw_count() - 1 - screw.index();
        MARGIN + column * self.pitch + self.angles.partition_point(|&other| other < angle)
    }

    fn plate(&self) -> Shape {
        let (right, top) = (self.size[0] - 1, self.size[1] - 1);
        let mut plate = Shape::empty(self.size);
        plate.add(0..=right, 0..=top, FLOOR..=FACE);
        plate.add(0..=right, RAIL..=RAIL, LIP..=LIP);
        plate.remove(1..=right - 1, INNERMOST - 1..=top, FOOT..=FOOT);
        for (screw, level, arc) in self.table.arcs() {
            let reach = if level + 1 == self.table.slot(screw).len() { top } else { y(level) };
            let across = self.x(screw, arc.low)..=self.x(screw, arc.high);
            plate.remove(across, y(level)..=reach, FACE..=FACE);
        }
        for (screw, level, cut) in self.table.cuts() {
            let x = self.x(screw, cut.angle);
            plate.remove(x..=x, y(level)..=y(level + 1), FACE..=FACE);
        }
        plate
    }

    /// A comb, with a tooth for each screw.
    fn slider(&self, angle: Angle) -> Shape {
        let tooth = |screw| (self.x(screw, angle), y(self.table.slot(screw).len() - 1));
        let teeth: Vec<_> = self.table.screws().rev().map(tooth).collect();
        let across = teeth[0].0 - 2..=teeth[teeth.len() - 1].0 + 2;
        let mut slider = Shape::empty(self.size);
        slider.add(across.clone(), 0..=RAIL + 1, LIP..=HEAD);
        for &(x, outermost) in &teeth {
            slider.add(x - 2..=x + 2, 0..=outermost + 1, LIP..=HEAD);
        }
        slider.remove(across, RAIL..=RAIL, LIP..=LIP);
        for &(x, outermost) in &teeth {
            slider.remove(x - 1..=x + 1, INNERMOST..=outermost, HEAD..=HEAD);
            slider.remove(x..=x, INNERMOST..=outermost, LIP..=LIP);
            slider.remove(x - 1..=x + 1, outermost..=outermost, LIP..=LIP);
        }
        slider
    }
}

fn y(level: usize) -> usize {
    INNERMOST + 2 * level
}

type Side = RangeInclusive<usize>;

/// The cubes in a box, in the order of the file: `x` runs fastest, and `z` slowest.
struct Shape {
    size: [usize; 3],
    cubes: Vec<bool>,
}

impl Shape {
    fn empty(size: [usize; 3]) -> Self {
        Self { size, cubes: vec![false; size.iter().product()] }
    }

    fn add(&mut self, xs: Side, ys: Side, zs: Side) {
        self.fill([xs, ys, zs], true);
    }

    fn remove(&mut self, xs: Side, ys: Side, zs: Side) {
        self.fill([xs, ys, zs], false);
    }

    fn fill(&mut self, [xs, ys, zs]: [Side; 3], is_solid: bool) {
        let [width, height, _] = self.size;
        for z in zs {
            for y in ys.clone() {
                self.cubes[(z * height + y) * width..][xs.clone()].fill(is_solid);
            }
        }
    }

    /// Adds a pin, given the middle of its foot.
    fn add_pin(&mut self, [x, y, z]: [usize; 3]) {
        let head = z + HEAD - FOOT;
        self.add(x - 1..=x + 1, y - 1..=y + 1, z..=z);
        self.add(x..=x, y..=y, z..=head);
        self.add(x - 1..=x + 1, y..=y, head..=head);
    }

    fn union(&self, other: &Self) -> Self {
        let cubes = self.cubes.iter().zip(&other.cubes).map(|(a, b)| a | b);
        Self { size: self.size, cubes: cubes.collect() }
    }

    fn element(&self, name: &str) -> String {
        let [x, y, z] = self.size;
        let cubes: String = self.cubes.iter().map(|&solid| if solid { '#' } else { '_' }).collect();
        format!(
            "  <voxel x=\"{x}\" y=\"{y}\" z=\"{z}\" name=\"{name}\" type=\"0\">{cubes}</voxel>\n"
        )
    }
}
