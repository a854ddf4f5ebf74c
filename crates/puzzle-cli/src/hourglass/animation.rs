//! A plan as an SVG that plays: the glasses run and turn above a clock, with each instruction.
//!
//! The clock stands still at each moment, while the glasses turn. A viewer that plays no
//! animations shows time 0.

use hourglass_core::{Moment, Plan};
use svg::Document;
use svg::node::element::{Animate, AnimateTransform, Circle, ClipPath, Group, Path, Rectangle};

use super::picture::{self, DIGIT, FAINT, INK, MEASURED, SAND, SAND_EDGE, label, line};

/// More steps would play for over ten minutes.
const MAX_STEPS: u128 = 200;

// The parts of a moment, in seconds, and then the average time for which the sand runs.
const READING: f64 = 0.8;
const TURNING: f64 = 0.7;
const SETTLING: f64 = 0.2;
const RUNNING: f64 = 1.6;
const AT_THE_END: f64 = 2.0;

/// A glass has its neck at the origin. These are the height of a bulb, and of all the sand in one.
const BULB: f64 = 70.0;
const FULL: f64 = 54.0;
const OUTLINE: &str =
    "M-34-70H34V-40C34-18 3-12 3 0S34 18 34 40V70H-34V40C-34 18-3 12-3 0S-34-18-34-40Z";
const CAPS: &str = "M-39-73H39M-39 73H39";
const GLASS: &str = "#eef4f9";
const WOOD: &str = "#6b4a2b";

/// The room that a glass needs to turn.
const STALL: f64 = 176.0;
const PER_ROW: usize = 6;
const ROW_HEIGHT: f64 = STALL + 20.0;
const TOP: f64 = 48.0;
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

pub(super) fn draw(plan: &Plan, title: &str) -> anyhow::Result<Document> {
    let steps = plan.steps();
    anyhow::ensure!(
        steps <= MAX_STEPS,
        "an animation holds at most {MAX_STEPS} steps, and this plan has {steps}"
    );
    let film = Film::of(plan);
    let captions: Vec<_> = film.scenes.iter().map(|scene| film.caption(scene)).collect();
    let longest = captions.iter().map(String::len).fold(0, usize::max);
    let count = plan.glasses().capacities().len();
    let row_width = STALL * count.min(PER_ROW) as f64;
    let width = row_width.max(DIGIT * longest as f64).max(400.0) + 2.0 * MARGIN;
    let bottom = TOP + ROW_HEIGHT * count.div_ceil(PER_ROW) as f64;

    let bulbs = ClipPath::new().set("id", "bulbs").add(Path::new().set("d", OUTLINE));
    let mut page = picture::page(width, bottom + 124.0, title).add(bulbs);
    for glass in 0..count {
        let x = (width - row_width) / 2.0 + STALL * ((glass % PER_ROW) as f64 + 0.5);
        let y = TOP + STALL / 2.0 + ROW_HEIGHT * (glass / PER_ROW) as f64;
        let name = label(&plan.glasses().name(glass), x, y + STALL / 2.0 + 12.0, "middle");
        page = page.add(film.glass(glass, (x, y))).add(name);
    }
    for (at, caption) in captions.iter().enumerate() {
        let until = film.scenes.get(at + 1).map_or(film.seconds, |next| next.begins);
        let shown = visible_during([(film.scenes[at].begins, until)]);
        let text = label(caption, width / 2.0, bottom + 28.0, "middle").set("font-size", 15);
        let frame = Group::new().set("opacity", u8::from(at == 0));
        page = page.add(frame.add(film.animate("opacity", &shown)).add(text));
    }
    Ok(page.add(film.clock(width, bottom + 82.0)))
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

    fn glass(&self, glass: usize, (x, y): (f64, f64)) -> Group {
        let capacities = self.plan.glasses().capacities();
        let capacity = capacities[glass];
        let share = capacity as f64 / capacities.iter().copied().fold(1, u64::max) as f64;
        let size = share.cbrt().max(0.45);

        // After half a turn a glass is put back upright, with its sand where the turn left it.
        let mut angles = Keyframes::new();
        let (mut sand, mut runs) = (Vec::new(), Vec::new());
        for (at, Scene { moment, begins, ends }) in self.scenes.iter().enumerate() {
            let mut left = moment.remaining()[glass];
            let height = |ticks: u64| FULL * ticks as f64 / capacity as f64;
            sand.push((*begins, at_rest(height(left))));
            if moment.turned().contains(glass) {
                let (lifted, upended) = (begins + READING, begins + READING + TURNING);
                angles.extend([(lifted, 0.0), (upended, 180.0), (upended, 0.0)]);
                let [upper, lower] = at_rest(height(left));
                let mirrored = |(top, height): Layer| (-top - height, height);
                sand.push((upended, [upper, lower]));
                sand.push((upended, [mirrored(lower), mirrored(upper)]));
                left = capacity - left;
            }
            sand.push((*ends, at_rest(height(left))));
            runs.extend(
                self.scenes.get(at + 1).filter(|_| left > 0).map(|next| (*ends, next.begins)),
            );
        }

        let stream = line((0.0, 0.0), (0.0, BULB), SAND_EDGE).set("stroke-width", 2);
        let stream = stream.set("opacity", 0).add(self.animate("opacity", &visible_during(runs)));
        let contents = Group::new().set("clip-path", "url(#bulbs)").add(stream);
        let contents = contents.add(self.layer(&sand, 0)).add(self.layer(&sand, 1));
        let caps = Path::new().set("d", CAPS).set("stroke", WOOD).set("stroke-width", 7);
        let (times, values) = self.lists(&[&[(0.0, 0.0)], &angles[..]].concat());
        let turning = AnimateTransform::new()
            .set("attributeName", "transform")
            .set("type", "rotate")
            .set("keyTimes", times)
            .set("values", values)
            .set("dur", self.duration())
            .set("repeatCount", "indefinite");
        let body = Group::new()
            .add(turning)
            .add(Path::new().set("d", OUTLINE).set("fill", GLASS))
            .add(contents)
            .add(Path::new().set("d", OUTLINE).set("fill", "none").set("stroke", INK))
            .add(caps.set("stroke-linecap", "round"));
        let on_the_table = y + (1.0 - size) * BULB;
        let place = format!("translate({x} {on_the_table:.1}) scale({size:.3})");
        Group::new().set("transform", place).add(body)
    }

    /// The sand in the upper bulb, 0, or in the lower, 1.
    fn layer(&self, sand: &[(f64, [Layer; 2])], bulb: usize) -> Rectangle {
        let frames = |of: fn(Layer) -> f64| -> Keyframes {
            sand.iter().map(|&(second, layers)| (second, of(layers[bulb]))).collect()
        };
        let (top, height) = sand[0].1[bulb];
        Rectangle::new()
            .set("x", -BULB / 2.0)
            .set("width", BULB)
            .set("y", top)
            .set("height", height)
            .set("fill", SAND)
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
            .add(picture::measured_label(self.plan, (from, to), y - 14.0))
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

/// The top and the height of the sand in one bulb.
type Layer = (f64, f64);

/// The upper bulb's sand lies on the neck, and the rest on the base.
fn at_rest(upper: f64) -> [Layer; 2] {
    [(-upper, upper), (BULB - (FULL - upper), FULL - upper)]
}

fn visible_during(spells: impl IntoIterator<Item = (f64, f64)>) -> Keyframes {
    let spell = |(from, to)| [(from, 0.0), (from, 1.0), (to, 1.0), (to, 0.0)];
    [(0.0, 0.0)].into_iter().chain(spells.into_iter().flat_map(spell)).collect()
}
