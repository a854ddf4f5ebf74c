//! A plan as an SVG that plays: the glasses run and turn above a clock, with each instruction.
//!
//! The clock stands still at each moment, while the glasses turn. A viewer that plays no
//! animations shows time 0.

use svg::node::element::{Animate, AnimateTransform, Circle, Group, Rectangle};

use super::glass::{self, BULB, Layer, Shelf, at_rest};
use super::page::{
    DIGIT, FAINT, INK, MEASURED, SAND_EDGE, check_steps, label, line, measured_label, page,
};
use crate::{Error, Moment, Plan};

/// More steps would play for over ten minutes.
const MAX_STEPS: u128 = 200;

// The parts of a moment, in seconds, and then the average time for which the sand runs.
const READING: f64 = 0.8;
const TURNING: f64 = 0.7;
const SETTLING: f64 = 0.2;
const RUNNING: f64 = 1.6;
const AT_THE_END: f64 = 2.0;

const MARGIN: f64 = 32.0;

/// Seconds into the animation, each with the value that an attribute has then.
type Keyframes = Vec<(f64, f64)>;

/// A moment, with the seconds at which the clock stops for it and goes on again.
struct Scene<'a> {
    moment: Moment<'a>,
    begins: f64,
    ends: f64,
}

struct Film<'a> {
    plan: &'a Plan,
    scenes: Vec<Scene<'a>>,
    seconds: f64,
}

impl Plan {
    /// An SVG in which the glasses run and turn, in a loop, above a clock and each instruction. A
    /// web browser plays it, and other viewers show time 0.
    ///
    /// ```
    /// let plan = hourglass_core::Puzzle::new(&[4, 7], 9)?.read_plan("4 7; 4; 7; 7")?;
    /// assert!(plan.to_animated_svg()?.contains("at 9, the 7 runs out: stop"));
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLongToDraw`] past 200 steps.
    pub fn to_animated_svg(&self) -> Result<String, Error> {
        check_steps(self, MAX_STEPS).map(|()| draw(self))
    }
}

fn draw(plan: &Plan) -> String {
    let film = Film::of(plan);
    let captions: Vec<_> = film.scenes.iter().map(|scene| film.caption(scene)).collect();
    let longest = captions.iter().map(String::len).fold(0, usize::max);
    let shelf = Shelf::new(plan.glasses(), (DIGIT * longest as f64).max(400.0), MARGIN);
    let (width, bottom) = (shelf.width, shelf.bottom());

    let mut page = page(width, bottom + 124.0, &plan.headline()).add(glass::bulbs());
    for glass in 0..plan.glasses().capacities().len() {
        let name = shelf.caption(glass, &plan.glasses().name(glass));
        page = page.add(shelf.place(glass, film.glass(glass))).add(name);
    }
    for (at, caption) in captions.iter().enumerate() {
        let until = film.scenes.get(at + 1).map_or(film.seconds, |next| next.begins);
        let shown = visible_during([(film.scenes[at].begins, until)]);
        let text = label(caption, width / 2.0, bottom + 28.0, "middle").set("font-size", 15);
        let frame = Group::new().set("opacity", u8::from(at == 0));
        page = page.add(frame.add(film.animate("opacity", &shown)).add(text));
    }
    page.add(film.clock(width, bottom + 82.0)).to_string()
}

impl<'a> Film<'a> {
    fn of(plan: &'a Plan) -> Self {
        let seconds_a_tick = RUNNING * plan.steps() as f64 / plan.total_time().max(1) as f64;
        let (mut scenes, mut paused) = (Vec::new(), 0.0);
        for moment in plan.timeline() {
            let begins = paused + seconds_a_tick * moment.time() as f64;
            let pause = READING + if moment.turned().is_empty() { 0.0 } else { TURNING + SETTLING };
            paused += pause;
            scenes.push(Scene { moment, begins, ends: begins + pause });
        }
        let seconds = scenes.last().map_or(0.0, |last| last.ends) + AT_THE_END;
        Self { plan, scenes, seconds }
    }

    fn caption(&self, Scene { moment, .. }: &Scene) -> String {
        format!("at {}, {moment}", self.plan.glasses().unit().format(moment.time()))
    }

    fn glass(&self, glass: usize) -> Group {
        let capacity = self.plan.glasses().capacities()[glass];
        // After half a turn a glass is put back upright, with its sand where the turn left it.
        let mut angles = Keyframes::new();
        let (mut sand, mut runs) = (Vec::new(), Vec::new());
        for (at, Scene { moment, begins, ends }) in self.scenes.iter().enumerate() {
            let mut left = moment.remaining()[glass];
            sand.push((*begins, at_rest(left, capacity)));
            if moment.turned().contains(glass) {
                let (lifted, upended) = (begins + READING, begins + READING + TURNING);
                angles.extend([(lifted, 0.0), (upended, 180.0), (upended, 0.0)]);
                let [upper, lower] = at_rest(left, capacity);
                let mirrored = |(top, height): Layer| (-top - height, height);
                sand.push((upended, [upper, lower]));
                sand.push((upended, [mirrored(lower), mirrored(upper)]));
                left = capacity - left;
            }
            sand.push((*ends, at_rest(left, capacity)));
            runs.extend(
                self.scenes.get(at + 1).filter(|_| left > 0).map(|next| (*ends, next.begins)),
            );
        }

        let stream = line((0.0, 0.0), (0.0, BULB), SAND_EDGE).set("stroke-width", 2);
        let stream = stream.set("opacity", 0).add(self.animate("opacity", &visible_during(runs)));
        let contents = Group::new().add(stream).add(self.layer(&sand, 0)).add(self.layer(&sand, 1));
        let (times, values) = self.lists(&[&[(0.0, 0.0)], &angles[..]].concat());
        let turning = AnimateTransform::new()
            .set("attributeName", "transform")
            .set("type", "rotate")
            .set("keyTimes", times)
            .set("values", values)
            .set("dur", self.duration())
            .set("repeatCount", "indefinite");
        glass::body(contents).add(turning)
    }

    /// The sand in the upper bulb, 0, or in the lower, 1.
    fn layer(&self, sand: &[(f64, [Layer; 2])], bulb: usize) -> Rectangle {
        let frames = |of: fn(Layer) -> f64| -> Keyframes {
            sand.iter().map(|&(second, layers)| (second, of(layers[bulb]))).collect()
        };
        glass::sand(sand[0].1[bulb])
            .add(self.animate("y", &frames(|(top, _)| top)))
            .add(self.animate("height", &frames(|(_, height)| height)))
    }

    /// A line from time 0 to the end, with the measured interval and a dot for the present.
    fn clock(&self, width: f64, y: f64) -> Group {
        let (unit, total) = (self.plan.glasses().unit(), self.plan.total_time());
        let x = |time: u128| MARGIN + (width - 2.0 * MARGIN) * time as f64 / total.max(1) as f64;
        let (from, to) = (x(self.plan.preparation()), x(total));
        let stops = self.scenes.iter().flat_map(|Scene { moment, begins, ends }| {
            [(*begins, x(moment.time())), (*ends, x(moment.time()))]
        });
        let now = Circle::new().set("cx", MARGIN).set("cy", y).set("r", 6);
        let mut clock = Group::new()
            .add(line((MARGIN, y), (to, y), FAINT).set("stroke-width", 3))
            .add(line((from, y), (to, y), MEASURED).set("stroke-width", 5))
            .add(measured_label(self.plan, (from, to), y - 14.0))
            .add(label("0", MARGIN, y + 24.0, "middle"));
        if total > 0 {
            clock = clock.add(label(&unit.format(total), to + DIGIT / 2.0, y + 24.0, "end"));
        }
        for scene in &self.scenes {
            let x = x(scene.moment.time());
            clock = clock.add(line((x, y - 6.0), (x, y + 6.0), INK));
        }
        clock.add(now.add(self.animate("cx", &stops.collect::<Keyframes>())))
    }

    fn animate(&self, attribute: &str, frames: &[(f64, f64)]) -> Animate {
        let (times, values) = self.lists(frames);
        Animate::new()
            .set("attributeName", attribute)
            .set("keyTimes", times)
            .set("values", values)
            .set("dur", self.duration())
            .set("repeatCount", "indefinite")
    }

    /// The times and the values of frames that begin at second 0. The last value holds to the end.
    fn lists(&self, frames: &[(f64, f64)]) -> (String, String) {
        let last = frames.last().map(|&(_, value)| (self.seconds, value));
        let text = |(second, value): (f64, f64)| {
            let rounded =
                |number: f64, scale: f64| ((number * scale).round() / scale + 0.0).to_string();
            (rounded(second / self.seconds, 1e6), rounded(value, 100.0))
        };
        let (times, values): (Vec<_>, Vec<_>) =
            frames.iter().copied().chain(last).map(text).unzip();
        (times.join(";"), values.join(";"))
    }

    fn duration(&self) -> String {
        format!("{:.2}s", self.seconds)
    }
}

fn visible_during(spells: impl IntoIterator<Item = (f64, f64)>) -> Keyframes {
    let spell = |(from, to)| [(from, 0.0), (from, 1.0), (to, 1.0), (to, 0.0)];
    [(0.0, 0.0)].into_iter().chain(spells.into_iter().flat_map(spell)).collect()
}
