//! `ngc serve`: the compiler as a long-lived process, for build tools.
//!
//! Each line of the standard input is a request in JSON, and is answered by one line of the standard output, in any
//! order. `protocol` has their forms, and `npm/src/connection.ts` is the client.
//!
//! A build takes three requests to one `session`, so that the tool can work between them: `analyze` names the styles
//! and the workers, `emit` takes what the tool made of those and gives the code, and `diagnose` waits for the
//! checker, which has been running all along. `bundling` and `hot` do what the Angular CLI expects beyond ngc.

mod bundling;
mod configuration;
mod hot;
mod outputs;
mod protocol;
mod session;

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::thread;

use ngc_project::Files;
use rustc_hash::FxHashMap;

use protocol::{Link, Linked, Method, Reply, Request, Support};
use session::Job;

/// Answers requests until the input ends.
pub fn serve() -> io::Result<()> {
    crate::thread_pool().build_global().map_err(io::Error::other)?;
    let mut sessions: FxHashMap<u32, (Sender<Job>, thread::JoinHandle<()>)> = FxHashMap::default();
    for line in io::stdin().lock().lines() {
        let Request { id, method } = serde_json::from_str(&line?)?;
        let reply = Reply::to(id);
        match method {
            Method::Options { project } => rayon::spawn(move || reply.send(configuration::read(&project))),
            Method::Support { directory } => reply.send(Ok(check_support(&directory))),
            Method::Link(request) => rayon::spawn(move || reply.send(link(&request))),
            Method::Close { session } => {
                sessions.remove(&session);
                reply.send(Ok(()));
            }
            Method::Build { session, step } => {
                if sessions.get(&session).is_none_or(|(_, thread)| thread.is_finished()) {
                    let (jobs, queue) = mpsc::channel();
                    let thread = thread::Builder::new().stack_size(crate::STACK_SIZE).spawn(|| session::run(queue))?;
                    sessions.insert(session, (jobs, thread));
                }
                // If the session has just failed, dropping the job answers it.
                _ = sessions[&session].0.send(Job { step, reply });
            }
        }
    }
    // Each session stops its checker as it ends.
    let threads: Vec<_> = sessions.into_values().map(|(_, thread)| thread).collect();
    threads.into_iter().for_each(|thread| _ = thread.join());
    Ok(())
}

/// Whether the `@angular/core` that resolves from `directory` can be compiled for.
fn check_support(directory: &Path) -> Support {
    let error = ngc_project::AngularRelease::find(&Files::new(), directory).err();
    Support { compiler_version: env!("CARGO_PKG_VERSION"), unsupported_reason: error.map(|error| error.message) }
}

fn link(request: &Link) -> Result<Option<Linked>, String> {
    let files = Files::new();
    let file =
        files.read(&request.path).map_err(|error| format!("Cannot read '{}': {error}", request.path.display()))?;
    let runtime = if request.jit { ngc_linker::Runtime::WithJit } else { ngc_linker::Runtime::AheadOfTime };
    let release = ngc_project::AngularRelease::find(&files, request.path.parent().unwrap_or(&request.path))
        .map_err(|error| error.message)?;
    crate::print_release_notice(&release);
    let options = ngc_linker::Options {
        angular: release.version,
        security_rules: release.security_rules,
        out_dir: None,
        runtime,
        source_maps: request.source_map,
    };
    match ngc_linker::link_script(file, files.sources(), &options) {
        Ok(linked) => Ok(linked.map(|it| Linked { text: it.text, source_map: it.source_map })),
        Err(errors) => Err(protocol::render(files.sources(), &errors)),
    }
}
