//! The statement in LaTeX, which the format demands. Its text stays text, whatever signs it has.

use itertools::Itertools;

use crate::text::one_line;
use crate::text::regex::regex;

/// The first line, if that reads like a title.
pub(super) fn title_in(text: &str) -> Option<&str> {
    let first = text.lines().find(|line| !line.trim().is_empty())?;
    let title = first.trim_matches(['#', '*', ' ', '\t', '\r']);
    let is_other = regex!(
        r"(?i)^(?:problem(?: statement)?|statement|description|input|constraints|문제|입력)$|limit|제한|[.:]$|^score\b"
    );
    let is_short = (1..=60).contains(&title.chars().count());
    (is_short && !is_other.is_match(title)).then_some(title)
}

pub(super) fn latex(title: &str, text: &str) -> String {
    let mut lines = text
        .lines()
        .map(str::trim_end)
        .skip_while(|it| it.is_empty())
        .peekable();
    lines.next_if(|_| title_in(text) == Some(title));
    let lines = lines.map(escaped).collect_vec();
    let paragraphs = lines.split(String::is_empty).filter(|it| !it.is_empty());
    let mut paragraphs = paragraphs.map(|it| format!("\\noindent {}\n", it.join("\\newline\n")));
    format!(
        "\\problemname{{{}}}\n%% plainproblemname: {}\n\n{}",
        escaped(title),
        one_line(title),
        paragraphs.join("\\medskip\n\n")
    )
}

fn escaped(line: &str) -> String {
    let (mut text, mut last) = (String::new(), ' ');
    for letter in line
        .replace('\t', "    ")
        .chars()
        .filter(|it| !it.is_control())
    {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => text.extend(['\\', letter]),
            '\\' => text += r"\textbackslash{}",
            '^' => text += r"\textasciicircum{}",
            '~' => text += r"\textasciitilde{}",
            '<' => text += r"\textless{}",
            '>' => text += r"\textgreater{}",
            '|' => text += r"\textbar{}",
            '`' => text += r"\textasciigrave{}",
            '\'' => text += r"\textquotesingle{}",
            '"' => text += r"\textquotedbl{}",
            ' ' if last == ' ' => text += r"\mbox{}~",
            // Two would become one sign.
            '-' | ',' if last == letter => text.extend(['\\', '/', letter]),
            _ => text.push(letter),
        }
        last = letter;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sign_of_the_text_is_a_command() {
        let tex = latex("A & B", "# A & B\n\n\\input{x} 5% $_\nnext\n\n\nlast");
        let wanted = "\\problemname{A \\& B}\n%% plainproblemname: A & B\n\n\\noindent \\textbackslash{}input\\{x\\} 5\\% \\$\\_\\newline\n\
                      next\n\\medskip\n\n\\noindent last\n";
        assert_eq!(tex, wanted);
    }

    #[test]
    fn a_heading_or_a_sentence_is_no_title() {
        assert_eq!(title_in("\n## Two Coins\nText"), Some("Two Coins"));
        for text in ["Input\nN", "You have N coins.", "Time limit: 2 s", ""] {
            assert_eq!(title_in(text), None);
        }
    }
}
