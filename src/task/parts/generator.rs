//! Makes cases. A generator in Python runs inside `recorder.py`, so that its draws can be shrunk.

use std::path::Path;
use std::time::Duration;

use super::{OwnProgram, Part, PassedOver, Source, name_of, with_line_end};
use crate::Choices;
use crate::choices::Draw;
use crate::engine::{Error, Recorded};
use crate::runner::{Builder, Limits, Run, Start, Worker};

const RECORDER: &str = include_str!("recorder.py");
/// A replay that takes longer is looping on values that chance would never give.
const REPLAY_TIME: Duration = Duration::from_millis(200);
/// Even a generator with just two cases shows both of them within this many seeds.
const PROBING_SEEDS: u64 = 24;

/// Where the draws of a recorded case come from.
#[derive(Clone, Copy)]
pub(crate) enum Draws<'a> {
    Usual,
    Ventured,
    Given(&'a [u64]),
}

pub(crate) trait Generator: Part {
    /// Its name for `gen --family`.
    fn family(&self) -> &str {
        self.title()
    }

    fn generate(&self, worker: &mut Worker, seed: u64, number: u64) -> Result<String, Error>;

    /// Whether it has cases for [`Self::venture`].
    fn ventures(&self) -> bool {
        false
    }

    /// A bolder case for the same place, which may be invalid or too large for the reference.
    /// `None` when it has no more, after those that were `passed` over.
    fn venture(
        &self,
        _: &mut Worker,
        _seed: u64,
        _number: u64,
        _passed: PassedOver,
    ) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// See [`Task::aim_at`](crate::task::Task::aim_at).
    fn aim_at(&self, _source: &str) {}

    /// Where that case comes from, to follow "the case of".
    fn origin(&self, _seed: u64, _number: u64) -> String {
        self.title().to_owned()
    }

    /// The case with its draws. `None` if that does not work.
    fn record(
        &self,
        _: &mut Worker,
        _seed: u64,
        _number: u64,
        _draws: Draws<'_>,
    ) -> Result<Option<Recorded<String>>, Error> {
        Ok(None)
    }

    /// Tries a few seeds, and gives a note if the seed is not what decides the case.
    fn probe(&self) -> Result<Option<String>, Error> {
        Ok(None)
    }
}

pub(crate) struct GeneratorProgram {
    file_name: String,
    own: OwnProgram,
    is_recorded: bool,
}

/// The argument for generated case `number`. It fits a C `int`, which is what `atoi` gives.
fn argument(seed: u64, number: u64) -> String {
    Choices::seeded(seed, number).int(1..=i32::MAX).to_string()
}

/// Half of the cases stay as the generator's author meant them. Generators take turns by the same
/// number, so its low bits would give one of them all the others.
fn seeks_edges(number: u64) -> bool {
    number > 0 && Choices::seeded(0, number).chance(1, 2)
}

impl GeneratorProgram {
    pub fn build(path: &Path, builder: &Builder, limits: Limits) -> Result<Self, Error> {
        let source = Source::read("generator", path)?;
        // Built as it is first, so that a syntax error has the user's line number.
        let mut own = source.build(builder, limits)?;
        let is_recorded = own.program.records_draws();
        if is_recorded {
            own = source.build_as(&inside_recorder(&source), builder, limits)?;
        }
        Ok(Self {
            file_name: name_of(path),
            own,
            is_recorded,
        })
    }
}

impl Part for GeneratorProgram {
    fn title(&self) -> &str {
        &self.own.title
    }
}

impl Generator for GeneratorProgram {
    fn family(&self) -> &str {
        &self.file_name
    }

    fn origin(&self, seed: u64, number: u64) -> String {
        format!("{} for the seed {}", self.title(), argument(seed, number))
    }

    fn generate(&self, worker: &mut Worker, seed: u64, number: u64) -> Result<String, Error> {
        let argument = &argument(seed, number);
        let run = self
            .own
            .run_to_succeed(worker, "", &[argument], Start::Warm)?;
        printed_case(&self.own, run, &format!("with the seed {argument}"))
    }

    fn ventures(&self) -> bool {
        self.is_recorded
    }

    fn venture(
        &self,
        worker: &mut Worker,
        seed: u64,
        number: u64,
        passed: PassedOver,
    ) -> Result<Option<String>, Error> {
        if passed != PassedOver::default() {
            return Ok(None);
        }
        let recorded = self.record(worker, seed, number, Draws::Ventured)?;
        Ok(recorded.map(|recorded| recorded.case))
    }

    fn record(
        &self,
        worker: &mut Worker,
        seed: u64,
        number: u64,
        draws: Draws<'_>,
    ) -> Result<Option<Recorded<String>>, Error> {
        let (mut limits, mut input) = (self.own.limits, String::new());
        let mode = match draws {
            _ if !self.is_recorded => return Ok(None),
            Draws::Usual => "record",
            Draws::Ventured if !seeks_edges(number) => return Ok(None),
            Draws::Ventured => "edges",
            Draws::Given(values) => {
                input = values.iter().map(|value| format!("{value} ")).collect();
                "replay"
            }
        };
        if !matches!(draws, Draws::Usual) {
            limits.cpu = REPLAY_TIME;
        }
        let args = [&argument(seed, number), mode];
        let run = self
            .own
            .run_within(&limits, worker, &input, &args, Start::Warm)?;
        let printed = String::from_utf8(run.stdout).ok();
        Ok(printed
            .filter(|_| run.end.is_success())
            .and_then(|printed| split_off_draws(&printed)))
    }

    fn probe(&self) -> Result<Option<String>, Error> {
        let mut worker = self.own.program.worker();
        let mut case = |number| self.generate(&mut worker, 0, number);
        let title = &self.own.title;
        let first = case(0)?;
        if case(0)? != first || case(0)? != first {
            return Ok(Some(format!(
                "{title} ignores its seed: it printed different cases for the same one, so \
                 --seed will not repeat this run"
            )));
        }
        for number in 1..PROBING_SEEDS {
            if case(number)? != first {
                return Ok(None);
            }
        }
        if first.trim().is_empty() {
            return Err(Error::Problem(format!(
                "{title} prints nothing: it must print one case on standard output"
            )));
        }
        Ok(Some(format!(
            "{title} ignores its seed: it printed the same case for {PROBING_SEEDS} seeds in a \
             row, so few different cases were tried. Seed it from its first argument"
        )))
    }
}

/// What a generator's run printed, as a case.
pub(crate) fn printed_case(own: &OwnProgram, run: Run, occasion: &str) -> Result<String, Error> {
    if !run.end.is_success() {
        return Err(own.failure(&run, occasion));
    }
    let text = String::from_utf8(run.stdout).map_err(|_| {
        let title = &own.title;
        Error::Problem(format!(
            "{title} printed bytes that are not UTF-8 {occasion}"
        ))
    })?;
    Ok(with_line_end(text))
}

fn inside_recorder(source: &Source<'_>) -> String {
    // A JSON string is a Python string too.
    let [text, name] = [&source.text, &name_of(source.path)].map(|text| serde_json::json!(text));
    // The copy at the end never runs. It shows the runner what the script imports and calls.
    let copy = source.text.replace("from __future__ ", "from typing ");
    format!("{RECORDER}\ngenerate({text}, {name})\n{copy}")
}

fn split_off_draws(printed: &str) -> Option<Recorded<String>> {
    let mut parts = printed.split('\0');
    let (before, draws, after) = (parts.next()?, parts.next()?, parts.next()?);
    let numbers = draws.split_whitespace().map(|number| number.parse().ok());
    let numbers: Vec<u64> = numbers.collect::<Option<_>>()?;
    let draws = numbers.chunks_exact(2).map(|pair| Draw {
        value: pair[0],
        max: pair[1],
    });
    parts.next().is_none().then(|| Recorded {
        case: with_line_end(format!("{before}{after}")),
        draws: draws.collect(),
    })
}
