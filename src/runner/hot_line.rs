//! Finds the line on which a slow run spends its time, by samples of its stack.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::Duration;

use super::{Limits, Program, RunError, Start};

/// Tells a driver to take samples.
pub(super) const SAMPLING: &str = "GRIDCHECK_SAMPLE";
/// Opens a sample: a line's number in Python, and addresses in C and C++.
const SAMPLE: &str = "gridcheck-sample:";
/// The run is stopped after this long.
pub(crate) const SAMPLING_TIME: Duration = Duration::from_millis(1_200);
const LEAST_SAMPLES: usize = 8;

impl Program {
    /// The user's `FILE:LINE` that has the most samples, and its share of them in percent. Only
    /// Python, C and C++ have one.
    pub(crate) fn hot_line(
        &self,
        input: &[u8],
        allowed: &Limits,
    ) -> Result<Option<(String, usize)>, RunError> {
        if !self.language.is_sampled {
            return Ok(None);
        }
        let (sampled, cpu) = (self.with_variable(SAMPLING, "1"), SAMPLING_TIME);
        let limits = Limits { cpu, ..*allowed };
        let run = sampled.run_allowed(&mut sampled.worker(), input, &[], &limits, Start::Fresh)?;
        let samples = run
            .stderr
            .lines()
            .filter_map(|line| line.strip_prefix(SAMPLE));
        let samples: Vec<&str> = samples.collect();
        let places = match self.traceable_executable() {
            Some(executable) => self.own_places(&executable, &samples)?,
            None => {
                let place = |line: &&str| {
                    Some(format!(
                        "{}:{}",
                        self.file_name,
                        line.parse::<NonZeroU32>().ok()?
                    ))
                };
                samples.iter().map(place).collect()
            }
        };
        let mut counts = BTreeMap::<String, usize>::new();
        places
            .into_iter()
            .flatten()
            .for_each(|place| *counts.entry(place).or_default() += 1);
        let hottest = counts.into_iter().max_by_key(|&(_, count)| count);
        let hottest = hottest
            .filter(|&(_, count)| samples.len() >= LEAST_SAMPLES && 4 * count >= samples.len());
        Ok(hottest.map(|(place, count)| (place, 100 * count / samples.len())))
    }
}
