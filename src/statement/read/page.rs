//! A judge's page as plain text: from HTML, or from Markdown with blocks of it.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::text::regex::regex;

/// Stands for a picture, which may well be a formula.
pub(super) const IMAGE: &str = "[image]";
const EMPTY: &str = "area base br col embed hr img input link meta source track wbr";
const UNSEEN: &str = "head script style nav footer button select textarea svg noscript template";
const PARAGRAPHS: &str = "p ul ol table section blockquote center";
const LINES: &str = "div br tr dt dd hr";

/// `None` if it has no HTML but for tags within lines, which `normalize` sees to.
pub(super) fn text_of(page: &str) -> Option<String> {
    let whole = regex!(r"(?i)^\s*(?:<!--[^>]*>\s*)*<(?:!doctype|html|head|body)\b");
    if whole.is_match(page) {
        return Some(converted(page));
    }
    // As in Markdown, a block of HTML begins a line and ends at an empty one.
    let opens = regex!(r"^\s*<(?:p|div|ul|ol|table|section|hr|h[1-6])[ >]");
    let (mut text, mut block) = (String::new(), String::new());
    let (mut is_in_fence, mut is_in_pre, mut has_html) = (false, false, false);
    for line in page.lines().chain([""]) {
        is_in_fence ^= block.is_empty() && line.trim_start().starts_with("```");
        is_in_pre = line
            .rfind("<pre")
            .max(line.rfind("</pre"))
            .map_or(is_in_pre, |at| line[at..].starts_with("<pre"));
        if block.is_empty() && (is_in_fence || !opens.is_match(line)) {
            text += &format!("{line}\n");
        } else if !line.trim().is_empty() || is_in_pre {
            block += &format!("{line}\n");
        } else {
            text += &(converted(&std::mem::take(&mut block)) + "\n");
            has_html = true;
        }
    }
    has_html.then(|| text + &converted(&block))
}

fn converted(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut writer = Writer::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => writer.open(&tag),
            Token::EndTag(tag) => writer.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => writer.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    writer.text
}

fn has(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

struct Element {
    name: String,
    is_seen: bool,
    is_preformatted: bool,
    lists: usize,
    /// What its end writes.
    closing: &'static str,
}

#[derive(Default)]
struct Writer {
    text: String,
    open: Vec<Element>,
}

impl Writer {
    /// An element that is nested deeper counts as its parent.
    const MOST_DEPTH: usize = 200;

    fn open(&mut self, tag: &StartTag<()>) {
        let name = &*String::from_utf8_lossy(&tag.name);
        let attribute = |key: &str| {
            let value = tag.attributes.get(key.as_bytes());
            value.map_or(String::new(), |it| String::from_utf8_lossy(it).into_owned())
        };
        let class = attribute("class");
        // A formula is there twice: as it is drawn, and as it was written.
        let is_drawn = regex!(r"^(?:MathJax(?:_\w+)?|MJX_Assistive_MathML|katex(?:-html)?)(?: |$)")
            .is_match(&class)
            && name != "mjx-container"
            || has("mjx-math mjx-assistive-mml", name);
        let is_written = attribute("type").starts_with("math/tex") || name == "annotation";
        let is_hidden = regex!(r"display: ?none").is_match(&attribute("style"))
            || regex!(r"^(?:footer|navbar|sidebar)\b").is_match(&(attribute("id") + &class));
        let parent = self.open.last();
        let is_seen = is_written
            || parent.is_none_or(|it| it.is_seen) && !(is_drawn || is_hidden || has(UNSEEN, name));
        let is_in_pre = parent.is_some_and(|it| it.is_preformatted);
        let lists = parent.map_or(0, |it| it.lists) + usize::from(has("ul ol", name));
        let bullet = format!("\n{}- ", "  ".repeat(lists.saturating_sub(1)));
        let (opening, closing) = match name {
            _ if !is_seen => ("", ""),
            "br" if is_in_pre => {
                self.text.push('\n');
                ("", "")
            }
            "sub" => ("_{", "}"),
            "sup" => ("^{", "}"),
            _ if has(LINES, name) => ("\n", "\n"),
            _ if is_in_pre => ("", ""),
            "pre" => ("\n```\n", "\n```\n"),
            "img" => (IMAGE, ""),
            "li" => (&*bullet, "\n"),
            "td" | "th" => ("", "\t"),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => ("\n\n## ", "\n"),
            "code" | "tt" => ("`", "`"),
            _ if class == "tex-font-style-tt" => ("`", "`"),
            // An item's text stays on the line of its bullet, and a list with its lead.
            "p" if lists > 0 => ("", " "),
            "ul" | "ol" => ("\n", if lists > 1 { "\n" } else { "\n\n" }),
            _ if has(PARAGRAPHS, name) => ("\n", "\n\n"),
            _ => ("", ""),
        };
        self.mark(opening);
        if !has(EMPTY, name) && !tag.self_closing && self.open.len() < Self::MOST_DEPTH {
            self.open.push(Element {
                name: name.to_owned(),
                is_seen,
                is_preformatted: is_in_pre || name == "pre",
                lists,
                closing,
            });
        }
    }

    fn close(&mut self, name: &str) {
        let at = self.open.iter().rposition(|it| it.name == name);
        for element in self
            .open
            .split_off(at.unwrap_or(self.open.len()))
            .iter()
            .rev()
        {
            self.mark(element.closing);
        }
    }

    /// The line ends that a mark begins with are those that the text must have there.
    fn mark(&mut self, mark: &str) {
        let rest = mark.trim_start_matches('\n');
        let wanted = mark.len() - rest.len();
        let had = self
            .text
            .bytes()
            .rev()
            .take(wanted)
            .take_while(|&it| it == b'\n');
        self.text += &"\n".repeat(wanted - had.count());
        self.text += rest;
    }

    fn write(&mut self, text: &str) {
        match self.open.last() {
            Some(Element { is_seen: false, .. }) => {}
            Some(Element {
                is_preformatted: true,
                ..
            }) => {
                let is_first = self.text.ends_with("```\n");
                self.text += text.strip_prefix('\n').filter(|_| is_first).unwrap_or(text);
            }
            _ => {
                for letter in text.chars() {
                    match letter.is_whitespace() {
                        true if self.text.ends_with(char::is_whitespace) => {}
                        true => self.text.push(' '),
                        false => self.text.push(letter),
                    }
                }
            }
        }
    }
}
