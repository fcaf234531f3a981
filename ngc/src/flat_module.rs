//! `flatModuleOutFile`: a library's index, which exports all that its entry point does.

use ngc_output::Quoted;
use ngc_program::relative_import;
use ngc_project::{Files, Project, normalize};

pub(crate) fn add_index(files: &Files, project: &mut Project) {
    let (Some(entry), Some(name)) = (&project.flat_module_entry, &project.angular.flat_module_out_file) else { return };
    let name = name.replace('\\', "/");
    let path = normalize(&entry.with_file_name(format!("{}.ts", name.strip_suffix(".js").unwrap_or(&name))));
    if files.is_file(&path) {
        return;
    }
    files.add_generated(path.clone(), format!("export * from {};\n", Quoted(&relative_import(&path, entry))));
    project.root_files.push(path);
}
