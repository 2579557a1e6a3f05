//! Calls that the page answers later: a job for a worker, or a question for the player.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_channel::{Receiver, Sender};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = startJob)]
    fn start_job(call: u32, pool: &str, workers: usize, name: &str, request: &[u8]);

    #[wasm_bindgen(js_name = cancelJob)]
    fn cancel_job(call: u32);

    #[cfg(target_family = "wasm")]
    #[wasm_bindgen(js_name = chooseFile)]
    fn show_chooser(call: u32);
}

/// Dropping it calls the work off.
struct Call {
    number: u32,
    answer: Receiver<Vec<u8>>,
}

impl Call {
    fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        let (sender, answer) = async_channel::bounded(1);
        unanswered().insert(number, sender);
        Self { number, answer }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        let is_unanswered = unanswered().remove(&self.number).is_some();
        if is_unanswered {
            cancel_job(self.number);
        }
    }
}

fn unanswered() -> MutexGuard<'static, BTreeMap<u32, Sender<Vec<u8>>>> {
    static UNANSWERED: Mutex<BTreeMap<u32, Sender<Vec<u8>>>> = Mutex::new(BTreeMap::new());
    UNANSWERED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The page calls this, with no bytes if the call came to nothing.
#[wasm_bindgen(js_name = answerCall)]
pub fn answer_call(call: u32, bytes: Option<Vec<u8>>) {
    let sender = unanswered().remove(&call);
    if let (Some(sender), Some(bytes)) = (sender, bytes) {
        _ = sender.try_send(bytes);
    }
}

/// At most `workers` of a pool's jobs run at once.
pub async fn run_job(pool: &str, workers: usize, name: &str, request: Vec<u8>) -> Option<Vec<u8>> {
    let call = Call::new();
    start_job(call.number, pool, workers, name, &request);
    drop(request);
    call.answer.recv().await.ok()
}

/// Asks for a file from outside the browser, and says where its copy has been put.
#[cfg(target_family = "wasm")]
pub async fn choose_file() -> Option<std::path::PathBuf> {
    let call = Call::new();
    show_chooser(call.number);
    String::from_utf8(call.answer.recv().await.ok()?).ok().map(Into::into)
}
