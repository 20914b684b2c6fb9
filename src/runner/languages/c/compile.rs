//! Compiles C or C++ in the first dialect that takes it.

use super::{EXECUTABLE, FORK_SERVER};
use crate::runner::BuildError;
use crate::runner::languages::{Built, Job, STEM, does_not_compile};

const SUPPLIED_HEADERS: &str = "it compiles only with standard headers that it does not include";

/// Some systems have no static libraries, and some programs reuse a name that is in them.
const NOT_STATIC: [&str; 2] = ["cannot find -l", "multiple definition of"];

/// One way to compile. Judges differ, and so do their years, so several are tried.
pub(super) struct Dialect {
    pub standard: &'static str,
    /// What the judge puts before the source.
    pub headers: &'static str,
}

/// A source with what goes around it.
pub(super) struct Unit {
    pub extension: &'static str,
    pub text: String,
    pub before: &'static str,
    pub after: String,
    pub notes: Vec<String>,
}

pub(super) fn compile(
    job: &Job<'_>,
    unit: Unit,
    dialects: &[Dialect],
) -> Result<Built, BuildError> {
    let Unit {
        extension,
        text,
        before,
        after,
        mut notes,
    } = unit;
    let (whole, server) = (
        format!("whole.{extension}"),
        format!("fork_server.{extension}"),
    );
    let copy = format!("{STEM}.{extension}");
    job.write(&server, FORK_SERVER)?;
    job.write(&copy, &format!("{text}\n"))?;
    let rename_main = if after.is_empty() {
        ""
    } else {
        "#define main gridcheck_own_main\n"
    };
    let mut link = ["-static"].as_slice();
    let mut complaints = Vec::new();
    let mut dialects = dialects.iter().peekable();
    while let Some(Dialect { standard, headers }) = dialects.peek() {
        job.write(
            &whole,
            &format!("{headers}{before}{rename_main}#include \"{copy}\"\n{after}"),
        )?;
        let mut command = job.command(job.tool);
        command.args([
            format!("-std={standard}").as_str(),
            if job.optimize { "-O2" } else { "-O0" },
            "-w",
            "-pipe",
            "-DONLINE_JUDGE",
            "-DBOJ",
        ]);
        if let Some(home) = job.home {
            command.arg("-iquote").arg(home).arg("-idirafter").arg(home);
        }
        for folder in job.include_dirs {
            command.arg("-I").arg(folder);
        }
        command.args([
            &whole,
            &server,
            "-o",
            EXECUTABLE,
            "-s",
            "-Wl,--wrap=main",
            "-pthread",
            "-lm",
        ]);
        command.args(link);
        match job.attempt(command)? {
            Ok(_) => {
                let is_supplied = job.entry.has_imports_supplied();
                if !headers.is_empty() && !is_supplied {
                    notes.push(SUPPLIED_HEADERS.to_owned());
                }
                return Ok(Built {
                    notes,
                    warm: true,
                    ..Built::default()
                });
            }
            Err(complaint)
                if !link.is_empty() && NOT_STATIC.iter().any(|sign| complaint.contains(sign)) =>
            {
                link = &[]
            }
            Err(complaint) if complaint.contains("undefined reference to `main'") => {
                return Err(job.no_entry_point());
            }
            Err(complaint) => {
                let is_about_wrapper = |line: &&str| line.contains(&format!("from {whole}:"));
                let lines = complaint.lines().filter(|line| !is_about_wrapper(line));
                complaints.push(lines.collect::<Vec<_>>().join("\n"));
                dialects.next();
            }
        }
    }
    // The dialect with the fewest errors is the likeliest to be the author's.
    let is_about_source = |complaint: &&String| !complaint.contains("-std=");
    let errors = |complaint: &&String| complaint.matches("error").count();
    let best = complaints
        .iter()
        .filter(is_about_source)
        .min_by_key(errors)
        .unwrap_or(&complaints[0]);
    Err(does_not_compile(best))
}
