//! What is done with a task: hunting a solution, verifying the task itself, curating a corpus.

pub(crate) mod class;
pub(crate) mod curate;
pub(crate) mod hunt;
pub(crate) mod note;
pub(crate) mod packaging;
pub(crate) mod submissions;
pub(crate) mod verify;

pub(crate) use note::Note;

pub(crate) type Finding = crate::engine::Finding<crate::task::Case, Note>;
