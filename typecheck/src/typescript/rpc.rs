//! JSON-RPC with the checker's process. Any number of threads can have a call under way.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Failure, Lifetime, lock};

/// Real work has no limit, as it grows with the project. But after this long, the checker has as long again to answer
/// a trivial question.
const PATIENCE: Duration = Duration::from_secs(10);

/// The calls that await an answer, by their id. `None` once the process's output has ended.
type Waiting = Mutex<Option<FxHashMap<u64, Sender<Response>>>>;

pub(super) struct Connection {
    pub path: PathBuf,
    /// To the thread that writes them, so that a process that does not read cannot block a caller.
    requests: Sender<Vec<u8>>,
    waiting: Arc<Waiting>,
    next_id: AtomicU64,
    /// The process, and the thread that collects what it writes to its standard error.
    process: Mutex<Option<(Child, JoinHandle<String>)>>,
    ending: OnceLock<Failure>,
}

/// A request that has been sent.
pub(super) struct Call<'c> {
    connection: &'c Connection,
    method: &'static str,
    response: Receiver<Response>,
}

#[derive(Serialize)]
struct Request<P> {
    jsonrpc: &'static str,
    id: u64,
    method: &'static str,
    params: P,
}

#[derive(Deserialize)]
struct Response {
    id: u64,
    result: Option<Box<RawValue>>,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page<R> {
    responses: Vec<Answer<R>>,
    continuation_token: Option<String>,
}

#[derive(Deserialize)]
struct Answer<R> {
    result: Option<R>,
    error: Option<String>,
}

impl Connection {
    /// The process ends when its input is closed, so it does not outlive ours even if we are killed.
    pub fn open(path: PathBuf, directory: &Path, lifetime: Lifetime) -> Result<Self, Failure> {
        let mut command = Command::new(&path);
        command.args(["--api", "--async", "--cwd"]).arg(directory);
        if std::env::var_os("GOGC").is_none() {
            command.env("GOGC", if lifetime == Lifetime::OneBuild { "off" } else { "150" });
        }
        if std::env::var_os("GODEBUG").is_none() {
            // Its heap profile, which nobody reads, takes 2% of its time.
            command.env("GODEBUG", "memprofilerate=0");
        }
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child =
            spawned.map_err(|error| Failure::CannotStart { path: path.clone(), reason: error.to_string() })?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        let waiting = Arc::new(Mutex::new(Some(FxHashMap::default())));
        let shared = Arc::clone(&waiting);
        thread::spawn(move || {
            // However the output ends, the callers find out when their senders are dropped.
            _ = dispatch(output, &shared);
            *lock(&shared) = None;
        });
        let (requests, unsent) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || {
            unsent.iter().try_for_each(|body| {
                input.write_all(format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes())?;
                input.write_all(&body)
            })
        });
        let errors = thread::spawn(move || io::read_to_string(errors).unwrap_or_default());
        Ok(Self {
            path,
            requests,
            waiting,
            next_id: AtomicU64::new(1),
            process: Mutex::new(Some((child, errors))),
            ending: OnceLock::new(),
        })
    }

    pub fn call<R: DeserializeOwned>(&self, method: &'static str, params: impl Serialize) -> Result<R, Failure> {
        self.start(method, params)?.answer()
    }

    /// One call for each of the parameters, which the checker works through in turn.
    pub fn call_all<R: DeserializeOwned>(
        &self,
        method: &'static str,
        all: impl Iterator<Item = Value>,
    ) -> Result<Vec<R>, Failure> {
        let requests: Value = all.map(|params| json!({ "method": method, "params": params })).collect();
        let (mut params, mut results) = (json!({ "requests": requests }), Vec::new());
        loop {
            let page: Page<R> = self.call("batchRequests", params)?;
            for Answer { result, error } in page.responses {
                results.push(result.ok_or_else(|| Failure::Protocol { method, reason: error.unwrap_or_default() })?);
            }
            let Some(token) = page.continuation_token else { return Ok(results) };
            params = json!({ "requests": [], "continuationToken": token });
        }
    }

    pub fn is_open(&self) -> bool {
        lock(&self.waiting).is_some() && lock(&self.process).is_some()
    }

    pub fn close(&self) {
        if let Some((mut child, _)) = lock(&self.process).take() {
            _ = child.kill();
            // Freeing its memory takes the system a while, which nobody needs to wait for.
            thread::spawn(move || child.wait());
        }
    }

    pub fn start(&self, method: &'static str, params: impl Serialize) -> Result<Call<'_>, Failure> {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let body = serde_json::to_vec(&Request { jsonrpc: "2.0", id, method, params })
            .map_err(|error| Failure::Protocol { method, reason: error.to_string() })?;
        let (sender, receiver) = mpsc::channel();
        if let Some(waiting) = lock(&self.waiting).as_mut() {
            waiting.insert(id, sender);
        }
        self.requests.send(body).map_err(|_| self.ending())?;
        Ok(Call { connection: self, method, response: receiver })
    }

    fn ending(&self) -> Failure {
        let describe = || {
            let (mut child, errors) = lock(&self.process).take()?;
            _ = child.kill();
            let status = child.wait().ok()?;
            // Go prints the cause of a crash first, and then the stack of every goroutine.
            let cause: Vec<_> = errors.join().ok()?.lines().take(10).map(|line| format!("\n  {line}")).collect();
            Some(format!("{status}{}", cause.concat()))
        };
        self.ending.get_or_init(|| Failure::Ended(describe().unwrap_or_default())).clone()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close();
    }
}

impl Call<'_> {
    pub fn answer<R: DeserializeOwned>(self) -> Result<R, Failure> {
        let connection = self.connection;
        loop {
            match self.response.recv_timeout(PATIENCE) {
                Ok(response) => return response.into_result(self.method),
                Err(RecvTimeoutError::Disconnected) => return Err(connection.ending()),
                Err(RecvTimeoutError::Timeout) => {
                    let sign_of_life = connection.start("initialize", ())?.response.recv_timeout(PATIENCE);
                    if matches!(sign_of_life, Err(RecvTimeoutError::Timeout)) {
                        let silence =
                            connection.ending.get_or_init(|| Failure::Silent(connection.path.clone())).clone();
                        connection.close();
                        return Err(silence);
                    }
                }
            }
        }
    }
}

impl Response {
    fn into_result<R: DeserializeOwned>(self, method: &'static str) -> Result<R, Failure> {
        let result = match self.error {
            Some(refusal) => Err(refusal.message),
            None => {
                serde_json::from_str(self.result.as_deref().map_or("null", RawValue::get)).map_err(|it| it.to_string())
            }
        };
        result.map_err(|reason| Failure::Protocol { method, reason })
    }
}

fn dispatch(output: ChildStdout, waiting: &Waiting) -> io::Result<()> {
    let mut output = BufReader::new(output);
    loop {
        let mut header = String::new();
        output.read_line(&mut header)?;
        let length = header.strip_prefix("Content-Length:").and_then(|length| length.trim().parse().ok());
        let mut body = vec![0; length.ok_or(io::ErrorKind::InvalidData)?];
        output.read_line(&mut header)?;
        output.read_exact(&mut body)?;
        let response: Response = serde_json::from_slice(&body)?;
        if let Some(sender) = lock(waiting).as_mut().and_then(|waiting| waiting.remove(&response.id)) {
            _ = sender.send(response);
        }
    }
}
