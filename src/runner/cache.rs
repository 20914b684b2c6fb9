//! Builds, kept by a hash of all that went into them.
//!
//! A build happens in a folder of its own, which is then renamed into place. So parallel runs see
//! a whole build or none, and need no lock. A build carries a hash of its own files, and one that
//! does not match it is built again.

use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::BuildError;
use super::build_dir::BuildDir;
use super::digest::Key;
use super::temp_folder::{TempFolder, is_disk_full, remove_abandoned, unusable};

/// The folder's name carries the version of the stored format.
const BUILDS: &str = "builds-v1";
const MANIFEST: &str = "built.json";
const CHECKSUM: &str = "checksum";
const KEEP_UNUSED: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// The user's cache folder, if there is one.
pub(super) fn default_root() -> Option<PathBuf> {
    let variable = |name| {
        Some(PathBuf::from(
            env::var_os(name).filter(|it| !it.is_empty())?,
        ))
    };
    let root = variable("GRIDCHECK_CACHE")
        .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("gridcheck")))
        .or_else(|| Some(variable("HOME")?.join(".cache/gridcheck")))?;
    path::absolute(root).ok()
}

/// The build for `key`, with what it learned. If there is no sound one, `build` makes it in an empty folder.
pub(super) fn get_or_build<T: Serialize + DeserializeOwned>(
    root: Option<&Path>,
    key: Key,
    build: impl Fn(&Path) -> Result<T, BuildError>,
) -> Result<(T, BuildDir), BuildError> {
    if let Some(root) = root
        && let Some(outcome) = in_cache(&root.join(BUILDS), &key.hex(), &build)
    {
        return outcome;
    }
    let folder = TempFolder::new("build")?;
    let path = folder.path().to_owned();
    match build(&path) {
        Err(BuildError::Io(error)) if is_disk_full(&error) => Err(unusable(error).into()),
        built => Ok((built?, BuildDir::read(&path, Some(folder))?)),
    }
}

/// What the clock decided about one program, kept as a build without files. A later run that finds
/// it decides the same, however busy the machine is.
pub(crate) struct Memo {
    builds: Option<PathBuf>,
    name: String,
}

impl Memo {
    /// `build` is the folder of the program's build.
    pub(super) fn new(root: Option<&Path>, build: &Path, question: &str) -> Self {
        let mut key = Key::default();
        key.add(format!("{build:?} {question}"));
        Self {
            builds: root.map(|root| root.join(BUILDS)),
            name: key.hex(),
        }
    }

    pub fn recall(&self) -> Option<Vec<u64>> {
        load(&self.builds.as_ref()?.join(&self.name)).map(|(numbers, _)| numbers)
    }

    /// The first answer stays.
    pub fn remember(&self, numbers: &[u64]) {
        if let Some(builds) = &self.builds {
            in_cache(builds, &self.name, &|_| Ok(numbers.to_vec()));
        }
    }
}

/// `None` if the cache is of no use: it cannot be written, is full or is being deleted.
fn in_cache<T: Serialize + DeserializeOwned>(
    builds: &Path,
    name: &str,
    build: &dyn Fn(&Path) -> Result<T, BuildError>,
) -> Option<Result<(T, BuildDir), BuildError>> {
    let home = builds.join(name);
    if let Some(found) = load(&home) {
        return Some(Ok(found));
    }
    fs::create_dir_all(builds).ok()?;
    remove_abandoned(builds);
    remove_unused(builds);
    let draft = TempFolder::new_in(builds, "build").ok()?;
    // Written first, so that its loss shows a deletion during the build.
    let marker = draft.path().join(CHECKSUM);
    File::create(&marker).ok()?;
    let built = match build(draft.path()) {
        Err(BuildError::Cancelled) => return Some(Err(BuildError::Cancelled)),
        _ if !marker.exists() => return None,
        Err(BuildError::Io(error)) if is_disk_full(&error) => return None,
        Err(error) => return Some(Err(error)),
        Ok(built) => built,
    };
    seal(draft.path(), &built).ok()?;
    // The rename fails if another run was quicker, or if a damaged build is in the way.
    if fs::rename(draft.path(), &home).is_err() && load::<T>(&home).is_none() {
        let _ = fs::remove_dir_all(&home).or_else(|_| fs::remove_file(&home));
        let _ = fs::rename(draft.path(), &home);
    }
    load(&home).map(Ok)
}

fn seal(folder: &Path, built: &impl Serialize) -> io::Result<()> {
    fs::write(folder.join(MANIFEST), serde_json::to_vec(built)?)?;
    let checksum = BuildDir::read(folder, None)?.checksum(CHECKSUM);
    fs::write(folder.join(CHECKSUM), checksum)
}

/// The build at `home`, if it is whole.
fn load<T: DeserializeOwned>(home: &Path) -> Option<(T, BuildDir)> {
    let folder = BuildDir::read(home, None).ok()?;
    if folder.bytes_of(CHECKSUM) != folder.checksum(CHECKSUM).as_bytes() {
        return None;
    }
    let built = serde_json::from_slice(folder.bytes_of(MANIFEST)).ok()?;
    // Failing to mark it as used only costs a rebuild one day.
    let _ = File::open(home).and_then(|folder| folder.set_modified(SystemTime::now()));
    Some((built, folder))
}

fn remove_unused(builds: &Path) {
    let age_of = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    let entries = fs::read_dir(builds).into_iter().flatten().flatten();
    for unused in entries.filter(|entry| age_of(entry) > Some(KEEP_UNUSED)) {
        let _ = fs::remove_dir_all(unused.path());
    }
}
