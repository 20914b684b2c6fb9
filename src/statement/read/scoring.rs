//! Takes the list or the table of subtasks out of a statement, as their constraints hold of some tests only.

use std::mem::take;

use super::normalize::normalize;
use crate::statement::line::Line;
use crate::text::regex::regex;

/// A subtask as it is written.
#[derive(Clone, Default)]
pub(super) struct Listed {
    pub label: Option<u32>,
    pub points: Option<u32>,
    /// The line that opens it.
    pub head: Line,
    pub constraints: Vec<Line>,
    /// Whether its constraints stand below its head.
    is_open: bool,
    /// That of its bullet, if it has one.
    indent: Option<usize>,
    last_line: usize,
}

#[derive(Clone, Default)]
pub(super) struct Scoring {
    pub listed: Vec<Listed>,
    /// Lines that seem to tell of subtasks, and belong to none.
    pub strays: Vec<Line>,
}

#[derive(PartialEq)]
enum Column {
    Label,
    Points,
    Constraints,
    /// Which other subtasks it needs.
    Needs,
    /// With its title, such as `N <=`.
    Bound(String),
}

/// What opens a section of prose.
const PROSE_HEADING: &str = "Notes";

/// Empties the `lines` that it takes.
pub(super) fn take_from(lines: &mut [(usize, String)], is_heading: fn(&str) -> bool) -> Scoring {
    let title = regex!(
        r"(?i)^[#*\s]*(?:(sub-?tasks?|partial (?:scores?|points)|서브태스크|부분 ?(?:문제|점수)|小課題|部分点)",
        r"|scoring|grading|test groups|채점 ?(?:기준|방식)?)[*:\s]*$"
    );
    let (mut scoring, mut at, mut is_in_fence) = (Scoring::default(), 0, false);
    while let Some((number, line)) = lines.get(at) {
        is_in_fence ^= line.trim_start().starts_with("```");
        let titled = title.captures(line).map(|it| it.get(1).is_some());
        let alone = item_of(*number, line).filter(|it| is_labelled(line) && it.points.is_some());
        let heading = Line::new(*number, normalize(line));
        match alone {
            _ if is_in_fence => {}
            Some(item) if !item.is_open => {
                scoring.listed.push(item);
                lines[at].1.clear();
            }
            None if titled.is_none() => {}
            _ => {
                let marks = line.len() - line.trim_start_matches('#').len();
                let ends = |(_, line): &(usize, String)| {
                    !is_labelled(line) && (is_heading(line) || title.is_match(line))
                        || line.trim_start().starts_with("```input")
                };
                let length = lines[at + 1..].iter().take_while(|it| !ends(it)).count();
                let (first, end) = (at + usize::from(titled.is_some()), at + 1 + length);
                let before = scoring.listed.len();
                scoring.read_section(&mut lines[first..end], titled != Some(false));
                if scoring.listed.len() > before {
                    lines[at].1 = format!("{} {PROSE_HEADING}", "#".repeat(marks));
                } else if titled == Some(true) && length > 0 {
                    scoring.strays.push(heading);
                }
                at = end - 1;
            }
        }
        at += 1;
    }
    scoring
}

impl Scoring {
    /// Under "Scoring" there may be no subtasks at all, so only if it `is_sure` is a bare bullet one.
    fn read_section(&mut self, lines: &mut [(usize, String)], is_sure: bool) {
        let limit = regex!(r"(?i)^\W*(?:(?:time|memory) limit|(?:시간|메모리) 제한)");
        let (first, mut columns, mut strays) = (self.listed.len(), None, Vec::new());
        for (number, raw) in lines {
            let (number, (indent, text)) = (*number, without_bullet(raw));
            if text.is_empty() || limit.is_match(&text) || raw.trim_start().starts_with("```") {
                continue;
            }
            if let Some(header) = columns_of(raw) {
                columns = Some(header);
            } else if regex!(r"^[-=:|+\s]{3,}$").is_match(raw) {
                // The rule under a table's header.
            } else if let Some(row) = columns.as_deref().and_then(|it| row_of(number, raw, it)) {
                self.listed.push(row);
            } else {
                let item = item_of(number, raw);
                let is_head =
                    is_labelled(raw) || item.as_ref().is_some_and(|it| it.points.is_some());
                let is_sure = is_sure || first < self.listed.len();
                let last = self.listed[first..].last_mut();
                match (
                    last.filter(|it| !is_head && it.takes(number, indent, raw)),
                    item,
                ) {
                    (Some(last), _) => last.add(number, &text),
                    (None, Some(item)) if is_head || is_sure => self.listed.push(item),
                    (None, _) => {
                        let is_bound = text.contains(['<', '>', '=']);
                        strays.extend(is_bound.then(|| Line::new(number, text)));
                        continue;
                    }
                }
            }
            raw.clear();
        }
        if self.listed.len() > first {
            self.strays.extend(strays);
        }
    }
}

impl Listed {
    fn new(number: usize, raw: &str) -> Self {
        Self {
            head: Line::new(number, normalize(raw)),
            last_line: number,
            ..Self::default()
        }
    }

    /// Whether a line, with its bullet's indent, goes on with it.
    fn takes(&self, number: usize, indent: Option<usize>, raw: &str) -> bool {
        let is_of_all = regex!(
            r"(?i)\b(?:all|each|every) (?:the )?(?:sub-?task|test)|\bscore|모든 (?:서브|부분)"
        );
        match indent {
            Some(_) => indent > self.indent,
            None if is_of_all.is_match(raw) && !raw.contains(['<', '≤', '\\']) => false,
            None => self.is_open || number == self.last_line + 1,
        }
    }

    fn add(&mut self, number: usize, text: &str) {
        let parts = text.split("; ").map(str::trim).filter(|it| !it.is_empty());
        self.constraints
            .extend(parts.map(|it| Line::new(number, it)));
        self.last_line = number;
    }
}

/// The indent of its bullet, and the rest in the plain notation.
fn without_bullet(raw: &str) -> (Option<usize>, String) {
    let bullet = regex!(r"^(\s*)(?:[-*+•・]|\d+[.)])\s+").captures(raw);
    let rest = bullet
        .as_ref()
        .map_or(raw.trim_start_matches('#'), |it| &raw[it[0].len()..]);
    // In `**Subtask 1** (30 points)` they are no power.
    let stars = if rest.trim_start().starts_with("**") {
        2
    } else {
        0
    };
    (
        bullet.map(|it| it[1].len()),
        normalize(&rest.replacen("**", "", stars)),
    )
}

fn label() -> &'static regex_lite::Regex {
    regex!(
        r"(?i)^(?:sub-?task|(?:test )?group|서브태스크|부분 ?문제|小課題) ?#?(\d+) ?(?:$|[-:.,(\[])"
    )
}

fn is_labelled(raw: &str) -> bool {
    label().is_match(&without_bullet(raw).1)
}

/// An item of a list: a line with a label, points or a bullet.
fn item_of(number: usize, raw: &str) -> Option<Listed> {
    let (indent, text) = without_bullet(raw);
    let mut item = Listed {
        indent,
        ..Listed::new(number, raw)
    };
    let label = label().captures(&text).and_then(|it| it.get(1));
    let numbered = regex!(r"^\s*(\d+)[.)]\s")
        .captures(raw)
        .and_then(|it| it.get(1));
    item.label = label.or(numbered).and_then(|it| it.as_str().parse().ok());
    let rest = &text[label.map_or(0, |it| it.end())..];
    let wordings = [
        regex!(r"(?i)[(\[] ?(\d+) ?(?:points?|pts?\.?|marks?|%|점|点) ?[)\]]"),
        regex!(
            r"(?i)^(?:in|for) (?:the )?(?:test ?(?:cases|sets?|s)|data ?sets?) worth (?:another |an additional )?(\d+) points"
        ),
        regex!(
            r"(?i)^(?:another |(?:an )?additional )?(\d+) points will be awarded for passing the (?:(?:test|data) ?set|input|tests) (?:satisfying|where)"
        ),
        regex!(r"(?i)^[-:., ]*(?:for )?(\d+) ?(?:points?|pts?|marks?|점|点) ?(?:$|[-:.,])"),
        regex!(r"(?i)(?:[,;:]| -) (\d+) ?(?:points?|pts?|marks?|점|点)\.?$"),
    ];
    let points = wordings.iter().find_map(|it| it.captures(rest));
    item.points = points.as_ref().and_then(|it| it[1].parse().ok());
    let rest = points.map_or(rest.to_owned(), |it| rest.replacen(&it[0], " ", 1));
    // A dash that touches what follows is a minus.
    item.add(number, &regex!(r"^(?:[:., ]|-(?: |$))+").replace(&rest, ""));
    item.is_open = item.constraints.is_empty();
    (label.is_some() || item.points.is_some() || indent.is_some()).then_some(item)
}

fn cells_of(raw: &str) -> Vec<&str> {
    let row = raw.trim_matches([' ', '\r']);
    match row.strip_prefix('|') {
        Some(row) => row.strip_suffix('|').unwrap_or(row).split('|').collect(),
        None if row.contains('\t') => row.split('\t').collect(),
        None => regex!(r" +\| +| {2,}").split(row).collect(),
    }
}

fn columns_of(raw: &str) -> Option<Vec<Column>> {
    let column = |cell: &str| {
        let title = normalize(cell);
        let is = |pattern: &regex_lite::Regex| pattern.is_match(&title.to_lowercase());
        match () {
            () if is(regex!(
                r"^(?:sub-?task|(?:test )?group|no\.?|#|번호|서브태스크)(?: #)?$"
            )) =>
            {
                Column::Label
            }
            () if is(regex!(r"^(?:points?|score|marks|배점|점수)$")) => Column::Points,
            () if is(regex!(r"^(?:required|necessary|depend)")) => Column::Needs,
            () if is(regex!(
                r"constraint|limits|restriction|condition|제한|제약|조건"
            )) =>
            {
                Column::Constraints
            }
            () => Column::Bound(title),
        }
    };
    let mut cells = cells_of(raw);
    if cells.len() == 1 {
        cells = raw.trim().splitn(3, ' ').collect();
        // Else "No additional constraints" would be a header.
        cells.iter().find(|it| column(it) == Column::Points)?;
    }
    let columns = Vec::from_iter(cells.into_iter().map(column));
    let known = columns.iter().filter(|it| !matches!(it, Column::Bound(_)));
    (known.count() > 1 && !regex!(r"\b\d+\b").is_match(raw)).then_some(columns)
}

fn row_of(number: usize, raw: &str, columns: &[Column]) -> Option<Listed> {
    let mut cells = Vec::from_iter(cells_of(raw).into_iter().map(str::to_owned));
    if cells.len() == 1 && regex!(r"^\s*\d+ \d+(?: |$)").is_match(raw) {
        cells = Vec::from_iter(raw.trim().splitn(columns.len(), ' ').map(str::to_owned));
    }
    if cells.len() == 1 {
        return None;
    }
    // The bars of `|S|` have cut its cell apart.
    let wide = columns.iter().position(|it| *it == Column::Constraints);
    let (wide, extra) = (
        wide.unwrap_or(columns.len() - 1),
        cells.len().saturating_sub(columns.len()),
    );
    if extra > 0 {
        let bar = if raw.trim_start().starts_with('|') {
            "|"
        } else {
            " "
        };
        let rest = Vec::from_iter(cells.drain(wide + 1..=wide + extra));
        cells[wide] = format!("{}{bar}{}", take(&mut cells[wide]), rest.join(bar));
    }
    let mut row = Listed::new(number, raw);
    for (column, cell) in columns.iter().zip(&cells) {
        let text = normalize(&regex!(r"<br ?/?>").replace_all(cell, "; "));
        let whole =
            regex!(r"(?i)^(?:subtask |#)?(\d+) ?(?:points?|pts|marks?|%|점)?$").captures(&text);
        match (column, whole) {
            (Column::Label, Some(whole)) => row.label = whole[1].parse().ok(),
            (Column::Points, Some(whole)) => row.points = whole[1].parse().ok(),
            (Column::Needs, _) => {}
            (Column::Bound(title), _) if !text.is_empty() && text != "-" => {
                let is_whole = text.contains(['<', '>', '=']) && !text.starts_with(['<', '>', '=']);
                row.add(
                    number,
                    &if is_whole {
                        text.clone()
                    } else {
                        format!("{title} {text}")
                    },
                );
            }
            // A label or points that are no number then make it unreadable.
            _ => row.add(number, &text),
        }
    }
    row.is_open = row.constraints.is_empty() && !raw.trim_start().starts_with('|');
    if row.constraints.is_empty() && !row.is_open {
        row.add(number, "-");
    }
    Some(row)
}
