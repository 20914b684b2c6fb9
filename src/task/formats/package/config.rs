//! Reads `problem.yaml`.

use std::path::Path;
use std::time::Duration;

use crate::engine::Error;
use crate::runner::{Limits, MB, MOST_OUTPUT_MEGABYTES};
use crate::task::formats::yaml::{
    Yaml, bad_file, entries, optional_text, parse_yaml, scalar, words,
};
use crate::task::jury::Timing;
use crate::task::program::read_text;

pub(super) const FILE: &str = "problem.yaml";
const LEGACY_VERSIONS: [&str; 2] = ["legacy", "legacy-icpc"];
const CURRENT_VERSIONS: [&str; 4] = ["2023-07-draft", "2023-07", "2025-09-draft", "2025-09"];
const UNSUPPORTED_TYPES: [&str; 2] = ["multi-pass", "submit-answer"];
/// For its own programs, and where the submissions are not timed.
const UNSTATED_SECONDS: f64 = 5.0;
const DEFAULT_MEGABYTES: f64 = 2_048.0;
const VALIDATION_SECONDS: f64 = 60.0;

pub(super) struct Config {
    pub text: String,
    pub title: Option<String>,
    pub is_legacy: bool,
    pub is_scored: bool,
    pub is_interactive: bool,
    /// Whether a legacy package asks for its own output validators.
    pub is_custom: bool,
    /// A legacy package's arguments for them, before those of a test group.
    pub validator_flags: Vec<String>,
    pub limits: Limits,
    /// Those of the output validators.
    pub validation: Limits,
    /// In bytes.
    pub code_limit: Option<u64>,
    pub timing: Timing,
    /// Whether it states a time limit that is no multiple of the resolution that it states.
    pub is_off_resolution: bool,
    pub constants: Vec<(String, String)>,
}

fn positive(text: &str, file: &Path, key: &str) -> Result<f64, Error> {
    let number = text.trim().trim_matches(['\'', '"']).parse().ok();
    let number = number.filter(|number| (1e-3..=1e6).contains(number));
    let why = format!("{key} must be a number above 0, and at most a million");
    number.ok_or_else(|| bad_file(file, why))
}

impl Config {
    pub fn read(package: &Path) -> Result<Self, Error> {
        let path = package.join(FILE);
        let text = optional_text(&path)?;
        let keys = parse_yaml(&path, &text)?;
        let version = scalar(&keys["problem_format_version"]).unwrap_or("legacy".to_owned());
        let is_legacy = LEGACY_VERSIONS.contains(&&*version);
        if !is_legacy && !CURRENT_VERSIONS.contains(&&*version) {
            let why = format!(
                "problem_format_version is {version}, and this gridcheck reads legacy, 2023-07 and 2025-09"
            );
            return Err(bad_file(&path, why));
        }
        let kinds = [words(&keys["type"]), words(&keys["validation"])].concat();
        let is = |kind: &str| kinds.iter().any(|word| word == kind);
        if let Some(kind) = UNSUPPORTED_TYPES.into_iter().find(|kind| is(kind)) {
            let why = format!(
                "the problem is {kind}, and gridcheck judges only programs that run once on each test"
            );
            return Err(bad_file(&path, why));
        }
        let number = |key: &str| {
            let value = key.split('.').fold(&keys["limits"], |it, key| &it[key]);
            let is_given = !value.is_null();
            let text = is_given.then(|| scalar(value).unwrap_or_default());
            let number = text.map(|text| positive(&text, &path, &format!("limits.{key}")));
            number.transpose()
        };
        let stated = number("time_limit")?
            .map_or_else(|| domjudge_time_limit(package), |it| Ok(Some(it)))?;
        let limits_of = |seconds, memory, output| -> Result<_, Error> {
            let megabytes = number(memory)?.unwrap_or(DEFAULT_MEGABYTES);
            let mut limits = Limits::new(0, megabytes.ceil() as u64);
            limits.cpu = Duration::from_secs_f64(seconds);
            if let Some(megabytes) = number(output)? {
                limits.output = (megabytes.ceil() as u64).min(MOST_OUTPUT_MEGABYTES) * MB;
            }
            Ok(limits)
        };
        let limits = limits_of(stated.unwrap_or(UNSTATED_SECONDS), "memory", "output")?;
        let seconds = number("validation_time")?.unwrap_or(VALIDATION_SECONDS);
        let validation = limits_of(seconds, "validation_memory", "validation_output")?;
        let factor = |key, usual| match number(key)? {
            Some(..1.0) => Err(bad_file(&path, format!("limits.{key} must be at least 1"))),
            factor => Ok(factor.unwrap_or(usual)),
        };
        let (below, above) = match is_legacy {
            true => (
                factor("time_multiplier", 5.0),
                factor("time_safety_margin", 2.0),
            ),
            false => (
                factor("time_multipliers.ac_to_time_limit", 2.0),
                factor("time_multipliers.time_limit_to_tle", 1.5),
            ),
        };
        let resolution = number("time_resolution")?;
        let steps = number("time_limit")?
            .zip(resolution)
            .map(|(all, step)| all / step);
        let timing = Timing {
            is_stated: stated.is_some(),
            below: below?,
            above: above?,
            margins_bind: !is_legacy,
            resolution: resolution.unwrap_or(1.0),
        };
        let name = &keys["name"];
        Ok(Self {
            title: scalar(name)
                .or(scalar(&name["en"]))
                .or_else(|| scalar(entries(name).next()?.1)),
            is_legacy,
            is_scored: is("scoring"),
            is_interactive: is("interactive"),
            is_custom: is("custom") || is("interactive"),
            validator_flags: words(&keys["validator_flags"]),
            limits,
            validation,
            code_limit: number("code")?.map(|kilobytes| (kilobytes * 1024.0) as u64),
            timing,
            is_off_resolution: steps.is_some_and(|it| (it - it.round()).abs() > 1e-6),
            constants: entries(&keys["constants"]).flat_map(constant).collect(),
            text,
        })
    }
}

/// A constant is one value, or a value with variants.
fn constant((name, value): (String, &Yaml)) -> Vec<(String, String)> {
    let variants = entries(value)
        .filter_map(|(variant, value)| Some((format!("{name}.{variant}"), scalar(value)?)));
    let plain = scalar(value).or(scalar(&value["value"])).into_iter();
    let plain = plain.flat_map(|value| {
        [
            (name.clone(), value.clone()),
            (format!("{name}.value"), value),
        ]
    });
    plain.chain(variants).collect()
}

fn domjudge_time_limit(package: &Path) -> Result<Option<f64>, Error> {
    let [own, settings] = [".timelimit", "domjudge-problem.ini"].map(|name| package.join(name));
    if own.is_file() {
        return positive(&read_text(&own)?, &own, "it").map(Some);
    }
    let text = optional_text(&settings)?;
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    let found = pairs.find(|(key, _)| key.trim() == "timelimit");
    found
        .map(|(_, value)| positive(value, &settings, "timelimit"))
        .transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Config, Error> {
        let package = tempfile::tempdir().unwrap();
        std::fs::write(package.path().join(FILE), text).unwrap();
        Config::read(package.path())
    }

    #[test]
    fn each_version_has_its_own_margins() {
        let margins = |text| read(text).map(|it| (it.timing.below, it.timing.above)).ok();
        assert_eq!(margins(""), Some((5.0, 2.0)));
        assert_eq!(margins("problem_format_version: 2025-09"), Some((2.0, 1.5)));
        let own = "limits: {time_multiplier: 3, time_safety_margin: 1.25}";
        assert_eq!(margins(own), Some((3.0, 1.25)));
        assert_eq!(margins("limits: {time_multiplier: 0.5}"), None);
    }

    #[test]
    fn an_output_validator_has_limits_of_its_own() {
        let limits = |text| read(text).unwrap().validation;
        assert_eq!(limits("limits: {memory: 32}"), Limits::new(60_000, 2_048));
        let own = "limits: {validation_time: 90, validation_memory: 100}";
        assert_eq!(limits(own), Limits::new(90_000, 100));
    }

    #[test]
    fn a_time_limit_is_a_multiple_of_a_stated_resolution() {
        let is_off = |limits| {
            read(&format!("limits: {{{limits}}}"))
                .unwrap()
                .is_off_resolution
        };
        assert!(is_off("time_limit: 1.5, time_resolution: 1"));
        assert!(!is_off("time_limit: 0.3, time_resolution: 0.1") && !is_off("time_limit: 1.5"));
    }
}
