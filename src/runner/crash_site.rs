//! Finds the line of the user's C or C++ on which a run dies.

use std::path::Path;
use std::process::Command;

use super::languages::STEM;
use super::{Limits, Program, RunError, Start, platform, toolchains};

/// Opens the line of addresses that `crash_trace.c` prints.
const TRACE: &str = "gridcheck-trace:";
const SYMBOLIZERS: [&str; 2] = ["addr2line", "llvm-addr2line"];

impl Program {
    /// `FILE:LINE` of the innermost frame in the user's own code, in one more run on `input`.
    /// Only this run is traced, so tracing neither slows nor changes a verdict.
    pub(crate) fn crash_site(
        &self,
        input: &[u8],
        allowed: &Limits,
    ) -> Result<Option<String>, RunError> {
        let Some(executable) = self.traceable_executable() else {
            return Ok(None);
        };
        let traced = self.with_variable("GRIDCHECK_TRACE", "1");
        let run = traced.run_allowed(&mut traced.worker(), input, &[], allowed, Start::Fresh)?;
        let Some((_, trace)) = run.stderr.rsplit_once(TRACE) else {
            return Ok(None);
        };
        Ok(self.own_places(&executable, &[trace])?.pop().flatten())
    }

    /// For each list of addresses, the first that is in the user's own code.
    pub(super) fn own_places(
        &self,
        executable: &Path,
        traces: &[&str],
    ) -> Result<Vec<Option<String>>, RunError> {
        let mut symbolizers = SYMBOLIZERS.iter().map(Path::new);
        let Some(symbolizer) = symbolizers
            .find_map(toolchains::locate)
            .filter(|_| !traces.is_empty())
        else {
            return Ok(Vec::new());
        };
        let mut command = Command::new(symbolizer);
        command.args(["-a", "-i", "-e"]).arg(executable);
        for trace in traces {
            // The address 0 comes back as it is, and so parts the traces.
            let addresses = trace
                .split_whitespace()
                .take_while(|word| word.starts_with("0x"));
            command
                .arg("0x0")
                .args(addresses.filter(|address| *address != "0x0"));
        }
        let printed = platform::run_tool(command, &self.cancel)?.stdout;
        let printed = String::from_utf8_lossy(&printed);
        let lines: Vec<&str> = printed.lines().collect();
        let is_zero = |line: &&str| {
            line.strip_prefix("0x")
                .is_some_and(|digits| digits.bytes().all(|digit| digit == b'0'))
        };
        let own = |places: &[&str]| places.iter().find_map(|place| self.own_place(place));
        Ok(lines.split(is_zero).skip(1).map(own).collect())
    }

    /// `place` is `PATH:LINE`, and perhaps a remark.
    fn own_place(&self, place: &str) -> Option<String> {
        let (path, rest) = place.rsplit_once(':')?;
        let line: u32 = rest.split(' ').next()?.parse().ok()?;
        let path = Path::new(path);
        let name = if path.file_stem()? == STEM {
            self.file_name.as_str()
        } else {
            self.headers.get(&path.canonicalize().ok()?)?;
            path.file_name()?.to_str()?
        };
        (line > 0).then(|| format!("{name}:{line}"))
    }
}
