//! Reads each shader once.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use stridewise_reflect::{Reader, Shader};

/// A shader with the contents that its files had when it was read.
struct Remembered {
    reader: Reader,
    path: PathBuf,
    read_at: Instant,
    contents: Vec<(PathBuf, Option<Vec<u8>>)>,
    shader: Shader,
}

thread_local! {
    static RECENT: RefCell<Vec<Remembered>> = const { RefCell::new(Vec::new()) };
}

/// Many structs name one shader, so it is parsed once. An editor keeps this macro loaded between
/// edits, so a result is reused only while every file still has the same bytes, and not for long,
/// as a file that was missing may have been added.
pub fn read_once(reader: Reader, path: &Path) -> Result<Shader, stridewise_reflect::Error> {
    const MOST_REMEMBERED: usize = 16;
    RECENT.with_borrow_mut(|recent| {
        recent.retain(|known| known.read_at.elapsed() < Duration::from_secs(1));
        let known = recent.iter().position(|known| known.path == path && known.reader == reader);
        let entry = match known.map(|index| recent.remove(index)) {
            Some(known)
                if known.contents.iter().all(|(file, bytes)| fs::read(file).ok() == *bytes) =>
            {
                known
            }
            _ => {
                let shader = reader.read(path)?;
                let contents =
                    shader.files().iter().map(|file| (file.clone(), fs::read(file).ok())).collect();
                let (path, read_at) = (path.to_owned(), Instant::now());
                Remembered { reader, path, read_at, contents, shader }
            }
        };
        let shader = entry.shader.clone();
        recent.truncate(MOST_REMEMBERED - 1);
        recent.insert(0, entry);
        Ok(shader)
    })
}
