//! Finds the line of the user's C or C++ on which a run dies.

use std::path::Path;
use std::process::Command;

use super::languages::STEM;
use super::locate::locate;
use super::{Program, Run, RunError, platform};

/// Opens the line of addresses that `crash_trace.c` prints.
const TRACE: &str = "gridcheck-trace:";
const SYMBOLIZERS: [&str; 2] = ["addr2line", "llvm-addr2line"];

impl Program {
    /// The same program with a crash that can be placed, if it is in C or C++. Only a run of that is
    /// traced, so tracing neither slows nor changes a verdict.
    pub(crate) fn traced(&self) -> Option<Self> {
        let can_be = self.language.is_c_or_cpp && SYMBOLIZERS.iter().find_map(locate).is_some();
        can_be.then(|| self.with_variables(&[("GRIDCHECK_TRACE", "1")]))
    }

    /// `FILE:LINE` of the innermost frame in the user's own code, in a `run` that was traced.
    pub(crate) fn crash_site(&self, run: &Run) -> Result<Option<String>, RunError> {
        let Some(symbolizer) = SYMBOLIZERS.iter().find_map(locate) else {
            return Ok(None);
        };
        let (_, trace) = run.stderr.rsplit_once(TRACE).unwrap_or_default();
        let mut command = Command::new(&symbolizer);
        command.args(["-i", "-e"]).arg(self.executable());
        command.args(
            trace
                .split_whitespace()
                .take_while(|word| word.starts_with("0x")),
        );
        let reach = self.reach.as_deref().cloned();
        let reach = reach.map(|it| it.reading(self.folder.path()).reading(&symbolizer));
        let printed = platform::run_tool(&mut command, reach.as_ref(), &self.cancel)?.stdout;
        let places = String::from_utf8_lossy(&printed);
        Ok(places.lines().find_map(|place| self.own_place(place)))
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
