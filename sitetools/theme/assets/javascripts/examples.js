// What the buttons of an example do. Output is only ever written as text.

const words = document.querySelector("#words").dataset;
const editors = new WeakMap();
const pageOutputs = new WeakMap();
let python = null;
let running = null;
let startedAt = 0;
let failures = 0;
const DOUBLE_TAP = 400; // milliseconds

async function load(name) {
  try {
    return await import(`./${name}.js?${failures}`);
  } catch (error) {
    failures += 1;
    throw error;
  }
}

const codeOf = (example) => example.querySelector("pre > code");
const say = (example, text) => (example.querySelector("[role=status]").textContent = text);

function outputOf(example) {
  if (!example.querySelector(".output")) {
    example.insertAdjacentHTML("beforeend", '<div class="output highlight"><pre><code></code></pre></div>');
  }
  return example.querySelector(".output code");
}

function setRunning(example) {
  const button = (example ?? running).querySelector("[data-action=run]");
  button.textContent = example ? words.stop : words.run;
  running = example;
}

function stop() {
  python?.stop();
  say(running, words.stopped);
  setRunning(null);
}

export async function edit(example) {
  const editor = await load("editor").catch(() => null);
  if (!editor) return say(example, words.failed);
  if (!editors.has(example)) {
    const code = codeOf(example);
    const view = editor.open(code.parentElement, code.textContent.trimEnd(), {
      label: words.editor,
      onChange: (text) => (code.dataset.copy = text), // what Material's copy button takes
      onRun: () => run(example),
    });
    editors.set(example, view);
    example.classList.add("editing");
  }
  say(example, "");
  editors.get(example).focus();
}

export async function run(example) {
  const again = running === example;
  if (again && performance.now() - startedAt < DOUBLE_TAP) return;
  if (running) stop();
  if (again) return;
  startedAt = performance.now();
  try {
    python ??= await load("python");
  } catch {
    return say(example, words.failed);
  }
  if (running) return; // a second press arrived while the module was loading
  setRunning(example);

  const output = outputOf(example);
  if (!pageOutputs.has(example)) pageOutputs.set(example, output.textContent);
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const outcome = await python.run(codeOf(example).dataset.copy ?? codeOf(example).textContent, {
    onProgress(loaded, total) {
      const size = `${megabytes(loaded)} / ${megabytes(total)} MB`;
      say(example, `${loaded < total ? words.downloading : words.starting} ${size}`);
    },
    onStart() {
      say(example, words.running);
      output.parentElement.style.minHeight = `${output.offsetHeight}px`;
      output.textContent = "";
    },
    onText: (text) => output.append(text),
  });
  output.parentElement.style.minHeight = "";
  output.classList.toggle("raised", outcome === "raised");
  if (outcome === "stopped") return;
  say(example, words[outcome]);
  setRunning(null);
}

export function reset(example) {
  if (running === example) stop();
  editors.get(example)?.destroy();
  editors.delete(example);
  example.classList.remove("editing");
  delete codeOf(example).dataset.copy;
  if (pageOutputs.has(example)) {
    outputOf(example).textContent = pageOutputs.get(example);
    outputOf(example).classList.remove("raised");
  }
  say(example, "");
}
