//! Finds a statement's sections and samples.

use std::collections::HashSet;
use std::mem::take;

use super::limits::{LimitReader, StatedLimits};
use super::normalize::{join_rendered, normalize};
use super::scoring::{self, Scoring};
use super::unread::{COMMENT, PROSE_MARK, TODO};
use crate::statement::line::Line;
use crate::text::regex::regex;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Clone, Default)]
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
    /// The lines of the story that only repeat those of the input or the output.
    pub echoes: Vec<Line>,
    /// The lines of a draft that are still marked.
    pub unmended: Vec<Line>,
    /// Whether the input is described in prose, or was before a draft made comments of that.
    pub was_in_prose: bool,
    pub samples: Vec<Sample>,
    pub scoring: Scoring,
    pub is_interactive: bool,
    pub limit_reader: LimitReader,
}

impl Sections {
    pub fn limits(&self) -> StatedLimits {
        self.limit_reader.limits()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    Input,
    Constraints,
    Output,
    SampleInput,
    SampleOutput,
    Examples,
    #[default]
    Prose,
    /// What explains a sample. It is about that sample only.
    Remarks,
    Interaction,
}

/// `title` is in lower case.
fn section_named(title: &str) -> Option<Section> {
    use Section::*;
    Some(match title {
        "input" | "input format" | "input specification" | "입력" | "입력 형식" | "入力" => {
            Input
        }
        "constraint" | "constraints" | "constrains" | "limits" => Constraints,
        "제한" | "제한 조건" | "제한조건" | "제한 사항" | "제한사항" | "制約" => {
            Constraints
        }
        "output" | "output format" | "output specification" | "출력" | "出力" => Output,
        "sample input" | "example input" | "예제 입력" | "入力例" => SampleInput,
        "sample output" | "example output" | "예제 출력" | "出力例" => SampleOutput,
        "example" | "examples" | "sample" | "samples" => Examples,
        "problem" | "problem statement" | "statement" | "description" | "문제" | "問題文" => {
            Prose
        }
        "note" | "notes" | "hint" | "힌트" => Prose,
        "문제 설명" => Prose,
        "입출력 예" | "입출력 예 설명" | "입출력 예제" | "테스트 케이스 구성 안내" => {
            Remarks
        }
        "input and output" | "interaction" | "sample interaction" => Interaction,
        _ => return None,
    })
}

/// The section that a line opens, and the level of its Markdown heading.
fn heading(line: &str) -> Option<(Option<Section>, usize)> {
    let title = regex!(r"^(?:\\section\*?\{)?[#*\s\[]*(.*?)[\s#\d]*(?:copy|복사)?[*:\s\]}]*$");
    let (rest, lower) = (line.trim_start_matches('#'), line.to_lowercase());
    let is_marked = rest.starts_with(' ') && line.contains(char::is_alphabetic);
    let level = if is_marked {
        line.len() - rest.len()
    } else {
        0
    };
    let title = (line.len() < 60).then(|| title.captures(&lower)).flatten();
    let adds_constraints = level > 0 && lower.contains("constraint");
    let known = title.and_then(|title| section_named(&title[1]));
    let known = known.or(adds_constraints.then_some(Section::Constraints));
    (known.is_some() || level > 0).then_some((known, level))
}

pub(super) fn split(text: &str) -> Sections {
    let mut splitter = Splitter::default();
    let mut lines = join_rendered(text);
    splitter.sections.scoring =
        scoring::take_from(&mut lines, |line| heading(line.trim()).is_some());
    for (number, line) in lines {
        splitter.take(number, &line);
    }
    let mut sections = splitter.sections;
    for sample in &mut sections.samples {
        sample.answer = sample.answer.take().filter(|answer| !answer.is_empty());
    }
    let own = HashSet::<_>::from_iter(
        sections
            .input
            .iter()
            .chain(&sections.output)
            .map(|it| it.text.trim_start_matches("- ")),
    );
    let is_echo =
        |line: &mut Line| own.contains(&*line.text) && sections.input.first().is_some_and(is_prose);
    sections.echoes = sections.prose.extract_if(.., is_echo).collect();
    sections
}

#[derive(Default)]
struct Splitter {
    sections: Sections,
    section: Section,
    level: usize,
    is_in_fence: bool,
    /// Under "Examples", "Input" opens a sample.
    is_in_examples: bool,
    follows_constraints: bool,
    /// The sample whose answer is being read.
    answered: usize,
    /// Whether one heading stands for a sample's input and its answer, as in a table.
    is_in_pair: bool,
}

impl Splitter {
    fn take(&mut self, number: usize, line: &str) {
        let is_sample = matches!(self.section, Section::SampleInput | Section::SampleOutput);
        if let Some(label) = line.trim_start().strip_prefix("```") {
            self.is_in_fence = !self.is_in_fence;
            let is_picture = label == "input" && self.section == Section::Input;
            match label.trim_end_matches(|letter: char| !letter.is_alphabetic()) {
                "input" if self.is_in_fence && !is_picture => self.open(Section::SampleInput),
                "output" if self.is_in_fence => {
                    // All inputs may come before the first answer.
                    let number = label[6..]
                        .parse::<usize>()
                        .ok()
                        .filter(|it| (1..=self.sections.samples.len()).contains(it));
                    self.answered = number.map_or(self.answered, |it| it - 1);
                    self.open(Section::SampleOutput);
                }
                _ if !self.is_in_fence && take(&mut self.is_in_pair) => {
                    self.open(Section::SampleOutput)
                }
                _ if !self.is_in_fence && is_sample => self.section = Section::Remarks,
                _ => {}
            }
            return;
        }
        if !is_sample && line.starts_with(COMMENT) {
            self.sections.was_in_prose |= line == PROSE_MARK;
            return;
        }
        if !is_sample && self.sections.limit_reader.take(number, line) {
            return;
        }
        if line.trim_start_matches(['>', ' ']).starts_with(TODO)
            && matches!(self.section, Section::Input | Section::Constraints)
        {
            return self.sections.unmended.push(Line::new(number, line));
        }
        if regex!(r"(?i)^\W*sample input \d*\W+sample output \d*\W*$").is_match(line) {
            self.is_in_pair = true;
            return self.open(Section::SampleInput);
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
        let samples = &mut self.sections.samples;
        let awaits_answer = samples
            .get(self.answered)
            .is_some_and(|it| it.answer.is_none());
        self.section = match section {
            Section::Input if self.is_in_examples => Section::SampleInput,
            Section::Output if self.is_in_examples && awaits_answer => Section::SampleOutput,
            // A sample has one answer; some converters label what explains it alike.
            Section::SampleOutput if !awaits_answer => Section::Remarks,
            section => section,
        };
        self.sections.is_interactive |= section == Section::Interaction;
        if self.section == Section::SampleInput && samples.last() != Some(&Sample::default()) {
            self.answered = samples.len();
            samples.push(Sample::default());
        }
    }

    fn add_to_sample(&mut self, line: &str) {
        let Some(sample) = self.sections.samples.get_mut(self.answered) else {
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
        if !self.is_in_fence && line.is_empty() && take(&mut self.is_in_pair) {
            return self.open(Section::SampleOutput);
        }
        if !self.is_in_fence && line.is_empty() && self.section == Section::SampleOutput {
            self.section = Section::Remarks;
            return;
        }
        *text += &format!("{line}\n");
    }

    fn add_line(&mut self, number: usize, line: &str) {
        let bullet = regex!(r"^(\s*)((?:(?:[-*+•・]|\d+\.)\s+)*)");
        let lines = match self.section {
            Section::Input => &mut self.sections.input,
            Section::Constraints => &mut self.sections.constraints,
            Section::Output => &mut self.sections.output,
            Section::Remarks => &mut self.sections.remarks,
            _ => &mut self.sections.prose,
        };
        // Some converters put a list's first inner bullet on the line of the outer one.
        for line in line.replace("-   - ", "\n    - ").lines() {
            let quoted = line.trim_start().strip_prefix('>');
            let quoted = quoted.filter(|rest| !rest.starts_with('='));
            let line = quoted.unwrap_or(line);
            let (indent, end) = match bullet.captures(line) {
                // In a picture, `+ x` is a query.
                Some(it) if self.section != Section::Input => (it[1].len(), it[0].len()),
                _ => (0, 0),
            };
            let text = normalize(&line[end..]);
            let is_rule = text.len() > 2 && text.chars().all(|letter| "-=".contains(letter));
            if !text.is_empty() && !is_rule {
                let mut line = Line::new(number, text);
                (line.is_set_off, line.indent) = (quoted.is_some() || self.is_in_fence, indent);
                if self.follows_constraints && self.section == Section::Prose {
                    self.sections.after_constraints.push(line.clone());
                }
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

pub(super) fn is_prose(line: &Line) -> bool {
    const WORDS: &str = "the is are of in each here where follows following format given input line first next then and";
    let text = &line.text;
    let words: Vec<_> = text.split([' ', ',', ':']).collect();
    let is_english = |word: &&str| WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let is_sentence = text.len() > 3 && text.ends_with([':', '.']) && !text.ends_with("..");
    let is_foreign = text.contains(|letter: char| !letter.is_ascii() && letter.is_alphabetic());
    !line.is_set_off
        && (is_sentence || is_foreign || words.len() > 1 && words.iter().any(is_english))
}
