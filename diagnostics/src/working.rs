use std::cell::RefCell;
use std::path::{Path, PathBuf};

thread_local! {
    static FILES: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// While it lives, says which file this thread is working on, so that the report of a bug can name it.
#[must_use]
pub struct Working(());

impl Working {
    pub fn on(path: &Path) -> Self {
        FILES.with_borrow_mut(|files| files.push(path.to_owned()));
        Self(())
    }

    pub fn file() -> Option<PathBuf> {
        FILES.with_borrow(|files| files.last().cloned())
    }
}

impl Drop for Working {
    fn drop(&mut self) {
        FILES.with_borrow_mut(Vec::pop);
    }
}
