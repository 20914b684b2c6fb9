//! The flags that choose compilers and interpreters, and a solution's limits.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::progress;
use crate::runner::{Builder, Cancel, Limits, MB, Toolchains};

const HEADING: &str = "Toolchains";

#[derive(clap::Args, Clone, Default)]
pub(super) struct ToolchainArgs {
    /// The Python 3 interpreter [default: python3]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    python: Option<PathBuf>,
    /// The C compiler [default: gcc, cc or clang]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    cc: Option<PathBuf>,
    /// The C++ compiler [default: g++, c++ or clang++]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    cxx: Option<PathBuf>,
    /// The `java` of a JDK [default: java]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    java: Option<PathBuf>,
    /// Node.js [default: node]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    node: Option<PathBuf>,
    /// The Rust compiler [default: rustc]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    rustc: Option<PathBuf>,
    /// Also look for C and C++ headers here
    #[arg(long, short = 'I', value_name = "DIR", help_heading = HEADING)]
    include: Vec<PathBuf>,
}

impl ToolchainArgs {
    /// The flags as they were given, for a command that replays the run.
    pub fn words(&self) -> Vec<OsString> {
        let tools = [
            ("--python", &self.python),
            ("--cc", &self.cc),
            ("--cxx", &self.cxx),
            ("--java", &self.java),
            ("--node", &self.node),
            ("--rustc", &self.rustc),
        ];
        let tools = tools
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path.as_ref()?)));
        let all = tools.chain(self.include.iter().map(|folder| ("--include", folder)));
        all.flat_map(|(flag, path)| [flag.into(), path.into()])
            .collect()
    }

    /// A builder whose builds and runs end at Ctrl-C.
    pub fn builder(&self) -> Builder {
        let Self {
            python,
            cc,
            cxx,
            java,
            node,
            rustc,
            include,
        } = self.clone();
        Builder {
            toolchains: Toolchains {
                python,
                cc,
                cxx,
                java,
                node,
                rustc,
            },
            include_dirs: include,
            cancel: Cancel(progress::interrupted()),
            ..Builder::default()
        }
    }
}

#[derive(clap::Args, Clone, Default)]
pub(super) struct LimitArgs {
    /// CPU time for a case, before the allowance for slower languages [default: the problem's]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    time_limit: Option<u64>,
    /// Memory, before the allowance for slower languages [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
}

impl LimitArgs {
    /// The problem's `own` limits, but for those given.
    pub fn over(&self, own: Limits) -> Limits {
        Limits {
            cpu: self.time_limit.map_or(own.cpu, Duration::from_millis),
            memory: self
                .memory_limit
                .map_or(own.memory, |megabytes| megabytes * MB),
            ..own
        }
    }

    /// The flags as they were given, for a command that replays the run.
    pub fn words(&self) -> Vec<OsString> {
        let limits = [
            ("--time-limit", self.time_limit),
            ("--memory-limit", self.memory_limit),
        ];
        let given =
            |(flag, value): (&str, Option<u64>)| Some([flag.into(), value?.to_string().into()]);
        limits.into_iter().filter_map(given).flatten().collect()
    }
}
