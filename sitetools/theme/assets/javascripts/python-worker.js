// Pyodide, NumPy and mlnotes, away from the page's thread.

const folder = new URL("../python/", import.meta.url).href;
let runExample = null;

async function start(files) {
  // The page has already downloaded every file, to show the progress.
  self.fetch = async (url) => {
    const type = String(url).endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[url], { headers: { "Content-Type": type } });
  };
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: folder });
  pyodide.setStdin({ stdin: () => null });
  const wheels = Object.keys(files).filter((url) => url.endsWith(".whl"));
  await pyodide.loadPackage(wheels, { messageCallback() {} });
  pyodide.runPython(await files[`${folder}run_example.py`].text());
  return pyodide.globals.get("run_example");
}

self.onmessage = async ({ data: { code, files } }) => {
  try {
    runExample ??= await start(files);
    postMessage({ started: true });
    postMessage({ outcome: runExample(code, (text) => postMessage({ text })) });
  } catch {
    postMessage({ outcome: runExample ? "crashed" : "failed" });
  }
};
