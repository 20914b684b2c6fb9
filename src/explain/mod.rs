//! Shows why an answer is what it is, as text and as a page.
