//! What a hunt, and `verify`, have to say.

use std::fmt::{self, Display, Formatter};

use super::defects::its_error_output;
use super::names::megabytes;
use super::undecided::uncertain;
use crate::engine::{Defect, Verdict};
use crate::jobs::note::{
    Cause, Cost, Ending, Excuse, Gap, GrowthTable, Habit, Note, Sizes, Verified,
};
use crate::runner::{End, Limits, MB};
use crate::text::words::{counted, grouped, seconds};

impl Display for Note {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::Task(note) => note.to_string(),
            Self::NotBuilt(why) => why.to_string(),
            Self::Misfit(advice, error_output) => format!("{advice}\n{error_output}"),
            Self::Error(error) => error.to_string(),
            Self::Uncertain(verdict, why) => uncertain(*verdict, why),
            Self::Missing(what) => what.to_string(),
            Self::Habit(habit) => habit.to_string(),
            Self::LeftOut(gap) => gap.to_string(),
            Self::CloseToLimit { time, limit } => format!(
                "it is close to the time limit: one case took {} of {}. The judge's machine differs, \
                 so it may fail there",
                seconds(*time),
                seconds(*limit)
            ),
            Self::GaveUpWarmRuns => "it once behaved differently in a warm runner than in a fresh \
                 process, so every case was judged in a fresh one"
                .to_owned(),
            Self::LargeNotRepeated(Some(verdict)) => {
                format!("a large case gave {verdict} once, and not when it ran again by itself")
            }
            Self::LargeNotRepeated(None) => "a large case failed once and passed when it ran again, so it may \
                 fail by chance: hunt again, or with a longer --time".to_owned(),
            Self::CallNotRepeated(call, verdict) => {
                format!("call {call} in one process gave {verdict} once, and not again, so it may fail by chance: hunt again, or with a longer --time")
            }
            Self::SlowestLarge { cases, cost, allowed, outline } => {
                let (cases, [time, memory]) = (counted(*cases, "large case"), against(cost, allowed));
                format!(
                    "the slowest of {cases} took {time}, and none more than {memory}. It has \
                     {outline}. The judge's machine differs"
                )
            }
            Self::SlowestTried(cost, allowed) => {
                let [time, memory] = against(cost, allowed);
                format!(
                    "the slowest case took {time} and {memory}. Only a statement gives shapes to \
                     search among, so a slower one may exist. The judge's machine differs"
                )
            }
            Self::SlowestSaved(path) => format!("the slowest input is in {path}"),
            Self::Cause(cause) => cause.to_string(),
            Self::Verified(note) => note.to_string(),
            Self::Package(note) => note.to_string(),
            Self::Class(note) => note.to_string(),
        })
    }
}

/// The time and the memory, each beside its limit.
fn against(cost: &Cost, allowed: &Limits) -> [String; 2] {
    // Such a limit is on the heap alone.
    let runtime = match cost.memory > allowed.memory {
        true => ", with its runtime's own,",
        false => "",
    };
    [
        format!("{} of {}", seconds(cost.time), seconds(allowed.cpu)),
        format!(
            "{}{runtime} of {}",
            megabytes(cost.memory),
            megabytes(allowed.memory)
        ),
    ]
}

impl Display for Habit {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Runner(note) => return note.fmt(out),
            Self::PrintsBeforeAnswer => {
                "it prints other lines before the answer; only the last one counted here, but a judge would object"
            }
            Self::PrintsAfterAnswer => {
                "it prints another line after what looks like its answer, and the last line is the one that counts"
            }
            Self::FunctionPrints => "it prints as it runs; only what it returns counted",
        })
    }
}

impl Display for Gap {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let large = |count: &u64| counted(*count, "large case");
        out.write_str(&match self {
            Self::FixedCases { ran, all } => format!(
                "only {ran} of the {all} fixed cases ran: give --cases {all} or more, or leave that flag out"
            ),
            Self::CheckedBuild => "on some cases the checked build broke a limit or crashed without a \
                 report, so those were not checked for undefined behaviour"
                .to_owned(),
            Self::Calls { judge, end, answered, all } => format!(
                "{judge} makes all its calls in one process, and there it {end} after {answered} of \
                 {all} calls, so the rest were not tried for state that outlives a call: a higher \
                 limit tries them"
            ),
            Self::CallsNotMade(count) => format!(
                "left out: {} in one process, which would have looked for state that outlives a call",
                counted(*count, "call")
            ),
            Self::LargeCases(excuse) => {
                let why = match excuse {
                    Excuse::NotWanted => "",
                    Excuse::ResultHasNoLength => ", as its function does not give its result's length: let it \
                        set `returnSize`, or give --no-large",
                };
                format!("the largest inputs were not tried{why}")
            }
            Self::NoLargeCaseJudged => "no large case could be made and judged, so its speed is unknown: \
                 give one with --input FILE, and --no-large".to_owned(),
            Self::LargeReduced(count) => format!(
                "{count} of those are smaller than the constraints allow, as a larger one was too much \
                 to make or to check"
            ),
            Self::LargeRefused(count) => format!(
                "left out: {} that the validator refused",
                large(count)
            ),
            Self::LargeUnchecked(count) => format!(
                "the checked build was too slow for {}, so undefined behaviour was not looked for there",
                large(count)
            ),
            Self::LargeAnswers(defect) => format!("large answers went unjudged, because {}", without_input(defect)),
            Self::LargeOutput(limit) => format!(
                "on a large case it printed more than {} MB, which may be right, and was stopped: \
                 --output-limit MB allows more",
                limit / MB
            ),
            Self::LargeCase(defect, verdict) => format!(
                "a large case gave {verdict} and was left unjudged, because {}. A reference that is \
                 sound at that size would settle it",
                without_input(defect)
            ),
        })
    }
}

fn without_input(defect: &Defect) -> String {
    let text = defect.to_string();
    let first = text.lines().next().unwrap_or_default();
    first.trim_end_matches(" on this input:").to_owned()
}

impl Display for Cause {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::KnownFault { name, about } => write!(out, "it behaves like the known fault {name}: {about}"),
            Self::RightByLuck => out.write_str(
                "built as a judge builds it, without checks, it answers this input rightly, so a judge \
                 may accept it; another compiler or another day may not (--no-checks looks past this)",
            ),
            Self::HashOrder { verdict, failing_seed, passing_seed } => write!(
                out,
                "this input gives {verdict} with PYTHONHASHSEED={failing_seed} and the right answer with \
                 PYTHONHASHSEED={passing_seed}: the order of a set of strings differs from run to run on a judge"
            ),
            Self::NeedsCrLf => out.write_str(
                "it answers this input rightly only with CRLF line ends, as on Windows; a judge's \
                 lines end in LF alone",
            ),
            Self::NeedsNoLastLineEnd => out.write_str(
                "it answers this input rightly only without the last line end, which a judge's input has",
            ),
            Self::EarlierCalls { calls, judge } => write!(
                out,
                "each of these {calls} calls is right alone, but {judge} makes all its calls in one \
                 process, and there the last one fails: reset what is kept in a global, a static, a \
                 class attribute or a default argument"
            ),
            Self::Size { name, fails, passes } => {
                let between = match fails - passes {
                    1 => "",
                    _ => "; there was no time for the sizes between",
                };
                let [passes, fails] = [*passes, *fails].map(|size| u64::try_from(size).map_or(size.to_string(), grouped));
                write!(out, "on inputs of this shape it fails so at {name} = {fails}, and not at {passes}{between}")
            }
            Self::ReferenceMayOverflow => out.write_str(
                "a reference that was written for small inputs may overflow on this one, so see that it does not",
            ),
            Self::Growth(table) => table.fmt(out),
            Self::MachinesDiffer => out.write_str(
                "times are this machine's, and the judge's differs. If the problem has another limit, \
                 give --time-limit MS",
            ),
        }
    }
}

impl Display for GrowthTable {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        const MOST_ROWS: usize = 4;
        /// No loops nest deeper, so a higher exponent means that the size is itself in one.
        const HIGHEST_EXPONENT: f64 = 5.0;
        let (name, _) = &self.full[0];
        match self.exponent {
            Some(exponent) if exponent > HIGHEST_EXPONENT => {
                write!(out, "its time grows faster than any small power of {name}:")
            }
            Some(exponent) if exponent > 0.3 => {
                write!(out, "its time grows about as {name}^{exponent:.1}:")
            }
            _ => out.write_str("on smaller inputs of this shape it takes:"),
        }?;
        let row = |sizes: &Sizes, costs: [String; 2]| {
            Vec::from_iter(sizes.iter().map(|(_, value)| value.clone()).chain(costs))
        };
        let names = self.full.iter().map(|(name, _)| name.clone());
        let mut table = vec![Vec::from_iter(
            names.chain(["Time", "Memory"].map(String::from)),
        )];
        for run in &self.rows[self.rows.len().saturating_sub(MOST_ROWS)..] {
            let over = if run.was_stopped { "over " } else { "" };
            let time = format!("{over}{}", seconds(run.cost.time));
            table.push(row(&run.sizes, [time, megabytes(run.cost.memory)]));
        }
        let broken = match self.verdict {
            Verdict::TimeLimit => [format!("over {}", seconds(self.allowed.cpu)), String::new()],
            _ => [
                String::new(),
                format!("over {}", megabytes(self.allowed.memory)),
            ],
        };
        table.push(row(&self.full, broken));
        let width = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0);
        table.iter().try_for_each(|row| {
            let cells = (0..)
                .zip(row)
                .map(|(column, cell)| format!("{cell:>0$}", width(column)));
            write!(out, "\n{}", Vec::from_iter(cells).join("  ").trim_end())
        })
    }
}

impl Display for Ending {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoReturn => out.write_str("[it exited instead of returning]"),
            Self::Crash(end, None) => write!(out, "[it {end}]"),
            Self::Crash(end, Some(refusal)) => write!(out, "[it {end}]\n[{refusal}]"),
            Self::WentOnAfter(refusal) => write!(out, "[{refusal}]"),
            Self::Limit {
                end,
                language,
                allowed,
                source,
            } => {
                let amount = match end {
                    End::MemoryLimit => format!("{} MB", allowed.memory / MB),
                    End::OutputLimit => format!("{} MB", allowed.output / MB),
                    _ => format!("{:?}", allowed.cpu),
                };
                write!(
                    out,
                    "[it {end}: the limit for {language} is {amount}{source}]"
                )
            }
        }
    }
}

impl Display for Verified {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::Agrees(solution, reference) => format!("{solution} agrees with {reference}"),
            Self::Disagrees(solution, reference) => {
                format!("{solution} gave the actual answer, and {reference} the expected one")
            }
            Self::Undecided(solution) => format!("the solution in question is {solution}"),
            Self::OnlyReference(reference) => format!(
                "{reference} is the only reference, so nothing checked its answers to generated cases"
            ),
            Self::OnLarge(reference, notes) => {
                format!("for {reference}, {}", Vec::from_iter(notes.iter().map(Note::to_string)).join("\n"))
            }
            Self::OnlySmall(reference, verdict) => {
                format!("{reference} gets {verdict} as the inputs grow, so it is checked on small ones only")
            }
            Self::Fails { solution, verdict, occasion, error_output } => {
                format!("{solution} gives {verdict} {occasion}{}", its_error_output(error_output))
            }
            Self::Validity { has_validator: true } => "the validator accepts every case".to_owned(),
            Self::Validity { .. } => "there is no validator, so no case was checked against the constraints".to_owned(),
            Self::Caught(solution, verdict, Some(case)) => format!("{solution} is caught: {verdict} on case {case}"),
            Self::Caught(solution, verdict, None) => format!("{solution} is caught: {verdict} on a large case"),
            Self::NotCaught(solution, cases) => format!(
                "{solution} was not caught in {}: add a case or a generator that it fails on, or \
                 search for longer with --time",
                counted(*cases, "case")
            ),
            Self::NotJudged(solution, notes) => format!(
                "{solution} could not be judged, so no case has caught it: {}",
                Vec::from_iter(notes.iter().map(Note::to_string)).join("\n")
            ),
        })
    }
}
