//! Finds a statement's sections and samples.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::normalize::{join_rendered, normalize, pattern};

/// A line in the plain notation.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// Whether it was in a quote or a fence, as a picture is.
    pub is_set_off: bool,
    /// How far its bullet was indented.
    pub indent: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Default)]
pub(super) struct Sections {
    pub input: Vec<Line>,
    pub constraints: Vec<Line>,
    pub output: Vec<Line>,
    /// All else, but for what follows a sample.
    pub prose: Vec<Line>,
    /// The part of the prose that follows the constraints, and may well add to them.
    pub after_constraints: Vec<Line>,
    /// What follows a sample.
    pub remarks: Vec<Line>,
    pub samples: Vec<Sample>,
    pub is_interactive: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Input,
    Constraints,
    Output,
    SampleInput,
    SampleOutput,
    Examples,
    Prose,
    /// What explains a sample. It is about that sample only.
    Remarks,
    Interaction,
}

const HEADINGS: [(Section, &str); 8] = [
    (
        Section::Input,
        "input|input format|input specification|입력|입력 형식|入力",
    ),
    (
        Section::Constraints,
        "constraint|constraints|constrains|limits|제한|제한 사항|제한사항|制約",
    ),
    (
        Section::Output,
        "output|output format|output specification|출력|出力",
    ),
    (
        Section::SampleInput,
        "sample input|example input|예제 입력|入力例",
    ),
    (
        Section::SampleOutput,
        "sample output|example output|예제 출력|出力例",
    ),
    (Section::Examples, "example|examples|sample|samples"),
    (
        Section::Prose,
        "problem|problem statement|statement|description|note|notes|hint|문제|힌트|問題文",
    ),
    (
        Section::Interaction,
        "input and output|interaction|sample interaction",
    ),
];

/// The section that a line opens, and the level of its Markdown heading.
fn heading(line: &str) -> Option<(Option<Section>, usize)> {
    static TITLE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[#*\s]*(.*?)[\s#\d]*(?:copy|복사)?[*:\s]*$"));
    let level = line.bytes().take_while(|&byte| byte == b'#').count();
    let level = if line[level..].starts_with(' ') && line.contains(char::is_alphabetic) {
        level
    } else {
        0
    };
    let known = (line.len() < 60)
        .then(|| line.to_lowercase())
        .and_then(|line| {
            let title = TITLE.captures(&line)?;
            HEADINGS
                .iter()
                .find(|(_, names)| names.split('|').any(|name| name == &title[1]))
        });
    let adds_constraints = level > 0 && line.to_lowercase().contains("constraint");
    let known = known
        .map(|(section, _)| *section)
        .or(adds_constraints.then_some(Section::Constraints));
    (known.is_some() || level > 0).then_some((known, level))
}

pub(super) fn split(text: &str) -> Sections {
    let mut splitter = Splitter {
        sections: Sections::default(),
        section: Section::Prose,
        level: 0,
        is_in_fence: false,
        is_in_examples: false,
        follows_constraints: false,
    };
    for (number, line) in join_rendered(text) {
        splitter.take(number, &line);
    }
    let mut sections = splitter.sections;
    for sample in &mut sections.samples {
        sample.answer = sample.answer.take().filter(|answer| !answer.is_empty());
    }
    sections
}

struct Splitter {
    sections: Sections,
    section: Section,
    level: usize,
    is_in_fence: bool,
    /// Under "Examples", "Input" opens a sample.
    is_in_examples: bool,
    follows_constraints: bool,
}

impl Splitter {
    fn take(&mut self, number: usize, line: &str) {
        let is_sample = matches!(self.section, Section::SampleInput | Section::SampleOutput);
        if let Some(label) = line.trim_start().strip_prefix("```") {
            self.is_in_fence = !self.is_in_fence;
            match label.trim_end_matches(|letter: char| !letter.is_alphabetic()) {
                "input"
                    if self.is_in_fence && (label != "input" || self.section != Section::Input) =>
                {
                    self.open(Section::SampleInput)
                }
                "output" if self.is_in_fence => self.open(Section::SampleOutput),
                _ if !self.is_in_fence && is_sample => self.section = Section::Remarks,
                _ => {}
            }
            return;
        }
        match heading(line.trim()).filter(|_| !self.is_in_fence) {
            Some((Some(section), level)) => {
                self.level = level;
                self.open(section);
            }
            // A row of a grid may begin with `#`, and a subheading must not hide constraints.
            Some((None, level)) if level <= self.level || self.section == Section::Remarks => {
                self.open(Section::Prose)
            }
            _ if is_sample => self.add_to_sample(line),
            _ => self.add_line(number, line),
        }
    }

    fn open(&mut self, section: Section) {
        self.follows_constraints =
            self.section == Section::Constraints && section == Section::Prose;
        let has_picture = !self.sections.input.is_empty();
        self.is_in_examples |= section == Section::Examples && has_picture;
        let awaits_answer = self
            .sections
            .samples
            .last()
            .is_some_and(|sample| sample.answer.is_none());
        self.section = match section {
            Section::Input if self.is_in_examples => Section::SampleInput,
            Section::Output if self.is_in_examples && awaits_answer => Section::SampleOutput,
            // A sample has one answer; some converters label what explains it alike.
            Section::SampleOutput if !awaits_answer => Section::Remarks,
            section => section,
        };
        self.sections.is_interactive |= section == Section::Interaction;
        let samples = &mut self.sections.samples;
        if self.section == Section::SampleInput
            && samples.last().is_none_or(|last| *last != Sample::default())
        {
            samples.push(Sample::default());
        }
    }

    fn add_to_sample(&mut self, line: &str) {
        let Some(sample) = self.sections.samples.last_mut() else {
            return;
        };
        let text = match self.section {
            Section::SampleInput => &mut sample.input,
            _ => sample.answer.get_or_insert_default(),
        };
        let line = line.trim_end();
        if !self.is_in_fence && text.is_empty() && ["", "Copy"].contains(&line) {
            return;
        }
        if !self.is_in_fence && line.is_empty() && self.section == Section::SampleOutput {
            self.section = Section::Remarks;
            return;
        }
        *text += &format!("{line}\n");
    }

    fn add_line(&mut self, number: usize, line: &str) {
        static BULLET: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(\s*)((?:(?:[-*+•・]|\d+\.)\s+)*)"));
        let lines = match self.section {
            Section::Input => &mut self.sections.input,
            Section::Constraints => &mut self.sections.constraints,
            Section::Output => &mut self.sections.output,
            Section::Remarks => &mut self.sections.remarks,
            _ => &mut self.sections.prose,
        };
        // Some converters put a list's first inner bullet on the line of the outer one.
        for line in line.replace("-   - ", "\n    - ").lines() {
            let quoted = line
                .trim_start()
                .strip_prefix('>')
                .filter(|rest| !rest.starts_with('='));
            let line = quoted.unwrap_or(line);
            // In a picture, `+ x` is a query.
            let bullet = BULLET
                .captures(line)
                .filter(|_| self.section != Section::Input);
            let (indent, end) = bullet.map_or((0, 0), |bullet| (bullet[1].len(), bullet[0].len()));
            let text = normalize(&line[end..]);
            let is_rule = text.len() > 2 && text.chars().all(|letter| "-=".contains(letter));
            if !text.is_empty() && !is_rule {
                let is_set_off = quoted.is_some() || self.is_in_fence;
                let line = Line {
                    number,
                    text,
                    is_set_off,
                    indent,
                };
                let is_added = self.follows_constraints && self.section == Section::Prose;
                self.sections
                    .after_constraints
                    .extend(is_added.then(|| line.clone()));
                lines.push(line);
            }
        }
    }
}

/// The sentences of a line, each with its full stop.
pub(super) fn sentences(line: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, letter) in line.char_indices() {
        is_quoted ^= letter == '`';
        let is_stop = letter == '.' && !is_quoted && !line[..at].ends_with(['.', ' ']);
        let next = is_stop.then(|| line[at + 1..].strip_prefix(' ')).flatten();
        if next.is_some_and(|next| !next.starts_with('(')) && !line[..at].ends_with("i.e") {
            sentences.push(line[start..=at].trim());
            start = at + 1;
        }
    }
    sentences.push(line[start..].trim());
    sentences
}
