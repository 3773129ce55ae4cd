// Python for the page: download it from this site, keep it in a worker, and stop it on demand.

const folder = new URL("../python/", import.meta.url);
let files = null; // kept, so that starting again after Stop downloads nothing
let worker = null;
let current = null;

async function download(signal, onProgress) {
  const get = async (path) => {
    const response = await fetch(new URL(path, folder), { signal, cache: "no-cache" });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return response;
  };
  const sizes = Object.entries(await (await get("files.json")).json());
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  let loaded = 0;
  onProgress(loaded, total);
  const counted = async ([path]) => {
    const counter = new TransformStream({
      transform(chunk, stream) {
        if (!signal.aborted) onProgress((loaded += chunk.length), total);
        stream.enqueue(chunk);
      },
    });
    const body = (await get(path)).body.pipeThrough(counter);
    return [new URL(path, folder).href, await new Response(body).blob()];
  };
  return Object.fromEntries(await Promise.all(sizes.map(counted)));
}

/**
 * Run `code`, and resolve to how it ended: "done", "raised", "cut" (too much output),
 * "stopped", "failed" (Python could not be fetched) or "crashed".
 */
export function run(code, { onProgress, onStart, onText }) {
  return new Promise(async (resolve) => {
    const job = new AbortController();
    const end = (outcome) => {
      if (job.signal.aborted) return;
      job.abort();
      if (["stopped", "failed", "crashed"].includes(outcome)) {
        worker?.terminate();
        worker = null;
      }
      if (outcome === "failed") files = null;
      resolve(outcome);
    };
    current = end;
    try {
      files ??= await download(job.signal, onProgress);
    } catch {
      return end("failed");
    }
    if (job.signal.aborted) return;
    if (!worker) {
      const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
      onProgress(total, total);
      worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
    }
    worker.onerror = () => end("failed");
    worker.onmessage = ({ data }) => {
      if (job.signal.aborted) return;
      if (data.started) onStart();
      if (data.text) onText(data.text);
      if (data.outcome) end(data.outcome);
    };
    worker.postMessage({ code, files });
  });
}

export function stop() {
  current?.("stopped");
}
