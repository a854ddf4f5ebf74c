//! Axes: where a value lies, and which values are labelled.

pub(super) struct Axis {
    pub(super) title: String,
    is_logarithmic: bool,
    /// The ends, as exponents on a logarithmic axis.
    low: f64,
    high: f64,
    pub(super) ticks: Vec<Tick>,
}

pub(super) struct Tick {
    pub(super) value: f64,
    pub(super) label: Label,
}

pub(super) enum Label {
    /// A short mark without text.
    Minor,
    Number(String),
    PowerOfTen(i32),
}

impl Axis {
    /// Whole decades around `values`. Any that are not positive lie at the low end.
    pub(super) fn logarithmic(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = extent(values.filter(|&value| value > 0.0)).unwrap_or((1.0, 1.0));
        let low = least.log10().floor() as i32;
        let high = (most.log10().ceil() as i32).max(low + 1);
        let stride = (high - low + 7) / 8;
        let mut ticks = Vec::new();
        for exponent in low..=high {
            let value = 10_f64.powi(exponent);
            let is_labelled = exponent % stride == 0;
            let label = if is_labelled { Label::PowerOfTen(exponent) } else { Label::Minor };
            ticks.push(Tick { value, label });
            if exponent < high && stride == 1 {
                let minor = |times| Tick { value: value * f64::from(times), label: Label::Minor };
                ticks.extend((2..10).map(minor));
            }
        }
        Self {
            title: title.into(),
            is_logarithmic: true,
            low: low.into(),
            high: high.into(),
            ticks,
        }
    }

    /// About five round steps, of at least `finest`, that cover `values`.
    pub(super) fn linear(title: &str, values: impl Iterator<Item = f64>, finest: f64) -> Self {
        let (least, most) = extent(values).unwrap_or((0.0, 1.0));
        let rough = ((most - least) / 5.0).max(finest).max(most * 1e-9);
        let decade = 10_f64.powf(rough.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|times| times * decade);
        let step = steps.find(|&step| step >= rough * 0.999).unwrap_or(10.0 * decade);
        let first = (least / step + 1e-6).floor();
        let count = ((most / step - 1e-6).ceil() - first).max(1.0);
        let decimals = (-step.log10() - 1e-6).ceil().max(0.0) as usize;
        let tick = |nth: u32| {
            let value = (first + f64::from(nth)) * step;
            let text =
                if most < 1e6 { format!("{value:.decimals$}") } else { format!("{value:.2e}") };
            Tick { value, label: Label::Number(text) }
        };
        let ticks = (0..=count as u32).map(tick).collect();
        // The margin keeps marks and curves at the ends off the frame.
        let margin = 0.04 * count * step;
        let low = if first == 0.0 { 0.0 } else { first * step - margin };
        Self {
            title: title.into(),
            is_logarithmic: false,
            low,
            high: (first + count) * step + margin,
            ticks,
        }
    }

    /// Where `value` lies, from 0 at the low end to 1 at the high.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        let place = if self.is_logarithmic { value.max(0.0).log10() } else { value };
        ((place - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

fn extent(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.filter(|value| value.is_finite());
    finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
