//! Turns a line of Markdown, LaTeX, HTML or Unicode into the plain notation.

use itertools::Itertools;
use regex_lite::Captures;
use unicode_normalization::UnicodeNormalization;

use crate::text::regex::regex;

/// What a LaTeX command, or a Unicode sign, is in plain text.
const SIGNS: &[(&str, &str)] = &[
    (" <= ", r"\le \leq \leqq \leqslant ≤ ≦ ⩽"),
    (" >= ", r"\ge \geq \geqq \geqslant ≥ ≧ ⩾"),
    (" < ", r"\lt"),
    (" > ", r"\gt"),
    (" != ", r"\ne \neq ≠"),
    (" === ", r"\equiv ≡"),
    (
        " => ",
        r"\Rightarrow \implies \Longrightarrow \rightarrow ⇒ ⟹ →",
    ),
    (" * ", r"\times \cdot \ast × ⋅ · ∗"),
    (" / ", r"\div ÷"),
    ("-", "− – — ‐"),
    (
        "... ",
        r"\dots \ldots \cdots \vdots \ddots \dotsc \dotsb ⋯ ⋮ ⋱",
    ),
    (" in ", r"\in ∈"),
    (" not in ", r"\notin ∉"),
    (" not ", r"\not \lnot \neg"),
    (" and ", r"\land \wedge ∧"),
    (" or ", r"\lor \vee ∨"),
    (" mod ", r"\mod \bmod \pmod"),
    (" sum", r"\sum ∑ Σ"),
    (" product", r"\prod ∏"),
    (" min", r"\min"),
    (" max", r"\max"),
    (" gcd", r"\gcd"),
    (" floor(", r"\lfloor ⌊"),
    (" ceil(", r"\lceil ⌈"),
    (")", r"\rfloor \rceil ⌋ ⌉"),
    ("{", r"\lbrace \{"),
    ("}", r"\rbrace \}"),
    ("|", r"\lvert \rvert \vert \| ∣"),
    ("'", r"\prime ’ ‘ ′"),
    ("\"", "“ ”"),
    (" ", r"\, \; \: \quad \qquad \\ \space"),
    (
        "",
        r"\! \( \) \[ \] \left \right \big \Big \bigl \bigr \displaystyle \limits \rm \bf \it \tt",
    ),
    ("_", r"\_"),
    ("#", r"\#"),
    ("%", r"\%"),
    ("*", r"\*"),
];
/// Commands that only choose a font for their argument.
const FONTS: &str =
    r"\text \mathrm \operatorname \textrm \textbf \textit \mathit \mathbf \mathsf \rm \bf";
const TYPEWRITER: &str = r"\texttt \mathtt";
const SPACES: &str = r"\hspace \vspace \phantom";
const FRACTIONS: &str = r"\frac \dfrac \tfrac";
const RAISED: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᴺᴹᴷᵏᵐ", "0123456789+-niNMKkm");
const LOWERED: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₘ", "0123456789+-ijknm");

fn has(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

fn sign(name: &str) -> Option<&'static str> {
    let found = SIGNS.iter().find(|(_, names)| has(names, name));
    found.map(|(plain, _)| *plain)
}

/// A browser copies rendered mathematics with each raised or lowered part on a line of its own.
/// This joins them, and moves the line ends that it took to the line's end, so that numbers stay.
pub(super) fn join_rendered(text: &str) -> Vec<(usize, String)> {
    const SUBSCRIPT_END: &str = "\u{200b}";
    let lines: Vec<&str> = text.lines().collect();
    let (mut joined, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let (number, mut line) = (at + 1, lines[at].to_owned());
        at += 1;
        while line.ends_with(' ') && !line.trim().is_empty() {
            let (mark, script, rest, taken) = match lines[at..] {
                [script, SUBSCRIPT_END, rest, ..] => ('_', script, rest, 3),
                [script, rest, ..] if is_exponent(&line, script) && rest.starts_with(' ') => {
                    ('^', script, rest, 2)
                }
                _ => break,
            };
            let rest = rest.strip_prefix(' ').unwrap_or(rest);
            line = format!("{}{mark}{{{}}}{rest}", line.trim_end(), script.trim());
            at += taken;
        }
        joined.push((number, line));
    }
    joined
}

fn is_exponent(before: &str, script: &str) -> bool {
    let power = regex!(r"(?:^|[^\d ])(?:10|2|3) $");
    let is_short = (1..=6).contains(&script.len()) && !script.contains(' ');
    is_short && before.len() > 3 && power.is_match(before)
}

/// What stands between backticks is a literal, and is left as it is.
pub(super) fn normalize(line: &str) -> String {
    let tag_pattern = regex!(
        r#"</?(span|br|p|b|i|u|var|code|tt|sub|sup|li|ul|strong|em|div|font)(?: [a-z]+="[^"]*")* ?/?>"#
    );
    let spaced_digits = regex!(r"(\d)(?:\\,|\{,\})(\d{3})");
    let stars_pattern = regex!(r"([\d)] ?)?\*\*( ?[\d(])?");
    let line = tag_pattern.replace_all(line, |tag: &Captures<'_>| {
        match (&tag[1], tag[0].starts_with("</")) {
            ("code" | "tt", _) => "`",
            ("sub", false) => "_{",
            ("sup", false) => "^{",
            ("sub" | "sup", true) => "}",
            _ => "",
        }
    });
    // TeX has quotation marks of its own.
    let line = regex!(r"``?([^`' ]{1,12})''?([^`']|$)")
        .replace_all(&line, "`$1`$2")
        .replace(r"\not=", r"\neq ");
    // Converters often escape twice.
    let line = html_escape::decode_html_entities(&line);
    let line = html_escape::decode_html_entities(&line);
    let mut parts = line.split('`').enumerate().map(|(at, part)| {
        if at % 2 == 1 {
            return part.to_owned();
        }
        let part = spaced_digits.replace_all(part, "$1$2");
        let part = spaced_digits.replace_all(&part, "$1$2");
        let part = stars_pattern.replace_all(&part, |stars: &Captures<'_>| {
            let side = |at| stars.get(at).map_or("", |side| side.as_str());
            let is_power = !side(1).is_empty() && !side(2).is_empty();
            format!("{}{}{}", side(1), if is_power { "^" } else { "" }, side(2))
        });
        without_latex(&without_unicode(&part), 0)
    });
    parts.join("`").split_whitespace().join(" ")
}

fn without_unicode(text: &str) -> String {
    let (mut plain, mut open) = (String::new(), None);
    for letter in text.chars().chain([' ']) {
        let in_script = |mark, (from, to): (&str, &str)| {
            Some((
                mark,
                from.chars().zip(to.chars()).find(|it| it.0 == letter)?.1,
            ))
        };
        let script = in_script('^', RAISED).or(in_script('_', LOWERED));
        let mark = script.map(|(mark, _)| mark);
        if mark != open {
            plain.extend(open.map(|_| '}'));
            plain.extend(mark.into_iter().flat_map(|mark| [mark, '{']));
            open = mark;
        }
        match script {
            Some((_, letter)) => plain.push(letter),
            None if letter.is_ascii() => plain.push(letter),
            None if matches!(letter, '\u{200b}'..='\u{200d}' | '\u{2061}' | '\u{feff}') => {}
            None => match sign(letter.encode_utf8(&mut [0; 4])) {
                Some(sign) => plain += sign,
                None => plain.extend([letter].into_iter().nfkc()),
            },
        }
    }
    plain.pop();
    plain
}

fn without_latex(mut text: &str, depth: usize) -> String {
    let font_group = regex!(r"^\{\s*\\(?:rm|bf|it)\b");
    const MOST_DEPTH: usize = 16;
    let mut plain = String::new();
    let argument = |text: &mut &str| without_latex(take_argument(text), depth + 1);
    while let Some(first) = text.chars().next().filter(|_| depth < MOST_DEPTH) {
        if first == '{' && font_group.is_match(text) {
            plain += argument(&mut text).trim();
            continue;
        }
        let after = &text[first.len_utf8()..];
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let length = match first {
            '\\' => 1 + letters.max(after.chars().next().map_or(0, char::len_utf8)),
            _ => first.len_utf8(),
        };
        let name;
        (name, text) = text.split_at(length);
        match name {
            "$" => {}
            "~" | "\\ " => plain.push(' '),
            _ if first != '\\' => plain += name,
            _ if has(FONTS, name) && text.trim_start().starts_with('{') => {
                plain += &argument(&mut text)
            }
            _ if has(TYPEWRITER, name) => plain += &format!("`{}`", argument(&mut text)),
            _ if has(SPACES, name) => {
                take_argument(&mut text);
                plain.push(' ');
            }
            _ if has(FRACTIONS, name) => {
                plain += &format!("(({})/({}))", argument(&mut text), argument(&mut text));
            }
            _ => plain += sign(name).unwrap_or(name),
        }
    }
    plain + text
}

/// A command's argument: a group in braces, or one letter.
fn take_argument<'a>(text: &mut &'a str) -> &'a str {
    let rest = text.trim_start();
    let mut depth = 0;
    for (at, letter) in rest.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        if depth <= 0 {
            let end = at + letter.len_utf8();
            *text = &rest[end..];
            return if at == 0 { &rest[..end] } else { &rest[1..at] };
        }
    }
    std::mem::take(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_comes_out_plain() {
        for (written, plain) in [
            (r"$1 \leq N \le 2 \times 10^{5}$", "1 <= N <= 2 * 10^{5}"),
            ("1 ≤ Aᵢ &lt; 10⁹", "1 <= A_{i} < 10^{9}"),
            ("𝑁 ≦ 10<sup>18</sup>", "N <= 10^{18}"),
            (r"M \le \dfrac{N(N-1)}2", "M <= ((N(N-1))/(2))"),
            (r"{\rm query}_1 \mathrm{case}_T", "query_1 case_T"),
            (r"**S** is `$\le` or \texttt{b}", r"S is `$\le` or `b`"),
            (r"N <= 10**9 + 1\,000\,000", "N <= 10^9 + 1000000"),
            (r"1<i<N \unknown", r"1<i<N \unknown"),
        ] {
            assert_eq!(normalize(written), plain);
        }
    }

    #[test]
    fn rendered_mathematics_is_joined() {
        let copied = "1≤A \ni\n\u{200b}\n ≤10 \n9\n \nN is even.";
        let expected = [(1, "1≤A_{i}≤10^{9}"), (7, "N is even.")];
        assert_eq!(
            join_rendered(copied),
            expected.map(|(at, line)| (at, line.to_owned()))
        );
    }
}
