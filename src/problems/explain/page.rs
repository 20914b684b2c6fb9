//! One self-contained page: a drawing, and a player that steps through it.

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use crate::problems::About;
use crate::text::html::document;

/// What a problem puts on its page.
pub(crate) struct Page {
    /// An `svg` element. See [`svg::during`](super::svg::during) for its parts that come and go.
    pub drawing: Markup,
    pub legend: &'static str,
    /// What one step is called, such as `Second`.
    pub unit: &'static str,
    /// One for each step, from step 0.
    pub captions: Vec<String>,
    /// One for each step up to the last move. Empty where nothing moves.
    pub trail: Vec<Trail>,
}

/// Where the drawing's `#head` is in one step, as x and y, and through how many of its latest
/// places the polyline `#body` runs. Ten thousand drawn bodies would not fit in a page.
#[derive(Serialize)]
pub(crate) struct Trail(pub i32, pub i32, pub usize);

impl Page {
    /// The HTML. `explanation` is the plain text, which also serves readers without scripts.
    pub fn render(&self, about: About, answer: &str, explanation: &str) -> String {
        let steps =
            serde_json::json!({"unit": self.unit, "captions": self.captions, "trail": self.trail});
        // Inside a script element, only `<` could end the data early.
        let steps = steps.to_string().replace('<', "\\u003c");
        let title = format!("{}: the answer is {answer}", about.title);
        let body = html! {
            p .quiet { (about.judge) " " (about.number) ". Step with the slider or the arrow keys." }
            (self.controls())
            figure { (self.drawing) figcaption .quiet { (self.legend) } }
            h2 { "Why" }
            pre { (explanation) }
            script #steps type="application/json" { (PreEscaped(steps)) }
        };
        document(
            &title,
            include_str!("page.css"),
            body,
            Some(include_str!("player.js")),
        )
    }

    fn controls(&self) -> Markup {
        let last = self.captions.len() - 1;
        html! {
            div .player {
                div .controls {
                    button data-key="Home" { "Start" }
                    button data-key="ArrowLeft" { "Back" }
                    input #slider type="range" min="0" max=(last) value="0" aria-label=(self.unit);
                    button data-key="ArrowRight" { "Next" }
                    button data-key="End" { "End" }
                }
                p aria-live="polite" { strong #position {} " " span #caption {} }
            }
        }
    }
}
