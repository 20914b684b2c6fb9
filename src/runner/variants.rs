//! Builds a program again with other text in its main source.

use std::path::Path;
use std::sync::Arc;

use super::bundle::Bundle;
use super::{BuildError, Builder, Entry, Program};
use crate::scan::Syntax;

pub(crate) struct Original {
    builder: Builder,
    bundle: Bundle,
}

impl Original {
    /// The source or the folder at `path`.
    pub fn read(builder: &Builder, path: &Path) -> Result<Self, BuildError> {
        let bundle = Bundle::read(path, &builder.additions)?;
        let builder = Builder {
            checks: false,
            // Variants would swamp the cache, but a row's compiler keeps its libraries there.
            cache: (builder.cache.clone()).filter(|_| bundle.language.row.is_some()),
            ..builder.clone()
        };
        Ok(Self { builder, bundle })
    }

    pub fn text(&self) -> &str {
        &self.bundle.text
    }

    pub fn syntax(&self) -> Syntax {
        self.bundle.language.syntax
    }

    /// Whether a build takes a moment, and no compiler.
    pub fn is_script(&self) -> bool {
        matches!(self.syntax(), Syntax::Python | Syntax::JavaScript)
    }

    pub fn build_variant(&self, text: String, entry: &Entry) -> Result<Program, BuildError> {
        let bundle = Bundle {
            text,
            ..self.bundle.clone()
        };
        self.builder.build_bundle(&Arc::new(bundle), entry)
    }
}
