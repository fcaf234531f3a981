//! The names that no import brings: TypeScript's own libraries, scripts, `declare global` and `declare module`.

use std::sync::{LazyLock, OnceLock};

use ngc_diagnostics::FileId;
use ngc_runtime_shims::Version;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Decl, Name, Program, ScopeKind};

/// What a name of TypeScript's own libraries is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    Value,
    Type,
}

/// The releases of TypeScript that the columns of `standard-names.txt` stand for.
const STANDARD_NAME_VERSIONS: [Version; 4] = [Version(5, 8, 0), Version(5, 9, 0), Version(6, 0, 0), Version(7, 0, 0)];

/// For each name, a column per release: `v` for a value, `t` for a type, or `-` if that release doesn't declare it.
static STANDARD_NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let rows = include_str!("../data/standard-names.txt").lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| row.split_once(' ')).map(|(columns, name)| (name, columns)).collect()
});

type Table = FxHashMap<Name, SmallVec<(FileId, u32), 1>>;

#[derive(Default)]
pub(crate) struct Globals {
    of_project: OnceLock<Table>,
    /// Making this one reads every library, so it is the last resort.
    of_libraries: OnceLock<Table>,
    pub module_declarations: OnceLock<crate::merge::ModuleDeclarations>,
    pub const_enum_names: OnceLock<std::collections::BTreeSet<Name>>,
}

impl Program {
    /// What the libraries of the project's TypeScript declare `name` as. It may be qualified: `Intl.Collator`.
    pub fn find_standard_global(&self, name: &str) -> Option<Global> {
        let columns = STANDARD_NAMES.get(name)?;
        let version = self.project.typescript_version();
        let column = STANDARD_NAME_VERSIONS.iter().rposition(|&first| first <= version).unwrap_or(0);
        match columns.as_bytes()[column] {
            b'v' => Some(Global::Value),
            b't' => Some(Global::Type),
            _ => None,
        }
    }

    /// A function of TypeScript's own libraries, such as `parseInt`.
    pub fn standard_function(&self, name: &str) -> Option<Decl<'_>> {
        let text = include_str!("../data/standard-functions.d.ts");
        let file = self.sources().add(self.project.directory.join("(standard functions).d.ts"), text.to_owned());
        self.module(file).lookup(name, 0)
    }

    /// Every global declaration of a name, the project's first. Libraries are read only if those are not enough.
    pub(crate) fn global<'p>(&'p self, name: &str) -> impl Iterator<Item = Decl<'p>> {
        let own = || self.global_table(self.own_modules().map(|module| module.file));
        let all = || {
            let types = self.resolver.global_types();
            let types = types.iter().filter_map(|typings| self.read(&typings.path));
            let roots = self.own_modules().map(|module| module.file).chain(types);
            let files = self.in_load_order(roots, |module, request| self.requested_file(module, request));
            self.global_table(files.into_iter())
        };
        let libraries = std::iter::once_with(move || self.globals.of_libraries.get_or_init(all));
        let tables = std::iter::once(self.globals.of_project.get_or_init(own)).chain(libraries);
        let found = tables.filter_map(move |table| table.get(name)).flatten();
        found.map(|&(file, index)| Decl::new(self.module(file), index))
    }

    /// As [`Self::global`], but libraries are not read for a name of TypeScript's own.
    pub(crate) fn find_globals<'p>(&'p self, name: &str) -> impl Iterator<Item = Decl<'p>> {
        let limit = match self.find_standard_global(name) {
            Some(Global::Value) => 0,
            Some(Global::Type) => self.find_own_globals(name).count(),
            None => usize::MAX,
        };
        self.global(name).take(limit)
    }

    /// The global declarations of a name in the project's own files.
    pub fn find_own_globals<'p>(&'p self, name: &str) -> impl Iterator<Item = Decl<'p>> + use<'p> {
        let table = self.globals.of_project.get_or_init(|| self.global_table(self.own_modules().map(|it| it.file)));
        table.get(name).into_iter().flatten().map(|&(file, index)| Decl::new(self.module(file), index))
    }

    /// The global declarations of the name of `decl`. Libraries are searched only if `decl` is in one.
    pub(crate) fn find_globals_beside<'p>(&'p self, decl: Decl<'p>) -> impl Iterator<Item = Decl<'p>> {
        let own_count = self.find_own_globals(decl.name()).count();
        let is_own = self.find_own_globals(decl.name()).any(|own| own.module.file == decl.module.file);
        // The table of the libraries, which follows that of the project, repeats its entries.
        let (skipped, limit) = if is_own { (0, own_count) } else { (own_count, usize::MAX) };
        self.global(decl.name()).take(limit).skip(skipped)
    }

    fn global_table(&self, files: impl Iterator<Item = FileId>) -> Table {
        let mut table = Table::default();
        for file in files {
            for scope in self.module(file).scopes.iter().filter(|scope| scope.kind == ScopeKind::Global) {
                for (name, &index) in &scope.names {
                    table.entry(name.clone()).or_default().push((file, index));
                }
            }
        }
        table
    }
}
