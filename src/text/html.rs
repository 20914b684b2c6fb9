//! The frame of a self-contained page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The page may load nothing, even by mistake.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// `style` and `script` are the project's own. Without a script, the page may run none.
pub(crate) fn document(
    title: &str,
    style: &'static str,
    body: Markup,
    script: Option<&'static str>,
) -> String {
    let scripts = script.map_or("", |_| "; script-src 'unsafe-inline'");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content={ (POLICY) (scripts) };
                title { (title) }
                style { (PreEscaped(include_str!("html.css"))) (PreEscaped(style)) }
            }
            body {
                h1 { (title) }
                (body)
                @if let Some(script) = script { script { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string() + "\n"
}
